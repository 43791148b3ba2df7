package spreadsheet

import (
	"slices"
	"strings"
)

// unrelatedHeader matches the headers of columns whose cells can look like a student's id or name, and are not. Only
// the header tells a phone number from a roll number, or a parent's name from the student's.
var unrelatedHeader = pattern(`(?i)phone|mobile|contact|` +
	`birth|\b(?:dob|date|time|duration|downloaded)\b|` +
	`score|total|point|grade|\bmarks?\b|remark|comment|feedback|` +
	`section|group|gender|` +
	`father|mother|parent|guardian|` +
	`^(?:s|sl|sr|serial)\W*(?:no|number)?\W*$|` + // a count of the rows
	`\d\)?$`) // one of a series, such as "Right answer 1"

// assignRoles works out what each column holds, other than the answers. The Options decide first, then the headers,
// and then the cells.
func (t *table) assignRoles(exam *examIndex) error {
	for _, c := range t.with(other) {
		c.role = c.declaredRole()
	}
	t.passOver(t.isTotal)
	// Platforms export columns of identifiers that they leave empty. Another column may then serve as the id.
	for _, c := range t.with(studentID, login, email) {
		if len(t.rows) > 0 && !c.filled() {
			c.role = ignored
		}
	}
	if err := t.applyOptions(); err != nil {
		return err
	}
	if !t.has(paperID) {
		t.with(other).holding(func(v values) bool { return v.count(exam.isPaper) > 0 }).giveFirst(paperID)
	}
	if !t.has(email) {
		t.with(other).holding(func(v values) bool { return v.mostly(isAddress) && v.varied() }).giveFirst(email)
	}
	if !t.has(studentID) {
		if err := t.guessIDs(exam); err != nil {
			return err
		}
	}
	if !t.has(fullName) {
		t.guessNames(exam)
	}
	t.passOverHeadings()
	return nil
}

// declaredRole returns the role that a column's header names, unless the file's origin or the cells contradict it.
func (c *column) declaredRole() role {
	header, origin := alphanumerics(c.header), c.table.origin
	isUnrelated := unrelatedHeader().MatchString(c.header) || questionOf(c.header).style > bare
	holdsIDs := func() bool { return c.values().mostly(looksLikeID) && !c.saysName() }
	switch r := roleOf(c.header); {
	case header == "id" && origin == microsoftForms:
		return ignored
	case header == "id" && origin != anyProgram:
		return canvasID
	case r == login && origin != canvasGradebook && c.values().mostly(isAddress):
		return email
	case r == fullName && (c.values().mostly(isAddress) || holdsIDs()):
		return other
	case r == other && origin == canvasQuiz, r == other && isUnrelated && !strings.Contains(header, "roll"):
		return ignored
	default:
		return r
	}
}

func (t *table) applyOptions() error {
	for _, given := range []struct {
		setting Setting
		name    string
		rivals  []role // roles that other columns lose; the named column gets the first
	}{
		{IDColumn, t.options.IDColumn, []role{studentID}},
		{NameColumn, t.options.NameColumn, nameRoles},
		{PaperColumn, t.options.PaperColumn, []role{paperID}},
	} {
		if given.name == "" {
			continue
		}
		c, err := t.named(given.setting, given.name)
		if err != nil {
			return err
		}
		for _, rival := range t.with(given.rivals...) {
			rival.role = ignored
		}
		c.role = given.rivals[0]
	}
	return nil
}

// identity returns the columns that give each student's id: the ids if there are any, else
// the addresses, the user names or Canvas's numbers. It returns none if there are only names.
func (t *table) identity() columns {
	for _, r := range []role{studentID, email, login, canvasID} {
		// Beside a real id, a column headed "ID" often only numbers the rows.
		if ids := t.with(r).holding(values.notSerial); len(ids) > 0 && len(t.rows) > 1 {
			return ids
		} else if t.has(r) {
			return t.with(r)
		}
	}
	return nil
}

// checkIdentity returns an error if two columns give one row different ids.
func (t *table) checkIdentity() error {
	identity := t.identity()
	for i := 1; i < len(identity); i++ {
		for _, r := range t.rows {
			a, b := r.text(identity[0].index), r.text(identity[i].index)
			if a != "" && b != "" && Fold(a) != Fold(b) {
				const cause = "the columns %q and %q could both be the student's id, and in row %d they differ"
				return t.refuse(IDColumn, cause, identity[0].title(), identity[i].title(), r.number)
			}
		}
	}
	return nil
}

// noteColumns adds a note that says which columns were read. more describes any that do not identify the student.
func (t *table) noteColumns(more ...string) {
	var used []string
	add := func(what string, found columns) {
		if len(found) > 0 {
			used = append(used, what+" from "+found.String())
		}
	}
	if identity := t.identity(); len(identity) > 0 {
		add("ids", identity)
		add("names", t.with(nameRoles...))
	} else {
		add("names, which serve as ids,", t.with(nameRoles...).where((*column).filled))
	}
	add("addresses", t.with(email))
	add("papers", t.with(paperID))
	text := "read " + strings.Replace(strings.Join(slices.Concat(used, more), ", "), " from ", " from column ", 1)
	if len(t.header.cells) == 0 {
		text = "found no header, and " + text
	} else if !t.knownHeader {
		t.note(t.placeOf(t.header), "it was taken for the header")
	}
	t.note(t.Place, "%s", text)
}

// noteUnread adds notes on unread columns that may hold ids or names, if the table lacks ids or whole names.
func (t *table) noteUnread() {
	if unread := t.with(other).holding(values.areIDs); len(unread) > 0 && !t.has(studentID) {
		t.note(t.Place, `column %s was not read; if it holds ids, head it "ID"`, unread)
	}
	named := t.with(nameRoles...)
	complete := len(named) > 1 || len(named) == 1 && named[0].values().count(severalWords) > 0
	unread := t.with(other).holding(values.areWords).holding(values.varied)
	if !complete && len(unread) > 0 {
		const advice = `head it "Name", or two columns "First name" and "Last name"`
		t.note(t.Place, "column %s was not read; if it holds names, %s", unread, advice)
	}
}
