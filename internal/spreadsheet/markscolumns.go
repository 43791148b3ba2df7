package spreadsheet

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gametree/question"
	"gametree/question/paper"
)

// marksHeader matches a header such as "Q2c marks" or "Question 2(c) score (out of 3)". It captures the question.
var marksHeader = sync.OnceValue(func() *regexp.Regexp {
	const label = `((?:q|ques|question)?[ ._#-]*\d+[ ._-]?\(?[a-z]?\)?)`
	return regexp.MustCompile(`(?i)^` + label + `[ ._:-]*[(\[]?(?:marks?|score|points)[)\]]?(?: ?[(\[/].*| out of .*)?$`)
})

// byHand reports whether a label is that of a part that is marked by hand: on some of the papers, and on all of them.
// Shuffled papers have it at different labels.
func byHand(papers []*paper.Paper, label question.Label) (some, all bool) {
	all = true
	for _, p := range papers {
		if part := p.Part(label); part != nil {
			some, all = some || part.ByHand(), all && part.ByHand()
		}
	}
	return some, some && all
}

// needsAnswer reports whether a file of answers must have a column for a label.
func (f Form) needsAnswer(label question.Label) bool {
	_, all := byHand(f.Papers, label)
	return !all
}

// marksColumns finds the columns of marks for the parts that are marked by hand.
func (a *answerTable) marksColumns() (map[question.Label]int, error) {
	columns := map[question.Label]int{}
	for column, header := range a.header.cells {
		m := marksHeader().FindStringSubmatch(strings.Join(strings.Fields(header), " "))
		if m == nil {
			continue
		}
		covered := questionOf(strings.TrimRight(m[1], " ._-")).covers(a.form.Labels)
		if len(covered) != 1 { // such as a question's total
			continue
		}
		label := a.form.Labels[covered[0]]
		if first, repeated := columns[label]; repeated {
			const cause = "the columns %s could both hold the marks for question %s"
			return nil, a.whole().refuse(NoSetting, cause, a.describe(first, column), label)
		} else if some, _ := byHand(a.form.Papers, label); some {
			columns[label] = column
		}
	}
	return columns, nil
}

// readMarks adds a row's marks. A row of a file that has only marks does not say that its student sat, unless the
// whole paper is marked by hand.
func (a *answerTable) readMarks(read *Row, r row) {
	if len(a.marks) == 0 {
		return
	}
	read.Marks = map[question.Label]string{}
	given := false
	for label, column := range a.marks {
		if read.Marks[label] = literal(r.cell(column)); strings.Trim(read.Marks[label], "- ") == "" {
			read.Marks[label] = ""
		}
		given = given || read.Marks[label] != ""
	}
	if a.allByHand {
		read.Handed = read.Handed || given
	} else if a.tagged == nil && slices.Max(a.inOrder) == noColumn {
		read.Handed = false
	}
}
