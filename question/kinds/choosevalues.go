package kinds

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// ChooseValues asks for values of the unknown leaves with which one leaf is pruned, or with which nothing is.
// The search is run on the student's values, so any that work are right.
var ChooseValues = register(24, chooseValues{&traits{
	Name:     "choose-values",
	Title:    "Choose the unknown leaves",
	Forms:    []question.Form{question.Written},
	Answer:   question.AssignmentType,
	Words:    "let|take|choose|set|values|for example",
	Material: question.Unknowns,
	Target:   question.LeafTarget,
	Needs:    question.NeedsOpenLeaves,
	// The kind lists no mistakes. A mistaken search accepts so many values that an answer is no evidence of it.
}})

type chooseValues struct{ *traits }

var errUnknownsAreIdle = errors.New("no choice of the unknowns decides whether a leaf is pruned")

func (chooseValues) Work(s *tree.Shape) int { return 4 * (len(s.Leaves) + 8) * (len(s.Leaves) + 8) }

// Pose picks a leaf to be pruned, or solver.NothingPruned: a goal that some values of the unknowns meet and others
// miss. It prefers a goal that is hard to meet by guessing.
func (k chooseValues) Pose(p question.Problem, rng *rand.Rand) (question.Target, error) {
	outcomes := guessOutcomes(p)
	var possible []question.Target
	for _, i := range rng.Perm(len(p.Tree.Leaves) + 1) {
		p.Target = question.Target{Leaf: tree.LeafID(i) + solver.NothingPruned}
		hits := countHits(outcomes, p.Target)
		// Extreme values prune a leaf if any values do, but it may take others to have every leaf read.
		hopeless := hits == 0 && p.Target.Leaf != solver.NothingPruned
		if hopeless || hits == len(outcomes) {
			continue
		}
		if easy := easilyHit(outcomes, p.Target); easy {
			possible = append(possible, p.Target)
		} else if k.Solve(p, solver.NoMistake) != nil {
			return p.Target, nil
		}
	}
	if len(possible) == 0 {
		return question.Target{}, errUnknownsAreIdle
	}
	return possible[0], nil
}

func (chooseValues) Guessable(p question.Problem) bool { return easilyHit(guessOutcomes(p), p.Target) }

// guessOutcomes searches the tree with each unknown very low, in the middle or very high, in every combination.
// The first, middle and last outcomes are those in which all the unknowns are equal.
func guessOutcomes(p question.Problem) []solver.Outcome {
	known := []tree.Value{tree.Int(0), p.Rules.Start().Alpha, p.Rules.Start().Beta}
	known = slices.DeleteFunc(append(known, p.Tree.Values...), func(v tree.Value) bool { return !v.Finite() })
	slices.SortFunc(known, tree.Value.Compare)
	guesses := [...]tree.Value{known[0].Plus(-1), known[len(known)/2], known[len(known)-1].Plus(1)}
	guessed := &tree.Tree{Shape: p.Tree.Shape, Values: slices.Clone(p.Tree.Values)}
	outcomes := make([]solver.Outcome, 0, 27) // enough for three letters
	var guessAll func(letters []rune)
	guessAll = func(letters []rune) {
		if len(letters) == 0 {
			outcomes = append(outcomes, solver.Work(guessed, p.Rules, solver.NoMistake))
			return
		}
		for _, guess := range guesses {
			for leaf, letter := range p.Tree.Symbols {
				if letter == letters[0] {
					guessed.Values[leaf] = guess
				}
			}
			guessAll(letters[1:])
		}
	}
	guessAll(solver.Unknowns(p.Tree))
	return outcomes
}

func countHits(outcomes []solver.Outcome, target question.Target) (hits int) {
	for i := range outcomes {
		if outcomes[i].Meets(target.Leaf) {
			hits++
		}
	}
	return hits
}

// easilyHit reports whether the target is met by over a third of guessOutcomes, or by one with all unknowns equal.
func easilyHit(outcomes []solver.Outcome, target question.Target) bool {
	allEqual := []solver.Outcome{outcomes[0], outcomes[len(outcomes)/2], outcomes[len(outcomes)-1]}
	return 3*countHits(outcomes, target) > len(outcomes) || countHits(allEqual, target) > 0
}

