package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/config"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/question/paper"
)

type editOptions struct {
	edit         exam.Edit // only the fields that flags set
	replace      []question.Label
	spec         specFlags
	tree, roster string
	sheet        spreadsheet.Options
}

func (a *app) edit() *cobra.Command {
	var o editOptions
	cmd := &cobra.Command{
		Use:   "edit EXAM",
		Short: "Replace a question or add students, and leave the rest as it is",
		Long: `Change an exam in its folder, and print it again. What it was is kept in
editions/, so every paper that was ever printed can still be graded by its id.

A new question is what the old one was asked to be, with its marks, except as the
flags say. It avoids the trees that the exam was told to exclude.`,
		Example: `  gametree edit midterm --replace 3
  gametree edit midterm --replace 3 --kind cutoff-count --difficulty hard
  gametree edit midterm --replace 3 --tree '[[3,5],[2,8,1]]'
  gametree edit midterm --roster class.csv`,
		Args: cobra.MatchAll(
			argCount(1, 1),
			requireWith("replace", append([]string{"tree", "marks"}, specFlagNames()...)...),
			requireWith("roster", "id-column", "name-column", "sheet"),
			requireWith("bubbles", "roll-digits"),
		),
		RunE: func(_ *cobra.Command, args []string) error { return a.runEdit(args[0], &o) },
	}
	flags := cmd.Flags()
	flags.Var(labelList(&o.replace), "replace", "replace question `N` on every paper; may be a list")
	flags.StringVar(&o.tree, "tree", "", "ask the new question about your own `TREE`, or the one in a file")
	flags.Func("marks", "the new question's `MARKS` (default the old one's)", func(text string) (err error) {
		o.edit.Marks, err = question.ParseMarks(text)
		return err
	})
	flags.StringVar((*string)(&o.edit.Seed), "seed", "", "any `TEXT` (default one that follows from the exam's)")
	flags.StringArrayVar(&o.edit.Exclude, "exclude", nil, "avoid the trees of an exam or bank, `SOURCE`; may be repeated")
	groupFlags(cmd, "Which questions")
	o.spec = addQuestionFlags(cmd)
	flags.StringVar(&o.roster, "roster", "", "add the students in a spreadsheet, `FILE`, who have no paper yet")
	flags.IntVar(&o.edit.Spares, "spares", 0, "add `N` unnamed papers")
	addPrintingFlags(cmd, &o.edit.Printing)
	groupFlags(cmd, "What to print")
	addSheetFlags(cmd, &o.sheet)
	leadWith(cmd, "replace", "tree", "marks", "kind", "difficulty", "roster", "spares")
	return cmd
}

// complete checks the flags, and fills in the rest of o.edit: its question numbers, spec, trees and students.
func (o *editOptions) complete(observer exam.Observer) (err error) {
	if len(o.replace)+len(o.roster)+o.edit.Spares == 0 && o.edit.Printing == (paper.Printing{}) {
		return errors.New("say what to change, as with --replace N or --roster FILE")
	}
	for _, label := range o.replace {
		if label.Part != 0 {
			return fmt.Errorf("--replace %s: a question's parts share its tree, so replace the whole of %d", label, label.Number)
		}
		o.edit.Replace = append(o.edit.Replace, label.Number)
	}
	o.edit.Spec = o.spec.applyTo(generator.Spec{})
	if o.tree != "" {
		o.edit.Trees, err = config.Trees(o.tree, ".", &o.sheet.Encoding)
	}
	if err == nil && o.roster != "" {
		o.edit.Students, err = exam.ReadRoster(o.roster, o.sheet, observer)
	}
	return err
}

func (a *app) runEdit(path string, o *editOptions) error {
	if err := o.complete(a.observer()); err != nil {
		return err
	}
	tuneGCForPDFs()
	saved, err := exam.Amend(interruptible(), path, o.edit, a.observer())
	if err != nil {
		return err
	}
	for _, number := range o.edit.Replace {
		q := &saved.Papers[0].Questions[number-1]
		a.note(fmt.Sprintf("question %d is now %s (%s, %s)", number, q.KindName(), q.Difficulty(), q.Marks().Display()))
	}
	if len(o.edit.Replace) > 0 {
		a.note("every paper has a new id, so print them again")
	} else if len(saved.AddedFiles) > 0 {
		a.note(fmt.Sprintf("%s added, and no other changed: print only %s",
			question.Count(saved.Added, "paper was", "papers were"), strings.Join(saved.AddedFiles, " and ")))
	}
	a.describe(saved)
	return nil
}
