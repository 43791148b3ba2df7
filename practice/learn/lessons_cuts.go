package learn

var firstCutLesson = lesson{
	name: "first-cut", title: "A leaf that cannot matter",
	screens: []screen{
		{
			teaches: []string{"evaluate", "search", "in hand"},
			say: `A real game has billions of leaves, and it takes time to read, or evaluate, each one. So let us be
			lazy. We search the tree from the left, one leaf at a time, and read a leaf only if we must. A leaf that is
			shown as ? is still face down.

			Once MAX knows what move 1 is worth, he has that much in hand: he can always fall back on it.`,
			tree: "[[3,5],[2,?]]", task: inHand,
		},
		{
			say: `On to C. Its first leaf is 2. Its other leaf is still face down, so we do not know C's value. But we
			do know something, because it is MIN who chooses there.`,
			tree: "[[3,5],[2,?]]", task: limit,
		},
		{
			teaches: []string{"≤"},
			say: `We write "at most 2" as ≤ 2. So MAX has 3 in hand, and C gives at most 2.

			I say that the root is worth 3, whatever L4 is. Try to prove me wrong.`,
			tree: "[[3,5],[2,?]]",
			task: tryLeaf("Put any number above 2 in L4, as big as you like.", "Try 100, or a million.", 100),
		},
		{
			say:  `A big number did nothing, because MIN does not choose it. Perhaps a small one will.`,
			tree: "[[3,5],[2,?]]",
			task: tryLeaf("Put any number below 2 in L4, as low as you like.", "Try 0, or -50.", -50),
		},
		{
			teaches: []string{"prune", "cutoff"},
			say: `A small number makes C worse still, and MAX was not going there anyway. Nothing in L4 can change the
			root, so we need never read it.

			Skipping a leaf like this is called pruning it, and we cross it out. Stopping early at C is a cutoff, or
			a cut.`,
			tree: "[[3,5],[2,?]]", show: (*scene).wholeSearch,
			task: blank{
				prompt: "How many leaves did we read?", key: "3",
				hint: "We had to read L3, to find the 2.",
				why:  "We read L1, L2 and L3. The leaf that causes a cutoff is read. Only what comes after it is pruned.",
			}.ask,
		},
		{
			say:  `It does not always work. Here C's first leaf is 7.`,
			tree: "[[3,5],[7,4]]", task: canSkip,
		},
		{
			say: `With more moves, keep the best so far in hand. Here B gives 3. Then C turns out to be worth 6, so by
			the time we come to D, MAX has 6 in hand.`,
			tree: "[[3,5],[7,6],[4,9]]", task: pruned,
		},
	},
	drill: drill{
		shapes: []string{"[[_,_],[_,_,_],[_,_]]"}, suits: prunesSome,
		tasks: []task{inHand, limit, canSkip, pruned},
	},
	recap: `Each leaf under a MIN node says "at most this much". Once that is no better than what MAX has in hand, the
	node's other leaves cannot matter. The root's value is just what minimax would give.`,
}

var otherCutLesson = lesson{
	name: "other-cut", title: "The same trick for MIN",
	screens: []screen{
		{
			say: `MIN can be lazy too. In this tree she moves first, and MAX replies. Everything is mirrored: what she
			has in hand is the lowest number that she can hold MAX to.`,
			tree: "min[[4,6],[8,?]]", task: inHand,
		},
		{
			say:  `On to C, where MAX chooses. Its first leaf is 8.`,
			tree: "min[[4,6],[8,?]]", task: limit,
		},
		{
			teaches: []string{"≥"},
			say:     `We write "at least 8" as ≥ 8. Remember that MIN wants a low number.`,
			tree:    "min[[4,6],[8,?]]", task: canSkip,
		},
		{
			say:  `Now suppose that C's first leaf is 1.`,
			tree: "min[[4,6],[1,5]]", task: canSkip,
		},
		{
			say: `A cutoff need not come at the first leaf. MIN has 6 in hand again. Ask after each of C's leaves
			whether C is already too high for her.`,
			tree: "min[[4,6],[1,9,2,7]]", task: pruned,
		},
	},
	drill: drill{
		shapes: []string{"min[[_,_],[_,_,_],[_,_]]"}, suits: prunesSome,
		tasks: []task{inHand, limit, canSkip, pruned},
	},
	recap: `Each leaf under a MAX node says "at least this much". Once that is no better for MIN than what she has in
	hand, she will never go there. Both cutoffs have one reason: the player above has something as good already.`,
}
