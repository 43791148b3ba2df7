package layout

import (
	"math"

	"gametree/tree"
)

const (
	leastGap     = 11.0 // between levels, in points
	partGap      = 1.5  // between the parts of a node
	figureMargin = 1.0
)

// box returns the figure's rectangle for a node's part, scaled, and turned if the tree is sideways. The part's middle
// is at across and its start is at along, in the directions that extent describes.
func (a *arrangement) box(across, along float64, size extent) Box {
	across, along = (across-size.across/2)*a.scale+figureMargin, along*a.scale+figureMargin
	if a.sideways {
		return Box{along, across, size.along * a.scale, size.across * a.scale}
	}
	return Box{across, along, size.across * a.scale, size.along * a.scale}
}

func (a *arrangement) point(across, along float64) Point {
	return a.box(across, along, extent{}).Centre()
}

// spaced returns a part's length with the gap that follows it, or 0 if there is no such part.
func spaced(length float64) float64 { return length + min(length, partGap) }

// band is the length along the tree that one level takes, in three pieces: the edge tags, the parts before the glyphs,
// and the glyphs with the parts after them.
type band struct{ tag, lead, rest float64 }

func (b band) length() float64 { return b.tag + b.lead + b.rest }

// arrangement is a figure that is being laid out in one style.
type arrangement struct {
	Figure
	style
	viewport Viewport
	sizes    []sizes
	flat     int // in this many top levels an inner node is "flat": its parts stand side by side
	bands    []band
	needs    []float64 // the width that each node needs across the tree
	least    extent    // the size of the whole figure when it is packed tightly

	scale   float64
	gutter  float64   // the width, across the tree, that the levels' names (MAX, MIN) need
	indent  float64   // where the tree starts; less than gutter if a leaf can stand under a level's name
	centres []float64 // of the nodes, across the tree
	starts  []float64 // of the bands, along the tree
}

// arrange lays the figure out in one style, or returns nil if it does not fit.
func arrange(r measurer, viewport Viewport, s style) *Plan {
	f := r.Figure
	a := arrangement{Figure: f, style: s, viewport: viewport, sizes: r.measure(s)}
	for depth := range f.Tree.Depth {
		a.gutter = max(a.gutter, s.turn(boldFont.Width(f.LevelName(depth))+4, lineHeight+3).across)
	}
	space := s.turn(viewport.Width-2*figureMargin, viewport.Height-2*figureMargin)
	if a.scale = a.chooseFlatness(space); a.scale == 0 {
		return nil
	}
	// Spread the nodes and levels over the space that is left at this scale.
	span := a.spreadOut(space.across/a.scale - a.indent)
	corner := a.point(a.indent+span, a.spaceLevels(space.along/a.scale-a.least.along))
	plan := &Plan{
		Width: corner.X + figureMargin, Height: corner.Y + figureMargin, Nodes: a.places(),
		Sideways: s.sideways, Windows: !s.noBoxes, Values: !s.noValues, style: s, scale: a.scale,
	}
	for depth := range f.Tree.Depth {
		middle := a.glyphStart(depth) + a.turn(glyphWidth, glyphHeight).along/2
		plan.levels = append(plan.levels, a.point((a.gutter-3)/2, middle))
	}
	if !s.tagsInRow && !plan.tagEdges(f) {
		return nil
	}
	return plan
}

func (a *arrangement) isFlat(id tree.NodeID) bool {
	n := &a.Tree.Nodes[id]
	return int(n.Depth) < a.flat && n.Type != tree.Leaf
}

// chooseFlatness sets a.flat to as many levels as it can without making the figure much smaller, and packs the nodes.
// It returns the factor by which the figure can be enlarged in the space, or 0 if the figure does not fit.
func (a *arrangement) chooseFlatness(space extent) float64 {
	const muchSmaller = 0.85
	most := 0
	named := a.sizes[tree.Root][namePart].across > 0 // a name looks best at the side
	if named || a.viewport.Compact && !a.sideways {
		most = a.Tree.Depth
	}
	chosen, largest := most, 0.0
	for flat := most; flat >= 0 && largest < muchSmaller*max(1, a.viewport.Zoom); flat-- {
		if scale := a.pack(flat, space); muchSmaller*scale > largest {
			chosen, largest = flat, scale
		}
	}
	if largest > 0 && chosen != a.flat {
		a.pack(chosen, space)
	}
	return largest
}

