package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// Figure is a tree with what is to be marked on it.
type Figure struct {
	Tree   *tree.Tree
	Styles []NodeStyle // by node
	// Animated makes Fit leave space at every inner node for the widest window and value of the whole search, so that
	// one plan fits every step.
	Animated bool
	// Aside is a heading and lines that a slide shows beside the tree, such as a queue.
	Aside []string

	trace  *solver.Trace // nil for a plain figure
	origin []tree.NodeID // by node, its id in the question's tree; nil unless children were reordered
}

// NodeStyle is how one node, and the edge into it, is shown.
type NodeStyle struct {
	Markup
	Box     solver.Box // such as α and β; zero for none
	Value   string
	Unknown rune // the letter, such as x, that the question shows in place of this leaf's value; or 0
	Pruned  bool // the search never entered this node
	Cut     bool // this is the top node of a pruned subtree, whose edge gets a cross
	Best    bool // on the best path
	Focus   bool // has a thick outline: the search is here now, or a lesson or feedback points here
	Pending bool // the search has not reached this node yet
}

// Plain returns the tree as a question shows it. For no tree it returns the zero Figure, which cannot be drawn.
func Plain(t *tree.Tree) Figure {
	if t == nil {
		return Figure{}
	}
	return Figure{Tree: t, Styles: make([]NodeStyle, len(t.Nodes))}
}

// StyleOf returns how a node is shown. id is the node's id in the question's tree, which differs from its index in
// Styles if the search reordered children.
func (f Figure) StyleOf(id tree.NodeID) *NodeStyle {
	if f.origin != nil {
		id = tree.NodeID(slices.Index(f.origin, id))
	}
	return &f.Styles[id]
}

// Origin returns the node of the question's tree that a drawn node stands for.
func (f Figure) Origin(id tree.NodeID) tree.NodeID {
	if f.origin == nil {
		return id
	}
	return f.origin[id]
}

// LevelName returns who moves at a depth, such as "MAX" or "P2", or "" if the inner nodes there differ in type.
func (f Figure) LevelName(depth int) string {
	if f.Tree.Payoffs != nil {
		return "P" + strconv.Itoa(depth%f.Tree.Players()+1)
	}
	if player := f.Tree.LevelType(depth); player != tree.Leaf {
		return player.Display()
	}
	return ""
}

// Glyph returns the type whose outline a node is drawn with. In a game with a payoff for each player, no node is MAX or
// MIN, so a player's node gets tree.Leaf, which is drawn as a rectangle.
func (f Figure) Glyph(id tree.NodeID) tree.Type {
	if f.Tree.Payoffs != nil && f.Tree.Nodes[id].Type != tree.Chance {
		return tree.Leaf
	}
	return f.Tree.Nodes[id].Type
}

// Tag returns the text on the edge into a node: a move, a probability, or nothing. The root's moves have numbers.
func (f Figure) Tag(id tree.NodeID) string {
	switch parent := f.Tree.Nodes[id].Parent; {
	case parent == tree.NoNode:
		return ""
	case f.Tree.Nodes[parent].Type == tree.Chance:
		return f.Tree.Probability(id).RatString()
	case parent == tree.Root && f.Tree.HasPositions():
		return strconv.Itoa(int(f.Origin(id))) + ": " + f.Tree.Move(id).Label
	case parent == tree.Root:
		return strconv.Itoa(int(f.Origin(id)))
	case f.Tree.HasPositions():
		return f.Tree.Move(id).Label
	}
	return ""
}

// Name returns the label that a node is shown with, followed by any Unknown, as in "L3=x". It returns "" for a leaf of
// a tree whose leaves are all tree.Hidden.
func (f Figure) Name(id tree.NodeID) string {
	t := f.Tree
	switch {
	case f.Styles[id].Unknown != 0:
		return t.Label(id) + "=" + string(f.Styles[id].Unknown)
	case t.Nodes[id].Type == tree.Leaf && isOutline(t):
		return ""
	}
	return t.Label(id)
}

func isOutline(t *tree.Tree) bool {
	return t.Symbols != nil && !slices.ContainsFunc(t.Symbols, func(r rune) bool { return r != tree.Hidden })
}

// Equal reports whether two figures have equal trees and the same style at each node.
func (f Figure) Equal(g Figure) bool {
	return slices.Equal(f.Styles, g.Styles) && (f.Tree == g.Tree || f.Tree.String() == g.Tree.String())
}

// Describe returns the figure in words, for a screen reader.
func (f Figure) Describe() string {
	t := f.Tree
	sentences := []string{fmt.Sprintf("Game tree with %d leaves.", len(t.Leaves))}
	if t.Symbols != nil && !slices.Contains(t.Symbols, 0) { // no leaf is a number, so one may stand for a subtree
		sentences[0] = "Game tree."
	}
	for _, id := range t.Inner {
		n := &t.Nodes[id]
		children := make([]string, n.Children)
		for i := range children {
			child := n.Child(i)
			children[i] = f.Name(child)
			if t.Nodes[child].Type == tree.Leaf {
				children[i] = strings.TrimPrefix(children[i]+" = "+t.LeafText(t.Nodes[child].FirstLeaf), " = ")
			}
			if n.Type == tree.Chance {
				children[i] += " with probability " + f.Tag(child)
			}
			if t.HasPositions() {
				children[i] += fmt.Sprintf(" (%s, giving %s)", t.Move(child).Words, t.Position(child))
			}
			if f.Styles[child].Pruned {
				children[i] += " (pruned)"
			}
		}
		facts := n.Type.Display()
		if t.Payoffs != nil {
			facts = f.LevelName(int(n.Depth))
		}
		if t.HasPositions() {
			facts += ", position " + t.Position(id).String()
		}
		if estimate, has := t.Estimate(id); has {
			facts += ", estimate " + estimate.Display()
		}
		if value := f.Styles[id].Value; value != "" {
			facts += ", value " + value
		}
		sentences = append(sentences, fmt.Sprintf("%s (%s) leads to %s.", t.Label(id), facts, strings.Join(children, ", ")))
	}
	return strings.Join(sentences, " ")
}
