package gradebook

import (
	"cmp"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
)

// Responses are the answers of all the students who were asked the same question about the same tree.
type Responses struct {
	Part    *question.Part        // as on the first such student's paper
	Paper   *paper.Paper          // that student's
	Label   question.Label        // on that paper
	Answers []Response            // commonest first
	Rubric  []question.RubricItem // with any marks that rulings have changed
}

// Response is an answer, and the students who gave it.
type Response struct {
	Text     string          `json:"text"`
	Verdict  grader.Status   `json:"verdict"`
	Students []paper.Student `json:"students"`
}

// Responses returns the answers to the question with a label on the first paper. There is an element for each tree that
// the question was asked about, and the tree that most students had comes first.
func (c *Class) Responses(label question.Label) []Responses {
	var all []Responses
	place := map[question.Fingerprint]int{}
	for _, r := range c.marked() {
		for i := range r.Report.Results {
			marked := &r.Report.Results[i]
			if r.Unshuffled(marked.Label) != label {
				continue
			}
			if _, listed := place[marked.Part.Fingerprint]; !listed {
				place[marked.Part.Fingerprint] = len(all)
				all = append(all, Responses{
					Part: marked.Part, Paper: r.Paper, Label: marked.Label, Rubric: c.Rubric(r, marked.Label),
				})
			}
			all[place[marked.Part.Fingerprint]].add(marked, r.Student)
		}
	}
	for _, responses := range all {
		slices.SortStableFunc(responses.Answers, func(a, b Response) int { return len(b.Students) - len(a.Students) })
	}
	slices.SortStableFunc(all, func(a, b Responses) int { return cmp.Compare(b.Students(), a.Students()) })
	return all
}

// RulingsOn returns the rulings for the class that hold for a question of the class's edition.
func (c *Class) RulingsOn(label question.Label) []Ruling {
	return filter(c.terms[c.Edition].rulings, func(r Ruling) bool { return r.Question.Covers(label) })
}

// Students counts those who had the question.
func (r Responses) Students() (count int) {
	for _, answer := range r.Answers {
		count += len(answer.Students)
	}
	return count
}

func (r *Responses) add(marked *grader.Result, student paper.Student) {
	text := marked.Shown()
	if chosen, ok := marked.Answer.(question.Choice); ok { // options are in another order on a shuffled paper
		var options []string
		for i, option := range marked.Part.Options {
			if chosen.Has(i) {
				options = append(options, option.Display())
			}
		}
		slices.Sort(options)
		text = strings.Join(options, "; ")
	}
	i := slices.IndexFunc(r.Answers, func(a Response) bool { return a.Text == text && a.Verdict == marked.Verdict() })
	if i < 0 {
		i, r.Answers = len(r.Answers), append(r.Answers, Response{Text: text, Verdict: marked.Verdict()})
	}
	r.Answers[i].Students = append(r.Answers[i].Students, student)
}
