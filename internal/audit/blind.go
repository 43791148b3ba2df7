package audit

import (
	"cmp"
	"slices"
	"strconv"

	"gametree/question"
)

// Strategy is a way to answer an mcq without working its tree.
type Strategy struct {
	Name string  `json:"strategy"`
	Wins float64 `json:"wins"` // the fraction of mcqs that it gets right; chance is 0.25
}

var strategies = [...]string{
	"always A", "always B", "always C", "always D",
	"the smallest", "the 2nd smallest", "the 3rd smallest", "the largest",
	"the shortest", "the 2nd shortest", "the 3rd shortest", "the longest",
	"the leftmost", "the 2nd from the left", "the 3rd from the left", "the rightmost",
	"the most like the others", "the least like the others", "the commonest answer",
}

// kindAnswers gathers the answers of one kind.
type kindAnswers struct {
	answers, letters, rights counter
	written                  []*question.Part // the first parts without options, up to sampled
	mcqs                     int
	wins                     [len(strategies)]float64
}

func (s *kindAnswers) add(q *question.Part) {
	choice, chosen := q.Key[0].(question.Choice)
	switch {
	case !chosen:
		s.answers.add(q.Key[0].String())
		if len(s.written) < sampled {
			s.written = append(s.written, q)
		}
	case q.Form == question.MSQ:
		s.rights.add(strconv.Itoa(len(choice.Indexes())))
	default:
		key := choice.Indexes()[0]
		s.guess(q, key)
		s.letters.add(choice.String())
		// With no tree a true claim is always true. To remember it is to know the subject, and is no blind guess.
		if q.Tree != nil {
			s.answers.add(q.Options[key].String())
		}
	}
}

// guess adds to s.wins each strategy's chance of picking q.Options[key]. "The commonest answer" knows only the earlier
// questions, as a student who has seen their keys would.
func (s *kindAnswers) guess(q *question.Part, key int) {
	var letter, size, length, position, rarity [question.OptionCount]float64
	for i, option := range q.Options {
		text := option.String()
		letter[i], size[i], position[i] = float64(i), option.SortKey(), across(q, option)
		length[i], rarity[i] = float64(len(text)), -float64(s.answers[text])
	}
	odd := places(question.Oddness(q.Options), key)
	byLetter, bySize, byLength := places(letter, key), places(size, key), places(length, key)
	others := []float64{odd[0], odd[len(odd)-1], places(rarity, key)[0]}
	for i, win := range slices.Concat(byLetter, bySize, byLength, places(position, key), others) {
		s.wins[i] += win
	}
	s.mcqs++
}

// places returns how likely the key is to come first, second and so on when the
// options are sorted by a measure, with ties broken by lot.
func places(measure [question.OptionCount]float64, key int) []float64 {
	below, level := 0, 0
	for _, value := range measure {
		if value < measure[key] {
			below++
		} else if value == measure[key] {
			level++
		}
	}
	chances := make([]float64, question.OptionCount)
	for i := range level {
		chances[below+i] = 1 / float64(level)
	}
	return chances
}

func (s *kindAnswers) report(kind question.Kind) KindReport {
	const listed = 8
	answers := s.answers.ranked()
	r := KindReport{
		Kind: kind.Traits().Name, Commonest: answers[:min(listed, len(answers))],
		Letters: s.letters.byName(), RightInMSQ: s.rights.byName(), MCQs: s.mcqs, Blind: []Strategy{},
		Fixed: bestFixed(s.written),
	}
	for i := 0; i < len(strategies) && s.mcqs > 0; i++ {
		r.Blind = append(r.Blind, Strategy{strategies[i], s.wins[i] / float64(s.mcqs)})
	}
	slices.SortStableFunc(r.Blind, func(a, b Strategy) int { return cmp.Compare(b.Wins, a.Wins) })
	return r
}
