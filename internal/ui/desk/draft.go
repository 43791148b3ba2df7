package desk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"gametree/exam"
	"gametree/gradebook"
)

const draftsFolder = ownFolder + "/drafts"

var errNoDraft = errors.New("that draft is no longer there: it has been saved or discarded")

// draftRef names a draft, the version of the draft that the page last saw, and the paper that the page shows. A
// request that changes the draft also has the id of its edit.
type draftRef struct {
	exam.EditID
	ID      string `json:"id"`
	Version int    `json:"version"`
	Paper   int    `json:"paper"` // from 0
}

func (d *Desk) draftDir(id string) (string, error) {
	if !isID(id) {
		return "", errNoDraft
	}
	return d.folder.safeDir(path.Join(draftsFolder, id))
}

func (d *Desk) loadDraft(id string) (*exam.Draft, error) {
	dir, err := d.draftDir(id)
	if err != nil {
		return nil, err
	} else if !d.folder.hasFile(path.Join(draftsFolder, id, exam.DraftFile)) {
		return nil, errNoDraft
	}
	draft, err := d.drafts.get(filepath.Join(dir, exam.DraftFile), func() (*exam.Draft, error) {
		return exam.ReadDraft(dir, d.loadExam)
	})
	if err != nil || draft.Of == "" {
		return draft, err
	}
	e, err := d.loadExam(draft.Of)
	if err == nil && !draft.Follows(e) {
		err = exam.ErrEditedSince
	}
	return draft, err
}

// draftAtVersion returns a draft, or ErrDraftChanged if another tab has changed it since the page saw it.
func (d *Desk) draftAtVersion(ref draftRef) (*exam.Draft, error) {
	draft, err := d.loadDraft(ref.ID)
	if err == nil && !draft.KnownTo(ref.Tab, ref.Version) {
		err = exam.ErrDraftChanged
	}
	return draft, err
}

// storeDraft stores a draft, unless the stored one has changed since it was read, and caches it.
func (d *Desk) storeDraft(c call, ref draftRef, draft *exam.Draft) (*exam.Draft, error) {
	dir, err := d.draftDir(ref.ID)
	if err == nil {
		err = d.folder.root.MkdirAll(draftsFolder, 0o700)
	}
	if err != nil {
		return nil, err
	}
	kept, err := draft.Keep(c, dir, ref.EditID)
	if err != nil {
		return nil, err
	}
	_, err = d.drafts.get(filepath.Join(dir, exam.DraftFile), func() (*exam.Draft, error) { return kept, nil })
	return kept, err
}

func (d *Desk) draftIDs() []string {
	var ids []string
	entries, _ := fs.ReadDir(d.folder.root.FS(), draftsFolder) // a folder may well have none
	for _, entry := range entries {
		if isID(entry.Name()) && d.folder.hasFile(path.Join(draftsFolder, entry.Name(), exam.DraftFile)) {
			ids = append(ids, entry.Name())
		}
	}
	return ids
}

// draftOf returns the id of the draft of a saved exam's next edition, and starts such a draft if there is none.
func (d *Desk) draftOf(c call, at examRef) (draftRef, error) {
	e, err := d.loadExam(at.Exam)
	if err != nil {
		return draftRef{}, err
	}
	for _, id := range d.draftIDs() {
		if d.draftSummary(id).Of != at.Exam {
			continue
		} else if _, err := d.loadDraft(id); err == nil {
			return draftRef{ID: id}, nil
		}
	}
	dir, err := d.folder.locate(at.Exam)
	if err != nil {
		return draftRef{}, err
	}
	ref := draftRef{ID: rand.Text()}
	_, err = d.storeDraft(c, ref, e.Draft(at.Exam, dir))
	return ref, err
}

// showDraft returns the view of a draft. If this desk has since saved the draft, the view only names the saved exam.
func (d *Desk) showDraft(c call, ref draftRef) (*draftView, error) {
	if saved, found := d.saved[ref.ID]; found {
		return &draftView{Saved: &saved.examRef}, nil
	}
	draft, err := d.loadDraft(ref.ID)
	if err != nil {
		return nil, err
	}
	if ref.Version > 0 && !draft.KnownTo(ref.Tab, ref.Version) {
		c.note("the draft has been changed in another tab, and is shown as it is now")
	}
	return d.viewDraft(ref, draft), nil
}

func (d *Desk) discardDraft(_ call, ref draftRef) (struct{}, error) {
	if !isID(ref.ID) {
		return struct{}{}, errNoDraft
	}
	err := d.folder.root.RemoveAll(path.Join(draftsFolder, ref.ID))
	_ = d.folder.root.Remove(draftsFolder) // only an empty folder is removed
	return struct{}{}, err
}

type saveRequest struct {
	draftRef
	Folder string `json:"folder"` // for a new exam
}

// savedDraft says where a draft was saved, and by which edit.
type savedDraft struct {
	examRef
	by exam.EditID
}

// saveDraft writes a draft out as an exam, and returns the exam's folder and mark book.
func (d *Desk) saveDraft(c call, r saveRequest) (examRef, error) {
	if saved, found := d.saved[r.ID]; found && saved.by == r.EditID {
		return saved.examRef, nil
	}
	draft, err := d.draftAtVersion(r.draftRef)
	if err != nil {
		return examRef{}, err
	}
	name := cmp.Or(draft.Of, strings.TrimSpace(r.Folder))
	if err := d.checkNewFolder(".", name); err != nil && draft.Of == "" {
		return examRef{}, err
	}
	dir, err := d.folder.safeDir(name)
	if err != nil {
		return examRef{}, err
	}
	saved, err := draft.Save(c, dir, c.observer())
	if err != nil {
		return examRef{}, err
	} else if saved.Earlier == "" { // no earlier edition was kept, so the Print page cannot say what to reprint
		c.note(describeReprint(draft.Reprint())...)
	}
	if _, err := d.discardDraft(c, r.draftRef); err != nil {
		c.note("the exam is saved, but its draft could not be removed: " + err.Error())
	}
	at := d.updateBooks(c, name)
	d.saved[r.ID] = savedDraft{at, r.EditID}
	return at, nil
}

// checkNewFolder refuses a name for a new folder that is unsafe, or is taken in the parent folder.
func (d *Desk) checkNewFolder(parent, name string) error {
	switch {
	case name != plainName(name):
		return fmt.Errorf("%.60q will not do as a folder's name: use letters, digits and dashes", name)
	case d.folder.has(path.Join(parent, name)):
		return fmt.Errorf("there is already something called %s here: choose another name for the folder", name)
	}
	return nil
}

// updateBooks gives an exam's new edition to each of the exam's mark books, and returns the exam with its first book.
func (d *Desk) updateBooks(c call, name string) examRef {
	books := d.catalog().booksOf(name)
	for _, book := range books {
		s, err := d.open(examRef{name, book})
		if err == nil {
			_, err = s.book.Grade(c, gradebook.Intake{Exam: s.exam}, c.observer())
		}
		if err != nil {
			c.note(fmt.Sprintf("the exam is saved, but the marks in %s do not know of the change yet: %v", book, err))
		}
	}
	if len(books) == 0 {
		return examRef{Exam: name}
	}
	return examRef{name, books[0]}
}
