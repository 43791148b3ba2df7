package terminal

import (
	"fmt"
	"strings"

	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// Results returns a search's results as labelled lines.
func Results(tr *solver.Trace) [][2]string {
	value := tr.Shown(tree.Root)
	if strings.Contains(value, "/") {
		value += " ≈ " + strings.Replace(tr.Value().FloatString(2), "-", "−", 1)
	}
	results := [][2]string{{"Value", value}}
	if len(tr.BestMoves) == 1 {
		results = append(results, [2]string{"Best move", solver.ListMoves(tr.BestMoves)})
	} else if len(tr.BestMoves) > 1 {
		results = append(results, [2]string{"Best moves", solver.ListMoves(tr.BestMoves)})
	}
	results = append(results, [2]string{"Pruned", tree.ListLeaves(tr.Pruned)},
		[2]string{"Leaves read", fmt.Sprintf("%d, against %d for plain minimax", len(tr.Evaluated), len(tr.Tree.Leaves))})
	if tr.Exact == nil {
		results = append(results, [2]string{"Cutoffs", fmt.Sprintf("%d α (at MIN nodes), %d β (at MAX nodes)", tr.Cutoffs.Alpha, tr.Cutoffs.Beta)})
	}
	return append(results, [2]string{"Rules", tr.Rules.Brief(tr.Tree.Top)})
}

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
	for _, result := range Results(tr) {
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
