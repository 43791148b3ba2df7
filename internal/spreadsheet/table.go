package spreadsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// table is a run of rows with the same columns, and their header if there is one. A sheet may hold several tables.
type table struct {
	*fileReader
	sheet       string // its name, if the file has several
	header      row
	knownHeader bool // the header has words that headerScore recognises
	rows        []row
	roles       []role // by column
	delimited   bool
	padded      bool // there are several rows, and all are wider than the header
}

// fileReader is the options and the notes of one call to read a file.
type fileReader struct {
	options Options
	notes   []Note
}

func (g *fileReader) note(at Place, format string, args ...any) {
	g.notes = append(g.notes, Note{at, fmt.Sprintf(format, args...)})
}

// tables returns every table on the sheets that are to be read.
func (g *fileReader) tables(data []byte) ([]*table, error) {
	sheets, err := open(data, &g.options)
	if err != nil {
		return nil, err
	}
	if len(sheets) == 0 {
		return nil, refuse("it is empty")
	}
	var tables []*table
	var names []string
	for _, s := range sheets {
		names = append(names, s.name)
		chosen := strings.EqualFold(s.name, g.options.Sheet) || s.delimited
		if len(sheets) == 1 {
			s.name = ""
		}
		switch {
		case g.options.Sheet != "" && !chosen:
		case g.options.Sheet == "" && s.hidden:
			g.note(Place{Sheet: s.name}, "it is hidden, and was passed over")
		default:
			tables = append(tables, g.splitTables(s)...)
		}
	}
	if len(tables) == 0 && g.options.Sheet != "" {
		return nil, Place{}.refuse(SheetSetting, "it has no sheet %q with anything on it, only %q", g.options.Sheet, names)
	}
	if len(tables) == 0 {
		return nil, Place{}.refuse(SheetSetting, "its sheets, %q, are all hidden", names)
	}
	return tables, nil
}

// splitTables divides a sheet into tables. Lists that were pasted one under another each bring their header.
func (g *fileReader) splitTables(s sheet) []*table {
	score := bestHeaderScore(s.rows, &g.options)
	var at int
	headed := score > 0
	if headed {
		// An earlier list may have fewer columns, and so a header that scores less.
		at = slices.IndexFunc(s.rows, func(r row) bool { return headerScore(r, &g.options) >= score || g.isHeader(r) })
	} else {
		at, headed = guessStart(s.rows)
	}
	if at > 0 {
		g.noteTitle(s, at)
	}
	t := &table{fileReader: g, sheet: s.name, knownHeader: score > 0, delimited: s.delimited}
	if headed {
		t.header = s.rows[at]
		at++
	}
	tables := []*table{t}
	for _, r := range s.rows[at:] {
		switch {
		case slices.Equal(r.cells, t.header.cells):
		case g.isHeader(r):
			t = &table{fileReader: g, sheet: s.name, header: r, knownHeader: true, delimited: s.delimited}
			tables = append(tables, t)
		default:
			t.rows = append(t.rows, r)
		}
	}
	for _, t := range tables {
		t.measure()
	}
	return tables
}

// isHeader reports whether a row is certainly a header: it has a header for ids, and one for names or for a question.
func (g *fileReader) isHeader(r row) bool {
	const leading = 6
	start := r.cells[:min(len(r.cells), leading)]
	namesID := func(cell string) bool { return !hasDigit(cell) && roleOf(cell) == studentID }
	namesMore := func(cell string) bool {
		return slices.Contains(nameRoles, roleOf(cell)) || questionOf(cell).style > bare
	}
	// A form such as "Roll No, 007, Name, Asha" is no header.
	isValue := func(cell string) bool { return looksLikeID(cell) && questionOf(cell).style <= bare && len(cell) > 2 }
	return slices.ContainsFunc(start, namesID) && slices.ContainsFunc(start, namesMore) &&
		!slices.ContainsFunc(start, isValue)
}

func (g *fileReader) noteTitle(s sheet, count int) {
	first := s.rows[0]
	text := strings.Join(strings.Fields(strings.Join(first.cells, " ")), " ")
	if count == 1 {
		g.note(Place{s.name, first.number}, "%.40q was taken for a title", text)
		return
	}
	last := s.rows[count-1].number
	g.note(Place{s.name, first.number}, "%.40q and what follows, to row %d, was taken for a title", text, last)
}

