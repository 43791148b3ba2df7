// Package output writes files and folders so that they appear whole or not at
// all, and so that nothing of a user's is overwritten.
package output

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

// watched remembers a writer's first error, whatever a library makes of it.
type watched struct {
	io.Writer
	err error
}

func (w *watched) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// fill writes and closes a file. shown is its name in messages.
func fill(file *os.File, shown string, content Content, durable bool) error {
	w := &watched{Writer: file}
	buffered := bufio.NewWriterSize(w, 64<<10)
	err := content(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil && durable {
		w.err = file.Sync()
	}
	closeErr := file.Close()
	return cmp.Or(failed(shown, w.err), err, failed(shown, closeErr))
}

func create(path, shown string, content Content, durable bool) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return failed(shown, err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failed(shown, err)
	}
	return fill(file, shown, content, durable)
}

// scratch returns an unused, hidden name in a folder.
func scratch(dir string) string { return filepath.Join(dir, ".gametree-partial-"+rand.Text()[:10]) }

// File is one file to be written.
type File struct {
	Path  string
	Force bool
	// Inputs are the files that the content comes from. Not even Force replaces one.
	Inputs []string
}

// Check refuses a file that may not be written, before any work is spent on it.
func (f File) Check() error {
	info, err := os.Stat(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return failed(f.Path, err)
	}
	for _, input := range f.Inputs {
		if other, err := os.Stat(input); err == nil && os.SameFile(info, other) {
			return fmt.Errorf("%s is also this command's input: choose another --out", f.Path)
		}
	}
	switch {
	case info.IsDir():
		return fmt.Errorf("%s is a folder: give --out a file's name", f.Path)
	case info.Mode().IsRegular() && !f.Force:
		return fmt.Errorf("%s already exists: choose another --out, or add --force to replace it", f.Path)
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
		return fill(device, f.Path, content, false)
	}
	target := f.Path
	if linked, err := filepath.EvalSymlinks(target); err == nil {
		target = linked
	}
	partial := scratch(filepath.Dir(target))
	defer func() { _ = os.Remove(partial) }()
	// The second check is for a file that appeared while this one was being made.
	if err := create(partial, f.Path, content, true); err != nil {
		return err
	} else if err := f.Check(); err != nil {
		return err
	}
	return failed(f.Path, os.Rename(partial, target))
}
