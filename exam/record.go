package exam

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gametree/internal/spreadsheet"
	"gametree/question"
)

// bookFormat is the format of book.json.
const bookFormat = 2

// record is what a mark book stores. Nothing in it is ever deleted, and all marks are worked out from it afresh.
type record struct {
	Format   int          `json:"format"`
	Editions []string     `json:"editions"` // the digest of each, oldest first
	Scheme   string       `json:"scheme,omitempty"`
	Resubmit Resubmission `json:"resubmit,omitempty"`
	Batches  []batch      `json:"batches,omitempty"`
	Entries  []*Entry     `json:"entries,omitempty"`
	Rulings  []Ruling     `json:"rulings,omitempty"`
}

// batch is a file as it was once taken in.
type batch struct {
	File    string `json:"file,omitempty"`
	Scanned bool   `json:"scanned,omitempty"` // it is the new sheets of a pile, and no version of anything
	Entries []int  `json:"entries"`           // every row that it had, new or not, oldest first
}

// related reports whether two batches look like versions of one file.
func (b *batch) related(other *batch) bool {
	return !b.Scanned && (b.File == other.File || b.overlaps(other))
}

func (b *batch) overlaps(other *batch) bool {
	has := make(map[int]bool, len(b.Entries))
	for _, number := range b.Entries {
		has[number] = true
	}
	return slices.ContainsFunc(other.Entries, func(number int) bool { return has[number] })
}

// Entry is one row of answers or one page of an answer sheet, as it was taken in. Entries are numbered from 1.
type Entry struct {
	Number int `json:"number"`
	Batch  int `json:"batch"` // the one that brought it, from 0
	Origin
	Edition string           `json:"edition"`           // the digest of its edition, unless it names a paper
	Perhaps string           `json:"perhaps,omitempty"` // that of another edition which it may be for
	Student question.Student `json:"student"`           // as the row gives it
	Clues   []Clue           `json:"clues,omitempty"`
	Paper   question.PaperID `json:"paper,omitempty"`
	// Questions says which question a platform asked at each number.
	Questions []question.ID             `json:"questions,omitempty"`
	Answers   map[question.Label]string `json:"answers"`
	// Retyped has what may have been typed, where a spreadsheet has made a number of it.
	Retyped map[question.Label][]string `json:"retyped,omitempty"`
	// Handed says that the student sat, even if every answer is blank.
	Handed     bool   `json:"handed,omitempty"`
	Unfinished string `json:"unfinished,omitempty"` // a platform's word for an attempt that was not handed in
	Short      bool   `json:"short,omitempty"`      // its last cells were missing
	Fault      string `json:"fault,omitempty"`      // why its cells cannot be trusted
	Scan       *Scan  `json:"scan,omitempty"`
	// MovedTo is the entry that is this one with its id corrected, and Twin one that may be.
	MovedTo int `json:"moved_to,omitempty"`
	Twin    int `json:"twin,omitempty"`
}

// Origin is where an entry came from.
type Origin struct {
	File  string `json:"file"`
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row,omitempty"`
	Page  int    `json:"page,omitempty"` // of a scanned file
}

func (o Origin) String() string {
	if o.Page != 0 {
		return fmt.Sprintf("%s, page %d", o.File, o.Page)
	}
	return o.File + ", " + spreadsheet.Place{Sheet: o.Sheet, Row: o.Row}.String()
}

// Clue is a cell that could say whose an entry is.
type Clue struct {
	Column string   `json:"column"`
	Sort   ClueSort `json:"sort"`
	Text   string   `json:"text"`
	Chosen bool     `json:"chosen,omitempty"` // the teacher named this column as the id
}

// ClueSort says what a column holds.
type ClueSort string

// The sorts of clue.
const (
	ByID      ClueSort = "id"
	ByAddress ClueSort = "address" // or a user name
	ByName    ClueSort = "name"
	ByBubbles ClueSort = "bubbles" // an id or a short number, with any zeros before it
)

// Resubmission says which of a student's differing rows in one file counts. The zero value leaves it to review.
type Resubmission string

// The policies.
const (
	ReviewBoth Resubmission = "review"
	KeepFirst  Resubmission = "first"
	KeepLast   Resubmission = "last"
)

func (r Resubmission) String() string { return string(r) }

// Title names the entry, with where it came from.
func (e *Entry) Title() string { return fmt.Sprintf("entry %d (%s)", e.Number, e.Origin) }

