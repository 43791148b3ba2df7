package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gametree/grader"
	"gametree/internal/dialogue"
	"gametree/internal/input"
	"gametree/internal/sheet"
	"gametree/question"
)

type gradeOptions struct {
	paper       string
	scheme      question.Scheme
	json        bool
	class, out  string
	award, drop []int
	resubmit    grader.Resubmission
	sheet       sheet.Options
}

func (a *app) grade() *cobra.Command {
	var o gradeOptions
	cmd := &cobra.Command{
		Use:   "grade EXAM [ANSWERS]",
		Short: "Mark one student's answers, or a whole class's",
		Long: `Mark answers, and say what went wrong with each.

EXAM is a folder that generate wrote, its exam.json, or a self-check
worksheet.pdf. ANSWERS has a line for each question, such as "1: B", and - is
standard input. Without ANSWERS, the questions are asked one by one.`,
		Example: `  gametree grade quiz quiz/answers.txt
  gametree grade worksheet.pdf
  gametree grade quiz answers.txt --scheme partial --json
  gametree grade midterm --class responses.xlsx --out results
  gametree grade midterm --class responses.xlsx --out results --award 3 --drop 7`,
		Args: takes(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(
				requireWith(cmd, "class", "out", "resubmit", "id-column", "name-column", "paper-column", "answer-columns", "sheet"),
				requireWith(cmd, "out", "class"),
				refuseWith(cmd, "class", "each row has its own paper, and the results are files", "paper", "json"),
			); err != nil {
				return err
			}
			if cmd.Flags().Changed("class") && (len(args) > 1 || o.out == "") {
				return errors.New("--class takes the place of ANSWERS, and needs --out DIR")
			}
			exam, err := input.OpenExam(args[0])
			if err != nil {
				return err
			}
			override(cmd.Flags().Changed("scheme"), &exam.Scheme, o.scheme)
			marking, err := o.marking(exam)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("class") {
				return a.gradeClass(exam, marking, &o)
			}
			return a.gradeOne(exam, marking, args[1:], &o)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.paper, "paper", "", "the paper's `ID` or its student's, for an exam that has several")
	choiceFlag(cmd, "scheme", &o.scheme, question.Schemes(), "the marking (default the one on the sheet, normally gate)")
	flags.BoolVar(&o.json, "json", false, "print the report as JSON")
	flags.IntSliceVar(&o.award, "award", nil, "give everyone the marks for question `N`")
	flags.IntSliceVar(&o.drop, "drop", nil, "leave question `N` out of the marks")
	flags.StringVar(&o.class, "class", "", "mark a CSV, TSV or XLSX `FILE` with a row for each student")
	flags.StringVar(&o.out, "out", "", "the `DIR` for the class's results")
	choiceFlag(cmd, "resubmit", &o.resubmit, []grader.Resubmission{grader.KeepFirst, grader.KeepLast, grader.ReviewBoth},
		"which of a student's differing rows counts (default review)")
	flags.StringVar(&o.sheet.PaperColumn, "paper-column", "", "the `COLUMN` of paper ids")
	flags.StringVar(&o.sheet.AnswerColumns, "answer-columns", "", "the `COLUMNS` of answers, as in E:N or E,G,I")
	addSheetFlags(cmd, &o.sheet)
	return cmd
}

func (o *gradeOptions) marking(exam *question.Exam) (grader.Marking, error) {
	marking := grader.Marking{Scheme: exam.Scheme, Rulings: map[int]grader.Ruling{}}
	count := len(exam.Papers[0].Questions)
	for ruling, numbers := range [][]int{grader.Awarded: o.award, grader.Dropped: o.drop} {
		for _, number := range numbers {
			if number < 1 || number > count {
				return marking, fmt.Errorf("there is no question %d to award or drop: the exam has %d", number, count)
			}
			if earlier := marking.Rulings[number]; earlier != grader.AsSet && earlier != grader.Ruling(ruling) {
				return marking, fmt.Errorf("question %d cannot be both awarded and dropped", number)
			}
			marking.Rulings[number] = grader.Ruling(ruling)
		}
	}
	if marking.Max(&exam.Papers[0]) == 0 {
		return marking, errors.New("--drop leaves no question to mark")
	}
	return marking, nil
}

func (a *app) gradeOne(exam *question.Exam, marking grader.Marking, files []string, o *gradeOptions) error {
	paper, err := choosePaper(exam, question.PaperID(o.paper))
	if err != nil {
		return fmt.Errorf("--paper: %w", err)
	}
	var typed []string
	var text string
	name := "standard input"
	switch {
	case len(files) > 0:
		override(files[0] != "-", &name, files[0])
		text, err = a.readText(files[0], &o.sheet.Encoding)
	case paper == nil:
		return fmt.Errorf("the exam has %d papers: give yours with --paper, from the top of the sheet", len(exam.Papers))
	default:
		typed, text, err = a.askPaper(paper, o.json)
	}
	if err == nil && typed == nil {
		paper, typed, err = a.readAnswers(exam, paper, text)
	}
	if err != nil && slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(name))) {
		err = fmt.Errorf("%w\nIf it has a row for each student, use --class %s --out DIR", err, name)
	}
	if err != nil {
		return input.Named(name, err)
	}
	report := marking.Grade(paper, typed)
	if o.json {
		return printJSON(a, report)
	}
	a.screen.Report(report)
	return nil
}

