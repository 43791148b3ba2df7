package kinds_test

import (
	"archive/zip"
	"bytes"
	"html"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
	"gametree/templates/pdf"
)

// prints reads back an exam's worksheet, key and exports, and looks in them for each prompt, option and key.
func prints(t *testing.T, exam *paper.Exam) {
	t.Helper()
	var sheet, key bytes.Buffer
	worksheet := pdf.Worksheet{Heading: exam.Heading, Sheets: []paper.Sheet{exam.Papers[0].Sheet()}}
	if err := worksheet.Write(t.Context(), &sheet); err != nil {
		t.Fatal("worksheet:", err)
	}
	if err := (pdf.Key{Papers: exam.Papers, Worked: true}).Write(t.Context(), &key); err != nil {
		t.Fatal("key:", err)
	}
	parts := exam.Papers[0].Parts()
	shows(t, "the worksheet", pdfText(sheet.Bytes()), parts, asked)
	shows(t, "the key", pdfText(key.Bytes()), parts, answered)
	for _, format := range export.Formats() {
		var file bytes.Buffer
		source := export.Source{Heading: exam.Heading, Questions: exam.Stream(), Exam: exam, Choices: generator.Choices}
		if err := format.Write(&file, source); err != nil {
			t.Fatal(format, err)
		}
		text := exportText(file.Bytes())
		if format.Name == "docx" {
			file.Reset()
			if err := export.WriteWordKey(&file, source); err != nil {
				t.Fatal(format, err)
			}
			text += exportText(file.Bytes())
		}
		shows(t, format.String(), text, parts, asked, answered)
	}
}

func asked(q *question.Part) []string {
	texts := []string{q.Wording.Text}
	for _, option := range q.Options {
		texts = append(texts, option.Display())
	}
	return texts
}

func answered(q *question.Part) []string {
	if q.Form.HasOptions() {
		return []string{"Answer: " + q.ShowKey()}
	}
	return []string{"Answer: " + q.Key[0].Display()}
}

func shows(t *testing.T, name, text string, parts []*question.Part, wanted ...func(*question.Part) []string) {
	t.Helper()
	text = comparableText(text)
	for _, part := range parts {
		for _, texts := range wanted {
			for _, want := range texts(part) {
				if !strings.Contains(text, comparableText(want)) {
					t.Errorf("%s lacks %q", name, want)
				}
			}
		}
	}
}

var (
	wordOrNumber = regexp.MustCompile(`-?[0-9]+(\.[0-9]+)?|[A-Za-z]+|[αβ∞]`)
	markup       = regexp.MustCompile(`<!\[CDATA\[|</?[a-zA-Z][^<>]*>|\\[a-zA-Z]+|[${}]`)
	symbols      = strings.NewReplacer("−", "-", `\alpha`, "α", `\beta`, "β", `\infty`, "∞")
)

// comparableText keeps the words, signed numbers and symbols of a text, and drops its spacing and punctuation.
func comparableText(text string) string {
	return strings.Join(wordOrNumber.FindAllString(symbols.Replace(text), -1), "")
}

// exportText returns the text of an export, or of the XML files in it, without HTML, XML or LaTeX markup.
func exportText(file []byte) string {
	text := string(file)
	if archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file))); err == nil {
		text = ""
		for _, entry := range archive.File {
			if path.Ext(entry.Name) == ".xml" {
				text += string(must(fs.ReadFile(archive, entry.Name)))
			}
		}
	}
	for range 2 { // HTML may be escaped inside XML
		text = html.UnescapeString(markup.ReplaceAllString(symbols.Replace(text), ""))
	}
	return text
}

// pdfReader is PDFium. It takes seconds to start and serves one caller at a time.
var (
	pdfReader = sync.OnceValue(func() pdfium.Pdfium {
		pool := must(webassembly.Init(webassembly.Config{MinIdle: 1, MaxIdle: 1, MaxTotal: 1}))
		return must(pool.GetInstance(5 * time.Minute))
	})
	pdfReaderLock sync.Mutex
)

func pdfText(data []byte) (text string) {
	pdfReaderLock.Lock()
	defer pdfReaderLock.Unlock()
	reader := pdfReader()
	document := must(reader.OpenDocument(&requests.OpenDocument{File: &data})).Document
	for i := range must(reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})).PageCount {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: i}}
		text += must(reader.GetPageText(&requests.GetPageText{Page: page})).Text
	}
	must(reader.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: document}))
	return text
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
