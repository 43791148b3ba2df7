package spreadsheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gametree/question"
)

// given is the cell of an answer.
type given struct {
	text    string
	numeric bool
	blanks  bool // it is Canvas's list of the blanks that were filled in
}

func (*answerTable) given(r row, column int) given {
	return given{text: literal(r.cell(column)), numeric: column < len(r.numeric) && r.numeric[column]}
}

var clozeGap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|; )\pL{2,} \d+: ?`) })

// gaps returns the pieces of a cell, if it has any. Moodle writes "part 1: x; part 2: y", and Canvas "x,y".
func (g given) gaps() []string {
	if g.blanks {
		const escaped = "\x00" // stands in for a comma within a blank
		blanks := strings.Split(strings.ReplaceAll(g.text, `\,`, escaped), ",")
		for i := range blanks {
			blanks[i] = strings.ReplaceAll(blanks[i], escaped, ",")
		}
		return blanks
	}
	if pieces := clozeGap().Split(g.text, -1); len(pieces) > 1 && pieces[0] == "" {
		return pieces[1:]
	}
	return nil
}

// spread returns a cell's answer to each of the parts that it serves.
// A cell that cannot be shared out is made unreadable, since nothing says which part it answers.
func (f Form) spread(g given, parts []question.Part) []given {
	gaps := g.gaps()
	if gaps != nil && f.Gather != nil {
		if texts, ok := f.Gather(parts, gaps); ok {
			answers := make([]given, len(texts))
			for i, text := range texts {
				answers[i].text = text
			}
			return answers
		}
	}
	if len(parts) > 1 && strings.Trim(g.text, "-") != "" {
		g = given{text: fmt.Sprintf("(%d parts in one cell) %s", len(parts), g.text)}
	}
	return slices.Repeat([]given{g}, len(parts))
}

func (r *Row) add(answers []given) {
	for _, g := range answers {
		if typed := g.retyped(); typed != nil {
			if r.Retyped == nil {
				r.Retyped = map[int][]string{}
			}
			r.Retyped[len(r.Answers)] = typed
		}
		r.Answers = append(r.Answers, g.text)
	}
}

var spreadsheetNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(-?)(\d+)(\.\d+)?$`) })

// retyped returns what else a spreadsheet turns into this number. Text files do not say which
// cells were numbers, and there every slip of a sign would be doubted, so (3) is for workbooks only.
func (g given) retyped() []string {
	m := spreadsheetNumber().FindStringSubmatch(g.text)
	if m == nil {
		return nil
	}
	var typed []string
	sign, whole, fraction := m[1], m[2], m[3]
	if sign != "" && g.numeric {
		typed = append(typed, "("+whole+fraction+")")
	}
	if thousands := len(whole) - 3; fraction == "" && thousands >= 1 && thousands <= 3 {
		typed = append(typed, sign+whole[:thousands]+"."+whole[thousands:])
	}
	if fraction != "" && g.numeric { // a list of two, where the comma is the decimal sign
		typed = append(typed, sign+whole+", "+fraction[1:])
	}
	return typed
}
