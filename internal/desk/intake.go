package desk

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"gametree/exam"
	"gametree/grader"
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question"
)

// markView is the page that takes answers in.
type markView struct {
	Bubbles  bool         `json:"bubbles,omitempty"`
	Editions int          `json:"editions"`
	Running  string       `json:"running,omitempty"` // the job that is taking files in
	Reports  []fileReport `json:"reports,omitempty"` // on the last that were
}

// fileReport says what came of a spreadsheet, or of a pile of scans.
type fileReport struct {
	upload
	Summary  string       `json:"summary,omitempty"`
	Notes    []string     `json:"notes,omitempty"`
	Rejected []string     `json:"rejected,omitempty"` // pages to scan again
	Changes  []string     `json:"changes,omitempty"`
	Trouble  string       `json:"trouble,omitempty"`
	Outline  *outlineView `json:"outline,omitempty"` // if choosing columns might mend the trouble
	Sheets   []string     `json:"sheets,omitempty"`  // whose each page is
	// Restore would bring back the answers that the file replaced. It is offered until another ruling is made.
	Restore []ruling `json:"restore,omitempty"`
	// TakeOut would set all of the file's new rows aside, and is offered as long.
	TakeOut []ruling `json:"takeOut,omitempty"`
	Doubted int      `json:"doubted,omitempty"` // how many of those name nobody on the roster
	Ignored []int    `json:"ignored,omitempty"` // the rulings that have set rows of it aside
	rulings int
}

// reports keeps what is being taken into each book and what last was, for a page that is opened meanwhile.
type reports struct {
	mu     sync.Mutex
	byBook map[string]markView
}

func (r *reports) get(book string) markView {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byBook[book]
}

func (r *reports) set(book, running string, files []fileReport) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byBook == nil {
		r.byBook = map[string]markView{}
	}
	r.byBook[book] = markView{Running: running, Reports: files}
}

func (d *Desk) viewMark(s *sitting, class *exam.Class) *markView {
	view := d.reports.get(s.Book)
	view.Reports = slices.Clone(view.Reports)
	for i, report := range view.Reports {
		if class == nil || report.rulings != len(class.Rulings)+len(class.Undone) {
			view.Reports[i].Restore, view.Reports[i].TakeOut, view.Reports[i].Ignored = nil, nil, nil
		}
		if class != nil && report.isOut(class) {
			view.Reports[i] = fileReport{upload: report.upload, Summary: "has been taken out"}
		}
	}
	view.Editions = len(s.exam.Editions)
	view.Bubbles = slices.ContainsFunc(s.exam.Editions, func(e *exam.Edition) bool { return e.Printing.Bubbles })
	return &view
}

// takeRequest names a batch of files to take in, or one spreadsheet of it to try again.
type takeRequest struct {
	place
	File    sheetRequest `json:"file"`
	Edition int          `json:"edition"`
}

// take takes in each spreadsheet, and then the scans. One that is refused stops none of the others.
func (d *Desk) take(c call, r takeRequest) (*examView, error) {
	s, err := d.open(r.place)
	if err != nil {
		return nil, err
	}
	if _, err := s.class(c); err != nil {
		return nil, err
	}
	var files []fileReport
	names, again := []string{r.File.Name}, r.File.Name != ""
	if again {
		files = slices.DeleteFunc(slices.Clone(d.reports.get(s.Book).Reports), func(f fileReport) bool {
			return f.upload == r.File.upload
		})
	} else {
		names = d.uploads.list(r.File.Batch, sheetsFolder)
	}
	d.reports.set(s.Book, c.id, nil)
	for _, r.File.Name = range names {
		files = append(files, d.takeSheet(c, s, &r))
	}
	if scans := d.uploads.list(r.File.Batch, scansFolder); len(scans) > 0 && !again {
		files = append(files, d.takeScans(c, s, r.File.Batch, scans))
	}
	d.reports.set(s.Book, "", files)
	return d.showExam(call{context.WithoutCancel(c), c.job}, look{place: r.place, Section: markSection})
}

func (d *Desk) takeSheet(c call, s *sitting, r *takeRequest) fileReport {
	report := fileReport{upload: r.File.upload}
	data, options, err := d.readSheet(&r.File)
	var outcome *exam.Outcome
	if err == nil {
		in := exam.Intake{Exam: s.exam, Files: []exam.File{{Name: r.File.Name, Data: data}}, Options: options}
		in.Edition = r.Edition
		outcome, err = s.book.Grade(c, in, c.observer())
	}
	notes := c.takeNotes()
	if mendable(err) && isOneStudents(r.File.Name, data) {
		err = errOneStudent
	}
	if err != nil {
		report.Trouble = d.advised(err)
		if mendable(err) {
			report.Outline = new(outlineOf(data, options))
		}
		return report
	}
	d.uploads.drop(r.File.upload, sheetsFolder)
	taken := outcome.Taken[0]
	report.Summary = countRows(taken, "row", "rows")
	notes = append(notes, taken.Editions...)
	for _, entry := range taken.Stale {
		notes = append(notes, fmt.Sprintf("%s was taken in before and has since been replaced, so it changes nothing. "+
			"To go back to it, open that student's paper", entry.Origin))
	}
	report.describe(outcome, d.folder.shorten(notes...))
	report.offerTakingOut(outcome, taken.Fresh)
	report.Ignored = taken.Ignored
	return report
}

