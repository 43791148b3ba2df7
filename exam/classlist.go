package exam

import (
	"fmt"
	"slices"

	"gametree/internal/personname"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/question/paper"
)

// classList is a roster that is given for an exam that already has its papers.
type classList struct {
	students []paper.Student
	observer Observer
}

// merge updates the students on the papers from the list, and returns the listed students who have no paper. It tells
// the observer of each correction, and of students whom the list lacks. A nil list changes nothing.
func (l classList) merge(papers []paper.Paper) []paper.Student {
	if l.students == nil {
		return nil
	}
	index, listed := indexStudents(papers), map[*paper.Paper]bool{}
	for _, student := range l.students {
		listed[index.byID[spreadsheet.Fold(student.ID)]] = true
	}
	var fresh []paper.Student
	for _, student := range l.students {
		paper := index.byID[spreadsheet.Fold(student.ID)]
		if paper == nil {
			paper = index.underAnotherID(student, listed)
			if paper == nil {
				fresh = append(fresh, student)
				continue
			}
			listed[paper] = true
			l.observer.Tell(fmt.Sprintf("%s was taken for student %s, who has a paper", student.ID, paper.Student.ID))
		}
		paper.Student = new(l.corrected(*paper.Student, student))
	}
	var missing []string
	for i := range papers {
		if paper := &papers[i]; paper.Student != nil && !listed[paper] {
			missing = append(missing, paper.Student.ID)
		}
	}
	if len(missing) > 0 {
		l.observer.Tell(fmt.Sprintf("%s not in the file (first: %s), and no paper is taken away",
			question.Count(len(missing), "student of the exam is", "students of the exam are"), missing[0]))
	}
	if len(fresh) == 0 {
		l.observer.Tell("every student in the file already has a paper")
	}
	return fresh
}

// corrected returns known with the name and email address of given, which is a row of the list. It takes the row's id
// too if an address or user name stood in for one. If the row may be another person's it returns known unchanged, since
// marks go with the id.
func (l classList) corrected(known, given paper.Student) paper.Student {
	if l.mayBeAnother(known, given) {
		l.observer.Tell(fmt.Sprintf("student %s is %q in the file, and stays %q", given.ID, given.Name, known.Name))
		return known
	}
	now := known
	take := func(what string, field *string, value string) {
		if value != "" && spreadsheet.Fold(value) != spreadsheet.Fold(*field) {
			l.observer.Tell(fmt.Sprintf("the %s of student %s is now %q", what, known.ID, value))
			*field = value
		}
	}
	number := personname.NumericKey(known.ID)
	lostZeros := number != "" && number == personname.NumericKey(given.ID)
	if lacksOwnID(known) && sameAccount(known, given) && !lostZeros {
		take("id", &now.ID, given.ID)
	}
	if !slices.Equal(personname.Parse(given.Name), personname.Parse(known.Name)) {
		take("name", &now.Name, given.Name)
	}
	take("address", &now.Email, given.Email)
	return now
}

// mayBeAnother reports whether a row of the class list that has a known student's id may be another person's.
func (l classList) mayBeAnother(known, given paper.Student) bool {
	name, written := personname.Parse(known.Name), personname.Parse(given.Name)
	if len(name) == 0 || len(written) == 0 || slices.Equal(name, written) {
		return false
	}
	misspelt := (given.Email == "" || known.Email == "") && name.Near(written)
	explained := misspelt || sameAccount(known, given)
	inAnotherRow := func(row paper.Student) bool {
		return row != given && (sameText(row.Email, known.Email) || slices.Equal(personname.Parse(row.Name), name))
	}
	return name.Clashes(written) || !explained || slices.ContainsFunc(l.students, inAnotherRow)
}

func sameAccount(a, b paper.Student) bool {
	return sameText(a.Email, b.Email) || sameText(a.Login, b.Login)
}

func sameText(a, b string) bool { return a != "" && spreadsheet.Fold(a) == spreadsheet.Fold(b) }

// lacksOwnID reports whether a student's address or user name stands in for an id.
func lacksOwnID(student paper.Student) bool {
	return student.ID == student.Email || student.ID == student.Login
}

// studentIndex finds the papers of an exam's students.
type studentIndex struct {
	byID      map[string]*paper.Paper
	byAccount map[string][]*paper.Paper // by id, address and user name
	byNumber  map[string][]*paper.Paper // by a numeric id, without its leading zeros
}

func indexStudents(papers []paper.Paper) studentIndex {
	index := studentIndex{map[string]*paper.Paper{}, map[string][]*paper.Paper{}, map[string][]*paper.Paper{}}
	for i := range papers {
		paper, student := &papers[i], papers[i].Student
		if student == nil {
			continue
		}
		index.byID[spreadsheet.Fold(student.ID)] = paper
		for _, account := range []string{student.ID, student.Email, student.Login} {
			if key := spreadsheet.Fold(account); key != "" {
				index.byAccount[key] = append(index.byAccount[key], paper)
			}
		}
		if key := personname.NumericKey(student.ID); key != "" {
			index.byNumber[key] = append(index.byNumber[key], paper)
		}
	}
	return index
}

// underAnotherID returns the paper of a student whom the list gives under another id, or nil. It matches an id that
// differs only in leading zeros, or the same address or user name, if the names allow. It never returns a paper in
// listed, which holds the papers that other rows of the list have claimed.
func (x studentIndex) underAnotherID(student paper.Student, listed map[*paper.Paper]bool) *paper.Paper {
	written := personname.Parse(student.Name)
	for _, paper := range slices.Concat(x.byNumber[personname.NumericKey(student.ID)],
		x.byAccount[spreadsheet.Fold(student.Email)], x.byAccount[spreadsheet.Fold(student.Login)]) {
		name := personname.Parse(paper.Student.Name)
		sameName := len(written) == 0 || len(name) == 0 || slices.Equal(written, name)
		compatible := sameName || lacksOwnID(*paper.Student) && !name.Clashes(written)
		if compatible && !listed[paper] {
			return paper
		}
	}
	return nil
}
