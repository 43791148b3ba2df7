package layout

import (
	"fmt"
	"math"

	"gametree/solver"
	"gametree/templates/face"
	"gametree/tree"
)

// A node is a row of parts along its edge: a tag (where it does not fit on the
// edge itself), the window, the glyph, and the value or the leaf's label. The
// row runs down the page, or across it for a tree that is turned sideways.
type part uint8

const (
	tagPart part = iota
	windowPart
	glyphPart
	footPart
	partCount
)

// The smallest sizes, in points. A figure is scaled up where there is room, and never down.
const (
	smallType   = 7.0
	leafType    = 8.0
	lineHeight  = 7.4
	glyphWidth  = 20.0
	glyphHeight = 17.0
	clearance   = 0.8  // between neighbours
	leastGap    = 11.0 // between levels
)

var (
	smallFont = Font{Size: smallType}
	boldFont  = Font{Size: smallType, Weight: face.Bold}
	valueFont = Font{Size: leafType, Weight: face.Bold}
)

// Room is the space that a figure may take.
type Room struct {
	Width, Height float64
	Zoom          float64 // how far the figure may be scaled up
	Touch         bool    // set the leaves of a sideways tree far enough apart for a finger
}

// Screen is the room of a picture that is not tied to a page.
var Screen = Room{Width: 900, Height: 2600, Zoom: 1.6}

// Plan is where each part of a figure goes.
type Plan struct {
	Width, Height float64
	Sideways      bool
	Windows       bool // false if they had to be left out
	Nodes         []Place

	scale  float64
	levels []Point // where each level's name goes
}

// Place is where one node goes.
type Place struct {
	parts [partCount]Box
	// Edge runs from the parent to the node's glyph. It is empty for the root.
	Edge []Point
}

// Glyph returns the box of the node's triangle, circle or leaf value.
func (p *Place) Glyph() Box { return p.parts[glyphPart] }

// Foot returns the box of the node's value, or of the leaf's label.
func (p *Place) Foot() Box { return p.parts[footPart] }

// TooLargeError refuses a tree that cannot be drawn legibly.
type TooLargeError struct{ Leaves, Depth int }

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("this tree (leaves: %d, plies: %d) does not fit in type of 7 pt, the smallest that is legible; "+
		"trees of up to 64 leaves and 8 plies do, with short values", e.Leaves, e.Depth)
}

// style is one way to arrange a figure.
type style struct{ sideways, tagsInRow, windows bool }

// Fit lays a figure out within the room: upright if it can, else sideways, and
// as a last resort without its windows.
func Fit(f Figure, room Room) (*Plan, error) {
	for _, windows := range [...]bool{true, false} {
		for _, s := range [...]style{{false, false, windows}, {false, true, windows}, {true, false, windows}, {true, true, windows}} {
			// A quick refusal, since a typed tree can have a million nodes.
			if float64(len(f.Tree.Leaves))*smallType > math.Max(room.Width, room.Height) {
				break
			}
			if plan := arrange(f, room, s); plan != nil {
				return plan, nil
			}
		}
	}
	return nil, &TooLargeError{len(f.Tree.Leaves), f.Tree.Depth}
}

// extent is a size in the tree's own directions.
type extent struct{ across, along float64 }

func (s style) turn(width, height float64) extent {
	if s.sideways {
		return extent{height, width}
	}
	return extent{width, height}
}

// box returns the box of a size whose middle is at across and whose start is at along.
func (s style) box(across, along float64, size extent) Box {
	if s.sideways {
		return Box{along, across - size.across/2, size.along, size.across}
	}
	return Box{across - size.across/2, along, size.across, size.along}
}

func (s style) point(across, along float64) Point { return s.box(across, along, extent{}).Centre() }

func windowLines(w *solver.Window) [2]string {
	return [2]string{"α=" + w.Alpha.Display(), "β=" + w.Beta.Display()}
}

func tagSize(text string) (width, height float64) { return smallFont.Width(text) + 2, lineHeight + 0.6 }

