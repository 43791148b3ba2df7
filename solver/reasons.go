package solver

// This file says why a leaf is read or pruned, why a node stops, and where a bound came from.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// DecidingStep returns the index, among Steps, of the step that reads or prunes a leaf.
func (tr *Trace) DecidingStep(leaf tree.LeafID) int {
	t, id := tr.Tree, tr.Tree.Leaves[leaf]
	return slices.IndexFunc(tr.steps, func(s Step) bool {
		if tr.Visits[id].Entered {
			return s.Action == Take && s.Child == id
		}
		n := &t.Nodes[s.Node]
		return s.Action == Cut && n.FirstLeaf <= leaf && leaf <= n.LastLeaf()
	})
}

// Decides explains why the search reads or prunes a leaf, and returns the node whose cutoff test decides that. For a
// pruned leaf this is the node that stopped early, and for a leaf that is read, the last node that tested and went on.
// If no test decides, the node is that of the DecidingStep.
func (tr *Trace) Decides(leaf tree.LeafID) (node tree.NodeID, why string) {
	t, id := tr.Tree, tr.Tree.Leaves[leaf]
	verdict := t.Label(id) + " is pruned"
	if tr.Visits[id].Entered {
		verdict = t.Label(id) + " is read"
	}
	step, after := tr.steps[tr.DecidingStep(leaf)], tr.testedBefore(id)
	switch {
	case tr.Unpruned():
		return step.Node, verdict + ", as every leaf is when nothing is pruned."
	case tr.underChance(after):
		return step.Node, verdict + ". " + tr.chanceTest(after)
	case !tr.Windowed():
		return step.Node, verdict + ". " + tr.Caption(step)
	case after == tree.NoNode:
		return step.Node, verdict + ": it is the first leaf that the search comes to."
	}
	return t.Nodes[after].Parent, verdict + ". " + tr.explainTest(id, after)
}

// testedBefore returns the child after which the last cutoff test was made before node id was entered or skipped. It
// returns NoNode if no test came before.
func (tr *Trace) testedBefore(id tree.NodeID) tree.NodeID {
	for ; id != tree.Root; id = tr.Tree.Nodes[id].Parent {
		taken := tr.Searched(tr.Tree.Nodes[id].Parent)
		if at := slices.Index(taken, id); at >= 0 {
			taken = taken[:at]
		}
		if len(taken) > 0 {
			return taken[len(taken)-1]
		}
	}
	return tree.NoNode
}

// explainTest explains the cutoff test that followed the child after, and so why the leaf is read or pruned.
func (tr *Trace) explainTest(leaf, after tree.NodeID) string {
	t, read := tr.Tree, tr.Visits[leaf].Entered
	node, w := t.Nodes[after].Parent, tr.Visits[after].After
	test := tr.cutoffTest(after) + ", so it stops."
	if read {
		test = fmt.Sprintf("%s; α %s β does not hold, so it goes on.", w.Named(), tr.Rules.Cutoff.Sign())
	}
	sentences := []string{
		thenInSymbols(tr.CutReason(after), fmt.Sprintf("After %s, %s has %s", t.Label(after), t.Label(node), test)),
		tr.origins(node, w),
	}
	setAboveParent := func(owner tree.Type) bool {
		from := tr.source(node, owner, w.boundOf(owner))
		return from != tree.NoNode && t.Nodes[from].Depth < t.Nodes[node].Depth
	}
	if read && t.Nodes[leaf].Parent != node {
		sentences = append(sentences, "No test comes after that: a node always takes its first child before it can stop.")
	} else if !read && (setAboveParent(tree.Max) || setAboveParent(tree.Min)) {
		sentences = append(sentences, "A bound from above the parent counts too: this is a deep cutoff.")
	}
	return strings.Join(sentences, " ")
}

// source finds where a bound at node id came from: α if owner is Max, and β if it is Min. It returns the node whose
// value set that bound at the node's parent, or NoNode for a bound that the search started with.
func (tr *Trace) source(id tree.NodeID, owner tree.Type, bound tree.Value) tree.NodeID {
	for tr.Visits[id].In.boundOf(owner) == bound {
		if id == tree.Root {
			return tree.NoNode
		}
		id = tr.Tree.Nodes[id].Parent
		if tr.Negated() {
			owner, bound = owner.Opponent(), bound.Neg()
		}
	}
	return tr.firstChild(id, func(v *Visit) bool { return v.After.boundOf(owner) == bound })
}

// sourceLeaf returns the leaf that a node's value came from, or NoNode if a window changed the value on the way.
func (tr *Trace) sourceLeaf(id tree.NodeID) tree.NodeID {
	for id != tree.NoNode && tr.Tree.Nodes[id].Type != tree.Leaf {
		value := tr.Visits[id].Returned
		if tr.Negated() {
			value = value.Neg()
		}
		id = tr.firstChild(id, func(v *Visit) bool { return v.Returned == value })
	}
	return id
}

