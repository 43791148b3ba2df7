package output

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Policy says how a command's folder may be replaced.
type Policy struct {
	// Ledger is the hidden file that lists what the command wrote, with a hash of each.
	Ledger string
	// Mark is a file that shows the folder to hold such output, even if its ledger was lost.
	Mark string
	// Refusal, if set, is why earlier output may not be replaced at all.
	Refusal error
	// Subject says what the output is about. Output on another subject is not replaced.
	Subject string
	// Forms are files that are meant to be filled in. A changed one stays, and
	// the new one gets another name. Any other changed file stops the command.
	Forms []string
	// Durable flushes each file to the disk, for output that cannot be made again.
	Durable bool
}

// ledger maps a file's name, with forward slashes, to its SHA-256.
type ledger map[string]string

// stored is the ledger's file.
type stored struct {
	Subject string `json:"subject,omitempty"`
	Files   ledger `json:"files"`
}

// Folder is a set of files being written. They are staged out of sight, and Commit moves them into place.
type Folder struct {
	path, staging string
	policy        Policy
	existed       bool
	old           stored
	mu            sync.Mutex
	written       ledger
}

// Begin checks that the folder may be written, and starts staging. Defer Close.
func Begin(path string, policy Policy) (*Folder, error) {
	f := &Folder{path: filepath.Clean(path), policy: policy, written: ledger{}}
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.staging = scratch(filepath.Dir(f.path))
	case err != nil:
		return nil, failed(path, err)
	case !info.IsDir():
		return nil, fmt.Errorf("%s is a file: give --out a folder's name", path)
	default:
		f.existed, f.staging = true, scratch(f.path)
		f.readLedger()
		earlier := slices.ContainsFunc(slices.Collect(maps.Keys(f.old.Files)), f.has)
		if policy.Refusal != nil && (earlier || f.has(policy.Mark)) {
			return nil, policy.Refusal
		} else if earlier && f.old.Subject != policy.Subject {
			return nil, fmt.Errorf("%s holds %s, and this is %s: choose another --out", path, f.old.Subject, policy.Subject)
		}
	}
	return f, nil
}

func (f *Folder) at(name string) string { return filepath.Join(f.path, filepath.FromSlash(name)) }

func (f *Folder) has(name string) bool {
	_, err := os.Lstat(f.at(name))
	return err == nil
}

// readLedger loads the list of earlier output. A missing or damaged one lists
// nothing, so that every file counts as someone else's.
func (f *Folder) readLedger() {
	data, _ := os.ReadFile(f.at(f.policy.Ledger))
	if json.Unmarshal(data, &f.old) != nil {
		f.old = stored{}
	}
	maps.DeleteFunc(f.old.Files, func(name, _ string) bool { return !filepath.IsLocal(name) })
}

// unchanged reports whether a file is as this command last wrote it.
func (f *Folder) unchanged(name string) bool {
	if info, err := os.Lstat(f.at(name)); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(f.at(name))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == f.old.Files[name]
}

// Earlier returns a file of the command's earlier output, if it is there and unchanged.
func (f *Folder) Earlier(name string) ([]byte, bool) {
	data, err := os.ReadFile(f.at(name))
	return data, err == nil && f.unchanged(name)
}

// Write stages one file. It is safe for concurrent use.
func (f *Folder) Write(name string, content Content) error {
	hash := sha256.New()
	err := create(filepath.Join(f.staging, filepath.FromSlash(name)), f.at(name),
		func(w io.Writer) error { return content(io.MultiWriter(w, hash)) }, f.policy.Durable)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.written[name] = hex.EncodeToString(hash.Sum(nil))
	return err
}

// Close removes whatever is still staged.
func (f *Folder) Close() { _ = os.RemoveAll(f.staging) }

// Commit puts the staged files in place of the command's earlier output. The
// notes name the files that someone had changed, and that were left alone.
func (f *Folder) Commit() (notes []string, err error) {
	record, arrivals := maps.Clone(f.written), map[string]string{} // staged name by final name
	for name := range f.written {
		arrivals[name] = name
	}
	var departures, blockers []string
	if f.existed {
		departures, blockers, notes = f.compare(record, arrivals)
	}
	if len(blockers) > 0 {
		return nil, fmt.Errorf("nothing was written: in %s, gametree did not write %s, or it has been changed since. Move it away, or choose another --out",
			f.path, strings.Join(blockers[:min(len(blockers), 5)], ", "))
	}
	list, _ := json.MarshalIndent(stored{f.policy.Subject, record}, "", " ") // strings always marshal
	if err := f.Write(f.policy.Ledger, Bytes(append(list, '\n'))); err != nil {
		return nil, err
	}
	if !f.existed {
		return nil, failed(f.path, os.Rename(f.staging, f.path))
	}
	if arrivals[f.policy.Ledger] = f.policy.Ledger; f.has(f.policy.Ledger) {
		departures = append(departures, f.policy.Ledger)
	}
	return notes, f.exchange(departures, arrivals)
}

// compare sorts the folder's files into those that make way, those that stay
// with a note, and those that stop the command. It updates what is to be recorded and to arrive.
func (f *Folder) compare(record ledger, arrivals map[string]string) (departures, blockers, notes []string) {
	for _, name := range f.policy.Forms {
		if _, staged := arrivals[name]; !staged || !f.has(name) || f.unchanged(name) {
			continue
		}
		delete(arrivals, name)
		note := f.at(name) + " has been filled in, so it stays as it is"
		if extension := filepath.Ext(name); record[name] != f.old.Files[name] {
			blank := strings.TrimSuffix(name, extension) + "-new" + extension
			arrivals[blank], record[blank] = name, record[name]
			note += "; it belongs to the earlier exam, and the new blank form is " + blank
		}
		record[name], notes = f.old.Files[name], append(notes, note)
	}
	names := slices.Concat(slices.Collect(maps.Keys(arrivals)), slices.Collect(maps.Keys(f.old.Files)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		_, arriving := arrivals[name]
		_, recorded := record[name]
		switch {
		case !f.has(name), recorded && !arriving:
		case f.unchanged(name):
			departures = append(departures, name)
		case arriving:
			blockers = append(blockers, name)
		default:
			notes = append(notes, f.at(name)+" is from the earlier output and has been changed, so it stays")
		}
	}
	return departures, blockers, notes
}

// exchange moves all the old files aside before any new one comes in, so that a
// new worksheet never stands beside an old key. If a move fails, it undoes the rest.
func (f *Folder) exchange(departures []string, arrivals map[string]string) error {
	aside := scratch(f.path)
	var moves [][2]string
	for _, name := range departures {
		moves = append(moves, [2]string{f.at(name), filepath.Join(aside, name)})
	}
	for _, name := range slices.Sorted(maps.Keys(arrivals)) {
		moves = append(moves, [2]string{filepath.Join(f.staging, arrivals[name]), f.at(name)})
	}
	for i, move := range moves {
		err := os.MkdirAll(filepath.Dir(move[1]), 0o777)
		if err == nil {
			err = os.Rename(move[0], move[1])
		}
		if err == nil {
			continue
		}
		var undoErr error
		for _, done := range slices.Backward(moves[:i]) {
			undoErr = cmp.Or(undoErr, os.Rename(done[1], done[0]))
		}
		if undoErr != nil {
			return failed(f.path+" (its earlier files are in "+aside+")", err)
		}
		_ = os.RemoveAll(aside)
		return failed(f.path, err)
	}
	return failed(aside, os.RemoveAll(aside))
}
