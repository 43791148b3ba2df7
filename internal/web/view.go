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

// pixelsPerPoint makes the smallest type about 11 pixels high.
const pixelsPerPoint = 1.55

// fit lays a figure out for the screen. One that cannot fit gets more room, and the page scrolls it.
func (s screen) fit(f layout.Figure) (*layout.Plan, error) {
	room := layout.Screen
	room.Width, room.Zoom = min(max(s.Width/pixelsPerPoint, 150), room.Width), 1.45
	for ; room.Width < layout.Screen.Width; room.Width *= 1.25 {
		if plan, err := layout.Fit(f, room); err == nil && plan.Windows {
			return plan, nil
		}
	}
	return layout.Fit(f, layout.Screen)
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

// picture draws a figure, by a plan that is fitted to room: the same figure, or one with more on it.
func (s screen) picture(f, room layout.Figure) (pictureView, error) {
	plan, err := s.fit(room)
	if err != nil {
		return pictureView{}, err
	}
	view := pictureView{string(svg.Draw(f, plan)), f.Describe(), math.Ceil(plan.Width), math.Ceil(plan.Height), pixelsPerPoint, plan.Sideways, nil}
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
	ID      question.ID `json:"id"`
	About   string      `json:"about"`
	Rules   string      `json:"rules"`
	Prompt  string      `json:"prompt"`
	Form    string      `json:"form"`
	Options []string    `json:"options"`
	Example string      `json:"example"`
	// Fills says what the marks on the tree put into the answer: "leaves", "values", "root", or nothing.
	Fills   string      `json:"fills"`
	Picture pictureView `json:"picture"`
}

func (s screen) item(it *question.Item, workable bool) (itemView, error) {
	view := itemView{
		ID: it.ID, About: it.Form.Display() + " · " + it.Marks.Display() + " · " + it.Difficulty.String(), Rules: it.Rules.Describe(it.Tree.Top),
		Prompt: it.Prompt, Form: it.Form.String(), Options: []string{}, Example: it.Example(),
		Fills: map[question.AnswerType]string{
			question.LeavesType: "leaves", question.NodeValuesType: "values", question.ValueType: "root", question.EstimateType: "root",
		}[it.Expects()],
	}
	for _, option := range it.Options {
		view.Options = append(view.Options, option.Display())
	}
	room := layout.Plain(it.Tree)
	for _, id := range it.Tree.Inner {
		if workable {
			room.Looks[id].Value = "−000" // the space for a box to type in
		}
	}
	var err error
	view.Picture, err = s.picture(layout.Plain(it.Tree), room)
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
	figure := layout.Solved(solution.Trace)
	if view.Item.Picture, err = s.picture(figure, figure); err != nil {
		return view, err
	}
	for _, line := range solution.Steps() {
		view.Steps = append(view.Steps, line.Text)
	}
	departure, departs := r.Departure()
	view.Legend = solution.Caption + " " + layout.Legend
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
	given, right := r.Named(), (&grader.Result{Question: q, Answer: q.Key[0]}).Named()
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
