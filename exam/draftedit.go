package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gametree/generator"
	"gametree/question"
)

// Revise makes an edit to the draft.
func (d *Draft) Revise(ctx context.Context, edit Edit, o Observer) (*Draft, error) {
	own := newEdition(d.Exam, len(d.base.Editions)+1, digest(d.Exam))
	all := &Exam{Editions: append(slices.Clip(d.base.Editions), own)}
	next, err := all.Revise(ctx, edit, o)
	if err != nil {
		return nil, err
	}
	return d.with(*next.Exam)
}

// with returns the draft with another record, ready to print.
func (d *Draft) with(e question.Exam) (*Draft, error) {
	next := *d
	next.Exam, e.Papers = &e, slices.Clone(e.Papers)
	if !next.SchemeChosen {
		e.Scheme = question.SchemeFor(e.Papers[0].Questions)
	}
	if !e.Printing.Bubbles {
		e.AnswerSheets = nil
		for i := range e.Papers {
			e.Papers[i].AnswerSheet = 0
		}
	}
	return &next, finish(&e, Observer{})
}

// renamed returns papers under ids that no saved edition has.
func (d *Draft) renamed(papers []question.Paper) []question.Paper {
	papers, taken := slices.Clone(papers), paperIDs{}
	for _, edition := range d.base.Editions {
		for id := range edition.papers {
			taken[id] = true
		}
	}
	for i := range papers {
		taken.give(&papers[i], i)
	}
	return papers
}

// Present changes what the sheets say, and what is printed. The heading's scheme counts only if it was chosen.
func (d *Draft) Present(heading question.Heading, schemeChosen bool, printing question.Printing) (*Draft, error) {
	if err := heading.Complete(); err != nil {
		return nil, err
	}
	e, next := *d.Exam, *d
	e.Heading, e.Printing, next.SchemeChosen = heading, printing, schemeChosen
	if err := new(d.Seating().plan(&e)).check(); err != nil {
		return nil, err
	}
	// A paper's id stands for how it is marked and for its answer sheet, whose code covers the heading.
	moved := d.Printing.Bubbles && (heading != d.Heading || printing.RollDigits != d.Printing.RollDigits)
	if d.Of != "" && (moved || heading.Scheme != d.Scheme) {
		e.Papers = d.renamed(e.Papers)
	}
	return next.with(e)
}

func (s Seating) plan(e *question.Exam) Plan {
	return Plan{
		Printing: e.Printing, Seed: generator.Seed(e.Seed),
		Students: s.Students, Spares: s.Spares, Sets: s.Sets, Shuffle: s.Shuffle,
	}
}

// Seat deals papers to a class. The first paper keeps its questions, and the others are made to match it.
func (d *Draft) Seat(ctx context.Context, seating Seating, o Observer) (*Draft, error) {
	if d.Of != "" {
		return nil, errors.New("the papers of a saved exam cannot be dealt again; students and spares can be added")
	} else if seating.Sets < 0 || seating.Spares < 0 {
		return nil, errors.New("the numbers of sets and of spares cannot be negative")
	}
	e := *d.Exam
	e.Printing.Split = e.Printing.Split && len(seating.Students)+seating.Sets > 0
	plan := seating.plan(&e)
	plan.Count = len(e.Papers[0].Questions)
	if err := plan.check(); err != nil {
		return nil, err
	}
	// Papers that have been looked over stay, as far as there is a place for them.
	models, wanted := d.models(), cmp.Or(plan.Sets, plan.papers())
	if plan.Shuffle {
		wanted = 1
	}
	models = models[:min(wanted, len(models))]
	if len(models) < wanted {
		more, err := d.matching(ctx, wanted-len(models), o)
		if err != nil {
			return nil, err
		}
		models = append(models, more...)
	}
	noteRepeats(models, o)
	e.Papers = plan.deal(models)
	return d.with(e)
}

// models returns the questions of each paper that has others than those before it.
func (d *Draft) models() []question.Paper {
	group, _ := (&reviser{Exam: d.Exam}).groups()
	var models []question.Paper
	for i, paper := range d.Papers {
		if group[i] == len(models) {
			models = append(models, question.Paper{Questions: paper.Questions})
		}
	}
	return models
}

// request begins a request for questions that the draft does not have.
func (d *Draft) request(papers int, sections ...generator.Section) generator.Request {
	trees := &question.Fingerprints{}
	d.base.addTrees(trees)
	addTrees(trees, d.Papers)
	seed := generator.Seed(fmt.Sprint(d.Seed, "\nmore after ", digest(d.Exam)))
	if d.Printing.SelfCheck {
		seed = selfCheckSeed(seed)
	}
	return generator.Request{
		Sections: sections, Papers: papers, Seed: seed, Exclude: trees, Holds: holds(d.Printing),
	}
}

// matching returns more papers like the first.
func (d *Draft) matching(ctx context.Context, count int, o Observer) ([]question.Paper, error) {
	request := d.request(count, generator.Like(&d.Papers[0])...)
	request.Matching = true
	papers, err := Draw(ctx, "", request, o)
	if err != nil && ctx.Err() == nil { // there are too few trees, which noteRepeats says
		request.Exclude = nil
		return Draw(ctx, "", request, o)
	}
	return papers, err
}

