package desk

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"time"

	"gametree/exam"
	"gametree/gradebook"
)

// summary is what the front page needs of an exam, a mark book or a draft.
type summary struct {
	Title    string `json:"title"`
	Course   string `json:"course,omitempty"`
	Size     string `json:"size,omitempty"`
	Tally    *tally `json:"tally,omitempty"` // nil until there is a mark book
	Of       string `json:"of,omitempty"`    // the exam that a draft changes
	Trouble  string `json:"trouble,omitempty"`
	lineage  exam.Lineage
	students int // how many students the class list has
}

// tally counts a class's students by status.
type tally struct {
	Graded int `json:"graded"`
	Review int `json:"review"`
	Absent int `json:"absent"`
	Cases  int `json:"cases"` // the review cases that wait for the teacher
}

func tallyOf(c *gradebook.Class, queue []*gradebook.Case) *tally {
	return &tally{c.Count(gradebook.Graded), c.Count(gradebook.UnderReview), c.Count(gradebook.Absent), len(queue)}
}

// markedSize is sizeOf for a class's exam. It adds the total that the class is marked out of, if a dropped question
// or an edit has changed the total.
func markedSize(c *gradebook.Class) string {
	size := sizeOf(c.Exam.Latest().Exam)
	if c.Max() != c.Exam.Latest().Papers[0].Total() {
		size += " · marked out of " + c.Max().String()
	}
	return size
}

func summaryOf(e *exam.Exam) summary {
	latest := e.Latest()
	return summary{
		Title: latest.Title, Course: latest.Course, Size: sizeOf(latest.Exam),
		lineage: e.LatestLineage(), students: len(latest.Students()),
	}
}

// summarise returns the summary of a folder, which is cached until the folder's record file changes. If the folder
// cannot be read, the summary says why.
func (d *Desk) summarise(name, record string, read func(dir string) (summary, error)) summary {
	var s summary
	dir, err := d.folder.safeDir(name)
	if err == nil {
		s, err = d.summaries.get(filepath.Join(dir, record), func() (summary, error) { return read(dir) })
	}
	if err != nil {
		return summary{Title: path.Base(name), Trouble: d.errorText(err)}
	}
	return s
}

func (d *Desk) examSummary(name string) summary {
	return d.summarise(name, exam.RecordFile, func(string) (summary, error) {
		e, err := d.loadExam(name)
		if err != nil {
			return summary{}, err
		}
		return summaryOf(e), nil
	})
}

func (d *Desk) bookSummary(name string) summary {
	return d.summarise(name, gradebook.BookFile, func(dir string) (summary, error) {
		class, err := d.books.at(dir).Class()
		if err != nil {
			return summary{}, err
		}
		s := summaryOf(class.Exam)
		s.Tally, s.Size = tallyOf(class, class.Queue()), markedSize(class)
		return s, nil
	})
}

func (d *Desk) draftSummary(id string) summary {
	s := d.summarise(path.Join(draftsFolder, id), exam.DraftFile, func(string) (summary, error) {
		draft, err := d.loadDraft(id)
		if err != nil {
			return summary{}, err
		}
		return summary{Title: draft.Title, Course: draft.Course, Size: sizeOf(draft.Exam), Of: draft.Of}, nil
	})
	if s.Trouble != "" {
		s.Title = "A draft"
	}
	return s
}

// catalog has the summaries of all the exams and mark books in the desk's folder, by folder name.
type catalog struct{ exams, books map[string]summary }

func (d *Desk) catalog() catalog {
	s := catalog{map[string]summary{}, map[string]summary{}}
	exams, books := gradebook.Find(d.folder.root.FS())
	for _, name := range exams {
		s.exams[name] = d.examSummary(name)
	}
	for _, name := range books {
		s.books[name] = d.bookSummary(name)
	}
	return s
}

// booksOf returns the mark books that belong to an exam. If an exam was copied, a book inside one copy's folder
// belongs to that copy alone.
func (s catalog) booksOf(name string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.books)), func(book string) bool {
		marks := func(name string) bool { return s.exams[name].lineage.Overlaps(s.books[book].lineage) }
		return !marks(name) || path.Dir(book) != name && marks(path.Dir(book))
	})
}

type homeView struct {
	Folder string    `json:"folder"`
	Rows   []homeRow `json:"rows"` // the latest first
	Bin    []binRow  `json:"bin"`
}

// homeRow is a draft, or an exam with one of its mark books.
type homeRow struct {
	summary
	examRef
	Draft   string    `json:"draft,omitempty"`
	Changed time.Time `json:"changed"`
}

func (d *Desk) home(_ call, _ struct{}) (homeView, error) {
	view := homeView{Folder: d.folder.dir, Rows: []homeRow{}, Bin: d.bin()}
	for _, id := range d.draftIDs() {
		changed := d.modTime(path.Join(draftsFolder, id), exam.DraftFile)
		view.Rows = append(view.Rows, homeRow{summary: d.draftSummary(id), Draft: id, Changed: changed})
	}
	s, owned := d.catalog(), map[string]bool{}
	for name, e := range s.exams {
		books := s.booksOf(name)
		for _, book := range books {
			e.Tally, e.Size, owned[book] = s.books[book].Tally, s.books[book].Size, true
			view.Rows = append(view.Rows, homeRow{e, examRef{name, book}, "", d.modTime(book, gradebook.BookFile)})
		}
		if len(books) == 0 {
			book := unusedName(path.Join(name, exam.ResultsFolder), func(book string) bool { return s.books[book].Tally != nil })
			view.Rows = append(view.Rows, homeRow{e, examRef{name, book}, "", d.modTime(name, exam.RecordFile)})
		}
	}
	for name, book := range s.books {
		if !owned[name] { // a book has a copy of its exam, so it can be worked on alone
			view.Rows = append(view.Rows, homeRow{book, examRef{Book: name}, "", d.modTime(name, gradebook.BookFile)})
		}
	}
	slices.SortStableFunc(view.Rows, func(a, b homeRow) int {
		return cmp.Or(b.Changed.Compare(a.Changed), cmp.Compare(a.Exam, b.Exam), cmp.Compare(a.Book, b.Book))
	})
	return view, nil
}

// modTime returns when a file in a folder was last changed, or the zero time.
func (d *Desk) modTime(name, record string) time.Time {
	info, err := d.folder.root.Lstat(path.Join(name, record))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
