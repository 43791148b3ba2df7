package pictures

import (
	"bufio"
	"bytes"
	"context"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
	"golang.org/x/image/ccitt"
)

// Most scanners write a page as one JPEG or CCITT picture and nothing else. Such a plain page
// is decoded straight from the file. Every other page goes to the renderer, which reads any PDF
// but takes seconds to start, and so does a plain page whose picture does not decode.

// maxParsed is the size of the largest file that is searched for plain pages: pdfcpu holds all of it in memory.
const maxParsed = 256 << 20

// pdfPages is the pages of a PDF file. An element of plain is nil if that page has to be rendered.
type pdfPages struct {
	plain    []*plainPage
	renderer *renderer
}

// plainPage is a PDF page that holds one picture and nothing else.
type plainPage struct {
	start, length int64 // in the file
	width, height int
	fax           *ccitt.Options // nil for a JPEG
}

func openPDF(file *os.File, size int64, r *renderer) (document, int, error) {
	if size <= maxParsed {
		plain, err := plainPages(file)
		if size > maxParsed/8 {
			runtime.GC() // or the heap would grow to twice the file
		}
		if err == nil && len(plain) > 0 {
			return pdfPages{plain, r}, len(plain), nil
		}
	}
	count, err := r.count(file)
	if err != nil {
		return nil, 0, err
	}
	return pdfPages{make([]*plainPage, count), r}, count, nil
}

func (p pdfPages) page(file *os.File, n int) (page, error) {
	render := func() (image.Image, error) { return p.renderer.render(file, n) }
	plain := p.plain[n]
	if plain == nil {
		return page{renderCost, render}, nil
	}
	return sized(plain.width, plain.height, 1, func() (image.Image, error) {
		if img, err := plain.decode(file); err == nil {
			return img, nil
		}
		return render()
	})
}

func (p *plainPage) decode(file io.ReaderAt) (img image.Image, err error) {
	defer recoverAsDamaged(&err)
	data := bufio.NewReaderSize(io.NewSectionReader(file, p.start, p.length), 1<<16)
	if p.fax == nil {
		return jpeg.Decode(data)
	}
	grey := image.NewGray(image.Rect(0, 0, p.width, p.height))
	err = ccitt.DecodeIntoGray(grey, data, ccitt.MSB, ccitt.Group4, p.fax)
	return invertIfNegative(grey), err
}

// plainPages returns an element for each page of a file, nil unless the page is plain. An encrypted file gives none.
func plainPages(file io.ReadSeeker) (pages []*plainPage, err error) {
	defer recoverAsDamaged(&err)
	pdf, err := pdfcpu.Read(context.Background(), file, model.NewStatelessConfiguration())
	if err != nil {
		return nil, err
	}
	if err := pdf.EnsurePageCount(); err != nil || pdf.Encrypt != nil || pdf.PageCount > maxPages {
		return nil, err
	}
	for n := range pdf.PageCount {
		dict, _, inherited, err := pdf.PageDict(context.Background(), n+1, false)
		if err != nil {
			return nil, err
		}
		pages = append(pages, plainPicture(pdf, onlyObject(pdf, dict, inherited.Resources)))
	}
	return pages, nil
}

// onlyObject returns the one object that a page draws, or nil if the page may show anything else.
func onlyObject(pdf *model.Context, page, resources types.Dict) *types.StreamDict {
	if notes, err := pdf.DereferenceArray(page["Annots"]); err != nil || len(notes) > 0 {
		return nil
	}
	content, err := pdf.PageContent(page, 0)
	if err != nil {
		return nil
	}
	// None of these operators paints. Any other word, even of a comment or a string, ends the search.
	placing := []string{"q", "Q", "cm", "re", "W", "W*", "n", "ri"}
	var drawn []string
	previous := ""
	for word := range strings.FieldsSeq(string(content)) {
		_, notNumber := strconv.ParseFloat(word, 64)
		isName := word[0] == '/' && !strings.ContainsAny(word[1:], "/%()<>[]{}")
		switch {
		case word == "Do":
			drawn = append(drawn, strings.TrimPrefix(previous, "/"))
		case notNumber != nil && !isName && !slices.Contains(placing, word):
			return nil
		}
		previous = word
	}
	objects, err := pdf.DereferenceDict(resources["XObject"])
	if err != nil || len(drawn) != 1 {
		return nil
	}
	object, _, _ := pdf.DereferenceStreamDict(objects[drawn[0]]) // nil if it is no stream
	return object
}

// plainPicture returns where an object's picture is in the file. It returns nil if the object is no picture, or if a
// mask or another setting changes how the picture looks on the page.
func plainPicture(pdf *model.Context, object *types.StreamDict) *plainPage {
	if object == nil || len(object.FilterPipeline) != 1 || !greyOrRGB(pdf, object.Dict["ColorSpace"]) {
		return nil
	}
	if slices.ContainsFunc([]string{"Mask", "SMask", "Decode", "OC"}, object.HasEntry) {
		return nil
	}
	p := &plainPage{start: object.StreamOffset, length: int64(len(object.Raw))}
	switch packing := object.FilterPipeline[0]; packing.Name {
	case filter.DCT:
		config, err := jpeg.DecodeConfig(bytes.NewReader(object.Raw))
		// A PDF's CMYK is the negative of what the same data means as a JPEG file.
		if err == nil && config.ColorModel != color.CMYKModel && len(packing.DecodeParms) == 0 {
			p.width, p.height = config.Width, config.Height
			return p
		}
	case filter.CCITTFax:
		k, _ := packing.DecodeParms["K"].(types.Integer) // below 0 for Group 4
		columns, _ := packing.DecodeParms["Columns"].(types.Integer)
		rows, _ := object.Dict["Height"].(types.Integer)
		if k < 0 && columns > 0 && rows > 0 {
			p.width, p.height = int(columns), int(rows)
			p.fax = &ccitt.Options{Align: packing.DecodeParms["EncodedByteAlign"] == types.Boolean(true)}
			return p
		}
	}
	return nil
}

// greyOrRGB reports whether a colour space is plain grey or RGB, so that a picture's samples can be used as they are.
func greyOrRGB(pdf *model.Context, space types.Object) bool {
	space, _ = pdf.Dereference(space)
	if family, isArray := space.(types.Array); isArray && len(family) > 0 {
		space = family[0]
	}
	name, _ := space.(types.Name)
	return slices.Contains([]types.Name{"DeviceGray", "DeviceRGB", "CalGray", "CalRGB", "ICCBased"}, name)
}
