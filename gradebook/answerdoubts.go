package gradebook

import (
	"cmp"
	"slices"

	"gametree/grader"
	"gametree/question"
)

// checkAnswers adds a doubt for each answer that a teacher has to look at. entered has the Answer rulings, by label.
func (r *Result) checkAnswers(entered map[question.Label]*Ruling) {
	blanks := map[*placedEntry]int{}
	for i := range r.Report.Results {
		switch marked := &r.Report.Results[i]; {
		case marked.Ruling != grader.AsSet, marked.Part.ByHand():
		case entered[marked.Label] != nil:
			r.checkEntered(marked, entered[marked.Label])
		case marked.Status == grader.Correct, r.checkAnswer(marked):
		case marked.Typed == "" && len(r.counting.pages) > 0:
			blanks[r.counting.pictureSureOf(marked.Label)]++
		}
	}
	for _, p := range r.counting.pictures {
		if blanks[p] > 0 && p.blanksUnsure() {
			r.doubtBlanks(p, blanks[p])
		}
	}
}

// doubtAnswer adds a doubt about one answer. It is settled by saying what the answer is, or by setting its marks.
func (r *Result) doubtAnswer(p *placedEntry, marked *grader.Result, reason Reason, format string, args ...any) *Doubt {
	d := r.Doubts.add(p, reason, format, args...)
	d.Student, d.Question, d.First = r.Student, marked.Label, r.Unshuffled(marked.Label)
	d.Part, d.Typed, d.Choices = marked.Part, marked.Typed, []Ruling{d.answering(""), d.setting()}
	return d
}

func (d *Doubt) answering(text string) Ruling {
	return Ruling{Act: Answer, Student: d.Student.ID, Question: d.Question, Text: text}
}

func (d *Doubt) setting() Ruling {
	return Ruling{Act: Set, Student: d.Student.ID, Question: d.Question}
}

// checkAnswer adds a doubt if an answer was not read, or may have been misread. It reports whether it did.
func (r *Result) checkAnswer(marked *grader.Result) bool {
	lead, label := r.counting.lead, marked.Label
	_, scanned := r.counting.answers[label]
	right := slices.IndexFunc(lead.Retyped[label], func(text string) bool {
		return grader.Mark(marked.Part, text, marked.Scheme).Status == grader.Correct
	})
	switch {
	case r.counting.unread[label] != nil:
		r.doubtUnread(r.counting.unread[label], marked)
	case lead.Scan != nil && !scanned:
		const text = "question %s is on a page of the answer sheet that has not been scanned"
		r.doubtAnswer(lead, marked, MissingPage, text, label).onSheet = true
	case right >= 0:
		meant := lead.Retyped[label][right]
		d := r.doubtAnswer(lead, marked, Retyped,
			"question %s has %.60q, which is what a spreadsheet makes of %.60q, the right answer", label, marked.Typed, meant)
		d.Choices = []Ruling{d.answering(meant), d.answering(marked.Typed)}
	case marked.Status == grader.Unreadable:
		r.doubtAnswer(r.counting.sourceOf(label), marked, Unreadable,
			"question %s, %.60q, is unreadable: %s", label, marked.Typed, marked.Problem)
	default:
		return false
	}
	return true
}

// doubtUnread adds the doubt about an answer that a picture does not show clearly, with its likely readings.
func (r *Result) doubtUnread(picture *placedEntry, marked *grader.Result) {
	unread, reason := picture.Scan.Unread[marked.Label], UnsureMark
	if unread.Handwritten {
		reason = Handwritten
	}
	d := r.doubtAnswer(picture, marked, reason, "question %s was not read: %s", marked.Label, unread.Why)
	d.Picture, d.Routine, d.onSheet = unread.Picture, unread.Handwritten, true
	var likely []Ruling
	for _, reading := range unread.Readings {
		likely = append(likely, d.answering(cmp.Or(marked.Part.AsLetters(reading), "-")))
	}
	if unread.TwoMarks { // offer to count two marked bubbles as a wrong answer
		wrong := d.setting()
		wrong.Marks, wrong.Why = new(rounded(penaltyOf(marked.Part, marked.Scheme))), "two bubbles were marked"
		likely = append(likely, wrong)
	}
	d.Choices = append(likely, d.Choices...)
}

// penaltyOf returns the score of a part's worst option, or 0 if none loses marks.
func penaltyOf(part *question.Part, scheme question.Scheme) (penalty grader.Score) {
	for i := range part.Options {
		score := grader.Mark(part, part.AsLetters(question.Option(i).String()), scheme).Score
		if score.Float() < penalty.Float() {
			penalty = score
		}
	}
	return penalty
}

// checkEntered compares an Answer ruling with the pictures scanned after it. It adds a note if such a picture leaves
// the answer unread, and a doubt if the first picture to read the answer clearly is later and disagrees.
func (r *Result) checkEntered(marked *grader.Result, entered *Ruling) {
	label := marked.Label
	isLater := func(p *placedEntry) bool { return p != nil && p.upload > entered.Uploads }
	switch unsure, sure := r.counting.unread[label], r.counting.pictureSureOf(label); {
	case isLater(unsure):
		d := r.Doubts.note(unsure, "ruling %d was made before this picture came, and still decides question %s",
			entered.Number, label)
		d.Picture = unsure.Scan.Unread[label].Picture
	case unsure == nil && isLater(sure) && !grader.SameAnswer(&marked.Part.Item, entered.Text, sure.Answers[label]):
		d := r.doubtAnswer(sure, marked, UnsureMark,
			"ruling %d on question %s was made before this picture came, in which it is %s and not %s",
			entered.Number, label, quoted(sure.Answers[label]), quoted(entered.Text))
		d.Typed = ""
		d.Choices = []Ruling{d.answering(cmp.Or(sure.Answers[label], "-")), d.answering(cmp.Or(entered.Text, "-"))}
	}
}
