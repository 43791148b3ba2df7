package tree

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

func init() { rulebooks["nim"] = nim{} }

// nim is the rules of Nim. An emptied heap stays in the position as 0, so that "heap 3" always means the same heap.
type nim struct {
	heapGame
	takes  []int // the numbers of counters that a move may take, in rising order; nil allows any
	misere bool  // whoever cannot move has won
}

func (nim) example() string { return "1,2,3" }

func (n nim) vary(word string) (rulebook, error) {
	if word == "misere" || word == "misère" {
		n.misere = true
		return n, nil
	}
	list, isTake := strings.CutPrefix(word, "take")
	if !isTake {
		return nil, nil
	}
	if n.takes != nil {
		return nil, errors.New("take is given twice; list the numbers once, as in take=1,2")
	}
	for number := range strings.SplitSeq(strings.TrimPrefix(list, "="), ",") {
		take, err := strconv.Atoi(number)
		if err != nil || take < 1 || take > maxHeap {
			return nil, fmt.Errorf("%.20q must list numbers from 1 to 99 with commas but no spaces, as in take=1,2", word)
		}
		n.takes = append(n.takes, take)
	}
	slices.Sort(n.takes)
	n.takes = slices.Compact(n.takes)
	return n, nil
}

func (n nim) variant() string {
	var words []string
	if n.takes != nil {
		words = append(words, "take="+joinNumbers(n.takes))
	}
	if n.misere {
		words = append(words, "misere")
	}
	return strings.Join(words, " ")
}

func (n nim) allows(take int) bool { return n.takes == nil || slices.Contains(n.takes, take) }

func (n nim) describe() (rules, alike string) {
	amount, least := "one or more counters", 1
	if n.takes != nil {
		last := len(n.takes) - 1
		amount, least = fmt.Sprint(n.takes[last], " counters"), n.takes[0]
		if last > 0 {
			amount = strings.ReplaceAll(joinNumbers(n.takes[:last]), ",", ", ") + " or " + amount
		} else if least == 1 {
			amount = "1 counter"
		}
	}
	lastMove := "takes the last counter"
	if least > 1 { // counters may be left over
		lastMove = "makes the last possible move"
	}
	outcome := "wins"
	if n.misere {
		outcome = "loses"
	}
	rules = fmt.Sprintf("In Nim, a move takes %s from one heap, and whoever %s %s. "+
		"Moves are in order of heap, from the left, and then of the number taken, from %d.",
		amount, lastMove, outcome, least)
	return rules, "the same heaps in another order"
}

func (n nim) edges(p Position) []edge {
	var edges []edge
	for heap, size := range p.Heaps {
		for taken := 1; taken <= size; taken++ {
			if !n.allows(taken) {
				continue
			}
			left := slices.Clone(p.Heaps)
			left[heap] -= taken
			move := Move{fmt.Sprintf("take %d", taken), fmt.Sprintf("take %d from heap %d", taken, heap+1)}
			edges = append(edges, edge{move, Position{Heaps: left}})
		}
	}
	return edges
}

func (n nim) result(p Position, mover Type) int {
	if n.misere {
		mover = mover.Opponent()
	}
	return n.heapGame.result(p, mover)
}

// random adds three to six allowed takes (single counters, if any take is allowed) to at most four heaps.
func (n nim) random(rng *rand.Rand, _ Game, _ Type) Position {
	heaps := make([]int, 1+rng.IntN(4))
	for range 3 + rng.IntN(4) {
		heap, dealt := rng.IntN(len(heaps)), 1
		if n.takes != nil {
			dealt = n.takes[rng.IntN(len(n.takes))]
		}
		heaps[heap] = min(heaps[heap]+dealt, maxHeap)
	}
	return Position{Heaps: slices.DeleteFunc(heaps, func(size int) bool { return size == 0 })}
}
