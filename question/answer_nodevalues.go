package question

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"gametree/tree"
)

// NodeValue is the value given to one inner node.
type NodeValue struct {
	Node  tree.NodeID
	Label string
	Value Answer // a Number; in a tree with chance nodes an Estimate, and with more players Payoffs
}

// NodeValues are values of inner nodes, level by level. A student's may lack some.
type NodeValues []NodeValue

func (v NodeValues) spell(number func(Answer) string) string {
	return list(v, func(node NodeValue) string { return node.Label + "=" + number(node.Value) })
}

func (v NodeValues) String() string { return v.spell(Answer.String) }

// Display implements Answer.
func (v NodeValues) Display() string { return v.spell(Answer.Display) }

// find returns the index of a node in v or, if found is false, the index at which to insert the node.
func (v NodeValues) find(id tree.NodeID) (at int, found bool) {
	return slices.BinarySearchFunc(v, id, func(n NodeValue, id tree.NodeID) int { return int(n.Node - id) })
}

// Of returns a node's value, or nil.
func (v NodeValues) Of(id tree.NodeID) Answer {
	if at, found := v.find(id); found {
		return v[at].Value
	}
	return nil
}

// Accepts implements Answer.
func (v NodeValues) Accepts(given Answer) bool {
	other, _ := given.(NodeValues)
	return len(other) == len(v) && v.Distance(given) == 0
}

// SortKey implements Answer.
func (v NodeValues) SortKey() float64 { return float64(len(v.String())) }

// Distance implements Answer. It counts the nodes whose value other lacks or has wrong.
func (v NodeValues) Distance(other Answer) (distance float64) {
	o, _ := other.(NodeValues)
	for _, node := range v {
		if !node.Value.Accepts(o.Of(node.Node)) {
			distance++
		}
	}
	return distance
}

// Share implements Divisible.
func (v NodeValues) Share(given Answer) *big.Rat {
	return big.NewRat(int64(len(v))-int64(v.Distance(given)), int64(len(v)))
}

// Features implements Varied. Each node's value is a feature.
func (v NodeValues) Features() int { return len(v) }

// Vary implements Varied.
func (v NodeValues) Vary(i int, other Answer) Answer {
	varied := slices.Clone(v)
	o, _ := other.(NodeValues)
	varied[i].Value = o.Of(v[i].Node)
	if number, ok := v[i].Value.(Varied); ok && v.Accepts(o) {
		varied[i].Value = number.Vary(0, v[i].Value)
	}
	return varied
}

// NodeValuesType is the type of NodeValues.
var NodeValuesType = &AnswerType{
	Control: ValueBoxes, instruction: howToWriteValues, example: exampleValues, read: readNodeValues,
}

func howToWriteValues(p Problem) string {
	value, decimals := "…", ""
	if p.Tree.Payoffs != nil {
		value = "(" + strings.Repeat("…, ", p.Tree.Players()-1) + "…)"
	} else if p.Tree.HasChance {
		decimals = ", to two decimals"
	}
	return "Write them as " + p.Tree.Label(tree.Root) + "=" + value + " and so on" + decimals + "."
}

func exampleValues(p Problem) string {
	values := []Answer{Whole(3), Whole(-1), Whole(0)}
	if p.Tree.Payoffs != nil {
		values = []Answer{examplePayoffs(p), examplePayoffs(p)}
	}
	var nodes NodeValues
	for i, id := range p.Tree.Inner[:min(len(values), len(p.Tree.Inner))] {
		nodes = append(nodes, NodeValue{id, p.Tree.Label(id), values[i]})
	}
	return nodes.String()
}

// readNodeValues takes pairs of a label and a value, with "=", ":", an arrow, brackets or only a space between.
func readNodeValues(r *reader) (Answer, error) {
	r.unwrap()
	r.respell(r.joinedValue)
	// A dash after a label is a minus sign only if some label has no dash after it: "A -3, B 5" but not "A -3, B -5".
	dashIsMinus := false
	for i := range r.tokens {
		dashIsMinus = dashIsMinus || r.isLabel(i) && r.match(i+1, "-|: -") == 0
	}
	var values NodeValues
	for r.dashed = false; len(values) == 0 || !r.done(); r.takeAll(",|;|and|.") {
		id, found := r.innerNode()
		if !found {
			return nil, errors.New("it does not give each value after its node's label")
		}
		if dashed := r.match(0, "-|: -"); dashIsMinus && dashed > 0 && r.peek(dashed).isJoinedNumber() {
			r.take(":")
		} else {
			r.separator()
		}
		value, err := r.nodeValue()
		if err != nil {
			return nil, fmt.Errorf("at %s, %w", r.Tree.Label(id), err)
		}
		if at, repeated := values.find(id); !repeated {
			values = slices.Insert(values, at, NodeValue{id, r.Tree.Label(id), value})
		} else if values[at].Value.String() != value.String() {
			return nil, fmt.Errorf("%s has two values", r.Tree.Label(id))
		}
	}
	return values, nil
}

// joinedValue is a rule for respell. It turns "A3" into "A 3", and returns "" for a token of any other form.
func (r *reader) joinedValue() string {
	word := r.next()
	if name := strings.TrimRight(word.typed, "0123456789"); word.sort == wordToken && name != word.typed {
		return name + " " + word.typed[len(name):]
	}
	return ""
}

// nodeValue takes what a node is worth: a number that may be in brackets, or the players' payoffs.
func (r *reader) nodeValue() (Answer, error) {
	if r.Tree.Payoffs != nil {
		return r.payoffs()
	}
	opened := r.take("(|[")
	typed, err := r.quantity()
	switch {
	case err != nil:
		return nil, err
	case opened && !r.take(")|]"), r.Tree.HasChance && typed.exact == nil:
		return nil, errNoNumber
	case r.Tree.HasChance:
		return Estimate{Exact: typed.exact}, nil
	}
	value, err := typed.decimal()
	return Number{value}, err
}
