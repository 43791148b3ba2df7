package gradebook

import (
	"cmp"
	"fmt"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/question/paper"
)

// history is a record's uploads and rulings replayed in order: for each student, the entries as they arrived.
type history struct {
	roster   *match.Roster
	record   *record
	students []*student // in the roster's order, then the book's
	byID     map[string]*student
	entries  []*placedEntry // entry n is at index n-1
	files    []*fileVersions
	uploads  []*Upload // those that stand
}

// student is a student of the class, or a stand-in for whoever handed in an entry that names nobody.
type student struct {
	paper.Student
	onRoster *match.Student // nil for a student who is not on the roster
	listed   bool           // the student is on the roster, or the roster is empty
	standIn  bool
	entries  []*placedEntry // all that are or have been theirs
	arrivals []arrival
	marks    map[question.Label][]marksCell // a cell from each uploaded file, the most recently changed last
}

// arrival is answers that reached a student together: the rows of one file, a scanned page, or an assigned entry.
type arrival struct {
	entries []*placedEntry
	upload  int     // the number of the upload that brought the entries, or 0
	ruling  *Ruling // the Assign ruling that brought the entry, or nil
}

// placedEntry is an entry with the student and the paper that its decision, or the last ruling on it, gives it.
type placedEntry struct {
	*Entry
	student *student  // nil if every upload that has the entry has been removed
	paper   exam.Copy // it has no Paper if that is in doubt
	ruling  *Ruling   // the last ruling that assigns or ignores the entry, or nil
	upload  int       // the number of the first standing upload that has the entry
	format2 bool      // that upload was taken in under format 2

	confirmed  bool         // the teacher has confirmed its blanks
	arrived    bool         // the replay has added it to its student's arrivals
	superseded bool         // a new version of its file has put something else in its place
	withdrawn  bool         // a new version of its file has emptied it, or has its answers under another id
	movedTo    *placedEntry // the row of a new version that has its answers under another id
	evades     *Ruling      // the ruling that ignored or reassigned an earlier version of this row
}

func (p *placedEntry) assigned() bool { return p.ruling != nil && p.ruling.Act == Assign }
func (p *placedEntry) ignored() bool  { return p.ruling != nil && p.ruling.Act == Ignore }

// removed reports whether every upload that has the entry has been removed.
func (p *placedEntry) removed() bool { return p.student == nil }

// counts reports whether the entry can count for anyone: it is neither removed nor ignored.
func (p *placedEntry) counts() bool { return !p.removed() && !p.ignored() }

func (p *placedEntry) hasOnlyMarks() bool { return !p.answered() && p.givesMarks() }

func (p *placedEntry) isContested() bool { return p.Contested }

// stands reports whether the entry can count, and no new version of its file has replaced it.
func (p *placedEntry) stands() bool { return p.counts() && !p.superseded }

// studentInDoubt reports whether it is still unsure whose the entry is.
func (p *placedEntry) studentInDoubt() bool {
	return !p.assigned() && (p.Match.StudentInDoubt() || p.evades != nil)
}

// corrected returns the row that has taken an entry's place with its id corrected, or else the entry.
// It is a correction if the entry's student was in doubt, or the teacher has since ignored the entry.
func (p *placedEntry) corrected() *placedEntry {
	wasWrong := p.ignored() || p.superseded && p.studentInDoubt()
	if p.movedTo != nil && wasWrong {
		return p.movedTo.corrected()
	}
	return p
}

// comesWith reports whether the entry arrives with the upload u, rather than by a later ruling that moves it.
func (p *placedEntry) comesWith(u *Upload) bool {
	return !p.assigned() || p.ruling.Counts || p.ruling.Uploads < u.Number
}

func replay(r *record, roster *match.Roster) *history {
	h := &history{
		roster: roster, record: r, uploads: r.standingUploads(),
		byID: map[string]*student{},
	}
	for _, s := range roster.Students {
		h.add(&student{Student: s.Student, onRoster: s})
	}
	for _, e := range r.Entries {
		h.entries = append(h.entries, &placedEntry{Entry: e})
	}
	rulings := r.standing()
	for i, ruling := range rulings {
		switch ruling.Act {
		case Assign, Ignore:
			h.entries[ruling.Entry-1].ruling = &rulings[i]
		case Confirm:
			for _, p := range h.placed(r.Uploads[ruling.Upload-1]) {
				p.confirmed = true
			}
		default:
		}
	}
	for _, u := range h.uploads {
		for _, p := range h.placed(u) {
			if p.student == nil {
				h.place(p, u)
			}
		}
	}
	for _, u := range h.uploads {
		for len(rulings) > 0 && rulings[0].Uploads < u.Number {
			h.applyAssignment(&rulings[0])
			rulings = rulings[1:]
		}
		if u.Scans {
			h.takePages(u)
		} else if u.Students == nil {
			h.takeRows(u)
			h.takeMarks(u)
		}
	}
	for i := range rulings {
		h.applyAssignment(&rulings[i])
	}
	return h
}

