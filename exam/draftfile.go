package exam

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"gametree/internal/safefile"
	"gametree/internal/textfile"
	"gametree/question/paper"
)

// DraftFile is the name of the file that holds a draft, in the draft's folder.
const DraftFile = "draft.json"

var draftPolicy = safefile.Policy{Ledger: ".gametree-draft", Record: DraftFile}

// ErrDraftChanged refuses to store a draft over a version that it was not made from.
var ErrDraftChanged = errors.New("the draft has been changed elsewhere")

// EditID identifies one edit to a draft, so that an edit that is sent twice is made once.
type EditID struct {
	Tab  string `json:"tab,omitempty"`  // the browser tab in which the edit was made
	Edit string `json:"edit,omitempty"` // the same in every repeat of the edit
}

// storedDraft is the content of DraftFile. Exam is an exam's record, which states its own format.
type storedDraft struct {
	draftFacts
	Exam json.RawMessage `json:"exam"`
}

func readStoredDraft(dir string) (stored storedDraft, err error) {
	file, err := os.Open(filepath.Join(dir, DraftFile))
	if err != nil {
		return stored, err
	}
	defer func() { _ = file.Close() }()
	data, err := textfile.ReadAll(file, largestRecord, errHuge)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	return stored, err
}

// ReadDraft reads the draft in a folder. If the draft continues a saved exam, load is called with that exam's name.
func ReadDraft(dir string, load func(name string) (*Exam, error)) (*Draft, error) {
	stored, err := readStoredDraft(dir)
	if err != nil {
		return nil, err
	}
	record, err := paper.ParseExam(stored.Exam)
	if err == nil {
		err = record.Fault()
	}
	if err != nil {
		return nil, fmt.Errorf("the draft is damaged: %w", err)
	}
	d := &Draft{Exam: record, draftFacts: stored.draftFacts, base: &Exam{}}
	d.stored = []draftState{{record, d.SchemeChosen}}
	if d.Of != "" {
		d.base, err = load(d.Of)
	}
	return d, err
}

// Keep stores the draft in dir, logs by as the edit that made it, and returns it with its new Version. If the version
// in dir is not the one that the draft was made from, Keep returns ErrDraftChanged.
func (d *Draft) Keep(ctx context.Context, dir string, by EditID) (*Draft, error) {
	folder, err := safefile.Begin(ctx, dir, draftPolicy)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if stored, err := readStoredDraft(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	} else if stored.Version != d.Version {
		return nil, ErrDraftChanged
	}
	var record bytes.Buffer
	if err := d.WriteJSON(&record); err != nil {
		return nil, err
	}
	// Fewer states of a large draft are kept, since each may hold its own copy of every paper.
	const mostLogged, mostUndone = 100, 50
	undoable := min(mostUndone, max(1, paper.MaxQuestions/(4*len(d.Papers)*len(d.Papers[0].Questions))))
	kept := *d
	kept.Version, kept.Log = d.Version+1, append(lastOf(d.Log, mostLogged), by)
	kept.stored = append(lastOf(d.stored, undoable), draftState{d.Exam, d.SchemeChosen})
	folder.AllowReplace(DraftFile)
	err = folder.Write(DraftFile, func(w io.Writer) error {
		return json.NewEncoder(w).Encode(storedDraft{kept.draftFacts, record.Bytes()})
	})
	if err == nil {
		_, err = folder.Commit()
	}
	return &kept, err
}

// lastOf returns a copy of the last n items.
func lastOf[T any](items []T, n int) []T { return slices.Clone(items[max(0, len(items)-n):]) }

// draftState is all of a draft that an edit can change.
type draftState struct {
	record       *paper.Exam
	schemeChosen bool
}

// CanUndo reports whether Undo has a state to go back to. Earlier states are held in memory only.
func (d *Draft) CanUndo() bool { return len(d.stored) > 1 }

// Undo returns the draft in the state before its last edit, to be kept as its next version.
func (d *Draft) Undo() (*Draft, error) {
	if !d.CanUndo() {
		return nil, errors.New("there is no change left to undo")
	}
	next, before := *d, len(d.stored)-2
	next.Exam, next.SchemeChosen, next.stored = d.stored[before].record, d.stored[before].schemeChosen, d.stored[:before]
	return &next, nil
}

// Has reports whether an edit has already been made to the draft.
func (d *Draft) Has(id EditID) bool {
	return id.Edit != "" && slices.ContainsFunc(d.Log, func(made EditID) bool { return made.Edit == id.Edit })
}

// KnownTo reports whether a browser tab that last saw the given Version is still up to date: that is, whether the log
// shows that the tab itself made every later edit.
func (d *Draft) KnownTo(tab string, version int) bool {
	later := d.Version - version
	if later < 0 || later > len(d.Log) {
		return false
	}
	return !slices.ContainsFunc(d.Log[len(d.Log)-later:], func(id EditID) bool { return tab == "" || id.Tab != tab })
}
