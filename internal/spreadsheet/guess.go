package spreadsheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file guesses what the columns hold that no setting or header has declared. A phone number looks like an id and
// a town like a name, so under a header a guess needs a second sign, such as the roster, a hint or the column's place.

const pupil = `(?:student|pupil|learner|participant|candidate)`

var (
	address = whole(`[^@\s]+@[^@\s]+\.\pL{2,}`)
	// quantity matches what has digits but is no id: a date, a time, a mark, a list.
	quantity = pattern(`^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{4})|\d\d?[- ]\pL{3}[- ]\d{2,4}|` +
		`\d{1,3}\.\d+)$|^[-+−]|[:,;%=@()<>]`)
	// idHint matches a header that hints at an id, as "Hall Ticket No" and "NetID" do. "Number" alone does not.
	idHint = pattern(`(?i:\b(?:id|roll|reg|seat|index)\b|ticket|matr[ií]|netid)|ID\b`)
	// nameHint matches a header that hints at the student's own name, as "Pupil" and "What is your name?" do.
	nameHint = pattern(`(?i)^` + pupil + `s?$|^name (?:in|as)\b|^full name|your (?:full )?name|` +
		pupil + `.*name|name.*` + pupil)
	// phoneLength matches a number that is long enough for a phone's in most countries.
	phoneLength = whole(`(?:\d[ .-]?){10,}`)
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

func (v values) distinct() int { return len(slices.Compact(slices.Sorted(slices.Values(v)))) }

// varied reports whether the distinct cells number over half of all. In a file of answers, a student may have two rows.
func (v values) varied() bool { return 2*v.distinct() > len(v) }

// inSeries reports whether most cells share the first third of their characters, as the ids issued to a class do.
func (v values) inSeries() bool {
	middle := slices.Sorted(slices.Values(v))[len(v)/2]
	return v.mostly(func(text string) bool {
		return isLongID(text) && strings.HasPrefix(text, middle[:len(middle)/3]) && !phoneLength().MatchString(text)
	})
}

// notSerial reports whether the cells are anything but the row numbers 1, 2, 3 and so on.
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
	return v.mostly(isName)
}

// leads reports whether only row numbers and ids stand left of the column, as they do left of a class list's names. It
// is false for the questions of an online form, whose first column is the time of the response.
func (c *column) leads() bool {
	return !slices.ContainsFunc(c.table.columns[:c.index], func(earlier *column) bool {
		return earlier.role != studentID && earlier.values().notSerial()
	})
}

func (c *column) hintsID() bool { return idHint().MatchString(c.header) }

func (c *column) hintsName() bool { return nameHint().MatchString(c.header) }

// likelyIDs reports whether a column whose cells could be ids has further evidence: no header, a hint in the header, a
// leading position, or cells that form a series.
func (c *column) likelyIDs() bool {
	return c.header == "" || c.hintsID() || c.leads() || c.values().inSeries() || !c.values().notSerial()
}

// likelyNames reports whether a column whose cells could be names has further evidence. In a table with known headers,
// the column's header must be empty or hint at a name, unless the column leads and lists different full names.
func (c *column) likelyNames() bool {
	v := c.values()
	listsPeople := c.leads() && v.mostly(severalWords) && 10*v.distinct() >= 9*len(v)
	return c.header == "" || !c.table.knownHeader || c.hintsName() || listsPeople
}

// guessIDs gives the role studentID to a column, if it finds one, trying the strongest evidence first. It fails if two
// columns have equally strong evidence, or if it is unclear whether a column or the names are the ids.
func (t *table) guessIDs(exam *examIndex) error {
	listed, possible := t.with(other).holding(exam.areIDs), t.with(other).holding(values.couldBeIDs)
	likely := possible.where((*column).likelyIDs)
	candidates := []columns{listed.holding(values.notSerial)}
	// With a roster, a column that names nobody on it is no id, whatever it looks like.
	if !exam.rostered() || !t.has(email, login, paperID, fullName, firstName, lastName) {
		candidates = append(candidates, likely.holding(values.notSerial).where((*column).hintsID),
			likely.holding(values.areIDs))
	}
	// Anything that tells students apart is a better id than their names.
	if onlyNames := !t.has(email, login, canvasID); onlyNames && exam.rostered() {
		candidates = append(candidates, listed)
	} else if onlyNames && !t.has(paperID) {
		candidates = append(candidates, likely.holding(values.notSerial), possible.holding(values.notSerial), possible)
	}
	for _, found := range candidates {
		switch {
		case len(found) == 0:
			continue
		case len(found) > 1:
			return t.refuse(IDColumn, "columns %s could both be the student's id", found[:2])
		case !slices.Contains(slices.Concat(listed, likely), found[0]):
			return t.refuse(IDColumn, "it is not clear whether column %s or the name is the student's id", found)
		}
		found[0].role = studentID
		break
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
	found := words.holding(values.areNames).where((*column).likelyNames)
	if exam.rostered() {
		found = t.with(other).holding(exam.areNames)
	}
	found = found.holding(values.varied)
	for _, sign := range []func(*column) bool{(*column).hintsName, (*column).saysName} {
		if headed := found.where(sign); len(headed) > 0 {
			found = headed
		}
	}
	// A column of single words, with another column of names to its right, holds first names.
	if len(found) > 1 && found[1].index == found[0].index+1 && !found[0].values().mostly(severalWords) {
		found[0].role, found[1].role = firstName, lastName
	} else {
		found.giveFirst(fullName)
	}
}

func (c *column) saysName() bool { return strings.Contains(alphanumerics(c.header), "name") }
