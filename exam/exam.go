// Package exam is a teacher's exam on disk: making it, changing it, and the book of its marks.
//
// It takes every decision about these, and the command line and the desk only
// show it. Its errors and reasons are typed and name no flag, so that each can advise in its own terms.
package exam

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gametree/internal/safefile"
	"gametree/question"
)

// The files in an exam's folder.
const (
	RecordFile       = "exam.json"
	AnswersFile      = "answers.txt"
	ResponsesFile    = "responses.xlsx"
	MailMergeFile    = "mail-merge.csv" // results have one too
	AddedFile        = "added.pdf"      // the papers of the students that the last edit added
	NumbersFile      = "class-list.csv" // what each student bubbles, where that is not their id
	addedSheetsFile  = "added-answer-sheets.pdf"
	answerSheetsName = "answer-sheets"
	editionsDir      = "editions"
)

// ErrBank refuses a bank where an exam is needed.
var ErrBank = errors.New("it is a bank, not an exam")

// Exam is every edition of an exam, oldest first. Editions are numbered from 1.
type Exam struct{ Editions []*Edition }

// Edition is an exam as it was once printed.
type Edition struct {
	*question.Exam
	Number   int
	digest   string
	rostered bool
	papers   question.PaperIndex
	sets     map[string]*question.Paper // the first paper of each
	spares   map[*question.Paper]bool
}

func newEdition(record *question.Exam, number int, digest string) *Edition {
	e := &Edition{
		Exam: record, Number: number, digest: digest,
		papers: record.Index(), sets: map[string]*question.Paper{}, spares: map[*question.Paper]bool{},
	}
	for i := range record.Papers {
		paper := &record.Papers[i]
		if paper.Set != "" && e.sets[paper.Set] == nil {
			e.sets[paper.Set] = paper
		}
		// Unnamed papers that come before the students' were printed for everyone, before there was a roster.
		if paper.Student != nil {
			e.rostered = true
		} else if e.rostered {
			e.spares[paper] = true
		}
	}
	return e
}

func (e *Edition) isSpare(paper *question.Paper) bool { return e.spares[paper] }

func (e *Edition) shuffled() bool {
	return slices.ContainsFunc(e.Papers, func(paper question.Paper) bool { return paper.Order != nil })
}

// Load reads an exam that is fit to grade by, from its folder, its record or a self-check worksheet.
func Load(path string) (*Exam, error) {
	_ = safefile.Recover(path) // the record is whole in any case
	latest, file, err := loadRecord(path)
	if err != nil {
		return nil, err
	}
	var records []*question.Exam
	for _, earlier := range earlierRecords(file) {
		record, _, err := loadRecord(earlier)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	// A change that was cut short has archived the edition that is still the latest.
	if n := len(records); n > 0 && digest(records[n-1]) == digest(latest) {
		records = records[:n-1]
	}
	e := &Exam{}
	for i, record := range append(records, latest) {
		e.Editions = append(e.Editions, newEdition(record, i+1, digest(record)))
	}
	return e, nil
}

// loadRecord returns one edition, and the file that it is in.
func loadRecord(path string) (*question.Exam, string, error) {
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

// earlierRecords returns the paths of the editions that came before a record, oldest first.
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
	entries, _ := os.ReadDir(filepath.Join(dir, editionsDir)) // most exams have none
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
	return path.Join(editionsDir, strconv.Itoa(number), name)
}

// digest names an edition by what was printed, however its record is spelled.
func digest(record *question.Exam) string {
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
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// Latest returns the edition that is in use.
func (e *Exam) Latest() *Edition { return e.Editions[len(e.Editions)-1] }

// Edition returns the edition with a number, or the latest for 0.
func (e *Exam) Edition(number int) (*Edition, error) {
	if number == 0 {
		return e.Latest(), nil
	}
	for _, edition := range e.Editions {
		if edition.Number == number {
			return edition, nil
		}
	}
	return nil, fmt.Errorf("there is no edition %d: the latest is %d", number, e.Latest().Number)
}

// withDigest returns the latest edition with a digest, which there must be.
func (e *Exam) withDigest(digest string) *Edition {
	for _, edition := range slices.Backward(e.Editions) {
		if edition.digest == digest {
			return edition
		}
	}
	return nil
}

// from returns the editions in the order to look in: the given one, then the others, latest first.
func (e *Exam) from(first *Edition) []*Edition {
	order := []*Edition{first}
	for _, edition := range slices.Backward(e.Editions) {
		if edition != first {
			order = append(order, edition)
		}
	}
	return order
}

// Copy is a paper of one edition.
type Copy struct {
	*question.Paper
	Edition *Edition
}

// setLetter returns a set's letter from what people write for it, such as "set b".
func setLetter(typed question.PaperID) string {
	letter := strings.ToUpper(strings.Trim(string(typed), " ()"))
	if rest, ok := strings.CutPrefix(letter, "SET"); ok && rest != "" {
		return strings.TrimLeft(rest, " -:_")
	}
	return letter
}

// find returns the paper with an id, in any edition, or that of a set in the given one.
func (e *Exam) find(typed question.PaperID, in *Edition) (Copy, error) {
	if paper := in.sets[setLetter(typed)]; paper != nil {
		return Copy{paper, in}, nil
	}
	for _, edition := range e.from(in) {
		if edition.papers.Has(typed) {
			in = edition
			break
		}
	}
	paper, err := in.papers.Find(typed)
	if err != nil && len(in.sets) > 0 && len(setLetter(typed)) <= len(setName(len(in.sets)-1)) {
		err = fmt.Errorf("there is no set %q: the sets are A to %s", typed, setName(len(in.sets)-1))
	}
	return Copy{paper, in}, err
}

// setName returns the letter of the i-th set, from 0: A to Z, then AA.
func setName(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return setName(i/26-1) + setName(i%26)
}
