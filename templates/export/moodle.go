package export

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/svg"
)

func init() {
	register(Format{
		Name: "moodle", Extensions: []string{".xml"}, write: writeMoodle,
		Help: "Moodle XML, for a question bank's Import",
	})
}

// moodleFile is a Moodle XML file being written.
type moodleFile struct {
	*job
	top, category string
	digits        int // the width to which a question's number is padded with zeros, so that names sort
}

func writeMoodle(j *job) {
	j.out.put(xmlHead, "<quiz>\n")
	m := moodleFile{job: j, top: categoryName(j.platformTitle()), digits: 5}
	if j.Exam != nil && len(j.Exam.Papers) > 0 {
		m.digits = max(len(strconv.Itoa(len(j.Exam.Papers[0].Questions))), 2)
	}
	j.eachPlace(func(variants []*exported) {
		if len(variants) > 1 {
			m.noteVariants(variants[0])
		}
		for _, e := range variants {
			m.add(e)
		}
	})
	j.out.put("</quiz>\n")
}

// categoryName escapes one name in the path of a Moodle category. Moodle reads // as a slash within a name. A name that
// starts or ends with a slash is padded with spaces, so that the slash does not touch the path's separator.
func categoryName(name string) string {
	if strings.HasPrefix(name, "/") || strings.HasSuffix(name, "/") {
		name = " " + name + " "
	}
	return strings.ReplaceAll(name, "/", "//")
}

// noteVariants tells the teacher how to set up a quiz for a question that differs between papers. It also warns of each
// essay part, since Moodle picks that at random apart from the question's other parts.
func (m *moodleFile) noteVariants(e *exported) {
	m.note("to give each student one variant of each question, add a random question " +
		"from each category in turn, and give it the marks in its questions' names")
	for i := range e.Parts {
		if len(e.Parts) > 1 && IsEssay(&e.Parts[i]) {
			m.note("Moodle draws an essay by itself, so it may be on another tree than a student's other parts. "+
				standsAlone, e.label(i))
		}
	}
}

// add writes, as one question, all the parts that Moodle can mark. Each essay follows as a question of its own, since a
// cloze question (a text with answer fields in it) cannot hold an essay.
func (m *moodleFile) add(e *exported) {
	var marked, essays []quizPart
	for i := range e.Parts {
		if IsEssay(&e.Parts[i]) {
			essays = append(essays, m.quizPart(e, i, e.Parts[i].Alone()))
		} else {
			marked = append(marked, m.quizPart(e, i, &e.Parts[i]))
		}
	}
	if marked != nil {
		m.addMarked(e, marked)
	}
	for i := range essays {
		m.addEssay(e, &essays[i])
	}
}

// moodleQuestion is what every type of Moodle question has.
type moodleQuestion struct {
	qtype, kind    string
	labels         []string // Moodle's tags
	tag            Tag
	marks          question.Marks
	text, feedback moodleText
}

func (m *moodleFile) addMarked(e *exported, parts []quizPart) {
	q, only := moodleQuestion{qtype: "multichoice", kind: e.KindName(), tag: Tag{ID: e.ID}}, &parts[0]
	q.labels = append(strings.Split(q.kind, "+"), e.Difficulty().String())
	var solved solutions
	for _, part := range parts {
		q.marks += part.Marks
		q.feedback.add(m.job, solved.of(part.Part, e.letter(part.index), part.answer))
	}
	opening := only.prompt
	if len(parts) < len(e.Parts) && e.Tree != nil {
		opening = "Each part below is about this tree, unless it shows a tree of its own."
	} else if len(e.Parts) > 1 {
		opening = e.posed.PartsNotice()
	}
	q.text.add(m.job, e.sectionTitle(0), e.statement(e.onPaper(e.name()), opening, layout.Plain(e.Tree), e.Problem))
	switch {
	case len(e.Parts) > 1, only.inputType == byLeaves, only.inputType == byNodes, only.inputType == byTrace:
		m.cloze(e, parts, &q)
	case only.inputType == byNumber:
		q.qtype = "numerical"
	default:
		q.text.add(m.job, only.listed)
	}
	m.open(e, &q)
	if q.qtype != "cloze" {
		m.answers(only)
	}
	m.out.put("</question>\n")
}

