package layout

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"gametree/question"
	"gametree/tree"
)

// AnswerSheet is where a paper's bubbles and boxes are printed. It is stored with the exam, so that a later release can
// scan the sheet even if that release lays sheets out differently. Lengths are millimetres from the centre of the top
// left marker. A marker is one of the black rings by which the scanner finds the page.
type AnswerSheet struct {
	Frame int     `json:"frame"` // the version of the markers, the code and the size of bubble
	Exam  uint16  `json:"exam"`  // a digest of the exam's heading and this layout, printed in the code
	Left  float64 `json:"left"`  // Left and Top go from the page's corner to the top left marker
	Top   float64 `json:"top"`
	// Pages has the fields of each page. A page's first field is its NameField.
	Pages [][]Field `json:"pages"`
}

// FieldKind is the type of answer that a field takes.
type FieldKind string

// The kinds of field.
const (
	NameField   FieldKind = "name"
	RollField   FieldKind = "roll"   // the student's roll number: a row of bubbles for each digit
	ChoiceField FieldKind = "choice" // options, or a few numbers
	DigitsField FieldKind = "digits" // perhaps a sign, then a row for each digit
	LeavesField FieldKind = "leaves"
	BoxField    FieldKind = "box" // for handwriting
)

// The labels of the bubbles for a minus sign and for the answer "no leaves".
const (
	MinusLabel = "-"
	NoneLabel  = "none"
)

// Field is the place for one answer.
type Field struct {
	Kind     FieldKind   `json:"kind"`
	Number   int         `json:"number,omitempty"` // of the question
	Part     int         `json:"part,omitempty"`   // of the question, from 1; 0 if it has only one
	Area     Box         `json:"area"`
	Inside   Box         `json:"inside,omitzero"`    // the box to write in, for a BoxField
	Decimals int         `json:"decimals,omitempty"` // how many rows of a DigitsField follow the point
	Groups   []BubbleRow `json:"groups,omitempty"`

	item *question.Item // for drawing; nil in a sheet that was read from a file
}

// Label returns the label of the field's question.
func (f *Field) Label() question.Label { return question.Label{Number: f.Number, Part: f.Part} }

// BubbleRow is a row of bubbles. A student marks one bubble of the row, or any number if Any is set.
type BubbleRow struct {
	Name   string    `json:"name,omitempty"` // tells the row from the others of its field, as in "tens"
	Any    bool      `json:"any,omitempty"`
	Y      float64   `json:"y"`
	X      []float64 `json:"x"`
	Labels []string  `json:"labels"`

	firstLeaf tree.LeafID
}

// ParseAnswerSheet reads a sheet that was stored as JSON.
func ParseAnswerSheet(data []byte) (*AnswerSheet, error) {
	var a AnswerSheet
	if err := json.Unmarshal(data, &a); err != nil {
		return nil, fmt.Errorf("its answer sheet is damaged: %w", err)
	}
	if a.Frame != frameVersion {
		return nil, errors.New("its answer sheet is of a kind that only a later gametree reads")
	}
	isInvalid := func(fields []Field) bool {
		return len(fields) == 0 || slices.ContainsFunc(fields, func(f Field) bool { return !f.isValid() })
	}
	if len(a.Pages) == 0 || slices.ContainsFunc(a.Pages, isInvalid) {
		return nil, errors.New("its answer sheet is damaged")
	}
	return &a, nil
}

// isValid reports whether a field is of a known kind, lies within the markers, and has a label for each bubble.
func (f *Field) isValid() bool {
	within := func(x, y float64) bool { return min(x, y) >= 0 && x <= FrameWidth && y <= FrameHeight }
	for _, box := range []Box{f.Area, f.Inside} {
		if !within(box.X, box.Y) || !within(box.Width, box.Height) || !within(box.X+box.Width, box.Y+box.Height) {
			return false
		}
	}
	for _, row := range f.Groups {
		outside := func(x float64) bool { return !within(x, row.Y) }
		if len(row.X) == 0 || len(row.X) != len(row.Labels) || slices.ContainsFunc(row.X, outside) {
			return false
		}
	}
	kinds := []FieldKind{NameField, RollField, ChoiceField, DigitsField, LeavesField, BoxField}
	return slices.Contains(kinds, f.Kind) && f.Decimals >= 0 && f.Decimals < max(1, len(f.Groups))
}

// Bubble is one bubble, in millimetres from the top left of its page.
type Bubble struct {
	Question string  `json:"question"` // the question's label, or "roll"
	Group    string  `json:"group"`    // names the bubble's row, as in "3.tens"
	Pick     string  `json:"pick"`     // how many bubbles of the row may be marked: "one" or "any"
	Label    string  `json:"label"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	R        float64 `json:"r"`
}

// Bubbles lists the bubbles of a page, which is counted from 0. They go field by field, row by row, from the left.
func (a *AnswerSheet) Bubbles(page int) []Bubble {
	bubbles := []Bubble{}
	for _, f := range a.Pages[page] {
		asked := f.Label().String()
		if f.Kind == RollField {
			asked = string(RollField)
		}
		for _, row := range f.Groups {
			group, pick := asked, "one"
			if row.Name != "" {
				group += "." + row.Name
			}
			if row.Any {
				pick = "any"
			}
			for i, x := range row.X {
				x, y := hundredths(a.Left+x), hundredths(a.Top+row.Y)
				bubbles = append(bubbles, Bubble{asked, group, pick, row.Labels[i], x, y, BubbleRadius})
			}
		}
	}
	return bubbles
}

// hundredths rounds a length to two decimals, so that it is stored in few digits and alike on every machine.
func hundredths(length float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(length+1e-6, 'f', 2, 64), 64)
	return rounded
}
