package gradebook

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/internal/pictures"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
)

// readRows reads a file's rows as answers to an edition. A nil edition means the latest that fits the file's columns.
func readRows(
	file File, options spreadsheet.Options, roster *match.Roster, edition *exam.Edition,
) ([]*Entry, []spreadsheet.Note, error) {
	editions := roster.Exam.From(cmp.Or(edition, roster.Exam.Latest()))
	form := spreadsheet.Form{Gather: export.Gather}
	for _, e := range editions {
		for i := range e.Papers {
			form.Papers = append(form.Papers, &e.Papers[i])
		}
	}
	for _, student := range roster.Students { // the reader knows students by their papers
		if student.Own(editions[0]).Paper == nil || !editions[0].HasRoster() {
			form.Papers = append(form.Papers, &paper.Paper{Student: &student.Student, Questions: form.Papers[0].Questions})
		}
	}
	if edition != nil {
		editions = editions[:1]
	}
	var firstErr error
	for _, e := range editions {
		if slices.Equal(form.Labels, e.Papers[0].Labels()) {
			continue
		}
		form.Labels, form.Papers = e.Papers[0].Labels(), slices.Insert(form.Papers, 0, &e.Papers[0])
		answers, err := spreadsheet.ReadAnswers(file.Data, form, options)
		if err == nil {
			return entriesOf(file.Name, answers.Rows, form.Labels, e), answers.Notes, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return nil, nil, firstErr
}

func entriesOf(file string, rows []spreadsheet.Row, labels []question.Label, edition *exam.Edition) []*Entry {
	entries := make([]*Entry, len(rows))
	for i, row := range rows {
		e := entryOf(row, labels)
		// Where a file names nobody, papers that are each sat once stand for their students.
		if len(e.Clues) == 0 && len(edition.Papers) > 1 && edition.Set(exam.SetLetter(e.Paper)) == nil {
			e.Student.ID = string(e.Paper)
		}
		e.File, entries[i] = file, e
	}
	return entries
}

var clueSorts = map[spreadsheet.ClueSort]match.ClueSort{
	spreadsheet.ByID: match.ByID, spreadsheet.ByName: match.ByName,
	spreadsheet.ByLogin: match.ByAddress, spreadsheet.ByEmail: match.ByAddress,
}

func entryOf(row spreadsheet.Row, labels []question.Label) *Entry {
	e := &Entry{
		Origin: Origin{Sheet: row.Sheet, Line: row.Row},
		Row: match.Row{
			Student: row.Student, Paper: row.Paper, Questions: row.Questions, Answers: map[question.Label]string{},
		},
		Marks: row.Marks, Retyped: map[question.Label][]string{},
		Handed: row.Handed, Unfinished: row.Unfinished, Short: row.Short, Fault: row.Fault.String(),
	}
	if row.Fault == spreadsheet.MixedPapers {
		e.Paper, e.Fault = match.MixedPaper, ""
	}
	for i, label := range labels[:min(len(labels), len(row.Answers))] {
		e.Answers[label] = row.Answers[i]
		if other := row.Retyped[i]; other != nil {
			e.Retyped[label] = other
		}
	}
	for _, clue := range row.Clues {
		e.Clues = append(e.Clues,
			match.Clue{Column: clue.Column, Sort: clueSorts[clue.Sort], Text: clue.Text, Chosen: clue.Chosen})
	}
	return e
}

var errOwnFile = errors.New("it is a file of results that gametree wrote, and has marks where answers are needed")

// refuseNonAnswers refuses a file of results, whose columns of marks would pass for answers, and a PDF or a picture.
func (t *transaction) refuseNonAnswers(file File, options spreadsheet.Options) error {
	if pictures.Recognises(file.Data) {
		return errors.New("it is a PDF or a picture, and not a spreadsheet: answer sheets are taken in by scanning")
	}
	for _, name := range []string{MoodleFile, CanvasFile} { // their headers are a platform's
		if written, _ := os.ReadFile(filepath.Join(t.Dir, name)); len(written) > 0 && bytes.Equal(written, file.Data) {
			return errOwnFile
		}
	}
	sheets, _ := spreadsheet.Outline(file.Data, options) // reading the rows reports any error
	for _, sheet := range sheets {
		var headers []string
		for _, column := range sheet.Columns {
			headers = append(headers, column.Header)
		}
		for _, own := range [][]string{gradesHeader, reviewHeader, exam.MailMergeHeader} {
			if !slices.ContainsFunc(own, func(header string) bool { return !slices.Contains(headers, header) }) {
				return errOwnFile
			}
		}
	}
	return nil
}
