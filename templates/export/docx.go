package export

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
)

func init() { register("docx", "a Word document; an exam's key goes in a second one", writeDocx) }

// wordFile is a Word document being written. All formatting comes from named styles, so that a teacher can change the
// formatting in one place.
type wordFile struct {
	*job
	archive        *archive
	questions, key writer
	width, height  int // of the page, in twentieths of a point
	pictures       int
	started        bool // some paper has been written
	asks, solves   bool // it has the questions, and their key
}

const (
	wordMargin  = 1134 // 2 cm, in twentieths of a point
	wordDensity = 4    // pixels to a point: 288 dpi
	emuPerPoint = 12700
)

// writeDocx writes an exam's questions alone, or a bank's followed by their solutions.
func writeDocx(j *job) error {
	if j.Exam == nil {
		j.note("the document ends with the solutions")
		return writeWord(j, true, true)
	}
	j.note("the document has no answers")
	return writeWord(j, true, false)
}

// WriteWordKey writes the key to an exam's Word document, as another Word document.
func WriteWordKey(w io.Writer, s Source) error {
	key := Format{write: func(j *job) error {
		j.note("the answers are in the file whose name ends in -key: keep it to yourself")
		return writeWord(j, false, true)
	}}
	return key.Write(w, s)
}

func writeWord(j *job, asks, solves bool) error {
	return writeArchive(j.out, 2, func(a *archive, spools []spool) error {
		d := &wordFile{job: j, archive: a, questions: spools[0].writer, key: spools[1].writer, width: 11906, height: 16838}
		if j.Page == paper.Letter {
			d.width, d.height = 12240, 15840
		}
		d.asks, d.solves = asks, solves
		d.key.put(wordParagraph("Title", newPage, run("Key: "+j.Title)))
		if err := j.each(d.add); err != nil {
			return err
		}
		d.finish(spools)
		return nil
	})
}

const (
	keepNext = "<w:keepNext/>"
	newPage  = "<w:pageBreakBefore/>"
	tab      = "<w:r><w:tab/></w:r>"
)

func run(text string) string {
	return `<w:r><w:t xml:space="preserve">` + escape(text) + "</w:t></w:r>"
}

// wordParagraph returns a paragraph in a style, with any properties of its own.
func wordParagraph(style, properties string, runs ...string) string {
	return `<w:p><w:pPr><w:pStyle w:val="` + style + `"/>` + properties + "</w:pPr>" + strings.Join(runs, "") + "</w:p>\n"
}

// wordText returns a paragraph of plain text, or nothing for none.
func wordText(style, text string) string {
	if text == "" {
		return ""
	}
	return wordParagraph(style, "", run(text))
}

// wordProse returns the paragraphs of text that may have emphasis and powers.
func wordProse(style, properties, text string) string {
	var out strings.Builder
	for _, p := range question.ParseText(text) {
		runs := make([]string, len(p))
		for i, span := range p {
			format := ""
			if span.Emphasis {
				format += "<w:i/>"
			}
			if span.Power {
				format += `<w:vertAlign w:val="superscript"/>`
			}
			runs[i] = "<w:r><w:rPr>" + format + `</w:rPr><w:t xml:space="preserve">` + content(
				spaced(span.Text),
			) + "</w:t></w:r>"
		}
		out.WriteString(wordParagraph(style, properties, runs...))
	}
	return out.String()
}

// heading starts a paper, or a bank's only list.
func (d *wordFile) heading(e *exported) {
	properties := ""
	if d.started {
		properties = newPage
	}
	d.started = true
	d.questions.put(wordParagraph("Title", properties, run(d.Title)), wordText("Normal", subtitle(d.Heading)))
	if d.opensPaper(e) {
		d.questions.put(wordText("Normal", paperTitle(e.paper)))
		d.key.put(wordParagraph("Heading1", properties, run(paperTitle(e.paper))))
	}
	if e.paper != nil && e.paper.Student == nil {
		d.questions.put(wordParagraph("AnswerLine", "", run("Name:"), tab))
	}
	d.questions.put(wordText("Normal", d.Instructions), wordText("Note", d.describeMarking(e)))
}