// measure returns the size of each part of each node.
func measure(f Figure, s style) [][partCount]extent {
	t := f.Tree
	widest := smallFont.Width(tree.NegInf.Display())
	leafWidth := 0.0
	for leaf := range tree.LeafID(len(t.Leaves)) {
		leafWidth = math.Max(leafWidth, Font{Size: leafType}.Width(t.LeafText(leaf)))
		widest = math.Max(widest, smallFont.Width(t.LeafText(leaf)))
	}
	sizes := make([][partCount]extent, len(t.Nodes))
	for id := range sizes {
		n, look, size := &t.Nodes[id], &f.Looks[id], &sizes[id]
		if tag := f.Tag(tree.NodeID(id)); tag != "" && s.tagsInRow {
			size[tagPart] = s.turn(tagSize(tag))
		}
		if n.Type == tree.Leaf {
			// Sideways, the height of a leaf is what limits a tree.
			size[glyphPart] = s.turn(math.Max(leafWidth+2.6, 11), 11.5)
			if s.sideways {
				size[glyphPart].across = leafType + 0.2
			}
			size[footPart] = s.turn(smallFont.Width(f.Name(tree.NodeID(id))), lineHeight)
			size[footPart].along += 2.5
			continue
		}
		size[glyphPart] = s.turn(math.Max(glyphWidth, 1.9*smallFont.Width(t.Label(tree.NodeID(id)))), glyphHeight)
		window, value := 0.0, valueFont.Width(look.Value)
		if look.Window != nil {
			lines := windowLines(look.Window)
			window = math.Max(smallFont.Width(lines[0]), smallFont.Width(lines[1]))
		}
		if f.Steady && !t.HasChance {
			window, value = smallFont.Width("α=")+widest, valueFont.Width("≥ ")+math.Max(leafWidth*1.05, 9)
		}
		if window > 0 && s.windows {
			size[windowPart] = s.turn(window+3, 2*lineHeight+1.6)
		}
		if value > 0 {
			size[footPart] = s.turn(value+3, leafType+2)
		}
	}
	return sizes
}

// band is the space along the tree that one level takes, before and from its glyphs.
type band struct{ tag, window, rest float64 }

func (b band) length() float64 { return b.tag + b.window + b.rest }

// arrange lays the figure out in one style, or returns nil if it does not fit.
func arrange(f Figure, room Room, s style) *Plan {
	const partGap = 1.5
	t, sizes := f.Tree, measure(f, s)
	needs, bands := make([]float64, len(t.Nodes)), make([]band, t.Depth+1)
	lead := func(size extent) float64 { return size.along + math.Min(size.along, partGap) }
	for id, size := range sizes {
		for _, part := range size {
			needs[id] = math.Max(needs[id], part.across+clearance)
		}
		b := &bands[t.Nodes[id].Depth]
		b.tag, b.window = math.Max(b.tag, lead(size[tagPart])), math.Max(b.window, lead(size[windowPart]))
		b.rest = math.Max(b.rest, size[glyphPart].along+size[footPart].along)
	}
	solid := 0.0
	for _, b := range bands {
		solid += b.length()
	}
	gutter := s.turn(boldFont.Width("MAX")+4, lineHeight+3).across
	if t.HasChance && !s.sideways {
		gutter = boldFont.Width("chance") + 4
	}

	// Scale up as far as both directions allow, then spend what is left on space.
	const margin = 1.0
	avail := s.turn(room.Width-2*margin, room.Height-2*margin)
	_, tight := Spread(t.Shape, needs, 0)
	gaps := float64(t.Depth)
	if gutter+tight > avail.across || solid+leastGap*gaps > avail.along {
		return nil
	}
	scale := math.Max(1, min(room.Zoom, avail.across/(gutter+1.25*tight), avail.along/(solid+2*leastGap*gaps)))
	across := avail.across/scale - gutter
	familyGap := math.Min(7, 0.6*(across-tight)/float64(len(t.Inner)+len(t.Leaves)/4))
	centres, span := Spread(t.Shape, needs, familyGap)
	if span > across {
		centres, span = Spread(t.Shape, needs, 0)
	}
	stretch := 1.5
	if s.sideways && room.Touch {
		stretch = 2 / scale
	} else if s.sideways {
		stretch = 1.15
	}
	stretch = math.Min(across/span, math.Max(stretch, 1))

	plan := &Plan{Sideways: s.sideways, Nodes: make([]Place, len(t.Nodes)), scale: scale, Windows: s.windows}
	starts := s.levelStarts(f, bands, centres, stretch, avail.along/scale-solid)
	for depth, b := range bands {
		middle := starts[depth] + b.tag + b.window + s.turn(glyphWidth, glyphHeight).along/2
		plan.levels = append(plan.levels, s.point((gutter-3)/2, middle))
	}
	for id, size := range sizes {
		n, place := &t.Nodes[id], &plan.Nodes[id]
		b, start, centre := bands[n.Depth], starts[n.Depth], gutter+centres[id]*stretch
		glyph := start + b.tag + b.window
		for i, along := range [partCount]float64{start, glyph - lead(size[windowPart]), glyph, glyph + size[glyphPart].along} {
			place.parts[i] = s.box(centre, along, size[i])
		}
		if n.Parent != tree.NoNode {
			above, parent := bands[n.Depth-1], gutter+centres[n.Parent]*stretch
			foot := starts[n.Depth-1] + above.tag + above.window + sizes[n.Parent][glyphPart].along + sizes[n.Parent][footPart].along
			// An edge slants only between the bands, where there is nothing to run into.
			place.Edge = []Point{s.point(parent, foot), s.point(parent, starts[n.Depth-1]+above.length()), s.point(centre, start), s.point(centre, glyph)}
		}
	}
	if !s.tagsInRow && !plan.tagEdges(f) {
		return nil
	}
	whole := s.box(0, 0, extent{gutter + span*stretch, starts[t.Depth] + bands[t.Depth].length()})
	plan.enlarge(margin)
	plan.Width, plan.Height = whole.Width*scale+2*margin, whole.Height*scale+2*margin
	return plan
}

