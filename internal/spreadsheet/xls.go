package spreadsheet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/richardlehane/mscfb"
	"github.com/xuri/nfp"
)

// The records of an Excel 97–2003 workbook that bear on its cells, as [MS-XLS] numbers them.
const (
	xlsFormula       = 0x0006
	xlsEnd           = 0x000A
	xlsDateSystem    = 0x0022
	xlsPassword      = 0x002F
	xlsContinue      = 0x003C
	xlsSheet         = 0x0085
	xlsShortNumbers  = 0x00BD
	xlsStyle         = 0x00E0
	xlsStrings       = 0x00FC
	xlsSharedString  = 0x00FD
	xlsNumber        = 0x0203
	xlsString        = 0x0204
	xlsBoolOrError   = 0x0205
	xlsFormulaResult = 0x0207
	xlsShortNumber   = 0x027E
	xlsFormat        = 0x041E
	xlsBegin         = 0x0809
)

var errXLSTooOld = refuse("the workbook is in the format of Excel 95 or older: save it as .xlsx or .csv")

// xlsRecord is what is left to read of a record, and of the records that continue it. Reading past its end panics,
// which workbook.read reports as damage.
type xlsRecord struct {
	kind uint16
	data []byte
	more [][]byte
}

func (r *xlsRecord) take(n int) []byte {
	if len(r.data) == 0 && n > 0 {
		r.data, r.more = r.more[0], r.more[1:]
	}
	taken := r.data[:n:len(r.data)]
	r.data = r.data[n:]
	return taken
}

// exhausted reports whether too little of the record is left for a string, which starts with its length and flags.
func (r *xlsRecord) exhausted() bool { return len(r.data) < 3 && len(r.more) == 0 }

func (r *xlsRecord) byte() int      { return int(r.take(1)[0]) }
func (r *xlsRecord) word() int      { return int(binary.LittleEndian.Uint16(r.take(2))) }
func (r *xlsRecord) double() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }

// text reads a string of the given length. Where a new record continues it, its characters may change width.
func (r *xlsRecord) text(length int) string {
	const wide, phonetic, rich = 1, 4, 8
	flags, trailer := r.byte(), 0
	if flags&rich != 0 {
		trailer += 4 * r.word()
	}
	if flags&phonetic != 0 {
		trailer += int(r.double())
	}
	var units []uint16
	for range length {
		if len(r.data) == 0 {
			flags = r.byte()
		}
		if flags&wide != 0 {
			units = append(units, uint16(r.word()))
		} else {
			units = append(units, uint16(r.byte()))
		}
	}
	for range trailer {
		r.take(1)
	}
	return string(utf16.Decode(units))
}

// nextRecord takes a record off the stream, with the records that continue it.
func nextRecord(stream []byte) (r xlsRecord, rest []byte) {
	r.kind = binary.LittleEndian.Uint16(stream)
	for r.more == nil || len(stream) >= 4 && binary.LittleEndian.Uint16(stream) == xlsContinue {
		end := 4 + int(binary.LittleEndian.Uint16(stream[2:]))
		r.more, stream = append(r.more, stream[4:end]), stream[end:]
	}
	r.data, r.more = r.more[0], r.more[1:]
	return r, stream
}

// xlsReader follows the records of a workbook: first what its sheets share, and then each sheet's cells.
type xlsReader struct {
	*workbook
	worksheets map[int]sheet // by where each starts in the stream
	strings    []string
	styles     []int        // each style's number format, by the style's index
	dates      map[int]bool // by format, whether it shows a date
	digits     map[int]int  // by format, the digits to which it pads a number with zeros
	from1904   bool         // dates count from 1904, and not from 1900

	row, column, style int // of the last cell named
}

func (w *workbook) readXLS(data []byte) error {
	stream, err := xlsStream(data)
	if err != nil {
		return err
	}
	x := xlsReader{workbook: w, worksheets: map[int]sheet{}, dates: map[int]bool{}, digits: map[int]int{}}
	for _, builtIn := range []int{14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47} {
		x.dates[builtIn] = true
	}
	if err := x.readPart(stream); err != nil {
		return err
	}
	const mostSheets = 1000 // in a damaged file, they could all run over the same records
	if len(x.worksheets) > mostSheets {
		return errDamaged
	}
	for _, start := range slices.Sorted(maps.Keys(x.worksheets)) {
		w.sheets = append(w.sheets, x.worksheets[start])
		if err := x.readPart(stream[start:]); err != nil {
			return err
		}
	}
	return nil
}

// readPart reads the shared records, or the sheet, at the start of the stream. It skips any chart within a sheet.
func (x *xlsReader) readPart(stream []byte) error {
	for depth := 0; len(stream) >= 4; {
		var r xlsRecord
		r, stream = nextRecord(stream)
		switch {
		case r.kind == xlsPassword:
			return errPassword
		case r.kind == xlsBegin:
			depth++
		case r.kind == xlsEnd && depth == 1:
			return nil
		case r.kind == xlsEnd:
			depth--
		case depth == 1 && len(x.sheets) == 0:
			x.readShared(&r)
		case depth == 1:
			x.readCells(&r)
		}
	}
	return errDamaged
}

