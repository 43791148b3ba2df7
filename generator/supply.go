package generator

import (
	"math"

	"gametree/question"
)

// drawsPerCheck is how many draws a bank makes between checks of whether new questions still come.
const drawsPerCheck = 20_000

// capacity returns an upper bound on the number of the mix's distinct questions, or +Inf if none is known.
func (m *Mix) capacity() (total float64) {
	for _, recipes := range m.bySubject {
		counted := map[*plannedShape]bool{} // a tree that is asked about in two forms is one question
		for _, r := range recipes {
			shapes, _ := r.source.(shapeSource)
			onlyValues := r.Material != question.WithChance && profileOf(r.spec.Rules).annotate == nil
			if shapes == nil || !onlyValues || len(r.kinds) > 1 {
				return math.Inf(1)
			}
			for _, shape := range only(shapes, func(shape *plannedShape) bool { return !counted[shape] }) {
				trees := r.spec.treesWith(len(shape.Leaves))
				if r.Target != question.NoTarget {
					trees *= float64(len(shape.Nodes) * len(shape.Nodes)) // for the target, and the unknown's place
				}
				total, counted[shape] = total+trees, true
			}
		}
	}
	return total
}

// treesWith returns in how many ways the spec can give values to the given number of leaves.
func (s *Spec) treesWith(leaves int) float64 {
	within, trees := s.valuesFor(leaves), 1.0
	width := within.High - within.Low + 1
	distinct := s.Ties == AvoidTies && width >= leaves
	for range leaves {
		trees *= float64(width)
		if distinct {
			width--
		}
	}
	return trees
}

// supply watches how often a draw is new, to tell when a spec has no more distinct questions.
type supply struct {
	wanted, found int
	draws, fresh  int // the draws since the last check, and how many of them gave new questions
	sinceLastNew  int // draws since the last new question
}

// note records that a batch of draws gave some new questions, as many as added, and reports whether to give up. known
// is the number of questions seen or excluded so far.
func (s *supply) note(added, known int) bool {
	s.found, s.draws, s.fresh, s.sinceLastNew = s.found+added, s.draws+batchSize, s.fresh+added, s.sinceLastNew+batchSize
	if added > 0 {
		s.sinceLastNew = 0
	}
	if s.draws < drawsPerCheck {
		return false
	}
	share := float64(s.fresh) / float64(s.draws)
	s.draws, s.fresh = 0, 0
	// Were all questions equally likely, about share × known would remain. They
	// are not, so give up only if a hundred times that would still fall short.
	hopeless := share < 0.005 && 100*(share+1.0/drawsPerCheck)*float64(known) < float64(s.wanted-s.found)
	return hopeless || s.sinceLastNew > drawsPerCheck+30*known
}
