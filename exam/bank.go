package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
)

// BankPlan says which questions a bank is to hold, and which stored questions it starts from.
type BankPlan struct {
	// Plan gives the seed, the exclusions and the questions. Its sections, if any, are the bank's blueprint: a section's
	// title is its questions' topic. Its Count is the size of the bank. With a Count of 0, the sections keep their own
	// counts, and a bank without sections takes every question in From that meets the spec.
	Plan
	From []string // the paths of exams and banks whose questions to take before any are made
	Jobs int      // how many goroutines make questions; 0 for one on every core
}

// Bank is a BankPlan that NewBank has checked. Only one of Write, Questions and Export may be called, and only once.
type Bank struct {
	Seed   generator.Seed
	Inputs []string // the files that are read, which the bank's file must not replace
	// Taken counts the questions copied from the sources so far, and Made the new questions written so far.
	Taken, Made int

	shares    []*share
	open      bool // there is no count: the bank is whatever the sources have
	blueprint bool // the shares are a teacher's sections
	from      []string
	maker     generator.Bank    // the settings for generating that every share uses
	request   generator.Request // makes the teacher's own questions; generated sections have a Count of 0 in it
	observer  Observer
}

// share is one section's part of a bank. Its Count is how many questions it still lacks.
type share struct {
	generator.Section
	topic string
	mix   *generator.Mix      // nil for a section of the teacher's own, and in a bank without a count
	own   []question.Question // the section's questions, if they are the teacher's own
}

// NewBank checks that a bank can be made, and reads its exclusions. It writes nothing.
func NewBank(ctx context.Context, plan BankPlan, o Observer) (*Bank, error) {
	const mostJobs = 256 // each job holds batches in memory
	if plan.Count > paper.MaxBank {
		return nil, fmt.Errorf("%d is past the limit of 50,000,000 questions", plan.Count)
	}
	excluded, err := readExclusions(ctx, plan.Exclude)
	if err != nil {
		return nil, err
	}
	b := &Bank{Seed: cmp.Or(plan.Seed, generator.NewSeed()), Inputs: excluded.files, from: plan.From, observer: o}
	for _, path := range plan.From {
		b.Inputs = append(b.Inputs, recordPath(path))
	}
	b.maker = generator.Bank{
		Jobs: min(cmp.Or(plan.Jobs, runtime.GOMAXPROCS(0)), mostJobs), Exclude: excluded.trees,
		Seen: &question.Fingerprints{},
	}
	b.blueprint = len(plan.Sections) > 0
	b.open = plan.Count == 0 && !b.blueprint && len(plan.From) > 0
	if b.open {
		b.shares = []*share{{Section: generator.Section{Spec: plan.Spec, Count: paper.MaxBank}}}
		return b, nil
	}
	if err := b.planShares(ctx, plan); err != nil {
		return nil, err
	}
	b.maker.Progress = o.Stage("Making questions", b.maker.Count).Add
	return b, nil
}

// planShares divides the count among the sections, checks that each is possible, and makes the teacher's own questions.
func (b *Bank) planShares(ctx context.Context, plan BankPlan) error {
	if plan.Count+len(plan.Sections) == 0 && plan.Trees == nil {
		return errors.New("say how many questions to make, with a count")
	}
	sections, err := plan.sections(isTeachers, b.observer)
	if err != nil {
		return err
	}
	b.request = generator.Request{Sections: sections, Papers: 1, Seed: b.Seed, Note: b.observer.Note}
	topic := ""
	for i, section := range sections {
		topic = cmp.Or(paper.TopicOf(section.Setting.Title), topic)
		s := &share{Section: section, topic: topic}
		s.Setting.Title = "" // a title heads a run of questions, which a bank does not have
		b.shares, b.maker.Count = append(b.shares, s), b.maker.Count+s.Count
		if s.Count > 0 && !isTeachers(section) {
			if s.mix, err = generator.NewMix(s.Spec, generator.ForBank); err != nil {
				return b.request.InSection(i, err)
			}
			b.observer.Tell(s.mix.Notes...)
			sections[i].Count = 0
		}
	}
	if b.request.Count() == 0 {
		return nil
	}
	b.request.Exclude = b.maker.Exclude
	papers, err := generator.Papers(ctx, b.request)
	if err != nil {
		return err
	}
	rest := papers[0].Questions
	for i, s := range b.shares {
		s.own, rest = rest[:sections[i].Count], rest[sections[i].Count:]
	}
	return nil
}

// isTeachers reports whether a section has a teacher's own trees or words, and so only as many questions as it says.
func isTeachers(s generator.Section) bool { return s.Trees != nil || s.Parts != nil }

// Memory estimates the bytes that Write needs to run at full speed, if the bank has no sources.
func (b *Bank) Memory() int { return b.maker.Memory() }

// Write streams the bank as JSON Lines: the sources' questions, and then the new ones, section by section.
func (b *Bank) Write(ctx context.Context, w io.Writer) error {
	if err := b.merge(ctx, w); err != nil {
		return err
	}
	for i, s := range b.shares {
		if err := b.writeOwn(w, s); err != nil {
			return err
		} else if s.mix == nil || s.Count == 0 {
			continue
		}
		maker := b.maker
		maker.Mix, maker.Count, maker.Seed = s.mix, s.Count, b.Seed
		if b.blueprint {
			maker.Section = &s.Section
		}
		// The seed that made a source, or an earlier section, would begin by drawing all of that again.
		if before := b.Taken + b.Made; before > 0 {
			maker.Seed += generator.Seed(fmt.Sprint("\nafter ", before))
		}
		if err := maker.Write(ctx, topicWriter{w, s.topic}); err != nil {
			return b.request.InSection(i, err)
		}
		b.Made += s.Count
	}
	return nil
}

// writeOwn writes the questions in s.own that the bank does not have yet, until the share is full.
func (b *Bank) writeOwn(w io.Writer, s *share) error {
	for _, q := range s.own {
		if s.Count == 0 || !b.maker.Seen.Add(q.Fingerprint) {
			continue
		}
		s.Count--
		if _, err := w.Write((&paper.Numbered{Question: q}).BankLine(s.topic)); err != nil {
			return err
		}
		b.Made++
	}
	return nil
}

// topicWriter gives a topic to the records that pass through it. Each call of Write must have whole lines.
type topicWriter struct {
	io.Writer
	topic string
}

func (w topicWriter) Write(lines []byte) (int, error) {
	_, err := w.Writer.Write(paper.WithTopic(lines, w.topic))
	return len(lines), err
}

// Questions yields the questions that Write would write.
func (b *Bank) Questions(ctx context.Context) paper.Stream {
	return func(yield func(*paper.Numbered, error) bool) {
		r, w := io.Pipe()
		var writing errgroup.Group
		writing.Go(func() error {
			defer func() { _ = w.Close() }()
			return b.Write(ctx, w)
		})
		defer func() { _, _ = r.Close(), writing.Wait() }()
		for q, err := range paper.ReadBank(r) {
			if !yield(q, cmp.Or(err, ctx.Err())) || err != nil {
				return
			}
		}
		if err := writing.Wait(); err != nil {
			yield(nil, err)
		}
	}
}
