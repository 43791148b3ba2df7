package history

import (
	"fmt"
	"math"
	"slices"
	"time"

	"gametree/grader"
	"gametree/question"
	"gametree/solver"
	"gametree/templates/terminal"
)

// Progress sums a history up. Its JSON is what progress --json prints.
type Progress struct {
	Tally
	Skipped  int            `json:"skipped"`
	Kinds    []Group        `json:"kinds"`    // weakest first
	Mistakes []MistakeCount `json:"mistakes"` // commonest first
	Trend    []Group        `json:"trend"`    // runs of answers, oldest first
	Days     []Group        `json:"days"`     // oldest first
}

// Tally is how a set of answers went. Skipped questions are not answers.
type Tally struct {
	Answered int     `json:"answered"`
	Correct  int     `json:"correct"`
	Accuracy float64 `json:"accuracy"`
	Seconds  float64 `json:"median_seconds"`
}

// Group is the tally of a kind, a day or a run of answers.
type Group struct {
	Name string `json:"name"`
	Tally
}

// MistakeCount is how many wrong answers a mistake was the likeliest cause of.
type MistakeCount struct {
	Mistake solver.Mistake `json:"name"`
	Count   int            `json:"count"`
	Advice  string         `json:"advice"`
}

func tally(records []Record) Tally {
	t := Tally{Answered: len(records)}
	times := make([]time.Duration, len(records))
	for i, r := range records {
		if times[i] = r.Took; r.Status == grader.Correct {
			t.Correct++
		}
	}
	if slices.Sort(times); len(times) > 0 {
		t.Accuracy = math.Round(1000*float64(t.Correct)/float64(t.Answered)) / 1000
		t.Seconds = math.Round((times[(len(times)-1)/2]+times[len(times)/2]).Seconds()*5) / 10
	}
	return t
}

// groups tallies records by name, in the order in which the names first occur.
func groups(records []Record, name func(i int) string) []Group {
	all, members := []Group{}, map[string][]Record{}
	for i, r := range records {
		if members[name(i)] == nil {
			all = append(all, Group{Name: name(i)})
		}
		members[name(i)] = append(members[name(i)], r)
	}
	for i := range all {
		all[i].Tally = tally(members[all[i].Name])
	}
	return all
}

// Summarise computes the progress. Days are those of the zone.
func Summarise(records []Record, zone *time.Location) Progress {
	const runs = 10
	answers := slices.DeleteFunc(slices.Clone(records), func(r Record) bool { return r.Status == grader.Blank })
	run := 5 * ((len(answers) + 5*runs - 1) / (5 * runs))
	p := Progress{
		Tally: tally(answers), Skipped: len(records) - len(answers), Mistakes: []MistakeCount{},
		Kinds: groups(answers, func(i int) string { return answers[i].Kind.Traits().Name }),
		Days:  groups(answers, func(i int) string { return answers[i].At.In(zone).Format(time.DateOnly) }),
		Trend: groups(answers, func(i int) string { return fmt.Sprintf("%d–%d", i/run*run+1, i/run*run+run) }),
	}
	slices.SortStableFunc(p.Kinds, func(a, b Group) int { return a.Correct*b.Answered - b.Correct*a.Answered })
	for _, m := range solver.Mistakes() {
		count := MistakeCount{Mistake: m, Advice: m.Advice()}
		for _, r := range answers {
			if len(r.Mistakes) > 0 && r.Mistakes[0] == m {
				count.Count++
			}
		}
		if count.Count > 0 {
			p.Mistakes = append(p.Mistakes, count)
		}
	}
	slices.SortStableFunc(p.Mistakes, func(a, b MistakeCount) int { return b.Count - a.Count })
	return p
}

// Headline sums the progress up in a sentence.
func (p *Progress) Headline() string {
	if p.Answered == 0 {
		return "No answers yet."
	}
	return fmt.Sprintf("%d of %d right (%.0f%%), and %d skipped, over %s.", p.Correct, p.Answered,
		100*p.Accuracy, p.Skipped, question.Count(len(p.Days), "day", "days"))
}

// Chart is a titled bar chart.
type Chart struct {
	Title string         `json:"title"`
	Bars  []terminal.Bar `json:"bars"`
}

// Charts returns the charts that the terminal and the web page both show.
func (p *Progress) Charts() []Chart {
	const days, mistakes = 14, 5
	accuracy := func(title string, groups []Group) Chart {
		chart := Chart{Title: title}
		for _, g := range groups {
			chart.Bars = append(chart.Bars, terminal.Bar{Label: g.Name, Share: g.Accuracy, Text: fmt.Sprintf("%.0f%% (%d of %d)", 100*g.Accuracy, g.Correct, g.Answered)})
		}
		return chart
	}
	pace, slips, slowest := Chart{Title: "Time by kind (median)"}, Chart{Title: "Commonest mistakes"}, 1.0
	for _, g := range p.Kinds {
		slowest = max(slowest, g.Seconds)
	}
	for _, g := range p.Kinds {
		pace.Bars = append(pace.Bars, terminal.Bar{Label: g.Name, Share: g.Seconds / slowest, Text: fmt.Sprintf("%.0f s", g.Seconds)})
	}
	for _, m := range p.Mistakes[:min(len(p.Mistakes), mistakes)] {
		slips.Bars = append(slips.Bars, terminal.Bar{Label: m.Mistake.String(), Share: float64(m.Count) / float64(p.Mistakes[0].Count), Text: fmt.Sprintf("×%d. %s", m.Count, m.Advice)})
	}
	charts := []Chart{accuracy("Accuracy by kind, weakest first", p.Kinds), pace, slips, accuracy("Trend, by answers from your first", p.Trend)}
	if len(p.Days) > 1 {
		charts = append(charts, accuracy("Accuracy by day", p.Days[max(0, len(p.Days)-days):]))
	}
	return slices.DeleteFunc(charts, func(chart Chart) bool { return len(chart.Bars) == 0 })
}
