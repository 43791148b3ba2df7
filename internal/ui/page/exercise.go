package page

import (
	"errors"

	"gametree/internal/ui/rpc"
	"gametree/practice"
)

// exerciseRequest names an exercise, and says how the browser tab last saw it.
type exerciseRequest struct {
	Screen
	ID      practice.ExerciseID `json:"id"`
	At      *int                `json:"at"`      // the part that the tab shows
	Version *int                `json:"version"` // nil if the tab does not show the exercise yet
}

// conflict says why an exercise is not as the browser tab expected.
type conflict string

const (
	changed        conflict = "changed"         // another tab changed the answers
	refused        conflict = "refused"         // another tab changed the answers, so this tab's change was not made
	tooLate        conflict = "ended"           // the exercise had ended, so this tab's change was not made
	endedElsewhere conflict = "ended-elsewhere" // another tab handed the exercise in
	alreadyRunning conflict = "running"         // a mock test was running, so no new one was begun
)

// tabExercise is an exercise, with what one browser tab knows of it.
type tabExercise struct {
	*practice.Exercise
	screen Screen
	at     int // the part that the tab shows
	behind int // how many changes the tab has not seen
}

func (r exerciseRequest) target() exerciseRequest { return r }

// onExercise returns a handler that finds and loads the exercise that a request names, and then calls answer.
func onExercise[Request interface{ target() exerciseRequest }, Reply any](
	answer func(tabExercise, Request) (Reply, error),
) rpc.Handler[*Engine] {
	return rpc.Handle(func(e *Engine, request Request) (reply Reply, err error) {
		tab, err := e.find(request.target())
		if err != nil {
			return reply, err
		}
		return answer(tab, request)
	})
}

func (e *Engine) find(request exerciseRequest) (tabExercise, error) {
	ex := e.session.Find(request.ID)
	if ex == nil {
		return tabExercise{}, errors.New("that question or test is not in your history here")
	}
	if err := ex.Load(); err != nil {
		return tabExercise{}, err
	}
	tab := tabExercise{Exercise: ex, screen: request.Screen, at: ex.Current}
	if request.At != nil {
		tab.at = *request.At
	}
	if tab.at < 0 || tab.at >= len(ex.Works) {
		return tabExercise{}, errors.New("there is no such question")
	}
	if request.Version != nil {
		tab.behind = ex.Version - *request.Version
	}
	return tab, nil
}

// view returns the exercise's view, with a conflict if the exercise has changed since the tab saw it.
func (tab tabExercise) view() (exerciseView, error) {
	view, err := tab.screen.exercise(tab.Exercise, tab.at)
	switch {
	case tab.behind == 0, tab.behind == 1 && tab.TimedOut():
	case tab.Ended != 0 && !tab.TimedOut():
		view.Conflict = endedElsewhere
	default:
		view.Conflict = changed
	}
	return view, err
}

// refuse returns the exercise's view, with a conflict that says why the tab's change was not made.
func (tab tabExercise) refuse() (exerciseView, error) {
	view, err := tab.screen.exercise(tab.Exercise, tab.at)
	view.Conflict = refused
	if tab.Ended != 0 {
		view.Conflict = tooLate
	}
	return view, err
}

// resume returns the view of an exercise that the student has just opened or come back to.
func (s Screen) resume(ex *practice.Exercise) (exerciseView, error) {
	ex.Resume()
	if ex.Ended != 0 {
		return s.exercise(ex, 0)
	}
	return s.exercise(ex, ex.Current)
}

type showRequest struct {
	exerciseRequest
	Resume bool `json:"resume"` // the student was away
}

func (tab tabExercise) show(request showRequest) (exerciseView, error) {
	if request.Resume {
		tab.Resume()
	}
	return tab.view()
}

func (tab tabExercise) move(exerciseRequest) (exerciseView, error) {
	return tab.viewAfter(tab.Go(tab.at))
}

func (tab tabExercise) hint(exerciseRequest) (exerciseView, error) {
	return tab.viewAfter(tab.Hint(tab.at))
}

// viewAfter returns the view after an action, or the action's error. An exercise that has ended is simply shown.
func (tab tabExercise) viewAfter(err error) (exerciseView, error) {
	if err != nil && !errors.Is(err, practice.ErrEnded) {
		return exerciseView{}, err
	}
	return tab.view()
}

type editRequest struct {
	exerciseRequest
	practice.Edit
}

func (tab tabExercise) edit(request editRequest) (exerciseView, error) {
	if tab.behind != 0 {
		return tab.refuse()
	}
	err := tab.Edit(tab.at, request.Edit)
	if errors.Is(err, practice.ErrEnded) {
		return tab.refuse()
	}
	return tab.viewAfter(err)
}

type checkRequest struct {
	exerciseRequest
	Step int `json:"stop"`
}

func (tab tabExercise) check(request checkRequest) (exerciseView, error) {
	slip, err := tab.FirstSlip(tab.at, request.Step)
	view, err := tab.viewAfter(err)
	view.Slip = slip
	return view, err
}

type handInRequest struct {
	exerciseRequest
	Skip bool `json:"skip"` // erase the answer to the part in view first
}

// handIn marks an exercise, unless the exercise has changes that the tab has not shown the student.
func (tab tabExercise) handIn(request handInRequest) (exerciseView, error) {
	switch {
	case tab.Ended != 0:
		return tab.view()
	case tab.behind != 0:
		return tab.refuse()
	case request.Skip:
		if err := tab.Edit(tab.at, practice.Type("")); err != nil {
			return exerciseView{}, err
		}
	}
	if err := tab.HandIn(); err != nil {
		return exerciseView{}, err
	}
	return tab.screen.exercise(tab.Exercise, 0)
}

func (tab tabExercise) link(exerciseRequest) (practice.Link, error) {
	if tab.Timed() && tab.Ended == 0 {
		return "", errors.New("a mock test's questions can be shared once it has ended")
	}
	return practice.LinkTo(questionAt(tab.Exercise, tab.at)), nil
}
