package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
)

// This file says once what every format shows of a paper, a question and a solution, as a list of elements. A format
// only decides the markup for each style of element.

// style is what an element is for. Its value is the id of its paragraph style in Word; a table has no such style.
type style string

const (
	titleStyle    style = "Title"
	sectionStyle  style = "Heading1"
	questionStyle style = "Heading2" // a question's number, with its marks at the right
	promptStyle   style = "Prompt"
	normalStyle   style = "Normal"
	noteStyle     style = "Note"
	figureStyle   style = "Figure" // its text is the legend
	captionStyle  style = "Caption"
	optionStyle   style = "Option"
	lineStyle     style = "AnswerLine" // to write on
	answerStyle   style = "Answer"
	stepStyle     style = "Step"
	tableStyle    style = "Table"
)

// element is a paragraph, a figure or a table.
type element struct {
	style  style
	text   question.Paragraph
	aside  string // at the right of a heading
	figure layout.Figure
	table  *layout.Table
}

// plain returns a paragraph of text that has no emphasis or powers, or nothing for no text.
func plain(s style, text string) []element {
	if text == "" {
		return nil
	}
	return []element{{style: s, text: question.Paragraph{{Text: oneLine(text)}}}}
}

// prose returns the paragraphs of texts that may have emphasis and powers.
func prose(s style, texts ...string) (elements []element) {
	for _, p := range question.ParseText(strings.Join(texts, "\n")) {
		elements = append(elements, element{style: s, text: p})
	}
	return elements
}

func picture(f layout.Figure) []element {
	if f.Tree == nil {
		return nil
	}
	return []element{{style: figureStyle, figure: f}}
}

// front returns the headings before a question: the title, instructions and marking if it is the first of a paper or a
// bank, and then any title and marking of a section that it starts. Most questions have none.
func (j *job) front(e *exported) (elements []element) {
	if e.number == 1 {
		marking := j.Scheme.Describe()
		if e.paper != nil && !j.Override {
			marking = question.DescribeMarking(e.paper.Sheet().Questions, j.Scheme)
		}
		elements = slices.Concat(plain(titleStyle, j.Title), plain(normalStyle, subtitle(j.Heading)),
			plain(normalStyle, j.paperTitle(e)))
		if e.paper != nil && e.paper.Student == nil {
			elements = append(elements, plain(lineStyle, "Name:")...)
		}
		elements = slices.Concat(elements, plain(normalStyle, j.Instructions), plain(noteStyle, marking))
	}
	return slices.Concat(elements, prose(sectionStyle, e.Title), plain(noteStyle, j.ownMarking(e)))
}

// subtitle joins a heading's course, date and duration.
func subtitle(h paper.Heading) string { return joinStated(" · ", h.Course, h.Date, h.Duration) }

