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

// resultsOf returns a copy of each attempt's marked result, for grader.Diagnose. The result is empty for a blank or
// unreadable answer, and for a question that this release cannot read.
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

// diagnoseVersion1 names the causes of answers from a version 1 history, which stored no causes and no marking scheme.
// An empty Scheme identifies such an exercise, so it sets Scheme, and each answer is diagnosed once in a session.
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

// causeOf returns the habit behind attempts[i], or "" if none is known. A habit shows only after a few answers, so the
// cause of one of the next evidenceWindow attempts also counts, if that mistake gives this attempt's answer too.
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
