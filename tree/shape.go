package tree

import (
	"fmt"
	"strings"
)

// Type says who chooses at a node.
type Type uint8

// The types of node.
const (
	Max Type = iota
	Min
	Chance
	Leaf
)

// String returns the type as notation and flags spell it.
func (t Type) String() string { return [...]string{"max", "min", "chance", "leaf"}[t] }

// Display returns the type as printed pages spell it.
func (t Type) Display() string { return [...]string{"MAX", "MIN", "chance", "leaf"}[t] }

// Opponent returns Min for Max and Max for Min.
func (t Type) Opponent() Type { return t ^ 1 }

// ParsePlayer reads "max" or "min" in any letter case.
func ParsePlayer(text string) (Type, error) {
	for _, player := range [...]Type{Max, Min} {
		if strings.EqualFold(text, player.String()) {
			return player, nil
		}
	}
	return Max, fmt.Errorf("%q is not a player: use max or min", text)
}

// NodeID is a node's index in Shape.Nodes.
type NodeID int32

// Root is the top node, and NoNode its parent.
const (
	Root   NodeID = 0
	NoNode NodeID = -1
)

// LeafID counts leaves from the left, from 0.
type LeafID int32

// Node is one node of a Shape: its type, and where its parent, children and leaves are.
type Node struct {
	Type      Type
	Depth     int16  // in plies; the root has 0
	Parent    NodeID // NoNode for the root
	First     NodeID // the leftmost child; the others follow it
	Children  int32
	FirstLeaf LeafID // the leftmost leaf below, or the node itself
	Leaves    int32  // how many leaves are below; 1 for a leaf
	ordinal   int32  // an inner node's place in Shape.Inner
}

// Child returns the i-th child from the left, from 0.
func (n *Node) Child(i int) NodeID { return n.First + NodeID(i) }

// LastLeaf returns the rightmost leaf below the node.
func (n *Node) LastLeaf() LeafID { return n.FirstLeaf + LeafID(n.Leaves) - 1 }

// Shape is a tree without its values. It never changes once built, so trees share it.
type Shape struct {
	Nodes     []Node   // level by level from the left, so a parent comes before its children
	Inner     []NodeID // the nodes that have children, in the order of Nodes and so of their default labels
	Leaves    []NodeID // the node of each leaf
	Depth     int      // the plies down to the deepest leaf
	Top       Type     // the player who moves first
	HasChance bool
	Game      *Game // the game that the tree was built from, or nil

	names  []string            // by node, with "" for a default label; nil if all have theirs
	byName map[string][]NodeID // by name in lower case
	edges  []*edge             // by node; nil unless the tree is a game's
	whole  *Tree               // what Tree.Whole returns; nil unless the tree is a game's
}

// Sketch is a node's type with its children: a tree without names or values, from which Build makes a Shape.
type Sketch struct {
	Type     Type
	Children []Sketch
}

// Build numbers and labels the nodes of a sketch. top is the first player
// where the root is a chance node; otherwise the root's own type is.
func Build(root Sketch, top Type) *Shape {
	t, err := new(root.draft()).Build(top)
	if err != nil {
		panic(err) // a sketch has no names or values that could be at fault
	}
	return t.Shape
}

func (s *Sketch) draft() Draft {
	d := Draft{typ: s.Type, Typed: true, Children: make([]Draft, len(s.Children))}
	for i := range s.Children {
		d.Children[i] = s.Children[i].draft()
	}
	return d
}

// Levels sketches a tree whose players alternate from top, and whose nodes at
// each level have the given number of children.
func Levels(top Type, branching ...int) Sketch {
	if len(branching) == 0 {
		return Sketch{Type: Leaf}
	}
	below := Levels(top.Opponent(), branching[1:]...)
	children := make([]Sketch, branching[0])
	for i := range children {
		children[i] = below
	}
	return Sketch{Type: top, Children: children}
}

// Moves returns the number of the root's children.
func (s *Shape) Moves() int { return int(s.Nodes[Root].Children) }

// LevelType returns the type that all inner nodes at a depth share, or Leaf
// if they differ or there are none.
func (s *Shape) LevelType(depth int) Type {
	shared := Leaf
	for _, id := range s.Inner {
		if n := &s.Nodes[id]; int(n.Depth) == depth {
			if shared != Leaf && shared != n.Type {
				return Leaf
			}
			shared = n.Type
		}
	}
	return shared
}
