package gradebook

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gametree/gradebook/match"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/question/paper"
)

// Entry is one row of answers or one page of an answer sheet, as it was taken in. Entries are numbered from 1.
type Entry struct {
	Number int `json:"number"`
	Origin
	match.Row
	// Edition is the digest of the edition that the entry is for if it names no paper, where that was known.
	Edition string `json:"edition,omitempty"`
	// Marks has the row's cells in the columns of marks, for parts that are marked by hand.
	Marks map[question.Label]string `json:"marks,omitempty"`
	// Retyped has, for an answer that is a number, the other texts that a spreadsheet would have turned into that number.
	Retyped map[question.Label][]string `json:"retyped,omitempty"`
	// Handed says that the student sat, even if every answer is blank.
	Handed     bool   `json:"handed,omitempty"`
	Unfinished string `json:"unfinished,omitempty"` // a platform's word for an attempt that was not handed in
	Short      bool   `json:"short,omitempty"`      // its last cells were missing
	Fault      string `json:"fault,omitempty"`      // why its cells cannot be trusted
	Scan       *Scan  `json:"scan,omitempty"`
	// Fills is the entry number of the scanned page that the row added answers to when it was taken in, or 0.
	Fills int `json:"fills,omitempty"`
	// Contested says that the release which wrote format 2 sent the entry to review, as a rival to earlier answers.
	Contested bool `json:"contested,omitempty"`
	// Match is the student and the paper that were decided on. An Assign ruling overrides it.
	Match match.Decision `json:"match"`
}

// Origin is where an entry came from.
type Origin struct {
	File  string `json:"file"`
	Sheet string `json:"sheet,omitempty"`
	Line  int    `json:"row,omitempty"`  // as a spreadsheet numbers its rows
	Page  int    `json:"page,omitempty"` // of a scanned file
}

func (o Origin) String() string {
	if o.Page != 0 {
		return fmt.Sprintf("%s, page %d", o.File, o.Page)
	}
	return o.File + ", " + spreadsheet.Place{Sheet: o.Sheet, Row: o.Line}.String()
}

// Scan is what an entry has besides its answers, if it is a page of an answer sheet.
// Pictures are named as in the book's folder.
type Scan struct {
	Page    int    `json:"page"` // of the answer sheet, from 1
	Pages   int    `json:"pages"`
	Picture string `json:"picture"`
	// Marked and Doubtful are indexes into the page's bubbles.
	Marked   []int `json:"marked"`
	Doubtful []int `json:"doubtful,omitempty"`
	// Name is a picture of the written name and the roll number, if the sheet has bubbles for one.
	Name string `json:"name,omitempty"`
	// Anonymous says that the sheet has no printed student and no readable roll number: only its picture identifies it.
	Anonymous bool `json:"anonymous,omitempty"`
	// BlackAndWhite says that the picture has no greys, and so cannot show light pencil.
	BlackAndWhite bool                      `json:"black_and_white,omitempty"`
	RollDoubt     string                    `json:"roll_doubt,omitempty"`
	Unread        map[question.Label]Unread `json:"doubts,omitempty"`
}

// Unread is why an answer on a sheet was not read.
type Unread struct {
	Why         string `json:"why"`
	Handwritten bool   `json:"handwritten,omitempty"`
	TwoMarks    bool   `json:"two_marks,omitempty"` // plainly marked bubbles exclude each other
	// Readings are what the answer may be, likeliest first.
	Readings []string `json:"readings,omitempty"`
	Inked    []int    `json:"inked,omitempty"` // the doubtful bubbles that hold the student's ink
	Picture  string   `json:"picture"`
}

func (s *Scan) hasHandwriting() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.Unread)), func(u Unread) bool { return u.Handwritten })
}

// Title names the entry, with where it came from.
func (e *Entry) Title() string { return fmt.Sprintf("entry %d (%s)", e.Number, e.Origin) }

// Labels returns the questions that the entry has a cell or bubbles for, in order.
func (e *Entry) Labels() []question.Label {
	return slices.SortedFunc(maps.Keys(e.Answers), question.Label.Compare)
}

// answered reports whether the entry has an answer, was handed in, or has a Fault. A form's untouched row has none.
func (e *Entry) answered() bool {
	for _, answer := range e.Answers {
		if strings.TrimSpace(answer) != "" {
			return true
		}
	}
	return e.Handed || e.Fault != ""
}

// namesPaper reports whether the entry gives a paper id, a set, or the ids of its questions.
func (e *Entry) namesPaper() bool { return e.Paper != "" || e.Questions != nil }

func (e *Entry) hasEmptyCell() bool {
	return slices.Contains(slices.Collect(maps.Values(e.Answers)), "")
}

// spelledAnswers returns a string that is equal for entries whose answers are typed alike, apart from spacing.
func (e *Entry) spelledAnswers() string {
	var text strings.Builder
	for _, label := range e.Labels() {
		text.WriteString(label.String() + "\x00" + strings.Join(strings.Fields(e.Answers[label]), " ") + "\x00")
	}
	return text.String()
}

// content returns a string that is equal for entries that say the same, whatever their file, line or column headers.
func (e *Entry) content() string {
	clues := make([]string, len(e.Clues))
	for i, clue := range e.Clues {
		clues[i] = spreadsheet.Fold(clue.Text)
	}
	slices.Sort(clues)
	text := fmt.Sprintf("%q %q %q", clues, e.spelledAnswers(), spreadsheet.Fold(string(e.Paper))) +
		fmt.Sprint(e.Questions, e.Unfinished, e.Fault, e.answered(), e.Marks)
	switch s := e.Scan; {
	case s == nil:
		return text
	case s.Anonymous:
		return text + s.Picture
	default:
		unread := slices.SortedFunc(maps.Keys(s.Unread), question.Label.Compare)
		return text + fmt.Sprint(s.Page, s.Marked, s.Doubtful, unread, s.BlackAndWhite)
	}
}

var pictureName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(` + storeDir + `/pictures/[0-9a-f]+\.png)?$`)
})

// valid reports whether a stored scan is nil, or has a possible page number and names only the book's own pictures.
func (s *Scan) valid() bool {
	if s == nil {
		return true
	}
	names := []string{s.Picture, s.Name}
	for _, unread := range s.Unread {
		names = append(names, unread.Picture)
	}
	foreign := func(name string) bool { return !pictureName().MatchString(name) }
	return s.Page >= 1 && s.Page <= paper.MaxPerPaper*question.MaxParts && !slices.ContainsFunc(names, foreign)
}
