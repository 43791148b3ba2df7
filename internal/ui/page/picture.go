package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gametree/practice"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/svg"
	"gametree/tree"
)

// Screen is the part of a request that says how wide a picture may be, in CSS pixels.
type Screen struct {
	Width float64 `json:"width"`

	touchLeaves bool // leaves will be tapped, so a sideways tree needs more height between them
}

// fit lays a figure out in the largest type that the screen allows, upright if possible. A figure that would need
// type under 9 pixels is laid out wider than the screen, and the page scrolls it.
func (s Screen) fit(f layout.Figure) (*layout.Plan, error) {
	const margins, phone, widest = 14, 480, 1600
	scales := []float64{2.4, 2, 1.7, 1.45, 1.28} // pixels for each point
	if s.Width <= phone {                        // smaller type, so that the answer box stays in view
		scales = []float64{1.9, 1.65, 1.45, 1.28}
	}
	viewport := layout.Viewport{Height: layout.Screen.Height, Zoom: 1, Touch: s.touchLeaves, Compact: s.Width > phone}
	for _, upright := range []bool{true, false} {
		for _, scale := range scales {
			viewport.UprightOnly, viewport.Width = upright, min(s.Width/scale-margins, widest)
			if plan, err := layout.Fit(f, viewport); err == nil && plan.Windows && plan.Values {
				return plan, nil
			}
		}
	}
	for viewport.Width = max(viewport.Width, 150); viewport.Width < widest; viewport.Width *= 1.15 {
		if plan, err := layout.Fit(f, viewport); err == nil && plan.Windows && plan.Values {
			return plan, nil
		}
	}
	return layout.Fit(f, viewport)
}

// pictureView is a drawn tree, and where its nodes are, for the page to lay colour and controls over.
type pictureView struct {
	SVG      string      `json:"svg"`
	Words    string      `json:"words"`
	Width    float64     `json:"width"` // in points
	Height   float64     `json:"height"`
	Sideways bool        `json:"sideways,omitempty"`
	Nodes    []nodeView  `json:"nodes"`
	Badges   []badgeView `json:"badges,omitempty"`
	Key      []keyView   `json:"key,omitempty"` // the legend of the badges

	drawnAs map[tree.NodeID]tree.NodeID // maps a node of the question's tree to its id in the figure
}

type nodeView struct {
	Label  string         `json:"label"`
	Title  string         `json:"title"`
	Words  string         `json:"words"`
	Parent tree.NodeID    `json:"parent"`
	Leaf   bool           `json:"leaf,omitempty"`
	Value  string         `json:"value,omitempty"`  // a leaf's value, as it could be typed
	Player string         `json:"player,omitempty"` // max, min or chance
	Shape  string         `json:"shape,omitempty"`  // the player's shape; empty for a game's position, drawn as a box
	State  string         `json:"state,omitempty"`  // focus, pending or picked
	Pruned bool           `json:"pruned,omitempty"`
	Best   bool           `json:"best,omitempty"`
	Glyph  layout.Box     `json:"glyph"`
	Foot   layout.Box     `json:"foot"`
	Box    layout.Box     `json:"box"`
	Edge   []layout.Point `json:"edge,omitempty"`
}

// badgeView is a ring, with a sign on it, round a node's glyph, window box or value.
type badgeView struct {
	Node tree.NodeID `json:"node"`
	Spot string      `json:"spot"`
	Sign string      `json:"sign"`
	Tone string      `json:"tone"`
}

type keyView struct {
	Sign  string `json:"sign"`
	Tone  string `json:"tone"`
	Words string `json:"words"`
}

// picture draws figure f. The layout is made for sizing, which is f or a copy with more text on it, so
// that the nodes stay still as the text is added.
func (s Screen) picture(f, sizing layout.Figure) (pictureView, error) {
	plan, err := s.fit(sizing)
	if err != nil {
		return pictureView{}, err
	}
	view := pictureView{
		Words: f.Describe(), Width: math.Ceil(plan.Width), Height: math.Ceil(plan.Height), Sideways: plan.Sideways,
		drawnAs: map[tree.NodeID]tree.NodeID{},
	}
	for id := range tree.NodeID(len(plan.Nodes)) {
		view.Nodes = append(view.Nodes, nodeOf(f, id, &plan.Nodes[id]))
		view.drawnAs[f.Origin(id)] = id
		f.Styles[id].Focus = false // the page colours the focused node itself
	}
	view.SVG = string(svg.Draw(f, plan))
	return view, nil
}

// pictures draws figures that will not change.
func (s Screen) pictures(figures ...layout.Figure) (views []pictureView, err error) {
	views = make([]pictureView, len(figures))
	for i := 0; i < len(figures) && err == nil; i++ {
		views[i], err = s.picture(figures[i], figures[i])
	}
	return views, err
}

