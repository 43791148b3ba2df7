package learn

import (
	"fmt"
	"slices"

	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// scene is a tree of a lesson, solved. Its methods panic on a fault in the lessons' data, which tests rule out.
type scene struct {
	*tree.Tree
	rules  solver.Rules
	values []solver.Span // by minimax
	trace  *solver.Trace // by alpha-beta; nil if the search reaches an unknown leaf
	boxes  bool          // figures show α and β
	second *scene        // the other tree, where a question has two
}

func parseScene(text string, rules solver.Rules, boxes bool) *scene {
	return sceneOf(must(tree.Parse(text, tree.Max)), rules, boxes)
}

func sceneOf(t *tree.Tree, rules solver.Rules, boxes bool) *scene {
	trace, _ := solver.Solve(t, rules) // nil if the search reaches an unknown leaf
	return &scene{Tree: t, rules: rules, values: solver.Minimax(t), trace: trace, boxes: boxes}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprint("a lesson's tree: ", err))
	}
	return value
}

// ask returns a task's blank on the scene, with each text joined into one line. s is nil for a screen with no tree.
func (s *scene) ask(t task) blank {
	b := t(s)
	b.scene, b.prompt, b.hint, b.why = s, oneLine(b.prompt), oneLine(b.hint), oneLine(b.why)
	return b
}

func (s *scene) node(label string) tree.NodeID {
	id, found := s.Find(label)
	if !found {
		panic(fmt.Sprintf("a lesson's tree %s has no node %s", s.Tree, label))
	}
	return id
}

func (s *scene) parent(id tree.NodeID) tree.NodeID { return s.Nodes[id].Parent }

// value returns a node's minimax value, as it is shown.
func (s *scene) value(id tree.NodeID) string { return s.values[id].Low.Display() }

// player holds the words that differ between MAX and MIN.
type player struct {
	name, best, better string
	limit, sign        string // how a child's value bounds the node's: "at least" and "≥" for MAX
	bound              string // the one of α and β that the player moves
}

func (s *scene) player(id tree.NodeID) player {
	if s.Nodes[id].Type == tree.Max {
		return player{"MAX", "highest", "higher", "at least", "≥", "α"}
	}
	return player{"MIN", "lowest", "lower", "at most", "≤", "β"}
}

// valuedTo returns a figure with the minimax value written at node last, and at each inner node that a search from the
// left finishes before it.
func (s *scene) valuedTo(last tree.NodeID) layout.Figure {
	f, end := layout.Plain(s.Tree), &s.Nodes[last]
	for _, id := range s.Inner {
		n := &s.Nodes[id]
		if n.LastLeaf() < end.LastLeaf() || n.LastLeaf() == end.LastLeaf() && n.Depth >= end.Depth {
			f.Styles[id].Value = s.value(id)
		}
	}
	return f
}

// taken returns a figure of the search just after node id's value has reached its parent, or offset steps later.
func (s *scene) taken(id tree.NodeID, offset int) layout.Figure {
	return s.searched(offset, func(step solver.Step) bool { return step.Action == solver.Take && step.Child == id })
}

// entered returns a figure of the search just after it has entered node id, or offset steps later.
func (s *scene) entered(id tree.NodeID, offset int) layout.Figure {
	return s.searched(offset, func(step solver.Step) bool { return step.Action == solver.Enter && step.Node == id })
}

// wholeSearch returns a figure of the finished search, with no node in focus.
func (s *scene) wholeSearch() layout.Figure {
	return pointing(s.searched(0, func(step solver.Step) bool { return step.Action == solver.Finish }), tree.NoNode)
}

// searched returns a figure of the search after its first step that passes test, plus offset steps, which may be −1.
func (s *scene) searched(offset int, test func(solver.Step) bool) layout.Figure {
	steps := slices.Collect(s.trace.Steps())
	f := layout.After(s.trace, steps[:slices.IndexFunc(steps, test)+1+offset])
	f.Animated = false
	for id := range f.Styles {
		f.Styles[id].Best = false
		if !s.boxes {
			f.Styles[id].Box = solver.Box{}
		}
	}
	return f
}

// pointing puts the focus on node id alone, or on none for tree.NoNode. It changes f's styles in place, and returns f.
func pointing(f layout.Figure, id tree.NodeID) layout.Figure {
	for other := range f.Styles {
		f.Styles[other].Focus = tree.NodeID(other) == id
	}
	return f
}

// writing shows text as node id's value, or erases the value if text is "". It changes f in place, and returns f.
func writing(f layout.Figure, id tree.NodeID, text string) layout.Figure {
	f.Styles[id].Value = text
	return f
}
