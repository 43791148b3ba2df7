package gradebook

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question/paper"
)

// Intake is what Book.Grade takes in. The book keeps its Terms and Resubmit in force for later changes too.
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

// Brought reports whether an entry is from the files or the pile that the change took in.
func (o *Outcome) Brought(e *Entry) bool {
	return e != nil && slices.ContainsFunc(o.Receipts, func(r Receipt) bool { return r.has(e) })
}

// Touched reports whether a doubt is on an entry just taken in, or is a Caution on a student whose result just changed.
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
	ruledOn := cmp.Or(named, &exam.Edition{}).Number // 0 leaves it to the edition that was sat
	for _, label := range in.Terms.Award {
		rulings = append(rulings, Ruling{Act: Award, Question: label, Edition: ruledOn})
	}
	for _, label := range in.Terms.Drop {
		rulings = append(rulings, Ruling{Act: Drop, Question: label, Edition: ruledOn})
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
	upload := t.incoming(file.Name, false)
	for _, row := range rows {
		t.enter(upload, row)
	}
	if repeated := upload.repeats(); repeated != nil && edition != nil {
		// Giving the same file again with another edition is how a teacher corrects that.
		upload.undecided = filter(t.record.entriesOf(repeated), func(e *Entry) bool {
			cameWithIt := upload.before.entries[e.Number-1].upload == repeated.Number
			return cameWithIt && e.Edition != edition.Digest() && !edition.HasPaper(e.Match.Paper)
		})
	}
	for _, e := range upload.undecided {
		e.Edition = t.editionSat(edition)
	}
	if err := t.decide(upload.Upload, upload.undecided, upload.before); err != nil {
		return err
	}
	needs := func(cause match.Cause) bool {
		return slices.ContainsFunc(upload.undecided, func(e *Entry) bool { return e.answered() && e.Match.Has(cause) })
	}
	anyPlaced := slices.ContainsFunc(upload.undecided, func(e *Entry) bool { return e.Match.Paper != "" })
	if needs(match.WhichEdition) {
		return t.askEdition(in, &file)
	} else if needs(match.NoPaper) && !anyPlaced && !slices.ContainsFunc(rows, (*Entry).namesPaper) {
		return &spreadsheet.TableError{
			Cause: "the exam has several papers and none was printed for a named student, " +
				"so each row needs its paper id or set",
			Setting: spreadsheet.PaperColumn,
		}
	}
	t.finish(upload)
	for _, note := range notes {
		t.observer.Tell(file.Name + ": " + note.String())
	}
	return nil
}

// editionSat returns the digest of the named edition or, if named is nil, of the latest. It returns "" if named is nil
// and the editions are marked differently, since it is then not known which was sat.
func (t *transaction) editionSat(named *exam.Edition) string {
	if named == nil && len(versionsOf(t.roster.Exam.Editions)) > 1 {
		return ""
	}
	return cmp.Or(named, t.roster.Exam.Latest()).Digest()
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
		known, list := len(t.roster.Students), &Upload{File: file, Students: students}
		t.record.addUpload(list)
		t.buildRoster()
		added := len(t.roster.Students) - known
		if added == 0 {
			return textfile.Named(file, errors.New("all of its students are in the book already"))
		}
		t.matchAgain()
		t.outcome.Receipts = []Receipt{{Upload: list, New: added, Seen: len(students) - added}}
		return nil
	})
}
