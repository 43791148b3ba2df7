package learn

var maxLesson = lesson{
	name: "max", title: "A tree of choices",
	screens: []screen{
		{
			teaches: []string{"move"},
			say: `Here is a very small game. You start at the top, at A. You go down one of the three lines, and win
			the points at the end of it.

			Each line is a move, and has its number on it. We will come to the other labels soon.`,
			tree: "[4,9,6]",
			task: blank{
				prompt: "How many points do you win with move 3?", key: "6",
				hint: "Find the line that is marked 3, and follow it down.",
				why:  "Move 3 is the line on the right, and it ends at 6.",
			}.ask,
		},
		{
			teaches: []string{"game tree", "node", "root", "leaf"},
			say: `A picture like this is called a game tree. It grows downwards. Each place in it is a node.

			The node at the top is the root. A node at the bottom, where the game ends, is a leaf. We name the leaves
			L1, L2, L3 and so on, from the left.`,
			tree: "[4,9,6]",
			task: blank{
				prompt: "How many points are at the leaf L1?", key: "4",
				hint: "L1 is the leaf on the far left. Its points are just above its name.",
				why:  "L1 is only the leaf's name. The points there are 4.",
			}.ask,
		},
		{
			teaches: []string{"MAX", "best move"},
			say: `You want as many points as you can get: the maximum. So we call you MAX. A triangle that points up
			means that MAX chooses there.

			The best move is the one that gets MAX the most.`,
			tree: "[4,9,6]", task: bestMove,
		},
		{
			teaches: []string{"value"},
			say: `Standing at A, you are as good as holding 9 points already. We say that A is worth 9, or that its
			value is 9, and write that at A.

			Keep the two apart: the best move is 2, and the value is 9.`,
			tree: "[4,9,6]", task: look, show: allValues,
		},
		{
			say: `Points can be negative: −5 means that you lose 5. MAX still takes the highest number, and losing 2
			is better than losing 5.

			From now on, the node that we are talking about is picked out in the picture.`,
			tree: "[-5,-2,-8]", task: worth("A"),
		},
	},
	drill: drill{shapes: []string{"[_,_,_]", "[_,_,_,_]"}, low: -12, tasks: []task{worth("A"), bestMove}},
	recap: `MAX takes the highest number. That number is the node's value, and the move to it is the best move.`,
}

var minLesson = lesson{
	name: "min", title: "An opponent",
	screens: []screen{
		{
			teaches: []string{"MIN"},
			say: `Now you have an opponent, who pays you the points. She wants to pay as little as she can: the
			minimum. So we call her MIN. A triangle that points down means that MIN chooses there.

			The numbers are always MAX's points, whoever is choosing.`,
			tree: "min[7,3,8]", task: worth("A"),
		},
		{
			teaches: []string{"child", "parent"},
			say: `In a real game you take turns. You move from A to B or to C. Then MIN moves from there to a leaf.

			The nodes just below a node are its children, and it is their parent. So B and C are the children of A.`,
			tree: "[[3,5],[2,9]]",
			task: blank{
				prompt: "The 9 looks good, so you move to C. Now MIN chooses. How many points do you get?", key: "2",
				hint: "At C, MIN can give you 2 or 9, and she wants to give you little.",
				why:  "MIN gives you the 2. The 9 was never yours to take, so C is worth only 2.",
			}.ask,
		},
		{
			say:  `So before you move, work out what MIN would do in each case. Try the other side.`,
			tree: "[[3,5],[2,9]]", task: worth("B"),
		},
		{
			say: `Now forget the leaves. B is worth 3 and C is worth 2, so your choice is as simple as in the first
			lesson.`,
			tree: "[[3,5],[2,9]]", task: bestMove,
		},
	},
	drill: drill{
		shapes: []string{"[[_,_],[_,_]]", "[[_,_,_],[_,_,_]]"}, low: -5,
		tasks: []task{worth("B"), worth("C"), bestMove},
	},
	recap: `MIN takes the lowest number. A move is worth what your opponent will let you have, and not the biggest
	number below it.`,
}

var minimaxLesson = lesson{
	name: "minimax", title: "From the leaves up",
	screens: []screen{
		{
			teaches: []string{"ply", "level", "depth"},
			say: `This game is longer: MAX moves, then MIN, then MAX again. One turn by one player is a ply, or a level.
			This tree has three plies, so we say that its depth is 3.

			You cannot judge A yet, since you do not know what its children are worth. So start at the bottom.`,
			tree: "[[[1,6],[8,4]],[[9,2],[3,0]]]", task: worth("D"),
		},
		{
			say: `E works in the same way, and is worth 8. Now both of B's children have values, so B can have one.
			Look at whose turn it is.`,
			tree: "[[[1,6],[8,4]],[[9,2],[3,0]]]", task: worth("B"),
		},
		{
			say:  `The right half goes the same way: F is worth 9, and G is worth 3.`,
			tree: "[[[1,6],[8,4]],[[9,2],[3,0]]]", task: worth("C"),
		},
		{
			teaches: []string{"minimax"},
			say: `One node is left. What you are doing is called minimax: go from the leaves up, and take the highest
			child at each MAX node and the lowest at each MIN node.`,
			tree: "[[[1,6],[8,4]],[[9,2],[3,0]]]", task: worth("A"),
		},
		{
			say: `The root's value, 6, is what MAX gets if both players play as well as they can. It is also
			called the root's minimax value.`,
			tree: "[[[1,6],[8,4]],[[9,2],[3,0]]]", show: allValues,
			task: blank{
				prompt:  "MAX plays move 1, and then MIN blunders and goes to E. What can MAX get now?",
				options: []string{"Less than 6", "Exactly 6", "More than 6"}, key: "C",
				hint: "Look at the value of E.",
				why:  "E is worth 8. The root's value is a promise: MAX gets that much, or more if MIN plays badly.",
			}.ask,
		},
	},
	drill: drill{
		shapes: []string{"[[[_,_],[_,_]],[_,[_,_]]]"}, low: -5,
		tasks: []task{worth("D"), worth("E"), worth("B"), worth("F"), worth("C"), bestMove},
	},
	recap: `Minimax goes from the leaves up: highest at MAX, lowest at MIN. The best move goes to the child that gives
	the root its value. You can now solve any game tree. The rest of the course is about doing it with less work.`,
}
