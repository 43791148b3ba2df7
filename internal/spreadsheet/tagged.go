package spreadsheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
)

// This file puts the answers of a Moodle or Canvas download in the paper's order, by each question's export.Tag.

// taggedColumn is a column of answers whose question is known by its export.Tag.
type taggedColumn struct {
	*column
	text *column    // Moodle's column for the question's text in each row, or else nil
	tag  export.Tag // from Canvas's header
}

// findTagged sets a.tagged to the columns of answers whose questions have tags. If no tag is from this exam it leaves
// a.tagged nil, and fails if the tags look like those of another exam.
func (a *answerTable) findTagged(headers []questionHeader) error {
	var found []taggedColumn
	var plain columns
	var tags []export.Tag
	for i, c := range a.columns {
		if tag, ok := export.FindTag(c.header); ok && !aboutAnswer().MatchString(c.header) {
			found, tags = append(found, taggedColumn{column: c, tag: tag}), append(tags, tag)
		} else if text := a.textColumn(i, headers); text != nil && len(text.tags()) > 0 {
			found, tags = append(found, taggedColumn{column: c, text: text}), append(tags, text.tags()...)
		} else if headers[i].style == asResponse || a.origin == canvasQuiz && headers[i].style >= asQuestion {
			plain = append(plain, c)
		}
	}
	if !slices.ContainsFunc(tags, func(t export.Tag) bool { return a.exam.asking[t.ID] != nil }) {
		const exportedID = 16 // characters; anything shorter is a teacher's own name for a tree
		if slices.ContainsFunc(tags, func(t export.Tag) bool { return len(t.ID) >= exportedID }) {
			return a.refuse(NoSetting, "none of the questions that it answers is part of this exam")
		}
		return nil
	}
	if len(plain) > 0 {
		a.note(a.Place, "column %s was passed over: it answers no question of this exam", plain)
	}
	for _, c := range found {
		c.role = ignored
	}
	a.tagged = found
	return nil
}

// textColumn returns the column in which Moodle gives the text of the question that column i answers, or nil. If the
// headers are in an unknown language, it returns column i-1, provided that both headers have the same number.
func (a *answerTable) textColumn(i int, headers []questionHeader) *column {
	numberIn := func(c *column) string {
		return strings.TrimFunc(c.header, func(r rune) bool { return !unicode.IsDigit(r) })
	}
	if h := headers[i]; h.style == asResponse {
		if text := slices.Index(headers, questionHeader{h.Label, asQuestion}); text >= 0 {
			return a.columns[text]
		}
	} else if own := numberIn(a.columns[i]); h.style == unnumbered && i > 0 {
		if own != "" && own == numberIn(a.columns[i-1]) {
			return a.columns[i-1]
		}
	}
	return nil
}

func (c *column) tags() (tags []export.Tag) {
	for _, text := range c.values() {
		if tag, ok := export.FindTag(text); ok {
			tags = append(tags, tag)
		}
	}
	return tags
}

// taggedAnswer is an answer with the tag of its question.
type taggedAnswer struct {
	export.Tag
	answerCell
}

// taggedAnswers returns a row's answers to the questions that the platform drew for it: whole questions, then parts.
func (a *answerTable) taggedAnswers(r row) (all []taggedAnswer) {
	for _, c := range a.tagged {
		tag, drawn := c.tag, true
		if c.text != nil {
			tag, drawn = export.FindTag(r.cell(c.text.index))
		} else if a.origin == canvasQuiz { // a question that was drawn has a score, even if it was left blank
			drawn = r.cell(c.index)+r.cell(c.index+1) != ""
		}
		if cell := a.answerCell(r, c.column); drawn {
			cell.blanks = tag.Blanks
			all = append(all, taggedAnswer{tag, cell})
		}
	}
	slices.SortStableFunc(all, func(a, b taggedAnswer) int { return a.Part - b.Part })
	return all
}

// indexOn returns the index of a question on a paper, or -1. id must be folded by foldID.
func indexOn(p *paper.Paper, id question.ID) int {
	return slices.IndexFunc(p.Questions, func(q question.Question) bool { return foldID(q.ID) == id })
}

// fullPaper returns a paper that has all the asked questions, or nil. It prefers the row's own paper.
func (x *examIndex) fullPaper(r *Row, all []taggedAnswer) *paper.Paper {
	for _, p := range append([]*paper.Paper{x.ownPaper(r)}, x.asking[all[0].ID]...) {
		if !slices.ContainsFunc(all, func(a taggedAnswer) bool { return indexOn(p, a.ID) < 0 }) {
			return p
		}
	}
	return nil
}

// readTagged fills in read's answers in the paper's order, and returns the row's fault. It leaves the answers empty
// unless the platform asked each part of a paper once. If no one paper has all the questions, each question takes its
// number from the first paper that has it.
func (a *answerTable) readTagged(read *Row, r row) Fault {
	x, all := a.exam, a.taggedAnswers(r)
	if len(all) == 0 {
		return NoFault
	} else if slices.ContainsFunc(all, func(asked taggedAnswer) bool { return x.asking[asked.ID] == nil }) {
		return ForeignQuestion
	}
	full, times := x.fullPaper(read, all), make([]int, len(x.Labels))
	ids := make([]question.ID, len(x.usual.Questions))
	for _, asked := range all {
		on := cmp.Or(full, x.asking[asked.ID][0])
		i := indexOn(on, asked.ID)
		places := x.placesOf(question.Label{Number: i + 1, Part: asked.Part})
		if len(places) == 0 || ids[i] != "" && ids[i] != on.Questions[i].ID {
			times = nil
			break
		}
		ids[i] = on.Questions[i].ID
		x.fill(read, on, places, asked.answerCell)
		for _, place := range places {
			// Among several parts, Moodle asks an essay as a question of its own.
			if len(places) == 1 || !export.IsEssay(on.Part(x.Labels[place])) {
				times[place]++
			}
		}
	}
	if len(times) == 0 || slices.Min(times) != 1 || slices.Max(times) != 1 {
		clear(read.Answers)
		clear(read.Retyped)
		return MissingQuestion
	}
	read.Questions = ids
	if full == nil {
		return MixedPapers
	}
	read.Paper = full.ID
	return NoFault
}
