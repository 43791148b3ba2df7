package kinds

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// BestOrder asks for the leaves' order once the children at every level are
// rearranged so that the fewest are read. Any such order is right.
var BestOrder = register(16, bestOrder{&traits{
	Name:     "best-order",
	Title:    "Best order at every level",
	Forms:    []question.Form{question.Written},
	Answer:   question.AllLeavesType,
	Words:    "best|new|order|leaves",
	Material: question.AllKnown,
	Mistakes: []solver.Mistake{solver.OrderUnchanged, solver.WrongDirection},
	Needs:    question.NeedsAlphaBeta,
}})

type bestOrder struct{ *traits }

var errAlreadyBestOrder = errors.New("its nodes are already in a best order")

func (bestOrder) Work(s *tree.Shape) int { return 200 * (len(s.Leaves) + 8) }

func (bestOrder) Pose(p question.Problem, _ *rand.Rand) (question.Target, error) {
	_, fewest, err := solver.BestOrder(p.Tree, p.Rules)
	if err == nil && solver.Unchanged(p.Tree.Shape).Cost(p.Tree, p.Rules) == fewest {
		err = errAlreadyBestOrder
	}
	return question.Target{}, err
}

func (bestOrder) Prompt(p question.Problem, _ question.Form) string {
	return "Rearrange the children of any nodes, at every level, so that alpha-beta search from " +
		p.Rules.Order.Display() +
		" evaluates the fewest leaves. In what order do the leaves then stand, from the left?"
}

func (bestOrder) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	t, rules := p.Tree.Clone(), p.Rules.Applied(m)
	if m == solver.OrderUnchanged {
		return []question.Answer{question.Sequence{Order: t.Leaves, Shape: t.Shape}}
	}
	best, fewest, err := solver.BestOrder(t, rules)
	if err != nil {
		return nil
	}
	return []question.Answer{
		question.AnyOf{Answer: leafSequence(t.Shape, best.Leaves(t.Shape)), Passes: func(given question.Answer) bool {
			order, err := solver.OrderingOf(t.Shape, leavesOf(t.Shape, given))
			return err == nil && order.Cost(t, rules) == fewest
		}},
	}
}

func (bestOrder) Explain(p question.Problem) question.Solution {
	best, fewest, err := solver.BestOrder(p.Tree, p.Rules)
	if err != nil {
		return question.Solution{}
	}
	return reordered(p, best).Because(fmt.Sprintf(
		"As it stands the search evaluates %s. Rearranged so it evaluates %d, and no order evaluates fewer.",
		question.Count(solver.Unchanged(p.Tree.Shape).Cost(p.Tree, p.Rules), "leaf", "leaves"), fewest))
}

// reordered returns the search of a rearranged tree, whose nodes keep their labels.
func reordered(p question.Problem, order solver.Ordering) question.Solution {
	tr, _ := solver.SolveOrdered(p.Tree, p.Rules, order)
	return question.Solution{Trace: tr, Caption: "This solution is in the new order. Every node and leaf keeps its label."}
}

// Contrast says how many leaves the given order evaluates. It names the highest node, if any, where bringing another
// child to the front would evaluate fewer.
func (bestOrder) Contrast(p question.Problem, given, _ question.Answer) question.Feedback {
	t := p.Tree
	order, err := solver.OrderingOf(t.Shape, leavesOf(t.Shape, given))
	if split, ok := errors.AsType[*solver.SplitError](err); ok {
		return say("No rearranging gives that order: it parts the leaves of %s, which stay together.", split.Label).
			At(question.Faulty, split.Node)
	} else if err != nil {
		return say("No rearranging gives that order: %v.", err)
	}
	_, fewest, _ := solver.BestOrder(t, p.Rules)
	cost := order.Cost(t, p.Rules)
	f := say("Your order evaluates %s, and the best evaluates %d.", question.Count(cost, "leaf", "leaves"), fewest)
	for _, id := range t.Inner {
		children := order.Children(&t.Nodes[id])
		first := int(p.Rules.Order.Child(&t.Nodes[id], 0) - t.Nodes[id].First)
		for i := range children {
			children[first], children[i] = children[i], children[first]
			if better := order.Cost(t, p.Rules); better < cost {
				return f.And(say("For one thing, exchanging %s and %s, so that %s starts with %[2]s, makes it %[4]d.",
					t.Label(children[i]), t.Label(children[first]), t.Label(id), better).At(question.Decisive, id))
			}
			children[first], children[i] = children[i], children[first]
		}
	}
	return f
}

func (bestOrder) Hints(p question.Problem) []string {
	return []string{
		"Find every node's true value first. A node prunes most if it searches its best child first.",
		"Rearranging moves whole subtrees, so the leaves below any node stay together. The search runs " +
			p.Rules.Order.Display() + ".",
	}
}
