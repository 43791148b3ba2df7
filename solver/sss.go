package solver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// SSS is Stockman's SSS*, a best-first search through MAX's strategies.
const SSS Search = 2

func init() { searches[SSS] = &sssTraits }

// The limits of SSS*, whose queue grows with the tree.
const (
	maxQueue    = 2_000
	maxSSSSteps = 150_000
	queueShown  = 16 // how many states from the front of the queue a step keeps for display
)

// state is a node in the queue. Its merit is the most that MAX can still get by way of that node.
type state struct {
	id     tree.NodeID
	solved bool
	merit  tree.Value
}

type sss struct {
	alphaBeta
	trace  *Trace
	queue  []state // the next to be taken is last
	latest []state // by node: the state with which the node was last queued
	pruned []bool  // by leaf
}

// queueMove is what one step did to the queue.
type queueMove struct {
	taken  state
	added  []state
	purged []state
	pruned []tree.LeafID
	head   []state // the first queueShown states of the queue afterwards, the next to be taken first
	length int
}

var sssTraits = traits{
	name: "sss", title: "SSS*", features: bestFirst,
	legend: "The box at each node has its merit h, and says whether it was solved or only opened. " +
		"The bold number is its value, as far as the leaves read prove it; " + marksLegend,
	stepLegend: "The box at each node has its merit h, and says whether it is live in the queue, opened or solved. " +
		"Dashed branches, from a cross onwards, are pruned.",
	noun: "SSS*", noWindow: "SSS* keeps a queue in place of α and β", method: func() method { return &sss{} },
	hints: []string{
		"Keep the queue sorted by merit, and always go on from its first entry, wherever that is in the tree.",
		"A MAX node adds all its children at once, and a MIN node only one. So the first leaves read are one from " +
			"each of MAX's strategies.",
		"Merits only fall. When a child of a MAX node comes up solved, purge all else below that node.",
	},
	mistakes: []Mistake{DepthFirst, TiesReversed, MeritNotCapped, NoPurge, PlayersSwapped, WrongDirection},
}

func (s *sss) search(tr *Trace) error {
	s.trace, s.latest, s.pruned = tr, make([]state, len(tr.Tree.Nodes)), make([]bool, len(tr.Tree.Leaves))
	s.queue = make([]state, 0, min(len(tr.Tree.Leaves), maxQueue))
	move := &queueMove{}
	s.push(move, state{id: tree.Root, merit: tree.PosInf})
	for steps := 1; ; steps++ {
		*move = queueMove{taken: s.queue[len(s.queue)-1], added: move.added[:0]}
		s.queue = s.queue[:len(s.queue)-1]
		step, err := s.apply(move)
		if err != nil {
			return err
		}
		s.record(step, move)
		if step.Action == Finish {
			return nil
		}
		if len(s.queue) > maxQueue || steps > maxSSSSteps {
			return errLongQueue
		}
	}
}

// record stores a step with a copy of its move and of the queue's front. It does nothing if the trace keeps no steps.
func (s *sss) record(step Step, move *queueMove) {
	if s.trace.steps == nil {
		return
	}
	kept := *move
	kept.added, kept.length = append([]state(nil), move.added...), len(s.queue)
	kept.head = slices.Clone(s.queue[max(0, len(s.queue)-queueShown):])
	slices.Reverse(kept.head)
	step.move = &kept
	s.trace.record(step)
}

var errLongQueue = refuse("SSS* would pass its limit of 2,000 entries in the queue, or of 150,000 steps", "search")

// apply is Stockman's operator Γ: it queues the states that follow from move.taken, and returns that as a step.
func (s *sss) apply(move *queueMove) (Step, error) {
	tr, id, merit := s.trace, move.taken.id, move.taken.merit
	node := &tr.Tree.Nodes[id]
	tr.Visits[id].Entered = true
	switch {
	case move.taken.solved && id == tree.Root:
		tr.Visits[id].Returned = merit
		return Step{Action: Finish, Node: id, Child: tree.NoNode}, nil

	case move.taken.solved:
		s.advance(move)
		if move.purged != nil {
			return Step{Action: Cut, Node: node.Parent, Child: id}, nil
		}
		return Step{Action: Advance, Node: node.Parent, Child: id}, nil

	case node.Type == tree.Leaf:
		value, err := tr.read(id)
		if tr.mistake != MeritNotCapped {
			value = value.Min(merit)
		}
		s.push(move, state{id, true, value})
		return Step{Action: Take, Node: node.Parent, Child: id}, err

	case node.Children > maxQueue && node.Type == tree.Max:
		return Step{}, errLongQueue

	case tr.mistake.playerSeen(node.Type) == tree.Max: // each move starts a strategy of its own
		for i := range int(node.Children) {
			s.push(move, state{tr.Child(node, i), false, merit})
		}

	default: // a strategy must answer all of MIN's moves, one after another
		s.push(move, state{tr.Child(node, 0), false, merit})
	}
	return Step{Action: Enter, Node: id, Child: tree.NoNode}, nil
}

