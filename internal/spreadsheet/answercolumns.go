package spreadsheet

import (
	"cmp"
	"slices"
	"strings"

	"gametree/question"
	"gametree/templates/export"
)

// numberedColumn is a column that is for the same label on every paper: one part, or all the parts of a question.
type numberedColumn struct {
	*column
	places []int // indexes of the Form's Labels
}

// findAnswers finds the columns of the answers: from Options.AnswerColumns, else from the questions' tags, else from
// the numbers in the headers. A table with no header has its answers in the last columns.
func (a *answerTable) findAnswers() error {
	headers := a.questionHeaders()
	err := a.findMarks(headers)
	switch {
	case err != nil:
	case a.options.AnswerColumns != "":
		err = a.findNamed()
	case len(a.header.cells) == 0:
		err = a.findLast()
	default:
		if err = a.findTagged(headers); err == nil && a.tagged == nil {
			err = a.findNumbered(headers)
		}
	}
	for _, c := range slices.Concat(a.numbered, a.marks) {
		c.role = ignored
	}
	a.used = a.with(ignored)
	return err
}

func (a *answerTable) describeAnswers() string {
	text := a.used[:1].String()
	if len(a.used) > 1 {
		text += " to " + a.used[len(a.used)-1:].String()
	}
	if a.tagged != nil {
		text += ", matched by each question's id"
	}
	return text
}

func (a *answerTable) askForAnswers(missing question.Label) error {
	const cause = "no column holds the answers to question %s, under a header such as Q%[1]s " +
		"(each question needs a column, even an empty one); %s"
	return a.refuse(AnswerColumns, cause, missing, a.listHeaders())
}

// questionHeaders returns what each column's header says of a question.
func (a *answerTable) questionHeaders() []questionHeader {
	headers, inOrder := make([]questionHeader, len(a.columns)), 0
	for i, c := range a.columns {
		headers[i] = questionOf(c.header)
		if text, isQuestion := export.CanvasQuestion(c.header); a.origin == canvasQuiz && isQuestion {
			inOrder++
			if headers[i] = questionOf(text); headers[i].style < asQuestion {
				headers[i] = questionHeader{question.Label{Number: inOrder}, asQuestion}
			}
		}
	}
	return headers
}

// holderOf returns the column whose places include place, an index of the Form's Labels, or nil.
func holderOf(among []numberedColumn, place int) *column {
	if i := slices.IndexFunc(among, func(c numberedColumn) bool { return slices.Contains(c.places, place) }); i >= 0 {
		return among[i].column
	}
	return nil
}

// findMarks finds the columns of marks for the parts that are marked by hand.
func (a *answerTable) findMarks(headers []questionHeader) error {
	for i, h := range headers {
		places := a.exam.placesOf(h.Label)
		if h.style != asMarks || len(places) != 1 { // such as a question's total
			continue
		}
		label := a.exam.Labels[places[0]]
		if first := holderOf(a.marks, places[0]); first != nil {
			const cause = "the columns %s could both hold the marks for question %s"
			return a.refuse(NoSetting, cause, columns{first, a.columns[i]}, label)
		} else if some, _ := byHand(a.exam.Papers, label); some {
			a.marks = append(a.marks, numberedColumn{a.columns[i], places})
		}
	}
	return nil
}

// findNumbered finds each answer's column by the question number in its header. The parts of a question have a
// column each, or share one column. A part that is marked by hand needs none, and a file may have only marks.
func (a *answerTable) findNumbered(headers []questionHeader) error {
	best, labels := bare, a.exam.Labels
	for _, h := range headers {
		best = max(best, h.style)
	}
	for i, h := range headers {
		isOtherNumber := best == bare && h.Number > labels[len(labels)-1].Number+1 // such as a year
		if h.style != best || h.Number < 1 || isOtherNumber {
			continue
		}
		c := numberedColumn{a.columns[i], a.exam.placesOf(h.Label)}
		if len(c.places) == 0 {
			const cause = "the column %.40q is for question %s, which the exam does not have: is this the right exam?"
			return a.refuse(AnswerColumns, cause, c.header, h.Label)
		}
		for _, place := range c.places {
			if first := holderOf(a.numbered, place); first != nil {
				const cause = "the columns %.40q and %.40q could both be question %s"
				return a.refuse(AnswerColumns, cause, first.header, c.header, labels[place])
			}
		}
		a.numbered = append(a.numbered, c)
	}
	for place, label := range labels {
		isNeeded := len(a.numbered) > 0 && a.exam.needsAnswer(label) || len(a.numbered)+len(a.marks) == 0
		if isNeeded && holderOf(a.numbered, place) == nil {
			return a.askForAnswers(label)
		}
	}
	return nil
}

// findLast takes the last columns as the answers, in a table with no header. It fails if no column is left for the
// student, or if one of the last columns seems to hold addresses, papers or names.
func (a *answerTable) findLast() error {
	isName := func(text string) bool {
		isWords := looksLikeName(text) && len(alphanumerics(text)) > 4
		return isWords || len(text) > 2 && a.exam.isName(text)
	}
	identifies := func(v values) bool { return v.mostly(isAddress) || v.mostly(a.exam.isPaper) || v.mostly(isName) }
	first := len(a.columns) - len(a.exam.Labels)
	if first < 1 || len(a.columns[first:].holding(identifies)) > 0 {
		return a.askForAnswers(a.exam.Labels[0])
	}
	a.takeInOrder(a.columns[first:])
	return nil
}

func (a *answerTable) findNamed() error {
	var named columns
	for run := range strings.SplitSeq(a.options.AnswerColumns, ",") {
		from, to, _ := strings.Cut(run, ":")
		first, err := a.named(AnswerColumns, from)
		if err != nil {
			return err
		}
		last, err := a.named(AnswerColumns, cmp.Or(to, from))
		if err != nil {
			return err
		}
		named = append(named, a.columns[first.index:max(first.index, last.index+1)]...)
	}
	if len(named) != len(a.exam.Labels) {
		const cause = "%q names %d columns, and a paper has %d answers"
		return a.refuse(AnswerColumns, cause, a.options.AnswerColumns, len(named), len(a.exam.Labels))
	}
	a.takeInOrder(named)
	return nil
}

// takeInOrder makes each[i] the column of answers for the i-th label. The parts of a question may share a column.
func (a *answerTable) takeInOrder(each columns) {
	for place, c := range each {
		if a.exam.Labels[place].Part < 2 || c != each[place-1] {
			a.numbered = append(a.numbered, numberedColumn{column: c})
		}
		last := &a.numbered[len(a.numbered)-1]
		last.places = append(last.places, place)
	}
}
