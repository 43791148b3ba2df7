package solver

import (
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// MaxN is Luckhardt and Irani's max-n, for any number of players with payoffs of their own.
const MaxN Search = 4

func init() { searches[MaxN] = &maxNTraits }

type maxN struct{ evaluation }

var maxNTraits = traits{
	name: "maxn", title: "Max-n",
	legend: "The bold tuple at each node is what the players get from there, player 1 first. " +
		"The thick line is the path of play.",
	noun: "max-n", features: tuples | unpruned, noWindow: "max-n has no α and β and prunes nothing",
	method:   func() method { return maxN{} },
	hints:    []string{"Each node takes the whole tuple of the child in which its own player's payoff is highest."},
	mistakes: []Mistake{AgainstFirstPlayer, AllForFirstPlayer, BestOfEach, TiesReversed},
}

func (maxN) checkTree(t *tree.Tree) error {
	switch {
	case t.Payoffs == nil:
		return refuse("max-n needs a tuple at each leaf, with a payoff for each player, "+
			"as in [[(1,6),(7,2)],[(5,1),(3,4)]]", "search")
	case t.HasChance:
		return refuse("max-n has no rule for a chance node", "search")
	case t.Top == tree.Min:
		return refuse("in max-n every player maximises a payoff of its own, so the root cannot be MIN", "search")
	}
	return nil
}

// chooseTuple returns the child that node id's player chooses, and the node's payoffs, as a student with the mistake
// finds them. payoffs is by node, and must already be filled in for the children.
func (m Mistake) chooseTuple(
	t *tree.Tree, order Direction, id tree.NodeID, payoffs [][]tree.Value,
) (tree.NodeID, []tree.Value) {
	n, player := &t.Nodes[id], t.Mover(id)
	chosen := order.Child(n, 0)
	for i := 1; i < int(n.Children); i++ {
		if child := order.Child(n, i); m.prefers(player, payoffs[child], payoffs[chosen]) {
			chosen = child
		}
	}
	if m == BestOfEach {
		return chosen, bestOfEach(payoffs[n.First:][:n.Children])
	}
	return chosen, payoffs[chosen]
}

// prefers reports whether, under the mistake, the player (from 0) prefers a later child's payoffs to an earlier's.
func (m Mistake) prefers(player int, later, earlier []tree.Value) bool {
	switch {
	case m == AgainstFirstPlayer && player > 0:
		return later[0].Less(earlier[0])
	case m == AllForFirstPlayer:
		return earlier[0].Less(later[0])
	case m == TiesReversed:
		return !later[player].Less(earlier[player])
	}
	return earlier[player].Less(later[player])
}

func bestOfEach(tuples [][]tree.Value) []tree.Value {
	best := slices.Clone(tuples[0])
	for _, tuple := range tuples {
		for player, payoff := range tuple {
			best[player] = best[player].Max(payoff)
		}
	}
	return best
}

// confirm checks that no player could gain by another move, or get as much by an earlier one.
func (maxN) confirm(tr *Trace) bool {
	return !slices.ContainsFunc(tr.Tree.Inner, func(id tree.NodeID) bool {
		n, player := &tr.Tree.Nodes[id], tr.Tree.Mover(id)
		tuples := slices.Clone(tr.Payoffs[n.First:n.Child(int(n.Children))])
		if tr.Rules.Order == RightToLeft {
			slices.Reverse(tuples)
		}
		best := slices.MaxFunc(tuples, func(a, b []tree.Value) int { return a[player].Compare(b[player]) })
		return !slices.Equal(best, tr.Payoffs[id])
	})
}

func (maxN) describe(r Rules, _ tree.Type) string {
	return "Max-n: a leaf lists what each player gets, player 1 first. The players move in turn, from player 1 at the " +
		"root. Each takes the child that is best for itself, and of equal ones the " + r.Order.firstInWords() +
		". Nothing is pruned."
}

func (maxN) brief(r Rules, _ tree.Type) string {
	return "max-n, player 1 first, ties to the " + r.Order.firstInWords()
}

func (m maxN) narrate(tr *Trace, s Step) string {
	if s.Action == Enter {
		return fmt.Sprintf("Enter %s, where player %d moves.", tr.Tree.Label(s.Node), tr.Tree.Mover(s.Node)+1)
	}
	return m.evaluation.narrate(tr, s)
}

// tupleChoice returns a sentence on which child a node's player takes under max-n, and the payoffs that result.
func (tr *Trace) tupleChoice(id tree.NodeID) string {
	t, n, player := tr.Tree, &tr.Tree.Nodes[id], tr.Tree.Mover(id)
	own, equals := make([]string, n.Children), 0
	for i := range own {
		payoff := tr.Payoffs[n.Child(i)][player]
		own[i] = payoff.Display()
		if payoff == tr.Payoffs[id][player] {
			equals++
		}
	}
	chosen, _ := NoMistake.chooseTuple(t, tr.Rules.Order, id, tr.Payoffs)
	taken := t.Label(chosen)
	if equals > 1 {
		taken += " (a tie)"
	}
	return fmt.Sprintf("At %s player %d can get %s and takes %s, so %[1]s = %[5]s",
		t.Label(id), player+1, strings.Join(own, " or "), taken, tr.Shown(id))
}
