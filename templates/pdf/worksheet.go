package pdf

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/jung-kurt/gofpdf"

	"gametree/question"
	"gametree/question/paper"
	"gametree/tree"
)

// SelfCheckName is the name of the attachment that holds a self-check worksheet's questions.
const SelfCheckName = "gametree-questions.json"

// Worksheet is the students' printed papers. It holds no key.
type Worksheet struct {
	Heading paper.Heading
	Sheets  []paper.Sheet
	// Duplex gives each paper an even number of pages, so that no two share a sheet when printed double-sided.
	Duplex bool
	// SelfCheck attaches the first sheet's questions, so that the file can be graded by itself.
	SelfCheck bool
	// Bubbles says that answers go on an answer sheet, so that these pages need no boxes for them.
	Bubbles bool
	// Progress, if set, is called after each paper is drawn.
	Progress func()
}

// Write renders the worksheet.
func (ws Worksheet) Write(ctx context.Context, w io.Writer) error {
	d := newDocument(sizeOf(ws.Heading.Page), ws.Heading.Title)
	if ws.SelfCheck {
		d.file.SetAttachments([]gofpdf.Attachment{{
			Content:     paper.SelfCheckJSON(ws.Heading, ws.Sheets[0]),
			Filename:    SelfCheckName,
			Description: "The questions, for gametree grade",
		}})
	}
	return d.writePapers(ctx, w, len(ws.Sheets), ws.Progress, func(i int) { ws.paper(d, ws.Sheets[i]) })
}

func (ws Worksheet) paper(d *document, sheet paper.Sheet) {
	cards, rules := cardsOf(sheet.Questions, ws.Heading.Scheme)
	asked := 0
	for i := range cards {
		d.ask(&cards[i], !ws.Bubbles)
		asked += len(cards[i].parts)
	}
	// The pages to aim for: two for five questions, and three for ten. Each part counts as a question.
	limit := max(2, (3*asked+9)/10)
	// Figures start as small as is legible, and grow once the pages are known.
	spacings, after := []spacing{tight, crowded}, block{stretch: 130}
	if ws.Heading.Room {
		spacings, after = []spacing{roomy}, block{height: 110, stretch: 250}
	}
	blocks := d.fitPages(limit, asked, spacings, func() []block {
		d.sideways = false
		questions := d.cards(cards, 1, after)
		return append(ws.front(d, sheet, describeTrees(cards, d.sideways), rules), questions...)
	})
	pages := d.fill(blocks, limit)
	hasQuestion := slices.ContainsFunc(pages[0], func(b block) bool { return b.stretch > 0 })
	if !hasQuestion && d.fits(heightOf(pages[0])+30) {
		const note = "The questions start on the next page. Use this one for rough work."
		pages[0] = slices.Concat(pages[0], one(gap(12)), d.fullWidth(note, smallFont))
	}
	if ws.Duplex && len(pages)%2 == 1 {
		pages = append(pages, d.fullWidth("This page has no questions. Use it for rough work.", smallFont))
	}
	foot := joined(ws.Heading.Course, ws.Heading.Title)
	d.print(pages, marginText{studentName(sheet.Student), paperName(sheet.ID, sheet.Set), foot})
}

// front returns the title, the lines for the name and the instructions, which come before the questions.
func (ws Worksheet) front(d *document, sheet paper.Sheet, trees string, rules conventions) []block {
	h, count := ws.Heading, question.Count(len(sheet.Questions), "question", "questions")
	under := joined(h.Course, h.Date, h.Duration, count, sheet.Total.Display())
	if sheet.Set != "" {
		under = joined("Set "+sheet.Set, under)
	}
	name := block{height: 24, draw: func(y float64) { d.nameLine(d.body(), y+13, sheet.Student) }}
	blocks := slices.Concat(d.title(h.Title, under), one(name),
		d.note("Trees", trees), d.note("Game", rules.game), d.note("Search", rules.search),
		d.note("Answers", ws.describeAnswers(sheet)), d.note("Marking", question.DescribeMarking(sheet.Questions, h.Scheme)))
	if ws.SelfCheck {
		const how = "This file can mark your answers. Install gametree and run:  gametree grade worksheet.pdf"
		blocks = append(blocks, d.note("Self-check", how)...)
	}
	label := "Note"
	for line := range strings.Lines(h.Instructions) {
		blocks, label = append(blocks, d.note(label, strings.TrimSpace(line))...), ""
	}
	return blocks
}

// nameLine draws the lines for a name and a roll number, filled in for a student on a roster.
func (d *document) nameLine(in span, baseline float64, student *paper.Student) {
	field := func(in span, label, value string) {
		d.text(in.x, baseline, label, bodyFont)
		in = in.from(bodyFont.Width(label) + 5)
		d.rule(in, baseline+4, thinPen)
		font := shrunk(headingFont, 7, value, in.width-headingFont.Size, 1)
		d.text(in.x+3, baseline, shorten(value, font, in.width), font)
	}
	name, id := nameAndID(student)
	second := in.from(0.62 * in.width)
	field(in.upTo(second.width+14), "Name", name)
	field(second, "Roll number", id)
}

// describeTrees returns the sentences on how to read the cards' figures, or "" if there are no figures. sideways says
// that some figure is turned sideways.
func describeTrees(cards []card, sideways bool) string {
	var trees []*tree.Tree
	for _, k := range cards {
		trees = append(append(trees, k.Tree), k.Figures...)
		for i := range k.Items {
			trees = append(trees, k.Items[i].Tree)
		}
	}
	trees = slices.DeleteFunc(trees, func(t *tree.Tree) bool { return t == nil })
	if len(trees) == 0 {
		return ""
	}
	var sentences []string
	sayIf := func(holds func(*tree.Tree) bool, sentence string) {
		if slices.ContainsFunc(trees, holds) {
			sentences = append(sentences, sentence)
		}
	}
	sayIf(func(t *tree.Tree) bool { return !t.HasPositions() && t.Payoffs == nil },
		"MAX nodes point up and MIN nodes point down.")
	sayIf(func(t *tree.Tree) bool { return t.HasChance }, "Circles are chance nodes, with a probability on each edge.")
	sayIf(func(t *tree.Tree) bool { return t.Payoffs != nil }, "The player to move is named at the side of each level.")
	sayIf(func(t *tree.Tree) bool { return t.Estimates != nil }, "“est.” is a node's estimate.")
	sayIf(func(t *tree.Tree) bool { return t.HasPositions() },
		"In a game, each node is a position and each edge a move; a leaf's value is in bold.")
	sentences = append(sentences, "The root's moves are numbered. Name leaves by label, not by value.")
	if sideways {
		sentences = append(sentences, "If a tree is turned sideways, its left is at the top.")
	}
	return strings.Join(sentences, " ")
}

// formMeanings has the sentence that explains each form to students. Written needs none.
var formMeanings = [question.Written + 1]string{
	question.NAT: "NAT: a number.", question.MCQ: "MCQ: exactly one option is right.",
	question.MSQ: "MSQ: one or more options are right.",
}

func (ws Worksheet) describeAnswers(sheet paper.Sheet) string {
	where, meanings := "Write in the boxes.", make([]string, len(formMeanings))
	for _, it := range sheet.Items() {
		meanings[it.Form] = formMeanings[it.Form]
		if it.ByHand() {
			where = "Write in the boxes and on the lines."
		}
	}
	if ws.Bubbles {
		where = "Only what you put on the answer sheet is marked."
	}
	return sentences(where, sentences(meanings...))
}
