package generator

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// fill gives a tree fresh values, with any unknowns, probabilities, estimates or payoffs, and returns its problem.
func (f *finder) fill(t *tree.Tree) question.Problem {
	within := f.spec.valuesFor(len(t.Values))
	width := within.High - within.Low + 1
	tied := f.spec.Ties == RequireTies && f.Ties == question.TiesCanMatter
	f.distinct = f.spec.Ties != AllowTies && !tied && width >= len(t.Values)
	switch {
	case f.distinct:
		f.drawDistinct(t.Values, within)
	case tied:
		// A pool of about half as many values as leaves makes ties likely.
		pool := make([]tree.Value, min(width, len(t.Values)/2+1))
		f.drawDistinct(pool, within)
		for i := range t.Values {
			t.Values[i] = pool[f.rng.IntN(len(pool))]
		}
	default:
		for i := range t.Values {
			t.Values[i] = tree.Int(within.Low + f.rng.IntN(width))
		}
	}
	switch f.Material {
	case question.OneUnknown, question.Unknowns:
		t.Symbols = nil
		f.placeUnknowns(t, f.Material)
	case question.WithChance:
		f.drawProbabilities(t)
	default:
	}
	if annotate := profileOf(f.spec.Rules).annotate; annotate != nil {
		annotate(f, t)
	}
	return question.Problem{Tree: t, Rules: f.spec.Rules}
}

// placeUnknowns puts letters in place of random leaves: x alone or, for question.Unknowns, also y and z if the tree has
// leaves enough. The letters come in any order, so that no letter always needs a high value.
func (f *finder) placeUnknowns(t *tree.Tree, material question.Material) {
	leaves := []int{f.rng.IntN(len(t.Values))}
	if material == question.Unknowns {
		leaves = f.rng.Perm(len(t.Values))[:min(3, (len(t.Values)+1)/2)]
	}
	if t.Symbols == nil {
		t.Symbols = make([]rune, len(t.Values))
	}
	for i, leaf := range leaves {
		t.Symbols[leaf], t.Values[leaf] = 'x'+rune(i), tree.Value{}
	}
}

func (f *finder) drawDistinct(values []tree.Value, within Range) {
	var pool [2 * tree.SetLeaves]int16
	width := within.High - within.Low + 1
	if width > len(pool) {
		for i := 0; i < len(values); {
			values[i] = tree.Int(within.Low + f.rng.IntN(width))
			if !slices.Contains(values[:i], values[i]) {
				i++
			}
		}
		return
	}
	// A partial Fisher-Yates shuffle of the range. pool[i] is the offset at place i minus i, so it can start as zeros.
	for i, offset := range randomIndexes(f.rng, len(values), width) {
		j := i + offset
		values[i] = tree.Int(within.Low + j + int(pool[j]))
		pool[j] = pool[i] + int16(i-j)
	}
}

// drawProbabilities gives up to about half of the chance nodes unequal probabilities, in quarters, fifths or tenths.
func (f *finder) drawProbabilities(t *tree.Tree) {
	t.Weights = make([]*big.Rat, len(t.Nodes))
	for _, id := range t.Inner {
		n := &t.Nodes[id]
		whole := [...]int{4, 5, 10}[f.rng.IntN(3)]
		if n.Type != tree.Chance || whole <= int(n.Children) || f.rng.IntN(2) == 0 {
			continue
		}
		shares := make([]int64, n.Children)
		for range whole - len(shares) {
			shares[f.rng.IntN(len(shares))]++
		}
		for i, share := range shares {
			if slices.Min(shares) != slices.Max(shares) {
				t.Weights[n.Child(i)] = big.NewRat(share+1, int64(whole))
			}
		}
	}
}

// shuffle rearranges a tree's values among its known leaves.
func shuffle(t *tree.Tree, rng *rand.Rand) {
	if t.Payoffs != nil {
		exchange(t.Payoffs, t.Symbols, rng)
	} else {
		exchange(t.Values, t.Symbols, rng)
	}
}

// shuffleList shuffles a short list in place and returns it. It draws fewer random numbers than rand.Shuffle does.
func shuffleList[T any](list []T, rng *rand.Rand) []T {
	exchange(list, nil, rng)
	return list
}

// exchange is a Fisher-Yates shuffle that does not move leaves[i] if symbols[i] names an unknown. symbols may be nil.
func exchange[T any](leaves []T, symbols []rune, rng *rand.Rand) {
	for turn, j := range randomIndexes(rng, len(leaves)-1, len(leaves)) {
		if i := len(leaves) - 1 - turn; symbols == nil || symbols[i]|symbols[j] == 0 {
			leaves[i], leaves[j] = leaves[j], leaves[i]
		}
	}
}

// arrangeForCount rearranges a tree's values so that the number of pruned leaves is in f.pruned. It is sure to succeed
// only if the values are distinct. It returns its estimated work, in leaves visited.
func (f *finder) arrangeForCount(t *tree.Tree) int {
	counts := f.shape.counts(*f.pruned)
	sorted := slices.SortedFunc(slices.Values(t.Values), tree.Value.Compare)
	for rank, leaf := range f.shape.planner().Rank(counts[f.rng.IntN(len(counts))], f.rng) {
		t.Values[leaf] = sorted[rank]
	}
	return 100 * len(t.Leaves)
}

// adjustable reports whether adjustLeaf applies: the search is planned, and the tree may have equal leaves.
func (f *finder) adjustable() bool { return f.countable() && !f.distinct && f.spec.planned() }

// adjustLeaf gives a random leaf a random value, and undoes the change if it increases f.distance.
func (f *finder) adjustLeaf(t *tree.Tree) {
	within := f.spec.valuesFor(len(t.Values))
	leaf, before := f.rng.IntN(len(t.Values)), f.distance(t)
	old := t.Values[leaf]
	t.Values[leaf] = tree.Int(within.Low + f.rng.IntN(within.High-within.Low+1))
	if f.spec.Ties == RequireTies && f.rng.IntN(2) == 0 {
		t.Values[leaf] = t.Values[f.rng.IntN(len(t.Values))]
	}
	if f.distance(t) > before {
		t.Values[leaf] = old
	}
}

// distance counts the leaves by which a tree misses the wanted pruned count, plus, if ties are to be avoided, the
// leaves that only one of the two cutoff tests prunes.
func (f *finder) distance(t *tree.Tree) int {
	distance, pruned := 0, solver.Work(t, f.spec.Rules, solver.NoMistake).Pruned
	if f.pruned != nil {
		distance = max(f.pruned.Low-pruned.Len(), pruned.Len()-f.pruned.High, 0)
	}
	if f.spec.Ties == AvoidTies && f.Pruning {
		distance += pruned.Differences(solver.Work(t, f.spec.Rules, solver.EqualityRule).Pruned).Len()
	}
	return distance
}
