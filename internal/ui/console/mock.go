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
	saved    func()
}

// Resume offers to continue a mock test that is still running, and runs the test if the user agrees. It reports
// whether the user wants a new test instead, in which case the old test is handed in as it stands. Quitting changes
// nothing.
func (c *Console) Resume(test *practice.Exercise, saved func()) (another bool, err error) {
	if !c.Interactive {
		return true, nil
	}
	c.Screen.Say(fmt.Sprintf("You have a mock test running, with %s left.", test.Left()))
	switch line, ok := c.Ask("Enter to carry on with it, or new to hand it in and start another:", nil); {
	case !ok || isQuit(line):
		return false, nil
	case !strings.EqualFold(line, "new"):
		return false, c.Mock(test, saved)
	}
	err = test.HandIn()
	return true, err
}

// Mock runs a timed test, gives no feedback until the test ends, and then shows the score sheet. saved is called
// after each change, so that the caller can report a failure to save.
func (c *Console) Mock(test *practice.Exercise, saved func()) error {
	paper := test.Paper
	c.Screen.Say(fmt.Sprintf("Mock test: %s, %s, and %s on the clock. %s",
		question.Count(len(paper.Questions), "question", "questions"), paper.Total().Display(), test.Left(),
		question.GATE.Describe()))
	c.Screen.Say(mockHelp)
	m := mock{c, test, test.Current, test.Version, time.After(test.Left().Duration()), saved}
	for shown, running := -1, true; running && test.Ended == 0 && test.Left() > 0; {
		if shown != m.at {
			shown = m.at
			m.show()
		}
		line, ok := c.Ask(fmt.Sprintf("[%s left] Q%s:", test.Left(), paper.Labels()[m.at]), m.deadline)
		if !ok && c.disconnected() {
			return nil // every answer is saved, and the clock runs on
		}
		running = ok && m.command(line)
	}
	if err := test.HandIn(); err != nil {
		return err
	}
	saved()
	if test.TimedOut() {
		c.Screen.Line("\nTime is up.")
	}
	c.ScoreSheet(test)
	return c.Err()
}

func (m *mock) show() {
	paper := m.test.Paper
	heading := fmt.Sprintf("Question %s of %d", paper.Labels()[m.at], len(paper.Questions))
	m.Screen.Question(heading, &m.test.Part(m.at).Item)
	if typed := m.test.Works[m.at].Typed; typed != "" {
		m.Screen.Say("Your answer so far: " + typed)
	}
}

// command acts on one line, and reports whether the test goes on.
func (m *mock) command(line string) bool {
	if !m.move(m.at) {
		return false
	}
	command, argument, _ := strings.Cut(strings.ToLower(line), " ")
	if argument != "" && slices.Contains([]string{"mark", "unmark", "clear"}, command) {
		to, found := findPart(m.test.Paper, argument)
		if !found {
			m.Screen.Say(fmt.Sprintf("There is no question %.20q.", argument))
			return true
		} else if !m.move(to) {
			return false
		}
	}
	switch command {
	case "submit", "quit", "exit":
		return !m.confirmHandIn()
	case "", "skip", "next":
		return m.advance()
	case "back":
		return m.move(max(m.at-1, 0))
	case "go", "goto":
		to, found := findPart(m.test.Paper, strings.TrimPrefix(argument, "to"))
		if found {
			return m.move(to)
		}
		m.Screen.Say(fmt.Sprintf("Type go and a number from 1 to %d.", len(m.test.Paper.Questions)))
	case "mark", "unmark":
		m.edit(practice.Edit{Flag: new(command == "mark" && !m.test.Works[m.at].Flagged)})
		m.showStatus()
	case "clear":
		m.edit(practice.Edit{Clear: true})
		m.showStatus()
	case "list":
		m.showStatus()
	case "help", "?", "hint":
		m.Screen.Say("There are no hints in a mock test. " + mockHelp)
	default:
		if trouble := grader.Trouble(&m.test.Part(m.at).Item, line); trouble != "" {
			m.Screen.Say(trouble)
			return true
		}
		m.edit(practice.Type(line))
		return m.advance()
	}
	return true
}

// findPart returns the index of the part whose label is text. A question's number alone means its first part.
func findPart(paper *paper.Paper, text string) (int, bool) {
	label, err := question.ParseLabel(text)
	i := slices.IndexFunc(paper.Labels(), label.Covers)
	return i, err == nil && i >= 0
}

// move goes to a part, and reports whether the test is still running. It tells the user if another window changed the
// test.
func (m *mock) move(to int) bool {
	if m.test.Go(to) != nil {
		if !m.test.TimedOut() {
			m.Screen.Say("This test was handed in from another window, so that line does not count.")
		}
		return false
	}
	m.at = to
	if m.version != m.test.Version {
		m.version = m.test.Version
		m.Screen.Say("Answers to this test were changed in another window. Go to a question to see its answer.")
	}
	m.saved()
	return true
}

func (m *mock) edit(edit practice.Edit) {
	_ = m.test.Edit(m.at, edit) // Edit fails only if the test has ended, which the next prompt shows
	m.version = m.test.Version
	m.saved()
}

// confirmHandIn warns of unanswered questions, and reports whether to hand the test in. Piped input is not asked to
// confirm.
func (m *mock) confirmHandIn() bool {
	blanks := m.test.Blanks()
	if blanks == "" {
		return true
	}
	m.Screen.Say(blanks)
	return !m.Interactive || m.Confirm("Hand the test in like that?", m.deadline)
}

// advance goes to the next unvisited question, or after the last one to a question that was skipped or flagged. It
// reports whether the test goes on. When all are answered, a piped test ends, and a person is told how to submit.
func (m *mock) advance() bool {
	if next := m.at + 1; next < len(m.test.Works) && !m.test.Works[next].Visited {
		return m.move(next)
	}
	m.showStatus()
	if next, open := m.test.NextOpen(); open {
		m.Screen.Say("Going back to what is unanswered or marked. Type submit when you have finished.")
		return m.move(next)
	}
	if m.Interactive {
		m.Screen.Say("Everything is answered. Type submit to finish, or go N to change an answer.")
	}
	return m.Interactive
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
