package grader

import (
	"gametree/question"
	"gametree/question/kinds"
)

// Solution returns the worked solution to show beside the feedback. That is the key's, unless the student chose values
// for the tree: then it is the search on those, which the feedback speaks of.
func (r *Result) Solution() question.Solution {
	if own, ok := kinds.OwnSearch(r.Part.Problem, r.Answer); ok {
		return own
	}
	return r.Part.Explain()
}
