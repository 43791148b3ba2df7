package solver

import (
	"fmt"

	"gametree/tree"
)

// This file has the sentences that state alpha-beta's rules and tell its steps. They take their numbers as fractions,
// so that Star1 can use the same sentences at its MAX and MIN nodes.

func (alphaBeta) describe(r Rules, top tree.Type) string {
	return fmt.Sprintf("%s moves first. Children are searched %s. %s",
		top.Display(), r.Order.Display(), r.describePruning())
}

// describePruning states the conventions of any search that carries α and β.
func (r Rules) describePruning() string {
	told := fmt.Sprintf("The search starts with %s, and passes both bounds all the way down. "+
		"A node stops as soon as α %s β. %s", r.Start().Named(), r.Cutoff.Sign(), returnsWords[r.Returns].sentence)
	if r.WindowsAt == OnExit {
		told += " Give a node's α and β as it is left: every child that it searches updates them, " +
			"even one that causes a cutoff."
	}
	if r.Bounds.Given() {
		told = "Every leaf is known to lie from " + r.Bounds.Display() + ". " + told
	}
	if r.Bounds.Given() && r.Search == AlphaBeta {
		edge := [...]string{OnEqual: ", or on its edge", Strictly: ""}[r.Cutoff]
		told += " Any chance node stops when all that it could still be worth lies outside its window" + edge +
			", and gives each child the narrowest window that follows (Star1)."
	}
	return told
}

func (alphaBeta) brief(r Rules, top tree.Type) string {
	brief := fmt.Sprintf("%s first, %s, cut when α %s β", top.Display(), r.Order.Display(), r.Cutoff.Sign())
	brief += returnsWords[r.Returns].brief
	if r.WindowsAt == OnExit {
		brief += ", α and β as a node is left"
	}
	if r.Window.Given() {
		brief += ", window " + r.Start().Display()
	}
	if r.Bounds.Given() {
		brief += ", leaves from " + r.Bounds.Display()
	}
	return brief
}

// marksLegend is the part of a legend that holds for every search that prunes.
const marksLegend = "≤ or ≥ marks a value that is only a bound. " +
	"Dashed branches, from a cross onwards, are pruned. The thick line is the best path."

// Legend explains the figure of an alpha-beta search.
const Legend = "The box at each node has α and β " + asPassedIn + ", and the bold number is its value; " + marksLegend

// asPassedIn is the part of Legend that holds only for windows on entry.
const asPassedIn = "as passed in"

const stepLegend = "The box at each node has its latest α and β, and the bold number is its value; " + marksLegend

func (alphaBeta) box(tr *Trace, id tree.NodeID) Box {
	if !tr.Visits[id].Entered {
		return Box{}
	} else if tr.Rules.WindowsAt == OnExit {
		return tr.LeftWith(id)[0].fractions().box()
	}
	return tr.exact(id).in.box()
}

func (alphaBeta) marks(tr *Trace, s Step) []Mark {
	switch s.Action {
	case Enter:
		return []Mark{{Node: s.Node, Box: tr.exact(s.Node).in.box()}}
	case Finish:
		return tr.valueMarks(s)
	default:
		return append(tr.valueMarks(s), Mark{Node: s.Node, Box: tr.exact(s.Child).after.box()})
	}
}

func (alphaBeta) results(tr *Trace) [][2]string {
	cutoffs := fmt.Sprintf("%d α (at MIN nodes), %d β (at MAX nodes)", tr.Cutoffs.Alpha, tr.Cutoffs.Beta)
	if tr.Tree.HasChance {
		cutoffs += fmt.Sprintf(", %d at chance nodes", tr.Cutoffs.Chance)
	}
	return [][2]string{{"Cutoffs", cutoffs}}
}

func (alphaBeta) narrate(tr *Trace, s Step) string {
	switch s.Action {
	case Enter:
		return tr.entering(s.Node) + "."
	case Cut:
		return thenInSymbols(tr.CutReason(s.Child), tr.cutoff(s))
	case Finish:
		return tr.result("the value of the tree")
	default:
		now := tr.exact(s.Child).after.named()
		return tr.taking(s) + "; " + tr.boundChange(s, s) + ". Now " + now + "." + tr.noteOnLastChild(s)
	}
}

func (alphaBeta) working(tr *Trace) []Line {
	var lines []Line
	for i := 0; i < len(tr.steps); i++ {
		s := tr.steps[i]
		var text string
		switch s.Action {
		case Enter:
			text = tr.labelAndType(s.Node) + " enters with " + s.Window.Display() + "."
		case Take:
			text = tr.taking(s)
			for ; tr.Reads(s) && tr.Reads(tr.steps[i+1]); i++ { // the leaves that a node reads in a row share a sentence
				text += ", " + tr.leafRead(tr.steps[i+1].Child)
			}
			text += "; " + tr.boundChange(s, tr.steps[i]) + "." + tr.noteOnLastChild(tr.steps[i])
		case Cut: // only the test on α and β: CutReasons gives the reason in words
			text = tr.cutoff(s)
		default:
			text = tr.Narrate(s)
		}
		lines = tr.appendSentence(lines, s, text)
	}
	return lines
}

