package exam

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"gametree/internal/personname"
	"gametree/internal/spreadsheet"
	"gametree/question"
	"gametree/question/paper"
	"gametree/scan"
	"gametree/templates/layout"
)

// DefaultRollDigits is how many digits a roll number has, where there is no roster to say.
const DefaultRollDigits = 8

// ErrNoBubbles refuses to scan an exam that has no answer sheets.
var ErrNoBubbles = errors.New("the exam has no answer sheets")

// answerSheetFilter returns a test of whether an item can be answered in bubbles, or nil if the exam has no answer
// sheets.
func answerSheetFilter(printing paper.Printing) func(*question.Item) bool {
	if printing.Bubbles {
		return layout.Bubbled
	}
	return nil
}

// takesRoll reports whether a paper's answer sheet has bubbles for a roll number, which it needs if the paper is
// shared by a set or names no student.
func takesRoll(paper *paper.Paper) bool { return paper.Student == nil || paper.Set != "" }

// layOutSheets stores in the exam where each paper's bubbles will be, after calling numberStudents. Papers with the
// same layout share one stored copy.
func layOutSheets(e *paper.Exam) error {
	if e.Printing.RollDigits < 0 || e.Printing.RollDigits > layout.MaxRollDigits {
		return fmt.Errorf("a roll number of %d digits is past the limit of %d", e.Printing.RollDigits, layout.MaxRollDigits)
	}
	numberStudents(e)
	e.AnswerSheets = nil
	stored, layOut := map[string]int{}, sheetLayout(e)
	for i := range e.Papers {
		paper := &e.Papers[i]
		for n, part := range paper.Parts() {
			if err := layout.CheckBubbles(part); err != nil {
				return fmt.Errorf("question %s: %w", paper.Labels()[n], err)
			}
		}
		spelled, err := json.Marshal(layOut(paper.Sheet()))
		if err != nil {
			return err
		}
		if stored[string(spelled)] == 0 {
			e.AnswerSheets = append(e.AnswerSheets, spelled)
			stored[string(spelled)] = len(e.AnswerSheets)
		}
		paper.AnswerSheet = stored[string(spelled)]
	}
	return nil
}

// sheetLayout returns a function that lays out the answer sheet for any of an exam's papers.
func sheetLayout(e *paper.Exam) func(paper.Sheet) *layout.AnswerSheet {
	digits := 0
	for _, student := range e.Students() {
		digits = max(digits, len(RollNumber(student)))
	}
	digits = cmp.Or(digits, e.Printing.RollDigits, DefaultRollDigits)
	return func(sheet paper.Sheet) *layout.AnswerSheet {
		if takesRoll(&paper.Paper{Student: sheet.Student, Set: sheet.Set}) {
			return layout.NewAnswerSheet(e.Heading, sheet, digits)
		}
		return layout.NewAnswerSheet(e.Heading, sheet, 0)
	}
}

// RollNumber returns what a student fills in for a roll number.
func RollNumber(student paper.Student) string {
	if student.Number != 0 {
		return strconv.Itoa(student.Number)
	}
	return student.ID
}

// numberStudents gives a short roll number to each student whose id is not all digits, or is too long to bubble. It
// changes no existing number, and does nothing if no answer sheet asks for a roll number.
func numberStudents(e *paper.Exam) {
	if !slices.ContainsFunc(e.Papers, func(paper paper.Paper) bool { return takesRoll(&paper) }) {
		return
	}
	taken := map[string]bool{}
	for _, student := range e.Students() {
		taken[personname.NumericKey(RollNumber(student))] = true
	}
	serial := 100
	for i := range e.Papers {
		paper := &e.Papers[i]
		if s := paper.Student; s == nil || s.Number != 0 || canBubble(s.ID) {
			continue
		}
		student := *paper.Student // a copy, since an earlier edition may point to the same Student
		for student.Number == 0 || taken[personname.NumericKey(RollNumber(student))] {
			serial++
			student.Number = withCheckDigit(serial)
		}
		paper.Student = &student
	}
}

func canBubble(id string) bool { return personname.IsDigits(id) && len(id) <= layout.MaxRollDigits }

// withCheckDigit appends Luhn's digit, so that one wrong bubble never gives another student's number.
func withCheckDigit(serial int) int {
	sum := 0
	for rest, factor := serial, 2; rest > 0; rest, factor = rest/10, 3-factor {
		product := rest % 10 * factor
		sum += product/10 + product%10
	}
	return 10*serial + (10-sum%10)%10
}

// numberList returns a table of the number that each student is to bubble, or nil if everyone bubbles their id.
func numberList(e *paper.Exam) spreadsheet.Grid {
	students := e.Students()
	if !slices.ContainsFunc(students, func(s paper.Student) bool { return s.Number != 0 }) {
		return nil
	}
	grid := spreadsheet.Grid{spreadsheet.Texts("id", "name", "number")}
	for _, student := range students {
		grid = append(grid, spreadsheet.Texts(student.ID, student.Name, RollNumber(student)))
	}
	return grid
}

// PrintedSheet says where one page of an answer sheet was printed, and its bubbles.
type PrintedSheet struct {
	Paper   paper.ID        `json:"paper"`
	PDF     string          `json:"pdf"`
	Page    int             `json:"page"`
	Bubbles []layout.Bubble `json:"bubbles"`
}

// EachSheet visits every page of the edition's answer sheets, as they were stored. With none, it returns ErrNoBubbles.
func (e *Edition) EachSheet(visit func(PrintedSheet) error) error {
	stored, err := e.storedSheets()
	if err != nil {
		return err
	} else if len(stored) == 0 {
		return ErrNoBubbles
	}
	for _, v := range volumes(e.Exam) {
		printed := PrintedSheet{PDF: string(AnswerSheet) + v.suffix}
		for _, paper := range v.papers {
			for page := 0; paper.AnswerSheet > 0 && page < len(stored[paper.AnswerSheet-1].Pages); page++ {
				printed.Paper, printed.Page = paper.ID, printed.Page+1
				printed.Bubbles = stored[paper.AnswerSheet-1].Bubbles(page)
				if err := visit(printed); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// SheetReader returns a reader of every answer sheet that the exam has had.
func (e *Exam) SheetReader() (*scan.Reader, error) {
	var papers []scan.Paper
	for _, edition := range e.Editions {
		stored, err := edition.storedSheets()
		if err != nil {
			return nil, err
		}
		for _, paper := range edition.Papers {
			if paper.AnswerSheet > 0 {
				papers = append(papers, scan.Paper{ID: paper.ID, Sheet: stored[paper.AnswerSheet-1]})
			}
		}
	}
	if len(papers) == 0 {
		return nil, ErrNoBubbles
	}
	return scan.NewReader(papers), nil
}

func (e *Edition) storedSheets() ([]*layout.AnswerSheet, error) {
	sheets := make([]*layout.AnswerSheet, len(e.AnswerSheets))
	for i, stored := range e.AnswerSheets {
		var err error
		sheets[i], err = layout.ParseAnswerSheet(stored)
		if err != nil {
			return nil, fmt.Errorf("edition %d of the exam: %w", e.Number, err)
		}
	}
	return sheets, nil
}
