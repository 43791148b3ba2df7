package pdf

import (
	"fmt"
	"io"
	"slices"

	"gametree/solver"
	"gametree/templates/layout"
)

// The measures of a slide, in points.
const (
	slideWidth    = 960.0
	slideHeight   = 540.0
	slideTop      = 44.0
	captionHeight = 70.0
	asideWidth    = 190.0
)

// slideShow is the slides of one search.
type slideShow struct {
	*document
	trace    *solver.Trace
	steps    []solver.Step
	scale    float64 // the factor by which the page and its text are enlarged
	viewport layout.Viewport
}

// Slides renders a search for a lecture, one step to a 16:9 page.
func Slides(w io.Writer, tr *solver.Trace) error {
	// This refuses a large tree before its steps are gathered.
	if _, err := layout.Fit(layout.Plain(tr.Tree), layout.Screen); err != nil {
		return err
	}
	k := slideShow{trace: tr, steps: slices.Collect(tr.Steps())}
	if err := k.size(); err != nil {
		return err
	}
	k.document = newDocument(pageSize{k.scale * slideWidth, k.scale * slideHeight}, tr.Title())
	var plan *layout.Plan
	var fitted layout.Figure
	for i := range k.steps {
		f := layout.After(tr, k.steps[:i+1])
		if plan == nil || f.Tree.String() != fitted.Tree.String() { // a search may sort the tree as it goes
			var err error
			if plan, err = layout.Fit(f, k.viewport); err != nil {
				return err
			}
			fitted = f
		}
		k.slide(i, f, plan)
	}
	return k.write(w)
}

// size chooses the slides' page size. A large tree gets a larger page, so its type stays legible in points.
func (k *slideShow) size() error {
	width := slideWidth - 2*margin
	if slices.ContainsFunc(k.steps, func(step solver.Step) bool { return k.trace.Aside(step) != nil }) {
		width -= asideWidth
	}
	last := layout.After(k.trace, k.steps)
	var err error
	for _, k.scale = range [...]float64{1, 1.3, 1.7} {
		height := slideHeight - slideTop - captionHeight
		k.viewport = layout.Viewport{Width: k.scale * width, Height: k.scale * height, Zoom: 2.4, Compact: true}
		var plan *layout.Plan
		if plan, err = layout.Fit(last, k.viewport); err == nil && !plan.Sideways && plan.Windows {
			break
		}
	}
	return err
}

func (k *slideShow) slide(i int, f layout.Figure, plan *layout.Plan) {
	left, right := k.scale*margin, k.width-k.scale*margin
	small := layout.Font{Size: 12 * k.scale, Grey: layout.Dim}
	count := fmt.Sprintf("Leaves read: %d of %d  ·  Step %d of %d",
		k.trace.LeavesRead(k.steps[:i+1]), len(f.Tree.Leaves), i+1, len(k.steps))
	rules := shorten(k.trace.Rules.Brief(f.Tree.Top), small, right-left-small.Width(count)-20)
	k.newPage()
	k.text(left, k.scale*28, rules, small)
	k.textRight(right, k.scale*28, count, small)

	top := k.scale * slideTop
	k.drawFigure(f, plan, span{left, k.viewport.Width}, top+(k.viewport.Height-plan.Height)/2)
	drawAll(k.aside(f.Aside, span{left, right - left}.from(k.viewport.Width+k.scale*20)), top+k.scale*10)

	caption := k.trace.Caption(k.steps[i])
	font := shrunk(layout.Font{Size: 17 * k.scale}, 11*k.scale, caption, right-left, 2)
	drawAll(k.paragraph(span{left, right - left}, caption, font), k.height-k.scale*(captionHeight-10))
}

// aside returns the panel beside the tree, such as a queue: its heading, and as many lines as fit on the slide.
func (k *slideShow) aside(lines []string, in span) []block {
	if len(lines) == 0 {
		return nil
	}
	font := layout.Font{Size: 14 * k.scale}
	blocks := k.paragraph(in, lines[0], bold(font))
	for i, line := range lines[1:] {
		more := k.paragraph(in, line, font)
		if heightOf(blocks)+heightOf(more) > k.viewport.Height-3*font.Size {
			return append(blocks, k.paragraph(in, fmt.Sprintf("and %d more", len(lines)-1-i), font)...)
		}
		blocks = append(blocks, more...)
	}
	return blocks
}
