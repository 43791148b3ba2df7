package solver

import (
	"cmp"
	"math/big"
	"slices"

	"gametree/tree"
)

// Bound says how a returned value relates to the node's true value.
type Bound uint8

// The relations.
const (
	Exactly Bound = iota
	AtMost
	AtLeast
)

// sign returns what is written before a value that is such a bound.
func (b Bound) sign() string { return [...]string{"", "≤ ", "≥ "}[b] }

// Visit is what the search did at one node.
type Visit struct {
	Entered  bool
	Cuts     bool // the parent stopped after this child, and so skipped at least one other
	Bound    Bound
	In       Window     // as passed into the node
	After    Window     // the parent's window once it has this node's value
	Best     tree.Value // among the children that the node took; Rules.Returns may make Returned differ
	Returned tree.Value
}

// Trace is the record of one search. The key, the explanation and the figures
// are all read from it.
type Trace struct {
	Tree      *tree.Tree
	Rules     Rules
	Order     Ordering      // nil if the children were searched as they stand
	Visits    []Visit       // by node
	Evaluated []tree.LeafID // in visiting order
	Pruned    []tree.LeafID // from the left
	BestMoves []int         // numbered from 1; none under a chance root
	Cutoffs   Cutoffs
	// Exact holds each node's value where the tree was evaluated in full. Such
	// a trace has no windows. It is nil for any other search.
	Exact []*big.Rat
	// Payoffs holds each node's tuple in a search for several players, and is nil in any other.
	Payoffs [][]tree.Value

	returned   []rational // by node, in a search whose values are fractions
	method     method
	mistake    Mistake
	steps      []Step
	visitsOnly bool // only the visits are wanted
	concluding bool // conclude will follow the search
	path       []tree.NodeID
	spare      struct { // memory that Star1 uses again in each of the trace's searches
		star1    []star1Visit
		returned []rational
	}
}

// Cutoffs counts the stops that skipped a child.
type Cutoffs struct {
	Alpha  int // at MIN nodes
	Beta   int // at MAX nodes
	Chance int // at chance nodes
}

func (c *Cutoffs) add(at tree.Type) {
	switch at {
	case tree.Min:
		c.Alpha++
	case tree.Max:
		c.Beta++
	default:
		c.Chance++
	}
}

func newTrace(t *tree.Tree, rules Rules, m Mistake) *Trace {
	tr := new(Trace)
	tr.reset(t, rules, m)
	return tr
}

// reset readies the trace for a new search, and keeps the memory of the last.
func (tr *Trace) reset(t *tree.Tree, rules Rules, m Mistake) {
	rules = rules.Applied(m)
	t = rules.scoredForSearch(t)
	*tr = Trace{
		Tree: t, Rules: rules, method: methodFor(t, rules), mistake: m, spare: tr.spare,
		Visits: zeroed(tr.Visits, t), Evaluated: tr.Evaluated[:0], Pruned: tr.Pruned[:0],
	}
}

// zeroed returns a zero for each of a tree's nodes, in the memory of an old list if that is large enough.
func zeroed[T any](old []T, t *tree.Tree) []T { return append(old[:0], make([]T, len(t.Nodes))...) }

// Child returns the child of n that is searched i-th, from 0.
func (tr *Trace) Child(n *tree.Node, i int) tree.NodeID {
	return tr.Order.at(tr.Rules.Order.Child(n, i))
}

// provedSpans returns what the leaves that were read prove of each node's value, in a
// tree that is scored for MAX.
func (tr *Trace) provedSpans(t *tree.Tree) []Span {
	unread := tr.Rules.unreadSpan()
	return backUp(t.Shape, func(leaf tree.LeafID) Span {
		if tr.Visits[t.Leaves[leaf]].Entered {
			return Span{t.Values[leaf], t.Values[leaf]}
		}
		return unread
	})
}

// markBounds finds how each returned value relates to what is proved of the node.
func (tr *Trace) markBounds(proved []Span) {
	for id, span := range proved {
		switch visit := &tr.Visits[id]; {
		case !visit.Entered, span == Span{visit.Returned, visit.Returned}:
		case visit.Returned.Less(span.High):
			visit.Bound = AtLeast
		default:
			visit.Bound = AtMost
		}
	}
}

// findBestMoves finds the best moves by their true values in a tree that is scored for
// MAX, and the best path. A search that only bounds the root has found neither.
func (tr *Trace) findBestMoves(t *tree.Tree) {
	if tr.Visits[tree.Root].Bound != Exactly {
		return
	}
	tr.BestMoves = BestMoves(t, minimaxWithin(t, tr.Rules.unreadSpan()))
	tr.findBestPath(func(parent, child tree.NodeID) bool {
		visit := &tr.Visits[child]
		return visit.Bound == Exactly && tr.acrossPly(visit.Returned) == tr.Visits[parent].Returned
	})
}

// acrossPly returns a value as a node's parent or child sees it: negated under negamax, and otherwise the same.
func (tr *Trace) acrossPly(value tree.Value) tree.Value {
	if tr.Negated() {
		return value.Neg()
	}
	return value
}

