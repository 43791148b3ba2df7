// Package pdf renders worksheets, keys, slides, feedback and class reports. It
// is the only package that knows gofpdf.
package pdf

import (
	"bytes"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/jung-kurt/gofpdf"

	"gametree/question"
	"gametree/templates/face"
	"gametree/templates/layout"
)

// document is a PDF being drawn, in points from the top left of the page. It
// writes its own page operators, since gofpdf's drawing calls format every number with Sprintf.
type document struct {
	file          *gofpdf.Fpdf
	width, height float64
	fonts         [2]subset // by weight
	ops           []byte    // of the page in hand
	packed        []byte    // space for compressing them
	lengths       []int     // of the compressed pages
	state         state
}

// state is what the page's operators have set so far.
type state struct {
	pen    layout.Pen
	fill   layout.Grey
	size   float64
	weight face.Weight
}

func pageSize(size question.PageSize) (width, height float64) {
	if size == question.Letter {
		return 612, 792
	}
	return 595.28, 841.89
}

func newDocument(width, height float64, title string) *document {
	file := gofpdf.NewCustom(&gofpdf.InitType{UnitStr: "pt", Size: gofpdf.SizeType{Wd: width, Ht: height}})
	// Sorted objects and a fixed date make the bytes repeatable.
	date := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	file.SetCatalogSort(true)
	file.SetCompression(false) // see compress.go
	file.SetCreationDate(date)
	file.SetModificationDate(date)
	file.SetAutoPageBreak(false, 0)
	file.SetCreator("gametree", false)
	// gofpdf cannot encode a character above U+FFFF.
	file.SetTitle(strings.Map(func(r rune) rune {
		if r > 0xFFFF || r < ' ' {
			return -1
		}
		return r
	}, title), true)
	d := &document{file: file, width: width, height: height, fonts: subsets()}
	for _, font := range d.fonts {
		font.addTo(file)
	}
	return d
}

// flush hands a finished page to gofpdf.
func (d *document) flush() {
	if len(d.ops) > 0 {
		d.packed = appendCompressed(append(d.packed[:0], marker...), d.ops)
		d.file.RawWriteStr(string(d.packed))
		d.ops, d.lengths = d.ops[:0], append(d.lengths, len(d.packed)-len(marker))
	}
}

func (d *document) newPage() {
	d.flush()
	d.file.AddPage()
	d.ops, d.state = append(d.ops, "1 j 0 J 0 g\n"...), state{}
}

func (d *document) write(w io.Writer) error {
	d.flush()
	var out bytes.Buffer
	if err := d.file.Output(&out); err != nil {
		return err
	}
	relabel(out.Bytes(), d.lengths)
	_, err := out.WriteTo(w)
	return err
}

// appendNumbers appends numbers to two decimals, each followed by a space.
func appendNumbers(dst []byte, numbers ...float64) []byte {
	for _, number := range numbers {
		hundredths := int64(math.Round(number * 100))
		if hundredths < 0 {
			dst, hundredths = append(dst, '-'), -hundredths
		}
		dst = strconv.AppendInt(dst, hundredths/100, 10)
		if rest := byte(hundredths % 100); rest%10 != 0 {
			dst = append(dst, '.', '0'+rest/10, '0'+rest%10)
		} else if rest != 0 {
			dst = append(dst, '.', '0'+rest/10)
		}
		dst = append(dst, ' ')
	}
	return dst
}

func (d *document) setPen(pen layout.Pen) {
	if pen == d.state.pen {
		return
	}
	d.state.pen = pen
	d.ops = append(appendNumbers(append(appendNumbers(d.ops, pen.Width), "w "...), float64(pen.Grey)), "G ["...)
	if pen.Dash > 0 {
		d.ops = appendNumbers(d.ops, pen.Dash)
	}
	d.ops = append(d.ops, "] 0 d\n"...)
}

func (d *document) setFill(grey layout.Grey) {
	if grey != d.state.fill {
		d.state.fill, d.ops = grey, append(appendNumbers(d.ops, float64(grey)), "g\n"...)
	}
}

// place appends a point to a tenth of a point, which is finer than a printer's dot.
func (d *document) place(x, y float64) {
	d.ops = appendNumbers(d.ops, math.Round(10*x)/10, math.Round(10*(d.height-y))/10)
}

func (d *document) trace(origin layout.Point, points []layout.Point, paint string) {
	operator := "m "
	for _, p := range points {
		d.place(origin.X+p.X, origin.Y+p.Y)
		d.ops, operator = append(d.ops, operator...), "l "
	}
	d.ops = append(d.ops, paint...)
}

// canvas draws a figure whose top left corner is at origin.
type canvas struct {
	*document
	origin layout.Point
}

func (c canvas) Line(points []layout.Point, pen layout.Pen) {
	c.setPen(pen)
	c.trace(c.origin, points, "S\n")
}

func (c canvas) Polygon(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	paint := "f\n"
	if c.setFill(fill); pen.Width > 0 {
		c.setPen(pen)
		paint = "b\n"
	}
	c.trace(c.origin, points, paint)
}

func (c canvas) Label(at layout.Point, text string, font layout.Font) {
	text, _ = Printable(text)
	c.text(c.origin.X+at.X-textWidth(text, font)/2, c.origin.Y+at.Y, text, font)
}

// rule draws a level line.
func (d *document) rule(x, y, length float64, pen layout.Pen) {
	canvas{document: d}.Line([]layout.Point{{X: x, Y: y}, {X: x + length, Y: y}}, pen)
}

func (d *document) box(b layout.Box, pen layout.Pen, fill layout.Grey) {
	canvas{document: d}.Polygon(b.Corners(), pen, fill)
}

// text sets printable text from a point on its baseline.
func (d *document) text(x, y float64, text string, font layout.Font) {
	if text == "" {
		return
	}
	d.setFill(font.Grey)
	if font.Size != d.state.size || font.Weight != d.state.weight {
		d.ops = append(appendNumbers(append(d.ops, d.fonts[font.Weight].resource...), font.Size), "Tf\n"...)
		d.state.size, d.state.weight = font.Size, font.Weight
	}
	plain, rest := splitPlain(text)
	if plain != "" {
		d.ops = append(d.ops, "BT "...)
		d.place(x, y)
		d.ops = append(appendLiteral(append(d.ops, "Td"...), plain), "Tj ET\n"...)
	}
	if rest != "" {
		d.ops = appendOutlined(d.ops, rest, outline(rest, font.Weight), x+font.Width(plain), d.height-y, font.Size)
	}
}

// splitPlain returns the start of a line that needs no shaping: all of it, or the
// joined fields, such as a paper id and a roll number, before the first that does.
func splitPlain(text string) (plain, rest string) {
	const joint = " · "
	foreign := strings.IndexFunc(text, func(r rune) bool { _, ok := code(r); return !ok })
	if foreign < 0 {
		return text, ""
	}
	if end := strings.LastIndex(text[:foreign], joint); end >= 0 {
		return text[:end+len(joint)], text[end+len(joint):]
	}
	return "", text
}

// textRight sets text that ends at x.
func (d *document) textRight(x, y float64, text string, font layout.Font) {
	d.text(x-textWidth(text, font), y, text, font)
}

func textWidth(text string, font layout.Font) float64 {
	plain, rest := splitPlain(text)
	if rest == "" {
		return font.Width(plain)
	}
	return font.Width(plain) + outline(rest, font.Weight).width*font.Size
}
