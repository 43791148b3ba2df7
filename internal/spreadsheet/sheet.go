package spreadsheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/internal/textfile"
)

// The limits on a file, over all its sheets.
const (
	maxRows  = 100_000 // ten attempts by each student of the largest class
	maxCells = 8_000_000
)

var (
	errTooManyRows = refuse("it has more than the limit of 100,000 rows or 8,000,000 cells")
	errNoWorkbook  = refuse("it is not a workbook that can be read: save it as .xlsx or .csv")
	errDamaged     = refuse("the workbook is damaged: if a spreadsheet program opens it, save it again as .xlsx or .csv")
	errPassword    = refuse("the workbook has a password: save it without one")
	errUnpacked    = fmt.Errorf("unpacked, %w", textfile.ErrTooLarge)
)

// How the two containers of workbooks start.
var xlsStart, zipStart = []byte("\xd0\xcf\x11\xe0"), []byte("PK\x03\x04")

// sheet is one sheet of a workbook, or all of a text file.
type sheet struct {
	name      string
	hidden    bool
	delimited bool // the sheet is delimited text, in which every row should have all its cells
	rows      []row
}

// row is a row that is not empty.
type row struct {
	number   int // as a spreadsheet program shows it
	cells    []string
	numeric  []bool // by column: the workbook holds a number there, and not the text that was typed
	unclosed bool   // a quotation mark in the row is not closed
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// filled counts the cells that are not empty.
func filled(cells []string) int {
	count := 0
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}

// workbook collects the cells of a workbook's sheets. Once it is over a limit, it takes no more.
type workbook struct {
	sheets      []sheet
	rows, cells int
}

func (w *workbook) overLimit() bool { return w.rows > maxRows || w.cells > maxCells }

// put sets a cell of the last sheet. number is its row, from 1, and column counts from 0. Blank text is skipped.
func (w *workbook) put(number, column int, text string, numeric bool) {
	if strings.TrimSpace(text) == "" || w.overLimit() {
		return
	}
	s := &w.sheets[len(w.sheets)-1]
	at, found := slices.BinarySearchFunc(s.rows, number, func(r row, number int) int { return r.number - number })
	if !found {
		s.rows = slices.Insert(s.rows, at, row{number: number})
		w.rows++
	}
	r := &s.rows[at]
	if missing := column + 1 - len(r.cells); missing > 0 {
		r.cells = append(r.cells, make([]string, missing)...)
		r.numeric = append(r.numeric, make([]bool, missing)...)
		w.cells += missing
	}
	r.cells[column], r.numeric[column] = text, numeric
}

// read fills the workbook from an .xls, .ods or .xlsx file, which it tells apart by their content.
func (w *workbook) read(data []byte) (err error) {
	defer func() {
		if recover() != nil { // a damaged workbook can make a reader index out of range
			err = errDamaged
		}
	}()
	if bytes.HasPrefix(data, xlsStart) {
		return w.readXLS(data)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errNoWorkbook
	}
	content := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == "content.xml" })
	if content >= 0 {
		return w.readODS(archive.File[content])
	}
	return w.readXLSX(data)
}

// open returns a file's sheets that are not empty. It goes by the first bytes and not by the file's name, since
// Blackboard calls its text files .xls.
func open(data []byte, options *Options) ([]sheet, error) {
	var w workbook
	var err error
	if bytes.HasPrefix(data, xlsStart) || bytes.HasPrefix(data, zipStart) {
		err = w.read(data)
	} else {
		w.sheets, err = readDelimited(data, options)
	}
	if w.overLimit() {
		err = errTooManyRows
	}
	return slices.DeleteFunc(w.sheets, func(s sheet) bool { return len(s.rows) == 0 }), err
}

// spellNumber spells a number to the 15 digits that spreadsheets keep. Further digits are rounding noise.
func spellNumber(number float64) string {
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// padded reports whether shown is the stored number with zeros before it, as an id's format shows 7 as "007".
func padded(stored, shown string) bool {
	return len(shown) > len(stored) && strings.TrimLeft(shown, "0") == strings.TrimLeft(stored, "0")
}
