package export

import (
	"strings"

	"gametree/question"
	"gametree/tree"
)

// Gather turns the gaps (answer fields) that a student filled in on a learning platform, in their order, into a typed
// answer for each part. It reports false if the parts have that number of gaps under no marking scheme. Among several
// parts, an essay has no gap and gets "" here, since it is exported as a question of its own.
func Gather(parts []question.Part, gaps []string) ([]string, bool) {
	for _, shares := range [...]bool{true, false} {
		var answers []string
		rest := gaps
		for i := range parts {
			if IsEssay(&parts[i]) && len(parts) > 1 {
				answers = append(answers, "")
				continue
			}
			inputType := inputTypeOf(&parts[i], shares)
			count := inputType.gaps(parts[i].Tree)
			if count > len(rest) {
				break
			}
			answers, rest = append(answers, inputType.gather(&parts[i], rest[:count])), rest[count:]
		}
		if len(answers) == len(parts) && len(rest) == 0 {
			return answers, true
		}
	}
	return nil, false
}

// gaps returns how many inputs a part on the tree t has, if it is answered with this type of input.
func (m inputType) gaps(t *tree.Tree) int {
	switch m {
	case byNodes:
		return len(t.Inner)
	case byTrace:
		return 3*len(t.Inner) + 1
	default:
		return 1
	}
}

func (m inputType) gather(part *question.Part, gaps []string) string {
	if m == byWhole && !part.IsBlank(gaps[0]) {
		return question.AsPick(strings.TrimSpace(gaps[0]))
	}
	if m != byNodes && m != byTrace {
		return strings.TrimSpace(gaps[0])
	}
	filled := func(i int) string {
		text := strings.TrimSpace(gaps[i])
		if strings.EqualFold(text, notEntered) || strings.EqualFold(text, "pruned") || text == "-" {
			return ""
		}
		return text
	}
	if m == byTrace {
		return typedTrace(part.Tree, filled, gaps[len(gaps)-1])
	}
	marks := question.Markup{Notes: map[tree.NodeID]question.Note{}}
	for i, id := range part.Tree.Inner {
		if value := filled(i); value != "" {
			marks.Notes[id] = question.Note{Value: value}
		}
	}
	return part.Spell(marks)
}

// typedTrace returns a trace as a student would type it. filled gives the text of a gap; each inner node has
// three, for α, β and its value. pruned is the list of pruned leaves in the student's own words, since
// Canvas takes it as free text.
func typedTrace(t *tree.Tree, filled func(gap int) string, pruned string) string {
	var trace strings.Builder
	for i, id := range t.Inner {
		alpha, beta, value := filled(3*i), filled(3*i+1), filled(3*i+2)
		line := ""
		if alpha != "" && beta != "" {
			line = " (" + alpha + ", " + beta + ")"
		}
		if value != "" {
			line += " returns " + value
		}
		if line != "" {
			trace.WriteString(t.Label(id) + ":" + line + "; ")
		}
	}
	if strings.TrimSpace(pruned) != "" {
		trace.WriteString("pruned " + strings.ReplaceAll(pruned, ";", ","))
	} else if trace.Len() > 0 {
		trace.WriteString("pruned none")
	}
	return trace.String()
}
