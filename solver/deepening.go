package solver

import (
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// Deepening is one round of progressive deepening: a shallow minimax on
// estimates sorts the moves, and alpha-beta searches the sorted tree.
const Deepening Search = 3

func init() { searches[Deepening] = &deepeningTraits }

type deepening struct {
	alphaBeta
	shallow []tree.Value // by node: its minimax value on the estimates, as sort finds it
}

var deepeningTraits = traits{
	name: "deepening", title: "Progressive deepening", features: windows | estimates,
	legend:     "The tree is drawn as the estimates sort it. " + Legend,
	stepLegend: "The first pass sorts the tree by the estimates. " + stepLegend,
	noun:       "alpha-beta search of the sorted tree",
	method:     func() method { return &deepening{} },
	hints: append([]string{
		"First back the estimates up by minimax. Then redraw the tree, with each node's best child first.",
	}, alphaBetaTraits.hints...),
	mistakes: append([]Mistake{OrderUnchanged, OnlyRootSorted, SortedForMax}, alphaBetaTraits.mistakes...),
}

func (*deepening) checkTree(t *tree.Tree) error {
	if t.Depth < 2 {
		return refuse("progressive deepening needs two plies or more, so that a shallower search has moves to sort", "search")
	}
	for _, id := range t.Inner {
		if _, given := t.Estimate(id); !given && int(t.Nodes[id].Depth) == t.Depth-1 {
			return refuse(fmt.Sprintf("progressive deepening needs an estimate at each inner node one ply above the "+
				"deepest leaves, as in B=5[3,4], and %s has none", t.Label(id)), "search")
		}
	}
	return nil
}

func (d *deepening) search(tr *Trace) error {
	d.shallow, tr.Order = make([]tree.Value, len(tr.Tree.Nodes)), Unchanged(tr.Tree.Shape)
	if err := d.sort(tr, tree.Root); err != nil {
		return err
	}
	return d.alphaBeta.search(tr)
}

// sort is the first pass: minimax on the estimates, one ply above the deepest leaves. It fills d.shallow, and puts each
// node's children best first in tr.Order.
func (d *deepening) sort(tr *Trace, id tree.NodeID) error {
	t, n := tr.Tree, &tr.Tree.Nodes[id]
	if n.Type == tree.Leaf {
		d.shallow[id] = t.Values[n.FirstLeaf]
		return checkKnown(t, n.FirstLeaf)
	}
	if int(n.Depth) == t.Depth-1 {
		d.shallow[id], _ = t.Estimate(id)
		return nil
	}

	player := tr.mistake.playerSeen(n.Type)
	children := append(make([]tree.NodeID, 0, 8), tr.Order.Children(n)...)
	d.shallow[id] = worst(player)
	for i := range children {
		children[i] = tr.Rules.Order.Child(n, i)
		if err := d.sort(tr, children[i]); err != nil {
			return err
		}
		d.shallow[id] = better(player, d.shallow[id], d.shallow[children[i]])
	}
	if tr.mistake == SortedForMax {
		player = tree.Max
	}
	if tr.mistake != OrderUnchanged && (tr.mistake != OnlyRootSorted || id == tree.Root) {
		slices.SortStableFunc(children, func(a, b tree.NodeID) int { return preference(player, d.shallow[a], d.shallow[b]) })
	}
	for i, child := range children {
		tr.Order[tr.Rules.Order.Child(n, i)] = child
	}
	tr.record(Step{Action: Sort, Node: id, Child: tree.NoNode})
	return nil
}

// confirm checks the search against alpha-beta on a copy of the tree that is really sorted.
func (*deepening) confirm(tr *Trace) bool {
	sorted, origin := tr.Order.Apply(tr.Tree)
	twin, err := byAlphaBeta(sorted, tr.Rules)
	for id := 0; err == nil && id < len(origin); id++ {
		if twin.Visits[id] != tr.Visits[origin[id]] {
			return false
		}
	}
	return err == nil && twin.method.confirm(twin)
}

func (*deepening) describe(r Rules, top tree.Type) string {
	where := ""
	if r.Order == RightToLeft {
		where = ", with the best on the right"
	}
	return fmt.Sprintf("Progressive deepening: %s moves first. Minimax on the estimates, one ply short of the deepest "+
		"leaves, sorts each node's children best first%s; ties and the last ply keep their order. "+
		"Alpha-beta then searches the sorted tree %s, and only what it reads counts. Nodes keep their labels. %s",
		top.Display(), where, r.Order.Display(), r.describePruning())
}

func (d *deepening) brief(r Rules, top tree.Type) string {
	return "children sorted best first by minimax on the estimates, " + d.alphaBeta.brief(r, top)
}

func (d *deepening) results(tr *Trace) [][2]string {
	results := d.alphaBeta.results(tr)
	if len(tr.Tree.Leaves) <= mostListed {
		results = append(results, [2]string{"Sorted", strings.Join(tr.labels(tr.Order.Leaves(tr.Tree.Shape)), ", ")})
	}
	if unsorted, err := byAlphaBeta(tr.Tree, tr.Rules); err == nil {
		results = append(results, [2]string{"Unsorted", "alpha-beta reads " + countLeaves(len(unsorted.Evaluated))})
	}
	return results
}

func (d *deepening) marks(tr *Trace, s Step) []Mark {
	if s.Action == Sort {
		return []Mark{{Node: s.Node, Box: Box{"pass 1", d.shallow[s.Node].Display()}}}
	}
	return d.alphaBeta.marks(tr, s)
}

func (d *deepening) narrate(tr *Trace, s Step) string {
	if s.Action != Sort {
		return d.alphaBeta.narrate(tr, s)
	}
	t, n := tr.Tree, &tr.Tree.Nodes[s.Node]
	values, sorted := make([]string, n.Children), make([]string, n.Children)
	verb := "keeps"
	for i := range values {
		before, after := tr.Rules.Order.Child(n, i), tr.Child(n, i)
		values[i], sorted[i] = d.shallow[before].Display(), t.Label(after)
		if before != after {
			verb = "will search in"
		}
	}
	return fmt.Sprintf("On the estimates, %s = %s(%s) = %s, so it %s the order %s.", t.Label(s.Node),
		n.Type, strings.Join(values, ", "), d.shallow[s.Node].Display(),
		verb, strings.Join(sorted, ", "))
}
