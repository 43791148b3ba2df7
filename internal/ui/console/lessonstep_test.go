package console

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"gametree/practice"
	"gametree/practice/learn"
	"gametree/templates/terminal"
)

func smallTerminal(t *testing.T, typed string, out io.Writer) *Console {
	t.Helper()
	screen := terminal.Screen{Out: out, Width: 80}
	c := New(t.Context(), strings.NewReader(typed), screen, true, func() error { return nil })
	c.Height = 24
	return c
}

// stepsOf returns a lesson's steps, up to the second tree that the student does alone. Two misses give each key.
func stepsOf(t *testing.T, place learn.Place) (steps []learn.Step) {
	t.Helper()
	key := regexp.MustCompile(`^(?:The answer is|Try) (\([A-D]\)|.+?\.)( |$)`)
	for step, alone := place.Do(learn.Begin, ""), 0; alone < 10; step = place.Do(learn.GoOn, "") {
		steps = append(steps, step)
		if strings.HasPrefix(step.Stage, "On your own") {
			alone++
		}
		for _, guess := range []string{"999", "999", "-999", "A", "A", "B", "B", "L1", "L1"} {
			if step = place.Do(learn.Answer, guess); len(step.Reply) > 0 && !step.CanGoOn {
				if found := key.FindStringSubmatch(step.Reply[len(step.Reply)-1]); found != nil {
					step = place.Do(learn.Answer, found[1])
				}
			}
		}
		if !step.CanGoOn {
			t.Fatalf("%s, %s cannot be passed", step.Title, step.Stage)
		}
	}
	return steps
}

func TestEachTreeFitsWithItsQuestionOn24Lines(t *testing.T) {
	var steps []learn.Step
	course := learn.Open(practice.Open(practice.NoStore{}, time.Now))
	for _, lesson := range course.Lessons() {
		place, _ := course.Place(lesson.Name)
		steps = append(steps, stepsOf(t, place)...)
	}
	for _, past := range course.PastQuestions() {
		steps = append(steps, past.Do(learn.Begin, ""))
	}
	for _, step := range steps {
		var out strings.Builder
		smallTerminal(t, "\n", &out).showStep(&step)
		_, shown, _ := strings.Cut(out.String(), step.Stage+"\n\n")
		for page := range strings.SplitSeq(shown, "Enter to see the tree: \n") {
			if lines := strings.Count(page, "\n") + 1; lines > 24 {
				t.Errorf("%s, %s takes %d lines:\n%s", step.Title, step.Stage, lines, page)
			}
		}
	}
}

func TestAStudentCanQuitWhileWaitingForATree(t *testing.T) {
	var out strings.Builder
	course := learn.Open(practice.Open(practice.NoStore{}, time.Now))
	if err := smallTerminal(t, "? parent\nquit\n5\n", &out).Learn(course, "passing-down"); err != nil {
		t.Fatal(err)
	}
	shown := out.String()
	if strings.Count(shown, "Enter to see the tree:") != 2 || strings.Contains(shown, "Answer:") {
		t.Errorf("want the word explained, and then no question asked:\n%s", shown)
	}
}
