package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"gametree/grader"
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Statistics sum a class up. They cover the students whose papers were marked, provisionally or not.
type Statistics struct {
	Marked   int     `json:"marked"`
	Max      string  `json:"max"`
	Mean     Figure  `json:"mean"`
	Median   Figure  `json:"median"`
	Lowest   Figure  `json:"lowest"`
	Highest  Figure  `json:"highest"`
	Bins     []Bin   `json:"bins"`
	Shuffled bool    `json:"shuffled,omitempty"` // the papers number their questions differently
	Groups   []Group `json:"groups,omitempty"`   // by set or edition, if there are several

	ByEdition bool              `json:"-"` // students sat editions with other questions
	Questions []QuestionFigures `json:"-"` // of the class's edition
	Causes    []CauseFigures    `json:"-"` // commonest first
}

// Figure is a statistic. It is NaN if it cannot be worked out.
type Figure float64

func (f Figure) String() string {
	if math.IsNaN(float64(f)) {
		return "–"
	}
	return tree.Minus(strconv.FormatFloat(math.Round(float64(f)*100)/100+0, 'f', -1, 64))
}

// MarshalJSON writes the figure as a number, or null.
func (f Figure) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(f)) {
		return []byte("null"), nil
	}
	return fmt.Append(nil, float64(f)), nil
}

// Bin counts the scores from Low up to High. The last bin has its upper end too.
type Bin struct {
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Count int     `json:"count"`
}

// QuestionFigures sum up the answers to one question or part.
type QuestionFigures struct {
	Label  question.Label `json:"label"`
	Item   *question.Item `json:"-"` // as on the first paper
	Ruling grader.Ruling  `json:"-"`
	Right  int            `json:"right"`
	Partly int            `json:"partly"`
	Wrong  int            `json:"wrong"`
	Blank  int            `json:"blank"` // blank or unreadable
	// Facility is the share of students who got it right: the lower, the harder.
	Facility Figure `json:"facility" jsonschema:"nullable"`
	// Discrimination is the correlation between getting it right and the score on the other questions.
	Discrimination Figure `json:"discrimination" jsonschema:"nullable"`

	hits, rests []float64 // for each student: 1 if right, and the score on the other questions
}

// Group sums up the students who sat one set of one edition.
type Group struct {
	Name      string            `json:"name"`
	Students  int               `json:"students"`
	Mean      Figure            `json:"mean"`
	Questions []QuestionFigures `json:"-"`
}

// CauseFigures say how many students made a mistake, and in how many answers.
type CauseFigures struct {
	Mistake           solver.Mistake
	Students, Answers int
	// Student is the first student who made the mistake, and Example their first answer that shows it.
	Student *Result
	Example *grader.Result
}

// Statistics sums the class up.
func (c *Class) Statistics() *Statistics {
	marked := c.marked()
	s := &Statistics{Marked: len(marked), Max: c.Max().String(), Shuffled: c.Edition.Shuffled()}
	if len(marked) == 0 {
		return s
	}
	scores, last := c.scores(marked), len(marked)-1
	s.Lowest, s.Highest, s.Mean = Figure(scores[0]), Figure(scores[last]), Figure(mean(scores))
	s.Median, s.Bins = Figure(scores[last/2]+scores[(last+1)/2])/2, bins(scores, Points(c.Max()).score().Float())
	s.ByEdition = slices.ContainsFunc(marked, func(r *Result) bool {
		return r.Edition.First().ID != marked[0].Edition.First().ID
	})
	s.Questions, s.Groups, s.Causes = c.questionFigures(marked, true), c.groups(marked, s.ByEdition), causes(marked)
	return s
}

// scores returns the scores of some marked students in ascending order, as the gradebook files have them.
func (c *Class) scores(marked []*Result) []float64 {
	scores, most := make([]float64, len(marked)), c.Max()
	for i, r := range marked {
		scores[i] = r.Report.Score.Scaled(r.Report.Max, most).Float()
	}
	slices.Sort(scores)
	return scores
}

// bins returns a histogram of ascending scores, with about 20 bins at most, each 1, 2, 5, 10, 20… marks wide.
func bins(scores []float64, fullMarks float64) []Bin {
	least, most, width := min(0, scores[0]), max(fullMarks, scores[len(scores)-1]), 1.0
	for step := 0; (most-least)/width > 22; step++ {
		width *= [...]float64{2, 2.5, 2}[step%3]
	}
	low := math.Floor(least/width) * width
	bins := make([]Bin, max(1, int(math.Ceil((most-low)/width))))
	for i := range bins {
		bins[i].Low, bins[i].High = low+width*float64(i), low+width*float64(i+1)
	}
	for _, score := range scores {
		bins[min(int((score-low)/width+1e-9), len(bins)-1)].Count++
	}
	return bins
}

