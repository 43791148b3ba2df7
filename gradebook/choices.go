package gradebook

import (
	"cmp"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/question/paper"
)

// choicesFor returns the given choices, and then the other rulings that would settle a doubt about a whole entry,
// likeliest first. The list ends with ignoring the entry, unless it starts with that.
func (c *Class) choicesFor(p *placedEntry, choices ...Ruling) []Ruling {
	const mostOthers = 4
	if p.studentInDoubt() {
		for _, id := range p.Match.Others[:min(len(p.Match.Others), mostOthers)] {
			if other := c.history.find(id); other != nil && other != p.student {
				choices = append(choices, c.assigning(p, other, c.paperFitted(p, other)))
			}
		}
	}
	for _, paper := range c.papersFor(p) {
		if p.student.isKnown() || len(choices) == 0 {
			choices = append(choices, c.assigning(p, p.student, paper))
		}
	}
	if choices[0].Act == Ignore {
		return choices
	}
	return append(choices, Ruling{Act: Ignore, Entry: p.Number})
}

func (s *student) isKnown() bool { return s.listed && !s.standIn }

func isSpare(c exam.Copy) bool { return c.Paper != nil && c.Edition.IsSpare(c.Paper) }

// paperFitted returns the id of s's paper if the entry's answers were found to fit that paper better, or else "".
func (c *Class) paperFitted(p *placedEntry, s *student) paper.ID {
	for _, d := range p.Match.Doubts {
		if d.Cause == match.FitsOtherPaper && d.Other == s.ID {
			return d.Papers[0]
		}
	}
	return ""
}

// papersFor returns the papers that an entry may be for if it is its present student's, likeliest first.
// An empty id stands for the paper that the entry has, or would get by default.
func (c *Class) papersFor(p *placedEntry) (papers []paper.ID) {
	for _, d := range p.Match.Doubts {
		for _, id := range d.Papers {
			if _, err := c.Exam.Find(id, c.Exam.Latest()); err == nil && !p.assigned() {
				papers = append(papers, id)
			}
		}
	}
	if p.Match.Has(match.WhichEdition) && papers != nil {
		return papers
	}
	if p.paper.Paper != nil || papers == nil {
		papers = append(papers, "")
	}
	namesAnother := p.Match.Has(match.OthersPaper) || isSpare(p.paper)
	if own := c.ownPapers(p, p.student); namesAnother && p.Scan == nil && len(own) == 1 {
		papers = append(papers, own[0].ID)
	}
	return papers
}

// ownPapers returns the papers of a student that an entry could be for: one, unless its edition is not known.
func (c *Class) ownPapers(p *placedEntry, s *student) []exam.Copy {
	edition := cmp.Or(p.paper.Edition, c.Exam.WithDigest(p.Edition))
	if edition == nil {
		return c.history.roster.Candidates(&match.Row{}, s.onRoster)
	}
	if own := s.onRoster.Own(edition); own.Paper != nil {
		return []exam.Copy{own}
	}
	return nil
}

// assigning returns the ruling that gives an entry to a student. Its Student is empty unless s.isKnown.
func (c *Class) assigning(p *placedEntry, s *student, paper paper.ID) Ruling {
	r := Ruling{Act: Assign, Entry: p.Number, Paper: paper}
	if s.isKnown() {
		r.Student = s.ID
		_, err := c.assignedPaper(p, s, &r)
		r.NeedsPaper = err != nil
		return r
	}
	// Whoever it is has a paper of their own, if the exam was printed for named students.
	latest := c.Exam.Latest()
	unnamed := !p.namesPaper() && !latest.HasRoster() && len(latest.Papers) > 1
	r.NeedsPaper = paper == "" && (unnamed || p.Match.Has(match.UnknownPaper))
	return r
}

// Possible returns the papers that a student could have sat: their own in each edition, and then the unused spares. An
// edition that names no students, and has several papers, gives all of its papers.
func (c *Class) Possible(r *Result) (papers []exam.Copy) {
	var others []exam.Copy
	for _, edition := range c.Exam.From(c.Edition) {
		own := r.student.onRoster.Own(edition)
		papers = append(papers, own)
		for i := range edition.Papers {
			paper := exam.Copy{Paper: &edition.Papers[i], Edition: edition}
			isFreeSpare := isSpare(paper) && c.holderOfSpare(paper) == nil
			if isFreeSpare || own.Paper == nil && !edition.HasRoster() {
				others = append(others, paper)
			}
		}
	}
	listed := map[paper.ID]bool{}
	return slices.DeleteFunc(append(papers, others...), func(paper exam.Copy) bool {
		if paper.Paper == nil || listed[paper.ID] {
			return true
		}
		listed[paper.ID] = true
		return false
	})
}

// holderOfSpare returns the result of the student who sat a spare paper, or nil if the paper is unused or no spare.
func (c *Class) holderOfSpare(paper exam.Copy) *Result {
	i := slices.IndexFunc(c.Results, func(r *Result) bool { return r.Paper != nil && r.ID == paper.ID })
	if i < 0 || !isSpare(paper) {
		return nil
	}
	return c.Results[i]
}
