package export

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/svg"
)

// This file spells elements as HTML, for a page, for Anki and for the learning platforms.

const xmlHead = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

// content escapes text to go between the tags of HTML or XML.
var content = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// escape makes a user's text safe in HTML and in XML, as content or in double quotes.
func escape(text string) string { return strings.ReplaceAll(content(oneLine(text)), `"`, "&quot;") }

// inProse escapes a teacher's text for HTML. It escapes { too, which could open an answer field in Moodle.
var inProse = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "{", "&#123;").Replace

// oneLine puts a user's text on one line, without control codes.
func oneLine(text string) string { return strings.Join(strings.Fields(spaced(text)), " ") }

// spaced turns each line end and control code into a space.
func spaced(text string) string {
	return strings.Map(func(r rune) rune {
		refusedByXML := r == 0xFFFE || r == 0xFFFF
		if unicode.IsSpace(r) || unicode.IsControl(r) || refusedByXML {
			return ' '
		}
		return r
	}, text)
}

// tags is what a format writes before and after some text.
type tags struct{ open, close string }

func (t tags) around(text string) string { return t.open + text + t.close }

// spell returns a paragraph as markup: each span escaped, and within a format's tags if it is a power or emphasised.
func spell(p question.Paragraph, escape func(string) string, power, emphasis tags) (spelled string) {
	for _, span := range p {
		text := escape(spaced(span.Text))
		if span.Power {
			text = power.around(text)
		}
		if span.Emphasis {
			text = emphasis.around(text)
		}
		spelled += text
	}
	return spelled
}

var htmlTags = map[style]tags{
	titleStyle:    {"<h1>", "</h1>"},
	sectionStyle:  {"<h2>", "</h2>"},
	questionStyle: {"<h3>", "</h3>"},
	promptStyle:   {"<p>", "</p>"},
	normalStyle:   {"<p>", "</p>"},
	noteStyle:     {"<p><small>", "</small></p>"},
	figureStyle:   {"<p><small>", "</small></p>"},
	captionStyle:  {`<p style="text-align:center"><strong>`, "</strong></p>"},
	optionStyle:   {`<p class="option">`, "</p>"},
	lineStyle:     {`<div class="line">`, "</div>"},
	answerStyle:   {"<p><strong>", "</strong></p>"},
	stepStyle:     {"<ul><li>", "</li></ul>"},
}

// drawer returns the markup that shows a figure.
type drawer func(layout.Figure, *layout.Plan) string

// html returns the HTML of elements. draw gives the HTML of each figure, and may be nil if there are no figures.
func (j *job) html(draw drawer, elements ...[]element) string {
	var out strings.Builder
	for _, e := range slices.Concat(elements...) {
		text := spell(e.text, inProse, tags{"<sup>", "</sup>"}, tags{"<em>", "</em>"})
		if e.aside != "" {
			text += " <small>" + e.aside + "</small>"
		}
		if e.style == figureStyle {
			out.WriteString(j.htmlFigure(e.figure, draw))
		}
		if e.style != figureStyle || text != "" {
			out.WriteString(htmlTags[e.style].around(text))
		}
	}
	return oneList(out.String())
}

// oneList merges adjacent <ul> lists, since each step of a search is first written as a list of its own.
func oneList(markup string) string { return strings.ReplaceAll(markup, "</ul><ul>", "") }

// One picture serves both a phone and a desktop. It is laid out for the phone, and a wider screen enlarges it.
const (
	phoneWidth = 250 // points; at leastScale it fills what Moodle or Canvas leaves of a screen 360 pixels wide

	leastScale = 1.15 // pixels to a point, at which the smallest type is 8 pixels tall
	mostScale  = 1.9
)

// sidewaysNote is the note under a tree that is drawn sideways.
const sidewaysNote = "The tree is turned sideways: its left is at the top."

// htmlFigure puts a figure in an element that scrolls sideways, so that a wide one does not make the page scroll.
func (j *job) htmlFigure(f layout.Figure, draw drawer) string {
	plan, err := layout.FitNarrow(f, layout.Viewport{Width: phoneWidth, Height: layout.Screen.Height, Zoom: 1},
		layout.Screen.Width)
	if j.fail(err); err != nil {
		return ""
	}
	markup := `<span style="display:block;overflow-x:auto;text-align:center">` + draw(f, plan) + "</span>"
	if plan.Sideways {
		markup += "<small>" + sidewaysNote + "</small>"
	}
	return "<p>" + markup + "</p>"
}

// sizing returns the style attribute of a picture, which shrinks with the page only as far as it stays legible.
func sizing(plan *layout.Plan) string {
	return fmt.Sprintf(` style="width:%.0fpx;max-width:100%%;min-width:%.0fpx;height:auto"`,
		plan.Width*mostScale, math.Ceil(math.Ceil(plan.Width)*leastScale))
}

// image returns the markup that shows a figure from a file.
func image(f layout.Figure, plan *layout.Plan, address string) string {
	const element = `<img src="%s" alt="%s" width="%.0f"%s>`
	return fmt.Sprintf(element, address, escape(f.Describe()), plan.Width*mostScale, sizing(plan))
}

// inline is a drawer that returns a figure as an svg element, so that the page needs no picture files.
func inline(f layout.Figure, plan *layout.Plan) string {
	return string(svg.DrawWith(f, plan, sizing(plan)+` aria-label="`+escape(f.Describe())+`"`))
}
