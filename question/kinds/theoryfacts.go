package kinds

// This file lists the facts that the kind theory asks about. theoryevidence_test.go holds each to the solver.

import "gametree/solver"

// fact is one point of theory, with a true wording and a false one that differ in a few words only.
type fact struct {
	// name is what records call the fact. A name keeps its meaning for good, although the words may change.
	name string
	// pattern has the two wordings, with one "{true words|false words}" where they differ.
	pattern string
	reason  string
	// example returns the search that the reason speaks of, which refutes the false wording. It may be nil.
	example func() *solver.Trace
}

// The examples. Many facts share one, since the key draws one tree for a question.
var (
	pruningExample = exampleSearch("[[5,[6,9]],[[[4,8],5],2]]", "")
	chanceExample  = exampleSearch("[6,chance[1,9]]", "0..10")
)

// Words such as "always" and "never" must be about as common in true wordings as in false ones, so as to give no clue.
var facts = []fact{
	// What α and β are.
	{"alpha-meaning",
		"Of the choices found so far for MAX along the current path, α is the value of the {highest|lowest}.",
		"MAX keeps the best of its choices, and for MAX the best is the highest.", nil},
	{"beta-meaning",
		"Of the choices found so far for MIN along the current path, β is the value of the {lowest|highest}.",
		"MIN keeps the best of its choices, and for MIN the best is the lowest.", nil},
	{"start",
		"With nothing known of the root's value, alpha-beta starts with {α = −∞ and β = +∞|α = +∞ and β = −∞}.",
		"Neither player is sure of anything yet, so each bound starts at its player's worst: α at −∞ and β at +∞.", nil},
	{"max-updates",
		"The bound that a MAX node updates with its children's values is {α|β}.",
		"A MAX node raises α, and passes β on as it got it.", nil},
	{"min-updates",
		"The bound that a MIN node updates with its children's values is {β|α}.",
		"A MIN node lowers β, and passes α on as it got it.", nil},
	{"max-stops",
		"A MAX node may skip its remaining children once its best value so far is {above β|below α}.",
		"β cuts at MAX nodes: above β, MIN would avoid the node. Below α, a later child may still be better.", nil},
	{"min-stops",
		"A MIN node may skip its remaining children once its best value so far is {below α|above β}.",
		"α cuts at MIN nodes: below α, MAX would avoid the node. Above β, a later child may still be better.", nil},
	{"updated-when",
		"Alpha-beta first updates α and β {while the search is under way|after the search is complete}.",
		"The bounds are updated along the path as each child returns, which is what lets later children be skipped.", nil},
	{"passed-down",
		"In alpha-beta, each child is entered with the α and β that its parent {holds at that moment|held at its start}.",
		"The parent's earlier children may have narrowed its window, and the child gets the narrowed one.", nil},
	{"alpha-down-a-path",
		"From a node to its child, the α that is passed in stays the same or {rises|falls}.",
		"α is replaced only by a higher value.", nil},
	{"beta-down-a-path",
		"From a node to its child, the β that is passed in stays the same or {falls|rises}.",
		"β is replaced only by a lower value.", nil},

	// What alpha-beta keeps of minimax.
	{"same-value",
		"Alpha-beta {never gives|can give} the root another value than minimax does.",
		"Alpha-beta skips only what cannot affect the root's value.", nil},
	{"same-move",
		"If one move is better than all the others, alpha-beta {always finds|can overlook} it.",
		"A move is cut short only once it is known to be no better than an earlier one.", nil},
	{"same-at-any-depth",
		"With the same depth limit and evaluation function, minimax and alpha-beta {always agree|can disagree} " +
			"on the root's value.",
		"The limit only makes a smaller tree, and on any one tree the two give the same value.", nil},
	{"inner-bounds",
		"The value that alpha-beta returns for an inner node {can differ from|is always equal to} its minimax value.",
		"After a cutoff a node returns only a bound. In the example D returns 6, and is worth 9.", pruningExample},
	{"pruned-leaf-changed",
		"Changing the value of a leaf that alpha-beta prunes {never changes|can change} the root's minimax value.",
		"The search never reads that leaf, so it runs as before, and its result is the minimax value.", nil},
	{"read-leaf-changed",
		"Changing the value of a leaf that alpha-beta evaluates {need not change|always changes} the root's minimax value.",
		"In the example L2 is evaluated, and with 7 in place of its 6 the root is still worth 5.", pruningExample},
	{"value-is-a-leaf",
		"The root's minimax value is {always one of|sometimes none of} the values at the leaves.",
		"Each MAX or MIN node takes the value of one of its children.", nil},
	{"tied-moves",
		"The root {can have|never has} more than one move with the best minimax value.",
		"Two children may be worth the same, and then either is a best move.", nil},
	{"highest-leaf",
		"The minimax value of a MAX root {can be lower than|is always} the highest value at any leaf.",
		"MIN steers away from high leaves. In the example the root is worth 5, and the highest leaf is 9.", pruningExample},

	// The cost of a search.
	{"depth-first",
		"The usual recursive minimax goes through the tree {depth|breadth} first.",
		"It finishes the whole subtree of one child before it starts on the next child.", nil},
	{"minimax-time",
		"With b moves at every inner node and every leaf d plies down, minimax evaluates {b^d|d^b} leaves.",
		"Each ply multiplies the number of nodes by b, so the time is O(b^d).", nil},
	{"minimax-space",
		"With b moves at every inner node, the memory that recursive minimax needs is {linear|exponential} in the depth.",
		"It holds only the current path and the moves along it, which is O(bd) for d plies.", nil},
	{"worst-case",
		"In the worst case, alpha-beta evaluates {exactly|half} as many leaves as minimax does.",
		"If every node meets its children from worst to best, it may be that nothing is pruned.", nil},
	{"no-more-leaves",
		"On the same tree, alpha-beta {never evaluates|can evaluate} more leaves than minimax does.",
		"Minimax evaluates every leaf, and alpha-beta evaluates each at most once.", nil},
	{"best-case-formula",
		"With b moves at every inner node, an even depth d and the best order, alpha-beta evaluates " +
			"{2b^(d/2) − 1|(b^d)/2 − 1} leaves.",
		"It takes b^(d/2) leaves to prove the root's value from each side, and the two sets share one leaf.", nil},
	{"best-case-count",
		"With 3 moves at every inner node, 3 plies and the best order, alpha-beta evaluates {11|14} of the 27 leaves.",
		"It takes 3^2 leaves to prove the value from one side and 3^1 from the other, and one is shared: 9 + 3 − 1.", nil},
	{"best-case-depth",
		"With the best order of moves, alpha-beta gets about {two|four} times as deep as minimax for the same work.",
		"Its work grows as b^(d/2) and that of minimax as b^d, so it can go twice as deep.", nil},

	// What is pruned.
	{"best-first",
		"In a uniform tree with distinct leaves, alpha-beta prunes most if each node's best child is searched " +
			"{first|last}.",
		"The best child sets the tightest bound, which helps only the children that come after it.", nil},
	{"order-and-pruning",
		"Reordering the children of nodes {can change|never changes} how many leaves alpha-beta evaluates.",
		"The example takes 4 leaves from left to right, and 5 from right to left.", pruningExample},
	{"order-and-value",
		"Reordering the children of nodes {always keeps|can change} the root's minimax value.",
		"The highest or the lowest of some values is the same in any order.", nil},
	{"first-leaf",
		"Alpha-beta {never prunes|sometimes prunes} the leaf that comes first in its order of search.",
		"A cutoff needs a value, and there is none until the first leaf has been read.", nil},
	{"root-children",
		"If all the leaves are finite, alpha-beta {never skips|can skip} a child of the root.",
		"The opponent's bound at the root stays infinite, so the root never passes the cutoff test.", nil},
	{"first-move",
		"Alpha-beta {sometimes prunes|never prunes} a leaf below the first move that it searches at the root.",
		"Both bounds can be set within that subtree. In the example L3 is pruned.", pruningExample},
	{"deep-cutoff",
		"A node {can be|is never} cut off because of a bound that was set higher up than its parent.",
		"Bounds pass all the way down. In the example F stops after L4, because of the α = 5 that A set.", pruningExample},
	{"both-players-cut",
		"Alpha-beta's cutoffs {can occur at either player's|always occur at the MIN player's} nodes.",
		"In the example the MAX node D stops after L2, and the MIN node F stops after L4.", pruningExample},
	{"nothing-pruned",
		"Alpha-beta {can evaluate|never evaluates} all the leaves of a uniform binary tree that is four plies deep.",
		"Pruning depends on the values and their order. With each node's best child last, it may skip nothing.", nil},
	{"trigger",
		"Alpha-beta {evaluates|prunes} the leaf whose value causes a cutoff.",
		"The search must read that value to know that it can stop. Only the later children are skipped.", nil},
	{"highest-pruned",
		"The leaf with the highest value in the tree {can be|is never} pruned.",
		"A leaf is pruned unseen, whatever it holds. In the example L3 holds 9, and is pruned.", pruningExample},
	{"equality-matters",
		"Cutting at α ≥ β and cutting only at α > β {can prune different|always prune the same} leaves.",
		"In the example C has α = β = 5 before L7, so L7 is pruned under α ≥ β and read under α > β.", pruningExample},
	{"equality-prunes-more",
		"Cutting at α ≥ β {never evaluates|sometimes evaluates} more leaves than cutting only at α > β.",
		"Every leaf that α > β prunes is pruned by α ≥ β too.", nil},

	// Other values at the leaves.
	{"transform-and-move",
		"Applying one strictly increasing function to all the leaves {always keeps|can change} minimax's best moves.",
		"Minimax only compares values, and such a function keeps their order.", nil},
	{"transform-and-pruning",
		"Applying one strictly increasing function to all the leaves {never changes|can change} what alpha-beta prunes.",
		"Alpha-beta only compares values, and such a function keeps their order.", nil},
	{"chance-transform",
		"With chance nodes, applying one strictly increasing function to all the leaves {can change|never changes} " +
			"the best move.",
		"In the example 6 beats the mean of 1 and 9. Squared, 36 loses to the mean of 1 and 81.", chanceExample},
	{"chance-linear",
		"With chance nodes, replacing every leaf x by 3x + 7 {never changes|can change} the best move.",
		"Under ax + b with a > 0, every mean changes as the leaves do, so the moves keep their order.", nil},

	// Chance nodes.
	{"chance-value",
		"In expectimax, a chance node is worth the {weighted mean|most probable} of its children's values.",
		"It takes the expectation: the sum of probability × value over its children.", nil},
	{"chance-bounded",
		"If the leaves have known bounds, it is {sometimes|never} safe to skip a child of a chance node.",
		"In the example no leaf is above 10. After the 1, B is worth at most 5.5, and MAX already has 6.", chanceExample},
	{"chance-unbounded",
		"If a leaf may be any real number, one unseen outcome can shift a chance node's value by " +
			"{any|only a limited} amount.",
		"However small its probability, a large enough value outweighs the rest. So pruning there needs bounds.", nil},

	// Imperfect play and knowledge.
	{"min-errs",
		"If MAX plays by minimax and MIN makes mistakes, " +
			"MAX {always gets at least|can get less than} the root's minimax value.",
		"The value already allows for MIN's best replies, and any other reply is at least as good for MAX.", nil},
	{"exploiting",
		"Against a MIN whose mistakes are known, another strategy {can earn|never earns} MAX more than minimax does.",
		"In the example, let MIN be known to choose L1 at B, E at C and L5 at F. Minimax earns 5, and move 2 earns 8.",
		pruningExample},
	{"depth-limit",
		"Minimax with a depth limit and a heuristic evaluation function {can miss|always finds} the best move.",
		"In the example, stop after one ply and let the function score B as 3 and C as 4. " +
			"Move 2 is chosen, and it is worth 2 where move 1 is worth 5.", pruningExample},
	{"best-reply",
		"Minimax values are worked out as if MIN chose {its best move|a random move} at each turn.",
		"A MIN node takes the lowest of its children's values, and not their mean.", nil},
	{"zero-sum",
		"In a zero-sum game of two players, what one player gains the other {loses|gains too}.",
		"The two payoffs have a fixed sum, which is why one number at each leaf is enough.", nil},
	{"belief-state",
		"When part of a game's state is hidden, a player's belief state {can hold several states|is always one state}.",
		"A belief state holds all the states that fit what the player has seen, and all of them must be weighed.",
		nil},
}
