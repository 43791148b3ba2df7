package terminal

import (
	"fmt"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/solver"
	"gametree/templates/layout"
)

// Question prints a question under a heading such as "Question 3 of 10".
func (s Screen) Question(heading string, it *question.Item) {
	s.Posed(heading, it, question.Setting{})
}

// Posed is Question with the teacher's title before it, and the teacher's text and figures after the heading.
func (s Screen) Posed(heading string, it *question.Item, setting question.Setting) {
	if setting.Title != "" {
		s.Line("")
		s.words(setting.Title)
	}
	s.heading(heading, it)
	s.words(setting.Text)
	for i, figure := range setting.Figures {
		s.Line("")
		s.Line(fmt.Sprint("Tree ", i+1))
		s.Tree(layout.Plain(figure))
	}
	if it.Tree != nil {
		s.figure(it, layout.Plain(it.Tree))
	}
	s.prompt(it)
}

// words prints a teacher's text.
func (s Screen) words(text string) {
	for _, line := range question.PlainLines(text) {
		s.Say(line)
	}
}

// Solution prints a question on its solved tree, with the worked steps.
func (s Screen) Solution(heading string, r *grader.Result) {
	q, solution := r.Part, r.Solution()
	if q.Tree == nil {
		solution = question.Solution{} // the feedback spells out a claim's example
	}
	s.heading(heading, &q.Item)
	if q.Tree != nil {
		s.figure(&q.Item, layout.Solution(q.Tree, solution.Trace))
	}
	s.prompt(&q.Item)
	s.Line("")
	if solution.Caption != "" {
		s.Say(solution.Caption)
	}
	for _, line := range solution.Steps() {
		s.Hang(strings.Repeat(" ", min(line.Depth, 10))+"· ", line.Text)
	}
}

// figure prints an item's rules, and then its tree. Plain fail-soft alpha-beta gets its rules in one line, not in full.
func (s Screen) figure(it *question.Item, figure layout.Figure) {
	rules := it.DescribeRules()
	if it.Rules.Classic() && it.Rules.Returns == solver.FailSoft {
		rules = it.BriefRules()
	}
	s.Say(rules)
	s.Line("")
	s.Tree(figure)
	s.Line("")
}

// Part prints a further part of a question whose tree is already on the screen.
func (s Screen) Part(heading string, it *question.Item) {
	s.heading(heading, it)
	s.prompt(it)
}

func (s Screen) heading(heading string, it *question.Item) {
	s.Line("")
	s.Line(s.Paint(Bold, heading) + fmt.Sprintf("  %s · %s · %s", it.Form.Display(), it.Marks.Display(), it.Difficulty))
}

func (s Screen) prompt(it *question.Item) {
	s.words(it.Prompt())
	for i, option := range it.Options {
		s.Hang("  ("+question.Option(i).String()+") ", question.PlainLine(option.Display()))
	}
}

// Verdict returns a status as a symbol and a word.
func (s Screen) Verdict(status grader.Status) string {
	symbols := [...]struct {
		symbol string
		ink    Ink
	}{
		grader.Blank: {"–", Dim}, grader.Unreadable: {"?", Yellow}, grader.Wrong: {"✗", Red},
		grader.PartlyRight: {"~", Yellow}, grader.Correct: {"✓", Green}, grader.Unmarked: {"…", Dim},
	}
	return s.Paint(symbols[status].ink, symbols[status].symbol+" "+status.String())
}

// Result prints a marked answer after a label: the verdict and mark, the answer as read, the right one, and why.
func (s Screen) Result(label string, r *grader.Result) {
	indent := strings.Repeat(" ", max(2, columns(label)))
	marks := r.Score.Display() + " of " + r.Max().Display()
	if r.Status == grader.Unmarked {
		marks = r.Part.Marks.Display() + ", by hand"
	}
	s.Line(s.Paint(Bold, label) + s.Verdict(r.Status) + "  " + marks)
	s.Hang(indent+"Your answer:  ", r.Shown())
	if !r.Part.ByHand() {
		s.Hang(indent+"Right answer: ", r.Part.ShowKey())
	}
	for _, line := range r.Feedback().Lines {
		s.Hang(indent, line)
	}
	s.ownSearch(r)
}

// ownSearch draws the student's own windows and values, with each slip marked, if a node-by-node answer has slips.
func (s Screen) ownSearch(r *grader.Result) {
	control := r.Part.Control()
	if len(r.Slips) == 0 || control != question.TraceBoxes && control != question.ValueBoxes {
		return
	}
	figure := layout.Written(r.Part.Tree, r.Part.Markup(r.Answer))
	figure.MarkSlips(r.Slips)
	s.Line("")
	s.Windowed(figure)
	s.Line(s.Paint(Dim, "Your own work. ! marks a slip: in a window, in a value, or on a node in its cut."))
}

// Report prints a marked paper.
func (s Screen) Report(report *grader.Report) {
	about := "Paper " + string(report.Paper.ID)
	if student := report.Paper.Student; student != nil {
		about += ", " + student.ID + " " + student.Name
	}
	s.Say(about + ", marked by the " + report.Scheme.String() + " scheme" + otherSchemes(report))
	for i := range report.Results {
		s.Line("")
		s.Result(pad("Q"+report.Results[i].Label.String(), 5), &report.Results[i])
	}
	s.Line("")
	s.Score(report)
}

// otherSchemes names the questions that were marked by a scheme of their own, as a clause. It is empty if none was.
func otherSchemes(report *grader.Report) (clauses string) {
	for _, scheme := range question.Schemes() {
		var numbers []string
		for i := range report.Results {
			if r := &report.Results[i]; r.Scheme == scheme && r.Label.Part <= 1 {
				numbers = append(numbers, fmt.Sprint("Q", r.Label.Number))
			}
		}
		if numbers != nil && scheme != report.Scheme {
			clauses += fmt.Sprintf(", but %s by the %s scheme", strings.Join(numbers, ", "), scheme)
		}
	}
	return clauses
}

// Score prints a paper's total.
func (s Screen) Score(report *grader.Report) {
	total := fmt.Sprintf("Score: %s out of %s", report.Score.Display(), report.Max)
	s.Hang(s.Paint(Bold, total)+"  ", "("+report.Tally()+")")
	var pending question.Marks
	for i := range report.Results {
		if r := &report.Results[i]; r.Status == grader.Unmarked {
			pending += r.Max()
		}
	}
	if pending > 0 {
		s.Say("That is before the marking by hand, which can add up to " + pending.Display() + ".")
	}
}

// Bar is one line of a bar chart.
type Bar struct {
	Label  string
	Share  float64 // from 0 to 1
	Text   string
	Advice string // printed on a line below the bar; may be empty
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
		if b.Advice != "" {
			s.Hang("    ", b.Advice)
		}
	}
}
