package safefile

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A commit goes in this order:
//
//  1. The archived files come in.
//  2. The old files move aside, so that a new worksheet never stands beside an old key.
//  3. The new record is renamed over the old one.
//  4. The other new files come in.
//
// Where the staged files lie shows how far a commit got. So after a failure or a kill,
// finishOrUndo undoes a commit that did not reach step 3, and finishes one that did.
const stagingName = ".gametree-partial"

// stagingArea is a subfolder of the staging folder.
type stagingArea string

const (
	stagedNew     stagingArea = "new"
	stagedArchive stagingArea = "archive"
	stagedOld     stagingArea = "old" // exists only once a commit has begun
)

// stage returns the path of a file in a staging area, or of the area itself if name is empty.
func (f *Folder) stage(on stagingArea, name string) string {
	if on == stagedNew && name != "" && name == f.policy.Record {
		return f.stagedRecord()
	}
	return filepath.Join(f.path, stagingName, string(on), filepath.FromSlash(name))
}

// stagedRecord returns the path of the staged record. It is the same under every policy, so that any command can tell
// whether an interrupted commit had moved the record.
func (f *Folder) stagedRecord() string { return filepath.Join(f.path, stagingName, "record") }

// Commit puts the staged files, which must include the record, in place of the command's earlier output.
func (f *Folder) Commit() (Outcome, error) {
	outcome := Outcome{Forms: map[string]string{}}
	for _, name := range f.policy.Forms {
		if !f.staged[name] {
			continue
		}
		if err := f.placeForm(name, &outcome); err != nil {
			return outcome, failed(f.at(name), err)
		}
	}
	leaving, err := f.filesToRemove(&outcome)
	if err != nil {
		return outcome, err
	}
	list, _ := json.MarshalIndent(f.next, "", " ") // strings always marshal
	if err := f.Write(f.policy.Ledger, Bytes(append(list, '\n'))); err != nil {
		return outcome, err
	}
	if f.Has(f.policy.Ledger) {
		leaving = append(leaving, f.policy.Ledger)
	}
	if err := f.swapRecord(leaving); err != nil {
		return outcome, err
	}
	return outcome, failed(f.path, f.finishOrUndo())
}

// swapRecord does steps 1 to 3 of a commit. leaving names the old files to move aside.
func (f *Folder) swapRecord(leaving []string) error {
	for name := range f.staged {
		if err := os.MkdirAll(filepath.Dir(f.at(name)), 0o777); err != nil {
			return failed(f.at(name), err)
		}
	}
	if err := f.moveIn(stagedArchive); err != nil {
		return failed(f.path, err)
	}
	if err := os.Mkdir(f.stage(stagedOld, ""), 0o700); err != nil {
		return failed(f.path, err)
	}
	record := f.policy.Record
	for _, name := range leaving {
		if name == record {
			continue
		}
		if err := move(f.at(name), f.stage(stagedOld, name)); err != nil {
			return failed(f.at(name), err)
		}
	}
	return failed(f.at(record), os.Rename(f.stagedRecord(), f.at(record)))
}

// finishOrUndo undoes a commit that has not replaced the record, or finishes one that has. In any case it
// removes the staging folder.
func (f *Folder) finishOrUndo() error {
	if exists(f.stage(stagedOld, "")) {
		rest := stagedNew
		if exists(f.stagedRecord()) {
			rest = stagedOld
		}
		if err := f.moveIn(rest); err != nil {
			return err
		}
		// Remove stagedOld first, so that a later run does not take what is left for an unfinished commit.
		if err := os.RemoveAll(f.stage(stagedOld, "")); err != nil {
			return err
		}
	}
	return os.RemoveAll(filepath.Join(f.path, stagingName))
}

// moveIn moves the files of a staging area to their places in the folder.
func (f *Folder) moveIn(from stagingArea) error {
	err := fs.WalkDir(os.DirFS(f.stage(from, "")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return move(f.stage(from, name), f.at(name))
	})
	if errors.Is(err, fs.ErrNotExist) && !exists(f.stage(from, "")) {
		return nil
	}
	return err
}

func move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.Rename(from, to)
}
