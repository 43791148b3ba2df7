package safefile

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ledger lists a command's output. Names have forward slashes.
type ledger struct {
	Subject string            `json:"subject,omitempty"`
	Files   map[string]string `json:"files"`            // each file's SHA-256 in hex, by name
	Stamps  map[string]string `json:"stamps,omitempty"` // see Folder.Keep
}

// readLedger loads the list of earlier output. A missing or damaged ledger lists nothing, so that every file
// counts as someone else's.
func readLedger(path string) ledger {
	var l ledger
	data, _ := os.ReadFile(path)
	if json.Unmarshal(data, &l) != nil {
		return ledger{}
	}
	maps.DeleteFunc(l.Files, func(name, _ string) bool { return !filepath.IsLocal(name) })
	return l
}

func (l ledger) names() []string { return slices.Sorted(maps.Keys(l.Files)) }

// hashOf returns the SHA-256 of a regular file, or "" if there is none to read.
func hashOf(path string) string {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// replaceable reports whether replacing a file loses nothing of a user's: the file is as it was last written, or as it
// is about to be written.
func (f *Folder) replaceable(name string) bool {
	if f.mayReplace[name] {
		return true
	}
	hash := hashOf(f.at(name))
	return hash != "" && (hash == f.old.Files[name] || hash == f.next.Files[name])
}

// ChangedError refuses to replace files that someone else wrote or changed.
type ChangedError struct {
	Folder string
	Names  []string
}

func (e *ChangedError) Error() string {
	return fmt.Sprintf("nothing was written: in %s, gametree did not write %s, or it has been changed since. Move it away",
		e.Folder, strings.Join(e.Names[:min(len(e.Names), 5)], ", "))
}

// Outcome tells the user which files a commit left as they were, and where each blank form went.
type Outcome struct {
	Notes []string
	// Forms maps each name in Policy.Forms that was written to the file that holds that form for the new record, such
	// as "answers-new.txt" if "answers.txt" was filled in.
	Forms map[string]string
}

// placeForm renames a staged blank form, if need be, so that it replaces nothing that was filled in. If the user has
// filled in this very form, it drops the blank. It records the form's final name in outcome.
func (f *Folder) placeForm(name string, outcome *Outcome) error {
	outcome.Forms[name] = name
	if !f.Has(name) || f.replaceable(name) {
		return nil
	}
	blank, note := f.next.Files[name], f.at(name)+" has been filled in, so it stays as it is"
	extension := filepath.Ext(name)
	for n, place := 1, name; ; n++ {
		if !f.Has(place) || f.replaceable(place) {
			f.next.Files[place], f.staged[place], outcome.Forms[name] = blank, true, place
			note += "; an up-to-date blank form is " + place
			outcome.Notes = append(outcome.Notes, note)
			return os.Rename(f.stage(stagedNew, name), f.stage(stagedNew, place))
		}
		f.next.Files[place] = f.old.Files[place]
		delete(f.staged, place)
		if f.old.Files[place] == blank { // the user filled in this same form, so no new one is needed
			outcome.Notes, outcome.Forms[name] = append(outcome.Notes, note), place
			return os.Remove(f.stage(stagedNew, name))
		}
		place = strings.TrimSuffix(name, extension) + "-new" + strings.TrimSuffix(fmt.Sprint("-", n), "-1") + extension
	}
}

// filesToRemove returns the old files that the commit replaces or removes. It returns a ChangedError if a file that
// someone changed would have to be replaced.
func (f *Folder) filesToRemove(outcome *Outcome) ([]string, error) {
	var leaving, blocking []string
	names := slices.Concat(f.old.names(), f.next.names(), slices.Collect(maps.Keys(f.mayReplace)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		_, listed := f.next.Files[name]
		switch {
		case !f.Has(name), listed && !f.staged[name]:
		case f.replaceable(name):
			leaving = append(leaving, name)
		case f.staged[name]:
			blocking = append(blocking, name)
		default:
			outcome.Notes = append(outcome.Notes, f.at(name)+" is from the earlier output and has been changed, so it stays")
		}
	}
	if len(blocking) > 0 {
		return nil, &ChangedError{f.path, blocking}
	}
	return leaving, nil
}
