package question_test

import (
	"testing"

	"gametree/internal/examtest"
	"gametree/question"
	"gametree/solver"
)

func TestAnswersInASpaceLastUntilItIsCleared(t *testing.T) {
	record := examtest.Record{Kind: "pruned-leaves", Form: "written", Tree: "[[3,5],[2,8,1]]", Key: "L4, L5"}
	p := record.Question(t).Problem
	p.Space = &question.Space{}
	for range 2 {
		p.Space.Clear()
		key := question.PrunedLeaves.Solve(p, solver.NoMistake)
		for range 100 { // so that the space must grow
			if wrong := question.PrunedLeaves.Solve(p, solver.NoPruning); wrong[0].String() != "none" {
				t.Fatalf("with no pruning the answer is %s", wrong[0])
			}
		}
		if key[0].String() != record.Key {
			t.Errorf("the key has become %s", key[0])
		}
	}
}

func TestASpaceKeepsPromptsApart(t *testing.T) {
	space := &question.Space{}
	for range 2 {
		for _, search := range solver.Searches() {
			for _, form := range question.PrunedLeaves.Traits().Forms {
				p := question.Problem{Rules: solver.Rules{Search: search}}
				want := question.PrunedLeaves.Prompt(p, form)
				p.Space = space
				if got := question.PrunedLeaves.Prompt(p, form); got != want {
					t.Errorf("%q has become %q", want, got)
				}
			}
		}
	}
}
