package dialogue

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"gametree/grader"
	"gametree/internal/practice"
	"gametree/question"
	"gametree/templates/terminal"
)

const mockHelp = "Type an answer, or: skip (or Enter), back, go N, mark (for review), clear, list, submit."

func clock(d time.Duration) string {
	seconds := int(max(d, 0).Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Mock runs a timed test, says nothing of right or wrong until it ends, and then prints a score sheet with solutions.
func (d *Dialogue) Mock(m *practice.Mock, now func() time.Time) error {
	d.Screen.Say(fmt.Sprintf("Mock test: %s, %s, and %s on the clock. %s", question.Count(len(m.Places), "question", "questions"),
		m.Paper.Total().Display(), clock(m.Deadline.Sub(now())), question.GATE.Describe()))
	d.Screen.Say(mockHelp)
	deadline := time.After(m.Deadline.Sub(now()))
	for shown, running := -1, true; running; {
		if shown != m.Current {
			shown = m.Current
			d.Screen.Question(fmt.Sprintf("Question %d of %d", shown+1, len(m.Places)), &m.Paper.Questions[shown].Item)
			if typed := m.Places[shown].Typed; typed != "" {
				d.Screen.Say("Your answer so far: " + typed)
			}
		}
		line, ok := d.Ask(fmt.Sprintf("[%s left] Q%d:", clock(m.Deadline.Sub(now())), m.Current+1), deadline)
		if !now().Before(m.Deadline) {
			d.Screen.Line("\nTime is up.")
			break
		}
		running = ok && d.mockCommand(m, line, now())
	}
	report := m.Finish(now())
	d.scoreSheet(report)
	return d.Err()
}

// mockCommand acts on one line, and reports whether the test goes on.
func (d *Dialogue) mockCommand(m *practice.Mock, line string, now time.Time) bool {
	command, argument, _ := strings.Cut(strings.ToLower(line), " ")
	place := &m.Places[m.Current]
	switch command {
	case "submit", "quit", "exit":
		return false
	case "", "skip", "next":
		return d.advance(m, now)
	case "back":
		m.Go(max(m.Current-1, 0), now)
	case "go", "goto":
		if number, err := strconv.Atoi(strings.Trim(argument, "toq ")); err == nil && number >= 1 && number <= len(m.Places) {
			m.Go(number-1, now)
		} else {
			d.Screen.Say(fmt.Sprintf("Type go and a number from 1 to %d.", len(m.Places)))
		}
	case "mark", "unmark":
		place.Marked = command == "mark" && !place.Marked
		d.palette(m)
	case "clear":
		m.Answer("", now)
		d.palette(m)
	case "list":
		d.palette(m)
	case "help", "?", "hint":
		d.Screen.Say("There are no hints in a mock test. " + mockHelp)
	default:
		if problem := grader.Trouble(&m.Paper.Questions[m.Current].Item, line); problem != "" {
			d.Screen.Say(problem)
			return true
		}
		m.Answer(line, now)
		return d.advance(m, now)
	}
	return true
}

// advance moves on: to the next new question, and after the last to those that
// were skipped or marked. With none left, a pipe's test ends, and a person is told how to end it.
func (d *Dialogue) advance(m *practice.Mock, now time.Time) bool {
	if next := m.Current + 1; next < len(m.Places) && !m.Places[next].Visited {
		m.Go(next, now)
		return true
	}
	next, open := m.Open()
	d.palette(m)
	if open {
		d.Screen.Say("Going back to what is unanswered or marked. Type submit when you have finished.")
		m.Go(next, now)
	} else if d.Interactive {
		d.Screen.Say("Everything is answered. Type submit to finish, or go N to change an answer.")
	}
	return open || d.Interactive
}

func (d *Dialogue) palette(m *practice.Mock) {
	entries := make([]string, len(m.Places))
	for i, place := range m.Places {
		if entries[i] = fmt.Sprint(i+1, "○"); place.Typed != "" {
			entries[i] = fmt.Sprint(i+1, "●")
		}
		if place.Marked {
			entries[i] += "?"
		}
	}
	d.Screen.Say(strings.Join(entries, " "))
	d.Screen.Line(d.Screen.Paint(terminal.Dim, "● answered   ○ not answered   ? marked for review"))
}

func (d *Dialogue) scoreSheet(report *grader.Report) {
	d.Screen.Line("\n" + d.Screen.Paint(terminal.Bold, "Solutions"))
	for i := range report.Results {
		result := &report.Results[i]
		d.Screen.Solution(fmt.Sprint("Question ", i+1), result.Question)
		d.Screen.Result("", result)
	}
	d.Screen.Line("\n" + d.Screen.Paint(terminal.Bold, "Score sheet"))
	for _, r := range report.Results {
		d.Screen.Line(fmt.Sprintf("  Q%-3d %-8s %-14s %5s of %-4s %s", r.Number, r.Question.Form.Display(), r.Question.Kind.Traits().Name,
			r.Score.Display(), r.Max(), d.Screen.Verdict(r.Status)))
	}
	d.Screen.Score(report)
}