// untouched reports whether nobody wrote in the row, as in a ready-made form.
func (e *Entry) untouched() bool {
	for _, answer := range e.Answers {
		if strings.TrimSpace(answer) != "" {
			return false
		}
	}
	return !e.Handed && e.Fault == ""
}

func (e *Entry) name() string {
	if i := slices.IndexFunc(e.Clues, func(c Clue) bool { return c.Sort == ByName }); i >= 0 {
		return e.Clues[i].Text
	}
	return ""
}

// add numbers an entry, and adds it as one of the batch that is to come.
func (r *record) add(e *Entry) {
	e.Number, e.Batch = len(r.Entries)+1, len(r.Batches)
	r.Entries = append(r.Entries, e)
}

// withdrawn reports whether a later version of an entry's file no longer has it.
func (r *record) withdrawn(e *Entry) bool {
	for i := len(r.Batches) - 1; i > e.Batch; i-- {
		if later := &r.Batches[i]; later.related(&r.Batches[e.Batch]) {
			return !slices.Contains(later.Entries, e.Number)
		}
	}
	return false
}

// write writes the record with a line for each batch, entry and ruling.
func (r *record) write(w io.Writer) error {
	head, err := json.Marshal(record{Format: bookFormat, Editions: r.Editions, Scheme: r.Scheme, Resubmit: r.Resubmit})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	_, _ = out.Write(head[:len(head)-1]) // Flush reports the first error
	err = errors.Join(
		writeList(out, "batches", r.Batches),
		writeList(out, "entries", r.Entries),
		writeList(out, "rulings", r.Rulings),
	)
	_, _ = out.WriteString("}\n")
	return errors.Join(err, out.Flush())
}

func writeList[T batch | *Entry | Ruling](out *bufio.Writer, name string, items []T) error {
	_, _ = fmt.Fprintf(out, ",\n%q:[", name)
	for i, item := range items {
		line, err := json.Marshal(item)
		if err != nil {
			return err
		}
		if i > 0 {
			_ = out.WriteByte(',')
		}
		_, _ = fmt.Fprintf(out, "\n %s", line)
	}
	_, _ = out.WriteString("\n]")
	return nil
}

var digestPattern = lazyPattern(`^[0-9a-f]{16}$`)

// parseRecord reads book.json, and refuses one that does not hold together.
func parseRecord(data []byte) (*record, error) {
	r := &record{}
	err := json.Unmarshal(data, r)
	if r.Format > bookFormat {
		return nil, fmt.Errorf("it is of format %d, which needs a newer gametree", r.Format)
	}
	if err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return r, nil
}

func (r *record) check() error {
	badDigest := func(digest string) bool { return !digestPattern().MatchString(digest) }
	if r.Format != bookFormat || len(r.Editions) == 0 || slices.ContainsFunc(r.Editions, badDigest) {
		return errors.New("it names no exam")
	}
	if _, err := question.ParseScheme(r.Scheme); err != nil && r.Scheme != "" {
		return err
	}
	noEntry := func(number int) bool { return number < 1 || number > len(r.Entries) }
	for _, b := range r.Batches {
		if slices.ContainsFunc(b.Entries, noEntry) {
			return fmt.Errorf("the batch from %s names an entry that is not there", b.File)
		}
	}
	for i, e := range r.Entries {
		later := func(number int) bool { return number == 0 || number > i+1 && !noEntry(number) }
		if e == nil || e.Number != i+1 || !slices.Contains(r.Editions, e.Edition) || !later(e.MovedTo) || !later(e.Twin) ||
			e.Batch < 0 || e.Batch >= len(r.Batches) || !slices.Contains(r.Batches[e.Batch].Entries, e.Number) {
			return fmt.Errorf("entry %d is out of place", i+1)
		}
		if !e.Scan.sound() {
			return fmt.Errorf("entry %d names a page or a picture that cannot be", i+1)
		}
	}
	for i, ruling := range r.Rulings {
		needsEntry := ruling.Act == Assign || ruling.Act == Ignore || ruling.Entry != 0
		if ruling.Number != i+1 || !slices.Contains(acts, ruling.Act) || needsEntry && noEntry(ruling.Entry) {
			return fmt.Errorf("ruling %d is out of place, or of a sort that is not known", i+1)
		}
	}
	return nil
}
