package sheet

import (
	"cmp"
	"encoding/csv"
	"io"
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

func texts(values ...string) []Cell {
	cells := make([]Cell, len(values))
	for i, value := range values {
		cells[i].Text = value
	}
	return cells
}

// plain replaces control codes, which a workbook cannot hold and a terminal would obey.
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
			if record[i] = plain(cell.Text); !cell.Number && strings.IndexAny(strings.TrimSpace(record[i]), "=+-@") == 0 {
				record[i] = "'" + record[i]
			}
		}
		_ = out.Write(record) // Error reports it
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
	head, headErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err := cmp.Or(err, headErr, book.SetSheetName("Sheet1", pages[0].Name)); err != nil {
		return err
	}
	for _, page := range pages {
		if err := page.write(book, text, head); err != nil {
			return err
		}
	}
	return book.Write(w)
}

func (p Page) write(book *excelize.File, text, head int) error {
	if _, err := book.NewSheet(p.Name); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(p.Name)
	if err != nil {
		return err
	}
	err = stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	for column := range p.Grid[0] {
		widest := 10
		for _, cells := range p.Grid {
			widest = max(widest, len([]rune(cells[column].Text))+2)
		}
		err = cmp.Or(err, stream.SetColWidth(column+1, column+1, float64(min(widest, 90))))
	}
	for i := 0; i < len(p.Grid)+p.SpareRows && err == nil; i++ {
		cells, style := make([]Cell, len(p.Grid[0])), text
		if i < len(p.Grid) {
			cells = p.Grid[i]
		}
		if i == 0 {
			style = head
		}
		values := make([]any, len(cells)) // as excelize takes them
		for j, cell := range cells {
			if number, err := strconv.ParseFloat(cell.Text, 64); cell.Number && err == nil {
				values[j] = number
			} else if cell.Text != "" {
				values[j] = excelize.Cell{StyleID: style, Value: plain(cell.Text)}
			} else if !cell.Number {
				values[j] = excelize.Cell{StyleID: style}
			}
		}
		err = stream.SetRow("A"+strconv.Itoa(i+1), values)
	}
	return cmp.Or(err, stream.Flush())
}
