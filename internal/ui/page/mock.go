package page

import (
	"context"
	"fmt"

	"gametree/generator"
	"gametree/practice"
	"gametree/question"
)

type mocksView struct {
	Running *exerciseView       `json:"running,omitempty"`
	Marking string              `json:"marking"`
	Past    []practice.PastMock `json:"past"`
}

func (e *Engine) mocks(screen Screen) (mocksView, error) {
	if test := e.session.RunningMock(); test != nil {
		view, err := screen.resume(test)
		return mocksView{Running: &view}, err
	}
	return mocksView{Marking: question.GATE.Describe(), Past: e.session.Progress().Mocks}, nil
}

type mockRequest struct {
	Screen
	Count int `json:"count"`
}

// beginMock starts a mock test. If one is running already, it returns that test with the conflict alreadyRunning.
func (e *Engine) beginMock(request mockRequest) (exerciseView, error) {
	if test := e.session.RunningMock(); test != nil {
		view, err := request.resume(test)
		view.Conflict = alreadyRunning
		return view, err
	}
	if request.Count < 1 || request.Count > practice.GATEMock {
		return exerciseView{}, fmt.Errorf("a mock test has 1 to %d questions", practice.GATEMock)
	}
	spec, _ := practice.MockSpec(generator.Spec{}) // the default mix has GATE's forms
	papers, err := generator.Papers(context.Background(), practice.MockRequest(spec, request.Count, e.seed()))
	if err != nil {
		return exerciseView{}, err
	}
	return request.resume(e.session.BeginMock(&papers[0], 0))
}

type scoreSheetView struct {
	Score  string     `json:"score"`
	Max    string     `json:"max"`
	Tally  string     `json:"tally"`
	Timing string     `json:"timing"`
	Rows   []scoreRow `json:"rows"`
	Next   *nextView  `json:"next"`
}

type scoreRow struct {
	Title string `json:"title"`
	About string `json:"about"`
	Score string `json:"score"`
}

// scoreSheet returns the score sheet of a mock test that has ended, or nil for any other exercise.
func scoreSheet(ex *practice.Exercise) *scoreSheetView {
	if !ex.Timed() {
		return nil
	}
	report := ex.Report()
	sheet := &scoreSheetView{
		Score: report.Score.Display(), Max: report.Max.String(), Tally: report.Tally(), Timing: ex.Timing(),
		Next: nextAfter(report.Results),
	}
	for i := range report.Results {
		r := &report.Results[i]
		about := r.Part.Form.Display() + " · " + ex.Works[i].Took.String()
		sheet.Rows = append(sheet.Rows, scoreRow{r.Part.Kind.Traits().Title, about, scoreOf(r.Score, r.Max())})
	}
	return sheet
}