func (m *moodleFile) addEssay(e *exported, part *quizPart) {
	kind := part.Kind.Traits().Name
	q := moodleQuestion{qtype: "essay", kind: kind, labels: []string{kind}, tag: e.tagOf(part.index), marks: part.Marks}
	q.text.add(m.job, e.sectionTitle(part.index), e.alone(e.onPaper(part.label), part.prompt, part.Part))
	if part.ByHand() {
		q.feedback.add(m.job, teachersNotes(part.Part))
	} else {
		q.feedback.add(m.job, prose(answerStyle, "Answer: "+part.answer), prose(normalStyle, part.Explain().Reasons...))
	}
	m.open(e, &q)
	q.feedback.write(m.out, "graderinfo")
	const leastLines, step = 5, 5 // Moodle's form offers 5, 10, 15 and so on
	lines := max(leastLines, (part.LinesToWrite()+step-1)/step*step)
	m.out.printf("<responseformat>plain</responseformat><responserequired>1</responserequired>"+
		"<responsefieldlines>%d</responsefieldlines><attachments>0</attachments></question>\n", lines)
}

// open writes the start of a question's XML: all that every type of question has. The question's category comes first,
// unless it is the previous question's. Each question number of an exam has a category, for a quiz to pick one from.
func (m *moodleFile) open(e *exported, q *moodleQuestion) {
	letter := question.Label{Part: q.tag.Part}.Letter()
	place := fmt.Sprintf("Q%0*d%s", m.digits, e.number, letter)
	category := place
	if e.paper == nil {
		chapter := fmt.Sprintf("%.200s", oneLine(cmp.Or(e.Topic(), e.KindName())))
		category = categoryName(chapter) + "/" + e.Difficulty().String()
	}
	if category != m.category {
		m.category = category
		m.out.put(`<question type="category"><category><text>`, content("$course$/top/"+m.top+"/"+category),
			"</text></category></question>\n")
	}
	name := fmt.Sprintf("%s %.150s (%s) %.40s", place, q.kind, q.marks.Display(), e.ID)
	m.out.put(`<question type="`, q.qtype, `">`, "\n<name><text>", escape(name), "</text></name>\n")
	q.text.add(m.job, plain(noteStyle, q.tag.String()))
	q.text.write(m.out, "questiontext")
	q.feedback.write(m.out, "generalfeedback")
	m.out.put("<defaultgrade>", q.marks.String(), "</defaultgrade><penalty>0</penalty><hidden>0</hidden>",
		"<idnumber>", escape(fmt.Sprintf("%.99s", e.ID)), letter, "</idnumber>\n<tags>")
	for _, label := range q.labels {
		m.out.put("<tag><text>", label, "</text></tag>")
	}
	m.out.put("</tags>\n")
}

// answers writes the accepted answers of a numerical or multichoice question.
func (m *moodleFile) answers(part *quizPart) {
	in := &part.inputs[0]
	for _, number := range in.numbers {
		centre, tolerance := centreOf(number)
		m.out.put(`<answer fraction="100"><text>`, centre, "</text><tolerance>", tolerance, "</tolerance></answer>\n")
	}
	if in.choices == nil {
		return
	}
	numbering := "none"
	if part.hasLetteredChoices() && part.listed == nil && !part.textsNeedLetters() { // Moodle adds the letters
		numbering = "ABCD"
		for i, option := range part.Options {
			in.choices[i].text = option.Display()
		}
	}
	m.out.put("<single>", strconv.FormatBool(!in.several), "</single><shuffleanswers>0</shuffleanswers>",
		"<answernumbering>", numbering, "</answernumbering>\n")
	for _, c := range in.choices {
		m.out.put(`<answer fraction="`, percent(c.share), `" format="html"><text>`,
			content(withoutEmoticons(escape(c.text))), "</text></answer>\n")
	}
}

// percent returns a fraction of the marks as a percentage, to at most five decimals. Moodle accepts only percentages on
// a fixed list, and refuses the whole file for one such as -33.33.
func percent(share *big.Rat) string { return decimal(new(big.Rat).Mul(share, big.NewRat(100, 1)), 5) }

// moodleText is HTML with the pictures that it shows.
type moodleText struct {
	markup, files string
	pictures      int
}

// add appends elements, and attaches their figures. As a file, SVG survives a
// site that cleans all HTML, and it is a fraction of a PNG's size.
func (t *moodleText) add(j *job, elements ...[]element) {
	t.markup += j.html(func(f layout.Figure, plan *layout.Plan) string {
		t.pictures++
		name := fmt.Sprintf("tree%d.svg", t.pictures)
		t.files += `<file name="` + name + `" path="/" encoding="base64">` +
			base64.StdEncoding.EncodeToString(svg.DrawWith(f, plan, "")) + "</file>"
		return image(f, plan, "@@PLUGINFILE@@/"+name)
	}, elements...)
}

// write writes the named XML element, with the HTML as CDATA and then the pictures. The HTML cannot end the CDATA
// early, since every > in its text is escaped.
func (t *moodleText) write(out writer, element string) {
	out.put("<", element, ` format="html"><text><![CDATA[`, withoutEmoticons(t.markup), "]]></text>",
		t.files, "</", element, ">\n")
}
