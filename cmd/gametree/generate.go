package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gametree/exam"
	"gametree/internal/config"
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question"
	"gametree/question/paper"
)

type generateOptions struct {
	spec                  specFlags
	plan                  exam.Plan // only the fields that flags set
	to                    exam.Destination
	config, roster, trees string
	sheet                 spreadsheet.Options
}

func (a *app) generate() *cobra.Command {
	var o generateOptions
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make a worksheet and its answer key as PDFs",
		Long: `Make an exam: a folder with worksheet.pdf to hand out, key.pdf with worked
solutions, answers.txt for a student to fill in, and exam.json, which grade reads.
No flag is needed. To make an exam in the browser instead, use gametree desk.`,
		Example: `  gametree generate
  gametree generate --count 6 --difficulty easy --title "Quiz 3" --out quiz3
  gametree generate --roster class.csv --bubbles --out midterm
  gametree generate --self-check --out homework`,
		Args: cobra.MatchAll(
			argCount(0, 0),
			requireWith("bubbles", "roll-digits"),
			refuseWith("roll-digits", "the roster shows how long its numbers are", "roster"),
			requireWith("roster", "spares", "id-column", "name-column", "sheet"),
		),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.runGenerate(cmd, &o) },
	}
	o.addFlags(cmd)
	return cmd
}

func (o *generateOptions) addFlags(cmd *cobra.Command) {
	flags, plan := cmd.Flags(), &o.plan
	flags.IntVar(&plan.Count, "count", 0, "`N` questions in each paper (default 10)")
	flags.StringVar(&plan.Heading.Title, "title", "", "the sheet's title, as `TEXT`")
	flags.StringVar(&o.to.Dir, "out", "", "the exam's `DIR` (default a new one under out/)")
	flags.BoolVar(&plan.Printing.SelfCheck, "self-check", false, "let students grade themselves from worksheet.pdf")
	flags.StringVar(&o.config, "config", "", "take the heading and sections from a TOML `FILE`")
	groupFlags(cmd, "")

	flags.StringVar(&o.roster, "roster", "", "a paper for each student in a spreadsheet, `FILE`")
	flags.IntVar(&plan.Sets, "variants", 0, "`N` matched sets, A, B, C…, dealt out in turn")
	flags.IntVar(&plan.Spares, "spares", 0, "add `N` unnamed papers to the roster's")
	flags.BoolVar(&plan.Shuffle, "shuffle", false, "the same questions on every paper, in another order")
	addPrintingFlags(cmd, &plan.Printing)
	groupFlags(cmd, "A class")

	flags.StringVar(&plan.Heading.Course, "course", "", "the course, as `TEXT`")
	flags.StringVar(&plan.Heading.Instructions, "instructions", "", "`TEXT` to add to the instructions")
	choiceFlag(cmd, "page", &plan.Heading.Page, paper.PageSizes(), "the page size (default a4)")
	choiceFlag(cmd, "scheme", &plan.Heading.Scheme, question.Schemes(),
		"the marking (default gate; with parts or a trace, method)")
	flags.BoolVar(&plan.Heading.Room, "room", false, "one question to a row, and larger trees")
	flags.BoolVar(&o.to.Replace, "force", false, "replace an exam in DIR, and keep it in editions/")
	groupFlags(cmd, "The sheet")

	flags.StringVar(&o.trees, "trees", "", "ask about your own trees, in a `FILE`")
	flags.StringVar(&plan.Bank, "from", "", "draw the questions from a `BANK`")
	flags.StringVar(&plan.Like, "like", "", "repeat an `EXAM`'s structure, with new trees")
	flags.StringArrayVar(&plan.Exclude, "exclude", nil, "avoid an exam's or bank's trees, `SOURCE`; repeatable")
	flags.StringVar((*string)(&plan.Seed), "seed", "", "any `TEXT`; the same seed and flags give the same exam")
	groupFlags(cmd, "Which questions")

	o.spec = addQuestionFlags(cmd)
	addSheetFlags(cmd, &o.sheet)
	leadWith(cmd, "roster", "variants", "bubbles", "kind", "syllabus", "difficulty")
}

func addPrintingFlags(cmd *cobra.Command, printing *paper.Printing) {
	flags := cmd.Flags()
	flags.BoolVar(&printing.Bubbles, "bubbles", false, "add answer sheets that gametree scan can read")
	flags.IntVar(&printing.RollDigits, "roll-digits", 0,
		fmt.Sprintf("`N` roll-number digits, with no roster (default %d)", exam.DefaultRollDigits))
	flags.BoolVar(&printing.Split, "split", false, "also a PDF for each student, and a mail-merge list")
	flags.BoolVar(&printing.Solutions, "solutions", false, "put worked solutions in a class's key too")
}

