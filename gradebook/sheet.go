package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gametree/question"
)

// countSheet puts a student's answers together from the pictures of their answer sheet, and the rows that fill it in.
// Pictures of one page that agree wherever both are sure are one sheet, whenever they came.
func (h *history) countSheet(s *student, arrivals []arrival) *counting {
	c := &counting{pictures: s.pictures(), typed: map[question.Label]*placedEntry{}}
	c.entries = slices.Clone(c.pictures)
	for _, p := range c.pictures {
		if i := slices.IndexFunc(c.pictures, func(other *placedEntry) bool { return !p.agrees(other) }); i >= 0 {
			c.doubtRival(p, c.pictures[i]).addFirstDifference(p, c.pictures[i])
		}
	}
	if len(c.doubts) > 0 {
		return c
	}
	c.lead = c.pictures[0]
	for i, p := range c.pictures {
		if i == 0 || c.pictures[i-1].Scan.Page != p.Scan.Page {
			c.pages = append(c.pages, p)
			continue
		}
		c.doubts.note(p, "it is the same sheet as %s", c.pictures[i-1].Title())
		if clearest := &c.pages[len(c.pages)-1]; p.Scan.inkSeen() > (*clearest).Scan.inkSeen() {
			*clearest = p
		}
	}
	c.readPictures()
	h.fillIn(c, arrivals)
	return c
}

// pictures returns the student's scanned pages, in page order. It leaves out a blank picture if an answered or assigned
// picture shows the same page, or another paper.
func (s *student) pictures() []*placedEntry {
	var all []*placedEntry
	for _, a := range s.arrivals {
		if p := a.entries[0]; p.Scan != nil && !slices.Contains(all, p) {
			all = append(all, p)
		}
	}
	filled := func(p *placedEntry) bool { return p.answered() || p.assigned() }
	pictures := slices.DeleteFunc(slices.Clone(all), func(p *placedEntry) bool {
		return !filled(p) && slices.ContainsFunc(all, func(other *placedEntry) bool {
			return filled(other) && !p.otherPageOf(other)
		})
	})
	slices.SortStableFunc(pictures, func(a, b *placedEntry) int { return cmp.Compare(a.Scan.Page, b.Scan.Page) })
	return pictures
}

// agrees reports whether two pictures could be of one answer sheet.
func (p *placedEntry) agrees(other *placedEntry) bool {
	sameMarks := p.Scan.within(other.Scan) && other.Scan.within(p.Scan)
	return p.otherPageOf(other) || p.Paper == other.Paper && sameMarks
}

// within reports whether every bubble marked in s is marked or doubtful in other, a picture of the same page, and
// whether every answer with two marks in s is unread in other too.
func (s *Scan) within(other *Scan) bool {
	for label, unread := range s.Unread {
		if _, unsure := other.Unread[label]; unread.TwoMarks && !unsure {
			return false
		}
	}
	return !slices.ContainsFunc(s.Marked, func(bubble int) bool {
		return !slices.Contains(other.Marked, bubble) && !slices.Contains(other.Doubtful, bubble)
	})
}

// addFirstDifference adds to a doubt the first question, if any, that two pictures both read clearly but differently.
func (d *Doubt) addFirstDifference(p, other *placedEntry) {
	for _, label := range p.Labels() {
		bothSure := p.Paper == other.Paper && p.sureOf(label) && other.sureOf(label)
		if here, there := p.Answers[label], other.Answers[label]; bothSure && here != there {
			d.Question = label
			d.Text += fmt.Sprintf(": question %s is %s here, and %s there", label, quoted(here), quoted(there))
			return
		}
	}
}

// sureOf reports whether a picture has a question on it, and no doubt of the answer.
func (p *placedEntry) sureOf(label question.Label) bool {
	_, has := p.Answers[label]
	_, unsure := p.Scan.Unread[label]
	return has && !unsure
}

// inkSeen counts a picture's marked bubbles, its doubtful bubbles with ink, and its boxes with writing.
func (s *Scan) inkSeen() int {
	count := len(s.Marked)
	for _, unread := range s.Unread {
		count += len(unread.Inked)
		if unread.Handwritten {
			count++
		}
	}
	return count
}