// firstChild returns the first child of a node that was searched and passes the test, or NoNode.
func (tr *Trace) firstChild(id tree.NodeID, test func(*Visit) bool) tree.NodeID {
	n := &tr.Tree.Nodes[id]
	for i := range int(n.Children) {
		if child := tr.Child(n, i); tr.Visits[child].Entered && test(&tr.Visits[child]) {
			return child
		}
	}
	return tree.NoNode
}

// Origin says where the α and β that a node was entered with came from. It is
// "" for a node that was not entered, or a search that has no windows.
func (tr *Trace) Origin(id tree.NodeID) string {
	switch {
	case !tr.Visits[id].Entered:
		return ""
	case tr.Windowed():
		return tr.origins(id, tr.Visits[id].In)
	case len(tr.star1) == 0, id == tree.Root:
		return ""
	}
	parent := tr.Tree.Label(tr.Tree.Nodes[id].Parent)
	return cmp.Or(tr.derivation(id), "That is the window that "+parent+" holds once it has taken its earlier children.")
}

func (tr *Trace) origins(at tree.NodeID, w Window) string {
	return tr.boundOrigin("α", at, tree.Max, w.Alpha) + " " + tr.boundOrigin("β", at, tree.Min, w.Beta)
}

// boundOrigin returns a sentence such as "α = 3 was set at A by B (from L1) and passed down." name is "α" or "β".
func (tr *Trace) boundOrigin(name string, at tree.NodeID, owner tree.Type, bound tree.Value) string {
	t, from := tr.Tree, tr.source(at, owner, bound)
	told := name + " = " + bound.Display()
	switch {
	case from == tree.NoNode && bound.Finite():
		return told + " comes from the window that the search started with."
	case from == tree.NoNode:
		return name + " is still " + bound.Display() + ", as at the start."
	case tr.Negated() && owner == tree.Min:
		told += " is the negative of α = " + bound.Neg().Display() + ", which"
	}
	told += " was set at " + t.Label(t.Nodes[from].Parent) + " by " + t.Label(from)
	if leaf := tr.sourceLeaf(from); leaf != from && leaf != tree.NoNode {
		told += " (from " + t.Label(leaf) + ")"
	}
	if t.Nodes[from].Parent != at {
		told += " and passed down"
	}
	return told + "."
}

// CutReason says why a node stops after one of its children, or why it goes on: "MAX already has 3 from B, and C can
// give at most 2, so the rest of C cannot matter." It returns "" where the game gives no such reason: in a search
// other than alpha-beta, against a bound that the search started with, or for going on at a tie.
func (tr *Trace) CutReason(child tree.NodeID) string {
	if !tr.traits.has(textbook) {
		return ""
	}
	t, window := tr.Tree, tr.Visits[child].After
	node := t.Nodes[child].Parent
	player, name := t.Nodes[node].Type, t.Label(node)
	held := window.boundOf(player.Opponent())
	from, stops := tr.source(node, player.Opponent(), held), tr.Rules.Cutoff.Stops(window)
	if from == tree.NoNode || !stops && window.Alpha == window.Beta {
		return ""
	}
	has, limit, hope := "MAX already has %s from %s", "can give at most", "more"
	if player == tree.Max {
		has, limit, hope = "MIN can already hold MAX to %s with %s", "gives at least", "less"
	}
	has = fmt.Sprintf(has, held.Display(), t.Label(from))
	if !stops {
		return fmt.Sprintf("%s, but %s may still give %s, so the rest of %[2]s can matter.", has, name, hope)
	}
	return fmt.Sprintf("%s, and %s %s %s, so the rest of %[2]s cannot matter.",
		has, name, limit, tr.Visits[child].Returned.Display())
}

// CutReasons explains each cutoff that has a CutReason, and each cutoff at a chance node, in the order of search.
func (tr *Trace) CutReasons() []string {
	var reasons []string
	for _, s := range tr.steps {
		if s.Action != Cut {
			continue
		}
		if reason := tr.CutReason(s.Child); reason != "" {
			reasons = append(reasons, reason+" That is "+tr.cutoffTest(s.Child)+".")
		} else if tr.underChance(s.Child) {
			reasons = append(reasons, tr.chanceTest(s.Child))
		}
	}
	return reasons
}

// thenInSymbols joins a CutReason, which may be "", and the sentence that says the same with α and β.
func thenInSymbols(reason, symbols string) string { return strings.TrimSpace(reason + " " + symbols) }
