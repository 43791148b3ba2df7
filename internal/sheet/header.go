package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/xuri/excelize/v2"
)

// role is what a column holds.
type role uint8

const (
	other role = iota
	studentID
	login // a user name: an id only where there is nothing better
	email
	fullName
	firstName
	lastName
	paperID
	attempt
	state // of a Moodle attempt
	stamp // a time, which only a form tool writes
)

// key reduces a header to its letters and digits.
func key(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, header)
}

var rolePatterns = sync.OnceValue(func() map[role]*regexp.Regexp {
	const whose, number = `(?:(?:enter)?your|students?|candidates?|university)?`, `(?:no|num|number|id|code)`
	patterns := map[role]*regexp.Regexp{}
	for r, pattern := range map[role]string{
		studentID: whose + `(?:(?:roll|reg|regd|registration|register|enrol{1,2}ment|admission|matric|matriculation|id|sisuser|sis)` + number +
			`?|usn|prn|sid)|(?:student|candidate)` + number,
		login:     `username|userid|login|loginid|sisloginid`,
		email:     whose + `(?:email|mail)(?:address|id)?`,
		fullName:  whose + `(?:full)?name|student|candidate|nameof(?:the)?(?:student|candidate)`,
		firstName: whose + `(?:first|given|fore)names?`,
		lastName:  whose + `(?:last|family|sur)name`,
		paperID:   `(?:your|question)?(?:paper|set|variant)` + number + `?`,
		attempt:   `attempt`,
		state:     `state|status`,
		stamp:     `timestamp|starttime|completiontime|startedon|started|submitted|completed`,
	} {
		patterns[r] = regexp.MustCompile(`^(?:` + pattern + `)$`)
	}
	return patterns
})

func roleOf(header string) role {
	// "Roll No (as on your card)" is "Roll No".
	header, _, _ = strings.Cut(header, "(")
	for r := studentID; r <= stamp && len(header) < 80; r++ {
		if rolePatterns()[r].MatchString(key(header)) {
			return r
		}
	}
	return other
}

// label is how a header numbers a question. Of several in one file, the highest holds the answers.
type label uint8

const (
	unnumbered label = iota
	bare             // 1, or "1. Which…"
	asQuestion       // Q1, Question 1
	asResponse       // Response 1, Answer 1
)

var (
	numbered = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?is)^(?:(q|ques|question)|(response|answer|ans))?[ ._#-]*(?:no\.? ?)?0*(\d{1,4})(?:$|[ .:)\n-]+(?:\D|$))`)
	})
	// aboutAnswer matches the headers of marks and comments, such as "Q. 1 /1.00" in Moodle's Grades report.
	aboutAnswer = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\[(?:score|feedback)\]$| /\d+[.,]\d+$|^\S+ ?\d* [(\[]?(?:score|marks?|points|feedback|comments?)[)\]]?$`)
	})
)

// questionOf returns the number of the question that a header names.
func questionOf(header string) (int, label) {
	header = strings.TrimSpace(header)
	m := numbered().FindStringSubmatch(header)
	if m == nil || aboutAnswer().MatchString(header) {
		return 0, unnumbered
	}
	number, _ := strconv.Atoi(m[3])
	switch {
	case m[2] != "":
		return number, asResponse
	case m[1] != "":
		return number, asQuestion
	}
	return number, bare
}

// findHeader returns the row, near the top, that looks most like a header, and how much it does.
func findHeader(rows []row, options *Options) (at, best int) {
	named := []string{options.IDColumn, options.NameColumn, options.PaperColumn}
	named = append(named, strings.FieldsFunc(options.AnswerColumns, func(r rune) bool { return r == ',' || r == ':' })...)
	widest := 0
	for i, r := range rows[:min(len(rows), headerSearch)] {
		score, questions := 0, 0
		for _, cell := range r.cells[:min(len(r.cells), 2000)] {
			number, style := questionOf(cell)
			switch {
			case roleOf(cell) != other, len(cell) > 2 && slices.ContainsFunc(named, func(name string) bool { return key(name) == key(cell) && name != "" }):
				score += 3
			case style > bare:
				score++
			case style == bare && number == questions+1:
				questions++
			}
		}
		// Bare numbers count only in a row that has a real header, since answers are numbers too.
		if score > 0 {
			score += questions
		}
		if filled := len(slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })); score > best || best == 0 && filled > widest && widest < 2 {
			at, best, widest = i, score, filled
		}
	}
	return at, best
}

// column finds the column that a flag names, by its header or else its letter.
func (t *table) column(flag, name string) (int, error) {
	name = strings.TrimSpace(name)
	for _, same := range []func(string) bool{
		func(header string) bool { return strings.TrimSpace(header) == name },
		func(header string) bool { return key(header) == key(name) && key(name) != "" },
	} {
		if i := slices.IndexFunc(t.header.cells, same); i >= 0 && slices.ContainsFunc(t.header.cells[i+1:], same) {
			return 0, fmt.Errorf("%s: several columns are headed %q; give the column's letter", flag, name)
		} else if i >= 0 {
			return i, nil
		}
	}
	if number, err := excelize.ColumnNameToNumber(name); err == nil && number <= len(t.header.cells) {
		return number - 1, nil
	}
	return 0, fmt.Errorf("%s: there is no column %q; %s", flag, name, t.listHeaders())
}

func (t *table) listHeaders() string {
	const most = 14
	var shown []string
	for _, header := range t.header.cells[:min(len(t.header.cells), most)] {
		shown = append(shown, fmt.Sprintf("%.24q", header))
	}
	if len(t.header.cells) > most {
		shown = append(shown, "…")
	}
	return fmt.Sprintf("the headers in row %d are %s", t.header.number, strings.Join(shown, ", "))
}

func (t *table) columns(wanted ...role) []int {
	var columns []int
	for i, r := range t.roles {
		if slices.Contains(wanted, r) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *table) hasHeader(wanted string) bool {
	return slices.ContainsFunc(t.header.cells, func(header string) bool { return key(header) == wanted })
}

func (t *table) fromCanvas() bool { return t.hasHeader("ncorrect") && t.hasHeader("submitted") }

// fromMicrosoft knows Microsoft Forms by its own columns or, if they were deleted, by its word for nobody.
func (t *table) fromMicrosoft() bool {
	return slices.ContainsFunc([]string{"starttime", "completiontime", "totalpoints", "lastmodifiedtime"}, t.hasHeader) ||
		slices.ContainsFunc(t.rows, func(r row) bool { return slices.Contains(r.cells, "anonymous") })
}

// assignRoles works out what each column holds. A flag overrules the headers.
func (t *table) assignRoles(options *Options) error {
	// Under ID, Microsoft Forms numbers its rows and Canvas its own users.
	foreignIDs := t.fromMicrosoft() || t.fromCanvas()
	for _, header := range t.header.cells {
		r := roleOf(header)
		if foreignIDs && key(header) == "id" {
			r = other
		}
		t.roles = append(t.roles, r)
	}
	for _, given := range []struct {
		flag, name string
		role       role
		rivals     []role
	}{
		{"--id-column", options.IDColumn, studentID, []role{studentID, login}},
		{"--name-column", options.NameColumn, fullName, []role{fullName, firstName, lastName}},
		{"--paper-column", options.PaperColumn, paperID, []role{paperID}},
	} {
		if given.name == "" {
			continue
		}
		column, err := t.column(given.flag, given.name)
		if err != nil {
			return err
		}
		for _, rival := range t.columns(given.rivals...) {
			t.roles[rival] = other
		}
		t.roles[column] = given.role
	}
	return nil
}
