package console

import (
	"fmt"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/practice"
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
		next := nextMiss(report, shown)
		prompt := "Open a solution: its number, table, or Enter to finish:"
		if next >= 0 {
			prompt = fmt.Sprintf("Open a solution: its number, Enter for %s, table or done:", report.Results[next].Label)
		}
		line, ok := c.Ask(prompt, nil)
		asked, found := findPart(test.Paper, line)
		switch line = strings.ToLower(line); {
		case !ok, isQuit(line), line == "done", line == "" && next < 0:
			return
		case line == "":
			shown = next
			c.showSolution(&report.Results[shown])
		case found:
			shown = asked
			c.showSolution(&report.Results[shown])
		case line == "table":
			c.showScores(test)
		default:
			c.Screen.Say(fmt.Sprintf("The questions are numbered from 1 to %d.", len(test.Paper.Questions)))
		}
	}
}

// nextMiss returns the index of the first part after the given one that was not answered correctly, or -1.
func nextMiss(report *grader.Report, after int) int {
	i := slices.IndexFunc(report.Results[after+1:], func(r grader.Result) bool { return r.Status != grader.Correct })
	if i < 0 {
		return -1
	}
	return after + 1 + i
}

func (c *Console) showSolution(result *grader.Result) {
	c.Screen.Solution(fmt.Sprint("Question ", result.Label), result.Part)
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
