package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"gametree/grader"
	"gametree/internal/folder"
	"gametree/internal/input"
	"gametree/internal/output"
	"gametree/internal/sheet"
	"gametree/question"
)

func (o *gradeOptions) readClass(exam *question.Exam, marking grader.Marking) (*grader.Class, error) {
	data, err := input.ReadFile(o.class)
	if err != nil {
		return nil, err
	}
	rows, err := sheet.ParseResponses(data, exam, o.sheet)
	if err != nil {
		return nil, err
	}
	return marking.GradeClass(exam, rows, o.resubmit)
}

func (a *app) gradeClass(exam *question.Exam, marking grader.Marking, o *gradeOptions) error {
	staged, err := output.Begin(o.out, folder.ResultsPolicy(exam))
	if err != nil {
		return err
	}
	defer staged.Close()
	class, err := o.readClass(exam, marking)
	if err != nil {
		return input.Named(o.class, err)
	}
	earlier, regraded := staged.Earlier(folder.GradesFile)
	ctx, stop := interruptible()
	defer stop()
	progress := a.meter("Writing feedback", len(class.Standings))
	err = folder.Results(ctx, staged, class, progress.step)
	if progress.clear(); cmp.Or(err, ctx.Err()) != nil {
		return cmp.Or(err, ctx.Err())
	}
	notes, err := staged.Commit()
	if err != nil {
		return err
	}

	var students []question.Student
	negative := false
	for _, standing := range class.Standings {
		students = append(students, standing.Student)
		negative = negative || standing.State == grader.Graded && standing.Report.Score.Float() < 0
	}
	if negative {
		notes = append(notes, "some scores are below 0; a gradebook takes them only if the item's minimum grade allows it")
	}
	a.note(append(notes, folder.Unprintable(exam.Heading, students)...)...)
	a.screen.Say(fmt.Sprintf("%d graded, %d under review, %d absent. The results are in %s",
		class.Count(grader.Graded), class.Count(grader.UnderReview), class.Count(grader.Absent), o.out))
	a.listFlags(class.Flags, filepath.Join(o.out, folder.ReviewFile))
	if regraded {
		a.listChanges(sheet.Changes(earlier, class))
	}
	return nil
}

// listFlags prints the start of the review list: what needs review as a result, and the rest as notes.
func (a *app) listFlags(flags []grader.Flag, file string) {
	const most = 15
	for _, note := range []bool{false, true} {
		listed := slices.DeleteFunc(slices.Clone(flags), func(flag grader.Flag) bool { return flag.Note != note })
		var lines []string
		for _, flag := range listed[:min(len(listed), most)] {
			lines = append(lines, fmt.Sprintf("row %d (%.40s): %s", flag.Row, flag.Student.ID, flag.Reason))
		}
		if len(listed) > most {
			lines = append(lines, fmt.Sprintf("and %d more in %s", len(listed)-most, file))
		}
		if note {
			a.note(lines...)
		} else if len(lines) > 0 {
			a.screen.Say("To review (" + file + "):")
			for _, line := range lines {
				a.screen.Hang("  ", line)
			}
		}
	}
}

func (a *app) listChanges(changes []sheet.Change) {
	if len(changes) == 0 {
		a.screen.Line("No marks changed since the last grading.")
		return
	}
	a.screen.Line("Marks changed for " + question.Count(len(changes), "student", "students") + ":")
	for _, change := range changes {
		a.screen.Hang("  ", fmt.Sprintf("%s %s: %s → %s", change.ID, change.Name, change.Before, change.After))
	}
}
