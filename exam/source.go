package exam

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gametree/internal/textfile"
	"gametree/question"
	"gametree/question/paper"
)

// largestRecord is the limit on a record's bytes. It is several times the size of the largest exam that can be made.
const largestRecord = 512 << 20

var errHuge = errors.New("it is far larger than any exam")

// Source is an exam, a bank or a self-check worksheet, open for reading once.
type Source struct {
	Path string      // the file that is read: exam.json, if an exam's folder was given
	Exam *paper.Exam // nil for a bank
	file *os.File
	bank io.Reader
}

// Open opens a file, or an exam's folder, and tells by the content which sort of source it is. The caller must call
// Close.
func Open(path string) (*Source, error) {
	given, path := path, recordPath(path)
	file, err := os.Open(path)
	if path != given && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s, so it is not a folder that generate wrote", given, RecordFile)
	} else if err != nil {
		return nil, textfile.Named(path, err)
	}
	s := &Source{Path: path, file: file}
	if err := s.recognise(); err != nil {
		s.Close()
		return nil, textfile.Named(path, err)
	}
	return s, nil
}

// recordPath returns the file that Open reads: the record in an exam's folder, or else the path itself.
func recordPath(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, RecordFile)
	}
	return path
}

func (s *Source) recognise() error {
	text := bufio.NewReaderSize(transform.NewReader(s.file, unicode.BOMOverride(transform.Nop)), 64<<10)
	start, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	// A bank's first line is a whole question, which has a kind and no papers.
	first, _, _ := bytes.Cut(bytes.TrimSpace(start), []byte("\n"))
	banked := bytes.Contains(first, []byte(`"kind"`)) || filepath.Ext(s.Path) == ".jsonl"
	switch {
	case len(first) == 0:
		return errors.New("it is empty")
	case bytes.HasPrefix(first, []byte("%PDF-")):
		s.Exam, err = readSelfCheck(s.file)
		return err
	case bytes.Contains(first, []byte(`"figure_svg"`)) && !bytes.Contains(first, []byte(`"format"`)):
		return errors.New("it is a data set in the format json, which gametree cannot read back; " +
			"a bank's name ends in .jsonl")
	case banked && !bytes.Contains(first, []byte(`"papers"`)):
		s.bank = text
		return nil
	case first[0] != '{':
		return errors.New("it is not an exam, a bank or a worksheet")
	}
	return s.readRecord(text)
}

func (s *Source) readRecord(text io.Reader) error {
	data, err := s.readAll(text)
	if err != nil {
		return err
	}
	s.Exam, err = paper.ParseExam(data)
	if _, newer := errors.AsType[*question.NewerFormatError](err); err != nil && !newer {
		return fmt.Errorf("it is damaged, or not an exam: %w", err)
	}
	return err
}

// readAll reads the whole of a record. A pipe gets a lower limit than a file: its size is unknown, and a buffer that
// grows takes several times the memory.
func (s *Source) readAll(text io.Reader) ([]byte, error) {
	info, err := s.file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return textfile.ReadAll(text, textfile.MaxFile, textfile.ErrTooLarge)
	} else if info.Size() > largestRecord {
		return nil, errHuge
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(text, largestRecord))
	return data.Bytes(), err
}

// Close closes the file.
func (s *Source) Close() { _ = s.file.Close() }

// Questions yields the questions, with wrong stored keys marked but not refused.
func (s *Source) Questions(ctx context.Context) paper.Stream { return s.withContext(ctx, s.all()) }

// CheckedQuestions yields the questions, and ends with an error at one whose stored key is wrong.
func (s *Source) CheckedQuestions(ctx context.Context) paper.Stream {
	return s.withContext(ctx, paper.CheckKeys(s.all()))
}

func (s *Source) all() paper.Stream {
	if s.Exam != nil {
		return s.Exam.Stream()
	}
	return paper.ReadBank(s.bank)
}

// withContext puts the source's path before a stream's error, and ends the stream when the context is cancelled.
func (s *Source) withContext(ctx context.Context, questions paper.Stream) paper.Stream {
	return checked(questions, func(err error) error {
		if err != nil {
			return textfile.Named(s.Path, err)
		}
		return ctx.Err()
	})
}

// checked yields the questions, with each one's error (often nil) replaced by check(err). It ends after an error.
func checked(questions paper.Stream, check func(error) error) paper.Stream {
	return func(yield func(*paper.Numbered, error) bool) {
		for q, err := range questions {
			if err = check(err); !yield(q, err) || err != nil {
				return
			}
		}
	}
}
