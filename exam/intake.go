package exam

import (
	"slices"

	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question"
	"gametree/templates/export"
)

// File is a spreadsheet with a row for each student.
type File struct {
	Name string
	Data []byte
}

// Taken says what became of a file's rows.
type Taken struct {
	File             string
	New, Seen, Empty int
	// Editions has notes on the rows that name no paper, if the book's students have sat an earlier edition.
	Editions []string
	// Stale are the entries of rows that were seen before, and whose students have had other answers since.
	Stale []*Entry
	Fresh []*Entry // those that the file has added to the book
	// Ignored has the numbers of the rulings by which rows of the file count for nobody.
	Ignored []int
	entries []int
}

// take adds a file's rows to the book.
func (w *work) take(file File, in *Intake, edition *Edition, o Observer) error {
	rows, err := w.read(file, in, edition, o)
	if err != nil {
		return textfile.Named(file.Name, err)
	}
	before, taken := w.class, Taken{File: file.Name}
	b := batch{File: file.Name}
	var fresh []*Entry
	known := w.known()
	for _, row := range rows {
		entry := known.claim(row)
		switch {
		case row.untouched():
			taken.Empty++
		case entry == nil, in.Edition != 0 && entry.Edition != row.Edition:
			taken.New++
		default:
			taken.Seen++
		}
		if row.untouched() && len(row.Clues) == 0 {
			continue
		}
		if entry == nil {
			entry, fresh = row, append(fresh, row)
			w.book.add(row)
		} else if entry.File == row.File {
			entry.Origin, entry.Clues = row.Origin, row.Clues
		}
		if in.Edition != 0 {
			entry.Edition, entry.Perhaps = row.Edition, ""
		}
		b.Entries = append(b.Entries, entry.Number)
	}
	if len(fresh) > 0 || w.book.differs(b) {
		w.book.Batches = append(w.book.Batches, b)
		w.remark()
		if err := w.class.ambiguity; err != nil {
			return textfile.Named(file.Name, err)
		}
		w.findMoves(before, &b, fresh, in.Edition != 0)
		if in.Edition == 0 {
			taken.Editions = w.checkEditions(before, w.followSheets(fresh))
		}
	}
	w.remark()
	taken.Stale, taken.Fresh, taken.entries = w.class.stale(b), fresh, b.Entries
	for _, number := range b.Entries {
		if r := w.class.roll.sittings[number-1].ruling; r != nil && r.Act == Ignore {
			taken.Ignored = append(taken.Ignored, r.Number)
		}
	}
	w.outcome.Taken = append(w.outcome.Taken, taken)
	return nil
}

// differs reports whether a batch is a new version of a file that the book has had.
func (r *record) differs(b batch) bool {
	for _, earlier := range slices.Backward(r.Batches) {
		if earlier.File == b.File {
			return !slices.Equal(earlier.Entries, b.Entries)
		}
	}
	return false
}

// read returns a file's rows. Its columns may be those of an earlier edition if no row is left to guess at.
func (w *work) read(file File, in *Intake, edition *Edition, o Observer) ([]*Entry, error) {
	rows, notes, err := w.readAs(file, in.Options, edition)
	for _, earlier := range w.exam.from(edition)[1:] {
		if err == nil || in.Edition != 0 || slices.Equal(earlier.Papers[0].Labels(), edition.Papers[0].Labels()) {
			continue
		}
		others, otherNotes, otherErr := w.readAs(file, in.Options, earlier)
		if otherErr != nil {
			continue
		}
		known := w.known()
		unplaced := func(e *Entry) bool {
			return !e.untouched() && !earlier.papers.Has(e.Paper) && known.claim(e) == nil
		}
		if slices.ContainsFunc(others, unplaced) {
			return nil, refuse(NameEdition, "its columns are those of edition %d, and not of the latest", earlier.Number)
		}
		rows, notes, err = others, otherNotes, nil
	}
	if err != nil {
		return nil, err
	}
	needsPaper := func(e *Entry) bool { return e.Paper == "" && e.Questions == nil }
	named := slices.ContainsFunc(rows, func(e *Entry) bool { return !needsPaper(e) })
	if !edition.rostered && len(edition.Papers) > 1 && !named && slices.ContainsFunc(rows, w.known().lacks) {
		return nil, &spreadsheet.Refusal{
			Cause:   "the exam has several papers and no roster, so each row needs a column with its paper id or set",
			Setting: spreadsheet.PaperColumn,
		}
	}
	for _, note := range notes {
		o.note(file.Name + ": " + note.String())
	}
	return rows, nil
}

func (w *work) readAs(file File, options spreadsheet.Options, edition *Edition) ([]*Entry, []spreadsheet.Note, error) {
	form := spreadsheet.Form{Labels: edition.Papers[0].Labels(), Gather: export.Gather}
	for _, e := range w.exam.from(edition) {
		for i := range e.Papers {
			form.Papers = append(form.Papers, &e.Papers[i])
		}
	}
	answers, err := spreadsheet.ReadAnswers(file.Data, form, options)
	if err != nil {
		return nil, nil, err
	}
	entries := make([]*Entry, len(answers.Rows))
	for i, row := range answers.Rows {
		entries[i] = entryOf(row, form.Labels)
		entries[i].File, entries[i].Edition = file.Name, edition.digest
	}
	return entries, answers.Notes, nil
}

func entryOf(row spreadsheet.Row, labels []question.Label) *Entry {
	e := &Entry{
		Origin: Origin{Sheet: row.Sheet, Row: row.Row}, Student: row.Student, Paper: row.Paper, Questions: row.Questions,
		Answers: map[question.Label]string{}, Retyped: map[question.Label][]string{},
		Handed: row.Handed, Unfinished: row.Unfinished, Short: row.Short, Fault: row.Fault.String(),
	}
	if row.Fault == spreadsheet.MixedPapers {
		e.Paper, e.Fault = mixedPaper, ""
	}
	for i, label := range labels[:min(len(labels), len(row.Answers))] {
		e.Answers[label] = row.Answers[i]
		if other := row.Retyped[i]; other != nil {
			e.Retyped[label] = other
		}
	}
	for _, clue := range row.Clues {
		sort := ByAddress
		switch clue.Sort {
		case spreadsheet.ByID:
			sort = ByID
		case spreadsheet.ByName:
			sort = ByName
		default:
		}
		e.Clues = append(e.Clues, Clue{Column: clue.Column, Sort: sort, Text: clue.Text, Chosen: clue.Chosen})
	}
	return e
}
