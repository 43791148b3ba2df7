package pictures

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"image"
	"io"
	"os"
	"regexp"
	"sync"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
	"golang.org/x/image/ccitt"
)

// Most scanners write a page as one JPEG or CCITT picture and nothing else. Such a page
// is decoded here, straight from the file. Every other goes to the renderer, which reads
// any PDF but takes seconds to start.

// pdfPages has, for each page, its one picture, or nil if it has to be rendered.
type pdfPages struct {
	plain    []*plainPage
	renderer *renderer
}

// plainPage is where a page's picture lies in the file.
type plainPage struct {
	start, length int64
	fax           *fax // nil for a JPEG
}

// fax is the settings of a CCITT picture.
type fax struct {
	width, height int
	format        ccitt.SubFormat
	aligned       bool
}

func openPDF(file *os.File, size int64, r *renderer) (document, int, error) {
	if plain := plainPages(file, size); len(plain) > 0 {
		return pdfPages{plain, r}, len(plain), nil
	}
	count, err := r.count(file.Name())
	if err != nil {
		return nil, 0, err
	}
	return pdfPages{make([]*plainPage, count), r}, count, nil
}

func (p pdfPages) page(file *os.File, n int) (page, error) {
	render := func() (image.Image, error) { return p.renderer.render(file.Name(), n) }
	plain := p.plain[n]
	if plain == nil {
		return page{renderCost, render}, nil
	}
	if plain.fax == nil {
		return jpegPhoto.within(file, plain.start, plain.length)
	}
	return sized(plain.fax.width, plain.fax.height, 1, func() (image.Image, error) {
		img, err := plain.fax.decode(io.NewSectionReader(file, plain.start, plain.length))
		if err != nil { // the decoder is strict about how the data ends, and scanners are not
			return render()
		}
		return img, nil
	})
}

func (f *fax) decode(data io.Reader) (*image.Gray, error) {
	img := image.NewGray(image.Rect(0, 0, f.width, f.height))
	err := ccitt.DecodeIntoGray(img, bufio.NewReader(data), ccitt.MSB, f.format, &ccitt.Options{Align: f.aligned})
	return positive(img), err
}

// plainPages returns nothing for a file whose structure is not of the simplest.
func plainPages(file *os.File, size int64) []*plainPage {
	objects, root := readObjects(file, size)
	if root == nil {
		return nil
	}
	var pages []*plainPage
	visits := 0
	var walk func(node, resources types.Dict, depth int) bool
	walk = func(node, resources types.Dict, depth int) bool {
		visits++
		if node == nil || depth > 32 || visits > maxPages {
			return false
		}
		if own := objects.dict(node["Resources"]); own != nil {
			resources = own
		}
		kids, isBranch := objects.resolve(node["Kids"]).(types.Array)
		if !isBranch {
			pages = append(pages, objects.plainPage(node, resources))
		}
		for _, kid := range kids {
			if !walk(objects.dict(kid), resources, depth+1) {
				return false
			}
		}
		return true
	}
	if !walk(objects.dict(root["Pages"]), nil, 0) {
		return nil
	}
	return pages
}

// onePicture matches a page that places a picture, and adds at most the unseen text of its OCR.
var onePicture = sync.OnceValue(func() *regexp.Regexp {
	const placing = `(?:[-\d.\s]|q|Q|cm|re\s+W\*?\s+n|/[^\s/]+\s+(?:ri|gs))*`
	return regexp.MustCompile(`(?s)^` + placing + `/([^\s/]+)\s*Do` + placing + `(?:BT\s+3\s+Tr\s.*ET[\sQ]*)?$`)
})

func (o *objects) plainPage(node, resources types.Dict) *plainPage {
	notes, _ := o.resolve(node["Annots"]).(types.Array)
	content := o.content(node["Contents"])
	m := onePicture().FindSubmatch(content)
	if m == nil || len(notes) > 0 || bytes.Count(content, []byte(" Do")) > 1 {
		return nil
	}
	picture, start, length := o.stream(o.dict(resources["XObject"])[string(m[1])])
	if picture == nil || picture["Mask"] != nil || picture["SMask"] != nil {
		return nil
	}
	switch o.only(picture["Filter"]) {
	case types.Name("DCTDecode"):
		if picture["Decode"] == nil {
			return &plainPage{start, length, nil}
		}
	case types.Name("CCITTFaxDecode"):
		settings := o.dict(o.only(picture["DecodeParms"]))
		f := &fax{o.number(picture["Width"]), o.number(picture["Height"]), ccitt.Group4, false}
		f.aligned = o.resolve(settings["EncodedByteAlign"]) == types.Boolean(true)
		if o.number(settings["K"]) < 0 && o.number(settings["Columns"]) == f.width {
			return &plainPage{start, length, f}
		}
	}
	return nil
}

// content returns a page's instructions, or nothing if they are long or oddly packed.
func (o *objects) content(contents types.Object) []byte {
	const most = 1 << 20
	parts, isList := o.resolve(contents).(types.Array)
	if !isList {
		parts = types.Array{contents}
	}
	var all []byte
	for _, part := range parts {
		dict, start, length := o.stream(part)
		var r io.Reader = io.NewSectionReader(o.file, start, length)
		var err error
		if dict["Filter"] != nil {
			r, err = zlib.NewReader(r)
		}
		if dict == nil || err != nil {
			return nil
		}
		data, err := io.ReadAll(io.LimitReader(r, most))
		all = append(append(all, data...), '\n')
		if err != nil || len(all) > most {
			return nil
		}
	}
	return all
}