// readPictures sets c.answers and c.unread. Each answer comes from a picture that is sure of it. That settles another
// picture's doubt, unless the doubt is over ink that the sure picture lacks, as when a copier has lost light pencil.
// c.unread keeps the latest picture with the doubt.
func (c *counting) readPictures() {
	c.answers, c.unread = map[question.Label]string{}, map[question.Label]*placedEntry{}
	for _, p := range c.pictures {
		for label, text := range p.Answers {
			if p.sureOf(label) {
				c.answers[label] = text
			}
		}
	}
	for _, p := range c.pictures {
		for label, unread := range p.Scan.Unread {
			if sure := c.pictureSureOf(label); sure == nil || sure.Scan.missesInk(unread) {
				c.answers[label], c.unread[label] = "", p
			}
		}
	}
}

// pictureSureOf returns the first picture that is sure of an answer, or nil.
func (c *counting) pictureSureOf(label question.Label) *placedEntry {
	if i := slices.IndexFunc(c.pictures, func(p *placedEntry) bool { return p.sureOf(label) }); i >= 0 {
		return c.pictures[i]
	}
	return nil
}

// missesInk reports whether s, which is sure of an answer, lacks ink or writing that another picture saw there.
func (s *Scan) missesInk(other Unread) bool {
	empty := func(bubble int) bool { return !slices.Contains(s.Marked, bubble) }
	return other.Handwritten || slices.ContainsFunc(other.Inked, empty)
}

// fillIn overwrites a sheet's answers with the non-empty cells of the student's rows, as when a teacher types what was
// written in the boxes. A row that came before the sheet supplies only the answers that no picture could read and, if
// the row has empty cells, those that the sheet left blank. A row with no empty cell is limited in the same way if the
// teacher has since assigned the sheet.
func (h *history) fillIn(c *counting, arrivals []arrival) {
	open := maps.Clone(c.unread)
	maps.DeleteFunc(open, func(label question.Label, _ *placedEntry) bool { return c.pictureSureOf(label) != nil })
	isPicture := func(a arrival) bool { return a.entries[0].Scan != nil }
	isChosenPicture := func(a arrival) bool { return isPicture(a) && a.ruling != nil }
	for i, a := range arrivals {
		// A row that the teacher chooses overrules the rows that came with it or after it.
		overrules := func(later arrival) bool {
			isChosenRow := later.ruling != nil && later.ruling.Counts && !isPicture(later)
			return isChosenRow && later.entries[0].upload <= max(a.upload, a.entries[0].upload)
		}
		if isPicture(a) || slices.ContainsFunc(arrivals[i+1:], overrules) {
			continue
		}
		picked := h.pickRow(a.entries)
		row, filled := picked.lead, 0
		if row == nil {
			c.entries, c.doubts = append(c.entries, picked.entries...), append(c.doubts, picked.doubts...)
			continue
		}
		overruled := !row.hasEmptyCell() && slices.ContainsFunc(arrivals[i:], isChosenPicture)
		overrides := slices.ContainsFunc(arrivals[:i], isPicture) && !overruled
		fillsBlanks := row.hasEmptyCell() && !c.lead.format2
		for label, text := range row.Answers {
			isBlank := c.answers[label] == "" && c.unread[label] == nil
			isOpen := open[label] != nil || isBlank && fillsBlanks
			if mayFill := overrides || isOpen; text != "" && mayFill && row.samePaper(c.lead) {
				c.answers[label], c.typed[label], filled = text, row, filled+1
				delete(c.unread, label)
			}
		}
		if filled > 0 {
			count := question.Count(filled, "answer", "answers")
			c.doubts.note(row, "it gives %s, and the rest are from %s", count, c.lead.Title())
			c.entries, c.doubts = append(c.entries, row), append(c.doubts, picked.doubts...)
		}
	}
}

// blanksUnsure reports whether a picture is in black and white, which cannot show light pencil, and neither
// a picture of its page in grey nor the teacher has confirmed its blanks.
func (p *placedEntry) blanksUnsure() bool {
	if !p.Scan.BlackAndWhite || p.confirmed {
		return false
	}
	return !slices.ContainsFunc(p.student.entries, func(other *placedEntry) bool {
		inGrey := other.Scan != nil && !other.Scan.BlackAndWhite && other.counts()
		return inGrey && other.Paper == p.Paper && other.Scan.Page == p.Scan.Page
	})
}
