package pdf

import (
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/face"
	"gametree/templates/layout"
)

var (
	titleFont   = layout.Font{Size: 15, Weight: face.Bold}
	headingFont = layout.Font{Size: 11, Weight: face.Bold}
	bodyFont    = layout.Font{Size: 10}
	quietFont   = layout.Font{Size: 9}
	noteFont    = layout.Font{Size: 8.5}
	labelFont   = bold(noteFont)
	smallFont   = layout.Font{Size: 8}
	boxFont     = layout.Font{Size: 7}

	thinPen  = layout.Pen{Width: 0.5}
	faintPen = layout.Pen{Width: 0.25}
)

func bold(font layout.Font) layout.Font { return layout.Font{Size: font.Size, Weight: face.Bold} }

func leading(font layout.Font) float64 { return 1.24 * font.Size }

// paragraph returns plain text wrapped to the span, with a block for each line.
func (d *document) paragraph(in span, text string, font layout.Font) []block {
	lines := wrap(text, font, in.width)
	blocks := make([]block, len(lines))
	for i, line := range lines {
		blocks[i] = block{height: leading(font), draw: func(y float64) { d.text(in.x, y+font.Size, line, font) }}
	}
	return blocks
}

// fullWidth returns a paragraph as wide as the page's body.
func (d *document) fullWidth(text string, font layout.Font) []block {
	return d.paragraph(d.body(), text, font)
}

// prose is paragraph for a text that may have several paragraphs, emphasis and powers, as question.ParseText reads.
func (d *document) prose(in span, text string, font layout.Font) (blocks []block) {
	for _, paragraph := range question.ParseText(text) {
		if blocks != nil {
			blocks = append(blocks, gap(0.35*font.Size))
		}
		for _, line := range wrapSpans(paragraph, font, in.width) {
			b := block{height: leading(font), draw: func(y float64) { d.spans(in.x, y+font.Size, line, font) }}
			for _, s := range line {
				b.width += textWidth(s.Text, spanFont(s, font))
			}
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func spanFont(s question.Span, font layout.Font) layout.Font {
	if s.Power {
		font.Size *= 0.75
	}
	return font
}

// spans sets one line of prose from a point on its baseline.
func (d *document) spans(x, y float64, line question.Paragraph, font layout.Font) {
	for _, s := range line {
		own, set := spanFont(s, font), d.text
		if s.Emphasis {
			set = d.slanted
		}
		set(x, y-1.44*(font.Size-own.Size), s.Text, own) // a power is raised
		x += textWidth(s.Text, own)
	}
}

// withLabel makes the first of the lines also draw a label at x, in the bold of font. For no lines, it adds a line.
func (d *document) withLabel(x float64, label string, font layout.Font, lines []block) []block {
	if len(lines) == 0 {
		lines = one(block{height: leading(font), draw: func(float64) {}})
	}
	line := lines[0].draw
	lines[0].draw = func(y float64) {
		d.text(x, y+font.Size, label, bold(font))
		line(y)
	}
	return lines
}

// labelled returns prose that is indented by hang points, with a bold label to the left of its first line.
func (d *document) labelled(in span, hang float64, label, text string, font layout.Font) []block {
	return d.withLabel(in.x, label, font, d.prose(in.from(hang), text, font))
}

// note returns a labelled paragraph of small type across the page, or nothing for no text.
func (d *document) note(label, text string) []block {
	if text == "" {
		return nil
	}
	return append(d.withLabel(margin, label, noteFont, d.paragraph(d.body().from(48), text, noteFont)), gap(1))
}

// shrunk returns the font reduced, a point at a time, until text wraps at width to no more than the given number of
// lines, or until its size is down to least.
func shrunk(font layout.Font, least float64, text string, width float64, lines int) layout.Font {
	for font.Size > least && len(wrap(text, font, width)) > lines {
		font.Size--
	}
	return font
}

// title returns a document's title, in smaller type if it is long, and then the text under as a subtitle.
func (d *document) title(title, under string) []block {
	font := shrunk(titleFont, 11, title, d.body().width, 2)
	return together(d.fullWidth(title, font), d.fullWidth(under, bodyFont), one(gap(5)))
}

// stated returns the texts that are not empty.
func stated(texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}

// joined joins the parts that are not empty with " · ".
func joined(parts ...string) string { return strings.Join(stated(parts), " · ") }

// sentences joins the texts that are not empty with spaces.
func sentences(texts ...string) string { return strings.Join(stated(texts), " ") }

// nameAndID returns a student's name and id. Either is empty if no font could draw all its letters.
func nameAndID(student *paper.Student) (name, id string) {
	if student == nil {
		return "", ""
	}
	whole := func(text string) string {
		if printable, whole := Printable(text); whole {
			return printable
		}
		return ""
	}
	return whole(student.Name), whole(student.ID)
}

// studentName returns a student's id and name, as pages are headed.
func studentName(student *paper.Student) string {
	name, id := nameAndID(student)
	return joined(id, name)
}

// paperName returns a paper's set and id, as its pages are headed.
func paperName(id paper.ID, set string) string {
	if id == "" { // the key to a paper that a whole class shares
		return ""
	} else if set == "" {
		return "Paper " + string(id)
	}
	return "Set " + set + " · Paper " + string(id)
}
