package pdf

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/layout"
)

// Feedback renders one student's marked paper: their answers on their trees, the right ones, and the mistakes.
func Feedback(w io.Writer, heading question.Heading, standing *grader.Standing) error {
	width, height := pageSize(heading.Page)
	d := newDocument(width, height, "Feedback: "+heading.Title)
	report := standing.Report
	name, id := who(&standing.Student)
	score := fmt.Sprintf("Score: %s out of %s  (%s)", report.Score.Display(), report.Max, report.Tally())
	if standing.State == grader.UnderReview {
		score += ". This is provisional: your teacher has to check something."
	}
	notes, shared := afterRules(report.Paper, report.Scheme.Describe()+" "+layout.Legend)
	blocks := slices.Concat(d.title(heading.Title, joined("Feedback", id, name)), d.full(score, headingFont), one(gap(4)), d.full(notes, noteFont))
	for i := range report.Results {
		marked, err := d.marked(&report.Results[i], !shared)
		if err != nil {
			return err
		}
		blocks = append(blocks, marked...)
	}
	d.print(d.paginate(blocks), running{head: joined(id, name), tag: "Paper " + string(report.Paper.ID), foot: joined(heading.Course, heading.Title)})
	return d.write(w)
}

func (d *document) marked(r *grader.Result, rules bool) ([]block, error) {
	q := r.Question
	solution := q.Kind.Explain(q.Problem)
	figure, caption := layout.Solution(q.Tree, solution.Trace), solution.Caption
	if figure.Highlight(grader.Named(&r.Question.Item, r.Answer)) {
		caption = strings.TrimSpace(caption + " The shaded leaves are the ones that you named.")
	}
	tag := fmt.Sprintf("%s · %s of %s", r.Status, r.Score.Display(), r.Max())
	tag = [...]string{grader.AsSet: tag, grader.Awarded: "marks to all · " + r.Max().String(), grader.Dropped: "dropped"}[r.Ruling]
	blocks, err := d.question(posed{number: r.Number, item: &q.Item, tag: tag, rules: rules, figure: figure})
	if err != nil {
		return nil, err
	}
	x, width := margin+indent, d.bodyWidth()-indent
	text := slices.Concat(one(gap(4)), d.labelled(x, 72, width, "Your answer", strongFont, r.Shown(), bodyFont))
	if r.Status != grader.Correct || len(q.Key) > 1 {
		text = append(text, d.labelled(x, 72, width, "Right answer", strongFont, q.ShowKey(), bodyFont)...)
	}
	for _, line := range append(r.Feedback(), caption) {
		text = append(text, d.paragraph(x, width, line, noteFont)...)
	}
	return d.followed(blocks, append(text, gap(4))), nil
}
