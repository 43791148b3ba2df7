package gradebook

import (
	"path/filepath"
	"slices"

	"gametree/internal/spreadsheet"
)

// fileVersions is a spreadsheet that has been taken in once or more, as it grew or was corrected.
type fileVersions struct {
	latest *Upload
	// answered has the latest row with answers, from any version so far, for each Entry.studentKey.
	answered map[string]*Entry
	// rows has each student's rows, from the last version that had any for them.
	rows map[*student][]*placedEntry
	// withdrawn holds the rows that withdraw has already sent to review, so that the teacher is asked about each once.
	withdrawn map[*placedEntry]bool
}

func sameFileName(a, b string) bool { return filepath.Base(a) == filepath.Base(b) }

// studentKey returns a string that is equal for entries matched to one student, and unique for an unmatched entry.
func (e *Entry) studentKey() string {
	if e.Match.Student == "" {
		return standInID(e)
	}
	return spreadsheet.Fold(e.Match.Student)
}

// earlierVersion returns the file that the entries, from a file with this name, are a new version of, or nil. That is
// the latest file of the same name that has answers for any of the same students, or for which allMoved holds.
func (h *history) earlierVersion(name string, entries []*Entry) *fileVersions {
	for _, file := range slices.Backward(h.files) {
		shared := func(e *Entry) bool { return e.answered() && file.answered[e.studentKey()] != nil }
		if sameFileName(file.latest.File, name) && (slices.ContainsFunc(entries, shared) || file.allMoved(entries)) {
			return file
		}
	}
	return nil
}

// allMoved reports whether the entries, a possible new version, have every one of the file's answers in other rows:
// each student who had answers now has an empty row, unless that student was in doubt.
func (f *fileVersions) allMoved(entries []*Entry) bool {
	answers, empty := map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		answers[e.spelledAnswers()], empty[e.studentKey()] = true, !e.answered()
	}
	for key, e := range f.answered {
		if !answers[e.spelledAnswers()] || !empty[key] && !e.Match.StudentInDoubt() {
			return false
		}
	}
	return true
}

// takeRows adds a spreadsheet's rows to their students' arrivals, in place of the rows of any earlier version.
func (h *history) takeRows(u *Upload) {
	rows, file := h.placed(u), h.earlierVersion(u.File, h.record.entriesOf(u))
	if file == nil {
		file = &fileVersions{&Upload{}, map[string]*Entry{}, map[*student][]*placedEntry{}, map[*placedEntry]bool{}}
	}
	h.files = append(slices.DeleteFunc(h.files, func(other *fileVersions) bool { return other == file }), file)
	before := h.placed(file.latest)
	gone, added := without(before, rows), without(rows, before)

	byStudent := map[*student][]*placedEntry{}
	for _, p := range rows {
		if p.answered() {
			file.answered[p.studentKey()] = p.Entry
		}
		if p.answered() && p.counts() {
			byStudent[p.student] = append(byStudent[p.student], p)
		} else if !p.answered() {
			p.superseded = false
		}
	}
	for _, p := range gone {
		p.superseded = p.superseded || !p.answered()
	}
	if !u.Format2 {
		markEvasions(gone, added, u)
		markMoves(slices.Concat(gone, file.missing(rows)), added)
		file.withdraw(byStudent, rows)
	}
	for s, theirs := range byStudent {
		file.update(s, theirs, u)
	}
	file.latest = u
}

func (h *history) placed(u *Upload) []*placedEntry {
	entries := make([]*placedEntry, len(u.Entries))
	for i, number := range u.Entries {
		entries[i] = h.entries[number-1]
	}
	return entries
}

// without returns the entries of one list that another lacks.
func without(entries, others []*placedEntry) []*placedEntry {
	has := make(map[*placedEntry]bool, len(others))
	for _, p := range others {
		has[p] = true
	}
	return slices.DeleteFunc(slices.Clone(entries), func(p *placedEntry) bool { return has[p] })
}

