package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/terminal"
)

// Console is a conversation, one line at a time. Through a pipe, each line is
// an answer and nothing else is asked.
type Console struct {
	Screen      terminal.Screen
	Interactive bool
	Height      int // the terminal's height in lines, or 0 if it is not known or there is no terminal

	input      *cancellableReader
	lines      *bufio.Reader
	keyboard   *os.File // set if a person is typing at a terminal, where lines can be edited
	editor     *term.Terminal
	ended      error  // why there is no more input
	quit       bool   // the student has typed quit at a prompt, or the input has ended there
	typedAhead string // a line that the next prompt returns without asking
}

// New starts a conversation, which lasts until the input ends or the context is cancelled. flush is called before
// each wait for input, to send what has been printed.
func New(ctx context.Context, in io.Reader, screen terminal.Screen, interactive bool, flush func() error) *Console {
	const longestLine = 64 << 10
	input := newCancellableReader(ctx, in, flush)
	c := &Console{Screen: screen, Interactive: interactive, input: input, lines: bufio.NewReaderSize(input, longestLine)}
	if keyboard, isFile := in.(*os.File); isFile && interactive && screen.Live {
		c.keyboard = keyboard
		_, c.Height, _ = term.GetSize(int(keyboard.Fd())) // 0 if the size is not known
	}
	return c
}

// Err returns the error that stopped the input, or nil if the input simply ended.
func (c *Console) Err() error {
	if c.ended == nil || errors.Is(c.ended, io.EOF) {
		return nil
	}
	return fmt.Errorf("standard input: %w", c.ended)
}

// Ask waits for a line, and returns it trimmed. ok is false if the input has ended, the context is cancelled, or the
// deadline, which may be nil, comes first. The prompt is printed only if the console is Interactive.
func (c *Console) Ask(prompt string, deadline <-chan time.Time) (line string, ok bool) {
	if c.ended != nil {
		return "", false
	}
	c.input.deadline = deadline
	line, err := c.readLine(c.Screen.Paint(terminal.Bold, prompt) + " ")
	if err == nil {
		return strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")), true
	}
	if !errors.Is(err, errStopped) {
		c.ended = err
	}
	if c.Interactive {
		c.Screen.Line("")
	}
	return "", false
}

// prompt asks for a line in a lesson or in practice, and returns it as typed and, as command, in lower case. A lone "?"
// gives the command "help". For a line such as "? ply" it explains the word and asks again. Once the student has quit,
// both results are always "quit".
func (c *Console) prompt(text string) (line, command string) {
	for !c.quit {
		line, ok := c.typedAhead, true
		if line == "" {
			line, ok = c.Ask(text, nil)
		}
		c.typedAhead, c.quit = "", !ok || isQuit(line)
		switch {
		case line == "?":
			return line, "help"
		case strings.HasPrefix(line, "?"):
			c.explain(line[1:])
		case !c.quit:
			return line, strings.ToLower(line)
		}
	}
	return "quit", "quit"
}

// command is prompt for a caller that wants only the line in lower case.
func (c *Console) command(text string) string {
	_, command := c.prompt(text)
	return command
}

func isQuit(line string) bool {
	return slices.Contains([]string{"quit", "exit", "q"}, strings.ToLower(line))
}

func isYes(line string) bool { return strings.EqualFold(line, "y") || strings.EqualFold(line, "yes") }

// AskPaper asks each part of a paper, and returns what was typed for each. After an unreadable answer a person is asked
// again, but piped input is not, so that its lines stay in step with the parts. If the piped input turns out to be a
// whole file of answers, typed is nil and form is that file's text.
func (c *Console) AskPaper(sheet paper.Sheet) (typed []string, form string) {
	for _, q := range sheet.Questions {
		typed = append(typed, make([]string, len(q.Items))...)
	}
	if c.Interactive {
		c.Screen.Say("Type each answer, or just Enter to leave it blank. Type quit to stop and be marked.")
	}
	i := -1
	for label, it := range sheet.Items() {
		i++
		setting := sheet.Questions[label.Number-1].Setting
		if label.Part > 1 {
			setting = question.Setting{}
		}
		c.Screen.Posed(fmt.Sprintf("Question %s of %d", label, len(sheet.Questions)), it, setting)
		for {
			line, ok := c.Ask("Answer:", nil)
			if !ok || isQuit(line) {
				return typed, ""
			}
			if i == 0 && !c.Interactive && grader.StartsForm(line) {
				return nil, c.readRest(line)
			}
			if !strings.EqualFold(line, "skip") {
				typed[i] = grader.WithoutNumber(line, label)
			}
			problem := grader.Trouble(it, typed[i])
			if problem == "" || !c.Interactive {
				break
			}
			c.Screen.Say(problem)
			typed[i] = ""
		}
	}
	return typed, ""
}

// readRest returns line and all the input after it, up to 16 MB.
func (c *Console) readRest(line string) string {
	var text strings.Builder
	for ok := true; ok && text.Len() < 1<<24; line, ok = c.Ask("", nil) {
		text.WriteString(line + "\n")
	}
	return text.String()
}
