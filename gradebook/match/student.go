package match

import (
	"cmp"
	"slices"

	"gametree/exam"
	"gametree/internal/personname"
	"gametree/internal/spreadsheet"
)

// Matcher matches rows against a roster.
type Matcher struct {
	*Roster
	keys *Keys
	// idColumns holds the headers of the columns that gave ids on the roster in earlier files.
	idColumns map[string]bool
	// unlisted has the name that earlier files gave each id. It is used only if the roster is empty.
	unlisted map[string]personname.Name
}

// New returns a matcher. The keys are those that a row's answers are compared with.
func New(roster *Roster, keys *Keys) *Matcher {
	return &Matcher{roster, keys, map[string]bool{}, map[string]personname.Name{}}
}

// Remember tells the matcher of a row from an earlier file. A file of one latecomer cannot show by itself
// which column has the ids, and without a roster only earlier files know the students.
func (m *Matcher) Remember(row *Row, d *Decision) {
	if m.Empty() && d.Student != "" && !d.StudentInDoubt() {
		m.unlisted[spreadsheet.Fold(d.Student)] = personname.Parse(row.Name())
	}
	for _, clue := range row.Clues {
		if clue.Sort == ByID && !m.idColumns[clue.Column] {
			exact, padded := m.fitting(clue)
			m.idColumns[clue.Column] = len(exact)+len(padded) > 0
		}
	}
}

// Students returns, for each of a file's rows, whose it is. It takes the whole file, since that shows which columns
// hold ids. An error says that the columns contradict each other; the decisions are still returned, with doubts.
func (m *Matcher) Students(rows []*Row) ([]Decision, error) {
	columns, err := m.surveyColumns(rows)
	decisions := make([]Decision, len(rows))
	for i, row := range rows {
		if m.Empty() {
			decisions[i] = m.withoutRoster(row)
		} else {
			decisions[i] = m.identify(row, columns)
		}
	}
	return decisions, err
}

// withoutRoster takes a row's id as it is written, and checks it against the names in earlier files.
func (m *Matcher) withoutRoster(row *Row) Decision {
	d, name := Decision{Student: row.Student.ID}, personname.Parse(row.Name())
	earlier, known := m.unlisted[spreadsheet.Fold(d.Student)]
	switch {
	case d.Student == "":
		d.add(Doubt{Cause: NoID})
	case earlier.Clashes(name):
		d.add(Doubt{Cause: NameDiffers, Text: row.Name()})
	case !known && len(name) > 0 && personname.IsDigits(d.Student):
		for zeros := "0"; len(zeros) < 8; zeros += "0" {
			if slices.Equal(m.unlisted[zeros+row.Student.ID], name) {
				d.Student, d.Doubts = zeros+row.Student.ID, []Doubt{{Cause: ZerosRestored, Column: "the id", Text: row.Student.ID}}
			}
		}
	}
	return d
}

// identify finds a row's student on the roster: by its clues, or else by the paper that it names.
func (m *Matcher) identify(row *Row, c *columns) Decision {
	var d Decision
	var student *Student
	owner := m.paperOwner(row)
	byUse := func(a, b Clue) int { return cmp.Compare(c.uses[b.Column], c.uses[a.Column]) }
	for _, clue := range slices.SortedStableFunc(slices.Values(row.Clues), byUse) {
		found, _ := c.students(clue)
		switch use := c.uses[clue.Column]; {
		case use == unused, use == checks && clue.Sort == ByName: // checkName is more lenient with names
		case student != nil && len(found) > 0 && !slices.Contains(found, student):
			d.add(Doubt{Cause: CellsDisagree, Column: clue.Column, Text: clue.Text, Other: found[0].ID})
			d.mayBe(found...)
		case use == checks:
			d.mayBe(found...)
		case len(found) == 0 && clue.Sort != ByAddress: // students often use another address
			d.add(Doubt{Cause: NotOnRoster, Column: clue.Column, Text: clue.Text})
		case student == nil && len(found) > 0:
			student = d.choose(clue, c, owner)
		}
	}
	if student == nil {
		student = owner
		d.checkUnmatched(row, c, owner)
	}
	if student != nil {
		d.Student = student.ID
	} else if m.ByID(row.Student.ID) == nil { // else the row would displace that student's answers
		d.Student = row.Student.ID
	}
	m.checkName(&d, row.Name(), student)
	if !d.StudentInDoubt() {
		d.Others = nil
	}
	return d
}

