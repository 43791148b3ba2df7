package exam

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gametree/grader"
	"gametree/internal/safefile"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/templates/pdf"
)

// render stages the record and all that is made from it. Feedback that would come out the same is left as it is.
func (c *Class) render(ctx context.Context, folder *safefile.Folder, o Observer) (notes []string, err error) {
	p := newPress(ctx, folder, smallAtOnce())
	grades, review := c.grades(), c.review()
	gradebook, notes := c.gradebook()
	moodle, raised := gradebook.Moodle()
	if len(raised) > 0 {
		notes = append(notes, fmt.Sprintf("Moodle refuses a total below 0, so gradebook-moodle.csv has 0 for %s (first: %s)",
			question.Count(len(raised), "student", "students"), raised[0].ID))
	}
	p.add("grades.xlsx", func(w io.Writer) error {
		return spreadsheet.WriteWorkbook(w,
			spreadsheet.Page{Name: "Grades", Grid: grades}, spreadsheet.Page{Name: "Review", Grid: review})
	})
	p.add(BookFile, c.book.write)
	p.add(GradesFile, grades.WriteCSV)
	p.add(ReviewFile, review.WriteCSV)
	p.add("gradebook-moodle.csv", moodle.WriteCSV)
	p.add("gradebook-canvas.csv", gradebook.Canvas().WriteCSV)
	p.add("class-report.pdf", func(w io.Writer) error { return c.Figures().Write(w) })

	list := newMailMerge()
	var due []*Standing
	var students []question.Student
	for i := range c.Standings {
		s := &c.Standings[i]
		if s.State == Graded {
			list.add(s.Student, s.ID, s.Feedback)
		}
		if s.Report != nil && !folder.Keep(s.Feedback, s.stamp()) {
			due, students = append(due, s), append(students, s.Student)
		}
	}
	p.add(MailMergeFile, list.WriteCSV)
	progress := o.stage("Writing feedback", len(due))
	for _, s := range due {
		p.add(s.Feedback, func(w io.Writer) error {
			defer progress.step()
			f := s.feedback()
			for _, name := range s.Pictures {
				if png, err := folder.Stored(name); err == nil { // the marks do not depend on it
					f.Scans = append(f.Scans, png)
				}
			}
			return f.Write(w)
		})
	}
	if len(due) > 0 {
		notes = append(notes, Unprintable(c.Edition.Heading, students)...)
	}
	return notes, p.wait()
}

func (s *Standing) feedback() pdf.Feedback {
	f := pdf.Feedback{Heading: s.Edition.Heading, Student: s.Student, Report: s.Report}
	f.Provisional = s.State == UnderReview
	for _, label := range s.unread {
		const text = "Question %s has yet to be read from your sheet, and counts as blank until then."
		f.Remarks = append(f.Remarks, fmt.Sprintf(text, label))
	}
	for i, r := range s.Rulings {
		overruled := slices.ContainsFunc(s.Rulings[i+1:], func(later Ruling) bool {
			return later.Act == r.Act && later.Question == r.Question && r.Act != Adjust
		})
		overruled = overruled || r.Act == Set && slices.ContainsFunc(s.Report.Results, func(result grader.Result) bool {
			return result.Label == r.Question && result.Ruling != grader.ByHand
		})
		if !overruled && (r.Act != Assign || s.Entry != nil && r.Entry == s.Entry.Number) {
			f.Remarks = append(f.Remarks, r.remark())
		}
	}
	return f
}

