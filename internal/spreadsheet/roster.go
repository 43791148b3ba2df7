package spreadsheet

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"gametree/question/paper"
)

// Roster is a class list as it was read.
type Roster struct {
	Students []paper.Student
	Notes    []Note
}

// ReadRoster reads the students on every sheet of a file. Each has an id of their own.
func ReadRoster(data []byte, options Options) (*Roster, error) {
	f := &fileReader{options: options}
	tables, err := f.bestTables(data, (*table).listsStudents)
	if err != nil {
		return nil, err
	}
	e := enrolment{seen: map[string]enrolled{}, namesakes: map[string]int{}}
	for _, t := range tables {
		t.noteColumns()
		t.noteUnread()
		identity := t.identity()
		t.passOver(func(r row) bool { return t.isRemark(r, identity) })
		for _, r := range t.rows {
			e.add(t, r, identity)
		}
	}
	if len(e.faults) > 0 {
		return nil, errors.Join(e.faults[:min(len(e.faults), 10)]...)
	}
	return &Roster{e.students, f.notes}, paper.CheckSize(len(e.students), 1)
}

func (t *table) listsStudents() (fitness, error) {
	err := t.assignRoles(&examIndex{})
	switch identity, named := t.identity(), t.has(nameRoles...); {
	case err != nil:
		return certainIf(t.knownHeader), err
	case len(t.rows) == 0:
		return unfit, t.refuse(NoSetting, "it has no students under its header in row %d", t.header.number)
	case len(identity) == 0 && !named:
		return unfit, t.refuse(IDColumn, "no column holds the students' ids; %s", t.listHeaders())
	default:
		hasIDsAndNames := named && len(identity.holding(values.areIDs)) > 0
		return certainIf(t.knownHeader || t.has(email) || hasIDsAndNames), t.checkIdentity()
	}
}

// isRemark reports whether a row is only a phrase outside the columns of ids and names, such as a signature.
func (t *table) isRemark(r row, identity columns) bool {
	isPhrase := filled(r.cells) == 1 && severalWords(r.String()) && !strings.Contains(r.String(), "@")
	return isPhrase && r.first(identity) == "" && t.name(r) == ""
}

// enrolment collects a roster's students, and an error for each row that cannot be a student.
type enrolment struct {
	students  []paper.Student
	faults    []error
	seen      map[string]enrolled // by id
	namesakes map[string]int      // how many rows have each name, where there are no ids
}

type enrolled struct {
	Place
	name string
}

func (e *enrolment) add(t *table, r row, identity columns) {
	student, at := t.student(r, identity), t.placeOf(r)
	if len(identity) == 0 {
		student.ID = student.Name
		e.namesakes[Fold(student.Name)]++
		if count := e.namesakes[Fold(student.Name)]; count > 1 && student.Name != "" {
			student.ID += fmt.Sprintf(" (%d)", count)
			t.note(at, "an earlier row has this name and there are no ids, so this is another student, %.60q", student.ID)
		}
	}
	// A platform has students to whom the university has given no number yet.
	if spare := cmp.Or(student.Email, student.Login, student.CanvasID); student.ID == "" && spare != "" {
		student.ID = spare
		t.note(at, "it has no id, so %.60q serves as one", spare)
	}
	fail := func(setting Setting, format string, args ...any) {
		e.faults = append(e.faults, at.refuse(setting, format, args...))
	}
	earlier, repeated := e.seen[Fold(student.ID)]
	samePerson := Fold(earlier.name) == Fold(student.Name) && (student.Name != "" || earlier.Sheet != at.Sheet)
	switch {
	case t.fault(r) != NoFault:
		fail(NoSetting, "%s", t.fault(r))
	case student.ID == "":
		fail(IDColumn, "it has no id")
	case alphanumerics(student.ID) == "" && student.Name == "":
		fail(NoSetting, "%.40q does not look like a student; delete the row", student.ID)
	case rounded(student.ID):
		fail(NoSetting, "a spreadsheet has rounded the id to %.40s; format the column as text and enter it again", student.ID)
	case repeated && samePerson:
		t.note(at, "it repeats the student of %s", earlier.Place)
	case repeated:
		fail(NoSetting, "it has the id %.40q, as %s does", student.ID, earlier.Place)
	default:
		e.seen[Fold(student.ID)] = enrolled{at, student.Name}
		e.students = append(e.students, student)
	}
}

// rounded reports whether a long number has been saved as it was shown: 2.10E+11.
func rounded(id string) bool { return strings.ContainsAny(id, ".,") && strings.Contains(id, "E+") }
