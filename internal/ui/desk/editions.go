package desk

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"gametree/exam"
	"gametree/question"
)

// printView is what there is to print of an exam.
type printView struct {
	Files   []fileView `json:"files"`
	Edition int        `json:"edition"`
	Path    string     `json:"path"`
	Split   bool       `json:"split,omitempty"`
	// Reprint says what has to be printed again since the edition before.
	Reprint []string `json:"reprint,omitempty"`
}

type fileView struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	About string `json:"about"`
}

// printableFiles lists the files of an exam's folder that a teacher prints. Each Name is a glob pattern.
var printableFiles = []fileView{
	{exam.AddedFile, "The added papers", "The only new ones since the last edition."},
	{"added-answer-sheets.pdf", "The added answer sheets", "They go with the added papers."},
	{"worksheet*.pdf", "Question papers", "To hand out. They can be printed on both sides."},
	{"answer-sheets*.pdf", "Answer sheets", "To hand out, and to scan afterwards. Print them on one side."},
	{exam.NumbersFile, "Numbers to bubble", "For a sheet with no name, if the student’s id cannot be bubbled."},
	{"key*.pdf", "Key", "Keep it to yourself."},
}

func (d *Desk) viewPrint(s *openExam) *printView {
	view := &printView{Files: []fileView{}, Edition: s.exam.Latest().Number}
	if s.Exam == "" {
		return view
	}
	view.Path, _ = d.folder.locate(s.Exam) // the name was checked when the exam was opened
	view.Split = s.exam.Latest().Printing.Split
	view.Reprint, view.Files = reprintOf(s.exam, view.Edition), d.printable(s.Exam)
	return view
}

// printable returns the files in a folder that a teacher prints.
func (d *Desk) printable(folder string) []fileView {
	files := []fileView{}
	entries, _ := fs.ReadDir(d.folder.root.FS(), folder)
	for _, sort := range printableFiles {
		for _, entry := range entries {
			if matched, _ := path.Match(sort.Name, entry.Name()); matched {
				files = append(files, fileView{entry.Name(), sort.Title, sort.About})
			}
		}
	}
	return files
}

// paperRequest names one paper of one edition of a saved exam.
type paperRequest struct {
	Exam    string `json:"exam"`
	Edition int    `json:"edition"` // 0 for the latest
	Paper   int    `json:"paper"`   // from 0
}

// savedPaperView is one paper of a saved edition, to be read and not changed.
type savedPaperView struct {
	papersView
	Edition  int        `json:"edition"`
	Editions int        `json:"editions"`
	Paper    int        `json:"paper"`
	Title    string     `json:"title"`
	Size     string     `json:"size"`
	Reprint  []string   `json:"reprint,omitempty"` // what the edition left to be printed
	Files    []fileView `json:"files"`             // an earlier edition's PDFs, by path within the exam's folder
}

func (d *Desk) loadEdition(name string, number int) (*exam.Exam, *exam.Edition, error) {
	e, err := d.loadExam(name)
	if err != nil {
		return nil, nil, err
	}
	edition, err := e.Edition(number)
	return e, edition, err
}

func (d *Desk) showPaper(_ call, r paperRequest) (*savedPaperView, error) {
	e, edition, err := d.loadEdition(r.Exam, r.Edition)
	if err != nil {
		return nil, err
	}
	shown := min(max(r.Paper, 0), len(edition.Papers)-1)
	folder := path.Join(exam.EditionsFolder, strconv.Itoa(edition.Number))
	view := &savedPaperView{
		papersView: viewPapers(edition.Exam, shown), Edition: edition.Number, Editions: len(e.Editions), Paper: shown,
		Title: edition.Title, Size: sizeOf(edition.Exam), Reprint: reprintOf(e, edition.Number),
		Files: d.printable(path.Join(r.Exam, folder)),
	}
	for i := range view.Files {
		view.Files[i].Name = path.Join(folder, view.Files[i].Name)
	}
	return view, nil
}

// reprintOf says what has to be printed of an edition, by someone who printed the edition before it.
func reprintOf(e *exam.Exam, number int) []string {
	if number < 2 {
		return nil
	}
	lines := describeReprint(exam.ReprintBetween(e.Editions[number-2].Exam, e.Editions[number-1].Exam))
	if len(lines) == 0 {
		return []string{"Nothing has to be printed again."}
	}
	return lines
}

// describeReprint returns a sentence for each thing that has to be printed.
func describeReprint(r exam.Reprint) []string {
	var lines, changes []string
	for _, change := range r.Changes {
		changes = append(changes, "the "+string(change))
	}
	if len(changes) > 0 {
		lines = append(lines, "Print every question paper and the key again: "+strings.Join(changes, " and ")+" changed.")
	} else if r.All {
		lines = append(lines, "Print every question paper and the key again.")
	}
	if r.AnswerSheets {
		lines = append(lines, "Print every answer sheet.")
	}
	if r.NewIDs {
		lines = append(lines, "Every paper has a new id. Papers that are already out can still be marked, as printed.")
	}
	if r.Added > 0 {
		lines = append(lines, "Print the "+question.Count(r.Added, "added paper", "added papers")+
			", and any answer sheets for them. The other papers stand.")
	}
	for _, student := range r.Corrected {
		lines = append(lines, fmt.Sprintf("Print the paper of %s (%s) again: the name or id changed.",
			student.Name, student.ID))
	}
	return lines
}