// questionFigures sums up the answers to each question of c.Edition, wherever it stood on a student's paper. With
// onlyAlike, it leaves out the answers to another edition's question that is of another kind or form.
func (c *Class) questionFigures(marked []*Result, onlyAlike bool) []QuestionFigures {
	labels := c.Edition.First().Labels()
	all, byLabel := make([]QuestionFigures, len(labels)), map[question.Label]*QuestionFigures{}
	for i, label := range labels {
		all[i] = QuestionFigures{Label: label, Item: &c.Edition.First().Part(label).Item}
		all[i].Ruling, byLabel[label] = c.terms[c.Edition].Ruled[label], &all[i]
	}
	for _, s := range marked {
		total := s.Report.Score.Float()
		for i := range s.Report.Results {
			r := &s.Report.Results[i]
			if q := byLabel[s.Unshuffled(r.Label)]; q != nil && (!onlyAlike || q.isLike(r.Part)) {
				q.add(r, total)
			}
		}
	}
	for _, q := range byLabel {
		q.Facility, q.Discrimination = Figure(mean(q.hits)), Figure(correlation(q.hits, q.rests))
	}
	return all
}

func (q *QuestionFigures) isLike(part *question.Part) bool {
	return part.Kind == q.Item.Kind && part.Form == q.Item.Form
}

// add counts one student's answer, unless it is still unmarked. total is that student's score on the whole paper.
func (q *QuestionFigures) add(r *grader.Result, total float64) {
	hit := 0.0
	switch r.Verdict() {
	case grader.Unmarked:
		return
	case grader.Correct:
		q.Right, hit = q.Right+1, 1
	case grader.PartlyRight:
		q.Partly++
	case grader.Wrong:
		q.Wrong++
	default:
		q.Blank++
	}
	q.hits, q.rests = append(q.hits, hit), append(q.rests, total-r.Score.Float())
}

// groupKey is the edition and the set that a Group's students sat. Either field may be empty.
type groupKey struct {
	edition int
	set     string
}

func (k groupKey) String() string {
	switch {
	case k.set != "" && k.edition != 0:
		return fmt.Sprintf("%s, ed. %d", k.set, k.edition)
	case k.set != "":
		return "Set " + k.set
	case k.edition != 0:
		return fmt.Sprint("Edition ", k.edition)
	}
	return "No set"
}

// groups sums up the students by set, unless there are more than 26 sets, and also by edition if byEdition. It returns
// nil if that makes only one group.
func (c *Class) groups(marked []*Result, byEdition bool) (groups []Group) {
	const mostSets = 26
	members := map[groupKey][]*Result{}
	for _, r := range marked {
		var key groupKey
		if byEdition {
			key.edition = r.Edition.Number
		}
		if r.Edition.Sets() <= mostSets {
			key.set = r.Set
		}
		members[key] = append(members[key], r)
	}
	if len(members) < 2 {
		return nil
	}
	compare := func(a, b groupKey) int { return cmp.Or(a.edition-b.edition, cmp.Compare(a.set, b.set)) }
	for _, key := range slices.SortedFunc(maps.Keys(members), compare) {
		group := members[key]
		average := Figure(mean(c.scores(group)))
		groups = append(groups, Group{key.String(), len(group), average, c.questionFigures(group, false)})
	}
	return groups
}

// causes counts the mistakes that students' whole papers show, commonest first.
func causes(marked []*Result) (all []CauseFigures) {
	last := map[solver.Mistake]*Result{} // who was last counted for each
	for _, s := range marked {
		for j := range s.Report.Results {
			r := &s.Report.Results[j]
			if r.Cause == solver.NoMistake {
				continue
			}
			i := slices.IndexFunc(all, func(f CauseFigures) bool { return f.Mistake == r.Cause })
			if i < 0 {
				i, all = len(all), append(all, CauseFigures{Mistake: r.Cause, Student: s, Example: r})
			}
			all[i].Answers++
			if last[r.Cause] != s {
				all[i].Students, last[r.Cause] = all[i].Students+1, s
			}
		}
	}
	slices.SortStableFunc(all, func(a, b CauseFigures) int { return b.Students - a.Students })
	return all
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// correlation returns Pearson's correlation of xs and ys, or NaN if either is constant.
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
