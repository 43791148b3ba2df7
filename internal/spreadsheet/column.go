package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// column is a column of a table.
type column struct {
	table  *table
	index  int
	header string // empty if it has none
	role   role
}

// role is what a column holds, such as students' ids, their names or the ids of their papers.
type role uint8

const (
	other role = iota
	studentID
	login // a user name, which serves as the id if there is no id or address
	email
	fullName
	firstName
	lastName
	paperID
	attempt
	state     // of a Moodle attempt
	timestamp // only a form tool writes one
	canvasID
	ignored // an answer, or known to say nothing of the student
)

var nameRoles = []role{fullName, firstName, lastName}

func (c *column) letter() string {
	name, _ := excelize.ColumnNumberToName(c.index + 1)
	return name
}

// title names a column by its header, or else its letter.
func (c *column) title() string { return cmp.Or(c.header, "column "+c.letter()) }

// values returns the first thousand cells that are neither empty nor "-", which is enough to show what a column holds.
func (c *column) values() (found values) {
	for i := 0; i < len(c.table.rows) && len(found) < 1000; i++ {
		if text := c.table.rows[i].text(c.index); text != "" && text != "-" {
			found = append(found, text)
		}
	}
	return found
}

func (c *column) filled() bool { return len(c.values()) > 0 }

// columns is some of a table's columns, from the left.
type columns []*column

func (all columns) where(test func(*column) bool) columns {
	return slices.DeleteFunc(slices.Clone(all), func(c *column) bool { return !test(c) })
}

// holding returns the columns whose values pass the test.
func (all columns) holding(test func(values) bool) columns {
	return all.where(func(c *column) bool { return test(c.values()) })
}

// giveFirst gives a role to the first of the columns, if there is one.
func (all columns) giveFirst(r role) {
	if len(all) > 0 {
		all[0].role = r
	}
}

// String names the columns by letter and header: A ("Roll No").
func (all columns) String() string {
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.letter()
		if c.header != "" {
			names[i] += fmt.Sprintf(" (%.30q)", c.header)
		}
	}
	return strings.Join(names, " and ")
}

// with returns the columns that have one of the roles.
func (t *table) with(roles ...role) columns {
	return t.columns.where(func(c *column) bool { return slices.Contains(roles, c.role) })
}

func (t *table) has(roles ...role) bool { return len(t.with(roles...)) > 0 }

// hasHeader reports whether some column's header, reduced by alphanumerics, is one of headers.
func (t *table) hasHeader(headers ...string) bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool {
		return slices.Contains(headers, alphanumerics(c.header))
	})
}

// named finds the column that a setting names, by its header or else its letter.
func (t *table) named(setting Setting, name string) (*column, error) {
	name = strings.TrimSpace(name)
	found := t.columns.where(func(c *column) bool { return c.header == name })
	if bare := alphanumerics(name); len(found) == 0 && bare != "" {
		found = t.columns.where(func(c *column) bool { return alphanumerics(c.header) == bare })
	}
	if len(found) == 0 {
		found = t.columns.where(func(c *column) bool { return strings.EqualFold(c.letter(), name) })
	}
	if len(found) == 0 || name == "" {
		return nil, t.refuse(setting, "there is no column %q; %s", name, t.listHeaders())
	}
	if len(found) > 1 {
		return nil, t.refuse(setting, "several columns are headed %q, so only a letter tells them apart", name)
	}
	return found[0], nil
}

func (t *table) listHeaders() string {
	const most = 14
	top, words := t.header, "the headers in row %d are %s"
	if len(top.cells) == 0 {
		if len(t.rows) == 0 {
			return "no header was found, and no row of data"
		}
		top, words = t.rows[0], "no header was found, and row %d holds %s"
	}
	var shown []string
	for _, cell := range top.cells[:min(len(top.cells), most)] {
		shown = append(shown, fmt.Sprintf("%.24q", cell))
	}
	if len(top.cells) > most {
		shown = append(shown, "…")
	}
	return fmt.Sprintf(words, top.number, strings.Join(shown, ", "))
}

// SheetOutline is what a teacher needs to see of a sheet in order to choose among its columns.
type SheetOutline struct {
	Name    string   `json:"name"` // empty for a text file
	Columns []Column `json:"columns"`
}

// Column is a column's letter, its header if it has one, and its first cell that is not empty.
type Column struct {
	Letter string `json:"letter"`
	Header string `json:"header"`
	Sample string `json:"sample"`
}

// Outline lists every sheet that is not empty, hidden ones too, also for a file whose rows are refused.
func Outline(data []byte, options Options) ([]SheetOutline, error) {
	sheets, err := open(data, &options)
	if err != nil {
		return nil, err
	}
	var outlines []SheetOutline
	for _, s := range sheets {
		t, outline := (&fileReader{options: options}).splitTables(s)[0], SheetOutline{Name: s.name}
		t.rows = t.rows[:min(len(t.rows), headerSearch)]
		for _, c := range t.columns {
			outline.Columns = append(outline.Columns, Column{c.letter(), c.header, cmp.Or(c.values()...)})
		}
		outlines = append(outlines, outline)
	}
	return outlines, nil
}