func (h *history) add(s *student) {
	s.listed, s.marks = s.onRoster != nil || h.roster.Empty(), map[question.Label][]marksCell{}
	h.students, h.byID[spreadsheet.Fold(s.ID)] = append(h.students, s), s
}

// find returns the student with an id, or nil.
func (h *history) find(id string) *student {
	if listed := h.roster.ByID(id); listed != nil {
		id = listed.ID
	}
	return h.byID[spreadsheet.Fold(id)]
}

// lookup returns the student with an id, an address or a user name, or nil.
func (h *history) lookup(account string) *student {
	if listed := h.roster.Lookup(account); listed != nil {
		account = listed.ID
	}
	return h.find(account)
}

// place gives an entry the student and the paper that are stored for it.
func (h *history) place(p *placedEntry, first *Upload) {
	id, paper, edition := p.Match.Student, p.Match.Paper, h.roster.Exam.WithDigest(p.Match.Edition)
	p.upload, p.format2, p.student = first.Number, first.Format2, h.find(id)
	if p.assigned() {
		id, paper, edition = p.ruling.Student, p.ruling.Paper, nil
		p.student = h.lookup(id) // a class list may have come since
	}
	if p.student == nil {
		p.student = &student{Student: p.Student, standIn: id == ""}
		p.student.ID = cmp.Or(id, standInID(p.Entry))
		h.add(p.student)
	}
	p.student.entries = append(p.student.entries, p)
	if paper != "" { // one that is not found is left in doubt
		p.paper, _ = h.roster.Resolve(&p.Row, nil, paper, cmp.Or(edition, h.roster.Exam.Latest()))
	}
}

func standInID(e *Entry) string {
	if e.Student.ID == "" {
		return fmt.Sprint("entry ", e.Number)
	}
	return fmt.Sprintf("%s (entry %d)", e.Student.ID, e.Number)
}

// applyAssignment adds an entry to its student's arrivals if r is the last ruling on it, and assigns it. A scanned page
// that the teacher chose (r.Counts) displaces the student's other pictures, except those of its sheet's other pages.
func (h *history) applyAssignment(r *Ruling) {
	if r.Act != Assign {
		return
	}
	p := h.entries[r.Entry-1]
	if p.ruling != r || p.removed() || p.hasOnlyMarks() {
		return
	}
	s := p.student
	if p.Scan != nil && r.Counts {
		s.remove(func(other *placedEntry) bool { return other != p && other.Scan != nil && !p.otherPageOf(other) })
	}
	p.arrived, p.superseded, p.withdrawn = true, false, false
	s.arrivals = append(s.arrivals, arrival{entries: []*placedEntry{p}, ruling: r})
}

// otherPageOf reports whether two pictures are of different pages of one paper's answer sheet.
func (p *placedEntry) otherPageOf(other *placedEntry) bool {
	return p.Paper == other.Paper && p.Scan.Page != other.Scan.Page
}

// remove takes some entries out of a student's arrivals.
func (s *student) remove(unwanted func(*placedEntry) bool) {
	for i := range s.arrivals {
		s.arrivals[i].entries = slices.DeleteFunc(slices.Clone(s.arrivals[i].entries), unwanted)
	}
	s.arrivals = slices.DeleteFunc(s.arrivals, func(a arrival) bool { return len(a.entries) == 0 })
}

// takePages adds each new page of a pile of scans to its student's arrivals.
func (h *history) takePages(u *Upload) {
	for _, p := range h.placed(u) {
		if !p.arrived && p.counts() && p.comesWith(u) {
			p.arrived = true
			p.student.arrivals = append(p.student.arrivals, arrival{entries: []*placedEntry{p}, upload: u.Number})
		}
	}
}

// sheet returns the last page that was scanned for a student and has answers, or an empty entry with no paper.
func (s *student) sheet() *placedEntry {
	for _, a := range slices.Backward(s.arrivals) {
		if p := a.entries[0]; p.Scan != nil && p.answered() && p.paper.Paper != nil {
			return p
		}
	}
	return &placedEntry{Entry: &Entry{}}
}
