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
	Value Answer // a Number, or in a tree with chance nodes an Estimate
}

// NodeValues are values of inner nodes, level by level. A student's may lack some.
type NodeValues []NodeValue

func (v NodeValues) spell(number func(Answer) string) string {
	parts := make([]string, len(v))
	for i, node := range v {
		parts[i] = node.Label + "=" + number(node.Value)
	}
	return strings.Join(parts, ", ")
}

func (v NodeValues) String() string { return v.spell(Answer.String) }

// Display implements Answer.
func (v NodeValues) Display() string { return v.spell(Answer.Display) }

// Of returns a node's value, or nil.
func (v NodeValues) Of(id tree.NodeID) Answer {
	i, found := slices.BinarySearchFunc(v, id, func(n NodeValue, id tree.NodeID) int { return int(n.Node - id) })
	if !found {
		return nil
	}
	return v[i].Value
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

// Features implements Varied. They are the nodes.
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
	Control: ValueBoxes,
	instruction: func(p Problem) string {
		how := "Write them as " + p.Tree.Label(tree.Root) + "=… and so on"
		if p.Tree.HasChance {
			return how + ", to two decimals."
		}
		return how + "."
	},
	example:     func(p Problem) string { return firstNodesWith(p, Whole(3), Whole(-1), Whole(0)) },
	read:        readNodeValues,
	withPayoffs: nodePayoffsType,
}

// firstNodesWith spells an answer that gives some values to the first inner nodes.
func firstNodesWith(p Problem, values ...Answer) string {
	var nodes NodeValues
	for i, id := range p.Tree.Inner[:min(len(values), len(p.Tree.Inner))] {
		nodes = append(nodes, NodeValue{id, p.Tree.Label(id), values[i]})
	}
	return nodes.String()
}

// readNodeValues takes pairs of a label and a value, with "=", ":", an arrow, brackets or only a space between.
func readNodeValues(r *reader) (Answer, error) {
	r.unwrap()
	r.dashed = false
	r.splitValues()
	// A dash after a label is a minus sign only if some other pair does without one.
	dashIsMinus := false
	for i := range r.tokens {
		dashIsMinus = dashIsMinus || r.isLabel(i) && !r.dashFollows(i)
	}
	return r.nodeValues(func() (NodeValue, error) { return r.nodeValue(dashIsMinus) })
}

// nodeValues takes the remaining tokens as a list of nodes' values. The function one takes each item.
func (r *reader) nodeValues(one func() (NodeValue, error)) (Answer, error) {
	var values NodeValues
	for len(values) == 0 || !r.done() {
		node, err := one()
		if err != nil {
			return nil, err
		}
		earlier := slices.IndexFunc(values, func(v NodeValue) bool { return v.Node == node.Node })
		if earlier < 0 {
			values = append(values, node)
		} else if values[earlier].Value.String() != node.Value.String() {
			return nil, fmt.Errorf("%s has two values", node.Label)
		}
		r.takeAll(",|;|and|.")
	}
	slices.SortFunc(values, func(a, b NodeValue) int { return int(a.Node - b.Node) })
	return values, nil
}

// dashFollows reports whether the token so far ahead has a dash after it, or after its colon.
func (r *reader) dashFollows(ahead int) bool {
	return r.peek(ahead+1).text == dash || r.peek(ahead+1).text == ":" && r.peek(ahead+2).text == dash
}

// splitValues respells "A3" as "A 3".
func (r *reader) splitValues() {
	var tokens []token
	for i, t := range r.tokens {
		name := strings.TrimRight(t.typed, "0123456789")
		if t.sort == wordToken && name != t.typed && !r.isLabel(i) {
			tokens = append(tokens, tokenize(name+" "+t.typed[len(name):])...)
		} else {
			tokens = append(tokens, t)
		}
	}
	r.tokens = tokens
}

func (r *reader) nodeValue(dashIsMinus bool) (NodeValue, error) {
	if !r.isLabel(0) {
		r.take("node")
	}
	negative := dashIsMinus && r.dashFollows(0) && r.peek(r.index(dash)+1).isJoinedNumber()
	id, found := r.node()
	if !found || r.Tree.Nodes[id].Type == tree.Leaf {
		return NodeValue{}, errors.New("it does not give each value after its node's label")
	}
	node := NodeValue{Node: id, Label: r.Tree.Label(id)}
	if negative {
		r.take(":")
	} else {
		r.separator()
	}
	opened := r.take("(|[")
	typed, err := r.quantity()
	switch {
	case errors.Is(err, errDash):
		return node, err
	case err != nil, opened && !r.take(")|]"), r.Tree.HasChance && typed.exact == nil:
		return node, fmt.Errorf("the value of %s is not an exact number", node.Label)
	case r.Tree.HasChance:
		node.Value = Estimate{typed.exact}
		return node, nil
	}
	value, err := typed.decimal()
	node.Value = Number{value}
	return node, err
}
