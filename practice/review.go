package practice

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"gametree/generator"
	"gametree/question"
)

// reviewIntervals are the days until a topic is due: after a miss, and after each right answer that follows. A right
// answer after the last interval takes the topic off the list.
var reviewIntervals = [...]int{0, 1, 3, 7}

// Revisit is a topic that the student missed, and has not yet learnt.
type Revisit struct {
	Topic
	Due time.Time `json:"due"` // the start of a day

	miss  Attempt
	right int // right answers since the miss, counting only those given when the topic was due
}

func dayOf(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, t.Location())
}

// schedule returns the topics to review, soonest first. A missed topic is due at once. An unaided right answer on or
// after the due day puts the topic off for longer. An answer in the same exercise as the miss does not count, since
// it came before any feedback.
func schedule(past []Attempt, zone *time.Location) []Revisit {
	open := map[Topic]Revisit{}
	for _, a := range past {
		revisit, missed := open[a.Topic]
		day := dayOf(a.At.Time(zone))
		switch {
		case a.Status.Missed():
			open[a.Topic] = Revisit{Topic: a.Topic, Due: day, miss: a}
		case !missed, !a.unaided(), day.Before(revisit.Due), a.exercise == revisit.miss.exercise:
		case revisit.right+1 == len(reviewIntervals):
			delete(open, a.Topic)
		default:
			revisit.right++
			revisit.Due = day.AddDate(0, 0, reviewIntervals[revisit.right])
			open[a.Topic] = revisit
		}
	}
	list := []Revisit{}
	for _, revisit := range open {
		if revisit.Kind.Kind() != nil {
			list = append(list, revisit)
		}
	}
	slices.SortFunc(list, func(a, b Revisit) int {
		return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.miss.At, b.miss.At),
			cmp.Compare(a.miss.exercise.ID, b.miss.exercise.ID), a.miss.index-b.miss.index)
	})
	return list
}

// Review lists the missed topics that are due today, and those that are due later.
type Review struct {
	Due   []Revisit `json:"due"`
	Later []Revisit `json:"later"`
}

// Review returns the topics that are to be reviewed, today and on later days.
func (s *Session) Review() Review {
	all, due := schedule(s.Attempts(), s.Zone()), 0
	for due < len(all) && !all[due].Due.After(s.clock()) {
		due++
	}
	return Review{all[:due], all[due:]}
}

// Headline says what is due, or when something will be.
func (r Review) Headline() string {
	switch {
	case len(r.Due) > 0:
		return question.Count(len(r.Due), "sort of question that you missed is", "sorts of question that you missed are") +
			" due for review."
	case len(r.Later) > 0:
		return "Nothing is due for review until " + r.Later[0].Due.Format("Monday 2 January") + "."
	}
	return "Nothing is due for review: a question comes back here when you miss it in practice."
}

// Reviewer returns a Picker that asks the topics that are due for review, on new trees, until none is due. It asks the
// topic that was attempted longest ago, so that a skipped or missed topic goes to the back of the queue.
func (s *Session) Reviewer(rng *rand.Rand) Picker {
	return func(past []Attempt) (question.Question, error) {
		lastMet := map[Topic]int{}
		for i, a := range past {
			lastMet[a.Topic] = i
		}
		due := s.Review().Due
		slices.SortStableFunc(due, func(a, b Revisit) int { return lastMet[a.Topic] - lastMet[b.Topic] })
		for _, revisit := range due {
			if missed := revisit.miss.exercise; missed.Load() == nil {
				return another(missed.Part(revisit.miss.index), rng), nil
			}
		}
		return question.Question{}, ErrNoMore
	}
}

// another returns a new question on a missed part's topic, or the missed part itself if it can make no other.
func another(missed *question.Part, rng *rand.Rand) question.Question {
	model := question.Join(*missed)
	q, err := generator.Another(&model, rng)
	if missed.Tree != nil && (err != nil || q.Difficulty() != missed.Difficulty) { // try trees of other shapes
		q, err = Draw(generator.Spec{
			Top: missed.Tree.Top, Rules: missed.Rules, Game: missed.Tree.SameGame(),
			Kinds: []question.Kind{missed.Kind}, Difficulties: []question.Difficulty{missed.Difficulty},
		}, rng)
	}
	if err != nil || q.Difficulty() != missed.Difficulty {
		return model
	}
	return q
}
