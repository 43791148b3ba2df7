package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gametree/grader"
	"gametree/question"
)

func questionHeaders(exam *question.Exam) []Cell {
	var cells []Cell
	for n := range exam.Papers[0].Questions {
		cells = append(cells, Cell{Text: fmt.Sprint("Q", n+1)})
	}
	return cells
}

// BlankResponses returns the form that a class's answers are typed into. With a
// roster it has a row for each paper; without one, students share papers and the rows are empty.
func BlankResponses(exam *question.Exam) Page {
	answers := questionHeaders(exam)
	page := Page{Name: "Responses", Grid: Grid{append(texts("Roll No", "Name", "Paper"), answers...)}}
	if exam.Papers[0].Student == nil {
		page.SpareRows = max(len(exam.Papers), min(500, question.MaxQuestions/len(answers)))
		return page
	}
	for _, paper := range exam.Papers {
		student := cmp.Or(paper.Student, &question.Student{})
		page.Grid = append(page.Grid, append(texts(student.ID, student.Name, string(paper.ID)), make([]Cell, len(answers))...))
	}
	return page
}

func score(s grader.Score) Cell { return Cell{s.String(), true} }

// Grades returns a row for each student. Its first four columns are id, name,
// status and score. A student with no marked paper has no score, which is not 0.
func Grades(class *grader.Class) Grid {
	grid := Grid{append(texts("id", "name", "status", "score", "max", "paper"), questionHeaders(class.Exam)...)}
	most := Cell{class.Max().String(), true}
	for _, standing := range class.Standings {
		cells := slices.Repeat([]Cell{{Number: true}}, len(grid[0]))
		copy(cells, texts(standing.Student.ID, standing.Student.Name, standing.State.String()))
		if cells[4] = most; standing.Report != nil {
			cells[3], cells[5] = score(standing.Report.Score), Cell{Text: string(standing.Report.Paper.ID)}
			for i, result := range standing.Report.Results {
				cells[6+i] = score(result.Score)
			}
		}
		grid = append(grid, cells)
	}
	return grid
}

// Review returns the review list.
func Review(class *grader.Class) Grid {
	grid := Grid{texts("row", "id", "name", "action", "reason")}
	for _, flag := range class.Flags {
		action := "review"
		if flag.Note {
			action = "note"
		}
		grid = append(grid, append([]Cell{{strconv.Itoa(flag.Row), true}}, texts(flag.Student.ID, flag.Student.Name, action, flag.Reason)...))
	}
	return grid
}

// gradebook returns the header and a row for each student that a platform can know. Only a final score is filled in.
func gradebook(class *grader.Class, header []string, identify func(question.Student) []string) Grid {
	// Canvas reads "(123)" as an assignment's id, and skips columns that sound like its own totals.
	title := regexp.MustCompile(`(?i)(current|final) +(score|points|grade)`).ReplaceAllString(class.Exam.Title, "$1-$2")
	grid := Grid{texts(append(header, strings.NewReplacer("(", "[", ")", "]").Replace(title))...)}
	for _, standing := range class.Standings {
		final := Cell{Number: true}
		if standing.State == grader.Graded {
			final = score(standing.Report.Score)
		}
		// One unknown user makes Moodle refuse the whole file.
		if standing.Listed {
			grid = append(grid, append(texts(identify(standing.Student)...), final))
		}
	}
	return grid
}

// MoodleGradebook returns the file for Moodle's CSV grade import.
func MoodleGradebook(class *grader.Class) Grid {
	return gradebook(class, []string{"ID number", "Email address", "Name"},
		func(s question.Student) []string { return []string{s.ID, s.Email, s.Name} })
}

// CanvasGradebook returns the file for Canvas's gradebook import. Its ID is
// Canvas's own number, which a roll number could be mistaken for, so that stays empty.
func CanvasGradebook(class *grader.Class) Grid {
	grid := gradebook(class, []string{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"},
		func(s question.Student) []string { return []string{cmp.Or(s.Name, s.ID), "", s.ID, s.Email, ""} })
	return slices.Insert(grid, 1, append(texts("Points Possible", "", "", "", ""), Cell{class.Max().String(), true}))
}

// Change is a student whose result differs from an earlier grading's.
type Change struct{ ID, Name, Before, After string }

// Changes compares the class with the CSV that Grades gave earlier.
func Changes(earlier []byte, class *grader.Class) []Change {
	var now bytes.Buffer
	_ = Grades(class).WriteCSV(&now) // a buffer takes everything
	results := func(data []byte) (order [][]string, byID map[string]string) {
		records, _ := csv.NewReader(bytes.NewReader(data)).ReadAll() // both were written here
		byID = map[string]string{}
		for _, record := range records[min(1, len(records)):] {
			result := record[3]
			if record[2] != grader.Graded.String() {
				result = strings.TrimSpace(record[3] + " (" + record[2] + ")")
			}
			order, byID[record[0]] = append(order, record), result
		}
		return order, byID
	}
	oldOrder, before := results(earlier)
	newOrder, after := results(now.Bytes())
	var changes []Change
	for i, record := range append(newOrder, oldOrder...) {
		if id := record[0]; before[id] != after[id] && (i < len(newOrder) || after[id] == "") {
			changes = append(changes, Change{id, record[1], cmp.Or(before[id], "(not listed)"), cmp.Or(after[id], "(not listed)")})
		}
	}
	return changes
}
