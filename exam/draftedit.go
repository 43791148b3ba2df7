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

// Seat gives papers to a class. The first paper keeps its questions, and the others are made to match it.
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
	next := d.clone()
	next.rearrange(func(paper int, questions []question.Question) []question.Question {
		return append(questions, made[paper].Questions...)
	})
	return next.finished()
}

// Exchange replaces a question on every paper. Unlike an Edit, it inherits no settings from the old question, but it
// keeps the teacher's words around the question, and the marks: each part's if both questions have equally many parts,
// and otherwise the total.
func (d *Draft) Exchange(ctx context.Context, number int, section generator.Section, o Observer) (*Draft, error) {
	if err := d.checkNumber(number); err != nil {
		return nil, err
	} else if section.Count != 1 {
		return nil, fmt.Errorf("one question cannot be exchanged for %d", section.Count)
	}
	old := &d.Papers[0].Questions[number-1]
	section.Marks, section.Setting = old.Marks(), old.Setting
	made, err := d.generateSection(ctx, section, o)
	if err != nil {
		return nil, err
	}
	for i := range made {
		fresh := made[i].Questions[0]
		fresh.Parts = slices.Clone(fresh.Parts)
		for j := 0; len(fresh.Parts) == len(old.Parts) && j < len(old.Parts); j++ {
			fresh.Parts[j].Marks = old.Parts[j].Marks
		}
		made[i].Questions = []question.Question{fresh}
	}
	next := d.clone()
	next.put(number, made)
	return next.finished()
}

// exchange puts a section's question on every paper, in place of the question that has the given number on the first
// paper.
func (d *Draft) exchange(ctx context.Context, number int, section generator.Section, o Observer) error {
	made, err := d.generateSection(ctx, section, o)
	if err != nil {
		return err
	}
	d.put(number, made)
	return nil
}

// put gives each paper the one question of made's paper at the same index, in place of the question with a number.
func (d *Draft) put(number int, made []paper.Paper) {
	old, next := &d.Papers[0].Questions[number-1], &made[0].Questions[0]
	if len(next.Parts) != len(old.Parts) || next.Title != old.Title {
		d.rearrange(func(paper int, questions []question.Question) []question.Question {
			return slices.Replace(questions, number-1, number, made[paper].Questions...)
		})
		return
	}
	for i := range d.Papers {
		paper, fresh := &d.Papers[i], made[i].Questions
		if paper.Order != nil {
			purpose := fmt.Sprint("options ", fresh[0].ID, paper.Set, paper.Order)
			fresh, _ = generator.Shuffled(&made[i], generator.Seed(d.Seed).Rand(purpose))
		}
		place := ownQuestion(paper, number)
		title := place.Title // which on a shuffled paper stands before whichever question comes first
		*place = fresh[0]
		place.Title = title
	}
	d.assignIDsFrom(0)
}

// ownQuestion returns a paper's question that has the given number on the first paper. It first copies the paper's
// list of questions, so that the caller may change the result.
func ownQuestion(paper *paper.Paper, number int) *question.Question {
	paper.Questions = slices.Clone(paper.Questions)
	if paper.Order != nil {
		return &paper.Questions[slices.Index(paper.Order, number)]
	}
	return &paper.Questions[number-1]
}

// Move gives a question another number, on every paper.
func (d *Draft) Move(number, to int) (*Draft, error) {
	if err := errors.Join(d.checkNumber(number), d.checkNumber(to)); err != nil {
		return nil, err
	}
	next := d.clone()
	next.rearrange(func(_ int, questions []question.Question) []question.Question {
		moved := questions[number-1]
		return slices.Insert(slices.Delete(questions, number-1, number), to-1, moved)
	})
	return next.finished()
}

// Remove takes a question off every paper.
func (d *Draft) Remove(number int) (*Draft, error) {
	if err := d.checkNumber(number); err != nil {
		return nil, err
	} else if len(d.Papers[0].Questions) == 1 {
		return nil, errors.New("an exam needs at least one question")
	}
	next := d.clone()
	next.rearrange(func(_ int, questions []question.Question) []question.Question {
		if number < len(questions) { // the section goes on under its title
			questions[number].Title = cmp.Or(questions[number].Title, questions[number-1].Title)
		}
		return slices.Delete(questions, number-1, number)
	})
	return next.finished()
}

// SetMarks sets the marks that a question or a part carries, on every paper.
func (d *Draft) SetMarks(label question.Label, marks question.Marks) (*Draft, error) {
	if first := &d.Papers[0]; first.Part(label) == nil {
		return nil, NoQuestion(label, first.Labels())
	}
	next := d.clone()
	for i := range next.Papers {
		q := ownQuestion(&next.Papers[i], label.Number)
		q.Parts = slices.Clone(q.Parts)
		q.Part(label).Marks = marks
	}
	next.assignIDsFrom(0)
	return next.finished()
}

func (d *Draft) checkNumber(number int) error {
	if count := len(d.Papers[0].Questions); number < 1 || number > count {
		return fmt.Errorf("there is no question %d: the exam has %d", number, count)
	}
	return nil
}

// rearrange changes each paper's questions. change is given a copy, in the first paper's order.
// Shuffled papers are shuffled anew, since a question may only take the place of one with as many parts.
func (d *Draft) rearrange(change func(paper int, questions []question.Question) []question.Question) {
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
}
