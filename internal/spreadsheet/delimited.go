package spreadsheet

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// readDelimited reads CSV or the like as one sheet. It tries tab, semicolon and comma, and keeps the separator that
// gives the best header, or else the most columns.
func readDelimited(data []byte, options *Options) ([]sheet, error) {
	text, err := options.Encoding.Decode(data)
	if err != nil {
		return nil, err
	}
	// The comma comes last and so loses a tie, since names and answers hold commas.
	best, bestScore := ',', 1
	for _, separator := range "\t;|," {
		start, _ := split(text[:min(len(text), 1<<20)], separator, headerSearch)
		score := 1000*bestHeaderScore(start, options) + usualWidth(start)
		if score > bestScore && (usualWidth(start) > 1 || separator == ',') {
			best, bestScore = separator, score
		}
	}
	if strings.Count(text, string(best)) > maxCells {
		return nil, errTooManyRows
	}
	rows, err := split(text, best, maxRows)
	return []sheet{{delimited: true, rows: rows}}, err
}

// usualWidth returns the number of cells that at least a third of the rows reach.
func usualWidth(rows []row) int {
	widths := []int{0}
	for _, r := range rows {
		widths = append(widths, len(r.cells))
	}
	slices.Sort(widths)
	return widths[len(widths)-1-len(rows)/3]
}

// split returns the non-empty rows of delimited text. After more than most rows it stops, with errTooManyRows.
func split(text string, separator rune, most int) ([]row, error) {
	var rows []row
	var r *csv.Reader
	number := 0
	for len(rows) <= most {
		if r == nil {
			r = csv.NewReader(strings.NewReader(text))
			r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
		}
		ahead := text[r.InputOffset():]
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		// Number the rows as a spreadsheet does: an empty line counts, and a line break within a cell does not.
		start := strings.TrimLeft(ahead, "\n")
		number += 1 + len(ahead) - len(start)
		next := row{number: number, cells: record}
		if err != nil {
			// A stray quotation mark must not swallow the following rows: split its line by itself, and restart on the
			// next line.
			line, rest, _ := strings.Cut(start, "\n")
			opensCell := strings.HasPrefix(line, `"`) || strings.Contains(line, string(separator)+`"`)
			next.cells = strings.Split(line, string(separator))
			next.unclosed = opensCell || !errors.Is(err, csv.ErrBareQuote)
			text, r = rest, nil
		}
		if filled(next.cells) > 0 {
			rows = append(rows, next)
		}
	}
	return rows, errTooManyRows
}
