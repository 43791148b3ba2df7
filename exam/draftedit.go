package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
)

// SetHeading changes the heading and what is printed. The heading's marking scheme is used only if schemeChosen is
// set.
func (d *Draft) SetHeading(heading paper.Heading, schemeChosen bool, printing paper.Printing) (*Draft, error) {
	if err := heading.Complete(); err != nil {
		return nil, err
	}
	next := d.clone()
	next.Heading, next.Printing, next.SchemeChosen = heading, printing, schemeChosen
	if err := d.Seating().check(printing, 0); err != nil {
		return nil, err
	}
	// A saved paper needs a new id if its marking scheme or its answer sheet changes.
	moved := d.Printing.Bubbles && (heading != d.Heading || printing.RollDigits != d.Printing.RollDigits)
	if d.Of != "" && (moved || heading.Scheme != d.Scheme) {
		next.assignIDsFrom(0)
	}
	return next.finished()
}

// Seat deals a new exam's papers to students, sets and spares. The first paper keeps its questions, and any further
// papers that are needed are generated to match it. A draft of a saved exam is refused.
func (d *Draft) Seat(ctx context.Context, seating Seating, o Observer) (*Draft, error) {
	if d.Of != "" {
		return nil, errors.New("the papers of a saved exam cannot be dealt again; students and spares can be added")
	}
	next := d.clone()
	next.Printing.Split = d.Printing.Split && len(seating.Students)+seating.Sets > 0
	if err := seating.check(next.Printing, len(d.Papers[0].Questions)); err != nil {
		return nil, err
	}
	// Keep as many of the existing papers as are needed: the teacher may have checked them already.
	versions, _ := d.versions()
	if lacking := seating.versions() - len(versions); lacking > 0 {
		more, err := d.generateMatching(ctx, lacking, o)
		if err != nil {
			return nil, err
		}
		versions = append(versions, more...)
	}
	next.Papers = seating.deal(versions[:seating.versions()], generator.Seed(d.Seed), o)
	return next.finished()
}

// Add puts more questions at the end of every paper.
func (d *Draft) Add(ctx context.Context, section generator.Section, o Observer) (*Draft, error) {
	if section.Count < 1 {
		return nil, errors.New("the number of questions must be 1 or more")
	}
	err := paper.CheckSize(len(d.Papers), len(d.Papers[0].Questions)+min(section.Count, paper.MaxQuestions))
	if err != nil {
		return nil, err
	}
	made, err := d.generateSection(ctx, section, o)
	if err != nil {
		return nil, err
	}
	return d.clone().rearrange(func(paper int, questions []question.Question) []question.Question {
		return append(questions, made[paper].Questions...)
	}).finished()
}

// Move moves a question on every paper, so that Move(5, 1) puts the fifth first. The questions between shift by one.
func (d *Draft) Move(number, to int) (*Draft, error) {
	if err := errors.Join(d.checkNumber(number), d.checkNumber(to)); err != nil {
		return nil, err
	}
	return d.clone().rearrange(func(_ int, questions []question.Question) []question.Question {
		moved := questions[number-1]
		return slices.Insert(slices.Delete(questions, number-1, number), to-1, moved)
	}).finished()
}

// Remove takes a question off every paper.
func (d *Draft) Remove(number int) (*Draft, error) {
	if err := d.checkNumber(number); err != nil {
		return nil, err
	} else if len(d.Papers[0].Questions) == 1 {
		return nil, errors.New("an exam needs at least one question")
	}
	return d.clone().rearrange(func(_ int, questions []question.Question) []question.Question {
		if number < len(questions) { // the section goes on under its title
			questions[number].Title = cmp.Or(questions[number].Title, questions[number-1].Title)
		}
		return slices.Delete(questions, number-1, number)
	}).finished()
}

// SetMarks sets the marks that a question or a part carries, on every paper.
func (d *Draft) SetMarks(label question.Label, marks question.Marks) (*Draft, error) {
	if first := &d.Papers[0]; first.Part(label) == nil {
		return nil, NoQuestion(label, first.Labels())
	}
	return d.clone().alter(label.Number, func(_ int, q *question.Question) { q.Part(label).Marks = marks }).finished()
}

func (d *Draft) checkNumber(number int) error {
	if count := len(d.Papers[0].Questions); number < 1 || number > count {
		return fmt.Errorf("there is no question %d: the exam has %d", number, count)
	}
	return nil
}

// rearrange replaces, in d itself, each paper's questions with what change returns, and renews the papers' ids. change
// is given the paper's index and a copy of its questions. It is not called for a shuffled paper, which is shuffled anew
// from the first paper, since a question may only take the place of one with as many parts.
func (d *Draft) rearrange(change func(paper int, questions []question.Question) []question.Question) *Draft {
	firstOfSet := map[string]int{}
	for i := range d.Papers {
		paper := &d.Papers[i]
		if paper.Order == nil {
			paper.Questions = change(i, slices.Clone(paper.Questions))
			continue
		}
		if firstOfSet[paper.Set] == 0 || paper.Set == "" {
			firstOfSet[paper.Set] = i
		}
		order := shuffled(&d.Papers[0], generator.Seed(d.Seed), firstOfSet[paper.Set])
		paper.Questions, paper.Order = order.Questions, order.Order
	}
	d.assignIDsFrom(0)
	return d
}

// alter changes one question on every paper, in d itself, and renews the papers' ids. number is the question's number
// on the first paper. change is given the paper's index and a copy of the question. Shuffled papers keep their order if
// the question keeps its title and its number of parts.
func (d *Draft) alter(number int, change func(paper int, q *question.Question)) *Draft {
	changed := func(paper int, q question.Question) question.Question {
		q.Parts = slices.Clone(q.Parts)
		change(paper, &q)
		return q
	}
	old := d.Papers[0].Questions[number-1]
	if next := changed(0, old); len(next.Parts) != len(old.Parts) || next.Title != old.Title {
		return d.rearrange(func(paper int, questions []question.Question) []question.Question {
			return slices.Replace(questions, number-1, number, changed(paper, questions[number-1]))
		})
	}
	for i := range d.Papers {
		p, at := &d.Papers[i], placeOf(&d.Papers[i], number)
		q := changed(i, p.Questions[at])
		q.Title = p.Questions[at].Title // a section's title belongs to the place, whichever question is shuffled there
		p.Questions = slices.Replace(slices.Clone(p.Questions), at, at+1, q)
	}
	d.assignIDsFrom(0)
	return d
}

// placeOf returns the index in p.Questions of the question that has the given number, from 1, on the first paper.
func placeOf(p *paper.Paper, number int) int {
	if p.Order != nil {
		return slices.Index(p.Order, number)
	}
	return number - 1
}
