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
	// lead is the row that counts, or the first picture of the sheet. It is nil if there is none, or rivals.
	lead *placedEntry
	// entries are all that give answers, or would.
	entries []*placedEntry
	answers map[question.Label]string
	// The rest are for an answer sheet.
	pictures []*placedEntry                  // every picture that has a say
	pages    []*placedEntry                  // the clearest picture of each page
	unread   map[question.Label]*placedEntry // the picture in which an answer is in doubt
	typed    map[question.Label]*placedEntry // the row that filled an answer in

	doubts Doubts
}

// sourceOf returns the entry that an answer is from.
func (c *counting) sourceOf(label question.Label) *placedEntry { return cmp.Or(c.typed[label], c.lead) }

// doubtRival doubts an entry whose answers differ from those of another of its student's.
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

// countArrivals applies the rule that later answers take the place of earlier ones, and its exceptions:
// a row with empty cells fills in a sheet, and an entry that is moved to a student is a rival to what they have.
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

// fillsIn reports whether a row has empty cells, and is for the paper of a scanned page.
func (p *placedEntry) fillsIn(page *placedEntry) bool { return p.hasEmptyCell() && p.samePaper(page) }

func (p *placedEntry) samePaper(other *placedEntry) bool {
	return p.paper.Paper != nil && other.paper.Paper != nil && p.paper.SameQuestions(other.paper.Paper)
}

// contest returns what counts when an entry is moved to a student who has other answers.
// It returns nil if the entry and those answers do not contradict each other.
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

// pickRow picks one of a student's rows: by the policy on resubmitting, if they differ.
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

// namesAnotherThan reports whether two rows have names that share no word, and the teacher has placed neither.
func (p *placedEntry) namesAnotherThan(other *placedEntry) bool {
	return !p.assigned() && !other.assigned() && personname.Parse(p.Name()).Clashes(personname.Parse(other.Name()))
}

// rivalry leaves it to the teacher which of some entries counts.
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