func nodeOf(f layout.Figure, id tree.NodeID, place *layout.Place) nodeView {
	t, n, look := f.Tree, &f.Tree.Nodes[id], &f.Styles[id]
	node := nodeView{
		Label: t.Label(id), Parent: n.Parent, Leaf: n.Type == tree.Leaf, Pruned: look.Pruned, Best: look.Best,
		Glyph: place.Glyph(), Foot: place.Foot(), Box: place.Window(), Edge: place.Edge,
	}
	if node.Leaf {
		node.Value = t.LeafText(n.FirstLeaf)
		node.Title = node.Label + " = " + node.Value
	} else {
		node.Title = question.Titled(t, id)
	}
	if !node.Leaf && t.Payoffs == nil {
		node.Player = n.Type.String()
	}
	if !t.HasPositions() {
		node.Shape = node.Player
	}
	node.Words = node.Title
	for _, text := range [...]string{look.Box[0], look.Box[1], look.Value} {
		if text != "" {
			node.Words += ", " + text
		}
	}
	if look.Focus {
		node.State = "focus"
	} else if look.Pending {
		node.State = "pending"
	}
	return node
}

// addFlags adds a badge to each node that the feedback flags, and a legend for the badges.
func (p *pictureView) addFlags(flags []question.Flag) {
	looks := map[question.FlagSort]keyView{
		question.Missed: {Sign: "+", Tone: "missed"}, question.Extra: {Sign: "−", Tone: "wrong"},
		question.Faulty: {Sign: "✗", Tone: "wrong"}, question.Decisive: {Sign: "!", Tone: "picked"},
	}
	bySort := func(a, b question.Flag) int { return cmp.Compare(a.Sort, b.Sort) }
	for _, flag := range slices.SortedStableFunc(slices.Values(flags), bySort) {
		id, key := p.drawnAs[flag.Node], looks[flag.Sort]
		key.Words = flag.Sort.Meaning()
		if !slices.ContainsFunc(p.Badges, func(b badgeView) bool { return b.Node == id }) {
			p.Badges = append(p.Badges, badgeView{id, "glyph", key.Sign, key.Tone})
			p.Key = slices.Compact(append(p.Key, key))
		}
	}
}

// addSlips adds a badge to the window, value or node where each slip was made.
func (p *pictureView) addSlips(slips []question.Slip) {
	spots := [...]string{question.WindowSlip: "box", question.ValueSlip: "foot", question.CutSlip: "glyph"}
	var sorts []string
	for _, slip := range slips {
		p.Badges = append(p.Badges, badgeView{slip.Node, spots[slip.What], "✗", "wrong"})
		sorts = append(sorts, slip.What.String())
	}
	slices.Sort(sorts)
	p.Key = []keyView{{"✗", "wrong", "a slip in the " + strings.Join(slices.Compact(sorts), " or the ")}}
}

// workPicture draws a part's tree with the student's crosses, picks and notes. Unless the exercise has ended, the tree
// has an empty box wherever a value or a window is asked for.
func (s Screen) workPicture(w *practice.Work, ended bool) (pictureView, error) {
	f, sizing := w.Figure(), w.Figure()
	if !ended && w.Editable {
		reserveBlanks(f, sizing, w.Board)
		s.touchLeaves = w.Picks() || w.Item.Kind.Traits().Topic&question.AboutPruning != 0
	}
	view, err := s.picture(f, sizing)
	if err != nil {
		return view, err
	}
	for i, id := range w.Picked {
		badge := badgeView{Node: id, Spot: "glyph", Tone: "picked"}
		if w.Control == question.NodeSteps {
			badge.Sign = strconv.Itoa(i + 1)
			view.Nodes[id].Words += fmt.Sprint(", number ", i+1)
		}
		view.Nodes[id].Best = w.Control == question.PathPicks
		view.Nodes[id].State, view.Badges = "picked", append(view.Badges, badge)
	}
	return view, nil
}

// reserveBlanks adds empty boxes to figure f where answers are asked for. It adds them to sizing, the copy that is laid
// out, wherever the student may write, so that the nodes stay still as the tree is filled in.
func reserveBlanks(f, sizing layout.Figure, board practice.Board) {
	const blankHolds = 4 // characters
	windows := board.Control == question.TraceBoxes || slices.ContainsFunc(f.Styles, hasBox)
	for _, id := range board.Item.Tree.Inner {
		look, kept := &f.Styles[id], &sizing.Styles[id]
		if utf8.RuneCountInString(look.Value) <= blankHolds {
			kept.Blank |= layout.AtValue
		}
		if look.Value == "" && !look.Pruned && board.IsAnswer(id, practice.Value) {
			look.Blank |= layout.AtValue
		}
		asked := board.IsAnswer(id, practice.Alpha)
		longest := max(utf8.RuneCountInString(look.Box[0]), utf8.RuneCountInString(look.Box[1]))
		if (windows || asked) && longest <= blankHolds+len("a=") {
			kept.Blank |= layout.AtBox
		}
		if asked && !hasBox(*look) && !look.Pruned {
			look.Blank |= layout.AtBox
		}
	}
}

func hasBox(look layout.NodeStyle) bool { return look.Box[0] != "" }
