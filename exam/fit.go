package exam

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gametree/grader"
	"gametree/question"
)

// A row is doubted when its answers fit some other list of keys far better than chance allows.
//
// The evidence for a list is how much likelier the answers are if the student worked from it, with any
// ability, than if they agree with it only by chance. For a list that the student never saw that ratio
// averages 1 or less, so it passes a bar of B at most once in B. With N lists to try, the bar is N times higher.
// In practice it does so far less often.
const bar = 30

// written is an answer that is not blank.
type written struct {
	place  int
	text   string
	right  bool    // on the student's own paper
	chance float64 // that it is the key of a question that the student never saw
	alike  int     // how many of the paper's questions could have it for a key
}

func (f *fitter) written(report *grader.Report) []written {
	forms := map[question.Form]int{}
	for i := range report.Results {
		forms[report.Results[i].Part.Form]++
	}
	var all []written
	for place := range report.Results {
		r := &report.Results[place]
		if r.Status == grader.Blank {
			continue
		}
		w := written{place: place, text: bare(r.Typed), right: r.Status == grader.Correct, alike: forms[r.Part.Form]}
		if r.Answer != nil {
			w.text = bare(r.Answer.String())
		}
		w.chance = f.chance(w, r.Part)
		all = append(all, w)
	}
	return all
}

// chance goes by how often the exam's other keys are this answer. Where it has few, it errs on the high side:
// sets are made to differ in their keys, so a wrong option or count is often right for the next set.
func (f *fitter) chance(w written, part *question.Part) float64 {
	const manyLists = 20
	share := func(count, of int) float64 { return float64(max(0, count-1)) / float64(of+1) }
	alike := f.alike[kindKey{part.Kind, part.Form, ""}]
	_, err := strconv.Atoi(w.text)
	option, count := len(w.text) == 1 && err != nil, err == nil && !f.wide[part.Kind]
	least := 1.0 / 25
	switch {
	case part.Form == question.MSQ:
		least = 1.0 / 8
	case (option || count) && len(f.lists) >= manyLists:
		least = 1.0 / 4
	case option:
		least = 1.0 / 3
	case count:
		least = 1.0 / 2
	}
	inPlace := share(len(f.holders[placedKey{w.place, w.text}]), len(f.lists))
	ofKind := share(f.alike[kindKey{part.Kind, part.Form, w.text}], alike)
	return max(least, inPlace, ofKind)
}

// evidence gathers the logarithm of the ratio for one list of keys. An answer that misses
// the list gains it nothing, so a chance that is put too high can only weaken the evidence.
type evidence struct {
	hits int
	gain float64
}

func (e *evidence) hit(chance float64) { e.hits, e.gain = e.hits+1, e.gain-math.Log(chance) }

// weight returns the logarithm of the ratio, for so many answers in all.
func (e evidence) weight(answers int) float64 {
	// Over all abilities, so many hits in a given order have the chance hits! misses! / (answers+1)!.
	hits, _ := math.Lgamma(float64(e.hits + 1))
	misses, _ := math.Lgamma(float64(answers - e.hits + 1))
	all, _ := math.Lgamma(float64(answers + 2))
	return e.gain + hits + misses - all
}

// weigh returns the weight of the evidence for keys that agree with some of the answers, and with how many.
func weigh(answers []written, agrees func(written) bool) (float64, int) {
	var e evidence
	for _, w := range answers {
		if agrees(w) {
			e.hit(w.chance)
		}
	}
	return e.weight(len(answers)), e.hits
}

// check flags an entry whose answers fit other keys than those that they were marked by.
func (f *fitter) check(s *sitting, report *grader.Report, r *roll) {
	own, known := f.listOf[s.sat.Paper]
	if !known || s.assigned() || s.Questions != nil || s.Perhaps != "" {
		return
	}
	answers := f.written(report)
	weight, right := weigh(answers, func(w written) bool { return w.right })
	if right == len(answers) {
		return
	}
	floor := max(0, weight) // a weak student's answers fit their own paper no better than chance
	if other, hits := f.otherPaper(s, answers, floor); hits > right {
		if scoresOtherwise(report, other) {
			s.doubtPaper(other, r.owners[other.Paper], hits, right, len(report.Results))
		}
	} else if hits := otherOrder(f.lists[own].keys, answers, floor); hits > right {
		const text = "%d of its answers are right for this paper's questions in another order, and %d as they stand"
		s.flag(FitsOtherOrder, text, hits, right)
	}
}

