// Package sheet reads and writes a class's spreadsheets: rosters, answers and grades.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gametree/internal/input"
)

// Options say how to read a file where its own headers do not. A column is named by its header or its letter.
type Options struct {
	Encoding      input.Encoding
	Sheet         string
	IDColumn      string
	NameColumn    string
	PaperColumn   string
	AnswerColumns string // a list such as "E,F,G", or a run such as "E:N"
}

// row is a row that is not empty.
type row struct {
	number int // as a spreadsheet or an editor shows it
	cells  []string
	fault  string // why its cells cannot be trusted, if so
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// table is a header and the rows under it.
type table struct {
	header    row
	roles     []role // by column
	rows      []row
	delimited bool // it is text, whose rows should have all their cells
	padded    bool // there are several rows, and all are wider than the header
}

const (
	headerSearch = 50      // how many rows down a header is looked for
	maxRows      = 100_000 // ten attempts by each student of the largest class
	maxCells     = 8_000_000
)

var errTooManyRows = errors.New("it has more than the limit of 100,000 rows or 8,000,000 cells")

// read finds the table in a CSV, TSV or XLSX file.
func read(data []byte, options *Options) (*table, error) {
	var rows []row
	var err error
	zipped := bytes.HasPrefix(data, []byte("PK\x03\x04"))
	switch {
	case zipped:
		rows, err = readWorkbook(data, options)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = errors.New("it is an old .xls workbook or has a password: save it as .xlsx or .csv")
	default:
		rows, err = readDelimited(data, options)
	}
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, errors.New("it is empty")
	}
	at, score := findHeader(rows, options)
	if score == 0 && options.IDColumn+options.NameColumn+options.PaperColumn+options.AnswerColumns == "" {
		return nil, fmt.Errorf("no header was found; row %d starts %.40q. Add a row of headers such as Roll No and Name, "+
			"or name the columns with --id-column and --name-column", rows[0].number, rows[0].cell(0))
	}
	t := &table{header: rows[at], rows: rows[at+1:], delimited: !zipped}
	// Files that were joined together repeat their header.
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return slices.Equal(r.cells, t.header.cells) })
	t.padded = len(t.rows) > 1 && !slices.ContainsFunc(t.rows, func(r row) bool { return len(r.cells) <= len(t.header.cells) })
	return t, t.assignRoles(options)
}

// readDelimited tries each separator, and keeps the one that gives the best header.
func readDelimited(data []byte, options *Options) ([]row, error) {
	text, err := options.Encoding.Decode(data)
	if err != nil {
		return nil, err
	}
	best, bestScore := ',', -1
	for _, separator := range ",;\t|" {
		start, _ := split(text[:min(len(text), 1<<20)], separator, headerSearch)
		if at, score := findHeader(start, options); len(start) > 0 && 1000*score+len(start[at].cells) > bestScore {
			best, bestScore = separator, 1000*score+len(start[at].cells)
		}
	}
	if strings.Count(text, string(best)) > maxCells {
		return nil, errTooManyRows
	}
	return split(text, best, maxRows)
}

// split reads delimited text. It returns errTooManyRows, and the rows so far, if there are more than most.
func split(text string, separator rune, most int) ([]row, error) {
	var rows []row
	var r *csv.Reader
	lines := 0 // lines before the text that r reads
	for {
		if r == nil {
			r = csv.NewReader(strings.NewReader(text))
			r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
		}
		offset := r.InputOffset()
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		next := row{cells: record}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			// A stray quote must not swallow the rows after it: take its line alone, and start again below.
			line, rest, _ := strings.Cut(strings.TrimLeft(text[offset:], "\n"), "\n")
			next.number, next.cells = lines+fault.StartLine, strings.Split(line, string(separator))
			if !errors.Is(fault, csv.ErrBareQuote) || strings.HasPrefix(line, `"`) || strings.Contains(line, string(separator)+`"`) {
				next.fault = "a quotation mark in it is not closed, so its cells cannot be told apart"
			}
			lines, text, r = next.number, rest, nil
		} else {
			next.number, _ = r.FieldPos(0)
			next.number += lines
		}
		if !blank(next.cells) {
			rows = append(rows, next)
		}
		if len(rows) > most {
			return rows, errTooManyRows
		}
	}
}
