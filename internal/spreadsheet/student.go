package spreadsheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"gametree/question/paper"
)

// literal removes the quoting with which people keep a spreadsheet from converting a cell: '007, '-3 or ="007".
func literal(text string) string {
	if inner, ok := strings.CutPrefix(text, `="`); ok && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	if len(text) > 1 && text[0] == '\'' && strings.ContainsRune("0123456789=+-@", rune(text[1])) {
		return text[1:]
	}
	return text
}

// text returns a cell that identifies a student, on one line and without invisible characters. Microsoft Forms writes
// "anonymous" for an unknown student, and Brightspace puts # before each id.
func (r row) text(column int) string {
	unseen := func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Bidi_Control) || r == '\u200b' || r == '\ufeff'
	}
	text := literal(strings.Join(strings.FieldsFunc(r.cell(column), unseen), " "))
	if strings.EqualFold(text, "anonymous") {
		return ""
	}
	return strings.Clone(strings.TrimPrefix(text, "#")) // a substring would keep the whole row in memory
}

// String returns all of a row's words.
func (r row) String() string { return strings.Join(strings.Fields(strings.Join(r.cells, " ")), " ") }

// first returns the first of the columns' cells that is not empty.
func (r row) first(among columns) string {
	for _, c := range among {
		if text := r.text(c.index); text != "" {
			return text
		}
	}
	return ""
}

// cellFor returns a row's first cell that has the role and is not empty.
func (t *table) cellFor(r row, wanted role) string { return r.first(t.with(wanted)) }

// name returns a row's full name. A column headed "Name" holds the full name, or else the half that no other column
// has.
func (t *table) name(r row) string {
	first, last, name := t.cellFor(r, firstName), t.cellFor(r, lastName), t.cellFor(r, fullName)
	holds := func(part string) bool { return len(name) > len(part) && strings.Contains(name, part) }
	switch {
	case first != "" && last != "":
	case holds(first) && holds(last):
		return name
	case first == "":
		first = name
	default:
		last = name
	}
	return strings.TrimSpace(first + " " + last)
}

// student returns the student of a row. identity is the columns of ids, as table.identity returns them.
func (t *table) student(r row, identity columns) paper.Student {
	return paper.Student{
		ID: r.first(identity), Name: t.name(r), Email: t.cellFor(r, email),
		Login: t.cellFor(r, login), CanvasID: t.cellFor(r, canvasID),
	}
}

// passOver removes the rows that pass the test, with a note for each that it is not a student.
func (t *table) passOver(isNoStudent func(row) bool) {
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool {
		if !isNoStudent(r) {
			return false
		}
		t.note(t.placeOf(r), "%.40q is no student, and was passed over", r)
		return true
	})
}

// isTotal reports whether a row is a total or average, a line of dashes, or a row that Canvas adds to its gradebook.
func (t *table) isTotal(r row) bool {
	switch opening := alphanumerics(cmp.Or(r.text(0), r.text(1), r.text(2))); strings.TrimRight(opening, "0123456789") {
	case "total", "totals", "grandtotal", "totalstudents", "average", "overallaverage", "pointspossible":
		return true
	case "studenttest", "teststudent":
		return t.origin == canvasGradebook && t.cellFor(r, studentID) == ""
	default:
		isRule := len(r.cell(0)) > 2 && opening == "" && alphanumerics(r.String()) == ""
		isSettings := t.origin == canvasGradebook && opening == "" && t.cellFor(r, canvasID) == ""
		return isRule || isSettings
	}
}

// passOverHeadings removes subheadings such as "Repeaters": rows that have only words in the first column, where the
// other rows have an id or a row number. A single word in the column of ids is kept, since it could be an id.
func (t *table) passOverHeadings() {
	isIDOrHeading := func(text string) bool { return looksLikeID(text) || severalWords(text) }
	if len(t.rows) == 0 || slices.Contains(nameRoles, t.columns[0].role) || !t.columns[0].values().mostly(isIDOrHeading) {
		return
	}
	identity := t.identity()
	amongIDs := len(identity) == 0 || identity[0].index == 0
	t.passOver(func(r row) bool {
		mayBeID := looksLikeID(r.text(0)) || amongIDs && !severalWords(r.text(0))
		return filled(r.cells) == 1 && r.text(0) != "" && !mayBeID
	})
}
