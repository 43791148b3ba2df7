package pdf

import (
	"context"
	"fmt"
	"io"

	"gametree/question/paper"
	"gametree/templates/layout"
)

// AnswerSheets is the answer sheets of some papers, with no blank page between sheets. It holds no key.
type AnswerSheets struct {
	Heading paper.Heading
	Sheets  []paper.Sheet
	// Layout returns where a paper's bubbles go. The result must come from layout.NewAnswerSheet.
	Layout func(paper.Sheet) *layout.AnswerSheet
	// Progress, if set, is called after each paper is drawn.
	Progress func()
}

// Write renders the sheets.
func (s AnswerSheets) Write(ctx context.Context, w io.Writer) error {
	d := newDocument(sizeOf(s.Heading.Page), s.Heading.Title)
	return d.writePapers(ctx, w, len(s.Sheets), s.Progress, func(i int) {
		a := s.Layout(s.Sheets[i])
		for page := range a.Pages {
			d.answerPage(s.Heading, s.Sheets[i], a, page)
		}
	})
}

// answerPage adds one page of an answer sheet, with its heading and the student's name. page counts from 0.
func (d *document) answerPage(heading paper.Heading, sheet paper.Sheet, a *layout.AnswerSheet, page int) {
	d.newPage()
	a.Draw(sheet.ID, page, d)

	area := a.Pages[page][0].Area
	from, to := a.Point(area.X, area.Y), a.Point(area.X+area.Width, area.Y+area.Height)
	tag := "Answer sheet"
	if len(a.Pages) > 1 {
		tag += fmt.Sprintf(" %d of %d", page+1, len(a.Pages))
	}
	tag = joined(tag, paperName(sheet.ID, sheet.Set))
	in := span{from.X, to.X - from.X}
	title := joined(heading.Course, heading.Title, heading.Date)
	title = shorten(title, headingFont, in.width-textWidth(tag, bold(bodyFont))-12)
	d.text(from.X, from.Y-6, title, headingFont)
	d.textRight(to.X, from.Y-6, tag, bold(bodyFont))
	d.nameLine(in, to.Y-9, sheet.Student)
	if sheet.Student != nil && sheet.Student.Number != 0 && sheet.Set != "" { // bubbled on a set's sheet
		d.textRight(to.X, from.Y+6, fmt.Sprint("Your number is ", sheet.Student.Number), bodyFont)
	}
}
