package exam

import (
	"strings"

	"gametree/question"
)

// result is a student's standing, as far as a change to it is worth listing.
type result struct {
	id, name string
	state    State
	score    string // empty if there is none
	max      question.Marks
	edition  string
	entry    *Entry
}

func (r result) String() string {
	switch {
	case r.id == "":
		return "(not listed)"
	case r.state == Graded:
		return r.score
	}
	return strings.TrimSpace(r.score + " (" + r.state.String() + ")")
}

func (c *Class) results() []result {
	results := make([]result, len(c.Standings))
	for i, s := range c.Standings {
		results[i] = result{id: s.Student.ID, name: s.Student.Name, state: s.State, entry: s.Entry}
		if s.Report != nil {
			results[i].score, results[i].max = s.Report.Score.String(), s.Report.Max
			results[i].edition = s.Edition.digest
		}
	}
	return results
}

// Change is a student whose result or whose answers are not what they were.
type Change struct {
	ID, Name      string
	Before, After string // such as "7.5", "4 (review)" or "(absent)"
	// Replaced is the entry that counted before, if By has taken its place with other answers.
	Replaced, By *Entry
}

func changes(before, after []result) []Change {
	was, is := map[string]result{}, map[string]bool{}
	for _, r := range before {
		was[r.id] = r
	}
	var all []Change
	for _, r := range after {
		old := was[r.id]
		if old.score != "" && r.score != "" && old.max != r.max && old.edition != r.edition && old.edition != "" {
			old.score, r.score = old.score+" of "+old.max.String(), r.score+" of "+r.max.String()
		}
		c := Change{ID: r.id, Name: r.name, Before: old.String(), After: r.String()}
		if old.entry != nil && r.entry != nil && old.entry != r.entry && !sameCells(old.entry, r.entry) {
			c.Replaced, c.By = old.entry, r.entry
		}
		if c.Before != c.After || c.Replaced != nil {
			all = append(all, c)
		}
		is[r.id] = true
	}
	for _, r := range before {
		if !is[r.id] {
			all = append(all, Change{ID: r.id, Name: r.name, Before: r.String(), After: result{}.String()})
		}
	}
	return all
}