// levelStarts returns where each level's band starts. The gap above a level
// grows with how far its edges fan out, within the spare length.
func (s style) levelStarts(f Figure, bands []band, centres []float64, stretch, spare float64) []float64 {
	base, slope, most := 5.0, 0.14, 26.0
	if s.sideways { // a page has width to spare
		base, slope, most = 18, 0.4, 100
	}
	extra, total := make([]float64, len(bands)), 0.0
	for id, n := range f.Tree.Nodes[1:] {
		wish := math.Min(base+slope*stretch*math.Abs(centres[id+1]-centres[n.Parent]), most)
		if f.Tag(tree.NodeID(id+1)) != "" {
			wish = math.Max(wish, 15)
		}
		if wish > extra[n.Depth] {
			total += wish - extra[n.Depth]
			extra[n.Depth] = wish
		}
	}
	share := math.Min(1, (spare-leastGap*float64(len(bands)-1))/total)
	starts := make([]float64, len(bands))
	for depth := 1; depth < len(bands); depth++ {
		starts[depth] = starts[depth-1] + bands[depth-1].length() + leastGap + share*extra[depth]
	}
	return starts
}

// Along returns the point that far along the slanted part of the node's edge, from 0 to 1.
func (p *Place) Along(share float64) Point {
	from, to := p.Edge[1], p.Edge[2]
	return Point{from.X + share*(to.X-from.X), from.Y + share*(to.Y-from.Y)}
}

// tagEdges puts each tag on its edge. It reports false if one would touch another edge or tag.
func (p *Plan) tagEdges(f Figure) bool {
	for id := range p.Nodes {
		text := f.Tag(tree.NodeID(id))
		if text == "" {
			continue
		}
		width, height := tagSize(text)
		at, edge := p.Nodes[id].Along(0.6), p.Nodes[id].Edge
		box := Box{at.X - width/2, at.Y - height/2, width, height}
		p.Nodes[id].parts[tagPart] = box
		if p.Sideways && box.X+width > edge[2].X || !p.Sideways && box.Y+height > edge[2].Y {
			return false
		}
		for other := 1; other < len(p.Nodes); other++ {
			if place := &p.Nodes[other]; other != id && (box.Crossed(place.Edge[1], place.Edge[2]) || other < id && box.Overlaps(place.parts[tagPart])) {
				return false
			}
		}
	}
	return true
}

// enlarge applies the plan's scale and a margin to all its places.
func (p *Plan) enlarge(margin float64) {
	move := func(points []Point) {
		for i := range points {
			points[i] = Point{points[i].X*p.scale + margin, points[i].Y*p.scale + margin}
		}
	}
	move(p.levels)
	for i := range p.Nodes {
		move(p.Nodes[i].Edge)
		for j, b := range p.Nodes[i].parts {
			p.Nodes[i].parts[j] = Box{b.X*p.scale + margin, b.Y*p.scale + margin, b.Width * p.scale, b.Height * p.scale}
		}
	}
}
