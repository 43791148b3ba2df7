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
// Where the staged files lie shows how far it got. So after a failure or a kill,
// settle undoes a commit that did not reach step 3, and finishes one that did.
const stagingName = ".gametree-partial"

// shelf is a part of the staging folder.
type shelf string

const (
	arriving shelf = "new"
	archived shelf = "archive"
	aside    shelf = "old" // it exists from the start of a commit
)

func (f *Folder) stage(on shelf, name string) string {
	if on == arriving && name != "" && name == f.policy.Record {
		return f.stagedRecord()
	}
	return filepath.Join(f.path, stagingName, string(on), filepath.FromSlash(name))
}

// stagedRecord has one name whatever the policy, so that any command can tell whether the record has moved.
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
	leaving, err := f.departures(&outcome)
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
	if err := f.exchange(leaving); err != nil {
		return outcome, err
	}
	return outcome, failed(f.path, f.settle())
}

// exchange takes a commit as far as its record.
func (f *Folder) exchange(leaving []string) error {
	for name := range f.staged {
		if err := os.MkdirAll(filepath.Dir(f.at(name)), 0o777); err != nil {
			return failed(f.at(name), err)
		}
	}
	if err := f.moveIn(archived); err != nil {
		return failed(f.path, err)
	}
	if err := os.Mkdir(f.stage(aside, ""), 0o700); err != nil {
		return failed(f.path, err)
	}
	record := f.policy.Record
	for _, name := range leaving {
		if name == record {
			continue
		}
		if err := move(f.at(name), f.stage(aside, name)); err != nil {
			return failed(f.at(name), err)
		}
	}
	return failed(f.at(record), os.Rename(f.stagedRecord(), f.at(record)))
}

// settle finishes or undoes a commit, and removes the staging folder.
func (f *Folder) settle() error {
	if exists(f.stage(aside, "")) {
		rest := arriving
		if exists(f.stagedRecord()) {
			rest = aside
		}
		if err := f.moveIn(rest); err != nil {
			return err
		}
		// This goes first: without it, what is left is only litter.
		if err := os.RemoveAll(f.stage(aside, "")); err != nil {
			return err
		}
	}
	return os.RemoveAll(filepath.Join(f.path, stagingName))
}

// moveIn moves a shelf's files to their places in the folder.
func (f *Folder) moveIn(from shelf) error {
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
