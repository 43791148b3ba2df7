package gradebook

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/internal/textfile"
	"gametree/question/paper"
)

// Results of format 1 have scores but not the answers behind them,
// so they are taken over only by a command that gives every student the score that they had.

func (t *transaction) readFormat1(e *exam.Exam) ([]total, error) {
	subject := t.folder.Subject()
	ours := func(edition *exam.Edition) bool { return strings.HasSuffix(subject, " "+string(edition.Papers[0].ID)) }
	if subject != "" && !slices.ContainsFunc(e.Editions, ours) {
		return nil, exam.Refuse(exam.FreshOrMove, "%s holds %s, and this is another exam", t.Dir, subject)
	}
	totals := t.writtenTotals()
	if totals == nil {
		return nil, exam.Refuse(exam.FreshOrMove, "%s has been changed, so its marks cannot be taken over",
			filepath.Join(t.Dir, GradesFile))
	}
	return totals, nil
}

// writtenRows returns the rows under the header of a CSV file in the book's folder. It returns nil if the file cannot
// be read, or if its first columns are not those of header.
func (t *transaction) writtenRows(name string, header []string) [][]string {
	data, _ := textfile.ReadFile(filepath.Join(t.Dir, name))
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(rows) == 0 || !slices.Equal(rows[0][:min(len(rows[0]), len(header))], header) {
		return nil
	}
	for _, row := range rows {
		for i, cell := range row {
			if len(cell) > 1 && cell[0] == '\'' && strings.ContainsAny(cell[1:2], "=+-@") { // see Grid.WriteCSV
				row[i] = cell[1:]
			}
		}
	}
	return rows[1:]
}

// writtenTotals returns what the folder's grades.csv says, or nil if it cannot be read.
func (t *transaction) writtenTotals() []total {
	rows := t.writtenRows(GradesFile, gradesHeader)
	if rows == nil {
		return nil
	}
	totals := make([]total, len(rows))
	for i, row := range rows {
		totals[i] = total{
			ID: row[0], Name: row[1], Status: Status(row[2]), Score: row[3], Max: row[4], Paper: paper.ID(row[5]),
		}
	}
	return totals
}

// takeOverFormat1 puts away any results of format 1. It refuses if a score would vanish, or a final score would change.
func (t *transaction) takeOverFormat1() error {
	if t.format1 == nil {
		return nil
	}
	now := map[string]total{}
	for _, total := range t.class().totals() {
		now[total.ID] = total
	}
	var lost []string
	for _, was := range t.format1 {
		is := now[was.ID]
		vanishes := was.Score != "" && (is.Status == Absent || is.ID == "")
		if vanishes || was.Status == Graded && is.Score != was.Score {
			lost = append(lost, fmt.Sprintf("%s had %s and would have %s", was.ID, was.Score, is))
		}
	}
	if len(lost) > 0 {
		return exam.Refuse(exam.RepeatOrFresh, "%s holds results from an earlier release, which kept no answers. "+
			"It is untouched, since this would change the marks of %d of its students (%s)", t.Dir, len(lost), lost[0])
	}
	return t.putAway()
}