func (chooseValues) Prompt(p question.Problem, _ question.Form) string {
	letters := strings.Split(string(solver.Unknowns(p.Tree)), "")
	what := "a value for " + letters[0]
	if last := len(letters) - 1; last > 0 {
		what = "values for " + strings.Join(letters[:last], ", ") + " and " + letters[last]
	}
	return fmt.Sprintf("Choose %s so that alpha-beta search %s. Any choice that works is right.", what, goal(p))
}

// goal words a problem's target for a prompt: "prunes nothing" or "never evaluates L4".
func goal(p question.Problem) string {
	if p.Target.Leaf == solver.NothingPruned {
		return "prunes nothing"
	}
	return "never evaluates " + p.Tree.LeafLabel(p.Target.Leaf)
}

func (chooseValues) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	if m == solver.EqualityRule { // the generator asks, to reject a tree on which only a tie meets the target
		p.Rules.Cutoff, p.Rules.Returns = p.Rules.Cutoff.Other(), solver.FailSoft
	}
	example, found := solver.ChooseValues(p.Tree, p.Rules, p.Target.Leaf)
	if !found {
		return nil
	}
	p.Tree = p.Tree.Clone() // the generator reuses its trees
	return []question.Answer{
		question.AnyOf{Answer: question.Assignment(example), Passes: func(given question.Answer) bool {
			values := question.AssignmentOf(given)
			return len(values) == len(example) &&
				solver.Work(values.Fill(p.Tree), p.Rules, solver.NoMistake).Meets(p.Target.Leaf)
		}},
	}
}

func (chooseValues) Explain(p question.Problem) question.Solution {
	example, found := solver.ChooseValues(p.Tree, p.Rules, p.Target.Leaf)
	if !found {
		return question.Solution{}
	}
	s := searchWith(p, question.Assignment(example), "")
	why := "Every leaf is read."
	if p.Target.Leaf != solver.NothingPruned {
		_, why = s.Trace.Decides(p.Target.Leaf)
	}
	return s.Because(why, "Other values are right too if, with them, the search "+goal(p)+".")
}

// searchWith returns the search with values in place of the unknowns. whose, such as "your values, ", precedes the
// values in the caption.
func searchWith(p question.Problem, values question.Assignment, whose string) question.Solution {
	p.Tree = solver.Assignment(values).Fill(p.Tree)
	s := searchSolution(p)
	s.Caption = "The worked search takes " + whose + values.Display() + "."
	return s
}

// OwnSearch returns the search on the values that an answer gives a tree's unknowns. ok is false for any other answer.
func OwnSearch(p question.Problem, given question.Answer) (s question.Solution, ok bool) {
	if values, chosen := given.(question.Assignment); chosen {
		s = searchWith(p, values, "your values, ")
	}
	return s, s.Trace != nil
}

func (chooseValues) Contrast(p question.Problem, given, _ question.Answer) question.Feedback {
	s, _ := OwnSearch(p, given)
	tr, leaf := s.Trace, p.Target.Leaf
	if tr == nil || leaf == solver.NothingPruned && len(tr.Pruned) == 0 {
		return question.Feedback{}
	}
	if leaf == solver.NothingPruned {
		leaf = tr.Pruned[0]
	}
	node, why := tr.Decides(leaf)
	return say("With your values, %s", why).At(question.Decisive, node)
}

func (chooseValues) Hints(p question.Problem) []string {
	if p.Target.Leaf == solver.NothingPruned {
		return []string{
			"Search with the letters in place. Wherever a node has a child still to come, α and β must not pass the " +
				"cutoff test, and that gives a condition on the letters.",
			"Pick numbers that meet all your conditions. Then run the search with them, to check.",
		}
	}
	return []string{
		"Write α and β on the way to " + p.Tree.LeafLabel(p.Target.Leaf) + " in terms of the letters. " +
			"Only what is searched before that leaf counts.",
		"A cutoff needs a high α and a low β. Find which letters can raise that α, and which can lower that β.",
	}
}
