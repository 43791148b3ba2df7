package pdf_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/internal/treetest"
	"gametree/question"
	"gametree/solver"
	"gametree/templates/pdf"
)

// reader is PDFium, Chrome's PDF engine. It takes seconds to start, so all tests share it.
var reader pdfium.Pdfium

func TestMain(m *testing.M) {
	pool, err := webassembly.Init(webassembly.Config{MinIdle: 1, MaxIdle: 1, MaxTotal: 1})
	if err == nil {
		reader, err = pool.GetInstance(5 * time.Minute)
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}

// page is a page as a reader sees it.
type page struct {
	text          string // with single spaces between words
	width, height int
	ink           image.Rectangle // in points
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readBack(t *testing.T, write func(io.Writer) error) (pages []page, data []byte) {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	data = out.Bytes()
	document := must(reader.OpenDocument(&requests.OpenDocument{File: &data})).Document
	defer func() { must(reader.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: document})) }()
	for i := range must(reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})).PageCount {
		at := requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: i}}
		render := must(reader.RenderPageInDPI(&requests.RenderPageInDPI{Page: at, DPI: 72}))
		picture, _ := render.Result.RenderedImage.(*image.RGBA)
		p := page{text: strings.Join(strings.Fields(must(reader.GetPageText(&requests.GetPageText{Page: at})).Text), " "), width: picture.Rect.Dx(), height: picture.Rect.Dy()}
		for y := range p.height {
			row := picture.Pix[y*picture.Stride:][:4*p.width]
			if left := len(row) - len(bytes.TrimLeft(row, "\xff")); left < len(row) {
				p.ink = p.ink.Union(image.Rect(left/4, y, len(bytes.TrimRight(row, "\xff"))/4, y+1))
			}
		}
		render.Cleanup()
		// A printer cannot reach the outer few millimetres.
		if p.ink.Empty() || !p.ink.In(image.Rect(36, 14, p.width-36, p.height-14)) {
			t.Errorf("page %d has ink at %v", i+1, p.ink)
		}
		pages = append(pages, p)
	}
	return pages, data
}

func allText(pages []page) string {
	var all []string
	for _, p := range pages {
		all = append(all, p.text)
	}
	return strings.Join(all, " ")
}

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from: %.1500s", want, text)
		}
	}
}

func worksheet(t *testing.T, exam *question.Exam) ([]page, []byte) {
	t.Helper()
	ws := pdf.Worksheet{Heading: exam.Heading, Duplex: len(exam.Papers) > 1}
	for i := range exam.Papers {
		ws.Sheets = append(ws.Sheets, exam.Papers[i].Sheet())
	}
	return readBack(t, func(w io.Writer) error { return ws.Write(t.Context(), w) })
}

func key(t *testing.T, exam *question.Exam, worked bool) []page {
	t.Helper()
	pages, _ := readBack(t, func(w io.Writer) error {
		return pdf.Key{Heading: exam.Heading, Papers: exam.Papers, Worked: worked}.Write(t.Context(), w)
	})
	return pages
}

func TestWorksheetHasWhatATeacherNeeds(t *testing.T) {
	exam := examtest.Exam(t, "cutoff=gt root=min", 1, 4)
	exam.Heading = question.Heading{Title: "Quiz (3) \\ 🎲 Zoë", Course: "DA 204", Instructions: "No phones.", Page: question.Letter}
	pages, data := worksheet(t, exam)
	wantAll(t, pages[0].text, "Quiz (3) \\ Zoë", "DA 204", "Name", "Roll number", "MIN moves first", "left to right", "α > β", "α = −∞",
		"best child's value", "one third", "No phones.", "1 mark", fmt.Sprintf("Page 1 of %d", len(pages)), "Paper "+string(exam.Papers[0].ID))
	if pages[0].width != 612 || pages[0].height != 792 || bytes.Contains(data, []byte("/EmbeddedFile ")) || bytes.Contains(data, []byte("/Image ")) {
		t.Errorf("the page is %d by %d, or the file has an attachment or a bitmap", pages[0].width, pages[0].height)
	}
	if regexp.MustCompile(`(?i)\bseed\b|\bkey\b|returns −?\d+[.;]`).MatchString(allText(pages)) {
		t.Error("the worksheet gives something away")
	}
}

func TestNoQuestionSplitsAcrossPages(t *testing.T) {
	for i, settings := range []string{"kind=all", "ragged=true depth=5..7", "depth=3 branching=4", "depth=6 branching=2", "depth=2 branching=8"} {
		exam := examtest.Exam(t, settings, 1, 12)
		exam.Page = question.PageSize(i % 2)
		exam.Title = strings.Repeat("A long title, with averylongwordthatcannotbebrokenanywhere", 3*i)
		sheet, _ := worksheet(t, exam)
		for name, pages := range map[string][]page{"worksheet": sheet, "key": key(t, exam, true)} {
			for n, q := range exam.Papers[0].Questions {
				at := slices.IndexFunc(pages, func(p page) bool { return strings.Contains(p.text, fmt.Sprintf("Q%d %.12s", n+1, q.Prompt)) })
				if at < 0 {
					t.Fatalf("%s: the %s lacks question %d", settings, name, n+1)
				}
				_, rest, _ := strings.Cut(pages[at].text, fmt.Sprintf("Q%d ", n+1))
				rest, _, _ = strings.Cut(rest, fmt.Sprintf(" Q%d ", n+2))
				last := fmt.Sprint("L", len(q.Tree.Leaves))
				if q.Kind == question.BestCase {
					last = "?"
				}
				if wantAll(t, rest, last); name == "worksheet" {
					wantAll(t, rest, "Answer", []string{"A", "(D)"}[len(q.Options)/4])
				}
			}
		}
	}
}

