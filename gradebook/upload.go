package gradebook

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/question/paper"
)

// Upload is a spreadsheet, a pile of scans or a class list, as it was taken in. Uploads are numbered from 1.
type Upload struct {
	Number   int             `json:"number"`
	File     string          `json:"file"`
	Scans    bool            `json:"scans,omitempty"`
	Entries  []int           `json:"entries,omitempty"`  // the numbers of all its entries, new or not, oldest first
	Origins  map[int]Origin  `json:"origins,omitempty"`  // by entry number; older books lack them
	Students []paper.Student `json:"students,omitempty"` // of a class list
	// Format2 says that it was taken in under format 2, when a file could not withdraw or bring back a row.
	Format2 bool `json:"format2,omitempty"`
}

func (u *Upload) title() string { return fmt.Sprintf("upload %d (%s)", u.Number, u.File) }

func (u *Upload) has(e *Entry) bool {
	_, found := u.Origins[e.Number]
	return found
}

// Receipt says what became of the rows of a file, or of the sheets of a pile.
type Receipt struct {
	*Upload              // its Number is 0 if it added nothing to the book
	New, Seen, Empty int // how many rows or pages were new, were in the book already, and were empty
	// PassedOver has the rows that the book already had, and that do not count since their students have later answers.
	PassedOver []*Entry
	// Ignored has the numbers of the rulings by which rows of the file count for nobody.
	Ignored []int
}

// incoming is a file or a pile that is being taken in.
type incoming struct {
	Receipt
	before *history
	known  map[string][]*Entry // by Entry.content; entries of removed uploads come last
	// undecided has the entries that are new, or that come back with their rulings after their upload was removed.
	undecided []*Entry
}

func (t *transaction) incoming(file string, scans bool) *incoming {
	in := &incoming{before: t.history(), known: map[string][]*Entry{}}
	in.Upload = &Upload{File: file, Scans: scans, Origins: map[int]Origin{}}
	for _, removed := range []bool{false, true} {
		for _, p := range in.before.entries {
			if removed == p.removed() {
				in.learn(p.Entry)
			}
		}
	}
	return in
}

func (in *incoming) learn(e *Entry) {
	content := e.content()
	in.known[content] = append(in.known[content], e)
}

// find returns the book's entry with the same content as a row or page, or nil. Equal rows of one file are an entry
// each. A new picture of a known page is a new entry if it has handwriting, which the new picture may show better, or
// if the earlier entry was ignored.
func (in *incoming) find(e *Entry) *Entry {
	for _, old := range in.known[e.content()] {
		same := !in.has(old)
		if e.Scan != nil {
			ignored := old.Number <= len(in.before.entries) && in.before.entries[old.Number-1].ignored()
			same = old.Scan.Picture == e.Scan.Picture || !e.Scan.hasHandwriting() && !ignored
		}
		if same {
			return old
		}
	}
	return nil
}

// enter adds a row or a page to an upload, and to the record if it is new. It returns the entry's number, or 0 for a
// row that has no answers, no marks and no student, which is not kept.
func (t *transaction) enter(in *incoming, e *Entry) int {
	entry, isEmpty := in.find(e), e.Scan == nil && !e.answered() && !e.givesMarks()
	isNew := entry == nil || !in.has(entry) && in.before.entries[entry.Number-1].removed()
	switch {
	case isEmpty:
		in.Empty++
	case isNew:
		in.New++
	default:
		in.Seen++
	}
	switch {
	case entry == nil && isEmpty && len(e.Clues) == 0:
		return 0
	case entry == nil:
		entry, e.Number = e, len(t.record.Entries)+1
		t.record.Entries = append(t.record.Entries, e)
		in.learn(e)
	}
	if isNew {
		in.undecided = append(in.undecided, entry)
	}
	if !in.has(entry) {
		in.Entries, in.Origins[entry.Number] = append(in.Entries, entry.Number), e.Origin
	}
	return entry.Number
}

// repeats returns the earlier pile, or the latest version of the file, that has just the same entries; or nil.
func (in *incoming) repeats() *Upload {
	for _, earlier := range in.before.uploads {
		isLatest := slices.ContainsFunc(in.before.files, func(f *fileVersions) bool { return f.latest == earlier })
		canRepeat := earlier.Scans || isLatest && sameFileName(earlier.File, in.File)
		if canRepeat && slices.Equal(earlier.Entries, in.Entries) {
			return earlier
		}
	}
	return nil
}

