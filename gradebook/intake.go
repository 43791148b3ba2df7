package gradebook

import (
	"context"
	"errors"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question/paper"
)

// Intake is what is brought to a book. All of it but Edition stays in force afterwards.
type Intake struct {
	Exam    *exam.Exam
	Files   []File
	Options spreadsheet.Options
	// Edition is the number, in Exam, of the edition that rows with no paper id and the terms are for.
	// With 0, an *EditionNeeded is returned where that makes a difference.
	Edition  int
	Terms    exam.Terms
	Resubmit Resubmission // if empty, as it was
	// Fresh starts a new book, and keeps the old one in a folder of its own.
	Fresh bool
}

// File is a spreadsheet with a row for each student.
type File struct {
	Name string
	Data []byte
}

// Receipt says what became of the rows of a file, or of the sheets of a pile.
type Receipt struct {
	File             string
	Upload           int // its number, or 0 if it added nothing to the book
	New, Seen, Empty int
	// PassedOver has the rows that the book has had before, and whose students have had other answers since.
	PassedOver []*Entry
	// Ignored has the numbers of the rulings by which rows of the file count for nobody.
	Ignored []int
	entries []int
}

// Brought reports whether an entry is from the files or the pile that the change took in.
func (o *Outcome) Brought(e *Entry) bool {
	return e != nil &&
		slices.ContainsFunc(o.Receipts, func(r Receipt) bool { return slices.Contains(r.entries, e.Number) })
}

// Touched reports whether a doubt is about an entry that the change took in, or a student whose result it changed.
func (o *Outcome) Touched(d *Doubt) bool {
	isTheirs := func(c Change) bool { return c.ID == d.Student.ID }
	return o.Brought(d.Entry) || d.Caution && slices.ContainsFunc(o.Changes, isTheirs)
}

// Grade takes answers and terms into the book, which it starts if need be.
func (b *Book) Grade(ctx context.Context, in Intake, o exam.Observer) (*Outcome, error) {
	if err := in.Terms.Check(); err != nil {
		return nil, err
	}
	return b.change(ctx, o, func(t *transaction) error { return t.grade(&in) })
}

func (t *transaction) grade(in *Intake) error {
	if err := t.start(in.Exam, in.Fresh); err != nil {
		return err
	}
	named, err := t.namedEdition(in)
	if err != nil {
		return err
	}
	if in.Terms.Scheme != nil {
		t.record.Scheme = in.Terms.Scheme.String()
	}
	if in.Resubmit != "" {
		t.record.Resubmit = in.Resubmit
	}
	for i, file := range in.Files {
		if i == 1 && t.outcome.Started { // so that what the later files replace is listed
			t.record.Totals, t.outcome.Started = t.class().totals(), false
		}
		if err := t.take(file, in, named); err != nil {
			return textfile.Named(file.Name, err)
		}
	}
	var rulings []Ruling
	for _, label := range in.Terms.Award {
		rulings = append(rulings, Ruling{Act: Award, Question: label})
	}
	for _, label := range in.Terms.Drop {
		rulings = append(rulings, Ruling{Act: Drop, Question: label})
	}
	for i := 0; named != nil && i < len(rulings); i++ {
		rulings[i].Edition = named.Number
	}
	t.marked = nil
	return t.rule(rulings)
}

// namedEdition returns the book's copy of the edition that the teacher named, or nil if none is named.
func (t *transaction) namedEdition(in *Intake) (*exam.Edition, error) {
	if in.Edition == 0 {
		if len(in.Files) == 0 && t.record.hasAnswers() && t.examIsOpen(in.Exam) {
			return nil, t.askEdition(in, nil)
		}
		return nil, nil
	}
	edition, err := in.Exam.Edition(in.Edition)
	if err != nil {
		return nil, err
	}
	return t.editions[edition.Digest()], t.useExamOf(edition)
}

// take adds a file's rows to the book. The edition is the one that the teacher named, or nil.
func (t *transaction) take(file File, in *Intake, edition *exam.Edition) error {
	if err := t.refuseNonAnswers(file, in.Options); err != nil {
		return err
	}
	if edition == nil {
		if err := t.settleExam(file, in); err != nil {
			return err
		}
	}
	rows, notes, err := readRows(file, in.Options, t.roster, edition)
	if err != nil {
		return err
	}
	before, receipt := t.history(), Receipt{File: file.Name}
	upload, undecided := t.enter(rows, before, &receipt)
	repeated := before.repeatedBy(upload)
	if repeated != nil && edition != nil {
		undecided = before.toldOtherwise(repeated, edition)
	}
	for _, e := range undecided {
		e.Edition = t.editionSat(edition)
	}
	if err := t.decide(upload, undecided, before); err != nil {
		return err
	}
	for _, e := range undecided {
		if e.answered() && e.Match.Has(match.WhichEdition) {
			return t.askEdition(in, &file)
		}
	}
	if lacksPaperColumn(rows, undecided) {
		return &spreadsheet.TableError{
			Cause: "the exam has several papers and none was printed for a named student, " +
				"so each row needs its paper id or set",
			Setting: spreadsheet.PaperColumn,
		}
	}
	if repeated == nil && len(upload.Entries) > 0 {
		t.record.addUpload(upload)
	}
	receipt.Upload, receipt.entries, t.marked = upload.Number, upload.Entries, nil
	t.history().listUnused(&receipt)
	t.outcome.Receipts = append(t.outcome.Receipts, receipt)
	for _, note := range notes {
		t.observer.Tell(file.Name + ": " + note.String())
	}
	return nil
}

