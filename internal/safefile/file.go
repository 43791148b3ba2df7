// Package safefile writes files and folders so that they appear whole or not at
// all, and so that nothing of a user's is overwritten.
package safefile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// WriteError is a failure of the system, such as a full disk, and not of the request.
type WriteError struct {
	Path string
	Err  error
}

func (e *WriteError) Error() string {
	cause := e.Err
	// The system's own message would name a temporary file.
	for inner := errors.Unwrap(cause); inner != nil; inner = errors.Unwrap(inner) {
		cause = inner
	}
	return fmt.Sprintf("cannot write %s: %v", e.Path, cause)
}

func (e *WriteError) Unwrap() error { return e.Err }

func failed(path string, err error) error {
	if err == nil {
		return nil
	}
	return &WriteError{path, err}
}

// Content writes a file's bytes.
type Content func(io.Writer) error

// Bytes returns fixed content.
func Bytes(data []byte) Content {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// syncingWriter writes a file and remembers the first write error, even if the caller wraps or drops that error. If
// the file is to be durable, it flushes every syncBytes to the disk in the background.
type syncingWriter struct {
	file     *os.File
	err      error
	durable  bool
	unsynced int
	syncs    errgroup.Group
}

const syncBytes = 16 << 20

func (w *syncingWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	w.err = cmp.Or(w.err, err)
	if w.unsynced += n; w.durable && w.unsynced >= syncBytes && w.syncs.TryGo(w.file.Sync) {
		w.unsynced = 0
	}
	return n, err
}

// writeAndClose writes and closes a file, syncing it to the disk if durable is set. shown is its name in messages.
func writeAndClose(file *os.File, shown string, content Content, durable bool) error {
	w := &syncingWriter{file: file, durable: durable}
	w.syncs.SetLimit(1)
	buffered := bufio.NewWriterSize(w, 64<<10)
	err := content(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if w.err = cmp.Or(w.err, w.syncs.Wait()); err == nil && w.err == nil && durable {
		w.err = file.Sync()
	}
	closeErr := file.Close()
	switch {
	case w.err != nil:
		return failed(shown, w.err)
	case err != nil:
		return err
	}
	return failed(shown, closeErr)
}

// newFile is a file that is written at a temporary path, to take the place of another.
type newFile struct {
	path, shown      string // the temporary path, and the final one
	private, durable bool
}

func (c newFile) write(content Content) error {
	if err := os.MkdirAll(filepath.Dir(c.path), 0o777); err != nil {
		return failed(c.shown, err)
	}
	mode := fs.FileMode(0o666)
	if c.private {
		mode = 0o600
	}
	file, err := os.OpenFile(c.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return failed(c.shown, err)
	}
	// Keep the permissions of the file that is replaced, unless they would show a private file to everyone.
	if old, err := os.Stat(c.shown); err == nil && old.Mode().IsRegular() {
		if !c.private || old.Mode()&0o007 == 0 {
			_ = file.Chmod(old.Mode().Perm()) // not every file system has permissions
		}
	}
	return writeAndClose(file, c.shown, content, c.durable)
}

// Obstacle is why a path may not be written.
type Obstacle uint8

// The obstacles.
const (
	Exists     Obstacle = iota // the file exists, and File.Force was not set
	IsAnInput                  // see File.Inputs
	NotAFile                   // a file is to be written, and the path is a folder
	NotAFolder                 // a folder is to be written, and the path is a file
)

// BlockedError says that a path may not be written.
type BlockedError struct {
	Path string
	Why  Obstacle
}

func (r *BlockedError) Error() string {
	return r.Path + [...]string{" already exists", " is also this command's input", " is a folder", " is a file"}[r.Why]
}

// temporaryPath returns an unused, hidden name in a folder.
func temporaryPath(dir string) string { return filepath.Join(dir, stagingName+"-"+rand.Text()[:10]) }

// File is one file to be written.
type File struct {
	Path  string
	Force bool // replace the file if it exists
	// Private keeps the file from other users, as a key must be.
	Private bool
	// Inputs are the files that the content comes from. Not even Force replaces one.
	Inputs []string
}

// Check returns the error with which Write would refuse the path, so that a caller can fail before doing any work.
func (f File) Check() error {
	info, err := os.Stat(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return failed(f.Path, err)
	}
	for _, input := range f.Inputs {
		if other, err := os.Stat(input); err == nil && os.SameFile(info, other) {
			return &BlockedError{f.Path, IsAnInput}
		}
	}
	switch {
	case info.IsDir():
		return &BlockedError{f.Path, NotAFile}
	case info.Mode().IsRegular() && !f.Force:
		return &BlockedError{f.Path, Exists}
	}
	return nil
}

// Write writes the file under another name, and renames it once it is whole.
func (f File) Write(content Content) error {
	if err := f.Check(); err != nil {
		return err
	}
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() {
		device, err := os.OpenFile(f.Path, os.O_WRONLY, 0) // a pipe or the like, which renaming would destroy
		if err != nil {
			return failed(f.Path, err)
		}
		return writeAndClose(device, f.Path, content, false)
	}
	target := f.Path
	if linked, err := filepath.EvalSymlinks(target); err == nil {
		target = linked
	}
	partial := temporaryPath(filepath.Dir(target))
	defer func() { _ = os.Remove(partial) }()
	if err := (newFile{path: partial, shown: f.Path, private: f.Private, durable: true}).write(content); err != nil {
		return err
	}
	// A file may have appeared while this one was being made.
	if err := f.Check(); err != nil {
		return err
	}
	return failed(f.Path, os.Rename(partial, target))
}
