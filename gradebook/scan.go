package gradebook

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/internal/pictures"
	"gametree/internal/safefile"
	"gametree/question"
	"gametree/question/paper"
	"gametree/scan"
)

// Seen is what was seen on a page of a pile. Marked and Doubtful are indexes into the bubbles of its exam.PrintedSheet.
type Seen struct {
	Origin
	Paper    paper.ID `json:"paper"`
	Side     int      `json:"sheet_page"` // which page of the paper's answer sheet it is
	Marked   []int    `json:"marked"`
	Doubtful []int    `json:"doubtful"`
	Student  string   `json:"student,omitempty"`
	Entry    int      `json:"entry,omitempty"` // 0 for a blank spare, which makes no entry
}

// Rejected is a page that was not read, and why.
type Rejected struct {
	Origin
	Reason string `json:"reason"`
}

func (r Rejected) String() string { return r.Origin.String() + ": " + r.Reason }

// Scanned is the result of Book.Scan: what became of each page of a pile.
type Scanned struct {
	*Outcome `json:"-"`
	Sheets   []Seen     `json:"sheets"`
	Rejected []Rejected `json:"rejected"`
	// PassedOver has the pages that are not blank and show no answer sheet, such as those with the questions.
	PassedOver []Rejected `json:"passed_over"`
	Blank      int        `json:"blank_pages"`
	Other      int        `json:"other_pages"` // how many were passed over
	// Missing has the students of the roster for whom the book has no answers.
	Missing []paper.Student `json:"missing"`
}

// PassedOverByFile names the pages that were passed over, in a line for each file.
func (s *Scanned) PassedOverByFile() (lines []string) {
	for i, page := range s.PassedOver {
		if i > 0 && s.PassedOver[i-1].File == page.File {
			lines[len(lines)-1] += fmt.Sprint(", page ", page.Page)
		} else {
			lines = append(lines, page.Origin.String())
		}
	}
	return lines
}

// Pile is pictures of answer sheets.
type Pile struct {
	Paths []string // of files and folders
	// Within, if set, is a folder whose path is left off the names of the files.
	Within string
}

// sheet is one answer sheet found in a pile, or the error for a page that gave none. A picture may hold several.
type sheet struct {
	Seen
	edition *exam.Edition
	entry   *Entry // nil for a spare that was not needed
	err     error
}

// Scan reads a pile into the book, which it starts if need be. A page that cannot be read stops nothing.
func (b *Book) Scan(ctx context.Context, e *exam.Exam, pile Pile, o exam.Observer) (*Scanned, error) {
	reader, err := e.SheetReader()
	if err != nil {
		return nil, err
	}
	pages, err := pictures.Open(pile.Paths)
	if err != nil {
		return nil, err
	}
	defer pages.Close()
	if pages.Len() == 0 {
		return nil, errors.New("there is no picture to read there")
	}
	result := &Scanned{Sheets: []Seen{}, Rejected: []Rejected{}, PassedOver: []Rejected{}}
	result.Outcome, err = b.change(ctx, o, func(t *transaction) error {
		if err := t.start(e, false); err != nil {
			return err
		}
		sheets, err := t.readPile(ctx, pages, reader, e, pile.Within)
		if err != nil {
			return err
		}
		if err := t.settleExamOf(sheets); err != nil {
			return err
		}
		return t.takePile(pile.name(sheets), sheets, result)
	})
	if err != nil {
		return nil, err
	}
	result.Missing = result.Class.Missing()
	return result, nil
}

// name returns what to call the pile in the list of uploads, such as "a.pdf and 2 more files".
func (p Pile) name(sheets []sheet) string {
	if len(p.Paths) == 1 && p.Within == "" {
		return filepath.Clean(p.Paths[0])
	}
	files := len(slices.CompactFunc(slices.Clone(sheets), func(a, b sheet) bool { return a.File == b.File }))
	if files == 1 {
		return sheets[0].File
	}
	return fmt.Sprintf("%s and %s", sheets[0].File, question.Count(files-1, "more file", "more files"))
}

