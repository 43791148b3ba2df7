package gradebook

import (
	"fmt"
	"maps"
	"slices"

	"gametree/exam"
	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
)

// terms say how an edition is marked for the whole class: its scheme, and the rulings on its questions.
type terms struct {
	grader.Marking
	first    *paper.Paper // the edition's first paper, whose labels the rulings use
	rulings  []Ruling     // the whole-class rulings that hold for the edition's questions
	accepted []Ruling     // the Accept rulings among them
}

func termsOf(edition *exam.Edition, scheme string, rulings []Ruling) *terms {
	var given exam.Terms
	if parsed, err := question.ParseScheme(scheme); err == nil {
		given.Scheme = &parsed
	}
	t := &terms{first: &edition.Papers[0], rulings: filter(rulings, func(r Ruling) bool { return r.holdsIn(edition) })}
	for _, r := range t.rulings {
		switch r.Act {
		case Award:
			given.Award = append(given.Award, r.Question)
		case Drop:
			given.Drop = append(given.Drop, r.Question)
		case Accept:
			t.accepted = append(t.accepted, r)
		default:
		}
	}
	t.Marking = given.For(edition)
	return t
}

// subjectOf returns the student that a ruling now applies to, or nil. A ruling on an answer follows its entry to
// another student. An Adjust stays with the student that it names, if they are on the roster or still have entries.
func (h *history) subjectOf(r Ruling) *student {
	named := h.find(r.Student)
	if r.Student == "" || r.Entry == 0 {
		return named
	}
	p := h.entries[r.Entry-1]
	if r.Act != Assign {
		p = p.corrected()
	}
	isLeft := named != nil && (named.onRoster != nil || len(named.arrivals) > 0)
	switch {
	case r.Act == Assign && p.ruling.Number != r.Number:
		return nil
	case r.Act == Adjust && isLeft, !p.counts():
		return named
	}
	return p.student
}

// reportCache keeps the reports from the last marking of the class, since a change to the book alters few of them.
type reportCache struct{ last, next map[reportKey]*grader.Report }

// reportKey is all that a report is made from.
type reportKey struct {
	paper *paper.Paper
	how   string
}

// turnOver starts a new marking of the class, and forgets the reports that the last marking did not use.
func (c *reportCache) turnOver() { c.last, c.next = c.next, map[reportKey]*grader.Report{} }

// grade marks a paper by the class's terms, and by what one student's own marking adds to them.
func (c *reportCache) grade(paper *paper.Paper, typed []string, class *terms, own grader.Marking) grader.Report {
	marking := class.Marking
	marking.Given, marking.Ticked, marking.OnSheet = own.Given, own.Ticked, own.OnSheet
	key := reportKey{paper, fmt.Sprintf("%q %v %v", typed, marking, class.accepted)}
	report := c.last[key]
	if report == nil {
		marking.Also = class.furtherKeys(paper)
		report = marking.Grade(paper, typed)
	}
	c.next[key] = report
	return *report
}

// inOrder returns the answer to each part of a paper.
func inOrder(answers map[question.Label]string, paper *paper.Paper) (typed []string) {
	for _, label := range paper.Labels() {
		typed = append(typed, answers[label])
	}
	return typed
}

// mark gives a result its report, if it is clear what to mark.
func (c *Class) mark(r *Result, cache *reportCache) {
	r.Rulings = slices.DeleteFunc(r.Rulings, func(ruling Ruling) bool { return !c.inForce(ruling, r) })
	if r.Copy = c.paperToMark(r); r.Paper == nil {
		for _, ruling := range r.Rulings {
			if ruling.Act == Adjust && len(r.counting.entries) == 0 {
				const text = "ruling %d adjusts their total, but they have no answers now, so it changes nobody's marks"
				r.Doubts.note(nil, text, ruling.Number).Caution = true
			}
		}
		return
	}
	answers, entered := map[question.Label]string{}, map[question.Label]*Ruling{}
	maps.Copy(answers, r.counting.answers)
	class := c.terms[r.Edition]
	own := grader.Marking{Given: map[question.Label]grader.Score{}, Ticked: map[question.Label][]grader.Tick{}}
	for _, ruling := range r.Rulings {
		switch {
		case ruling.Act == Answer:
			answers[ruling.Question], entered[ruling.Question] = ruling.Text, &ruling
		case ruling.Act == Adjust:
			r.Adjustment += ruling.points()
		case ruling.Act == Set && !class.awardedSince(ruling, r.Paper):
			c.setMarks(r, ruling, &own)
		}
	}
	r.addMarksCells(&own, class)
	if len(r.counting.pages) > 0 {
		own.OnSheet = r.readSheet(answers, entered)
	}
	report := cache.grade(r.Paper, inOrder(answers, r.Paper), class, own)
	report.Score = report.Score.Plus(r.Adjustment.score())
	r.Report, r.accepted = &report, class.acceptedIn(&report)
	if r.counting.lead != nil {
		r.checkAnswers(entered)
	}
	r.checkByHand()
	if report.Score.Float() > Points(report.Max).score().Float() {
		r.Doubts.note(r.counting.lead, "the total, with its adjustment, is above full marks").Caution = true
	}
}

