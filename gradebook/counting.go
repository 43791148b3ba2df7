package gradebook

import (
	"cmp"
	"slices"

	"gametree/grader"
	"gametree/internal/personname"
	"gametree/question"
)

// counting is the answers that count for a student.
type counting struct {
	// lead is the row that counts, or the sheet's first picture. It is nil if there is no entry, or if entries are
	// rivals: they give the student different answers, and the teacher has to choose.
	lead *placedEntry
	// entries has every entry that gives some of the answers, or all the rivals.
	entries []*placedEntry
	answers map[question.Label]string
	// The next four fields are set only for a scanned answer sheet.
	pictures []*placedEntry                  // the scanned pages that are used: see student.pictures
	pages    []*placedEntry                  // the clearest picture of each page
	unread   map[question.Label]*placedEntry // the picture in which an answer is in doubt
	typed    map[question.Label]*placedEntry // the row that filled an answer in

	doubts Doubts
}

// sourceOf returns the row that filled in an answer of a scanned sheet, or else lead, which may be nil.
func (c *counting) sourceOf(label question.Label) *placedEntry { return cmp.Or(c.typed[label], c.lead) }

// doubtRival adds a doubt on p, saying that its answers differ from those of other, an entry of the same student.
func (c *counting) doubtRival(p, other *placedEntry) *Doubt {
	return c.doubts.add(p, Rival, "this student also has %s, which differs", other.Title())
}

// count picks the answers that count for a student.
func (h *history) count(s *student) *counting {
	var answered []arrival
	var unfinished []*placedEntry
	for _, a := range s.arrivals {
		a.entries = slices.DeleteFunc(slices.Clone(a.entries), func(p *placedEntry) bool {
			if p.Unfinished != "" && !p.assigned() {
				unfinished = append(unfinished, p)
				return true
			}
			return !p.answered() && !p.assigned()
		})
		if len(a.entries) > 0 {
			answered = append(answered, a)
		}
	}
	// An attempt that was not handed in never displaces one that was.
	reason := Assumed
	if len(answered) == 0 && len(unfinished) > 0 {
		answered, reason = s.arrivals[len(s.arrivals)-1:], Unfinished
	}
	c := h.countArrivals(s, answered)
	for _, p := range unfinished {
		isLater := c.lead == nil || p.upload >= c.lead.upload
		if slices.Contains(c.entries, p) || reason == Assumed && isLater {
			c.doubts.add(p, reason, "this attempt was not handed in: its state is %.30q", p.Unfinished)
		}
	}
	return c
}

// countArrivals picks the answers that count: the last arrival's, with two exceptions. A row with empty cells adds its
// answers to a scanned sheet's, and an entry moved to the student by a ruling is a rival to their other answers.
func (h *history) countArrivals(s *student, arrivals []arrival) *counting {
	if len(arrivals) == 0 {
		return &counting{}
	}
	last, earlier := arrivals[len(arrivals)-1], arrivals[:len(arrivals)-1]
	if last.ruling != nil && !last.ruling.Counts {
		if c := h.contest(h.countArrivals(s, earlier), last.entries[0]); c != nil {
			return c
		}
	}
	if last.ruling == nil && slices.ContainsFunc(last.entries, (*placedEntry).isContested) {
		if rivals := slices.Concat(h.countArrivals(s, earlier).entries, last.entries); len(rivals) > 1 {
			return rivalry(rivals)
		}
	}
	if last.entries[0].Scan != nil {
		return h.countSheet(s, arrivals)
	}
	c := h.pickRow(last.entries)
	fillsIn := func(a arrival) bool { return a.entries[0].Scan != nil && c.lead.fillsIn(a.entries[0]) }
	if c.lead != nil && slices.ContainsFunc(earlier, fillsIn) {
		return h.countSheet(s, arrivals)
	}
	return c
}

// fillsIn reports whether a row could add to a scanned page's answers: it has empty cells, and is for the same paper.
func (p *placedEntry) fillsIn(page *placedEntry) bool { return p.hasEmptyCell() && p.samePaper(page) }

func (p *placedEntry) samePaper(other *placedEntry) bool {
	return p.paper.Paper != nil && other.paper.Paper != nil && p.paper.SameQuestions(other.paper.Paper)
}

// contest returns what counts when an entry is moved to a student whose answers so far are had. It returns nil if the
// two do not conflict, or if countSheet is to compare them.
func (h *history) contest(had *counting, moved *placedEntry) *counting {
	hasSheet, hasBoxes := len(had.pictures) > 0, moved.Scan != nil && len(moved.Scan.Unread) > 0
	switch {
	case len(had.entries) == 0, had.sameAs(moved):
		return nil
	case hasSheet && (moved.Scan != nil || moved.fillsIn(had.pictures[0])): // countSheet compares these
		return nil
	case hasBoxes && had.lead != nil && had.lead.fillsIn(moved):
		return nil // the row has what was written in the sheet's boxes
	}
	rivals := append(slices.Clone(had.entries), moved)
	slices.SortFunc(rivals, func(a, b *placedEntry) int { return cmp.Compare(a.Number, b.Number) })
	if !hasSheet && moved.Scan == nil {
		return h.pickRow(rivals)
	}
	return rivalry(rivals)
}

// pickRow picks the row that counts. Rows that differ are rivals, unless the record's Resubmit says which to keep. Rows
// whose names clash are always rivals.
func (h *history) pickRow(rows []*placedEntry) *counting {
	lead := rows[0]
	if h.record.Resubmit == KeepLast {
		lead = rows[len(rows)-1]
	}
	c := &counting{lead: lead, entries: []*placedEntry{lead}, answers: lead.Answers}
	for _, other := range rows {
		switch {
		case other == lead:
		case other.namesAnotherThan(lead):
			return rivalry(rows)
		case c.sameAs(other):
			c.doubts.note(other, "it repeats %s", lead.Title())
		case h.record.Resubmit == KeepFirst, h.record.Resubmit == KeepLast:
			c.doubts.note(other, "it was set aside, since the %s counts: %s", h.record.Resubmit, lead.Title())
		default:
			return rivalry(rows)
		}
	}
	return c
}

// namesAnotherThan reports whether two rows have names that share no word, and no ruling has assigned either row.
func (p *placedEntry) namesAnotherThan(other *placedEntry) bool {
	return !p.assigned() && !other.assigned() && personname.Parse(p.Name()).Clashes(personname.Parse(other.Name()))
}

// rivalry returns a counting with no answers and a doubt on each of two or more entries, for the teacher to choose.
func rivalry(rivals []*placedEntry) *counting {
	c := &counting{entries: rivals}
	c.doubtRival(rivals[0], rivals[1])
	for _, p := range rivals[1:] {
		c.doubtRival(p, rivals[0])
	}
	return c
}

// sameAs reports whether an entry gives the answers that count, to the same questions, however they are spelled.
func (c *counting) sameAs(p *placedEntry) bool {
	if c.lead == nil || !c.lead.samePaper(p) || c.lead.Fault != p.Fault {
		return false
	}
	labels := p.paper.Labels()
	for i, part := range p.paper.Parts() {
		if !grader.SameAnswer(&part.Item, c.answers[labels[i]], p.Answers[labels[i]]) {
			return false
		}
	}
	return true
}
