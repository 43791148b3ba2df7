package match

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gametree/exam"
	"gametree/question"
	"gametree/question/paper"
)

// A row is doubted when its answers fit some other list of keys far better than chance allows.
//
// The evidence for a list is how much likelier the answers are if the student worked from it, with any
// ability, than if they agree with it only by chance. For a list that the student never saw that ratio
// averages 1 or less, so it passes a bar of B at most once in B. With N lists to try, the bar is N times higher.
// In practice it does so far less often.
const bar = 30

// written is one of a row's answers that is not blank.
type written struct {
	place  int // the index of its part on the paper
	text   string
	right  bool    // on the student's own paper
	chance float64 // the probability that it is the key of a question that the student never saw
	alike  int     // how many of the paper's parts have the same form as its part
}

// written returns a row's answers that are not blank, except to parts marked by hand. The caller sets each chance.
func (r *Row) written(paper *paper.Paper) (all []written) {
	parts, forms := paper.Parts(), map[question.Form]int{}
	for _, part := range parts {
		forms[part.Form]++
	}
	for place, label := range paper.Labels() {
		part, text := parts[place], r.Answers[label]
		if part.IsBlank(text) || part.ByHand() {
			continue
		}
		w := written{place: place, text: bare(text), alike: forms[part.Form]}
		if answer, err := part.Read(text); err == nil {
			w.text, w.right = bare(answer.String()), question.Accepted(part.Key, answer)
		}
		all = append(all, w)
	}
	return all
}

// Fit returns how many of the row's answers are right on a paper, and how many are neither blank nor marked by hand.
func (r *Row) Fit(paper *paper.Paper) (right, answers int) {
	all := r.written(paper)
	_, right = weigh(all, func(w written) bool { return w.right })
	return right, len(all)
}

// chance estimates the probability that w is the key of an unseen question, from how often the exam's other keys are
// that answer. With few keys it errs on the high side: sets are made to differ in their keys, so a wrong option or
// count is often right for the next set.
func (k *Keys) chance(w written, part *question.Part) float64 {
	const manyLists = 20
	share := func(count, of int) float64 { return float64(max(0, count-1)) / float64(of+1) }
	alike := k.alike[kindKey{part.Kind, part.Form, ""}]
	_, err := strconv.Atoi(w.text)
	option, count := len(w.text) == 1 && err != nil, err == nil && !k.wide[part.Kind]
	least := 1.0 / 25
	switch {
	case part.Form == question.MSQ:
		least = 1.0 / 8
	case (option || count) && len(k.lists) >= manyLists:
		least = 1.0 / 4
	case option:
		least = 1.0 / 3
	case count:
		least = 1.0 / 2
	}
	inPlace := share(len(k.holders[placedKey{w.place, w.text}]), len(k.lists))
	ofKind := share(k.alike[kindKey{part.Kind, part.Form, w.text}], alike)
	return max(least, inPlace, ofKind)
}

// evidence counts the answers that agree with one list of keys (hits), and sums -log(chance) over them (gain). An
// answer that misses the list adds no gain, so a chance that is put too high can only weaken the evidence.
type evidence struct {
	hits int
	gain float64
}

func (e *evidence) hit(chance float64) { e.hits, e.gain = e.hits+1, e.gain-math.Log(chance) }

// weight returns the logarithm of the likelihood ratio described at bar, for a row with this many answers.
func (e evidence) weight(answers int) float64 {
	// Over all abilities, so many hits in a given order have the chance hits! misses! / (answers+1)!.
	hits, _ := math.Lgamma(float64(e.hits + 1))
	misses, _ := math.Lgamma(float64(answers - e.hits + 1))
	all, _ := math.Lgamma(float64(answers + 2))
	return e.gain + hits + misses - all
}

// weigh returns evidence.weight for a list of keys, and how many answers agree with the list, as told by agrees.
func weigh(answers []written, agrees func(written) bool) (float64, int) {
	var e evidence
	for _, w := range answers {
		if agrees(w) {
			e.hit(w.chance)
		}
	}
	return e.weight(len(answers)), e.hits
}

// check returns a doubt and true if a row's answers fit another paper, or another order, far better than its paper p.
// The likely papers are the few that the student could well have sat, and so have a lower bar.
func (k *Keys) check(row *Row, p exam.Copy, likely []exam.Copy) (Doubt, bool) {
	own, known := k.listOf[p.Paper]
	if !known || row.Questions != nil {
		return Doubt{}, false
	}
	answers, parts := row.written(p.Paper), p.Parts()
	for i, w := range answers {
		answers[i].chance = k.chance(w, parts[w.place])
	}
	weight, right := weigh(answers, func(w written) bool { return w.right })
	if right == len(answers) {
		return Doubt{}, false
	}
	floor := max(0, weight) // a weak student's answers fit their own paper no better than chance
	if other, hits := k.otherPaper(own, likely, answers, floor); hits > right {
		return Doubt{Cause: FitsOtherPaper, Papers: []paper.ID{other}, Count: hits, Against: right}, true
	}
	hits := otherOrder(k.lists[own].keys, answers, floor)
	return Doubt{Cause: FitsOtherOrder, Count: hits, Against: right}, hits > right
}

// otherPaper returns the paper that the answers fit best and how many it makes right, or "" and 0 if none passes its
// bar. own is the index in k.lists of the row's paper, and floor is the weight from which the bar is measured.
func (k *Keys) otherPaper(own int, likely []exam.Copy, answers []written, floor float64) (paper.ID, int) {
	found := make([]evidence, len(k.lists))
	for _, w := range answers {
		gain := -math.Log(w.chance)
		for _, list := range k.holders[placedKey{w.place, w.text}] {
			found[list].hits, found[list].gain = found[list].hits+1, found[list].gain+gain
		}
	}
	likelyIDs := map[int]paper.ID{} // by list
	for _, paper := range likely {
		if list := k.listOf[paper.Paper]; list != own {
			likelyIDs[list] = paper.ID
		}
	}
	best, hits, margin := paper.ID(""), 0, 0.0
	for list, e := range found {
		if e.gain < floor+math.Log(bar) || list == own || len(k.lists[list].keys) != len(k.lists[own].keys) {
			continue
		}
		paper, tried := k.lists[list].paper, len(k.lists)-1
		if id, ok := likelyIDs[list]; ok {
			paper, tried = id, len(likelyIDs)
		}
		if over := e.weight(len(answers)) - floor - math.Log(float64(bar*tried)); over > margin {
			best, hits, margin = paper, e.hits, over
		}
	}
	return best, hits
}

// otherOrder returns how many answers are right in another order of the keys, or 0 if no order passes its bar.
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
