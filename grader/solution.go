package grader

import (
	"gametree/question"
	"gametree/question/kinds"
)

// Solution returns the worked solution to show beside the feedback. If the answer gives values for the tree's unknown
// leaves, that is the search on the student's values. Otherwise it is the key's solution.
func (r *Result) Solution() question.Solution {
	if own, ok := kinds.OwnSearch(r.Part.Problem, r.Answer); ok {
		return own
	}
	return r.Part.Explain()
}
