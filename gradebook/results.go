package gradebook

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gametree/exam"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/templates/export"
)

// The first columns of grades.csv and of review.csv.
var (
	gradesHeader = []string{"id", "name", "status", "score", "max", "paper"}
	reviewHeader = []string{"row", "id", "name", "action", "reason", "file", "entry", "picture"}
)

// writeResults writes book.json and every result file into the folder's pending change, which the caller commits.
func (t *transaction) writeResults(ctx context.Context) error {
	c, files := t.class(), exam.NewBatch(ctx, t.folder)
	grades, review, platforms := c.grades(), c.review(), c.platformGrades()
	moodle, _ := platforms.Moodle()
	files.Add(WorkbookFile, func(w io.Writer) error {
		return spreadsheet.WriteWorkbook(w,
			spreadsheet.Page{Name: "Grades", Grid: grades}, spreadsheet.Page{Name: "Review", Grid: review})
	})
	files.Add(BookFile, t.record.write)
	files.Add(GradesFile, grades.WriteCSV)
	files.Add(ReviewFile, review.WriteCSV)
	files.Add(MoodleFile, spreadsheet.ScoreGrid(moodle).WriteCSV)
	files.Add(CanvasFile, spreadsheet.ScoreGrid(platforms.Canvas()).WriteCSV)
	files.Add(ReportFile, func(w io.Writer) error { return c.report().Write(w) })
	list := exam.NewMailMerge()
	for _, r := range c.graded() {
		list.Add(r.Student, r.ID, r.Feedback)
	}
	files.Add(exam.MailMergeFile, list.WriteCSV)
	t.addFeedback(ctx, files)
	return files.Wait()
}

// graded returns the results that are final.
func (c *Class) graded() []*Result {
	return filter(c.Results, func(r *Result) bool { return r.Status == Graded })
}

// grades returns the table of grades.csv. A student with no marked paper has an empty score, rather than 0.
func (c *Class) grades() spreadsheet.Grid {
	header, most := c.gradesHeader(), c.Max()
	grid := spreadsheet.Grid{spreadsheet.Texts(header...)}
	for _, r := range c.Results {
		texts := map[string]string{"id": r.Student.ID, "name": r.Student.Name, "status": string(r.Status)}
		numbers := map[string]string{"max": most.String()}
		if r.Report != nil {
			texts["paper"], texts["set"] = string(r.ID), r.Set
			numbers["score"], numbers["max"] = r.Report.Score.String(), r.Report.Max.String()
			numbers["adjustment"], numbers["edition"] = r.Adjustment.String(), strconv.Itoa(r.Edition.Number)
			for i := range r.Report.Results {
				marked := &r.Report.Results[i]
				numbers["Q"+r.Unshuffled(marked.Label).String()] = marked.Score.String()
			}
		}
		row := make([]spreadsheet.Cell, len(header))
		for i, column := range header {
			text, isText := texts[column]
			row[i] = spreadsheet.Cell{Text: cmp.Or(text, numbers[column]), Number: !isText}
		}
		grid = append(grid, row)
	}
	return grid
}

// gradesHeader has the questions in the order of the exam's first paper, so that a column is one question,
// and then the columns that only some classes need.
func (c *Class) gradesHeader() []string {
	header := slices.Clone(gradesHeader)
	for _, label := range c.Labels {
		header = append(header, "Q"+label.String())
	}
	if slices.ContainsFunc(c.Results, func(r *Result) bool { return r.Adjustment != 0 }) {
		header = append(header, "adjustment")
	}
	if c.Edition.Sets() > 0 {
		header = append(header, "set")
	}
	if len(c.record.Editions) > 1 {
		header = append(header, "edition")
	}
	return header
}

// review returns the table of review.csv. For a scanned page, the column "row" has the page's number in its file.
func (c *Class) review() spreadsheet.Grid {
	grid := spreadsheet.Grid{spreadsheet.Texts(reviewHeader...)}
	for _, d := range c.Doubts {
		action, row, file, entry := "review", "", "", ""
		if d.IsNote() {
			action = "note"
		}
		if e := d.Entry; e != nil {
			row, entry = strconv.Itoa(e.Line+e.Page), strconv.Itoa(e.Number)
			file = strings.TrimSpace(e.File + " " + spreadsheet.Place{Sheet: e.Sheet}.String())
		}
		grid = append(grid, slices.Concat(
			[]spreadsheet.Cell{spreadsheet.Number(row)},
			spreadsheet.Texts(d.Student.ID, d.Student.Name, action, d.Text, file),
			[]spreadsheet.Cell{spreadsheet.Number(entry), {Text: d.Picture}},
		))
	}
	return grid
}

// platformGrades returns the final scores for Moodle and Canvas, scaled to c.Max, without students that a roster lacks.
func (c *Class) platformGrades() export.Gradebook {
	most := c.Max()
	book := export.Gradebook{Title: c.Edition.Title, Code: c.Exam.Editions[0].Code(), Max: most.String()}
	for _, r := range c.graded() {
		if r.student.listed {
			score := r.Report.Score.Scaled(r.Report.Max, most)
			book.Grades = append(book.Grades, export.Grade{Student: r.Student, Score: score.String()})
		}
	}
	return book
}

// PlatformNotes returns warnings for the teacher: about both the Moodle and Canvas files, and about Moodle's only.
func (c *Class) PlatformNotes() (both, moodle []string) {
	var unlisted, scaled []string
	most := c.Max()
	for _, r := range c.graded() {
		if !r.student.listed {
			unlisted = append(unlisted, r.Student.ID)
		} else if r.Report.Max != most {
			scaled = append(scaled, r.Student.ID)
		}
	}
	if len(unlisted) > 0 {
		both = append(both, fmt.Sprintf("the gradebook files leave out %s not on the roster (first: %s)",
			question.Count(len(unlisted), "student who is", "students who are"), unlisted[0]))
	}
	if len(scaled) > 0 {
		both = append(both, fmt.Sprintf("the gradebook files are out of %s, "+
			"but %s an edition with other full marks, and there the score is scaled to match (first: %s)",
			most, question.Count(len(scaled), "student sat", "students sat"), scaled[0]))
	}
	if _, raised := c.platformGrades().Moodle(); len(raised) > 0 {
		moodle = append(moodle, fmt.Sprintf("Moodle refuses a total below 0, so %s has 0 for %s (first: %s)",
			MoodleFile, question.Count(len(raised), "student", "students"), raised[0].ID))
	}
	return both, moodle
}
