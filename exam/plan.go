package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gametree/generator"
	"gametree/internal/config"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
)

// DefaultCount is the number of questions in a paper if the plan has no count, sections or trees.
const DefaultCount = 10

// Plan is what a teacher asks for. The zero value is the default exam.
type Plan struct {
	Heading paper.Heading
	// SchemeChosen says that the teacher chose the heading's marking scheme. Otherwise it is picked to suit the
	// questions.
	SchemeChosen bool
	// Given holds the fields of the heading, besides the scheme, that the teacher chose, by their keys in exam.toml, such
	// as "title". Those fields are never taken from a file or from the Like exam, even if they are empty.
	Given    map[string]bool
	Printing paper.Printing
	Seed     generator.Seed // if empty, one that nobody can guess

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

// Fill takes from a config file the heading's fields, the seed and the count, where the plan leaves them unset. It
// always takes the file's date, spec, sections and trees.
func (p *Plan) Fill(file config.Exam) {
	p.inherit(file.Heading)
	p.Heading.Date, p.SchemeChosen = file.Heading.Date, p.SchemeChosen || file.SchemeChosen
	if file.PageChosen {
		p.Given = maps.Collect(maps.All(p.Given)) // a copy, which is never nil
		p.Given["page"] = true
	}
	p.Seed, p.Count = cmp.Or(p.Seed, file.Seed), cmp.Or(p.Count, file.Count)
	p.Spec, p.Sections, p.Trees = file.Spec, file.Sections, file.Trees
}

// inherit copies from another heading each field, except the date, that the plan has left empty and not
// marked as given.
func (p *Plan) inherit(from paper.Heading) {
	h := &p.Heading
	fillIn(&h.Title, p.Given["title"], from.Title)
	fillIn(&h.Course, p.Given["course"], from.Course)
	fillIn(&h.Duration, p.Given["duration"], from.Duration)
	fillIn(&h.Instructions, p.Given["instructions"], from.Instructions)
	fillIn(&h.Page, p.Given["page"], from.Page)
	fillIn(&h.Room, p.Given["room"], from.Room)
	fillIn(&h.Scheme, p.SchemeChosen, from.Scheme)
}

func fillIn[T comparable](field *T, given bool, value T) {
	if !given {
		*field = cmp.Or(*field, value)
	}
}

func (p *Plan) seating() Seating { return Seating{p.Students, p.Spares, p.Sets, p.Shuffle} }

// check refuses a plan that contradicts itself or is past a limit.
func (p *Plan) check() error {
	hasSource := p.Trees != nil || p.Bank != ""
	hasSettings := p.Count > 0 || len(p.Sections) > 0 || p.Spec.Given(generator.Settings()...)
	if p.Trees != nil && p.Bank != "" {
		return errors.New("your own trees cannot go with a bank: each would give all the questions")
	} else if p.Like != "" && (hasSource || hasSettings) {
		return errors.New("an exam is repeated question for question, so that cannot go with a count, trees, a bank, " +
			"or settings or sections that choose the questions: change a question afterwards")
	}
	return p.seating().check(p.Printing, p.Count)
}

// sections returns the sections to generate, or one section of Spec if the plan has none. The sections that isOwn
// accepts keep their counts, and the others share the rest of Count in proportion to their own counts.
func (p *Plan) sections(isOwn func(generator.Section) bool, o Observer) ([]generator.Section, error) {
	if len(p.Sections) == 0 {
		count := DefaultCount
		if p.Trees != nil {
			count = len(p.Trees.Sources)
		}
		return []generator.Section{{Spec: p.Spec, Count: cmp.Or(p.Count, count), Trees: p.Trees}}, nil
	}
	needsTree := func(part generator.OwnPart) bool { return part.Kind != nil && part.Tree == nil }
	sections, own, generated := slices.Clone(p.Sections), 0, 0
	for i := range sections {
		section := &sections[i]
		if section.Parts == nil || slices.ContainsFunc(section.Parts, needsTree) {
			section.Trees = cmp.Or(section.Trees, p.Trees)
		}
		if isOwn(*section) {
			own += section.Count
		} else {
			generated += section.Count
		}
	}
	wanted := cmp.Or(p.Count, own+generated) - own
	if wanted < 0 || (wanted == 0) != (generated == 0) {
		return nil, fmt.Errorf("a count of %d cannot be met: it changes only generated sections, and %d of the %d "+
			"questions are your own", p.Count, own, own+generated)
	}
	before, assigned := 0, 0
	for i := range sections {
		if section := &sections[i]; section.Count > 0 && !isOwn(*section) {
			before += section.Count
			section.Count = (2*before*wanted+generated)/(2*generated) - assigned
			assigned += section.Count
		}
		if sections[i].Count == 0 {
			o.Tell(fmt.Sprintf("a count of %d leaves no question for section %d", p.Count, i+1))
		}
	}
	return sections, nil
}

// Make generates the exam of a plan. It writes nothing.
func Make(ctx context.Context, plan Plan, o Observer) (*paper.Exam, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	request, err := plan.request(ctx, o)
	if err != nil {
		return nil, err
	}
	untitled := strings.TrimSpace(plan.Heading.Title) == ""
	if err := plan.Heading.Complete(); err != nil {
		return nil, err
	}
	versions, err := Draw(ctx, plan.Bank, request, o)
	if errors.Is(err, generator.ErrReserved) && plan.Printing.SelfCheck {
		return nil, Refuse(ExcludeExam, "%v", err)
	} else if errors.Is(err, generator.ErrReserved) {
		return nil, Refuse(DropSeed, "%v", err)
	}
	if err != nil {
		return nil, err
	}
	if untitled && slices.ContainsFunc(versions[0].Questions, beyondAlphaBeta) {
		plan.Heading.Title = widerTitle
	}
	if !plan.SchemeChosen {
		plan.Heading.Scheme = question.SchemeFor(versions[0].Questions)
	}
	e := &paper.Exam{Heading: plan.Heading, Seed: string(plan.Seed), Printing: plan.Printing, Excluded: request.Exclude}
	e.Papers = plan.seating().deal(versions, plan.Seed, o)
	if err := prepareToPrint(e); err != nil {
		return nil, err
	}
	e.ID = digest(e)
	return e, nil
}

// widerTitle is the default title of an exam that has a game, or a search other than alpha-beta.
const widerTitle = "Game-Tree Search"

func beyondAlphaBeta(q question.Question) bool {
	return !q.Rules.Textbook() || q.Tree != nil && q.Tree.HasPositions()
}

// request returns the generator's request for the exam's distinct papers, before they are dealt or shuffled. It also
// changes the plan: it picks a seed if there is none, and inherits the heading of the Like exam.
func (p *Plan) request(ctx context.Context, o Observer) (r generator.Request, err error) {
	seedGiven := p.Seed != ""
	p.Seed = cmp.Or(p.Seed, generator.NewSeed())
	r = generator.Request{Papers: p.seating().versions(), Seed: p.Seed, FitsAnswerSheet: answerSheetFilter(p.Printing)}
	r.Sections, err = p.sections(func(s generator.Section) bool { return s.Parts != nil }, o)
	if err != nil {
		return r, err
	}
	excluded, err := readExclusions(ctx, p.Exclude)
	if err != nil {
		return r, err
	}
	if p.Like != "" {
		model, err := Load(p.Like)
		if err != nil {
			return r, err
		}
		p.inherit(model.Latest().Heading)
		p.SchemeChosen, r.Sections = true, generator.Like(&model.Latest().Papers[0])
		excluded.addModel(model)
	}
	r.Exclude = excluded.trees
	r.Reserve = generator.Reserve{Seed: p.Seed, SelfCheck: p.Printing.SelfCheck, Optional: !seedGiven}
	if p.Printing.SelfCheck {
		// If the exam of this seed is excluded, the worksheet shares no tree with it even without the reserve.
		sameSeed := func(e *paper.Exam) bool { return e.Seed == string(p.Seed) }
		r.Reserve.Optional = !seedGiven || slices.ContainsFunc(excluded.exams, sameSeed)
		r.Secrets = generator.SecretsOf(excluded.exams)
		r.Reserve.NoScarce = !r.Reserve.Optional
		r.Seed += "\nself-check"
	}
	return r, paper.CheckSize(p.seating().papers(), r.Count())
}

// Draw makes a request's papers with questions from the bank or exam at the path bank, or new questions if that is "".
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
