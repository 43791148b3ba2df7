package solver

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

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

// sign returns the prefix of a shown value: "≤ ", "≥ ", or "" for an exact value.
func (b Bound) sign() string { return [...]string{"", "≤ ", "≥ "}[b] }

// Visit is what the search did at one node.
type Visit struct {
	Entered  bool
	Cuts     bool // the parent stopped after this child, and so skipped at least one other
	Bound    Bound
	In       Window     // as passed into the node
	After    Window     // the parent's window once it has this node's value
	Best     tree.Value // the best value among the searched children, before Rules.Returns makes Returned of it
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
	BestMoves []int         // the root's, numbered from 1; none if the root is a chance node or its value only a bound
	Cutoffs   Cutoffs
	// Payoffs holds each node's tuple in a search for several players, and is nil in any other.
	Payoffs [][]tree.Value

	traits  *traits
	method  method
	mistake Mistake
	steps   []Step // nil if only the visits are wanted
	path    []tree.NodeID
	// A tree with chance nodes has fractions for values, which a Visit cannot hold. Both lists are by node.
	expected []rational   // what each node returns
	star1    []exactVisit // empty unless the search is Star1
}

// Cutoffs counts the nodes that stopped early, and so skipped at least one child.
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

// reset clears the trace for a new search, reusing the memory of its slices, and returns the trace.
func (tr *Trace) reset(t *tree.Tree, rules Rules, m Mistake) *Trace {
	rules = rules.Applied(m)
	search := rules.searchFor(t)
	*tr = Trace{
		Tree: rules.scoredForSearch(t), Rules: rules, traits: search, method: search.method(), mistake: m,
		Visits: zeroed(tr.Visits, t), Evaluated: tr.Evaluated[:0], Pruned: tr.Pruned[:0],
		expected: tr.expected[:0], star1: tr.star1[:0],
	}
	return tr
}

// zeroed returns a zero for each of a tree's nodes, in the memory of an old list if that is large enough.
func zeroed[T any](old []T, t *tree.Tree) []T { return append(old[:0], make([]T, len(t.Nodes))...) }

// Child returns the child of n that is searched i-th, from 0.
func (tr *Trace) Child(n *tree.Node, i int) tree.NodeID {
	return tr.Order.at(tr.Rules.Order.Child(n, i))
}

// Title returns the name of the search, for a heading.
func (tr *Trace) Title() string {
	if tr.Unpruned() && tr.Tree.HasChance {
		return "Expectimax"
	}
	return tr.traits.title
}

// Windowed reports whether the visits hold an α, a β and a returned value.
func (tr *Trace) Windowed() bool { return tr.traits.has(windows) }

// Negated reports whether each node's numbers are for the player to move there, as in negamax.
func (tr *Trace) Negated() bool { return tr.traits.has(negated) }

// returned returns what a node returned, in a tree without payoffs.
func (tr *Trace) returned(id tree.NodeID) rational {
	if tr.Tree.HasChance {
		return tr.expected[id]
	}
	return rationalValue(tr.Visits[id].Returned)
}

// exactVisit is the numbers of a Visit as fractions.
type exactVisit struct {
	in, after fractions
	best      rational
	// For a chance node's child: others is the least and the most that its siblings add to the parent's expected value,
	// and worth is the least and the most that the parent can be worth after this child.
	others, worth fractions
}

// exact returns the numbers of a visit, for the sentences and marks that alpha-beta and Star1 share.
func (tr *Trace) exact(id tree.NodeID) exactVisit {
	if len(tr.star1) > 0 {
		return tr.star1[id]
	}
	visit := &tr.Visits[id]
	return exactVisit{in: visit.In.fractions(), after: visit.After.fractions(), best: rationalValue(visit.Best)}
}

// Value returns the root's value, as ValueOf does.
func (tr *Trace) Value() *big.Rat { return tr.ValueOf(tree.Root) }

// ValueOf returns what an entered node returned, in a tree without payoffs. An infinity is as in tree.Value.Rat.
func (tr *Trace) ValueOf(id tree.NodeID) *big.Rat {
	if tr.Tree.HasChance {
		return tr.expected[id].rat()
	}
	return tr.Visits[id].Returned.Rat()
}

