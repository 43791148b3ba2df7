package terminal

import (
	"fmt"
	"strings"

	"gametree/solver"
	"gametree/templates/layout"
)

// Search prints a solved tree, its steps if they are wanted, and its results.
func (s Screen) Search(tr *solver.Trace, steps bool) {
	s.Solved(tr)
	if steps {
		s.Line("")
		number := 0
		for step := range tr.Steps() {
			number++
			s.Step(tr, number, step)
		}
	}
	s.Line("")
	for _, result := range tr.Results() {
		s.Hang(s.Paint(Bold, pad(result[0]+":", 13)), result[1])
	}
}

// Solved draws a solved tree, and a line that explains the tree's symbols.
func (s Screen) Solved(tr *solver.Trace) {
	if len(tr.Tree.Leaves) > MaxLeaves {
		s.Tree(layout.Figure{Tree: tr.Tree}) // which says that it is too large to draw
		return
	}
	s.Tree(layout.Solved(tr))
	legend := "✕ pruned   * best path   ≤ ≥ only a bound"
	if tr.Unpruned() {
		legend = "* best path"
	}
	s.Line(s.Paint(Dim, legend))
}

// Step prints one numbered step, indented by its node's depth. In a search with a queue, such as SSS*, a step is not
// indented, and a second line shows the queue.
func (s Screen) Step(tr *solver.Trace, number int, step solver.Step) {
	lead, aside := fmt.Sprintf("%3d. ", number), tr.Aside(step)
	if aside == nil {
		depth := min(int(tr.Tree.Nodes[step.Node].Depth), 10)
		s.Hang(lead+strings.Repeat("  ", depth), tr.Caption(step))
		return
	}
	s.Hang(lead, tr.Caption(step))
	s.Hang(strings.Repeat(" ", len(lead))+s.Paint(Dim, aside[0]+": "), strings.Join(aside[1:], " "))
}