// xlsStream returns the workbook's records from an .xls file's container. An .xlsx with a password has the same
// container, and gives errPassword.
func xlsStream(data []byte) ([]byte, error) {
	container, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, errNoWorkbook
	}
	find := func(name string) int {
		return slices.IndexFunc(container.File, func(entry *mscfb.File) bool {
			return strings.EqualFold(entry.Name, name) && len(entry.Path) == 0 // an embedded workbook has a path
		})
	}
	if find("EncryptedPackage") >= 0 {
		return nil, errPassword
	}
	at := find("Workbook")
	if at < 0 {
		at = find("Book") // Excel 95's name for it, which some programs use for the later format too
	}
	if at < 0 {
		return nil, errNoWorkbook
	}
	stream, err := io.ReadAll(io.LimitReader(container.File[at], int64(len(data))))
	if err != nil {
		return nil, errDamaged
	}
	const excel95 = 0x0500
	if version := binary.LittleEndian.Uint16(stream[4:]); version == excel95 {
		return nil, errXLSTooOld
	}
	return stream, nil
}

func (x *xlsReader) readShared(r *xlsRecord) {
	switch r.kind {
	case xlsDateSystem:
		x.from1904 = r.word() == 1
	case xlsSheet:
		start, hidden, isWorksheet := r.double(), r.byte()&3 != 0, r.byte() == 0
		if isWorksheet {
			x.worksheets[int(start)] = sheet{name: r.text(r.byte()), hidden: hidden}
		}
	case xlsStrings:
		r.take(8) // two counts, which some programs get wrong
		for !r.exhausted() {
			x.strings = append(x.strings, r.text(r.word()))
		}
	case xlsStyle:
		r.word()
		x.styles = append(x.styles, r.word())
	case xlsFormat:
		format := r.word()
		code := r.text(r.word())
		x.dates[format] = showsDate(code)
		if strings.Trim(code, "0") == "" {
			x.digits[format] = len(code)
		}
	}
}

func showsDate(format string) bool {
	parser := nfp.NumberFormatParser()
	return slices.ContainsFunc(parser.Parse(format), func(section nfp.Section) bool {
		return slices.ContainsFunc(section.Items, func(t nfp.Token) bool { return t.TType == nfp.TokenTypeDateTimes })
	})
}

func (x *xlsReader) readCells(r *xlsRecord) {
	switch r.kind {
	case xlsFormula, xlsShortNumbers, xlsSharedString, xlsNumber, xlsString, xlsBoolOrError, xlsShortNumber:
		x.row, x.column, x.style = r.word(), r.word(), r.word()
	}
	switch r.kind {
	case xlsSharedString:
		x.putCell(x.strings[r.double()], false)
	case xlsString, xlsFormulaResult:
		x.putCell(r.text(r.word()), false)
	case xlsBoolOrError:
		x.putCell(xlsNonNumber(r.byte(), r.byte() != 0), false)
	case xlsNumber, xlsFormula:
		x.putResult(r.take(8))
	case xlsShortNumber, xlsShortNumbers:
		x.putNumber(xlsShort(r.double()))
		for len(r.data) >= 6 {
			x.column, x.style = x.column+1, r.word()
			x.putNumber(xlsShort(r.double()))
		}
	}
}

// putResult stores a number, or a formula's result. A result that is text comes in the next record instead.
func (x *xlsReader) putResult(value []byte) {
	const isBool, isError = 1, 2
	if value[6] != 0xFF || value[7] != 0xFF {
		x.putNumber(math.Float64frombits(binary.LittleEndian.Uint64(value)))
	} else if value[0] == isBool || value[0] == isError {
		x.putCell(xlsNonNumber(int(value[2]), value[0] == isError), false)
	}
}

func (x *xlsReader) putNumber(number float64) {
	format := x.styles[x.style]
	switch {
	case x.dates[format]:
		x.putCell(spellDate(number, x.from1904), false)
	case x.digits[format] > 1 && number >= 0 && number == math.Trunc(number):
		x.putCell(fmt.Sprintf("%0*.0f", x.digits[format], number), false)
	default:
		x.putCell(spellNumber(number), true)
	}
}

func (x *xlsReader) putCell(text string, numeric bool) { x.put(x.row+1, x.column, text, numeric) }

func xlsNonNumber(value int, isError bool) string {
	switch {
	case isError:
		return "#ERROR!"
	case value == 0:
		return "FALSE"
	}
	return "TRUE"
}

// xlsShort unpacks an RK number: 30 bits of value, a bit for "integer", and a bit for "in hundredths".
func xlsShort(packed uint32) float64 {
	number := math.Float64frombits(uint64(packed&^3) << 32)
	if packed&2 != 0 {
		number = float64(int32(packed) >> 2)
	}
	if packed&1 != 0 {
		number /= 100
	}
	return number
}
