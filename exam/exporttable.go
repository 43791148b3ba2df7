package exam

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gametree/internal/spreadsheet"
	"gametree/templates/export"
)

// This file writes a data set's rows as CSV and as a workbook.

// optionColumns are enough for the most options that a question may have.
var optionColumns = []string{"option_a", "option_b", "option_c", "option_d", "option_e", "option_f"}

var tableHeader = spreadsheet.Texts(slices.Concat(
	[]string{"id", "topic", "kind", "form", "difficulty", "marks", "question"}, optionColumns,
	[]string{"answer", "solution", "tree"})...)

// cellsOf returns a row's cells, in the order of tableHeader. answerCell makes the cell of each option and the answer.
func cellsOf(r *export.Row, answerCell func(string) spreadsheet.Cell) []spreadsheet.Cell {
	cells := spreadsheet.Texts(r.ID, r.Topic, r.Kind, r.Form, r.Difficulty)
	cells = append(cells, spreadsheet.Number(r.Marks.String()), spreadsheet.Cell{Text: r.Question})
	unused := make([]string, len(optionColumns)-len(r.Options))
	for _, text := range slices.Concat(r.Options, unused, []string{r.Answer}) {
		cells = append(cells, answerCell(text))
	}
	return append(cells, spreadsheet.Texts(r.Solution, r.Tree)...)
}

var decimal = regexp.MustCompile(`^-?\d+(\.\d+)?$`)

// csvAnswer returns the CSV cell for an option or an answer. Text that starts with a hyphen would be written behind an
// apostrophe, lest a spreadsheet take it for a formula. To avoid that, a number is marked as a number, and in other
// text the hyphen becomes a minus sign (−), which gametree reads alike.
func csvAnswer(text string) spreadsheet.Cell {
	if rest, negative := strings.CutPrefix(text, "-"); negative && !decimal.MatchString(text) {
		return spreadsheet.Cell{Text: "−" + rest}
	}
	return spreadsheet.Cell{Text: text, Number: decimal.MatchString(text)}
}

func writeCSV(w io.Writer, s export.Source) error {
	// Without a byte order mark, Excel would misread α and β.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	if err := (spreadsheet.Grid{tableHeader}).WriteCSV(w); err != nil {
		return err
	}
	return export.EachRow(s, func(r *export.Row) error { return spreadsheet.Grid{cellsOf(r, csvAnswer)}.WriteCSV(w) })
}

func writeWorkbook(w io.Writer, s export.Source) error {
	const longestCell = 32_767
	grid, cut := spreadsheet.Grid{tableHeader}, false
	s.Questions = atMost(s.Questions, "xlsx")
	err := export.EachRow(s, func(r *export.Row) error {
		grid = append(grid, cellsOf(r, func(text string) spreadsheet.Cell { return spreadsheet.Cell{Text: text} }))
		cut = cut || max(utf8.RuneCountInString(r.Question), utf8.RuneCountInString(r.Solution)) > longestCell
		return nil
	})
	if err != nil {
		return err
	}
	if cut {
		s.Note("some text was cut at the 32,767 characters that a workbook's cell holds; csv and json keep it whole")
	}
	return spreadsheet.WriteWorkbook(w, spreadsheet.Page{Name: "Questions", Grid: grid})
}
