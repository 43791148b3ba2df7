package console

import (
	"slices"
	"strings"

	"gametree/grader"
	"gametree/practice/learn"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/terminal"
)

// This file prints one step of a lesson, or one past question.

// showStep prints a step as it stands, with any answer that the student has already given. If the step's text would
// push the top of its tree off the terminal, the text comes first, and the tree and the question follow on Enter.
func (c *Console) showStep(step *learn.Step) {
	c.Screen.Line("")
	c.Screen.Line(c.Screen.Paint(terminal.Dim, strings.Repeat("─", min(c.Screen.Width, 80))))
	c.Screen.Hang(c.Screen.Paint(terminal.Bold, step.Title)+"  ", step.Stage)
	if step.Finished {
		c.Screen.Line("\n" + c.Screen.Paint(terminal.Green, "✓ You have finished this lesson."))
	}
	body := func(screen terminal.Screen) {
		showFigures(screen, step.Figures)
		showText(screen, step.Text)
		showQuestion(screen, step)
	}
	// The body's first line is empty and may scroll away, which leaves a line for the answer.
	tooTall := c.Height > 0 && len(linesOf(c.Screen, body)) > c.Height
	if tooTall && len(step.Figures) > 0 && len(step.Text) > 0 {
		showText(c.Screen, step.Text)
		c.Screen.Line("")
		c.typedAhead, _ = c.prompt("Enter to see the tree:") // anything else is meant for the step's own prompt
		showFigures(c.Screen, step.Figures)
		showQuestion(c.Screen, step)
	} else {
		body(c.Screen)
	}
	if step.Verdict != grader.Blank {
		c.Screen.Say("You answered: " + step.Typed)
		c.showReply(step, step)
	}
}

func showText(screen terminal.Screen, paragraphs []string) {
	for _, paragraph := range paragraphs {
		screen.Line("")
		screen.Say(paragraph)
	}
}

func showQuestion(screen terminal.Screen, step *learn.Step) {
	screen.Line("")
	if step.Prompt != "" {
		screen.Say(step.Prompt)
	}
	for i, option := range step.Options {
		screen.Hang("  ("+question.Option(i).String()+") ", option)
	}
}

// showFigures draws a step's trees. Two stand side by side, each in its share of the screen and under a caption.
func showFigures(screen terminal.Screen, figures []layout.Figure) {
	const gap = "      "
	if len(figures) == 0 {
		return
	}
	screen.Line("")
	if len(figures) == 1 {
		screen.Windowed(figures[0])
		return
	}
	var rows [][]string
	column := screen
	column.Width = screen.Width/len(figures) - len(gap)
	for i, figure := range figures {
		lines := linesOf(column, func(s terminal.Screen) { s.Windowed(figure) })
		for row, line := range slices.Insert(lines, 0, question.FigureCaption(i)) {
			if row == len(rows) {
				rows = append(rows, make([]string, len(figures)))
			}
			rows[row][i] = line + gap
		}
	}
	screen.Table(rows)
}

// linesOf returns the lines that show would print on a screen.
func linesOf(screen terminal.Screen, show func(terminal.Screen)) []string {
	var out strings.Builder
	screen.Out = &out
	show(screen)
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

// showReply prints the verdict on an answer and the reply to it, with the hint after a first miss. before is the step
// before the answer: the tree is drawn again only if a leaf's value or the pruning has changed since then.
func (c *Console) showReply(step, before *learn.Step) {
	if len(step.Figures) == 1 && showsMore(step.Figures[0], before.Figures[0]) {
		showFigures(c.Screen, step.Figures)
		c.Screen.Line("")
	}
	label := ""
	switch step.Verdict {
	case grader.Correct:
		label = c.Screen.Paint(terminal.Green, "✓ ")
	case grader.Wrong:
		c.Screen.Line(c.Screen.Paint(terminal.Red, "✗ Not quite."))
	default:
	}
	for _, paragraph := range step.Reply {
		c.Screen.Hang(label, paragraph)
	}
	if step.Verdict == grader.Wrong && before.Hint == "" {
		c.showHint(step)
	}
}

func showsMore(now, before layout.Figure) bool {
	samePruning := func(a, b layout.NodeStyle) bool { return a.Pruned == b.Pruned }
	return now.Tree.String() != before.Tree.String() || !slices.EqualFunc(now.Styles, before.Styles, samePruning)
}

func (c *Console) showHint(step *learn.Step) {
	if step.Hint != "" {
		c.Screen.Hang("Hint: ", step.Hint)
	}
}
