package desk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"gametree/exam"
)

// The bin has a folder for each exam that was moved there. That folder holds the exam's own folder, and a file with
// the name that the exam had.
const (
	binFolder  = ".gametree-bin"
	binnedExam = "exam"
	binnedFrom = "from.txt"
)

type binRow struct {
	summary
	ID   string `json:"id"`
	From string `json:"from"`
}

func (d *Desk) bin() []binRow {
	rows := []binRow{}
	entries, _ := fs.ReadDir(d.folder.root.FS(), binFolder) // a folder may well have no bin
	for _, entry := range entries {
		place := path.Join(binFolder, entry.Name())
		from, err := d.folder.root.ReadFile(path.Join(place, binnedFrom))
		if err == nil && d.folder.has(path.Join(place, binnedExam)) {
			rows = append(rows, binRow{d.examSummary(path.Join(place, binnedExam)), entry.Name(), string(from)})
		}
	}
	return rows
}

// movable loads a saved exam. It returns an error if the exam has a draft, or if its folder is the desk's own.
func (d *Desk) movable(name string) (*exam.Exam, error) {
	e, err := d.loadExam(name)
	if err != nil {
		return nil, err
	} else if name == "." {
		return nil, errors.New("this exam's folder is the desk's own: open the desk on the folder above it")
	}
	for _, id := range d.draftIDs() {
		if d.draftSummary(id).Of == name {
			return nil, errors.New("the exam has changes that are not saved: save or discard them first")
		}
	}
	return e, nil
}

// moveToBin moves an exam's folder to the bin, with all that is in the folder.
func (d *Desk) moveToBin(_ call, at examRef) (binRow, error) {
	if _, err := d.movable(at.Exam); err != nil {
		return binRow{}, err
	}
	row := binRow{ID: rand.Text(), From: at.Exam}
	place := path.Join(binFolder, row.ID)
	if err := d.folder.root.MkdirAll(place, 0o700); err != nil {
		return row, err
	}
	if err := d.folder.root.WriteFile(path.Join(place, binnedFrom), []byte(at.Exam), 0o600); err != nil {
		return row, err
	}
	return row, d.folder.root.Rename(at.Exam, path.Join(place, binnedExam))
}

type restoreRequest struct {
	ID string `json:"id"`
}

// restore moves an exam from the bin back to its old name, with a number added if that name is taken.
func (d *Desk) restore(c call, r restoreRequest) (examRef, error) {
	place := path.Join(binFolder, r.ID)
	from, err := d.folder.root.ReadFile(path.Join(place, binnedFrom))
	if err != nil || !isID(r.ID) {
		return examRef{}, errors.New("that exam is no longer in the bin")
	}
	name := unusedName(string(from), d.folder.has)
	if _, err := d.folder.locate(name); err != nil {
		return examRef{}, err
	}
	if err := d.folder.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return examRef{}, err
	}
	if err := d.folder.root.Rename(path.Join(place, binnedExam), name); err != nil {
		return examRef{}, err
	}
	if name != string(from) {
		c.note(fmt.Sprintf("the name %s is taken, so the exam is in %s", from, name))
	}
	err = d.folder.root.RemoveAll(place)
	_ = d.folder.root.Remove(binFolder) // only an empty folder is removed
	return examRef{Exam: name}, err
}

type renameRequest struct {
	Exam   string `json:"exam"`
	Title  string `json:"title"`
	Folder string `json:"folder"` // the last part of the folder's name
}

// rename gives an exam another folder name, and another title. The title is printed, so a new one makes an edition.
func (d *Desk) rename(c call, r renameRequest) (examRef, error) {
	e, err := d.movable(r.Exam)
	if err != nil {
		return examRef{}, err
	}
	parent, folder := path.Dir(r.Exam), strings.TrimSpace(r.Folder)
	moves := folder != path.Base(r.Exam)
	if err := d.checkNewFolder(parent, folder); moves && err != nil {
		return examRef{}, err
	}
	if r.Title != e.Latest().Title {
		err = d.retitle(c, e, r.Exam, r.Title)
	}
	if err == nil && moves {
		err = d.folder.root.Rename(r.Exam, path.Join(parent, folder))
	}
	return examRef{Exam: path.Join(parent, folder)}, err
}

func (d *Desk) retitle(c call, e *exam.Exam, name, title string) error {
	dir, err := d.folder.safeDir(name)
	if err != nil {
		return err
	}
	draft := e.Draft(name, dir)
	heading := draft.Heading
	heading.Title = title
	draft, err = draft.SetHeading(heading, true, draft.Printing)
	if err != nil {
		return err
	}
	if _, err := draft.Save(c, dir, c.observer()); err != nil {
		return err
	}
	d.updateBooks(c, name)
	c.note("the title is on the papers, so any that are printed have the old one: see Print")
	return nil
}
