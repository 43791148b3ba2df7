package grader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Label is a cell that could identify a student.
type Label struct {
	Column string
	Sort   LabelSort
	Text   string
	Chosen bool // the teacher named this column as the id
}

// LabelSort says what a column holds.
type LabelSort uint8

// The sorts of label, most trusted first.
const (
	ByID LabelSort = iota
	ByEmail
	ByName
)

// Fold returns the spelling under which two ids, addresses or names are the same. It keeps leading zeros.
func Fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(text))), " ")
}

// foldName also ignores the order of a name's parts: "Rao, Zoë" is "Zoë Rao".
func foldName(name string) string {
	return strings.Join(slices.Sorted(slices.Values(strings.Fields(strings.ReplaceAll(Fold(name), ",", " ")))), " ")
}

// foldZeros is what a spreadsheet makes of an id that is all digits, or "" for any other id.
func foldZeros(id string) string {
	if id = strings.TrimSuffix(id, ".0"); id == "" || strings.Trim(id, "0123456789") != "" {
		return ""
	}
	return "0" + strings.TrimLeft(id, "0")
}

// use is what a column of labels is good for.
type use uint8

const (
	ignored use = iota // it names nobody on the roster, like a platform's own numbering
	witness            // it cannot say whose a row is, but can cast doubt on that
	identifies
)

// survey decides each column's use. The chosen column identifies students, or
// else the ids and addresses do, or else the names.
func (r *roll) survey(rows []Submission) error {
	rank := func(label Label) int {
		if label.Chosen {
			return 3
		} else if label.Sort != ByName {
			return 2
		}
		return 1
	}
	ranks, top := map[string]int{}, 0
	for _, row := range rows {
		for _, label := range row.Labels {
			if found, padded := r.lookUp(label); len(found) > 0 || label.Chosen {
				ranks[label.Column], top = rank(label), max(top, rank(label))
				r.lostZeros[label.Column] = r.lostZeros[label.Column] || padded && len(found) > 0
			}
		}
	}
	for column, rank := range ranks {
		if r.uses[column] = witness; rank == top {
			r.uses[column] = identifies
		}
	}
	for _, pair := range r.compare(rows) {
		switch bothIDs := pair.a.Sort == ByID && pair.b.Sort == ByID; {
		case pair.a.Chosen && pair.differ > pair.agree:
			r.uses[pair.b.Column] = ignored // this is what the teacher has overruled
		case r.uses[pair.b.Column] == identifies && pair.differ > 0 && (pair.agree == 0 || bothIDs && pair.differ >= pair.agree):
			return fmt.Errorf("the columns %q and %q could both be the student's id, and in row %d they name different students: "+
				"say which to use with --id-column", pair.a.Column, pair.b.Column, pair.row)
		}
	}
	return nil
}

// columnPair counts the rows in which an identifying column and another name the same student, and different ones.
type columnPair struct {
	a, b          Label
	agree, differ int
	row           int // the first in which they differ
}

func (r *roll) compare(rows []Submission) []columnPair {
	var pairs []columnPair
	for _, row := range rows {
		for _, a := range row.Labels {
			for _, b := range row.Labels {
				first, _ := r.lookUp(a)
				second, _ := r.lookUp(b)
				if a == b || r.uses[a.Column] != identifies || len(first) != 1 || len(second) != 1 {
					continue
				}
				i := slices.IndexFunc(pairs, func(p columnPair) bool { return p.a.Column == a.Column && p.b.Column == b.Column })
				if i < 0 {
					i, pairs = len(pairs), append(pairs, columnPair{a: a, b: b})
				}
				if p := &pairs[i]; first[0] == second[0] {
					p.agree++
				} else {
					p.differ, p.row = p.differ+1, cmp.Or(p.row, row.Row)
				}
			}
		}
	}
	return pairs
}

// lookUp returns the students that a label could mean, and whether it took putting zeros back.
func (r *roll) lookUp(label Label) (found []*seat, padded bool) {
	if label.Sort == ByName {
		return r.names[foldName(label.Text)], false
	}
	similar := slices.DeleteFunc(slices.Clone(r.zeroless[foldZeros(label.Text)]), func(s *seat) bool {
		return len(s.student.ID) < len(strings.TrimSuffix(label.Text, ".0"))
	})
	// Where other ids have lost their zeros, 7 could be 7 or 007.
	if found = r.exact[Fold(label.Text)]; len(found) > 0 && (len(similar) < 2 || !r.lostZeros[label.Column]) {
		return found, false
	}
	return similar, true
}