// advance follows the solved node move.taken: it queues the next child of a MIN parent, or else the parent as solved.
func (s *sss) advance(move *queueMove) {
	tr, id, merit := s.trace, move.taken.id, move.taken.merit
	above := tr.Tree.Nodes[id].Parent
	parent := &tr.Tree.Nodes[above]
	switch {
	case s.latest[above].solved: // left in the queue by a student who does not purge
	case tr.mistake.playerSeen(parent.Type) == tree.Max: // no other move has a higher merit
		if tr.mistake != NoPurge {
			s.purge(move, parent)
		}
		s.push(move, state{above, true, merit})
	case id == tr.Child(parent, int(parent.Children)-1):
		s.push(move, state{above, true, merit})
	default:
		s.push(move, state{id + tr.Child(parent, 1) - tr.Child(parent, 0), false, merit})
	}
}

// push inserts a state into the queue by merit, with ties going by the direction of search, and adds it to move.added.
func (s *sss) push(move *queueMove, added state) {
	nodes, leftFirst := s.trace.Tree.Nodes, (s.trace.Rules.Order == LeftToRight) != (s.trace.mistake == TiesReversed)
	at, _ := slices.BinarySearchFunc(s.queue, added, func(a, b state) int {
		if a.merit != b.merit {
			return a.merit.Compare(b.merit)
		}
		if leftFirst {
			a, b = b, a
		}
		return cmp.Compare(nodes[a.id].FirstLeaf, nodes[b.id].FirstLeaf)
	})
	s.queue = slices.Insert(s.queue, at, added)
	s.latest[added.id], move.added = added, append(move.added, added)
}

// purge removes the states below n from the queue, and lists them in move, with the leaves that this prunes.
func (s *sss) purge(move *queueMove, n *tree.Node) {
	t := s.trace.Tree
	s.queue = slices.DeleteFunc(s.queue, func(queued state) bool {
		leaf := t.Nodes[queued.id].FirstLeaf
		below := n.FirstLeaf <= leaf && leaf <= n.LastLeaf()
		if below {
			move.purged = append(move.purged, queued)
		}
		return below
	})
	slices.Reverse(move.purged)
	for leaf := n.FirstLeaf; move.purged != nil && leaf <= n.LastLeaf(); leaf++ {
		if !s.trace.Visits[t.Leaves[leaf]].Entered && !s.pruned[leaf] {
			s.pruned[leaf], move.pruned = true, append(move.pruned, leaf)
		}
	}
}

// conclude gives each node the value that the leaves read prove. A merit is
// not a node's value, but a bound on a whole strategy.
func (s *sss) conclude(tr *Trace) error {
	for id, span := range Minimax(tr.asRead()) {
		tr.Visits[id].Returned = span.High
		if span.High == tree.PosInf {
			tr.Visits[id].Returned = span.Low
		}
	}
	return s.alphaBeta.conclude(tr)
}

// confirm checks the root's merit against plain minimax, and the leaves read against
// Stockman's theorem: alpha-beta reads them all.
func (s *sss) confirm(tr *Trace) bool {
	if merit := s.latest[tree.Root].merit; Minimax(tr.Tree)[tree.Root] != (Span{merit, merit}) {
		return false
	}
	depthFirst, err := byAlphaBeta(tr.Tree, tr.Rules)
	return err != nil || tr.Tree.Infinite() || !slices.ContainsFunc(depthFirst.Pruned, func(leaf tree.LeafID) bool {
		return tr.Visits[tr.Tree.Leaves[leaf]].Entered
	})
}

func (*sss) describe(r Rules, top tree.Type) string {
	return fmt.Sprintf("SSS*: %s moves first. The queue starts with the root, live, with merit +∞. "+
		"The entry with the highest merit is taken next, and of equal ones the %s. "+
		"A live MAX node adds all its children, and a MIN node one at a time, %s. "+
		"A leaf is solved with the lower of its value and its merit. "+
		"A solved child solves a MAX node, and all else below that node is purged.",
		top.Display(), r.Order.firstInWords(), r.Order.Display())
}

func (*sss) brief(r Rules, top tree.Type) string {
	return "SSS*, " + top.Display() + " first, ties to the " + r.Order.firstInWords()
}

func (*sss) results(tr *Trace) [][2]string {
	var results [][2]string
	if len(tr.Evaluated) <= mostListed {
		results = append(results, [2]string{"Order read", strings.Join(tr.labels(tr.Evaluated), ", ")})
	}
	if depthFirst, err := byAlphaBeta(tr.Tree, tr.Rules); err == nil {
		results = append(results, [2]string{"Alpha-beta", "reads " + countLeaves(len(depthFirst.Evaluated))})
	}
	return results
}

