package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gametree/question"
	"gametree/question/paper"
)

// This file reads the cells of Moodle's Responses download, and writes the file for Moodle's grade import.

// firstGapLabel matches "part 1:" in any language: words around the number 1, and a colon.
var firstGapLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([\pL\pM .]*)1([\pL\pM .]*):`)
})

// MoodleGaps returns what a student put in each gap of a cloze question, or nil if the cell is no cloze response.
// Moodle writes "part 1: x; part 2: y" in the student's language, so the first label shows the wording of the others.
func MoodleGaps(cell string, parts []question.Part) []string {
	m := firstGapLabel().FindStringSubmatch(cell)
	if m == nil || !strings.ContainsFunc(m[0], unicode.IsLetter) {
		return nil
	}
	if t := parts[0].Tree; t != nil {
		if _, isNode := t.Find(strings.TrimSuffix(m[0], ":")); isNode { // as in "n1: 3; n2: 5"
			return nil
		}
	}
	var gaps []string
	for rest, more := cell[len(m[0]):], true; more; {
		var gap string
		gap, rest, more = strings.Cut(rest, fmt.Sprintf("; %s%d%s:", m[1], len(gaps)+2, m[2]))
		gaps = append(gaps, strings.TrimSpace(gap))
	}
	// Of a question without parts, only a set of leaves is exported as a lone gap. In any other answer, "move 1: 3" is
	// the student's own wording.
	isLeafSet := parts[0].Control() == question.LeafMarks || parts[0].Control() == question.LeafPicks
	if len(gaps) == 1 && len(parts) == 1 && !isLeafSet {
		return nil
	}
	return gaps
}

// MoodleUnfinished reports whether the State cell of a row says that the attempt was never submitted.
func MoodleUnfinished(state string) bool {
	return isState(state, "inprogress", "neversubmitted", "overdue")
}

// MoodleNotStarted reports whether a row without answers is that of a student who never opened the quiz. state is the
// row's State cell, or "" if that column was not found, as in an unknown language. Then dashes decides: it counts the
// "-" cells just before the answers, where Moodle gives such a student a dash for the state, the times and the grade.
func MoodleNotStarted(state string, dashes int) bool {
	if state == "" {
		return dashes >= 4
	}
	return state == "-" || isState(state, "notstarted", "notyetstarted")
}

// isState reports whether a cell is one of the states, whatever its letter case and the spaces between its words.
func isState(cell string, states ...string) bool {
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.Contains(states, strings.Join(words, ""))
}

// Moodle returns the rows of the file for Moodle's grade import. One score below zero would make
// Moodle refuse the whole file, so such a score is written as 0, and its student is listed in raised.
func (b Gradebook) Moodle() (rows [][]string, raised []paper.Student) {
	const numbers, logins = 0, 3 // the columns that are left out if no student has a value for them
	rows = [][]string{{"ID number", "Email address", "Name", "Username", b.heading()}}
	for _, grade := range b.Grades {
		s, score := grade.Student, grade.Score
		if strings.HasPrefix(score, "-") {
			score, raised = "0", append(raised, s)
		}
		number, address := identifiers(s)
		rows = append(rows, []string{number, address, s.Name, s.Login, score})
	}
	dropIfEmpty(rows, logins)
	if len(b.Grades) > 0 {
		dropIfEmpty(rows, numbers)
	}
	return rows, raised
}

// dropIfEmpty deletes a column from rows, in place, if the column has nothing under its header.
func dropIfEmpty(rows [][]string, column int) {
	if slices.ContainsFunc(rows[1:], func(cells []string) bool { return cells[column] != "" }) {
		return
	}
	for i := range rows {
		rows[i] = slices.Delete(rows[i], column, column+1)
	}
}
