package web

import (
	"context"
	"math"
	"slices"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/svg"
	"gametree/tree"
)

// screen is the part of a request that says how wide a picture may be, in CSS pixels.
type screen struct {
	Width float64 `json:"width"`
}

// The pixels for each point of a figure: the smallest type is 11 pixels high, or 9 where that is what it takes to fit.
const usualScale, leastScale = 1.55, 1.28

// fit lays out the first of the figures that fits the screen, with its windows if it
// must have them. If none does, the first gets more room, and the page scrolls it.
func (s screen) fit(windows bool, figures []layout.Figure) (plan *layout.Plan, scale float64, err error) {
	room := layout.Screen
	room.Zoom, room.Touch = 1.45, true
	for _, f := range figures {
		for _, scale = range []float64{usualScale, leastScale} {
			room.Width = min(s.Width/scale, layout.Screen.Width)
			if plan, err = layout.Fit(f, room); err == nil && (plan.Windows || !windows && scale == leastScale) {
				return plan, scale, nil
			}
		}
	}
	for room.Width = max(room.Width, 150); room.Width < layout.Screen.Width; room.Width *= 1.15 {
		if plan, err = layout.Fit(figures[0], room); err == nil && plan.Windows {
			return plan, leastScale, nil
		}
	}
	plan, err = layout.Fit(figures[0], layout.Screen)
	return plan, leastScale, err
}

// pictureView is a drawn tree, and where its nodes are, for the page to lay its controls over.
type pictureView struct {
	SVG      string     `json:"svg"`
	Words    string     `json:"words"`
	Width    float64    `json:"width"` // in the SVG's units
	Height   float64    `json:"height"`
	Scale    float64    `json:"scale"` // pixels for each unit
	Sideways bool       `json:"sideways"`
	Nodes    []nodeView `json:"nodes"`
}

type nodeView struct {
	Label  string         `json:"label"`
	Value  string         `json:"value,omitempty"` // what a leaf shows
	Leaves [2]tree.LeafID `json:"leaves"`          // the first and last below it, from 0
	Glyph  layout.Box     `json:"glyph"`
	Foot   layout.Box     `json:"foot"`
	Edge   []layout.Point `json:"edge"`
	Flag   string         `json:"flag,omitempty"` // what feedback says of the node
}

// picture draws a figure, by a plan that is fitted to one of the rooms: the same figure, or one with more on it.
func (s screen) picture(f layout.Figure, windows bool, rooms ...layout.Figure) (pictureView, error) {
	plan, scale, err := s.fit(windows, rooms)
	if err != nil {
		return pictureView{}, err
	}
	view := pictureView{string(svg.Draw(f, plan)), f.Describe(), math.Ceil(plan.Width), math.Ceil(plan.Height), scale, plan.Sideways, nil}
	for id := range plan.Nodes {
		n, place := &f.Tree.Nodes[id], &plan.Nodes[id]
		node := nodeView{Label: f.Tree.Label(tree.NodeID(id)), Leaves: [2]tree.LeafID{n.FirstLeaf, n.LastLeaf()}, Glyph: place.Glyph(), Foot: place.Foot(), Edge: place.Edge}
		if n.Type == tree.Leaf {
			node.Value = f.Tree.LeafText(n.FirstLeaf)
		}
		view.Nodes = append(view.Nodes, node)
	}
	return view, nil
}

// itemView is a question for the page. It is made from an Item, which has no key.
type itemView struct {
	ID       question.ID `json:"id"`
	About    string      `json:"about"`
	Rules    string      `json:"rules"`
	Prompt   string      `json:"prompt"`
	Form     string      `json:"form"`
	Options  []string    `json:"options"`
	Example  string      `json:"example"`
	Workable bool        `json:"workable"` // the tree can be marked
	// Fills says what the marks on the tree put into the answer: "leaves", "options", "values", "root", or nothing.
	Fills   string      `json:"fills"`
	Picture pictureView `json:"picture"`
}

