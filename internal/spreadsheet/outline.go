package spreadsheet

// SheetOutline is what a teacher needs to see of a sheet in order to choose among its columns.
type SheetOutline struct {
	Name    string // empty for a text file
	Columns []Column
}

// Column is a column's letter, its header if it has one, and its first cell that is not empty.
type Column struct{ Letter, Header, Sample string }

// Outline lists every sheet that is not empty, hidden ones too, also for a file whose rows are refused.
func Outline(data []byte, options Options) ([]SheetOutline, error) {
	const mostColumns = 2000
	g := &fileReader{options: options}
	sheets, err := open(data, &g.options)
	if err != nil {
		return nil, err
	}
	var outlines []SheetOutline
	for _, s := range sheets {
		t, outline := g.splitTables(s)[0], SheetOutline{Name: s.name}
		for column := range min(len(t.roles), mostColumns) {
			sample := append(valuesOf(t.rows[:min(len(t.rows), headerSearch)], column), "")[0]
			outline.Columns = append(outline.Columns, Column{letter(column), t.header.text(column), sample})
		}
		outlines = append(outlines, outline)
	}
	return outlines, nil
}
