package learn

import (
	"fmt"
	"strconv"
	"strings"

	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// This file has the tasks that argue a cutoff in the game's terms, and that ask what a whole search prunes.

// inHand asks what the root's player is sure of after the first move has been searched.
func inHand(s *scene) blank {
	first := s.Nodes[tree.Root].Child(0)
	p, below, name, key := s.player(tree.Root), s.player(first), s.Label(first), s.value(first)
	return blank{
		figure: pointing(s.taken(first, -1), first), filled: pointing(s.taken(first, 0), first),
		prompt: fmt.Sprintf("Read %s's leaves. What does %s have in hand from move 1?", name, p.name),
		key:    key,
		hint:   fmt.Sprintf("It is the value of %s, where %s takes the %s.", name, below.name, below.best),
		why:    fmt.Sprintf("%s is worth %s, so %s has %[2]s in hand.", name, key, p.name),
	}
}

// limited returns a figure of the search after a node's first leaf, with the bound that this gives the node, as "≤ 2".
func (s *scene) limited(leaf tree.NodeID) layout.Figure {
	return writing(s.taken(leaf, 0), s.parent(leaf), s.player(s.parent(leaf)).sign+" "+s.value(leaf))
}

// firstOfMoveTwo returns the first leaf of move 2 in a tree of two plies. No earlier leaf can cause a cutoff.
func (s *scene) firstOfMoveTwo() (leaf tree.NodeID, label string) {
	leaf = s.Nodes[s.Nodes[tree.Root].Child(1)].Child(0)
	return leaf, s.Label(leaf)
}

// limit asks for the bound that the first leaf of move 2 puts on that move's value: "C is worth at most ___".
func limit(s *scene) blank {
	leaf, label := s.firstOfMoveTwo()
	p, name, key := s.player(s.parent(leaf)), s.Label(s.parent(leaf)), s.value(leaf)
	return blank{
		figure: s.taken(leaf, 0), filled: s.limited(leaf), key: key,
		prompt: fmt.Sprintf("Of %s's leaves we have read only %s. Fill the gap: %[1]s is worth %[3]s ___.",
			name, label, p.limit),
		hint: fmt.Sprintf("%s can always take %s, and would take another leaf only if it were %s.",
			p.name, label, p.better),
		why: fmt.Sprintf("%s can take the %s at %s, so %s is worth %s %[2]s.", p.name, key, label, name, p.limit),
	}
}

// canSkip asks whether the leaves after the first of move 2 can be left unread.
func canSkip(s *scene) blank {
	leaf, label := s.firstOfMoveTwo()
	parent, cuts := s.parent(leaf), s.trace.Visits[leaf].Cuts
	top, name := s.player(tree.Root), s.Label(parent)
	facts := fmt.Sprintf("%s has %s in hand, and %s is worth %s %s.", top.name,
		s.value(s.Nodes[tree.Root].Child(0)), name, s.player(parent).limit, s.value(leaf))
	b := blank{
		figure: s.limited(leaf),
		prompt: fmt.Sprintf("Straight after %s, can we skip the rest of %s?", label, name),
		hint:   fmt.Sprintf("%s Could %s still be better for %s than that?", facts, name, top.name),
		why:    fmt.Sprintf("%s %s may still be better for %s, so we must read on.", facts, name, top.name),
	}
	if cuts {
		b.why = fmt.Sprintf("%s %s will never go to %s, so we skip the rest of it.", facts, top.name, name)
		b.filled = s.taken(leaf, 1)
	}
	return b.yesOrNo(cuts)
}

// pruned asks which leaves the whole search never reads.
func pruned(s *scene) blank {
	method := "After each leaf, compare it with the best that " + s.player(tree.Root).name + " has in hand by then."
	if s.boxes {
		method = "Keep α and β at each node, and test α ≥ β after every child."
	}
	return blank{
		prompt: "Go through the whole tree from the left. Which leaves are pruned?", filled: s.wholeSearch(),
		leaves: true, key: s.ListLeaves(s.trace.Pruned), why: s.cutReasons(),
		hint: method + " The leaf that lets you stop has been read, so only the leaves after it are pruned.",
	}
}

// prunedCount asks how many leaves the whole search never reads.
func prunedCount(s *scene) blank {
	b := pruned(s)
	b.prompt, b.leaves = "Alpha-beta searches from the left. How many leaves are pruned?", false
	b.key = strconv.Itoa(len(s.trace.Pruned))
	return b
}

// readCount asks how many leaves the whole search reads.
func readCount(s *scene) blank {
	b := prunedCount(s)
	b.prompt = "Alpha-beta searches from the left. How many leaves does it read?"
	b.key = strconv.Itoa(len(s.trace.Evaluated))
	b.why += fmt.Sprintf(" So it reads %s of the %d leaves.", b.key, len(s.Leaves))
	return b
}

// fewestRead asks how many leaves are read in the best order.
func fewestRead(s *scene) blank {
	order, count, _ := solver.BestOrder(s.Tree, s.rules) // the tree is small, and has every value
	reordered, _ := order.Apply(s.Tree)
	first := int(reordered.Nodes[reordered.Nodes[tree.Root].Child(0)].Children)
	return blank{
		filled: sceneOf(reordered, s.rules, false).wholeSearch(),
		prompt: "Suppose that every node had its best child first. How many leaves would be read then?",
		key:    strconv.Itoa(count),
		hint:   "The first move has to be read in full. How many leaves does it take to rule out each other move?",
		why: fmt.Sprintf("In the best order we read the %d leaves of the first move, and one leaf of each other move: "+
			"%d in all.", first, count),
	}
}

// cutReasons gives the reason for each of the search's cutoffs.
func (s *scene) cutReasons() string {
	var reasons []string
	for step := range s.trace.Steps() {
		if step.Action == solver.Cut {
			reasons = append(reasons, s.trace.CutReason(step.Child))
		}
	}
	return strings.Join(append(reasons, "Pruned: "+s.ListLeaves(s.trace.Pruned)+"."), " ")
}

// prunesSome reports whether the search prunes any leaf.
func prunesSome(s *scene) bool { return len(s.trace.Pruned) > 0 }

// cutsDeep reports whether the search prunes a leaf that it would read if it made no deep cutoffs.
func cutsDeep(s *scene) bool {
	return solver.Work(s.Tree, s.rules, solver.NoDeepCutoffs).Pruned.Len() < len(s.trace.Pruned)
}

// tryLeaf lets the student put any number in the tree's last leaf, and shows what minimax then gives. If example is
// above the value of the leaf before, any number above that value passes the step, and likewise for below.
func tryLeaf(prompt, hint string, example int) task {
	return func(s *scene) blank {
		leaf := s.lastLeaf()
		parent, pivot := s.parent(s.Leaves[leaf]), s.Values[leaf-1]
		try := func(value tree.Value) (layout.Figure, string, bool) {
			filled := sceneOf(s.With(leaf, value), s.rules, false)
			reply := fmt.Sprintf("With %s = %s, %s is worth %s, and the root is worth %s.",
				s.LeafLabel(leaf), value.Display(), s.Label(parent), filled.value(parent), filled.value(tree.Root))
			passes := value.Compare(pivot) == tree.Int(example).Compare(pivot)
			return pointing(allValues(filled), s.Leaves[leaf]), reply, passes
		}
		key := tree.Int(example).Display()
		return blank{figure: s.limited(s.Leaves[leaf-1]), prompt: prompt, hint: hint, key: key, experiment: try}
	}
}
