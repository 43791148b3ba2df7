package gradebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/gradebook/match"
)

// A book of format 2 stored no decisions. Its entries are matched as they would be today, upload by upload.
// What that release decided is in the grades.csv and review.csv that it wrote, and that wins where it differs.

// fromFormat2 says that the earlier release sent an entry to review, for the reason in the doubt's Text.
const fromFormat2 match.Cause = "from-format-2"

// recordFormat2 is book.json in format 2. Its entries and rulings have today's fields, and the extra fields below.
type recordFormat2 struct {
	Editions []string
	Scheme   string
	Resubmit Resubmission
	Batches  []struct {
		File    string
		Scanned bool
		Entries []int
	}
	Entries []*struct {
		Entry
		Perhaps string // the digest of another edition that it may be for
		MovedTo int    `json:"moved_to"` // the entry that is this one with its id corrected
		Twin    int    // an entry that may be this one with its id corrected
	}
	Rulings []struct {
		Ruling
		Batches int // how many batches the book had when the ruling was made; 0 if that did not matter
	}
}

func parseFormat2(data []byte) (*record, error) {
	var old recordFormat2
	if err := json.Unmarshal(data, &old); err != nil {
		return nil, err
	}
	r := newRecord()
	r.Format, r.Scheme, r.Resubmit = 2, old.Scheme, old.Resubmit
	for i, digest := range old.Editions {
		r.Editions = append(r.Editions, storedEdition{digest, i + 1, own})
	}
	for i, e := range old.Entries {
		isLater := func(number int) bool { return i+1 < number && number <= len(old.Entries) }
		if e == nil || e.MovedTo != 0 && !isLater(e.MovedTo) {
			return nil, fmt.Errorf("entry %d is out of place", i+1)
		}
		if e.Perhaps != "" {
			e.Match.Doubts = []match.Doubt{{Cause: fromFormat2, Text: "it has no paper id, and may be for another edition"}}
		} else if e.Twin != 0 {
			text := fmt.Sprintf("entry %d has the same answers, and may be this row with its id corrected", e.Twin)
			e.Match.Doubts = []match.Doubt{{Cause: fromFormat2, Text: text}}
		}
		r.Entries = append(r.Entries, &e.Entry)
	}
	for _, ruling := range old.Rulings {
		if ruling.Act == Assign && !ruling.Undone && !r.lacksEntry(ruling.Entry) {
			old.Entries[ruling.Entry-1].MovedTo = 0
		}
	}
	moved := func(number int) bool { return !r.lacksEntry(number) && old.Entries[number-1].MovedTo != 0 }
	for _, b := range old.Batches {
		if len(b.Entries) > 0 && r.lacksEntry(b.Entries[0]) {
			return nil, errors.New("a batch names an entry that is not there")
		} else if b.Scanned && len(b.Entries) > 0 {
			b.File = r.Entries[b.Entries[0]-1].File
		}
		r.addUpload(&Upload{File: b.File, Scans: b.Scanned, Entries: slices.DeleteFunc(b.Entries, moved), Format2: true})
	}
	uploads := 0
	for _, ruling := range old.Rulings {
		for ruling.onAnswerOrTotal() && moved(ruling.Entry) {
			ruling.Entry = old.Entries[ruling.Entry-1].MovedTo
		}
		uploads = max(uploads, ruling.Batches)
		ruling.Uploads, ruling.Counts = uploads, ruling.Act == Assign
		if ruling.Batches == 0 && slices.Contains([]Act{Answer, Assign, Ignore}, ruling.Act) {
			ruling.Uploads = len(r.Uploads)
		}
		r.Rulings = append(r.Rulings, ruling.Ruling)
	}
	return r, nil
}

