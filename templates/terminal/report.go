package terminal

import (
	"fmt"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/layout"
)

// Question prints a question under a heading such as "Question 3 of 10".
func (s Screen) Question(heading string, it *question.Item) {
	s.question(heading, it, layout.Plain(it.Tree))
}

// Solution prints a question on its solved tree, with the worked steps.
func (s Screen) Solution(heading string, q *question.Question) {
	solution := q.Kind.Explain(q.Problem)
	s.question(heading, &q.Item, layout.Solution(q.Tree, solution.Trace))
	if s.Line(""); solution.Caption != "" {
		s.Say(solution.Caption)
	}
	for _, line := range solution.Steps() {
		s.Hang(strings.Repeat(" ", min(line.Depth, 10))+"· ", line.Text)
	}
}

func (s Screen) question(heading string, it *question.Item, figure layout.Figure) {
	s.Line("")
	s.Line(s.Paint(Bold, heading) + fmt.Sprintf("  %s · %s · %s", it.Form.Display(), it.Marks.Display(), it.Difficulty))
	s.Say(it.Rules.Brief(it.Tree.Top) + "; nodes return their best child's value.")
	s.Line("")
	s.Tree(figure)
	s.Line("")
	s.Say(it.Prompt)
	for i, option := range it.Options {
		s.Hang("  ("+question.Option(i).String()+") ", option.Display())
	}
}

// Verdict returns a status as a symbol and a word.
func (s Screen) Verdict(status grader.Status) string {
	looks := [...]struct {
		symbol string
		ink    Ink
	}{grader.Blank: {"–", Dim}, grader.Unreadable: {"?", Yellow}, grader.Wrong: {"✗", Red}, grader.PartlyRight: {"~", Yellow}, grader.Correct: {"✓", Green}}
	return s.Paint(looks[status].ink, looks[status].symbol+" "+status.String())
}

// Result prints a marked answer after a label: the verdict and mark, the answer as read, the right one, and why.
func (s Screen) Result(label string, r *grader.Result) {
	indent := strings.Repeat(" ", max(2, columns(label)))
	s.Line(fmt.Sprintf("%s%s  %s of %s", s.Paint(Bold, label), s.Verdict(r.Status), r.Score.Display(), r.Max().Display()))
	s.Hang(indent+"Your answer:  ", r.Shown())
	s.Hang(indent+"Right answer: ", r.Question.ShowKey())
	for _, line := range r.Feedback() {
		s.Hang(indent, line)
	}
}

// Report prints a marked paper.
func (s Screen) Report(report *grader.Report) {
	about := "Paper " + string(report.Paper.ID)
	if student := report.Paper.Student; student != nil {
		about += ", " + student.ID + " " + student.Name
	}
	s.Say(about + ", marked by the " + report.Scheme.String() + " scheme")
	for i := range report.Results {
		s.Line("")
		s.Result(pad(fmt.Sprint("Q", i+1), 5), &report.Results[i])
	}
	s.Line("")
	s.Score(report)
}

// Score prints a paper's total.
func (s Screen) Score(report *grader.Report) {
	s.Hang(s.Paint(Bold, fmt.Sprintf("Score: %s out of %s", report.Score.Display(), report.Max))+"  ", "("+report.Tally()+")")
}

// Bar is one line of a bar chart.
type Bar struct {
	Label string  `json:"label"`
	Share float64 `json:"share"` // from 0 to 1
	Text  string  `json:"text"`
}

// Chart prints bars under a title.
func (s Screen) Chart(title string, bars []Bar) {
	s.Line("")
	s.Line(s.Paint(Bold, title))
	widest := 0
	for _, b := range bars {
		widest = max(widest, columns(b.Label))
	}
	for _, b := range bars {
		s.Hang("  "+pad(Clean(b.Label), widest)+"  "+Gauge(b.Share, 20)+"  ", b.Text)
	}
}
