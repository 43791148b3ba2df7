package grader

import (
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// Report is one marked paper.
type Report struct {
	Paper   *paper.Paper
	Scheme  question.Scheme
	Results []Result
	Score   Score
	Max     question.Marks
}

// Grade marks a paper, applies the rulings and names the causes. typed has a text for each of paper.Parts, in order.
func (m Marking) Grade(paper *paper.Paper, typed []string) *Report {
	report := &Report{Paper: paper, Scheme: m.Scheme}
	for n := range paper.Questions {
		q := &paper.Questions[n]
		report.Results = append(report.Results, MarkQuestion(q, typed[len(report.Results):], m.SchemeOf(q))...)
	}
	evidence := make([]*Result, len(report.Results))
	for i, label := range paper.Labels() {
		r := &report.Results[i]
		r.Label, evidence[i] = label, r
		m.rule(r, paper)
		report.Score, report.Max = report.Score.Plus(r.Score), report.Max+r.Max()
	}
	Diagnose(evidence)
	return report
}

// Tally spells how many answers have each verdict: "6 correct, 3 wrong, 1 blank". It skips dropped questions.
func (r *Report) Tally() string {
	var parts []string
	for _, status := range Statuses() {
		count := 0
		for i := range r.Results {
			if r.Results[i].Verdict() == status && r.Results[i].Ruling != Dropped {
				count++
			}
		}
		if count > 0 {
			parts = append(parts, question.Count(count, status.String(), status.String()))
		}
	}
	return strings.Join(parts, ", ")
}