// readPile reads every page, and stores the pictures of new entries. It unlocks t.mu meanwhile, so Book.Class can run.
func (t *transaction) readPile(
	ctx context.Context, pile *pictures.Pile, reader *scan.Reader, e *exam.Exam, within string,
) ([]sheet, error) {
	book := t.incoming("", true)
	t.mu.Unlock()
	defer t.mu.Lock()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	pages, progress := make([][]sheet, pile.Len()), t.observer.Stage("Reading sheets", pile.Len())
	err := pile.Each(ctx, func(i int, at pictures.Place, img *image.Gray, err error) {
		defer progress.Step()
		results := []scan.Result{{Err: err}}
		if err == nil {
			results = reader.Read(img)
		}
		if within != "" {
			at.File = strings.TrimPrefix(at.File, filepath.Clean(within)+string(filepath.Separator))
		}
		for _, result := range results {
			s := sheet{Seen: Seen{Origin: Origin{File: at.File, Page: at.Page}}, err: result.Err}
			if result.Sheet != nil {
				s.fill(result.Sheet, e)
			} else {
				s.err = withOwner(s.err, e)
			}
			if s.entry != nil && book.find(s.entry) == nil {
				if err := t.storePictures(s.entry.Scan, result.Sheet); err != nil {
					stop(err)
				}
			}
			pages[i] = append(pages[i], s)
		}
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return slices.Concat(pages...), err
}

// withOwner adds to a rejection the student whose name is printed on the sheet, so that it can be found in the pile.
func withOwner(err error, e *exam.Exam) error {
	rejection, ok := errors.AsType[*scan.Rejection](err)
	if ok && rejection.Paper != "" && rejection.Reason != scan.OtherExam {
		if paper, _ := e.Find(rejection.Paper, e.Latest()); paper.Paper != nil && paper.Student != nil {
			return fmt.Errorf("%w. It was printed for %s", err, paper.Student.IDAndName())
		}
	}
	return err
}

// fill sets s from a sheet that was read. It leaves s.entry nil for a blank one-page spare, unless in black and white.
func (s *sheet) fill(read *scan.Sheet, e *exam.Exam) {
	paper, err := e.Find(read.Paper, e.Latest())
	if s.err = err; err != nil {
		return
	}
	s.Paper, s.Side, s.edition = read.Paper, read.Page, paper.Edition
	s.Marked, s.Doubtful = append([]int{}, read.Marked...), append([]int{}, read.Doubtful...)
	entry := entryOfSheet(read, paper)
	entry.Origin = s.Origin
	unusedSpare := !entry.answered() && entry.Scan.Anonymous && read.Pages == 1
	if !unusedSpare || read.BlackAndWhite {
		s.entry = entry
	}
}

// storePictures stores the picture of a page, and cutouts of what a teacher has to read on it.
func (t *transaction) storePictures(page *Scan, read *scan.Sheet) error {
	var failures []error
	store := func(png []byte) string {
		name := fmt.Sprintf("%s/pictures/%.10x.png", storeDir, sha256.Sum256(png))
		failures = append(failures, t.folder.Store(name, safefile.Bytes(png), false))
		return name
	}
	page.Picture = store(read.Picture())
	if read.Roll != nil {
		page.Name = store(read.NameCutout())
	}
	for label, unread := range page.Unread {
		unread.Picture = store(read.Cutout(label))
		page.Unread[label] = unread
	}
	return errors.Join(failures...)
}

func entryOfSheet(read *scan.Sheet, paper exam.Copy) *Entry {
	e := &Entry{
		Row: match.Row{Paper: read.Paper, Answers: map[question.Label]string{}},
		Scan: &Scan{
			Page: read.Page, Pages: read.Pages, Marked: read.Marked, Doubtful: read.Doubtful,
			BlackAndWhite: read.BlackAndWhite, Unread: map[question.Label]Unread{},
		},
	}
	for _, answer := range read.Answers {
		e.Answers[answer.Label] = answer.Text
		if answer.Doubt != scan.Sure {
			e.Scan.Unread[answer.Label] = Unread{
				Why: answer.Doubt.String(), Readings: answer.Readings, Inked: answer.Inked,
				Handwritten: answer.Doubt == scan.Handwritten, TwoMarks: answer.Doubt == scan.TwoMarks,
			}
			e.Handed = true
		}
	}
	switch roll := read.Roll; {
	case roll == nil:
	case roll.Doubt != scan.Sure:
		e.Scan.RollDoubt, e.Handed = roll.Doubt.String(), true
	case roll.Text != "":
		e.Student.ID, e.Handed = roll.Text, true
		e.Clues = []match.Clue{{Column: "the roll number", Sort: match.ByBubbles, Text: roll.Text, Chosen: true}}
	}
	e.Scan.Anonymous = e.Clues == nil && paper.Student == nil
	return e
}

// settleExamOf calls useExamOf on the sheets' editions, and sets err on each sheet that is not of the book's exam.
func (t *transaction) settleExamOf(sheets []sheet) error {
	var editions []*exam.Edition
	for _, s := range sheets {
		if s.entry != nil && !slices.Contains(editions, s.edition) {
			editions = append(editions, s.edition)
		}
	}
	if len(editions) == 0 {
		return nil
	}
	err := t.useExamOf(editions...)
	for i, s := range sheets {
		if s.edition != nil && !t.owns(s.edition) {
			sheets[i].err = fmt.Errorf("the sheet of paper %s belongs to another exam in the same folder, %.60q: "+
				"scan it into a book of its own", s.Paper, s.edition.Title)
		}
	}
	return err
}

// takePile adds the sheets of a pile to the book.
func (t *transaction) takePile(name string, sheets []sheet, result *Scanned) error {
	pile := t.incoming(name, true)
	for _, s := range sheets {
		switch unread := (Rejected{s.Origin, fmt.Sprint(s.err)}); {
		case errors.Is(s.err, scan.ErrBlank):
			result.Blank++
		case errors.Is(s.err, scan.ErrNotASheet):
			result.PassedOver, result.Other = append(result.PassedOver, unread), result.Other+1
		case s.err != nil:
			result.Rejected = append(result.Rejected, unread)
		case s.entry == nil:
			pile.Empty, result.Sheets = pile.Empty+1, append(result.Sheets, s.Seen)
		default:
			s.Entry = t.enter(pile, s.entry)
			result.Sheets = append(result.Sheets, s.Seen)
		}
	}
	if err := t.decide(pile.Upload, pile.undecided, pile.before); err != nil {
		return err
	}
	t.finish(pile)
	for i, seen := range result.Sheets {
		if seen.Entry != 0 {
			result.Sheets[i].Student = t.class().history.entries[seen.Entry-1].student.ID
		}
	}
	return nil
}
