package generator

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// fill gives a tree fresh values, and its unknown or its probabilities.
func (s *search) fill(t *tree.Tree) {
	within := s.spec.valuesFor(len(t.Values))
	width := within.High - within.Low + 1
	tied := s.spec.Ties == RequireTies && s.Ties == question.TiesCanMatter
	s.distinct = s.spec.Ties != AllowTies && !tied && width >= len(t.Values)
	switch {
	case s.distinct:
		s.drawDistinct(t.Values, within)
	case tied:
		// A pool of about half as many values as leaves makes ties likely.
		pool := make([]tree.Value, min(width, len(t.Values)/2+1))
		s.drawDistinct(pool, within)
		for i := range t.Values {
			t.Values[i] = pool[s.rng.IntN(len(pool))]
		}
	default:
		for i := range t.Values {
			t.Values[i] = tree.Int(within.Low + s.rng.IntN(width))
		}
	}
	switch s.Material {
	case question.OneUnknown:
		x := s.rng.IntN(len(t.Values))
		t.Symbols = make([]rune, len(t.Values))
		t.Symbols[x], t.Values[x] = 'x', tree.Value{}
	case question.WithChance:
		s.weigh(t)
	default:
	}
	s.dress(t)
}

func (s *search) drawDistinct(values []tree.Value, within Range) {
	var pool [2 * tree.SetLeaves]int16
	width := within.High - within.Low + 1
	if width > len(pool) {
		for i := 0; i < len(values); {
			values[i] = tree.Int(within.Low + s.rng.IntN(width))
			if !slices.Contains(values[:i], values[i]) {
				i++
			}
		}
		return
	}
	// A shuffle that stops early. pool[i] is what stands at i, less i, so it starts as zeros.
	for i, face := range rolls(s.rng, len(values), width) {
		j := i + face
		values[i] = tree.Int(within.Low + j + int(pool[j]))
		pool[j] = pool[i] + int16(i-j)
	}
}

// weigh gives about half of the chance nodes unequal probabilities that are easy to work with.
func (s *search) weigh(t *tree.Tree) {
	t.Weights = make([]*big.Rat, len(t.Nodes))
	for _, id := range t.Inner {
		n := &t.Nodes[id]
		whole := [...]int{4, 5, 10}[s.rng.IntN(3)]
		if n.Type != tree.Chance || whole <= int(n.Children) || s.rng.IntN(2) == 0 {
			continue
		}
		shares := make([]int64, n.Children)
		for range whole - len(shares) {
			shares[s.rng.IntN(len(shares))]++
		}
		for i, share := range shares {
			if slices.Min(shares) != slices.Max(shares) {
				t.Weights[n.Child(i)] = big.NewRat(share+1, int64(whole))
			}
		}
	}
}

// shuffle rearranges a tree's values among its known leaves. Every distractor that is not a mistake's comes from it.
func shuffle(t *tree.Tree, rng *rand.Rand) {
	if t.Payoffs != nil {
		exchange(t.Payoffs, t.Symbols, rng)
	} else {
		exchange(t.Values, t.Symbols, rng)
	}
}

// mixed shuffles a short list, with fewer random words than rand.Shuffle takes.
func mixed[T any](list []T, rng *rand.Rand) []T {
	exchange(list, nil, rng)
	return list
}

// exchange swaps each leaf, from the last, with the one that a roll names, unless either has a symbol.
func exchange[T any](leaves []T, symbols []rune, rng *rand.Rand) {
	for turn, j := range rolls(rng, len(leaves)-1, len(leaves)) {
		if i := len(leaves) - 1 - turn; symbols == nil || symbols[i]|symbols[j] == 0 {
			leaves[i], leaves[j] = leaves[j], leaves[i]
		}
	}
}

// construct rearranges a tree's values so that it prunes a wanted number of
// leaves. That is certain if they are distinct. It returns the work done.
func (s *search) construct(t *tree.Tree) int {
	counts := s.shape.counts(*s.pruned)
	sorted := slices.SortedFunc(slices.Values(t.Values), tree.Value.Compare)
	for rank, leaf := range s.shape.planner().Rank(counts[s.rng.IntN(len(counts))], s.rng) {
		t.Values[leaf] = sorted[rank]
	}
	return 100 * len(t.Leaves)
}

// mend changes one leaf of a tree that has equal leaves, unless that takes the tree further from the recipe.
func (s *search) mend(t *tree.Tree) {
	within := s.spec.valuesFor(len(t.Values))
	leaf, before := s.rng.IntN(len(t.Values)), s.distance(t)
	old := t.Values[leaf]
	t.Values[leaf] = tree.Int(within.Low + s.rng.IntN(within.High-within.Low+1))
	if s.spec.Ties == RequireTies && s.rng.IntN(2) == 0 {
		t.Values[leaf] = t.Values[s.rng.IntN(len(t.Values))]
	}
	if s.distance(t) > before {
		t.Values[leaf] = old
	}
}

// distance counts the leaves by which a tree misses the wanted count, and those whose fate hangs on a tie.
func (s *search) distance(t *tree.Tree) int {
	distance, pruned := 0, solver.Work(t, s.spec.Rules, solver.NoMistake).Pruned
	if s.pruned != nil {
		distance = max(s.pruned.Low-pruned.Len(), pruned.Len()-s.pruned.High, 0)
	}
	if s.spec.Ties == AvoidTies && s.Pruning {
		distance += pruned.Differences(solver.Work(t, s.spec.Rules, solver.EqualityRule).Pruned).Len()
	}
	return distance
}
