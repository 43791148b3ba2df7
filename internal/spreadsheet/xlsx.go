package spreadsheet

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"gametree/internal/textfile"
)

func (w *workbook) readXLSX(data []byte) error {
	limits := excelize.Options{UnzipSizeLimit: textfile.MaxFile, UnzipXMLSizeLimit: textfile.MaxFile}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil && strings.Contains(err.Error(), "unzip size") {
		return errUnpacked
	}
	if err != nil || len(book.GetSheetList()) == 0 {
		return errNoWorkbook
	}
	defer func() { _ = book.Close() }()
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name)
		w.sheets = append(w.sheets, sheet{name: name, hidden: !visible})
		if err := w.readWorksheet(book, name); err != nil {
			return Place{Sheet: name}.refuse(NoSetting, "it is damaged: %v", err)
		}
	}
	return nil
}

// readWorksheet reads a sheet twice over, as it is shown and as it is stored.
func (w *workbook) readWorksheet(book *excelize.File, name string) error {
	shown, shownErr := book.Rows(name)
	stored, storedErr := book.Rows(name)
	properties, err := book.GetWorkbookProps()
	if err := errors.Join(shownErr, storedErr, err); err != nil {
		return err
	}
	from1904 := properties.Date1904 != nil && *properties.Date1904
	for number := 1; shown.Next() && stored.Next() && !w.overLimit(); number++ {
		texts, shownErr := shown.Columns()
		values, storedErr := stored.Columns(excelize.Options{RawCellValue: true})
		if err := errors.Join(shownErr, storedErr); err != nil {
			return err
		}
		for column, value := range values {
			text, numeric := xlsxValue(value, row{cells: texts}.cell(column), from1904)
			// Ask for the cell's type only if the number is negative, since asking loads the whole sheet.
			numeric = numeric && (text[0] != '-' || holdsNumber(book, name, column, number))
			w.put(number, column, text, numeric)
		}
	}
	return errors.Join(shown.Close(), stored.Close(), shown.Error())
}

func holdsNumber(book *excelize.File, sheet string, column, row int) bool {
	cell, _ := excelize.CoordinatesToCellName(column+1, row)
	kind, _ := book.GetCellType(sheet, cell)
	return kind == excelize.CellTypeUnset || kind == excelize.CellTypeNumber
}

var dateOrWord = pattern(`\d[-/:]\d|\d\.\d+\.\d|\pL{3}`)

// xlsxValue returns a cell's text, and whether that is a number. A number is taken as stored, since a format can round
// it or show −3 as (3). A date with a time is spelled in full. Other dates, and ids padded with zeros, are as shown.
func xlsxValue(stored, shown string, from1904 bool) (text string, numeric bool) {
	const earliestStamp = 10_000 // days from 1900
	number, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil:
		return stored, false
	case stored == shown:
		return stored, true
	case strings.Contains(shown, ":") && number > earliestStamp: // its format may hide the seconds
		return spellDate(number, from1904), false
	case padded(stored, shown) || dateOrWord().MatchString(shown):
		return shown, false
	}
	return spellNumber(number), true
}

// spellDate spells a count of days as Excel means it: from 1900, or from 1904 in a workbook that says so.
func spellDate(days float64, from1904 bool) string {
	date, _ := excelize.ExcelDateToTime(days, from1904)
	return strings.TrimSuffix(date.Round(time.Second).Format(time.DateTime), " 00:00:00")
}
