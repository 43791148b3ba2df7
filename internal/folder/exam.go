// Package folder says which files an exam and a class's results consist of, and renders them.
package folder

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"gametree/internal/input"
	"gametree/internal/output"
	"gametree/internal/sheet"
	"gametree/question"
	"gametree/templates/pdf"
	"gametree/templates/terminal"
)

// Sink takes files, from several goroutines at once.
type Sink interface {
	Write(name string, content output.Content) error
}

// The forms in an exam's folder.
const (
	AnswersFile   = "answers.txt"
	ResponsesFile = "responses.xlsx"
)

// ExamPolicy returns the rule for replacing an exam's folder.
func ExamPolicy(path string, force bool) output.Policy {
	policy := output.Policy{Ledger: ".gametree-exam", Mark: input.ExamFile, Forms: []string{AnswersFile, ResponsesFile}, Durable: true}
	if !force {
		policy.Refusal = fmt.Errorf("%s already holds an exam, and with it the only key to any papers that were printed: "+
			"choose another --out, or add --force to replace it", path)
	}
	return policy
}

// Exam is an exam, and how to print it.
type Exam struct {
	*question.Exam
	Class     bool // the papers are for a roster or are variants
	Solutions bool // a class's key has worked solutions too
	SelfCheck bool
	// Progress, if set, is told of each paper that is drawn: twice in all, for the worksheet and for the key.
	Progress func()
}

// volume returns how many papers go in one PDF. gofpdf keeps a whole PDF in
// memory, so an exam of long papers or with solutions gets smaller volumes.
func (e Exam) volume() int {
	const mostPapers, mostQuestions = 500, 25_000
	questions := len(e.Papers[0].Questions)
	if e.Solutions {
		questions *= 2
	}
	return min(mostPapers, mostQuestions/questions)
}

// Write renders all of the exam's files.
func (e Exam) Write(ctx context.Context, sink Sink) error {
	if i := slices.IndexFunc(e.Papers[0].Questions, func(q question.Question) bool { return !q.Checkable() }); e.SelfCheck && i >= 0 {
		return fmt.Errorf("--self-check: question %d has statements that gametree did not write, so it cannot be graded without its key", i+1)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2) // to bound memory
	add := func(name string, content output.Content) { group.Go(func() error { return sink.Write(name, content) }) }
	for first := 0; first < len(e.Papers); first += e.volume() {
		papers, suffix := e.Papers[first:min(first+e.volume(), len(e.Papers))], ".pdf"
		if len(e.Papers) > e.volume() {
			suffix = fmt.Sprintf("-%02d.pdf", first/e.volume()+1)
		}
		add("key"+suffix, func(w io.Writer) error {
			return pdf.Key{Heading: e.Heading, Papers: papers, Worked: !e.Class || e.Solutions, Progress: e.Progress}.Write(ctx, w)
		})
		add("worksheet"+suffix, func(w io.Writer) error {
			worksheet := pdf.Worksheet{Heading: e.Heading, Duplex: e.Class, SelfCheck: e.SelfCheck, Progress: e.Progress}
			for i := range papers {
				worksheet.Sheets = append(worksheet.Sheets, papers[i].Sheet())
			}
			return worksheet.Write(ctx, w)
		})
	}
	add(input.ExamFile, e.WriteJSON)
	add(AnswersFile, output.Bytes(terminal.AnswerForm(e.Title, e.Papers[0].Sheet(), len(e.Papers) == 1)))
	if e.Class {
		add(ResponsesFile, func(w io.Writer) error { return sheet.WriteWorkbook(w, sheet.BlankResponses(e.Exam)) })
	}
	return group.Wait()
}

// Unprintable returns a note, or none, on the text that the PDFs leave out for want of a font.
func Unprintable(heading question.Heading, students []question.Student) []string {
	var notes []string
	for _, field := range [][2]string{{"title", heading.Title}, {"course", heading.Course}, {"instructions", heading.Instructions}} {
		if printable, whole := pdf.Printable(field[1]); !whole {
			notes = append(notes, fmt.Sprintf("this machine has no font for some letters of the %s, which is printed as %.60q; install one, such as Noto Sans", field[0], printable))
		} else if strings.ContainsFunc(field[1], func(r rune) bool { return unicode.IsSymbol(r) && !strings.ContainsRune(printable, r) }) {
			notes = append(notes, "the PDFs leave emoji and other pictures out of the "+field[0])
		}
	}
	var ids []string
	for _, student := range students {
		if _, whole := pdf.Printable(student.Name + " " + student.ID); !whole {
			ids = append(ids, student.ID)
		}
	}
	if len(ids) > 0 {
		notes = append(notes, fmt.Sprintf("this machine has no font for %s (%s), so those papers show the roll number alone; install one, such as Noto Sans",
			question.Count(len(ids), "name", "names"), "first: "+strings.Join(ids[:min(len(ids), 3)], ", ")))
	}
	return notes
}
