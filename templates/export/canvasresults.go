package export

import (
	"cmp"
	"strings"
)

// This file reads the cells of Canvas's Student Analysis download, and writes the file for Canvas's gradebook import.

// CanvasQuestion returns the question's text from a column's header, if the column holds answers.
// Canvas heads such a column "ID: TEXT", with an id of its own, and the next column with the question's points.
func CanvasQuestion(header string) (text string, isQuestion bool) {
	id, text, found := strings.Cut(header, ": ")
	return text, found && strings.Trim(id, "0123456789") == ""
}

// CanvasBlanks returns what a student put in each blank of a question, from a cell such as "x,y".
func CanvasBlanks(cell string) []string {
	const escaped = "\x00" // stands in for a comma within a blank
	blanks := strings.Split(strings.ReplaceAll(cell, `\,`, escaped), ",")
	for i := range blanks {
		blanks[i] = strings.ReplaceAll(blanks[i], escaped, ",")
	}
	return blanks
}

// Canvas returns the rows of the file for Canvas's gradebook import. The ID column is for Canvas's
// own number only: a roll number there could be mistaken for another student's Canvas number.
func (b Gradebook) Canvas() [][]string {
	rows := [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", b.heading()},
		{"Points Possible", "", "", "", "", b.Max},
	}
	for _, grade := range b.Grades {
		s := grade.Student
		sisID, address := identifiers(s)
		rows = append(rows, []string{cmp.Or(s.Name, s.ID), s.CanvasID, sisID, cmp.Or(s.Login, address), "", grade.Score})
	}
	return rows
}