func TestSixtyFourLeavesFitUnderTheLongestPrompts(t *testing.T) {
	for _, shape := range []string{"depth=6 branching=2", "depth=3 branching=4", "depth=2 branching=8"} {
		// With mixed rules, each prompt states its own. Letter is the shorter page.
		paper := question.Paper{Questions: append(examtest.Questions(t, "kind=all "+shape, 36), examtest.Questions(t, "order=rtl", 1)...)}
		heading := question.Heading{Page: question.Letter}
		if err := errors.Join(pdf.Worksheet{Heading: heading, Sheets: []question.Sheet{paper.Sheet()}}.Write(t.Context(), io.Discard),
			pdf.Key{Heading: heading, Papers: []question.Paper{paper}, Worked: true}.Write(t.Context(), io.Discard)); err != nil {
			t.Errorf("%s: %v", shape, err)
		}
	}
}

func handMade(t *testing.T) *question.Exam {
	t.Helper()
	const small = "[[3,5],[2,8,1]]"
	return &question.Exam{Heading: question.Heading{Title: "Quiz"}, Papers: []question.Paper{{ID: "P1", Questions: []question.Question{
		*examtest.Record{Kind: "pruned-leaves", Form: "mcq", Tree: small, Options: []string{"L5", "L4, L5", "L3, L4, L5", "none"}, Key: "B"}.Question(t),
		*examtest.Record{Kind: "root-value", Form: "nat", Tree: "[[-3,5],[-8,1]]", Key: "-3"}.Question(t),
	}}}}
}

func TestKeyHasTheTableAndThenTheWorking(t *testing.T) {
	text := allText(key(t, handMade(t), true))
	table, working, _ := strings.Cut(text, "Worked solutions")
	wantAll(t, table, "Q. No. Session Question Type Section Key/Range Marks", "1 1 MCQ pruned", "B 1", "−3 to −3")
	wantAll(t, working, "α=3", "β=+∞", "≤ 2", "α = 3 ≥ β = 2, so C stops: L4, L5 are pruned", "Answer (B) L4, L5", "(C) This is what you get if")
}

func TestClassPapersAreSafeToPrintDoubleSided(t *testing.T) {
	exam := examtest.Exam(t, "", 4, 5)
	// The last name ends in a rare Han letter, for which hardly any machine has a font.
	for i, name := range []string{"Zoë Rao", "Дмитрий Łukasz", "Li \U0003134A"} {
		exam.Papers[i].Student = &question.Student{ID: fmt.Sprint("00", i+1), Name: name}
	}
	pages, _ := worksheet(t, exam)
	paper := -1
	for i, p := range pages {
		if strings.Contains(p.text, "Page 1 of") {
			if paper++; i%2 == 1 {
				t.Errorf("paper %d starts on the back of a leaf", paper+1)
			}
		}
		wantAll(t, p.text, "Paper "+string(exam.Papers[paper].ID), []string{"001 · Zoë Rao", "002 · Дмитрий Łukasz", "003 Paper", ""}[paper])
	}
	compact := key(t, exam, false)
	if wantAll(t, compact[0].text, string(exam.Papers[3].ID), "001"); paper != 3 || len(compact) != 1 {
		t.Errorf("%d papers, and a key of %d pages", paper+1, len(compact))
	}
}

func TestSlidesShowOneStepAPage(t *testing.T) {
	tr := must(solver.Solve(treetest.Parse(t, "[[3,5],[2,8,1]]"), solver.Rules{}))
	pages, _ := readBack(t, func(w io.Writer) error { return pdf.Slides(w, tr) })
	if len(pages) != 10 || strings.Contains(pages[6].text, "≤ 2") {
		t.Fatalf("%d pages, or one that shows a later step", len(pages))
	}
	wantAll(t, pages[7].text, "L4, L5 are pruned", "Leaves read: 3 of 5", "Step 8 of 10")
	pages, _ = readBack(t, func(w io.Writer) error { return pdf.Figure(w, tr, question.A4, []string{"Value: 3"}) })
	wantAll(t, allText(pages), "≤ 2", "Value: 3")
}

func TestFeedbackAndClassReport(t *testing.T) {
	exam := handMade(t)
	class := must(grader.Marking{}.GradeClass(exam, []grader.Submission{
		{Row: 2, Student: question.Student{ID: "007", Name: "Zoë"}, Answers: []string{"C", "-3"}},
		{Row: 3, Student: question.Student{ID: "008", Name: "Ben"}, Answers: []string{"B", "1"}},
	}, grader.ReviewBoth))
	pages, _ := readBack(t, func(w io.Writer) error { return pdf.Feedback(w, exam.Heading, &class.Standings[0]) })
	text := allText(pages)
	if wantAll(t, text, "007 · Zoë", "Score: 0.67 out of 2", "Your answer (C) L3, L4, L5", "Right answer (B) L4, L5", "causes a cutoff"); strings.Contains(text, "Ben") {
		t.Error("the feedback names another student")
	}
	pages, _ = readBack(t, func(w io.Writer) error { return pdf.ClassReport(w, class) })
	wantAll(t, allText(pages), "2 graded", "mean 0.83", "50% right", "Discrimination", "only those after it")
}

func BenchmarkWorksheetAndKey(b *testing.B) {
	exam := examtest.Exam(b, "kind=pruned-leaves depth=3 branching=3", 1, 100)
	for b.Loop() {
		if err := (pdf.Worksheet{Sheets: []question.Sheet{exam.Papers[0].Sheet()}}).Write(b.Context(), io.Discard); err != nil {
			b.Fatal(err)
		}
		if err := (pdf.Key{Papers: exam.Papers, Worked: true}).Write(b.Context(), io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
