package learn

import (
	"fmt"
	"slices"
	"strconv"

	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// task builds a question, with its key, hint and figures, on the tree of a screen or a drill.
type task func(*scene) blank

// view draws a screen's tree, in place of the figure that the screen's task would show.
type view func(*scene) layout.Figure

// allValues shows every node's minimax value.
func allValues(s *scene) layout.Figure { return s.valuedTo(tree.Root) }

// entering shows the search as it comes down into a node.
func entering(label string) view {
	return func(s *scene) layout.Figure { return s.entered(s.node(label), 0) }
}

// after shows the search once a node's value has reached its parent.
func after(label string) view {
	return func(s *scene) layout.Figure { return s.taken(s.node(label), 0) }
}

// look is the task of a screen that only shows something, and asks nothing.
func look(*scene) blank { return blank{} }

// ask is a task that returns b as it is, for a question whose key is written by hand and not found by the solver.
func (b blank) ask(*scene) blank { return b }

// The options of a question that is answered yes or no.
const yes, no = "Yes", "No"

// yesOrNo returns b with the options Yes and No. The key is Yes if holds is true.
func (b blank) yesOrNo(holds bool) blank {
	b.options, b.key = []string{yes, no}, letter(1)
	if holds {
		b.key = letter(0)
	}
	return b
}

// listValues lists the values of some nodes as a sentence does: "3, 5 and 8".
func (s *scene) listValues(nodes []tree.NodeID) string {
	list := s.value(nodes[0])
	for i, id := range nodes[1:] {
		if i+2 < len(nodes) {
			list += ", " + s.value(id)
		} else {
			list += " and " + s.value(id)
		}
	}
	return list
}

// childValues lists the values of a node's children.
func (s *scene) childValues(id tree.NodeID) string {
	children := make([]tree.NodeID, s.Nodes[id].Children)
	for i := range children {
		children[i] = s.Nodes[id].Child(i)
	}
	return s.listValues(children)
}

// worth asks for a node's minimax value.
func worth(label string) task {
	return func(s *scene) blank {
		id := s.node(label)
		p, key := s.player(id), s.value(id)
		return blank{
			figure: pointing(writing(s.valuedTo(id), id, ""), id), filled: pointing(s.valuedTo(id), id),
			prompt: "What is the value of " + label + "?", key: key,
			hint: fmt.Sprintf("%s chooses at %s, and wants the %s number. The choices are worth %s.",
				p.name, label, p.best, s.childValues(id)),
			why: fmt.Sprintf("At %s, %s takes the %s of %s, so %[1]s is worth %[5]s.",
				label, p.name, p.best, s.childValues(id), key),
		}
	}
}

// bestMove asks for the best move at the root, with the values of the root's children written in.
func bestMove(s *scene) blank {
	p, move := s.player(tree.Root), solver.BestMoves(s.Tree, s.values)[0]
	return blank{
		figure: writing(allValues(s), tree.Root, ""), key: strconv.Itoa(move),
		prompt: "Which move is best for " + p.name + " at A? Give the move's number.",
		hint: fmt.Sprintf("From the left, the moves are worth %s. Find the %s, and give the number on the line to it.",
			s.childValues(tree.Root), p.best),
		why: fmt.Sprintf("The moves are worth %s. The %s is %s, so move %d is best.",
			s.childValues(tree.Root), p.best, s.value(tree.Root), move),
	}
}

// rootValue asks for the root's value. If the tree has leaves shown as ?, alpha-beta must prune them all.
func rootValue(s *scene) blank {
	key := s.value(tree.Root)
	b := blank{
		filled: allValues(s), key: key,
		prompt: "What is the minimax value of the root?", why: worth(s.Label(tree.Root))(s).why,
		hint: "Go from the leaves up. Take the highest child at each MAX node, and the lowest at each MIN node.",
	}
	if s.Symbols != nil {
		b.filled, b.why = s.wholeSearch(), s.cutReasons()+" So no ? is needed, and the root is worth "+key+"."
		b.hint = "Search from the left with α and β. Every ? turns out to be pruned."
	}
	return b
}

// among turns a task into a choice among options, under a new prompt. One option must equal the task's own key.
func among(t task, prompt string, options ...string) task {
	return func(s *scene) blank {
		b := t(s)
		b.prompt, b.options, b.key = prompt, options, letter(slices.Index(options, b.key))
		return b
	}
}

// unworked shows a task's tree with nothing written on it, as an exam does. The task's figure follows the right answer.
func unworked(t task) task {
	return func(s *scene) blank {
		b := t(s)
		b.figure, b.filled = layout.Figure{}, b.figure
		return b
	}
}
