package generator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// obstacle says why a sort of question cannot be made. Of several, the one at
// the latest stage comes nearest to what the user wanted.
type obstacle struct {
	stage stage
	cause error
}

// stage is a step on the way from a specification to a question.
type stage uint8

const (
	atKind stage = iota
	atDepth
	atShape
	atCount
	atPruning
	atBestMove
	atPose
	atDifficulty
	atTies
	atOptions
)

func later(a, b *obstacle) *obstacle {
	if a == nil || b != nil && cmp.Or(cmp.Compare(b.stage, a.stage), reachOf(b)-reachOf(a)) > 0 {
		return b
	}
	return a
}

// unreachableError says that no shape loses the wanted number of leaves.
type unreachableError struct {
	spec         *Spec
	most, leaves int // of the shape that can lose most
}

func unreachable(s *Spec, shapes []*blueprint) error {
	e := &unreachableError{spec: s}
	for _, b := range shapes {
		if reach := slices.Max(b.planner().Counts()); reach >= e.most {
			e.most, e.leaves = reach, len(b.Leaves)
		}
	}
	return e
}

func (e *unreachableError) Error() string {
	verdict, cause := "is impossible", "no order of values prunes exactly that many"
	if e.spec.Ragged {
		verdict = "cannot be met by any shape that was tried" // there are too many to try all
	}
	if e.most < e.spec.Pruned.Low {
		cause = fmt.Sprintf("at most %d of %d leaves can be pruned", e.most, e.leaves)
	}
	return fmt.Sprintf("--pruned %s %s with %s: %s", e.spec.Pruned, verdict, e.spec.shapeFlags(), cause)
}

func reachOf(o *obstacle) int {
	if e, ok := errors.AsType[*unreachableError](o.cause); ok {
		return e.most
	}
	return 0
}
