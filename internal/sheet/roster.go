package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
)

// text returns a cell that names a student, on one line. Microsoft Forms writes "anonymous" for nobody.
func (r row) text(column int) string {
	text := strings.Join(strings.Fields(r.cell(column)), " ")
	// Spreadsheets keep zeros by writing '007 or ="007".
	if inner, ok := strings.CutPrefix(text, `="`); ok && strings.HasSuffix(inner, `"`) {
		text = strings.TrimSuffix(inner, `"`)
	} else if len(text) > 1 && text[0] == '\'' && strings.ContainsRune("0123456789=+-@", rune(text[1])) {
		text = text[1:]
	}
	if strings.EqualFold(text, "anonymous") {
		return ""
	}
	return strings.Clone(text) // or it would keep its whole row in memory
}

// first returns the first of the columns' cells that is not empty.
func (r row) first(columns []int) string {
	for _, column := range columns {
		if text := r.text(column); text != "" {
			return text
		}
	}
	return ""
}

func (t *table) name(r row) string {
	parts := strings.TrimSpace(r.first(t.columns(firstName)) + " " + r.first(t.columns(lastName)))
	if full := r.first(t.columns(fullName)); len(t.columns(firstName)) > 0 || full == "" {
		return cmp.Or(parts, full)
	}
	return strings.TrimSpace(r.first(t.columns(fullName)) + " " + parts) // "Name" beside "Surname"
}

// identity returns the columns that give each student's id: the ids if there are
// any, else the addresses, else the user names. It returns none if there are only names.
func (t *table) identity() ([]int, error) {
	for _, r := range []role{studentID, email, login} {
		columns := slices.DeleteFunc(t.columns(r), func(column int) bool {
			return !slices.ContainsFunc(t.rows, func(r row) bool { return r.text(column) != "" })
		})
		for _, row := range t.rows {
			for _, column := range columns[min(1, len(columns)):] {
				if a, b := row.text(columns[0]), row.text(column); a != "" && b != "" && grader.Fold(a) != grader.Fold(b) {
					return nil, fmt.Errorf("the columns %q and %q could both be the student's id, and in row %d they differ: say which to use with --id-column",
						t.header.cell(columns[0]), t.header.cell(column), row.number)
				}
			}
		}
		if len(columns) > 0 {
			return columns, nil
		}
	}
	return nil, nil
}

// student returns the student of a row, given the table's identity.
func (t *table) student(r row, identity []int) question.Student {
	student := question.Student{ID: r.first(identity), Name: t.name(r), Email: r.first(t.columns(email))}
	if len(identity) == 0 {
		student.ID = student.Name
	}
	return student
}

// overflow says what is wrong with a row that has cells beyond the header's last.
// Empty ones are harmless only where every row has them.
func (t *table) overflow(r row) string {
	width := len(t.header.cells)
	if len(r.cells) > width && (!t.padded || !blank(r.cells[width:]) || len(r.cells) != len(t.rows[0].cells)) {
		return "it has more cells than the header, so they may have slipped; a cell that holds the separator needs quotation marks"
	}
	return ""
}

func isTotal(cell string) bool {
	return slices.Contains([]string{"total", "totalstudents"}, strings.TrimRight(key(cell), "0123456789"))
}

// ParseRoster reads a list of students. Every row must have an id of its own.
func ParseRoster(data []byte, options Options) ([]question.Student, error) {
	t, err := read(data, &options)
	if err != nil {
		return nil, err
	}
	identity, err := t.identity()
	if err != nil {
		return nil, err
	}
	if len(t.rows) == 0 {
		return nil, fmt.Errorf("it has no students under its header in row %d", t.header.number)
	}
	if len(identity) == 0 && len(t.columns(fullName, firstName, lastName)) == 0 {
		return nil, fmt.Errorf("no column holds the students' ids: name it with --id-column; %s", t.listHeaders())
	}
	var students []question.Student
	var faults []error
	rowOf := map[string]int{}
	for _, r := range t.rows {
		student := t.student(r, identity)
		switch earlier := rowOf[grader.Fold(student.ID)]; {
		case student.Name == "Points Possible": // Canvas puts this under its header
		case r.fault != "" || t.overflow(r) != "":
			faults = append(faults, fmt.Errorf("row %d: %s", r.number, cmp.Or(r.fault, t.overflow(r))))
		case student.ID == "":
			faults = append(faults, fmt.Errorf("row %d has no id: give it one, or name another column with --id-column", r.number))
		case key(student.ID) == "" && student.Name == "", isTotal(student.ID), isTotal(student.Name):
			faults = append(faults, fmt.Errorf("row %d: %.40q does not look like a student; delete the row", r.number, strings.TrimSpace(student.ID+" "+student.Name)))
		case strings.Contains(student.ID, ".") && strings.Contains(student.ID, "E+"):
			faults = append(faults, fmt.Errorf("row %d: a spreadsheet has rounded the id to %.40s; format the column as text and enter it again", r.number, student.ID))
		case earlier > 0:
			faults = append(faults, fmt.Errorf("row %d has the id %.40q, as row %d does", r.number, student.ID, earlier))
		default:
			rowOf[grader.Fold(student.ID)], students = r.number, append(students, student)
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults[:min(len(faults), 10)]...)
	}
	return students, question.CheckSize(len(students), 1)
}
