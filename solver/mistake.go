package solver

import (
	"slices"

	"gametree/tree"
)

// Mistake is a named wrong method of working a problem. If several mistakes give the same answer, the student is told
// of the one that comes first in the search's or the kind's list of mistakes.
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
	ReturnsRule
	LastChildCutoff
	BoundsNotPassed
	StopsEarly
	FinalWindows // windows written as on exit (see Trace.LeftWith), where those on entry were asked for
	OrderUnchanged
	SingleSlip // no wrong method, but the right answer with one small change, which each kind of question defines
	WindowIgnored
	Unweighted
	ChanceNeverCuts
	WindowNotScaled
	LeavesForRoot
	SignNotFlipped
	NegatedAfter
	WindowNotFlipped
	DepthFirst
	TiesReversed
	MeritNotCapped
	NoPurge
	OnlyRootSorted
	SortedForMax
	AgainstFirstPlayer
	AllForFirstPlayer
	BestOfEach
	RoughBestCase
	EntryWindows // windows written as on entry, where those on exit were asked for
)

var mistakes = [...]struct{ name, title, doing, advice string }{
	NoMistake: {},
	OpenEnd: {"open-end", "Wrong end point",
		"you get the end point of the range wrong",
		"Try a range's end point itself in the cutoff test."},
	InequalityFlipped: {"inequality-flipped", "Inequality reversed",
		"you reverse the inequality",
		"Try one value on each side of a range's end point."},
	EqualityRule: {"equality-rule", "Wrong test when α equals β",
		"you use the other cutoff test when α equals β",
		"Check whether the rules say α ≥ β or α > β."},
	TriggerCounted: {"trigger-counted", "Counting the leaf that causes a cutoff",
		"you count the leaf that causes a cutoff as pruned",
		"The leaf that causes a cutoff is evaluated; only those after it are skipped."},
	NoDeepCutoffs: {"no-deep-cutoffs", "Missing deep cutoffs",
		"you compare a node with its parent's value only",
		"Both α and β pass all the way down, so a bound from higher up counts too."},
	BoundAsValue: {"bound-as-value", "Taking a bound for a value",
		"you take a returned bound for the node's true value",
		"After a cutoff a node's value is only known to be at most, or at least, what it returns."},
	NoPruning: {"no-pruning", "Never pruning",
		"you never cut",
		"Compare α with β after every child."},
	OnlyMinCuts: {"only-min-cuts", "Cutting at MIN nodes only",
		"you cut at MIN nodes only",
		"MAX nodes stop too, on the same test as MIN nodes."},
	OnlyMaxCuts: {"only-max-cuts", "Cutting at MAX nodes only",
		"you cut at MAX nodes only",
		"MIN nodes stop too, on the same test as MAX nodes."},
	PlayersSwapped: {"players-swapped", "MAX and MIN swapped",
		"you take MAX for MIN and MIN for MAX",
		"Upward triangles take the highest value, and downward ones the lowest."},
	WrongDirection: {"wrong-direction", "Searching from the wrong side",
		"you search from the other side",
		"Check the direction of search in the rules."},
	WrongBound: {"wrong-bound", "Updating the wrong bound",
		"you update α at MIN nodes and β at MAX nodes",
		"Only MAX raises α, and only MIN lowers β."},
	ReturnsRule: {"returns-rule", "Wrong rule for what a node returns",
		"you use another rule for what a node returns",
		"Check whether a node returns its best value (fail-soft), that clamped (fail-hard), or its own α or β."},
	LastChildCutoff: {"last-child-cutoff", "Counting a cutoff that skips nothing",
		"you count a cutoff after a node's last child",
		"Here a cutoff counts only if it skips at least one child."},
	BoundsNotPassed: {"bounds-not-passed", "Not passing α and β down",
		"you enter every node with (−∞, +∞)",
		"A child starts with the α and β that its parent holds at that moment."},
	StopsEarly: {"stops-early", "Stopping at the best move",
		"you stop once the best move looks decided",
		"The search cannot know that a move is best until it has tried the later ones."},
	FinalWindows: {"final-windows", "Giving α and β as a node is left",
		"you write α and β as a node is left, where those on entry were asked for",
		"Write a node's α and β as you enter it, before its own children change them."},
	OrderUnchanged: {"order-unchanged", "Leaving the order as it is",
		"you leave the moves as they are",
		"Work out the children's values first, then put them in their new order."},
	SingleSlip: {"single-slip", "A single slip",
		"you are right but for one cut or one value",
		"Go over each node once more before you answer."},
	WindowIgnored: {"window-ignored", "Ignoring the starting window",
		"you start from (−∞, +∞) and not from the given window or bounds",
		"Check the rules for the α and β that the root starts with."},
	Unweighted: {"unweighted", "Ignoring the probabilities",
		"you take the plain average at a chance node",
		"Multiply each child's value by its own probability, then add."},
	ChanceNeverCuts: {"chance-never-cuts", "Never pruning through a chance node",
		"you work out every chance node in full, from a fresh window",
		"With bounds on the leaves, a chance node can stop once even the best or the worst case is outside its window."},
	WindowNotScaled: {"window-not-scaled", "Passing a chance node's own window down",
		"you give a chance node's child the same window as the chance node",
		"Take off what the other children can add, then divide by the child's probability."},
	LeavesForRoot: {"leaves-for-root", "Reading leaves as the first player's scores",
		"you read every leaf as a score for the player at the root",
		"In negamax a leaf is scored for the player to move there, so its parent negates it too."},
	SignNotFlipped: {"sign-not-flipped", "Not negating a child's value",
		"you take the highest of the children's values without negating them",
		"What is good for a child's player is bad for its parent's: take the highest of −value."},
	NegatedAfter: {"negated-after", "Negating after choosing",
		"you take the highest of the children's values and then negate it",
		"Negate each child's value first, and then take the highest."},
	WindowNotFlipped: {"window-not-flipped", "Not negating the window",
		"you pass (α, β) down unchanged",
		"A child gets (−β, −α): negate both bounds, and swap them."},
	DepthFirst: {"depth-first", "Searching depth first",
		"you search depth first, as alpha-beta does",
		"SSS* always goes on from the entry with the highest merit, wherever that is in the tree."},
	TiesReversed: {"ties-reversed", "Breaking ties the other way",
		"you break ties from the other side",
		"Check the rules for which of two equal nodes is taken."},
	MeritNotCapped: {"merit-not-capped", "Giving a leaf its value as its merit",
		"you solve a leaf with its own value, even where its merit was lower",
		"A solved leaf's merit is the lower of its value and the merit that it had."},
	NoPurge: {"no-purge", "Not purging the queue",
		"you leave entries in the queue below a MAX node that is solved",
		"When a child solves a MAX node, all else below that node leaves the queue."},
	OnlyRootSorted: {"only-root-sorted", "Sorting the root's moves only",
		"you sort only the root's children",
		"The estimates sort the children of every node above them."},
	SortedForMax: {"sorted-for-max", "Sorting highest first everywhere",
		"you put the highest child first at MIN nodes too",
		"Best first means highest first at a MAX node, and lowest first at a MIN node."},
	AgainstFirstPlayer: {"against-first-player", "Playing minimax on the first payoff",
		"you have the other players minimise player 1's payoff",
		"Each player looks only at its own payoff, and makes that as high as it can."},
	AllForFirstPlayer: {"all-for-first-player", "Comparing the first payoff everywhere",
		"you compare the first payoff at every node",
		"Player 2 compares the second payoffs, player 3 the third, and so on."},
	BestOfEach: {"best-of-each", "Mixing payoffs from several children",
		"you take each player's highest payoff, from whichever child",
		"A node takes one child's whole tuple."},
	RoughBestCase: {"rough-best-case", "Taking the estimate for the count",
		"you take b^(d/2), rounded up, for the exact count",
		"That proves the root's value from one side only. Add the leaves that prove it from the other."},
	EntryWindows: {"entry-windows", "Giving α and β as a node is entered",
		"you write α and β as a node is entered, where those as it is left were asked for",
		"Write a node's α and β as you leave it, once its own children have changed them."},
}

