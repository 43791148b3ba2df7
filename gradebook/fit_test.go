package gradebook_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gametree/exam"
	"gametree/generator"
	"gametree/gradebook"
	"gametree/internal/classtest"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
)

var simulations = flag.Int("classes", 1, "how many classes of 300 each simulation has")

// simulated is a class whose wrong answers are as like other papers' keys as honest ones can be.
type simulated struct {
	exam    *exam.Exam
	rng     *rand.Rand
	guesses []paper.Paper // matched papers that nobody was given
}

func simulatedClass(t testing.TB, e *paper.Exam, seed generator.Seed) simulated {
	request := generator.Request{Sections: generator.Like(&e.Papers[0]), Papers: 20, Seed: "guesses", Matching: true}
	return simulated{classtest.Stored(t, e), seed.Rand("class"), must(generator.Papers(t.Context(), request))}
}

// answers returns what a student writes who gets so large a share right by knowing how.
func (s simulated) answers(paper *paper.Paper, ability float64) []string {
	answers := classtest.Keys(paper)
	for i, part := range paper.Parts() {
		habits := part.Kind.Traits().Mistakes
		switch luck := s.rng.Float64(); {
		case s.rng.Float64() < ability:
		case luck < 0.1:
			answers[i] = "-"
		case luck < 0.4 && len(habits) > 0:
			for _, mistaken := range part.Solve(habits[s.rng.IntN(len(habits))]) {
				answers[i] = mistaken.String()
			}
		default:
			place := paper.Unshuffled(question.Label{Number: i + 1}).Number - 1
			answers[i] = classtest.Keys(&s.guesses[s.rng.IntN(len(s.guesses))])[place]
		}
	}
	return answers
}

// doubted returns how many students are doubted for their answers' fit, if each writes as told.
func (s simulated) doubted(write func(student int) []string) int {
	var rows [][]string
	for i := range 300 {
		rows = append(rows, row(fmt.Sprint(i+1), "", write(i)))
	}
	class := must(gradebook.Marked(s.exam, file("a.tsv", table(&s.exam.Latest().Papers[0], rows...))[0]))
	count := 0
	for _, f := range class.Doubts {
		if f.Reason == gradebook.FitsOther || f.Reason == gradebook.FitsOtherOrder {
			count++
		}
	}
	return count
}

func TestAnswersThatFitOtherKeysAreDoubtedAndWeakOnesAreNot(t *testing.T) {
	for why, c := range map[string]struct {
		plan             exam.Plan
		swapped, jumbled float64 // the least share of strong students who are caught
	}{
		"a paper each":          {exam.Plan{}, 0.5, 0.3},
		"four sets":             {exam.Plan{Sets: 4}, 0.8, 0.3},
		"shuffled":              {exam.Plan{Shuffle: true}, 0.4, 0.2},
		"sets of mcqs":          {exam.Plan{Sets: 4, Spec: examtest.Spec(t, "form=mcq")}, 0.5, 0},
		"sets of small numbers": {exam.Plan{Sets: 2, Spec: examtest.Spec(t, "kind=best-move,pruned-count form=nat")}, 0, 0},
		"five values":           {exam.Plan{Sets: 2, Count: 5, Spec: examtest.Spec(t, "kind=root-value form=nat")}, 0.8, 0},
	} {
		t.Run(why, func(t *testing.T) {
			var weak, worst, swapped, perfect, jumbled int
			for seed := range *simulations {
				c.plan.Students, c.plan.Seed = classtest.Students(300), generator.Seed(fmt.Sprint(seed))
				s := simulatedClass(t, classtest.Made(t, c.plan), c.plan.Seed)
				papers := s.exam.Latest().Papers
				wrongly := s.doubted(func(i int) []string { return s.answers(&papers[i], s.rng.Float64()/2) })
				weak, worst = weak+wrongly, max(worst, wrongly)
				swapped += s.doubted(func(i int) []string { return s.answers(&papers[(i+1)%300], 0.85) })
				perfect += s.doubted(func(i int) []string { return classtest.Keys(&papers[(i+1)%300]) })
				jumbled += s.doubted(func(i int) []string {
					answers := slices.Clone(s.answers(&papers[i], 0.85))
					s.rng.Shuffle(len(answers), func(a, b int) { answers[a], answers[b] = answers[b], answers[a] })
					return answers
				})
			}
			share := func(count int) float64 { return float64(count) / float64(300**simulations) }
			t.Logf("%s: of the weak, %.2f%% are doubted, and at most %d in a class", why, 100*share(weak), worst)
			t.Logf("caught on another paper: %.0f%% (%.0f%% if all are right); in another order: %.0f%%",
				100*share(swapped), 100*share(perfect), 100*share(jumbled))
			if worst > 3 || share(swapped) < c.swapped || share(jumbled) < c.jumbled {
				t.Fail()
			}
		})
	}
}
