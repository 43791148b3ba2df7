package desk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// ownFolder holds the desk's drafts and uploaded files.
const ownFolder = ".gametree-desk"

// folder is the desk's folder. Names within the folder are written with slashes. Every name that comes from the page
// or from a stored file goes through safeDir before another package gets a path.
type folder struct {
	dir  string // absolute
	root *os.Root
}

func openFolder(dir string) (*folder, error) {
	absolute, err := filepath.Abs(dir)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(absolute)
	if err != nil {
		return nil, err
	}
	return &folder{absolute, root}, nil
}

func (f *folder) close() {
	_ = f.root.Remove(ownFolder) // only an empty folder is removed
	_ = f.root.Close()
}

// outside returns the error for a name that could lead out of the desk's folder.
func outside(name, why string) error {
	return fmt.Errorf("%s %s, and the desk works only within its folder", name, why)
}

// locate returns the absolute path of a name in the desk's folder, which need not exist. It refuses a name that leads
// outside, or any part of which is a symbolic link or a special file.
func (f *folder) locate(name string) (string, error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return "", outside(fmt.Sprintf("%.80q", name), "is not the name of a place here")
	}
	for step := name; step != "."; step = path.Dir(step) {
		info, err := os.Lstat(filepath.Join(f.dir, filepath.FromSlash(step)))
		if err == nil && !isPlain(info.Mode()) {
			return "", outside(step, "is a link")
		}
	}
	return filepath.Join(f.dir, local), nil
}

func isPlain(mode fs.FileMode) bool { return mode.IsDir() || mode.IsRegular() }

// safeDir returns the path of a subfolder, after checking that the subfolder holds no special file, and no link that
// leads outside the desk's folder.
func (f *folder) safeDir(name string) (string, error) {
	dir, err := f.locate(name)
	if err != nil {
		return "", err
	}
	return dir, fs.WalkDir(os.DirFS(dir), ".", func(inner string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) { // another writer's temporary files may vanish
			return nil
		} else if err != nil || isPlain(entry.Type()) || f.hasFile(path.Join(name, inner)) {
			return err
		}
		return outside(path.Join(name, inner), "is a link or a special file")
	})
}

func (f *folder) hasFile(name string) bool {
	info, err := f.root.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func (f *folder) has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

func (f *folder) copy(w io.Writer, name string) error {
	file, err := f.root.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(w, file)
	return err
}

// unusedName returns name if it is not taken, or else name with a number added.
func unusedName(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprint(name, "-", n)
	}
	return free
}

// relativePaths removes the desk's own path from the paths in some messages.
func (f *folder) relativePaths(messages ...string) []string {
	short := make([]string, len(messages))
	for i, message := range messages {
		short[i] = strings.ReplaceAll(message, f.dir+string(filepath.Separator), "")
	}
	return short
}
