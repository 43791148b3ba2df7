package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/textfile"
	"gametree/internal/ui/console"
	"gametree/practice"
	"gametree/practice/learn"
	"gametree/question"
	"gametree/question/paper"
)

type practiceOptions struct {
	spec                 generator.Spec
	seed                 generator.Seed
	count                int
	from, trees, history string
	plain                bool // none of --from, --trees, --review and the spec's flags was given
	encoding             textfile.Encoding
	mock, review, past   bool
	time                 time.Duration
}

func (a *app) practice() *cobra.Command {
	var o practiceOptions
	var settings specFlags
	choosers := append([]string{"mock", "from", "trees"}, specFlagNames()...)
	cmd := &cobra.Command{
		Use:     "practice",
		Aliases: []string{"practise"},
		Short:   "Practise in the terminal, with marking and feedback at once",
		Long: `Answer fresh questions. Each is marked at once, and a miss is explained.
Type hint, skip or quit at any time. It adapts: it returns to your weak kinds and
recent mistakes, and gets harder as you improve. No flag is needed.

New to minimax or alpha-beta? Start with gametree learn.`,
		Example: `  gametree practice
  gametree practice --past
  gametree practice --review
  gametree practice --mock
  gametree practice --kind pruned-leaves --difficulty easy --count 5
  gametree practice --trees '[[3,5],[2,8,1]]'`,
		Args: cobra.MatchAll(
			argCount(0, 0),
			requireWith("mock", "time"),
			refuseWith("trees", "questions come from one or the other", "from"),
			refuseWith("past", "the questions are the exams' own", append([]string{"review"}, choosers...)...),
			refuseWith("review", "a review asks the sorts of question that you missed", choosers...),
		),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			o.spec, o.seed = settings.applyTo(generator.Spec{}), cmp.Or(o.seed, generator.NewSeed())
			o.plain = len(settings) == 0 && o.from+o.trees == "" && !o.review
			if o.mock {
				return a.runMock(interruptible(), &o)
			}
			return a.runPractice(interruptible(), &o)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&o.count, "count", 0, "`N` questions (default until you quit; 10 in a mock)")
	flags.BoolVar(&o.past, "past", false, "answer the real questions of GATE and UGC NET")
	flags.BoolVar(&o.review, "review", false, "go back over what you missed, on fresh trees")
	flags.BoolVar(&o.mock, "mock", false, "sit a timed test with GATE's forms, marking and pace")
	flags.Func("time", "the mock's `TIME`, as in 20m (default 1.8 min a mark)", func(text string) (err error) {
		o.time, err = time.ParseDuration(text)
		if err != nil || o.time <= 0 {
			return errors.New("give a time with its unit, as in 20m or 90s")
		}
		return nil
	})
	groupFlags(cmd, "")
	flags.StringVar(&o.from, "from", "", "draw the questions from a `BANK`")
	flags.StringVar(&o.trees, "trees", "", "your own `TREES`: a file of them, or one in quotes")
	flags.Var(&o.encoding, "encoding", "the encoding of that file, if it is not UTF-8")
	flags.StringVar((*string)(&o.seed), "seed", "", "any `TEXT`; with the same history, the same questions")
	addHistoryFlag(cmd, &o.history)
	groupFlags(cmd, "Sources and history")
	settings = addQuestionFlags(cmd)
	leadWith(cmd, "kind", "syllabus", "difficulty")
	return cmd
}

func (a *app) runPractice(ctx context.Context, o *practiceOptions) error {
	student := a.openSession(o.history)
	defer student.close()
	drill := console.Drill{Session: student.Session, Count: o.count, Review: o.review}
	talk := a.console(ctx)
	if o.past {
		return talk.Past(student.Session, o.count, o.seed.Rand("past"))
	}
	if course := learn.Open(student.Session); o.plain && a.interactive && course.FirstVisit() {
		if practise, err := talk.Welcome(course); !practise {
			return err
		}
	}
	var err error
	switch {
	case o.review:
		drill.Picker = student.Reviewer(o.seed.Rand("review"))
	case o.from != "":
		drill.Picker, err = o.deckFromBank(ctx)
	case o.trees != "":
		var paper *paper.Paper
		paper, err = a.paperOnTrees(o)
		if err == nil {
			drill.Picker, drill.Count = practice.Deck(paper.Questions), len(paper.Questions)
		}
	default:
		drill.Picker, err = practice.NewPicker(o.spec, o.seed.Rand("practice"))
	}
	if err != nil {
		return err
	}
	return talk.Practise(drill)
}

func (o *practiceOptions) deckFromBank(ctx context.Context) (practice.Picker, error) {
	const maxQuestions = 1000
	source, err := exam.Open(o.from)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	sample := generator.NewSample(o.spec, min(cmp.Or(o.count, maxQuestions), paper.MaxQuestions), o.seed)
	for entry, err := range source.CheckedQuestions(ctx) {
		if err != nil {
			return nil, err
		}
		sample.Offer(&entry.Question)
	}
	var deck []question.Question
	for _, q := range sample.Questions() {
		deck = append(deck, *q)
	}
	if len(deck) == 0 {
		return nil, fmt.Errorf("%s: no question in it matches the specification", source.Path)
	}
	return practice.Deck(deck), nil
}

func (a *app) paperOnTrees(o *practiceOptions) (made *paper.Paper, err error) {
	err = a.withTrees(o.trees, &o.encoding, func(text string) (err error) {
		made, err = practice.OnTrees(text, o.spec, o.count, o.seed, a.note)
		return err
	})
	return made, err
}

func (a *app) runMock(ctx context.Context, o *practiceOptions) (err error) {
	o.spec, err = practice.MockSpec(o.spec)
	if err != nil {
		return fmt.Errorf("%w: add --form written to have it in a mock test", err)
	}
	student, talk := a.openSession(o.history), a.console(ctx)
	defer student.close()
	if test := student.RunningMock(); test != nil {
		if another, err := talk.Resume(test); !another || err != nil {
			return err
		}
	}
	paper, err := a.mockPaper(ctx, o)
	if err != nil {
		return err
	}
	return talk.Mock(student.BeginMock(paper, o.time))
}

func (a *app) mockPaper(ctx context.Context, o *practiceOptions) (*paper.Paper, error) {
	if o.trees != "" {
		return a.paperOnTrees(o)
	}
	defer a.clearBar()
	papers, err := exam.Draw(ctx, o.from, practice.MockRequest(o.spec, o.count, o.seed), a.observer())
	if err != nil {
		return nil, err
	}
	return &papers[0], nil
}
