package page

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
	"gametree/tree/notation"
)

// stepView is one moment of a search.
type stepView struct {
	Picture   pictureView `json:"picture,omitzero"` // empty if a shape must be chosen first
	Focus     tree.NodeID `json:"focus"`
	Step      int         `json:"step"` // from 1; 0 is before the search starts
	Steps     int         `json:"steps"`
	Narration string      `json:"narration"`
	Aside     []string    `json:"aside,omitempty"`
	Count     string      `json:"count"`
	Legend    string      `json:"legend"`
	Note      string      `json:"note,omitempty"`
	Explore   Choice      `json:"explore,omitempty"`
	Shapes    []shapeView `json:"shapes,omitempty"` // the trees that a list of leaves with no brackets could mean

	// These describe the whole search, and are set only if the request has Whole.
	Title   string      `json:"title,omitempty"`
	Results [][2]string `json:"results,omitempty"`
	List    []string    `json:"list,omitempty"`
}

// stepChoice says which step of a search to show.
type stepChoice struct {
	Step  int  `json:"step"`
	Whole bool `json:"whole"` // also send the search's title, its results and every step's caption
}

func (s Screen) stepOf(tr *solver.Trace, wanted stepChoice) (view stepView, err error) {
	steps := slices.Collect(tr.Steps())
	view = stepView{Step: min(max(wanted.Step, 0), len(steps)), Steps: len(steps), Legend: tr.StepLegend()}
	figure := layout.After(tr, steps[:view.Step])
	view.Narration = tr.Title() + " has not started. Step forward to begin."
	if view.Step > 0 {
		view.Narration, view.Aside = tr.Caption(steps[view.Step-1]), figure.Aside
	} else {
		clear(figure.Styles)
	}
	focus := slices.IndexFunc(figure.Styles, func(style layout.NodeStyle) bool { return style.Focus })
	view.Focus = tree.NodeID(max(0, focus))
	view.Count = fmt.Sprintf("Leaves read: %d of %d.", tr.LeavesRead(steps[:view.Step]), len(tr.Tree.Leaves))
	if wanted.Whole {
		view.Title, view.Results = tr.Title(), tr.Results()
		for _, step := range steps {
			view.List = append(view.List, tr.Caption(step))
		}
	}
	view.Picture, err = s.picture(figure, layout.After(tr, steps))
	return view, err
}

// solutionStep returns the requested step of the search in a part's solution. It fails until the exercise has ended.
func (tab tabExercise) solutionStep() (stepView, error) {
	part := tab.Part(tab.at)
	solution := part.Explain()
	if tab.Ended == 0 || solution.Trace == nil {
		return stepView{}, errors.New("that question has no search to show yet")
	}
	view, err := tab.request.stepOf(solution.Trace, tab.request.stepChoice)
	if view.Step == 0 {
		view.Narration = strings.TrimSpace(solution.Caption + " " + view.Narration)
	}
	view.Explore = choiceOf(solution.Trace.Tree, part.Rules)
	return view, err
}

type exploreRequest struct {
	Screen
	stepChoice
	Choice Choice `json:"choice"`
}

// read parses the tree and its rules. A tree that is too large to draw is refused before any search is run.
func (r *exploreRequest) read() (notation.Reading, solver.Rules, error) {
	spec, err := r.Choice.spec()
	if err != nil {
		return notation.Reading{}, spec.Rules, err
	}
	reading, err := r.Choice.readTree(spec.Top)
	if err == nil {
		_, err = layout.Fit(layout.Plain(reading.Tree), layout.Screen)
	}
	return reading, spec.Rules, err
}

// shapeView is one of the trees that a list of leaves with no brackets could mean.
type shapeView struct {
	Title string `json:"title"`
	Tree  string `json:"tree"`
}

// shapes groups the request's list of leaves into a tree for each branching, such as {2, 3}: two moves at the root and
// three at each child. It skips a branching that does not fit.
func (r exploreRequest) shapes(branchings [][]int) []shapeView {
	var shapes []shapeView
	for _, branching := range branchings {
		reading, err := notation.Read(r.Choice[oneTree], notation.Options{Branching: branching})
		if err != nil {
			continue
		}
		t := reading.Tree
		var counts []string
		for n := &t.Nodes[tree.Root]; n.Type != tree.Leaf; n = &t.Nodes[n.First] {
			counts = append(counts, strconv.Itoa(int(n.Children)))
		}
		shapes = append(shapes, shapeView{strings.Join(counts, ", then ") + " branches", t.String()})
	}
	return shapes
}

func (e *Engine) explore(request exploreRequest) (stepView, error) {
	reading, rules, err := request.read()
	if unshaped, ok := errors.AsType[*notation.BranchingError](err); ok && len(unshaped.Fits) > 0 {
		note := fmt.Sprintf("Which shape do these %d leaves have, from the top down? Or add brackets.", unshaped.Leaves)
		return stepView{Note: note, Shapes: request.shapes(unshaped.Fits)}, nil
	}
	if err != nil {
		return stepView{}, err
	}
	tr, err := solver.Solve(reading.Tree, rules)
	if err != nil {
		view, drawErr := e.plain(request)
		view.Title, view.Narration = "No result", fmt.Sprintf("It cannot be searched as it is: %s.", errorText(err))
		return view, drawErr
	}
	view, err := request.stepOf(tr, request.stepChoice)
	for _, note := range reading.Notes {
		view.Note += note.Text + ". "
		view.Shapes = append(view.Shapes, request.shapes(note.Fits)...)
	}
	return view, err
}

func (*Engine) plain(request exploreRequest) (stepView, error) {
	reading, rules, err := request.read()
	if err != nil {
		return stepView{}, err
	}
	picture, err := request.picture(layout.Plain(reading.Tree), layout.Plain(reading.Tree))
	return stepView{Picture: picture, Explore: choiceOf(reading.Tree, rules)}, err
}

type buildRequest struct {
	exploreRequest
	Node   tree.NodeID `json:"node"`
	Action string      `json:"action"` // grow, remove or set
	Text   string      `json:"text"`
}

type buildView struct {
	Tree string      `json:"tree"`
	Node tree.NodeID `json:"node"` // the node for the page to select next, or tree.NoNode
}

// editTree applies the request's Action to a node in the page's tree builder, and returns the new tree in brackets.
func (*Engine) editTree(request buildRequest) (buildView, error) {
	reading, _, err := request.read()
	if err != nil {
		return buildView{}, err
	}
	t, id := reading.Tree, request.Node
	if id < 0 || int(id) >= len(t.Nodes) {
		return buildView{}, errors.New("tap a node first")
	}
	// Nodes are numbered level by level, so a change below a node leaves its number as it is.
	var built *tree.Tree
	next := id
	switch request.Action {
	case "grow":
		built, err = t.Grow(id)
	case "remove":
		built, err = t.Remove(id)
		next = t.Nodes[id].Parent
	default:
		built, err = t.Replace(id, request.Text)
		next = tree.NoNode
		if leaf := int(t.Nodes[id].LastLeaf()) + 1; err == nil && leaf < len(built.Leaves) {
			next = built.Leaves[leaf]
		}
	}
	if err != nil {
		return buildView{}, err
	}
	_, err = layout.Fit(layout.Plain(built), layout.Screen)
	return buildView{built.String(), next}, err
}
