package learn

import "gametree/question"

// The settings of the practice questions that are like the past ones.
var (
	likeTheory = question.Settings{"kind": "theory", "form": "mcq"}
	likeValues = question.Settings{"kind": "root-value", "form": "mcq", "depth": "4", "branching": "2"}
)

// pastQuestions take their keys from the solver wherever there is a tree. A test compares each with the published key.
var pastQuestions = []PastQuestion{
	{
		Title: "GATE DA 2026, Q30", official: true, lesson: "min",
		like: question.Settings{"kind": "best-move", "form": "nat", "depth": "2", "branching": "3"},
		screen: screen{
			say:  "MAX moves first and MIN replies. The numbers at the leaves are MAX's payoffs.",
			tree: "[[8,6,-1],[1,5,7],[-4,-3,-12]]", task: unworked(bestMove),
		},
	},
	{
		Title: "GATE DA 2025, Q43", official: true, lesson: "ties",
		like: question.Settings{"kind": "unknown-range", "form": "mcq", "difficulty": "easy"},
		screen: screen{
			say: `Alpha-beta searches each of these trees from the left, with MAX at the root. x and y are real numbers.
			(The trees' shapes are from a transcription of the paper.)`,
			tree: "[2,[x,1]] | [[5,y],[2,?]]",
			task: among(bothRanges, "For which ranges of x and y is the last leaf of each tree pruned?",
				"x ∈ [1, +∞) and y ∈ (−∞, 2]", "x ∈ (−∞, 2] and y ∈ (−∞, 5]", "x ∈ (−∞, 2] and y ∈ [2, +∞)",
				"x ∈ [1, +∞) and y ∈ (−∞, 5]"),
		},
	},
	{
		Title: "GATE DA 2024, Q25", official: true, lesson: "alpha-beta", like: likeTheory,
		screen: screen{task: blank{
			prompt: `Fill the gaps. In alpha-beta search, α is the ___ value that MAX has found so far along the path,
			and β is the ___ that MIN has found.`,
			options: []string{"highest, highest", "lowest, highest", "highest, lowest", "lowest, lowest"}, key: "C",
			hint: "Each bound is the best so far for its own player.",
			why:  "MAX wants a high number, so α is his highest so far. MIN wants a low one, so β is her lowest.",
		}.ask},
	},
	{
		Title: "UGC NET March 2023, Q89", lesson: "passing-down", like: likeTheory,
		screen: screen{task: blank{
			prompt: "Where does alpha-beta search update α and β?", key: "A",
			options: []string{"Along the path of the search", "Only at the start", "Only at the end", "Nowhere"},
			hint:    "Think of what a node does after each of its children.",
			why:     "Each node on the path updates its own bound after every child, and passes both bounds down.",
		}.ask},
	},
	{
		Title: "UGC NET November 2020, Q113", lesson: "ordering", like: likeTheory,
		screen: screen{
			say: `1. Minimax searches breadth-first.

			2. How much alpha-beta prunes depends on the order of the moves.

			3. Alpha-beta chooses the same move as minimax.

			4. A game with hidden information can be played best without reasoning about belief states.`,
			task: blank{
				prompt: "Which of these hold?", options: []string{"1 and 3", "1 and 4", "2 and 3", "3 and 4"}, key: "C",
				hint: "Minimax finishes one move before it starts the next. Pruning skips only what cannot matter.",
				why: `Minimax is depth-first. The order changes what is pruned, and pruning does not change the move. With
				hidden information, a player must reason about which states are possible.`,
			}.ask,
		},
	},
	{
		Title: "UGC NET December 2019, Q109", lesson: "deep-cut", like: likeValues,
		screen: screen{
			say:  "Alpha-beta searches this tree from the left. Some leaves are not shown.",
			tree: "[[[[17,19],[16,?]],[[111,112],[?,?]]],[[[15,?],[14,?]],[[?,?],[?,?]]]]",
			task: among(rootValue, "What is the value of the root?", "14", "17", "111", "112"),
		},
	},
	{
		Title: "UGC NET June 2019, Q141", lesson: "deep-cut", like: likeValues,
		screen: screen{
			say:  "Alpha-beta searches this tree from the left. Some leaves are not shown.",
			tree: "[[[[7,9],[6,?]],[[11,12],[?,?]]],[[[5,?],[4,?]],[[?,?],[?,?]]]]",
			task: among(rootValue, "What is the value of the root?", "4", "7", "11", "12"),
		},
	},
	{
		Title: "UGC NET December 2018, Q147", lesson: "minimax",
		like: question.Settings{"kind": "root-value", "form": "mcq", "depth": "3"},
		screen: screen{
			say:  "MAX moves first in this tree of three plies.",
			tree: "[[[4],[6,2,6],[3,9]],[[5,2],[7,3]],[[1],[7,2],[4,6,3]]]",
			task: among(rootValue, "What is the value of the root?", "3", "4", "5", "6"),
		},
	},
	{
		Title: "UGC NET July 2016, Paper III Q73", lesson: "first-cut",
		like: question.Settings{"kind": "pruned-leaves", "form": "mcq", "depth": "2"},
		screen: screen{
			say:  "Alpha-beta searches this tree from the left.",
			tree: "A[B[D=3,E=12,F=8],C[G=2,H=15,I=6]]",
			task: among(pruned, "Which nodes are pruned?", "I", "H, I", "C, H, I", "G, H, I"),
		},
	},
	{
		Title: "UGC NET December 2013, Paper III Q27", lesson: "exam", like: likeTheory,
		screen: screen{task: blank{
			prompt:  "Fill the gaps. The bound ___ cuts the search at maximising levels, and ___ at minimising levels.",
			options: []string{"α, β", "β, α", "α, α", "β, β"}, key: "B",
			hint: "A node is stopped by what the other player has in hand.",
			why:  "A MAX node stops when it reaches MIN's β, and a MIN node when it falls to MAX's α.",
		}.ask},
	},
}
