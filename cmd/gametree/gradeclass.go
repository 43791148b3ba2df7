package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/textfile"
	"gametree/internal/ui/advice"
	"gametree/question"
	"gametree/templates/terminal"
)

func (a *app) gradeClass(e *exam.Exam, o *gradeOptions) error {
	in := gradebook.Intake{
		Exam: e, Options: o.sheet, Edition: o.edition, Terms: o.terms, Resubmit: o.resubmit, Fresh: o.fresh,
	}
	for _, path := range o.classes {
		data, err := textfile.ReadFile(path)
		if err != nil {
			return textfile.Named(path, err)
		}
		in.Files = append(in.Files, gradebook.File{Name: filepath.Clean(path), Data: data})
	}
	err := a.changeBook(o.out, func(ctx context.Context, b *gradebook.Book, o exam.Observer) (*gradebook.Outcome, error) {
		return b.Grade(ctx, in, o)
	})
	if needed, ok := errors.AsType[*gradebook.EditionNeeded](err); ok {
		return fmt.Errorf("%w\n%s", err, a.editionCommands(needed))
	}
	return err
}

// editionCommands repeats the running command once for each edition that the answers could be for, with --edition
// added.
func (a *app) editionCommands(needed *gradebook.EditionNeeded) string {
	lines := []string{"Nothing was changed. Run the command for the edition that was sat:"}
	for _, choice := range needed.Choices {
		command := commandLine(append(slices.Clone(a.args), "--edition", strconv.Itoa(choice.Number))...)
		lines = append(lines, "  "+choice.About, "      "+command)
	}
	if needed.Replaced {
		lines = append(lines, "For the new exam, "+advice.Remedies[exam.FreshOrMove].Command+".")
	} else {
		lines = append(lines, "If students sat different ones, give each row its paper id in a column headed Paper.")
	}
	return strings.Join(lines, "\n")
}

type bookChange func(context.Context, *gradebook.Book, exam.Observer) (*gradebook.Outcome, error)

// changeBook changes the mark book in a folder, and prints the outcome.
func (a *app) changeBook(dir string, change bookChange) error {
	var outcome *gradebook.Outcome
	err := a.withBook(dir, func(ctx context.Context, book *gradebook.Book, o exam.Observer) (err error) {
		tuneGCForPDFs()
		outcome, err = change(ctx, book, o)
		return err
	})
	if err != nil {
		return err
	}
	for _, receipt := range outcome.Receipts {
		a.noteReceipt(dir, receipt)
	}
	a.report(dir, outcome)
	return nil
}

// withBook runs a job on the mark book in a folder, with a progress bar. Ctrl-C cancels the job.
func (a *app) withBook(dir string, job func(context.Context, *gradebook.Book, exam.Observer) error) error {
	defer a.clearBar()
	return job(interruptible(), gradebook.Open(dir), a.observer())
}

// mostListed is how many doubts or notes a command prints. Only marks list prints them all.
const mostListed = 15

func (a *app) report(dir string, outcome *gradebook.Outcome) {
	for _, r := range outcome.Made {
		verb := ""
		if r.Undone {
			verb = " is undone"
		}
		a.screen.Hang(fmt.Sprintf("Ruling %d%s: ", r.Number, verb), outcome.Describe(r))
	}
	a.screen.Say(fmt.Sprintf("%s. The results are in %s", outcome.Tally(), dir))
	// Print only the notes that this change touched. Doubts under review are listed every time.
	notes := outcome.Doubts.Notes().Where(outcome.Touched)
	for _, d := range notes[:min(len(notes), mostListed)] {
		a.note(doubtLine(d))
	}
	if len(notes) > mostListed {
		a.note(fmt.Sprintf("and %d more in %s", len(notes)-mostListed, filepath.Join(dir, gradebook.ReviewFile)))
	}
	if outcome.Started || len(outcome.Changes) > 0 {
		a.note(slices.Concat(outcome.PlatformNotes())...)
	}
	a.listReview(dir, outcome.Class, mostListed)
	switch {
	case outcome.Started:
	case len(outcome.Changes) == 0:
		a.screen.Line("No marks changed since the last grading.")
	default:
		a.listChanges("Marks changed for %s:", outcome.Changes)
	}
}

func (a *app) noteReceipt(dir string, r gradebook.Receipt) {
	if r.Seen+r.Empty > 0 {
		a.note(fmt.Sprintf("%s: %d new, %d already in the book, %d with no answers", r.File, r.New, r.Seen, r.Empty))
	}
	if len(r.Ignored) > 0 {
		a.note(fmt.Sprintf("%s: %s for nobody, by an earlier ruling. To take the first back: %s", r.File,
			question.Count(len(r.Ignored), "row counts", "rows count"),
			commandLine("marks", "undo", dir, strconv.Itoa(r.Ignored[0]))))
	}
	for _, entry := range r.PassedOver[:min(len(r.PassedOver), mostListed)] {
		back := commandLine("marks", "assign", dir, "--entry", strconv.Itoa(entry.Number))
		a.note(fmt.Sprintf("%s was taken in before and has since been replaced, so it changes nothing. To go back to it: %s",
			entry.Title(), back))
	}
	if len(r.PassedOver) > mostListed {
		a.note(fmt.Sprintf("so it is with %d more rows of %s", len(r.PassedOver)-mostListed, r.File))
	}
}

