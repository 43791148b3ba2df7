package safefile

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Policy describes a folder that a command writes.
type Policy struct {
	// Ledger is the name of the hidden file that lists the files which the command wrote, with a hash of each.
	Ledger string
	// Record is the file that the others are made from. It is never missing or half-written, and a commit takes effect
	// at the moment when the record is replaced.
	Record string
	// Forms are files that a user is meant to fill in. A form that was changed stays, and the new blank form gets
	// another name. Any other changed file that would be replaced stops the commit.
	Forms []string
	// Private reports whether a file is for its owner's eyes alone. The record always is.
	Private func(name string) bool
	// Durable flushes the files at the top of the folder to the disk, and not just the record.
	Durable bool
}

// Folder is a set of files being written, by one process at a time. They are
// staged out of sight, and Commit moves them into place.
type Folder struct {
	path       string
	policy     Policy
	lock       *lock
	old        ledger
	mu         sync.Mutex
	next       ledger          // what the folder will hold
	staged     map[string]bool // the files of next that were written anew
	stored     map[string]bool // the files that Store has seen
	mayReplace map[string]bool // the files that may be replaced even if they were changed
}

// Begin waits for any other writer, clears up after one that was killed, and starts staging. Defer Close.
func Begin(ctx context.Context, path string, policy Policy) (*Folder, error) {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		return nil, &BlockedError{path, NotAFolder}
	}
	f := &Folder{path: filepath.Clean(path), policy: policy}
	f.staged, f.stored, f.mayReplace = map[string]bool{}, map[string]bool{}, map[string]bool{}
	f.lock, err = acquire(ctx, f.path)
	if err != nil {
		return nil, err
	}
	if err := f.finishOrUndo(); err != nil {
		f.lock.release()
		return nil, failed(path, err)
	}
	f.old = readLedger(f.at(policy.Ledger))
	f.next = ledger{Files: map[string]string{}, Stamps: map[string]string{}}
	return f, nil
}

// Recover finishes or undoes the commit of a writer that was killed. It does nothing if the folder is in order, or if
// another writer is at work there.
func Recover(path string) error {
	if !exists(filepath.Join(path, lockName)) && !exists(filepath.Join(path, stagingName)) {
		return nil
	}
	l, err := tryLock(path)
	if errors.Is(err, errBusy) {
		return nil
	} else if err != nil {
		return failed(path, err)
	}
	defer l.release()
	return failed(path, (&Folder{path: path}).finishOrUndo())
}

// Close removes whatever was not committed, and lets the next writer in.
func (f *Folder) Close() {
	_ = f.finishOrUndo() // if this fails, the next writer tries again
	f.lock.release()
}

func (f *Folder) at(name string) string { return filepath.Join(f.path, filepath.FromSlash(name)) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Has reports whether the folder holds a file, whoever wrote it.
func (f *Folder) Has(name string) bool { return exists(f.at(name)) }

// Earlier returns the sorted names of the files that the last commit wrote and that are still there.
func (f *Folder) Earlier() []string {
	var names []string
	for _, name := range f.old.names() {
		if f.Has(name) {
			names = append(names, name)
		}
	}
	return names
}

// Subject returns what the earlier output was made for. Only a ledger of format 1 records that; otherwise it is "".
func (f *Folder) Subject() string { return f.old.Subject }

// Write stages one file. It is safe for concurrent use.
func (f *Folder) Write(name string, content Content) error {
	hash := sha256.New()
	record := name == f.policy.Record
	private := record || f.policy.Private != nil && f.policy.Private(name)
	err := newFile{
		path: f.stage(stagedNew, name), shown: f.at(name), private: private,
		durable: record || f.policy.Durable && !strings.Contains(name, "/"),
	}.write(func(w io.Writer) error { return content(io.MultiWriter(w, hash)) })
	f.mu.Lock()
	defer f.mu.Unlock()
	f.next.Files[name], f.staged[name] = hex.EncodeToString(hash.Sum(nil)), true
	return err
}

// Keep records a stamp, which is text that changes whenever the file's inputs do. It reports whether the folder
// already has the file with the same stamp, in which case the file stays and need not be written.
func (f *Folder) Keep(name, stamp string) bool {
	current := f.old.Stamps[name] == stamp && f.old.Files[name] != "" && f.Has(name)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.next.Stamps[name] = stamp
	if current {
		f.next.Files[name] = f.old.Files[name]
	}
	return current
}

// Intact reports whether a file is as the last commit wrote it.
func (f *Folder) Intact(name string) bool {
	return f.old.Files[name] != "" && hashOf(f.at(name)) == f.old.Files[name]
}

// Store archives a file that is named by a hash of its content, unless the file is there already. If durable is set,
// the file is flushed to the disk. Store is safe for concurrent use.
func (f *Folder) Store(name string, content Content, durable bool) error {
	f.mu.Lock()
	stored := f.stored[name]
	f.stored[name] = true
	f.mu.Unlock()
	if stored || f.Has(name) {
		return nil
	}
	return newFile{path: f.stage(stagedArchive, name), shown: f.at(name), private: true, durable: durable}.write(content)
}

// Stored returns the content of a file that Store archived, whether or not it has been committed.
func (f *Folder) Stored(name string) ([]byte, error) {
	if f.Has(name) {
		return os.ReadFile(f.at(name))
	}
	return os.ReadFile(f.stage(stagedArchive, name))
}

// ArchiveCopy archives a copy of one of the folder's files under another name. An archived file is private, is in
// place before the new record is, and is never replaced or removed by a later commit.
func (f *Folder) ArchiveCopy(name, as string) error {
	file, err := os.Open(f.at(name))
	if err != nil {
		return failed(f.at(as), err)
	}
	defer func() { _ = file.Close() }()
	copied := newFile{path: f.stage(stagedArchive, as), shown: f.at(as), private: true, durable: true}
	return copied.write(func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}

// AllowReplace lets the commit replace a file even if someone changed it. The caller must keep its content some other
// way.
func (f *Folder) AllowReplace(name string) { f.mayReplace[name] = true }
