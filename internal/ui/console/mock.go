package console

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gametree/grader"
	"gametree/practice"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/terminal"
)

const mockHelp = "Type an answer, or: skip (or Enter), back, go N, mark (for review), clear, list, submit."

// mock is a timed test in the terminal.
type mock struct {
	*Console
	test     *practice.Exercise
	at       int // the part that this terminal shows; a browser tab may be at another
	version  int // the test's Version when this terminal last saw it
	deadline <-chan time.Time
}

// Resume offers to continue a mock test that is still running, and runs the test if the user agrees. If the user wants
// a new test instead, the old test is handed in and another is true. Piped input is not asked: another is true, and the
// old test runs on. Quitting changes nothing.
func (c *Console) Resume(test *practice.Exercise) (another bool, err error) {
	if !c.Interactive {
		return true, nil
	}
	c.Screen.Say(fmt.Sprintf("You have a mock test running, with %s left.", test.Left()))
	switch c.command("Enter to carry on with it, or new to hand it in and start another:") {
	case "quit":
		return false, nil
	case "new":
		return true, test.HandIn()
	}
	return false, c.Mock(test)
}

// Mock runs a timed test, gives no feedback until the test ends, and then shows the score sheet.
func (c *Console) Mock(test *practice.Exercise) error {
	labels, count := test.Paper.Labels(), test.Count
	c.Screen.Say(fmt.Sprintf("Mock test: %s, %s, and %s on the clock. %s",
		question.Count(count, "question", "questions"), test.Paper.Total().Display(), test.Left(), question.GATE.Describe()))
	c.Screen.Say(mockHelp)
	m := mock{c, test, test.Current, test.Version, time.After(test.Left().Duration())}
	for shown := -1; test.Ended == 0 && test.Left() > 0; {
		if work := &test.Works[m.at]; shown != m.at {
			shown = m.at
			c.Screen.Question(fmt.Sprintf("Question %s of %d", labels[m.at], count), work.Item)
			if work.Typed != "" {
				c.Screen.Say("Your answer so far: " + work.Typed)
			}
		}
		line, ok := c.Ask(fmt.Sprintf("[%s left] Q%s:", test.Left(), labels[m.at]), m.deadline)
		if !ok && c.disconnected() {
			return nil // every answer is saved, and the clock runs on
		}
		if !ok || !m.catchUp() || m.act(line) {
			break
		}
	}
	if err := test.HandIn(); err != nil {
		return err
	}
	if test.TimedOut() {
		c.Screen.Line("\nTime is up.")
	}
	c.ScoreSheet(test)
	return c.Err()
}

// catchUp tells the user what another window did to the test, and reports whether the test is still running.
func (m *mock) catchUp() bool {
	switch {
	case m.test.Go(m.at) != nil && m.test.TimedOut():
	case m.test.Ended != 0:
		m.Screen.Say("This test was handed in from another window, so that line does not count.")
	case m.version != m.test.Version:
		m.version = m.test.Version
		m.Screen.Say("Answers to this test were changed in another window. Go to a question to see its answer.")
	}
	return m.test.Ended == 0
}

// act carries out one typed line, a command or an answer, and reports whether the test is to be handed in.
func (m *mock) act(line string) (submit bool) {
	command, argument, _ := strings.Cut(strings.ToLower(line), " ")
	goes := command == "go" || command == "goto"
	if goes || argument != "" && slices.Contains([]string{"mark", "unmark", "clear"}, command) {
		to, found := findPart(m.test.Paper, strings.TrimPrefix(argument, "to"))
		if !found {
			m.Screen.Say(fmt.Sprintf("Type %s and a number from 1 to %d.", command, m.test.Count))
			return false
		}
		m.move(to)
	}
	switch work := &m.test.Works[m.at]; command {
	case "go", "goto":
	case "submit", "quit", "exit":
		return m.confirmHandIn()
	case "", "skip", "next":
		return m.advance()
	case "back":
		m.move(max(m.at-1, 0))
	case "mark", "unmark":
		m.edit(practice.Edit{Flag: new(command == "mark" && !work.Flagged)})
		m.showStatus()
	case "clear":
		m.edit(practice.Edit{Clear: true})
		m.showStatus()
	case "list":
		m.showStatus()
	case "help", "?", "hint":
		m.Screen.Say("There are no hints in a mock test. " + mockHelp)
	default:
		if trouble := grader.Trouble(work.Item, line); trouble != "" {
			m.Screen.Say(trouble)
			return false
		}
		m.edit(practice.Type(line))
		return m.advance()
	}
	return false
}

// findPart returns the index of the part whose label is text, or false if there is none. "2" finds 2a.
func findPart(paper *paper.Paper, text string) (int, bool) {
	label, err := question.ParseLabel(text)
	i := slices.IndexFunc(paper.Labels(), label.Covers)
	return i, err == nil && i >= 0
}

// move and edit drop their errors, which mean that the test has just ended. The loop in Mock then stops.
func (m *mock) move(to int) {
	_ = m.test.Go(to)
	m.at = to
}

func (m *mock) edit(edit practice.Edit) {
	_ = m.test.Edit(m.at, edit)
	m.version = m.test.Version
}

// confirmHandIn warns of unanswered questions, and reports whether to hand the test in. Piped input is not asked to
// confirm.
func (m *mock) confirmHandIn() bool {
	blanks := m.test.Blanks()
	if blanks != "" {
		m.Screen.Say(blanks)
	}
	if blanks == "" || !m.Interactive {
		return true
	}
	line, _ := m.Ask("Hand the test in like that? [y/N]", m.deadline)
	return isYes(line)
}

// advance goes to the next part if that is unvisited, and otherwise to the next that is unanswered or flagged. If there
// is none, it tells a person how to submit, and for piped input it returns true to have the test handed in.
func (m *mock) advance() (submit bool) {
	if next := m.at + 1; next < len(m.test.Works) && !m.test.Works[next].Visited {
		m.move(next)
		return false
	}
	m.showStatus()
	next, open := m.test.NextOpen()
	if open {
		m.Screen.Say("Going back to what is unanswered or marked. Type submit when you have finished.")
		m.move(next)
	} else if m.Interactive {
		m.Screen.Say("Everything is answered. Type submit to finish, or go N to change an answer.")
	}
	return !open && !m.Interactive
}

// showStatus lists the questions, showing which are answered and which are flagged.
func (m *mock) showStatus() {
	var entries []string
	for i, label := range m.test.Paper.Labels() {
		entry := label.String() + "○"
		if m.test.Works[i].Answered() {
			entry = label.String() + "●"
		}
		if m.test.Works[i].Flagged {
			entry += "?"
		}
		entries = append(entries, entry)
	}
	m.Screen.Say(strings.Join(entries, " "))
	m.Screen.Line(m.Screen.Paint(terminal.Dim, "● answered   ○ not answered   ? marked for review"))
}
