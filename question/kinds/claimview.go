package kinds

import (
	"math/rand/v2"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// searchView is the question.View that judges claims: a search as one student, right or mistaken, would carry it out.
type searchView struct {
	question.Problem
	mistake solver.Mistake
	// A claim needs few of these, so each is worked out when its method is first called.
	trace  *solver.Trace
	values []tree.Value
	pruned *tree.LeafSet
}

// visit returns what the search does at a node.
func (s *searchView) visit(id tree.NodeID) *solver.Visit {
	if s.trace == nil {
		s.trace, _ = solver.Follow(s.Tree, s.Rules, s.mistake)
	}
	return &s.trace.Visits[id]
}

// Release implements question.Releaser.
func (s *searchView) Release() {
	if s.trace != nil {
		s.trace.Release()
		s.trace = nil
	}
}

// value returns a node's minimax value, as the student with s.mistake finds it.
func (s *searchView) value(id tree.NodeID) tree.Value { return s.allValues()[id] }

func (s *searchView) allValues() []tree.Value {
	if s.values == nil {
		s.values = solver.ValuesAs(s.Tree, s.Rules, s.mistake)
	}
	return s.values
}

func (s *searchView) prunedLeaves() tree.LeafSet {
	if s.pruned == nil {
		s.pruned = new(solver.Work(s.Tree, s.Rules, s.mistake).Pruned)
	}
	return *s.pruned
}

// owner returns the player (0 for MAX, 1 for MIN) who, for this student, updates a bound (0 for α, 1 for β).
func (s *searchView) owner(bound uint8) uint8 {
	if s.mistake == solver.WrongBound {
		return 1 - bound
	}
	return bound
}

// rootAtExtreme returns the root's value once the claim's leaf is raised or lowered without limit.
func (s *searchView) rootAtExtreme(c claim) tree.Value {
	extreme := bound(solver.FullWindow, 1-c.picks[0])
	return solver.RootWith(s.Tree, s.Rules, s.mistake, s.allValues(), s.Tree.Nodes[c.node].FirstLeaf, extreme)
}

func (s *searchView) prunedFromOtherSide() int {
	return solver.Work(s.Tree, s.Rules.Applied(solver.WrongDirection), s.mistake).Pruned.Len()
}

// children spells value(child) for a node's children in the order of search, as in "3, 5". It skips any that is not ok.
func (s *searchView) children(id tree.NodeID, value func(tree.NodeID) (tree.Value, bool)) string {
	var shown []string
	for i := range int(s.Tree.Nodes[id].Children) {
		if v, ok := value(s.Rules.Order.Child(&s.Tree.Nodes[id], i)); ok {
			shown = append(shown, v.Display())
		}
	}
	return strings.Join(shown, ", ")
}

// Holds implements View.
func (s *searchView) Holds(option question.Answer) bool {
	c, _ := option.(claim)
	return c.holds(s)
}

// Offers implements View. A claim is only ever about a node that the search enters.
func (s *searchView) Offers(option question.Answer) bool {
	c, _ := option.(claim)
	return s.suits(c.form) && (c.form.subject != "node" || s.visit(c.node).Entered)
}

// suits reports whether a form of claim has one clear meaning in this search.
func (s *searchView) suits(form *claimForm) bool {
	r := s.Rules
	if r.Classic() {
		return true
	}
	switch form.name {
	case "leaf-fate", "leaf-count":
		return true
	case "entry-bound":
		return r.Windows()
	case "true-value", "best-move":
		return !r.Negated()
	case "leaf-matters":
		return !r.Negated() && !r.Bounds.Given()
	case "children-searched", "other-direction":
		return r.InDrawnOrder()
	case "bound-meaning":
		return r.Windows() && !r.Negated() && r.Start() == solver.FullWindow
	default:
		return r.Windows() && !r.Negated()
	}
}

// Families implements View. Each form in observations is a family, and all the definitions make one last family.
func (*searchView) Families() []question.Topic { return familyTopics }

var familyTopics = func() []question.Topic {
	topics := make([]question.Topic, len(observations)+1)
	for i, form := range observations {
		topics[i] = form.topic
	}
	return topics
}()

// Propose implements View.
func (s *searchView) Propose(family int, truth bool, _ question.View, rng *rand.Rand) (question.Answer, bool) {
	const tries = 12
	c, t := claim{form: definitions[rng.IntN(len(definitions))], shape: s.Tree.Shape}, s.Tree
	if family < len(observations) {
		c.form = observations[family]
	}
	if !s.suits(c.form) || c.form.name == "root-window" { // the rules on the sheet state the root's window
		return nil, false
	}
	choices, subject := c.form.choices, c.form.subject
	for range tries {
		for i, words := range choices {
			c.picks[i] = uint8(rng.IntN(words))
		}
		switch subject {
		case "leaf":
			c.node = t.Leaves[rng.IntN(len(t.Leaves))]
		case "move":
			c.node = t.Nodes[tree.Root].Child(rng.IntN(t.Moves()))
		case "node":
			c.node = t.Inner[rng.IntN(len(t.Inner))]
			if c.node == tree.Root || !s.visit(c.node).Entered {
				continue
			}
		}
		if c.form.measure != nil {
			c.value, _ = c.form.measure(c, s)
			if !truth {
				c.value = s.otherNumber(c, rng)
			}
		}
		if c.holds(s) == truth && !s.fixedByShape(c) {
			return c, true
		}
	}
	return nil, false
}

// fixedByShape reports whether the tree's shape alone settles a claim, such as that the first leaf is evaluated.
func (s *searchView) fixedByShape(c claim) bool {
	if !s.Rules.Classic() {
		return false
	}
	n := &s.Tree.Nodes[c.node]
	switch c.form.name {
	case "leaf-fate":
		return !solver.Prunable(s.Tree.Shape, s.Rules.Order, n.FirstLeaf)
	case "entry-bound":
		return !bound(s.visit(c.node).In, c.picks[0]).Finite()
	case "children-searched":
		last := &s.Tree.Nodes[s.Rules.Order.Child(n, int(n.Children)-1)]
		first := [...]tree.LeafID{last.FirstLeaf, last.LastLeaf()}[s.Rules.Order]
		return !solver.Prunable(s.Tree.Shape, s.Rules.Order, first)
	}
	return false
}

// otherNumber draws a likely false number for a claim: a count within 2 of c.value, or a leaf's value below c.node.
func (s *searchView) otherNumber(c claim, rng *rand.Rand) tree.Value {
	if c.node == tree.Root {
		return c.value.Plus(rng.IntN(5) - 2).Max(tree.Int(0))
	}
	n := &s.Tree.Nodes[c.node]
	return s.Tree.Values[n.FirstLeaf+tree.LeafID(rng.Int32N(n.Leaves))]
}