// AllMistakes returns every mistake. Rules.Mistakes has those of one search, likeliest first.
func AllMistakes() []Mistake {
	all := make([]Mistake, len(mistakes)-1)
	for i := range all {
		all[i] = Mistake(i + 1)
	}
	return all
}

// String returns the mistake's name, such as no-deep-cutoffs.
func (m Mistake) String() string { return mistakes[m].name }

// Title names the mistake in plain words, for a heading or a table.
func (m Mistake) Title() string { return mistakes[m].title }

// Doing completes the sentence "This option is what you get if …".
func (m Mistake) Doing() string { return mistakes[m].doing }

// Advice says how to avoid the mistake.
func (m Mistake) Advice() string { return mistakes[m].advice }

// MarshalText returns the name.
func (m Mistake) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// Applied returns the rules that a student with the mistake searches by: WrongDirection reverses Order, for example.
// Most mistakes change no rule.
func (r Rules) Applied(m Mistake) Rules {
	m.changeRules(&r)
	return r
}

func (m Mistake) changeRules(r *Rules) {
	if r.Search != AlphaBeta && !slices.Contains(searches[r.Search].mistakes, m) {
		return
	}
	switch m {
	case WindowIgnored:
		r.Window, r.Bounds = Limits{}, Limits{}
	case DepthFirst:
		r.Search = AlphaBeta
	case WrongDirection:
		r.Order = r.Order.Reversed()
	case EqualityRule:
		r.Cutoff = r.Cutoff.Other()
	case ReturnsRule:
		r.Returns = r.Returns.confusedWith()
	default:
	}
}

// carriesWindow reports whether a student with the mistake updates and passes down α and β rightly, and errs at most in
// the rules, in who moves, or in whose nodes can stop. fastSearch supports only such mistakes.
func (m Mistake) carriesWindow() bool {
	switch m {
	case NoMistake, WrongDirection, EqualityRule, ReturnsRule, WindowIgnored,
		PlayersSwapped, NoPruning, OnlyMinCuts, OnlyMaxCuts:
		return true
	default:
		return false
	}
}

// playerSeen returns a node's type as a student with the mistake reads it. Only PlayersSwapped changes the type.
func (m Mistake) playerSeen(player tree.Type) tree.Type {
	if m == PlayersSwapped && player < tree.Chance {
		return player.Opponent()
	}
	return player
}

// cutsAt reports whether a student with the mistake ever makes a cutoff at the player's nodes.
func (m Mistake) cutsAt(player tree.Type) bool {
	switch m {
	case OnlyMinCuts:
		return player == tree.Min
	case OnlyMaxCuts:
		return player == tree.Max
	default:
		return m != NoPruning
	}
}
