package question

import (
	"errors"
	"slices"
	"strings"

	"gametree/tree"
)

// A teacher may call her leaves a, b, c, and options that are leaves are lettered too.

var errLetterOrLeaf = errors.New("a letter could be an option's or a leaf's; give options' letters alone, in capitals")

// letterNamesLeaf reports whether the options name leaves, and the answer has a bare letter that is also a leaf's name.
func (r *reader) letterNamesLeaf() bool {
	if _, located := r.Options[0].(Located); !located || strings.HasPrefix(r.peek(0).text, "opt") {
		return false
	}
	for i, t := range r.tokens {
		named := func(id tree.NodeID) bool { return strings.EqualFold(r.Tree.Label(id), t.text) }
		if len(t.text) == 1 && t.text >= "a" && t.text[0] < 'a'+OptionCount && r.peek(i+1).text != ")" &&
			slices.ContainsFunc(r.Tree.Leaves, named) {
			return true
		}
	}
	return false
}

// choiceOrLeaves reads such an answer. Capitals alone are options' letters, as keys have them, and so is
// a letter in brackets before its text. Anything else must not have two readings.
func (r *reader) choiceOrLeaves() (Choice, error) {
	byLetter, lettered := r.letters(r.tokens)
	small := func(t token) bool { return !isPunctuation(t) && t.typed != strings.ToUpper(t.typed) }
	capitals := lettered && !slices.ContainsFunc(r.tokens, small)
	if next := r.peek(1); !next.isAny(",;") && next.text != "and" {
		withText, err := r.letteredText()
		if err == nil && (next.text == ")" || r.peek(2).text == ")") {
			return withText, nil
		} else if err == nil && !lettered {
			byLetter, lettered = withText, true
		}
	}
	if capitals {
		return byLetter, nil
	}
	byText, err := r.optionText(r.tokens, r.dashed)
	if lettered && (err != nil || byText != byLetter) {
		return 0, errLetterOrLeaf
	}
	return byText, err
}
