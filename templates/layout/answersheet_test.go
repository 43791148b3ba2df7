package layout_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
	"gametree/templates/layout"
)

func answerSheet(p *paper.Paper, rollDigits int) *layout.AnswerSheet {
	return layout.NewAnswerSheet(paper.Heading{Page: paper.Letter}, p.Sheet(), rollDigits)
}

func TestAUsualPaperHasOneAnswerPage(t *testing.T) {
	for _, paper := range examtest.Exam(t, "", 3, 10).Papers {
		if a := answerSheet(&paper, 10); len(a.Pages) != 1 {
			t.Errorf("%d pages", len(a.Pages))
		}
	}
}

func TestEveryKindHasRoomOnAnAnswerSheet(t *testing.T) {
	paper := examtest.Exam(t, "kind=pruned-leaves form=written depth=4 branching=3", 1, 1).Papers[0]
	for _, kind := range kinds.All() {
		for _, form := range kind.Traits().Forms {
			settings := "kind=" + kind.Traits().Name + " form=" + form.String()
			paper.Questions = append(paper.Questions, examtest.Exam(t, settings, 1, 2).Papers[0].Questions...)
		}
	}
	a := answerSheet(&paper, layout.MaxRollDigits)
	stored, _ := json.Marshal(a)
	again, err := layout.ParseAnswerSheet(stored)
	if err != nil {
		t.Fatal(err)
	}
	var labels []question.Label
	for page, fields := range a.Pages {
		for i, f := range fields {
			if slices.ContainsFunc(fields[:i], func(other layout.Field) bool { return other.Area.Overlaps(f.Area) }) {
				t.Errorf("question %s overlaps another", f.Label())
			}
			if f.Number > 0 {
				labels = append(labels, f.Label())
				checkKeyFits(t, f, &paper.Questions[f.Number-1].Parts[0])
			}
		}
		bubbles := a.Bubbles(page)
		for i, b := range bubbles {
			crowds := func(o layout.Bubble) bool {
				return math.Hypot(o.X-b.X, o.Y-b.Y) < 6.39 || o.Group == b.Group && (o.Label == b.Label || o.Y != b.Y)
			}
			if slices.ContainsFunc(bubbles[:i], crowds) {
				t.Errorf("%+v is too close to another, or its group is not one row", b)
			}
		}
		if diff := cmp.Diff(bubbles, again.Bubbles(page)); diff != "" {
			t.Error(diff)
		}
	}
	if diff := cmp.Diff(paper.Labels(), labels); diff != "" {
		t.Error(diff)
	}
}

// checkKeyFits holds that a field's bubbles can spell the right answer.
func checkKeyFits(t *testing.T, f layout.Field, part *question.Part) {
	t.Helper()
	var offered []string
	for _, row := range f.Groups {
		offered = append(offered, row.Labels...)
	}
	key, fits := part.Key[0].String(), true
	switch f.Kind {
	case layout.ChoiceField, layout.LeavesField:
		for _, label := range strings.FieldsFunc(key, func(r rune) bool { return strings.ContainsRune(",; ", r) }) {
			fits = fits && slices.Contains(offered, label)
		}
	case layout.DigitsField:
		whole, fraction, _ := strings.Cut(strings.TrimPrefix(key, "-"), ".")
		fits = len(whole) <= len(offered)/10-f.Decimals && len(fraction) <= f.Decimals &&
			(key[0] != '-' || offered[0] == layout.MinusLabel)
	default:
	}
	if !fits {
		t.Errorf("%s: the bubbles cannot spell %s", part.Kind.Traits().Name, key)
	}
}

func TestBubblesGiveNothingAway(t *testing.T) {
	offer := func(tree, key string) []layout.Bubble {
		q := examtest.Record{Kind: "root-value", Form: "nat", Tree: tree, Key: key}.Question(t)
		return answerSheet(&paper.Paper{Questions: []question.Question{question.Join(*q)}}, 0).Bubbles(0)
	}
	if diff := cmp.Diff(offer("[[3,5],[2,8]]", "3"), offer("[[-13,5],[-20,8]]", "-13")); diff != "" {
		t.Error(diff)
	}
}

// Printed sheets outlive releases. These bits were worked out with zlib's CRC-32 in Python.
func TestTheCodeNeverChanges(t *testing.T) {
	const want = "10111110111011110101010010011111010010110001000100000010111000111001110011111010"
	code := (&layout.AnswerSheet{Exam: 0xBEEF}).Code("NH9N9T", 2)
	bits := code.Bits()
	for i, black := range bits {
		if black != (want[i] == '1') {
			t.Fatalf("bit %d differs", i)
		}
		damaged := bits
		damaged[i] = !black
		if _, sound := layout.ParseCode(damaged); sound {
			t.Errorf("a wrong bit %d goes unnoticed", i)
		}
	}
	if read, sound := layout.ParseCode(bits); !sound || read != code || read.PaperID() != "NH9N9T" {
		t.Error(read, sound)
	}
}

func TestAStoredAnswerSheetIsChecked(t *testing.T) {
	for stored, want := range map[string]string{
		`{"frame":2,"pages":[[{"kind":"name"}]]}`:                                           "later gametree",
		`{"frame":1,"pages":[[{"kind":"wheel"}]]}`:                                          "damaged",
		`{"frame":1,"pages":[[{"kind":"choice","groups":[{"x":[900],"labels":["A"]}]}]]}`:   "damaged",
		`{"frame":1,"pages":[[{"kind":"choice","groups":[{"x":[10,20],"labels":["A"]}]}]]}`: "damaged",
	} {
		if _, err := layout.ParseAnswerSheet([]byte(stored)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", stored, err)
		}
	}
}

func TestTheSizeOfAHiddenGameHasThreeDigits(t *testing.T) {
	paper := examtest.Exam(t, "kind=game-size", 1, 1).Papers[0]
	if got := len(answerSheet(&paper, 0).Bubbles(0)); got != 30 {
		t.Errorf("%d bubbles", got)
	}
}

// sheetText is a canvas that keeps only the text.
type sheetText struct{ strings.Builder }

func (*sheetText) Line([]layout.Point, layout.Pen)                       {}
func (*sheetText) Polygon([]layout.Point, layout.Pen, layout.Grey)       {}
func (*sheetText) Circle(layout.Point, float64, layout.Pen, layout.Grey) {}
func (s *sheetText) Label(_ layout.Point, text string, _ layout.Font)    { s.WriteString(text) }

func TestOnlyASheetWithNumbersSaysHowToFillOne(t *testing.T) {
	for form, want := range map[string]bool{"nat": true, "mcq": false} {
		p := examtest.Exam(t, "kind=root-value form="+form, 1, 2).Papers[0]
		var text sheetText
		if answerSheet(&p, 0).Draw(p.ID, 0, &text); strings.Contains(text.String(), "fill minus") != want {
			t.Errorf("%s: %s", form, &text)
		}
	}
}
