package pdf

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/templates/layout"
)

// spacing is how much of a page each question gets, from all of it to the least that is legible.
type spacing uint8

const (
	single spacing = iota // a figure has a page to itself
	roomy                 // figures are larger, and a key gives every step
	usual
	tight // figures are as small as is legible, and a key gives only the steps that its figures do not show
	// crowded is tight, and the last resort of a paper that runs over its pages. Questions are in smaller type, two
	// abreast where they fit. A key's tables list only the nodes that cut, and may start on the page after their figure.
	crowded
)

// questionFont returns the font of a card's words and options.
func (d *document) questionFont(k *card) layout.Font {
	if k.worked || d.spacing == crowded {
		return quietFont
	}
	return bodyFont
}

// card is one question as a worksheet, a key, feedback or a book shows it. It can be set in a column of any width.
// cardsOf makes cards, and ask, solve or mark then gives each its figure and its parts.
type card struct {
	*question.Posed
	number         int
	place          string           // where the question is, for an error
	label          string           // "Q3", or "2.3" in a book
	title, marking string           // the heading and marking rules of any section that the question starts
	rules          string           // the question's game and search rules, where the first page does not state them
	tag            string           // the marks or the score, at the right of the opening of a question in parts
	above          func(span) block // if set, a line over the question
	worked         bool             // the card is solved or marked; an unworked card is kept on one page if it fits

	figure layout.Figure // its Tree is nil if the question has none
	search *solver.Trace // if set, its table or steps are printed with the figure
	parts  []cardPart
}

// cardPart is one part of a card.
type cardPart struct {
	prompt, tag string
	figure      layout.Figure // its Tree is nil unless the part needs a figure of its own
	search      *solver.Trace
	answer      func(span) []block // the options, and the answer or the place for it
}

// conventions are the rules that a paper's first page states once.
type conventions struct{ search, game string }

// cardsOf starts a card for each question, and returns the rules for the first page: the commonest search rules, and a
// game's rules only if the paper has no other game, since Nim's heaps look like the heaps of Grundy's game. Other rules
// go on their cards. exams is the exam's marking scheme.
func cardsOf(questions []question.Posed, exams question.Scheme) ([]card, conventions) {
	games, searches := make([]string, len(questions)), make([]string, len(questions))
	for i, q := range questions {
		games[i], searches[i] = layout.RulesOf(q.Problem, q.Figures)
	}
	common := commonest(stated(searches))
	c := conventions{search: common}
	if distinct := slices.Compact(stated(games)); len(distinct) == 1 {
		c.game = distinct[0]
	}
	cards := make([]card, len(questions))
	for i := range questions {
		q := &questions[i]
		cards[i] = card{
			Posed: q, number: i + 1, label: fmt.Sprint("Q", i+1), place: fmt.Sprint("question ", i+1), title: q.Title,
			marking: question.OwnMarking(questions, i, exams), tag: q.Marks().Display(), figure: layout.Plain(q.Tree),
		}
		if c.game == "" {
			cards[i].rules = games[i]
		}
		if searches[i] == "" || searches[i] == common {
			continue
		}
		cards[i].rules = sentences(cards[i].rules, "Search rules for this question:", searches[i])
		if common != "" {
			c.search = "Unless a question has search rules of its own: " + common
		}
	}
	return cards, c
}

// commonest returns the most frequent text, or "" if there are several texts and no two are alike.
func commonest(texts []string) string {
	counts, best := map[string]int{}, ""
	for _, text := range texts {
		counts[text]++
		if counts[text] > counts[best] {
			best = text
		}
	}
	if counts[best] == 1 && len(texts) > 1 {
		return ""
	}
	return best
}

// cards returns the blocks of cards under their sections' headings, with the block after below each card. A row has up
// to abreast cards, or up to two at crowded spacing.
func (d *document) cards(cards []card, abreast int, after block) (blocks []block) {
	if d.spacing == crowded {
		abreast = 2
	}
	for len(cards) > 0 {
		end := 1
		for end < len(cards) && cards[end].title+cards[end].marking == "" {
			end++
		}
		var heading []block
		if title := d.prose(d.body(), cards[0].title, headingFont); title != nil {
			heading = append(one(gap(8)), title...)
		}
		if cards[0].marking != "" {
			heading = slices.Concat(heading, one(gap(2)), d.fullWidth(cards[0].marking, noteFont))
		}
		section := d.tile(d.body(), abreast, end, func(i int, in span) []block {
			column := d.card(&cards[i], in)
			if in.x > margin {
				column = d.withRule(in.x-gutter/2, column)
			}
			return append(column, after)
		})
		blocks, cards = append(blocks, d.withHeading(heading, section)...), cards[end:]
	}
	return blocks
}

// withRule adds a vertical line to a column, to part it from the column on its left.
func (d *document) withRule(x float64, column []block) []block {
	rule := block{draw: func(y float64) {
		d.Line([]layout.Point{{X: x, Y: y + 8}, {X: x, Y: y + heightOf(column)}}, faintPen)
	}}
	return append(one(rule), column...)
}

