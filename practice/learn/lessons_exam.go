package learn

var tiesLesson = lesson{
	name: "ties", title: "Ties, and an unknown leaf", boxes: true,
	screens: []screen{
		{
			teaches: []string{"tie"},
			say: `What if α and β are equal: a tie? MAX has 4 in hand, and C gives at most 4. C cannot be better, so
			our test, α ≥ β, stops there.`,
			tree: "[[4,6],[4,9]]", task: stopsAfter("L3"),
		},
		{
			teaches: []string{"GATE"},
			say: `Some courses stop only when α > β, that is, when α is strictly higher. The root's value is the same
			either way. GATE, the exam that these lessons lead to, stops on a tie. So use α ≥ β unless a question says
			otherwise.`,
			tree: "[[4,6],[4,9]]", show: after("L3"),
			task: blank{
				prompt: "Under the rule α > β, is L4 pruned?", options: []string{yes, no}, key: "B",
				hint: "At C, α and β are both 4. Is 4 higher than 4?",
				why:  "4 > 4 is false, so C goes on and reads L4. The two rules differ only on a tie.",
			}.ask,
		},
		{
			teaches: []string{"unknown"},
			say: `Exams like to hide one leaf behind a letter, the unknown, and ask which values of it cause a cutoff.
			Do not be put off. Search as always, and carry the letter along.`,
			tree: "[6,[x,3]]", task: endPoint,
		},
		{say: `Now simply try a number on one side of 6.`, tree: "[6,[x,3]]", task: tryUnknown(-1)},
		{say: `Any x above 6 leaves α below β, so L3 is read. One case is left.`, tree: "[6,[x,3]]", task: tryUnknown(0)},
		{
			teaches: []string{"range", "end point"},
			say: `So L3 is pruned when x ≤ 6. That is a range of numbers, and 6 is its end point.

			A range is written as its two ends. A square bracket takes the end in, and a round one leaves it out. So
			[1, +∞) means x ≥ 1, and (−∞, 1) means x < 1.`,
			tree: "[6,[x,3]]", task: pruningRange,
		},
		{
			say: `The unknown can be on the other side too. Here B is worth the lower of 8 and x, which is written
			min(x, 8). That becomes α. To skip L4, MAX needs enough in hand, so this time x must be high.`,
			tree: "[[8,x],[3,5]]", task: pruningRange,
		},
	},
	drill: drill{
		shapes: []string{"[_,[x,_]]", "[[_,x],[_,_]]", "min[_,[x,_]]"}, suits: hasEndPoint, strict: true,
		tasks: []task{endPoint, tryUnknown(-1), tryUnknown(0), pruningRange},
	},
	recap: `For an unknown leaf: find the number that it is compared with, try one side, and then try the end point
	itself. Under α ≥ β the end point is in the range, and under α > β it is not.`,
}

var orderingLesson = lesson{
	name: "ordering", title: "The order matters",
	screens: []screen{
		{
			say:  `Here each move is better than the one before, and MIN's best reply always comes last.`,
			tree: "[[7,4,1],[8,5,2],[9,6,3]]", task: readCount,
		},
		{
			teaches: []string{"ordering"},
			say: `That is the worst case: alpha-beta reads everything, just as minimax does.

			This is the same game with another ordering. Every node has its best child first.`,
			tree: "[[3,6,9],[2,5,8],[1,4,7]]", task: readCount,
		},
		{
			say: `The best move has to be read in full. After it, one good reply rules out each other move.`,
			task: blank{
				prompt: "MAX has 10 moves, and MIN has 10 replies to each. In the best order, how many leaves are read?",
				key:    "19", hint: "Count the leaves of the first move, and then one for each of the others.",
				why: "10 for the first move, and 1 for each of the other 9. That is 19 of the 100.",
			}.ask,
		},
		{
			teaches: []string{"branching", "uniform tree"},
			say: `If every node has b children and every leaf is d plies down, the tree is uniform, and b is its
			branching. It has b^d leaves: for example, 2^3 is 2 × 2 × 2.

			For the best order, split d into two halves, as evenly as you can. Raise b to each half, add the two, and
			take away 1. Just now that gave 10^1 + 10^1 − 1.`,
			task: blank{
				prompt: "With b = 3 and d = 4 there are 81 leaves. In the best order, how many are read?", key: "17",
				hint: "The halves of 4 are 2 and 2, and 3^2 is 9.",
				why:  "3^2 + 3^2 − 1 = 17. In the same time, a well-ordered search can look about twice as deep.",
			}.ask,
		},
		{
			say: `A question may also tell you to search from right to left. That is just another order.`,
			task: blank{
				prompt:  "What can a change of order change?",
				options: []string{"The root's value", "Which leaves are pruned", "Both"}, key: "B",
				hint: "Pruning skips only what cannot matter.",
				why:  "The order changes how much work there is, and never the root's value.",
			}.ask,
		},
	},
	drill: drill{
		shapes: []string{"[[_,_],[_,_],[_,_]]", "[[_,_,_],[_,_,_],[_,_,_]]", "[[_,_,_,_,_],[_,_,_,_,_]]"},
		tasks:  []task{readCount, unworked(bestMove), fewestRead},
	},
	recap: `With the best child first, alpha-beta reads about b^(d/2) leaves. In the worst order it reads all b^d. The
	root's value is the same in any order.`,
}

