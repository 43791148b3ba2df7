package spreadsheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gametree/question"
)

// This file reads headers, and finds the row that has them.

const (
	whose  = `(?:(?:enter)?your|students?|candidates?|university)?`
	number = `(?:no|num|number|id|code)`
	roll   = `(?:roll|reg|regd|registration|register|enrol{1,2}ment|admission|matric|matriculation|id|sisuser|sis)`
)

// roleHeaders has, for each role, a pattern for the headers that declare it, as alphanumerics reduces them.
var roleHeaders = [...]func() *regexp.Regexp{
	studentID: whole(whose + `(?:` + roll + number + `?|usn|prn|sid|orgdefinedid)|(?:student|candidate)` + number),
	login:     whole(`username|userid|login|loginid|sisloginid`),
	email:     whole(whose + `(?:email|mail)(?:address|id)?`),
	fullName:  whole(whose + `(?:full)?name|student|candidate|nameof(?:the)?(?:student|candidate)`),
	firstName: whole(whose + `(?:first|given|fore)names?|vorname|prénom|nombre`),
	lastName:  whole(whose + `(?:last|family|sur)name|nachname|nom(?:defamille)?|apellidos?`),
	paperID:   whole(`(?:your|question)?(?:paper|set|variant)` + number + `?`),
	attempt:   whole(`attempt`),
	state:     whole(`state|status`),
	timestamp: whole(`timestamp|starttime|completiontime|startedon|started|submitted|completed`),
}

func whole(expression string) func() *regexp.Regexp { return pattern(`^(?:` + expression + `)$`) }

// roleOf returns the role that a header declares. "Roll No (as on your card)" is "Roll No".
func roleOf(header string) role {
	header, _, _ = strings.Cut(header, "(")
	header = alphanumerics(strings.Replace(header, "#", "no", 1))
	for r := studentID; r <= timestamp; r++ {
		if roleHeaders[r]().MatchString(header) {
			return r
		}
	}
	return other
}

// numbering is the style in which a header numbers a question. If a file has several styles, the columns in the
// highest style hold the answers.
type numbering uint8

const (
	unnumbered numbering = iota
	asMarks              // Q2c marks, Question 2(c) score (out of 3)
	bare                 // 1, or "1. Which…"
	asQuestion           // Q1, Question 1
	asResponse           // Response 1, Answer 1
)

// questionHeader is what a header says of a question.
type questionHeader struct {
	question.Label
	style numbering
}

var (
	// numbered captures the word for a question or for an answer, the number, and a part's letter in one of three ways.
	numbered = pattern(`(?is)^(?:(q|ques|question|frage|pregunta)|(response|answer|ans|antwort|réponse|respuesta))?` +
		`[ ._#-]*(?:no\.? ?)?0*(\d{1,4})` +
		`(?:([a-z])|[ ._-]*\(([a-z])\)|[ ._-]+(?:part )?([a-z])(?:$|[.:)].*))?` + // in "Q1. A tree has…", A is no letter
		`(?:$|[ .:)\n-]+(?:\D|$))`)
	// marksHeader captures the question in the header of a column of marks.
	marksHeader = pattern(`(?i)^((?:q|ques|question)?[ ._#-]*\d+[ ._-]?\(?[a-z]?\)?)` +
		`[ ._:-]*[(\[]?(?:marks?|score|points)[)\]]?(?: ?[(\[/].*| out of .*)?$`)
	// aboutAnswer matches the headers of a platform's scores and comments, such as "Q. 1 /1.00" in Moodle's Grades report.
	aboutAnswer = pattern(`(?i)\[(?:score|feedback)\]$| /\d+[.,]\d+$|` +
		`^\S+ ?\d*[a-z]?(?: ?\([a-z]\))? [(\[]?(?:score|marks?|points|feedback|comments?)[)\]]?$`)
)