// findBestPath sets the best path, which goes from each node to the first searched child that isBest accepts.
func (tr *Trace) findBestPath(isBest func(parent, child tree.NodeID) bool) {
	id := tree.Root
	for i := 0; i < int(tr.Tree.Nodes[id].Children) && tr.Tree.Nodes[id].Type != tree.Chance; {
		child := tr.Child(&tr.Tree.Nodes[id], i)
		i++
		if tr.Visits[child].Entered && isBest(id, child) {
			tr.path = append(tr.path, child)
			id, i = child, 0
		}
	}
}

// Title returns the name of the search, for a heading.
func (tr *Trace) Title() string {
	if tr.Exact != nil && tr.Tree.HasChance {
		return "Expectimax"
	}
	return tr.method.traits().title
}

// Windowed reports whether the visits hold an α, a β and a returned value.
func (tr *Trace) Windowed() bool { return tr.method.traits().has(windows) }

// Negated reports whether each node's numbers are for the player to move there, as in negamax.
func (tr *Trace) Negated() bool { return tr.method.traits().has(negated) }

// Value returns the root's value: with several players, the first one's payoff.
// See Infinite for a root that is won or lost.
func (tr *Trace) Value() *big.Rat {
	switch {
	case tr.Exact != nil:
		return tr.Exact[tree.Root]
	case tr.returned != nil:
		return tr.returned[tree.Root].rat()
	case tr.Payoffs != nil:
		return fraction(tr.Payoffs[tree.Root][0])
	}
	return fraction(tr.Visits[tree.Root].Returned)
}

// ValueOf returns a node's value, in a trace that Evaluate made.
func (tr *Trace) ValueOf(id tree.NodeID) *big.Rat { return tr.Exact[id] }

// Unpruned reports whether the search is one that gives every node its value, and never prunes.
func (tr *Trace) Unpruned() bool { return tr.Exact != nil || tr.Payoffs != nil }

// Shown returns an entered node's value as it may be shown: "3", "≤ 2" or "≥ 7".
func (tr *Trace) Shown(id tree.NodeID) string { return tr.method.shown(tr, id) }

// Box returns what the solved figure shows before an inner node: in most
// searches, the window that it was entered with.
func (tr *Trace) Box(id tree.NodeID) Box { return tr.method.box(tr, id) }

// Legend explains the marks on the solved figure.
func (tr *Trace) Legend() string { return tr.method.traits().legend }

// StepLegend explains the marks on the figure while the search is stepped through.
func (tr *Trace) StepLegend() string { return cmp.Or(tr.method.traits().stepLegend, tr.Legend()) }

// EnteredWith returns the window that a node was entered with. It reports
// false if there is none, or an end is a fraction that no decimal spells.
func (tr *Trace) EnteredWith(id tree.NodeID) (Window, bool) {
	if !tr.Visits[id].Entered {
		return Window{}, false
	}
	return tr.method.enteredWith(tr, id)
}

// Searched returns the children that a node took, in that order.
func (tr *Trace) Searched(id tree.NodeID) []tree.NodeID {
	var children []tree.NodeID
	n := &tr.Tree.Nodes[id]
	for i := 0; i < int(n.Children) && tr.Visits[tr.Child(n, i)].Entered; i++ {
		children = append(children, tr.Child(n, i))
	}
	return children
}

// Holding returns a node's window after it has taken the given number of children, or after its last if it took
// fewer.
func (tr *Trace) Holding(id tree.NodeID, taken int) Window {
	if children := tr.Searched(id); taken > 0 && len(children) > 0 {
		return tr.Visits[children[min(taken, len(children))-1]].After
	}
	return tr.Visits[id].In
}

// LeftWith returns the window that a node is left with, in the two forms that textbooks have. In the first,
// every child moves the node's bound. In the second, a child that causes a cutoff does not.
func (tr *Trace) LeftWith(id tree.NodeID) [2]Window {
	taken := len(tr.Searched(id))
	last := tr.Holding(id, taken)
	if tr.Rules.Cutoff.Stops(last) {
		return [2]Window{last, tr.Holding(id, taken-1)}
	}
	return [2]Window{last, last}
}

// BestPath returns the nodes below the root that best play goes through. It
// takes the first best child that the search met, and ends at a chance node.
func (tr *Trace) BestPath() []tree.NodeID { return tr.path }

// Skipped returns, from the left, the leaves that child's parent leaves unread by stopping after it.
func (tr *Trace) Skipped(child tree.NodeID) []tree.LeafID {
	nodes := tr.Tree.Nodes
	parent := &nodes[nodes[child].Parent]
	var leaves []tree.LeafID
	for i := int(parent.Children) - 1; tr.Child(parent, i) != child; i-- {
		later := &nodes[tr.Child(parent, i)]
		for leaf := later.FirstLeaf; leaf <= later.LastLeaf(); leaf++ {
			leaves = append(leaves, leaf)
		}
	}
	slices.Sort(leaves)
	return leaves
}

// CutAt reports whether the node stopped early and skipped a child.
func (tr *Trace) CutAt(id tree.NodeID) bool {
	n := &tr.Tree.Nodes[id]
	return tr.Visits[id].Entered && !tr.Visits[tr.Child(n, int(n.Children)-1)].Entered
}
