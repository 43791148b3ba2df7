package gradebook

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/question/paper"
)

// Reason is the sort of a doubt. It is the code that scripts see.
type Reason string

// Assumed is the reason of a note, which puts nobody under review.
const Assumed Reason = "assumed"

// The reasons for doubting a whole entry.
const (
	NoStudent      Reason = "no-student"
	WhichStudent   Reason = "which-student"
	MayBeTheirs    Reason = "may-be-theirs"
	WhichPaper     Reason = "which-paper"
	WhichEdition   Reason = "which-edition"
	FitsOther      Reason = "fits-other"
	FitsOtherOrder Reason = "fits-other-order"
	SpareTwice     Reason = "spare-twice"
	Rival          Reason = "rival"
	Withdrawn      Reason = "withdrawn"
	SheetGone      Reason = "sheet-gone"
	Unfinished     Reason = "unfinished"
	Slipped        Reason = "slipped"
	UnsureBlanks   Reason = "unsure-blanks"
	OnlyMarks      Reason = "only-marks"
)

// The reasons for doubting one answer.
const (
	MissingPage Reason = "missing-page"
	UnsureMark  Reason = "unsure-mark"
	Retyped     Reason = "retyped"
	Unreadable  Reason = "unreadable"
	Handwritten Reason = "handwritten"
	Unmarked    Reason = "unmarked"
)

// Doubt is a line of the review list: something that the teacher has to settle, or a note on what was assumed.
type Doubt struct {
	Reason   Reason
	Text     string // what is in doubt, without the student's name or the entry's origin
	Student  paper.Student
	Entry    *Entry // nil only for a student whose answers and marks were all entered by hand
	Question question.Label
	Picture  string // the name, in the book's folder, of a picture of what is in doubt
	// Choices are rulings of which any one would settle the doubt, likeliest first. Where a choice lacks its student,
	// paper, text or marks, the teacher has to supply that.
	Choices []Ruling
	// Caution marks a note on a ruling whose effect the teacher may not expect.
	Caution bool

	// The fields below are set only for a doubt about one answer.
	Part    *question.Part
	First   question.Label // Question, as on the exam's first paper
	Typed   string
	Routine bool // nothing is amiss: the answer only waits for a person to read or mark it
	onSheet bool // the answer has yet to be read from the student's sheet
}

// IsNote reports whether the doubt is for information only, and puts nobody under review.
func (d *Doubt) IsNote() bool { return d.Reason == Assumed }

// IsRival reports whether the doubt says that the entry with this number differs from another entry of its student.
func (d *Doubt) IsRival(entry int) bool { return d.Reason == Rival && d.Entry.Number == entry }

// EntryNumber returns the number of the entry that the doubt is about, or 0.
func (d *Doubt) EntryNumber() int {
	if d.Entry == nil {
		return 0
	}
	return d.Entry.Number
}

// Doubts is a list of what a teacher has to settle, and of notes on what was assumed.
type Doubts []*Doubt

// Where returns the doubts that pass a test.
func (l Doubts) Where(wanted func(*Doubt) bool) Doubts { return filter(l, wanted) }

// Open returns the doubts that the teacher has to settle.
func (l Doubts) Open() Doubts { return slices.DeleteFunc(slices.Clone(l), (*Doubt).IsNote) }

// Notes returns the doubts that only say what was assumed.
func (l Doubts) Notes() Doubts { return l.Where((*Doubt).IsNote) }

// add adds a doubt about an entry, which may be nil.
func (l *Doubts) add(p *placedEntry, reason Reason, format string, args ...any) *Doubt {
	d := &Doubt{Reason: reason, Text: fmt.Sprintf(format, args...)}
	*l = append(*l, d)
	if p == nil {
		return d
	}
	d.Entry = p.Entry
	if p.Scan != nil {
		d.Picture = p.Scan.Picture
		if p.Scan.Name != "" && slices.Contains([]Reason{NoStudent, WhichStudent, MayBeTheirs}, reason) {
			d.Picture = p.Scan.Name
		}
	}
	return d
}

// note adds a note about an entry, which may be nil.
func (l *Doubts) note(p *placedEntry, format string, args ...any) *Doubt {
	return l.add(p, Assumed, format, args...)
}

// filter returns the items that pass a test, in a new slice.
func filter[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}
