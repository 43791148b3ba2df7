package practice

import (
	"gametree/question"
	"gametree/tree"
)

const pruningHint = "Carry α and β down from (−∞, +∞). MAX raises α and MIN lowers β. After each child, test whether the node can stop."

var methods = map[question.AnswerType]string{
	question.ValueType:      "Work up from the leaves: each MAX node takes its highest child, and each MIN node its lowest.",
	question.NodeValuesType: "Work up from the leaves and prune nothing: each MAX node takes its highest child, and each MIN node its lowest.",
	question.MoveType:       "Find the true value of each of the root's children, working up from the leaves. Then choose for the root's player.",
	question.EstimateType:   "A chance node is worth the sum of probability × value over its children. Keep fractions until the end.",
	question.RangeType:      "Write α and β on the way to that leaf in terms of the unknown, and ask when they pass the cutoff test. Try the end point itself.",
	question.WindowType:     "A node gets the α and β that its parent holds at that moment, after the parent's earlier children.",
	question.OrderType:      "The sooner the root has a good value, the more it can prune in the other moves. Find each move's true value first.",
}

// Hint returns the n-th hint on a question, from 0: the method, then the opening steps, a line at a time.
func Hint(q *question.Question, n int) string {
	traits := q.Kind.Traits()
	switch {
	case n == 0 && traits.Material == question.Outline:
		return "Under the best ordering, a node off the best path either stops after one child or has to try them all, on alternate levels."
	case n == 0 && methods[traits.Answer] != "":
		return methods[traits.Answer]
	case n == 0:
		return pruningHint
	}
	if steps := openingSteps(q); n <= len(steps) {
		return steps[n-1]
	}
	return "There are no more hints."
}

// openingSteps returns the worked steps within the first move, up to the node that is asked about.
func openingSteps(q *question.Question) []string {
	traits := q.Kind.Traits()
	if traits.Material == question.OneUnknown {
		return nil // its steps start from a value that gives the range away
	}
	nodes := q.Tree.Nodes
	first := nodes[q.Rules.Order.Child(&nodes[tree.Root], 0)]
	var steps []string
	for _, line := range q.Kind.Explain(q.Problem).Steps() {
		if n := &nodes[line.Node]; traits.Target == question.NodeTarget && line.Node == q.Target.Node {
			break
		} else if line.Node != tree.Root && n.FirstLeaf >= first.FirstLeaf && n.LastLeaf() <= first.LastLeaf() {
			steps = append(steps, line.Text)
		}
	}
	return steps
}
