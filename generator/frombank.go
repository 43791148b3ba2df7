package generator

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gametree/question"
	"gametree/question/paper"
	"gametree/solver"
)

// PapersFrom makes the papers from stored questions, none of which is used twice.
func PapersFrom(bank paper.Stream, request Request) ([]paper.Paper, error) {
	if err := paper.CheckSize(request.Papers, request.Count()); err != nil {
		return nil, err
	}
	// The sample is larger than the papers, to leave a choice of kinds and of questions that are alike.
	size := (400 + 4*request.Count()) * request.Papers
	if request.Reserve.SelfCheck {
		size *= reserveShare
	}
	samples := make([]*Sample, len(request.Sections))
	unfit, stored := false, 0
	for i, section := range request.Sections {
		samples[i] = NewSample(section.Spec, min(size, paper.MaxQuestions), request.Seed)
		samples[i].usable = func(q *question.Question) bool {
			if q.Tree == nil && !q.Checkable() { // a teacher wrote it, and no spec can ask for it
				return false
			}
			fits := request.checkTree(q.Tree) == nil
			unfit = unfit || !fits
			answerable := request.fitsAnswerSheet(&section.Spec, q) || section.Spec.requiresWritten(q)
			return fits && answerable && !request.Exclude.Has(q)
		}
	}
	for record, err := range bank {
		if err != nil {
			return nil, err
		}
		stored++
		for _, sample := range samples {
			sample.Offer(&record.Question)
		}
	}
	return request.build(context.Background(), func(b *builder, i int) error {
		if unfit {
			b.note("the bank's trees that are too large to print were passed over")
		}
		return b.drawFrom(samples[i], request.Sections[i], stored < largeSupply)
	})
}

// requiresWritten reports whether the spec wants a question even if it does not fit the answer sheet: the spec lists
// parts, or names the question's kind, which has no form with options.
func (s *Spec) requiresWritten(q *question.Question) bool {
	kind := q.Parts[0].Kind
	return len(s.Parts) > 0 || s.names(kind) && !slices.ContainsFunc(kind.Traits().Forms, question.Form.HasOptions)
}

// drawFrom fills a section from a sample of a bank. scarce says that the bank is too small for the Reserve to divide.
func (b *builder) drawFrom(sample *Sample, section Section, scarce bool) error {
	pool := slices.DeleteFunc(slices.Clone(sample.Questions()), func(q *question.Question) bool {
		return b.used.Has(q.Fingerprint) || !b.Reserve.allows(q, scarce)
	})
	rows := rowsOf(pool, b.Papers, section.Count)
	if len(rows) < section.Count && b.Papers == 1 {
		return shortage(fmt.Errorf("%s the specification, and %d were asked for",
			question.Count(len(rows), "distinct question matches", "distinct questions match"), section.Count))
	} else if len(rows) < section.Count {
		return shortage(fmt.Errorf("%d matched papers need %[1]d questions alike in kind, form, shape and effort "+
			"for each place, and there are enough for %d of the %d places", b.Papers, len(rows), section.Count))
	}
	for _, row := range rows {
		for paper, q := range row.questions {
			drawn := *q
			drawn.Own = keptAsItIs(q)
			b.deal(paper, drawn, &section)
		}
		b.noteCopyable(&row.answerCounts, "the bank has too few others")
	}
	return nil
}

// matchKey is equal for questions that can stand in the same place of matched papers.
type matchKey struct {
	parts  string
	rules  solver.Rules
	shape  string
	effort Range
}

func matchKeyOf(q *question.Question) matchKey {
	var parts []byte
	for i := range q.Parts {
		part := &q.Parts[i]
		parts = fmt.Appendln(parts, part.Kind.Traits().Name, part.Form, part.Difficulty, part.Marks)
	}
	if q.Tree == nil {
		return matchKey{parts: string(parts)}
	}
	return matchKey{string(parts), q.Rules, shapeKey(q.Tree.Shape), effortBand(q)}
}

// row is the questions for one place in the papers, one for each paper.
type row struct {
	answerCounts
	questions []*question.Question
}

// group is stored questions with one matchKey.
type group struct {
	left []*question.Question // the questions that are in no row yet
	next row                  // the row that the group gives next
	rows int                  // how many rows the group has given
}

// prepare fills g.next, which falls short of papers if the group runs out. For each paper it takes, of the first few
// questions left, the one whose answer is rarest in the row so far.
func (g *group) prepare(papers int) {
	const look = 50
	g.next = row{}
	for len(g.next.questions) < papers && len(g.left) > 0 {
		best := 0
		for i := 1; i < min(look, len(g.left)) && g.next.commonest(g.left[best]) > g.next.count/enoughVariety; i++ {
			if g.next.commonest(g.left[i]) < g.next.commonest(g.left[best]) {
				best = i
			}
		}
		g.left[0], g.left[best] = g.left[best], g.left[0]
		g.next.add(g.left[0])
		g.next.questions, g.left = append(g.next.questions, g.left[0]), g.left[1:]
	}
}

// rowsOf returns up to count rows of matching questions, easiest first. Kinds and difficulties take turns, and a row
// with the same answer on most papers is used only if there is no other.
func rowsOf(pool []*question.Question, papers, count int) []row {
	var groups []*group
	byLikeness := map[matchKey]*group{}
	for _, q := range pool {
		key := matchKeyOf(q)
		if byLikeness[key] == nil {
			byLikeness[key] = &group{}
			groups = append(groups, byLikeness[key])
		}
		byLikeness[key].left = append(byLikeness[key].left, q)
	}
	for _, g := range groups {
		g.prepare(papers)
	}
	var rows []row
	var taken rotation
	for len(rows) < count {
		groups = slices.DeleteFunc(groups, func(g *group) bool { return len(g.next.questions) < papers })
		if len(groups) == 0 {
			break
		}
		g := cheapest(groups, func(g *group) []int {
			return slices.Concat([]int{oneIf(g.next.copyable())}, taken.uses(categoryOf(g.next.questions[0])), []int{g.rows})
		})
		taken = append(taken, categoryOf(g.next.questions[0]))
		rows, g.rows = append(rows, g.next), g.rows+1
		g.prepare(papers)
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Compare(a.questions[0].Difficulty(), b.questions[0].Difficulty())
	})
	return rows
}
