package match

import (
	"cmp"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/question"
	"gametree/question/paper"
)

// Known is what is known of a row's paper from outside the row. Any field may be empty.
type Known struct {
	// Edition is the one that the teacher named, for rows that Sat does not settle.
	Edition *exam.Edition
	// Sat is the paper of the student's scanned sheet, or of their row in an earlier version of the file.
	Sat exam.Copy
	// Answered is the paper of the answers that the student has so far.
	Answered exam.Copy
}

// Paper adds to d the paper that a row answers, and any doubt about it, once Students has decided whose the row is. It
// also adds a doubt if the answers fit other keys far better. d.Paper stays empty if no paper can be chosen.
func (m *Matcher) Paper(row *Row, d *Decision, known Known) {
	student := m.ByID(d.Student)
	paper, doubt := m.choosePaper(row, student, known)
	// Where cells name different students, so that the paper could be either's, no marks are given meanwhile.
	contested := d.Has(CellsDisagree, NameFitsOther) && row.Questions == nil && len(m.Exam.Latest().Papers) > 1
	unknownStudent := student == nil && !m.Empty()
	if contested || unknownStudent && doubt.Cause == NoPaper {
		return
	}
	if doubt.Cause != "" {
		d.add(doubt)
	}
	if doubt.Cause == OthersPaper {
		d.mayBe(m.ByID(doubt.Other))
	}
	if paper.Paper == nil {
		return
	}
	d.Edition, d.Paper = paper.Edition.Digest(), paper.ID
	if doubt, found := m.keys.check(row, paper, m.alternatives(row, student, paper)); found {
		m.addFit(d, doubt, student)
	}
}

// addFit adds to d a doubt from Keys.check. If the better paper is another student's alone, d.Others gets that student.
func (m *Matcher) addFit(d *Decision, doubt Doubt, student *Student) {
	if doubt.Cause == FitsOtherPaper {
		other, _ := m.Exam.Find(doubt.Papers[0], m.Exam.Latest()) // another exam's paper has no owner here
		if owner := m.Owner(other.Paper); owner != nil && owner != student && other.Set == "" {
			doubt.Other = owner.ID
			d.mayBe(owner)
		}
	}
	d.add(doubt)
}

// alternatives returns the papers that a row would have been for, in each edition, had it named none.
func (m *Matcher) alternatives(row *Row, student *Student, paper exam.Copy) []exam.Copy {
	set := ""
	if student == nil || len(student.papers) == 0 || paper.Set == exam.SetLetter(row.Paper) {
		set = paper.Set
	}
	return m.candidates(student, set)
}

// choosePaper returns a row's paper, a doubt, or both. A doubt with no Cause is none.
func (m *Matcher) choosePaper(row *Row, student *Student, known Known) (exam.Copy, Doubt) {
	set, named := m.setNamed(row.Paper), row.Paper != "" && row.Paper != MixedPaper
	switch {
	case row.Questions != nil && !named:
		if paper, ok := m.Compose(row.Questions); ok {
			return paper, Doubt{}
		}
		return exam.Copy{}, Doubt{Cause: UnknownQuestions}
	case row.Paper != "" && set == "":
		return m.namedPaper(row, student, known.Edition)
	case known.settles(set):
		if sameQuestions(known.Sat, student.paperOfSet(set, cmp.Or(known.Edition, m.Exam.Latest()))) {
			return known.Sat, Doubt{}
		}
		return known.Sat, Doubt{Cause: KeptPaper}
	}
	candidates := m.candidates(student, set)
	if known.Edition != nil {
		candidates = slices.DeleteFunc([]exam.Copy{student.paperOfSet(set, known.Edition)}, isMissing)
	}
	switch {
	case len(candidates) == 0:
		return exam.Copy{}, Doubt{Cause: NoPaper}
	case len(candidates) > 1:
		return exam.Copy{}, Doubt{Cause: WhichEdition, Papers: idsOf(candidates)}
	}
	return candidates[0], m.checkUsual(candidates[0], student, set, known.Answered)
}

// settles reports whether the paper that was sat is known, and agrees with the set that is named, if one is.
func (k Known) settles(set string) bool {
	isKnown := k.Sat.Paper != nil && k.Sat.ID != MixedPaper
	return isKnown && (set == "" || set == k.Sat.Set)
}

// checkUsual returns a doubt about a paper that no id named, if the row's set is not the one that the student was
// dealt, or if the student's earlier answers are to a paper other than their own. Otherwise the Doubt has no Cause.
func (m *Matcher) checkUsual(p exam.Copy, student *Student, set string, answered exam.Copy) Doubt {
	if own := student.Own(p.Edition); set != "" && own.Paper != nil && own.Set != set {
		return Doubt{Cause: OtherSet, Text: own.Set}
	}
	if set != "" || answered.Paper == nil || answered.ID == MixedPaper {
		return Doubt{}
	}
	if own := student.Own(answered.Edition); own.Paper != nil && !sameQuestions(own, answered) {
		return Doubt{Cause: SatOtherPaper, Papers: []paper.ID{answered.ID}}
	}
	return Doubt{}
}

