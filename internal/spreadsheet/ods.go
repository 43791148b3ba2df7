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
	*workbook
	*xml.Decoder
	hidden map[string]bool // the styles that hide a sheet
	style  string          // the name of the style that is being defined
	// The current row stands for the rows first to last. A million empty ones often end a sheet.
	first, last, column int
}

func (w *workbook) readODS(content *zip.File) error {
	if content.UncompressedSize64 > textfile.MaxFile {
		return errUnpacked
	}
	file, err := content.Open()
	if err != nil {
		return errNoWorkbook
	}
	defer func() { _ = file.Close() }()
	o := odsReader{workbook: w, Decoder: xml.NewDecoder(file), hidden: map[string]bool{}}
	for err == nil && !w.overLimit() {
		var token xml.Token
		token, err = o.Token()
		if element, ok := token.(xml.StartElement); ok {
			o.readElement(element)
		}
	}
	if !errors.Is(err, io.EOF) || len(w.sheets) == 0 {
		return errNoWorkbook
	}
	return nil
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

func (o *odsReader) readElement(element xml.StartElement) {
	switch element.Name.Local {
	case "style":
		o.style = attribute(element, "name")
	case "table-properties":
		o.hidden[o.style] = attribute(element, "display") == "false"
	case "table":
		hidden := o.hidden[attribute(element, "style-name")]
		o.sheets, o.last = append(o.sheets, sheet{name: attribute(element, "name"), hidden: hidden}), 0
	case "table-row":
		o.first, o.last, o.column = o.last+1, o.last+repeats(element, "number-rows-repeated"), 0
	case "table-cell", "covered-table-cell":
		text, numeric := odsValue(element, o.readText())
		columns := repeats(element, "number-columns-repeated")
		for i := 0; i < columns*(o.last-o.first+1) && text != "" && !o.overLimit(); i++ {
			o.put(o.first+i/columns, o.column+i%columns, text, numeric)
		}
		o.column = min(o.column+columns, maxCells)
	}
}

// readText returns what a cell shows, without its comment. After an error, the decoder's next token has that error too.
func (o *odsReader) readText() string {
	var text strings.Builder
	for depth := 1; depth > 0; {
		token, _ := o.Token()
		switch token := token.(type) {
		case nil:
			return ""
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			depth--
		case xml.StartElement:
			switch token.Name.Local {
			case "annotation", "frame":
				_ = o.Skip()
				continue
			case "p", "line-break":
				text.WriteByte('\n')
			case "s", "tab":
				text.WriteByte(' ')
			}
			depth++
		}
	}
	return strings.TrimSpace(text.String())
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
