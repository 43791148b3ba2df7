package export_test

import (
	"html"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
)

func TestATeachersWordsKeepTheirStylesAndStayText(t *testing.T) {
	markup := []string{"<em>about</em>", "b<sup>d/2</sup>", "&lt;b&gt;the other", "Tree 2", "A already has 3", "α &gt; β"}
	for format, wanted := range map[string][]string{
		"html": append(markup, "4 May · 30 minutes", "<h2>Part B: long questions</h2>", "Marking for Q1 to Q2"),
		"anki": markup, "moodle": markup, "canvas": append(markup, "essay_question"),
		"latex": {`\emph{about}`, `b\textsuperscript{d/2}`, `\{1:NM:=2\}`, "Tree 2", "names the bound at A", `\dotfill`},
		"docx": {
			`<w:i/></w:rPr><w:t xml:space="preserve">about<`, "superscript", "&lt;b&gt;", "Tree 2", "Part B", "4 May",
			"3 ≥ 2: L4, L5",
		},
	} {
		file, _ := exported(t, format, examtest.OwnPaper(t))
		text := string(file)
		switch format {
		case "docx":
			document := read(t, unzip(t, file), "word/document.xml")
			decode[struct{}](t, document)
			text = string(document) + string(read(t, unzip(t, wordKey(t, examtest.OwnPaper(t))), "word/document.xml"))
		case "canvas":
			archive := unzip(t, file)
			for _, entry := range archive.File {
				text += html.UnescapeString(string(read(t, archive, entry.Name)))
			}
		}
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q", format, want)
			}
		}
	}
}

func TestAWordKeyHasTheHeadingsOfItsQuestions(t *testing.T) {
	if key := wordText(t, wordKey(t, examtest.OwnPaper(t))); !strings.Contains(key, "Part B: long questions\nQ4\n") {
		t.Error(key)
	}
}

func TestADataSetSaysWhichLinesAreARubric(t *testing.T) {
	var data strings.Builder
	if err := export.WriteDataSet(&data, export.Source{Questions: examtest.OwnPaper(t).Stream()}); err != nil {
		t.Fatal(err)
	} else if !strings.Contains(data.String(), `\nRubric item 1: names the bound at A (`) {
		t.Error("the rubric's first item is not named")
	}
}

func TestMoodleAsksWhatIsMarkedByHandAsAnEssay(t *testing.T) {
	exam := examtest.OwnPaper(t)
	questions, _ := importMoodle(t, exam)
	var got []string
	for _, m := range questions {
		got = append(got, m.Category+" "+m.Type+" "+m.Grade)
		if tag, _ := export.FindTag(m.Text.Text); len(tag.ID) != 16 || strings.Contains(m.Text.Text, "{1:NM") {
			t.Errorf("%s has the tag %v, in %s", m.Name, tag, m.Text.Text)
		}
	}
	want := []string{
		"Q01 multichoice 1", "Q02 multichoice 2", "Q03 numerical 1", "Q04 cloze 6", "Q04b essay 3", "Q05 essay 2",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	if wrong := questions[0].Answers[1]; wrong.Text != "(B)" || wrong.Fraction != "-33.33333" {
		t.Errorf("under its own scheme, a wrong option is %+v", wrong)
	}
	if number := questions[2].Answers[0]; number.Text != "0.625" || number.Tolerance != "0.005" {
		t.Errorf("the range is %+v", number)
	}
	parts := exam.Papers[0].Questions[3].Parts
	answers, _ := export.Gather(parts, export.MoodleGaps("part 1: (B); part 2: 0", parts))
	if !slices.Equal(answers, []string{"(B)", "", "0"}) {
		t.Errorf("the gaps are gathered as %q", answers)
	}
	ticked, err := exam.Papers[0].Questions[1].Parts[0].Read("(A); (C)")
	if err != nil || ticked != question.Option(0)|question.Option(2) {
		t.Errorf("ticked letters are read as %v, %v", ticked, err)
	}
}

// textOf returns the markup of an export's questions.
func textOf(t *testing.T, format string, exam *paper.Exam) (text, notes string) {
	t.Helper()
	file, notes := exported(t, format, exam)
	if format != "docx" && format != "canvas" {
		return string(file), notes
	}
	archive := unzip(t, file)
	for _, entry := range archive.File {
		text += html.UnescapeString(string(read(t, archive, entry.Name)))
	}
	return text, notes
}

func TestAQuestionWithOnlyFiguresStatesItsRules(t *testing.T) {
	exam := examtest.OwnPaper(t)
	exam.Papers[0].Questions = exam.Papers[0].Questions[1:2]
	for _, format := range export.Formats() {
		if text, _ := textOf(t, format.Name, exam); !strings.Contains(text, "Children are searched left to right") {
			t.Errorf("%s states no rules", format)
		}
	}
}

func TestAPartThatIsDrawnByItselfStandsAlone(t *testing.T) {
	exam := examtest.OwnPaper(t)
	first := exam.Papers[0].Questions[3]
	exam.Papers[0].Questions = []question.Question{first}
	for _, format := range []string{"moodle", "canvas"} {
		if _, notes := textOf(t, format, exam); strings.Contains(notes, "by itself") {
			t.Errorf("with one paper, %s notes: %s", format, notes)
		}
	}
	second := first.In(question.Setting{Text: "Two shops, again."})
	exam.Papers = append(exam.Papers, paper.Paper{ID: "P2", Questions: []question.Question{second}})
	essays, moodleNotes := importMoodle(t, exam)
	quiz, _, canvasNotes := importCanvas(t, exam)
	texts := []string{essays[1].Text.Text, essays[3].Text.Text}
	for _, group := range quiz.Groups {
		texts = append(texts, group.Items[0].Text, group.Items[1].Text)
	}
	for _, text := range texts {
		for _, want := range []string{"Two shops", "<img", "moves first"} {
			if !strings.Contains(text, want) {
				t.Errorf("%q is not in %s", want, text)
			}
		}
	}
	if len(texts) != 8 || !strings.Contains(moodleNotes, "Q1b: Moodle draws an essay by itself") {
		t.Errorf("%d parts, and the notes are %s", len(texts), moodleNotes)
	} else if !strings.Contains(canvasNotes, "Q1: Canvas draws each part by itself") {
		t.Errorf("the notes are %s", canvasNotes)
	}
}
