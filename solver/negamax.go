package solver

import (
	"fmt"
	"slices"

	"gametree/tree"
)

// Negamax is alpha-beta in which every node maximises, for the player to move there.
const Negamax Search = 1

func init() { searches[Negamax] = &negamaxTraits }

type negamax struct{ alphaBeta }

const forTheMover = "Every number is for the player to move at its node. "

var negamaxTraits = traits{
	name: "negamax", title: "Negamax", features: windows | negated | drawnOrder,
	legend: forTheMover + Legend, stepLegend: forTheMover + stepLegend,
	noun: "negamax search", method: func() method { return negamax{} },
	hints: []string{
		"Every node raises its own α with the negated values of its children, leaves too, and then tests it against β.",
		"A child is entered with (−β, −α) of its parent, as they stand at that moment.",
	},
	mistakes: []Mistake{
		LeavesForRoot, SignNotFlipped, WindowNotFlipped, EqualityRule, TriggerCounted, NoDeepCutoffs, NoPruning,
		WrongDirection, ReturnsRule, WindowIgnored,
	},
}

func (negamax) checkTree(t *tree.Tree) error {
	for _, id := range t.Inner {
		if t.Nodes[id].Type != mover(t, id) {
			return refuse("negamax needs the players to take turns, but one moves twice in a row at "+t.Label(id), "search")
		}
	}
	return nil
}

// mover returns the player to move at any node, leaves too, if the players alternate from the root.
func mover(t *tree.Tree, id tree.NodeID) tree.Type { return t.Top ^ tree.Type(t.Nodes[id].Depth&1) }

func (negamax) search(tr *Trace) error {
	_, err := tr.negamax(tree.Root, tr.Rules.Start())
	return err
}

// negamax returns a node's value for the player to move there.
func (tr *Trace) negamax(id tree.NodeID, w Window) (tree.Value, error) {
	node := &tr.Tree.Nodes[id]
	tr.enter(id, w)
	if node.Type == tree.Leaf {
		return tr.read(id)
	}

	best := tree.NegInf
	for i := range int(node.Children) {
		child := tr.Child(node, i)
		down := Window{w.Beta.Neg(), w.Alpha.Neg()}
		switch tr.mistake {
		case WindowNotFlipped:
			down = w
		case NoDeepCutoffs:
			down = Window{tree.NegInf, best.Neg()}
		default:
		}
		value, err := tr.negamax(child, down)
		if err != nil {
			return value, err
		}
		best = best.Max(tr.mistake.forParent(tr.Tree, child, value))
		w.Alpha = w.Alpha.Max(best)
		tr.take(child, w)
		if tr.Rules.Cutoff.Stops(w) && tr.mistake != NoPruning {
			tr.stop(child)
			break
		}
	}
	return tr.leave(id, best), nil
}

// forParent returns a child's value as its parent counts it: negated, unless the mistake leaves out the negation.
func (m Mistake) forParent(t *tree.Tree, child tree.NodeID, value tree.Value) tree.Value {
	misread := m == LeavesForRoot && t.Nodes[child].Type == tree.Leaf && mover(t, child) != t.Top
	if misread || m == SignNotFlipped {
		return value
	}
	return value.Neg()
}

// ForMax returns a negamax tree with its leaves scored for MAX, as minimax has them. ForMax is its own inverse.
func ForMax(t *tree.Tree) *tree.Tree {
	scored := t.Clone()
	for leaf, id := range t.Leaves {
		if mover(t, id) == tree.Min {
			scored.Values[leaf] = t.Values[leaf].Neg()
		}
	}
	return scored
}

// confirm checks the search against alpha-beta on the same game, scored for MAX.
func (negamax) confirm(tr *Trace) bool {
	rules, value := tr.Rules, tr.Visits[tree.Root].Returned
	if alpha, beta := rules.Window.Ends(); tr.Tree.Top == tree.Min {
		rules.Window, value = LimitsOf(beta.Neg(), alpha.Neg()), value.Neg()
	}
	twin, err := byAlphaBeta(ForMax(tr.Tree), rules)
	enteredAlike := func(a, b Visit) bool { return a.Entered == b.Entered }
	return err == nil && twin.Visits[tree.Root].Returned == value && slices.EqualFunc(twin.Visits, tr.Visits, enteredAlike)
}

var plainNegamaxTraits = traits{
	title: "Negamax", features: unpruned, legend: forTheMover + valuesLegend, method: minimaxTraits.method,
	mistakes: []Mistake{LeavesForRoot, SignNotFlipped, NegatedAfter},
	hints:    []string{"Each node takes the highest of its children's negated values, leaves too."},
}

func (negamax) describe(r Rules, top tree.Type) string {
	return fmt.Sprintf("Negamax: %s moves first, and each leaf is scored for the player to move there. "+
		"Every node takes the highest of its children's negated values, and hands a child the window (−β, −α). "+
		"Children are searched %s. %s", top.Display(), r.Order.Display(), r.describePruning())
}

func (m negamax) brief(r Rules, top tree.Type) string {
	return "negamax, each leaf scored for the player to move there, " + m.alphaBeta.brief(r, top)
}

func (negamax) results(tr *Trace) [][2]string {
	return [][2]string{{"Cutoffs", fmt.Sprint(tr.Cutoffs.Alpha + tr.Cutoffs.Beta)}}
}

func (negamax) working(tr *Trace) []Line { return tr.everyStep() }

func (negamax) narrate(tr *Trace, s Step) string {
	t := tr.Tree
	switch {
	case s.Action == Enter && s.Node == tree.Root:
		return tr.entering(s.Node) + "."
	case s.Action == Enter:
		return tr.entering(s.Node) + ", which is " + t.Label(t.Nodes[s.Node].Parent) + "'s (−β, −α)."
	case s.Action == Cut:
		return tr.cutoffTest(s.Child) + tr.stops(s) + "."
	case s.Action == Finish:
		return tr.result("the value of the tree for " + t.Top.Display())
	}
	child := tr.exact(s.Child)
	return fmt.Sprintf("%s, which is %s for %s; %[3]s's α%s.%s", tr.taking(s), tr.returned(s.Child).neg().display(),
		t.Label(s.Node), change(child.in.high.neg(), child.after.low), tr.noteOnLastChild(s))
}
