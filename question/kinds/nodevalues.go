package kinds

import (
	"fmt"
	"math/big"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// AllNodeValues asks for every inner node's true minimax value.
var AllNodeValues = register(8, nodeValues{&traits{
	Name:     "node-values",
	Title:    "Every node's value",
	Forms:    []question.Form{question.Written},
	Answer:   question.NodeValuesType,
	Words:    "values|minimax",
	Topic:    question.AboutValues,
	Material: question.AllKnown,
	Chance:   true,
	Mistakes: []solver.Mistake{solver.BoundAsValue, solver.PlayersSwapped},
	Needs:    question.NeedsNothing,
}})

type nodeValues struct{ *traits }

func (nodeValues) Prompt(p question.Problem, _ question.Form) string {
	switch {
	case p.Tree.HasChance:
		return "Circles are chance nodes, and their edges show the probabilities. What is the value of every inner node?"
	case p.Tree.Payoffs != nil:
		return "Which tuple does max-n give each inner node?"
	case p.Rules.Negated():
		return "What is the true negamax value of every inner node, for the player to move there and with nothing pruned?"
	}
	return "What is the true minimax value of every inner node, with nothing pruned?"
}

func (nodeValues) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	values := valuesUnder(p, m)
	if values == nil {
		return nil
	}
	answer := make(question.NodeValues, len(p.Tree.Inner))
	for i, id := range p.Tree.Inner {
		answer[i] = question.NodeValue{Node: id, Label: p.Tree.Label(id), Value: values[id]}
	}
	return []question.Answer{answer}
}

func (nodeValues) Explain(p question.Problem) question.Solution {
	if p.Tree.HasChance {
		return minimaxSolution(p).Because("A chance node is worth the sum of probability × value over its children. " +
			"Any number within 0.005 of a node's value is right.")
	}
	return minimaxSolution(p).Because(p.Rules.ValueRule() + " Every leaf counts.")
}

func (k nodeValues) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	theirs, _ := given.(question.NodeValues)
	values, _ := right.(question.NodeValues)
	slips := k.Check(p, given).Slips
	var slipped, following []tree.NodeID
	for _, node := range values {
		if slices.ContainsFunc(slips, func(slip question.Slip) bool { return slip.Node == node.Node }) {
			slipped = append(slipped, node.Node)
		} else if !node.Value.Accepts(theirs.Of(node.Node)) {
			following = append(following, node.Node)
		}
	}
	f := say("Wrong or missing: %s.", question.Labels(p.Tree.Shape, slipped)).At(question.Faulty, slipped...)
	// Slips are found from the bottom up, so the node of the first slip has children with the right values.
	lowest := slips[0].Node
	f = f.And(say("Put %s right first: %s.",
		question.Titled(p.Tree, lowest), minimaxSolution(p).Trace.Equation(lowest)))
	if len(following) > 0 {
		labels := question.Labels(p.Tree.Shape, following)
		f = f.And(say("Not the true value, but rightly worked from your own values: %s.", labels))
	}
	return f
}

func (nodeValues) Hints(p question.Problem) []string {
	return minimaxHints(p, "Prune nothing: every leaf counts.")
}

// Check works up from the leaves. A node is right if it has its true value, or follows from the student's own values
// for its children. After maxUnexplained slips with numbers from no leaf, only the true value is right.
func (k nodeValues) Check(p question.Problem, given question.Answer) question.Working {
	theirs, _ := given.(question.NodeValues)
	own, truth := &belief{Problem: p, acceptsAll: true}, &belief{Problem: p}
	var w question.Working
	var pattern, unnegated valuePattern // the two differ only under negamax
	slip := func(id tree.NodeID, format string, args ...any) {
		w.Slips = append(w.Slips, question.Slip{Node: id, What: question.ValueSlip, Text: fmt.Sprintf(format, args...)})
	}
	unexplained := 0
	for _, id := range slices.Backward(p.Tree.Inner) {
		n, written := &p.Tree.Nodes[id], theirs.Of(id)
		if written == nil {
			slip(id, "%s has no value.", p.Tree.Label(id))
			continue
		}
		first, last := n.First, n.Child(int(n.Children)-1)
		pattern.note(written.String(), own.valueForParent(first).String(), own.valueForParent(last).String())
		unnegated.note(written.String(), own.value(first).String(), own.value(last).String())
		due, from := own.backedUp(id), "your values for its children"
		if unexplained >= maxUnexplained {
			due, from = truth.value(id), "its children's true values"
		}
		if !due.Accepts(written) && !truth.value(id).Accepts(written) {
			slip(id, "By %s, %s is worth %s, but you wrote %s.",
				from, question.Titled(p.Tree, id), due.Display(), written.Display())
			if !own.plausible(id, written) {
				unexplained++
			}
		}
		own.believe(id, written)
	}
	patterned := pattern.holds() || unnegated.holds()
	w.Rote = patterned && len(w.Slips) > 1 && len(theirs) > 1
	w.Carried = shareLeft(len(p.Tree.Inner), len(w.Slips))
	if w.Rote {
		right, _ := k.Solve(p, solver.NoMistake)[0].(question.NodeValues)
		w.Carried = roteShare(right.Share(given))
	}
	return w
}

// recordBelief records the given values only if they earn half their marks or a named mistake gives them, or if b
// accepts every answer.
func (k nodeValues) recordBelief(given question.Answer, b *belief) {
	theirs, _ := given.(question.NodeValues)
	named := slices.ContainsFunc(k.Traits().MistakesIn(b.Problem), func(m solver.Mistake) bool {
		return question.Accepted(k.Solve(b.Problem, m), given)
	})
	b.acceptsAll = b.acceptsAll || named || k.Check(b.Problem, given).Carried.Cmp(big.NewRat(1, 2)) >= 0
	if !b.acceptsAll {
		return
	}
	for _, node := range theirs {
		b.believe(node.Node, node.Value)
	}
}
