package practice_test

import (
	"regexp"
	"testing"

	"gametree/generator"
	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/internal/history"
	"gametree/internal/practice"
	"gametree/question"
	"gametree/solver"
)

// sit has a simulated student answer questions, and returns them with the history.
func sit(t *testing.T, settings string, count int, answer func(*question.Question) string) ([]question.Question, []history.Record) {
	t.Helper()
	picker, err := practice.NewPicker(examtest.Spec(t, settings), generator.Seed("test").Rand(settings))
	var asked []question.Question
	var past []history.Record
	for err == nil && len(asked) < count {
		var q question.Question
		if q, err = picker.Next(past); err == nil {
			r := grader.Mark(&q, answer(&q), question.GATE)
			asked, past = append(asked, q), append(past, history.Record{Kind: q.Kind, Difficulty: q.Difficulty, Status: r.Status, Mistakes: r.Mistakes})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return asked, past
}

func TestStudentsMeetTheirMistakeMoreOften(t *testing.T) {
	const count = 400
	for _, m := range solver.Mistakes() {
		t.Run(m.String(), func(t *testing.T) {
			t.Parallel()
			share := func(settings string) float64 {
				exposed := 0.0
				sit(t, settings, count, func(q *question.Question) string {
					if !q.Exposes(m) {
						return q.Key[0].String()
					}
					exposed++
					return q.Solve(m)[0].String()
				})
				return exposed / count
			}
			// Any setting turns adapting off, so this is the default mix, drawn plainly.
			adapted, plain := share(""), share("ties=avoid")
			if t.Logf("exposed by %.0f%% of questions, against %.0f%% of the plain mix", 100*adapted, 100*plain); adapted < plain+0.15 {
				t.Fail()
			}
		})
	}
}

func TestWeakKindsComeBack(t *testing.T) {
	asked, _ := sit(t, "", 300, func(q *question.Question) string {
		if q.Kind == question.BestMove {
			return "99"
		}
		return q.Key[0].String()
	})
	met := 0
	for _, q := range asked {
		if q.Kind == question.BestMove {
			met++
		}
	}
	if met < 100 { // an even share is 50
		t.Errorf("best-move came up %d times in 300", met)
	}
}

func TestHintsStopShortOfTheAnswer(t *testing.T) {
	for _, q := range examtest.Questions(t, "kind=node-window,expectimax,root-value,best-move", 80) {
		asked := regexp.MustCompile(`^` + q.Tree.Label(q.Target.Node) + ` (\(M|=|returns)`)
		for n := range len(q.Tree.Nodes) {
			if hint := practice.Hint(&q, n); asked.MatchString(hint) || hint == "" {
				t.Errorf("hint %d on %s is %q", n, q.AppendJSON(nil), hint)
			}
		}
	}
}

func TestDifficultyFollowsTheStudent(t *testing.T) {
	asked, past := sit(t, "", 7, func(q *question.Question) string { return q.Key[0].String() })
	for i, q := range asked {
		if q.Difficulty != question.Difficulty(i/3) {
			t.Errorf("question %d is %s", i+1, q.Difficulty)
		}
	}
	miss := history.Record{Difficulty: question.Hard, Status: grader.Wrong}
	if level := practice.Level(append(past, miss, miss, miss)); level != question.Medium {
		t.Errorf("after three misses the level is %s", level)
	}
}
