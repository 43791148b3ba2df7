package pdf

import (
	"io"
	"slices"
	"strconv"

	"gametree/question/paper"
	"gametree/templates/layout"
	"gametree/tree"
)

// ClassReport is the teacher's summary of a class: a few lines, a histogram of scores, and tables.
type ClassReport struct {
	Heading  paper.Heading
	Summary  []string
	Bins     []Bin
	Sections []Section
}

// Bin counts the scores from Low up to, but not including, High. The last bin includes High too.
type Bin struct {
	Low, High float64
	Count     int
}

// Section is some tables under a title, with a note below them.
type Section struct {
	Title  string
	Tables []layout.Table
	Note   string
}

// Write renders the report.
func (r ClassReport) Write(w io.Writer) error {
	d := newDocument(sizeOf(r.Heading.Page), "Class report: "+r.Heading.Title)
	blocks := d.title(r.Heading.Title, joined("Class report", r.Heading.Course))
	for _, line := range r.Summary {
		blocks = append(blocks, d.fullWidth(line, bodyFont)...)
	}
	if len(r.Bins) > 0 {
		blocks = append(blocks, d.section("Scores", one(d.histogram(r.Bins)))...)
	}
	for _, section := range r.Sections {
		var body []block
		for _, table := range section.Tables {
			body = slices.Concat(body, d.table(table, d.body(), noteFont), one(gap(5)))
		}
		blocks = append(blocks, d.section(section.Title, append(body, d.fullWidth(section.Note, noteFont)...))...)
	}
	d.print(d.paginate(blocks, 0), marginText{tag: "Class report", foot: joined(r.Heading.Course, r.Heading.Title)})
	return d.write(w)
}

func (d *document) section(title string, body []block) []block {
	return d.withHeading(slices.Concat(one(gap(12)), d.fullWidth(title, headingFont), one(gap(4))), body)
}

func (d *document) histogram(bins []Bin) block {
	const plot, caption = 110.0, "Students by score. A score on a boundary counts in the bar to its right."
	in, most := d.body().from(10).upTo(10), slices.MaxFunc(bins, func(a, b Bin) int { return a.Count - b.Count }).Count
	return block{height: plot + 40, draw: func(y float64) {
		base, each := y+12+plot, in.width/float64(len(bins))
		edge := func(x, score float64) {
			d.Label(layout.Point{X: x, Y: base + 11}, tree.Minus(strconv.FormatFloat(score, 'f', -1, 64)), noteFont)
		}
		edge(in.x, bins[0].Low)
		for i, bin := range bins {
			bar, tall := span{in.x + each*float64(i), each}, plot*float64(bin.Count)/float64(most)
			edge(bar.end(), bin.High)
			if bin.Count > 0 {
				d.box(bar, base-tall, tall, thinPen, layout.Shade)
				d.Label(layout.Point{X: bar.x + each/2, Y: base - tall - 3}, strconv.Itoa(bin.Count), noteFont)
			}
		}
		d.rule(in, base, thinPen)
		d.Label(layout.Point{X: d.width / 2, Y: base + 24}, caption, smallFont)
	}}
}
