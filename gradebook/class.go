package gradebook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/grader"
	"gametree/internal/personname"
	"gametree/question"
	"gametree/question/paper"
)

// Status says whether a student is absent, graded or under review.
type Status string

// The statuses.
const (
	Absent      Status = "absent"
	Graded      Status = "graded"
	UnderReview Status = "review"
)

// Result is one student's marks.
type Result struct {
	Student paper.Student
	Status  Status
	Entry   *Entry // the row that counts, or the first page of the sheet; nil if none does
	// Copy is the paper that was sat, and Report its marks, with any Adjustment in the total. Both are empty for an
	// absent student, and where it is unclear what to mark. For a student under review they are provisional.
	exam.Copy
	Report     *grader.Report
	Adjustment Points
	Rulings    []Ruling // those on this student that are in force
	Pictures   []string // of their answer sheet, named as in the book's folder
	Feedback   string   // the name of their PDF in the book's folder, if they have a Report
	Doubts     Doubts

	student  *student
	counting *counting
	accepted []Ruling // the Accept rulings that gave the student marks
}

// Summary is a student's line in a list of the class.
type Summary struct {
	ID     string        `json:"id"`
	Name   string        `json:"name"`
	Status Status        `json:"status"`
	Score  *grader.Score `json:"score" jsonschema:"nullable"`
	Max    json.Number   `json:"max,omitempty"`
	Paper  paper.ID      `json:"paper,omitempty"`
	Set    string        `json:"set,omitempty"`
	Entry  int           `json:"entry,omitempty"` // the number of the entry that counts
}

// Summary returns the result's line in a list of the class.
func (r *Result) Summary() Summary {
	s := Summary{ID: r.Student.ID, Name: r.Student.Name, Status: r.Status}
	if r.Report != nil {
		s.Score, s.Max, s.Paper, s.Set = &r.Report.Score, json.Number(r.Report.Max.String()), r.ID, r.Set
	}
	if r.Entry != nil {
		s.Entry = r.Entry.Number
	}
	return s
}

// Summaries returns a line for each student.
func (c *Class) Summaries() []Summary {
	summaries := make([]Summary, len(c.Results))
	for i, r := range c.Results {
		summaries[i] = r.Summary()
	}
	return summaries
}

// Entries returns all of the student's entries that have answers, oldest first.
func (r *Result) Entries() []*Entry {
	entries := []*Entry{}
	for _, p := range r.student.entries {
		if p.counts() && p.answered() {
			entries = append(entries, p.Entry)
		}
	}
	return entries
}

// Counts reports whether an entry gives any of the answers that the student is marked by.
func (r *Result) Counts(e *Entry) bool {
	is := func(p *placedEntry) bool { return p.Entry == e }
	return r.Report != nil && slices.ContainsFunc(r.counting.entries, is)
}

// Class is a marked class: the results and doubts that follow from a book's record.
type Class struct {
	Exam *exam.Exam // the book's own editions
	// Edition is the one that most students sat. It gives the title and the full marks.
	Edition *exam.Edition
	// Labels has the labels of Edition's first paper, and then any further labels of the other editions that were sat.
	Labels  []question.Label
	Results []*Result // in the roster's order, then the book's
	Doubts  Doubts    // in the order of their entries' numbers
	Entries []*Entry
	Rulings []Ruling // those that stand
	Undone  []Ruling
	// Changes lists the students whose results differ from those last written to the book's folder.
	Changes []Change

	record    *record
	history   *history
	byStudent map[*student]*Result
	terms     map[*exam.Edition]*terms
}

// newClass marks every student. Where it passes over an entry or picks among entries, it adds a doubt or a note. A
// faulty entry never stops the other entries from being marked.
func newClass(r *record, h *history, cache *reportCache) *Class {
	c := &Class{
		Exam: h.roster.Exam, Entries: r.Entries, Rulings: r.standing(),
		Undone: filter(r.Rulings, func(ruling Ruling) bool { return ruling.Undone }),
		record: r, history: h, byStudent: map[*student]*Result{}, terms: map[*exam.Edition]*terms{},
	}
	for _, edition := range c.Exam.Editions {
		c.terms[edition] = termsOf(edition, r.Scheme, c.Rulings)
	}
	all := make([]*Result, len(h.students))
	for i, s := range h.students {
		all[i] = &Result{Student: s.Student, Status: Absent, student: s, counting: h.count(s)}
		c.byStudent[s] = all[i]
	}
	for i, ruling := range c.Rulings {
		if s := h.subjectOf(ruling); s != nil {
			c.Rulings[i].Student = s.ID
			c.byStudent[s].Rulings = append(c.byStudent[s].Rulings, c.Rulings[i])
		}
	}
	cache.turnOver()
	for _, result := range all {
		c.checkEntries(result)
		c.mark(result, cache)
	}
	c.crossCheck(all)
	for _, result := range all {
		c.list(result)
	}
	slices.SortStableFunc(c.Doubts, func(a, b *Doubt) int { return cmp.Compare(a.EntryNumber(), b.EntryNumber()) })
	c.chooseEdition()
	c.Changes = c.changesSince(r.Totals)
	return c
}

