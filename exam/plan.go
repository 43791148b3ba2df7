package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
)

// DefaultCount is the number of questions in a paper that was given none.
const DefaultCount = 10

// Plan is what a teacher asks for. The zero value is the default exam.
type Plan struct {
	Heading paper.Heading
	// SchemeChosen says that the teacher chose the heading's marking scheme. Otherwise it is picked to suit the
	// questions.
	SchemeChosen bool
	// These say that the heading's page size, room to work and instructions override those of the Like exam.
	PageChosen, RoomChosen, InstructionsChosen bool
	Printing                                   paper.Printing
	Seed                                       generator.Seed // if empty, one that nobody can guess

	// Spec says which questions are wanted, where there are no sections.
	Spec     generator.Spec
	Sections []generator.Section
	// Count is the questions in each paper, shared among any sections in proportion. 0 keeps the sections' own counts.
	Count   int
	Trees   *generator.OwnTrees // the teacher's own, for the sections that have none
	Bank    string              // the path of a bank or an exam to draw the questions from
	Like    string              // the path of an exam whose structure to repeat
	Exclude []string            // the paths of exams and banks whose trees to avoid

	Students []paper.Student
	Spares   int  // unnamed papers, after the students'
	Sets     int  // 0 gives each student a paper of their own
	Shuffle  bool // the papers or sets have the same questions, in other orders
}

func (p *Plan) has(option Option) bool {
	return [...]bool{
		WithRoster: len(p.Students) > 0, WithSets: p.Sets > 0, WithSelfCheck: p.Printing.SelfCheck,
		WithTrees: p.Trees != nil, WithBank: p.Bank != "", WithModel: p.Like != "", WithCount: p.Count > 0,
		WithSettings: len(p.Sections) > 0 || p.Spec.Given(generator.Settings()...),
		WithShuffle:  p.Shuffle, WithSplit: p.Printing.Split,
	}[option]
}

const whySelfCheck = "the file would let each student work out every key"

// check refuses a plan that contradicts itself or is past a limit.
func (p *Plan) check() error {
	const repeated = "the exam is repeated question for question; change one afterwards"
	for _, c := range []Conflict{
		{WithSelfCheck, WithRoster, whySelfCheck}, {WithSelfCheck, WithSets, whySelfCheck},
		{WithTrees, WithBank, "each would give all the questions"},
		{WithModel, WithTrees, repeated}, {WithModel, WithCount, repeated}, {WithModel, WithSettings, repeated},
		{WithModel, WithBank, "its trees are made to match"},
	} {
		if p.has(c.One) && p.has(c.Other) {
			return &c
		}
	}
	for _, option := range []Option{WithShuffle, WithSplit} {
		if p.has(option) && !p.has(WithRoster) && !p.has(WithSets) {
			return Refuse(GiveClass, "there is only one paper, and %s needs several", option)
		}
	}
	own, all := p.ownQuestions(), (&generator.Request{Sections: p.Sections}).Count()
	if tooMany := own == all && p.Count > own; own > 0 && p.Count > 0 && (p.Count < own || tooMany) {
		return fmt.Errorf("a count of %d cannot be met: it changes only generated sections, and %d of the %d "+
			"questions are your own", p.Count, own, all)
	}
	return paper.CheckSize(max(p.papers(), p.Sets), p.Count)
}

// papers returns how many papers are to be printed.
func (p *Plan) papers() int {
	if len(p.Students) > 0 {
		return len(p.Students) + min(p.Spares, paper.MaxQuestions)
	}
	return max(1, p.Sets)
}

