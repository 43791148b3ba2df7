// Package history keeps a student's answers in SQLite, and sums them up.
package history

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver

	"gametree/grader"
	"gametree/question"
	"gametree/solver"
)

// schemaVersion is SQLite's user_version. A later version must migrate every earlier one.
const schemaVersion = 1

const schema = `
CREATE TABLE answers (
	id         INTEGER PRIMARY KEY,
	slot       TEXT UNIQUE,      -- a mock test's question, whose answer can change; else NULL
	at         INTEGER NOT NULL, -- Unix milliseconds
	took       INTEGER NOT NULL, -- milliseconds
	kind       TEXT NOT NULL,
	difficulty TEXT NOT NULL,
	status     TEXT NOT NULL,
	hinted     INTEGER NOT NULL,
	mistakes   TEXT NOT NULL,    -- names, likeliest first, with spaces between
	typed      TEXT NOT NULL,
	question   TEXT NOT NULL     -- the whole record, as in a bank
);
PRAGMA user_version = 1;`

// Record is one answer, or a skipped question.
type Record struct {
	At         time.Time
	Took       time.Duration
	Kind       question.Kind
	Difficulty question.Difficulty
	Status     grader.Status
	Hinted     bool
	Mistakes   []solver.Mistake
}

// DefaultPath returns where the history lives: $GAMETREE_HISTORY, or else in the user's data folder.
func DefaultPath() (string, error) {
	if path := os.Getenv("GAMETREE_HISTORY"); path != "" {
		return path, nil
	}
	var err error
	data := os.Getenv("XDG_DATA_HOME")
	if data == "" && (runtime.GOOS == "windows" || runtime.GOOS == "darwin") {
		data, err = os.UserConfigDir()
	} else if data == "" {
		data, err = os.UserHomeDir()
		data = filepath.Join(data, ".local", "share")
	}
	return filepath.Join(data, "gametree", "history.db"), err
}

// Store is a history that is open for writing. Several programs may have it open at once.
type Store struct{ db *sql.DB }

func connect(path, mode string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=" + mode + "&_txlock=immediate&_pragma=busy_timeout(10000)"}
	return sql.Open("sqlite", address.String())
}

// querier is a database or a transaction.
type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// inspect checks a database without writing to it, and reports whether it is still empty.
func inspect(ctx context.Context, db querier) (empty bool, err error) {
	var version, objects int
	var verdict string
	err = db.QueryRowContext(ctx, `SELECT user_version, (SELECT count(*) FROM sqlite_schema), (SELECT quick_check FROM pragma_quick_check LIMIT 1)
		FROM pragma_user_version`).Scan(&version, &objects, &verdict)
	switch {
	case err != nil:
		return false, fmt.Errorf("it is damaged or cannot be read (%w)", err)
	case verdict != "ok":
		return false, errors.New("it is damaged")
	case version > schemaVersion:
		return false, fmt.Errorf("it is of version %d, from a newer gametree", version)
	case version != schemaVersion && objects > 0:
		return false, errors.New("it is some other program's database")
	}
	return objects == 0, nil
}

// Read returns every record, oldest first, and changes nothing. A history that does not exist has none.
func Read(ctx context.Context, path string) ([]Record, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	// Not "ro": SQLite then could not undo a write that a kill cut short. It falls back to reading by itself.
	db, err := connect(path, "rw")
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	if empty, err := inspect(ctx, db); err != nil || empty {
		return nil, err
	}
	rows, err := db.QueryContext(ctx, `SELECT at, took, kind, difficulty, status, hinted, mistakes FROM answers ORDER BY at, id`)
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	defer func() { _ = rows.Close() }()
	var records []Record
	for rows.Next() {
		record, err := scan(rows)
		if err != nil {
			return nil, fmt.Errorf("it is damaged (%w)", err)
		}
		records = append(records, record)
	}
	return records, rows.Err()
}

func scan(rows *sql.Rows) (r Record, err error) {
	var at, took int64
	var kind, difficulty, status, mistakes string
	var errs [4]error
	errs[0] = rows.Scan(&at, &took, &kind, &difficulty, &status, &r.Hinted, &mistakes)
	r.At, r.Took = time.UnixMilli(at), time.Duration(took)*time.Millisecond
	r.Kind, errs[1] = question.ParseKind(kind)
	r.Difficulty, errs[2] = question.ParseDifficulty(difficulty)
	r.Status, errs[3] = question.ParseName("a status", status, grader.Statuses())
	for name := range strings.FieldsSeq(mistakes) {
		m, unknown := question.ParseName("a mistake", name, solver.Mistakes())
		r.Mistakes, err = append(r.Mistakes, m), cmp.Or(err, unknown)
	}
	return r, cmp.Or(cmp.Or(errs[:]...), err)
}

// Open opens the history for writing, and creates it if need be. One that is
// damaged, read-only or from a newer release is an error, and is left untouched.
func Open(ctx context.Context, path string) (*Store, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return nil, errors.New("it is read-only")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	db, err := connect(path, "rwc")
	if err != nil {
		return nil, err
	}
	if err := prepare(ctx, db); err != nil {
		_ = db.Close()
		return nil, err
	}
	return &Store{db}, nil
}

// prepare holds the write lock while it looks, so that two first runs do not both create the table.
func prepare(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("it is damaged or read-only (%w)", err)
	}
	defer func() { _ = tx.Rollback() }()
	if empty, err := inspect(ctx, tx); err != nil || !empty {
		return err
	}
	if _, err := tx.ExecContext(ctx, schema); err != nil {
		return err
	}
	return tx.Commit()
}

// Save commits one answer to the disk. An answer with the slot of an earlier one replaces it; most have none.
func (s *Store) Save(ctx context.Context, slot string, r Record, result *grader.Result) error {
	names := make([]string, len(r.Mistakes))
	for i, m := range r.Mistakes {
		names[i] = m.String()
	}
	_, err := s.db.ExecContext(ctx, `INSERT OR REPLACE INTO answers (slot, at, took, kind, difficulty, status, hinted, mistakes, typed, question)
		VALUES (NULLIF(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		slot, r.At.UnixMilli(), r.Took.Milliseconds(), r.Kind.Traits().Name, r.Difficulty.String(), r.Status.String(), r.Hinted,
		strings.Join(names, " "), result.Typed, string(result.Question.AppendJSON(nil)))
	return err
}

// Close closes the database. Everything is already saved.
func (s *Store) Close() { _ = s.db.Close() }
