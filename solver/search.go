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
	noWindow   string    // for a search without α and β, the start of an error that refuses a rule about them
	legend     string    // of the solved figure
	stepLegend string    // of the figure during the search, if that differs
	mistakes   []Mistake // the mistakes that the search can be run with, likeliest first
	// method returns a new method, since a method may keep state about the one trace that it makes.
	method func() method
}

// method is the code of a search. Every implementation embeds alphaBeta, and overrides only what differs.
type method interface {
	// checkTree says why the search makes no sense for the tree, beyond what its features rule out.
	checkTree(t *tree.Tree) error
	// describe and brief state the conventions, in sentences and in a few words.
	describe(r Rules, top tree.Type) string
	brief(r Rules, top tree.Type) string

	// search searches tr.Tree, with tr.mistake if that is set, and records the visits and steps in tr.
	search(tr *Trace) error
	// confirm reports whether an independent calculation agrees with a search that made no mistake.
	confirm(tr *Trace) bool
	// conclude stores in tr what a search without a mistake proves: each Visit.Bound, the best moves and the best path.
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

// searchFor returns the search that runs on the tree. That is r.Search, except that with chance nodes alpha-beta
// becomes Star1 if the leaves have bounds, and expectimax if they have none.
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

// solve runs the search with its steps recorded, and then finds the bounds and best moves that the search proves.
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

// run checks that the rules suit the tree, searches, and lists the unread leaves in tr.Pruned.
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

// byAlphaBeta runs plain alpha-beta, to compare another search with. The trace has no steps, bounds or best moves.
func byAlphaBeta(t *tree.Tree, rules Rules) (*Trace, error) {
	rules.Search = AlphaBeta
	tr := new(Trace).reset(t, rules, NoMistake)
	return tr, tr.run()
}