func questionOf(header string) (h questionHeader) {
	header = strings.Join(strings.Fields(header), " ")
	if m := marksHeader().FindStringSubmatch(header); m != nil {
		return questionHeader{questionOf(strings.TrimRight(m[1], " ._-")).Label, asMarks}
	}
	m := numbered().FindStringSubmatch(header)
	if m == nil || aboutAnswer().MatchString(header) {
		return h
	}
	h.Number, _ = strconv.Atoi(m[3])
	if letter := strings.ToLower(m[4] + m[5] + m[6]); letter != "" {
		h.Part = int(letter[0]-'a') + 1
	}
	h.style = bare
	if m[2] != "" {
		h.style = asResponse
	} else if m[1] != "" {
		h.style = asQuestion
	}
	return h
}

// headerSearch is how many rows down a header is looked for.
const headerSearch = 50

// bestHeaderScore returns the highest headerScore among the first headerSearch rows. 0 means that no header was found.
func bestHeaderScore(rows []row, options *Options) int {
	best := 0
	for _, r := range rows[:min(len(rows), headerSearch)] {
		best = max(best, headerScore(r, options))
	}
	return best
}

// headerScore rates a row as a header: 3 for each cell that names a role or a chosen column, and 1 for each question.
func headerScore(r row, options *Options) int {
	named := strings.FieldsFunc(options.AnswerColumns, func(r rune) bool { return r == ',' || r == ':' })
	named = append(named, options.IDColumn, options.NameColumn, options.PaperColumn)
	score, inOrder := 0, 0
	for _, cell := range r.cells[:min(len(r.cells), 2000)] {
		isCell := func(name string) bool { return len(name) > 2 && alphanumerics(name) == alphanumerics(cell) }
		switch h := questionOf(cell); {
		case isAddress(cell): // a row with an email address is not a header
			return 0
		case roleOf(cell) != other, slices.ContainsFunc(named, isCell):
			score += 3
		case h.style > bare:
			score++
		case h.style == bare && h.Number == inOrder+1:
			inOrder++
		}
	}
	// Bare numbers count only in a row that has a real header, since answers are numbers too.
	if score == 0 {
		return 0
	}
	return score + inOrder
}

// isHeader reports whether a row is certainly a header: it has a header for ids, and one for names or for a question.
func isHeader(r row) bool {
	const leading = 6
	start := r.cells[:min(len(r.cells), leading)]
	namesID := func(cell string) bool { return !hasDigit(cell) && roleOf(cell) == studentID }
	namesMore := func(cell string) bool {
		return slices.Contains(nameRoles, roleOf(cell)) || questionOf(cell).style > bare
	}
	// A form such as "Roll No, 007, Name, Asha" is no header.
	isValue := func(cell string) bool { return isLongID(cell) && questionOf(cell).style <= bare }
	return slices.ContainsFunc(start, namesID) && slices.ContainsFunc(start, namesMore) &&
		!slices.ContainsFunc(start, isValue)
}

// guessStart returns the index of a table's first row after any title, where no known header was found. headed says
// that this row is a header all the same, since its cells are unlike the addresses, ids or names under them.
func guessStart(rows []row) (at int, headed bool) {
	usual := commonest(rows, func(r row) int { return min(filled(r.cells), 3) })
	// A title has fewer cells than the rows under it, and holds no id.
	at = slices.IndexFunc(rows, func(r row) bool {
		return filled(r.cells) >= usual || slices.ContainsFunc(r.cells, looksLikeID) && filled(r.cells) > 1
	})
	first, rest := rows[at], &table{rows: rows[at+1:]}
	below := func(index int) values { return (&column{table: rest, index: index}).values() }
	for _, test := range []func(string) bool{isAddress, isLongID, looksLikeID} {
		for index := range min(len(first.cells), 20) {
			if text := first.text(index); text != "" && below(index).mostly(test) {
				return at, !test(text) && !looksLikeID(text)
			}
		}
	}
	names := below(0)
	return at, len(names) > 1 && names.count(severalWords) == len(names) && !severalWords(first.text(0))
}
