package practice

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"gametree/grader"
	"gametree/question"
)

// Progress sums a student's work up. Its JSON is what progress --json prints.
type Progress struct {
	Tally
	Skipped    int            `json:"skipped"`
	Unreadable int            `json:"unreadable"` // answers that were handed in and could not be read
	Kinds      []Group        `json:"kinds"`      // weakest first
	Mistakes   []MistakeCount `json:"mistakes"`   // commonest first
	Trend      []Group        `json:"trend"`      // the answers in up to ten consecutive groups, oldest first
	Days       []Group        `json:"days"`       // oldest first
	Spent      float64        `json:"total_seconds"`
	Mocks      []PastMock     `json:"mocks"` // oldest first
	Review     Review         `json:"review"`
}

// Tally counts a set of answers. Blank and unreadable attempts are left out.
type Tally struct {
	Answered int     `json:"answered"`
	Correct  int     `json:"correct"`
	Partly   int     `json:"partly_right"`
	Accuracy float64 `json:"accuracy"`
	Seconds  float64 `json:"median_seconds"`
}

// Group is the tally of one kind, one day, or one stretch of consecutive answers, such as "6–10".
type Group struct {
	Name string `json:"name"`
	Tally
}

// MistakeCount is how many wrong answers a habit is known to have caused.
type MistakeCount struct {
	Name   MistakeName `json:"name"`
	Count  int         `json:"count"`
	Advice string      `json:"advice"`
}

// PastMock is a line of the list of mock tests.
type PastMock struct {
	ID        ExerciseID  `json:"id"`
	Started   time.Time   `json:"started"`
	Questions int         `json:"questions"`
	Score     json.Number `json:"score"`
	Max       json.Number `json:"max"`
	Took      Span        `json:"-"`
	Seconds   float64     `json:"seconds"`
	TimedOut  bool        `json:"timed_out"`
}

// seconds truncates a span to tenths of a second, so that the result rounds to the same whole second as String.
func (s Span) seconds() float64 { return float64(s/100) / 10 }

func tally(answers []Attempt) Tally {
	t := Tally{Answered: len(answers)}
	var times []Span
	for _, a := range answers {
		if !a.untimed {
			times = append(times, a.Took)
		}
		switch a.Status {
		case grader.Correct:
			t.Correct++
		case grader.PartlyRight:
			t.Partly++
		default:
		}
	}
	t.Accuracy = math.Round(1000*float64(t.Correct)/float64(max(1, t.Answered))) / 1000
	if len(times) > 0 {
		slices.Sort(times)
		t.Seconds = ((times[(len(times)-1)/2] + times[len(times)/2]) / 2).seconds()
	}
	return t
}

// groups tallies the answers that share a name, where nameOf(i) names answers[i]. Groups are in order of first answer.
func groups(answers []Attempt, nameOf func(i int) string) []Group {
	all, members := []Group{}, map[string][]Attempt{}
	for i, a := range answers {
		name := nameOf(i)
		if members[name] == nil {
			all = append(all, Group{Name: name})
		}
		members[name] = append(members[name], a)
	}
	for i := range all {
		all[i].Tally = tally(members[all[i].Name])
	}
	return all
}

// Progress sums up all that the student has done. A running mock test is no part of it.
func (s *Session) Progress() Progress {
	s.diagnoseVersion1()
	p := Summarise(s.cachedAttempts(), s.Zone())
	p.Review = s.Review()
	for _, ex := range s.PastMocks() {
		p.Mocks = append(p.Mocks, PastMock{
			ID: ex.ID, Started: ex.Started.Time(s.Zone()).Truncate(time.Second), Questions: ex.Count,
			Score: cmp.Or(ex.Score, "0"), Max: cmp.Or(ex.Max, "0"),
			Took: ex.Took(), Seconds: ex.Took().seconds(), TimedOut: ex.TimedOut(),
		})
	}
	return p
}

// Summarise sums up some attempts. The zone decides where days begin.
func Summarise(attempts []Attempt, zone *time.Location) Progress {
	const runs = 10
	p := Progress{Mocks: []PastMock{}}
	var answers []Attempt
	var spent Span
	for _, a := range attempts {
		spent += a.Took
		switch {
		case a.answered():
			answers = append(answers, a)
		case a.Status == grader.Unreadable:
			p.Unreadable++
		default:
			p.Skipped++
		}
	}
	run := 5 * ((len(answers) + 5*runs - 1) / (5 * runs))
	p.Tally, p.Spent, p.Mistakes = tally(answers), spent.seconds(), countMistakes(attempts)
	p.Kinds = groups(answers, func(i int) string { return string(answers[i].Kind) })
	p.Days = groups(answers, func(i int) string { return answers[i].At.Time(zone).Format(time.DateOnly) })
	p.Trend = groups(answers, func(i int) string {
		first, last := i/run*run+1, min(i/run*run+run, len(answers))
		if first == last {
			return fmt.Sprint(first)
		}
		return fmt.Sprintf("%d–%d", first, last)
	})
	slices.SortStableFunc(p.Kinds, func(a, b Group) int { // what is partly right counts half
		return (2*a.Correct+a.Partly)*b.Answered - (2*b.Correct+b.Partly)*a.Answered
	})
	return p
}

func countMistakes(attempts []Attempt) []MistakeCount {
	counts := map[MistakeName]int{}
	for i := range attempts {
		if cause := causeOf(attempts, i); cause != "" {
			counts[cause]++
		}
	}
	list := []MistakeCount{}
	for name, count := range counts {
		list = append(list, MistakeCount{name, count, name.Mistake().Advice()})
	}
	slices.SortFunc(list, func(a, b MistakeCount) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
	return list
}

// Headline sums the progress up in a line.
func (p *Progress) Headline() string {
	if p.Answered == 0 {
		return "No answers yet in practice or a test."
	}
	line := fmt.Sprintf("%d of %d right (%.0f%%)", p.Correct, p.Answered, 100*p.Accuracy)
	if p.Partly > 0 {
		line += fmt.Sprintf(" and %d partly right", p.Partly)
	}
	line += ", over " + question.Count(len(p.Days), "day", "days") + "."
	if p.Skipped+p.Unreadable > 0 {
		line += fmt.Sprintf(" Not counted: %d skipped or blank, %d unreadable.", p.Skipped, p.Unreadable)
	}
	return line
}
