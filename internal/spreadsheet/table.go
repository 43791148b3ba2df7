package spreadsheet

import (
	"fmt"
	"slices"
	"strings"
)

// table is a run of rows with the same columns, and their header if there is one. A sheet may hold several tables.
type table struct {
	*fileReader
	Place       // of the table as a whole, without a row
	header      row
	knownHeader bool // the header has words that headerScore recognises
	rows        []row
	columns     columns
	origin      origin
	delimited   bool
	width       int  // how many cells a row should have
	padded      bool // there are several rows, and all are wider than the header
}

// origin is the program that wrote a table, where that changes the meaning of a column.
type origin uint8

const (
	anyProgram origin = iota
	canvasQuiz
	canvasGradebook
	microsoftForms
)

// fileReader is the options and the notes of one call to read a file.
type fileReader struct {
	options Options
	notes   []Note
}

func (f *fileReader) note(at Place, format string, args ...any) {
	f.notes = append(f.notes, Note{at, fmt.Sprintf(format, args...)})
}

// fitness is how sure the reader is that a table holds the class list or the answers that are wanted.
type fitness uint8

const (
	unfit    fitness = iota
	possible         // the table is read only if no table is certain
	certain
)

func certainIf(sure bool) fitness {
	if sure {
		return certain
	}
	return possible
}

// bestTables returns the tables of a file to which prepare gives the highest fitness, and notes that each other table
// was passed over. If prepare gives an error for a table of that fitness, the whole file fails.
func (f *fileReader) bestTables(data []byte, prepare func(*table) (fitness, error)) ([]*table, error) {
	tables, err := f.tables(data)
	if err != nil {
		return nil, err
	}
	fits, faults := make([]fitness, len(tables)), make([]error, len(tables))
	for i, t := range tables {
		fits[i], faults[i] = prepare(t)
	}
	best := slices.Max(fits)
	var kept []*table
	for i, t := range tables {
		switch {
		case fits[i] == best && faults[i] != nil:
			return nil, faults[i]
		case fits[i] == best:
			kept = append(kept, t)
		case faults[i] != nil:
			f.note(t.Place, "it was passed over, since %s", strings.TrimPrefix(faults[i].Error(), t.before("")))
		default:
			f.note(t.Place, "it was passed over, since it has no ids; %s", t.listHeaders())
		}
	}
	return kept, nil
}

// tables returns every table on the sheets that are to be read.
func (f *fileReader) tables(data []byte) ([]*table, error) {
	sheets, err := open(data, &f.options)
	if err != nil {
		return nil, err
	}
	var tables []*table
	var names []string
	for _, s := range sheets {
		names = append(names, s.name)
		chosen := strings.EqualFold(s.name, f.options.Sheet) || s.delimited
		if len(sheets) == 1 {
			s.name = ""
		}
		if f.options.Sheet == "" && s.hidden {
			f.note(Place{Sheet: s.name}, "it is hidden, and was passed over")
		} else if f.options.Sheet == "" || chosen {
			tables = append(tables, f.splitTables(s)...)
		}
	}
	switch {
	case len(tables) > 0:
		return tables, nil
	case len(sheets) == 0:
		return nil, refuse("it is empty")
	case f.options.Sheet != "":
		return nil, Place{}.refuse(SheetSetting, "it has no sheet %q with anything on it, only %q", f.options.Sheet, names)
	}
	return nil, Place{}.refuse(SheetSetting, "its sheets, %q, are all hidden", names)
}

// splitTables divides a sheet into tables. Lists that were pasted one under another each bring their header.
func (f *fileReader) splitTables(s sheet) []*table {
	score := bestHeaderScore(s.rows, &f.options)
	var at int
	headed := score > 0
	if headed {
		// An earlier list may have fewer columns, and so a header that scores less.
		at = slices.IndexFunc(s.rows, func(r row) bool { return headerScore(r, &f.options) >= score || isHeader(r) })
	} else {
		at, headed = guessStart(s.rows)
	}
	if title := (Place{s.name, s.rows[0].number}); at == 1 {
		f.note(title, "%.40q was taken for a title", s.rows[0])
	} else if at > 1 {
		f.note(title, "%.40q and what follows, to row %d, was taken for a title", s.rows[0], s.rows[at-1].number)
	}
	t := &table{knownHeader: score > 0}
	if headed {
		t.header = s.rows[at]
		at++
	}
	tables := []*table{t}
	for _, r := range s.rows[at:] {
		switch {
		case slices.Equal(r.cells, t.header.cells):
		case isHeader(r):
			t = &table{header: r, knownHeader: true}
			tables = append(tables, t)
		default:
			t.rows = append(t.rows, r)
		}
	}
	for _, t := range tables {
		t.fileReader, t.Sheet, t.delimited = f, s.name, s.delimited
		t.makeColumns()
		t.origin = t.findOrigin()
	}
	return tables
}

// makeColumns makes the table's columns: as many as the header has or, in text without a header, as most rows have. A
// workbook's table is as wide as its widest row.
func (t *table) makeColumns() {
	const mostColumns = 16_384 // as in a workbook
	t.width = len(t.header.cells)
	if t.width == 0 && t.delimited {
		t.width = commonest(t.rows, func(r row) int { return len(r.cells) })
	}
	if !t.delimited { // a workbook's cells cannot shift, so a cell with no header is one more column
		for _, r := range t.rows {
			t.width = max(t.width, len(r.cells))
		}
	}
	for i := range min(t.width, mostColumns) {
		t.columns = append(t.columns, &column{table: t, index: i, header: t.header.text(i)})
	}
	t.padded = len(t.rows) > 1 && !slices.ContainsFunc(t.rows, func(r row) bool { return len(r.cells) <= t.width })
}

// commonest returns the value of measure that most rows have. In a tie, the value that reached its count first wins.
func commonest(rows []row, measure func(row) int) int {
	counts, best := map[int]int{}, 0
	for _, r := range rows {
		m := measure(r)
		counts[m]++
		if counts[m] > counts[best] {
			best = m
		}
	}
	return best
}

// findOrigin tells which program wrote the table, by its headers or, if those were deleted, by its rows and cells.
func (t *table) findOrigin() origin {
	isPoints := func(r row) bool { return alphanumerics(r.cell(0)) == "pointspossible" }
	isAnonymous := func(r row) bool { return slices.Contains(r.cells, "anonymous") }
	switch {
	case t.hasHeader("ncorrect") && t.hasHeader("submitted"):
		return canvasQuiz
	case !t.hasHeader("id"): // the one header that the other programs use in a sense of their own
		return anyProgram
	case t.hasHeader("sisuserid", "sisloginid"), slices.ContainsFunc(t.rows[:min(len(t.rows), 3)], isPoints):
		return canvasGradebook
	case t.hasHeader("starttime", "completiontime", "totalpoints", "lastmodifiedtime"),
		slices.ContainsFunc(t.rows, isAnonymous):
		return microsoftForms
	}
	return anyProgram
}

// fault returns why a row's cells cannot be trusted, or NoFault. Empty cells beyond the header's last are harmless only
// where every row has them.
func (t *table) fault(r row) Fault {
	switch {
	case r.unclosed:
		return UnclosedQuote
	case len(r.cells) <= t.width:
		return NoFault
	case t.padded && filled(r.cells[t.width:]) == 0 && len(r.cells) == len(t.rows[0].cells):
		return NoFault
	}
	return TooManyCells
}

func (t *table) placeOf(r row) Place { return Place{t.Sheet, r.number} }
