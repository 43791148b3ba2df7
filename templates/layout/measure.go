package layout

import (
	"slices"

	"gametree/templates/face"
	"gametree/tree"
)

// part is one of the pieces that a node is drawn with. The parts follow each other along the node's edge: down the
// page, or across the page in a tree that is turned sideways.
type part uint8

const (
	tagPart   part = iota // the move or probability, which lies on the edge itself if it can
	boxPart               // the window
	namePart              // a name that the glyph has no room for
	glyphPart             // the node's own shape: a triangle, a circle, a game's position or a framed leaf value
	notePart              // an inner node's estimate, or the value of a leaf that is a position
	footPart              // an inner node's value, or a leaf's label
	partCount
)

// The smallest sizes, in points. A figure is scaled up where there is room, and never down.
const (
	smallType   = 7.0
	leafType    = 8.0
	lineHeight  = 7.4
	glyphWidth  = 20.0
	glyphHeight = 17.0
	longestName = 14.0 // the width of the widest name that fits inside a glyph

	// A box for the student to write in holds a signed number of two digits in handwriting.
	blankWidth  = 23.0
	blankHeight = 13.0
)

var (
	smallFont = Font{Size: smallType}
	boldFont  = Font{Size: smallType, Weight: face.Bold}
	valueFont = Font{Size: leafType, Weight: face.Bold}
)

// extent is a size in the tree's own directions: across the siblings, and along the edges from root to leaf.
type extent struct{ across, along float64 }

// sizes holds the size of each part of a node.
type sizes [partCount]extent

func (s style) turn(width, height float64) extent {
	if s.sideways {
		return extent{height, width}
	}
	return extent{width, height}
}

func (s style) leafFont() Font {
	if s.dense {
		return smallFont
	}
	return Font{Size: leafType}
}

func (s style) nameFont() Font {
	if s.dense {
		return Font{Size: smallType, Weight: face.Name}
	}
	return Font{Size: 8, Weight: face.Name}
}

// clearance returns the least space between neighbouring nodes of a level, in points.
func (s style) clearance() float64 {
	if s.dense {
		return 0
	}
	return 0.8
}

func tagSize(text string) (width, height float64) { return smallFont.Width(text) + 2, lineHeight + 0.6 }

func widest(font Font, texts ...string) float64 {
	width := 0.0
	for _, text := range texts {
		width = max(width, font.Width(text))
	}
	return width
}

// measurer measures the nodes of a figure in one style.
type measurer struct {
	Figure
	style
	leafWidth    float64 // of the widest leaf value, so that all leaves are equally wide
	boxWidth     float64 // of the widest α or β at any step of an animated figure; else 0
	valueWidth   float64 // of the widest value at any step of an animated figure; else 0
	namesOutside bool
}

// newMeasurer works out the widths that are the same in every style.
func newMeasurer(f Figure) measurer {
	boxLines, values := f.allStepTexts()
	return measurer{Figure: f, boxWidth: widest(smallFont, boxLines...), valueWidth: widest(valueFont, values...)}
}

func (r measurer) measure(s style) []sizes {
	f, t := r.Figure, r.Tree
	r.style, r.namesOutside = s, t.HasPositions()
	for leaf := range tree.LeafID(len(t.Leaves)) {
		r.leafWidth = max(r.leafWidth, s.leafFont().Width(t.LeafText(leaf)))
	}
	if t.Named() && !r.namesOutside {
		isLong := func(id tree.NodeID) bool { return s.nameFont().Width(f.Name(id)) > longestName }
		r.namesOutside = slices.ContainsFunc(t.Inner, isLong)
	}
	all := make([]sizes, len(t.Nodes))
	for i := range all {
		id := tree.NodeID(i)
		if t.Nodes[id].Type == tree.Leaf {
			all[id] = r.leaf(id)
		} else {
			all[id] = r.inner(id)
		}
		if t.HasPositions() {
			all[id][glyphPart] = s.turn(positionSize(t.Position(id)))
		}
		if !s.tagsInRow {
			continue
		}
		if tag := f.Tag(id); tag != "" {
			all[id][tagPart] = s.turn(tagSize(tag))
		}
	}
	return all
}

func (r measurer) leaf(id tree.NodeID) sizes {
	var size sizes
	width := max(r.leafWidth+3, 11)
	switch { // sideways, the height of a leaf is what limits a tree
	case r.dense:
		size[glyphPart] = r.turn(width, lineHeight)
	case r.sideways:
		size[glyphPart] = r.turn(width, leafType+0.6)
	default:
		size[glyphPart] = r.turn(width, 11.5)
	}
	if r.Tree.HasPositions() {
		size[notePart] = r.turn(width+2, leafType+2)
	}
	size[footPart] = r.turn(smallFont.Width(r.Name(id)), lineHeight)
	size[footPart].along += 2.5
	return size
}

func (r measurer) inner(id tree.NodeID) sizes {
	var size sizes
	node := &r.Styles[id]
	name, height := r.nameFont().Width(r.Name(id)), glyphHeight
	if r.dense {
		height = 14
	}
	if r.namesOutside {
		size[namePart] = r.turn(name+2, r.nameFont().Size+3)
		name = 0
	}
	size[glyphPart] = r.turn(max(glyphWidth, 2.1*name), height)
	if estimate := r.estimate(id); estimate != "" {
		size[notePart] = r.turn(smallFont.Width(estimate)+3, lineHeight+2)
	}

	switch box := max(r.boxWidth, widest(smallFont, node.Box[:]...)); {
	case r.noBoxes:
	case node.Blank&AtBox != 0:
		size[boxPart] = r.turn(blankWidth+8, 2*blankHeight-2)
	case box > 0:
		size[boxPart] = r.turn(box+3, 2*lineHeight+1.6)
	}
	switch value := max(r.valueWidth, valueFont.Width(node.Value)); {
	case r.noValues:
	case node.Blank&AtValue != 0:
		size[footPart] = r.turn(r.blankValueWidth(), blankHeight)
	case value > 0:
		size[footPart] = r.turn(value+3, leafType+2)
	}
	return size
}

// blankValueWidth returns the width of the box in which a student writes a node's value. It allows for handwriting 1.5
// times as wide as the printed leaf values or, in a tree with chance nodes, for decimals.
func (r measurer) blankValueWidth() float64 {
	if r.Tree.HasChance {
		return 1.4 * blankWidth
	}
	return max(blankWidth, 1.5*r.leafWidth)
}

// estimate returns the text of an inner node's estimate, such as "est. 4", or "" if the tree gives the node none.
func (f Figure) estimate(id tree.NodeID) string {
	value, has := f.Tree.Estimate(id)
	if !has {
		return ""
	}
	return "est. " + value.Display()
}
