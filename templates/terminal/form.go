package terminal

import (
	"fmt"
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// AnswerForm returns answers.txt, with a line to fill in for each part. only says that the exam has just this paper,
// whose id is then filled in.
func AnswerForm(title string, sheet paper.Sheet, only bool) []byte {
	form := fmt.Appendf(nil, "# %s\n# Write each answer after its colon, and leave it empty to skip the question.\n"+
		"# Lines that start with # are comments. To be marked:\n#   gametree grade EXAM answers.txt\n\n",
		strings.Join(strings.Fields(Clean(title)), " "))
	if only {
		form = fmt.Appendf(form, "paper: %s\n", sheet.ID)
	} else {
		form = append(form, "# Copy the paper id from the top of your sheet.\npaper: \n"...)
	}
	for label, it := range sheet.Items() {
		how := [...]string{
			question.NAT: "a number", question.MCQ: "one letter", question.MSQ: "one or more letters",
			question.Written: "in the style of " + it.Example(),
		}
		if it.ByHand() {
			how[it.Form] = "in your own words; it is marked by hand"
		}
		form = fmt.Appendf(form, "\n# Q%s (%s, %s): %s\n%[1]s: \n",
			label, it.Form.Display(), it.Marks.Display(), how[it.Form])
	}
	return form
}
