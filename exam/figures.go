package exam

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gametree/grader"
	"gametree/question"
	"gametree/solver"
	"gametree/templates/pdf"
)

// Figures sums the class up. It covers the students whose papers were marked, provisionally or not.
func (c *Class) Figures() pdf.ClassReport {
	f := pdf.ClassReport{
		Heading: c.Edition.Heading, Max: c.Max(), Shuffled: c.Edition.shuffled(),
		Graded: c.Count(Graded), UnderReview: c.Count(UnderReview), Absent: c.Count(Absent),
	}
	var marked []*Standing
	for i := range c.Standings {
		if s := &c.Standings[i]; s.Report != nil {
			marked, f.Scores = append(marked, s), append(f.Scores, s.outOf(f.Max))
		}
	}
	if len(marked) == 0 {
		return f
	}
	slices.Sort(f.Scores)
	f.Mean, f.Median = mean(f.Scores), (f.Scores[(len(marked)-1)/2]+f.Scores[len(marked)/2])/2
	f.Questions, f.Causes = c.questionFigures(marked, true), causes(marked)
	if questionsChanged(marked) {
		f.Edition = c.Edition.Number
	}
	for _, group := range groups(marked) {
		f.Groups = append(f.Groups, pdf.GroupFigures{
			Name: group.name, Students: len(group.members), Mean: meanScore(group.members, f.Max),
			Questions: c.questionFigures(group.members, false),
		})
	}
	return f
}

// questionFigures sums up each of the edition's questions, wherever it stood on a student's paper.
// Where only alike ones count, it leaves out another edition's question of another kind or form.
func (c *Class) questionFigures(marked []*Standing, onlyAlike bool) []pdf.QuestionFigures {
	first := &c.Edition.Papers[0]
	labels, place := first.Labels(), map[question.Label]int{}
	all := make([]pdf.QuestionFigures, len(labels))
	for i, part := range first.Parts() {
		all[i] = pdf.QuestionFigures{Label: labels[i], Item: &part.Item, Ruling: c.terms.ruling(labels[i])}
		place[labels[i]] = i
	}
	right, rest := make([][]float64, len(all)), make([][]float64, len(all))
	for _, s := range marked {
		total := s.Report.Score.Float()
		for j := range s.Report.Results {
			r := &s.Report.Results[j]
			i, listed := place[s.Unshuffled(r.Label)]
			if !listed || onlyAlike && (r.Part.Kind != all[i].Item.Kind || r.Part.Form != all[i].Item.Form) {
				continue
			}
			hit := 0.0
			if r.Verdict() == grader.Correct {
				hit = 1
			}
			all[i].Counts[r.Verdict()]++
			right[i], rest[i] = append(right[i], hit), append(rest[i], total-r.Score.Float())
		}
	}
	for i := range all {
		all[i].Facility, all[i].Discrimination = mean(right[i]), correlation(right[i], rest[i])
	}
	return all
}

// group is the students who sat one set of one edition.
type group struct {
	name    string
	members []*Standing
}

// groups divides the students by set and edition.
// It returns nothing if they are all alike, or if sets are too many to compare.
func groups(marked []*Standing) []group {
	const mostSets = 26
	set := func(s *Standing) string {
		if len(s.Edition.sets) > mostSets {
			return ""
		}
		return s.Set
	}
	compare := func(a, b *Standing) int {
		return cmp.Or(cmp.Compare(a.Edition.Number, b.Edition.Number), cmp.Compare(set(a), set(b)))
	}
	sorted := slices.SortedStableFunc(slices.Values(marked), compare)
	editions := questionsChanged(sorted)
	if !editions {
		compare = func(a, b *Standing) int { return cmp.Compare(set(a), set(b)) }
		slices.SortStableFunc(sorted, compare)
	}
	var all []group
	for i, s := range sorted {
		if i == 0 || compare(sorted[i-1], s) != 0 {
			all = append(all, group{name: groupName(set(s), s.Edition, editions)})
		}
		all[len(all)-1].members = append(all[len(all)-1].members, s)
	}
	if len(all) < 2 {
		return nil
	}
	return all
}

// questionsChanged reports whether the editions that were sat differ in more than their rosters.
func questionsChanged(marked []*Standing) bool {
	first := marked[0].Edition.Papers[0].ID
	return slices.ContainsFunc(marked, func(s *Standing) bool { return s.Edition.Papers[0].ID != first })
}

func groupName(set string, edition *Edition, editions bool) string {
	switch {
	case set != "" && editions:
		return fmt.Sprintf("%s, ed. %d", set, edition.Number)
	case set != "":
		return "Set " + set
	case editions:
		return fmt.Sprint("Edition ", edition.Number)
	}
	return "No set"
}

// causes counts the mistakes that students' whole papers show, commonest first.
func causes(marked []*Standing) []pdf.CauseFigures {
	var all []pdf.CauseFigures
	last := map[int]*Standing{} // who was last counted for each
	for _, s := range marked {
		for j := range s.Report.Results {
			r := &s.Report.Results[j]
			cause := r.Cause
			if cause == solver.NoMistake {
				continue
			}
			i := slices.IndexFunc(all, func(f pdf.CauseFigures) bool { return f.Mistake == cause })
			if i < 0 {
				i, all = len(all), append(all, pdf.CauseFigures{Mistake: cause, Student: s.Student, Label: r.Label})
			}
			all[i].Answers++
			if last[i] != s {
				all[i].Students, last[i] = all[i].Students+1, s
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pdf.CauseFigures) int { return b.Students - a.Students })
	return all
}

// outOf returns a marked student's score as the gradebook has it.
func (s *Standing) outOf(most question.Marks) float64 {
	return s.Report.Score.Scaled(s.Report.Max, most).Float()
}

func meanScore(marked []*Standing, most question.Marks) float64 {
	scores := make([]float64, len(marked))
	for i, s := range marked {
		scores[i] = s.outOf(most)
	}
	return mean(scores)
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

func correlation(xs, ys []float64) float64 {
	meanX, meanY := mean(xs), mean(ys)
	var xy, xx, yy float64
	for i := range xs {
		x, y := xs[i]-meanX, ys[i]-meanY
		xy, xx, yy = xy+x*y, xx+x*x, yy+y*y
	}
	if xx < 1e-9 || yy < 1e-9 {
		return math.NaN()
	}
	return xy / math.Sqrt(xx*yy)
}
