package spreadsheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file guesses, from their cells, what the columns hold that no setting or header has declared.

var (
	address = whole(`[^@\s]+@[^@\s]+\.\pL{2,}`)
	// quantity matches what has digits but is no id: a date, a time, a mark, a list.
	quantity = pattern(`^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{4})|\d\d?[- ]\pL{3}[- ]\d{2,4}|` +
		`\d{1,3}\.\d+)$|^[-+−]|[:,;%=@()<>]`)
	// idHint matches a header that hints at an id, as "Hall Ticket No" and "NetID" do.
	idHint = pattern(`(?i:\b(?:id|no|nr|num|number|code|roll)\b|ticket|matr[ií]|nummer|numéro|netid|#)|ID\b`)
	// firstNameHint and lastNameHint show which half of a name a column holds, as in "Pupil Last" and "LNAME".
	firstNameHint = pattern(`(?i)(?:\b|_)(?:first|given|other|fore|f)(?:[ _]?names?|\b|_)`)
	lastNameHint  = pattern(`(?i)(?:\b|_)(?:last|family|sur|l)(?:[ _]?names?|\b|_)`)
)

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func severalWords(text string) bool { return strings.Contains(text, " ") }

func isAddress(text string) bool { return strings.Contains(text, "@") && address().MatchString(text) }

func looksLikeID(text string) bool {
	if !hasDigit(text) || len(text) > 40 || strings.Count(text, " ") > 2 {
		return false
	}
	isLongWord := func(word string) bool { return len(word) > 4 && !hasDigit(word) }
	return !quantity().MatchString(text) && !slices.ContainsFunc(strings.Fields(text), isLongWord)
}

func isLongID(text string) bool { return len(text) > 2 && looksLikeID(text) }

func looksLikeUserName(text string) bool {
	fits, isLowerCase := len(text) > 2 && len(text) <= 40, text == strings.ToLower(text) && text != strings.ToUpper(text)
	return fits && isLowerCase && !strings.ContainsAny(text, " ,@")
}

func looksLikeName(text string) bool {
	strange := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(` ,.'’-"()`, r)
	}
	return len(alphanumerics(text)) > 1 && len(text) <= 120 && !strings.ContainsFunc(text, strange)
}

// values is the cells of a column that are not empty.
type values []string

func (v values) count(test func(string) bool) int {
	return len(v) - len(slices.DeleteFunc(slices.Clone(v), test))
}

// mostly reports whether two thirds of the cells pass the test, which allows for a title, a total or a typing error.
func (v values) mostly(test func(string) bool) bool {
	return len(v) > 0 && 3*v.count(test) >= 2*len(v)
}

// varied reports whether more than half the cells differ. In a file of answers, some students have several rows.
func (v values) varied() bool {
	return 2*len(slices.Compact(slices.Sorted(slices.Values(v)))) > len(v)
}

// notSerial reports whether the cells are other than 1, 2, 3 and so on.
func (v values) notSerial() bool {
	for i, text := range v {
		if strings.TrimSuffix(text, ".") != strconv.Itoa(i+1) {
			return true
		}
	}
	return false
}

// areIDs reports whether the cells are ids beyond doubt, and not marks or a count.
func (v values) areIDs() bool {
	return v.varied() && v.mostly(func(text string) bool { return isLongID(text) && (len(text) > 3 || text[0] == '0') })
}

// couldBeIDs reports whether the cells are codes or user names that tell the rows apart.
func (v values) couldBeIDs() bool {
	return v.varied() && (v.mostly(looksLikeID) || v.mostly(looksLikeUserName))
}

func (v values) areWords() bool { return v.mostly(looksLikeName) }

// areNames reports whether the cells are people's names. A short word in capitals, such as CSE, is a department.
func (v values) areNames() bool {
	isName := func(text string) bool { return looksLikeName(text) && (len(text) > 3 || text != strings.ToUpper(text)) }
	fewFullNames := len(v) < 5 && v.mostly(severalWords) // too few to tell whether they vary
	return v.mostly(isName) && (v.varied() || fewFullNames)
}

// guessIDs finds the column of ids, trying the strongest evidence first. It fails if two columns have equally strong
// evidence.
func (t *table) guessIDs(exam *examIndex) error {
	free, hinted := t.with(other), func(c *column) bool { return idHint().MatchString(c.header) }
	listed, possible := free.holding(exam.areIDs), free.holding(values.couldBeIDs)
	candidates := []columns{listed.holding(values.notSerial)}
	// With a roster, a column that names nobody on it is no id, whatever it looks like.
	if !exam.rostered() || !t.has(email, login, paperID, fullName, firstName, lastName) {
		candidates = append(candidates, possible.holding(values.notSerial).where(hinted), possible.holding(values.areIDs))
	}
	// Anything that tells students apart is a better id than their names.
	if onlyNames := !t.has(email, login, canvasID); onlyNames && exam.rostered() {
		candidates = append(candidates, listed)
	} else if onlyNames && !t.has(paperID) {
		candidates = append(candidates, possible.holding(values.notSerial), possible)
	}
	for _, found := range candidates {
		if len(found) > 1 {
			return t.refuse(IDColumn, "columns %s could both be the student's id", found[:2])
		} else if len(found) == 1 {
			found[0].role = studentID
			break
		}
	}
	return nil
}

// guessNames finds the columns of names, first by the words in the headers and then by the cells.
func (t *table) guessNames(exam *examIndex) {
	words := t.with(other).holding(values.areWords)
	half := func(r role, hint *regexp.Regexp) columns {
		return append(t.with(r), words.where(func(c *column) bool { return hint.MatchString(c.header) })...)
	}
	first, last := half(firstName, firstNameHint()), half(lastName, lastNameHint())
	if len(first) > 0 && len(last) > 0 && first[0] != last[0] { // both, since "First language" alone is no name
		first[0].role, last[0].role = firstName, lastName
	}
	if t.has(nameRoles...) {
		return
	}
	found := words.holding(values.areNames)
	if exam.rostered() {
		found = t.with(other).holding(exam.areNames)
	}
	if headed := found.where((*column).saysName); len(headed) > 0 {
		found = headed
	}
	// Single words with more names beside them are first names.
	if len(found) > 1 && found[1].index == found[0].index+1 && !found[0].values().mostly(severalWords) {
		found[0].role, found[1].role = firstName, lastName
	} else {
		found.giveFirst(fullName)
	}
}

func (c *column) saysName() bool { return strings.Contains(alphanumerics(c.header), "name") }
