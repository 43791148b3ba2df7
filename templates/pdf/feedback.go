package pdf

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image/png"
	"io"
	"slices"

	"github.com/jung-kurt/gofpdf"

	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
)

// Feedback is one student's marked paper: the student's answers on the trees, the right answers and the mistakes.
type Feedback struct {
	Heading     paper.Heading
	Student     paper.Student
	Report      *grader.Report
	Provisional bool     // the score may change, since the teacher has a doubt to settle
	Remarks     []string // lines under the score, such as the teacher's rulings
	Scans       [][]byte // PNG pictures of the student's answer sheet, with frames round the bubbles read
}

// Pages is feedback that has been drawn, and can be written into any number of files.
type Pages struct {
	heading paper.Heading
	steps   []step
}

// WritePages writes the feedback of one or more students as one file. Each student starts on an odd page, for printing
// double-sided.
func WritePages(w io.Writer, all ...*Pages) error {
	d := newDocument(sizeOf(all[0].heading.Page), "Feedback: "+all[0].heading.Title)
	// gofpdf sets up a compressor for each page, which would be a third of the time of grading a class.
	d.file.SetCompression(false)
	for _, pages := range all {
		if d.file.PageCount()%2 == 1 {
			d.file.AddPage()
		}
		for _, s := range pages.steps {
			s(d.file)
		}
	}
	return d.write(w)
}

// Draw lays the feedback out, for WritePages. It returns an error if a tree fits no page.
func (f Feedback) Draw() (*Pages, error) {
	d := &document{pageSize: sizeOf(f.Heading.Page), spacing: usual}
	paper, posed := f.Report.Paper, f.Report.Paper.Sheet().Questions
	results := make([][]grader.Result, len(posed))
	rest := f.Report.Results
	for n := range posed {
		results[n], rest = rest[:len(posed[n].Items)], rest[len(posed[n].Items):]
		posed[n].Scheme = &results[n][0].Scheme // the teacher may have overridden the question's own
	}
	cards, rules := cardsOf(posed, f.Report.Scheme)
	var legends legends
	for n := range cards {
		d.markCard(&cards[n], results[n], &legends)
	}
	notes := sentences(rules.game, rules.search, question.DescribeMarking(posed, f.Report.Scheme), legends.String())
	blocks := slices.Concat(f.front(d), d.fullWidth(notes, noteFont), d.cards(cards, 2, gap(2)))
	for _, scan := range f.Scans {
		blocks = append(blocks, d.scan(scan)...)
	}
	foot := joined(f.Heading.Course, f.Heading.Title)
	d.print(d.paginate(blocks, 0), marginText{studentName(&f.Student), paperName(paper.ID, paper.Set), foot})
	d.flush()
	return &Pages{f.Heading, d.steps}, d.err
}

// front returns the title, the score and the remarks.
func (f Feedback) front(d *document) []block {
	score := fmt.Sprintf("Score: %s out of %s  (%s)", f.Report.Score.Display(), f.Report.Max, f.Report.Tally())
	if f.Provisional {
		score += ". This is provisional: your teacher has to check something."
	}
	under := joined("Feedback", f.Heading.Date, studentName(&f.Student))
	blocks := append(d.title(f.Heading.Title, under), d.fullWidth(score, headingFont)...)
	for _, remark := range f.Remarks {
		blocks = slices.Concat(blocks, one(gap(2)), d.fullWidth(remark, bodyFont))
	}
	return append(blocks, gap(4))
}

// scan returns a captioned picture of an answer sheet, as large as a page allows, or nothing if file is not a PNG.
func (d *document) scan(file []byte) []block {
	size, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil { // the feedback is complete without the picture
		return nil
	}
	aspect := float64(size.Width) / float64(size.Height)
	const legend = "A solid green frame is a bubble that was read as marked. " +
		"A broken red one was unclear in this picture. Neither says that an answer is right or wrong."
	caption := slices.Concat(one(gap(8)), d.fullWidth("Your answer sheet", headingFont), d.fullWidth(legend, noteFont))
	height := min(d.bodyHeight()-heightOf(caption)-4, d.body().width/aspect)
	width := height * aspect
	picture := block{height: height, draw: func(y float64) {
		d.flush()
		name, options := fmt.Sprintf("%x", sha256.Sum256(file)), gofpdf.ImageOptions{ImageType: "png"}
		d.do(func(f *gofpdf.Fpdf) {
			f.RegisterImageOptionsReader(name, options, bytes.NewReader(file))
			f.ImageOptions(name, (d.width-width)/2, y, width, height, false, options, 0, "")
		})
	}}
	return together(caption, one(gap(4)), one(picture))
}
