package gradebook

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/internal/safefile"
	"gametree/internal/textfile"
)

// The files in a book's folder.
const (
	BookFile        = "book.json"
	GradesFile      = "grades.csv"
	WorkbookFile    = "grades.xlsx"
	ReviewFile      = "review.csv"
	MoodleFile      = "gradebook-moodle.csv"
	CanvasFile      = "gradebook-canvas.csv"
	ReportFile      = "class-report.pdf"
	AllFeedbackFile = "all-feedback.pdf"
	storeDir        = "book" // what the record refers to: a copy of each edition, and pictures
)

// largestRecord is the limit on book.json, in bytes.
const largestRecord = 512 << 20

var folderPolicy = safefile.Policy{Ledger: ".gametree-results", Record: BookFile}

// ErrNoBook refuses a folder that holds no mark book.
var ErrNoBook = errors.New("it holds no mark book")

// Book is the mark book in a folder.
//
// Each method reads the record afresh, and a change holds the folder's lock throughout. So any number of
// goroutines and processes can work on one book. A Book keeps what it has solved, so reusing one is faster.
type Book struct {
	Dir string
	// PrintOnRequest leaves AllFeedbackFile to be made by WriteAllFeedback, since drawing every student's
	// feedback again would be most of the time of a ruling on one student.
	PrintOnRequest bool

	mu       sync.Mutex
	editions map[string]*exam.Edition // by digest
	reports  reportCache
}

// Open returns the book in a folder, which need not exist yet.
func Open(dir string) *Book { return &Book{Dir: dir, editions: map[string]*exam.Edition{}} }

// Class returns the class as it stands. It does not wait for a change that is under way in another process.
func (b *Book) Class() (*Class, error) {
	if err := safefile.Recover(b.Dir); err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	t := &transaction{Book: b}
	if err := t.read(); err != nil {
		return nil, err
	}
	return t.class(), nil
}

// Outcome is what a change did to a book.
type Outcome struct {
	*Class
	Started  bool      // there was no book before, nor any marks to compare with
	Receipts []Receipt // for each file or pile
	Made     []Ruling  // the rulings that were made or undone
}

// Rule makes rulings: all of them, or none. With none it only brings the results up to date.
func (b *Book) Rule(ctx context.Context, o exam.Observer, rulings ...Ruling) (*Outcome, error) {
	return b.RuleOn(ctx, o, nil, rulings...)
}

// RuleOn is Rule for somebody who has seen the book as far as a checkpoint, if that is not nil.
// It makes no ruling if any would overrule what they have not seen.
func (b *Book) RuleOn(ctx context.Context, o exam.Observer, seen *Checkpoint, rulings ...Ruling) (*Outcome, error) {
	return b.change(ctx, o, func(t *transaction) error {
		if err := t.readSeen(seen, rulings); err != nil {
			return err
		}
		return t.rule(rulings)
	})
}

// Undo undoes the rulings with these numbers: all of them, or none.
// If seen is not nil, it refuses another book that has taken the place of the one that the numbers are from.
func (b *Book) Undo(ctx context.Context, o exam.Observer, seen *Checkpoint, numbers ...int) (*Outcome, error) {
	return b.change(ctx, o, func(t *transaction) error {
		if err := t.readSeen(seen, nil); err != nil {
			return err
		}
		for _, n := range numbers {
			if n < 1 || n > len(t.record.Rulings) {
				return fmt.Errorf("there is no ruling %d: the book has %d", n, len(t.record.Rulings))
			}
			r := &t.record.Rulings[n-1]
			if r.Undone {
				return fmt.Errorf("ruling %d has already been undone", n)
			}
			r.Undone = true
			t.made(*r)
		}
		return nil
	})
}

// transaction is a book that is being read or changed.
type transaction struct {
	*Book
	folder      *safefile.Folder // nil if the book is only read
	observer    exam.Observer
	record      *record
	roster      *match.Roster // of the book's own exam
	marked      *Class        // nil until class is called, and after the record changes
	format1     []total       // results that have no record, and are being taken over
	notes       []string      // for when the change has been made
	keptEarlier bool          // the files that the folder had have been copied to a folder within it
	outcome     Outcome
}

// change holds the folder, lets edit change the record, and writes the record and the results.
func (b *Book) change(ctx context.Context, o exam.Observer, edit func(*transaction) error) (*Outcome, error) {
	folder, err := safefile.Begin(ctx, b.Dir, folderPolicy)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	b.mu.Lock()
	defer b.mu.Unlock()
	t := &transaction{Book: b, folder: folder, observer: o}
	if err := edit(t); err != nil {
		return nil, err
	}
	if err := errors.Join(t.takeOverFormat1(), t.adoptUnlistedFiles()); err != nil {
		return nil, err
	}
	t.outcome.Class = t.class()
	t.record.Totals = t.outcome.totals()
	folder.AllowReplace(BookFile)
	if err := t.writeResults(ctx); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	committed, err := folder.Commit()
	if err != nil {
		return nil, err
	}
	o.Tell(slices.Concat(t.notes, committed.Notes)...)
	return &t.outcome, nil
}

// read reads the record, and the editions that it refers to.
func (t *transaction) read() error {
	path := filepath.Join(t.Dir, BookFile)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return textfile.Named(t.Dir, ErrNoBook)
	} else if err == nil && (!info.Mode().IsRegular() || info.Size() > largestRecord) {
		return textfile.Named(path, errors.New("it is not a mark book"))
	}
	data, err := os.ReadFile(path)
	if err == nil {
		t.record, err = parseRecord(data)
	}
	if err != nil {
		return textfile.Named(path, err)
	}
	if err := t.loadEditions(); err != nil {
		return err
	}
	if t.record.Format < bookFormat {
		t.migrate()
	}
	return nil
}

// class returns the class that the record now comes to.
func (t *transaction) class() *Class {
	if t.marked == nil {
		t.marked = newClass(t.record, t.history(), &t.reports)
	}
	return t.marked
}

func (t *transaction) history() *history { return replay(t.record, t.roster) }

// rule adds rulings to the record.
func (t *transaction) rule(rulings []Ruling) error {
	class := t.class()
	for i, r := range rulings {
		// Marking the class again after each of a few hundred rulings on answers would be slow, and they
		// have no bearing on whether the next can be made.
		if i > 0 && (!r.onAnswerOrTotal() || !rulings[i-1].onAnswerOrTotal()) {
			class = t.class()
		}
		r.Number, r.Uploads = len(t.record.Rulings)+1, len(t.record.Uploads)
		r.Asked, r.Counts, r.Undone = nil, false, false
		if err := class.admit(&r); errors.Is(err, errRepeated) {
			continue
		} else if err != nil {
			return err
		}
		t.record.Rulings = append(t.record.Rulings, r)
		t.made(r)
	}
	return nil
}

// made takes note of a ruling that has been added or undone.
func (t *transaction) made(r Ruling) {
	t.outcome.Made, t.marked = append(t.outcome.Made, r), nil
	if r.Act == Remove && t.record.Uploads[r.Upload-1].Students != nil {
		t.buildRoster()
		t.matchAgain()
	} else if r.Act == Remove {
		t.record.locateEntries()
	}
}
