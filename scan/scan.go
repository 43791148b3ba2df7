package scan

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"gametree/question/paper"
	"gametree/templates/layout"
)

// The errors for a picture that has no answer sheet in it.
var (
	ErrBlank     = errors.New("it is blank")
	ErrNotASheet = errors.New("it shows no answer sheet")
)

// Reason is why a sheet cannot be read.
type Reason uint8

// The reasons.
const (
	CutOff Reason = iota
	Blurred
	Distorted
	OtherExam
	Faint
	CodeSpoilt
	Hollowed
)

// Rejection is a picture of an answer sheet that cannot be read.
type Rejection struct {
	Reason Reason
	Paper  paper.ID // if the code could be read
}

func (r *Rejection) Error() string {
	sheet := "the sheet"
	if r.Paper != "" {
		sheet += " of paper " + string(r.Paper)
	}
	return fmt.Sprintf([...]string{
		CutOff:    "part of %s is cut off or hidden: take it again with all ten black rings in view",
		Blurred:   "%s is too blurred, small or faint to read: take it again, sharp and filling the picture",
		Distorted: "many bubbles of %s cannot be found: take it again, flat, uncovered and out of any glare",
		Faint:     "the marks on %s are too faint or small to trust: scan it again in colour, or darker",
		CodeSpoilt: "the black bars at the top and the bottom of %s cannot be read: " +
			"take it again, flat and with no filter, or type its answers in if the bars are written over",
		Hollowed: "the black rings of %s are mere outlines, as a scanner app's filter leaves them: " +
			"take it again in colour or grey, with no filter",
		OtherExam: "%s belongs to another exam: scan it with that one",
	}[r.Reason], sheet)
}

// Paper is a paper that was printed, with its answer sheet.
type Paper struct {
	ID    paper.ID
	Sheet *layout.AnswerSheet
}

// Reader reads the answer sheets of one exam. It is safe for concurrent use.
type Reader struct{ pages map[layout.Code]printed }

// printed is one page of a paper's answer sheet. Its page counts from 0.
type printed struct {
	Paper
	page int
}

// NewReader returns a reader of the papers' sheets.
func NewReader(papers []Paper) *Reader {
	r := &Reader{map[layout.Code]printed{}}
	for _, paper := range papers {
		for page := range paper.Sheet.Pages {
			r.pages[paper.Sheet.Code(paper.ID, page)] = printed{paper, page}
		}
	}
	return r
}

// Sheet is one page of an answer sheet, as it was read.
type Sheet struct {
	Paper       paper.ID
	Page, Pages int // from 1
	// Marked and Doubtful are indexes into layout.AnswerSheet.Bubbles for this page. No bubble is both.
	Marked, Doubtful []int
	Roll             *Answer // nil if the page has no bubbles for a roll number
	Answers          []Answer
	// BlackAndWhite says that the picture has no greys, and so no trace of a light mark.
	BlackAndWhite bool

	fields  []layout.Field
	bubbles []bubble
	flat    *flatPage
}

// Result is a sheet that was read, or why one was not. Exactly one of its fields is set.
type Result struct {
	Sheet *Sheet
	Err   error // ErrBlank, ErrNotASheet or a *Rejection
}

// Read returns a Result for each sheet in a picture. It may change img's pixels, to paint out a scanner's streaks. A
// picture with no sheet has one Result, whose Err is ErrBlank or ErrNotASheet.
func (r *Reader) Read(img *image.Gray) []Result {
	full := planeOf(img)
	full.wipeStreaks()
	pages, unread := locate(full)
	var results []Result
	for _, page := range pages {
		sheet, err := r.readPage(page, full)
		results = append(results, Result{sheet, err})
	}
	for _, err := range unread {
		results = append(results, Result{Err: err})
	}
	return results
}

func (r *Reader) readPage(page located, picture plane) (*Sheet, error) {
	paper, ours := r.pages[page.code]
	if !ours {
		return nil, &Rejection{OtherExam, page.code.PaperID()}
	}
	s := &Sheet{Paper: paper.ID, Page: paper.page + 1, Pages: len(paper.Sheet.Pages)}
	s.fields = paper.Sheet.Pages[paper.page]
	if slices.ContainsFunc(s.fields, func(f layout.Field) bool { return !page.shows(f.Area.Corners()) }) {
		return nil, &Rejection{CutOff, paper.ID}
	}
	s.flat, s.bubbles = flatten(page.placement, s.fields), bubblesOf(s.fields)
	if reason, failed := s.flat.align(s.bubbles); failed {
		return nil, &Rejection{reason, paper.ID}
	}
	if !s.flat.judge(s.fields, s.bubbles) {
		return nil, &Rejection{Faint, paper.ID}
	}
	s.BlackAndWhite = page.blackAndWhite(picture, s.bubbles)
	s.readFields()
	return s, nil
}