// sections returns the sections to generate, with Count shared among them.
func (p *Plan) sections() []generator.Section {
	if len(p.Sections) == 0 {
		count := DefaultCount
		if p.Trees != nil {
			count = len(p.Trees.Sources)
		}
		return []generator.Section{{Spec: p.Spec, Count: cmp.Or(p.Count, count), Trees: p.Trees}}
	}
	sections := slices.Clone(p.Sections)
	own := p.ownQuestions()
	total, wanted := (&generator.Request{Sections: sections}).Count()-own, p.Count-own
	before, assigned := 0, 0
	for i := range sections {
		section := &sections[i]
		hasKind := slices.ContainsFunc(
			section.Parts,
			func(o generator.OwnPart) bool { return o.Kind != nil && o.Tree == nil },
		)
		if section.Parts == nil || hasKind {
			section.Trees = cmp.Or(section.Trees, p.Trees)
		}
		if p.Count > 0 && section.Parts == nil {
			before += section.Count
			section.Count = (2*before*wanted+total)/(2*total) - assigned
			assigned += section.Count
		}
	}
	return sections
}

// ownQuestions returns how many questions the teacher wrote part by part. A Count does not change that.
func (p *Plan) ownQuestions() (count int) {
	for _, section := range p.Sections {
		if section.Parts != nil {
			count += section.Count
		}
	}
	return count
}

// Make generates the exam of a plan. It writes nothing.
func Make(ctx context.Context, plan Plan, o Observer) (*paper.Exam, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	model, err := plan.inherit()
	if err != nil {
		return nil, err
	}
	untitled := strings.TrimSpace(plan.Heading.Title) == ""
	if err := plan.Heading.Complete(); err != nil {
		return nil, err
	}
	request, err := plan.request(ctx, model, o)
	if err != nil {
		return nil, err
	}
	models, err := Draw(ctx, plan.Bank, request, o)
	if errors.Is(err, generator.ErrReserved) && plan.Printing.SelfCheck {
		return nil, Refuse(ExcludeExam, "%v", err)
	} else if errors.Is(err, generator.ErrReserved) {
		return nil, Refuse(DropSeed, "%v", err)
	}
	if err != nil {
		return nil, err
	}
	noteRepeats(models, o)
	if untitled && slices.ContainsFunc(models[0].Questions, beyondAlphaBeta) {
		plan.Heading.Title = widerTitle
	}
	if !plan.SchemeChosen {
		plan.Heading.Scheme = question.SchemeFor(models[0].Questions)
	}
	e := &paper.Exam{Heading: plan.Heading, Seed: string(plan.Seed), Printing: plan.Printing, Excluded: request.Exclude}
	e.Papers = plan.assignPapers(models)
	if err := prepareToPrint(e); err != nil {
		return nil, err
	}
	e.ID = digest(e)
	return e, nil
}

// inherit loads the exam that the plan repeats, if any, and copies from its heading the fields that the plan does not
// set.
func (p *Plan) inherit() (*Exam, error) {
	if p.Like == "" {
		return nil, nil
	}
	model, err := Load(p.Like)
	if err != nil {
		return nil, err
	}
	latest := model.Latest()
	p.Heading.Title, p.Heading.Course = cmp.Or(p.Heading.Title, latest.Title), cmp.Or(p.Heading.Course, latest.Course)
	p.Heading.Duration = cmp.Or(p.Heading.Duration, latest.Duration)
	if !p.SchemeChosen {
		p.Heading.Scheme, p.SchemeChosen = latest.Scheme, true
	}
	if !p.PageChosen {
		p.Heading.Page = latest.Page
	}
	if !p.RoomChosen {
		p.Heading.Room = latest.Room
	}
	if !p.InstructionsChosen {
		p.Heading.Instructions = cmp.Or(p.Heading.Instructions, latest.Instructions)
	}
	return model, nil
}

// widerTitle is the default title of an exam that has a game, or a search other than alpha-beta.
const widerTitle = "Game-Tree Search"

func beyondAlphaBeta(q question.Question) bool {
	return !q.Rules.Textbook() || q.Tree != nil && q.Tree.HasPositions()
}

