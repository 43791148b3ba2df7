package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"gametree/exam"
	"gametree/internal/textfile"
	"gametree/question"
)

type bankOptions struct {
	exportOptions
	plan     exam.BankPlan
	spec     specFlags
	config   string
	encoding textfile.Encoding
}

func (a *app) bank() *cobra.Command {
	var o bankOptions
	o.offered = append([]*exam.Format{exam.BankFormat}, exam.Formats()...)
	cmd := &cobra.Command{
		Use:   "bank [--config FILE] [--from SOURCE…] [--count N] --out FILE",
		Short: "Make, merge or top up a bank of distinct questions",
		Long: `Make a bank of questions with their keys, one on each line. None repeats.
The same seed gives the same bytes on any number of cores.

--from merges banks and exams, and the question flags then filter them. With
--count, new questions top the result up to that many.

The extension of --out chooses the format: .jsonl for a bank, .pdf for a book,
and others that gametree help bank lists.`,
		Example: `  gametree bank --count 1000 --seed 2027 --out bank.jsonl
  gametree bank --count 500 --kind pruned-leaves --exclude bank.jsonl --out more.jsonl
  gametree bank --from bank.jsonl more.jsonl --count 2000 --out all.jsonl
  gametree bank --config exam.toml --count 300 --out book.pdf
  gametree bank --count 5 --kind all --out -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.complete(cmd, args); err != nil {
				return err
			}
			return a.runBank(&o)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&o.plan.Count, "count", 0, "make `N` questions, or top the sources up to so many")
	flags.StringVar(&o.config, "config", "", "share the count among the sections of a TOML `FILE`")
	flags.StringArrayVar(&o.plan.From, "from", nil, "merge banks and exams, `SOURCE…`, with no repeats")
	flags.StringVar((*string)(&o.plan.Seed), "seed", "", "any `TEXT`; the same seed and flags give the same bank")
	flags.IntVar(&o.plan.Jobs, "jobs", 0, "work on `N` cores (default all)")
	flags.StringArrayVar(&o.plan.Exclude, "exclude", nil, "avoid the trees of an exam or bank, `SOURCE`; may be repeated")
	flags.Var(&o.encoding, "encoding", "the encoding of a TOML file that is not UTF-8")
	groupFlags(cmd, "The bank")
	o.addFlags(cmd)
	groupFlags(cmd, "The file")
	addList(cmd, o.listFormats())
	o.spec = addQuestionFlags(cmd)
	leadWith(cmd, "count", "config", "from", "seed", "out", "kind", "syllabus", "difficulty")
	return cmd
}

// complete checks the flags, and fills the plan in from the config file. A flag overrides the file.
func (o *bankOptions) complete(cmd *cobra.Command, args []string) error {
	plan := &o.plan
	switch {
	case len(args) > 0 && len(plan.From) == 0:
		return argCount(0, 0)(cmd, args)
	case len(args) > 0 && len(plan.Exclude) > 0:
		return fmt.Errorf("%s could be meant for --from or for --exclude: put its flag before it", args[0])
	}
	plan.From = append(plan.From, args...)
	sized := plan.Count > 0 || len(plan.From) > 0 || cmd.Flags().Changed("config")
	if !sized || o.out.Path == "" {
		return errors.New("bank needs --count N, --config or --from, and --out FILE, or --out - for standard output")
	}
	if err := fillPlan(cmd, &plan.Plan, o.spec, o.config, &o.encoding); err != nil {
		return err
	}
	o.how.Heading = plan.Heading
	if err := o.settle(exam.BankFormat); err != nil || o.how.Format != exam.BankFormat {
		return err
	}
	if o.how.Title != "" || o.how.Scheme != nil {
		return errors.New("a bank holds no --title or --scheme: give them when you export it")
	}
	return nil
}

func (a *app) runBank(o *bankOptions) error {
	ctx, observer := interruptible(), a.observer()
	bank, err := exam.NewBank(ctx, o.plan, observer)
	if err != nil {
		return err
	}
	if o.how.Format == exam.BankFormat && len(o.plan.From) == 0 {
		// Making a bank keeps a small heap and allocates fast, so the default collector would run all the time.
		tuneGC(400, bank.Memory())
	}
	o.how.Observer, o.out.Inputs = observer, append([]string{o.config}, bank.Inputs...)
	contents, err := bank.Export(ctx, o.how)
	if err != nil {
		return err
	}
	paths, err := a.writeVolumes(o.out, contents)
	if err != nil || len(paths) == 0 {
		return err
	}
	size := question.Count(bank.Taken+bank.Made, "question", "questions")
	note := fmt.Sprintf("wrote %s to %s", size, strings.Join(paths, ", "))
	if o.how.Format != exam.BankFormat {
		note += " as " + o.how.Format.Name
	}
	if bank.Made > 0 && bank.Taken > 0 {
		note += fmt.Sprintf(", %d of them new", bank.Made)
	}
	if bank.Made > 0 {
		note += ", from seed " + string(bank.Seed)
	}
	observer.Note(note)
	return nil
}
