package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"encoding/xml"
	"html"
	"image/png"
	"io/fs"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/templates/export"
)

const awkward = `A<b> & 100% \end{document} ]]> $x_1^2# "q" ~/ Zoë`

func exported(t *testing.T, name string, exam *question.Exam) []byte {
	t.Helper()
	format, err := question.ParseName("a format", name, export.Formats())
	if err != nil {
		t.Fatal(err)
	}
	exam.Title, exam.Course = awkward, awkward+"\x01"
	var out bytes.Buffer
	if err := format.Write(&out, export.Source{Heading: exam.Heading, Entries: exam.Entries(), Exam: exam}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func decode[T any](t *testing.T, data []byte, err error) (document T) {
	t.Helper()
	if err == nil {
		err = xml.Unmarshal(data, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func rat(t *testing.T, text string) *big.Rat {
	t.Helper()
	r, ok := new(big.Rat).SetString(text)
	if !ok {
		t.Fatalf("%q is not a number", text)
	}
	return r
}

// checkChoices holds a platform's share of the marks for each choice to grade's for the same text.
func checkChoices(t *testing.T, q *question.Question, shares map[string]float64, negative bool) {
	t.Helper()
	rights := 0
	for text, share := range shares {
		r := grader.Mark(q, text, question.GATE)
		marks, _ := q.Marks.Rat().Float64()
		want := r.Score.Float() / marks
		if !negative {
			want = max(want, 0)
		}
		if r.Status == grader.Correct {
			rights++
		}
		if r.Answer == nil || share < want-1e-6 || share > want+1e-6 {
			t.Errorf("%q earns %.3f, and grade calls it %s: %s", text, share, r.Status, q.AppendJSON(nil))
		}
	}
	if rights != 1 || len(shares) < 2 {
		t.Errorf("%d of %d choices are right: %s", rights, len(shares), q.AppendJSON(nil))
	}
}

// checkNumbers holds a platform's accepted ranges to grade, on numbers at and around the key.
func checkNumbers(t *testing.T, q *question.Question, ranges [][2]*big.Rat) {
	t.Helper()
	for step := int64(-12); step <= 12; step++ {
		for _, unit := range []int64{1000, 1} {
			number := new(big.Rat).Add(rat(t, q.Key[0].String()), big.NewRat(step, unit))
			accepted := slices.ContainsFunc(ranges, func(r [2]*big.Rat) bool { return r[0].Cmp(number) <= 0 && number.Cmp(r[1]) <= 0 })
			if typed := number.FloatString(3); accepted != (grader.Mark(q, typed, question.GATE).Status == grader.Correct) {
				t.Errorf("%s is accepted: %v, unlike by grade: %s", typed, accepted, q.AppendJSON(nil))
			}
		}
	}
}

func TestMoodleMarksAsGradeDoes(t *testing.T) {
	type text struct {
		Text string `xml:"text"`
		File struct {
			Name string `xml:"name,attr"`
			Data string `xml:",chardata"`
		} `xml:"file"`
	}
	exam := examtest.Exam(t, "kind=all ties=allow values=-4..4", 1, 48)
	quiz := decode[struct {
		Questions []struct {
			Type     string `xml:"type,attr"`
			Category string `xml:"category>text"`
			Text     text   `xml:"questiontext"`
			Feedback text   `xml:"generalfeedback"`
			Grade    string `xml:"defaultgrade"`
			Single   bool   `xml:"single"`
			Answers  []struct {
				Fraction  string `xml:"fraction,attr"`
				Text      string `xml:"text"`
				Tolerance string `xml:"tolerance"`
			} `xml:"answer"`
		} `xml:"question"`
	}](t, exported(t, "moodle", exam), nil)
	questions, category := exam.Papers[0].Questions, ""
	for _, m := range quiz.Questions {
		if m.Type == "category" {
			category = m.Category
			continue
		}
		q := &questions[0]
		questions = questions[1:]
		picture, _ := base64.StdEncoding.DecodeString(m.Text.File.Data)
		if _, err := png.Decode(bytes.NewReader(picture)); err != nil || !strings.Contains(m.Text.Text, `src="@@PLUGINFILE@@/`+m.Text.File.Name+`" alt="Game tree`) ||
			!strings.Contains(m.Feedback.Text, "Answer: ") || m.Grade != q.Marks.String() ||
			category != "$course$/top/"+strings.ReplaceAll(awkward, "/", "//")+"/"+q.Kind.Traits().Name+"/"+q.Difficulty.String() {
			t.Errorf("%v in %s: %.300s", err, category, m.Text.Text)
		}
		shares := map[string]float64{}
		var ranges [][2]*big.Rat
		for _, a := range m.Answers {
			if m.Type == "numerical" {
				ranges = append(ranges, [2]*big.Rat{new(big.Rat).Sub(rat(t, a.Text), rat(t, a.Tolerance)), new(big.Rat).Add(rat(t, a.Text), rat(t, a.Tolerance))})
			} else if share, listed := map[string]float64{"100": 1, "0": 0, "-33.33333": -1.0 / 3}[a.Fraction]; listed && m.Single {
				shares[html.UnescapeString(a.Text)] = share
			} else {
				t.Errorf("Moodle would refuse or misread the fraction %s", a.Fraction)
			}
		}
		if m.Type == "numerical" {
			checkNumbers(t, q, ranges)
		} else {
			checkChoices(t, q, shares, true)
		}
	}
	if len(questions) > 0 {
		t.Errorf("%d questions are missing", len(questions))
	}
}

type qtiItem struct {
	Text    string `xml:"presentation>material>mattext"`
	Choices []struct {
		Ident string `xml:"ident,attr"`
		Text  string `xml:"material>mattext"`
	} `xml:"presentation>response_lid>render_choice>response_label"`
	Conditions []struct {
		Equal string `xml:"conditionvar>varequal"`
		Low   string `xml:"conditionvar>or>and>vargte"`
		High  string `xml:"conditionvar>or>and>varlte"`
	} `xml:"resprocessing>respcondition"`
}

type qti struct {
	Assessment struct {
		Ident  string    `xml:"ident,attr"`
		Title  string    `xml:"title,attr"`
		Items  []qtiItem `xml:"section>item"`
		Groups []struct {
			Items []qtiItem `xml:"item"`
		} `xml:"section>section"`
	} `xml:"assessment"`
}

// openCanvas follows the manifest to the quiz, and checks that every file that it names is there.
func openCanvas(t *testing.T, exam *question.Exam) (qti, *zip.Reader) {
	t.Helper()
	data := exported(t, "canvas", exam)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	data, err = fs.ReadFile(archive, "imsmanifest.xml")
	files := decode[struct {
		Files []struct {
			Href string `xml:"href,attr"`
		} `xml:"resources>resource>file"`
	}](t, data, err).Files
	for _, file := range files {
		if _, err := fs.Stat(archive, file.Href); err != nil || len(files) != len(archive.File)-1 {
			t.Fatalf("%v; %d files listed of %d", err, len(files), len(archive.File))
		}
	}
	data, err = fs.ReadFile(archive, files[0].Href)
	quiz := decode[qti](t, data, err)
	data, err = fs.ReadFile(archive, quiz.Assessment.Ident+"/assessment_meta.xml")
	meta := decode[struct {
		Title  string `xml:"title"`
		Points string `xml:"points_possible"`
	}](t, data, err)
	if quiz.Assessment.Title != awkward || meta.Title != awkward || meta.Points != exam.Papers[0].Total().String() {
		t.Errorf("%q, %+v", quiz.Assessment.Title, meta)
	}
	return quiz, archive
}

func TestCanvasMarksAsGradeDoes(t *testing.T) {
	exam := examtest.Exam(t, "kind=all ragged=false", 1, 48)
	quiz, archive := openCanvas(t, exam)
	for n, q := range exam.Papers[0].Questions {
		item := quiz.Assessment.Items[n]
		if _, err := fs.Stat(archive, regexp.MustCompile(`%24IMS-CC-FILEBASE%24/([^"]+\.png)`).FindStringSubmatch(item.Text)[1]); err != nil {
			t.Error(err)
		}
		shares := map[string]float64{}
		var ranges [][2]*big.Rat
		for _, c := range item.Choices {
			if shares[c.Text] = 0; c.Ident == item.Conditions[1].Equal {
				shares[c.Text] = 1
			}
		}
		if len(shares) > 0 {
			checkChoices(t, &q, shares, false)
			continue
		}
		for _, c := range item.Conditions[1:] {
			ranges = append(ranges, [2]*big.Rat{rat(t, c.Low), rat(t, c.High)})
		}
		checkNumbers(t, &q, ranges)
	}
}

func TestNoFirstMoveStandsOutAmongOrders(t *testing.T) {
	quiz, _ := openCanvas(t, examtest.Exam(t, "kind=reorder", 1, 30))
	for _, item := range quiz.Assessment.Items {
		firsts := map[byte]bool{}
		for _, c := range item.Choices {
			firsts[c.Text[0]] = true
		}
		if len(firsts) != len(item.Choices) && len(firsts) != 1 {
			t.Errorf("the choices are %v", item.Choices)
		}
	}
}

func TestCanvasDrawsOneVariantForEachPlace(t *testing.T) {
	quiz, _ := openCanvas(t, examtest.Exam(t, "", 3, 2))
	if groups := quiz.Assessment.Groups; len(groups) != 2 || len(groups[1].Items) != 3 || !strings.Contains(groups[1].Items[2].Text, "Q2.") {
		t.Errorf("%d groups", len(groups))
	}
}

func TestAnkiDeck(t *testing.T) {
	text := string(exported(t, "anki", examtest.Exam(t, "kind=all", 1, 12)))
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = '\t', '#', 3
	cards, err := reader.ReadAll()
	if err != nil || len(cards) != 12 || !strings.HasPrefix(text, "#separator:tab\n#html:true\n#notetype:Basic\n#deck:"+awkward+"\n#tags column:3\n") {
		t.Fatalf("%v, %d cards: %.200s", err, len(cards), text)
	}
	for _, card := range cards {
		decode[struct{}](t, []byte(card[0]), nil)
		if !strings.Contains(card[0], "<svg") || strings.Contains(card[0], "Answer") || strings.Contains(card[0], "(pruned)") || !strings.Contains(card[1], "Answer: ") {
			t.Errorf("%.200s", card[0])
		}
	}
}

func TestHTMLIsSelfContainedAndFoldsTheAnswers(t *testing.T) {
	text := string(exported(t, "html", examtest.Exam(t, "kind=all", 1, 12)))
	open := regexp.MustCompile(`<details>.*</details>`).ReplaceAllString(text, "")
	if strings.Count(text, "Answer: ") != 12 || strings.Contains(open, "Answer: ") || !strings.Contains(open, "holds the answers") ||
		!strings.Contains(text, "<h1>"+html.EscapeString(awkward)+"</h1>") || regexp.MustCompile(`<script|<link|src=|href=`).MatchString(text) {
		t.Errorf("%.2000s", open)
	}
}

func TestLaTeXCompilesWholeAndInPieces(t *testing.T) {
	text := string(exported(t, "latex", examtest.Exam(t, "kind=all", 1, 12)))
	if strings.Count(text, `\end{document}`) != 1 || strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) || strings.Contains(text, "\n\\def\\ShowAnswers") {
		t.Fatalf("%.1000s", text)
	}
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not installed, so the document was not compiled")
	}
	piece := regexp.MustCompile(`(?s)% ---- question 12.*% ---- to here\n`).FindString(text)
	for name, source := range map[string]string{
		"whole":  strings.Replace(text, `%\def\ShowAnswers`, `\def\ShowAnswers`, 1),
		"pasted": `\documentclass{article}\usepackage{tikz}\begin{document}` + "\n" + piece + `\end{document}`,
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		command := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex")
		command.Dir = dir
		if log, err := command.CombinedOutput(); err != nil || bytes.Contains(log, []byte(`Overfull \vbox`)) || piece == "" {
			t.Errorf("%s: %v\n%s", name, err, log[max(0, len(log)-1000):])
		}
	}
}