// finish adds a matched upload to the record, unless it is empty or a repeat, and adds its receipt to the outcome.
func (t *transaction) finish(in *incoming) {
	if repeated := in.repeats(); repeated == nil && len(in.Entries) > 0 {
		t.record.addUpload(in.Upload)
	} else if repeated != nil && !in.Scans {
		repeated.Origins = in.Origins // lines may have been added above the rows
	}
	t.record.locateEntries()
	if !in.Scans {
		t.history().listUnused(&in.Receipt)
	}
	t.outcome.Receipts, t.marked = append(t.outcome.Receipts, in.Receipt), nil
}

// locateEntries sets each entry's Origin from the first standing upload that has it, or from that file's last version.
func (r *record) locateEntries() {
	located := map[int]bool{}
	for _, u := range r.standingUploads() {
		for _, e := range r.entriesOf(u) {
			isNewVersion := !u.Scans && sameFileName(e.File, u.File)
			if u.has(e) && (!located[e.Number] || isNewVersion) {
				e.Origin = u.Origins[e.Number]
			}
			located[e.Number] = true
		}
	}
}

// listUnused adds to a receipt the rows that change nothing because of a ruling, or of later answers.
func (h *history) listUnused(receipt *Receipt) {
	inFile := func(p *placedEntry) bool { return receipt.has(p.Entry) }
	for _, p := range h.placed(receipt.Upload) {
		if p.ignored() {
			receipt.Ignored = append(receipt.Ignored, p.ruling.Number)
		} else if p.answered() {
			counting := h.count(p.student)
			if counting.lead != nil && !slices.ContainsFunc(counting.entries, inFile) && !counting.sameAs(p) {
				receipt.PassedOver = append(receipt.PassedOver, p.Entry)
			}
		}
	}
}

// UploadSummary is a line in the list of uploads. About is a phrase such as "30 rows with answers, 28 in use".
type UploadSummary struct {
	Number    int    `json:"number"`
	File      string `json:"file"`
	Entries   []int  `json:"entries"`
	Removed   bool   `json:"removed"`
	RemovedBy int    `json:"removed_by,omitempty"` // the number of a ruling
	About     string `json:"about"`
}

// Uploads returns a summary of each upload, including removed uploads.
func (c *Class) Uploads() []UploadSummary {
	summaries := []UploadSummary{}
	for _, u := range c.record.Uploads {
		s := UploadSummary{Number: u.Number, File: u.File, Entries: append([]int{}, u.Entries...)}
		if removal := c.record.standingOn(Remove, u.Number); removal != nil {
			s.Removed, s.RemovedBy = true, removal.Number
		}
		s.About = c.describeUpload(u, s.RemovedBy)
		summaries = append(summaries, s)
	}
	return summaries
}

func (c *Class) describeUpload(u *Upload, removedBy int) string {
	answered := filter(c.history.placed(u), (*placedEntry).answered)
	onlyMarks := len(filter(c.history.placed(u), (*placedEntry).hasOnlyMarks))
	text := question.Count(len(answered), "row", "rows") + " with answers"
	switch {
	case u.Scans:
		text = question.Count(len(answered), "page", "pages") + " with answers"
	case u.Students != nil:
		text = "a class list of " + question.Count(len(u.Students), "student", "students")
	case len(answered) == 0 && onlyMarks > 0:
		text = question.Count(onlyMarks, "row", "rows") + " with marks"
	}
	inUse, inDoubt := 0, 0
	for _, p := range filter(answered, (*placedEntry).stands) {
		if p.studentInDoubt() {
			inDoubt++
		} else if c.byStudent[p.student].Counts(p.Entry) {
			inUse++
		}
	}
	switch {
	case removedBy != 0:
		return fmt.Sprintf("%s, taken out by ruling %d", text, removedBy)
	case inDoubt > 0:
		return fmt.Sprintf("%s, %d in use and %d not matched to a student", text, inUse, inDoubt)
	case inUse < len(answered):
		return fmt.Sprintf("%s, %d in use", text, inUse)
	}
	return text
}