// update replaces a student's rows with those of the file's new version u. The rows become the latest arrival only if
// one is new to the book, or has been changed back. A row already taken in from another file changes nothing.
func (f *fileVersions) update(s *student, rows []*placedEntry, u *Upload) {
	arriving := filter(rows, func(p *placedEntry) bool { return p.comesWith(u) })
	isNew := slices.ContainsFunc(arriving, func(p *placedEntry) bool { return !p.arrived })
	changedBack := len(f.rows[s]) > 0 && len(without(arriving, f.rows[s])) > 0
	gone := without(f.rows[s], rows)
	undoesLater := changedBack || slices.ContainsFunc(gone, (*placedEntry).assigned)
	if u.Format2 && !isNew && undoesLater {
		return
	}
	if !slices.ContainsFunc(rows, (*placedEntry).isContested) {
		s.supersede(gone)
	}
	f.rows[s] = rows
	for _, p := range rows {
		p.withdrawn, p.movedTo, f.withdrawn[p] = false, nil, false
	}
	if !isNew && !changedBack {
		return
	}
	for _, p := range arriving {
		p.arrived, p.superseded = true, false
	}
	s.remove(func(p *placedEntry) bool { return slices.Contains(arriving, p) })
	s.arrivals = append(s.arrivals, arrival{entries: arriving, upload: u.Number})
}

// supersede takes rows that a new version of their file has replaced out of a student's arrivals.
func (s *student) supersede(rows []*placedEntry) {
	for _, p := range rows {
		p.superseded = true
	}
	s.remove(func(p *placedEntry) bool { return slices.Contains(rows, p) })
}

// missing returns the rows that students keep from earlier versions, and that a new version lacks.
func (f *fileVersions) missing(rows []*placedEntry) (kept []*placedEntry) {
	for _, had := range f.rows {
		kept = append(kept, had...)
	}
	return without(kept, rows)
}

// markMoves sets movedTo on each row that has gone from a file, if an added row has its answers under another id.
func markMoves(gone, added []*placedEntry) {
	byAnswers := map[string]*placedEntry{}
	for _, p := range added {
		p.movedTo, byAnswers[p.spelledAnswers()] = nil, p
	}
	for _, p := range gone {
		if to := byAnswers[p.spelledAnswers()]; to != nil && p.answered() && to.studentKey() != p.studentKey() {
			p.movedTo = to
		}
	}
}

// withdraw handles the students who had answers in the file and have none in its new version. They keep their old rows,
// unless their row is now empty or its answers are under another id. Then an old row whose student was in doubt is
// dropped as corrected, and any other old row is marked withdrawn, for review.
func (f *fileVersions) withdraw(answering map[*student][]*placedEntry, rows []*placedEntry) {
	empty := map[string]bool{}
	for _, p := range rows {
		empty[p.studentKey()] = empty[p.studentKey()] || !p.answered()
	}
	for s, had := range f.rows {
		for _, p := range had {
			switch {
			case answering[s] != nil, f.withdrawn[p], p.movedTo == nil && !empty[p.studentKey()]:
			case p.studentInDoubt():
				s.supersede([]*placedEntry{p})
				f.rows[s], p.arrived = without(f.rows[s], []*placedEntry{p}), false
			default:
				p.withdrawn, f.withdrawn[p] = true, true
			}
		}
	}
}

// markEvasions sets evades on each added row that replaces a row which the teacher ignored or gave to another student.
// A ruling is on an entry, and a changed row is a new entry, so the new row would otherwise escape the ruling.
func markEvasions(gone, added []*placedEntry, u *Upload) {
	ruledAway := map[string]*Ruling{}
	for _, p := range gone {
		givenAway := p.assigned() && spreadsheet.Fold(p.student.ID) != p.studentKey()
		if p.ruling == nil && p.evades != nil {
			ruledAway[p.studentKey()] = p.evades
		} else if (p.ignored() || givenAway) && p.ruling.Uploads < u.Number {
			ruledAway[p.studentKey()] = p.ruling
		}
	}
	for _, p := range added {
		if !p.arrived && p.answered() && !p.Match.StudentInDoubt() {
			p.evades = ruledAway[p.studentKey()]
		}
	}
}
