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

	"gametree/exam"
	"gametree/gradebook"
	"gametree/grader"
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question"
	"gametree/question/paper"
)

// markView is the section of an exam's page where answers are uploaded.
type markView struct {
	Bubbles bool                      `json:"bubbles,omitempty"`
	Roster  int                       `json:"roster"`            // how many students the book knows by name
	Running string                    `json:"running,omitempty"` // the id of the job that is adding files to the book
	Reports []fileReport              `json:"reports,omitempty"` // one for each file that was added last
	Uploads []gradebook.UploadSummary `json:"uploads,omitempty"` // the latest first
	Missing []paper.Student           `json:"missing,omitempty"` // the students with no answers in the book
}

// fileReport says what happened when a spreadsheet or a pile of scans was added to the mark book.
type fileReport struct {
	upload
	Upload   int      `json:"upload,omitempty"` // the upload's number in the book, or 0 if the file added nothing
	Summary  string   `json:"summary,omitempty"`
	Cautions []string `json:"cautions,omitempty"` // signs that the teacher chose the wrong file
	Notes    []string `json:"notes,omitempty"`
	Rejected []string `json:"rejected,omitempty"` // pages to scan again
	Changes  []string `json:"changes,omitempty"`
	Sheets   []string `json:"sheets,omitempty"`  // the student of each scanned page
	Ignored  []int    `json:"ignored,omitempty"` // the numbers of the rulings that set aside rows of the file

	Trouble  string                    `json:"trouble,omitempty"`
	Outline  *outlineView              `json:"outline,omitempty"`  // set if choosing a sheet or columns might help
	Editions []gradebook.EditionChoice `json:"editions,omitempty"` // set if the teacher must say which was sat

	rulings int // rulingsSoFar when the report was made
}

// reports keeps, for each mark book, the running upload job and the last reports, so that a page that is opened later
// can show them.
type reports struct{ shared[markView] }

func (r *reports) set(book, running string, files []fileReport) {
	r.put(book, markView{Running: running, Reports: files}, maxSummaries)
}

func (d *Desk) viewMark(s *openExam, class *gradebook.Class) *markView {
	view := d.reports.get(s.Book)
	view.Bubbles = slices.ContainsFunc(s.exam.Editions, func(e *exam.Edition) bool { return e.Printing.Bubbles })
	view.Roster = len(s.exam.Latest().Students())
	if class == nil {
		return &view
	}
	// A ruling can make a report untrue. The list of uploads is read from the book, and so stays true.
	view.Reports = slices.DeleteFunc(slices.Clone(view.Reports), func(r fileReport) bool {
		return r.Trouble == "" && r.rulings != rulingsSoFar(class)
	})
	view.Roster, view.Uploads, view.Missing = len(class.Roster()), class.Uploads(), class.Missing()
	slices.Reverse(view.Uploads)
	return &view
}

// rulingsSoFar returns a number that grows whenever a ruling is made or undone.
func rulingsSoFar(c *gradebook.Class) int { return len(c.Rulings) + 2*len(c.Undone) }

// addFilesRequest names a batch of uploaded files to add to a mark book. If File.Name is set, only that spreadsheet
// is tried again.
type addFilesRequest struct {
	examRef
	File    sheetRequest `json:"file"`
	Edition int          `json:"edition"`
}

// addFiles adds a batch's spreadsheets to the mark book, and then the batch's scans. An error in one file does not
// stop the others.
func (d *Desk) addFiles(c call, r addFilesRequest) (*examView, error) {
	s, _, err := d.openWithClass(r.examRef)
	if err != nil {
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
		files = append(files, d.addSheet(c, s, &r))
	}
	if scans := d.uploads.list(r.File.Batch, scansFolder); len(scans) > 0 && !again {
		files = append(files, d.addScans(c, s, r.File.Batch, scans))
	}
	d.reports.set(s.Book, "", files)
	return d.showExam(call{context.WithoutCancel(c), c.job}, examRequest{examRef: r.examRef, Section: markSection})
}

// addClassList adds the students of an uploaded class list to the mark book. The exam and its papers do not change.
func (d *Desk) addClassList(c call, r addFilesRequest) (*examView, error) {
	s, err := d.open(r.examRef)
	if err != nil {
		return nil, err
	}
	students, err := d.students(&r.File)
	if err != nil {
		return nil, err
	}
	outcome, err := s.book.AddClassList(c, s.exam, r.File.Name, students, c.observer())
	if err != nil {
		return nil, err
	}
	report := fileReport{upload: r.File.upload}
	report.describe(outcome, nil, "student", "students")
	d.reports.set(s.Book, "", []fileReport{report})
	return d.showExam(c, examRequest{examRef: r.examRef, Section: markSection})
}