func (d *wordFile) add(e *exported) error {
	if e.number == 1 {
		d.heading(e)
	}
	if !d.asks {
		return d.addKey(e)
	}
	figure, onTree := blanks(e)
	boxed := false
	if slices.Contains(onTree, true) {
		plan, _, err := d.fit(figure)
		if err != nil {
			return err
		}
		boxed = plan.Windows && plan.Values
	}
	prompt := func(i int) string {
		switch part := &e.Parts[i]; {
		case !onTree[i] || !boxed:
			return part.Prompt()
		case part.Control() == question.TraceBoxes:
			return part.Ask() + " Write in the boxes on the tree, and cross out what is pruned."
		default:
			return part.Ask() + " Write in the boxes on the tree."
		}
	}
	d.questions.put(wordProse("Heading1", "", e.Title), wordText("Note", d.ownMarking(e)),
		wordParagraph("Heading2", "", run(e.name()), tab, run(e.weight())))
	if err := d.addStatement(e.opening("", prompt(0)), figure); err != nil {
		return err
	}
	for i := range e.Parts {
		part := &e.Parts[i]
		if len(e.Parts) > 1 {
			if err := d.addStatement(e.partStatement(i, prompt(i)+" ["+formAndMarks(part)+"]"), figure); err != nil {
				return err
			}
		}
		d.questions.put(wordProse("Option", "", strings.Join(lettered(part), "\n")),
			strings.Repeat(wordParagraph("AnswerLine", "", tab), part.LinesToWrite()))
		if answeredOnTree := onTree[i] && boxed; !answeredOnTree && !part.ByHand() {
			d.questions.put(wordParagraph("AnswerLine", "", run("Answer:"), tab))
		}
	}
	if !d.solves {
		return d.archive.err
	}
	return d.addKey(e)
}

// blanks returns a question's figure with boxes to write in, and reports for each part whether it is answered in them.
func blanks(e *exported) (figure layout.Figure, onTree []bool) {
	figure, onTree = layout.Plain(e.Tree), make([]bool, len(e.Parts))
	for i := range e.Parts {
		switch part := &e.Parts[i]; {
		case part.OnOtherTree(e.Problem):
		case part.Control() == question.ValueBoxes:
			onTree[i] = figure.LeaveBlank(e.Tree.Inner, layout.AtValue)
		case part.Control() == question.TraceBoxes:
			onTree[i] = figure.LeaveBlank(e.Tree.Inner, layout.AtBox|layout.AtValue)
		}
	}
	return figure, onTree
}

// addStatement writes a statement among the questions. main is how the question's own tree is drawn.
func (d *wordFile) addStatement(s statement, main layout.Figure) error {
	d.questions.put(wordProse("Normal", keepNext, s.text))
	for _, p := range s.pictures {
		figure := layout.Plain(p.tree)
		if p.tree == main.Tree {
			figure = main
		}
		picture, err := d.picture(figure)
		if err != nil {
			return err
		}
		d.questions.put(picture, wordText("Figure", p.caption))
	}
	d.questions.put(wordText("Note", s.rules))
	return nil
}

func (d *wordFile) addKey(e *exported) error {
	d.key.put(wordText("Heading2", e.name()))
	for _, w := range solutionsOf(e) {
		d.key.put(wordProse("Answer", "", w.letter+w.answer))
		if w.figure != nil {
			picture, err := d.picture(*w.figure)
			if err != nil {
				return err
			}
			d.key.put(picture, wordText("Note", w.legend), wordText("Normal", w.caption))
		}
		if table := layout.TableOf(w.search); table != nil {
			d.key.put(d.table(table))
		} else {
			d.key.put(wordProse("Step", "", strings.Join(w.steps, "\n")))
		}
		d.key.put(wordProse("Normal", "", strings.Join(w.reasons, "\n")))
	}
	return d.archive.err
}

