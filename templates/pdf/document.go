package pdf

import (
	"context"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/jung-kurt/gofpdf"

	"gametree/question/paper"
	"gametree/templates/face"
	"gametree/templates/layout"
)

// document is a PDF being drawn, in points from the top left of the page. It is a layout.Canvas. It
// writes its own page operators, since gofpdf's drawing calls format every number with Sprintf.
type document struct {
	pageSize
	spacing  spacing // of the cards that are being set
	sideways bool    // some figure has been turned sideways
	place    string  // names the question that is being laid out, as the start of an error message
	err      error   // of the first figure that fits no page

	file     *gofpdf.Fpdf
	embedded [face.Weights]bool // the fonts that the file has so far
	ops      []byte             // page operators that are yet to be handed to gofpdf
	state    state
	origin   layout.Point // of the figure that is being drawn
	steps    []step       // the recorded calls to gofpdf, if file is nil
}

// step is a call to gofpdf.
type step func(*gofpdf.Fpdf)

// do makes a call to gofpdf. A document with no file records the call, for WritePages to replay.
func (d *document) do(s step) {
	if d.file == nil {
		d.steps = append(d.steps, s)
	} else {
		s(d.file)
	}
}

// state is the PDF graphics and text state that the page's operators have set, kept so that none is set twice.
type state struct {
	pen    layout.Pen
	fill   layout.Grey
	size   float64
	weight face.Weight
	inText bool         // a text object is open
	cursor layout.Point // where the text object's last line started
}

type pageSize struct{ width, height float64 }

func sizeOf(size paper.PageSize) pageSize {
	if size == paper.Letter {
		return pageSize{612, 792}
	}
	return pageSize{595.28, 841.89}
}

func newDocument(size pageSize, title string) *document {
	file := gofpdf.NewCustom(&gofpdf.InitType{UnitStr: "pt", Size: gofpdf.SizeType{Wd: size.width, Ht: size.height}})
	// Sorted objects and a fixed date make the bytes repeatable.
	date := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	file.SetCatalogSort(true)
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
	return &document{pageSize: size, file: file}
}

// flush hands the operators so far to gofpdf.
func (d *document) flush() {
	d.endText()
	if len(d.ops) > 0 {
		ops := string(d.ops)
		d.do(func(f *gofpdf.Fpdf) { f.RawWriteStr(ops) })
		d.ops = d.ops[:0]
	}
}

func (d *document) newPage() {
	d.flush()
	d.do((*gofpdf.Fpdf).AddPage)
	d.ops, d.state = append(d.ops, "1 j 0 J 0 g\n"...), state{}
}

func (d *document) write(w io.Writer) error {
	if d.err != nil {
		return d.err
	}
	d.flush()
	return d.file.Output(w)
}

// writePapers calls add, and then progress unless it is nil, for each i below papers. It then writes the file. If ctx
// is done first, it writes nothing.
func (d *document) writePapers(ctx context.Context, w io.Writer, papers int, progress func(), add func(i int)) error {
	for i := range papers {
		if err := ctx.Err(); err != nil {
			return err
		}
		add(i)
		if progress != nil {
			progress()
		}
	}
	return d.write(w)
}

