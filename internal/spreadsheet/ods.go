package spreadsheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"gametree/internal/textfile"
)

// odsReader follows the content.xml of an OpenDocument spreadsheet.
type odsReader struct {
	*xml.Decoder
	sheets []sheet
	used   budget
	hidden map[string]bool // the styles that hide a sheet
	style  string          // the one being defined
	above  int             // the rows of this sheet so far, empty ones too
}

func readODS(content *zip.File) ([]sheet, error) {
	if content.UncompressedSize64 > textfile.MaxFile {
		return nil, errUnpacked
	}
	file, err := content.Open()
	if err != nil {
		return nil, errNoWorkbook
	}
	defer func() { _ = file.Close() }()
	o := odsReader{Decoder: xml.NewDecoder(file), hidden: map[string]bool{}}
	for err == nil {
		err = o.step()
	}
	if errors.Is(err, errTooManyRows) {
		return nil, err
	}
	if !errors.Is(err, io.EOF) || len(o.sheets) == 0 {
		return nil, errNoWorkbook
	}
	return o.sheets, nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// repeats returns the count in an attribute, which is 1 unless given.
func repeats(element xml.StartElement, name string) int {
	count, _ := strconv.Atoi(attribute(element, name))
	return min(max(count, 1), maxCells+1)
}

func (o *odsReader) step() error {
	token, err := o.Token()
	element, ok := token.(xml.StartElement)
	if !ok {
		return err
	}
	switch element.Name.Local {
	case "style":
		o.style = attribute(element, "name")
	case "table-properties":
		o.hidden[o.style] = attribute(element, "display") == "false"
	case "table":
		hidden := o.hidden[attribute(element, "style-name")]
		o.sheets = append(o.sheets, sheet{name: attribute(element, "name"), hidden: hidden})
		o.above = 0
	case "table-row":
		return o.readRows(repeats(element, "number-rows-repeated"))
	}
	return nil
}

// readRows reads a row that stands count times. A million empty ones often end a sheet.
func (o *odsReader) readRows(count int) error {
	r, err := o.readCells()
	if err != nil || len(o.sheets) == 0 {
		return err
	}
	for i := 0; i < count && len(r.cells) > 0; i++ {
		r.number = o.above + i + 1
		if err := o.used.add(&o.sheets[len(o.sheets)-1], r); err != nil {
			return err
		}
	}
	o.above += count
	return nil
}

func (o *odsReader) readCells() (row, error) {
	var r row
	for column := 0; ; {
		token, err := o.Token()
		if _, ended := token.(xml.EndElement); ended || err != nil {
			return r, err
		}
		cell, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		shown, err := o.readText()
		if err != nil {
			return r, err
		}
		text, numeric := odsValue(cell, shown)
		count := repeats(cell, "number-columns-repeated")
		if text != "" && column+count > maxCells {
			return r, errTooManyRows
		}
		for i := 0; i < count && text != ""; i++ {
			r.put(column+i, text, numeric)
		}
		column += count
	}
}

// readText returns what a cell shows, without its comment.
func (o *odsReader) readText() (string, error) {
	var text strings.Builder
	for depth := 1; depth > 0; {
		token, err := o.Token()
		if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			depth--
		case xml.StartElement:
			switch token.Name.Local {
			case "annotation", "frame":
				_ = o.Skip() // the next token has the same error
				continue
			case "p", "line-break":
				text.WriteByte('\n')
			case "s", "tab":
				text.WriteByte(' ')
			}
			depth++
		}
	}
	return strings.TrimSpace(text.String()), nil
}

func odsValue(cell xml.StartElement, shown string) (text string, numeric bool) {
	if date := attribute(cell, "date-value"); date != "" {
		return strings.Replace(date, "T", " ", 1), false
	}
	stored := attribute(cell, "value")
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil || padded(stored, shown) {
		return shown, false
	}
	return spellNumber(number), true
}
