package tree

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

func init() { rulebooks["grundy"] = grundy{} }

// grundy is Grundy's game: a move splits a heap into two of unequal size. As in textbooks, heaps are listed from the
// largest, and only the first of several equal heaps is split.
type grundy struct{ heapGame }

func (grundy) example() string { return "7" }

func (grundy) describe() (rules, alike string) {
	return "In Grundy's game, a move splits one heap into two of unequal size, and whoever cannot move loses. " +
		"Moves are in order of heap, from the largest, and then of the smaller part, from 1. " +
		"Equal heaps give one set of moves.", "the same heaps"
}

func (g grundy) read(text string) (Position, error) {
	p, err := g.heapGame.read(text)
	return largestFirst(p.Heaps), err
}

func largestFirst(heaps []int) Position {
	slices.SortFunc(heaps, func(a, b int) int { return b - a })
	return Position{Heaps: heaps}
}

func (grundy) edges(p Position) []edge {
	var edges []edge
	for heap, size := range p.Heaps {
		if heap > 0 && size == p.Heaps[heap-1] {
			continue
		}
		for small := 1; 2*small < size; small++ {
			large := size - small
			split := append(slices.Clone(p.Heaps), small)
			split[heap] = large
			move := Move{fmt.Sprintf("%d+%d", large, small), fmt.Sprintf("split %d into %d and %d", size, large, small)}
			edges = append(edges, edge{move, largestFirst(split)})
		}
	}
	return edges
}

// random picks one to three heaps of 3 or more. Heaps of 1 and 2 cannot be split, and would only fill the page.
func (grundy) random(rng *rand.Rand, _ Game, _ Type) Position {
	heaps := make([]int, 1+rng.IntN(3))
	for i := range heaps {
		heaps[i] = 3 + rng.IntN(9-2*len(heaps))
	}
	return largestFirst(heaps)
}