// readSheet sets r.Pictures, and respells the bubbled answers in the answers map as option letters. In the result, a
// label is true if its answer is unread or on a page not scanned, and no ruling or row has supplied it.
func (r *Result) readSheet(
	answers map[question.Label]string, entered map[question.Label]*Ruling,
) map[question.Label]bool {
	unread := map[question.Label]bool{}
	for _, page := range r.counting.pages {
		r.Pictures = append(r.Pictures, page.Scan.Picture)
	}
	for _, label := range r.Labels() {
		text, scanned := answers[label]
		if entered[label] == nil && r.counting.typed[label] == nil {
			answers[label] = r.Part(label).AsLetters(text) // a bubbled letter is an option, and not the name of a node
			unread[label] = r.counting.unread[label] != nil || !scanned && !r.Part(label).ByHand()
		}
	}
	return unread
}

// paperToMark returns the paper of the answers that count or, for a student who has none, that of the answers
// or marks that were entered by hand. It has no Paper if there is nothing that can be marked.
func (c *Class) paperToMark(r *Result) exam.Copy {
	if lead := r.counting.lead; lead != nil {
		r.Entry = lead.Entry
		if !lead.assigned() && (lead.Fault != "" || lead.hasOtherColumns()) {
			return exam.Copy{}
		}
		return lead.paper
	}
	for _, ruling := range r.Rulings {
		if ruling.Entry == 0 && ruling.Act != Adjust && len(r.counting.entries) == 0 {
			if paper, err := c.Exam.Find(ruling.Paper, c.Exam.Latest()); err == nil {
				const text = "they were absent, with no answers in the book, and are now marked because of ruling %d. " +
					"A question with no ruling counts as blank"
				r.Doubts.note(nil, text, ruling.Number).Caution = true
				return paper
			}
		}
	}
	return exam.Copy{}
}

// awardedSince reports whether marks to all were given for a question after a ruling set one student's marks for it.
func (t *terms) awardedSince(set Ruling, paper *paper.Paper) bool {
	return paper.Part(set.Question) != nil && slices.ContainsFunc(t.rulings, func(r Ruling) bool {
		return r.Act == Award && r.Number > set.Number && r.Question.Covers(paper.Unshuffled(set.Question))
	})
}

// inForce reports whether a ruling on a student applies to the answers that now count. It adds a note if a ruling is
// left aside, or still applies to a row that it was not made on.
//
// A ruling on an answer outlasts the entry that it was made on. It is left aside if the answers are now to
// another question, or if that entry was removed, or ignored for an earlier one, and the answer that counts is another.
func (c *Class) inForce(ruling Ruling, r *Result) bool {
	lead := r.counting.lead
	onAnswer := ruling.Act == Answer || ruling.Act == Set
	if !onAnswer || lead == nil || lead.paper.Paper == nil {
		return true
	}
	var on *placedEntry
	if ruling.Entry != 0 {
		on = c.history.entries[ruling.Entry-1].corrected()
	}
	same := slices.Contains(r.counting.entries, on)
	then, err := c.Exam.Find(ruling.Paper, lead.paper.Edition)
	otherQuestion := err == nil && partID(then.Paper, ruling.Question) != partID(lead.paper.Paper, ruling.Question)
	takenAway := on != nil && on.takenAwayFor(lead)
	otherAnswer := takenAway && on.Answers[ruling.Question] != r.counting.answers[ruling.Question]
	switch {
	case same && ruling.Act == Answer: // what an entry says is the same on any paper
	case otherQuestion, otherAnswer:
		const text = "ruling %d is left aside: it is on another answer to question %s, or on another paper"
		r.Doubts.note(lead, text, ruling.Number, ruling.Question).Caution = true
		return false
	case !same && lead.Scan == nil:
		const text = "ruling %d was made on other answers, and still decides question %s"
		r.Doubts.note(lead, text, ruling.Number, ruling.Question)
	}
	return true
}

// takenAwayFor reports whether p was removed, or was ignored in favour of an entry from the same or an earlier upload.
func (p *placedEntry) takenAwayFor(counting *placedEntry) bool {
	return p.removed() || p.ignored() && counting.upload <= p.upload
}

func partID(paper *paper.Paper, label question.Label) question.ID {
	if part := paper.Part(label); part != nil {
		return part.ID
	}
	return ""
}
