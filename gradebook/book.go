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
	// PrintOnRequest stops changes from writing AllFeedbackFile, which would take most of the time of a ruling on one
	// student. The caller uses WriteAllFeedback when the file is wanted.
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

// Rule makes all of the rulings or, on an error, none. Given no rulings, it only brings the result files up to date.
func (b *Book) Rule(ctx context.Context, o exam.Observer, rulings ...Ruling) (*Outcome, error) {
	return b.RuleOn(ctx, o, nil, rulings...)
}

// RuleOn is Rule for a caller who last saw the book at the checkpoint seen. It returns Overtaken, and makes no ruling,
// if any ruling would overrule what has happened since. A nil seen turns that check off.
func (b *Book) RuleOn(ctx context.Context, o exam.Observer, seen *Checkpoint, rulings ...Ruling) (*Outcome, error) {
	return b.change(ctx, o, func(t *transaction) error {
		if err := t.readSeen(seen, rulings); err != nil {
			return err
		}
		return t.rule(rulings)
	})
}

// Undo undoes all of the rulings with these numbers or, on an error, none. If seen is not nil and is the checkpoint of
// another book, as after a fresh start in the same folder, it returns ErrOtherBook.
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
	marked      *Class        // the cache of the class method; set to nil when the record changes
	format1     []total       // the scores that a format 1 release left in the folder, or nil
	notes       []string      // told to the observer once the change is committed
	keptEarlier bool          // keep has copied the folder's old files to earlier-N
	outcome     Outcome
}

// change locks the folder, lets edit change the record, and then writes the record and the result files, or nothing.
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

// class returns the class, marked from the record as it is now.
func (t *transaction) class() *Class {
	if t.marked == nil {
		t.marked = newClass(t.record, t.history(), &t.reports)
	}
	return t.marked
}

func (t *transaction) history() *history { return replay(t.record, t.roster) }

// rule checks each ruling and adds it to the record. It skips a ruling that repeats one that stands.
func (t *transaction) rule(rulings []Ruling) error {
	class := t.class()
	for i, r := range rulings {
		// Marking the class again after each of a few hundred Set, Adjust or Answer rulings would be slow, and none of
		// those rulings affects whether the next can be made.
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

// made lists a new or undone ruling in t.outcome.Made, and drops the cached marks. If the ruling removes or restores a
// class list, it rebuilds the roster and matches entries again. For another upload, it works out again which file, and
// which row or page, each entry came from.
func (t *transaction) made(r Ruling) {
	t.outcome.Made, t.marked = append(t.outcome.Made, r), nil
	if r.Act == Remove && t.record.Uploads[r.Upload-1].Students != nil {
		t.buildRoster()
		t.matchAgain()
	} else if r.Act == Remove {
		t.record.locateEntries()
	}
}