var examLesson = lesson{
	name: "exam", title: "In the exam",
	screens: []screen{
		{
			teaches: []string{"NAT", "MCQ", "MSQ", "negative marks"},
			say: `GATE asks in three forms. In a NAT you type a number. In an MCQ exactly one of four options is right.
			In an MSQ one or more are, and you must pick exactly those.

			Only an MCQ has negative marks: a wrong answer costs a third of the question's marks. A blank costs nothing.`,
			task: blank{
				prompt:  "Time is nearly up, and you are unsure of three answers. Which one can lose you marks?",
				options: []string{"The NAT", "The MSQ", "The MCQ"}, key: "C",
				hint: "Only one of the forms has negative marks.",
				why:  "So never leave a NAT or an MSQ blank. Guess at an MCQ once you have ruled out an option.",
			}.ask,
		},
		{
			teaches: []string{"payoff", "strategy"},
			say: `Read what is asked. A value or a best move needs no α or β, since plain minimax gives the same answer.

			A paper may call a leaf's number a utility or a payoff, and a move at the root a strategy. Take care with
			negative numbers: −7 is lower than −2.`,
			tree: "[[-2,9,-7],[6,-9,8],[4,-1,3]]", task: unworked(bestMove),
		},
		{
			say: `When it asks what is pruned, here is a quick way by hand. Write one running number beside each node:
			≥ at MAX, and ≤ at MIN. Stop a MIN node once its number is down to that of any MAX node above it. Stop a
			MAX node once its number is up to that of any MIN node above it.

			Here A has ≥ 4 after B. Then C shows ≤ 7, and then ≤ 2.`,
			tree: "[[4,8,5],[7,2,9],[3,6,1]]", task: prunedCount,
		},
		{
			teaches: []string{"∈", "real number"},
			say: `A question may show two trees at once. Take them one at a time. The sign ∈ means "is in", and a leaf
			that is shown as ? has a value that you do not need. x and y are real numbers: they need not be whole.`,
			tree: "[[9,x],[4,?]] | [7,[y,5]]",
			task: among(bothRanges, "For which ranges of x and y is the last leaf of each tree pruned?",
				"x ∈ (−∞, 9] and y ∈ (−∞, 7]", "x ∈ [4, +∞) and y ∈ (−∞, 7]", "x ∈ [4, +∞) and y ∈ [5, +∞)",
				"x ∈ (−∞, 4] and y ∈ [7, +∞)"),
		},
		{
			teaches: []string{"depth-first", "α-cutoff"},
			say: `Some questions have no tree, and want words. Minimax is depth-first: it finishes one move before it
			starts the next. α and β are updated as it goes, along the way down from the root.

			A cutoff is named after the bound that came from above. A MIN node is stopped by α, which is an α-cutoff.`,
			task: blank{
				prompt: "Which bound, from above, stops a MAX node?", options: []string{"α", "β"}, key: "B",
				hint: "A MAX node stops when it is too high for MIN. Which bound is MIN's?",
				why:  "A MAX node stops when it reaches β, which is what MIN has in hand.",
			}.ask,
		},
	},
	drill: drill{
		shapes: []string{"[[_,_,_],[_,_,_],[_,_,_]]"}, low: -12, suits: prunesSome,
		tasks: []task{unworked(bestMove), rootValue, prunedCount},
	},
	recap: `You now know what GATE's questions of 2024 to 2026 need. Try them next, and then practise until it is
	quick.`,
}
