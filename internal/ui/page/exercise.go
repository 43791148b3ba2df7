package page

import (
	"cmp"
	"errors"

	"gametree/internal/ui/rpc"
	"gametree/practice"
)

// exerciseRequest names an exercise, says how the browser tab last saw it, and has what the call is to do with it.
type exerciseRequest struct {
	Screen
	ID      practice.ExerciseID `json:"id"`
	At      *int                `json:"at"`      // the part that the tab shows
	Version *int                `json:"version"` // the exercise's Version as the tab last saw it; nil if not shown yet

	Resume        bool `json:"resume,omitempty"` // for look: the student has come back, so time away is not counted
	practice.Edit      // for edit
	Stop          int  `json:"stop,omitempty"` // for check: the index in Work.Steps of the last step to judge
	Skip          bool `json:"skip,omitempty"` // for handIn: erase the answer to the part in view first
	stepChoice         // for solutionStep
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

// tabExercise is an exercise, with what one browser tab knows and asks of it.
type tabExercise struct {
	*practice.Exercise
	request exerciseRequest
	at      int // the part that the tab shows
	behind  int // how many changes the tab has not seen
}

// onExercise returns a handler that finds and loads the exercise that a request names, and then calls answer.
func onExercise[Reply any](answer func(tabExercise) (Reply, error)) rpc.Handler[*Engine] {
	return rpc.Handle(func(e *Engine, request exerciseRequest) (reply Reply, err error) {
		ex := e.session.Find(request.ID)
		if ex == nil {
			return reply, errors.New("that question or test is not in your history here")
		}
		if err := ex.Load(); err != nil {
			return reply, err
		}
		at, seen := *cmp.Or(request.At, &ex.Current), *cmp.Or(request.Version, &ex.Version)
		if at < 0 || at >= len(ex.Works) {
			return reply, errors.New("there is no such question")
		}
		return answer(tabExercise{ex, request, at, ex.Version - seen})
	})
}

// viewAfter returns the exercise's view after an action that returned err. Any err but practice.ErrEnded is returned
// instead. The view has a Conflict if another tab or program has changed the exercise since this tab saw it.
func (tab tabExercise) viewAfter(err error) (exerciseView, error) {
	if err != nil && !errors.Is(err, practice.ErrEnded) {
		return exerciseView{}, err
	}
	view, err := tab.request.exercise(tab.Exercise, tab.at)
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
	view, err := tab.request.exercise(tab.Exercise, tab.at)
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

func (tab tabExercise) look() (exerciseView, error) {
	if tab.request.Resume {
		tab.Resume()
	}
	return tab.viewAfter(nil)
}

func (tab tabExercise) move() (exerciseView, error) { return tab.viewAfter(tab.Go(tab.at)) }

func (tab tabExercise) hint() (exerciseView, error) { return tab.viewAfter(tab.Hint(tab.at)) }

func (tab tabExercise) edit() (exerciseView, error) {
	if tab.behind != 0 {
		return tab.refuse()
	}
	err := tab.Edit(tab.at, tab.request.Edit)
	if errors.Is(err, practice.ErrEnded) {
		return tab.refuse()
	}
	return tab.viewAfter(err)
}

func (tab tabExercise) check() (exerciseView, error) {
	slip, err := tab.FirstSlip(tab.at, tab.request.Stop)
	view, err := tab.viewAfter(err)
	view.Slip = slip
	return view, err
}

// handIn marks the exercise and returns the view of its first part. It refuses if this tab has not seen every change.
func (tab tabExercise) handIn() (exerciseView, error) {
	switch {
	case tab.Ended != 0:
		return tab.viewAfter(nil)
	case tab.behind != 0:
		return tab.refuse()
	case tab.request.Skip:
		if err := tab.Edit(tab.at, practice.Type("")); err != nil {
			return exerciseView{}, err
		}
	}
	tab.at = 0
	return tab.viewAfter(tab.HandIn())
}

func (tab tabExercise) link() (practice.Link, error) {
	if tab.Timed() && tab.Ended == 0 {
		return "", errors.New("a mock test's questions can be shared once it has ended")
	}
	return practice.LinkTo(questionAt(tab.Exercise, tab.at)), nil
}
