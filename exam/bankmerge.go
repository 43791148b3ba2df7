package exam

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// merger takes stored questions into a bank, and counts those that it leaves out.
type merger struct {
	*Bank
	out   io.Writer
	trees []question.TreeHash // of the questions taken, if new ones may follow

	read, repeats, unwanted, excluded, surplus int
	// hasTopics says that a question with a topic was taken into a bank that has a count and no blueprint.
	hasTopics bool
}

// merge writes each question of the sources that a share wants, once, and tells the observer how many were dropped.
func (b *Bank) merge(ctx context.Context, w io.Writer) error {
	if len(b.from) == 0 {
		return nil
	}
	m := &merger{Bank: b, out: w}
	for _, path := range b.from {
		if err := m.readSource(ctx, path); err != nil {
			return err
		}
	}
	b.observer.Tell(m.summary())
	if b.open && b.Taken == 0 {
		return errors.New("no question is left, so there is nothing to write")
	}
	if m.hasTopics && b.shares[0].Count > 0 {
		b.observer.Tell("the new questions have no topic, so a book gives them chapters of their own; " +
			"top up with the blueprint to keep its topics")
	}
	b.maker.Exclude = b.maker.Exclude.With(m.trees...)
	return nil
}

func (m *merger) readSource(ctx context.Context, path string) error {
	source, err := Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	for q, err := range source.CheckedQuestions(ctx) {
		if err == nil {
			err = m.offer(q)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// offer writes a question for the first share that wants it and has room, or else counts why the question is dropped.
func (m *merger) offer(q *paper.Numbered) error {
	m.read++
	wanting := m.sharesFor(q)
	taker := slices.IndexFunc(wanting, func(s *share) bool { return s.Count > 0 })
	switch {
	case len(wanting) == 0:
		m.unwanted++
	case m.maker.Exclude.Has(&q.Question):
		m.excluded++
	case m.maker.Seen.Has(q.Fingerprint):
		m.repeats++
	case taker < 0:
		m.surplus++
	default:
		return m.take(q, wanting[taker])
	}
	return nil
}

// sharesFor returns the shares that want a question. If some shares have the question's topic, only they are asked. If
// a share of the teacher's own wants the question and has room, that share alone is returned.
func (m *merger) sharesFor(q *paper.Numbered) []*share {
	shares := slices.Clone(m.shares)
	if len(shares) > 1 {
		topic := q.Topic()
		titled := func(s *share) bool { return s.topic == topic }
		if topic != "" && slices.ContainsFunc(shares, titled) {
			shares = slices.DeleteFunc(shares, func(s *share) bool { return !titled(s) })
		}
	}
	shares = slices.DeleteFunc(shares, func(s *share) bool { return !s.wants(q) })
	// No other question can take the place of a teacher's own.
	if i := slices.IndexFunc(shares, func(s *share) bool { return isTeachers(s.Section) && s.Count > 0 }); i >= 0 {
		return shares[i : i+1]
	}
	return shares
}

// wants reports whether a stored question belongs in the share.
func (s *share) wants(q *paper.Numbered) bool {
	if isTeachers(s.Section) {
		return slices.ContainsFunc(s.own, func(own question.Question) bool {
			return own.Fingerprint == q.Fingerprint || !own.Own && !q.Own && askAlike(&own, &q.Question)
		})
	}
	return s.Spec.Matches(&q.Question)
}

// askAlike reports whether two questions have the same kinds, rules and teacher's words, whatever their trees.
func askAlike(a, b *question.Question) bool {
	return a.Text == b.Text && slices.EqualFunc(a.Parts, b.Parts, func(x, y question.Part) bool {
		sameWords := x.Wording.Own == y.Wording.Own && (!x.Wording.Own || x.Wording.Text == y.Wording.Text)
		return sameWords && x.Kind == y.Kind && x.Rules == y.Rules && x.Solution == y.Solution
	})
}

func (m *merger) take(q *paper.Numbered, s *share) error {
	m.maker.Seen.Add(q.Fingerprint)
	s.Count--
	m.Taken++
	if !m.open {
		m.hasTopics = m.hasTopics || !m.blueprint && q.Topic() != ""
		m.trees = append(m.trees, q.TreeHash())
		m.maker.Progress(1)
	}
	_, err := m.out.Write(q.BankLine(s.topic))
	return err
}

// summary says how many questions were read, and how many were dropped for each cause.
func (m *merger) summary() string {
	dropped := []string{question.Count(m.repeats, "repeat", "repeats")}
	for _, cause := range []struct {
		count int
		words string
	}{{m.unwanted, "that did not match"}, {m.excluded, "on excluded trees"}, {m.surplus, "past the count"}} {
		if cause.count > 0 {
			dropped = append(dropped, fmt.Sprint(cause.count, " ", cause.words))
		}
	}
	return fmt.Sprintf("read %s and kept %d: dropped %s",
		question.Count(m.read, "question", "questions"), m.Taken, strings.Join(dropped, ", "))
}
