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

func init() {
	register(Format{
		Name: "docx", Extensions: []string{".docx"}, Document: true, write: writeDocx,
		Help: "a Word document; an exam's key goes in a second one",
	})
}

// wordFile is a Word document being written. All formatting comes from named styles, so that a teacher can change the
// formatting in one place.
type wordFile struct {
	*archive
	width, height int // of the page, in twentieths of a point
	pictures      int
	// extension is that of the figures' files. An exam of one paper has "png", which even a phone's preview shows. A
	// bank or a class's papers would be too large with PNG files, and have "emf" (see emf.go).
	extension string
}

const (
	wordMargin  = 1134  // 2 cm, in twentieths of a point
	wordDensity = 4     // pixels to a point: 288 dpi
	emuPerPoint = 12700 // Word measures pictures in English Metric Units
)

// writeDocx writes an exam's questions without answers, or a bank's questions followed by their solutions.
func writeDocx(j *job) {
	questions := func(e *exported) []element { return append(j.front(e), e.asked(true)...) }
	if j.Exam == nil {
		j.note("the document ends with the solutions")
		j.writeWord(questions, j.wordKey)
	} else {
		j.note("the document has no answers")
		j.writeWord(questions)
	}
}

// WriteWordKey writes the key to an exam's Word document, as another Word document.
func WriteWordKey(w io.Writer, s Source) error {
	return run(w, s, func(j *job) {
		j.note("the answers are in the file whose name ends in -key: keep it to yourself")
		j.writeWord(j.wordKey)
	})
}

// wordKey returns a question's solutions, after the key's title if the question is the first of its paper or bank.
func (j *job) wordKey(e *exported) []element {
	var heading []element
	if e.number == 1 {
		heading = append(plain(titleStyle, "Key: "+j.Title), plain(normalStyle, j.paperTitle(e))...)
	}
	return slices.Concat(heading, prose(sectionStyle, e.Title), plain(questionStyle, e.name()),
		(&solutions{tables: true}).all(e))
}

// writeWord writes a Word document with a section for each function, which gives that section's
// elements for a question.
func (j *job) writeWord(sections ...func(*exported) []element) {
	j.writeArchive(len(sections), func(a *archive) {
		d := &wordFile{archive: a, width: 11906, height: 16838, extension: "emf"}
		if j.Page == paper.Letter {
			d.width, d.height = 12240, 15840
		}
		if j.Exam != nil && len(j.Exam.Papers) == 1 {
			d.extension = "png"
		}
		j.each(func(e *exported) {
			for i, section := range sections {
				for _, element := range section(e) {
					a.spools[i].put(d.element(element))
				}
			}
		})
		d.finish()
	})
}

const tab = "<w:r><w:tab/></w:r>"

// wordRuns returns the XML of a paragraph's text: a run (w:r) for each span.
func wordRuns(p ...question.Span) (runs string) {
	for _, span := range p {
		format := ""
		if span.Emphasis {
			format += "<w:i/>"
		}
		if span.Power {
			format += `<w:vertAlign w:val="superscript"/>`
		}
		runs += "<w:r><w:rPr>" + format + `</w:rPr><w:t xml:space="preserve">` + content(spaced(span.Text)) + "</w:t></w:r>"
	}
	return runs
}

func wordParagraph(s style, runs string) string {
	return `<w:p><w:pPr><w:pStyle w:val="` + string(s) + `"/></w:pPr>` + runs + "</w:p>\n"
}

func (d *wordFile) element(e element) string {
	runs := wordRuns(e.text...)
	switch {
	case e.style == tableStyle:
		return d.table(e.table)
	case e.style == figureStyle && runs != "":
		return d.picture(e.figure) + wordParagraph(noteStyle, runs)
	case e.style == figureStyle:
		return d.picture(e.figure)
	case e.style == lineStyle, e.aside != "":
		runs += tab + wordRuns(question.Span{Text: e.aside})
	}
	return wordParagraph(e.style, runs)
}

// table returns a table across the page, and the empty paragraph that must follow a table.
func (d *wordFile) table(t *layout.Table) string {
	row := func(s style, cells []string) (markup string) {
		for _, cell := range cells {
			markup += "<w:tc>" + wordParagraph(s, wordRuns(question.Span{Text: cell})) + "</w:tc>"
		}
		return markup + "</w:tr>"
	}
	column := fmt.Sprintf(`<w:gridCol w:w="%d"/>`, (d.width-2*wordMargin)/len(t.Heads))
	markup := wordTable + "<w:tblGrid>" + strings.Repeat(column, len(t.Heads)) + "</w:tblGrid>\n" +
		"<w:tr><w:trPr><w:tblHeader/></w:trPr>" + row("CellHead", t.Heads)
	for _, cells := range t.Rows {
		markup += "<w:tr>" + row("Cell", cells)
	}
	return markup + "</w:tbl>" + wordParagraph("Cell", "")
}

// picture adds a figure's file to the zip, and returns the XML that shows it. If the tree is too large, the job fails.
func (d *wordFile) picture(f layout.Figure) string {
	const textAround = 60 // points
	width, height := float64(d.width-2*wordMargin)/20, float64(d.height-2*wordMargin)/20-textAround
	plan, err := layout.Fit(f, layout.Viewport{Width: width, Height: height, Zoom: 1.15, Compact: true})
	if err != nil || !plan.Windows { // fit it to a worksheet's larger page, and scale it down below
		plan, err = layout.Fit(f, layout.Page)
	}
	if d.fail(err); err != nil {
		return ""
	}
	d.pictures++
	if name := "word/" + d.pictureFile(d.pictures); d.extension == "png" {
		d.addPicture(name, f, plan, wordDensity)
	} else {
		d.addText(name, func(w writer) { _, _ = w.Write(drawEMF(f, plan)) })
	}
	scale := emuPerPoint * min(1, width/plan.Width, height/plan.Height)
	drawing := fmt.Sprintf(wordDrawing, int(plan.Width*scale), int(plan.Height*scale), d.pictures, escape(f.Describe()))
	if plan.Sideways {
		return wordParagraph(figureStyle, drawing) + wordParagraph(captionStyle, wordRuns(question.Span{Text: sidewaysNote}))
	}
	return wordParagraph(figureStyle, drawing)
}

func (d *wordFile) pictureFile(number int) string {
	return fmt.Sprintf("media/tree%d.%s", number, d.extension)
}

// finish adds the document, and the files that describe it.
func (d *wordFile) finish() {
	d.addText("word/document.xml", func(w writer) {
		w.put(xmlHead, wordDocument)
		d.drain(w)
		w.printf(wordSection, d.width, d.height, wordMargin)
	})
	d.addText("word/styles.xml", func(w writer) { w.printf(xmlHead+wordStyles, d.width-2*wordMargin) })
	d.addText("word/_rels/document.xml.rels", func(w writer) {
		w.printf(xmlHead+relationships+relationship, "styles", "styles", "styles.xml")
		for i := 1; i <= d.pictures; i++ {
			w.printf(relationship, fmt.Sprint("tree", i), "image", d.pictureFile(i))
		}
		w.put("</Relationships>\n")
	})
	d.addText("_rels/.rels", func(w writer) {
		w.printf(xmlHead+relationships+relationship+"</Relationships>\n", "document", "officeDocument", "word/document.xml")
	})
	d.addText("[Content_Types].xml", func(w writer) { w.put(xmlHead, wordTypes) })
}