// list sets a result's status, and gives default choices to its open doubts that have none. It adds the result to the
// class, unless the student is absent, is not on the roster, and has no row that stands.
func (c *Class) list(r *Result) {
	if r.Report != nil {
		r.Status = Graded
	}
	for _, d := range r.Doubts {
		d.Student = r.Student
	}
	for _, d := range r.Doubts.Open() {
		r.Status = UnderReview
		if d.Choices == nil {
			d.Choices = c.choicesFor(c.history.entries[d.Entry.Number-1])
		}
	}
	hasRow := func(p *placedEntry) bool { return p.stands() && p.Scan == nil }
	mentioned := r.student.onRoster != nil || slices.ContainsFunc(r.student.entries, hasRow)
	if mentioned || r.Status != Absent {
		c.Results, c.Doubts = append(c.Results, r), append(c.Doubts, r.Doubts...)
	}
}

// chooseEdition sets c.Edition to the edition that most students sat. It also sets c.Labels and each result's Feedback.
func (c *Class) chooseEdition() {
	sat, names := map[*exam.Edition]int{}, exam.FileNames{}
	for _, r := range c.marked() {
		sat[r.Edition]++
		r.Feedback = "feedback/" + names.Claim(r.Student.ID) + ".pdf"
	}
	editions := c.Exam.From(c.Exam.Latest())
	slices.SortStableFunc(editions, func(a, b *exam.Edition) int { return sat[b] - sat[a] })
	c.Edition = editions[0]
	for _, edition := range editions {
		for _, label := range edition.Papers[0].Labels() {
			if (edition == c.Edition || sat[edition] > 0) && !slices.Contains(c.Labels, label) {
				c.Labels = append(c.Labels, label)
			}
		}
	}
}

// marked returns the results that have marks, provisional or not.
func (c *Class) marked() []*Result {
	return filter(c.Results, func(r *Result) bool { return r.Report != nil })
}

// Result returns the result of the student with an id, an address or a user name.
func (c *Class) Result(id string) (*Result, error) {
	if r := c.byStudent[c.history.lookup(id)]; r != nil && (r.student.onRoster != nil || slices.Contains(c.Results, r)) {
		return r, nil
	}
	return nil, fmt.Errorf("there is no student %.40q in the book%s", id, c.suggest(id))
}

// suggest ends an error message with the students whom a name, or an id without its leading zeros, could mean: "; give
// the id, such as 007 (Ada Lee)". It returns "" if nobody fits.
func (c *Class) suggest(text string) string {
	const most = 5
	var meant []string
	written, number := personname.Parse(text), personname.NumericKey(text)
	for _, r := range c.Results {
		name := personname.Parse(r.Student.Name)
		lacks := func(word string) bool { return !slices.Contains(name, word) }
		named := len(written) > 0 && !slices.ContainsFunc(written, lacks)
		if named || number != "" && number == personname.NumericKey(r.Student.ID) {
			meant = append(meant, strings.TrimSuffix(r.Student.ID+" ("+r.Student.Name+")", " ()"))
		}
	}
	if meant == nil {
		return ""
	}
	return "; give the id, such as " + strings.Join(meant[:min(most, len(meant))], " or ")
}

// Count returns how many students have a status.
func (c *Class) Count(status Status) int {
	return len(filter(c.Results, func(r *Result) bool { return r.Status == status }))
}

// Tally says how many students have each status.
func (c *Class) Tally() string {
	return fmt.Sprintf("%d graded, %d under review, %d absent", c.Count(Graded), c.Count(UnderReview), c.Count(Absent))
}

// Missing returns the students of the roster for whom the book has no answers.
func (c *Class) Missing() []paper.Student {
	missing := []paper.Student{}
	for _, r := range c.Results {
		if r.Status == Absent && r.student.onRoster != nil {
			missing = append(missing, r.Student)
		}
	}
	return missing
}

// Max returns the full marks of the edition that most students sat, without any dropped questions.
func (c *Class) Max() question.Marks { return c.terms[c.Edition].Max(&c.Edition.Papers[0]) }

// Roster returns the students of the exam's roster and of the class lists that were added.
func (c *Class) Roster() []paper.Student {
	students := make([]paper.Student, len(c.history.roster.Students))
	for i, s := range c.history.roster.Students {
		students[i] = s.Student
	}
	return students
}