// stamp stands for all that a student's feedback shows.
func (s *Standing) stamp() string {
	f, hash := s.feedback(), sha256.New()
	_, _ = fmt.Fprintf(hash, "%+v %+v %v %q\n", f.Heading, f.Student, f.Provisional, f.Remarks)
	_, _ = fmt.Fprintln(hash, s.ID, s.Report.Scheme, s.Report.Score, s.Pictures)
	for i := range s.Report.Results {
		r := &s.Report.Results[i]
		_, _ = fmt.Fprintf(hash, "\n%s %s %q %s %s %d %d",
			r.Part.ID, r.Max(), r.Typed, r.Verdict(), r.Score, r.Ruling, r.Cause)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// grades returns a row for each student. One with no marked paper has no score, which is not 0.
// The questions are in the order of the exam's first paper, so that a column is one question.
func (c *Class) grades() spreadsheet.Grid {
	header, column := spreadsheet.Texts("id", "name", "status", "score", "max", "paper"), map[question.Label]int{}
	for _, label := range c.Labels {
		column[label], header = len(header), append(header, spreadsheet.Cell{Text: "Q" + label.String()})
	}
	extras := c.extraColumns()
	for _, extra := range extras {
		header = append(header, spreadsheet.Cell{Text: extra.header})
	}
	grid, most := spreadsheet.Grid{header}, c.Max()
	for i := range c.Standings {
		s := &c.Standings[i]
		cells := slices.Repeat([]spreadsheet.Cell{spreadsheet.Number("")}, len(header))
		copy(cells, spreadsheet.Texts(s.Student.ID, s.Student.Name, s.State.String()))
		cells[4], grid = spreadsheet.Number(most.String()), append(grid, cells)
		if s.Report == nil {
			continue
		}
		cells[3], cells[4] = score(s.Report.Score), spreadsheet.Number(s.Report.Max.String())
		cells[5] = spreadsheet.Cell{Text: string(s.ID)}
		for _, r := range s.Report.Results {
			if at, listed := column[s.Unshuffled(r.Label)]; listed {
				cells[at] = score(r.Score)
			}
		}
		for j, extra := range extras {
			cells[len(header)-len(extras)+j] = extra.cell(s)
		}
	}
	return grid
}

func score(s grader.Score) spreadsheet.Cell { return spreadsheet.Number(s.String()) }

type extraColumn struct {
	header string
	cell   func(*Standing) spreadsheet.Cell
}

// extraColumns returns the columns that only some classes need.
func (c *Class) extraColumns() []extraColumn {
	var extras []extraColumn
	if slices.ContainsFunc(c.Standings, func(s Standing) bool { return s.Adjustment != 0 }) {
		extras = append(extras, extraColumn{"adjustment", func(s *Standing) spreadsheet.Cell {
			return score(s.Adjustment.score())
		}})
	}
	if len(c.Edition.sets) > 0 {
		extras = append(extras, extraColumn{"set", func(s *Standing) spreadsheet.Cell {
			return spreadsheet.Cell{Text: s.Set}
		}})
	}
	if len(c.Exam.Editions) > 1 {
		extras = append(extras, extraColumn{"edition", func(s *Standing) spreadsheet.Cell {
			return spreadsheet.Number(strconv.Itoa(s.Edition.Number))
		}})
	}
	return extras
}

// review returns the review list. For a scan, its row is the page of the file.
func (c *Class) review() spreadsheet.Grid {
	grid := spreadsheet.Grid{spreadsheet.Texts("row", "id", "name", "action", "reason", "file", "entry", "picture")}
	for _, f := range c.Flags {
		action := "review"
		if f.IsNote() {
			action = "note"
		}
		file := strings.TrimSpace(f.Entry.File + " " + spreadsheet.Place{Sheet: f.Entry.Sheet}.String())
		grid = append(grid, slices.Concat(
			[]spreadsheet.Cell{spreadsheet.Number(strconv.Itoa(f.Entry.Row + f.Entry.Page))},
			spreadsheet.Texts(f.Student.ID, f.Student.Name, action, f.Text, file),
			[]spreadsheet.Cell{spreadsheet.Number(strconv.Itoa(f.Entry.Number)), {Text: f.Picture}},
		))
	}
	return grid
}

// gradebook returns the final scores of the students whom a platform can know, and notes on what is amiss with them.
func (c *Class) gradebook() (spreadsheet.Gradebook, []string) {
	most := c.Max()
	book := spreadsheet.Gradebook{Title: c.Edition.Title, Max: most.String()}
	var unlisted, uneven []string
	for _, s := range c.Standings {
		switch {
		case s.State != Graded:
			continue
		case !s.Listed:
			unlisted = append(unlisted, s.Student.ID)
			continue
		case s.Report.Max != most:
			uneven = append(uneven, s.Student.ID)
		}
		total := s.Report.Score.Scaled(s.Report.Max, most)
		book.Grades = append(book.Grades, spreadsheet.Grade{Student: s.Student, Score: total.String()})
	}
	var notes []string
	if len(unlisted) > 0 {
		notes = append(notes, fmt.Sprintf("the gradebook files leave out %s not on the roster (first: %s)",
			question.Count(len(unlisted), "student who is", "students who are"), unlisted[0]))
	}
	if len(uneven) > 0 {
		notes = append(notes, fmt.Sprintf("the gradebook files are out of %s, "+
			"but %s an edition with other full marks, and there the score is scaled to match (first: %s)",
			most, question.Count(len(uneven), "student sat", "students sat"), uneven[0]))
	}
	return book, notes
}
