package pdf

import (
	"context"
	"fmt"
	"io"
	"slices"

	"gametree/question"
	"gametree/templates/layout"
)

// Key is the teacher's answer key.
type Key struct {
	Heading question.Heading
	Papers  []question.Paper
	// Worked gives each paper GATE's table and its solutions. Without it, there is a compact table for each.
	Worked bool
	// Progress, if set, is told of each paper that is done.
	Progress func()
}

// Write renders the key.
func (k Key) Write(ctx context.Context, w io.Writer) error {
	width, height := pageSize(k.Heading.Page)
	d := newDocument(width, height, "Answer key: "+k.Heading.Title)
	foot := joined(k.Heading.Course, k.Heading.Title)
	if !k.Worked {
		d.print(d.paginate(k.compact(d)), running{tag: "Answer key", foot: foot})
		return d.write(w)
	}
	for i := range k.Papers {
		paper := &k.Papers[i]
		blocks, err := k.worked(ctx, d, paper)
		if err != nil {
			return err
		}
		name, id := who(paper.Student)
		d.print(d.paginate(blocks), running{head: joined(id, name), tag: "Answer key · Paper " + string(paper.ID), foot: foot})
		k.done()
	}
	return d.write(w)
}

func (k Key) done() {
	if k.Progress != nil {
		k.Progress()
	}
}

func (k Key) worked(ctx context.Context, d *document, paper *question.Paper) ([]block, error) {
	columns := []column{{"Q. No.", 40}, {"Session", 46}, {"Question Type", 76}, {"Section", 84}, {"Key/Range", d.bodyWidth() - 286}, {"Marks", 40}}
	blocks := append(d.title(k.Heading.Title, joined("Answer key", k.Heading.Course, paper.Total().Display())), d.row(margin, columns))
	for i := range paper.Questions {
		q := &paper.Questions[i]
		blocks = append(blocks, d.row(margin, columns, fmt.Sprint(i+1), "1", q.Form.Display(), q.Kind.Traits().Name, q.KeyCell(), q.Marks.String()))
	}
	notes, shared := afterRules(paper, k.Heading.Scheme.Describe())
	blocks = slices.Concat(blocks, one(gap(6)), d.full(notes, noteFont), one(gap(12)))
	intro := slices.Concat(d.full("Worked solutions", headingFont), d.full(layout.Legend, noteFont))
	for i := range paper.Questions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		q := &paper.Questions[i]
		solution := q.Explain()
		solved, err := d.question(posed{number: i + 1, item: &q.Item, tag: formTag(&q.Item), rules: !shared, figure: layout.Solution(q.Tree, solution.Trace)})
		if err != nil {
			return nil, err
		}
		if i == 0 && d.fits(heightOf(intro)+heightOf(solved)) {
			solved = together(intro, solved)
		} else if i == 0 {
			blocks = append(blocks, intro...)
		}
		blocks = append(blocks, d.followed(solved, d.solution(q, solution))...)
	}
	return blocks, nil
}

// solution returns the answer, the steps and the reasons, which may run over a page.
func (d *document) solution(q *question.Question, s question.Solution) []block {
	const step = 9.0
	x, width := margin+indent, d.bodyWidth()-indent
	blocks := slices.Concat(one(gap(4)), d.labelled(x, 44, width, "Answer", strongFont, q.ShowKey(), strongFont), one(gap(2)),
		d.paragraph(x, width, s.Caption, noteFont))
	for _, line := range s.Steps() {
		in := step * float64(min(line.Depth, 12))
		blocks = append(blocks, together(d.labelled(x+in, 7, width-in, "•", marginFont, line.Text, noteFont))...)
	}
	reasons := one(gap(3))
	for _, reason := range s.Reasons {
		reasons = append(reasons, d.paragraph(x, width, reason, noteFont)...)
	}
	return slices.Concat(blocks, together(reasons), one(gap(4)))
}

// compact returns a small table for each paper, two abreast.
func (k Key) compact(d *document) []block {
	const between = 14.0
	half := (d.bodyWidth() - between) / 2
	columns := []column{{"Q.", 24}, {"Type", 40}, {"Key/Range", half - 98}, {"Marks", 34}}
	table := func(paper *question.Paper, x float64) []block {
		name, id := who(paper.Student)
		rows := slices.Concat(d.paragraph(x, half, shorten(joined("Paper "+string(paper.ID), id, name), labelFont, half), labelFont)[:1], one(d.row(x, columns)))
		for i := range paper.Questions {
			q := &paper.Questions[i]
			rows = append(rows, d.row(x, columns, fmt.Sprint(i+1), q.Form.Display(), q.KeyCell(), q.Marks.String()))
		}
		k.done()
		return rows
	}
	blocks := d.title(k.Heading.Title, joined("Answer keys", k.Heading.Course, question.Count(len(k.Papers), "paper", "papers")))
	for pair := range slices.Chunk(k.Papers, 2) {
		left, right := table(&pair[0], margin), []block(nil)
		if len(pair) == 2 {
			right = table(&pair[1], margin+half+between)
		}
		if both := beside(left, right); both.height < d.bodyHeight()-heightOf(blocks[:1]) {
			blocks = append(blocks, both, gap(10))
			continue
		}
		// Long tables go row by row, so that they can run over pages.
		for i := range left {
			blocks = append(blocks, beside(left[i:i+1], right[min(i, len(right)):min(i+1, len(right))]))
		}
		blocks = append(blocks, gap(10))
	}
	return blocks
}
