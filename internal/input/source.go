package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gametree/question"
)

// ExamFile is the name of an exam's record within its folder.
const ExamFile = "exam.json"

// Source is an exam, a bank or a self-check worksheet, open for reading once.
type Source struct {
	Path string         // the file itself, where a folder was given
	Exam *question.Exam // nil for a bank
	file *os.File
	bank io.Reader
}

// Open opens a source, and tells by its content what it is. Defer Close.
func Open(path string) (*Source, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder := path
		path = filepath.Join(folder, ExamFile)
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s has no %s, so it is not a folder that generate wrote", folder, ExamFile)
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, Named(path, err)
	}
	s := &Source{Path: path, file: file}
	if err := s.recognise(); err != nil {
		s.Close()
		return nil, Named(path, err)
	}
	return s, nil
}

func (s *Source) recognise() error {
	const largestExam = 512 << 20 // several times what the limits on an exam allow
	text := bufio.NewReaderSize(transform.NewReader(s.file, unicode.BOMOverride(transform.Nop)), 64<<10)
	start, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	// A bank's first line is a whole question, which has a kind and no papers.
	first, _, _ := bytes.Cut(bytes.TrimSpace(start), []byte("\n"))
	switch {
	case len(first) == 0:
		return errors.New("it is empty")
	case bytes.HasPrefix(first, []byte("%PDF-")):
		s.Exam, err = readSelfCheck(s.file)
		return err
	case !bytes.Contains(first, []byte(`"papers"`)) && (bytes.Contains(first, []byte(`"kind"`)) || filepath.Ext(s.Path) == ".jsonl"):
		s.bank = text
		return nil
	}
	data, err := ReadAll(text, largestExam, errors.New("it is far larger than any exam"))
	if err != nil {
		return err
	}
	s.Exam, err = question.ParseExam(data)
	if _, newer := errors.AsType[*question.NewerFormatError](err); err != nil && !newer {
		return fmt.Errorf("it is damaged, or not an exam: %w", err)
	}
	return err
}

// Close closes the file.
func (s *Source) Close() { _ = s.file.Close() }

// Entries yields the questions, with wrong stored keys marked but not refused.
func (s *Source) Entries() question.Entries {
	if s.Exam != nil {
		return s.Exam.Entries()
	}
	return s.named(question.ReadBank(s.bank))
}

// Sound yields the questions, and ends with an error at one whose stored key is wrong.
func (s *Source) Sound() question.Entries {
	if s.Exam != nil {
		return s.named(question.Sound(s.Exam.Entries()))
	}
	return s.named(question.Sound(question.ReadBank(s.bank)))
}

func (s *Source) named(entries question.Entries) question.Entries {
	return func(yield func(*question.Entry, error) bool) {
		for entry, err := range entries {
			if !yield(entry, Named(s.Path, err)) {
				return
			}
		}
	}
}

// OpenExam reads an exam or a self-check worksheet that is fit to grade by.
func OpenExam(path string) (*question.Exam, error) {
	s, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if s.Exam == nil {
		return nil, fmt.Errorf("%s is a bank, not an exam: make one from it with generate --from", s.Path)
	}
	if err := s.Exam.Fault(); err != nil {
		return nil, fmt.Errorf("%s: it is damaged: %w", s.Path, err)
	}
	return s.Exam, nil
}
