package spreadsheet

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
)

// Cell is text, or a number that is already spelled out.
type Cell struct {
	Text   string
	Number bool
}

// Grid is rows of cells, the first of them the header.
type Grid [][]Cell

// Texts returns a cell of text for each value.
func Texts(values ...string) []Cell {
	cells := make([]Cell, len(values))
	for i, value := range values {
		cells[i].Text = value
	}
	return cells
}

// Number returns the cell for a number that is already spelled out. "" gives an empty cell.
func Number(spelled string) Cell { return Cell{spelled, true} }

// plain replaces control codes with spaces, since a workbook cannot hold them and a terminal would obey them.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// WriteCSV writes the grid as UTF-8 CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe.
func (g Grid) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	for _, cells := range g {
		record := make([]string, len(cells))
		for i, cell := range cells {
			record[i] = plain(cell.Text)
			if !cell.Number && strings.IndexAny(strings.TrimSpace(record[i]), "=+-@") == 0 {
				record[i] = "'" + record[i]
			}
		}
		_ = out.Write(record) // out.Error reports any failure
	}
	out.Flush()
	return out.Error()
}

// Page is one sheet of a workbook.
type Page struct {
	Name string
	Grid Grid
	// SpareRows are added below the grid, formatted as text and ready to be typed into.
	SpareRows int
}

// WriteWorkbook writes the pages as XLSX. Text cells are formatted as text, so
// that neither they nor what is typed into them turns into a date or a formula.
func WriteWorkbook(w io.Writer, pages ...Page) error {
	const textFormat = 49
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()
	text, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	head, err := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	if err := book.SetSheetName("Sheet1", pages[0].Name); err != nil {
		return err
	}
	for _, page := range pages {
		if err := page.write(book, text, head); err != nil {
			return err
		}
	}
	packed, err := book.WriteToBuffer()
	if err != nil {
		return err
	}
	return copySorted(w, packed.Bytes())
}

// copySorted copies a zip archive with its files in the order of their names. excelize packs sheets in a random order,
// so equal workbooks would differ in their bytes.
func copySorted(w io.Writer, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	slices.SortFunc(archive.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	out := zip.NewWriter(w)
	for _, file := range archive.File {
		if err := out.Copy(file); err != nil {
			return err
		}
	}
	return out.Close()
}

func (p Page) write(book *excelize.File, text, head int) error {
	if _, err := book.NewSheet(p.Name); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(p.Name)
	if err != nil {
		return err
	}
	if err := p.formatColumns(stream); err != nil {
		return err
	}
	spare := slices.Repeat(Grid{make([]Cell, len(p.Grid[0]))}, p.SpareRows)
	for i, cells := range slices.Concat(p.Grid, spare) {
		style := text
		if i == 0 {
			style = head
		}
		if err := stream.SetRow("A"+strconv.Itoa(i+1), stored(cells, style)); err != nil {
			return err
		}
	}
	return stream.Flush()
}

// formatColumns fits the columns' widths to their text, and freezes the header row.
func (p Page) formatColumns(stream *excelize.StreamWriter) error {
	for column := range p.Grid[0] {
		widest := 10
		for _, cells := range p.Grid {
			widest = max(widest, len([]rune(cells[column].Text))+2)
		}
		if err := stream.SetColWidth(column+1, column+1, float64(min(widest, 90))); err != nil {
			return err
		}
	}
	return stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}

// stored returns a row as excelize takes it.
func stored(cells []Cell, style int) []any {
	values := make([]any, len(cells))
	for i, cell := range cells {
		switch number, err := strconv.ParseFloat(cell.Text, 64); {
		case cell.Number && err == nil:
			values[i] = number
		case cell.Text != "":
			values[i] = excelize.Cell{StyleID: style, Value: plain(cell.Text)}
		case !cell.Number:
			values[i] = excelize.Cell{StyleID: style}
		}
	}
	return values
}