// table returns a search's table across the page, and the empty paragraph that must follow a table.
func (d *wordFile) table(t *layout.Table) string {
	column := fmt.Sprintf(`<w:gridCol w:w="%d"/>`, (d.width-2*wordMargin)/len(t.Heads))
	var out strings.Builder
	out.WriteString(wordTable + "<w:tblGrid>" + strings.Repeat(column, len(t.Heads)) + "</w:tblGrid>\n")
	out.WriteString("<w:tr><w:trPr><w:tblHeader/></w:trPr>")
	for _, head := range t.Heads {
		out.WriteString("<w:tc>" + wordParagraph("CellHead", "", run(head)) + "</w:tc>")
	}
	out.WriteString("</w:tr>")
	for _, row := range t.Rows {
		out.WriteString("<w:tr>")
		for _, cell := range row {
			out.WriteString("<w:tc>" + wordParagraph("Cell", "", run(cell)) + "</w:tc>")
		}
		out.WriteString("</w:tr>")
	}
	return out.String() + "</w:tbl>" + wordParagraph("Cell", "")
}

// fit lays a figure out for the page, and returns the scale at which to show it.
func (d *wordFile) fit(f layout.Figure) (plan *layout.Plan, scale float64, err error) {
	const textAround = 60 // points
	viewport := layout.Viewport{
		Width:  float64(d.width-2*wordMargin) / 20,
		Height: float64(d.height-2*wordMargin)/20 - textAround,
	}
	viewport.Zoom, viewport.Compact = 1.15, true
	plan, err = layout.Fit(f, viewport)
	if err != nil { // a worksheet has narrower margins, and what fills one is scaled down
		plan, err = layout.Fit(f, layout.Page)
	}
	if err != nil {
		return nil, 0, err
	}
	return plan, emuPerPoint * min(1, viewport.Width/plan.Width, viewport.Height/plan.Height), nil
}

// picture adds a figure, and returns the paragraph that shows it.
func (d *wordFile) picture(f layout.Figure) (markup string, err error) {
	plan, scale, err := d.fit(f)
	if err != nil {
		return "", err
	}
	d.pictures++
	if name := "word/" + d.pictureFile(d.pictures); d.takesPNG() {
		d.archive.addPicture(name, f, plan, wordDensity)
	} else {
		d.archive.addText(name, func(w writer) { _, _ = w.Write(drawEMF(f, plan)) })
	}
	width, height := int(plan.Width*scale), int(plan.Height*scale)
	drawing := fmt.Sprintf(wordDrawing, width, height, d.pictures, escape(f.Describe()))
	markup = wordParagraph("Figure", "", drawing)
	if plan.Sideways {
		markup += wordParagraph("Note", keepNext, run(sidewaysNote))
	}
	return markup, nil
}

// takesPNG reports whether the figures are PNG pictures, which even a phone's preview shows. They are for a single
// paper. A bank or a class's papers would be too large with them, and have metafiles.
func (d *wordFile) takesPNG() bool { return d.Exam != nil && len(d.Exam.Papers) == 1 }

func (d *wordFile) pictureFile(number int) string {
	if d.takesPNG() {
		return fmt.Sprintf("media/tree%d.png", number)
	}
	return fmt.Sprintf("media/tree%d.emf", number)
}

// finish adds the document, and the files that describe it.
func (d *wordFile) finish(spools []spool) {
	a := d.archive
	a.addText("word/document.xml", func(w writer) {
		w.put(xmlHead, wordDocument)
		if d.asks {
			a.drain(spools[0], w)
		}
		if d.solves {
			a.drain(spools[1], w)
		}
		w.printf(wordSection, d.width, d.height, wordMargin)
	})
	a.addText("word/styles.xml", func(w writer) {
		w.put(xmlHead)
		w.printf(wordStyles, d.width-2*wordMargin)
	})
	a.addText("word/_rels/document.xml.rels", func(w writer) {
		w.put(xmlHead, relationships)
		w.printf(relationship, "styles", "styles", "styles.xml")
		for i := 1; i <= d.pictures; i++ {
			w.printf(relationship, fmt.Sprint("tree", i), "image", d.pictureFile(i))
		}
		w.put("</Relationships>\n")
	})
	a.addText("_rels/.rels", func(w writer) {
		w.put(xmlHead, relationships)
		w.printf(relationship, "document", "officeDocument", "word/document.xml")
		w.put("</Relationships>\n")
	})
	a.addText("[Content_Types].xml", func(w writer) { w.put(xmlHead, wordTypes) })
}
