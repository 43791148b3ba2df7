package safefile_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/safefile"
)

type files = map[string]string

var policy = safefile.Policy{Ledger: ".ledger", Record: "exam", Forms: []string{"form.txt"}}

func publish(dir string, content files) ([]string, error) {
	folder, err := safefile.Begin(context.Background(), dir, policy)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	for name, text := range content {
		if err := folder.Write(name, safefile.Bytes([]byte(text))); err != nil {
			return nil, err
		}
	}
	outcome, err := folder.Commit()
	return outcome.Notes, err
}

func put(t *testing.T, dir string, content files) {
	t.Helper()
	for name, text := range content {
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // or the next step fails
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func expect(t *testing.T, dir string, want files) {
	t.Helper()
	got := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if strings.Contains(name, "partial") {
			t.Errorf("%s was left behind", name)
		}
		if err != nil || entry.IsDir() || entry.Name() == ".ledger" {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		got[name] = string(data)
		return err
	})
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestOnlyUnchangedFilesOfOurOwnAreReplaced(t *testing.T) {
	first := files{"exam": "1", "form.txt": "blank 1", "sub/old": "1"}
	second := files{"exam": "2", "form.txt": "blank 2", "new": "2"}
	with := func(base, more files) files {
		all := maps.Clone(base)
		maps.Copy(all, more)
		return all
	}
	for why, c := range map[string]struct {
		edits, want files
		says        string
	}{
		"nothing changed":     {nil, second, ""},
		"someone else's file": {files{"notes": "mine"}, with(second, files{"notes": "mine"}), ""},
		"a filled-in form": {
			files{"form.txt": "1: B"}, with(second, files{"form.txt": "1: B", "form-new.txt": "blank 2"}), "has been filled in",
		},
		"two filled-in forms": {
			files{"form.txt": "1: B", "form-new.txt": "1: C"},
			with(second, files{"form.txt": "1: B", "form-new.txt": "1: C", "form-new-2.txt": "blank 2"}), "form-new-2.txt",
		},
		"a changed stale file":   {files{"sub/old": "mine"}, with(second, files{"sub/old": "mine"}), "so it stays"},
		"a changed file":         {files{"exam": "mine"}, with(first, files{"exam": "mine"}), "did not write exam"},
		"a file in the way":      {files{"new": "mine"}, with(first, files{"new": "mine"}), "did not write new"},
		"a ledger that is wrong": {files{".ledger": `{"../outside":""`}, first, "did not write exam"},
	} {
		t.Run(why, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "a", "b")
			if _, err := publish(dir, first); err != nil {
				t.Fatal(err)
			}
			put(t, dir, c.edits)
			for range 2 { // a second run must be no bolder than the first
				notes, err := publish(dir, second)
				if err != nil {
					notes = append(notes, err.Error())
				}
				said := strings.Join(notes, "\n")
				if said != "" && (c.says == "" || !strings.Contains(said, c.says)) {
					t.Errorf("it says: %s", said)
				}
				expect(t, dir, c.want)
			}
		})
	}
}

func TestPermissionsStartPrivateAndOutliveAReplacement(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		name        string
		given, want fs.FileMode
	}{{"exam", 0, 0o600}, {"exam", 0o640, 0o640}, {"exam", 0o644, 0o600}, {"sheet", 0o600, 0o600}} {
		path := filepath.Join(dir, c.name)
		if c.given != 0 && os.Chmod(path, c.given) != nil {
			t.Fatal("no file to change")
		}
		if _, err := publish(dir, files{"exam": c.given.String(), "sheet": c.given.String()}); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != c.want {
			t.Errorf("%s with mode %v: %v, %v", c.name, c.given, info.Mode(), err)
		}
	}
}

func TestTheNextWriterSettlesACommitThatWasCutShort(t *testing.T) {
	const staging = ".gametree-partial/"
	for why, c := range map[string]struct{ left, want files }{
		"while staging": {
			files{"exam": "1", "key": "1", staging + "new/key": "half"}, files{"exam": "1", "key": "1"},
		},
		"before the record": {
			files{"exam": "1", staging + "old/key": "1", staging + "record": "2", staging + "new/key": "2"},
			files{"exam": "1", "key": "1"},
		},
		"after the record": {
			files{"exam": "2", staging + "old/key": "1", staging + "new/key": "2"}, files{"exam": "2", "key": "2"},
		},
	} {
		t.Run(why, func(t *testing.T) {
			dir := t.TempDir()
			put(t, dir, c.left)
			if err := safefile.Recover(dir); err != nil {
				t.Fatal(err)
			}
			expect(t, dir, c.want)
		})
	}
}

func TestWritersTakeTurns(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			folder, err := safefile.Begin(t.Context(), dir, policy)
			if err != nil {
				t.Error(err)
				return
			}
			defer folder.Close()
			data, _ := os.ReadFile(filepath.Join(dir, "exam"))
			count, _ := strconv.Atoi(string(data))
			err = folder.Write("exam", safefile.Bytes([]byte(strconv.Itoa(count+1))))
			if _, commitErr := folder.Commit(); err != nil || commitErr != nil {
				t.Error(err, commitErr)
			}
		})
	}
	writers.Wait()
	expect(t, dir, files{"exam": "20"})
}

func TestAFailureLeavesWhatWasThere(t *testing.T) {
	dir, broken := t.TempDir(), errors.New("broken")
	halfway := func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return broken
	}
	put(t, dir, files{"bank": "old"})
	folder, err := safefile.Begin(t.Context(), filepath.Join(dir, "exam"), policy)
	if err != nil {
		t.Fatal(err)
	}
	folderErr := folder.Write("exam", halfway)
	folder.Close()
	bank := filepath.Join(dir, "bank")
	err = safefile.File{Path: bank, Force: true}.Write(halfway)
	if !errors.Is(err, broken) || !errors.Is(folderErr, broken) {
		t.Error(err, folderErr)
	}
	for _, file := range []safefile.File{
		{Path: bank}, {Path: bank, Force: true, Inputs: []string{bank}}, {Path: dir, Force: true},
	} {
		if err := file.Write(safefile.Bytes(nil)); err == nil {
			t.Errorf("%+v was written", file)
		}
	}
	expect(t, dir, files{"bank": "old"})
}

func TestAMoveThatFailsIsUndone(t *testing.T) {
	dir := t.TempDir()
	if _, err := publish(dir, files{"exam": "1"}); err != nil {
		t.Fatal(err)
	}
	put(t, dir, files{"sub": "a file, where a folder is needed"})
	_, err := publish(dir, files{"exam": "2", "sub/new": "2"})
	if _, ok := errors.AsType[*safefile.WriteError](err); !ok {
		t.Error(err)
	}
	expect(t, dir, files{"exam": "1", "sub": "a file, where a folder is needed"})
}

func TestAFileThatIsSyncedOnTheWayIsWhole(t *testing.T) {
	path, block := filepath.Join(t.TempDir(), "bank"), strings.Repeat("0123456789abcde\n", 1<<16)
	err := safefile.File{Path: path}.Write(func(w io.Writer) (err error) {
		for i := 0; i < 40 && err == nil; i++ {
			_, err = io.WriteString(w, block)
		}
		return err
	})
	if data, _ := os.ReadFile(path); err != nil || string(data) != strings.Repeat(block, 40) {
		t.Errorf("%d bytes were written: %v", len(data), err)
	}
}
