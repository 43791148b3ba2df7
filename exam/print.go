package exam

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"sync"

	"gametree/internal/safefile"
	"gametree/internal/spreadsheet"
	"gametree/question/paper"
	"gametree/templates/layout"
	"gametree/templates/pdf"
	"gametree/templates/terminal"
)

// Content writes a file's bytes.
type Content = safefile.Content

// Handout is one of the things that are printed for a paper. Its PDFs are named after it.
type Handout string

// The handouts.
const (
	Worksheet   Handout = "worksheet"
	Key         Handout = "key"
	AnswerSheet Handout = "answer-sheets"
)

// printer renders the handouts of an exam.
type printer struct {
	*paper.Exam
	handouts []Handout // the key, the worksheet, and the answer sheets if the exam has bubbles
	layOut   func(paper.Sheet) *layout.AnswerSheet
}

func newPrinter(e *paper.Exam) printer {
	if e.Printing.Bubbles {
		return printer{e, []Handout{Key, Worksheet, AnswerSheet}, sheetLayout(e)}
	}
	return printer{e, []Handout{Key, Worksheet}, nil}
}

// render returns the PDF of a handout for some of the papers. step, if set, is called for each paper.
func (p printer) render(ctx context.Context, handout Handout, papers []paper.Paper, step func()) Content {
	return func(w io.Writer) error {
		if handout == Key {
			key := pdf.Key{Heading: p.Heading, Papers: papers, Worked: !p.ForClass() || p.Printing.Solutions, Progress: step}
			if len(p.Papers) > 1 && OnePaper(p.Exam) { // a class that shares one paper gets one key, with no name
				key.Papers, key.Worked = []paper.Paper{{Questions: p.Papers[0].Questions}}, true
			}
			return key.Write(ctx, w)
		}
		sheets := make([]paper.Sheet, len(papers))
		for i := range papers {
			sheets[i] = papers[i].Sheet()
		}
		if handout == AnswerSheet {
			return pdf.AnswerSheets{Heading: p.Heading, Sheets: sheets, Layout: p.layOut, Progress: step}.Write(ctx, w)
		}
		return pdf.Worksheet{
			Heading: p.Heading, Sheets: sheets, Duplex: len(papers) > 1,
			SelfCheck: p.Printing.SelfCheck, Bubbles: p.Printing.Bubbles, Progress: step,
		}.Write(ctx, w)
	}
}

// Proof returns one handout for the paper at index i, exactly as it would be printed.
func Proof(ctx context.Context, e *paper.Exam, i int, handout Handout) (Content, error) {
	p := newPrinter(e)
	if i < 0 || i >= len(e.Papers) {
		return nil, fmt.Errorf("there is no paper %d: the exam has %d", i+1, len(e.Papers))
	} else if !slices.Contains(p.handouts, handout) {
		return nil, fmt.Errorf("the exam has no %.20q", handout)
	}
	return p.render(ctx, handout, e.Papers[i:i+1], nil), nil
}

// printAll renders all of the exam's files. If an edited exam has several volumes, unchanged volumes keep their PDFs.
func (p printer) printAll(ctx context.Context, folder *examFolder, o Observer) error {
	progress := o.Stage("Printing", len(p.handouts)*len(p.Papers))
	files := newBatch(ctx, folder.Folder, 2) // to bound memory
	for _, v := range volumes(p.Exam) {
		stamp := sync.OnceValue(func() string { return v.stamp(p.Exam) })
		for _, handout := range p.handouts {
			if name := string(handout) + v.suffix; len(v.papers) < len(p.Papers) && folder.keeps(name, stamp()) {
				progress.Add(len(v.papers))
			} else {
				files.Add(name, p.render(files.ctx, handout, v.papers, progress.Step))
			}
		}
	}
	if numbers := numberList(p.Exam); numbers != nil {
		files.Add(NumbersFile, numbers.WriteCSV)
	}
	files.Add(RecordFile, p.WriteJSON)
	files.Add(AnswersFile, safefile.Bytes(terminal.AnswerForm(p.Title, p.Papers[0].Sheet(), len(p.Papers) == 1)))
	if p.ForClass() {
		files.Add(ResponsesFile, ResponsesForm(p.Exam))
	}
	if err := files.Wait(); err != nil || !p.Printing.Split {
		return err
	}
	return p.split(NewBatch(ctx, folder.Folder), o.Stage("Printing a file for each student", len(p.Papers)))
}

// ResponsesForm returns a blank workbook to type the class's answers into.
func ResponsesForm(e *paper.Exam) Content {
	return func(w io.Writer) error { return spreadsheet.WriteWorkbook(w, spreadsheet.AnswerForm(e)) }
}

// split renders a worksheet for each paper, and the list for sending them out.
func (p printer) split(files *Batch, progress *Stage) error {
	list, names := NewMailMerge(), FileNames{}
	for i, printed := range p.Papers {
		var name string
		switch {
		case printed.Student != nil:
			name = names.Claim(printed.Student.ID) + ".pdf"
			list.Add(*printed.Student, printed.ID, "papers/"+name)
		case p.Rostered() || printed.Set == "":
			name = names.Claim("spare-"+string(printed.ID)) + ".pdf"
		default:
			name = names.Claim("set-"+printed.Set) + ".pdf"
			list.Add(paper.Student{}, printed.ID, "papers/"+name)
		}
		files.Add("papers/"+name, p.render(files.ctx, Worksheet, p.Papers[i:i+1], progress.Step))
		if p.Printing.Bubbles {
			files.Add(string(AnswerSheet)+"/"+name, p.render(files.ctx, AnswerSheet, p.Papers[i:i+1], nil))
		}
	}
	files.Add(MailMergeFile, list.WriteCSV)
	return files.Wait()
}

// volume is the papers that go in one PDF.
type volume struct {
	papers []paper.Paper
	suffix string // the end of the file's name: ".pdf", or such as "-02.pdf" if there are several volumes
}

// stamp returns text that changes whenever the volume's PDFs would: a hash of a record of its papers.
func (v volume) stamp(e *paper.Exam) string {
	alone, hash := *e, sha256.New()
	alone.Papers = slices.Concat(e.Papers[:1], v.papers) // the first paper holds the questions' specs
	_ = alone.WriteJSON(hash)                            // a hash does not fail
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// volumes divides an exam's papers into volumes of at most 500. A whole PDF is kept in memory, so long papers or worked
// solutions make smaller volumes.
func volumes(e *paper.Exam) []volume {
	const mostPapers, mostQuestions = 500, 25_000
	questions := len(e.Papers[0].Questions)
	if e.Printing.Solutions {
		questions *= 2
	}
	size := min(mostPapers, mostQuestions/questions)
	if len(e.Papers) <= size {
		return []volume{{e.Papers, ".pdf"}}
	}
	var all []volume
	for papers := range slices.Chunk(e.Papers, size) {
		all = append(all, volume{papers, fmt.Sprintf("-%02d.pdf", len(all)+1)})
	}
	return all
}
