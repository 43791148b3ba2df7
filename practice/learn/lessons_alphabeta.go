package learn

import "gametree/templates/layout"

var alphaBetaLesson = lesson{
	name: "alpha-beta", title: "Two numbers, α and β", boxes: true,
	screens: []screen{
		{
			teaches: []string{"α", "β", "bound"},
			say: `You have been keeping two numbers in your head. They have names. What MAX has in hand is α, "alpha".
			What MIN has in hand is β, "beta". They are called bounds: MAX will not take less than α, and MIN will not
			give more than β.`,
			tree: "[[3,5],[2,8,1]]",
			task: blank{
				prompt: "We have searched move 1, and nothing else. What is α now?", key: "3",
				hint: "It is what MAX has in hand: the value of B.",
				why:  "B is worth 3, so MAX has 3 in hand. That is all that α = 3 says.",
			}.ask,
		},
		{
			teaches: []string{"∞"},
			say: `Let us go through that tree again from the start, and write α and β at each node that we come to.

			At the start nobody has anything. So α is −∞, "minus infinity", which is lower than any number. And β is
			+∞, which is higher than any.`,
			tree: "[[3,5],[2,8,1]]", task: look, show: entering("B"),
		},
		{
			say:  `β belongs to MIN. At a MIN node, it drops to any lower number that turns up.`,
			tree: "[[3,5],[2,8,1]]", task: boundAfter("L1"),
		},
		{
			teaches: []string{"return"},
			say: `L2 is 5, which is no better for MIN, so β stays 3. B is finished, and hands its 3 back up to A. We
			say that B returns 3.

			α belongs to MAX. At a MAX node, it rises to any higher number that turns up.`,
			tree: "[[3,5],[2,8,1]]", task: boundAfter("B"),
		},
		{
			say: `On to C. It starts with a copy of A's pair, α = 3 and β = +∞. That is how C knows what MAX has in
			hand.`,
			tree: "[[3,5],[2,8,1]]", task: boundAfter("L3"),
		},
		{
			teaches: []string{"alpha-beta", "cutoff test"},
			say: `Look at C. α = 3 says that MAX has 3 in hand, and β = 2 says that C gives at most 2. You have seen
			that before!

			So here is the cutoff test: after each child, a node stops if α ≥ β. The same test serves at MAX nodes and
			at MIN nodes. Minimax with this test is called alpha-beta search.`,
			tree: "[[3,5],[2,8,1]]", task: stopsAfter("L3"),
		},
		{
			say: `Books put it like this. On the way down to a node, α is the best that MAX is sure of so far, and β
			is the best that MIN is sure of so far.`,
			task: blank{
				prompt: "Which of these can happen at a MAX node?", key: "A",
				options: []string{"α goes up", "α goes down", "β goes up", "β goes down"},
				hint:    "Each player moves only their own bound, and only to a number that they like better.",
				why:     "Only MAX moves α, and only up: it is his highest so far. Only MIN moves β, and only down.",
			}.ask,
		},
	},
	drill: drill{
		shapes: []string{"[[_,_],[_,_,_],[_,_]]", "min[[_,_],[_,_,_],[_,_]]"}, suits: prunesSome,
		tasks: []task{boundAfter("B"), boundAfter("L3"), stopsAfter("L3"), pruned},
	},
	recap: `α is the highest that MAX is sure of, and β the lowest that MIN is sure of. MAX nodes raise α, MIN nodes
	lower β, and any node stops as soon as α ≥ β.`,
}

const threePlies = "[[[3,5],[6,9]],[[1,2],[0,7]]]"

var passingDownLesson = lesson{
	name: "passing-down", title: "Carrying α and β down", boxes: true,
	screens: []screen{
		{
			say: `A deeper tree needs just one more habit. Going down, a node gets a copy of its parent's α and β.
			Coming up, it returns one number, and its own α and β are thrown away.

			We have gone down to D, and read 3 and 5.`,
			tree: threePlies, task: boundAfter("D"),
		},
		{
			say:  `Notice that α at B is still −∞. D's α = 5 did not come up with it.`,
			tree: threePlies, task: startsWith("E", "β"),
		},
		{
			say:  `E is a MAX node. It reads 6, and raises its α.`,
			tree: threePlies, task: stopsAfter("L3"),
		},
		{
			teaches: []string{"window"},
			say: `B is finished and returns 5, so α at A becomes 5. C gets a copy.

			The pair is also called a window, and written (5, +∞). Only a value between the two can still change
			anything.`,
			tree: threePlies, task: startsWith("F", "α"),
		},
		{
			say: `F reads 1 and 2. Neither beats α = 5, so its α does not move. Even so, it returns the best of its own
			leaves, which is 2.`,
			tree: threePlies, task: boundAfter("F"),
		},
		{
			teaches: []string{"subtree"},
			say: `The test comes after every child, and not only after a leaf. If C stops now, it skips G with all
			that is below G: a whole subtree.`,
			tree: threePlies, task: stopsAfter("F"),
		},
	},
	drill: drill{
		shapes: []string{"[[[_,_],[_,_]],[[_,_],[_,_]]]"}, suits: prunesSome,
		tasks: []task{startsWith("E", "β"), stopsAfter("L3"), startsWith("F", "α"), stopsAfter("F"), pruned},
	},
	recap: `α and β go down as copies. Only a value comes up. After every child, update your own bound, and test.`,
}

