package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gametree/generator"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
)

const awkward = `A<b> & 100% \end{document} ]]> $x_1^2# "q" ~/ Zoë`

// exported returns an exam's file and the notes on it.
func exported(t testing.TB, name string, exam *paper.Exam) (file []byte, notes string) {
	t.Helper()
	format, err := question.ParseName("a format", name, export.Formats())
	if err != nil {
		t.Fatal(err)
	}
	exam.Title, exam.Course = awkward, awkward+"\x01"
	source := export.Source{Heading: exam.Heading, Questions: exam.Stream(), Exam: exam, Choices: generator.Choices}
	source.Note = func(note string) { notes += note + "\n" }
	var out bytes.Buffer
	if err := format.Write(&out, source); err != nil {
		t.Fatal(err)
	}
	return out.Bytes(), notes
}

const inParts = "parts=node-values,pruned-leaves,best-move,statements"

// everyKind returns one paper with every kind and form, some questions in parts, and other searches and games.
func everyKind(t testing.TB, scheme question.Scheme, count int) *paper.Exam {
	t.Helper()
	exam := examtest.Exam(t, "kind=all", 1, count)
	paper := &exam.Papers[0]
	paper.Questions = append(paper.Questions, examtest.Exam(t, inParts, 1, 2).Papers[0].Questions...)
	paper.Questions = append(paper.Questions, examtest.Exam(t, "syllabus=all", 1, count/4).Papers[0].Questions...)
	exam.Scheme = scheme
	return exam
}

// checkEssay checks that a part with a key is asked as an essay, with a note, and is marked from what was typed.
func checkEssay(t *testing.T, part *question.Part, askedAs, notes string) {
	t.Helper()
	typed, _ := export.Gather([]question.Part{*part}, []string{part.Key[0].String()})
	answer, err := part.Read(typed[0])
	if !strings.HasPrefix(askedAs, "essay") || !strings.Contains(notes, "typed as an essay") {
		t.Errorf("it is asked as %s, and the notes are %s", askedAs, notes)
	} else if err != nil || !question.Accepted(part.Key, answer) {
		t.Errorf("%q is not right: %v", typed, err)
	}
}