// request returns the generator's request for the papers that differ in their questions. It gives the plan a seed if
// it has none.
func (p *Plan) request(ctx context.Context, model *Exam, o Observer) (generator.Request, error) {
	seedGiven := p.Seed != ""
	p.Seed = cmp.Or(p.Seed, generator.NewSeed())
	r := generator.Request{Sections: p.sections(), Papers: cmp.Or(p.Sets, p.papers()), Seed: p.Seed}
	if p.Shuffle {
		r.Papers = 1
	}
	r.FitsAnswerSheet = answerSheetFilter(p.Printing)
	for i, section := range r.Sections {
		if section.Count == 0 {
			o.Tell(fmt.Sprintf("a count of %d leaves no question for section %d", p.Count, i+1))
		}
	}
	excluded, err := readExclusions(ctx, p.Exclude)
	if err != nil {
		return r, err
	}
	r.Exclude = excluded.trees
	if model != nil {
		latest := model.Latest()
		r.Sections = generator.Like(&latest.Papers[0])
		r.Exclude = r.Exclude.With(model.trees()...).With(latest.Excluded...)
		for _, edition := range model.Editions {
			if isSecret(edition.Exam) {
				excluded.exams = append(excluded.exams, edition.Exam)
			}
		}
	}
	r.Reserve = generator.Reserve{Seed: p.Seed, SelfCheck: p.Printing.SelfCheck, Optional: !seedGiven}
	if p.Printing.SelfCheck {
		// If the exam of this seed is excluded, the worksheet shares no tree with it even without the reserve.
		sameSeed := func(e *paper.Exam) bool { return e.Seed == string(p.Seed) }
		r.Reserve.Optional = !seedGiven || slices.ContainsFunc(excluded.exams, sameSeed)
		r.Secrets = generator.SecretsOf(excluded.exams)
		r.Reserve.NoScarce = !r.Reserve.Optional
		r.Seed += "\nself-check"
	}
	return r, paper.CheckSize(p.papers(), r.Count())
}

// Draw makes papers from the bank at a path, or afresh if the path is empty.
func Draw(ctx context.Context, bank string, request generator.Request, o Observer) ([]paper.Paper, error) {
	request.Progress, request.Note = o.Stage("Choosing trees", request.Papers).Step, o.Note
	request.CheckTree = layout.Printable
	unrecorded := func(s generator.Section) bool { return s.Like != nil && s.Like.Spec == nil }
	if slices.ContainsFunc(request.Sections, unrecorded) {
		o.Tell("the exam does not record the values and ties that it was asked for, so new trees have the defaults")
	}
	if bank == "" {
		return generator.Papers(ctx, request)
	}
	source, err := Open(bank)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if request.Reserve.SelfCheck && isSecret(source.Exam) {
		return nil, fmt.Errorf("%s is an exam, and a self-check sheet drawn from it would give students its keys", bank)
	}
	return generator.PapersFrom(source.CheckedQuestions(ctx), request)
}

// noteRepeats tells the teacher if papers that should differ have questions in common.
func noteRepeats(models []paper.Paper, o Observer) {
	generated := func(q question.Question) bool { return !q.Own }
	if len(models) > 1 && !slices.ContainsFunc(models[0].Questions, generated) {
		o.Tell("every question is on a tree of your own, so the papers are all the same unless they are shuffled")
	}
	if shared := (&paper.Exam{Papers: models}).Shared(); shared > 0 {
		o.Tell(fmt.Sprintf("the specification allows too few trees for every paper to differ: %s also in an earlier paper",
			question.Count(shared, "question is", "questions are")))
	}
}

// prepareToPrint checks that a self-check worksheet can grade every question, and lays out any answer sheets.
func prepareToPrint(e *paper.Exam) error {
	foreign := func(part question.Part) bool { return part.Solved() && !part.Checkable() }
	for n, q := range e.Papers[0].Questions {
		if e.Printing.SelfCheck && slices.ContainsFunc(q.Parts, foreign) {
			return fmt.Errorf("question %d has statements that gametree did not write, "+
				"so a self-check worksheet could not grade it without its key", n+1)
		}
	}
	if e.Printing.Bubbles {
		return layOutSheets(e)
	}
	return nil
}
