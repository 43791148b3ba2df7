package spreadsheet

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"gametree/internal/textfile"
)

// Options say how to read a file where it does not show that itself. A column is named by its header or its letter.
type Options struct {
	Encoding      textfile.Encoding
	Sheet         string
	IDColumn      string
	NameColumn    string
	PaperColumn   string
	AnswerColumns string // a list such as "E,F,G", or a run such as "E:N"
}

// Setting names one of the Options.
type Setting uint8

// The settings that can resolve a TableError.
const (
	NoSetting Setting = iota
	SheetSetting
	IDColumn
	NameColumn
	PaperColumn
	AnswerColumns
)

// Place is a row as a spreadsheet program numbers it. Row is 0 for a whole sheet,
// and Sheet is empty unless the file has several.
type Place struct {
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row"`
}

func (p Place) String() string {
	switch {
	case p == Place{}:
		return ""
	case p.Sheet == "":
		return fmt.Sprintf("row %d", p.Row)
	case p.Row == 0:
		return fmt.Sprintf("sheet %q", p.Sheet)
	}
	return fmt.Sprintf("row %d of sheet %q", p.Row, p.Sheet)
}

func (p Place) before(text string) string {
	if p == (Place{}) {
		return text
	}
	return p.String() + ": " + text
}

// Note tells the teacher what was assumed or passed over.
type Note struct {
	Place
	Text string
}

func (n Note) String() string { return n.before(n.Text) }

// TableError says why a file cannot be read, and which setting would resolve that, if any.
type TableError struct {
	Place
	Cause   string
	Setting Setting
}

func (r *TableError) Error() string { return r.before(r.Cause) }

func (p Place) refuse(setting Setting, format string, args ...any) error {
	return &TableError{p, fmt.Sprintf(format, args...), setting}
}

// refuse returns a TableError about the file as a whole.
func refuse(cause string) error { return &TableError{Cause: cause} }

// Fold returns the spelling under which two ids, addresses or names are the same. It keeps leading zeros.
func Fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(text))), " ")
}

// alphanumerics reduces a header to its letters and digits, in lower case: "Roll No." becomes "rollno".
func alphanumerics(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(header))
}

// pattern returns a regular expression that is compiled when it is first used, since most commands read no table.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
