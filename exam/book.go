package exam

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"gametree/internal/safefile"
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question"
)

// The files in a book's folder.
const (
	BookFile   = "book.json"
	GradesFile = "grades.csv"
	ReviewFile = "review.csv"
	storeDir   = "book" // what the record refers to: a copy of each edition, and pictures
)

var bookPolicy = safefile.Policy{Ledger: ".gametree-results", Record: BookFile}

// Book is the mark book in a folder: one record of every answer and ruling, and the results that are made from it.
//
// Each method reads the record afresh, and a change holds the folder's lock throughout. So any number of
// goroutines and processes can work on one book. A Book keeps what it has solved, so reusing one is faster.
type Book struct {
	Dir     string
	mu      sync.Mutex
	records map[string]*question.Exam // by digest
	last    *Exam                     // as of the last record that was read
	marks   marker
}

// OpenBook returns the book in a folder, which need not exist yet.
func OpenBook(dir string) *Book { return &Book{Dir: dir, records: map[string]*question.Exam{}} }

// FindBook returns the folder of the book that is meant by a folder: itself, or the results within an exam's.
func FindBook(dir string) string {
	within := filepath.Join(dir, ResultsFolder)
	_, err := os.Stat(filepath.Join(dir, BookFile))
	if _, missing := os.Stat(filepath.Join(within, BookFile)); err != nil && missing == nil {
		return within
	}
	return dir
}

// Class returns the class as it stands. It does not wait for a change that is under way in another process.
func (b *Book) Class(context.Context) (*Class, error) {
	if err := safefile.Recover(b.Dir); err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	w := &work{Book: b}
	if err := w.open(); err != nil {
		return nil, err
	}
	return w.class, nil
}

// Intake is what is brought to a book. All of it stays in force afterwards.
type Intake struct {
	Exam    *Exam
	Files   []File
	Options spreadsheet.Options
	// Edition is that of the rows that name no paper: 0 for the latest.
	Edition  int
	Terms    Terms
	Resubmit Resubmission // if empty, as it was
	// Fresh starts a new book, and keeps the old one in a folder of its own.
	Fresh bool
}

// Outcome is what a change did to a book.
type Outcome struct {
	*Class
	Started bool     // there was no book before, nor any marks to compare with
	Taken   []Taken  // for each file
	Made    []Ruling // the rulings that were made or undone
	Changes []Change
}

// Brought reports whether an entry is from the files or the pile that the change took in.
func (o *Outcome) Brought(e *Entry) bool {
	return slices.ContainsFunc(o.Taken, func(t Taken) bool { return slices.Contains(t.entries, e.Number) })
}

// Grade takes answers and terms into the book, which it starts if need be.
func (b *Book) Grade(ctx context.Context, in Intake, o Observer) (*Outcome, error) {
	edition, err := in.Exam.Edition(in.Edition)
	if err != nil {
		return nil, err
	}
	if err := in.Terms.check(); err != nil {
		return nil, err
	}
	return b.change(ctx, o, func(w *work) error {
		if err := w.start(in.Exam, in.Fresh); err != nil {
			return err
		}
		if in.Terms.Scheme != nil {
			w.book.Scheme = in.Terms.Scheme.String()
		}
		if in.Resubmit != "" {
			w.book.Resubmit = in.Resubmit
		}
		w.remark()
		for _, file := range in.Files {
			if err := w.take(file, &in, w.exam.withDigest(edition.digest), o); err != nil {
				return err
			}
		}
		return w.rule(in.Terms.rulings())
	})
}

// Rule makes rulings: all of them, or none.
func (b *Book) Rule(ctx context.Context, o Observer, rulings ...Ruling) (*Outcome, error) {
	return b.change(ctx, o, func(w *work) error {
		if err := w.open(); err != nil {
			return err
		}
		return w.rule(rulings)
	})
}

// Undo undoes the rulings with these numbers: all of them, or none.
func (b *Book) Undo(ctx context.Context, o Observer, numbers ...int) (*Outcome, error) {
	return b.change(ctx, o, func(w *work) error {
		if err := w.open(); err != nil {
			return err
		}
		return w.undo(numbers)
	})
}

func (w *work) undo(numbers []int) error {
	for _, n := range numbers {
		if n < 1 || n > len(w.book.Rulings) {
			return fmt.Errorf("there is no ruling %d: the book has %d", n, len(w.book.Rulings))
		} else if w.book.Rulings[n-1].Undone {
			return fmt.Errorf("ruling %d has already been undone", n)
		}
		w.book.Rulings[n-1].Undone = true
		w.outcome.Made = append(w.outcome.Made, w.book.Rulings[n-1])
	}
	w.remark()
	return nil
}

// work is a book that is being read or changed.
type work struct {
	*Book
	folder  *safefile.Folder
	book    *record
	exam    *Exam
	class   *Class
	before  []result    // of the students, when the work began
	former  *formerBook // results that have no record, and are being taken over
	notes   []string    // for when the change has been made
	outcome Outcome
}

