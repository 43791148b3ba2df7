package solver

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"gametree/tree"
)

// Planner runs alpha-beta backwards: it finds every number of leaves that can be
// pruned in a shape, and ranks the leaves so that a chosen number is pruned.
//
// What a search does at a node depends only on which bounds are finite, and on whether each child's value falls below
// the window, inside it or above it. So the numbers of leaves that can be pruned below a node follow from the numbers
// for its children.
//
// A plan holds for the full window, under rules for which PrunesByTrueValues is true.
type Planner struct {
	shape *tree.Shape
	order Direction
	// rest[child][finite bounds][region] has bit k set if k leaves can be pruned below the child and its later
	// siblings, while the best of their values lies in the region.
	rest [][4][3]big.Int
}

// region is where a value lies: below α, above β, or inside the window. A value can be below α only if α is
// finite, and above β only if β is.
type region uint8

const (
	belowAlpha        = region(tree.Max)
	aboveBeta         = region(tree.Min)
	inside     region = 2
)

// finiteBounds says which ends of a window are finite: bit tree.Max for α, and bit tree.Min for β.
type finiteBounds uint8

func (b finiteBounds) allows(f region) bool { return f == inside || b&(1<<f) != 0 }

// childCase is one region for a child's value, with what the child's parent does next.
type childCase struct {
	child  region
	cut    bool
	bounds finiteBounds // after the child
	rest   region       // of the best of the later children
}

// childCases lists the cases for a child in which the best value, among that child and its later siblings, lies in
// the wanted region. last says that the child has no later sibling.
func childCases(player tree.Type, b finiteBounds, wanted region, last bool) []childCase {
	useless, refuting, raised := region(player), region(player.Opponent()), b|1<<player
	var all []childCase
	if wanted == refuting || last {
		all = append(all, childCase{child: wanted, cut: true})
	}
	if !last {
		all = append(all, childCase{child: useless, bounds: b, rest: wanted})
		if wanted != useless {
			all = append(all, childCase{child: inside, bounds: raised, rest: wanted})
		}
		if wanted == inside {
			all = append(all, childCase{child: inside, bounds: raised, rest: useless})
		}
	}
	return slices.DeleteFunc(all, func(m childCase) bool { return !b.allows(m.child) })
}

// NewPlanner works out how many leaves can be pruned below each node of a shape, which must have no chance node.
func NewPlanner(s *tree.Shape, order Direction) *Planner {
	p := &Planner{shape: s, order: order, rest: make([][4][3]big.Int, len(s.Nodes))}
	var shifted big.Int
	for _, id := range slices.Backward(s.Inner) {
		n := &s.Nodes[id]
		for i := int(n.Children) - 1; i >= 0; i-- {
			child := order.Child(n, i)
			for b := range finiteBounds(4) {
				for wanted := range region(3) {
					sums := &p.rest[child][b][wanted]
					for _, m := range childCases(n.Type, b, wanted, i+1 == int(n.Children)) {
						own, later := p.prunedCounts(child, b, m.child), p.laterCounts(n, i, m)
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

var nothingPruned = big.NewInt(1)

// prunedCounts has bit k set if k leaves can be pruned below the node while its value lies in the region.
func (p *Planner) prunedCounts(id tree.NodeID, b finiteBounds, f region) *big.Int {
	if n := &p.shape.Nodes[id]; n.Type != tree.Leaf {
		return &p.rest[p.order.Child(n, 0)][b][f]
	}
	return nothingPruned
}

// laterCounts is prunedCounts for the children of n after the i-th, taken together, when the i-th is in case m.
func (p *Planner) laterCounts(n *tree.Node, i int, m childCase) *big.Int {
	if m.cut {
		first, last := p.order.leavesAfter(n, &p.shape.Nodes[p.order.Child(n, i)])
		return new(big.Int).Lsh(nothingPruned, uint(last-first+1))
	}
	return &p.rest[p.order.Child(n, i+1)][m.bounds][m.rest]
}

// Counts returns every number of leaves that can be pruned, in ascending order.
func (p *Planner) Counts() []int {
	var counts []int
	all := p.prunedCounts(tree.Root, 0, inside)
	for k := range all.BitLen() {
		if all.Bit(k) == 1 {
			counts = append(counts, k)
		}
	}
	return counts
}

// Rank returns all the leaves in a random order such that, if their values rise in that order, alpha-beta prunes
// exactly count leaves. count must be one of Counts.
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

// place inserts into r.ranked the leaves that are read below a node, so that count leaves are pruned there and the
// node's value lies in region f. window holds the leaves whose values are α and β. If f is inside, place returns the
// leaf that gives the node its value.
func (r *ranking) place(id tree.NodeID, window [2]tree.LeafID, b finiteBounds, f region, count int) tree.LeafID {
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
		var chosen childCase
		var own, ways int
		for _, m := range childCases(n.Type, b, f, i+1 == int(n.Children)) {
			losses, later := r.prunedCounts(child, b, m.child), r.laterCounts(n, i, m)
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
