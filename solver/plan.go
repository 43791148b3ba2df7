package solver

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"gametree/tree"
)

// Planner runs alpha-beta backwards: it finds every number of leaves that a
// shape can lose, and ranks the leaves so that it loses a chosen number.
//
// What a search does at a node depends only on which bounds are finite, and on
// whether each child's value falls below the window, inside it or above it. So
// the counts that a node can reach follow from those of its children.
//
// It plans for the full window, and not for fail-hard under α > β, where a
// clamped value ties with a bound.
type Planner struct {
	shape *tree.Shape
	order Direction
	// rest[child][bounds][fall] has bit k set if, from child onwards, its parent
	// can lose k leaves and the best of those children can fall so.
	rest [][4][3]big.Int
}

// fall is where a value lies against a window. A value that is worse for MAX
// than α needs a finite α, and one that is worse for MIN than β a finite β.
type fall uint8

const (
	belowAlpha      = fall(tree.Max)
	aboveBeta       = fall(tree.Min)
	inside     fall = 2
)

// bounds has a bit for each player whose bound is finite.
type bounds uint8

func (b bounds) allows(f fall) bool { return f == inside || b&(1<<f) != 0 }

// move is one way for a child to fall, and what its parent does next.
type move struct {
	child  fall
	cut    bool
	bounds bounds // after the child
	rest   fall   // how the best of the later children falls
}

// moves lists the ways in which the best of a player's children, from one child on, can fall as wanted.
func moves(player tree.Type, b bounds, wanted fall, last bool) []move {
	useless, refuting, raised := fall(player), fall(player.Opponent()), b|1<<player
	var all []move
	if wanted == refuting || last {
		all = append(all, move{child: wanted, cut: true})
	}
	if !last {
		all = append(all, move{child: useless, bounds: b, rest: wanted})
		if wanted != useless {
			all = append(all, move{child: inside, bounds: raised, rest: wanted})
		}
		if wanted == inside {
			all = append(all, move{child: inside, bounds: raised, rest: useless})
		}
	}
	return slices.DeleteFunc(all, func(m move) bool { return !b.allows(m.child) })
}

// NewPlanner analyses a shape without chance nodes.
func NewPlanner(s *tree.Shape, order Direction) *Planner {
	p := &Planner{shape: s, order: order, rest: make([][4][3]big.Int, len(s.Nodes))}
	var shifted big.Int
	for _, id := range slices.Backward(s.Inner) {
		n := &s.Nodes[id]
		for i := int(n.Children) - 1; i >= 0; i-- {
			child := order.Child(n, i)
			for b := range bounds(4) {
				for wanted := range fall(3) {
					sums := &p.rest[child][b][wanted]
					for _, m := range moves(n.Type, b, wanted, i+1 == int(n.Children)) {
						own, later := p.losses(child, b, m.child), p.later(n, i, m)
						for k := range own.BitLen() {
							if own.Bit(k) == 1 {
								sums.Or(sums, shifted.Lsh(later, uint(k)))
							}
						}
					}
				}
			}
		}
	}
	return p
}

var nothingLost = big.NewInt(1)

// losses returns the counts that a node can lose while its value falls so.
func (p *Planner) losses(id tree.NodeID, b bounds, f fall) *big.Int {
	if n := &p.shape.Nodes[id]; n.Type != tree.Leaf {
		return &p.rest[p.order.Child(n, 0)][b][f]
	}
	return nothingLost
}

// later returns the counts that n can lose after its i-th child makes the move.
func (p *Planner) later(n *tree.Node, i int, m move) *big.Int {
	if m.cut {
		first, last := p.order.after(n, &p.shape.Nodes[p.order.Child(n, i)])
		return new(big.Int).Lsh(nothingLost, uint(last-first+1))
	}
	return &p.rest[p.order.Child(n, i+1)][m.bounds][m.rest]
}

// Counts returns every number of leaves that can be pruned, in ascending order.
func (p *Planner) Counts() []int {
	var counts []int
	all := p.losses(tree.Root, 0, inside)
	for k := range all.BitLen() {
		if all.Bit(k) == 1 {
			counts = append(counts, k)
		}
	}
	return counts
}

// Rank returns the leaves from lowest value to highest, in a random one of the
// arrangements that prune count leaves. count is one of Counts.
func (p *Planner) Rank(count int, rng *rand.Rand) []tree.LeafID {
	r := ranking{Planner: p, rng: rng}
	r.place(tree.Root, [2]tree.LeafID{noBound, noBound}, 0, inside, count)
	for leaf := range tree.LeafID(len(p.shape.Leaves)) {
		if !slices.Contains(r.ranked, leaf) {
			r.insert(leaf, 0, len(r.ranked))
		}
	}
	return r.ranked
}

const noBound tree.LeafID = -1

type ranking struct {
	*Planner
	rng    *rand.Rand
	ranked []tree.LeafID
}

func (r *ranking) insert(leaf tree.LeafID, from, to int) {
	r.ranked = slices.Insert(r.ranked, from+r.rng.IntN(to-from+1), leaf)
}

// place ranks the evaluated leaves below a node. window holds the leaves whose
// values are α and β. If the node falls inside, it returns the leaf that is its value.
func (r *ranking) place(id tree.NodeID, window [2]tree.LeafID, b bounds, f fall, count int) tree.LeafID {
	n := &r.shape.Nodes[id]
	if n.Type == tree.Leaf {
		alpha, beta := slices.Index(r.ranked, window[tree.Max]), slices.Index(r.ranked, window[tree.Min])
		if beta < 0 {
			beta = len(r.ranked)
		}
		places := [...][2]int{belowAlpha: {0, alpha}, aboveBeta: {beta + 1, len(r.ranked)}, inside: {alpha + 1, beta}}[f]
		r.insert(n.FirstLeaf, places[0], places[1])
		return n.FirstLeaf
	}
	for i := 0; ; i++ {
		child := r.order.Child(n, i)
		var chosen move
		var own, ways int
		for _, m := range moves(n.Type, b, f, i+1 == int(n.Children)) {
			losses, later := r.losses(child, b, m.child), r.later(n, i, m)
			for k := range count + 1 {
				if losses.Bit(k) == 1 && later.Bit(count-k) == 1 {
					if ways++; r.rng.IntN(ways) == 0 {
						chosen, own = m, k
					}
				}
			}
		}
		if leaf := r.place(child, window, b, chosen.child, own); chosen.child == inside {
			window[n.Type] = leaf
		}
		if chosen.cut {
			return window[n.Type]
		}
		b, f, count = chosen.bounds, chosen.rest, count-own
	}
}
