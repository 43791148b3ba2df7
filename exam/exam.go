package exam

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"gametree/internal/safefile"
	"gametree/question"
	"gametree/question/paper"
)

// The files in an exam's folder.
const (
	RecordFile      = "exam.json"
	AnswersFile     = "answers.txt"
	ResponsesFile   = "responses.xlsx"
	MailMergeFile   = "mail-merge.csv" // the results folder has a file of this name too
	AddedFile       = "added.pdf"      // the papers that the last edit added, for students or as spares
	NumbersFile     = "class-list.csv" // what each student bubbles, where that is not their id
	addedSheetsFile = "added-answer-sheets.pdf"
	EditionsFolder  = "editions"
	ResultsFolder   = "results" // the mark book, unless another place is chosen
)

// ErrBank refuses a bank where an exam is needed.
var ErrBank = errors.New("it is a bank, not an exam")

// Exam is every edition of an exam, oldest first. Editions are numbered from 1.
type Exam struct{ Editions []*Edition }

// Load reads an exam with all its editions, from its folder, its record or a self-check worksheet. It refuses an exam
// with a wrong key.
func Load(path string) (*Exam, error) {
	_ = safefile.Recover(path) // even if this fails, the record is never half-written
	latest, file, err := loadRecord(path)
	if err != nil {
		return nil, err
	}
	var records []*paper.Exam
	for _, earlier := range earlierRecords(file) {
		record, _, err := loadRecord(earlier)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	// An edit that was interrupted may have archived the latest edition without replacing it.
	if n := len(records); n > 0 && digest(records[n-1]) == digest(latest) {
		records = records[:n-1]
	}
	e := &Exam{}
	for i, record := range append(records, latest) {
		e.Editions = append(e.Editions, newEdition(record, i+1, digest(record)))
	}
	return e, nil
}

// LoadEdition reads one edition from its record, and ignores any earlier editions in the same folder.
func LoadEdition(path string) (*Edition, error) {
	record, _, err := loadRecord(path)
	if err != nil {
		return nil, err
	}
	return newEdition(record, 1, digest(record)), nil
}

// loadRecord returns the one edition that Open finds at a path, and its file's path. It refuses a bank or a wrong key.
func loadRecord(path string) (*paper.Exam, string, error) {
	s, err := Open(path)
	if err != nil {
		return nil, "", err
	}
	defer s.Close()
	if s.Exam == nil {
		return nil, "", fmt.Errorf("%s: %w", s.Path, ErrBank)
	}
	if err := s.Exam.Fault(); err != nil {
		return nil, "", fmt.Errorf("%s: it is damaged: %w", s.Path, err)
	}
	return s.Exam, s.Path, nil
}

// earlierRecords returns the paths of the editions archived beside an exam.json, oldest first. Other files have none.
func earlierRecords(file string) []string {
	if filepath.Base(file) != RecordFile {
		return nil
	}
	var paths []string
	for _, n := range archivedEditions(filepath.Dir(file)) {
		paths = append(paths, filepath.Join(filepath.Dir(file), editionFile(n, RecordFile)))
	}
	return paths
}

// archivedEditions returns the numbers of the earlier editions that a folder holds, in order.
func archivedEditions(dir string) []int {
	entries, _ := os.ReadDir(filepath.Join(dir, EditionsFolder)) // most exams have none
	var numbers []int
	for _, entry := range entries {
		n, _ := strconv.Atoi(entry.Name())
		if _, err := os.Stat(filepath.Join(dir, editionFile(n, RecordFile))); err == nil {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func editionFile(number int, name string) string {
	return path.Join(EditionsFolder, strconv.Itoa(number), name)
}

// digest returns a hash of what an edition prints. It does not depend on the format or layout of the record's JSON.
func digest(record *paper.Exam) string {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q %q %q %s\n", record.Seed, record.Title, record.Course, record.Scheme)
	_, _ = fmt.Fprintf(hash, "%q %s %s\n", record.Instructions, record.Page, record.AnswerSheets)
	for i := range record.Papers {
		paper := &record.Papers[i]
		_, _ = fmt.Fprint(hash, paper.ID, paper.Set)
		if s := paper.Student; s != nil {
			_, _ = fmt.Fprintf(hash, "%q %q %q", s.ID, s.Name, s.Email)
		}
		for _, part := range paper.Parts() {
			_, _ = fmt.Fprint(hash, " ", part.ID, int(part.Marks))
		}
		for n := range paper.Questions {
			digestOwn(hash, n, &paper.Questions[n])
		}
	}
	if record.Date+record.Duration != "" {
		_, _ = fmt.Fprintf(hash, "%q %q", record.Date, record.Duration)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// digestOwn adds to the hash what a teacher put in the question at index n that its parts' ids do not cover, such as a
// title or a rubric. For a question with none of that it adds nothing, so digests stored in mark books stay valid.
func digestOwn(hash io.Writer, n int, q *question.Question) {
	if q.Title != "" || q.Scheme != nil {
		_, _ = fmt.Fprintf(hash, "%d %q %v", n, q.Title, q.Scheme)
	}
	for i := range q.Parts {
		part := &q.Parts[i]
		if part.Kind == question.Own {
			_, _ = fmt.Fprint(hash, " ", n, i, part.Key[0].String())
		}
		if part.Solution != "" || part.Lines > 0 || part.Rubric != nil {
			_, _ = fmt.Fprintf(hash, " %d %d %q %q %d", n, i, part.Solution, part.Rubric, part.Lines)
		}
	}
}
