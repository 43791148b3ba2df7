package pdf

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/jung-kurt/gofpdf"

	"gametree/question"
	"gametree/templates/layout"
)

// SelfCheckName is the name of the attachment that holds a self-check worksheet's questions.
const SelfCheckName = "gametree-questions.json"

// Worksheet is the students' papers. It is never handed a key.
type Worksheet struct {
	Heading question.Heading
	Sheets  []question.Sheet
	// Duplex starts each paper on a new leaf, for printing double-sided.
	Duplex bool
	// SelfCheck attaches the first sheet's questions, so that the file can be graded by itself.
	SelfCheck bool
	// Progress, if set, is told of each paper that is done.
	Progress func()
}

// Write renders the worksheet.
func (ws Worksheet) Write(ctx context.Context, w io.Writer) error {
	width, height := pageSize(ws.Heading.Page)
	d := newDocument(width, height, ws.Heading.Title)
	if ws.SelfCheck {
		d.file.SetAttachments([]gofpdf.Attachment{{
			Content: question.SelfCheckJSON(ws.Heading, ws.Sheets[0]), Filename: SelfCheckName, Description: "The questions, for gametree grade",
		}})
	}
	for _, sheet := range ws.Sheets {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := ws.paper(d, sheet); err != nil {
			return err
		}
		if ws.Progress != nil {
			ws.Progress()
		}
	}
	return d.write(w)
}

func (ws Worksheet) paper(d *document, sheet question.Sheet) error {
	shared := sharedRules(sheet.Items)
	under := joined(ws.Heading.Course, question.Count(len(sheet.Items), "question", "questions"), sheet.Total.Display())
	blocks := slices.Concat(d.title(ws.Heading.Title, under), []block{d.nameLines(sheet.Student), gap(6)}, ws.instructions(d, sheet, shared))
	front := len(blocks)
	for i := range sheet.Items {
		it := &sheet.Items[i]
		asked, err := d.question(posed{i + 1, it, formTag(it), !shared, layout.Plain(it.Tree), one(d.answerLine(it))})
		if err != nil {
			return err
		}
		// Room to work comes before the answer line: some always, and more where the page has it.
		working := block{height: min(30, d.bodyHeight()-heightOf(asked)), keep: true, stretch: 110}
		blocks = append(blocks, slices.Insert(asked, len(asked)-1, working)...)
	}
	pages := d.paginate(blocks)
	if rest := d.full("The questions start on the next page. Use this one for rough work.", marginFont); len(pages[0]) == front && d.fits(heightOf(pages[0])+30) {
		pages[0] = slices.Concat(pages[0], one(gap(12)), rest)
	}
	if ws.Duplex && len(pages)%2 == 1 {
		pages = append(pages, d.full("This page has no questions. Use it for rough work.", marginFont))
	}
	name, id := who(sheet.Student)
	d.print(pages, running{head: joined(id, name), tag: "Paper " + string(sheet.ID), foot: joined(ws.Heading.Course, ws.Heading.Title)})
	return nil
}

// nameLines returns the lines for a name and a roll number, filled in for a student on a roster.
func (d *document) nameLines(student *question.Student) block {
	name, id := who(student)
	split := margin + 0.6*d.bodyWidth()
	return block{height: 26, draw: func(y float64) {
		field := func(x, end float64, label, value string) {
			d.text(x, y+18, label, bodyFont)
			x += bodyFont.Width(label) + 5
			d.rule(x, y+22, end-x, thinPen)
			font := headingFont
			font.Size = max(7, min(font.Size, font.Size*(end-x-font.Size-4)/max(textWidth(value, font), 1)))
			d.text(x+3, y+18, shorten(value, font, end-x), font)
		}
		field(margin, split-14, "Name", name)
		field(split, d.width-margin, "Roll number", id)
	}}
}

func (ws Worksheet) instructions(d *document, sheet question.Sheet, shared bool) []block {
	first := &sheet.Items[0]
	rules := first.Rules.Describe(first.Tree.Top)
	if !shared {
		rules = "Each question states who moves first, the direction of search and the cutoff test. " +
			"A node returns its best child's value, not α or β."
	}
	var forms []string
	for form, meaning := range []string{"a number", "exactly one option is right", "one or more options are right", "as the question says"} {
		if slices.ContainsFunc(sheet.Items, func(it question.Item) bool { return it.Form == question.Form(form) }) {
			forms = append(forms, question.Form(form).Display()+": "+meaning+".")
		}
	}
	entries := [][2]string{
		{"Trees", "MAX nodes point up and MIN nodes point down. The root's edges are numbered as moves. Leaves are L1, L2, … " +
			"from the left: name them by label, not by value. If a tree is turned sideways, its left is at the top."},
		{"Search", rules + " It starts with α = −∞ and β = +∞, and both bounds pass all the way down."},
		{"Answers", strings.Join(forms, " ")},
		{"Marking", ws.Heading.Scheme.Describe()},
	}
	if ws.SelfCheck {
		entries = append(entries, [2]string{"Self-check", "This file can mark your answers. Install gametree and run:  gametree grade worksheet.pdf"})
	}
	label := "Note"
	for line := range strings.Lines(ws.Heading.Instructions) {
		entries, label = append(entries, [2]string{label, strings.TrimSpace(line)}), ""
	}
	var blocks []block
	for _, entry := range entries {
		blocks = append(append(blocks, d.labelled(margin, 52, d.bodyWidth(), entry[0], labelFont, entry[1], noteFont)...), gap(2))
	}
	return blocks
}

// answerLine returns the line to write the answer on, as long as the answer needs.
func (d *document) answerLine(it *question.Item) block {
	length := 90.0
	if it.Form == question.Written {
		length = 210
	}
	if long := it.Expects() == question.NodeValuesType || it.Expects() == question.LeavesType; long && len(it.Tree.Leaves) > 12 {
		length = d.bodyWidth() - 90
	}
	return block{height: 20, draw: func(y float64) {
		d.textRight(d.width-margin-length-5, y+13, "Answer", strongFont)
		d.rule(d.width-margin-length, y+15, length, thinPen)
	}}
}
