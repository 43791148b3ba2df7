// Package history is the practice.Store of the command line: one SQLite file.
package history

import (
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

	_ "modernc.org/sqlite" // the driver

	"gametree/practice"
)

// defaultPath returns where the history lives: $GAMETREE_HISTORY, or else in the user's data folder.
func defaultPath() (string, error) {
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

// File is a history. Several programs may have it open at once. Nothing is made
// or changed on the disk until something is saved, and Ctrl-C does not cut a save short.
type File struct {
	path     string
	db       *sql.DB // connects, and makes the file, only at the first transaction
	revision int64   // the latest revision that Changes has returned
}

// Open opens a history, which need not exist yet. An empty path means the user's default history. A file that is
// damaged or from a newer release gives an error, and is left untouched. Defer Close.
func Open(path string) (f *File, err error) {
	if path == "" {
		if path, err = defaultPath(); err != nil {
			return nil, fmt.Errorf("there is no folder for the history: %w", err)
		}
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// In mode "ro", SQLite could not roll back an interrupted write. This mode still reads a read-only file.
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=rwc&_txlock=immediate&_pragma=busy_timeout(10000)",
	}
	db, _ := sql.Open("sqlite", address.String()) // fails only for a driver that is not registered
	f = &File{path: path, db: db}
	if err := f.read(checkIntegrity); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Path returns where the history is, or will be.
func (f *File) Path() string { return f.path }

// Close closes the file. Everything is already saved.
func (f *File) Close() { _ = f.db.Close() }

// transact runs work in one transaction, so that no other program changes the file's version in between. A
// transaction that may write holds the write lock from its start.
func (f *File) transact(readOnly bool, work func(tx *sql.Tx, version int) error) error {
	tx, err := f.db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return f.wrapError(damaged(err))
	}
	defer func() { _ = tx.Rollback() }()
	version, err := versionOf(tx)
	if err == nil {
		err = work(tx, version)
	}
	if err == nil {
		err = tx.Commit()
	}
	return f.wrapError(err)
}

// wrapError adds the history's path to an error.
func (f *File) wrapError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the history %s is left as it is: %w", f.path, err)
}

// read runs work in a read-only transaction. If the file does not exist yet, it skips work and returns nil.
func (f *File) read(work func(tx *sql.Tx, version int) error) error {
	if _, err := os.Stat(f.path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return f.transact(true, work)
}

// Changes implements practice.Store.
func (f *File) Changes() (snapshots []practice.Snapshot, err error) {
	latest := f.revision
	err = f.read(func(tx *sql.Tx, version int) error {
		if version == 0 {
			return nil
		}
		query := `SELECT * FROM (` + snapshotQueries[version] + `) WHERE revision > ? ORDER BY revision`
		rows, err := tx.QueryContext(context.Background(), query, f.revision)
		if err != nil {
			return damaged(err)
		}
		defer func() { _ = rows.Close() }()
		for err == nil && rows.Next() {
			var s practice.Snapshot
			err = rows.Scan(&latest, &s.ID, &s.Changed, (*[]byte)(&s.State), (*[]byte)(&s.Questions))
			snapshots = append(snapshots, s)
		}
		return damaged(errors.Join(err, rows.Err()))
	})
	if err != nil {
		return nil, err
	}
	f.revision = latest
	return snapshots, nil
}

// Save implements practice.Store.
func (f *File) Save(snapshots []practice.Snapshot) error {
	if info, err := os.Stat(f.path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return f.wrapError(errors.New("it is read-only"))
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return f.wrapError(err)
	}
	return f.transact(false, func(tx *sql.Tx, version int) error {
		const insert = `INSERT OR REPLACE INTO sittings (id, changed, sitting, questions) VALUES (?, ?, ?, ?)`
		if _, err := tx.ExecContext(context.Background(), migrations[version]); err != nil {
			return err
		}
		for _, s := range snapshots {
			_, err := tx.ExecContext(context.Background(), insert, s.ID, s.Changed, string(s.State), string(s.Questions))
			if err != nil {
				return err
			}
		}
		return nil
	})
}
