package export

import (
	"bufio"
	"cmp"
	"strings"

	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/svg"
)

var anki = Format{Name: "anki", write: writeAnki}

// drawn returns a question's front and its solution as HTML with the pictures inline, so that no files go with them.
func drawn(e *question.Entry) (front, back string, err error) {
	solution := work(e)
	plain, plainErr := svg.Render(layout.Plain(e.Tree))
	solved, solvedErr := svg.Render(solution.figure)
	front = paragraph(e.Prompt) + "<p>" + string(plain) + "</p>" + optionsHTML(e) + "<p><small>" + escape(e.DescribeRules()) + "</small></p>"
	return front, solution.html(string(solved)), cmp.Or(plainErr, solvedErr)
}

func writeAnki(w *bufio.Writer, s Source) error {
	// Two colons would make a subdeck.
	deck := oneLine(s.Title)
	for strings.Contains(deck, "::") {
		deck = strings.ReplaceAll(deck, "::", ": :")
	}
	put(w, "#separator:tab\n#html:true\n#notetype:Basic\n#deck:", deck, "\n#tags column:3\n")
	field := func(markup string) string {
		return `"` + strings.ReplaceAll(`<div style="text-align:left">`+markup+"</div>", `"`, `""`) + `"`
	}
	return each(w, s.Entries, func(_ int, e *question.Entry) error {
		front, back, err := drawn(e)
		// The front is Anki's key for duplicates, so it carries the id.
		put(w, field(front+"<p><small>"+escape(e.Form.Display()+" · "+string(e.ID))+"</small></p>"), "\t", field(back),
			"\tgametree ", e.Kind.Traits().Name, " ", e.Difficulty.String(), "\n")
		return err
	})
}
