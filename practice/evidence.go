package practice

import (
	"slices"

	"gametree/grader"
	"gametree/solver"
)

// recent is how many earlier parts count as evidence of a habit.
const recent = 20

// resultsOf marks some attempts afresh, so that they can be weighed. One that cannot be read here has no result.
func resultsOf(attempts []Attempt) []*grader.Result {
	results := make([]*grader.Result, len(attempts))
	for i, a := range attempts {
		results[i] = &grader.Result{}
		if a.answered() && a.sitting.Load() == nil {
			*results[i] = a.sitting.Report().Results[a.index]
		}
	}
	return results
}

// diagnose names the causes in a report, on the evidence of it and of recent practice.
func (s *Session) diagnose(report *grader.Report) {
	past := s.marked()
	evidence := resultsOf(past[max(0, len(past)-recent):])
	for i := range report.Results {
		evidence = append(evidence, &report.Results[i])
	}
	grader.Diagnose(evidence)
}

// diagnoseVersion1 gives causes to answers from the first release, which kept only the mistakes that fit them.
func (s *Session) diagnoseVersion1() {
	old := slices.DeleteFunc(slices.Clone(s.marked()), func(a Attempt) bool { return !a.sitting.undiagnosed() })
	for run := range slices.Chunk(old, recent) {
		results := resultsOf(run)
		grader.Diagnose(results)
		for i, a := range run {
			a.sitting.Works[a.index].Verdict.Cause = MistakeName(results[i].Cause.String())
			a.sitting.diagnosed, a.sitting.report, s.attempts = true, nil, nil
		}
	}
}

func (st *Sitting) undiagnosed() bool { return st.Scheme == "" && !st.diagnosed }

// causeOf returns the cause of the i-th attempt. A habit shows only after a few answers, so
// one that was found soon afterwards, with this answer in evidence, is its cause too.
func causeOf(attempts []Attempt, i int) MistakeName {
	a := attempts[i]
	for _, later := range attempts[i:min(len(attempts), i+recent+1)] {
		if later.isHabit() && slices.Contains(a.Mistakes, later.Cause) {
			return later.Cause
		}
	}
	return ""
}

// isHabit reports whether the attempt has a cause that is more than a slip.
func (a Attempt) isHabit() bool {
	return a.Cause != "" && a.Cause != MistakeName(solver.SingleSlip.String())
}
