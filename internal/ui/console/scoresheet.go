package console

import (
	"fmt"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/practice"
	"gametree/practice/learn"
	"gametree/question/kinds"
	"gametree/templates/terminal"
)

// ScoreSheet shows how a mock test went. Interactively it shows the table of scores, and then one solution at a time
// on request. Otherwise it prints every solution, and then the table.
func (c *Console) ScoreSheet(test *practice.Exercise) {
	report := test.Report()
	if !c.Interactive {
		c.Screen.Line("\n" + c.Screen.Paint(terminal.Bold, "Solutions"))
		for i := range report.Results {
			c.showSolution(&report.Results[i])
		}
	}
	c.showScores(test)
	for shown := -1; c.Interactive; {
		missed := func(r grader.Result) bool { return r.Status != grader.Correct }
		next, prompt := -1, "Open a solution: its number, table, or Enter to finish:"
		if i := slices.IndexFunc(report.Results[shown+1:], missed); i >= 0 {
			next = shown + 1 + i
			prompt = fmt.Sprintf("Open a solution: its number, Enter for %s, table or done:", report.Results[next].Label)
		}
		command := c.command(prompt)
		asked, found := findPart(test.Paper, command)
		if command == "" {
			asked, found = next, next >= 0
		}
		switch {
		case found:
			shown = asked
			c.showSolution(&report.Results[shown])
		case command == "table":
			c.showScores(test)
		case command == "quit", command == "done", command == "":
			return
		default:
			c.Screen.Say(fmt.Sprintf("The questions are numbered from 1 to %d.", test.Count))
		}
	}
}

func (c *Console) showSolution(result *grader.Result) {
	c.Screen.Solution(fmt.Sprint("Question ", result.Label), result)
	c.Screen.Result("", result)
}

func (c *Console) showScores(test *practice.Exercise) {
	report := test.Report()
	rows := [][]string{{"", "Form", "Kind", "Marks", "Time", "Verdict"}}
	for i, r := range report.Results {
		rows = append(rows, []string{
			"Q" + r.Label.String(), r.Part.Form.Display(), r.Part.Kind.Traits().Title,
			fmt.Sprintf("%5s of %s", r.Score.Display(), r.Max()), test.Works[i].Took.String(), c.Screen.Verdict(r.Status),
		})
	}
	c.Screen.Line("\n" + c.Screen.Paint(terminal.Bold, "Score sheet"))
	c.Screen.Table(rows)
	c.Screen.Score(report)
	c.Screen.Say(test.Timing())
	ShowNextStep(c.Screen, report.Results)
}

// ShowNextStep says what to do after a score, and gives the command for it.
func ShowNextStep(screen terminal.Screen, results []grader.Result) {
	next, command := learn.After(results), "gametree practice --mock"
	switch {
	case next.Lesson != "":
		command = "gametree learn " + string(next.Lesson)
	case len(next.Kinds) > 0:
		command = "gametree practice --kind " + strings.Join(kinds.Names(next.Kinds), ",")
		for name, spelled := range next.Rules.Unusual() {
			command += " --" + name + "=" + spelled
		}
	}
	showNext(screen, next.Words, command)
}

func showNext(screen terminal.Screen, advice, command string) {
	screen.Hang(screen.Paint(terminal.Bold, "Next: "), advice)
	screen.Line("  " + command)
}