// joinStated joins the texts that are not empty.
func joinStated(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// paperTitle names a question's paper by its set, id and student. It is empty for a bank or an exam of one paper.
func (j *job) paperTitle(e *exported) string {
	if e.paper == nil || len(j.Exam.Papers) == 1 {
		return ""
	}
	title := "Paper " + string(e.paper.ID)
	if e.paper.Set != "" {
		title = "Set " + e.paper.Set + " · " + title
	}
	if student := e.paper.Student; student != nil {
		title += " · " + student.ID + " " + student.Name
	}
	return title
}

// ownMarking returns a sentence on a question's marking scheme, or "" if the scheme is the source's. On a paper, only
// the first of a run of questions that share a scheme gets the sentence.
func (j *job) ownMarking(e *exported) string {
	switch scheme := j.schemeOf(e); {
	case scheme == j.Scheme:
		return ""
	case e.paper == nil:
		return "Marking for " + e.name() + ": " + scheme.Describe()
	}
	return question.OwnMarking(e.paper.Sheet().Questions, e.number-1, j.Scheme)
}

// statement returns, in order: the label with the question's opening text and the prompt, the figure f, any further
// figures, and the rules of the problem about.
func (e *exported) statement(label, prompt string, f layout.Figure, about question.Problem) []element {
	elements := append(prose(promptStyle, label+strings.TrimSpace(e.Text+"\n"+prompt)), picture(f)...)
	for i, figure := range e.Figures {
		elements = slices.Concat(elements, picture(layout.Plain(figure)), plain(captionStyle, question.FigureCaption(i)))
	}
	return append(elements, plain(noteStyle, e.rulesOf(about))...)
}

func (e *exported) rulesOf(p question.Problem) string {
	game, search := layout.RulesOf(p, e.Figures)
	return joinStated(" ", game, search)
}

// problemOf returns the problem to show with a part that is asked without the others. A part with no tree gets the
// question's problem, since the question's opening text may speak of that tree.
func (e *exported) problemOf(part *question.Part) question.Problem {
	if part.Tree == nil && e.Tree != nil {
		return e.Problem
	}
	return part.Problem
}

// alone returns the statement of a part that is asked without the others.
func (e *exported) alone(label, prompt string, part *question.Part) []element {
	about := e.problemOf(part)
	return e.statement(label, prompt, layout.Plain(about.Tree), about)
}

// partStatement returns what one of several parts adds to its question's statement.
func (e *exported) partStatement(i int, prompt, marks string) []element {
	elements := prose(promptStyle, e.letter(i)+prompt+" ["+marks+"]")
	if part := &e.Parts[i]; part.OnOtherTree(e.Problem) {
		elements = append(elements, picture(layout.Plain(part.Tree))...)
	}
	return append(elements, plain(noteStyle, e.posed.PartRules(i))...)
}

// asked returns a whole question, without its key. If handwritten is set, each answer gets a line or boxes on the tree.
func (e *exported) asked(handwritten bool) []element {
	figure, onFigure := layout.Plain(e.Tree), map[int]string(nil)
	if handwritten {
		figure, onFigure = layout.WithBlanks(&e.posed)
	}
	heading, opening := plain(questionStyle, e.name()), e.posed.PartsNotice()
	heading[0].aside = e.Marks().Display()
	var parts []element
	for i := range e.Parts {
		part := &e.Parts[i]
		prompt, marks := cmp.Or(onFigure[i], part.Prompt()), part.Form.Display()+", "+part.Marks.Display()
		if len(e.Parts) == 1 {
			opening, heading[0].aside = prompt, marks
		} else {
			parts = append(parts, e.partStatement(i, prompt, marks)...)
		}
		lines := slices.Repeat([]element{{style: lineStyle}}, part.LinesToWrite())
		parts = slices.Concat(parts, prose(optionStyle, lettered(part)...), lines)
		if handwritten && onFigure[i] == "" && !part.ByHand() {
			parts = append(parts, plain(lineStyle, "Answer:")...)
		}
	}
	return slices.Concat(heading, e.statement("", opening, figure, e.Problem), parts)
}

// lettered returns an mcq's or msq's options with their letters.
func lettered(part *question.Part) []string {
	options := make([]string, len(part.Options))
	for i, option := range part.Options {
		options[i] = "(" + question.Option(i).String() + ") " + option.Display()
	}
	return options
}

// solutions builds the solutions of a question's parts. A search that several parts share is shown only for the first.
type solutions struct {
	tables bool // a search is given as a table if it has one, and not step by step
	shown  []layout.Figure
}

// all returns the solutions of all a question's parts.
func (s *solutions) all(e *exported) (elements []element) {
	for i := range e.Parts {
		elements = append(elements, s.of(&e.Parts[i], e.letter(i), e.Parts[i].ShowKey())...)
	}
	return elements
}

// of returns the solution of a part. Its first line is letter, such as "(b) " or "", and then "Answer: " and answer.
func (s *solutions) of(part *question.Part, letter, answer string) []element {
	solution := part.Explain()
	return slices.Concat(prose(answerStyle, letter+"Answer: "+answer), s.search(part, solution),
		prose(normalStyle, solution.Reasons...), teachersNotes(part))
}

func (s *solutions) search(part *question.Part, solution question.Solution) []element {
	if solution.Trace == nil {
		return nil
	}
	figure := layout.Solution(part.Tree, solution.Trace)
	if slices.ContainsFunc(s.shown, figure.Equal) {
		return nil
	}
	s.shown = append(s.shown, figure)
	elements := append(picture(figure), plain(normalStyle, solution.Caption)...)
	elements[0].text = question.Paragraph{{Text: solution.Trace.Legend()}}
	if s.tables {
		if table := layout.TableOf(solution.Trace); table != nil {
			return append(elements, element{style: tableStyle, table: table})
		}
	}
	for _, line := range solution.Steps() {
		elements = append(elements, element{style: stepStyle, text: question.Paragraph{{Text: line.Text}}})
	}
	return elements
}

// teachersNotes returns the teacher's own solution, and each item of the rubric.
func teachersNotes(part *question.Part) []element {
	var notes []string
	if part.Solution != "" {
		notes = append(notes, "Solution: "+part.Solution)
	}
	return prose(normalStyle, append(notes, rubricItems(part)...)...)
}

func rubricItems(part *question.Part) (items []string) {
	for n, item := range part.Rubric {
		items = append(items, fmt.Sprintf("Rubric item %d: %s (%s)", n+1, item.Text, item.Marks.Display()))
	}
	return items
}
