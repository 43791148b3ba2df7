package practice

import (
	"slices"

	"gametree/grader"
	"gametree/question"
	"gametree/solver"
)

// evidenceWindow is how many earlier attempts count as evidence that a mistake is a habit.
const evidenceWindow = 20

// latest returns the last count items of a list, or all if it has fewer.
func latest[T any](list []T, count int) []T { return list[max(0, len(list)-count):] }

// resultsOf marks some attempts again, for grader.Diagnose. An attempt whose question this release cannot read gets
// an empty result.
func resultsOf(attempts []Attempt) []*grader.Result {
	results := make([]*grader.Result, len(attempts))
	for i, a := range attempts {
		results[i] = &grader.Result{}
		if a.answered() && a.exercise.Load() == nil {
			*results[i] = a.exercise.Report().Results[a.index]
		}
	}
	return results
}

// diagnose sets the causes in a report, on the evidence of the report and of recent attempts.
func (s *Session) diagnose(report *grader.Report) {
	evidence := resultsOf(latest(s.cachedAttempts(), evidenceWindow))
	for i := range report.Results {
		evidence = append(evidence, &report.Results[i])
	}
	grader.Diagnose(evidence)
}

// diagnoseVersion1 gives causes to answers from a version 1 history, which kept no scheme, and only the mistakes that
// fit each answer. It also fills in their scheme, so that they are diagnosed once.
func (s *Session) diagnoseVersion1() {
	old := slices.DeleteFunc(slices.Clone(s.Attempts()), func(a Attempt) bool { return a.exercise.Scheme != "" })
	for run := range slices.Chunk(old, evidenceWindow) {
		results := resultsOf(run)
		grader.Diagnose(results)
		for i, a := range run {
			a.exercise.Works[a.index].Verdict.Cause = MistakeName(results[i].Cause.String())
			a.exercise.Scheme, a.exercise.report, s.attempts = question.GATE.String(), nil, nil
		}
	}
}

// causeOf returns the cause of the i-th attempt. A habit shows only after a few answers, so a cause that was found
// soon afterwards also counts, if that mistake leads to this attempt's answer.
func causeOf(attempts []Attempt, i int) MistakeName {
	a := attempts[i]
	for _, later := range attempts[i:min(len(attempts), i+evidenceWindow+1)] {
		if later.isHabit() && slices.Contains(a.Mistakes, later.Cause) {
			return later.Cause
		}
	}
	return ""
}

// isHabit reports whether the attempt's cause is a wrong method, and not a single slip.
func (a Attempt) isHabit() bool {
	return a.Cause != "" && a.Cause != MistakeName(solver.SingleSlip.String())
}
