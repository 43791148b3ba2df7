package exam

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gametree/question"
)

// fitter holds every list of keys that an exam has had.
type fitter struct {
	editions []*Edition
	lists    []keyList
	listOf   map[*question.Paper]int
	holders  map[placedKey][]int // the lists that have a key
	// alike counts the distinct questions of a kind and form that have a key, and under "" all of them.
	alike map[kindKey]int
	// wide holds the kinds that have had a key which no count of leaves or moves could be.
	wide map[question.Kind]bool
}

type keyList struct {
	Copy
	keys [][]string // by part
}

type placedKey struct {
	place int
	key   string
}

type kindKey struct {
	kind question.Kind
	form question.Form
	key  string
}

func newFitter(e *Exam) *fitter {
	f := &fitter{
		editions: slices.Clone(e.Editions), listOf: map[*question.Paper]int{},
		holders: map[placedKey][]int{}, alike: map[kindKey]int{}, wide: map[question.Kind]bool{},
	}
	known, counted := map[string]int{}, map[question.ID]bool{}
	for _, edition := range slices.Backward(e.Editions) {
		for i := range edition.Papers {
			paper := &edition.Papers[i]
			ids := questionIDs(paper)
			if _, seen := known[ids]; !seen {
				known[ids] = len(f.lists)
				f.add(Copy{paper, edition}, counted)
			}
			f.listOf[paper] = known[ids]
		}
	}
	return f
}

// questionIDs is equal for papers that have the same questions in the same order.
func questionIDs(paper *question.Paper) string {
	var ids strings.Builder
	for i := range paper.Questions {
		ids.WriteString(string(paper.Questions[i].ID))
	}
	return ids.String()
}

func (f *fitter) add(c Copy, counted map[question.ID]bool) {
	const mostKeys = 24 // an order of moves can have thousands
	list := keyList{Copy: c}
	for place, part := range c.Parts() {
		var keys []string
		for _, answer := range part.Key[:min(len(part.Key), mostKeys)] {
			key := bare(answer.String())
			keys = append(keys, key)
			f.holders[placedKey{place, key}] = append(f.holders[placedKey{place, key}], len(f.lists))
		}
		if number, err := strconv.Atoi(keys[0]); err == nil && (number < 0 || number > len(part.Tree.Leaves)) {
			f.wide[part.Kind] = true
		}
		if !counted[part.ID] {
			counted[part.ID] = true
			f.alike[kindKey{part.Kind, part.Form, keys[0]}]++
			f.alike[kindKey{part.Kind, part.Form, ""}]++
		}
		list.keys = append(list.keys, keys)
	}
	f.lists = append(f.lists, list)
}

// bare spells an answer so that one that does not suit its own question can still be told from another's key.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return -1
		case r == '−':
			return '-'
		case r == ';':
			return ','
		}
		return unicode.ToUpper(r)
	}, text)
}