func (e state) status() string {
	if e.solved {
		return "solved"
	}
	return "live"
}

func (e state) box() Box { return Box{e.status(), "h=" + e.merit.Display()} }

func (e state) spell(t *tree.Tree) string {
	return "(" + t.Label(e.id) + ", " + e.status() + ", " + e.merit.Display() + ")"
}

// takenBox is box for a state that has left the queue. If it was live, its children have replaced it.
func (e state) takenBox() Box {
	box := e.box()
	if !e.solved {
		box[0] = "opened"
	}
	return box
}

func (s *sss) box(_ *Trace, id tree.NodeID) Box { return s.latest[id].takenBox() }

func (*sss) marks(tr *Trace, s Step) []Mark {
	var marks []Mark
	if s.Action == Enter {
		marks = append(marks, Mark{Node: s.Node, Box: s.move.taken.takenBox()})
	}
	for _, entry := range s.move.added {
		if tr.Tree.Nodes[entry.id].Type != tree.Leaf {
			marks = append(marks, Mark{Node: entry.id, Box: entry.box()})
		}
	}
	if s.Action != Finish {
		return marks
	}
	for _, id := range tr.Tree.Inner {
		if tr.Visits[id].Entered {
			marks = append(marks, Mark{Node: id, Value: tr.Shown(id)})
		}
	}
	return marks
}

func (m *queueMove) aside(t *tree.Tree) []string {
	lines := []string{"Queue"}
	for _, entry := range m.head {
		lines = append(lines, entry.spell(t))
	}
	if m.length == 0 {
		return append(lines, "empty")
	} else if m.length > len(m.head) {
		return append(lines, fmt.Sprintf("and %d more", m.length-len(m.head)))
	}
	return lines
}

func nameStates(t *tree.Tree, states []state) string {
	names := make([]string, len(states))
	for i, entry := range states {
		names[i] = t.Label(entry.id)
	}
	return strings.Join(names, ", ")
}

func (*sss) narrate(tr *Trace, s Step) string {
	t, move := tr.Tree, s.move
	take, added := "Take "+move.taken.spell(t)+": ", nameStates(t, move.added)
	switch {
	case s.Action == Finish:
		return take + "the root is solved, and " + move.taken.merit.Display() + " is the value of the tree." + tr.bestMoves()
	case s.Action == Take:
		return fmt.Sprintf("%sread %s, and solve it with merit min(%s, %s) = %s.", take, tr.leafRead(s.Child),
			move.taken.merit.Display(), t.LeafText(t.Nodes[s.Child].FirstLeaf), move.added[0].merit.Display())
	case s.Action == Enter && t.Nodes[s.Node].Type == tree.Max:
		return take + "it is a MAX node, so add all its children, " + added + "."
	case s.Action == Enter:
		return take + "it is a MIN node, so add its first child, " + added + "."
	case !move.added[0].solved:
		return take + "its parent " + tr.labelAndType(s.Node) + " goes on to its next child, " + added + "."
	case t.Nodes[s.Node].Type == tree.Min:
		return take + "it is the last child of " + tr.labelAndType(s.Node) + ", which is now solved."
	}
	return take + "that solves its parent " + tr.labelAndType(s.Node) + "." + move.purging(tr)
}

// purging returns a sentence on the states that the move purged, with a leading space, or "" if it purged none.
func (m *queueMove) purging(tr *Trace) string {
	switch {
	case m.purged == nil:
		return ""
	case m.pruned == nil:
		return " Purge " + nameStates(tr.Tree, m.purged) + "."
	}
	return " Purge " + nameStates(tr.Tree, m.purged) + ": " + tr.arePruned(m.pruned) + "."
}

// working has a line for each leaf that is read, with what led to it and the queue after it.
func (*sss) working(tr *Trace) []Line {
	var lines []Line
	var sentences []string
	for _, s := range tr.steps {
		switch move := s.move; {
		case s.Action == Finish:
			sentences = append(sentences, move.taken.merit.Display()+" is the value of the tree."+tr.bestMoves())
		case s.Action == Take:
			sentences = append(sentences, "Read "+tr.leafRead(s.Child)+".", tr.asideSentence(s))
		case s.Action != Enter && move.added[0].solved:
			solved := tr.Tree.Label(s.Node) + " is solved with " + move.taken.merit.Display() + "."
			sentences = append(sentences, solved+move.purging(tr))
		}
		if s.Action == Take || s.Action == Finish {
			lines, sentences = append(lines, Line{Node: s.Node, Text: strings.Join(sentences, " ")}), nil
		}
	}
	return lines
}