func decode[T any](t *testing.T, data []byte) (document T) {
	t.Helper()
	if err := xml.Unmarshal(data, &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func unzip(t *testing.T, data []byte) *zip.Reader {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func read(t *testing.T, archive *zip.Reader, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// exportedBank returns the file of a bank that is called Bank.
func exportedBank(t *testing.T, name string, questions paper.Stream) []byte {
	t.Helper()
	format, _ := question.ParseName("a format", name, export.Formats())
	var out bytes.Buffer
	source := export.Source{Heading: paper.Heading{Title: "Bank"}, Questions: questions, Choices: generator.Choices}
	if err := format.Write(&out, source); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestAnkiHasACardForEachPart(t *testing.T) {
	exam := everyKind(t, question.GATE, 20)
	file, _ := exported(t, "anki", exam)
	reader := csv.NewReader(bytes.NewReader(file))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = '\t', '#', 3
	cards, err := reader.ReadAll()
	opening := "#separator:tab\n#html:true\n#notetype:Basic\n#deck:" + awkward + "\n#tags column:3\n"
	if err != nil || len(cards) != len(exam.Papers[0].Parts()) || !bytes.HasPrefix(file, []byte(opening)) {
		t.Fatalf("%v, %d cards: %.200s", err, len(cards), file)
	}
	for i, card := range cards {
		decode[struct{}](t, []byte(card[0]))
		hasTree := exam.Papers[0].Parts()[i].Tree != nil
		fits := !hasTree || regexp.MustCompile(`<svg [^>]*max-width:100%`).MatchString(card[0])
		leaks := strings.Contains(card[0], "Answer") || strings.Contains(card[0], "(pruned)")
		if !fits || leaks || !strings.Contains(card[1], "Answer: ") {
			t.Errorf("%.200s", card[0])
		}
	}
}

func TestTreesAreLegibleOnAPhone(t *testing.T) {
	file, _ := exported(t, "html", everyKind(t, question.GATE, 20))
	pictures := regexp.MustCompile(`<svg [^>]*viewBox="0 0 (\d+) [^>]*min-width:(\d+)px.*?</svg>`).
		FindAllStringSubmatch(string(file), -1)
	if len(pictures) != strings.Count(string(file), "<svg") {
		t.Fatalf("only %d pictures have a least width", len(pictures))
	}
	for _, picture := range pictures {
		scale, _ := new(big.Rat).Quo(rat(t, picture[2]), rat(t, picture[1])).Float64()
		for _, font := range regexp.MustCompile(`font-size="([\d.]+)"`).FindAllStringSubmatch(picture[0], -1) {
			if size, _ := rat(t, font[1]).Float64(); size*scale < 8 {
				t.Fatalf("type can shrink to %.1f pixels in %.300s", size*scale, picture[0])
			}
		}
	}
}

func TestHTMLIsSelfContainedAndFoldsTheAnswers(t *testing.T) {
	exam := everyKind(t, question.GATE, 20)
	file, _ := exported(t, "html", exam)
	text := string(file)
	open := regexp.MustCompile(`<details>.*</details>`).ReplaceAllString(text, "")
	if strings.Count(text, "Answer: ") != len(exam.Papers[0].Parts()) || strings.Contains(open, "Answer: ") {
		t.Errorf("the answers are not each folded away: %.2000s", open)
	}
	if !strings.Contains(text, "<h1>A&lt;b&gt; &amp; 100%") || regexp.MustCompile(`<script|<link|src=|href=`).Match(file) {
		t.Errorf("%.2000s", open)
	}
}

func wordKey(t *testing.T, exam *paper.Exam) []byte {
	t.Helper()
	var file bytes.Buffer
	source := export.Source{Heading: exam.Heading, Questions: exam.Stream(), Exam: exam}
	if err := export.WriteWordKey(&file, source); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// wordText checks that a Word file is well formed and has every picture, and returns its text.
func wordText(t *testing.T, file []byte) string {
	t.Helper()
	archive := unzip(t, file)
	for _, entry := range archive.File {
		data := read(t, archive, entry.Name)
		if strings.HasSuffix(entry.Name, ".emf") {
			metafileTexts(t, data)
		} else if !strings.HasSuffix(entry.Name, ".png") {
			decode[struct{}](t, data)
		}
	}
	document, relations := read(t, archive, "word/document.xml"), read(t, archive, "word/_rels/document.xml.rels")
	for _, picture := range regexp.MustCompile(`r:embed="(\w+)"`).FindAllSubmatch(document, -1) {
		target := regexp.MustCompile(`Id="` + string(picture[1]) + `" [^>]*Target="([^"]+)"`).FindSubmatch(relations)
		read(t, archive, "word/"+string(target[1]))
	}
	return strings.Join(decode[struct {
		Texts []string `xml:"body>p>r>t"`
	}](t, document).Texts, "\n")
}

func TestWordKeepsAnExamsKeyApartAndEndsABankWithIt(t *testing.T) {
	exam := examtest.Exam(t, inParts, 2, 2)
	file, _ := exported(t, "docx", exam)
	if figures := bytes.Count(file, []byte("word/media/")) / 2; figures != 4 { // a zip names each file twice
		t.Errorf("four questions have %d figures", figures)
	}
	start, end, _ := strings.Cut(wordText(t, exportedBank(t, "docx", exam.Stream())), "Key: Bank")
	for questions, key := range map[string]string{wordText(t, file): wordText(t, wordKey(t, exam)), start: end} {
		for _, paper := range exam.Papers {
			for i, part := range paper.Parts() {
				answer := fmt.Sprintf("(%c) Answer: %s\n", 'a'+i%4, part.ShowKey())
				leaked := strings.Contains(questions, answer)
				if leaked || !strings.Contains(questions, part.Ask()) || !strings.Contains(key, answer) {
					t.Errorf("%q or %q is out of place", part.Ask(), answer)
				}
			}
		}
	}
}

func TestLaTeXCompilesWholeAndInPieces(t *testing.T) {
	exam := everyKind(t, question.GATE, 8)
	exam.Papers = append(exam.Papers, examtest.Exam(t, "ragged=true", 2, 1).Papers[1])
	file, _ := exported(t, "latex", exam)
	text := string(file)
	plain := !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
	if strings.Count(text, `\end{document}`) != 1 || !plain || strings.Contains(text, "\n\\def\\ShowAnswers") {
		t.Fatalf("%.1000s", text)
	}
	piece := regexp.MustCompile(`(?s)% ---- Q10:.*?% ---- to here\n`).FindString(text)
	asked := exam.Papers[0].Questions[9].Tree
	leaves := regexp.MustCompile(`node\[leaf, label=\w+:(\w+)\] \{(\S+?)\}`).FindAllStringSubmatch(piece, -1)
	for leaf, id := range asked.Leaves {
		value := strings.ReplaceAll(leaves[leaf][2], "$", "")
		if leaves[leaf][1] != asked.Label(id) || value != asked.Values[leaf].String() {
			t.Errorf("leaf %d of %s is %s", leaf, asked, leaves[leaf][0])
		}
	}
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not installed, so the document was not compiled")
	}
	compileLaTeX(t, strings.Replace(text, `%\def\ShowAnswers`, `\def\ShowAnswers`, 1))
	compileLaTeX(t, `\documentclass{article}\usepackage{tikz}\begin{document}`+"\n"+piece+`\end{document}`)
}

// compileLaTeX checks that pdflatex sets a document within its pages, and returns the log.
func compileLaTeX(t *testing.T, source string) []byte {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex")
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil || bytes.Contains(output, []byte(`Overfull \vbox`)) {
		t.Fatalf("%v\n%s", err, output[max(0, len(output)-1000):])
	}
	log, err := os.ReadFile(filepath.Join(dir, "paper.log"))
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func BenchmarkExport(b *testing.B) {
	const questions = 100
	exam := examtest.Exam(b, "", 1, questions)
	for _, format := range export.Formats() {
		b.Run(format.Name, func(b *testing.B) {
			file, _ := exported(b, format.Name, exam)
			for b.Loop() {
				source := export.Source{Heading: exam.Heading, Questions: exam.Stream(), Choices: generator.Choices}
				if err := format.Write(io.Discard, source); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(file))/questions, "bytes/question")
		})
	}
}

func TestAPartThatStandsAloneStatesItsOwnDirection(t *testing.T) {
	file, _ := exported(t, "anki", examtest.Exam(t, "parts=pruned-count,pruned-count", 1, 1))
	cards := strings.Split(strings.TrimSpace(string(file)), "\n")
	if last := cards[len(cards)-1]; !strings.Contains(last, "searched right to left") ||
		strings.Contains(last, "left to right") || strings.Contains(last, "instead") {
		t.Errorf("%.300s", last)
	}
}

// TeX never frees a name, so a long book compiles only if each further tree uses the names of the earlier ones.
func TestFurtherTreesTakeNoMoreOfTeXsNames(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not installed")
	}
	names := func(trees int) int {
		file, _ := exported(t, "latex", examtest.Exam(t, "kind=root-value form=nat depth=2 branching=3", 1, trees))
		used := regexp.MustCompile(`(\d+) strings out of`).FindSubmatch(compileLaTeX(t, string(file)))
		count, _ := strconv.Atoi(string(used[1]))
		return count
	}
	if few, many := names(2), names(6); many-few > 40 {
		t.Errorf("2 trees take %d names, and 6 take %d", few, many)
	}
}
