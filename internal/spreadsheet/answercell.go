package spreadsheet

import (
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
	"gametree/tree"
)

// answerCell is the cell that holds the answer to a part, or to all the parts of a question.
type answerCell struct {
	text       string
	numeric    bool
	blanks     bool // the text is Canvas's list of the blanks that were filled in
	onPlatform bool // the answer was given on Moodle or Canvas
}

func (a *answerTable) answerCell(r row, c *column) answerCell {
	numeric := c.index < len(r.numeric) && r.numeric[c.index]
	return answerCell{text: literal(r.cell(c.index)), numeric: numeric, onPlatform: a.onPlatform}
}

// gaps returns the text of each input (gap) of a Moodle or Canvas question, or nil if the cell is not from a platform.
func (c answerCell) gaps(parts []question.Part) []string {
	if c.blanks && c.text != "" {
		return export.CanvasBlanks(c.text)
	}
	gaps := export.MoodleGaps(tree.Normalize(c.text), parts)
	if gaps == nil && c.onPlatform && !c.numeric {
		return []string{c.text}
	}
	return gaps
}

// split returns an answer for each of the parts that share a cell. If the cell cannot be divided among the parts, each
// gets a text that will not parse, since nothing says which part the cell answers.
func (f Form) split(c answerCell, parts []question.Part) []string {
	if gaps := c.gaps(parts); gaps != nil {
		if texts, ok := f.Gather(parts, gaps); ok {
			return texts
		}
	}
	if len(parts) > 1 && strings.Trim(c.text, "-") != "" {
		c.text = fmt.Sprintf("(%d parts in one cell) %s", len(parts), c.text)
	}
	return slices.Repeat([]string{c.text}, len(parts))
}

// fill puts a cell's answers into r.Answers and r.Retyped, at places, which are indexes of f.Labels. on is r's paper.
func (f Form) fill(r *Row, on *paper.Paper, places []int, c answerCell) {
	parts := make([]question.Part, len(places))
	for i, place := range places {
		parts[i] = *on.Part(f.Labels[place])
	}
	for i, text := range f.split(c, parts) {
		r.Answers[places[i]] = text
		if typed := retyped(text, c.numeric); typed != nil {
			r.Retyped[places[i]] = typed
		}
	}
}

var spreadsheetNumber = whole(`(-?)(\d+)(\.\d+)?`)

// retyped returns what else a student may have typed that a spreadsheet would turn into the number in text: "(3)" for
// -3, "1.234" for 1234, or "4, 5" for 4.5. The first and last count only if numeric says that a workbook holds a number
// there. A text file does not say which cells were numbers, so every wrong sign in one would go to review.
func retyped(text string, numeric bool) (typed []string) {
	m := spreadsheetNumber().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	sign, digits, fraction := m[1], m[2], m[3]
	if sign != "" && numeric {
		typed = append(typed, "("+digits+fraction+")")
	}
	if thousands := len(digits) - 3; fraction == "" && thousands >= 1 && thousands <= 3 {
		typed = append(typed, sign+digits[:thousands]+"."+digits[thousands:])
	}
	if fraction != "" && numeric { // a list of two, where the comma is the decimal sign
		typed = append(typed, sign+digits+", "+fraction[1:])
	}
	return typed
}
