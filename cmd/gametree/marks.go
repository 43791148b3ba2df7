package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gametree/exam"
	"gametree/generator"
	"gametree/gradebook"
	"gametree/internal/spreadsheet"
)

func (a *app) marks() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "marks",
		Short: "See and change a class's mark book",
		Long: `See and change the mark book in DIR, which grade --out or scan --out made.

Each change is a numbered ruling. It stays until it is undone, whatever is graded
later, and shows in the feedback that it touches. The results are made again at once.`,
		Example: `  gametree marks list results
  gametree marks set results --student 007 --question 3 --to 1.5 --why "right method"
  gametree marks set results --student 007 --question 4d --rubric 1,3
  gametree marks adjust results --student 012 --by -2 --why "late"
  gametree marks answer results --student 031 --question 4 --is "L4, L5"
  gametree marks accept results --question 5 --cutoff gt --why "as in the lecture"
  gametree marks assign results --entry 16 --student 007
  gametree marks remove results --upload 3
  gametree marks undo results 2`,
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.marksList())
	for _, c := range rulingCommands {
		cmd.AddCommand(a.ruling(c.act, c.short, c.usage))
	}
	cmd.AddCommand(a.marksUndo(), a.marksRoster())
	return cmd
}

// rulingCommands lists the subcommands of marks that make a ruling. Each takes the flags that its usage names, and
// requires the flags that are not in brackets.
var rulingCommands = []struct {
	act          gradebook.Act
	short, usage string
}{
	{gradebook.Set, "Give a student marks for one question", "--student ID --question Q [--to MARKS] [--rubric ITEMS]"},
	{gradebook.Reweigh, "Change the marks of a rubric's item, on every paper that has earned it",
		"--question Q --item K --to MARKS [--edition N]"},
	{gradebook.Adjust, "Add to a student's total, or take from it", "--student ID --by MARKS"},
	{gradebook.Answer, "Say what a student's answer is", "--student ID --question Q --is TEXT"},
	{gradebook.Accept, "Make a further answer right, or what other rules give on each student's tree",
		"--question Q [--is TEXT] [--edition N] [RULES]"},
	{gradebook.Assign, "Say that a row or sheet counts, whose it is, and for which paper",
		"[--entry N] [--student ID] [--paper ID] [--edition N]"},
	{gradebook.Ignore, "Say that a row or sheet counts for nobody", "--entry N"},
	{gradebook.Remove, "Take a spreadsheet, a pile of scans or a class list out", "--upload K"},
	{gradebook.Confirm, "Confirm the blanks in a pile that was scanned in black and white", "--upload K"},
}

func (a *app) ruling(act gradebook.Act, short, usage string) *cobra.Command {
	r, usage := &gradebook.Ruling{Act: act}, usage+" [--why TEXT]"
	cmd := &cobra.Command{Use: string(act) + " DIR " + usage, Short: short, Args: argCount(1, 1)}
	cmd.DisableFlagsInUseLine = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for word := range strings.FieldsSeq(usage) {
			if name, needed := strings.CutPrefix(word, "--"); needed && !cmd.Flags().Changed(name) {
				return fmt.Errorf("%s is missing\nUsage: %s", word, cmd.UseLine())
			}
		}
		if act == gradebook.Assign && r.Entry == 0 && r.Student == "" {
			return fmt.Errorf("say which entry or student is meant\nUsage: %s", cmd.UseLine())
		}
		book := bookToChange(gradebook.Locate(args[0]))
		outcome, err := book.Rule(interruptible(), a.observer(), *r)
		return a.reportChange(book, outcome, err)
	}
	flags := rulingFlags(r)
	for word := range strings.FieldsSeq(usage) {
		if flag := flags.Lookup(strings.TrimLeft(word, "[-")); flag != nil {
			flag.Value = &singleValue{Value: flag.Value, what: "value"}
			cmd.Flags().AddFlag(flag)
		}
	}
	if act == gradebook.Accept {
		addAcceptFlags(cmd, r)
	}
	return cmd
}

