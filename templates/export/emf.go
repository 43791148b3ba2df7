package export

import (
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf16"

	"gametree/templates/face"
	"gametree/templates/layout"
)

// This file draws a figure as an Enhanced Metafile, Word's own vector format. The records
// and their fields are those of Microsoft's specification [MS-EMF].

// The types of record.
const (
	emfHeader      = 1
	emfEnd         = 14
	emfBackground  = 18
	emfTextAlign   = 22
	emfTextColour  = 24
	emfSelect      = 37
	emfCreateBrush = 39
	emfCreateFont  = 82
	emfText        = 84
	emfPolygon     = 86
	emfPolyline    = 87
	emfCreatePen   = 95
)

// emfUnitsPerInch is small enough for every position on a page to fit the 16 bits of a coordinate.
const emfUnitsPerInch = 1440

// metafile is a layout.Canvas that collects EMF records. A record's field is one int32, or two 16-bit values in one.
type metafile struct {
	data     []byte
	records  int32
	bounds   [4]int32
	objects  map[emfObject]int32 // the handle of each pen, brush and font
	selected map[int32]int32     // the handle in use, by the type of record that creates it
}

// emfObject is a pen, a brush or a font.
type emfObject struct {
	creator int32 // the type of record that creates it
	pen     layout.Pen
	fill    layout.Grey
	font    layout.Font
}

// drawEMF draws a figure by its plan, on white.
func drawEMF(f layout.Figure, plan *layout.Plan) []byte {
	const headerBytes, transparent, onBaseline = 88, 1, 24
	m := &metafile{
		data: make([]byte, headerBytes, 16<<10), bounds: [4]int32{0, 0, emfUnits(plan.Width), emfUnits(plan.Height)},
		objects: map[emfObject]int32{}, selected: map[int32]int32{},
	}
	m.record(emfBackground, transparent)
	m.record(emfTextAlign, onBaseline)
	m.Polygon(layout.Box{Width: plan.Width, Height: plan.Height}.Corners(), layout.Pen{}, layout.White)
	plan.Draw(f, m)
	m.record(emfEnd, 0, 16, 20) // no palette, and this record's size

	const signature, version = 0x464D4520, 0x10000
	inHundredthsOfMM := func(points float64) int32 { return int32(math.Round(points * 2540 / 72)) }
	header := metafile{data: m.data[:0]}
	header.record(emfHeader, append(m.bounds[:], 0, 0, inHundredthsOfMM(plan.Width), inHundredthsOfMM(plan.Height),
		signature, version, int32(len(m.data)), m.records+1, int32(len(m.objects)+1),
		0, 0, 0, // no description and no palette
		20*emfUnitsPerInch, 20*emfUnitsPerInch, 508, 508, // a device of 20 inches, whose pixel is the unit
	)...)
	return m.data
}

func emfUnits(points float64) int32 { return int32(math.Round(points * emfUnitsPerInch / 72)) }

func emfColour(g layout.Grey) int32 { return 0x010101 * int32(math.Round(255*float64(g))) }

// emfString returns text as UTF-16, two code units to a field.
func emfString(text []uint16) []int32 {
	fields := make([]int32, (len(text)+1)/2)
	for i, unit := range text {
		fields[i/2] |= int32(unit) << (16 * (i % 2))
	}
	return fields
}

func (m *metafile) record(sort int32, fields ...int32) {
	m.records++
	m.data = binary.LittleEndian.AppendUint32(m.data, uint32(sort))
	m.data = binary.LittleEndian.AppendUint32(m.data, uint32(8+4*len(fields)))
	for _, field := range fields {
		m.data = binary.LittleEndian.AppendUint32(m.data, uint32(field))
	}
}

// use makes a pen, a brush or a font the current one. It first writes the record that creates the object, if needed.
func (m *metafile) use(o emfObject) {
	if m.objects[o] == 0 {
		m.objects[o] = int32(len(m.objects) + 1)
		m.record(o.creator, append([]int32{m.objects[o]}, o.fields()...)...)
	}
	if m.selected[o.creator] == m.objects[o] {
		return
	}
	m.selected[o.creator] = m.objects[o]
	m.record(emfSelect, m.objects[o])
	if o.creator == emfCreateFont {
		m.record(emfTextColour, emfColour(o.font.Grey))
	}
}

