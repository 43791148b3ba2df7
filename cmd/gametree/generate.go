package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"gametree/generator"
	"gametree/internal/config"
	"gametree/internal/folder"
	"gametree/internal/input"
	"gametree/internal/output"
	"gametree/internal/sheet"
	"gametree/question"
)

type generateOptions struct {
	spec                        specFlags
	heading                     question.Heading
	count, variants, spares     int
	seed, out                   string
	config, roster, from, trees string
	force, selfCheck, solutions bool
	sheet                       sheet.Options
	given                       func(flag string) bool
}

func (a *app) generate() *cobra.Command {
	var o generateOptions
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make a worksheet and its answer key as PDFs",
		Long: `Make an exam: a folder with worksheet.pdf to hand out, key.pdf with worked
solutions, answers.txt for a student to fill in, and exam.json, which grade reads.`,
		Example: `  gametree generate
  gametree generate --count 6 --difficulty easy,medium --title "Quiz 3" --out quiz3
  gametree generate --kind pruned-leaves --depth 3 --branching 4 --pruned 45
  gametree generate --roster class.csv --spares 5 --out midterm
  gametree generate --self-check --out homework`,
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(
				atLeast(cmd, "count", o.count, 1), atLeast(cmd, "variants", o.variants, 1), atLeast(cmd, "spares", o.spares, 0),
				refuseWith(cmd, "variants", "a roster already gives each student a paper, and --spares adds unnamed ones", "roster"),
				refuseWith(cmd, "self-check", "the file would let each student work out every key", "roster", "variants"),
				refuseWith(cmd, "trees", "your trees make one paper", "roster", "variants", "from"),
				requireWith(cmd, "roster", "spares", "id-column", "name-column", "sheet"),
			); err != nil {
				return err
			}
			o.given = cmd.Flags().Changed
			return a.runGenerate(&o)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&o.count, "count", 0, "`N` questions in each paper (default 10)")
	flags.StringVar(&o.out, "out", "", "the exam's `DIR` (default a new one under out/)")
	flags.BoolVar(&o.force, "force", false, "replace an exam that is already there")
	flags.StringVar(&o.seed, "seed", "", "any `TEXT`; the same seed and flags give the same exam")
	flags.StringVar(&o.heading.Title, "title", "", "the sheet's title, as `TEXT`")
	flags.StringVar(&o.heading.Course, "course", "", "the course, as `TEXT`")
	flags.StringVar(&o.heading.Instructions, "instructions", "", "`TEXT` to add to the instructions")
	choiceFlag(cmd, "page", &o.heading.Page, question.PageSizes(), "the page size (default a4)")
	choiceFlag(cmd, "scheme", &o.heading.Scheme, question.Schemes(), "the marking that the sheet states (default gate)")
	o.spec = addSpecFlags(cmd, generator.Settings())
	flags.StringVar(&o.config, "config", "", "take the heading, rules and sections from a TOML `FILE`")
	flags.StringVar(&o.trees, "trees", "", "ask about your own trees, one on each line of `FILE`")
	flags.StringVar(&o.from, "from", "", "draw the questions from a `BANK`")
	flags.BoolVar(&o.selfCheck, "self-check", false, "let students grade themselves with worksheet.pdf alone")
	flags.IntVar(&o.variants, "variants", 0, "make `N` matched papers")
	flags.StringVar(&o.roster, "roster", "", "make a paper for each student in a CSV, TSV or XLSX `FILE`")
	flags.IntVar(&o.spares, "spares", 0, "add `N` unnamed papers to the roster's")
	flags.BoolVar(&o.solutions, "solutions", false, "put worked solutions in a class's key too")
	addSheetFlags(cmd, &o.sheet)
	return cmd
}

// settings returns the config file's exam with the flags laid over it.
func (o *generateOptions) settings() (config.Exam, error) {
	var exam config.Exam
	if o.given("config") {
		text, err := o.sheet.Encoding.ReadText(o.config)
		if err == nil {
			exam, err = config.Parse(text)
		}
		if err != nil {
			return exam, input.Named(o.config, err)
		}
	}
	override(o.given("title"), &exam.Heading.Title, o.heading.Title)
	override(o.given("course"), &exam.Heading.Course, o.heading.Course)
	override(o.given("instructions"), &exam.Heading.Instructions, o.heading.Instructions)
	override(o.given("page"), &exam.Heading.Page, o.heading.Page)
	override(o.given("scheme"), &exam.Heading.Scheme, o.heading.Scheme)
	exam.Seed = cmp.Or(generator.Seed(o.seed), exam.Seed, generator.NewSeed())
	exam.Spec = o.spec.over(exam.Spec)
	for i := range exam.Sections {
		exam.Sections[i].Spec = o.spec.over(exam.Sections[i].Spec)
	}
	return exam, exam.Heading.Complete()
}

func override[T any](given bool, setting *T, flag T) {
	if given {
		*setting = flag
	}
}

func (o *generateOptions) students() ([]question.Student, error) {
	if !o.given("roster") {
		return nil, nil
	}
	data, err := input.ReadFile(o.roster)
	if err != nil {
		return nil, input.Named(o.roster, err)
	}
	students, err := sheet.ParseRoster(data, o.sheet)
	return students, input.Named(o.roster, err)
}