// pack places the nodes as close together as possible, with the given number of flat levels. It returns the factor, at
// least 1, by which the figure can then be enlarged in the space, or 0 if the figure does not fit.
func (a *arrangement) pack(flat int, space extent) float64 {
	a.flat, a.indent = flat, 0
	a.needs = make([]float64, len(a.sizes))
	for id := range a.needs {
		a.needs[id] = a.need(tree.NodeID(id)) + a.clearance()
	}
	centres, tight := Spread(a.Tree.Shape, a.needs, 0)
	for id, n := range a.Tree.Nodes {
		if int(n.Depth) < a.Tree.Depth {
			a.indent = max(a.indent, a.gutter-(centres[id]-a.needs[id]/2))
		}
	}
	gaps := leastGap * float64(a.Tree.Depth)
	a.least = extent{tight, a.measureBands() + gaps}
	siblingGaps := 0.0
	if flat > 0 { // flat levels must leave a visible gap between groups of siblings
		siblingGaps = 2 * float64(len(a.Tree.Inner))
	}
	if a.indent+tight+siblingGaps > space.across || a.least.along > space.along {
		return 0
	}
	return max(1, min(a.viewport.Zoom, space.across/(a.indent+1.2*tight), space.along/(a.least.along+gaps)))
}

// need returns the width that a node takes across the tree.
func (a *arrangement) need(id tree.NodeID) float64 {
	size, need := &a.sizes[id], 0.0
	for _, part := range size {
		need = max(need, part.across)
	}
	if !a.isFlat(id) {
		return need
	}
	left := spaced(size[boxPart].across) + spaced(size[namePart].across)
	right := spaced(size[notePart].across) + spaced(size[footPart].across)
	if left+right == 0 {
		return need
	}
	// The parts must look nearer to their own node than to the next.
	const apart = 6
	return max(need, size[glyphPart].across+2*max(left, right)+apart)
}

// nodeLength returns a node's length along the tree in two pieces: before its glyph starts, and from the glyph on.
func (a *arrangement) nodeLength(id tree.NodeID) (lead, rest float64) {
	size := &a.sizes[id]
	glyph := size[glyphPart].along
	if a.isFlat(id) {
		overhang := max(0, size[boxPart].along-glyph, size[footPart].along-glyph) / 2
		return overhang, glyph + overhang
	}
	return spaced(size[boxPart].along) + size[namePart].along, glyph + size[notePart].along + size[footPart].along
}

// measureBands sets each level's band, and returns the sum of their lengths, without the gaps between them.
func (a *arrangement) measureBands() float64 {
	a.bands = make([]band, a.Tree.Depth+1)
	for id := range a.sizes {
		lead, rest := a.nodeLength(tree.NodeID(id))
		b := &a.bands[a.Tree.Nodes[id].Depth]
		*b = band{max(b.tag, spaced(a.sizes[id][tagPart].along)), max(b.lead, lead), max(b.rest, rest)}
	}
	solid := 0.0
	for _, b := range a.bands {
		solid += b.length()
	}
	return solid
}

// spreadOut places the nodes across the given width, and returns the width that they take. Spare width goes first to
// the gaps between groups of siblings.
func (a *arrangement) spreadOut(across float64) float64 {
	t := a.Tree
	siblingGap := min(7, 0.8*(across-a.least.across)/float64(len(t.Inner)))
	centres, span := Spread(t.Shape, a.needs, siblingGap)
	if span > across {
		centres, span = Spread(t.Shape, a.needs, 0)
	}
	stretch := 1.5
	if a.sideways && a.viewport.Touch {
		stretch = 2 / a.scale
	} else if a.sideways {
		stretch = 1.15
	}
	stretch = min(across/span, max(stretch, 1))
	for id := range centres {
		centres[id] = a.indent + centres[id]*stretch
	}
	a.centres = centres
	return span * stretch
}

