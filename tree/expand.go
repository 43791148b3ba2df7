package tree

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Tree builds the game's tree. top moves first, unless the position says who does.
func (g Game) Tree(top Type) (*Tree, error) {
	book, err := g.rulebook()
	if err != nil {
		return nil, err
	}
	if g.Start == "" {
		return nil, fmt.Errorf("%s needs a position to start from, as in %[1]s:%s", g.Name, book.example())
	}
	start, err := book.read(g.Start)
	if err != nil {
		return nil, err
	}
	return newExplorer(g, book, MaxNodes).treeFrom(start, top)
}

// Random returns a function that builds the tree of a random position with two or more moves and at most maxLeaves
// leaves, or fails after 500 tries. g.Start is ignored. Calls of the function share a cache of explored positions.
func (g Game) Random(rng *rand.Rand, top Type, maxLeaves int) func() (*Tree, error) {
	const tries, nodesPerLeaf = 500, 5
	book, err := g.rulebook()
	x := newExplorer(g, book, maxLeaves*nodesPerLeaf)
	return func() (*Tree, error) {
		if err != nil {
			return nil, err
		}
		for range tries {
			start := book.random(rng, g, top)
			if root := x.explore(start, book.mover(start, top), 0); root == nil || root.leaves > maxLeaves {
				continue
			}
			if t, err := x.treeFrom(start, top); err == nil && t.Moves() > 1 && t.Depth >= g.Depth {
				return t, nil
			}
		}
		return nil, fmt.Errorf("no position of %s was found with a choice of moves and at most %d leaves", g, maxLeaves)
	}
}

func (x *explorer) treeFrom(start Position, top Type) (*Tree, error) {
	g := x.game
	g.Start = start.String()
	top = x.book.mover(start, top)
	root := x.explore(start, top, 0)
	if root == nil {
		return nil, fmt.Errorf("%s is too large a game: %w", g, ErrTooManyNodes)
	}
	if root.Children == nil {
		return nil, fmt.Errorf("%s has no moves: the game is over", g)
	}
	t, err := (&Draft{Children: root.Children, edge: &edge{to: start}}).Build(top)
	if err != nil {
		return nil, err
	}
	t.Game, t.whole = &g, t.Clone()
	return t, nil
}

// Opening returns the root of a game's tree and its moves, with all that follows
// them hidden, for a question that has the student build the rest. Whole undoes it.
func (t *Tree) Opening() *Tree {
	moves := t.Moves()
	s := Build(Levels(t.Top, moves), t.Top)
	s.Game, s.edges, s.whole = t.Game, slices.Clone(t.edges[:1+moves]), t.whole
	return &Tree{Shape: s, Values: make([]Value, moves), Symbols: slices.Repeat([]rune{Hidden}, moves)}
}

// IsOpening reports whether the tree is a game's Opening.
func (t *Tree) IsOpening() bool { return t.Game != nil && t.Depth == 1 && !t.Known(0) }

// Whole returns a game's tree as the rules give it: with all that an Opening hides, and no leaf changed.
// Any other tree is returned as it is. The result is shared, and must not be changed.
func (t *Tree) Whole() *Tree { return cmp.Or(t.whole, t) }

// explorer drafts a game's tree. It expands each position once, however many lines of play reach the position, and so
// finds that a tree is too large without building it.
type explorer struct {
	game     Game
	book     rulebook
	maxNodes int
	known    map[turn]*subtree // nil for a subtree of more than maxNodes nodes
}

func newExplorer(g Game, book rulebook, maxNodes int) *explorer {
	return &explorer{game: g, book: book, maxNodes: maxNodes, known: map[turn]*subtree{}}
}

// turn is the key of the explorer's cache: equal turns have equal subtrees.
type turn struct {
	position string
	mover    Type
	depth    int // plies below the root; always 0 unless Game.Depth is set
}

// subtree is the draft of all that follows a position, and its size. Equal turns share one slice of children.
type subtree struct {
	Draft
	nodes, leaves int
}

// explore returns the subtree of a position that is depth plies below the root, or nil if it exceeds maxNodes.
func (x *explorer) explore(p Position, mover Type, depth int) *subtree {
	key := turn{p.String(), mover, min(depth, x.game.Depth)}
	s, seen := x.known[key]
	if !seen {
		s = x.expand(p, mover, depth)
		x.known[key] = s
	}
	return s
}

func (x *explorer) expand(p Position, mover Type, depth int) *subtree {
	s := &subtree{nodes: 1}
	edges := x.book.edges(p)
	judge, estimates := x.book.(estimator)
	switch limited := estimates && x.game.Depth > 0; {
	case len(edges) == 0 && limited:
		s.Value = [...]Value{NegInf, {}, PosInf}[x.book.result(p, mover)+1]
	case len(edges) == 0:
		s.Value = Int(x.book.result(p, mover))
	case limited && depth == x.game.Depth:
		s.Value, edges = Int(judge.estimate(p)), nil
	case x.game.Merged:
		edges = distinct(edges, x.book.symmetryKey)
	}
	for i, e := range edges {
		child := x.explore(e.to, mover.Opponent(), depth+1)
		if child == nil || s.nodes+child.nodes > x.maxNodes {
			return nil
		}
		s.Children = append(s.Children, Draft{Value: child.Value, Children: child.Children, edge: &edges[i]})
		s.nodes, s.leaves = s.nodes+child.nodes, s.leaves+child.leaves
	}
	s.leaves = max(s.leaves, 1)
	return s
}

// distinct drops each edge whose position has the same symmetryKey as an earlier edge's.
func distinct(edges []edge, symmetryKey func(Position) string) []edge {
	seen := map[string]bool{}
	return slices.DeleteFunc(edges, func(p edge) bool {
		key := symmetryKey(p.to)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// StartsWithGame reports whether a text opens with a game's name and a colon.
func StartsWithGame(text string) bool {
	if strings.HasPrefix(text, "[") {
		return false
	}
	name, rest := gameName(text)
	return rulebooks[name] != nil && strings.HasPrefix(rest, ":")
}

// parseGameTree reads a game such as nim:1,2, and then its tree in brackets, if any. The brackets must have the shape
// of the game's tree or of its Opening, but may give other leaf values, as a question that changes a leaf does.
func parseGameTree(text string, top Type) (*Tree, error) {
	cut := strings.IndexByte(text+"[", '[')
	g, err := ParseGame(text[:cut])
	if err != nil {
		return nil, err
	}
	built, err := g.Tree(top)
	if err != nil || cut == len(text) {
		return built, err
	}
	t, err := parseBrackets(Scanner{Text: text, At: cut}, built.Top)
	if err != nil {
		return nil, err
	}
	if t.Depth == 1 && !slices.ContainsFunc(t.Leaves, func(id NodeID) bool { return t.Known(t.Nodes[id].FirstLeaf) }) {
		built = built.Opening()
	}
	if !slices.Equal(t.Nodes, built.Nodes) || t.Payoffs != nil {
		return nil, errors.New("the tree in brackets is not the tree of " + g.String())
	}
	t.Game, t.edges, t.whole = built.Game, built.edges, built.whole
	return t, nil
}