// change holds the folder, lets edit change the record, and makes the results from it again.
func (b *Book) change(ctx context.Context, o Observer, edit func(*work) error) (*Outcome, error) {
	folder, err := safefile.Begin(ctx, b.Dir, bookPolicy)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	b.mu.Lock()
	defer b.mu.Unlock()
	w := &work{Book: b, folder: folder}
	if err := edit(w); err != nil {
		return nil, err
	}
	if err := w.takeOver(); err != nil {
		return nil, err
	}
	folder.Yield(BookFile)
	notes, err := w.class.render(ctx, folder, o)
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	committed, err := folder.Commit()
	if err != nil {
		return nil, err
	}
	o.note(slices.Concat(w.notes, committed.Notes, notes)...)
	w.outcome.Class, w.outcome.Changes = w.class, changes(w.before, w.class.results())
	return &w.outcome, nil
}

// ErrNoBook refuses a folder that holds no mark book.
var ErrNoBook = errors.New("it holds no mark book")

// open reads the record, and marks the class.
func (w *work) open() error {
	path := filepath.Join(w.Dir, BookFile)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return textfile.Named(w.Dir, ErrNoBook)
	} else if err == nil && (!info.Mode().IsRegular() || info.Size() > largestRecord) {
		return textfile.Named(path, errors.New("it is not a mark book"))
	}
	data, err := os.ReadFile(path)
	if err == nil {
		w.book, err = parseRecord(data)
	}
	if err != nil {
		return textfile.Named(path, err)
	}
	if err := w.loadEditions(); err != nil {
		return err
	}
	w.remark()
	w.before = w.class.results()
	return nil
}

func editionCopy(digest string) string { return storeDir + "/exam-" + digest + ".json" }

// loadEditions makes the book's exam that of its record.
func (w *work) loadEditions() error {
	same := func(e *Edition, digest string) bool { return e.digest == digest }
	if w.last != nil && slices.EqualFunc(w.last.Editions, w.book.Editions, same) {
		w.exam = w.last
		return nil
	}
	e := &Exam{}
	for i, digest := range w.book.Editions {
		if w.records[digest] == nil {
			record, _, err := loadRecord(filepath.Join(w.Dir, editionCopy(digest)))
			if err != nil {
				return err
			}
			w.records[digest] = record
		}
		e.Editions = append(e.Editions, newEdition(w.records[digest], i+1, digest))
	}
	w.exam, w.last = e, e
	return nil
}

// remark works out the class from the record as it now is.
func (w *work) remark() { w.class = newClass(w.book, w.exam, &w.marks) }

// start opens the book for an exam, or starts one, and gives it any editions that it lacks.
func (w *work) start(e *Exam, fresh bool) error {
	var digests []string
	for _, edition := range e.Editions {
		digests = append(digests, edition.digest)
		if w.records[edition.digest] == nil {
			w.records[edition.digest] = edition.Exam
		}
	}
	var err error
	switch {
	case fresh:
		err = w.shelve()
	case w.folder.Has(BookFile):
		err = w.open()
	case w.folder.Has(GradesFile) && len(w.folder.Earlier()) > 0:
		w.former, err = w.readFormer(e)
	}
	if err != nil {
		return err
	}
	if w.book == nil {
		w.book, w.outcome.Started = &record{}, w.former == nil
	} else if !w.exam.Lineage().Meets(e.Lineage()) {
		return refuse(FreshOrMove, "%s holds the marking of the exam with paper %s, and this is another exam",
			w.Dir, w.exam.Editions[0].Papers[0].ID)
	}
	if slices.ContainsFunc(digests, func(digest string) bool { return !slices.Contains(w.book.Editions, digest) }) {
		others := slices.DeleteFunc(w.book.Editions, func(digest string) bool { return slices.Contains(digests, digest) })
		w.book.Editions = slices.Concat(others, digests)
	}
	for _, edition := range e.Editions {
		if err := w.folder.Store(editionCopy(edition.digest), edition.WriteJSON, true); err != nil {
			return err
		}
	}
	return w.loadEditions()
}

// rule adds rulings to the record.
func (w *work) rule(rulings []Ruling) error {
	for i, r := range rulings {
		changes, err := w.class.admit(&r)
		if err != nil {
			return err
		} else if !changes {
			continue
		}
		r.Number, r.Undone, r.Batches = len(w.book.Rulings)+1, false, 0
		if r.Act == Assign || r.Act == Ignore || r.Act == Answer {
			r.Batches = len(w.book.Batches)
		}
		w.book.Rulings, w.outcome.Made = append(w.book.Rulings, r), append(w.outcome.Made, r)
		// One student's marks have no bearing on whether the next's can be ruled on, nor has one ignored row on the next.
		alike := func(next Ruling) bool { return r.onMarks() && next.onMarks() || r.Act == Ignore && next.Act == Ignore }
		if i+1 == len(rulings) || !alike(rulings[i+1]) {
			w.remark()
		}
	}
	return nil
}