// migrate brings a parsed record of format 2 to today's format, in memory. It matches the entries to students.
func (t *transaction) migrate() {
	r := t.record
	for i := range r.Rulings { // an award or a drop held in every edition
		for _, edition := range t.allEditions() {
			id := questionID(edition, r.Rulings[i].Question)
			if r.Rulings[i].Student == "" && id != "" && !slices.Contains(r.Rulings[i].Asked, id) {
				r.Rulings[i].Asked = append(r.Rulings[i].Asked, id)
			}
		}
	}
	t.matchFormat2()
	t.narrowToExamsSat()
	r.Format, r.Totals = bookFormat, t.writtenTotals()
	t.followWrittenResults()
	t.marked = nil
}

// matchFormat2 matches each entry to its student and paper, as if its first upload had just been taken in.
func (t *transaction) matchFormat2() {
	all, decided := t.record.Uploads, map[*Entry]bool{}
	for i, u := range all {
		undecided := slices.DeleteFunc(t.record.entriesOf(u), func(e *Entry) bool { return decided[e] })
		carried := map[*Entry][]match.Doubt{}
		for _, e := range undecided {
			decided[e], carried[e] = true, e.Match.Doubts
		}
		t.record.Uploads = all[:i]
		_ = t.decide(u, undecided, t.history()) // where columns contradict each other, each row keeps a doubt
		for e, doubts := range carried {
			e.Match.Doubts = append(e.Match.Doubts, doubts...)
		}
	}
	t.record.Uploads = all
}

// narrowToExamsSat leaves as the book's own only the exams that it has answers to, or else the latest.
// Format 2 did not tell an exam that replaced another from an edit.
func (t *transaction) narrowToExamsSat() {
	latest, results := t.roster.Exam.Latest(), t.class().marked()
	for i := range t.record.Editions {
		t.record.Editions[i].Role = ""
	}
	for _, p := range t.class().history.entries {
		if p.paper.Paper != nil && p.answered() {
			t.record.stored(p.paper.Edition.Digest()).Role = own
		}
	}
	for _, result := range results {
		t.record.stored(result.Edition.Digest()).Role = own
	}
	if !slices.ContainsFunc(t.record.Editions, storedEdition.isOwn) {
		t.record.stored(latest.Digest()).Role = own
	}
	t.extendOwn()
}

// followWrittenResults gives the entries the papers and doubts that the old grades.csv and review.csv show, if present.
func (t *transaction) followWrittenResults() {
	rows := t.writtenRows(ReviewFile, reviewHeader)
	if rows == nil {
		return
	}
	reasons := map[string]string{} // by the number of the entry
	for _, row := range rows {
		// Doubts about one answer are found anew, as answers are read today.
		if action, reason := row[3], row[4]; action == "review" && !strings.HasPrefix(reason, "question ") {
			reasons[row[6]] = reason
		}
	}
	class := t.class()
	for _, was := range t.record.Totals {
		result, missing := class.Result(was.ID)
		paper, err := class.Exam.Find(was.Paper, class.Exam.Latest())
		for i := 0; missing == nil && err == nil && i < len(result.counting.entries); i++ {
			decision := &result.counting.entries[i].Match
			decision.Paper, decision.Edition = paper.ID, paper.Edition.Digest()
		}
	}
	for _, e := range t.record.Entries {
		if reasons[strconv.Itoa(e.Number)] == "" && e.answered() {
			e.Match.Doubts = slices.DeleteFunc(e.Match.Doubts, func(d match.Doubt) bool { return !d.IsNote() })
		}
	}
	t.marked = nil
	for _, result := range t.class().marked() {
		if result.Entry == nil {
			continue
		}
		e, reason := result.Entry, reasons[strconv.Itoa(result.Entry.Number)]
		e.Contested = strings.HasPrefix(reason, "it is empty for ") || strings.HasPrefix(reason, "this student also has ")
		if reason != "" && !e.Contested && result.Status == Graded {
			e.Match.Doubts = append(e.Match.Doubts, match.Doubt{Cause: fromFormat2, Text: reason})
		}
	}
}
