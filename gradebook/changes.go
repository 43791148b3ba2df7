package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// total is a student's result, as far as a change to it is worth listing.
type total struct {
	ID     string   `json:"id"`
	Name   string   `json:"name,omitempty"`
	Status Status   `json:"status"`
	Score  string   `json:"score,omitempty"`
	Max    string   `json:"max,omitempty"`
	Paper  paper.ID `json:"paper,omitempty"`
	Entry  int      `json:"entry,omitempty"` // the one that counts
}

func (t total) String() string {
	switch {
	case t.ID == "":
		return "(not listed)"
	case t.Status == Graded:
		return t.Score
	}
	return strings.TrimSpace(t.Score + " (" + string(t.Status) + ")")
}

func (c *Class) totals() []total {
	totals := make([]total, len(c.Results))
	for i, s := range c.Summaries() {
		totals[i] = total{ID: s.ID, Name: s.Name, Status: s.Status, Max: string(s.Max), Paper: s.Paper, Entry: s.Entry}
		if s.Score != nil {
			totals[i].Score = s.Score.String()
		}
	}
	return totals
}

// Change is a student whose result or whose answers are not what they were.
type Change struct {
	ID, Name      string
	Before, After string // such as "7.5", "4 (review)" or "(absent)"
	// Replaced is the entry that counted before, if By has taken its place with other answers.
	Replaced, By *Entry
}

func (c Change) String() string {
	who := strings.Join(slices.Compact([]string{c.ID, c.Name}), " ")
	text := fmt.Sprintf("%s: %s → %s", strings.TrimSpace(who), c.Before, c.After)
	if c.Replaced == nil {
		return text
	}
	text += fmt.Sprintf(", as %s takes the place of %s", c.By.Title(), c.Replaced.Title())
	emptied := 0
	for label, answer := range c.By.Answers {
		if answer == "" && c.By.Scan == nil && !question.IsBlank(c.Replaced.Answers[label]) {
			emptied++
		}
	}
	if emptied > 0 {
		text += " and is empty for " + question.Count(emptied, "question", "questions") + " that it answered"
	}
	return text
}

// changesSince compares the class with earlier totals. With none, nothing is known to have changed.
func (c *Class) changesSince(before []total) (changes []Change) {
	was, renamed := map[string]total{}, map[int]total{}
	for _, t := range before {
		was[t.ID] = t
		if c.history.find(t.ID) == nil && t.Entry != 0 { // a class list can give a student another id
			renamed[t.Entry] = t
		}
	}
	for _, now := range c.totals() {
		old := cmp.Or(was[now.ID], renamed[now.Entry], total{Status: Absent})
		if change, changed := c.compare(old, now); changed && before != nil {
			changes = append(changes, change)
		}
		delete(was, old.ID)
	}
	for _, t := range before {
		if _, gone := was[t.ID]; gone && t.Status != Absent {
			changes = append(changes, Change{ID: t.ID, Name: t.Name, Before: t.String(), After: total{}.String()})
		}
	}
	return changes
}

func (c *Class) compare(old, now total) (Change, bool) {
	otherPaper := old.Paper != "" && now.Paper != "" && old.Paper != now.Paper
	if otherPaper && old.Max != now.Max {
		old.Score, now.Score = old.Score+" of "+old.Max, now.Score+" of "+now.Max
	}
	change := Change{ID: now.ID, Name: now.Name, Before: old.String(), After: now.String()}
	if !c.record.lacksEntry(old.Entry) && now.Entry != 0 {
		if replaced, by := c.Entries[old.Entry-1], c.Entries[now.Entry-1]; replaced.spelledAnswers() != by.spelledAnswers() {
			change.Replaced, change.By = replaced, by
		}
	}
	bothAbsent := old.Status == Absent && now.Status == Absent
	return change, change.Before != change.After && !bothAbsent || change.Replaced != nil
}
