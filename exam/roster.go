package exam

import (
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question/paper"
)

// ReadRoster reads a class list from a spreadsheet, and tells the observer which columns were used.
func ReadRoster(path string, options spreadsheet.Options, o Observer) ([]paper.Student, error) {
	data, err := textfile.ReadFile(path)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	roster, err := spreadsheet.ReadRoster(data, options)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	for _, note := range roster.Notes {
		o.Tell(path + ": " + note.String())
	}
	return roster.Students, nil
}
