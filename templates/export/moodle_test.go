package export_test

import (
	"encoding/base64"
	"fmt"
	"html"
	"io/fs"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
)

type moodleText struct {
	Text  string `xml:"text"`
	Files []struct {
		Name string `xml:"name,attr"`
		Data string `xml:",chardata"`
	} `xml:"file"`
}

type moodleQuestion struct {
	Type     string     `xml:"type,attr"`
	Category string     `xml:"category>text"`
	Name     string     `xml:"name>text"`
	Text     moodleText `xml:"questiontext"`
	Feedback moodleText `xml:"generalfeedback"`
	Grade    string     `xml:"defaultgrade"`
	Single   bool       `xml:"single"`
	Answers  []struct {
		Fraction  string `xml:"fraction,attr"`
		Text      string `xml:"text"`
		Tolerance string `xml:"tolerance"`
	} `xml:"answer"`
}

// importMoodle returns the questions, each with its category below the title's.
func importMoodle(t *testing.T, exam *paper.Exam) (questions []moodleQuestion, notes string) {
	t.Helper()
	file, notes := exported(t, "moodle", exam)
	category := ""
	for _, m := range decode[struct {
		Questions []moodleQuestion `xml:"question"`
	}](t, file).Questions {
		if m.Type == "category" {
			title := strings.ReplaceAll(awkward, "/", "//") + " [" + exam.Code() + "]"
			category = strings.TrimPrefix(m.Category, "$course$/top/"+title+"/")
			continue
		}
		m.Category = category
		questions = append(questions, m)
		for _, text := range []moodleText{m.Text, m.Feedback} {
			for _, file := range text.Files {
				picture, _ := base64.StdEncoding.DecodeString(file.Data)
				decode[struct{}](t, picture)
				if !strings.Contains(text.Text, `src="@@PLUGINFILE@@/`+file.Name+`" alt="Game tree`) {
					t.Errorf("%s is not shown", file.Name)
				}
			}
			if strings.Count(text.Text, "<img") != len(text.Files) {
				t.Errorf("a picture is missing from %s", m.Name)
			}
		}
	}
	return questions, notes
}

func (b *box) addRange(t *testing.T, centre, tolerance string) {
	t.Helper()
	c, d := rat(t, centre), rat(t, tolerance)
	b.ranges = append(b.ranges, [2]*big.Rat{new(big.Rat).Sub(c, d), new(big.Rat).Add(c, d)})
}

func (b *box) addChoice(t *testing.T, text, percent string) {
	t.Helper()
	share, _ := rat(t, percent).Float64()
	b.choices, b.shares = append(b.choices, html.UnescapeString(text)), append(b.shares, share/100)
}

// boxes reads a question by the rules of Moodle's importer.
func (m *moodleQuestion) boxes(t *testing.T) []box {
	t.Helper()
	if m.Type == "cloze" {
		return clozeBoxes(t, m.Text.Text)
	}
	b := box{several: !m.Single}
	b.weight, _ = rat(t, m.Grade).Float64()
	for _, a := range m.Answers {
		if !slices.Contains([]string{"0", "25", "33.33333", "50", "100"}, strings.TrimPrefix(a.Fraction, "-")) {
			t.Errorf("Moodle would refuse the fraction %s", a.Fraction)
		}
		if m.Type == "numerical" {
			b.addRange(t, a.Text, a.Tolerance)
		} else {
			b.addChoice(t, a.Text, a.Fraction)
		}
	}
	return []box{b}
}

func clozeBoxes(t *testing.T, text string) (boxes []box) {
	t.Helper()
	for _, gap := range regexp.MustCompile(`\{(\d+):([A-Z_]+):([^}#]+)\}`).FindAllStringSubmatch(text, -1) {
		b := box{several: strings.HasPrefix(gap[2], "MULTIRESPONSE")}
		b.weight, _ = rat(t, gap[1]).Float64()
		rights := strings.Count("~"+gap[3], "~=")
		for answer := range strings.SplitSeq(gap[3], "~") {
			share, text, _ := strings.Cut(answer[1:], "%")
			switch {
			case share == "0" && !strings.HasPrefix(gap[2], "MULTI"):
			case gap[2] == "NUMERICAL":
				centre, tolerance, _ := strings.Cut(answer[1:], ":")
				b.addRange(t, centre, tolerance)
			case gap[2] == "SHORTANSWER":
				b.spellings = append(b.spellings, answer[1:])
			case answer[0] == '=' && b.several:
				b.addChoice(t, html.UnescapeString(answer[1:]), fmt.Sprint("100/", rights))
			case answer[0] == '=':
				b.addChoice(t, html.UnescapeString(answer[1:]), "100")
			default:
				b.addChoice(t, html.UnescapeString(text), share)
			}
		}
		boxes = append(boxes, b)
	}
	return boxes
}

func TestMoodleMarksAsGradeDoes(t *testing.T) {
	for _, scheme := range []question.Scheme{question.GATE, question.Partial} {
		exam := everyKind(t, scheme, 54)
		imported, notes := importMoodle(t, exam)
		for n, q := range exam.Papers[0].Questions {
			m := &imported[n]
			if export.IsEssay(&q.Parts[0]) {
				checkEssay(t, &q.Parts[0], m.Type, notes)
				continue
			}
			boxes := m.boxes(t)
			sit(t, q.Parts, boxes, scheme, hasTrace(q.Parts))
			total := 0.0
			for _, b := range boxes {
				total += b.weight
			}
			said := regexp.MustCompile(fmt.Sprintf(`Q%d\b.*: Moodle takes a cloze`, n+1)).MatchString(notes)
			if fmt.Sprint(total) != q.Marks().String() && !said || !strings.Contains(m.Name, "("+q.Marks().Display()+")") {
				t.Errorf("%s is worth %g, and the notes are %s", m.Name, total, notes)
			}
			if !strings.Contains(m.Feedback.Text, "Answer: ") || !strings.Contains(m.Text.Text, "[tree "+string(q.ID)+"]") {
				t.Errorf("%s lacks its answer or its id", m.Name)
			}
			if m.Type == "numerical" && !strings.Contains(m.Text.Text, "not as a fraction") {
				t.Errorf("%s does not say how to write its number", m.Name)
			}
		}
	}
}

