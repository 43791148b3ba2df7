package export

import (
	"strings"

	"gametree/templates/layout"
)

func init() { register("anki", "a text deck, for File > Import", writeAnki) }

// card is narrow enough for a phone. A wide tree turns sideways in it, where it would else shrink past reading.
var card = layout.Room{Width: 340, Height: layout.Screen.Height, Zoom: layout.Screen.Zoom}

// writeAnki writes a card for each part.
func writeAnki(j *job) error {
	// Two colons would make a subdeck.
	deck := oneLine(j.Title)
	for strings.Contains(deck, "::") {
		deck = strings.ReplaceAll(deck, "::", ": :")
	}
	j.out.put("#separator:tab\n#html:true\n#notetype:Basic\n#deck:", deck, "\n#tags column:3\n")
	field := func(markup string) string {
		return `"` + strings.ReplaceAll(`<div style="text-align:left">`+markup+"</div>", `"`, `""`) + `"`
	}
	picture := inline(card)
	return j.eachOnce(func(e *entry) error {
		tree, err := picture(0, asked(e))
		if err != nil {
			return err
		}
		for i := range e.Parts {
			part, solution := e.Parts[i].Alone(), work(e, i)
			solution.answer = strings.TrimPrefix(solution.answer, e.letter(i))
			back, err := solutionsHTML([]worked{solution}, picture)
			if err != nil {
				return err
			}
			// The front is Anki's key for duplicates, so it carries the id.
			front := paragraph(part.Ask()) + "<p>" + tree + "</p>" + paragraphs(lettered(part)) +
				smallPrint(part.DescribeRules()) + smallPrint(part.Form.Display()+" · "+string(part.ID))
			j.out.put(field(front), "\t", field(back))
			j.out.put("\tgametree ", part.Kind.Traits().Name, " ", part.Difficulty.String(), "\n")
		}
		return nil
	})
}
