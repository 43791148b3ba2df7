package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"gametree/generator"
	"gametree/internal/config"
	"gametree/internal/dialogue"
	"gametree/internal/history"
	"gametree/internal/input"
	"gametree/internal/practice"
	"gametree/question"
)

type practiceOptions struct {
	spec                specFlags
	count               int
	seed, from, history string
	mock                bool
	time                time.Duration
}

func addHistoryFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "history", "", "the history's `FILE` (default in your data folder)")
}

func (a *app) practice() *cobra.Command {
	var o practiceOptions
	cmd := &cobra.Command{
		Use:     "practice",
		Aliases: []string{"practise"},
		Short:   "Practise in the terminal, with marking and feedback at once",
		Long: `Answer fresh questions. Each is marked at once, and a miss is explained.
Type hint, skip or quit at any time. Unless you say which questions you want, it
adapts: it returns to your weak kinds and recent mistakes, and gets harder as you improve.`,
		Example: `  gametree practice
  gametree practice --kind pruned-leaves --difficulty hard --count 5
  gametree practice --mock`,
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(atLeast(cmd, "count", o.count, 1), requireWith(cmd, "mock", "time")); err != nil {
				return err
			}
			ctx, stop := interruptible()
			defer stop()
			spec, seed := o.spec.over(generator.Spec{}), cmp.Or(generator.Seed(o.seed), generator.NewSeed())
			if o.mock {
				return a.runMock(ctx, spec, seed, &o)
			}
			picker, err := o.picker(ctx, spec, seed)
			if err != nil {
				return err
			}
			log := a.openLog(o.history)
			defer log.Close()
			return a.dialogue(ctx).Practise(dialogue.Session{Picker: picker, Log: log, Count: o.count, Now: a.now})
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&o.count, "count", 0, "ask `N` questions (default until you quit, or 10 in a mock test)")
	flags.BoolVar(&o.mock, "mock", false, "sit a timed test with GATE's forms, marking and pace")
	flags.Func("time", "the mock test's `TIME`, as in 20m (default 1.8 minutes a mark)", func(text string) (err error) {
		if o.time, err = time.ParseDuration(text); err != nil || o.time <= 0 {
			return errors.New("give a time with its unit, as in 20m or 90s")
		}
		return nil
	})
	flags.StringVar(&o.from, "from", "", "draw the questions from a `BANK`")
	flags.StringVar(&o.seed, "seed", "", "any `TEXT`, to get the same questions again")
	addHistoryFlag(cmd, &o.history)
	o.spec = addSpecFlags(cmd, generator.Settings())
	return cmd
}

func (a *app) openLog(path string) *history.Log {
	return history.OpenLog(path, func(problem string) { a.note(problem) })
}

func (o *practiceOptions) picker(ctx context.Context, spec generator.Spec, seed generator.Seed) (practice.Picker, error) {
	const longestSitting = 1000
	if o.from == "" {
		return practice.NewPicker(spec, seed.Rand("practice"))
	}
	source, err := input.Open(o.from)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	sample := generator.NewSample(spec, min(cmp.Or(o.count, longestSitting), question.MaxQuestions), seed)
	for entry, err := range until(ctx, source.Sound()) {
		if err != nil {
			return nil, err
		}
		sample.Offer(&entry.Question)
	}
	deck := practice.Deck(sample.Questions())
	if len(deck) == 0 {
		return nil, fmt.Errorf("%s: no question in it matches the specification", source.Path)
	}
	return &deck, nil
}

func (a *app) runMock(ctx context.Context, spec generator.Spec, seed generator.Seed, o *practiceOptions) error {
	spec, err := practice.MockSpec(spec)
	if err != nil {
		return err
	}
	order := generator.Order{Sections: []generator.Section{{Spec: spec, Count: cmp.Or(o.count, config.DefaultCount)}}, Papers: 1, Seed: seed}
	papers, err := a.papersFrom(ctx, o.from, order)
	if err != nil {
		return err
	}
	log := a.openLog(o.history)
	defer log.Close()
	return a.dialogue(ctx).Mock(practice.StartMock(&papers[0], o.time, log, a.now()), a.now)
}
