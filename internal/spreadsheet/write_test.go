package spreadsheet_test

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"gametree/internal/spreadsheet"
	"gametree/question/paper"
	"gametree/templates/export"
)

func TestGradebooks(t *testing.T) {
	book := export.Gradebook{Title: "Final Score (2)", Code: "3fa9c1", Max: "2", Grades: []export.Grade{
		{Student: paper.Student{ID: "=1+1", Name: "Zoë\x1b[2J", Email: "z@example.com"}, Score: "-0.33"},
		{Student: paper.Student{ID: "U9", Name: "Ng, Ben", Login: "bng", CanvasID: "71"}, Score: "1"},
		{Student: paper.Student{ID: "cy", Name: "Cy", Login: "cy", CanvasID: "72"}, Score: "2"},
	}}
	moodle, raised := book.Moodle()
	var out bytes.Buffer
	for _, rows := range [][][]string{book.Canvas(), moodle} {
		if err := spreadsheet.ScoreGrid(rows).WriteCSV(&out); err != nil {
			t.Fatal(err)
		}
	}
	want := `Student,ID,SIS User ID,SIS Login ID,Section,Final-Score [2] [3fa9c1]
Points Possible,,,,,2
Zoë [2J,,'=1+1,z@example.com,,-0.33
"Ng, Ben",71,U9,bng,,1
Cy,72,,cy,,2
ID number,Email address,Name,Username,Final-Score [2] [3fa9c1]
'=1+1,z@example.com,Zoë [2J,,0
U9,,"Ng, Ben",bng,1
,,Cy,cy,2
`
	if diff := cmp.Diff(want, out.String()); diff != "" || len(raised) != 1 || raised[0].ID != "=1+1" {
		t.Error(diff, raised)
	}
}

func TestAnAddressIsNeverWrittenAsANumber(t *testing.T) {
	book := export.Gradebook{Title: "Quiz", Max: "2", Grades: []export.Grade{
		{Student: paper.Student{ID: "z@example.com", Name: "Zoë", Email: "z@example.com"}, Score: "1"},
		{Student: paper.Student{ID: "b@example.com", Name: "Ben"}, Score: "2"},
	}}
	moodle, _ := book.Moodle()
	var out bytes.Buffer
	for _, rows := range [][][]string{moodle, book.Canvas()[2:]} {
		if err := spreadsheet.ScoreGrid(rows).WriteCSV(&out); err != nil {
			t.Fatal(err)
		}
	}
	want := `Email address,Name,Quiz
z@example.com,Zoë,1
b@example.com,Ben,2
Zoë,,,z@example.com,,1
Ben,,,b@example.com,,2
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}

func TestTextStaysTextInAWorkbook(t *testing.T) {
	f := form(1, 2)
	exam := &paper.Exam{Papers: []paper.Paper{*f.Papers[0], *f.Papers[1]}}
	grades := spreadsheet.Page{Name: "Grades", Grid: spreadsheet.Grid{
		spreadsheet.Texts("id", "score"), append(spreadsheet.Texts("=1+1"), spreadsheet.Number("-0.33")),
	}}
	var out bytes.Buffer
	if err := spreadsheet.WriteWorkbook(&out, spreadsheet.AnswerForm(exam), grades); err != nil {
		t.Fatal(err)
	}
	if got := answers(out.String(), f, spreadsheet.Options{}); got != "007 P1: ||; 012 P2: ||" {
		t.Errorf("the form reads back as %s", got)
	}
	book, err := excelize.OpenReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	formula, _ := book.GetCellFormula("Grades", "A2")
	id, _ := book.GetCellValue("Grades", "A2")
	scoreType, _ := book.GetCellType("Grades", "B2")
	styleID, _ := book.GetCellStyle("Responses", "F3")
	style, _ := book.GetStyle(styleID)
	if formula != "" || id != "=1+1" || scoreType != excelize.CellTypeUnset || style.NumFmt != 49 {
		t.Errorf("formula %q, id %q, the score's type %v, an answer cell's format %d", formula, id, scoreType, style.NumFmt)
	}
}

func TestEqualWorkbooksHaveEqualBytes(t *testing.T) {
	grid := spreadsheet.Grid{spreadsheet.Texts("id"), spreadsheet.Texts("007")}
	pages := []spreadsheet.Page{{Name: "A", Grid: grid}, {Name: "B", Grid: grid}, {Name: "C", Grid: grid}}
	written := map[string]bool{}
	for range 30 {
		var file bytes.Buffer
		if err := spreadsheet.WriteWorkbook(&file, pages...); err != nil {
			t.Fatal(err)
		}
		written[file.String()] = true
	}
	if len(written) != 1 {
		t.Errorf("there are %d different files", len(written))
	}
}
