package web

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gametree/generator"
	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// exploreQuery is what the page's address holds.
type exploreQuery struct {
	Tree   string `json:"tree"`
	Root   string `json:"root"`
	Order  string `json:"order"`
	Cutoff string `json:"cutoff"`
	Step   int    `json:"step"` // from 1; 0 is before the search starts
}

type exploreRequest struct {
	screen
	exploreQuery
}

type exploreView struct {
	Picture   pictureView `json:"picture"`
	Step      int         `json:"step"`
	Steps     int         `json:"steps"`
	Narration string      `json:"narration"`
	Read      int         `json:"read"`   // leaves, so far
	Leaves    int         `json:"leaves"` // which plain minimax reads
	Results   [][2]string `json:"results"`
}

func (*server) explore(_ context.Context, request exploreRequest) (exploreView, error) {
	spec, err := settings{generator.SetRoot: request.Root, generator.SetOrder: request.Order, generator.SetCutoff: request.Cutoff}.spec()
	if err != nil {
		return exploreView{}, err
	}
	t, err := tree.Parse(request.Tree, spec.Top)
	if err != nil {
		return exploreView{}, err
	}
	// A tree that cannot be drawn is refused before any work is spent on it.
	if _, err := layout.Fit(layout.Plain(t), layout.Screen); err != nil {
		return exploreView{}, err
	}
	tr, err := solver.Solve(t, spec.Rules)
	if unknown, ok := errors.AsType[*solver.UnknownError](err); ok {
		view := exploreView{Leaves: len(t.Leaves), Results: [][2]string{}, Narration: fmt.Sprintf("It cannot be searched yet: %v. Put a number in its place.", unknown)}
		view.Picture, err = request.picture(layout.Plain(t), false, layout.Plain(t))
		return view, err
	} else if err != nil {
		return exploreView{}, err
	}
	steps := slices.Collect(tr.Steps())
	view := exploreView{Step: min(max(request.Step, 0), len(steps)), Steps: len(steps), Leaves: len(t.Leaves), Results: tr.Results()}
	view.Read, view.Narration = tr.LeavesRead(steps[:view.Step]), "The search has not started. Step forward to begin."
	figure := layout.Plain(t)
	if view.Step > 0 {
		figure, view.Narration = layout.After(tr, steps[:view.Step]), tr.Narrate(steps[view.Step-1])
	}
	view.Picture, err = request.picture(figure, true, layout.After(tr, steps))
	return view, err
}
