package desk

import (
	"errors"

	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question/paper"
)

// sheetRequest names an uploaded spreadsheet, with the teacher's choices of encoding, sheet and columns. Empty
// choices are detected from the file.
type sheetRequest struct {
	upload
	Encoding string `json:"encoding"`
	Sheet    string `json:"sheet"`
	ID       string `json:"id"`
	Names    string `json:"names"`
	Paper    string `json:"paper"`
	Answers  string `json:"answers"`
}

// outlineView lists a spreadsheet's sheets and columns, for the teacher to choose from.
type outlineView struct {
	Sheets  []spreadsheet.SheetOutline `json:"sheets"`
	Garbled bool                       `json:"encoding,omitempty"` // the file is not text in that encoding
}

func outlineOf(data []byte, options spreadsheet.Options) outlineView {
	sheets, err := spreadsheet.Outline(data, spreadsheet.Options{Encoding: options.Encoding})
	_, garbled := errors.AsType[*textfile.EncodingError](err)
	return outlineView{append([]spreadsheet.SheetOutline{}, sheets...), garbled}
}

// rosterView is a class list as it was read, for the teacher to approve.
type rosterView struct {
	Count    int             `json:"count"`
	Students []paper.Student `json:"students"`
	Found    []string        `json:"found"` // which columns were used, and what was passed over
	Trouble  string          `json:"trouble,omitempty"`
	Outline  outlineView     `json:"outline"`
}

func (d *Desk) roster(_ call, r sheetRequest) (rosterView, error) {
	data, options, err := d.readSheet(&r)
	if err != nil {
		return rosterView{}, err
	}
	view := rosterView{Students: []paper.Student{}, Found: []string{}, Outline: outlineOf(data, options)}
	roster, err := spreadsheet.ReadRoster(data, options)
	if err != nil {
		view.Trouble = d.errorText(err)
		return view, nil
	}
	view.Count, view.Students = len(roster.Students), roster.Students
	for _, note := range roster.Notes {
		view.Found = append(view.Found, note.String())
	}
	return view, nil
}

func (d *Desk) readSheet(r *sheetRequest) ([]byte, spreadsheet.Options, error) {
	options := spreadsheet.Options{
		Sheet: r.Sheet, IDColumn: r.ID, NameColumn: r.Names, PaperColumn: r.Paper, AnswerColumns: r.Answers,
	}
	if r.Encoding != "" {
		if err := options.Encoding.Set(r.Encoding); err != nil {
			return nil, options, err
		}
	}
	data, err := d.uploads.sheet(r.upload)
	if errors.Is(err, errNoUpload) && len(d.uploads.list(r.Batch, scansFolder)) > 0 {
		err = errors.New(r.Name + " is a PDF or a picture, and a spreadsheet is needed: .xlsx, .xls, .ods or .csv")
	}
	return data, options, err
}

// students returns the students in an uploaded class list.
func (d *Desk) students(r *sheetRequest) ([]paper.Student, error) {
	data, options, err := d.readSheet(r)
	if err != nil {
		return nil, err
	}
	roster, err := spreadsheet.ReadRoster(data, options)
	if err != nil {
		return nil, textfile.Named(r.Name, err)
	}
	return roster.Students, nil
}
