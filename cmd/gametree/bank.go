package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"gametree/generator"
	"gametree/internal/input"
	"gametree/internal/output"
	"gametree/question"
)

type bankOptions struct {
	spec        specFlags
	count, jobs int
	seed        string
	exclude     []string
	out         output.File
}

func (a *app) bank() *cobra.Command {
	var o bankOptions
	cmd := &cobra.Command{
		Use:   "bank --count N --out FILE.jsonl",
		Short: "Make a bank of distinct questions, as JSON Lines",
		Long: `Make a bank of questions with their keys, one on each line. None repeats.
The same seed gives the same bytes on any number of cores, and a smaller count
gives the start of a larger one.`,
		Example: `  gametree bank --count 1000 --seed 2027 --out bank.jsonl
  gametree bank --count 500 --kind pruned-leaves --exclude bank.jsonl --out more.jsonl
  gametree bank --count 5 --kind all --out -`,
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch err := cmp.Or(atLeast(cmd, "count", o.count, 1), atLeast(cmd, "jobs", o.jobs, 1)); {
			case err != nil:
				return err
			case o.count == 0 || o.out.Path == "":
				return errors.New("bank needs --count N and --out FILE, or --out - for standard output")
			case o.count > question.MaxBank:
				return fmt.Errorf("--count %d is past the limit of 50,000,000 questions", o.count)
			}
			return a.runBank(&o)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&o.count, "count", 0, "make `N` questions")
	flags.StringVar(&o.out.Path, "out", "", "the bank's `FILE`, or - for standard output")
	flags.BoolVar(&o.out.Force, "force", false, "replace the file if it exists")
	flags.StringVar(&o.seed, "seed", "", "any `TEXT`; the same seed and flags give the same bank")
	flags.IntVar(&o.jobs, "jobs", 0, "work on `N` cores (default all)")
	flags.StringArrayVar(&o.exclude, "exclude", nil, "keep out the questions of an exam or bank, `SOURCE`; may be repeated")
	o.spec = addSpecFlags(cmd, generator.Settings())
	return cmd
}

func (a *app) runBank(o *bankOptions) error {
	const mostJobs = 256 // each holds batches in memory
	bank := generator.Bank{
		Count: o.count, Seed: cmp.Or(generator.Seed(o.seed), generator.NewSeed()),
		Jobs: min(cmp.Or(o.jobs, runtime.GOMAXPROCS(0)), mostJobs), Exclude: &question.Fingerprints{},
	}
	for _, path := range o.exclude {
		if err := exclude(path, &bank, &o.out); err != nil {
			return err
		}
	}
	var err error
	if bank.Mix, err = generator.NewMix(o.spec.over(generator.Spec{}), generator.ForBank); err != nil {
		return err
	}
	a.note(bank.Mix.Notes...)
	// A bank keeps little and throws much away, so by default it would collect without pause.
	pace(400, bank.Memory())
	ctx, stop := interruptible()
	defer stop()
	progress := a.meter("Making questions", o.count)
	bank.Progress = progress.add
	err = a.write(o.out, func(w io.Writer) error { return bank.Write(ctx, w) })
	if progress.clear(); err == nil && o.out.Path != "-" {
		a.note(fmt.Sprintf("wrote %s to %s, from seed %s", question.Count(o.count, "question", "questions"), o.out.Path, bank.Seed))
	}
	return err
}

func exclude(path string, bank *generator.Bank, out *output.File) error {
	source, err := input.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	out.Inputs = append(out.Inputs, source.Path)
	for entry, err := range source.Entries() {
		if err != nil {
			return err
		}
		bank.Exclude.Add(entry.Fingerprint)
	}
	return nil
}
