package exam

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
	"gametree/templates/pdf"
)

// Cautions returns what the teacher should know before an exam is handed out.
func Cautions(e *paper.Exam) []string {
	first := &e.Papers[0]
	notes := Unprintable(e.Heading, e.Students(), first.Questions...)
	if e.Printing.SelfCheck && slices.ContainsFunc(first.Questions, func(q question.Question) bool { return q.Own }) {
		notes = append(notes,
			"the worksheet gives students the answers to your own questions, so do not set those in an exam too")
	}
	var boxed []string
	for label, it := range first.Sheet().Items() {
		if e.Printing.Bubbles && !layout.Bubbled(it) {
			boxed = append(boxed, label.String())
		}
	}
	if len(boxed) > 0 {
		notes = append(notes, "bubbles cannot hold the answer to question "+strings.Join(boxed, " or ")+
			": what is written in its box will go to review")
	}
	return notes
}

// namedText is some of a teacher's words, with what a note calls them.
type namedText struct{ name, text string }

// ownWords returns what a teacher may have written in a heading and in questions.
func ownWords(heading paper.Heading, questions []question.Question) []namedText {
	texts := []namedText{
		{"title", heading.Title}, {"course", heading.Course}, {"instructions", heading.Instructions},
		{"date", heading.Date}, {"duration", heading.Duration},
	}
	for n, q := range questions {
		words := []string{q.Title, q.Text}
		for _, part := range q.Parts {
			words = append(words, part.Wording.Text, part.Solution)
			for _, option := range part.Options {
				words = append(words, option.Display())
			}
			for _, item := range part.Rubric {
				words = append(words, item.Text)
			}
		}
		texts = append(texts, namedText{fmt.Sprint("text of question ", n+1), strings.Join(words, " ")})
	}
	return texts
}

// Unprintable returns notes on the text that the PDFs leave out for want of a font.
func Unprintable(heading paper.Heading, students []paper.Student, questions ...question.Question) []string {
	const advice = "; install one, such as Noto Sans"
	var notes []string
	for _, field := range ownWords(heading, questions) {
		printable, whole := pdf.Printable(field.text)
		lost := func(r rune) bool { return unicode.IsSymbol(r) && !strings.ContainsRune(printable, r) }
		if !whole {
			notes = append(notes, fmt.Sprintf("this machine has no font for some letters of the %s, "+
				"which is printed as %.60q"+advice, field.name, printable))
		} else if strings.ContainsFunc(field.text, lost) {
			notes = append(notes, "the PDFs leave emoji and other pictures out of the "+field.name)
		}
	}
	var ids []string
	for _, student := range students {
		if _, whole := pdf.Printable(student.Name + " " + student.ID); !whole {
			ids = append(ids, student.ID)
		}
	}
	if len(ids) > 0 {
		notes = append(notes, fmt.Sprintf("this machine has no font for %s (first: %s), "+
			"so those papers show the roll number alone"+advice,
			question.Count(len(ids), "name", "names"), strings.Join(ids[:min(len(ids), 3)], ", ")))
	}
	return notes
}
