package console

import (
	"bufio"
	"context"
	"errors"
	"io"
	"time"

	"golang.org/x/term"
)

var errStopped = errors.New("the wait for input was cut short")

// cancellableReader is a reader whose Read gives up when the context is cancelled or the deadline comes.
// It calls flush before it waits.
type cancellableReader struct {
	ctx      context.Context
	deadline <-chan time.Time
	flush    func() error
	chunks   chan []byte
	rest     []byte
	err      error // set before chunks is closed
}

func newCancellableReader(ctx context.Context, in io.Reader, flush func() error) *cancellableReader {
	f := &cancellableReader{ctx: ctx, flush: flush, chunks: make(chan []byte)}
	go func() {
		defer close(f.chunks)
		for f.err == nil {
			chunk := make([]byte, 4096)
			var n int
			n, f.err = in.Read(chunk)
			f.chunks <- chunk[:n]
		}
	}()
	return f
}

func (f *cancellableReader) Read(p []byte) (int, error) {
	if f.flush() != nil {
		return 0, errStopped // the output has failed, so nobody would see a reply
	}
	for len(f.rest) == 0 {
		select {
		case chunk, open := <-f.chunks:
			if !open {
				return 0, f.err
			}
			f.rest = chunk
		case <-f.ctx.Done():
			return 0, errStopped
		case <-f.deadline:
			return 0, errStopped
		}
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}

// readLine reads a line: at a terminal through a line editor, which has cursor keys and a history.
func (c *Console) readLine(prompt string) (string, error) {
	if c.input.flush() != nil {
		return "", errStopped
	}
	if c.keyboard != nil {
		return c.editedLine(prompt)
	}
	if c.Interactive {
		_, _ = io.WriteString(c.Screen.Out, prompt) // flush reports any error in writing
	}
	line, err := c.lines.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return "", errors.New("a line is over 64 KB long")
	} else if errors.Is(err, io.EOF) && len(line) > 0 {
		err = nil
	}
	return string(line), err
}

func (c *Console) editedLine(prompt string) (string, error) {
	cooked, err := term.MakeRaw(int(c.keyboard.Fd()))
	if err != nil {
		return "", io.EOF // the terminal has closed
	}
	defer func() { _ = term.Restore(int(c.keyboard.Fd()), cooked) }()
	if c.editor == nil {
		c.editor = term.NewTerminal(readWriter{c.input, c.Screen.Out}, "")
		_ = c.editor.SetSize(c.Screen.Width, 0) // a new editor writes nothing, so this cannot fail
	}
	c.editor.SetPrompt(prompt)
	line, err := c.editor.ReadLine()
	_ = c.input.flush() // to show the end of the line; the next flush reports any error
	if err != nil {
		c.editor = nil // drop the editor, and with it any half-typed line
	}
	return line, err
}

type readWriter struct {
	io.Reader
	io.Writer
}

// disconnected reports whether a terminal's input ended without the user choosing to quit: the terminal was closed, or
// the program got a signal. Ctrl-C does not count, since the line editor reads Ctrl-C as a key.
func (c *Console) disconnected() bool {
	return c.keyboard != nil && (c.input.ctx.Err() != nil || !term.IsTerminal(int(c.keyboard.Fd())))
}