// namedPaper returns the paper whose id a row gives, or only a doubt if that paper is unknown or another student's.
func (m *Matcher) namedPaper(row *Row, student *Student, edition *exam.Edition) (exam.Copy, Doubt) {
	p, err := m.Exam.Find(row.Paper, cmp.Or(edition, m.Exam.Latest()))
	if err != nil {
		return exam.Copy{}, Doubt{Cause: UnknownPaper, Text: string(row.Paper)}
	}
	// A learning platform deals its papers to anyone.
	if owner := m.Owner(p.Paper); owner != nil && owner != student && row.Questions == nil {
		return exam.Copy{}, Doubt{Cause: OthersPaper, Papers: []paper.ID{p.ID}, Other: owner.ID}
	}
	return p, Doubt{}
}

// setNamed returns the letter of the set that is written in place of a paper id, or "".
func (r *Roster) setNamed(written paper.ID) string {
	letter := exam.SetLetter(written)
	if slices.ContainsFunc(r.Exam.Editions, func(e *exam.Edition) bool { return e.Set(letter) != nil }) {
		return letter
	}
	return ""
}

// paperOfSet returns an edition's paper for a set, or the student's own paper if set is "" or is the student's set.
func (s *Student) paperOfSet(set string, edition *exam.Edition) exam.Copy {
	own := s.Own(edition)
	if set == "" || own.Paper != nil && own.Set == set {
		return own
	}
	return exam.Copy{Paper: edition.Set(set), Edition: edition}
}

// Candidates returns the papers that a row would be for if it were a student's and gave no paper id.
// There is one for each edition that would mark it differently, the latest first.
func (r *Roster) Candidates(row *Row, student *Student) []exam.Copy {
	return r.candidates(student, r.setNamed(row.Paper))
}

func (r *Roster) candidates(student *Student, set string) (papers []exam.Copy) {
	for _, edition := range slices.Backward(r.Exam.Editions) {
		paper := student.paperOfSet(set, edition)
		marksAlike := func(other exam.Copy) bool { return SameMarking(paper, other) }
		if paper.Paper != nil && !slices.ContainsFunc(papers, marksAlike) {
			papers = append(papers, paper)
		}
	}
	return papers
}

// Resolve returns the paper that a teacher means for a row by id, which is a paper's id or a set's letter. With an
// empty id it is made of the row's Questions, or else is the student's own. The result has no Paper if none is known.
func (r *Roster) Resolve(row *Row, student *Student, id paper.ID, edition *exam.Edition) (exam.Copy, error) {
	if row.Questions != nil && (id == "" || id == MixedPaper) {
		paper, _ := r.Compose(row.Questions)
		return paper, nil
	}
	if set := r.setNamed(id); id == "" || set != "" {
		return student.paperOfSet(set, edition), nil
	}
	return r.Exam.Find(id, edition)
}

// Compose returns a paper of the questions that a learning platform drew, or false if any of them is in no edition. The
// paper's edition is the latest that has them all, or else the exam's latest.
func (r *Roster) Compose(ids []question.ID) (exam.Copy, bool) {
	paper := &paper.Paper{ID: MixedPaper}
	home := slices.Clone(r.Exam.Editions)
	for _, id := range ids {
		id = question.ID(strings.ToLower(string(id)))
		lacks := func(e *exam.Edition) bool { return e.Question(id) == nil }
		having := slices.DeleteFunc(slices.Clone(r.Exam.Editions), lacks)
		if len(having) == 0 {
			return exam.Copy{}, false
		}
		paper.Questions, home = append(paper.Questions, *having[len(having)-1].Question(id)), slices.DeleteFunc(home, lacks)
	}
	if len(home) == 0 {
		return exam.Copy{Paper: paper, Edition: r.Exam.Latest()}, true
	}
	return exam.Copy{Paper: paper, Edition: home[len(home)-1]}, true
}

func isMissing(c exam.Copy) bool { return c.Paper == nil }

func idsOf(papers []exam.Copy) []paper.ID {
	ids := make([]paper.ID, len(papers))
	for i, paper := range papers {
		ids[i] = paper.ID
	}
	return ids
}

func sameQuestions(a, b exam.Copy) bool {
	return a.Paper != nil && b.Paper != nil && a.SameQuestions(b.Paper)
}

// SameMarking reports whether two papers have the same questions, marks and scheme, so that all answers score alike.
func SameMarking(a, b exam.Copy) bool {
	sameMarks := func(x, y *question.Part) bool { return x.Marks == y.Marks }
	return sameQuestions(a, b) && a.Edition.Scheme == b.Edition.Scheme && slices.EqualFunc(a.Parts(), b.Parts(), sameMarks)
}
