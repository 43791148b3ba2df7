package safefile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockName = stagingName + ".lock"

// lock is the sole right to write a folder. The system takes it back from a process that dies.
type lock struct {
	file *flock.Flock
	made bool // the folder was not there before
}

// errBusy says that another writer has the folder.
var errBusy = errors.New("it is being written")

// acquire makes the folder if need be, and waits for its lock.
func acquire(ctx context.Context, dir string) (*lock, error) {
	for {
		l, err := tryLock(dir)
		if !errors.Is(err, errBusy) {
			return l, failed(dir, err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func tryLock(dir string) (*lock, error) {
	l := &lock{flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666)), !exists(dir)}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	locked, err := l.file.TryLock()
	if errors.Is(err, fs.ErrNotExist) && !exists(dir) { // the last holder has just removed the empty folder
		return nil, errBusy
	} else if err != nil {
		return nil, err
	}
	// Each holder removes the lock file on release, so check that the file that was locked is still the one at the path.
	held, err := l.file.Stat()
	named, namedErr := os.Stat(l.file.Path())
	current := err == nil && namedErr == nil && os.SameFile(held, named)
	if !locked || !current {
		_ = l.file.Close()
		return nil, errBusy
	}
	return l, nil
}

// release gives the lock up, and removes the folder if tryLock made it and it is still empty.
func (l *lock) release() {
	removed := os.Remove(l.file.Path()) == nil
	_ = l.file.Close()
	if !removed {
		_ = os.Remove(l.file.Path()) // Windows removes only what nobody has open
	}
	if l.made {
		_ = os.Remove(filepath.Dir(l.file.Path()))
	}
}
