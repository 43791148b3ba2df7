package match

import (
	"slices"
	"strings"

	"gametree/exam"
	"gametree/internal/personname"
	"gametree/internal/spreadsheet"
	"gametree/question/paper"
)

// Student is a student on a roster.
type Student struct {
	paper.Student
	name   personname.Name
	papers []exam.Copy // those printed for the student, latest first
}

// Roster is the students and papers of one exam, over all its editions. It has no students if the exam was
// printed without names and no class list has been added.
type Roster struct {
	Exam     *exam.Exam
	Students []*Student

	byID     map[string]*Student
	owners   map[*paper.Paper]*Student
	accounts index // by id, address and user name
	numeric  index // by id, without leading zeros
	bubbled  index // by the short number that is bubbled in place of an id
	names    index
	words    index // by each word of the name
}

// index lists the students under each key.
type index map[string][]*Student

func (x index) add(key string, s *Student) {
	if key != "" && !slices.Contains(x[key], s) {
		x[key] = append(x[key], s)
	}
}

// addIfFree lists a student under a key that nobody has.
func (x index) addIfFree(key string, s *Student) {
	if x[key] == nil {
		x.add(key, s)
	}
}

// NewRoster returns a roster of the students who have a paper in any edition, and then any others in classList.
func NewRoster(e *exam.Exam, classList []paper.Student) *Roster {
	r := &Roster{
		Exam: e, byID: map[string]*Student{}, owners: map[*paper.Paper]*Student{},
		accounts: index{}, numeric: index{}, bubbled: index{}, names: index{}, words: index{},
	}
	for _, edition := range slices.Backward(e.Editions) {
		for i := range edition.Papers {
			if paper := &edition.Papers[i]; paper.Student != nil {
				s := r.enrol(*paper.Student, edition)
				s.papers, r.owners[paper] = append(s.papers, exam.Copy{Paper: paper, Edition: edition}), s
			}
		}
	}
	for _, student := range classList {
		r.enrol(student, nil)
	}
	return r
}

// enrol returns the roster's student for given, whom it adds if new. The edition is nil for a class list. A name, an
// address or an id that a later edition has corrected still finds its student.
func (r *Roster) enrol(given paper.Student, edition *exam.Edition) *Student {
	id := spreadsheet.Fold(given.ID)
	s := r.byID[id]
	if s == nil {
		s = r.givenAnID(given, edition)
	}
	if s == nil {
		s = r.add(given)
	}
	r.byID[id] = s
	r.accounts.addIfFree(spreadsheet.Fold(given.Email), s)
	r.names.addIfFree(personname.Parse(given.Name).Key(), s)
	return s
}

// givenAnID returns the student whom a later edition gave a real id, if given's id is their address or login; or nil.
func (r *Roster) givenAnID(given paper.Student, edition *exam.Edition) *Student {
	found := r.accounts[spreadsheet.Fold(given.ID)]
	if given.ID != given.Email && given.ID != given.Login || len(found) != 1 {
		return nil
	}
	if papers := found[0].papers; len(papers) == 0 || papers[0].Edition == edition {
		return nil
	}
	return found[0]
}

func (r *Roster) add(student paper.Student) *Student {
	s := &Student{Student: student, name: personname.Parse(student.Name)}
	r.Students = append(r.Students, s)
	for _, account := range []string{student.ID, student.Email, student.Login} {
		r.accounts.add(spreadsheet.Fold(account), s)
	}
	r.numeric.add(personname.NumericKey(student.ID), s)
	if student.Number != 0 {
		r.bubbled.add(personname.NumericKey(exam.RollNumber(student)), s)
	}
	r.names.add(s.name.Key(), s)
	for _, word := range s.name {
		r.words.add(word, s)
	}
	return s
}

// Empty reports whether the roster has no students, so that anyone who hands in answers is in the class.
func (r *Roster) Empty() bool { return len(r.Students) == 0 }

// ByID returns the student with an id, or nil.
func (r *Roster) ByID(id string) *Student { return r.byID[spreadsheet.Fold(id)] }

// Lookup returns the one student with an id, an address or a user name, or nil.
func (r *Roster) Lookup(account string) *Student {
	if found := r.accounts[spreadsheet.Fold(account)]; r.ByID(account) == nil && len(found) == 1 {
		return found[0]
	}
	return r.ByID(account)
}

// Owner returns the student for whom a paper was printed, or nil.
func (r *Roster) Owner(paper *paper.Paper) *Student { return r.owners[paper] }

// Own returns the paper that a student, who may be nil, was given in an edition. It has no Paper if that is not known.
// A student who was added later has the paper of the edition that added them.
func (s *Student) Own(edition *exam.Edition) exam.Copy {
	if !edition.HasRoster() && len(edition.Papers) == 1 {
		return exam.Copy{Paper: &edition.Papers[0], Edition: edition}
	}
	if !edition.HasRoster() || s == nil || len(s.papers) == 0 {
		return exam.Copy{}
	}
	if i := slices.IndexFunc(s.papers, func(c exam.Copy) bool { return c.Edition == edition }); i >= 0 {
		return s.papers[i]
	}
	return s.papers[len(s.papers)-1]
}

// fitting returns the students whom a clue names as it stands, and those whom it names with leading zeros put back.
func (r *Roster) fitting(clue Clue) (exact, padded []*Student) {
	if clue.Sort == ByName {
		return r.names[personname.Parse(clue.Text).Key()], nil
	}
	exact, number := r.accounts[spreadsheet.Fold(clue.Text)], personname.NumericKey(clue.Text)
	if clue.Sort == ByBubbles && len(exact) == 0 { // a sheet may have more rows of bubbles than the id has digits
		return slices.Concat(r.numeric[number], r.bubbled[number]), nil
	}
	for _, s := range r.numeric[number] {
		if clue.Sort != ByBubbles && len(s.ID) >= len(strings.TrimSuffix(clue.Text, ".0")) {
			padded = append(padded, s)
		}
	}
	return exact, padded
}