// fillPlan adds to a plan what the --config file at path says, if that flag was given, and then the spec's flags. A
// flag overrides the file.
func fillPlan(cmd *cobra.Command, plan *exam.Plan, spec specFlags, path string, encoding *textfile.Encoding) error {
	plan.Given = map[string]bool{}
	cmd.Flags().Visit(func(flag *pflag.Flag) { plan.Given[flag.Name] = true })
	plan.SchemeChosen = plan.Given["scheme"]
	if plan.Given["config"] {
		file, err := config.Read(path, encoding)
		if err != nil {
			return err
		}
		plan.Fill(file)
	}
	plan.Spec = spec.applyTo(plan.Spec)
	for i := range plan.Sections {
		plan.Sections[i].Spec = spec.applyTo(plan.Sections[i].Spec)
	}
	return nil
}

func (a *app) runGenerate(cmd *cobra.Command, o *generateOptions) error {
	plan := o.plan
	err := fillPlan(cmd, &plan, o.spec, o.config, &o.sheet.Encoding)
	if err == nil && plan.Given["roster"] {
		plan.Students, err = exam.ReadRoster(o.roster, o.sheet, a.observer())
	}
	if err == nil && plan.Given["trees"] {
		plan.Trees, err = config.ReadTrees(o.trees, &o.sheet.Encoding)
		for i := range plan.Sections {
			if plan.Sections[i].Parts == nil {
				plan.Sections[i].Trees = nil
			}
		}
	}
	if err != nil {
		return err
	}
	o.to.Dir = cmp.Or(o.to.Dir, exam.NewFolder("out", a.now()))
	tuneGCForPDFs()
	saved, err := exam.Create(interruptible(), o.to, plan, a.observer())
	if err != nil {
		return err
	}
	picked := !plan.SchemeChosen && plan.Like == ""
	if picked && saved.Scheme != question.GATE && slices.ContainsFunc(saved.Papers[0].Questions, hasMCQOnExamsScheme) {
		a.note("a question has parts or a trace, so the marking is by method where no other is set; " +
			"for negative marks, use --scheme gate")
	}
	a.describe(saved)
	return nil
}

func hasMCQOnExamsScheme(q question.Question) bool {
	isMCQ := func(part question.Part) bool { return part.Form == question.MCQ }
	return q.Scheme == nil && slices.ContainsFunc(q.Parts, isMCQ)
}

// describe prints a saved exam's folder and size, and the command that grades the exam.
func (a *app) describe(e *exam.Saved) {
	paper := &e.Papers[0]
	size := question.Count(len(paper.Questions), "question", "questions") + ", " + paper.Total().Display()
	next := commandLine("grade", e.Dir, e.Form)
	if e.ForClass() {
		size = question.Count(len(e.Papers), "paper", "papers") + " of " + size
		next = commandLine("grade", e.Dir, "--class", e.Form, "--out", filepath.Join(e.Dir, exam.ResultsFolder))
	}
	handouts := "the worksheet"
	if e.Printing.Bubbles {
		handouts += " and the answer sheets"
		next = commandLine("scan", e.Dir, "SCANS", "--out", filepath.Join(e.Dir, exam.ResultsFolder))
	}
	a.screen.Line(e.Dir)
	_ = a.flush()
	if e.Earlier != "" {
		a.note("the earlier edition is kept in " + e.Earlier + ", and its papers can still be graded by their ids")
	}
	_, _ = fmt.Fprintf(a.err, "%s. Hand out %s; keep the key and exam.json to yourself.\n", size, handouts)
	_, _ = fmt.Fprintln(a.err, describeScheme(e.Exam))
	_, _ = fmt.Fprintln(a.err, "To grade:", next)
}

// describeScheme says which marking the sheet states, and whether it has negative marks.
func describeScheme(e *paper.Exam) string {
	effect := func(scheme question.Scheme) string {
		if scheme == question.GATE {
			return "the gate scheme (a wrong MCQ loses a third)"
		}
		return "the " + scheme.String() + " scheme (no negative marks)"
	}
	numbers := map[question.Scheme][]string{}
	for n, q := range e.Papers[0].Questions {
		scheme := q.SchemeOr(e.Scheme)
		numbers[scheme] = append(numbers[scheme], "Q"+strconv.Itoa(n+1))
	}
	var clauses []string
	for _, scheme := range question.Schemes() {
		if len(numbers) == 1 && numbers[scheme] != nil {
			clauses = append(clauses, effect(scheme))
		} else if numbers[scheme] != nil {
			clauses = append(clauses, effect(scheme)+" for "+strings.Join(numbers[scheme], ", "))
		}
	}
	return "The sheet states " + strings.Join(clauses, ", and ") + "."
}
