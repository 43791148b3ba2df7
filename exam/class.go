package exam

import (
	"cmp"
	"fmt"
	"slices"

	"gametree/grader"
	"gametree/internal/spreadsheet"
	"gametree/question"
)

// State is where a student stands.
type State uint8

// The states.
const (
	Absent State = iota
	Graded
	UnderReview
)

func (s State) String() string { return [...]string{"absent", "graded", "review"}[s] }

// Standing is one student's result.
type Standing struct {
	Student question.Student
	State   State
	Listed  bool   // the student is on the roster, or there is none
	Entry   *Entry // the one that counts, if one does
	// Copy is the paper that was sat, and Report its marks, with any Adjustment in the total. Neither is
	// there for an absent student, nor where it is unclear what to mark. Under review they are provisional.
	Copy
	Report     *grader.Report
	Adjustment Points
	Rulings    []Ruling // those on this student
	Pictures   []string // of their answer sheet, named as in the book's folder
	Feedback   string   // the name of their PDF in the book's folder, if they have a Report

	own    Copy // the paper that was last printed for them
	seat   *seat
	unread []question.Label // on their answer sheet
}

// Entries returns all of the student's entries that have answers, oldest first.
func (s *Standing) Entries() []*Entry {
	var entries []*Entry
	for _, sitting := range s.seat.sittings {
		if !sitting.untouched() {
			entries = append(entries, sitting.Entry)
		}
	}
	return entries
}

// Class is a marked class: all that a book's record comes to.
type Class struct {
	Exam *Exam
	// Edition is the one that most students sat. It gives the title and the full marks.
	Edition *Edition
	// Labels are those of the edition's first paper, and then any more that other students' editions have.
	Labels    []question.Label
	Standings []Standing // in the roster's order, then the book's
	Flags     []*Flag    // by entry
	Entries   []*Entry
	Rulings   []Ruling // those that stand
	Undone    []Ruling

	book      *record
	terms     Terms
	roll      *roll
	marks     *marker
	ambiguity error // see roll.seatAll
}

// newClass works out a record's marks. No entry is dropped or chosen without a flag, and none stops the rest.
func newClass(book *record, e *Exam, marks *marker) *Class {
	c := &Class{Exam: e, Entries: book.Entries, book: book, roll: newRoll(e), marks: marks}
	if scheme, err := question.ParseScheme(book.Scheme); err == nil {
		c.terms.Scheme = &scheme
	}
	for _, r := range book.Rulings {
		if r.Undone {
			c.Undone = append(c.Undone, r)
			continue
		}
		c.Rulings = append(c.Rulings, r)
		c.terms.add(r)
	}
	c.ambiguity = c.roll.seatAll(book)
	marks.begin(e, c.terms)
	verdicts := map[*seat]*verdict{}
	for _, seat := range c.roll.seats {
		verdicts[seat] = c.choose(seat)
	}
	for i, r := range c.Rulings {
		if seat := c.subject(r); seat != nil {
			c.Rulings[i].Student = seat.student.ID
			verdicts[seat].rulings = append(verdicts[seat].rulings, c.Rulings[i])
		}
	}
	standings := make([]Standing, len(c.roll.seats))
	for i, seat := range c.roll.seats {
		standings[i] = c.standing(seat, verdicts[seat])
	}
	c.crossCheck(verdicts) // after marking, which can show that answers are somebody else's
	for _, s := range standings {
		c.settle(s, verdicts[s.seat])
	}
	slices.SortStableFunc(c.Flags, func(a, b *Flag) int { return cmp.Compare(a.Entry.Number, b.Entry.Number) })
	c.survey()
	return c
}

// standing marks one student.
func (c *Class) standing(seat *seat, v *verdict) Standing {
	v.rulings = slices.DeleteFunc(v.rulings, func(r Ruling) bool { return c.outdated(r, v) })
	s := Standing{Student: seat.student, Listed: seat.listed, Rulings: v.rulings, seat: seat}
	s.own = usualPaper(seat, c.Exam.Latest())
	if v.chosen != nil {
		s.Entry, s.Copy = v.chosen.Entry, v.chosen.sat
	}
	c.mark(&s, v)
	if s.Report != nil {
		s.State = Graded
	}
	return s
}

// settle gathers a student's flags, and lists the student.
func (c *Class) settle(s Standing, v *verdict) {
	seat, flags := s.seat, v.flags
	for _, live := range v.live {
		for _, f := range live.flags {
			if f.Choices == nil && !f.IsNote() {
				f.Choices = live.choices()
			}
		}
		flags = append(flags, live.flags...)
	}
	for _, f := range flags {
		f.Student = seat.student
		if !f.IsNote() {
			s.State = UnderReview
		}
		if f.Reason == UnsureMark || f.Reason == Handwritten || f.Reason == MissingPage {
			s.unread = append(s.unread, f.Question)
		}
	}
	if seat.current || v.mentioned || s.State != Absent {
		c.Standings, c.Flags = append(c.Standings, s), append(c.Flags, flags...)
	}
}

// survey finds what the standings have in common.
func (c *Class) survey() {
	sat, names := map[*Edition]int{}, fileNames{}
	for i := range c.Standings {
		if s := &c.Standings[i]; s.Report != nil {
			sat[s.Edition]++
			s.Feedback = "feedback/" + names.claim(s.Student.ID) + ".pdf"
		}
	}
	editions := c.Exam.from(c.Exam.Latest())
	slices.SortStableFunc(editions, func(a, b *Edition) int { return sat[b] - sat[a] })
	c.Edition = editions[0]
	for _, edition := range editions {
		for _, label := range edition.Papers[0].Labels() {
			if (edition == c.Edition || sat[edition] > 0) && !slices.Contains(c.Labels, label) {
				c.Labels = append(c.Labels, label)
			}
		}
	}
}

// Standing returns the standing of the student with an id, an address or a user name.
func (c *Class) Standing(id string) (*Standing, error) {
	folded := spreadsheet.Fold(id)
	wanted := c.roll.byID[folded]
	if found := c.roll.exact[folded]; wanted == nil && len(found) == 1 {
		wanted = found[0]
	}
	for i := range c.Standings {
		if c.Standings[i].seat == wanted {
			return &c.Standings[i], nil
		}
	}
	return nil, fmt.Errorf("there is no student %.40q in the book%s", id, c.roll.suggest(id))
}

// Count returns how many students are in a state.
func (c *Class) Count(state State) int {
	count := 0
	for i := range c.Standings {
		if c.Standings[i].State == state {
			count++
		}
	}
	return count
}

// Max returns the marks that the exam counts for.
func (c *Class) Max() question.Marks { return c.terms.marking(c.Edition).Max(&c.Edition.Papers[0]) }