// measure sets the table's number of columns: that of its header, or else that of most rows.
func (t *table) measure() {
	width := len(t.header.cells)
	if width == 0 && t.delimited {
		width = commonest(t.rows, func(r row) int { return len(r.cells) })
	}
	if !t.delimited { // a workbook's cells cannot shift, so a cell with no header is one more column
		for _, r := range t.rows {
			width = max(width, len(r.cells))
		}
	}
	t.roles = make([]role, width)
	t.padded = len(t.rows) > 1 && !slices.ContainsFunc(t.rows, func(r row) bool { return len(r.cells) <= width })
}

// commonest returns the measure that most rows have. In a tie, the measure that reached its count first wins.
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

// fault says why a row's cells cannot be trusted, if so.
// Empty cells beyond the header's last are harmless only where every row has them.
func (t *table) fault(r row) Fault {
	width := len(t.roles)
	switch {
	case r.unclosed:
		return UnclosedQuote
	case len(r.cells) <= width:
		return NoFault
	case t.padded && filled(r.cells[width:]) == 0 && len(r.cells) == len(t.rows[0].cells):
		return NoFault
	}
	return TooManyCells
}

func (t *table) place(r row) Place { return Place{t.sheet, r.number} }

// whole returns the place of the table as a whole, without a row.
func (t *table) whole() Place { return Place{Sheet: t.sheet} }

func (t *table) columns(wanted ...role) []int {
	var columns []int
	for i, r := range t.roles {
		if slices.Contains(wanted, r) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *table) has(wanted ...role) bool { return len(t.columns(wanted...)) > 0 }

func (t *table) hasHeader(wanted string) bool {
	return slices.ContainsFunc(t.header.cells, func(header string) bool { return alphanumerics(header) == wanted })
}

// column finds the column that a setting names, by its header or else its letter.
func (t *table) column(setting Setting, name string) (int, error) {
	name = strings.TrimSpace(name)
	for _, same := range []func(string) bool{
		func(header string) bool { return strings.TrimSpace(header) == name },
		func(header string) bool {
			return alphanumerics(header) == alphanumerics(name) && alphanumerics(name) != ""
		},
	} {
		i := slices.IndexFunc(t.header.cells, same)
		if i >= 0 && slices.ContainsFunc(t.header.cells[i+1:], same) {
			return 0, t.whole().refuse(setting, "several columns are headed %q, so only a letter tells them apart", name)
		}
		if i >= 0 {
			return i, nil
		}
	}
	number, err := excelize.ColumnNameToNumber(name)
	if err != nil || number > len(t.roles) {
		return 0, t.whole().refuse(setting, "there is no column %q; %s", name, t.listHeaders())
	}
	return number - 1, nil
}

func letter(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1)
	return name
}

// title names a column by its header, or else its letter.
func (t *table) title(column int) string {
	if header := t.header.text(column); header != "" {
		return header
	}
	return "column " + letter(column)
}

// describe names columns by letter and header: A ("Roll No").
func (t *table) describe(columns ...int) string {
	var names []string
	for _, column := range columns {
		name := letter(column)
		if header := t.header.text(column); header != "" {
			name += fmt.Sprintf(" (%.30q)", header)
		}
		names = append(names, name)
	}
	return strings.Join(names, " and ")
}

func (t *table) listHeaders() string {
	const most = 14
	top, words := t.header, "the headers in row %d are %s"
	if len(top.cells) == 0 {
		if len(t.rows) == 0 {
			return "no header was found, and no row of data"
		}
		top, words = t.rows[0], "no header was found, and row %d holds %s"
	}
	var shown []string
	for _, cell := range top.cells[:min(len(top.cells), most)] {
		shown = append(shown, fmt.Sprintf("%.24q", cell))
	}
	if len(top.cells) > most {
		shown = append(shown, "…")
	}
	return fmt.Sprintf(words, top.number, strings.Join(shown, ", "))
}