func TestMoodleHasACategoryForEachPlace(t *testing.T) {
	exam := examtest.Exam(t, "", 2, 10)
	// A third paper is the first in another order, and so adds nothing.
	mirrored := paper.Paper{ID: "MIRROR", Questions: slices.Clone(exam.Papers[0].Questions)}
	slices.Reverse(mirrored.Questions)
	mirrored.Order = []int{10, 9, 8, 7, 6, 5, 4, 3, 2, 1}
	exam.Papers = append(exam.Papers, mirrored)
	imported, _ := importMoodle(t, exam)
	var got, want []string
	for _, m := range imported {
		got = append(got, m.Category+" "+m.Name[:3]+" "+m.Name[len(m.Name)-16:])
	}
	for n := range 10 {
		for _, paper := range exam.Papers[:2] {
			want = append(want, fmt.Sprintf("Q%02d Q%02[1]d %s", n+1, paper.Questions[n].ID))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestABanksMoodleCategoriesAreItsTopicsOrElseItsKinds(t *testing.T) {
	line := string(examtest.Questions(t, "kind=root-value difficulty=easy", 1)[0].AppendJSON(nil)) + "\n"
	bank := string(paper.WithTopic([]byte(line), "Min/max & more/")) + line
	file := exportedBank(t, "moodle", paper.ReadBank(strings.NewReader(bank)))
	got := decode[struct {
		Categories []string `xml:"question>category>text"`
	}](t, file).Categories
	want := []string{"$course$/top/Bank/ Min//max & more// /easy", "$course$/top/Bank/root-value/easy"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestExamsOfOneTitleAreKeptApart(t *testing.T) {
	exam, other := examtest.Exam(t, "", 1, 2), examtest.Exam(t, "", 1, 3)
	names := func(exam *paper.Exam, id string) [2]string {
		exam.ID = id
		moodle, _ := exported(t, "moodle", exam)
		canvas, _ := exported(t, "canvas", exam)
		archive := unzip(t, canvas)
		metas, _ := fs.Glob(archive, "*/assessment_meta.xml")
		return [...]string{
			regexp.MustCompile(`<category>.*/Q01`).FindString(string(moodle)),
			regexp.MustCompile(`<title>.*</title>`).FindString(string(read(t, archive, metas[0]))),
		}
	}
	for _, c := range []struct {
		why       string
		one, next [2]string
		same      bool
	}{
		{"two exams", names(exam, "one"), names(exam, "two"), false},
		{"an edit", names(exam, "one"), names(other, "one"), true},
		{"two older exams", names(exam, ""), names(other, ""), false},
		{"an older exam again", names(exam, ""), names(exam, ""), true},
	} {
		if (c.one[0] == c.next[0]) != c.same || (c.one[1] == c.next[1]) != c.same {
			t.Errorf("%s: %q and %q", c.why, c.one, c.next)
		}
	}
}

// examOf returns an exam of one question, whose parts are the records.
func examOf(t *testing.T, records ...examtest.Record) *paper.Exam {
	t.Helper()
	var parts []question.Part
	for _, r := range records {
		parts = append(parts, *r.Question(t))
	}
	return &paper.Exam{Papers: []paper.Paper{{ID: "P1", Questions: []question.Question{question.Join(parts...)}}}}
}

func TestMoodleFindsNoEmoticon(t *testing.T) {
	part := examtest.Record{Kind: "root-value", Form: "nat", Tree: "[[3,5],[2,8,1]]", Key: "3"}
	imported, _ := importMoodle(t, examOf(t, slices.Repeat([]examtest.Record{part}, 8)...))
	for _, text := range []string{imported[0].Text.Text, imported[0].Feedback.Text} {
		if strings.Contains(text, "(h)") || !strings.Contains(strings.ReplaceAll(text, "\u2060", ""), "(h) ") {
			t.Errorf("part (h) is not kept as text: %s", text)
		}
	}
}

func TestAMoodleOptionThatIsALeafsLetterIsReadBack(t *testing.T) {
	exam := examOf(t, examtest.Record{Kind: "pruned-leaves", Form: "mcq", Tree: "A[B[D=3,E=5],C[F=2,G=8]]",
		Options: []string{"D", "E", "F", "G"}, Key: "D"})
	imported, _ := importMoodle(t, exam)
	for i, option := range imported[0].Answers {
		if got, err := exam.Papers[0].Questions[0].Parts[0].Read(option.Text); err != nil || got != question.Option(i) {
			t.Errorf("option %d, %q, is read as %v, %v", i+1, option.Text, got, err)
		}
	}
}

func TestAMoodleQuestionIsSmall(t *testing.T) {
	const questions = 30
	file, _ := exported(t, "moodle", examtest.Exam(t, "", 1, questions))
	if size := len(file) / questions; size > 25_000 {
		t.Errorf("a question of the default mix takes %d bytes", size)
	}
}
