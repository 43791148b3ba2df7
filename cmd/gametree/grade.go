package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/grader"
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/internal/ui/console"
	"gametree/question/paper"
)

type gradeOptions struct {
	paper, out  string
	history     string
	edition     int
	terms       exam.Terms
	json, fresh bool
	classes     []string
	resubmit    gradebook.Resubmission
	sheet       spreadsheet.Options
}

func (a *app) grade() *cobra.Command {
	var o gradeOptions
	cmd := &cobra.Command{
		Use:   "grade EXAM [ANSWERS]",
		Short: "Mark one student's answers, or a whole class's",
		Long: `Mark answers, and say what went wrong with each.

EXAM is a folder that generate wrote, its exam.json, or a self-check
worksheet.pdf. ANSWERS has a line for each question, such as "1: B", and - is
standard input. Without ANSWERS, the questions are asked one by one.

With --out, answers go into the mark book in that folder. Each file adds to the
book, and what was awarded or dropped stays so. See also gametree marks.`,
		Example: `  gametree grade quiz quiz/answers.txt
  gametree grade worksheet.pdf
  gametree grade quiz answers.txt --scheme partial --json
  gametree grade midterm --class responses.xlsx --out results
  gametree grade midterm --class latecomers.csv --out results
  gametree grade midterm --out results --award 3 --drop 7`,
		Args: cobra.MatchAll(
			argCount(1, 2),
			requireWith("class", "id-column", "name-column", "paper-column", "answer-columns", "sheet"),
			requireWith("out", "resubmit", "fresh"),
			refuseWith("out", "each row has its own paper, and the results are files", "paper", "json", "history"),
		),
		RunE: func(_ *cobra.Command, args []string) error {
			classWithoutBook := len(o.classes) > 0 && o.out == ""
			answersWithBook := len(args) > 1 && o.out != ""
			if classWithoutBook || answersWithBook {
				return errors.New("--class takes the place of ANSWERS, and needs --out DIR")
			}
			e, err := exam.Load(args[0])
			if err != nil {
				return err
			}
			if o.out != "" {
				return a.gradeClass(e, &o)
			}
			return a.gradeOne(e, args[1:], &o)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.paper, "paper", "", "the paper's `ID` or its student's, for an exam that has several")
	addSchemeFlag(cmd, &o.terms.Scheme, "the marking (default the one on the sheet)")
	flags.IntVar(&o.edition, "edition", 0, "the edition `N` that was sat, for answers that name no paper id")
	flags.BoolVar(&o.json, "json", false, "print the report as JSON")
	flags.Var(labelList(&o.terms.Award), "award", "give everyone the marks for question `N`")
	flags.Var(labelList(&o.terms.Drop), "drop", "leave question `N` out of the marks")
	addHistoryFlag(cmd, &o.history)
	groupFlags(cmd, "Marking")
	flags.StringArrayVar(&o.classes, "class", nil,
		"take in a spreadsheet, `FILE`, with a row for each student; may be repeated")
	flags.StringVar(&o.out, "out", "", "the `DIR` of the class's mark book and results")
	flags.BoolVar(&o.fresh, "fresh", false, "start a new mark book, and keep the old one in a folder of its own")
	policies := []gradebook.Resubmission{gradebook.KeepFirst, gradebook.KeepLast, gradebook.ReviewBoth}
	choiceFlag(cmd, "resubmit", &o.resubmit, policies,
		"which of a student's differing rows in one file counts (default review)")
	groupFlags(cmd, "A class")
	flags.StringVar(&o.sheet.PaperColumn, "paper-column", "", "the `COLUMN` of paper ids")
	flags.StringVar(&o.sheet.AnswerColumns, "answer-columns", "", "the `COLUMNS` of answers, as in E:N or E,G,I")
	addSheetFlags(cmd, &o.sheet)
	leadWith(cmd, "paper", "scheme", "json", "award", "drop", "class", "out")
	return cmd
}

// gradeOne marks one student's answers, from a file or as they are asked for.
func (a *app) gradeOne(e *exam.Exam, files []string, o *gradeOptions) error {
	submission, err := e.NewSubmission(paper.ID(o.paper), o.edition)
	if err != nil {
		return err
	}
	if _, err := o.terms.Marking(submission.Edition); err != nil {
		return err // before any question is asked
	}
	var typed []string
	if len(files) > 0 {
		typed, err = a.readAnswers(submission, files[0], o)
	} else {
		typed, err = a.askAnswers(submission, o.json)
	}
	if err != nil {
		return err
	}
	marking, err := o.terms.Marking(submission.Edition)
	if err != nil {
		return err
	}
	marking.SelfGrading = submission.Edition.Printing.SelfCheck
	report := marking.Grade(submission.Paper, typed)
	defer a.keepWorksheet(submission.Edition, report, o.history)
	edition := submission.Edition.Number
	if o.json && submission.EditionMatters() {
		return a.printWithEdition(report, edition)
	} else if o.json {
		return printJSON(a, report)
	}
	a.screen.Report(report)
	if submission.EditionMatters() {
		a.screen.Say(fmt.Sprintf("Marked against edition %d of %d, and the editions differ. "+
			"If another was sat, give the id on its paper with --paper.", edition, len(e.Editions)))
	}
	console.ShowNextStep(a.screen, report.Results)
	return nil
}

// printWithEdition prints a report as JSON, with the further field "edition".
func (a *app) printWithEdition(report *grader.Report, edition int) error {
	fields := map[string]json.RawMessage{"edition": json.RawMessage(strconv.Itoa(edition))}
	data, err := report.MarshalJSON()
	if err = errors.Join(err, json.Unmarshal(data, &fields)); err != nil {
		return err
	}
	return printJSON(a, fields)
}

func (a *app) readAnswers(submission *exam.Submission, path string, o *gradeOptions) ([]string, error) {
	var typed []string
	text, err := a.readText(path, &o.sheet.Encoding, textfile.MaxFile, textfile.ErrTooLarge)
	if err == nil {
		typed, err = submission.Read(text, exam.Observer{Note: a.note})
	}
	table := slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls", ".ods"}, strings.ToLower(filepath.Ext(path)))
	if err != nil && table {
		err = fmt.Errorf("%s\nIf it has a row for each student, use --class %s --out DIR", errorText(err), path)
	}
	return typed, inFile(path, err)
}

// askAnswers asks the questions one by one, and returns what was typed for each part. If asJSON is set, the questions
// go to standard error, which leaves standard output for the report.
func (a *app) askAnswers(submission *exam.Submission, asJSON bool) ([]string, error) {
	sheet, err := submission.Sheet()
	if err != nil {
		return nil, err
	}
	talk := a.console(context.Background())
	if asJSON {
		talk.Screen.Out, talk.Screen.Live = a.err, a.errIsTerminal
	}
	typed, form := talk.AskPaper(sheet)
	talk.Screen.Line("")
	err = talk.Err()
	if err == nil && typed == nil { // a whole file of answers came through a pipe
		typed, err = submission.Read(form, exam.Observer{Note: a.note})
	}
	return typed, inFile("-", err)
}

func (a *app) console(ctx context.Context) *console.Console {
	return console.New(ctx, a.in, a.screen, a.interactive, a.out.Flush)
}
