package exam

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
)

// Seating says who gets which paper.
type Seating struct {
	Students []paper.Student
	Spares   int
	Sets     int // 0 gives each student a paper of their own
	Shuffle  bool
}

// Seating returns who got which of the edition's papers.
func (e *Edition) Seating() Seating {
	return Seating{Students: e.Students(), Spares: len(e.spares), Sets: len(e.sets), Shuffle: e.Shuffled()}
}

// Seating returns who gets which of the draft's papers.
func (d *Draft) Seating() Seating {
	seating := newEdition(d.Exam, 0, "").Seating()
	if d.Rostered() && seating.Sets == 0 && OnePaper(d.Exam) {
		seating.Sets = 1
	}
	return seating
}

// OnePaper reports whether everyone gets the same questions in the same order, under no set's letter.
func OnePaper(e *paper.Exam) bool {
	return !slices.ContainsFunc(e.Papers, func(p paper.Paper) bool {
		return p.Set != "" || p.Order != nil || !p.SameQuestions(&e.Papers[0])
	})
}

var errSelfCheckForClass = errors.New(
	"self-check cannot go with a roster or sets: the file would let each student work out every key")

// refuseOnePaper returns the error for asking a one-paper exam for what needs several papers, such as "shuffling".
func refuseOnePaper(what string) error {
	return Refuse(GiveClass, "there is only one paper, and %s needs several", what)
}

// check refuses a seating that contradicts itself or the printing options, or that makes the exam too large. questions
// is the number of questions on each paper.
func (s Seating) check(printing paper.Printing, questions int) error {
	switch forClass := len(s.Students) > 0 || s.Sets > 0; {
	case s.Sets < 0 || s.Spares < 0:
		return errors.New("the numbers of sets and of spares cannot be negative")
	case forClass && printing.SelfCheck:
		return errSelfCheckForClass
	case !forClass && s.Shuffle:
		return refuseOnePaper("shuffling")
	case !forClass && printing.Split:
		return refuseOnePaper("a file for each student")
	}
	return paper.CheckSize(max(s.papers(), s.Sets), questions)
}

// papers returns how many papers are to be printed.
func (s Seating) papers() int {
	if len(s.Students) > 0 {
		return len(s.Students) + min(s.Spares, paper.MaxQuestions)
	}
	return max(1, s.Sets)
}

// versions returns how many papers have to be generated. The exam's other papers are copies or shuffles of them.
func (s Seating) versions() int {
	if s.Shuffle {
		return 1
	}
	return cmp.Or(s.Sets, s.papers())
}

// deal returns an exam's papers. It gives the generated papers in versions to the students and spares in turn, shuffles
// them if s.Shuffle is set, and gives each paper an id of its own.
func (s Seating) deal(versions []paper.Paper, seed generator.Seed, o Observer) []paper.Paper {
	noteRepeats(versions, o)
	papers, ids := make([]paper.Paper, s.papers()), paperIDs{}
	for i := range papers {
		switch {
		case s.Sets > 0 && i >= s.Sets:
			papers[i] = papers[i%s.Sets]
		case s.Shuffle && i > 0:
			papers[i] = shuffled(&versions[0], seed, i)
		default:
			papers[i] = versions[i%len(versions)]
		}
		papers[i].Student = nil
		papers[i].Set = ""
		if oneForAll := s.Sets == 1 && len(s.Students) > 0; s.Sets > 0 && !oneForAll {
			papers[i].Set = setName(i % s.Sets)
		}
		if i < len(s.Students) {
			papers[i].Student = new(s.Students[i])
		}
		ids.give(&papers[i], i)
	}
	return papers
}

// noteRepeats tells the teacher if papers that should differ have questions in common.
func noteRepeats(versions []paper.Paper, o Observer) {
	generated := func(q question.Question) bool { return !q.Own }
	if len(versions) > 1 && !slices.ContainsFunc(versions[0].Questions, generated) {
		o.Tell("every question is on a tree of your own, so the papers are all the same unless they are shuffled")
	}
	if shared := (&paper.Exam{Papers: versions}).Shared(); shared > 0 {
		o.Tell(fmt.Sprintf("the specification allows too few trees for every paper to differ: %s also in an earlier paper",
			question.Count(shared, "question is", "questions are")))
	}
}

// shuffled returns the first paper with its questions and options in another order, to be the exam's i-th paper.
func shuffled(first *paper.Paper, seed generator.Seed, i int) paper.Paper {
	rng := seed.Rand(fmt.Sprint("order ", i))
	var paper paper.Paper
	for range 20 { // a short paper often comes out in its old order
		paper.Questions, paper.Order = generator.Shuffled(first, rng)
		if len(first.Questions) <= 1 || !slices.IsSorted(paper.Order) {
			break
		}
	}
	for n := range paper.Order {
		paper.Order[n]++
	}
	return paper
}

// paperIDs holds the ids that are taken.
type paperIDs map[paper.ID]bool

// give gives the i-th paper of an exam an id that is not taken.
func (taken paperIDs) give(p *paper.Paper, i int) {
	p.ID = paper.NewID(p.Questions, i)
	for taken[p.ID] {
		i += paper.MaxPapers
		p.ID = paper.NewID(p.Questions, i)
	}
	taken[p.ID] = true
}