func (d *Desk) addSheet(c call, s *openExam, r *addFilesRequest) fileReport {
	report := fileReport{upload: r.File.upload}
	data, options, err := d.readSheet(&r.File)
	var outcome *gradebook.Outcome
	if err == nil {
		files := []gradebook.File{{Name: r.File.Name, Data: data}}
		in := gradebook.Intake{Exam: s.exam, Files: files, Options: options, Edition: r.Edition}
		outcome, err = s.book.Grade(c, in, c.observer())
	}
	notes := c.takeNotes()
	if needsSheetOptions(err) && isAnswersFile(r.File.Name, data) {
		err = errOneStudent
	} else if needsSheetOptions(err) {
		report.Outline = new(outlineOf(data, options))
	}
	if needed, ok := errors.AsType[*gradebook.EditionNeeded](err); ok {
		report.Editions = needed.Choices
	}
	if err != nil {
		report.Trouble = d.errorText(err)
		return report
	}
	d.uploads.remove(r.File.upload, sheetsFolder)
	for _, entry := range outcome.Receipts[0].PassedOver {
		notes = append(notes, fmt.Sprintf("%s was taken in before and has since been replaced, so it changes nothing. "+
			"To go back to it, open that student's paper", entry.Origin))
	}
	report.describe(outcome, d.folder.relativePaths(notes...), "row", "rows")
	return report
}

var errOneStudent = errors.New("it has one student's answers, and the desk takes a spreadsheet with a row for each " +
	"student. Copy them into the blank spreadsheet, or mark the file with gametree grade")

// isAnswersFile reports whether a file is one student's answers.txt.
func isAnswersFile(name string, data []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(data), []byte("\n"))
	return strings.EqualFold(path.Ext(name), ".txt") && grader.StartsForm(string(first))
}

// needsSheetOptions reports whether choosing an encoding, a sheet or columns might cure an error in reading a
// spreadsheet.
func needsSheetOptions(err error) bool {
	_, unread := errors.AsType[*spreadsheet.TableError](err)
	_, garbled := errors.AsType[*textfile.EncodingError](err)
	return unread || garbled
}

func (d *Desk) addScans(c call, s *openExam, batch string, names []string) fileReport {
	defer d.uploads.remove(upload{Batch: batch}, scansFolder)
	report := fileReport{upload: upload{batch, names[0]}}
	if len(names) > 1 {
		report.Name = fmt.Sprint(len(names), " scans and photos")
	}
	place, _ := d.uploads.batchDir(batch, scansFolder) // the batch's id is valid, since its files were listed
	dir, err := d.folder.safeDir(place)
	var scanned *gradebook.Scanned
	if err == nil {
		scanned, err = s.book.Scan(c, s.exam, gradebook.Pile{Paths: []string{dir}, Within: dir}, c.observer())
	}
	if err != nil {
		report.Trouble = d.errorText(err)
		return report
	}
	if scanned.Blank > 0 {
		c.note(question.Count(scanned.Blank, "blank page was", "blank pages were") + " passed over")
	}
	for _, pages := range scanned.PassedOverByFile() {
		report.Cautions = append(report.Cautions, "no answer sheet was found in "+pages)
	}
	for _, page := range scanned.Rejected {
		report.Rejected = append(report.Rejected, page.String())
	}
	for _, sheet := range scanned.Sheets {
		whose := cmp.Or(nameByID(scanned.Class, sheet.Student), "not filled in")
		report.Sheets = append(report.Sheets, sheet.String()+": "+whose)
	}
	report.describe(scanned.Outcome, d.folder.relativePaths(c.takeNotes()...), "sheet", "sheets")
	return report
}

// describe fills in what the file added, what was assumed in reading the file, and whose marks changed. one and
// several are the singular and plural for the file's entries, such as "row" and "rows".
func (r *fileReport) describe(outcome *gradebook.Outcome, notes []string, one, several string) {
	receipt := outcome.Receipts[0]
	r.Summary, r.Ignored = question.Count(receipt.New, "new "+one, "new "+several), receipt.Ignored
	if receipt.Seen > 0 {
		r.Summary += fmt.Sprintf(", %d taken in before", receipt.Seen)
	}
	if receipt.Empty > 0 {
		r.Summary += fmt.Sprintf(", %d with no answers", receipt.Empty)
	}
	r.Upload, r.rulings = receipt.Number, rulingsSoFar(outcome.Class)
	r.Notes = slices.Concat(notes, assumptions(outcome.Doubts.Where(outcome.Touched)))
	replaced := 0
	for _, change := range outcome.Changes {
		r.Changes = append(r.Changes, change.String())
		if change.Replaced {
			replaced++
		}
	}
	doubted := map[*gradebook.Entry]bool{}
	for _, d := range outcome.Doubts.Open() {
		if d.Part == nil && outcome.Brought(d.Entry) {
			doubted[d.Entry] = true
		}
	}
	if receipt.New == 0 && len(outcome.Changes) == 0 {
		r.Cautions = append(r.Cautions, "it added nothing to the book")
	}
	if replaced > 0 {
		r.Cautions = append(r.Cautions, "it replaced the earlier answers of "+question.Count(replaced, "student", "students"))
	}
	if len(doubted) > 0 {
		r.Cautions = append(r.Cautions, question.Count(len(doubted), one+" is", several+" are")+" in doubt, and under Review")
	}
}