const fourPlies = "[5,[[[4,9],6],7]]"

var deepCutLesson = lesson{
	name: "deep-cut", title: "A bound from further up", boxes: true,
	screens: []screen{
		{
			say: `Leaves need not all be on one level. Here move 1 ends the game at once, so MAX has 5 in hand. Then we
			go down through B and C, and read nothing on the way.`,
			tree: fourPlies, task: startsWith("D", "α"),
		},
		{
			say: `D reads 4. Its parent, C, has found nothing of its own yet, so comparing D with C would tell us
			nothing. But D has its α. To save room, we show only D's pair.`,
			tree: fourPlies, task: boxesFrom("D", stopsAfter("L2")),
		},
		{
			teaches: []string{"deep cutoff"},
			say: `The 5 came from A, three levels above D. A cutoff by a bound from above the parent is a deep cutoff.
			It is easy to miss, if you only compare a node with its parent.`,
			tree: fourPlies, show: func(s *scene) layout.Figure { return s.boxesFrom("D", after("D")(s)) },
			task: blank{
				prompt: "Why is it safe?", key: "B",
				options: []string{
					"L3 is sure to be lower than 4",
					"A game that reaches D gives MAX at most 4, and he can have 5 by move 1",
					"MIN never chooses a second leaf",
				},
				hint: "Think of what MAX would do at the very start, if he saw that the game would come to D.",
				why:  "MAX will never let the game come to D, however far below him it is. So L3 cannot matter.",
			}.ask,
		},
		{
			say:  `It works for β as well. In this tree MIN moves first, and has 3 in hand.`,
			tree: "min[3,[[[8,1],2],0]]", task: pruned,
		},
	},
	drill: drill{
		shapes: []string{"[_,[[[_,_],[_,_]],_]]"}, suits: cutsDeep,
		tasks: []task{startsWith("D", "α"), boundAfter("L2"), boxesFrom("C", startsWith("E", "α")), pruned},
	},
	recap: `A bound holds all the way down. If you copy α and β into every node, deep cutoffs need no extra thought.`,
}

var boundsLesson = lesson{
	name: "bounds", title: "A value, or only a bound?", boxes: true,
	screens: []screen{
		{
			say:  `Pruning has a small price. Here C has stopped after its first leaf, and must still return something.`,
			tree: "[[6,7],[4,8,1]]", task: returned("C"),
		},
		{
			say:  `Now let us look at the leaves that the search skipped. What a node is really worth is its true value.`,
			tree: "[[6,7],[4,8,1]]", task: trueValue("C"),
		},
		{
			say: `So C returned 4, and is really worth 1. No harm is done, since MAX prefers B's 6 to either. But the
			4 was only a bound on C's value.`,
			tree: "[[6,7],[4,8,1]]", task: proved("C"),
		},
		{
			say:  `Here is the trap. B returns 3. C stops at its first leaf, since 3 ≥ 3, and returns 3 as well.`,
			tree: "[[3,5],[3,1]]", show: (*scene).wholeSearch,
			task: blank{
				prompt: "Which move should MAX play?", options: []string{"Move 1", "Move 2", "They are equally good"}, key: "A",
				hint: "One of the two 3s is only a bound. What would MIN do at C?",
				why: `B is worth exactly 3. C is worth at most 3, and in fact 1. A later move takes over only if it returns
				strictly more.`,
			}.ask,
		},
	},
	drill: drill{
		shapes: []string{"[[_,_],[_,_,_]]", "min[[_,_],[_,_,_]]"},
		tasks:  []task{returned("C"), proved("C"), trueValue("C")},
	},
	recap: `Alpha-beta always gives the root the value and the move that minimax gives. Other nodes may get only a bound.
	If a question asks for a node's true value, use minimax, and all of its leaves.`,
}
