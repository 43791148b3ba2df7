package exam

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/sync/errgroup"

	"gametree/internal/safefile"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/templates/pdf"
	"gametree/templates/terminal"
)

// Content writes a file's bytes.
type Content = safefile.Content

// Sink takes files, from several goroutines at once.
type Sink interface {
	Write(name string, content Content) error
}

// press renders files side by side, and stops at the first that fails.
type press struct {
	ctx   context.Context
	group *errgroup.Group
	sink  Sink
}

func newPress(ctx context.Context, sink Sink, atOnce int) *press {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	return &press{ctx, group, sink}
}

// smallAtOnce is how many small files are rendered side by side.
func smallAtOnce() int { return min(runtime.GOMAXPROCS(0), 8) }

func (p *press) add(name string, content Content) {
	p.group.Go(func() error {
		if err := p.ctx.Err(); err != nil {
			return err
		}
		return p.sink.Write(name, content)
	})
}

func (p *press) wait() error { return p.group.Wait() }

// Print renders all of an exam's files.
func Print(ctx context.Context, e *question.Exam, sink Sink, o Observer) error {
	steps := 2 * len(e.Papers) // for the worksheet and for the key
	for _, more := range []bool{e.Printing.Split, e.Printing.Bubbles} {
		if more {
			steps += len(e.Papers)
		}
	}
	progress := o.stage("Printing", steps)
	p := newPress(ctx, sink, 2) // to bound memory
	worked := !e.ForClass() || e.Printing.Solutions
	for _, v := range volumes(e) {
		key := pdf.Key{Heading: e.Heading, Papers: v.papers, Worked: worked, Progress: progress.step}
		p.add("key"+v.suffix, func(w io.Writer) error { return key.Write(p.ctx, w) })
		p.add("worksheet"+v.suffix, worksheet(p.ctx, e, v.papers, e.ForClass(), progress.step))
		if e.Printing.Bubbles {
			p.add(answerSheetsName+v.suffix, answerSheets(p.ctx, e)(v.papers, progress.step))
		}
	}
	if numbers := numberList(e); numbers != nil {
		p.add(NumbersFile, numbers.WriteCSV)
	}
	p.add(RecordFile, e.WriteJSON)
	p.add(AnswersFile, safefile.Bytes(terminal.AnswerForm(e.Title, e.Papers[0].Sheet(), len(e.Papers) == 1)))
	if e.ForClass() {
		p.add(ResponsesFile, func(w io.Writer) error { return spreadsheet.WriteWorkbook(w, spreadsheet.AnswerForm(e)) })
	}
	if err := p.wait(); err != nil || !e.Printing.Split {
		return err
	}
	return split(newPress(ctx, sink, smallAtOnce()), e, progress.step)
}

// volume is the papers that go in one PDF.
type volume struct {
	papers []question.Paper
	suffix string // of the file's name
}

// volumes divides the papers. A whole PDF is kept in memory, so long papers or solutions make smaller volumes.
func volumes(e *question.Exam) []volume {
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

func worksheet(ctx context.Context, e *question.Exam, papers []question.Paper, duplex bool, step func()) Content {
	return func(w io.Writer) error {
		return pdf.Worksheet{
			Heading: e.Heading, Sheets: sheetsOf(papers), Duplex: duplex,
			SelfCheck: e.Printing.SelfCheck, Bubbles: e.Printing.Bubbles, Progress: step,
		}.Write(ctx, w)
	}
}

func sheetsOf(papers []question.Paper) []question.Sheet {
	sheets := make([]question.Sheet, len(papers))
	for i := range papers {
		sheets[i] = papers[i].Sheet()
	}
	return sheets
}

// split renders a worksheet for each paper, and the list for sending them out.
func split(p *press, e *question.Exam, step func()) error {
	list, names, bubbles := newMailMerge(), fileNames{}, answerSheets(p.ctx, e)
	for i, paper := range e.Papers {
		var name string
		switch {
		case paper.Student != nil:
			name = "papers/" + names.claim(paper.Student.ID) + ".pdf"
			list.add(*paper.Student, paper.ID, name)
		case e.Rostered() || paper.Set == "":
			name = "papers/" + names.claim("spare-"+string(paper.ID)) + ".pdf"
		default:
			name = "papers/" + names.claim("set-"+paper.Set) + ".pdf"
			list.add(question.Student{}, paper.ID, name)
		}
		p.add(name, worksheet(p.ctx, e, e.Papers[i:i+1], false, step))
		if e.Printing.Bubbles {
			p.add(answerSheetsName+strings.TrimPrefix(name, "papers"), bubbles(e.Papers[i:i+1], nil))
		}
	}
	p.add(MailMergeFile, list.WriteCSV)
	return p.wait()
}

// mailMerge lists who is to be sent which file.
type mailMerge struct{ spreadsheet.Grid }

func newMailMerge() *mailMerge {
	return &mailMerge{spreadsheet.Grid{spreadsheet.Texts("email", "name", "paper", "file", "id")}}
}

func (m *mailMerge) add(student question.Student, paper question.PaperID, file string) {
	m.Grid = append(m.Grid, spreadsheet.Texts(student.Email, student.Name, string(paper), file, student.ID))
}

// fileNames gives students' files names that are safe on every system, and that differ in more than letter case.
type fileNames map[string]bool

var (
	safeName   = lazyPattern(`^[A-Za-z0-9][A-Za-z0-9_@.-]{0,79}$`)
	deviceName = lazyPattern(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`) // Windows keeps these
	unsafeRun  = lazyPattern(`[^A-Za-z0-9]+`)
)

func lazyPattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// claim returns the name for an id. An id never steers a path: an unsafe one is reduced, and given a hash.
func (taken fileNames) claim(id string) string {
	name := id
	safe := safeName().MatchString(id) && !deviceName().MatchString(id) && !strings.Contains(id, "..")
	for first := true; first && !safe || taken[strings.ToLower(name)]; first = false {
		hash := sha256.Sum256(fmt.Append(nil, name, true))
		name = strings.TrimLeft(fmt.Sprintf("%.40s_%x", unsafeRun().ReplaceAllString(id, "_"), hash[:5]), "_")
	}
	taken[strings.ToLower(name)] = true
	return name
}

// Unprintable returns notes on the text that the PDFs leave out for want of a font.
func Unprintable(heading question.Heading, students []question.Student) []string {
	const advice = "; install one, such as Noto Sans"
	var notes []string
	for _, field := range []struct{ name, text string }{
		{"title", heading.Title}, {"course", heading.Course}, {"instructions", heading.Instructions},
	} {
		printable, whole := pdf.Printable(field.text)
		lost := func(r rune) bool { return unicode.IsSymbol(r) && !strings.ContainsRune(printable, r) }
		if !whole {
			notes = append(notes, fmt.Sprintf("this machine has no font for some letters of the %s, "+
				"which is printed as %.60q"+advice, field.name, printable))
		} else if strings.ContainsFunc(field.text, lost) {
			notes = append(notes, "the PDFs leave emoji and other pictures out of the "+field.name)
		}
	}
	var ids []string
	for _, student := range students {
		if _, whole := pdf.Printable(student.Name + " " + student.ID); !whole {
			ids = append(ids, student.ID)
		}
	}
	if len(ids) > 0 {
		notes = append(notes, fmt.Sprintf("this machine has no font for %s (first: %s), "+
			"so those papers show the roll number alone"+advice,
			question.Count(len(ids), "name", "names"), strings.Join(ids[:min(len(ids), 3)], ", ")))
	}
	return notes
}
