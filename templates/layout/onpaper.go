package layout

import (
	"slices"
	"strings"

	"gametree/question"
	"gametree/tree"
)

// This file has the rules and answer boxes of a question, which packages pdf and export both show.

// RulesOf returns the sentences that state the rules of a question's game and of its search. If p has no tree, the
// rules are those of figures, the question's captioned trees. Rules that differ between figures follow their captions.
func RulesOf(p question.Problem, figures []*tree.Tree) (game, search string) {
	if p.Tree != nil || len(figures) == 0 {
		return p.GameRules(), p.SearchRules()
	}
	state := func(rules func(question.Problem) string) string {
		var stated, captioned []string
		for i, figure := range figures {
			stated = append(stated, rules(question.Problem{Tree: figure, Rules: p.Rules}))
			if stated[i] != "" {
				captioned = append(captioned, question.FigureCaption(i)+": "+stated[i])
			}
		}
		if len(slices.Compact(stated)) == 1 {
			return stated[0]
		}
		return strings.Join(captioned, " ")
	}
	return state(question.Problem.GameRules), state(question.Problem.SearchRules)
}

// WithBlanks returns a question's figure with boxes to write in at its nodes. prompts has, by the item's index, the
// prompt for each item that is answered in those boxes. No two items share a box. If no item is answered so, or the
// boxes do not fit on a page, the figure is plain and prompts is nil.
func WithBlanks(q *question.Posed) (f Figure, prompts map[int]string) {
	f, prompts = Plain(q.Tree), map[int]string{}
	claim := func(control question.Control, spots Spot, instruction string) {
		for i := range q.Items {
			it := &q.Items[i]
			if it.Control() != control || it.OnOtherTree(q.Problem) {
				continue
			}
			nodes := q.Tree.Inner
			if control == question.WindowBox {
				nodes = []tree.NodeID{it.Target.Node}
			}
			if f.LeaveBlank(nodes, spots) {
				prompts[i] = it.Ask() + " " + instruction
			}
		}
	}
	claim(question.TraceBoxes, AtBox|AtValue,
		"Use the double box for α and β and the single one for the value, and cross out branches.")
	claim(question.ValueBoxes, AtValue, "Write each value in the box at its node.")
	claim(question.WindowBox, AtBox, "Write them in the box at that node.")
	if len(prompts) == 0 {
		return f, nil
	}
	if plan, err := Fit(f, Page); err != nil || !plan.Windows {
		return Plain(q.Tree), nil
	}
	return f, prompts
}
