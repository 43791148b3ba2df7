package desk

import (
	"fmt"

	"gametree/gradebook"
	"gametree/question"
	"gametree/solver"
)

// answeredView is one question, with what the class answered.
type answeredView struct {
	Label   question.Label  `json:"label"`
	Edition int             `json:"edition"`
	Trees   []responsesView `json:"trees"`           // ordered by how many students had each tree, most first
	Rules   []ruleView      `json:"rules,omitempty"` // other rules whose answer the teacher can accept too
	Rulings []rulingView    `json:"rulings,omitempty"`
}

// responsesView is the answers of the students who had one tree.
type responsesView struct {
	Part    partView             `json:"part"`
	Solved  *solvedView          `json:"solved,omitempty"` // nil after the first few trees
	Answers []gradebook.Response `json:"answers"`
}

// ruleView is one value of one search rule, such as cutoff and gt.
type ruleView struct {
	Name    string `json:"name"`
	Setting string `json:"setting"`
	Title   string `json:"title"`
}

func viewQuestion(c *gradebook.Class, label question.Label) (*answeredView, error) {
	const mostDrawn = 8
	all := c.Responses(label)
	if len(all) == 0 {
		return nil, fmt.Errorf("no paper that has been marked has a question %s", label)
	}
	view := &answeredView{Label: label, Edition: c.Edition.Number, Rulings: viewRulings(c, c.RulingsOn(label))}
	for i, responses := range all {
		tree := responsesView{Part: viewPartAlone(responses.Paper, responses.Label), Answers: responses.Answers}
		tree.Part.Rubric = viewRubric(responses.Rubric)
		if i < mostDrawn {
			tree.Solved = viewSolved(responses.Part)
		}
		view.Trees = append(view.Trees, tree)
	}
	if all[0].Part.Solved() {
		view.Rules = otherRules(all[0].Part.Rules)
	}
	return view, nil
}

// otherRules lists each single change of a rule, other than the search, that a teacher could accept for a question.
func otherRules(rules solver.Rules) (views []ruleView) {
	for _, rule := range solver.AllRules() {
		for i, setting := range rule.Choices {
			other := rules
			if rule.Set(&other, setting) == nil && other != rules && other.Search == rules.Search {
				views = append(views, ruleView{rule.Name, setting, rule.Title + ": " + rule.Titles[i]})
			}
		}
	}
	return views
}
