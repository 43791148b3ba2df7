package layout

import (
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// Table is rows of text cells, with a heading for each column.
type Table struct {
	Heads []string
	Rows  [][]string
}

// TableOf returns an alpha-beta or minimax search as a key gives it: a row for each inner node that the search
// entered. It returns nil for no trace, and for any other search, whose steps hold more than these columns can: a
// queue, a sorting pass, negated values or probabilities.
func TableOf(tr *solver.Trace) *Table {
	if tr == nil || tr.Rules.Search != solver.AlphaBeta || tr.Tree.HasChance {
		return nil
	}
	if tr.Windowed() {
		return alphaBetaTable(tr)
	}
	return minimaxTable(tr)
}

func nodeCell(t *tree.Tree, id tree.NodeID) string {
	return t.Label(id) + " (" + t.Nodes[id].Type.Display() + ")"
}

// alphaBetaTable lists the inner nodes in the order in which the search entered them, indented by their depth. It gives
// α and β on entry to the node or on exit from it, as Rules.WindowsAt says.
func alphaBetaTable(tr *solver.Trace) *Table {
	const leavesColumn, cutColumn = 2, 4
	t, cutHead := tr.Tree, "Cut (α "+tr.Rules.Cutoff.Sign()+" β): pruned"
	windowHead := [...]string{solver.OnEntry: "α, β in", solver.OnExit: "α, β out"}[tr.Rules.WindowsAt]
	table := &Table{Heads: []string{"Node", windowHead, "Leaves read", "Result", cutHead}}
	cellsOf := make([][]string, len(t.Nodes))
	for step := range tr.Steps() {
		cells, alpha, beta := cellsOf[step.Node], step.Window.Alpha, step.Window.Beta
		switch {
		case step.Action == solver.Enter:
			name := strings.Repeat("  ", int(t.Nodes[step.Node].Depth)) + nodeCell(t, step.Node)
			window, _ := tr.WindowAt(step.Node, tr.Rules.WindowsAt)
			cellsOf[step.Node] = []string{name, windowCell(window), "", resultCell(tr, step.Node), ""}
			table.Rows = append(table.Rows, cellsOf[step.Node])
		case tr.Reads(step):
			cells[leavesColumn] = strings.TrimPrefix(cells[leavesColumn]+", "+t.Label(step.Child), ", ")
		case step.Action == solver.Cut:
			test := alpha.Display() + " " + tr.Rules.Cutoff.Sign() + " " + beta.Display()
			cells[cutColumn] = test + ": " + t.ListLeaves(tr.Skipped(step.Child))
		}
	}
	return table
}

func windowCell(w solver.Window) string { return w.Alpha.Display() + ", " + w.Beta.Display() }

// resultCell returns the value that a node returned, and its best child's value too if that differs, as in fail-hard.
func resultCell(tr *solver.Trace, id tree.NodeID) string {
	if visit := &tr.Visits[id]; visit.Best != visit.Returned {
		return tr.Shown(id) + " (best child " + visit.Best.Display() + ")"
	}
	return tr.Shown(id)
}

// minimaxTable lists the nodes in the order in which their values become known: each node after its children.
func minimaxTable(tr *solver.Trace) *Table {
	t := tr.Tree
	table := &Table{Heads: []string{"Node", "Children's values", "Result"}}
	values := make([][]string, len(t.Nodes))
	for step := range tr.Steps() {
		done := step.Subject()
		switch {
		case tr.Reads(step):
			values[step.Node] = append(values[step.Node], t.LeafText(t.Nodes[done].FirstLeaf))
			continue
		case step.Action == solver.Take:
			values[step.Node] = append(values[step.Node], tr.Shown(done))
		case step.Action != solver.Finish:
			continue
		}
		cells := []string{nodeCell(t, done), strings.Join(values[done], ", "), tr.Shown(done)}
		table.Rows = append(table.Rows, cells)
	}
	return table
}