func (tr *Trace) entering(id tree.NodeID) string {
	return "Enter " + tr.labelAndType(id) + " with " + tr.exact(id).in.named()
}

// taking says which leaf a step reads, or what a child returns, with a warning if that is only a bound.
func (tr *Trace) taking(s Step) string {
	switch {
	case tr.Reads(s):
		return tr.Tree.Label(s.Node) + " reads " + tr.leafRead(s.Child)
	case tr.Visits[s.Child].Bound == Exactly:
		return tr.returning(s.Child)
	}
	return tr.returning(s.Child) + " (a bound: its value is " + tr.Shown(s.Child) + ")"
}

// returning says what an inner node returns, as in "B returns 3", and why if that is not its best child's value.
func (tr *Trace) returning(id tree.NodeID) string {
	visit, name, value := tr.exact(id), tr.Tree.Label(id), tr.returned(id)
	if visit.best.compare(value) == 0 {
		return name + " returns " + value.display()
	}
	best := "'s best is "
	if tr.Tree.Nodes[id].Type == tree.Chance {
		best = " has "
	}
	return name + best + visit.best.display() + ", outside its window " + visit.in.display() +
		", so it returns " + value.display()
}

// boundChange says how a node's steps from first to last changed its α (MAX) or β (MIN), as in "B's β becomes 3".
func (tr *Trace) boundChange(first, last Step) string {
	before, after := tr.exact(first.Child).in, tr.exact(last.Child).after
	if tr.Tree.Nodes[first.Node].Type == tree.Min {
		return tr.Tree.Label(first.Node) + "'s β" + change(before.high, after.high)
	}
	return tr.Tree.Label(first.Node) + "'s α" + change(before.low, after.low)
}

func change(old, now rational) string {
	if old.compare(now) == 0 {
		return " stays " + now.display()
	}
	return " becomes " + now.display()
}

// cutoffTest spells the cutoff test at a child's parent, just after that child, as in "α = 3 ≥ β = 2".
func (tr *Trace) cutoffTest(child tree.NodeID) string {
	w := tr.exact(child).after
	return "α = " + w.low.display() + " " + tr.Rules.Cutoff.Sign() + " β = " + w.high.display()
}

func (tr *Trace) noteOnLastChild(s Step) string {
	if w := tr.exact(s.Child).after; tr.Visits[s.Child].Cuts || !tr.Rules.Cutoff.reaches(w.low, w.high) {
		return ""
	}
	return " " + tr.cutoffTest(s.Child) + ", but " + tr.Tree.Label(s.Node) + " has nothing left to skip."
}

func (tr *Trace) stops(s Step) string {
	return ", so " + tr.Tree.Label(s.Node) + " stops: " + tr.arePruned(tr.Skipped(s.Child))
}

func (tr *Trace) cutoff(s Step) string {
	name := [...]string{tree.Max: "β", tree.Min: "α"}[tr.Tree.Nodes[s.Node].Type]
	return tr.cutoffTest(s.Child) + tr.stops(s) + " (" + name + "-cutoff)."
}

// result returns the last sentence of a search: what the root returns, and whether that is exact or only a bound. value
// is the sentence's phrase for the root's value, such as "the value of the tree".
func (tr *Trace) result(value string) string {
	told, failure := tr.returning(tree.Root), tr.windowFailure()
	switch bound := tr.Visits[tree.Root].Bound; {
	case bound != Exactly:
		return fmt.Sprintf("%s. The search fails %s: it shows only that %s is %s.",
			told, [...]string{AtMost: "low", AtLeast: "high"}[bound], value, tr.Shown(tree.Root))
	case failure != "":
		return fmt.Sprintf("%s. The search %s, but the leaves that it read happen to prove that this is %s.%s",
			told, failure, value, tr.bestMoves())
	}
	return told + ", " + value + "." + tr.bestMoves()
}

// windowFailure returns "fails low" or "fails high" if the root's result is not inside Rules.Window, and else "".
func (tr *Trace) windowFailure() string {
	alpha, beta := tr.Rules.Window.Ends()
	switch value := tr.returned(tree.Root); {
	case tr.Unpruned():
	case alpha.Finite() && value.compare(rationalValue(alpha)) <= 0:
		return "fails low"
	case beta.Finite() && value.compare(rationalValue(beta)) >= 0:
		return "fails high"
	}
	return ""
}
