package exam

import (
	"slices"

	"gametree/internal/spreadsheet"
)

// A ruling is on an entry, and a row that changes is a new entry. So that it does not slip out
// from under the teacher's word, it goes to review if it takes the place of a row that she has ruled on.

// followRuling flags a new row whose earlier version was ignored, or given to another student.
// The entries that are passed have the same id written in them, and came before it.
func (s *sitting) followRuling(book *record, namesakes []*sitting) {
	if s.ruling != nil || s.Scan != nil || s.untouched() ||
		!slices.ContainsFunc(namesakes, func(old *sitting) bool { return old.ruledAway(s.seat) != nil }) {
		return
	}
	var version *sitting
	most, now := 0, &book.Batches[s.Batch]
	for _, old := range namesakes {
		if old.Batch == s.Batch || slices.Contains(now.Entries, old.Number) || !now.related(&book.Batches[old.Batch]) {
			continue
		}
		if same := s.sameAnswers(old.Entry); same >= most {
			version, most = old, same
		}
	}
	if version == nil || 2*most < len(s.Answers) {
		return
	}
	ruling := version.ruledAway(s.seat)
	if ruling == nil || ruling.Batches > s.Batch { // she had both before her
		return
	}
	s.escapes = ruling
	f := s.flag(WhichStudent, "it looks like %s, changed, and by ruling %d %s",
		version.Title(), s.escapes.Number, s.escapes)
	again := Ruling{Act: s.escapes.Act, Entry: s.Number, Student: s.escapes.Student, Paper: s.escapes.Paper}
	again.Why = s.escapes.Why
	f.Choices = []Ruling{again, s.assigning(s.seat)}
}

// ruledAway returns the ruling that keeps an entry, or an earlier version of it, from counting for a student.
func (s *sitting) ruledAway(from *seat) *Ruling {
	switch {
	case s.ruling == nil:
		return s.escapes
	case s.assigned() && (s.seat == from || !from.listed): // a row that names nobody on the roster is in review as it is
		return nil
	}
	return s.ruling
}

// sameAnswers counts the cells in which two entries agree.
func (e *Entry) sameAnswers(other *Entry) (count int) {
	for label, text := range e.Answers {
		if spreadsheet.Fold(text) == spreadsheet.Fold(other.Answers[label]) {
			count++
		}
	}
	return count
}
