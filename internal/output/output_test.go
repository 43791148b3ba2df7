package output_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/output"
)

type files = map[string]string

var policy = output.Policy{Ledger: ".ledger", Mark: "exam", Forms: []string{"form.txt"}}

func publish(dir string, policy output.Policy, content files) ([]string, error) {
	folder, err := output.Begin(dir, policy)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	for name, text := range content {
		if err := folder.Write(name, output.Bytes([]byte(text))); err != nil {
			return nil, err
		}
	}
	return folder.Commit()
}

func put(t *testing.T, dir string, content files) {
	t.Helper()
	for name, text := range content {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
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
	first, second := files{"exam": "1", "form.txt": "blank 1", "sub/old": "1"}, files{"exam": "2", "form.txt": "blank 2", "new": "2"}
	for why, c := range map[string]struct {
		edits, want files
		says        string
	}{
		"nothing changed":        {nil, second, ""},
		"someone else's file":    {files{"notes": "mine"}, files{"exam": "2", "form.txt": "blank 2", "new": "2", "notes": "mine"}, ""},
		"a filled-in form":       {files{"form.txt": "1: B"}, files{"exam": "2", "form.txt": "1: B", "form-new.txt": "blank 2", "new": "2"}, "has been filled in"},
		"a changed stale file":   {files{"sub/old": "mine"}, files{"exam": "2", "form.txt": "blank 2", "new": "2", "sub/old": "mine"}, "so it stays"},
		"a changed file":         {files{"exam": "mine"}, files{"exam": "mine", "form.txt": "blank 1", "sub/old": "1"}, "did not write exam"},
		"a file in the way":      {files{"new": "mine"}, files{"exam": "1", "form.txt": "blank 1", "sub/old": "1", "new": "mine"}, "did not write new"},
		"a ledger that is wrong": {files{".ledger": `{"../outside":""`}, first, "did not write exam"},
	} {
		t.Run(why, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "a", "b")
			if _, err := publish(dir, policy, first); err != nil {
				t.Fatal(err)
			}
			put(t, dir, c.edits)
			for range 2 { // a second run must be no bolder than the first
				notes, err := publish(dir, policy, second)
				if err != nil {
					notes = append(notes, err.Error())
				}
				if said := strings.Join(notes, "\n"); said != "" && !strings.Contains(said, c.says) || said != "" && c.says == "" {
					t.Errorf("it says: %s", said)
				}
				expect(t, dir, c.want)
			}
		})
	}
}

func TestEarlierOutputCanBeOutOfBounds(t *testing.T) {
	guarded, dir := policy, t.TempDir()
	guarded.Refusal = errors.New("no")
	put(t, dir, files{"roster": "mine"})
	if _, err := publish(dir, guarded, files{"exam": "1"}); err != nil {
		t.Fatal(err)
	}
	if _, err := publish(dir, guarded, files{"exam": "2"}); !errors.Is(err, guarded.Refusal) {
		t.Error(err)
	}
	expect(t, dir, files{"roster": "mine", "exam": "1"})
}

func TestAFailureLeavesWhatWasThere(t *testing.T) {
	dir, broken := t.TempDir(), errors.New("broken")
	halfway := func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return broken
	}
	put(t, dir, files{"bank": "old"})
	folder, err := output.Begin(filepath.Join(dir, "exam"), policy)
	if err != nil {
		t.Fatal(err)
	}
	folderErr := folder.Write("exam", halfway)
	folder.Close()
	bank := filepath.Join(dir, "bank")
	if err := (output.File{Path: bank, Force: true}).Write(halfway); !errors.Is(err, broken) || !errors.Is(folderErr, broken) {
		t.Error(err, folderErr)
	}
	for _, file := range []output.File{{Path: bank}, {Path: bank, Force: true, Inputs: []string{bank}}, {Path: dir, Force: true}} {
		if err := file.Write(output.Bytes(nil)); err == nil {
			t.Errorf("%+v was written", file)
		}
	}
	expect(t, dir, files{"bank": "old"})
}

func TestAMoveThatFailsIsUndone(t *testing.T) {
	dir := t.TempDir()
	if _, err := publish(dir, policy, files{"exam": "1"}); err != nil {
		t.Fatal(err)
	}
	put(t, dir, files{"sub": "a file, where a folder is needed"})
	_, err := publish(dir, policy, files{"exam": "2", "sub/new": "2"})
	if _, ok := errors.AsType[*output.WriteError](err); !ok {
		t.Error(err)
	}
	expect(t, dir, files{"exam": "1", "sub": "a file, where a folder is needed"})
}
