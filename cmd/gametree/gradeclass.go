package main

import (
	"cmp"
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
	book := bookToChange(o.out)
	outcome, err := book.Grade(interruptible(), in, a.observer())
	if needed, ok := errors.AsType[*gradebook.EditionNeeded](err); ok {
		err = fmt.Errorf("%w\n%s", err, a.editionCommands(needed))
	}
	return a.reportChange(book, outcome, err)
}

// editionCommands returns advice that lists the running command once for each edition that the answers could be for,
// with --edition added.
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

// bookToChange opens a mark book for a command that will write its results.
func bookToChange(dir string) *gradebook.Book {
	tuneGCForPDFs()
	return gradebook.Open(dir)
}

// reportChange prints what a change did to a mark book. If err is set, it prints nothing and returns err.
func (a *app) reportChange(book *gradebook.Book, outcome *gradebook.Outcome, err error) error {
	a.clearBar()
	if err != nil {
		return err
	}
	for _, receipt := range outcome.Receipts {
		a.noteReceipt(book.Dir, receipt)
	}
	a.report(book.Dir, outcome)
	return nil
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
	// Print only the notes on entries or marks that this change touched. Doubts under review are listed every time.
	notes := outcome.Doubts.Notes().Where(outcome.Touched)
	for _, d := range notes[:min(len(notes), mostListed)] {
		line := doubtLine(d)
		for _, choice := range d.Choices {
			line += ". To count it: " + rulingCommand(dir, choice)
		}
		a.note(line)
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

// listReview prints the open doubts, each with the commands that would settle it. most limits how many are listed.
// Answers that only wait to be marked by hand come last, grouped by question.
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
	words := []string{"marks", string(r.Act), dir}
	add := func(flag, value string, needed bool) {
		if needed {
			words = append(words, flag, value)
		}
	}
	onAnswer, marks := r.Act == gradebook.Answer || r.Act == gradebook.Set, "MARKS"
	if r.Marks != nil {
		marks = r.Marks.String()
	}
	add("--upload", strconv.Itoa(r.Upload), r.Upload != 0)
	add("--entry", strconv.Itoa(r.Entry), r.Entry != 0)
	add("--student", cmp.Or(r.Student, "ID"), onAnswer || r.Act == gradebook.Assign)
	add("--paper", cmp.Or(string(r.Paper), "ID"), r.Paper != "" || r.NeedsPaper)
	add("--question", r.Question.String(), onAnswer)
	add("--is", cmp.Or(r.Text, "TEXT"), r.Act == gradebook.Answer)
	add("--to", marks, r.Act == gradebook.Set && r.Rubric == nil)
	add("--rubric", "ITEMS", r.Rubric != nil)
	add("--why", r.Why, r.Why != "")
	return commandLine(words...)
}

// listChanges lists changes of marks under a heading. The heading is a format, whose %s becomes the number of students.
func (a *app) listChanges(heading string, changes []gradebook.Change) {
	listUnder(a, fmt.Sprintf(heading, question.Count(len(changes), "student", "students")), changes)
}

// listUnder prints some lines under a heading, if there are any.
func listUnder[Line string | gradebook.Change | gradebook.Rejected](a *app, heading string, lines []Line) {
	if len(lines) > 0 {
		a.screen.Say(heading)
	}
	for _, line := range lines {
		a.screen.Hang("  ", fmt.Sprint(line))
	}
}
