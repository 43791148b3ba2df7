package solver

import "gametree/tree"

// Mistake is a wrong way to work a problem. They are listed likeliest first:
// where several give the same answer, the first is the one to explain.
type Mistake uint8

// The mistakes.
const (
	NoMistake Mistake = iota
	OpenEnd
	InequalityFlipped
	EqualityRule
	TriggerCounted
	NoDeepCutoffs
	BoundAsValue
	NoPruning
	OnlyMinCuts
	OnlyMaxCuts
	PlayersSwapped
	WrongDirection
	WrongBound
)

var mistakes = [...]struct{ name, doing, advice string }{
	NoMistake: {},
	OpenEnd: {"open-end", "you get the end point of the range wrong",
		"Try a range's end point itself in the cutoff test."},
	InequalityFlipped: {"inequality-flipped", "you reverse the inequality",
		"Try one value on each side of a range's end point."},
	EqualityRule: {"equality-rule", "you use the other cutoff test when α equals β",
		"Check whether the rules say α ≥ β or α > β."},
	TriggerCounted: {"trigger-counted", "you count the leaf that causes a cutoff as pruned",
		"The leaf that causes a cutoff is evaluated; only those after it are skipped."},
	NoDeepCutoffs: {"no-deep-cutoffs", "you compare a node with its parent's value only",
		"Both α and β pass all the way down, so a bound from higher up counts too."},
	BoundAsValue: {"bound-as-value", "you take a returned bound for the node's true value",
		"After a cutoff a node's value is only known to be at most, or at least, what it returns."},
	NoPruning: {"no-pruning", "you never cut",
		"Compare α with β after every child."},
	OnlyMinCuts: {"only-min-cuts", "you cut at MIN nodes only",
		"MAX nodes stop too, on the same test as MIN nodes."},
	OnlyMaxCuts: {"only-max-cuts", "you cut at MAX nodes only",
		"MIN nodes stop too, on the same test as MAX nodes."},
	PlayersSwapped: {"players-swapped", "you take MAX for MIN and MIN for MAX",
		"Upward triangles take the highest value, and downward ones the lowest."},
	WrongDirection: {"wrong-direction", "you search from the other side",
		"Check the direction of search in the rules."},
	WrongBound: {"wrong-bound", "you update α at MIN nodes and β at MAX nodes",
		"Only MAX raises α, and only MIN lowers β."},
}

// Mistakes returns every mistake, likeliest first.
func Mistakes() []Mistake {
	all := make([]Mistake, len(mistakes)-1)
	for i := range all {
		all[i] = Mistake(i + 1)
	}
	return all
}

// String returns the mistake's name, such as no-deep-cutoffs.
func (m Mistake) String() string { return mistakes[m].name }

// Doing completes the sentence "This is what you get if …".
func (m Mistake) Doing() string { return mistakes[m].doing }

// Advice says how to avoid the mistake.
func (m Mistake) Advice() string { return mistakes[m].advice }

// MarshalText returns the name.
func (m Mistake) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// Applied returns the rules that a student with the mistake searches by.
func (r Rules) Applied(m Mistake) Rules {
	if m == WrongDirection {
		r.Order = r.Order.Reversed()
	}
	if m == EqualityRule {
		r.Cutoff = r.Cutoff.Other()
	}
	return r
}

// sees returns the player that a student with the mistake takes a node for.
func (m Mistake) sees(player tree.Type) tree.Type {
	if m == PlayersSwapped && player != tree.Chance {
		return player.Opponent()
	}
	return player
}

// cutsAt reports whether a student with the mistake ever stops the player's nodes.
func (m Mistake) cutsAt(player tree.Type) bool {
	return m != NoPruning && (m != OnlyMinCuts || player == tree.Min) && (m != OnlyMaxCuts || player == tree.Max)
}