// card returns the blocks of a card in a column. As much of the text as possible stays on the figure's page.
func (d *document) card(k *card, in span) []block {
	if k.figure.Tree != nil && plainlyTooWide(k.figure, in) && in != d.body() {
		return one(tooWide)
	}
	d.place = k.place + ": "
	head := one(block{height: 8, draw: func(y float64) {
		if y > topMargin {
			d.rule(in, y+3, faintPen)
		}
	}})
	if k.above != nil {
		head = append(head, k.above(in))
	}
	prompt, tag := k.parts[0].prompt, k.parts[0].tag
	if len(k.parts) > 1 {
		prompt, tag = k.PartsNotice(), k.tag
	}
	head = append(head, d.stem(in, d.questionFont(k), stem{k.label, k.Text + "\n" + prompt, k.rules, tag})...)
	rest := d.furtherFigures(k.Figures, in)
	for i := range k.parts {
		rest = append(rest, d.part(k, i, in)...)
	}
	textHeights := []float64{heightOf(head)}
	if !k.worked {
		textHeights = []float64{heightOf(head) + heightOf(rest), heightOf(head)}
	}
	if figure := d.figure(k.figure, k.search, in, textHeights...); figure != nil {
		head, rest = append(head, figure[0]), append(figure[1:], rest...)
	}
	if !k.worked {
		return d.wholeIfItFits(head, rest)
	} else if d.spacing == crowded {
		return append(together(head), rest...)
	}
	return d.withHeading(head, rest)
}

// part returns the blocks of a card's i-th part: its prompt if the card has several parts, any figure, and its answer.
func (d *document) part(k *card, i int, in span) []block {
	part := &k.parts[i]
	var head []block
	if len(k.parts) > 1 {
		label := "(" + question.Label{Part: i + 1}.Letter() + ")"
		head = append(one(gap(5)), d.stem(in, d.questionFont(k), stem{label, part.prompt, k.PartRules(i), part.tag})...)
	}
	figure, answer := d.figure(part.figure, part.search, in, heightOf(head)), part.answer(in)
	if k.Items[i].Tree == nil { // the figure is a counterexample, which belongs to the answer
		return d.withHeading(head, append(answer, figure...))
	} else if figure != nil {
		head, answer = append(head, figure[0]), append(figure[1:], answer...)
	}
	return d.withHeading(head, answer)
}

// stem is what a question, or a part of one, asks in words.
type stem struct {
	label, text, rules string
	tag                string // the form and marks, or the verdict, at the right of the last line
}

// indent is the distance, in points, from the start of a question's label to the start of its text.
const indent = 26.0

func formTag(it *question.Item) string { return it.Form.Display() + " · " + it.Marks.Display() }

// stem sets a stem across a column, with its label hanging to the left.
func (d *document) stem(in span, font layout.Font, s stem) []block {
	hang, tagFont := max(indent, bold(font).Width(s.label)+4), bold(smallFont)
	lines := d.labelled(in, hang, s.label, s.text, font)
	tag := one(block{height: leading(font), draw: func(y float64) { d.textRight(in.end(), y+font.Size, s.tag, tagFont) }})
	if last := len(lines) - 1; hang+lines[last].width+textWidth(s.tag, tagFont)+10 <= in.width {
		lines[last], tag = beside(one(lines[last]), tag), nil
	}
	return together(lines, tag, d.paragraph(in.from(hang), s.rules, noteFont))
}

// options returns the options with their letters, in as few rows as the span allows.
func (d *document) options(options []question.Answer, in span, font layout.Font) []block {
	letter, widest := 1.85*font.Size, 0.0
	for _, option := range options {
		widest = max(widest, letter+font.Width(option.Display()))
	}
	rows := max(1, (len(options)+in.holds(widest)-1)/in.holds(widest))
	return d.tile(in, (len(options)+rows-1)/rows, len(options), func(i int, in span) []block {
		label := "(" + question.Option(i).String() + ")"
		return append(one(gap(1.5)), d.labelled(in, letter, label, options[i].Display(), font)...)
	})
}

// work gives a card parts that are solved or marked, each with its figure. The first part's figure becomes the card's
// if it shows the question's tree. A part loses its figure if that repeats the one shown before, or is the plain tree.
func (k *card) work(parts []cardPart) {
	k.worked, k.parts = true, parts
	if first := &k.Items[0]; first.Tree != nil && !first.OnOtherTree(k.Problem) {
		k.figure, k.search = parts[0].figure, parts[0].search
	}
	shown := k.figure
	for i, part := range parts {
		if part.figure.Tree == nil || part.figure.Equal(shown) || part.figure.Equal(layout.Plain(k.Tree)) {
			parts[i].figure = layout.Figure{}
		} else {
			shown = part.figure
		}
	}
}

// afterOptions returns any options of a solved or marked part, followed by text.
func (d *document) afterOptions(part *question.Part, in span, text []block) []block {
	return d.withHeading(append(d.options(part.Options, in, quietFont), gap(2)), text)
}

// textColumn returns the span for the text of a solution: the column less an indent, or all of a narrow column.
func textColumn(in span) span {
	if in.width < 400 {
		return in
	}
	return in.from(indent)
}

// legends explain the marks on a paper's solved figures. They hold a trace for each legend that the figures need.
type legends []*solver.Trace

func (l *legends) add(tr *solver.Trace) {
	if tr != nil && !slices.ContainsFunc(*l, func(other *solver.Trace) bool { return other.Legend() == tr.Legend() }) {
		*l = append(*l, tr)
	}
}

// String returns the legends, each after its search's name if there are several.
func (l legends) String() string {
	var texts []string
	for _, tr := range l {
		if len(l) > 1 {
			texts = append(texts, tr.Title()+":")
		}
		texts = append(texts, tr.Legend())
	}
	return sentences(texts...)
}
