package pdf

import (
	"slices"

	"gametree/question"
	"gametree/templates/face"
	"gametree/templates/layout"
	"gametree/tree"
)

// boxHeight is the height, in points, of a box for one line of handwriting.
const boxHeight = 20.0

// ask fills in a card's parts as a student gets them, without keys. boxes says whether to add places for answers.
func (d *document) ask(k *card, boxes bool) {
	var onFigure map[int]string
	if boxes {
		k.figure, onFigure = layout.WithBlanks(k.Posed)
	}
	for i := range k.Items {
		it := &k.Items[i]
		prompt, space := it.Prompt(), func(in span) []block { return d.options(it.Options, in, d.questionFont(k)) }
		if onFigure[i] != "" {
			prompt = onFigure[i]
		} else if boxes && !it.ByHand() {
			prompt, space = d.answerSpace(k, it)
		}
		part := cardPart{prompt: prompt, tag: formTag(it), answer: func(in span) []block {
			if !boxes {
				return together(space(in.from(indent)))
			}
			return together(d.roomToWork(it, in), space(in.from(indent)))
		}}
		if it.OnOtherTree(k.Problem) {
			part.figure = layout.Plain(it.Tree)
		}
		k.parts = append(k.parts, part)
	}
}

// roomToWork returns an item's ruled lines, after room to draw a game tree if only its start is given. It returns
// nothing if the item needs neither, and tooWide if it needs either in a column narrower than the page.
func (d *document) roomToWork(it *question.Item, in span) []block {
	const spacing, drawing = 21.0, 140.0
	pen := layout.Pen{Width: 0.4, Dash: 1}
	line := block{height: spacing, draw: func(y float64) { d.rule(in.from(indent), y+spacing-2, pen) }}
	room := slices.Repeat(one(line), it.LinesToWrite())
	if it.Kind.Traits().Material == question.FromRules {
		room = append(one(gap(drawing)), room...)
	}
	if len(room) > 0 && in != d.body() {
		return one(tooWide)
	}
	return room
}

// answerSpace returns an item's prompt, and the function that sets its options and boxes. It rewords the prompt where
// a handwritten answer takes another form than a typed answer.
func (d *document) answerSpace(k *card, it *question.Item) (prompt string, space func(span) []block) {
	const shortBox = 72.0
	switch control := it.Control(); control {
	case question.TraceBoxes:
		return it.Ask() + " Leave a node that is not entered empty.", func(in span) []block {
			return append(d.nodeBoxes(it.Tree, in, "α", "β", "returns"), d.answerBox(in, "Pruned", boxHeight))
		}
	case question.ValueBoxes:
		return it.Ask(), func(in span) []block { return d.nodeBoxes(it.Tree, in, "") }
	case question.NumberBox, question.RootBox, question.OptionList:
		return it.Prompt(), func(in span) []block {
			options := d.options(it.Options, in.upTo(shortBox+8), d.questionFont(k))
			box := d.answerBox(in.from(in.width-shortBox), "Answer", boxHeight)
			// The box stands at the foot of the options, and a single row of options at the middle of the box.
			taller := heightOf(options) - box.height
			return one(beside(append(one(gap(max(0, -taller/2))), options...), []block{gap(max(0, taller)), box}))
		}
	default:
		return it.Prompt(), func(in span) []block {
			lines := 1
			if control != question.TextLine && control != question.WindowBox {
				lines += len(it.Tree.Leaves) * 14 / int(in.width)
			}
			return one(d.answerBox(in, "Answer", float64(lines)*boxHeight))
		}
	}
}

// answerBox returns a box to write in.
func (d *document) answerBox(in span, label string, height float64) block {
	return block{height: height + 3, draw: func(y float64) {
		d.box(in, y+2, height, thinPen, layout.White)
		d.text(in.x+2, y+9.2, label, boxFont)
	}}
}

// nodeBoxes returns each inner node's name with a box to write in for each label, for a figure too large for boxes.
func (d *document) nodeBoxes(t *tree.Tree, in span, labels ...string) []block {
	const each = 36.0
	font, name := layout.Font{Size: 10, Weight: face.Name}, 0.0
	for _, id := range t.Inner {
		name = max(name, textWidth(t.Label(id), font)+3)
	}
	return d.tile(in, in.holds(name+each*float64(len(labels))), len(t.Inner), func(i int, in span) []block {
		return one(block{height: boxHeight + 3, draw: func(y float64) {
			d.textRight(in.x+name-3, y+15.5, t.Label(t.Inner[i]), font)
			for n, label := range labels {
				d.answerBox(span{in.x + name + each*float64(n), each}, label, boxHeight).draw(y)
			}
		}})
	})
}