func (a *app) runGenerate(o *generateOptions) error {
	settings, err := o.settings()
	if err != nil {
		return err
	}
	students, err := o.students()
	if err != nil {
		return err
	}
	papers := max(1, o.variants, len(students)+min(o.spares, question.MaxQuestions))
	if err := question.CheckSize(papers, o.count); err != nil {
		return err
	}
	dir := cmp.Or(o.out, a.freshFolder())
	staged, err := output.Begin(dir, folder.ExamPolicy(dir, o.force))
	if err != nil {
		return err
	}
	defer staged.Close()
	ctx, stop := interruptible()
	defer stop()

	pace(100, 550<<20) // about what the largest exam needs, which would otherwise take twice that
	exam := &question.Exam{Heading: settings.Heading, Seed: string(settings.Seed)}
	if exam.Papers, err = a.papers(ctx, o, &settings, papers); err != nil {
		return err
	}
	for i := range students {
		exam.Papers[i].Student = &students[i]
	}
	progress := a.meter("Printing", 2*papers)
	err = folder.Exam{
		Exam: exam, Class: o.given("roster") || o.given("variants"), Solutions: o.solutions, SelfCheck: o.selfCheck, Progress: progress.step,
	}.Write(ctx, staged)
	if progress.clear(); cmp.Or(err, ctx.Err()) != nil {
		return cmp.Or(err, ctx.Err())
	}
	notes, err := staged.Commit()
	if err != nil {
		return err
	}
	a.note(append(notes, folder.Unprintable(exam.Heading, students)...)...)
	a.screen.Line(dir)
	a.describe(exam, dir, o)
	return nil
}

// papers makes the papers from the teacher's trees, from a bank, or afresh.
func (a *app) papers(ctx context.Context, o *generateOptions, settings *config.Exam, count int) ([]question.Paper, error) {
	order := generator.Order{Sections: settings.Plan(o.count), Papers: count, Seed: settings.Seed}
	for i, section := range order.Sections {
		if section.Count == 0 {
			a.note(fmt.Sprintf("--count %d leaves no question for section %d", o.count, i+1))
		}
	}
	if !o.given("trees") {
		return a.papersFrom(ctx, o.from, order)
	}
	text, err := o.sheet.Encoding.ReadText(o.trees)
	if err != nil {
		return nil, input.Named(o.trees, err)
	}
	trees, err := generator.SplitTrees(text)
	if err != nil {
		return nil, input.Named(o.trees, err)
	}
	if o.count+settings.Count+len(settings.Sections) == 0 {
		order.Sections[0].Count = len(trees)
	}
	papers, notes, err := generator.PaperOn(trees, order)
	for _, note := range notes {
		a.note(o.trees + ": " + note)
	}
	return papers, input.Named(o.trees, err)
}

// papersFrom makes papers from a bank, or afresh if none is named.
func (a *app) papersFrom(ctx context.Context, bank string, order generator.Order) ([]question.Paper, error) {
	if bank == "" {
		progress := a.meter("Choosing trees", order.Papers)
		defer progress.clear()
		order.Progress, order.Note = progress.step, a.note
		return generator.Papers(ctx, order)
	}
	source, err := input.Open(bank)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	return generator.PapersFrom(until(ctx, source.Sound()), order)
}

// until ends a stream with the context's error once it is cancelled.
func until(ctx context.Context, entries question.Entries) question.Entries {
	return func(yield func(*question.Entry, error) bool) {
		for entry, err := range entries {
			if err = cmp.Or(err, ctx.Err()); !yield(entry, err) || err != nil {
				return
			}
		}
	}
}

// freshFolder returns a name under out/ that is not in use.
func (a *app) freshFolder() string {
	base := filepath.Join("out", a.now().Format("exam-20060102-150405"))
	for dir, n := base, 2; ; dir, n = fmt.Sprint(base, "-", n), n+1 {
		if _, err := os.Lstat(dir); err != nil {
			return dir
		}
	}
}

// describe says what was made and what to do next.
func (a *app) describe(exam *question.Exam, dir string, o *generateOptions) {
	paper := &exam.Papers[0]
	size := question.Count(len(paper.Questions), "question", "questions") + ", " + paper.Total().Display()
	next := "gametree grade " + dir + " " + filepath.Join(dir, folder.AnswersFile)
	if o.given("roster") || o.given("variants") {
		size = question.Count(len(exam.Papers), "paper", "papers") + " of " + size
		next = "gametree grade " + dir + " --class " + filepath.Join(dir, folder.ResponsesFile) + " --out " + filepath.Join(dir, "results")
	}
	_ = a.out.Flush() // run reports it
	_, _ = fmt.Fprintf(a.err, "%s. Hand out the worksheet; keep the key and exam.json to yourself.\nTo grade: %s\n", size, next)
	if shared := exam.Shared(); shared > 0 {
		a.note(fmt.Sprintf("the specification allows too few trees for every paper to differ: %s also in an earlier paper",
			question.Count(shared, "question is", "questions are")))
	}
}
