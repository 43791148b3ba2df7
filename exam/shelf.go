package exam

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
)

// ResultsFolder is where an exam's mark book goes, within its folder, unless another place is chosen.
const ResultsFolder = "results"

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
		isExam := has(RecordFile)
		if isExam {
			exams, levels = append(exams, dir), max(levels, 1)
		}
		for _, entry := range entries {
			passedOver := strings.HasPrefix(entry.Name(), ".") || isExam && entry.Name() == editionsDir
			if entry.IsDir() && levels > 0 && !passedOver {
				search(path.Join(dir, entry.Name()), levels-1)
			}
		}
	}
	search(".", deepest)
	return exams, books
}

// Lineage tells an exam from others, whichever of its editions are at hand. It is small enough to keep.
type Lineage []string

// Lineage returns the exam's.
func (e *Exam) Lineage() Lineage {
	var lineage Lineage
	for _, edition := range e.Editions {
		lineage = append(lineage, questionIDs(&edition.Papers[0]))
	}
	return lineage
}

// Meets reports whether two lineages are of one exam.
func (l Lineage) Meets(other Lineage) bool {
	return slices.ContainsFunc(l, func(edition string) bool { return slices.Contains(other, edition) })
}

// FolderFor returns a name for the folder of an exam with a title, which is safe on every system.
func FolderFor(title string) string {
	const longest = 48
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N)
	})
	name := []rune(strings.Join(words, "-"))
	folder := strings.TrimRight(string(name[:min(len(name), longest)]), "-")
	if folder == "" || folder == ResultsFolder || folder == editionsDir || deviceName().MatchString(folder) {
		return strings.TrimRight("exam-"+folder, "-")
	}
	return folder
}
