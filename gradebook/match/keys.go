package match

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gametree/exam"
	"gametree/question"
	"gametree/question/paper"
)

// Keys indexes the keys of every paper, to find answers that fit another paper than their own.
type Keys struct {
	lists   []keyList
	listOf  map[*paper.Paper]int // each paper's index in lists; papers with the same questions share a list
	holders map[placedKey][]int  // the indexes in lists of the lists that have this key at this place
	// alike counts the distinct parts of a kind and form whose first key is the given text. The text "" counts them all.
	alike map[kindKey]int
	// wide holds the kinds with a numeric key that fails couldBeCount, so that their numbers are harder to hit by chance.
	wide map[question.Kind]bool
}

type keyList struct {
	paper paper.ID
	keys  [][]string // by part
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

// NewKeys indexes the papers of some editions.
func NewKeys(editions []*exam.Edition) *Keys {
	k := &Keys{
		listOf:  map[*paper.Paper]int{},
		holders: map[placedKey][]int{}, alike: map[kindKey]int{}, wide: map[question.Kind]bool{},
	}
	known, counted := map[string]int{}, map[question.ID]bool{}
	for _, edition := range slices.Backward(editions) {
		for i := range edition.Papers {
			paper := &edition.Papers[i]
			var ids strings.Builder
			for n := range paper.Questions {
				ids.WriteString(string(paper.Questions[n].ID))
			}
			if _, seen := known[ids.String()]; !seen {
				known[ids.String()] = len(k.lists)
				k.add(paper, counted)
			}
			k.listOf[paper] = known[ids.String()]
		}
	}
	return k
}

func (k *Keys) add(paper *paper.Paper, counted map[question.ID]bool) {
	const mostKeys = 24 // an order of moves can have thousands
	list := keyList{paper: paper.ID}
	for place, part := range paper.Parts() {
		if part.ByHand() {
			list.keys = append(list.keys, nil)
			continue
		}
		var keys []string
		for _, answer := range part.Key[:min(len(part.Key), mostKeys)] {
			key := bare(answer.String())
			keys = append(keys, key)
			k.holders[placedKey{place, key}] = append(k.holders[placedKey{place, key}], len(k.lists))
		}
		if number, err := strconv.Atoi(keys[0]); err == nil && !couldBeCount(number, part) {
			k.wide[part.Kind] = true
		}
		if !counted[part.ID] {
			counted[part.ID] = true
			k.alike[kindKey{part.Kind, part.Form, keys[0]}]++
			k.alike[kindKey{part.Kind, part.Form, ""}]++
		}
		list.keys = append(list.keys, keys)
	}
	k.lists = append(k.lists, list)
}

// couldBeCount reports whether a number could count the leaves or moves of a part's tree.
func couldBeCount(number int, part *question.Part) bool {
	return part.Tree != nil && number >= 0 && number <= len(part.Tree.Leaves)
}

// bare returns an answer in upper case, without spaces, and with "-" for "−" and "," for ";". An answer that its own
// question cannot parse can then still be compared with another question's key.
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
