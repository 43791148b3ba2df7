package console

import (
	"fmt"
	"slices"
	"strings"

	"gametree/practice"
)

const guidedHelp = "Type inf and -inf for infinity. Also: back, show (the tree so far), hint, " +
	"check (to be stopped at a slip, or not), done."

// guidedEntry asks for a part's answer node by node, in the order of the student's own search.
type guidedEntry struct {
	*Console
	exercise    *practice.Exercise
	part        int
	work        *practice.Work
	at          int // an index into the work's steps
	stopAtSlips bool
}

func (g *guidedEntry) show() {
	g.Screen.Line("")
	g.Screen.Windowed(g.work.Figure())
	g.Screen.Line("")
}

// edit changes the work. It cannot fail, since the steps are all on the tree.
func (g *guidedEntry) edit(edit practice.Edit) { _ = g.exercise.Edit(g.part, edit) }

// run asks until the student hands the part in, skips it or quits.
func (g *guidedEntry) run() {
	g.Screen.Say(guidedHelp)
	for steps := g.work.Steps(); g.at < len(steps) || g.Interactive; steps = g.work.Steps() {
		prompt := "Enter to hand it in, or back:"
		if g.at < len(steps) {
			prompt = g.promptAt(steps[g.at])
		} else {
			g.show()
		}
		switch command := g.command(prompt); {
		case command == "quit", command == "skip": // what was left half done is no answer
			g.edit(practice.Edit{Clear: true})
			return
		case command == "done", command == "" && g.at == len(steps):
			return
		case command == "back":
			g.at = max(0, g.at-1)
			if steps[g.at].Asks == practice.Beta { // a window is one prompt but two steps
				g.at--
			}
		case command == "show":
			g.show()
		case command == "hint":
			g.hint(g.exercise, g.part)
		case command == "check" && g.stopAtSlips:
			g.stopAtSlips = false
			g.Screen.Say("You will not be stopped.")
		case command == "check":
			g.stopAtSlips = true
			g.Screen.Say("You will be stopped at a slip.")
		case command == "help", g.at == len(steps):
			g.Screen.Say(guidedHelp)
		default:
			g.answerStep(steps[g.at], command)
		}
	}
}

func (g *guidedEntry) promptAt(step practice.Step) string {
	t := g.work.Item.Tree
	words := strings.Repeat("  ", min(8, int(t.Nodes[step.Node].Depth))) + step.Words
	switch step.Asks {
	case practice.Alpha:
		return words + " α, β:"
	case practice.Onward:
		return fmt.Sprintf("%s. Enter to go on to %s, or cut:", words, t.Label(step.Child))
	default:
		return words + ":"
	}
}

// answerStep fills in a step from a typed line, and moves to the next step. It stays at the step if the line cannot be
// read, and goes back to the first slip if the student asked to be stopped at slips.
func (g *guidedEntry) answerStep(step practice.Step, line string) {
	if problem := g.fill(step, line); problem != "" {
		g.Screen.Say(problem)
		return
	}
	g.at++
	if step.Asks == practice.Alpha {
		g.at++ // past β
	}
	if g.stopAtSlips {
		if slip, _ := g.exercise.FirstSlip(g.part, g.at-1); slip != nil {
			g.Screen.Hang("Stop: ", slip.Words)
			g.at = slip.Step
			return
		}
	}
	// The question's tree will have scrolled away by the end of a move.
	t := g.work.Item.Tree
	endsMove := step.Asks == practice.Value && t.Nodes[step.Node].Depth == 1
	if g.Interactive && endsMove && t.Depth > 2 {
		g.show()
	}
}

// fill enters a typed line at a step and returns "", or returns why the line is no answer to that step.
func (g *guidedEntry) fill(step practice.Step, line string) (problem string) {
	note := practice.Note{practice.Value: line}
	bounds := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,;()[]", r) })
	switch {
	case step.Asks == practice.Onward:
		cuts := slices.Contains([]string{"c", "cut", "n", "no", "stop", "prune"}, line)
		if !cuts && !slices.Contains([]string{"", "y", "yes", "on", "go", "go on"}, line) {
			return "Press Enter, or type cut."
		}
		g.edit(practice.Edit{Cut: &practice.Cut{Node: step.Child, On: cuts}})
		return ""
	case step.Asks == practice.Alpha && len(bounds) != 2:
		return "Type two numbers, as in 3, inf."
	case step.Asks == practice.Alpha:
		note = practice.Note{practice.Alpha: bounds[0], practice.Beta: bounds[1]}
	case line == "":
		return "Type its value, or done to hand in what you have."
	}
	for field, text := range note {
		g.edit(practice.Edit{Write: &practice.Write{Node: step.Node, Field: field, Text: text}})
	}
	if g.work.Trouble() == "" {
		return ""
	}
	for field := range note {
		g.edit(practice.Edit{Write: &practice.Write{Node: step.Node, Field: field}})
	}
	return "That could not be read. Type numbers as in 3, -2.5 or inf."
}
