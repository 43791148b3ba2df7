package export

import (
	"strings"

	"gametree/question"
)

func init() {
	register(Format{
		Name: "anki", Extensions: []string{".txt"}, write: writeAnki,
		Help: "a text deck, for File > Import",
	})
}

// writeAnki writes a flashcard for each part of each question, in the text format that Anki imports.
func writeAnki(j *job) {
	// Two colons would make a subdeck.
	deck := oneLine(j.Title)
	for strings.Contains(deck, "::") {
		deck = strings.ReplaceAll(deck, "::", ": :")
	}
	j.out.put("#separator:tab\n#html:true\n#notetype:Basic\n#deck:", deck, "\n#tags column:3\n")
	field := func(markup string) string {
		return `"` + strings.ReplaceAll(`<div style="text-align:left">`+markup+"</div>", `"`, `""`) + `"`
	}
	j.eachPart(func(e *exported, _ int, part *question.Part) {
		// Anki finds duplicates by the front of a card, so the front carries the question's id.
		front := j.html(inline, e.alone("", part.Ask(), part), prose(optionStyle, lettered(part)...),
			plain(noteStyle, part.Form.Display()+" · "+string(part.ID)))
		back := j.html(inline, new(solutions).of(part, "", part.ShowKey()))
		j.out.put(field(front), "\t", field(back))
		j.out.put("\tgametree ", part.Kind.Traits().Name, " ", part.Difficulty.String(), "\n")
	})
}
