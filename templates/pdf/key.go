package pdf

import (
	"context"
	"fmt"
	"io"
	"slices"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
)

// Key is the teacher's answer key.
type Key struct {
	Heading paper.Heading
	Papers  []paper.Paper
	// Worked gives each paper a table of keys in GATE's format, and worked solutions. Otherwise each paper gets only a
	// compact table.
	Worked bool
	// Progress, if set, is called once for each paper that is done.
	Progress func()
}

// Write renders the key.
func (k Key) Write(ctx context.Context, w io.Writer) error {
	d := newDocument(sizeOf(k.Heading.Page), "Answer key: "+k.Heading.Title)
	// gofpdf sets up a compressor for each page, which is a quarter of the time of making an exam. A key
	// is not handed out, so it may be three times as large, unless it has a whole class's solutions.
	d.file.SetCompression(k.Worked && len(k.Papers) > 1)
	if !k.Worked {
		k.compact(d)
	}
	return d.writePapers(ctx, w, len(k.Papers), k.Progress, func(i int) {
		if k.Worked {
			k.worked(d, &k.Papers[i])
		}
	})
}

// compact prints a small table for each paper, two abreast.
func (k Key) compact(d *document) {
	tables := d.tile(d.body(), 2, len(k.Papers), func(n int, in span) []block {
		paper, table := &k.Papers[n], layout.Table{Heads: []string{"Q.", "Type", "Key/Range", "Marks"}}
		labels := paper.Labels()
		for i, q := range paper.Parts() {
			table.Rows = append(table.Rows, []string{labels[i].String(), q.Form.Display(), q.KeyCell(), q.Marks.String()})
		}
		caption := d.paragraph(in, joined(paperName(paper.ID, paper.Set), studentName(paper.Student)), labelFont)
		return append(d.withHeading(caption, d.table(table, in, noteFont)), gap(10))
	})
	under := joined("Answer keys", k.Heading.Course, question.Count(len(k.Papers), "paper", "papers"))
	pages := d.paginate(append(d.title(k.Heading.Title, under), tables...), 0)
	d.print(pages, marginText{tag: "Answer key", foot: joined(k.Heading.Course, k.Heading.Title)})
}

// worked prints a paper's keys in the columns of the GATE exam's official keys, and then its solutions.
func (k Key) worked(d *document, paper *paper.Paper) {
	h, posed, labels := k.Heading, paper.Sheet().Questions, paper.Labels()
	table := layout.Table{Heads: []string{"Q. No.", "Session", "Question Type", "Section", "Key/Range", "Marks"}}
	for i, q := range paper.Parts() {
		cells := []string{labels[i].String(), "1", q.Form.Display(), q.Kind.Traits().Title, q.KeyCell(), q.Marks.String()}
		table.Rows = append(table.Rows, cells)
	}
	cards, rules := cardsOf(posed, h.Scheme)
	var legends legends
	for n := range cards {
		d.solve(&cards[n], paper.Questions[n].Parts, &legends)
	}
	front := slices.Concat(
		d.title(h.Title, joined("Answer key", h.Course, h.Date, h.Duration, paper.Total().Display())),
		d.table(table, d.body(), noteFont), one(gap(5)),
		d.fullWidth(sentences(rules.game, rules.search, question.DescribeMarking(posed, h.Scheme)), noteFont), one(gap(7)))
	intro := slices.Concat(d.fullWidth("Worked solutions", headingFont), d.fullWidth(legends.String(), noteFont))
	spacings := []spacing{usual, tight, crowded}
	if h.Room {
		spacings = []spacing{roomy}
	}
	blocks := d.fitPages(max(2, (len(cards)+1)/2), len(cards), spacings, func() []block {
		return slices.Concat(front, d.withHeading(intro, d.cards(cards, 1, gap(2))))
	})
	tag := joined("Answer key", paperName(paper.ID, paper.Set))
	d.print(d.paginate(blocks, 0), marginText{studentName(paper.Student), tag, joined(h.Course, h.Title)})
}

// solve fills in a card's parts with their keys and solutions, and adds to legends those that its figures need.
func (d *document) solve(k *card, parts []question.Part, legends *legends) {
	solved := make([]cardPart, len(parts))
	for i := range parts {
		part, solution := &parts[i], parts[i].Explain()
		legends.add(solution.Trace)
		solved[i] = cardPart{
			prompt: part.Ask(), tag: formTag(&part.Item),
			figure: layout.Solution(part.Tree, solution.Trace), search: solution.Trace,
			answer: func(in span) []block { return d.keyText(part, solution, textColumn(in)) },
		}
	}
	k.work(solved)
}

// keyText returns the options, the answer, the reasons, and the teacher's solution and rubric.
func (d *document) keyText(part *question.Part, s question.Solution, in span) []block {
	const hang = 42.0
	answer, font := part.ShowKey(), bold(bodyFont)
	if font.Width(answer) > in.width-hang {
		font = labelFont
	}
	blocks := d.labelled(in, hang, "Answer", answer, font)
	for _, reason := range append([]string{s.Caption}, s.Reasons...) {
		blocks = append(blocks, together(d.prose(in, reason, smallFont))...)
	}
	if part.Solution != "" {
		blocks = append(blocks, d.labelled(in, hang, "Solution", part.Solution, noteFont)...)
	}
	var rubric []block
	for i, item := range part.Rubric {
		text := item.Text + " (" + item.Marks.Display() + ")"
		rubric = append(rubric, d.labelled(in.from(hang), 12, fmt.Sprint(i+1, "."), text, noteFont)...)
	}
	if rubric != nil {
		blocks = append(blocks, together(d.withLabel(in.x, "Rubric", noteFont, rubric))...)
	}
	return d.afterOptions(part, in, blocks)
}
