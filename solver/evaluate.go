package solver

import (
	"math/big"
	"slices"
	"strings"

	"gametree/tree"
)

// Evaluate reads every leaf and gives every node its exact value: the highest
// of its children, the lowest, or at a chance node their weighted mean. Under
// negamax and max-n, the values are those that these methods give.
func Evaluate(t *tree.Tree, rules Rules) (*Trace, error) {
	tr := new(Trace).reset(t, rules, NoMistake)
	tr.traits = rules.evaluation()
	tr.method = tr.traits.method()
	return tr.solve()
}

// evaluation returns the search that gives every node the value that it has under the rules, and prunes nothing.
func (r *Rules) evaluation() *traits {
	switch {
	case r.has(unpruned):
		return searches[r.Search]
	case r.Negated():
		return &plainNegamaxTraits
	}
	return &minimaxTraits
}

// evaluation is the method of the searches that prune nothing. Their values come from values.go.
type evaluation struct{ alphaBeta }

const valuesLegend = "The bold number at each node is its value. The thick line is the best path."

// minimaxTraits are for minimax, or expectimax in a tree with chance nodes.
var minimaxTraits = traits{
	title: "Minimax", features: unpruned, legend: valuesLegend, mistakes: []Mistake{Unweighted, PlayersSwapped},
	hints:  []string{"Each MAX node takes its highest child, and each MIN node its lowest."},
	method: func() method { return evaluation{} },
}

func (evaluation) search(tr *Trace) error {
	t := tr.Tree
	err := tr.readAll(tree.Root)
	switch {
	case err != nil:
	case tr.Rules.Tuples():
		tr.Payoffs = PayoffsAs(t, tr.Rules, tr.mistake)
	case t.HasChance:
		tr.expected, err = expectedValues(t, tr.mistake, tree.Value{})
	default:
		for id, value := range minimaxValues(t, tr.Rules.Negated(), tr.mistake) {
			tr.Visits[id].Returned = value
		}
	}
	return err
}

// readAll visits every node of a subtree, in the order of search.
func (tr *Trace) readAll(id tree.NodeID) error {
	n := &tr.Tree.Nodes[id]
	tr.enter(id, Window{})
	if n.Type == tree.Leaf {
		_, err := tr.read(id)
		return err
	}
	for i := range int(n.Children) {
		if err := tr.readAll(tr.Child(n, i)); err != nil {
			return err
		}
		tr.take(tr.Child(n, i), Window{})
	}
	return nil
}

func (evaluation) conclude(tr *Trace) error {
	best, err := findBest(tr.Tree, tr.Rules, NoMistake)
	if err == nil {
		tr.BestMoves, tr.path = best.moves(tr.Tree), best.path(tr.Tree, tr.Child)
	}
	return err
}

// confirm checks each node's expected value against its children's, in math/big's arithmetic.
func (evaluation) confirm(tr *Trace) bool {
	return !slices.ContainsFunc(tr.Tree.Inner, func(id tree.NodeID) bool {
		n, want := &tr.Tree.Nodes[id], new(big.Rat)
		for i := range int(n.Children) {
			switch value := tr.ValueOf(n.Child(i)); {
			case n.Type == tree.Chance:
				want.Add(want, new(big.Rat).Mul(value, tr.Tree.Probability(n.Child(i))))
			case i == 0, (value.Cmp(want) > 0) == (n.Type == tree.Max):
				want = value
			}
		}
		return want.Cmp(tr.ValueOf(id)) != 0
	})
}

func (evaluation) brief(_ Rules, top tree.Type) string {
	return top.Display() + " first, nothing pruned"
}

func (evaluation) box(*Trace, tree.NodeID) Box { return Box{} }

func (evaluation) marks(tr *Trace, s Step) []Mark { return tr.valueMarks(s) }

func (evaluation) results(*Trace) [][2]string { return nil }

func (evaluation) narrate(tr *Trace, s Step) string {
	switch {
	case s.Action == Enter:
		return "Enter " + tr.labelAndType(s.Node) + "."
	case s.Action == Finish:
		return tr.Equation(tree.Root) + ", the value of the tree." + tr.bestMoves()
	case tr.Reads(s):
		return tr.taking(s) + "."
	}
	return tr.Equation(s.Child) + ", which goes up to " + tr.Tree.Label(s.Node) + "."
}

// working has one line for each inner node, with its Equation.
func (evaluation) working(tr *Trace) []Line {
	var lines []Line
	for _, s := range tr.steps {
		if s.Action == Finish {
			lines = append(lines, tr.line(tree.Root, tr.Narrate(s)))
		} else if s.Action == Take && !tr.Reads(s) {
			line := tr.line(s.Child, tr.Equation(s.Child)+".")
			line.Shown = tr.Tree.Nodes[s.Child].Type != tree.Chance
			lines = append(lines, line)
		}
	}
	return lines
}

// Equation shows how an inner node's value comes from its children's, as in "B = min(3, 5) = 3". It is "" unless the
// trace is Unpruned.
func (tr *Trace) Equation(id tree.NodeID) string {
	if !tr.Unpruned() {
		return ""
	} else if tr.Payoffs != nil {
		return tr.tupleChoice(id)
	}
	n := &tr.Tree.Nodes[id]
	joined := func(separator string, term func(child tree.NodeID) string) string {
		terms := make([]string, n.Children)
		for i := range terms {
			terms[i] = term(n.Child(i))
		}
		return strings.Join(terms, separator)
	}
	var formula string
	switch {
	case n.Type == tree.Chance:
		formula = joined(" + ", tr.share)
	case tr.Rules.Negated():
		formula = "max(−(" + joined("), −(", tr.Shown) + "))"
	default:
		formula = n.Type.String() + "(" + joined(", ", tr.Shown) + ")"
	}
	return tr.Tree.Label(id) + " = " + formula + " = " + tr.Shown(id)
}

// share spells what a child adds to its chance node, as in "1/4 × 8".
func (tr *Trace) share(child tree.NodeID) string {
	return tr.Tree.Probability(child).RatString() + " × " + tr.expected[child].operand()
}
