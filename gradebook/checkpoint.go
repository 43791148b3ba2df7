package gradebook

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// Checkpoint counts the uploads and rulings that somebody has seen. A book only grows, so any more are new to them.
type Checkpoint struct {
	Uploads int `json:"uploads"`
	Rulings int `json:"rulings"`
	// Digest is a hash of those uploads and rulings. It tells the book from another that has taken its place.
	Digest string `json:"digest"`
}

// Checkpoint returns the checkpoint of somebody who has seen this class.
func (c *Class) Checkpoint() Checkpoint {
	return c.record.checkpoint(len(c.record.Uploads), len(c.record.Rulings))
}

func (r *record) checkpoint(uploads, rulings int) Checkpoint {
	hash := sha256.New()
	for _, u := range r.Uploads[:uploads] {
		_, _ = fmt.Fprintln(hash, u.File, u.Entries)
	}
	for _, ruling := range r.Rulings[:rulings] {
		_, _ = fmt.Fprintln(hash, ruling.Act, ruling.Student, ruling.Question, ruling.points(), ruling.Text, ruling.Entry)
	}
	return Checkpoint{uploads, rulings, fmt.Sprintf("%.8x", hash.Sum(nil))}
}

// Overtaken is the error for a change that conflicts with what happened after its checkpoint. The text says what did.
type Overtaken string

func (o Overtaken) Error() string { return string(o) }

// ErrOtherBook refuses a change that was meant for a book which is no longer there.
const ErrOtherBook Overtaken = "a new mark book has been started in this one's place"

// readSeen reads the record. If seen is not nil, it refuses rulings that would overrule a ruling or an upload that came
// after seen. Later changes to other students, or to the marks for other questions, are no obstacle.
func (t *transaction) readSeen(seen *Checkpoint, rulings []Ruling) error {
	if err := t.read(); err != nil || seen == nil {
		return err
	}
	uploads, made := min(max(0, seen.Uploads), len(t.record.Uploads)), min(max(0, seen.Rulings), len(t.record.Rulings))
	if t.record.checkpoint(uploads, made) != *seen {
		return ErrOtherBook
	}
	for _, r := range rulings {
		c := t.class()
		students := c.touchedBy(r)
		isTouched := func(s *student) bool { return slices.Contains(students, s) }
		for _, later := range c.record.Rulings[made:] {
			if !later.Undone && later.bearsOn(r) && slices.ContainsFunc(c.touchedBy(later), isTouched) {
				return Overtaken(fmt.Sprintf("ruling %d was made elsewhere in the meantime: %s", later.Number, c.Describe(later)))
			}
		}
		for _, s := range students {
			for _, a := range s.arrivals {
				if p := a.entries[len(a.entries)-1]; p.answered() && a.upload > uploads {
					return Overtaken("the student has other answers in the meantime, from " + p.String())
				}
			}
		}
	}
	return nil
}

// touchedBy returns the student that a ruling names, and the present and first-matched students of its entries.
func (c *Class) touchedBy(r Ruling) []*student {
	students, entries := []*student{c.history.find(r.Student)}, []int{r.Entry}
	if r.Act == Remove && !c.record.lacksUpload(r.Upload) {
		entries = c.record.Uploads[r.Upload-1].Entries
	}
	for _, number := range entries {
		if !c.record.lacksEntry(number) {
			p := c.history.entries[number-1]
			students = append(students, p.student, c.history.find(p.Match.Student))
		}
	}
	return slices.DeleteFunc(students, func(s *student) bool { return s == nil })
}

// bearsOn reports whether a teacher who knew of r might not make the other ruling, given that both touch one student.
func (r Ruling) bearsOn(other Ruling) bool {
	switch r.Act {
	case Assign, Ignore, Remove:
		return other.Act != Remove
	case Adjust:
		return other.Act == Adjust
	case Set, Answer: // making another entry count could undo r too
		return other.Question == r.Question || other.Act == Assign || other.Act == Ignore
	default:
		return false
	}
}