// Add puts more questions at the end of every paper.
func (d *Draft) Add(ctx context.Context, section generator.Section, o Observer) (*Draft, error) {
	if section.Count < 1 {
		return nil, errors.New("the number of questions must be 1 or more")
	}
	err := question.CheckSize(len(d.Papers), len(d.Papers[0].Questions)+min(section.Count, question.MaxQuestions))
	if err != nil {
		return nil, err
	}
	made, err := d.draw(ctx, section, o)
	if err != nil {
		return nil, err
	}
	return d.rearranged(func(paper int, questions []question.Question) []question.Question {
		return append(questions, made[paper]...)
	})
}

// Exchange puts another question in one's place on every paper. Unlike an Edit's, it takes nothing from the old
// one but its marks, and those only if it has as many parts.
func (d *Draft) Exchange(ctx context.Context, number int, section generator.Section, o Observer) (*Draft, error) {
	if err := d.has(number); err != nil {
		return nil, err
	} else if section.Count != 1 {
		return nil, fmt.Errorf("one question cannot be exchanged for %d", section.Count)
	}
	if old := &d.Papers[0].Questions[number-1]; len(old.Parts) == max(1, len(section.Spec.Parts)) {
		section.Marks = old.Marks()
	}
	made, err := d.draw(ctx, section, o)
	if err != nil {
		return nil, err
	}
	return d.rearranged(func(paper int, questions []question.Question) []question.Question {
		return slices.Replace(questions, number-1, number, made[paper]...)
	})
}

// draw makes a section's questions for each paper. Papers that share their questions share these too.
func (d *Draft) draw(ctx context.Context, section generator.Section, o Observer) ([][]question.Question, error) {
	group, groups := (&reviser{Exam: d.Exam}).groups()
	request := d.request(groups, section)
	if section.Trees != nil { // she may well ask twice about one tree
		request.Exclude = nil
	}
	made, err := Draw(ctx, "", request, o)
	if err != nil {
		return nil, err
	}
	byPaper := make([][]question.Question, len(group))
	for i := range byPaper {
		byPaper[i] = made[group[i]].Questions
	}
	return byPaper, nil
}

// Move gives a question another number, on every paper.
func (d *Draft) Move(number, to int) (*Draft, error) {
	if err := errors.Join(d.has(number), d.has(to)); err != nil {
		return nil, err
	}
	return d.rearranged(func(_ int, questions []question.Question) []question.Question {
		moved := questions[number-1]
		return slices.Insert(slices.Delete(questions, number-1, number), to-1, moved)
	})
}

// Remove takes a question off every paper.
func (d *Draft) Remove(number int) (*Draft, error) {
	if err := d.has(number); err != nil {
		return nil, err
	} else if len(d.Papers[0].Questions) == 1 {
		return nil, errors.New("an exam needs at least one question")
	}
	return d.rearranged(func(_ int, questions []question.Question) []question.Question {
		return slices.Delete(questions, number-1, number)
	})
}

// Weigh sets the marks that a question or a part carries, on every paper.
func (d *Draft) Weigh(label question.Label, marks question.Marks) (*Draft, error) {
	labels := d.Papers[0].Labels()
	if !slices.Contains(labels, label) {
		return nil, noQuestion(label, labels)
	}
	e := *d.Exam
	e.Papers = slices.Clone(e.Papers)
	for i := range e.Papers {
		paper, place := &e.Papers[i], label.Number-1
		if paper.Order != nil {
			place = slices.Index(paper.Order, label.Number)
		}
		paper.Questions = slices.Clone(paper.Questions)
		q := &paper.Questions[place]
		q.Parts = slices.Clone(q.Parts)
		q.Parts[max(0, label.Part-1)].Marks = marks
	}
	e.Papers = d.renamed(e.Papers)
	return d.with(e)
}

func (d *Draft) has(number int) error {
	if count := len(d.Papers[0].Questions); number < 1 || number > count {
		return fmt.Errorf("there is no question %d: the exam has %d", number, count)
	}
	return nil
}

// rearranged returns the draft with each paper's questions changed. change is given a copy, in the first paper's
// order. Shuffled papers are shuffled anew, since a question may only take the place of one with as many parts.
func (d *Draft) rearranged(change func(paper int, questions []question.Question) []question.Question) (*Draft, error) {
	e := *d.Exam
	e.Papers = slices.Clone(e.Papers)
	firstOfSet := map[string]int{}
	for i := range e.Papers {
		paper := &e.Papers[i]
		if paper.Order == nil {
			paper.Questions = change(i, slices.Clone(paper.Questions))
			continue
		}
		if firstOfSet[paper.Set] == 0 || paper.Set == "" {
			firstOfSet[paper.Set] = i
		}
		order := shuffled(&e.Papers[0], generator.Seed(e.Seed), firstOfSet[paper.Set])
		paper.Questions, paper.Order = order.Questions, order.Order
	}
	e.Papers = d.renamed(e.Papers)
	return d.with(e)
}
