package spreadsheet

import (
	"cmp"

	"gametree/question"
	"gametree/question/paper"
)

// AnswerForm returns the page that a class's answers are typed into. With a roster
// it has a row for each paper; without one, students share papers and the rows are empty.
// A part that is marked by hand has a column for its marks.
func AnswerForm(exam *paper.Exam) Page {
	header := Texts("Roll No", "Name", "Paper")
	labels := exam.Papers[0].Labels()
	papers := make([]*paper.Paper, len(exam.Papers))
	for i := range papers {
		papers[i] = &exam.Papers[i]
	}
	for _, label := range labels {
		some, all := byHand(papers, label)
		if !all {
			header = append(header, Cell{Text: "Q" + label.String()})
		}
		if some {
			header = append(header, Cell{Text: "Q" + label.String() + " marks"})
		}
	}
	page := Page{Name: "Responses", Grid: Grid{header}}
	if exam.Papers[0].Student == nil {
		page.SpareRows = max(len(exam.Papers), min(500, paper.MaxQuestions/len(labels)))
		return page
	}
	for _, p := range exam.Papers {
		student := cmp.Or(p.Student, &paper.Student{})
		cells := Texts(student.ID, student.Name, string(p.ID))
		page.Grid = append(page.Grid, append(cells, make([]Cell, len(header)-len(cells))...))
	}
	return page
}

// ScoreGrid returns the rows of a gradebook file as a Grid: text, but for numbers in the last column below the header.
func ScoreGrid(rows [][]string) Grid {
	grid := make(Grid, len(rows))
	for i, row := range rows {
		grid[i] = Texts(row...)
		grid[i][len(row)-1].Number = i > 0
	}
	return grid
}

// byHand reports whether the part at a label is marked by hand on some of the papers, and whether on all of them. The
// two can differ, since shuffled papers have such a part at different labels.
func byHand(papers []*paper.Paper, label question.Label) (some, all bool) {
	all = true
	for _, p := range papers {
		if part := p.Part(label); part != nil {
			some, all = some || part.ByHand(), all && part.ByHand()
		}
	}
	return some, some && all
}
