package question

import (
	"slices"

	"gametree/solver"
	"gametree/tree"
)

// Claim is an option that is a sentence about a search. Records store it as data, so that its wording may change.
type Claim interface {
	Answer
	// Record returns the claim as it is stored, or nil for a sentence that another program wrote.
	Record() *ClaimRecord
}

// ClaimRecord is a claim as it is stored: the name of its sentence pattern, which alternative fills each of the
// pattern's gaps, and any node or value in it. The sentence in the record's "options" is only for
// other programs to show.
type ClaimRecord struct {
	Form  string `json:"claim"`
	Picks []int  `json:"picks"`
	Node  string `json:"node,omitempty"`
	Value string `json:"value,omitempty"`
}

// ClaimReader is a Kind whose options are claims.
type ClaimReader interface {
	// ReadClaim reads an option from a record of the given format. stored is nil if the record has only the sentence.
	ReadClaim(t *tree.Tree, format int, sentence string, stored *ClaimRecord) (Claim, error)
}

// Illustrated is an option that the key explains by a search of a tree of its own.
type Illustrated interface {
	// Illustration returns that search, or nil. Options that share an example return the same pointer.
	Illustration() *solver.Trace
}

// Illustrations returns the different searches that explain some options.
func Illustrations(options []Answer) (searches []*solver.Trace) {
	for _, option := range options {
		if illustrated, ok := option.(Illustrated); ok {
			if search := illustrated.Illustration(); search != nil && !slices.Contains(searches, search) {
				searches = append(searches, search)
			}
		}
	}
	return searches
}

// ClaimNames returns the sorted Form of each claim among the item's options, or nil if the item has a tree. Without a
// tree, the claims are all that tells one item from another.
func (it *Item) ClaimNames() (names []string) {
	if it.Tree != nil {
		return nil
	}
	for _, option := range it.Options {
		if claim, ok := option.(Claim); ok && claim.Record() != nil {
			names = append(names, claim.Record().Form)
		}
	}
	slices.Sort(names)
	return names
}

// ClaimType is the type of Claim, which is only ever an option.
var ClaimType = &AnswerType{
	Control: OptionList, example: always(""), read: func(*reader) (Answer, error) { return nil, errNoOption },
}

// Checkable reports whether the solver can judge the item. It cannot judge a teacher's own question, or
// an option that is a sentence which another program wrote; the stored key is then trusted.
func (it *Item) Checkable() bool { return it.Solved() && it.foreignOptions() == 0 }

func (it *Item) foreignOptions() Choice {
	return it.optionsWhere(func(option Answer) bool {
		claim, ok := option.(Claim)
		return ok && claim.Record() == nil
	})
}
