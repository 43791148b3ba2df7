package gradebook

import (
	"fmt"
	"path/filepath"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
)

// A book is for one exam, in all its editions: the book's "own". An exam's folder may also hold other exams, which it
// replaced or which replaced it. The book keeps a copy of their editions too, to recognise answers to them.

// storedEdition is an edition of which the book has a copy.
type storedEdition struct {
	Digest string `json:"digest"`
	Number int    `json:"number"` // it never changes
	Role   role   `json:"role,omitempty"`
}

// role says whether an edition is of the book's exam. It is empty for another exam's edition that was never declined.
type role string

const (
	own      role = "own"
	declined role = "declined" // it is of another exam, and was there when the teacher chose the book's
)

func (e storedEdition) isOwn() bool { return e.Role == own }

func editionCopy(digest string) string { return storeDir + "/exam-" + digest + ".json" }

// loadEditions reads the book's copies of the editions that have not been read yet.
func (t *transaction) loadEditions() error {
	for _, stored := range t.record.Editions {
		edition := t.editions[stored.Digest]
		if edition == nil {
			var err error
			edition, err = exam.LoadEdition(filepath.Join(t.Dir, editionCopy(stored.Digest)))
			if err != nil {
				return err
			}
		}
		t.editions[stored.Digest] = edition.As(stored.Digest, stored.Number)
	}
	t.buildRoster()
	return nil
}

// allEditions returns every edition of which the book has a copy, oldest first.
func (t *transaction) allEditions() (editions []*exam.Edition) {
	for _, stored := range t.record.Editions {
		editions = append(editions, t.editions[stored.Digest])
	}
	return editions
}

func (t *transaction) buildRoster() {
	e := &exam.Exam{}
	for _, stored := range filter(t.record.Editions, storedEdition.isOwn) {
		e.Editions = append(e.Editions, t.editions[stored.Digest])
	}
	t.roster, t.marked = match.NewRoster(e, t.record.classList()), nil
}

// stored returns the record's storedEdition with a digest, or nil.
func (r *record) stored(digest string) *storedEdition {
	i := slices.IndexFunc(r.Editions, func(stored storedEdition) bool { return stored.Digest == digest })
	if i < 0 {
		return nil
	}
	return &r.Editions[i]
}

func (t *transaction) owns(edition *exam.Edition) bool {
	return t.record.stored(edition.Digest()).isOwn()
}

// start reads the book, or starts one, and stores the editions of e that it lacks. fresh first puts the old book away.
func (t *transaction) start(e *exam.Exam, fresh bool) error {
	var err error
	switch {
	case fresh:
		err = t.putAway()
	case t.folder.Has(BookFile):
		err = t.read()
	case t.folder.Has(GradesFile) && len(t.folder.Earlier()) > 0:
		t.format1, err = t.readFormat1(e)
	}
	if err != nil {
		return err
	}
	if t.record == nil {
		t.record = newRecord()
		t.record.Totals, t.outcome.Started = t.format1, t.format1 == nil
	} else if !e.Overlaps(&exam.Exam{Editions: t.allEditions()}) {
		return t.refuseOtherExam()
	}
	known := len(t.record.Editions)
	if err := t.addEditions(e); err != nil || len(t.record.Editions) == known {
		return err
	}
	if t.record.hasAnswers() {
		t.extendOwn()
	} else {
		t.chooseExam(e.Latest())
	}
	t.matchAgain()
	return nil
}

func (t *transaction) refuseOtherExam() error {
	const text = "%s holds the marking of the exam with paper %s (%.60q), and this is another exam"
	latest := t.roster.Exam.Latest()
	return exam.Refuse(exam.FreshOrMove, text, t.Dir, latest.First().ID, latest.Title)
}

// addEditions stores the editions of an exam that the book lacks. Each keeps its number if that is free.
func (t *transaction) addEditions(e *exam.Exam) error {
	for i, edition := range e.Editions {
		if t.record.stored(edition.Digest()) != nil {
			continue
		}
		added := storedEdition{Digest: edition.Digest(), Number: edition.Number}
		for slices.ContainsFunc(t.record.Editions, func(other storedEdition) bool { return other.Number == added.Number }) {
			added.Number++
		}
		if added.Number != edition.Number {
			t.notes = append(t.notes, fmt.Sprintf("the book has another edition %d, so the results call this copy's edition %d",
				edition.Number, added.Number))
		}
		t.record.Editions = slices.Insert(t.record.Editions, t.record.placeBefore(e.Editions[i+1:]), added)
		t.editions[added.Digest] = edition.As(added.Digest, added.Number)
		if err := t.folder.Store(editionCopy(added.Digest), edition.WriteJSON, true); err != nil {
			return err
		}
	}
	return nil
}

// placeBefore returns the index in r.Editions of the first edition that is in later, or else len(r.Editions).
func (r *record) placeBefore(later []*exam.Edition) int {
	for i, stored := range r.Editions {
		if slices.ContainsFunc(later, func(e *exam.Edition) bool { return e.Digest() == stored.Digest }) {
			return i
		}
	}
	return len(r.Editions)
}

// chooseExam makes the edition's exam the book's own, and marks the editions of every other exam as declined.
func (t *transaction) chooseExam(edition *exam.Edition) {
	for i := range t.record.Editions {
		t.record.Editions[i].Role = declined
	}
	t.record.stored(edition.Digest()).Role = own
	t.extendOwn()
}

// extendOwn marks as own every stored edition of the same exam as an own edition, and rebuilds the roster.
func (t *transaction) extendOwn() {
	all := &exam.Exam{Editions: t.allEditions()}
	for _, edition := range all.SameExamAs(filter(all.Editions, t.owns)...) {
		t.record.stored(edition.Digest()).Role = own
	}
	t.buildRoster()
}

// useExamOf does nothing if any named edition is the book's own. Otherwise a book with no answers yet switches to the
// exam of named[0], and a book with answers returns an error.
func (t *transaction) useExamOf(named ...*exam.Edition) error {
	switch {
	case slices.ContainsFunc(named, t.owns):
	case t.record.hasAnswers():
		return t.refuseOtherExam()
	default:
		t.chooseExam(named[0])
		t.matchAgain()
	}
	return nil
}

// examIsOpen reports whether answers that name no paper could be for the book's exam or for another in its folder.
// That is so for a new book whose exam replaced another, and for a book whose exam has been replaced since it began.
func (t *transaction) examIsOpen(e *exam.Exam) bool {
	if t.record.hasAnswers() {
		return t.record.stored(e.Latest().Digest()).Role == ""
	}
	return len(e.SameExamAs(e.Latest())) < len(e.Editions)
}
