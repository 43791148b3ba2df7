package gradebook

import (
	"cmp"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
)

func rowsOf(entries []*Entry) []*match.Row {
	rows := make([]*match.Row, len(entries))
	for i, e := range entries {
		rows[i] = &e.Row
	}
	return rows
}

func (r *record) entriesOf(u *Upload) []*Entry {
	entries := make([]*Entry, len(u.Entries))
	for i, number := range u.Entries {
		entries[i] = r.Entries[number-1]
	}
	return entries
}

// decide sets the Match of each undecided entry of an upload to its student and paper. before is the history without
// the upload. An error says that the file's id columns contradict each other; the entries are matched even then.
func (t *transaction) decide(u *Upload, undecided []*Entry, before *history) error {
	if len(undecided) == 0 {
		return nil
	}
	m := match.New(t.roster, match.NewKeys(t.allEditions()))
	for _, p := range filter(before.entries, (*placedEntry).counts) {
		m.Remember(&p.Row, &p.Match)
	}
	entries := t.record.entriesOf(u)
	decisions, err := m.Students(rowsOf(entries))
	for _, e := range undecided {
		e.Match = decisions[slices.Index(entries, e)]
	}
	earlier := before.earlierVersion(u.File, entries)
	for _, e := range undecided {
		known := match.Known{Edition: t.editions[e.Edition]}
		if s := before.find(e.Match.Student); s != nil && e.Scan == nil {
			known.Sat, known.Answered = paperSat(e, s, earlier, known.Edition), s.lastPaper()
			if e.answered() && e.hasEmptyCell() && !u.Format2 {
				e.Fills = s.sheet().Number
			}
		}
		if u.Format2 && !isOf(known.Sat, known.Edition) {
			known.Sat = exam.Copy{} // the entry's edition was settled then
		}
		if e.answered() || e.Scan != nil {
			m.Paper(&e.Row, &e.Match, known)
		}
	}
	return err
}

// paperSat returns the paper of s's row in an earlier version of the file, or else of s's scanned sheet, or no paper.
// If the teacher named an edition that lacks the sheet's paper, the sheet decides only for a row with empty cells.
func paperSat(e *Entry, s *student, earlier *fileVersions, named *exam.Edition) exam.Copy {
	if earlier != nil {
		for _, p := range slices.Backward(earlier.rows[s]) {
			if p.Entry != e && p.paperSettled() {
				return p.paper
			}
		}
	}
	if sheet := s.sheet().paper; isOf(sheet, named) || e.hasEmptyCell() {
		return sheet
	}
	return exam.Copy{}
}

// isOf reports whether sat has a paper, and the edition has that paper. A nil edition stands for any.
func isOf(sat exam.Copy, edition *exam.Edition) bool {
	return sat.Paper != nil && (edition == nil || edition.HasPaper(sat.ID))
}

func (p *placedEntry) paperSettled() bool {
	return p.paper.Paper != nil && (p.assigned() || !p.Match.Has(match.SatOtherPaper))
}

// lastPaper returns the paper of the student's latest answers whose paper is not in doubt, or an empty Copy.
func (s *student) lastPaper() exam.Copy {
	for _, a := range slices.Backward(s.arrivals) {
		if p := a.entries[len(a.entries)-1]; p.answered() && p.paperSettled() {
			return p.paper
		}
	}
	return exam.Copy{}
}

// matchAgain matches again each entry that awaitsRoster. It is called when the roster or the editions have changed.
func (t *transaction) matchAgain() {
	h, done := t.history(), map[*Entry]bool{}
	for _, u := range t.record.standingUploads() {
		undecided := slices.DeleteFunc(t.record.entriesOf(u), func(e *Entry) bool { return done[e] || !t.awaitsRoster(e) })
		for _, e := range undecided {
			done[e], e.Edition = true, cmp.Or(e.Edition, e.Match.Edition)
		}
		_ = t.decide(u, undecided, h) // where columns contradict each other, each row keeps a doubt
	}
	t.marked = nil
}

// awaitsRoster reports whether an entry's student is unknown or in doubt, or its paper or questions were not found.
func (t *transaction) awaitsRoster(e *Entry) bool {
	asWritten := t.roster.Empty() && e.Match.Student == e.Student.ID
	unlisted := t.roster.ByID(e.Match.Student) == nil && !asWritten
	return unlisted || e.Match.StudentInDoubt() || e.Match.Has(match.NoPaper, match.UnknownPaper, match.UnknownQuestions)
}