// scoresOtherwise reports whether another paper differs from a report's in a question that is not dropped or awarded.
func scoresOtherwise(report *grader.Report, other Copy) bool {
	for i, part := range other.Parts() {
		if r := &report.Results[i]; r.Part.ID != part.ID && r.Ruling != grader.Dropped && r.Ruling != grader.Awarded {
			return true
		}
	}
	return false
}

// otherPaper returns the paper that the answers fit best, if that passes its bar, and how many of them it makes right.
func (f *fitter) otherPaper(s *sitting, answers []written, floor float64) (Copy, int) {
	found := make([]evidence, len(f.lists))
	for _, w := range answers {
		var one evidence
		one.hit(w.chance)
		for _, list := range f.holders[placedKey{w.place, w.text}] {
			found[list].hits, found[list].gain = found[list].hits+1, found[list].gain+one.gain
		}
	}
	own := f.listOf[s.sat.Paper]
	theirs := map[int]Copy{} // the student's papers in the other editions
	for _, edition := range f.editions {
		c := s.counterpart(edition)
		if c.Paper != nil && f.listOf[c.Paper] != own {
			theirs[f.listOf[c.Paper]] = c
		}
	}
	best, hits, margin := Copy{}, 0, 0.0
	for list, e := range found {
		if e.gain < floor+math.Log(bar) || list == own || len(f.lists[list].keys) != len(f.lists[own].keys) {
			continue
		}
		c, tried := f.lists[list].Copy, len(f.lists)-1
		if edition, ok := theirs[list]; ok {
			c, tried = edition, len(theirs)
		}
		if over := e.weight(len(answers)) - floor - math.Log(float64(bar*tried)); over > margin {
			best, hits, margin = c, e.hits, over
		}
	}
	return best, hits
}

func (s *sitting) doubtPaper(other Copy, owner *seat, hits, right, all int) {
	what, theirs := "paper "+string(other.ID), slices.Contains(s.seat.papers, other)
	switch {
	case other.Edition != s.sat.Edition && (theirs || other.Student == nil):
		what += ", of edition " + strconv.Itoa(other.Edition.Number)
	case other.Set != "":
		what = "set " + other.Set
	case other.Student != nil:
		what += ", which is student " + other.Student.ID + "'s"
	}
	f := s.flag(FitsOtherPaper, "%d of its %d answers are right for %s, and %d for paper %s, by which it was marked",
		hits, all, what, right, s.sat.ID)
	sat := s.assigning(s.seat)
	sat.Paper = other.ID
	f.Choices = append([]Ruling{sat}, s.choices()...)
	if owner != nil && !theirs && other.Set == "" {
		s.stray, s.suspects, s.fits = true, append(s.suspects, owner), other
		sat.Student = owner.student.ID
		f.Choices = slices.Insert(f.Choices, 0, sat)
	}
}

// otherOrder returns how many answers are right in another order of the keys, if that passes its bar.
func otherOrder(keys [][]string, answers []written, floor float64) int {
	n := len(keys)
	alphabetical := make([]int, n) // as a platform sorts them: 1, 10, 2, 3…
	for i := range alphabetical {
		alphabetical[i] = i
	}
	slices.SortFunc(alphabetical, func(a, b int) int { return cmp.Compare(strconv.Itoa(a+1), strconv.Itoa(b+1)) })
	usual := []func(int) int{
		func(i int) int { return (i + 1) % n }, func(i int) int { return (i + n - 1) % n },
		func(i int) int { return n - 1 - i }, func(i int) int { return alphabetical[i] },
	}
	for _, from := range usual {
		weight, hits := weigh(answers, func(w written) bool { return slices.Contains(keys[from(w.place)], w.text) })
		if weight-floor > math.Log(float64(bar*len(usual))) {
			return hits
		}
	}
	// In any order at all, an answer has a chance at each question of its form.
	anywhere, used := slices.Clone(answers), make([]bool, n)
	for i, w := range anywhere {
		anywhere[i].chance = 1 - math.Pow(1-w.chance, float64(w.alike))
	}
	weight, hits := weigh(anywhere, func(w written) bool {
		for place := range keys {
			if !used[place] && slices.Contains(keys[place], w.text) {
				used[place] = true
				return true
			}
		}
		return false
	})
	if weight-floor > math.Log(bar) {
		return hits
	}
	return 0
}