// choosePaper returns the paper with the id, or that of the student with it.
// Without an id it returns the only paper, or nil if there are several.
func choosePaper(exam *question.Exam, id question.PaperID) (*question.Paper, error) {
	if i := slices.IndexFunc(exam.Papers, func(p question.Paper) bool { return p.Student != nil && p.Student.ID == string(id) }); i >= 0 {
		return &exam.Papers[i], nil
	} else if id != "" {
		return exam.Index().Find(id)
	} else if len(exam.Papers) == 1 {
		return &exam.Papers[0], nil
	}
	return nil, nil
}

// readText reads a text file, of which - is standard input.
func (a *app) readText(path string, encoding *input.Encoding) (string, error) {
	if path != "-" {
		return encoding.ReadText(path)
	}
	data, err := input.ReadAll(a.in, input.MaxFile, input.ErrTooLarge)
	if err != nil {
		return "", err
	}
	return encoding.Decode(data)
}

// readAnswers reads a file of answers. If it names its paper, that must be the one that is already chosen, if any is.
func (a *app) readAnswers(exam *question.Exam, paper *question.Paper, text string) (*question.Paper, []string, error) {
	file, err := grader.ParseAnswers(text)
	if err != nil {
		return nil, nil, err
	}
	if file.Paper != "" {
		named, err := exam.Index().Find(file.Paper)
		if err == nil && paper != nil && named != paper {
			err = fmt.Errorf("it names paper %s, but --paper names %s", named.ID, paper.ID)
		}
		if paper = named; err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", file.PaperLine, err)
		}
	}
	if paper == nil {
		return nil, nil, fmt.Errorf(`the exam has %d papers: add a line "paper: ID" with the id from the top of the sheet, or use --paper`, len(exam.Papers))
	}
	a.note(file.Notes...)
	typed, err := file.For(paper)
	return paper, typed, err
}

// askPaper asks the questions one by one. With JSON as the result, they go to standard error.
func (a *app) askPaper(paper *question.Paper, json bool) (typed []string, form string, err error) {
	talk := a.dialogue(context.Background())
	if json {
		talk.Screen.Out = a.err
	}
	typed, form = talk.AskPaper(paper.Sheet())
	talk.Screen.Line("")
	return typed, form, talk.Err()
}

func (a *app) dialogue(ctx context.Context) *dialogue.Dialogue {
	return dialogue.New(ctx, a.in, a.screen, a.interactive, a.out.Flush)
}
