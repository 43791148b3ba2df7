package tree

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// heapGame holds what the games of heaps share: either player may start, the
// order of the heaps does not matter, and whoever cannot move has lost.
type heapGame struct{}

// The most heaps in a position, and the most counters in a heap. They refuse a huge game before it is explored.
const (
	maxHeaps = 20
	maxHeap  = 99
)

func (heapGame) read(text string) (Position, error) {
	var heaps []int
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		size, err := strconv.Atoi(word)
		if !allDigits(word) {
			return Position{}, errors.New("give the size of each heap as a whole number")
		}
		if err != nil || size > maxHeap || len(heaps) == maxHeaps {
			return Position{}, errors.New("the game is too large: the limit is 20 heaps of up to 99")
		}
		heaps = append(heaps, size)
	}
	if heaps == nil {
		return Position{}, errors.New("give the size of each heap")
	}
	return Position{Heaps: heaps}, nil
}

func (heapGame) mover(_ Position, top Type) Type { return top }

func (heapGame) result(_ Position, mover Type) int {
	if mover == Max {
		return -1
	}
	return 1
}

func (heapGame) symmetryKey(p Position) string {
	return joinNumbers(slices.Sorted(slices.Values(p.Heaps)))
}
