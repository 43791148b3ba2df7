package gradebook

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gametree/exam"
)

// Locate returns dir's results folder if that holds a mark book and dir itself does not. Otherwise it returns dir.
func Locate(dir string) string {
	within := filepath.Join(dir, exam.ResultsFolder)
	_, err := os.Stat(filepath.Join(dir, BookFile))
	if _, missing := os.Stat(filepath.Join(within, BookFile)); err != nil && missing == nil {
		return within
	}
	return dir
}

// Find returns the folders that hold an exam, and those that hold a mark book, down to three levels below
// the top. It passes over hidden folders, links, earlier editions and books that have been put away.
func Find(top fs.FS) (exams, books []string) {
	const deepest = 3
	var search func(dir string, levels int)
	search = func(dir string, levels int) {
		entries, _ := fs.ReadDir(top, dir) // what cannot be read holds nothing that could be opened
		has := func(name string) bool {
			return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
		}
		if has(BookFile) && has(storeDir) {
			books = append(books, dir)
			return
		}
		isExam := has(exam.RecordFile)
		if isExam {
			exams, levels = append(exams, dir), max(levels, 1)
		}
		for _, entry := range entries {
			passedOver := strings.HasPrefix(entry.Name(), ".") || isExam && entry.Name() == exam.EditionsFolder
			if entry.IsDir() && levels > 0 && !passedOver {
				search(path.Join(dir, entry.Name()), levels-1)
			}
		}
	}
	search(".", deepest)
	return exams, books
}

// releaseResults lets the folder's PDFs be replaced even if its ledger (the hidden list of files written) lacks them,
// since they can be made again. It returns the names of the tables in the folder, which someone may have edited.
func (t *transaction) releaseResults() (tables []string) {
	for _, pattern := range []string{"feedback/*.pdf", "all-feedback*.pdf", ReportFile} {
		names, _ := fs.Glob(os.DirFS(t.Dir), pattern) // the patterns are valid
		for _, name := range names {
			t.folder.AllowReplace(name)
		}
	}
	return filter([]string{GradesFile, WorkbookFile, ReviewFile, MoodleFile, CanvasFile, exam.MailMergeFile}, t.folder.Has)
}

// adoptUnlistedFiles lets the results be replaced in a folder that was copied without its hidden ledger. Nothing then
// shows whether a table was edited, so the tables are first copied to earlier-N.
func (t *transaction) adoptUnlistedFiles() error {
	if !t.folder.Has(BookFile) || t.folder.Has(folderPolicy.Ledger) || t.keptEarlier {
		return nil
	}
	return t.keep(t.releaseResults())
}

// putAway copies the folder's book, or its results of format 1, to earlier-N, and lets new files replace them.
func (t *transaction) putAway() error {
	if !t.folder.Has(BookFile) {
		return t.keep(t.folder.Earlier())
	}
	names := append(t.releaseResults(), BookFile)
	_ = fs.WalkDir(os.DirFS(t.Dir), storeDir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return nil // what cannot be listed stays where it is
	})
	return t.keep(names)
}

// keep copies the named files into a new folder, earlier-N, and lets all but those in storeDir be replaced.
func (t *transaction) keep(names []string) error {
	if len(names) == 0 {
		return nil
	}
	kept := "earlier-1"
	for n := 2; t.folder.Has(kept); n++ {
		kept = fmt.Sprint("earlier-", n)
	}
	if t.folder.Has(folderPolicy.Ledger) {
		names = append(names, folderPolicy.Ledger)
	}
	for _, name := range names {
		if err := t.folder.ArchiveCopy(name, kept+"/"+name); err != nil {
			return err
		}
		if !strings.HasPrefix(name, storeDir+"/") && name != folderPolicy.Ledger {
			t.folder.AllowReplace(name)
		}
	}
	t.notes, t.keptEarlier = append(t.notes, "the earlier marks are kept in "+filepath.Join(t.Dir, kept)), true
	return nil
}
