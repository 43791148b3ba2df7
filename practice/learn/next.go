package learn

import (
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
)

// NextStep is what to do after a score. With no lesson and no kinds, a mock test is next.
type NextStep struct {
	Lesson LessonName      // the lesson for a cause that the answers support
	Kinds  []question.Kind // or else the first few kinds that were missed
	Rules  solver.Rules    // the first miss's rules; Kinds has only kinds that were missed under these
	Words  string          // the advice in a sentence, which names no command or button
}

// lessonFor holds the lesson that mends each mistake. The mistakes of other searches have none.
var lessonFor = map[solver.Mistake]LessonName{
	solver.PlayersSwapped: "min", solver.NoPruning: "first-cut", solver.TriggerCounted: "first-cut",
	solver.OnlyMaxCuts: "first-cut", solver.StopsEarly: "first-cut", solver.OnlyMinCuts: "other-cut",
	solver.WrongBound: "alpha-beta", solver.BoundsNotPassed: "passing-down", solver.FinalWindows: "passing-down",
	solver.NoDeepCutoffs: "deep-cut", solver.BoundAsValue: "bounds", solver.EqualityRule: "ties",
	solver.OpenEnd: "ties", solver.InequalityFlipped: "ties", solver.WrongDirection: "ordering",
	solver.OrderUnchanged: "ordering", solver.RoughBestCase: "ordering",
}

// After returns what to do after some marked answers: the lesson on their commonest cause, if a cause has a lesson.
// Otherwise it is practice on up to three kinds that were not answered right, or else a mock test.
func After(results []grader.Result) NextStep {
	const mostKinds = 3
	var next NextStep
	var titles []string
	counts, commonest := map[solver.Mistake]int{}, solver.NoMistake
	for i := range results {
		r := &results[i]
		if lessonFor[r.Cause] != "" {
			counts[r.Cause]++
		}
		if counts[r.Cause] > counts[commonest] {
			commonest = r.Cause
		}
		if r.Status == grader.Correct || !slices.Contains(kinds.All(), r.Part.Kind) { // a teacher's own cannot be generated
			continue
		}
		if len(next.Kinds) == 0 {
			next.Rules = r.Part.Rules
		}
		if len(next.Kinds) < mostKinds && r.Part.Rules == next.Rules && !slices.Contains(next.Kinds, r.Part.Kind) {
			next.Kinds, titles = append(next.Kinds, r.Part.Kind), append(titles, r.Part.Kind.Traits().Title)
		}
	}
	if l, err := findLesson(lessonFor[commonest]); err == nil {
		words := "Your answers show that " + commonest.Doing() + `. The lesson "` + l.title + `" is about that.`
		return NextStep{Lesson: l.name, Words: words}
	}
	next.Words = "Try a mock test, against the clock."
	if len(titles) > 0 {
		next.Words = "Practise what you missed: " + strings.Join(titles, "; ") + "."
	}
	return next
}
