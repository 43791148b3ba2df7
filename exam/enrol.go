package exam

import (
	"context"
	"slices"

	"gametree/generator"
	"gametree/question/paper"
)

// enrol corrects the draft's students from a class list, in d itself. It then appends a paper for each listed student
// who has none, and as many unnamed papers as spares says.
func (d *Draft) enrol(ctx context.Context, list []paper.Student, spares int, o Observer) error {
	students := classList{list, o}.merge(d.Papers)
	count := len(students) + min(spares, paper.MaxQuestions)
	switch {
	case count == 0:
		return nil
	case d.Printing.SelfCheck:
		return errSelfCheckForClass
	case len(students) == 0 && !d.Rostered():
		return Refuse(GiveClass, "spares go with a roster, and the exam has none")
	}
	if err := paper.CheckSize(len(d.Papers)+count, len(d.Papers[0].Questions)); err != nil {
		return err
	}
	papers, err := d.morePapers(ctx, count, o)
	if err != nil {
		return err
	}
	for i, paper := range papers {
		paper.Student = nil
		if i < len(students) {
			paper.Student = &students[i]
		}
		d.Papers = append(d.Papers, paper)
	}
	d.assignIDsFrom(len(d.Papers) - count)
	return nil
}

// morePapers returns count more papers, made as the existing ones were: the next sets in turn, copies or shuffles of
// the first paper, or papers on new trees that match the first.
func (d *Draft) morePapers(ctx context.Context, count int, o Observer) ([]paper.Paper, error) {
	var papers []paper.Paper
	if sets, assigned := d.sharedPapers(); len(sets) > 0 {
		for i := range count {
			papers = append(papers, sets[(assigned+i)%len(sets)])
		}
		return papers, nil
	}
	if len(d.Papers) > 1 && OnePaper(d.Exam) {
		return slices.Repeat(d.Papers[:1], count), nil
	}
	if !d.Seating().Shuffle {
		return d.generateMatching(ctx, count, o)
	}
	for i := range count {
		papers = append(papers, shuffled(&d.Papers[0], generator.Seed(d.Seed), len(d.Papers)+i))
	}
	return papers, nil
}

// sharedPapers returns the papers that students get in turn, which are the sets or the papers printed before there was
// a roster. It also returns how many students have a paper.
func (d *Draft) sharedPapers() (sets []paper.Paper, assigned int) {
	for _, given := range d.Papers {
		if given.Student != nil {
			assigned++
		}
		newSet := given.Set != "" && !slices.ContainsFunc(sets, func(p paper.Paper) bool { return p.Set == given.Set })
		if newSet || assigned == 0 {
			sets = append(sets, given)
		}
	}
	return sets, assigned
}
