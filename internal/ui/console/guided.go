package console

import (
	"fmt"
	"slices"
	"strings"

	"gametree/practice"
	"gametree/tree"
)

const guidedHelp = "Type inf and -inf for infinity. Also: back, show (the tree so far), hint, " +
	"check (to be stopped at a slip, or not), done."

// guidedEntry asks for a part's answer node by node, in the order of the student's own search.
type guidedEntry struct {
	*Console
	exercise *practice.Exercise
	part     int
	at       int // an index into steps
}

// outcome is how one prompt of a guidedEntry ended.
type outcome uint8

const (
	carryOn outcome = iota
	finished
	quit
)

func (w *guidedEntry) steps() []practice.Step {
	return w.exercise.Works[w.part].Steps()
}

func (w *guidedEntry) tree() *tree.Tree { return w.exercise.Part(w.part).Tree }

func (w *guidedEntry) show() {
	w.Screen.Line("")
	w.Screen.Windowed(w.exercise.Works[w.part].Figure())
	w.Screen.Line("")
}

// run asks until the student hands the part in or quits.
func (w *guidedEntry) run() outcome {
	w.Screen.Say(guidedHelp)
	for {
		if result := w.turn(); result != carryOn {
			return result
		}
	}
}

func (w *guidedEntry) turn() outcome {
	steps, prompt := w.steps(), "Enter to hand it in, or back:"
	switch {
	case w.at < len(steps):
		prompt = w.prompt(steps[w.at])
	case w.Interactive:
		w.show()
	default:
		return finished
	}
	line, ok := w.Ask(prompt, nil)
	switch command := strings.ToLower(line); {
	case !ok || isQuit(command):
		return quit
	case command == "skip":
		_ = w.exercise.Edit(w.part, practice.Edit{Clear: true}) // nobody else can end an exercise that has no slot
		return finished
	case command == "done", command == "" && w.at == len(steps):
		return finished
	case command == "back":
		w.back(steps)
	case command == "show":
		w.show()
	case command == "hint":
		w.hint(w.exercise, w.part)
	case command == "check":
		w.stopAtSlips = !w.stopAtSlips
		w.Screen.Say(
			map[bool]string{true: "You will be stopped at a slip.", false: "You will not be stopped."}[w.stopAtSlips],
		)
	case command == "help", command == "?", w.at == len(steps):
		w.Screen.Say(guidedHelp)
	default:
		w.answerStep(steps[w.at], command)
	}
	return carryOn
}

// back returns to the previous prompt. A window is one prompt but two steps, α and β.
func (w *guidedEntry) back(steps []practice.Step) {
	w.at = max(0, w.at-1)
	if steps[w.at].Asks == practice.Beta {
		w.at--
	}
}

func (w *guidedEntry) prompt(step practice.Step) string {
	words := strings.Repeat("  ", min(8, int(w.tree().Nodes[step.Node].Depth))) + step.Words
	switch step.Asks {
	case practice.Alpha:
		return words + " α, β:"
	case practice.Onward:
		return fmt.Sprintf("%s. Enter to go on to %s, or cut:", words, w.tree().Label(step.Child))
	default:
		return words + ":"
	}
}

// edits returns the edits that a typed line makes at a step, or nil if the line is no answer to that step.
func edits(step practice.Step, line string) []practice.Edit {
	write := func(field practice.Field, text string) practice.Edit {
		return practice.Edit{Write: &practice.Write{Node: step.Node, Field: field, Text: text}}
	}
	bounds := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,;()[]", r) })
	switch {
	case step.Asks == practice.Alpha && len(bounds) == 2:
		return []practice.Edit{write(practice.Alpha, bounds[0]), write(practice.Beta, bounds[1])}
	case step.Asks == practice.Onward && slices.Contains([]string{"", "y", "yes", "on", "go", "go on"}, line):
		return []practice.Edit{{Cut: &practice.Cut{Node: step.Child}}}
	case step.Asks == practice.Onward && slices.Contains([]string{"c", "cut", "n", "no", "stop", "prune"}, line):
		return []practice.Edit{{Cut: &practice.Cut{Node: step.Child, On: true}}}
	case step.Asks == practice.Value && line != "":
		return []practice.Edit{write(practice.Value, line)}
	}
	return nil
}

// answerStep fills in a step from a typed line, and moves to the next step. It stays if the line cannot be read, and
// goes back to a slip if the student asked to be stopped at slips.
func (w *guidedEntry) answerStep(step practice.Step, line string) {
	changes := edits(step, line)
	if len(changes) == 0 {
		w.Screen.Say(map[practice.Field]string{
			practice.Alpha: "Type two numbers, as in 3, inf.", practice.Onward: "Press Enter, or type cut.",
			practice.Value: "Type its value, or done to hand in what you have.",
		}[step.Asks])
		return
	}
	for _, change := range changes {
		_ = w.exercise.Edit(w.part, change) // the steps are all on the tree
	}
	if w.exercise.Works[w.part].Trouble() != "" {
		w.Screen.Say("That could not be read. Type numbers as in 3, -2.5 or inf.")
		w.erase(changes)
		return
	}
	w.at += len(changes)
	if w.stopAtSlips {
		if slip, _ := w.exercise.FirstSlip(w.part, w.at-1); slip != nil {
			w.Screen.Hang("Stop: ", slip.Words)
			w.at = slip.Step
			return
		}
	}
	// The question's tree will have scrolled away by the end of a move.
	endsMove := step.Asks == practice.Value && w.tree().Nodes[step.Node].Depth == 1
	if w.Interactive && endsMove && w.tree().Depth > 2 {
		w.show()
	}
}

func (w *guidedEntry) erase(changes []practice.Edit) {
	for _, change := range changes {
		if change.Write != nil {
			change.Write.Text = ""
			_ = w.exercise.Edit(w.part, change)
		}
	}
}
