package match

import (
	"cmp"
	"fmt"
	"slices"

	"gametree/internal/spreadsheet"
)

// columnUse says whether a file's column can identify a row's student, only check that student, or neither.
type columnUse uint8

const (
	unused     columnUse = iota // it names nobody on the roster, like a platform's own numbering
	checks                      // it cannot say whose a row is, but can put that in doubt
	identifies                  // it says whose a row is
)

// columns is what each of a file's columns is good for, by its header.
type columns struct {
	roster *Roster
	uses   map[string]columnUse
	// lostZeros holds the columns in which a spreadsheet has visibly dropped leading zeros.
	lostZeros map[string]bool
}

// students returns the students whom a clue could mean, and whether they were sought with leading zeros put back.
func (c *columns) students(clue Clue) (found []*Student, zerosRestored bool) {
	exact, padded := c.roster.fitting(clue)
	// Where other ids have lost their zeros, 7 could be 7 or 007.
	ambiguous := len(padded) > 1 && c.lostZeros[clue.Column]
	if len(exact) > 0 && !ambiguous {
		return exact, false
	}
	return padded, true
}

// rank returns how far a clue's column is trusted: 3 if the teacher chose it, 2 for ids and addresses, 1 for names.
func (c Clue) rank() int {
	switch {
	case c.Chosen:
		return 3
	case c.Sort != ByName:
		return 2
	}
	return 1
}

// surveyColumns decides each column's use. Of the columns that name anyone, those of the highest rank identify
// students. The error says that two such columns disagree so often that they cannot both be the id.
func (m *Matcher) surveyColumns(rows []*Row) (*columns, error) {
	c := &columns{m.Roster, map[string]columnUse{}, map[string]bool{}}
	ranks, top := map[string]int{}, 0
	for _, row := range rows {
		for _, clue := range row.Clues {
			found, zerosRestored := c.students(clue)
			if len(found) > 0 || clue.Chosen || m.idColumns[clue.Column] {
				ranks[clue.Column], top = clue.rank(), max(top, clue.rank())
			}
			if len(found) > 0 && zerosRestored {
				c.lostZeros[clue.Column] = true
			}
		}
	}
	for column, rank := range ranks {
		c.uses[column] = checks
		if rank == top {
			c.uses[column] = identifies
		}
	}
	var err error
	for _, pair := range c.compare(rows) {
		if pair.first.Chosen && pair.differ > pair.agree {
			c.uses[pair.second.Column] = unused // the teacher has overruled this column
		} else if err == nil && c.uses[pair.second.Column] == identifies && pair.conflicts() {
			err = &spreadsheet.TableError{Setting: spreadsheet.IDColumn, Cause: fmt.Sprintf(
				"the columns %q and %q could both be the student's id, and they name different students: %.40q and %.40q",
				pair.first.Column, pair.second.Column, pair.example[0], pair.example[1])}
		}
	}
	return c, err
}

// columnPair counts the rows in which an identifying column and another name the same student, and different ones.
type columnPair struct {
	first, second Clue
	agree, differ int
	example       [2]string // the first cells that differ
}

// conflicts reports whether the two columns name different students too often for that to be a typing error.
func (p *columnPair) conflicts() bool {
	if p.first.Sort == ByID && p.second.Sort == ByID {
		return p.differ > 0 && p.differ >= p.agree
	}
	return p.differ > 1 && p.agree == 0
}

func (c *columns) compare(rows []*Row) []*columnPair {
	var pairs []*columnPair
	for _, row := range rows {
		named := make([]*Student, len(row.Clues))
		for i, clue := range row.Clues {
			if found, _ := c.students(clue); len(found) == 1 {
				named[i] = found[0]
			}
		}
		for i, first := range row.Clues {
			if c.uses[first.Column] != identifies || named[i] == nil {
				continue
			}
			for j, second := range row.Clues {
				if i != j && named[j] != nil {
					pairs = count(pairs, first, second, named[i] == named[j])
				}
			}
		}
	}
	return pairs
}

// count tallies one row's two cells, as agreeing or not, in their columns' pair, which it appends to pairs if need be.
func count(pairs []*columnPair, first, second Clue, agree bool) []*columnPair {
	i := slices.IndexFunc(pairs, func(p *columnPair) bool {
		return p.first.Column == first.Column && p.second.Column == second.Column
	})
	if i < 0 {
		i, pairs = len(pairs), append(pairs, &columnPair{first: first, second: second})
	}
	if agree {
		pairs[i].agree++
	} else {
		pairs[i].differ++
		pairs[i].example = cmp.Or(pairs[i].example, [2]string{first.Text, second.Text})
	}
	return pairs
}