// appendNumbers appends numbers to two decimals, each followed by a space.
func appendNumbers(dst []byte, numbers ...float64) []byte {
	for _, number := range numbers {
		hundredths := int64(math.Round(number * 100))
		if hundredths < 0 {
			dst, hundredths = append(dst, '-'), -hundredths
		}
		dst = strconv.AppendInt(dst, hundredths/100, 10)
		rest := byte(hundredths % 100)
		if rest%10 != 0 {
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
	d.ops = append(appendNumbers(d.ops, pen.Width), "w "...)
	d.ops = append(appendNumbers(d.ops, float64(pen.Grey)), "G ["...)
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

// fromCorner converts x, y from the page's top left to PDF's coordinates, from the bottom left. It rounds to a tenth of
// a point, which is finer than a printer's dot.
func (d *document) fromCorner(x, y float64) layout.Point {
	return layout.Point{X: math.Floor(10*x+0.5) / 10, Y: math.Floor(10*(d.height-y)+0.5) / 10}
}

func (d *document) endText() {
	if d.state.inText {
		d.ops, d.state.inText = append(d.ops, "ET\n"...), false
	}
}

// operate appends points and then a PDF path operator to the page. The points are relative to d.origin.
func (d *document) operate(operator string, points ...layout.Point) {
	d.endText()
	for _, p := range points {
		p = d.fromCorner(d.origin.X+p.X, d.origin.Y+p.Y)
		d.ops = appendNumbers(d.ops, p.X, p.Y)
	}
	d.ops = append(d.ops, operator...)
}

func (d *document) path(points []layout.Point) {
	d.operate("m ", points[0])
	for _, p := range points[1:] {
		d.operate("l ", p)
	}
}

// paint sets a pen and a fill, and returns the operator that paints a closed path with them.
func (d *document) paint(pen layout.Pen, fill layout.Grey) string {
	d.setFill(fill)
	if pen.Width == 0 {
		return "f\n"
	}
	d.setPen(pen)
	return "b\n"
}

func (d *document) Line(points []layout.Point, pen layout.Pen) {
	d.setPen(pen)
	d.path(points)
	d.operate("S\n")
}

func (d *document) Polygon(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	paint := d.paint(pen, fill)
	if isBox(points) { // half of a figure's shapes are boxes, and "re" takes a third of a path's bytes
		d.operate("", points[0])
		d.ops = append(appendNumbers(d.ops, points[2].X-points[0].X, points[0].Y-points[2].Y), "re "...)
	} else {
		d.path(points)
	}
	d.operate(paint)
}

func isBox(p []layout.Point) bool { return len(p) == 4 && p[0].Y == p[1].Y && p[1].X == p[2].X }

// Circle implements layout.SheetCanvas, with a Bézier curve for each quarter.
func (d *document) Circle(centre layout.Point, radius float64, pen layout.Pen, fill layout.Grey) {
	const bulge = 0.5523 // how far along the tangent a quarter's control points lie
	at := func(dx, dy float64) layout.Point { return layout.Point{X: centre.X + dx, Y: centre.Y + dy} }
	paint, dx, dy := d.paint(pen, fill), radius, 0.0
	d.operate("m ", at(dx, dy))
	for range 4 {
		d.operate("c ", at(dx-bulge*dy, dy+bulge*dx), at(bulge*dx-dy, dx+bulge*dy), at(-dy, dx))
		dx, dy = -dy, dx
	}
	d.operate(paint)
}

func (d *document) Label(at layout.Point, text string, font layout.Font) {
	text, _ = Printable(text)
	d.text(d.origin.X+at.X-textWidth(text, font)/2, d.origin.Y+at.Y, text, font)
}

// drawFigure draws a figure in the middle of a span, with its top at y.
func (d *document) drawFigure(f layout.Figure, plan *layout.Plan, in span, y float64) {
	d.origin = layout.Point{X: in.x + (in.width-plan.Width)/2, Y: y}
	plan.Draw(f, d)
	d.origin = layout.Point{}
}

// rule draws a horizontal line.
func (d *document) rule(in span, y float64, pen layout.Pen) {
	d.Line([]layout.Point{{X: in.x, Y: y}, {X: in.end(), Y: y}}, pen)
}

func (d *document) box(in span, y, height float64, pen layout.Pen, fill layout.Grey) {
	d.Polygon(layout.Box{X: in.x, Y: y, Width: in.width, Height: height}.Corners(), pen, fill)
}

// useFont sets a font and its shade, unless they are set already.
func (d *document) useFont(font layout.Font) {
	d.setFill(font.Grey)
	if font.Size == d.state.size && font.Weight == d.state.weight {
		return
	}
	subset := subsets[font.Weight]()
	if !d.embedded[font.Weight] {
		d.do(func(f *gofpdf.Fpdf) { f.AddFontFromBytes(subset.name, "", subset.definition, subset.compressed) })
		d.embedded[font.Weight] = true
	}
	d.flush()
	d.do(func(f *gofpdf.Fpdf) { f.SetFont(subset.name, "", font.Size) })
	d.state.size, d.state.weight = font.Size, font.Weight
}

// text draws text that starts at x on the baseline y. The text must hold only characters that Printable keeps.
func (d *document) text(x, y float64, text string, font layout.Font) {
	if text == "" {
		return
	}
	d.useFont(font)
	plain, rest := splitPlain(text)
	if plain != "" {
		if !d.state.inText {
			d.ops, d.state.inText, d.state.cursor = append(d.ops, "BT\n"...), true, layout.Point{}
		}
		// Each line is positioned relative to the previous line. The offsets repeat, so they compress well.
		at := d.fromCorner(x, y)
		d.ops = append(appendNumbers(d.ops, at.X-d.state.cursor.X, at.Y-d.state.cursor.Y), "Td"...)
		d.ops = append(appendLiteral(d.ops, plain), "Tj\n"...)
		d.state.cursor = at
	}
	if rest != "" {
		d.endText()
		shaped := outline(rest, font.Weight)
		d.ops = appendOutlined(d.ops, rest, shaped, x+font.Width(plain), d.height-y, font.Size)
	}
}

// slanted sets text as the font's italic would look, without embedding another font.
func (d *document) slanted(x, y float64, text string, font layout.Font) {
	const slant = 0.21
	d.useFont(font) // before the operator q (save state), since Q (restore) undoes what is set after it
	d.endText()
	d.ops = append(appendNumbers(append(d.ops, "q "...), 1, 0, slant, 1, -slant*(d.height-y), 0), "cm\n"...)
	d.text(x, y, text, font)
	d.endText()
	d.ops = append(d.ops, "Q\n"...)
}

// splitPlain splits a line into a start that the 8-bit fonts can set, and a rest that needs shaping. The split falls
// at a " · " between fields, so that a paper id before a name in another script stays plain text.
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
