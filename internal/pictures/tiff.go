package pictures

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math/bits"
	"os"
	"strings"

	"github.com/hhrutter/tiff"
)

// tiffPages is the pages of a TIFF file.
type tiffPages struct {
	directories []int64 // the offset of each page's directory
	order       binary.ByteOrder
	renderer    *renderer
}

const entrySize = 12 // bytes in one entry of a directory

// openTIFF follows the chain of directories. A truncated directory still counts as a page, so that it is reported.
func openTIFF(file *os.File, r *renderer) tiffPages {
	var word [8]byte
	_, _ = file.ReadAt(word[:], 0)
	var order binary.ByteOrder = binary.LittleEndian
	if word[0] == 'M' {
		order = binary.BigEndian
	}
	pages, seen := []int64{int64(order.Uint32(word[4:]))}, map[int64]bool{0: true}
	for len(pages) < maxPages {
		at := pages[len(pages)-1]
		seen[at] = true
		if _, err := file.ReadAt(word[:2], at); err != nil {
			break
		}
		if _, err := file.ReadAt(word[:4], at+2+entrySize*int64(order.Uint16(word[:]))); err != nil {
			break
		}
		next := int64(order.Uint32(word[:]))
		if seen[next] {
			break
		}
		pages = append(pages, next)
	}
	return tiffPages{pages, order, r}
}

func (t tiffPages) page(file *os.File, n int) (page, error) {
	config, err := tiff.DecodeConfigAt(file, t.directories[n])
	if err != nil {
		return page{}, decodingError(err)
	}
	return sized(config.Width, config.Height, 2, func() (image.Image, error) {
		if pdf := t.faxAsPDF(file, n, config); pdf != "" {
			return t.renderer.render(strings.NewReader(pdf), 0)
		}
		img, err := tiff.DecodeAt(file, t.directories[n])
		if err != nil {
			return nil, decodingError(err)
		}
		return invertIfNegative(toGrey(img)), nil
	})
}

// The tags that a fax needs, as TIFF 6.0 numbers them.
const (
	compressionTag = 259 // 3 for Group 3
	photometricTag = 262 // 1 if the runs that a fax calls white are black
	fillOrderTag   = 266 // 2 if each byte's bits are reversed
	stripStartsTag = 273
	stripSizesTag  = 279
	t4OptionsTag   = 292 // odd for two-dimensional coding
)

// faxAsPDF wraps a page in a PDF if it is a Group 3 fax in two-dimensional coding,
// which the renderer decodes and the TIFF library does not. For any other page it returns "".
func (t tiffPages) faxAsPDF(file *os.File, n int, size image.Config) string {
	first := func(tag uint16) int64 { return append(t.values(file, n, tag), 0)[0] }
	starts, sizes := t.values(file, n, stripStartsTag), t.values(file, n, stripSizesTag)
	if first(compressionTag) != 3 || first(t4OptionsTag)%2 == 0 || len(starts) != len(sizes) {
		return ""
	}
	// Each strip starts with a row that is coded on its own, so the strips can be joined.
	var strips []io.Reader
	for i, start := range starts {
		strips = append(strips, io.NewSectionReader(file, start, sizes[i]))
	}
	data, _ := io.ReadAll(io.LimitReader(io.MultiReader(strips...), MaxPixels)) // rows that are cut off stay white
	if len(data) == 0 {
		return ""
	}
	if first(fillOrderTag) == 2 {
		for i := range data {
			data[i] = bits.Reverse8(data[i])
		}
	}
	content := fmt.Sprintf("%d 0 0 %d 0 0 cm /Fax Do", size.Width, size.Height)
	return fmt.Sprintf(faxPDF, size.Width, size.Height, len(content), content, first(photometricTag) == 1, len(data), data)
}

// faxPDF is the format string of a one-page PDF that shows a fax. It has no table of offsets, which PDFium rebuilds.
const faxPDF = `%%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Count 1 /Kids [3 0 R]>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 %[1]d %[2]d] /Contents 4 0 R
/Resources <</XObject <</Fax 5 0 R>>>>>> endobj
4 0 obj <</Length %[3]d>> stream
%[4]s
endstream endobj
5 0 obj <</Subtype /Image /Width %[1]d /Height %[2]d /ColorSpace /DeviceGray /BitsPerComponent 1
/Filter /CCITTFaxDecode /DecodeParms <</K 1 /Columns %[1]d /Rows %[2]d /BlackIs1 %[5]t>> /Length %[6]d>> stream
%[7]s
endstream endobj
trailer <</Root 1 0 R>>
`

// values returns the whole numbers of a tag of a page, or none if they cannot be read.
func (t tiffPages) values(file *os.File, n int, tag uint16) (values []int64) {
	const shortType, most = 3, 1 << 16
	read := func(at int64, size int) int64 {
		var word [4]byte
		_, _ = file.ReadAt(word[:size], at) // past the end it is 0
		if size == 2 {
			return int64(t.order.Uint16(word[:]))
		}
		return int64(t.order.Uint32(word[:]))
	}
	for i := range read(t.directories[n], 2) {
		entry := t.directories[n] + 2 + i*entrySize
		if read(entry, 2) != int64(tag) {
			continue
		}
		size, count, at := 4, min(read(entry+4, 4), most), entry+8
		if read(entry+2, 2) == shortType {
			size = 2
		}
		if count*int64(size) > 4 {
			at = read(at, 4)
		}
		for j := range count {
			values = append(values, read(at+j*int64(size), size))
		}
		break
	}
	return values
}
