package learn

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/question/kinds"
	"gametree/solver"
)

func (b *blank) words() string {
	return strings.Join(append([]string{b.prompt, b.hint, b.why}, b.options...), "\n")
}

func TestNoLessonUsesAWordBeforeItIsExplained(t *testing.T) {
	taught := map[string]bool{"": true}
	check := func(l *lesson, text string) {
		for _, span := range Mark(text) {
			if !taught[span.Word] {
				t.Errorf("%s uses %q too soon, in: %s", l.name, span.Text, text)
			}
		}
	}
	for _, l := range lessons {
		for _, s := range l.screens {
			for _, word := range s.teaches {
				if !slices.ContainsFunc(Mark(oneLine(s.say)), func(span Span) bool { return span.Word == word }) {
					t.Errorf("%s teaches %q, which is not in the glossary, or not on the screen", l.name, word)
				}
				taught[word] = true
			}
			b := s.blank(l.boxes)
			check(l, oneLine(s.say)+"\n"+b.words())
		}
		for n := range 8 {
			for _, task := range l.drill.tasks {
				b := l.scene(n, nil).ask(task)
				check(l, b.words())
			}
		}
		check(l, l.title+"\n"+oneLine(l.recap))
	}
}

func TestMarkFindsWholeWordsAndTheLongestTerm(t *testing.T) {
	want := []Span{
		{"A ", ""}, {"deep cutoff", "deep cutoff"}, {": min(x, 2) ", ""}, {"≥", "≥"}, {" ", ""}, {"β", "β"},
		{", supply. ", ""}, {"Leaves", "leaf"}, {" of ", ""}, {"MIN", "MIN"}, {"'s", ""},
	}
	if diff := cmp.Diff(want, Mark("A deep cutoff: min(x, 2) ≥ β, supply. Leaves of MIN's")); diff != "" {
		t.Error(diff)
	}
}

func TestEachSpellingHasOneMeaning(t *testing.T) {
	for _, term := range Glossary() {
		for _, spelling := range term.spellings {
			if found, _ := LookUp(strings.ToUpper(spelling)); found.Word != term.Word || term.Meaning == "" {
				t.Errorf("%q of %q gives %+v", spelling, term.Word, found)
			}
		}
	}
}

// studentText returns what a student can be shown of questions of every kind, under every search.
func studentText(t *testing.T) []string {
	t.Helper()
	var texts []string
	for _, m := range solver.AllMistakes() {
		texts = append(texts, m.Title(), m.Doing(), m.Advice())
	}
	settings := []string{"syllabus=all", "syllabus=berkeley", "syllabus=textbook", "syllabus=games", "window=-5,5"}
	for _, kind := range kinds.All() {
		settings = append(settings, "kind="+kind.Traits().Name)
	}
	for _, setting := range settings {
		count := 12
		if strings.HasPrefix(setting, "kind=") && setting != "kind=theory" {
			count = 3
		}
		for _, part := range examtest.Questions(t, setting, count) {
			texts = append(texts, part.Form.Display(), part.Kind.Traits().Title, part.Prompt())
			texts = slices.Concat(texts, part.Hints(), part.Explain().Reasons)
			for _, option := range part.Options {
				texts = append(texts, option.Display())
			}
			if part.Tree != nil {
				texts = append(texts, part.BriefRules(), part.DescribeRules())
			}
			for _, line := range part.Explain().Steps() {
				texts = append(texts, line.Text)
			}
			typed := []string{part.Example()}
			for _, m := range part.PossibleMistakes() {
				for _, wrong := range part.Solve(m)[:min(1, len(part.Solve(m)))] {
					typed = append(typed, wrong.String())
				}
			}
			for _, answer := range typed {
				r := grader.Mark(&part, answer, 0)
				if len(r.Mistakes) > 0 {
					r.Cause = r.Mistakes[0]
				}
				texts = append(texts, r.Feedback().Lines...)
			}
		}
	}
	return texts
}

// Every word that students see is a term of the glossary, or is listed as an everyday word. A new word in a question,
// a hint or feedback has to be put in one or the other.
func TestEveryTermThatStudentsSeeIsInTheGlossary(t *testing.T) {
	listed, err := os.ReadFile("testdata/everyday.txt")
	if err != nil {
		t.Fatal(err)
	}
	everyday, strange := strings.Fields(string(listed)), map[string]bool{}
	words, leavesAsVerb := regexp.MustCompile(`\pL{3,}`), regexp.MustCompile(`(That|line|search) leaves`)
	for _, text := range slices.Compact(slices.Sorted(slices.Values(studentText(t)))) {
		for _, span := range Mark(text) {
			for _, word := range words.FindAllString(strings.ToLower(span.Text), -1) {
				if span.Word == "" && !slices.Contains(everyday, word) {
					strange[word] = true
				}
			}
		}
		if leavesAsVerb.MatchString(text) {
			t.Errorf("a tap on the verb would explain a tree's leaves, in: %s", text)
		}
		for _, m := range solver.AllMistakes() {
			if strings.Contains(text, "("+m.String()+")") {
				t.Errorf("a student is shown the name %s, in: %s", m, text)
			}
		}
	}
	if len(strange) > 0 {
		t.Errorf("explain these words in terms.txt, or list them in testdata/everyday.txt:\n%s",
			strings.Join(slices.Sorted(maps.Keys(strange)), " "))
	}
}