func doubtLine(d *gradebook.Doubt) string {
	if d.Entry == nil {
		return fmt.Sprintf("student %.40s: %s", d.Student.ID, d.Text)
	}
	return fmt.Sprintf("%s (%.40s): %s", d.Entry.Origin, d.Student.ID, d.Text)
}

// listReview prints the start of the review list, each line with the commands that would settle it.
func (a *app) listReview(dir string, c *gradebook.Class, most int) {
	isUnmarked := func(d *gradebook.Doubt) bool { return d.Reason == gradebook.Unmarked && d.Routine }
	defer a.listUnmarked(dir, c.Doubts.Where(isUnmarked))
	doubts := slices.DeleteFunc(c.Doubts.Open(), isUnmarked)
	if len(doubts) == 0 {
		return
	}
	a.screen.Say("To review, each with the commands of which one would settle it:")
	listed := doubts[:min(len(doubts), most)]
	for i, d := range listed {
		a.screen.Hang("  ", doubtLine(d))
		if d.Picture != "" {
			a.screen.Line("      see " + terminal.Clean(filepath.Join(dir, d.Picture)))
		}
		if i+1 < len(listed) && reflect.DeepEqual(d.Choices, listed[i+1].Choices) {
			continue
		}
		for _, choice := range d.Choices {
			a.screen.Line("      " + terminal.Clean(rulingCommand(dir, choice)))
		}
	}
	if len(doubts) > most {
		a.screen.Line(fmt.Sprintf("  and %d more: %s", len(doubts)-most, commandLine("marks", "list", dir)))
	}
}

// listUnmarked says, for each question, whose answers are still to be marked by hand, and how to give the marks.
func (a *app) listUnmarked(dir string, doubts []*gradebook.Doubt) {
	const mostNamed = 8
	students := map[question.Label][]string{}
	for _, d := range doubts {
		students[d.Question] = append(students[d.Question], d.Student.ID)
	}
	for _, label := range slices.SortedFunc(maps.Keys(students), question.Label.Compare) {
		ids := students[label]
		named := strings.Join(ids[:min(len(ids), mostNamed)], ", ")
		if len(ids) > mostNamed {
			named += ", …"
		}
		a.screen.Say(fmt.Sprintf("Question %s is marked by hand, and has no marks yet for %s (%s). "+
			"Mark it at the desk, or grade a file with a column headed \"Q%[1]s marks\", or run for each student:",
			label, question.Count(len(ids), "student", "students"), named))
		first := slices.IndexFunc(doubts, func(d *gradebook.Doubt) bool { return d.Question == label })
		for _, choice := range doubts[first].Choices {
			a.screen.Line("      " + terminal.Clean(rulingCommand(dir, choice)))
		}
	}
}

// rulingCommand returns the command that makes a ruling. A word in capitals stands for anything that the teacher has
// to supply.
func rulingCommand(dir string, r gradebook.Ruling) string {
	words, student := []string{"marks", string(r.Act), dir}, cmp.Or(r.Student, "ID")
	switch r.Act {
	case gradebook.Answer:
		words = append(words, "--student", student, "--question", r.Question.String(), "--is", cmp.Or(r.Text, "TEXT"))
	case gradebook.Set:
		flag, value := "--to", "MARKS"
		if r.Marks != nil {
			value = r.Marks.String()
		} else if r.Rubric != nil {
			flag, value = "--rubric", "ITEMS"
		}
		words = append(words, "--student", student, "--question", r.Question.String(), flag, value)
	case gradebook.Assign:
		words = append(words, "--entry", strconv.Itoa(r.Entry), "--student", student)
		if r.Paper != "" || r.NeedsPaper {
			words = append(words, "--paper", cmp.Or(string(r.Paper), "ID"))
		}
	case gradebook.Ignore:
		words = append(words, "--entry", strconv.Itoa(r.Entry))
	default:
		words = append(words, "--upload", strconv.Itoa(r.Upload))
	}
	if r.Why != "" {
		words = append(words, "--why", r.Why)
	}
	return commandLine(words...)
}

// listChanges lists changes of marks under a heading. The heading is a format, whose %s becomes the number of
// students.
func (a *app) listChanges(heading string, changes []gradebook.Change) {
	a.screen.Say(fmt.Sprintf(heading, question.Count(len(changes), "student", "students")))
	for _, change := range changes {
		a.screen.Hang("  ", change.String())
	}
}
