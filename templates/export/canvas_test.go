package export_test

import (
	"archive/zip"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
)

type qtiItem struct {
	Fields    []string `xml:"itemmetadata>qtimetadata>qtimetadatafield>fieldentry"`
	Text      string   `xml:"presentation>material>mattext"`
	Feedback  string   `xml:"itemfeedback>flow_mat>material>mattext"`
	Responses []struct {
		Ident   string `xml:"ident,attr"`
		Choices []struct {
			Ident string `xml:"ident,attr"`
			Text  string `xml:"material>mattext"`
		} `xml:"render_choice>response_label"`
	} `xml:"presentation>response_lid"`
	Conditions []struct {
		Equal  []string `xml:"conditionvar>varequal"`
		Ticked []string `xml:"conditionvar>and>varequal"`
		Low    string   `xml:"conditionvar>or>and>vargte"`
		High   string   `xml:"conditionvar>or>and>varlte"`
	} `xml:"resprocessing>respcondition"`
}

type qtiAssessment struct {
	Ident  string    `xml:"ident,attr"`
	Title  string    `xml:"title,attr"`
	Items  []qtiItem `xml:"section>item"`
	Groups []struct {
		Items []qtiItem `xml:"item"`
	} `xml:"section>section"`
}

// importCanvas follows the manifest to the quiz, and checks that every file that it names is there.
func importCanvas(t *testing.T, exam *paper.Exam) (quiz qtiAssessment, archive *zip.Reader, notes string) {
	t.Helper()
	data, notes := exported(t, "canvas", exam)
	archive = unzip(t, data)
	files := decode[struct {
		Files []struct {
			Href string `xml:"href,attr"`
		} `xml:"resources>resource>file"`
	}](t, read(t, archive, "imsmanifest.xml")).Files
	for _, file := range files {
		read(t, archive, file.Href)
	}
	quiz = decode[struct {
		Assessment qtiAssessment `xml:"assessment"`
	}](t, read(t, archive, files[0].Href)).Assessment
	meta := decode[struct {
		Title  string `xml:"title"`
		Points string `xml:"points_possible"`
	}](t, read(t, archive, quiz.Ident+"/assessment_meta.xml"))
	whole := len(files) == len(archive.File)-1 && meta.Points == exam.Papers[0].Total().String()
	if title := awkward + " [" + exam.Code() + "]"; quiz.Title != title || meta.Title != title || !whole {
		t.Errorf("%q, %+v, %d files listed of %d", quiz.Title, meta, len(files), len(archive.File))
	}
	return quiz, archive, notes
}

// boxes reads an item by the rules of Canvas's importer.
func (item *qtiItem) boxes(t *testing.T) (boxes []box) {
	t.Helper()
	if item.Fields[0] == "numerical_question" {
		b := box{weight: 1}
		for _, c := range item.Conditions[1:] {
			b.ranges = append(b.ranges, [2]*big.Rat{rat(t, c.Low), rat(t, c.High)})
		}
		return []box{b}
	}
	right := slices.Concat(item.Conditions[1].Equal, item.Conditions[1].Ticked)
	for _, response := range item.Responses {
		b := box{weight: 1, several: item.Fields[0] == "multiple_answers_question"}
		blank, isBlank := strings.CutPrefix(response.Ident, "response_")
		for _, c := range response.Choices {
			share := 0.0
			if slices.Contains(right, c.Ident) {
				share = 1 / float64(len(right))
			}
			b.choices, b.shares = append(b.choices, c.Text), append(b.shares, share)
		}
		if isBlank {
			b.spellings = b.choices
		}
		if isBlank && !strings.Contains(item.Text, "["+blank+"]") {
			t.Errorf("the blank %s is not in the text", blank)
		}
		boxes = append(boxes, b)
	}
	return boxes
}

func TestCanvasMarksAsGradeDoesOrSaysHowNot(t *testing.T) {
	for scheme, said := range map[question.Scheme]string{question.GATE: "no negative", question.Partial: "a wrong tick"} {
		exam := everyKind(t, scheme, 54)
		quiz, archive, notes := importCanvas(t, exam)
		if !strings.Contains(notes, said) {
			t.Errorf("under %s the notes are %s", scheme, notes)
		}
		for n, part := range exam.Papers[0].Parts() {
			item, parts := &quiz.Items[n], []question.Part{*part}
			if part.Tree != nil {
				read(t, archive, regexp.MustCompile(`%24IMS-CC-FILEBASE%24/([^"]+\.png)`).FindStringSubmatch(item.Text)[1])
			}
			if export.IsEssay(part) {
				checkEssay(t, part, item.Fields[0], notes)
				continue
			}
			boxes := item.boxes(t)
			differs := boxes[0].several || hasTrace(parts) || part.Form == question.MCQ && scheme == question.GATE
			sit(t, parts, boxes, scheme, differs)
			if item.Fields[1] != part.Marks.String() {
				t.Errorf("item %d has %s points, and not %s", n, item.Fields[1], part.Marks)
			}
		}
	}
}

func TestCanvasKeepsAllOfALongFeedback(t *testing.T) {
	quiz, _, _ := importCanvas(t, examtest.Exam(t, "kind=pruned-leaves depth=6 branching=2 values=-900..900", 1, 4))
	shortened := false
	for _, item := range quiz.Items {
		if len(item.Feedback) > 5120 || !strings.Contains(item.Feedback, "Answer: ") {
			t.Errorf("%d bytes: %.100s", len(item.Feedback), item.Feedback)
		}
		shortened = shortened || strings.Contains(item.Feedback, "too long to show here")
	}
	if !shortened {
		t.Error("no feedback was long enough to try the limit")
	}
}

func TestCanvasDrawsOneVariantForEachPlace(t *testing.T) {
	quiz, _, _ := importCanvas(t, examtest.Exam(t, "", 3, 2))
	groups := quiz.Groups
	if len(groups) != 2 || len(groups[1].Items) != 3 || !strings.Contains(groups[1].Items[2].Text, "Q2.") {
		t.Errorf("%d groups", len(groups))
	}
}
