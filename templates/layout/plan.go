package layout

import (
	"fmt"

	"gametree/tree"
)

// Viewport is the space that a figure may take, in points, and how the figure may use that space.
type Viewport struct {
	Width, Height float64
	Zoom          float64 // the largest factor by which the figure may be enlarged
	Touch         bool    // set the leaves of a sideways tree far enough apart for a finger
	// Compact spends width to save height: levels are closer, and a node's box and value stand beside it where they can.
	Compact bool
	// UprightOnly makes Fit refuse a figure that would have to be turned sideways, or to lose its α–β boxes.
	UprightOnly bool
}

// Screen is the viewport of a picture that is not tied to a page.
var Screen = Viewport{Width: 900, Height: 2600, Zoom: 1.6}

// Page is the viewport of a figure that has a page to itself: the width of A4 and the height of Letter.
var Page = Viewport{Width: 515, Height: 660, Zoom: 1}

// Printable returns a *TooLargeError for a tree that cannot be drawn on a page. Any other tree can be drawn in a
// worksheet, a key and feedback, on either size of page.
func Printable(t *tree.Tree) error {
	if plainlyTooLarge(t, Page) {
		return tooLarge(t)
	}
	_, err := Fit(Plain(t), Page)
	return err
}

// Plan is where each part of a figure goes.
type Plan struct {
	Width, Height float64
	Sideways      bool
	Windows       bool // false if the nodes' α–β boxes had to be left out
	Values        bool // false if the inner nodes' values had to be left out too
	Nodes         []Place

	style  style
	scale  float64
	levels []Point // where each level's name goes
}

// Place is where one node goes.
type Place struct {
	parts [partCount]Box
	// Edge runs from the parent to the node's glyph, and slants between its second and third points.
	// It is empty for the root.
	Edge []Point
}

// Glyph returns the box of the node's triangle, circle, position or leaf value.
func (p *Place) Glyph() Box { return p.parts[glyphPart] }

// Foot returns the box of the node's value, or of the leaf's label.
func (p *Place) Foot() Box { return p.parts[footPart] }

// Window returns the small box that holds the node's window.
func (p *Place) Window() Box { return p.parts[boxPart] }

// Along returns a point on the slanted part of the node's edge: share is 0 at the parent's end and 1 at the node's.
func (p *Place) Along(share float64) Point {
	from, to := p.Edge[1], p.Edge[2]
	return Point{from.X + share*(to.X-from.X), from.Y + share*(to.Y-from.Y)}
}

// TooLargeError refuses a tree that cannot be drawn legibly.
type TooLargeError struct{ Leaves, Depth int }

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("this tree (leaves: %d, plies: %d) does not fit in type of 7 pt, the smallest that is legible; "+
		"trees of up to 81 leaves and 8 plies do, with short values and names", e.Leaves, e.Depth)
}

func tooLarge(t *tree.Tree) error { return &TooLargeError{len(t.Leaves), t.Depth} }

// plainlyTooLarge reports whether a tree has too many leaves or plies for the viewport, without measuring its nodes, of
// which a typed tree can have a million. A result of false does not mean that the tree fits.
func plainlyTooLarge(t *tree.Tree, viewport Viewport) bool {
	return float64(max(len(t.Leaves), t.Depth))*smallType > max(viewport.Width, viewport.Height)
}

// style is one way to arrange a figure.
type style struct {
	sideways  bool
	dense     bool // sideways, with leaves in the smallest type and no space between them
	tagsInRow bool // tags stand before their nodes, since they do not fit on the edges
	noBoxes   bool
	noValues  bool
}

// orientations are the styles that Fit tries, best first.
var orientations = [...]style{
	{}, {tagsInRow: true},
	{sideways: true}, {sideways: true, tagsInRow: true},
	{sideways: true, dense: true}, {sideways: true, dense: true, tagsInRow: true},
}

// Fit lays a figure out within the viewport: upright if possible, else sideways, and as a last resort without the
// nodes' α–β boxes, or even without their values. If nothing fits, it returns a *TooLargeError.
func Fit(f Figure, viewport Viewport) (*Plan, error) {
	if plainlyTooLarge(f.Tree, viewport) {
		return nil, tooLarge(f.Tree)
	}
	r := newMeasurer(f)
	for losses := range 3 {
		for _, s := range orientations {
			s.noBoxes, s.noValues = losses >= 1, losses >= 2
			if viewport.UprightOnly && (s.sideways || s.noBoxes) {
				return nil, tooLarge(f.Tree)
			}
			if plan := arrange(r, viewport, s); plan != nil {
				return plan, nil
			}
		}
	}
	return nil, tooLarge(f.Tree)
}

// FitNarrow is Fit, but widens the viewport in steps until the figure fits with its α–β boxes. If the width reaches
// widest first, it returns what Fit gives at that width.
func FitNarrow(f Figure, viewport Viewport, widest float64) (*Plan, error) {
	for ; viewport.Width < widest; viewport.Width *= 1.15 {
		if plan, err := Fit(f, viewport); err == nil && plan.Windows {
			return plan, nil
		}
	}
	viewport.Width = widest
	return Fit(f, viewport)
}
