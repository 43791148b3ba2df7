package audit

import (
	"fmt"
	"slices"
	"strconv"

	"gametree/question"
	"gametree/tree"
)

// This file guesses by place in the figure, as a student can who looks at the tree and does not work it.

// across returns how far from the left an option stands in the figure, in leaves: the mean position of its nodes, or
// the position of the first leaf that holds its value. It is -1 for an option that is not in the figure.
func across(q *question.Part, option question.Answer) float64 {
	if q.Tree == nil {
		return -1
	}
	if number, ok := option.(question.Number); ok && q.Kind.Traits().Answer.Span == nil {
		return float64(slices.Index(q.Tree.Values, number.Value))
	}
	nodes, sum := question.NodesOf(option), 0.0
	for _, id := range nodes {
		sum += float64(q.Tree.Nodes[id].FirstLeaf+q.Tree.Nodes[id].LastLeaf()) / 2
	}
	if len(nodes) == 0 {
		return -1
	}
	return sum / float64(len(nodes))
}

// series lists things that stand in order in the figure, such as the leaves, each spelled as an answer.
type series struct {
	name  string
	texts func(q *question.Part) []string
}

var allSeries = []*series{
	{"leaf", func(q *question.Part) []string { return spellAll(q.Tree.Leaves, q.Tree.Label) }},
	{"inner node", func(q *question.Part) []string { return spellAll(q.Tree.Inner, q.Tree.Label) }},
	{"the value of leaf", func(q *question.Part) []string { return spellAll(q.Tree.Values, tree.Value.String) }},
	{"move", func(q *question.Part) (moves []string) {
		for i := 0; i < q.Tree.Moves() && q.Kind.Traits().Answer == question.MoveType; i++ {
			moves = append(moves, strconv.Itoa(i+1))
		}
		return moves
	}},
}

func spellAll[T any](things []T, spell func(T) string) []string {
	texts := make([]string, len(things))
	for i, thing := range things {
		texts[i] = spell(thing)
	}
	return texts
}

// atPosition returns the guess that answers with the series' item at index. 0 is the first item, and -1 the last.
func (s *series) atPosition(index int) guess {
	name := fmt.Sprintf("%s %d from the start", s.name, index+1)
	if index < 0 {
		name = fmt.Sprintf("%s %d from the end", s.name, -index)
	}
	return guess{name, func(q *question.Part) string {
		texts := s.texts(q)
		if index >= len(texts) || -index > len(texts) {
			return ""
		}
		return texts[(index+len(texts))%len(texts)]
	}}
}

// byPosition returns one guess, for the series and position that match the most keys, or none if no key is in a series.
func byPosition(sample []*question.Part) (best []guess) {
	most := 0
	for _, s := range allSeries {
		keysAt := map[int]int{}
		for _, q := range sample {
			texts := s.texts(q)
			i := slices.Index(texts, q.Key[0].String())
			if i < 0 {
				continue
			}
			for _, index := range [...]int{i, i - len(texts)} {
				if keysAt[index]++; keysAt[index] > most {
					most, best = keysAt[index], []guess{s.atPosition(index)}
				}
			}
		}
	}
	return best
}
