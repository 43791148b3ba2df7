package kinds

import (
	"strings"

	"gametree/tree"
)

// Format 1 stored a statement only as its sentence. These are the sentences that it could write, by
// the name of their form. They are part of that format, and stay the same when a form is reworded.
var format1Sentences = map[string]string{
	"bound-meaning": "{α|β} is the value of the {highest|lowest}-valued choice found so far for {MAX|MIN} " +
		"along the path from the root.",
	"bound-owner": "Only {MAX|MIN} nodes update {α|β}.",
	"bound-trend": "In every tree, {α|β} never {decreases|increases} on the way down from the root.",
	"root-window": "The search starts at the root with {α|β} = {−∞|+∞}.",
	"cut-bound": "In every tree, a {MAX|MIN} node that skips a child returns {a lower|an upper} bound " +
		"on its minimax value.",
	"leaf-fate":         "Leaf {leaf} is {pruned|evaluated}.",
	"entry-bound":       "Node {node} is entered with {α|β} = {value}.",
	"returned":          "Node {node} returns {value} to its parent.",
	"true-value":        "The true minimax value of node {node} is {value}.",
	"leaf-count":        "The number of leaves {pruned|evaluated} is {count}.",
	"children-searched": "Node {node} searches {all|only some} of its children.",
	"best-move":         "Move {move} {is|is not} a best move at the root.",
	"leaf-matters":      "{Raising|Lowering} the value of {leaf} alone {can|cannot} change the minimax value of the root.",
	"other-direction":   "A search in the opposite direction evaluates {fewer|the same number of|more} leaves.",
}

// format1Claim parses a sentence by the one pattern that it fits. If none fits, the claim has only its text.
func format1Claim(s *tree.Shape, text string) claim {
	for name, pattern := range format1Sentences {
		c := claim{form: formNamed(searchForms, name), shape: s}
		if slots := splitPattern(pattern); c.match(slots, text) && c.sentence(slots) == text {
			return c
		}
	}
	return claim{text: text}
}

// match sets c's picks, node and value from the sentence text, and reports whether the text follows the slots.
func (c *claim) match(slots []slot, text string) bool {
	rest, picks := strings.TrimSuffix(text, ".")+" ", c.picks[:]
	for _, s := range slots {
		token, _, _ := strings.Cut(rest, " ")
		switch {
		case len(s.words) == 1:
			token = strings.TrimSuffix(s.words[0], ".")
		case len(s.words) > 1:
			token = ""
			for pick, word := range s.words {
				if strings.HasPrefix(rest, word) && len(word) > len(token) {
					picks[0], token = uint8(pick), word
				}
			}
			picks = picks[1:]
		case !c.fill(s.blank, token):
			return false
		}
		after, found := strings.CutPrefix(rest, token)
		if !found {
			return false
		}
		rest = after
	}
	return true
}
