package exam

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gametree/templates/export"
)

// Format is a format in which questions can be written.
type Format struct {
	Name string
	Help string // what the file is, and where it goes
	// Extensions are those that a file of the format may have. The first is the usual one.
	Extensions []string
	write      func(io.Writer, export.Source) error // nil for BankFormat and the book
	inChapters bool                                 // a bank's questions are sorted into chapters, as in the book
}

func (f *Format) String() string { return f.Name }

// BankFormat is the format of a bank itself, which Bank.Write writes and Open reads.
var BankFormat = &Format{
	Name:       "bank",
	Help:       "one record on each line, which gametree can read again",
	Extensions: []string{".jsonl", ".ndjson"},
}

var bookFormat = &Format{
	Name: "pdf", Help: "a book, with chapters, keys and worked solutions", Extensions: []string{".pdf"},
}

// Formats returns every format that questions can be exported in.
func Formats() []*Format { return slices.Clone(formats) }

var formats = func() []*Format {
	all := []*Format{
		bookFormat,
		{"json", "JSON Lines for an app or a data set, with solutions and figures",
			append([]string{".json"}, BankFormat.Extensions...), export.WriteDataSet, false},
		{"csv", "a table, with a row for each question or part", []string{".csv"}, writeCSV, false},
		{"xlsx", "that table as an Excel workbook", []string{".xlsx"}, writeWorkbook, false},
	}
	for _, f := range export.Formats() {
		all = append(all, &Format{f.Name, f.Help, f.Extensions, f.Write, f.Document})
	}
	return all
}()

// FormatFor returns the format in which to write a file: the chosen one or, if that is nil, the first on offer that
// has the file's extension. It returns nil if there is neither, and an error if the extension is another format's.
func FormatFor(path string, chosen *Format, offered []*Format) (*Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	owner := slices.IndexFunc(offered, func(f *Format) bool { return slices.Contains(f.Extensions, extension) })
	switch {
	case chosen == nil && slices.Contains(BankFormat.Extensions, extension) && offered[owner] != BankFormat:
		return nil, fmt.Errorf("%s has the extension of a bank, and an export cannot be read as one: "+
			"choose the format json for a data set under that name", path)
	case owner < 0, chosen != nil && slices.Contains(chosen.Extensions, extension):
		return chosen, nil
	case chosen == nil:
		return offered[owner], nil
	}
	return nil, fmt.Errorf("%s has the extension of the format %s, and not of %s: end its name in %s",
		path, offered[owner], chosen, chosen.Extensions[0])
}
