package layout

import (
	"encoding/binary"
	"hash/crc32"
	"strconv"
	"strings"

	"gametree/question/paper"
)

// The frame is what every answer sheet has in common, on A4 and Letter alike: the markers,
// the code and the size of a bubble. Sheets that were printed must stay readable, so a change
// to anything in this file is a new version, beside this one. Lengths are millimetres.
const (
	frameVersion = 1

	FrameWidth  = 186.0 // between the centres of the outer markers
	FrameHeight = 252.0

	MarkerRadius = 3.5 // a marker is a black disc with a hole
	MarkerHole   = 1.4
	BubbleRadius = 2.3

	CodeBits = 80
)

// Markers returns the centres of the ten markers: four down the left side, four down the right side, and then the
// middles of the top and the bottom. The sides are spaced unevenly, to show which end is up.
func Markers() []Point {
	var markers []Point
	for _, x := range []float64{0, FrameWidth} {
		markers = append(markers, Point{x, 0}, Point{x, 70}, Point{x, 160}, Point{x, FrameHeight})
	}
	return append(markers, Point{FrameWidth / 2, 0}, Point{FrameWidth / 2, FrameHeight})
}

// CodeCell returns the rectangle that is printed black if the given bit of the Code is set. The code is printed twice:
// strip 0 is at the top of the page, and strip 1 at the bottom.
func CodeCell(strip, bit int) Box {
	const width, height, perHalf = 3.6, 2.8, CodeBits / 4
	column := bit / 2
	x := 10.5 + float64(column%perHalf)*width + float64(column/perHalf)*FrameWidth/2
	return Box{x, float64(strip)*FrameHeight + float64(bit%2-1)*height, width, height}
}

// Code says which page of which paper a sheet is. It is printed as black and white cells, for the scanner.
type Code struct {
	Exam  uint16
	Paper uint32
	Page  uint8 // from 0; the higher bits of a page past 255 are folded into Exam
}

// Code returns the code of a page, from 0, of a paper's sheet.
func (a *AnswerSheet) Code(paper paper.ID, page int) Code {
	number, err := strconv.ParseUint(string(paper), 36, 32)
	if err != nil { // an id that gametree did not make
		number = uint64(crc32.ChecksumIEEE([]byte(paper)))
	}
	return Code{a.Exam ^ uint16(page>>8), uint32(number), uint8(page)}
}

// PaperID returns the paper's id, which Paper holds as a number in base 36.
func (c Code) PaperID() paper.ID {
	return paper.ID(strings.ToUpper(strconv.FormatUint(uint64(c.Paper), 36)))
}

// Bits returns, for each CodeCell, whether it is black: 56 bits of the code, then 24 of its CRC-32 as a check.
func (c Code) Bits() (bits [CodeBits]bool) {
	data := binary.BigEndian.AppendUint16(nil, c.Exam)
	data = append(binary.BigEndian.AppendUint32(data, c.Paper), c.Page)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	for i := range bits {
		bits[i] = data[i/8]&(0x80>>(i%8)) != 0
	}
	return bits
}

// ParseCode returns the code that the bits spell, and false if their CRC does not match, as after a misread.
func ParseCode(bits [CodeBits]bool) (Code, bool) {
	var data [CodeBits / 8]byte
	for i, black := range bits {
		if black {
			data[i/8] |= 0x80 >> (i % 8)
		}
	}
	c := Code{binary.BigEndian.Uint16(data[:]), binary.BigEndian.Uint32(data[2:]), data[6]}
	return c, c.Bits() == bits
}
