package solver

import (
	"math"

	"gametree/tree"
)

// Search is a way to search a tree. Each has a file, which registers its traits.
type Search uint8

// traits are the fixed facts about a search.
type traits struct {
	name       string    // in flags and records
	title      string    // in a heading
	noun       string    // in a sentence
	hints      []string  // on how to search; if nothing is pruned, the first is the rule for a node's value
	features   feature   // what the search does, which is all that other packages may ask
	noWindow   string    // says that the search has no α and β, if it has none
	legend     string    // of the solved figure
	stepLegend string    // of the figure during the search, if that differs
	mistakes   []Mistake // the mistakes that the search can be run with, likeliest first
	// method returns a new method, since a method may keep state about the one trace that it makes.
	method func() method
}

// method is what a search does. Each embeds alphaBeta, and keeps what it shares with that.
type method interface {
	// checkTree says why the search makes no sense for the tree, beyond what its features rule out.
	checkTree(t *tree.Tree) error
	// describe and brief state the conventions, in sentences and in a few words.
	describe(r Rules, top tree.Type) string
	brief(r Rules, top tree.Type) string

	// search does the work, with the trace's mistake if it has one, and records the steps.
	search(tr *Trace) error
	// confirm checks a search that made no mistake against a second method.
	confirm(tr *Trace) bool
	// conclude derives what such a search proves: bounds, best moves and the best path.
	conclude(tr *Trace) error

	// The methods below put a concluded trace into sentences and into marks on the figure.
	narrate(tr *Trace, s Step) string
	working(tr *Trace) []Line
	marks(tr *Trace, s Step) []Mark
	box(tr *Trace, id tree.NodeID) Box
	results(tr *Trace) [][2]string
}

// searches holds each search's traits. It is not a map, since a bank looks in it millions of times.
var searches [math.MaxUint8 + 1]*traits

// Searches returns every search, the default first.
func Searches() []Search {
	var all []Search
	for s := AlphaBeta; searches[s] != nil; s++ {
		all = append(all, s)
	}
	return all
}

// String returns the search as flags and records spell it.
func (s Search) String() string { return searches[s].name }

// Title returns the search's name for a heading.
func (s Search) Title() string { return searches[s].title }

// searchFor returns the search that the rules call for in the tree.
func (r *Rules) searchFor(t *tree.Tree) *traits {
	switch {
	case !t.HasChance || r.Search != AlphaBeta:
		return searches[r.Search]
	case r.Bounds.Given():
		return &star1Traits
	}
	return &minimaxTraits
}

// Solve searches the tree by the rules and records all that it does. A tree
// with a chance node is evaluated in full, unless its leaves have bounds.
func Solve(t *tree.Tree, rules Rules) (*Trace, error) { return SolveOrdered(t, rules, nil) }

// SolveOrdered is Solve on the rearranged tree. The trace names nodes and
// leaves as t does, and its figure shows them in their new places.
func SolveOrdered(t *tree.Tree, rules Rules, o Ordering) (*Trace, error) {
	tr := new(Trace).reset(t, rules, NoMistake)
	tr.Order = o
	return tr.solve()
}

// solve runs the search with its steps recorded, and concludes.
func (tr *Trace) solve() (*Trace, error) {
	tr.steps = make([]Step, 0, min(len(tr.Tree.Nodes)+len(tr.Tree.Inner), 256))
	if err := tr.run(); err != nil {
		return nil, err
	}
	if last := tr.steps[len(tr.steps)-1]; last.Action != Finish {
		tr.record(Step{Action: Finish, Node: tree.Root, Child: tree.NoNode, Window: last.Window})
	}
	if err := tr.method.conclude(tr); err != nil {
		return nil, err
	}
	return tr, nil
}

// run searches, and lists the leaves that were never read.
func (tr *Trace) run() error {
	if err := tr.Rules.Suits(tr.Tree); err != nil {
		return err
	}
	if err := tr.method.search(tr); err != nil {
		return err
	}
	for leaf, id := range tr.Tree.Leaves {
		if !tr.Visits[id].Entered {
			tr.Pruned = append(tr.Pruned, tree.LeafID(leaf))
		}
	}
	return nil
}

// byAlphaBeta runs plain alpha-beta on a tree, for another search to be compared with. It does not conclude.
func byAlphaBeta(t *tree.Tree, rules Rules) (*Trace, error) {
	rules.Search = AlphaBeta
	tr := new(Trace).reset(t, rules, NoMistake)
	return tr, tr.run()
}