// fields returns what follows the handle in the record that creates the object.
func (o emfObject) fields() []int32 {
	const geometric, flatEnds, noLine = 0x10000, 0x200, 5
	switch o.creator {
	case emfCreateBrush:
		return []int32{0, emfColour(o.fill), 0}
	case emfCreatePen:
		style := int32(geometric)
		if o.pen.Width == 0 {
			style |= noLine
		} else if o.pen.Dash > 0 {
			style |= flatEnds
		}
		return []int32{0, 0, 0, 0, style, max(1, emfUnits(o.pen.Width)), 0, emfColour(o.pen.Grey), 0, 0}
	}
	// Arial and Times New Roman have the same widths as the Liberation fonts that the layout measures.
	const defaultCharset, fontFields = 1 << 24, 80
	name, weight, italic := "Arial", int32(400), int32(0)
	if o.font.Weight != face.Regular {
		weight = 700
	}
	if o.font.Weight == face.Name {
		name, italic = "Times New Roman", 1
	}
	font := append([]int32{-emfUnits(o.font.Size), 0, 0, 0, weight, defaultCharset | italic, 0},
		emfString(utf16.Encode([]rune(name)))...)
	return append(font, make([]int32, fontFields-len(font))...)
}

func (m *metafile) shape(sort int32, points []layout.Point, pen layout.Pen) {
	m.use(emfObject{creator: emfCreatePen, pen: pen})
	fields := append(m.bounds[:], int32(len(points)))
	for _, p := range points {
		fields = append(fields, emfUnits(p.X)&0xFFFF|emfUnits(p.Y)<<16)
	}
	m.record(sort, fields...)
}

// Line implements layout.Canvas. It draws each dash by itself, since LibreOffice ignores a pen's pattern.
func (m *metafile) Line(points []layout.Point, pen layout.Pen) {
	if pen.Dash == 0 {
		m.shape(emfPolyline, points, pen)
		return
	}
	for i, from := range points[:len(points)-1] {
		dx, dy := points[i+1].X-from.X, points[i+1].Y-from.Y
		step := pen.Dash / math.Hypot(dx, dy)
		at := func(share float64) layout.Point { return layout.Point{X: from.X + share*dx, Y: from.Y + share*dy} }
		for start := 0.0; start < 1; start += 2 * step {
			m.shape(emfPolyline, []layout.Point{at(start), at(min(1, start+step))}, pen)
		}
	}
}

// Polygon implements layout.Canvas.
func (m *metafile) Polygon(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	m.use(emfObject{creator: emfCreateBrush, fill: fill})
	if pen.Dash == 0 {
		m.shape(emfPolygon, points, pen)
		return
	}
	m.shape(emfPolygon, points, layout.Pen{})
	m.Line(append(slices.Clip(points), points[0]), pen)
}

// Label implements layout.Canvas.
func (m *metafile) Label(at layout.Point, text string, font layout.Font) {
	const compatibleMode, textOffset = 1, 76
	if text == "" {
		return
	}
	m.use(emfObject{creator: emfCreateFont, font: font})
	units, scale := utf16.Encode([]rune(text)), int32(math.Float32bits(2540.0/emfUnitsPerInch))
	spelled := emfString(units)
	fields := append(m.bounds[:], compatibleMode, scale, scale, emfUnits(at.X-font.Width(text)/2), emfUnits(at.Y),
		int32(len(units)), textOffset, 0, 0, 0, -1, -1, // no options, and so no rectangle to clip to
		int32(textOffset+4*len(spelled)))
	fields = append(fields, spelled...)
	for _, unit := range units {
		fields = append(fields, emfUnits(font.Width(string(rune(unit)))))
	}
	m.record(emfText, fields...)
}
