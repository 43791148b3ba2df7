package exam

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gametree/internal/textfile"
)

// formerBook is a folder of results from format 1. It has scores but not the answers behind them,
// so it is taken over only by a command that gives every student the score that they had.
type formerBook struct{ results []result }

func (w *work) readFormer(e *Exam) (*formerBook, error) {
	subject := w.folder.Subject()
	ours := func(edition *Edition) bool { return strings.HasSuffix(subject, " "+string(edition.Papers[0].ID)) }
	if subject != "" && !slices.ContainsFunc(e.Editions, ours) {
		return nil, refuse(FreshOrMove, "%s holds %s, and this is another exam", w.Dir, subject)
	}
	path := filepath.Join(w.Dir, GradesFile)
	data, err := textfile.ReadFile(path)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	results, ok := parseGrades(data)
	if !ok {
		return nil, refuse(FreshOrMove, "%s has been changed, so its marks cannot be taken over", path)
	}
	return &formerBook{results}, nil
}

// parseGrades reads the first four columns of grades.csv.
func parseGrades(data []byte) ([]result, bool) {
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(rows) == 0 || len(rows[0]) < 4 || rows[0][3] != "score" {
		return nil, false
	}
	var results []result
	for _, row := range rows[1:] {
		r := result{id: row[0], name: row[1], score: row[3]}
		if len(r.id) > 1 && r.id[0] == '\'' && strings.ContainsAny(r.id[1:2], "=+-@") {
			r.id = r.id[1:]
		}
		for _, state := range []State{Graded, UnderReview} {
			if row[2] == state.String() {
				r.state = state
			}
		}
		results = append(results, r)
	}
	return results, true
}

// takeOver lets the book take the place of former results, if nothing of them is lost.
func (w *work) takeOver() error {
	if w.former == nil {
		return nil
	}
	now := map[string]result{}
	for _, r := range w.class.results() {
		now[r.id] = r
	}
	var lost []string
	for _, was := range w.former.results {
		is := now[was.id]
		if was.state == Graded && is.score != was.score || was.score != "" && is.state == Absent {
			lost = append(lost, fmt.Sprintf("%s had %s and would have %s", was.id, was.score, is))
		}
	}
	if len(lost) > 0 {
		return refuse(RepeatOrFresh, "%s holds results from an earlier release, which kept no answers. It is untouched, "+
			"since this would change the marks of %d of its students (%s)", w.Dir, len(lost), lost[0])
	}
	w.before = w.former.results
	return w.shelve()
}

// shelve keeps a copy of the folder's book or former results in a folder of their own, and lets new ones replace them.
func (w *work) shelve() error {
	names := w.folder.Earlier()
	if w.folder.Has(BookFile) { // the rest can be made again
		names = slices.DeleteFunc(names, func(name string) bool { return name != GradesFile && name != ReviewFile })
		names = append(names, BookFile)
	}
	if len(names) == 0 {
		return nil
	}
	for _, name := range names {
		w.folder.Yield(name)
	}
	if w.folder.Has(bookPolicy.Ledger) {
		names = append(names, bookPolicy.Ledger)
	}
	_ = fs.WalkDir(os.DirFS(w.Dir), storeDir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return nil // former results have no store
	})
	shelf := "earlier-1"
	for n := 2; w.folder.Has(shelf); n++ {
		shelf = fmt.Sprint("earlier-", n)
	}
	for _, name := range names {
		if err := w.folder.Shelve(name, shelf+"/"+name); err != nil {
			return err
		}
	}
	w.notes = append(w.notes, "the earlier marks are kept in "+filepath.Join(w.Dir, shelf))
	return nil
}
