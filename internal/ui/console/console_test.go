//go:build linux

package console_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"gametree/generator"
	"gametree/internal/examtest"
	"gametree/internal/ui/console"
	"gametree/practice"
	"gametree/practice/learn"
	"gametree/question/paper"
	"gametree/templates/terminal"
)

func flushed() error { return nil }

func TestArrowKeysEditALineAndRecallAnEarlierOne(t *testing.T) {
	const up, left = "\x1b[A", "\x1b[D"
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = keyboard.Close(), tty.Close() }()
	if _, err := term.MakeRaw(int(tty.Fd())); err != nil { // so that keys can be typed ahead
		t.Fatal(err)
	}
	talk := console.New(t.Context(), tty, terminal.Screen{Out: io.Discard, Width: 80, Live: true}, true, flushed)
	_, _ = io.WriteString(keyboard, "L4, L5\r"+up+left+"1\r")
	for _, want := range []string{"L4, L5", "L4, L15"} {
		if line, _ := talk.Ask("Answer:", time.After(time.Minute)); line != want {
			t.Errorf("got %q, want %q", line, want)
		}
	}
}

// sit has a person type lines at a mock test of three questions, whose keys are all 3.
func sit(t *testing.T, lines ...string) string {
	t.Helper()
	part := *examtest.Record{Kind: "root-value", Form: "nat", Tree: "[[3,5],[2,8,1]]", Key: "3"}.Question(t)
	session := practice.Open(practice.NoStore{}, time.Now)
	test := session.BeginMock(&paper.Paper{Questions: examtest.Singly(part, part, part)}, time.Hour)
	var out strings.Builder
	in := strings.NewReader(strings.Join(lines, "\n"))
	talk := console.New(t.Context(), in, terminal.Screen{Out: &out, Width: 80}, true, flushed)
	if err := talk.Mock(test); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAPersonIsWarnedOfBlanksAndOpensOneSolutionAtATime(t *testing.T) {
	shown := sit(t, "3", "submit", "", "8", "submit", "y", "", "1", "done")
	for _, want := range []string{
		"Not answered: 2, 3.", "Not answered: 3.", "Score sheet", "1 correct, 1 wrong, 1 blank",
		"Enter for 2", "Question 2 ", "✗ wrong", "Enter for 3", "Question 1 ", "✓ correct",
	} {
		_, rest, found := strings.Cut(shown, want)
		if !found {
			t.Fatalf("%q does not come next in:\n%s", want, shown)
		}
		shown = rest
	}
	if strings.Contains(shown, "Question 3") {
		t.Error("a solution was shown unasked")
	}
}

func TestANewStudentChoosesToLearnOrToPractise(t *testing.T) {
	for typed, practises := range map[string]bool{"\n2\n": true, "1\n6\n\nquit\n": false} {
		var out strings.Builder
		course := learn.Open(practice.Open(practice.NoStore{}, time.Now))
		talk := console.New(t.Context(), strings.NewReader(typed), terminal.Screen{Out: &out, Width: 80}, true, flushed)
		practise, err := talk.Welcome(course)
		learnt := strings.Contains(out.String(), "Step 2 of 5")
		if err != nil || practise != practises || learnt == practises {
			t.Errorf("%q gives %v, %v:\n%s", typed, practise, err, &out)
		}
		if course.FirstVisit() {
			t.Errorf("after %q the student would be asked again", typed)
		}
	}
}

func TestAPastQuestionCanBeFollowedByAnotherLikeIt(t *testing.T) {
	var out strings.Builder
	session := practice.Open(practice.NoStore{}, time.Now)
	in := strings.NewReader("2\nanother\n1\nquit\n")
	talk := console.New(t.Context(), in, terminal.Screen{Out: &out, Width: 80}, true, flushed)
	if err := talk.Past(session, 0, generator.Seed("test").Rand("past")); err != nil {
		t.Fatal(err)
	}
	if attempts := session.Attempts(); len(attempts) != 1 || attempts[0].Kind != "best-move" {
		t.Errorf("got %+v from:\n%s", attempts, &out)
	}
}
