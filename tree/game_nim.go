package tree

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

func init() { rulebooks["nim"] = nim{} }

// nim keeps an emptied heap as 0, so that each heap keeps its number.
type nim struct{ heapGame }

func (nim) example() string { return "1,2,3" }

func (nim) describe() (rules, alike string) {
	return "In Nim, a move takes one or more counters from one heap, and whoever takes the last counter wins. " +
			"Moves are in order of heap, from the left, and then of the number taken, from 1.",
		"the same heaps in another order"
}

func (nim) plays(p Position) []play {
	var plays []play
	for heap, size := range p.Heaps {
		for taken := 1; taken <= size; taken++ {
			left := slices.Clone(p.Heaps)
			left[heap] -= taken
			move := Move{fmt.Sprintf("take %d", taken), fmt.Sprintf("take %d from heap %d", taken, heap+1)}
			plays = append(plays, play{move, Position{Heaps: left}})
		}
	}
	return plays
}

// random deals three to six counters into as many as four heaps.
func (nim) random(rng *rand.Rand, _ Game, _ Type) Position {
	heaps := make([]int, 1+rng.IntN(4))
	for range 3 + rng.IntN(4) {
		heaps[rng.IntN(len(heaps))]++
	}
	return Position{Heaps: slices.DeleteFunc(heaps, func(size int) bool { return size == 0 })}
}