func (s screen) item(it *question.Item, workable bool) (itemView, error) {
	view := itemView{
		ID: it.ID, About: it.Form.Display() + " · " + it.Marks.Display() + " · " + it.Difficulty.String(), Rules: it.DescribeRules(),
		Prompt: it.Prompt, Form: it.Form.String(), Options: []string{}, Example: it.Example(),
		Fills: map[question.AnswerType]string{
			question.LeavesType: "leaves", question.NodeValuesType: "values", question.ValueType: "root", question.EstimateType: "root",
		}[it.Expects()],
	}
	for _, option := range it.Options {
		view.Options = append(view.Options, option.Display())
	}
	if it.Form == question.MSQ && it.Kind.Traits().Answer == question.LeavesType {
		view.Fills = "options"
	}
	// A tree to work on has a box at each node, unless the screen is too narrow and the answer can do without.
	plain, boxed := layout.Plain(it.Tree), layout.Plain(it.Tree)
	for _, id := range it.Tree.Inner {
		boxed.Looks[id].Value = "−00"
	}
	rooms := []layout.Figure{boxed, plain}
	if view.Workable = workable && it.Kind.Traits().Material != question.Outline; !view.Workable {
		rooms = rooms[1:]
	} else if it.Expects() == question.NodeValuesType {
		rooms = rooms[:1]
	}
	var err error
	view.Picture, err = s.picture(plain, false, rooms...)
	return view, err
}

// resultView is a marked answer with its solution.
type resultView struct {
	Item     itemView      `json:"item"` // with the solved picture
	Status   grader.Status `json:"status"`
	Score    string        `json:"score"`
	Yours    string        `json:"yours"`
	Right    string        `json:"right"`
	Feedback []string      `json:"feedback"`
	Legend   string        `json:"legend"`
	Steps    []string      `json:"steps"`
	Explore  *exploreQuery `json:"explore"` // the search, at the step where the mistake sets in
}

func (s screen) result(r *grader.Result) (resultView, error) {
	q := r.Question
	solution := q.Kind.Explain(q.Problem)
	view := resultView{
		Status: r.Status, Score: r.Score.Display() + " of " + r.Max().Display(), Yours: r.Shown(), Right: q.ShowKey(),
		Feedback: append([]string{}, r.Feedback()...), Steps: []string{},
	}
	var err error
	if view.Item, err = s.item(&q.Item, false); err != nil || solution.Trace == nil {
		return view, err
	}
	figure := layout.Solution(q.Tree, solution.Trace)
	if view.Item.Picture, err = s.picture(figure, false, figure); err != nil {
		return view, err
	}
	for _, line := range solution.Steps() {
		view.Steps = append(view.Steps, line.Text)
	}
	departure, departs := r.Departure()
	view.Legend = solution.Caption + " " + layout.LegendFor(solution.Trace)
	view.Explore = &exploreQuery{Tree: solution.Trace.Tree.String(), Root: q.Tree.Top.String(), Order: q.Rules.Order.String(), Cutoff: q.Rules.Cutoff.String(), Step: departure.Step}
	nodes := view.Item.Picture.Nodes
	if departs {
		nodes[departure.Node].Flag = "parts"
	}
	if r.Status.Missed() {
		flagDifferences(r, nodes)
	}
	return view, nil
}

// flagDifferences marks the leaves and nodes on which a wrong answer differs from the right one.
func flagDifferences(r *grader.Result, nodes []nodeView) {
	q := r.Question
	given, right := grader.Named(&q.Item, r.Answer), grader.Named(&q.Item, q.Key[0])
	for leaf := range given.Differences(right).All() {
		if nodes[q.Tree.Leaves[leaf]].Flag = "extra"; right.Has(leaf) {
			nodes[q.Tree.Leaves[leaf]].Flag = "missed"
		}
	}
	values, _ := r.Answer.(question.NodeValues)
	rightValues, _ := q.Key[0].(question.NodeValues)
	for i, value := range rightValues {
		if !slices.Contains(values, value) {
			nodes[q.Tree.Inner[i]].Flag = "wrong"
		}
	}
}

type kindView struct {
	Name    string `json:"name"`
	Default bool   `json:"default"`
}

// choices lists the kinds, for the page's menus.
func (*server) choices(context.Context, struct{}) ([]kindView, error) {
	var kinds []kindView
	for _, kind := range question.Kinds() {
		kinds = append(kinds, kindView{kind.Traits().Name, kind.Traits().Default})
	}
	return kinds, nil
}
