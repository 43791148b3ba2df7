// Package export writes questions in the formats of other tools, a file each.
// All of them stream, so a bank of any size takes little memory.
package export

import (
	"bufio"
	"cmp"
	"fmt"
	"html"
	"io"
	"strings"
	"unicode"

	"gametree/question"
	"gametree/templates/layout"
)

// Source is what to export.
type Source struct {
	question.Heading
	Entries question.Entries
	Exam    *question.Exam // nil for a bank
}

// Format is one output format.
type Format struct {
	Name string
	// Caveats are said once, at export: what the platform cannot do, or what the file gives away.
	Caveats []string
	write   func(w *bufio.Writer, s Source) error
}

func (f *Format) String() string { return f.Name }

// Write exports the source.
func (f *Format) Write(w io.Writer, s Source) error {
	out := bufio.NewWriter(w)
	return cmp.Or(f.write(out, s), out.Flush())
}

// Formats returns every format.
func Formats() []*Format { return []*Format{&moodle, &canvas, &anki, &latex, &webPage} }

// put writes the parts. The writer remembers an error, and each or Flush reports it.
func put(w *bufio.Writer, parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part)
	}
}

// each writes every entry, and stops at the first fault of the source, the entry or the output.
func each(w *bufio.Writer, entries question.Entries, write func(n int, e *question.Entry) error) error {
	n := 0
	for e, err := range entries {
		if err != nil {
			return err
		}
		n++
		if err := write(n, e); err != nil {
			return fmt.Errorf("%s: %w", e.Place(), err)
		}
		if _, err := w.Write(nil); err != nil {
			return err
		}
	}
	return nil
}

// number returns the number that a question is shown with: its own in a paper, and its turn in a bank.
func number(n int, e *question.Entry) int {
	if e.Paper != "" {
		return e.Number
	}
	return n
}

// oneLine puts a user's text on one line, without control codes.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF }), " ")
}

// escape makes text safe in HTML and in XML, as content or as an attribute.
func escape(text string) string { return html.EscapeString(oneLine(text)) }

func paragraph(text string) string {
	if text == "" {
		return ""
	}
	return "<p>" + escape(text) + "</p>"
}

// optionsHTML lists an mcq's or msq's options with their letters.
func optionsHTML(e *question.Entry) string {
	var out strings.Builder
	for i, option := range e.Options {
		out.WriteString(paragraph("(" + question.Option(i).String() + ") " + option.Display()))
	}
	return out.String()
}

// worked is a question's solution, with the figure that goes with it.
type worked struct {
	question.Solution
	figure layout.Figure
	answer string
}

func work(e *question.Entry) worked {
	solution := e.Explain()
	return worked{solution, layout.Solution(e.Tree, solution.Trace), e.ShowKey()}
}

// html returns the solution around the markup of its picture, which may be empty.
func (s worked) html(picture string) string {
	parts := []string{"<p><strong>Answer: " + escape(s.answer) + "</strong></p>"}
	if s.Trace != nil {
		if picture != "" {
			parts = append(parts, "<p>"+picture+"</p>", "<p><small>"+escape(layout.LegendFor(s.Trace))+"</small></p>")
		}
		parts = append(parts, paragraph(s.Caption), "<ul>")
		for _, line := range s.Steps() {
			parts = append(parts, "<li>"+escape(line.Text)+"</li>")
		}
		parts = append(parts, "</ul>")
	}
	for _, reason := range s.Reasons {
		parts = append(parts, paragraph(reason))
	}
	return strings.Join(parts, "")
}
