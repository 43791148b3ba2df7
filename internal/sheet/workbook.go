package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"gametree/internal/input"
)

// readWorkbook returns the rows of the one sheet that has a header.
func readWorkbook(data []byte, options *Options) (rows []row, err error) {
	defer func() {
		if fault := recover(); fault != nil { // excelize indexes by numbers that the file gives
			err = fmt.Errorf("the workbook is damaged: %v", fault)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: input.MaxFile, UnzipXMLSizeLimit: input.MaxFile})
	if err != nil && strings.Contains(err.Error(), "unzip size") {
		return nil, fmt.Errorf("unpacked, %w", input.ErrTooLarge)
	} else if err != nil || len(book.GetSheetList()) == 0 {
		return nil, errors.New("it is not a workbook that can be read: save it as .xlsx or .csv")
	}
	defer func() { _ = book.Close() }()
	var best []string
	bestScore := -1
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); options.Sheet == "" && !visible || options.Sheet != "" && !strings.EqualFold(name, options.Sheet) {
			continue
		}
		found, err := readSheet(book, name)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		if _, score := findHeader(found, options); score > bestScore && (len(found) > 1 || len(rows) < 2) {
			rows, best, bestScore = found, []string{name}, score
		} else if score == bestScore && score > 0 && len(found) > 1 {
			best = append(best, name)
		}
	}
	if len(best) != 1 {
		return nil, fmt.Errorf("say with --sheet which of its sheets to read: %q", book.GetSheetList())
	}
	return rows, nil
}

// readSheet reads a sheet twice over, as it is shown and as it is stored.
func readSheet(book *excelize.File, name string) ([]row, error) {
	shown, err := book.Rows(name)
	stored, storedErr := book.Rows(name)
	if err = cmp.Or(err, storedErr); err != nil {
		return nil, err
	}
	defer func() { _, _ = shown.Close(), stored.Close() }()
	var rows []row
	for number, total := 1, 0; shown.Next() && stored.Next(); number++ {
		texts, err := shown.Columns()
		cells, storedErr := stored.Columns(excelize.Options{RawCellValue: true})
		if err = cmp.Or(err, storedErr); err != nil {
			return nil, err
		}
		for i := range min(len(cells), len(texts)) {
			cells[i] = meant(cells[i], texts[i])
		}
		if total += len(cells); !blank(cells) {
			rows = append(rows, row{number: number, cells: cells})
		}
		if len(rows) > maxRows || total > maxCells {
			return nil, errTooManyRows
		}
	}
	return rows, shown.Error()
}

var dateOrWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d[-/:]\d|\d\.\d+\.\d|\pL{3}`) })

// meant returns a cell's number as it is stored, since a format can round it or
// show −3 as (3). A date, and an id that its format pads with zeros, stay as shown.
func meant(stored, shown string) string {
	number, err := strconv.ParseFloat(stored, 64)
	padded := strings.TrimLeft(shown, "0") == strings.TrimLeft(stored, "0")
	if err != nil || padded || dateOrWord().MatchString(shown) {
		return shown
	}
	// Spreadsheets keep 15 digits, and beyond those is only rounding noise.
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	return strconv.FormatFloat(number, 'f', -1, 64)
}