// rulingFlags returns a flag for each field of a ruling.
func rulingFlags(r *gradebook.Ruling) *pflag.FlagSet {
	flags, numbering := &pflag.FlagSet{}, "the student's own paper"
	if r.Act == gradebook.Accept || r.Act == gradebook.Reweigh {
		numbering = "the exam's first paper"
	}
	points := func(text string) error {
		p, err := gradebook.ParsePoints(text)
		r.Marks = &p
		return err
	}
	items := func(text string) (err error) {
		r.Rubric, err = parseItems(text)
		return err
	}
	flags.StringVar(&r.Student, "student", "", "the student's `ID` or address")
	flags.Func("question", "the question `Q` as on "+numbering+", such as 3 or 3b", func(text string) error {
		return r.Question.UnmarshalText([]byte(text))
	})
	flags.Func("to", "the `MARKS` to give", points)
	flags.Func("by", "the `MARKS` to add, or with a minus sign to take off", points)
	flags.Func("rubric", "the `ITEMS` of the rubric that were earned, such as 1,3, or none", items)
	flags.IntVar(&r.Item, "item", 0, "the number `K` of the item in the rubric")
	flags.StringVar(&r.Text, "is", "", "the answer, as `TEXT`; - for a blank")
	flags.IntVar(&r.Entry, "entry", 0, "the number `N` of the row or sheet in the book, as marks list shows it")
	flags.IntVar(&r.Upload, "upload", 0, "the number `K` of the file or pile in the book, as marks list shows it")
	flags.StringVar((*string)(&r.Paper), "paper", "",
		"the `ID` of the paper or set (default the entry's, or else the student's)")
	flags.IntVar(&r.Edition, "edition", 0, "the edition `N` that was sat")
	flags.StringVar(&r.Why, "why", "", "the reason, as `TEXT`; the student sees it in their feedback")
	return flags
}

// parseItems reads the numbers of a rubric's items, or "none".
func parseItems(text string) ([]int, error) {
	items := []int{}
	if strings.EqualFold(text, "none") {
		return items, nil
	}
	for word := range strings.SplitSeq(text, ",") {
		item, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil {
			return nil, errors.New("give the items' numbers, such as 1,3, or none")
		}
		items = append(items, item)
	}
	return items, nil
}

func (a *app) marksUndo() *cobra.Command {
	const most = 1000
	return &cobra.Command{
		Use:   "undo DIR K…",
		Short: "Undo the ruling with the number K",
		Args:  argCount(2, most),
		RunE: func(_ *cobra.Command, args []string) error {
			numbers := make([]int, len(args)-1)
			for i, text := range args[1:] {
				number, err := strconv.Atoi(text)
				if err != nil {
					return fmt.Errorf("%q is not a ruling's number: marks list shows them", text)
				}
				numbers[i] = number
			}
			book := bookToChange(gradebook.Locate(args[0]))
			outcome, err := book.Undo(interruptible(), a.observer(), nil, numbers...)
			return a.reportChange(book, outcome, err)
		},
	}
}

func addAcceptFlags(cmd *cobra.Command, r *gradebook.Ruling) {
	cmd.Example = `  gametree marks accept results --question 3 --is B
  gametree marks accept results --question 5 --cutoff gt --why "as in the lecture"`
	cmd.Flags().Lookup("is").Usage = "the answer, as `TEXT`, for a question that is the same on every paper"
	rules := addSpecFlags(cmd, generator.RuleSettings())
	cmd.PreRun = func(*cobra.Command, []string) {
		for setting, text := range rules {
			if r.Rules == nil {
				r.Rules = map[string]string{}
			}
			r.Rules[string(setting)] = text
		}
	}
}

func (a *app) marksRoster() *cobra.Command {
	var options spreadsheet.Options
	cmd := &cobra.Command{
		Use:   "roster DIR FILE",
		Short: "Add a class list to the book, with no new papers to print",
		Args:  argCount(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			students, err := exam.ReadRoster(args[1], options, a.observer())
			if err != nil {
				return err
			}
			book := bookToChange(gradebook.Locate(args[0]))
			outcome, err := book.AddClassList(interruptible(), nil, filepath.Clean(args[1]), students, a.observer())
			return a.reportChange(book, outcome, err)
		},
	}
	addSheetFlags(cmd, &options)
	return cmd
}
