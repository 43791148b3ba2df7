package export

import (
	"encoding/json"
	"io"
	"strings"

	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/svg"
	"gametree/tree"
)

// Row is one row of an exported data set: a question or one of its parts, in plain text that needs no other row.
type Row struct {
	ID         string      `json:"id"`
	Topic      string      `json:"topic"`
	Kind       string      `json:"kind"`
	Form       string      `json:"form"`
	Difficulty string      `json:"difficulty"`
	Marks      json.Number `json:"marks"` // always with a decimal point, so that no reader takes the column for integers
	Question   string      `json:"question"`
	Options    []string    `json:"options"`
	Answer     string      `json:"answer"`
	Solution   string      `json:"solution"`
	Tree       string      `json:"tree"`
	FigureSVG  string      `json:"figure_svg"` // set by WriteDataSet alone

	drawn *tree.Tree
}

// EachRow calls use for each part of the source's questions, and returns the first error. A question that several
// papers share is given once.
func EachRow(s Source, use func(*Row) error) error {
	return run(io.Discard, s, func(j *job) {
		j.eachPart(func(e *exported, i int, part *question.Part) { j.fail(use(rowOf(e, i, part))) })
	})
}

// WriteDataSet writes the source's rows as JSON Lines, each with its figure.
func WriteDataSet(w io.Writer, s Source) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return EachRow(s, func(r *Row) error {
		if r.drawn != nil {
			figure, err := svg.Render(layout.Plain(r.drawn))
			if err != nil {
				return err
			}
			r.FigureSVG = string(figure)
		}
		return out.Encode(r)
	})
}

func rowOf(e *exported, i int, part *question.Part) *Row {
	about := e.problemOf(part)
	r := &Row{
		ID: string(e.ID), Topic: e.Topic(), Kind: part.Kind.Traits().Name, Form: part.Form.String(),
		Difficulty: part.Difficulty.String(), Marks: json.Number(part.Marks.String()), Options: []string{},
		Solution: solutionText(part), drawn: about.Tree,
	}
	if len(e.Parts) > 1 {
		r.ID += "-" + question.LabelOf(e.number, i, len(e.Parts)).Letter()
	}
	if !strings.Contains(r.Marks.String(), ".") {
		r.Marks += ".0"
	}
	if !part.ByHand() {
		r.Answer = part.Key[0].String()
	}
	for _, option := range part.Options {
		r.Options = append(r.Options, plainText(option.Display()))
	}
	asked := []string{plainText(e.Text)}
	for n, figure := range e.Figures {
		asked = append(asked, question.FigureCaption(n)+": "+layout.Plain(figure).Describe())
	}
	if r.drawn != nil {
		r.Tree = r.drawn.String()
		asked = append(asked, layout.Plain(r.drawn).Describe(), "In brackets, from left to right: "+r.Tree)
	}
	r.Question = joinStated("\n", append(asked, e.rulesOf(about), plainText(part.Prompt()))...)
	return r
}

// solutionText returns a part's answer and worked solution, a step or a reason on each line.
func solutionText(part *question.Part) string {
	solution := part.Explain()
	lines := []string{"Answer: " + part.ShowKey(), plainText(part.Solution), solution.Caption}
	for _, step := range solution.Steps() {
		lines = append(lines, step.Text)
	}
	lines = append(lines, solution.Reasons...)
	return joinStated("\n", append(lines, plainText(strings.Join(rubricItems(part), "\n")))...)
}

// plainText returns a teacher's text without its emphasis.
func plainText(text string) string { return strings.Join(question.PlainLines(text), "\n") }