// spaceLevels sets where each band starts, and returns the tree's length from root to leaves. The gap above a level
// grows with how far its edges fan out. The gaps grow by no more than spare in all.
func (a *arrangement) spaceLevels(spare float64) float64 {
	base, slope, most, tagged := 5.0, 0.14, 26.0, 15.0
	if a.sideways { // a page has width to spare
		base, slope, most = 18, 0.4, 100
	} else if a.viewport.Compact {
		base, slope, most, tagged = 1, 0.08, 12, 9
	}
	extra := make([]float64, len(a.bands))
	for id := tree.Root + 1; int(id) < len(a.centres); id++ {
		n := &a.Tree.Nodes[id]
		wanted := min(base+slope*math.Abs(a.centres[id]-a.centres[n.Parent]), most)
		if !a.tagsInRow && a.Tag(id) != "" {
			wanted = max(wanted, tagged)
		}
		extra[n.Depth] = max(extra[n.Depth], wanted)
	}
	total := 0.0
	for _, wanted := range extra {
		total += wanted
	}
	share := min(1, spare/total)
	a.starts = make([]float64, len(a.bands))
	for depth := 1; depth < len(a.bands); depth++ {
		a.starts[depth] = a.end(depth-1) + leastGap + share*extra[depth]
	}
	return a.end(a.Tree.Depth)
}

func (a *arrangement) end(depth int) float64 { return a.starts[depth] + a.bands[depth].length() }

func (a *arrangement) glyphStart(depth int) float64 {
	return a.starts[depth] + a.bands[depth].tag + a.bands[depth].lead
}

func (a *arrangement) places() []Place {
	const bends = 4
	places := make([]Place, len(a.sizes))
	points := make([]Point, 0, bends*len(places))
	for i := range places {
		id := tree.NodeID(i)
		places[id].parts = a.parts(id)
		n := &a.Tree.Nodes[id]
		if n.Parent == tree.NoNode {
			continue
		}
		depth, from, to := int(n.Depth), a.centres[n.Parent], a.centres[id]
		_, rest := a.nodeLength(n.Parent)
		// An edge slants only between the bands, where there is nothing to run into.
		points = append(points,
			a.point(from, a.glyphStart(depth-1)+rest), a.point(from, a.end(depth-1)),
			a.point(to, a.starts[depth]), a.point(to, a.glyphStart(depth)))
		places[id].Edge = points[len(points)-bends : len(points) : len(points)]
	}
	return places
}

func (a *arrangement) parts(id tree.NodeID) (parts [partCount]Box) {
	size, centre, depth := &a.sizes[id], a.centres[id], int(a.Tree.Nodes[id].Depth)
	glyph := a.glyphStart(depth)
	parts[tagPart] = a.box(centre, a.starts[depth], size[tagPart])
	parts[glyphPart] = a.box(centre, glyph, size[glyphPart])
	if !a.isFlat(id) {
		name, note := glyph-size[namePart].along, glyph+size[glyphPart].along
		parts[boxPart] = a.box(centre, name-spaced(size[boxPart].along), size[boxPart])
		parts[namePart] = a.box(centre, name, size[namePart])
		parts[notePart] = a.box(centre, note, size[notePart])
		parts[footPart] = a.box(centre, note+size[notePart].along, size[footPart])
		return parts
	}
	middle := glyph + size[glyphPart].along/2
	beside := func(side float64, row ...part) {
		offset := size[glyphPart].across / 2
		for _, p := range row {
			offset += spaced(size[p].across)
			parts[p] = a.box(centre+side*(offset-size[p].across/2), middle-size[p].along/2, size[p])
		}
	}
	beside(-1, namePart, boxPart)
	beside(+1, notePart, footPart)
	return parts
}

// tagEdges places each Figure.Tag on its edge. It reports false if a tag would overrun the slanted part of its edge, or
// touch another edge or tag.
func (p *Plan) tagEdges(f Figure) bool {
	for id := range p.Nodes {
		text := f.Tag(tree.NodeID(id))
		if text == "" {
			continue
		}
		width, height := tagSize(text)
		width, height = width*p.scale, height*p.scale
		at, end := p.Nodes[id].Along(0.62), p.Nodes[id].Edge[2]
		box := Box{at.X - width/2, at.Y - height/2, width, height}
		p.Nodes[id].parts[tagPart] = box
		overruns := box.Y+height > end.Y
		if p.Sideways {
			overruns = box.X+width > end.X
		}
		if overruns {
			return false
		}
		for other := 1; other < len(p.Nodes); other++ {
			place := &p.Nodes[other]
			onEdge := other != id && box.Crossed(place.Edge[1], place.Edge[2])
			onTag := other < id && box.Overlaps(place.parts[tagPart])
			if onEdge || onTag {
				return false
			}
		}
	}
	return true
}
