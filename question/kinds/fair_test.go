package kinds_test

import (
	"testing"

	"gametree/internal/audit"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
)

// The limits allow for luck, in so few questions and among so many guesses.
const (
	sampled        = 400
	mostWins       = 0.37 // of mcqs, where chance is 0.25
	mostOverChance = 0.15 // of the marks for written answers
)

// allowances are for what the shape shows. Part marks reward a set of pruned leaves for leaving out those that no
// search prunes, and a tree seldom has the most cutoffs that its shape allows.
var allowances = map[question.Kind]float64{
	kinds.PrunedLeaves: 0.2, kinds.EvaluatedLeaves: 0.2, kinds.PrunedEdges: 0.2, kinds.CutoffCount: 0.05,
}

// TestFair plays audit's guessers on every registered kind.
func TestFair(t *testing.T) {
	for _, kind := range kinds.All() {
		traits := kind.Traits()
		if traits.Material == question.Outline || traits.Material == question.FromRules {
			continue // these have too few questions to measure
		}
		for _, form := range traits.Forms {
			settings := "kind=" + traits.Name + " form=" + form.String()
			t.Run(settings, func(t *testing.T) {
				t.Parallel()
				if form == question.MCQ {
					resistsPicking(t, settings)
				} else if !form.HasOptions() {
					resistsWriting(t, settings, allowances[kind])
				}
			})
		}
	}
}

func resistsPicking(t *testing.T, settings string) {
	t.Helper()
	best := guessAt(t, settings).Blind[0]
	t.Logf("%+v", best)
	if best.Wins > mostWins {
		t.Errorf("To pick %q wins %.0f%% of mcqs, and chance is 25%%. See steps 3 to 5 of \"Make it fair\" in doc.go.",
			best.Name, 100*best.Wins)
	}
}

// resistsWriting keeps to one shape, since a student sees the shape before guessing.
func resistsWriting(t *testing.T, settings string, allowance float64) {
	t.Helper()
	for _, best := range guessAt(t, settings+" depth=3 branching=3").Fixed {
		t.Logf("%+v", best)
		if best.Earns > best.Chance+mostOverChance+allowance {
			t.Errorf("To answer %q every time earns %.0f%% under %s, and chance is %.0f%%. "+
				"See steps 3 and 4 of \"Make it fair\" in doc.go.",
				best.Answer, 100*best.Earns, best.Scheme, 100*best.Chance)
		}
	}
}

func guessAt(t *testing.T, settings string) audit.KindReport {
	t.Helper()
	parts := examtest.Questions(t, settings, sampled)
	report, err := audit.Run(func(yield func(*paper.Numbered, error) bool) {
		for _, q := range examtest.Singly(parts...) {
			if !yield(&paper.Numbered{Question: q}, nil) {
				return
			}
		}
	})
	if err != nil || report.WrongKeys > 0 {
		t.Fatal(err, report)
	}
	return report.Answers[0]
}
