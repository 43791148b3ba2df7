package learn

import (
	"fmt"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// This file has the tasks on a tree with one unknown leaf. They ask when the tree's last leaf is pruned.

func (s *scene) lastLeaf() tree.LeafID { return tree.LeafID(len(s.Leaves) - 1) }

// condition derives the values of the unknown that prune the last leaf.
func (s *scene) condition() solver.Condition {
	return must(solver.Prunes(s.Tree, s.rules, s.lastLeaf()))
}

// hasEndPoint reports whether the values of the unknown that prune the last leaf are a range with one finite end.
func hasEndPoint(s *scene) bool {
	_, has := s.condition().Range.End()
	return has
}

func (s *scene) cutoffRule() string { return "A node stops when α " + s.rules.Cutoff.Sign() + " β." }

// endPoint asks for the number that the unknown is compared with.
func endPoint(s *scene) blank {
	c, last := s.condition(), s.LeafLabel(s.lastLeaf())
	end, _ := c.Range.End()
	name := s.Label(s.parent(s.Leaves[s.lastLeaf()]))
	return blank{
		key: end.Display(),
		prompt: fmt.Sprintf("Just before %s, %s compares α with β. One of them depends on %c. What number is the other?",
			last, name, c.Letter),
		hint: fmt.Sprintf("Work out α and β at %s after its first leaf, and carry %c along as if it were a number.",
			name, c.Letter),
		why: fmt.Sprintf("%s Everything turns on how %c compares with %s.", c.Explain(s.rules)[0], c.Letter, end.Display()),
	}
}

// tryUnknown asks whether the last leaf is pruned when the unknown equals its range's end point plus offset.
func tryUnknown(offset int) task {
	return func(s *scene) blank {
		c, last := s.condition(), s.LeafLabel(s.lastLeaf())
		end, _ := c.Range.End()
		tried := fmt.Sprintf("%c = %s", c.Letter, end.Plus(offset).Display())
		on := sceneOf(s.With(s.Letters()[0], end.Plus(offset)), s.rules, true)
		before := s.Leaves[s.lastLeaf()-1]
		visit, name := &on.trace.Visits[before], s.Label(s.parent(before))
		outcome := "fails, so " + last + " is read"
		if visit.Cuts {
			outcome = "holds, so " + last + " is pruned"
		}
		return blank{
			prompt: fmt.Sprintf("%s Try %s. Is %s pruned?", s.cutoffRule(), tried, last),
			hint:   fmt.Sprintf("Put that number in, and work out α and β at %s after its first leaf. Mind the rule.", name),
			why: fmt.Sprintf("With %s, %s has %s. The test α %s β %s.",
				tried, name, visit.After.Named(), s.rules.Cutoff.Sign(), outcome),
		}.yesOrNo(visit.Cuts)
	}
}

// pruningRange asks which range of the unknown prunes the last leaf. The options are ≤, <, ≥ and > the end point.
func pruningRange(s *scene) blank {
	c := s.condition()
	end, _ := c.Range.End()
	options := []string{
		solver.Below(end, true).Display(), solver.Below(end, false).Display(),
		solver.Above(end, true).Display(), solver.Above(end, false).Display(),
	}
	return blank{
		prompt:  fmt.Sprintf("%s For which range of %c is %s pruned?", s.cutoffRule(), c.Letter, s.LeafLabel(s.lastLeaf())),
		options: options, key: letter(slices.Index(options, c.Range.Display())),
		hint: "Try a number below the end point, and then the end point itself. A square bracket takes the end point in.",
		why:  strings.Join(c.Explain(s.rules), " ") + " That is " + c.Range.Display() + ".",
	}
}

// bothRanges has as its key the ranges that prune the last leaf of each of two trees. among must give it a prompt.
func bothRanges(s *scene) blank {
	var ranges, reasons []string
	for i, on := range []*scene{s, s.second} {
		c := on.condition()
		ranges = append(ranges, fmt.Sprintf("%c ∈ %s", c.Letter, c.Range.Display()))
		reasons = append(reasons, fmt.Sprintf("Tree %d: %s", i+1, strings.Join(c.Explain(on.rules), " ")))
	}
	return blank{
		key: strings.Join(ranges, " and "), why: strings.Join(reasons, " "),
		hint: "Take one tree at a time. Write α and β just before its last leaf, and ask when α ≥ β.",
	}
}
