// Package audit checks stored questions: their keys, their repeats, and whether
// they can be answered without working the tree.
package audit

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
	"gametree/solver"
)

// Report is the result of an audit. Its JSON is what audit --json prints.
type Report struct {
	Questions  int `json:"questions"`
	WrongKeys  int `json:"wrong_keys"`
	Duplicates int `json:"duplicates"`
	// Shared counts the questions that an earlier paper of the exam has too. That is no fault.
	Shared int `json:"shared_between_papers"`
	// Unchecked counts the questions that the solver cannot judge: a teacher's own, and those with another program's
	// sentences as options.
	Unchecked    int          `json:"unchecked"`
	Faults       []string     `json:"faults"` // messages for the first listedFaults wrong keys and duplicates
	Kinds        []Tally      `json:"kinds"`
	Forms        []Tally      `json:"forms"`
	Difficulties []Tally      `json:"difficulties"`
	Answers      []KindReport `json:"answers"`
}

// Tally is how often something occurs.
type Tally struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// KindReport is the spread of one kind's answers.
type KindReport struct {
	Kind       string     `json:"kind"`
	Commonest  []Tally    `json:"commonest"`
	Letters    []Tally    `json:"mcq_letters"`
	RightInMSQ []Tally    `json:"msq_right_options"`
	MCQs       int        `json:"mcqs"`
	Blind      []Strategy `json:"blind"` // best first
	Fixed      []Fixed    `json:"fixed"` // under each scheme that gives part of the marks
}

// OK reports whether no key is wrong and no question is a duplicate.
func (r *Report) OK() bool { return r.WrongKeys == 0 && r.Duplicates == 0 }

const listedFaults = 20

func (r *Report) fault(count *int, stored *paper.Numbered, err error) {
	*count++
	if len(r.Faults) < listedFaults {
		r.Faults = append(r.Faults, stored.Place()+": "+err.Error())
	}
}

// Run audits a stream of questions, each of which was solved as it was read.
func Run(questions paper.Stream) (*Report, error) {
	r := &Report{Faults: []string{}, Answers: []KindReport{}}
	kindCounts, forms, difficulties := counter{}, counter{}, counter{}
	byKind := map[question.Kind]*kindAnswers{}
	var all, inPaper, ids question.Fingerprints
	seed := maphash.MakeSeed()
	var paper paper.ID
	for stored, err := range questions {
		if err != nil {
			return nil, err
		}
		if stored.Paper != paper {
			paper, inPaper = stored.Paper, question.Fingerprints{}
		}
		r.Questions++
		difficulties.add(stored.Difficulty().String())
		for _, part := range stored.Parts {
			kindCounts.add(part.Kind.Traits().Name)
			forms.add(part.Form.String())
		}
		switch {
		case !inPaper.Add(stored.Fingerprint):
			repeats := "it repeats an earlier " + stored.KindName() + " question"
			if stored.Tree != nil {
				repeats += " on " + stored.Tree.String()
			}
			r.fault(&r.Duplicates, stored, errors.New(repeats))
		case paper == "" && !ids.Add(question.Fingerprint(maphash.String(seed, string(stored.ID)))):
			r.fault(&r.Duplicates, stored, fmt.Errorf("an earlier question has its id, %.40q: delete that field", stored.ID))
		case paper != "" && !all.Add(stored.Fingerprint):
			r.Shared++
		}
		if !stored.Checkable() {
			r.Unchecked++
		}
		if err := check(&stored.Question); err != nil {
			r.fault(&r.WrongKeys, stored, err)
			continue
		}
		for _, part := range stored.Parts {
			if !part.Solved() || part.HasWordedOptions() { // the generator chose neither the answer nor its place
				continue
			}
			if byKind[part.Kind] == nil {
				byKind[part.Kind] = &kindAnswers{answers: counter{}, letters: counter{}, rights: counter{}}
			}
			byKind[part.Kind].add(&part)
		}
	}
	r.Kinds, r.Forms, r.Difficulties = kindCounts.ranked(), forms.ranked(), difficulties.ranked()
	for _, kind := range kinds.All() {
		if s := byKind[kind]; s != nil {
			r.Answers = append(r.Answers, s.report(kind))
		}
	}
	return r, nil
}

// check returns an error if a stored key is wrong, or if solver.CrossCheck finds that the solver's methods disagree.
func check(q *question.Question) error {
	for i := range q.Parts {
		part := &q.Parts[i]
		isNew := i == 0 || !q.Parts[0].Solved() || part.Changes(q.Parts[0].Problem)
		if isNew && part.Solved() && part.Tree != nil {
			if err := solver.CrossCheck(part.Tree, part.Rules); err != nil {
				return err
			}
		}
	}
	return q.Fault()
}

// counter counts names. It takes no new names after 50,000, so that a bank of any size is audited in little memory;
// the common names have occurred by then.
type counter map[string]int

func (c counter) add(name string) {
	if _, known := c[name]; known || len(c) < 50_000 {
		c[name]++
	}
}

// ranked returns the tallies, largest first.
func (c counter) ranked() []Tally {
	tallies := c.byName()
	slices.SortStableFunc(tallies, func(a, b Tally) int { return b.Count - a.Count })
	return tallies
}

func (c counter) byName() []Tally {
	tallies := make([]Tally, 0, len(c))
	for name, count := range c {
		tallies = append(tallies, Tally{name, count})
	}
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Compare(a.Name, b.Name) })
	return tallies
}
