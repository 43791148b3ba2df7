package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gametree/exam"
	"gametree/internal/textfile"
	"gametree/question"
	"gametree/templates/terminal"
)

func (a *app) gradeClass(e *exam.Exam, o *gradeOptions) error {
	in := exam.Intake{Exam: e, Options: o.sheet, Edition: o.edition, Terms: o.terms, Resubmit: o.resubmit, Fresh: o.fresh}
	for _, path := range o.classes {
		data, err := textfile.ReadFile(path)
		if err != nil {
			return textfile.Named(path, err)
		}
		in.Files = append(in.Files, exam.File{Name: filepath.Clean(path), Data: data})
	}
	return a.changeBook(o.out, func(ctx context.Context, book *exam.Book, observer exam.Observer) (*exam.Outcome, error) {
		return book.Grade(ctx, in, observer)
	})
}

type bookChange func(context.Context, *exam.Book, exam.Observer) (*exam.Outcome, error)

// changeBook changes the book in a folder, and says what came of it.
func (a *app) changeBook(dir string, change bookChange) error {
	var outcome *exam.Outcome
	err := a.withBook(dir, func(ctx context.Context, book *exam.Book, o exam.Observer) (err error) {
		pacePrinting()
		outcome, err = change(ctx, book, o)
		return err
	})
	if err != nil {
		return err
	}
	for _, taken := range outcome.Taken {
		a.noteTaken(dir, taken)
	}
	a.report(dir, outcome)
	return nil
}

// withBook runs a job on the book in a folder, with a progress bar and a way to stop.
func (a *app) withBook(dir string, job func(context.Context, *exam.Book, exam.Observer) error) error {
	ctx, stop := interruptible()
	defer stop()
	observer, done := a.observe()
	defer done()
	return job(ctx, exam.OpenBook(dir), observer)
}

// mostListed is how many flags of a sort a command prints, besides marks list.
const mostListed = 15

func (a *app) report(dir string, outcome *exam.Outcome) {
	for _, r := range outcome.Made {
		verb := ""
		if r.Undone {
			verb = " is undone"
		}
		a.screen.Hang(fmt.Sprintf("Ruling %d%s: ", r.Number, verb), r.String())
	}
	a.screen.Say(fmt.Sprintf("%s. The results are in %s", tally(outcome.Class), dir))
	// Notes are for the files at hand. What is under review is listed until it is settled.
	notes := slices.DeleteFunc(slices.Clone(outcome.Flags), func(f *exam.Flag) bool {
		return !f.IsNote() || !outcome.Brought(f.Entry)
	})
	for _, f := range notes[:min(len(notes), mostListed)] {
		a.note(flagLine(f))
	}
	if len(notes) > mostListed {
		a.note(fmt.Sprintf("and %d more in %s", len(notes)-mostListed, filepath.Join(dir, exam.ReviewFile)))
	}
	a.listReview(dir, outcome.Class, mostListed)
	if !outcome.Started {
		a.listChanges(outcome.Changes)
	}
}

func tally(c *exam.Class) string {
	return fmt.Sprintf("%d graded, %d under review, %d absent",
		c.Count(exam.Graded), c.Count(exam.UnderReview), c.Count(exam.Absent))
}

func (a *app) noteTaken(dir string, t exam.Taken) {
	if t.Seen+t.Empty > 0 {
		a.note(fmt.Sprintf("%s: %d new, %d already in the book, %d with no answers", t.File, t.New, t.Seen, t.Empty))
	}
	for _, note := range t.Editions {
		a.note(t.File + ": " + note + "; to say otherwise, give the file again with --edition")
	}
	if len(t.Ignored) > 0 {
		a.note(fmt.Sprintf("%s: %s for nobody, by an earlier ruling. To take the first back: %s", t.File,
			question.Count(len(t.Ignored), "row counts", "rows count"),
			commandLine("marks", "undo", dir, strconv.Itoa(t.Ignored[0]))))
	}
	for _, entry := range t.Stale[:min(len(t.Stale), mostListed)] {
		back := commandLine("marks", "assign", dir, "--entry", strconv.Itoa(entry.Number))
		a.note(fmt.Sprintf("%s was taken in before and has since been replaced, so it changes nothing. To go back to it: %s",
			entry.Title(), back))
	}
}

func flagLine(f *exam.Flag) string {
	return fmt.Sprintf("%s (%.40s): %s", f.Entry.Origin, f.Student.ID, f.Text)
}

func underReview(c *exam.Class) []*exam.Flag {
	return slices.DeleteFunc(slices.Clone(c.Flags), (*exam.Flag).IsNote)
}

// listReview prints the start of the review list, each line with the commands that would settle it.
func (a *app) listReview(dir string, c *exam.Class, most int) {
	flags := underReview(c)
	if len(flags) == 0 {
		return
	}
	a.screen.Say("To review, each with the commands of which one would settle it:")
	listed := flags[:min(len(flags), most)]
	for i, f := range listed {
		a.screen.Hang("  ", flagLine(f))
		if f.Picture != "" {
			a.screen.Line("      see " + terminal.Clean(filepath.Join(dir, f.Picture)))
		}
		if i+1 < len(listed) && slices.Equal(f.Choices, listed[i+1].Choices) {
			continue
		}
		for _, choice := range f.Choices {
			a.screen.Line("      " + terminal.Clean(settling(dir, choice)))
		}
	}
	if len(flags) > most {
		a.screen.Line(fmt.Sprintf("  and %d more: %s", len(flags)-most, commandLine("marks", "list", dir)))
	}
}

// settling spells a ruling as a command, with a word in capitals for whatever the teacher has to supply.
func settling(dir string, r exam.Ruling) string {
	words := []string{"marks", string(r.Act), dir}
	if r.Entry != 0 {
		words = append(words, "--entry", strconv.Itoa(r.Entry))
	}
	if r.Act != exam.Ignore {
		words = append(words, "--student", cmp.Or(r.Student, "ID"))
	}
	switch r.Act {
	case exam.Answer:
		words = append(words, "--question", r.Question.String(), "--is", cmp.Or(r.Text, "TEXT"))
	case exam.Set:
		marks := "MARKS"
		if r.Marks != nil {
			marks = r.Marks.String()
		}
		words = append(words, "--question", r.Question.String(), "--to", marks)
	default:
		if r.Paper != "" || r.NeedsPaper {
			words = append(words, "--paper", cmp.Or(string(r.Paper), "ID"))
		}
	}
	if r.Why != "" {
		words = append(words, "--why", r.Why)
	}
	return commandLine(words...)
}

func (a *app) listChanges(changes []exam.Change) {
	if len(changes) == 0 {
		a.screen.Line("No marks changed since the last grading.")
		return
	}
	a.screen.Line("Marks changed for " + question.Count(len(changes), "student", "students") + ":")
	for _, c := range changes {
		line := fmt.Sprintf("%s: %s → %s", strings.TrimSpace(c.ID+" "+c.Name), c.Before, c.After)
		if c.Replaced != nil {
			line += fmt.Sprintf(", as %s takes the place of %s", c.By.Title(), c.Replaced.Title())
		}
		a.screen.Hang("  ", line)
	}
}
