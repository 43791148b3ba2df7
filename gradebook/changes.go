package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// total is a student's result in brief. The record stores totals, so that the next change can list what it altered.
type total struct {
	ID     string   `json:"id"`
	Name   string   `json:"name,omitempty"`
	Status Status   `json:"status"`
	Score  string   `json:"score,omitempty"`
	Max    string   `json:"max,omitempty"`
	Paper  paper.ID `json:"paper,omitempty"`
	Entry  int      `json:"entry,omitempty"` // the number of the entry that counts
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
	ID       string
	Replaced bool // an entry with other answers has replaced the entry that counted
	Text     string
}

// String names the student, and gives their results before and after, such as "4 (review) → 7.5".
func (c Change) String() string { return c.Text }

func newChange(student, old, now total) Change {
	who := strings.TrimSpace(strings.Join(slices.Compact([]string{student.ID, student.Name}), " "))
	return Change{ID: student.ID, Text: fmt.Sprintf("%s: %s → %s", who, old, now)}
}

// changesSince lists the students whose results differ from the earlier totals. It returns nil if before is nil.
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
			changes = append(changes, newChange(t, t, total{}))
		}
	}
	return changes
}

func (c *Class) compare(old, now total) (Change, bool) {
	otherPaper := old.Paper != "" && now.Paper != "" && old.Paper != now.Paper
	if otherPaper && old.Max != now.Max {
		old.Score, now.Score = old.Score+" of "+old.Max, now.Score+" of "+now.Max
	}
	change := newChange(now, old, now)
	if !c.record.lacksEntry(old.Entry) && now.Entry != 0 {
		if replaced, by := c.Entries[old.Entry-1], c.Entries[now.Entry-1]; replaced.spelledAnswers() != by.spelledAnswers() {
			change.Replaced, change.Text = true, change.Text+wordReplacement(replaced, by)
		}
	}
	bothAbsent := old.Status == Absent && now.Status == Absent
	return change, old.String() != now.String() && !bothAbsent || change.Replaced
}

func wordReplacement(replaced, by *Entry) string {
	text := fmt.Sprintf(", as %s takes the place of %s", by.Title(), replaced.Title())
	emptied := filter(by.Labels(), func(label question.Label) bool {
		return by.Answers[label] == "" && !question.IsBlank(replaced.Answers[label])
	})
	if by.Scan == nil && len(emptied) > 0 {
		text += " and is empty for " + question.Count(len(emptied), "question", "questions") + " that it answered"
	}
	return text
}