// Unpruned reports whether the search is one that gives every node its value, and never prunes.
func (tr *Trace) Unpruned() bool { return tr.traits.has(unpruned) }

// Shown returns an entered node's value as it may be shown: "3", "≤ 2" or "≥ 7".
func (tr *Trace) Shown(id tree.NodeID) string {
	if tr.Payoffs != nil {
		return tree.DisplayPayoffs(tr.Payoffs[id])
	}
	return tr.Visits[id].Bound.sign() + tr.returned(id).display()
}

// Box returns the text of an inner node's box on the solved figure: in most searches, the node's window at the moment
// Rules.WindowsAt. It is empty for a search that prunes nothing.
func (tr *Trace) Box(id tree.NodeID) Box { return tr.method.box(tr, id) }

// Legend explains the marks on the solved figure.
func (tr *Trace) Legend() string {
	if tr.Rules.WindowsAt == OnExit {
		return strings.Replace(tr.traits.legend, asPassedIn, "as it is left", 1)
	}
	return tr.traits.legend
}

// StepLegend explains the marks on the figure while the search is stepped through.
func (tr *Trace) StepLegend() string { return cmp.Or(tr.traits.stepLegend, tr.Legend()) }

// EnteredWith returns the window that a node was entered with. It reports false if the node was not entered, the search
// has no windows, or α or β is a fraction such as 1/3 that no tree.Value holds.
func (tr *Trace) EnteredWith(id tree.NodeID) (Window, bool) {
	if visit := &tr.Visits[id]; !visit.Entered || len(tr.star1) == 0 {
		return visit.In, visit.Entered && tr.Windowed()
	}
	alpha, alphaIsDecimal := tr.star1[id].in.low.decimal()
	beta, betaIsDecimal := tr.star1[id].in.high.decimal()
	return Window{alpha, beta}, alphaIsDecimal && betaIsDecimal
}

// Searched returns the children of a node that were not pruned, in the order of search.
func (tr *Trace) Searched(id tree.NodeID) []tree.NodeID {
	var children []tree.NodeID
	n := &tr.Tree.Nodes[id]
	for i := 0; i < int(n.Children) && tr.Visits[tr.Child(n, i)].Entered; i++ {
		children = append(children, tr.Child(n, i))
	}
	return children
}

// Holding returns a node's window after its first taken children, or after all those searched if they are fewer.
func (tr *Trace) Holding(id tree.NodeID, taken int) Window {
	if children := tr.Searched(id); taken > 0 && len(children) > 0 {
		return tr.Visits[children[min(taken, len(children))-1]].After
	}
	return tr.Visits[id].In
}

// LeftWith returns the window that a node is left with, under the two conventions of textbooks. In the first, every
// searched child updates α or β. In the second, a child that causes a cutoff does not.
func (tr *Trace) LeftWith(id tree.NodeID) [2]Window {
	taken := len(tr.Searched(id))
	last := tr.Holding(id, taken)
	if tr.Rules.Cutoff.Stops(last) {
		return [2]Window{last, tr.Holding(id, taken-1)}
	}
	return [2]Window{last, last}
}

// WindowAt returns a node's window at a moment. It reports false as EnteredWith does.
func (tr *Trace) WindowAt(id tree.NodeID, when Moment) (Window, bool) {
	w, ok := tr.EnteredWith(id)
	if ok && when == OnExit {
		w = tr.LeftWith(id)[0]
	}
	return w, ok
}

// BestPath returns the nodes below the root that best play goes through, down to a leaf or a chance node. Of equally
// good children it takes the first searched. It is empty if the root's value is only a bound.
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

// StopsAtLastChild reports whether a node passes the cutoff test only at its last child, and so skips nothing.
func (tr *Trace) StopsAtLastChild(id tree.NodeID) bool {
	n := &tr.Tree.Nodes[id]
	last := &tr.Visits[tr.Child(n, int(n.Children)-1)]
	return tr.Windowed() && last.Entered && tr.Rules.Cutoff.Stops(last.After)
}