// paperOwner returns the student whose own paper a row names by its id, or nil.
func (m *Matcher) paperOwner(row *Row) *Student {
	if row.Paper == "" || row.Questions != nil {
		return nil
	}
	paper, err := m.Exam.Find(row.Paper, m.Exam.Latest())
	if err != nil || paper.Set == exam.SetLetter(row.Paper) {
		return nil
	}
	return m.Owner(paper.Paper)
}

// choose returns the student whom an identifying clue means, and adds any note or doubt to d. If the clue fits several
// students it returns owner, whose paper the row names, if that is one of them, and otherwise nil.
func (d *Decision) choose(clue Clue, c *columns, owner *Student) *Student {
	found, zerosRestored := c.students(clue)
	switch {
	case len(found) > 1 && slices.Contains(found, owner):
		d.add(Doubt{Cause: MatchedByPaper, Column: clue.Column, Text: clue.Text, Count: len(found)})
		return owner
	case len(found) > 1:
		d.add(Doubt{Cause: SeveralFit, Column: clue.Column, Text: clue.Text, Count: len(found)})
		d.mayBe(found...)
		return nil
	case zerosRestored:
		d.add(Doubt{Cause: ZerosRestored, Column: clue.Column, Text: clue.Text})
	case clue.Sort == ByName:
		d.add(Doubt{Cause: MatchedByName})
	}
	return found[0]
}

// checkUnmatched doubts a row whose clues identify nobody.
// A paper id alone is enough to say whose the row is, unless a clue contradicts it.
func (d *Decision) checkUnmatched(row *Row, c *columns, owner *Student) {
	if d.StudentInDoubt() {
		return
	}
	for _, clue := range row.Clues {
		found, _ := c.students(clue)
		unknownID := len(found) == 0 && clue.Sort == ByID
		namesAnother := len(found) > 0 && clue.Sort != ByName && !slices.Contains(found, owner)
		if owner == nil && len(found) == 0 {
			d.add(Doubt{Cause: NotOnRoster, Column: clue.Column, Text: clue.Text})
			return
		} else if owner != nil && (unknownID || namesAnother) {
			d.add(Doubt{Cause: NotPapersOwner, Column: clue.Column, Text: clue.Text})
			return
		}
	}
	if owner == nil {
		d.add(Doubt{Cause: NoID})
	}
}

// checkName adds a doubt if the written name fits another student better, or shares no word with the student's. It adds
// up to three better-fitting students to d.Others, and does only that if student is nil.
func (m *Matcher) checkName(d *Decision, text string, student *Student) {
	const fewEnoughToSuggest = 3 // a common surname alone points to nobody
	written, ownFit := personname.Parse(text), 0
	if student != nil {
		if len(student.name) == 0 || slices.Equal(written, student.name) {
			return
		}
		ownFit = written.Fit(student.name)
	}
	better := m.bestFitting(written, ownFit)
	if len(better) <= fewEnoughToSuggest {
		d.mayBe(better...)
	}
	switch {
	case student == nil:
	case better != nil:
		d.add(Doubt{Cause: NameFitsOther, Text: text, Other: better[0].ID})
	case written.Clashes(student.name):
		d.add(Doubt{Cause: NameDiffers, Text: text})
	}
}

// bestFitting returns the students whose names fit the written name best, or nil if no Name.Fit is above toBeat.
func (r *Roster) bestFitting(written personname.Name, toBeat int) (students []*Student) {
	best := toBeat + 1
	for _, word := range written {
		for _, s := range r.words[word] {
			if fit := written.Fit(s.name); fit > best {
				best, students = fit, []*Student{s}
			} else if fit == best && !slices.Contains(students, s) {
				students = append(students, s)
			}
		}
	}
	return students
}
