package pdf

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/templates/layout"
)

// indent is how far a question's text stands in from its number.
const indent = 30.0

// posed is how a question is to be set.
type posed struct {
	number int
	item   *question.Item
	tag    string // to the right of the number
	rules  bool   // state the question's own rules, since the sheet's differ
	figure layout.Figure
	after  []block // what must stay on the page with it
}

func (d *document) optionRows(options []question.Answer, x, width float64) []block {
	const letter = 20.0
	widest := 0.0
	for _, option := range options {
		widest = max(widest, bodyFont.Width(option.Display())+letter+12)
	}
	columns := question.OptionCount
	for columns > 1 && widest*float64(columns) > width {
		columns /= 2
	}
	var rows []block
	for i, option := range options {
		each := width / float64(columns)
		cell := d.labelled(x+each*float64(i%columns), letter, each, "("+question.Option(i).String()+")", bodyFont, option.Display(), bodyFont)
		if i%columns == 0 {
			rows = append(rows, gap(2), beside(cell, nil))
		} else {
			rows[len(rows)-1] = beside(one(rows[len(rows)-1]), cell)
		}
	}
	return rows
}

// figure fits a tree into a room that starts at the left margin, and centres it across the room.
func (d *document) figure(f layout.Figure, room layout.Room) (block, error) {
	plan, err := layout.Fit(f, room)
	if err != nil {
		return block{}, err
	}
	return block{height: plan.Height, draw: func(y float64) {
		plan.Draw(f, canvas{d, layout.Point{X: margin + (room.Width-plan.Width)/2, Y: y}})
	}}, nil
}

// question returns a question's number, prompt, tree and options, all for one page.
func (d *document) question(q posed) ([]block, error) {
	const space, zoom, optionColumn = 6.0, 1.25, 190.0
	tagWidth := max(textWidth(q.tag, labelFont)+10, 60)
	prompt := q.item.Prompt
	if q.rules {
		prompt += " Rules: " + q.item.Rules.Brief(q.item.Tree.Top) + "."
	}
	tag := block{draw: func(y float64) { d.textRight(d.width-margin, y+bodyFont.Size, q.tag, labelFont) }}
	head := slices.Concat(one(d.divider()), d.labelled(margin, indent, d.bodyWidth()-tagWidth, fmt.Sprint("Q", q.number), strongFont, prompt, bodyFont))
	head[1] = beside(one(head[1]), one(tag))
	room := layout.Room{Width: d.bodyWidth(), Height: d.bodyHeight() - heightOf(head) - heightOf(q.after) - 2*space, Zoom: zoom}

	options := d.optionRows(q.item.Options, margin+indent, d.bodyWidth()-indent)
	above := room
	above.Height -= heightOf(options)
	// A tall tree is not blown up to fill the page.
	if len(q.item.Tree.Leaves) > 32 || q.item.Tree.Depth > 4 {
		above.Zoom = 1.1
	}
	tree, err := d.figure(q.figure, above)
	if err == nil {
		return together(head, []block{gap(space), tree, gap(space)}, options, q.after), nil
	}
	// The tree needs the page's whole height, so the options go beside it or, failing that, overleaf.
	narrow := room
	narrow.Width -= optionColumn + 10
	column := d.optionRows(q.item.Options, d.width-margin-optionColumn, optionColumn)
	if tree, err = d.figure(q.figure, narrow); err == nil && heightOf(column) <= room.Height {
		return together(head, []block{gap(space), beside(one(tree), column), gap(space)}, q.after), nil
	}
	if len(q.after) > 0 && len(options) > 0 {
		return nil, fmt.Errorf("question %d: %w", q.number, &layout.TooLargeError{Leaves: len(q.item.Tree.Leaves), Depth: q.item.Tree.Depth})
	}
	if tree, err = d.figure(q.figure, room); err != nil {
		return nil, fmt.Errorf("question %d: %w", q.number, err)
	}
	return slices.Concat(together(head, []block{gap(space), tree}, q.after), one(gap(space)), options), nil
}

// followed returns a question and the text under it. The start of the text stays with the question if there is room.
func (d *document) followed(asked, text []block) []block {
	start := min(len(text), 5)
	if !d.fits(heightOf(asked) + heightOf(text[:start])) {
		return append(asked, text...)
	}
	return append(together(asked, text[:start]), text[start:]...)
}

// sharedRules reports whether all the items are under the first one's rules.
func sharedRules(items []question.Item) bool {
	return !slices.ContainsFunc(items, func(it question.Item) bool { return it.Rules != items[0].Rules || it.Tree.Top != items[0].Tree.Top })
}

// afterRules puts a paper's rules before its notes, if all its questions share them, and reports whether they do.
func afterRules(paper *question.Paper, notes string) (string, bool) {
	if !sharedRules(paper.Sheet().Items) {
		return notes, false
	}
	first := &paper.Questions[0]
	return first.Rules.Describe(first.Tree.Top) + " " + notes, true
}

func formTag(it *question.Item) string { return it.Form.Display() + " · " + it.Marks.Display() }

// who returns a student's name and id as far as they can be printed. A name that would lose letters is left out.
func who(student *question.Student) (name, id string) {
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
