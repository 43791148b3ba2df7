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

// Solved draws a solved tree, with a line on its marks.
func (s Screen) Solved(tr *solver.Trace) {
	s.Tree(layout.Solved(tr))
	if len(tr.Tree.Leaves) <= MaxLeaves {
		s.Line(s.Paint(Dim, "✕ pruned   * best path   ≤ ≥ only a bound"))
	}
}

// Step prints one numbered step, indented by its depth.
func (s Screen) Step(tr *solver.Trace, number int, step solver.Step) {
	depth := min(int(tr.Tree.Nodes[step.Node].Depth), 10)
	s.Hang(fmt.Sprintf("%3d. %s", number, strings.Repeat("  ", depth)), tr.Narrate(step))
}
