package exam

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
)

// Version is how much of a book somebody has seen. A book only grows, so all past that is new to them.
type Version struct {
	Batches int `json:"batches"`
	Rulings int `json:"rulings"`
	// Digest tells the book from another that has taken its place.
	Digest string `json:"digest"`
}

// Version returns the version of the book that the class was worked out from.
func (c *Class) Version() Version { return c.book.version(len(c.book.Batches), len(c.book.Rulings)) }

func (r *record) version(batches, rulings int) Version {
	hash := sha256.New()
	for _, b := range r.Batches[:batches] {
		_, _ = fmt.Fprintln(hash, b.File, b.Entries)
	}
	for _, ruling := range r.Rulings[:rulings] {
		_, _ = fmt.Fprintln(hash, ruling)
	}
	return Version{batches, rulings, fmt.Sprintf("%.8x", hash.Sum(nil))}
}

// ErrOtherBook refuses a change that was meant for a book which is no longer there.
var ErrOtherBook = errors.New("a new mark book has been started in this one's place")

func (r *record) follows(seen Version) error {
	within := 0 <= seen.Batches && seen.Batches <= len(r.Batches) && 0 <= seen.Rulings && seen.Rulings <= len(r.Rulings)
	if !within || r.version(seen.Batches, seen.Rulings) != seen {
		return ErrOtherBook
	}
	return nil
}

// Overtaken refuses a ruling that was made without knowing of a later ruling on the same thing, or of later answers.
type Overtaken struct {
	Ruling *Ruling
	Entry  *Entry
}

func (o *Overtaken) Error() string {
	if o.Ruling != nil {
		return fmt.Sprintf("ruling %d was made elsewhere in the meantime: %s", o.Ruling.Number, o.Ruling)
	}
	return "the student has other answers in the meantime, from " + o.Entry.String()
}

// RuleOn is Rule for somebody who is looking at one version of the book. It makes no ruling
// if any would overrule what they have not seen. What others have done to other marks is no hindrance.
func (b *Book) RuleOn(ctx context.Context, o Observer, seen Version, rulings ...Ruling) (*Outcome, error) {
	return b.change(ctx, o, func(w *work) error {
		if err := w.open(); err != nil {
			return err
		}
		if err := w.book.follows(seen); err != nil {
			return err
		}
		for _, r := range rulings {
			if by := w.class.overtaking(r, seen); by != nil {
				return by
			}
		}
		return w.rule(rulings)
	})
}

// UndoOn is Undo for somebody who has the numbers from one version of the book.
func (b *Book) UndoOn(ctx context.Context, o Observer, seen Version, numbers ...int) (*Outcome, error) {
	return b.change(ctx, o, func(w *work) error {
		if err := w.open(); err != nil {
			return err
		}
		if err := w.book.follows(seen); err != nil {
			return err
		}
		return w.undo(numbers)
	})
}

// overtaking returns what has happened since a version to the thing that a ruling is on, if anything has.
func (c *Class) overtaking(r Ruling, seen Version) *Overtaken {
	var seats []*seat // of the students whom it touches
	if s, err := c.Standing(r.Student); err == nil && r.Student != "" {
		seats = append(seats, s.seat)
	}
	if c.checkEntry(r.Entry) == nil {
		seats = append(seats, c.roll.sittings[r.Entry-1].seat)
	}
	for _, later := range c.book.Rulings[seen.Rulings:] {
		if !later.Undone && c.bearsOn(later, r, seats) {
			return &Overtaken{Ruling: &later}
		}
	}
	for _, seat := range seats {
		for _, s := range seat.sittings {
			if s.Batch >= seen.Batches && !s.untouched() {
				return &Overtaken{Entry: s.Entry}
			}
		}
	}
	return nil
}

// bearsOn reports whether one who knew of a ruling might not make r, which touches some students.
func (c *Class) bearsOn(known, r Ruling, seats []*seat) bool {
	switch known.Act {
	case Assign, Ignore:
		return slices.Contains(seats, c.roll.sittings[known.Entry-1].seat) || isNamed(known.Student, seats) ||
			c.wasSeated(known.Entry, r.Student)
	case Adjust:
		return r.Act == Adjust && isNamed(known.Student, seats)
	case Set, Answer:
		// Another entry's counting in its place would undo it too.
		return (r.Question == known.Question || r.Act == Assign || r.Act == Ignore) && isNamed(known.Student, seats)
	default: // marks to all and dropping are checked against each other anyway
		return false
	}
}

func isNamed(id string, seats []*seat) bool {
	return slices.ContainsFunc(seats, func(s *seat) bool { return s.student.ID == id })
}

// wasSeated reports whether an entry, as it was written, names a student or their paper.
func (c *Class) wasSeated(entry int, id string) bool {
	s := c.roll.sittings[entry-1]
	named := func(l lead) bool { return isNamed(id, l.exact) || isNamed(id, l.padded) }
	written, _ := c.roll.paperNamed(s, s.Paper, s.edition)
	owner := c.roll.owners[written.Paper]
	theirPaper := owner != nil && owner.student.ID == id
	return id != "" && (s.Student.ID == id || theirPaper || slices.ContainsFunc(s.leads, named))
}
