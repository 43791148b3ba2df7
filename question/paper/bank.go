package paper

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"

	"gametree/question"
	"gametree/question/kinds"
)

// MaxBank is the most questions that a bank may have.
const MaxBank = 50_000_000

// Numbered is a question with its place in an exam or a bank.
type Numbered struct {
	question.Question
	Paper  ID  // empty in a bank
	Number int // the question's number in its paper, or its line in the bank
	// Record is the question's line of a bank, with any fields that users have added. It is nil in an exam.
	Record []byte
	// InBook is the question's number in a book, such as 3.14, once Chapters has given it one.
	InBook string
	// section is the title of the exam's section that the question is in. It is empty if there is none.
	section string
}

// Place says where the question is, for an error: "line 7" in a bank, or "paper ID, question 3" in an exam.
func (e *Numbered) Place() string {
	if e.Paper == "" {
		return fmt.Sprint("line ", e.Number)
	}
	return fmt.Sprintf("paper %s, question %d", e.Paper, e.Number)
}

// Stream is a stream of questions. It ends after its first error.
type Stream = iter.Seq2[*Numbered, error]

// Stream yields the exam's questions, paper by paper.
func (e *Exam) Stream() Stream {
	return func(yield func(*Numbered, error) bool) {
		for _, paper := range e.Papers {
			section := ""
			for n, q := range paper.Questions {
				section = cmp.Or(q.Title, section)
				if !yield(&Numbered{Question: q, Paper: paper.ID, Number: n + 1, section: section}, nil) {
					return
				}
			}
		}
	}
}

// ReadBank yields the questions of a bank, in order. Blank lines are skipped. It reads a little ahead, and works out
// the questions' keys on every core. CheckKeys reports a stored key that differs.
func ReadBank(r io.Reader) Stream {
	return func(yield func(*Numbered, error) bool) {
		lines := bankReader{Reader: bufio.NewReaderSize(r, longestLine)}
		for batches := []<-chan []bankLine{lines.nextBatch()}; len(batches) > 0; batches = batches[1:] {
			for !lines.ended && len(batches) < 2*runtime.GOMAXPROCS(0) {
				batches = append(batches, lines.nextBatch())
			}
			for _, line := range <-batches[0] {
				if line.err != nil {
					yield(nil, fmt.Errorf("line %d: %w", line.Number, line.err))
				}
				if line.err != nil || !yield(line.Numbered, nil) {
					return
				}
			}
		}
	}
}

const longestLine, batchBytes = 1 << 20, 64 << 10

// bankReader divides a bank into batches of lines.
type bankReader struct {
	*bufio.Reader
	count int
	ended bool
}

// bankLine is a question, or what is wrong with its line.
type bankLine struct {
	*Numbered
	err error
}

// nextBatch reads about batchBytes of lines, and returns a channel that gets them once they are parsed and solved.
func (r *bankReader) nextBatch() <-chan []bankLine {
	var lines []bankLine
	for size := 0; size < batchBytes && !r.ended; {
		text, err := r.ReadSlice('\n')
		r.count, r.ended, size = r.count+1, err != nil, size+len(text)
		if errors.Is(err, io.EOF) {
			err = nil
		} else if errors.Is(err, bufio.ErrBufferFull) {
			err = errors.New("it is over 1 MB long, so it is not a question")
		}
		if text = bytes.TrimSpace(text); len(text) > 0 || err != nil {
			lines = append(lines, bankLine{&Numbered{Number: r.count, Record: bytes.Clone(text)}, err})
		}
	}
	solved := make(chan []bankLine, 1)
	go func() {
		for i := range lines {
			if line := &lines[i]; line.err == nil {
				line.Question, line.err = question.ParseRecord(line.Record, kinds.Parse)
			}
		}
		solved <- lines
	}()
	return solved
}

// CheckKeys passes questions on, and ends with an error at the first question whose stored key is wrong.
func CheckKeys(questions Stream) Stream {
	return func(yield func(*Numbered, error) bool) {
		for q, err := range questions {
			if err == nil && q.Fault() != nil {
				err = fmt.Errorf("%s: %w", q.Place(), q.Fault())
			}
			if !yield(q, err) || err != nil {
				return
			}
		}
	}
}