// lacksPaperColumn reports whether no row names a paper, and none of the undecided ones can do without.
func lacksPaperColumn(rows, undecided []*Entry) bool {
	needs := func(e *Entry) bool { return e.answered() && e.Match.Has(match.NoPaper) }
	placed := func(e *Entry) bool { return e.Match.Paper != "" }
	return slices.ContainsFunc(undecided, needs) && !slices.ContainsFunc(undecided, placed) &&
		!slices.ContainsFunc(rows, (*Entry).namesPaper)
}

// enter adds the rows that are new to the record. It returns the file's upload, and the entries that are to be
// decided: the new ones, and those that come back after their upload was removed. Those keep their rulings.
func (t *transaction) enter(rows []*Entry, h *history, receipt *Receipt) (upload *Upload, added []*Entry) {
	upload = &Upload{File: receipt.File}
	known := h.byContent()
	for _, row := range rows {
		entry := known.claim(row)
		isNew, isEmpty := entry == nil || h.isRemoved(entry), !row.answered() && !row.givesMarks()
		switch {
		case isEmpty:
			receipt.Empty++
		case isNew:
			receipt.New++
		default:
			receipt.Seen++
		}
		switch {
		case entry == nil && isEmpty && len(row.Clues) == 0:
			continue
		case entry == nil:
			entry = row
			t.record.addEntry(entry)
		case isNew, sameFileName(entry.File, row.File):
			entry.Origin = row.Origin // rows may have been added above it
		}
		if isNew {
			added = append(added, entry)
		}
		upload.Entries = append(upload.Entries, entry.Number)
	}
	return upload, added
}

// toldOtherwise returns the entries that an upload brought for another edition than the one that is now named.
// Giving the same file again with another edition is how a teacher corrects that.
func (h *history) toldOtherwise(u *Upload, edition *exam.Edition) (entries []*Entry) {
	for _, p := range h.placed(u) {
		if p.upload == u.Number && p.Edition != edition.Digest() && !edition.HasPaper(p.Match.Paper) {
			entries = append(entries, p.Entry)
		}
	}
	return entries
}

// editionSat returns the digest of the edition that the teacher named or, if no question has been changed yet,
// of the latest. Otherwise that is not known, and it returns nothing.
func (t *transaction) editionSat(named *exam.Edition) string {
	if named != nil {
		return named.Digest()
	}
	latest := t.roster.Exam.Latest()
	if len(versionsOf(t.roster.Exam.Editions)) > 1 {
		return ""
	}
	return latest.Digest()
}

// entriesByContent holds a book's entries, until a row of one file claims them.
type entriesByContent map[string][]*Entry

func (h *history) byContent() entriesByContent {
	known := entriesByContent{}
	for _, removed := range []bool{false, true} { // an entry of an upload that stands is claimed first
		for _, p := range h.entries {
			if removed == (p.student == nil) {
				known.add(p.Entry)
			}
		}
	}
	return known
}

// isRemoved reports whether every upload that had an entry has been removed.
func (h *history) isRemoved(e *Entry) bool {
	return e.Number <= len(h.entries) && h.entries[e.Number-1].student == nil
}

func (k entriesByContent) add(e *Entry) {
	content := e.content()
	k[content] = append(k[content], e)
}

// claim returns the entry that a row has been before, or nil.
func (k entriesByContent) claim(row *Entry) *Entry {
	content := row.content()
	if len(k[content]) == 0 {
		return nil
	}
	entry := k[content][0]
	k[content] = k[content][1:]
	return entry
}

// listUnused adds to a receipt the rows that change nothing because of a ruling, or of later answers.
func (h *history) listUnused(receipt *Receipt) {
	for _, number := range receipt.entries {
		p := h.entries[number-1]
		if p.ignored() {
			receipt.Ignored = append(receipt.Ignored, p.ruling.Number)
		}
		if p.ignored() || !p.answered() {
			continue
		}
		inFile := func(other *placedEntry) bool { return slices.Contains(receipt.entries, other.Number) }
		counting := h.count(p.student)
		if counting.lead != nil && !slices.ContainsFunc(counting.entries, inFile) && !counting.sameAs(p) {
			receipt.PassedOver = append(receipt.PassedOver, p.Entry)
		}
	}
}

// AddClassList adds students to the book, with no papers of their own. Entries that are in doubt,
// or whose student is on no roster, are matched again. If the exam is not nil, a book is started if need be.
func (b *Book) AddClassList(
	ctx context.Context, e *exam.Exam, file string, students []paper.Student, o exam.Observer,
) (*Outcome, error) {
	return b.change(ctx, o, func(t *transaction) error {
		open := t.read
		if e != nil {
			open = func() error { return t.start(e, false) }
		}
		if err := open(); err != nil {
			return err
		}
		known := len(t.roster.Students)
		t.record.addUpload(&Upload{File: file, Students: students})
		t.buildRoster()
		added := len(t.roster.Students) - known
		if added == 0 {
			return textfile.Named(file, errors.New("all of its students are in the book already"))
		}
		t.matchAgain()
		t.outcome.Receipts = []Receipt{{File: file, Upload: len(t.record.Uploads), New: added, Seen: len(students) - added}}
		return nil
	})
}