// isOut reports whether all of the file's new rows have since been set aside.
func (r *fileReport) isOut(class *exam.Class) bool {
	return len(r.TakeOut) > 0 && !slices.ContainsFunc(r.TakeOut, func(out ruling) bool {
		return !slices.ContainsFunc(class.Rulings, func(made exam.Ruling) bool {
			return made.Act == exam.Ignore && made.Entry == out.Entry
		})
	})
}

// offerTakingOut is for a file that was dropped into the wrong exam.
func (r *fileReport) offerTakingOut(outcome *exam.Outcome, fresh []*exam.Entry) {
	for _, entry := range fresh {
		r.TakeOut = append(r.TakeOut, ruling{Act: exam.Ignore, Entry: entry.Number})
		nobodys := func(f *exam.Flag) bool { return f.Entry == entry && f.Reason == exam.NoStudent }
		if slices.ContainsFunc(outcome.Flags, nobodys) {
			r.Doubted++
		}
	}
}

var errOneStudent = errors.New("it has one student's answers, and the desk takes a spreadsheet with a row for each " +
	"student. Copy them into the blank spreadsheet, or mark the file with gametree grade")

// isOneStudents reports whether a file that is no class's spreadsheet is a form that a student has filled in.
func isOneStudents(name string, data []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(data), []byte("\n"))
	return strings.EqualFold(path.Ext(name), ".txt") && grader.StartsForm(string(first))
}

// mendable reports whether saying how to read a file might get it read.
func mendable(err error) bool {
	refusal, refused := errors.AsType[*exam.Refusal](err)
	_, unread := errors.AsType[*spreadsheet.Refusal](err)
	_, garbled := errors.AsType[*textfile.EncodingError](err)
	return unread || garbled || refused && refusal.Remedy == exam.NameEdition
}

func (d *Desk) takeScans(c call, s *sitting, batch string, names []string) fileReport {
	defer d.uploads.drop(upload{Batch: batch}, scansFolder)
	report := fileReport{upload: upload{batch, names[0]}}
	if len(names) > 1 {
		report.Name = fmt.Sprint(len(names), " scans and photos")
	}
	place, _ := d.uploads.place(batch, scansFolder) // it has been listed
	dir, err := d.folder.clear(place)
	var scanned *exam.Scanned
	if err == nil {
		scanned, err = s.book.ScanFolder(c, s.exam, dir, c.observer())
	}
	if err != nil {
		report.Trouble = d.advised(err)
		return report
	}
	report.Summary = countRows(scanned.Taken[0], "sheet", "sheets")
	if passed := scanned.Blank + scanned.Other; passed > 0 {
		c.note(question.Count(passed, "page was", "pages were") + " passed over, as blank or not an answer sheet")
	}
	if idle := withoutSheets(names, scanned); len(idle) > 0 {
		c.note("there is no answer sheet in " + strings.Join(idle, ", "))
	}
	report.Sheets = listSheets(scanned)
	for _, page := range scanned.Rejected {
		report.Rejected = append(report.Rejected, fmt.Sprintf("%s, page %d: %s", page.File, page.Page, page.Reason))
	}
	report.describe(scanned.Outcome, d.folder.shorten(c.takeNotes()...))
	return report
}

// withoutSheets returns the files of which every page was passed over.
func withoutSheets(names []string, scanned *exam.Scanned) []string {
	heardOf := map[string]bool{}
	for _, sheet := range scanned.Sheets {
		heardOf[sheet.File] = true
	}
	for _, page := range scanned.Rejected {
		heardOf[page.File] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return heardOf[name] })
}

func listSheets(scanned *exam.Scanned) []string {
	var lines []string
	names := namesOf(scanned.Class)
	for _, sheet := range scanned.Sheets {
		whose := cmp.Or(names[sheet.Student], sheet.Student)
		switch {
		case sheet.Entry == 0:
			whose = "not filled in"
		case !scanned.Brought(scanned.Entries[sheet.Entry-1]):
			whose += ", taken in before"
		}
		lines = append(lines, fmt.Sprintf("%s, page %d: %s", sheet.File, sheet.Page, whose))
	}
	return lines
}

func countRows(t exam.Taken, one, several string) string {
	text := question.Count(t.New, "new "+one, "new "+several)
	if t.Seen > 0 {
		text += fmt.Sprintf(", %d taken in before", t.Seen)
	}
	if t.Empty > 0 {
		text += fmt.Sprintf(", %d with no answers", t.Empty)
	}
	return text
}

// describe adds what was assumed of the file, and whose marks it changed.
func (r *fileReport) describe(outcome *exam.Outcome, notes []string) {
	r.Notes = slices.Concat(notes, assumed(outcome.Class, outcome.Brought))
	r.rulings = outcome.Version().Rulings
	if outcome.Started {
		return
	}
	for _, change := range outcome.Changes {
		who := nameOf(question.Student{ID: change.ID, Name: change.Name})
		line := fmt.Sprintf("%s: %s → %s", who, change.Before, change.After)
		if change.Replaced != nil {
			line += fmt.Sprint(", by ", change.By.Origin)
			if change.By.Origin != change.Replaced.Origin {
				line += fmt.Sprint(" in place of ", change.Replaced.Origin)
			}
			r.Restore = append(r.Restore, ruling{Act: exam.Assign, Entry: change.Replaced.Number, Student: change.ID})
		}
		r.Changes = append(r.Changes, line)
	}
}
