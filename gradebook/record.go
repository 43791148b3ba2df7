package gradebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sync"

	"gametree/question"
	"gametree/question/paper"
)

// bookFormat is the format of book.json.
const bookFormat = 3

// record is what book.json holds.
type record struct {
	Format   int             `json:"format"`
	Editions []storedEdition `json:"editions"` // oldest first
	Scheme   string          `json:"scheme,omitempty"`
	Resubmit Resubmission    `json:"resubmit,omitempty"`
	Uploads  []*Upload       `json:"uploads"`
	Entries  []*Entry        `json:"entries"`
	Rulings  []Ruling        `json:"rulings"`
	// Totals are the students' results as last written out. The next change compares with them to fill Class.Changes.
	Totals []total `json:"totals"`
}

func newRecord() *record {
	return &record{Format: bookFormat, Uploads: []*Upload{}, Entries: []*Entry{}, Rulings: []Ruling{}}
}

// Resubmission says which of a student's differing rows in one file counts. The zero value leaves it to review.
type Resubmission string

// The policies.
const (
	ReviewBoth Resubmission = "review"
	KeepFirst  Resubmission = "first"
	KeepLast   Resubmission = "last"
)

func (r Resubmission) String() string { return string(r) }

func (r *record) addUpload(u *Upload) {
	u.Number = len(r.Uploads) + 1
	r.Uploads = append(r.Uploads, u)
}

// standing returns the rulings that have not been undone.
func (r *record) standing() []Ruling {
	return filter(r.Rulings, func(ruling Ruling) bool { return !ruling.Undone })
}

// standingOn returns the ruling that does act (Remove or Confirm) to an upload and has not been undone, or nil.
func (r *record) standingOn(act Act, upload int) *Ruling {
	for i := range r.Rulings {
		if ruling := &r.Rulings[i]; ruling.Act == act && ruling.Upload == upload && !ruling.Undone {
			return ruling
		}
	}
	return nil
}

// standingUploads returns the uploads that have not been removed.
func (r *record) standingUploads() []*Upload {
	return filter(r.Uploads, func(u *Upload) bool { return r.standingOn(Remove, u.Number) == nil })
}

// classList returns the students of the class lists that stand, the latest list first.
func (r *record) classList() (students []paper.Student) {
	for _, u := range slices.Backward(r.standingUploads()) {
		students = append(students, u.Students...)
	}
	return students
}

// hasAnswers reports whether any entry is answered, or any ruling names a student. Removed and undone ones count too.
func (r *record) hasAnswers() bool {
	return slices.ContainsFunc(r.Entries, (*Entry).answered) ||
		slices.ContainsFunc(r.Rulings, func(ruling Ruling) bool { return ruling.Student != "" })
}

func (r *record) write(w io.Writer) error { return json.NewEncoder(w).Encode(r) }

// parseRecord reads book.json, and refuses one that does not hold together.
// The entries of a record of format 2 have yet to be matched: see migrate.
func parseRecord(data []byte) (*record, error) {
	r := &record{}
	err := json.Unmarshal(data, r)
	switch {
	case r.Format > bookFormat:
		return nil, fmt.Errorf("it is of format %d, which needs a newer gametree", r.Format)
	case r.Format == 2:
		r, err = parseFormat2(data)
	}
	if err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return r, nil
}

var digestPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9a-f]{16}$`) })

func (r *record) check() error {
	badDigest := func(e storedEdition) bool { return !digestPattern().MatchString(e.Digest) }
	if r.Format < 2 || !slices.ContainsFunc(r.Editions, storedEdition.isOwn) ||
		slices.ContainsFunc(r.Editions, badDigest) {
		return errors.New("it names no exam")
	}
	if _, err := question.ParseScheme(r.Scheme); err != nil && r.Scheme != "" {
		return err
	}
	for i, e := range r.Entries {
		if e == nil || e.Number != i+1 || r.isStray(e.Fills) {
			return fmt.Errorf("entry %d is out of place", i+1)
		} else if !e.Scan.valid() {
			return fmt.Errorf("entry %d names a page or a picture that cannot be", i+1)
		}
	}
	for i, u := range r.Uploads {
		if u == nil || u.Number != i+1 || slices.ContainsFunc(u.Entries, r.lacksEntry) {
			return fmt.Errorf("upload %d is out of place, or names an entry that is not there", i+1)
		}
	}
	for i, ruling := range r.Rulings {
		if ruling.Number != i+1 || !r.canHold(ruling) {
			return fmt.Errorf("ruling %d is out of place, or of a sort that is not known", i+1)
		}
	}
	return nil
}

func (r *record) lacksEntry(number int) bool  { return number < 1 || number > len(r.Entries) }
func (r *record) lacksUpload(number int) bool { return number < 1 || number > len(r.Uploads) }

// isStray reports whether an optional entry number is set (not 0) and is not in the record.
func (r *record) isStray(entry int) bool { return entry != 0 && r.lacksEntry(entry) }

// canHold reports whether a ruling is of a known sort, and refers to what the record has.
func (r *record) canHold(ruling Ruling) bool {
	switch ruling.Act {
	case Assign, Ignore:
		return !r.lacksEntry(ruling.Entry) && !r.lacksUpload(ruling.Uploads)
	case Remove, Confirm:
		return !r.lacksUpload(ruling.Upload)
	case Set, Adjust, Answer:
		return !r.isStray(ruling.Entry)
	case Award, Drop, Accept:
		return ruling.Question.Number > 0
	case Reweigh:
		return ruling.Item > 0
	}
	return false
}
