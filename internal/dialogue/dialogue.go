// Package dialogue asks questions on a terminal or through pipes.
package dialogue

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/terminal"
)

// Dialogue is a conversation, one line at a time. Through a pipe, each line is
// an answer and nothing else is asked.
type Dialogue struct {
	Screen      terminal.Screen
	Interactive bool

	done  <-chan struct{}
	flush func() error
	lines chan string
	err   error // of reading; set before lines is closed
	ended bool
}

// New starts a dialogue, which ends when the input does or the context is cancelled.
// flush sends what was printed on its way, before each wait for input.
func New(ctx context.Context, in io.Reader, screen terminal.Screen, interactive bool, flush func() error) *Dialogue {
	d := &Dialogue{Screen: screen, Interactive: interactive, done: ctx.Done(), flush: flush, lines: make(chan string)}
	go func() {
		defer close(d.lines)
		scanner := bufio.NewScanner(in)
		for scanner.Scan() {
			d.lines <- strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff"))
		}
		d.err = scanner.Err()
	}()
	return d
}

// Err returns what, other than its end, stopped the input.
func (d *Dialogue) Err() error {
	if !d.ended || d.err == nil {
		return nil
	}
	return fmt.Errorf("standard input: %w", d.err)
}

// Ask waits for a line. It reports false at the end of the dialogue, or if the deadline, which may be nil, comes first.
func (d *Dialogue) Ask(prompt string, deadline <-chan time.Time) (string, bool) {
	if d.Interactive {
		_, _ = fmt.Fprint(d.Screen.Out, d.Screen.Paint(terminal.Bold, prompt)+" ")
	}
	if d.flush() != nil {
		return "", false // nobody is listening
	}
	select {
	case line, open := <-d.lines:
		if d.ended = !open; open {
			return line, true
		}
	case <-d.done:
	case <-deadline:
	}
	if d.Interactive {
		d.Screen.Line("")
	}
	return "", false
}

// AskPaper asks each of a paper's questions, and returns what was typed. A
// person is asked again after an unreadable answer; a pipe is not, so that its lines stay in step.
// If the pipe turns out to hold a file of answers, that is returned instead.
func (d *Dialogue) AskPaper(sheet question.Sheet) (typed []string, form string) {
	typed = make([]string, len(sheet.Items))
	if d.Interactive {
		d.Screen.Say("Type each answer, or just Enter to leave it blank. Type quit to stop and be marked.")
	}
	for i := range sheet.Items {
		it := &sheet.Items[i]
		d.Screen.Question(fmt.Sprintf("Question %d of %d", i+1, len(sheet.Items)), it)
		for {
			line, ok := d.Ask("Answer:", nil)
			if !ok || isQuit(line) {
				return typed, ""
			}
			if i == 0 && !d.Interactive && grader.StartsForm(line) {
				return nil, d.rest(line)
			}
			if !strings.EqualFold(line, "skip") {
				typed[i] = grader.WithoutNumber(line, i+1)
			}
			problem := grader.Trouble(it, typed[i])
			if problem == "" || !d.Interactive {
				break
			}
			d.Screen.Say(problem)
			typed[i] = ""
		}
	}
	return typed, ""
}

// rest returns a line with all the input after it, up to a bound that no file of answers comes near.
func (d *Dialogue) rest(line string) string {
	var text strings.Builder
	for ok := true; ok && text.Len() < 1<<24; line, ok = d.Ask("", nil) {
		text.WriteString(line + "\n")
	}
	return text.String()
}
