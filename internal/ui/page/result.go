package page

import (
	"fmt"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/practice"
	"gametree/question"
	"gametree/templates/layout"
)

// resultView is a marked answer with its solution.
type resultView struct {
	Status       grader.Status `json:"status"`
	Score        string        `json:"score"`
	Yours        string        `json:"yours"`
	Right        string        `json:"right"`
	RightOptions []int         `json:"rightOptions,omitempty"`
	Feedback     []richText    `json:"feedback"`
	Figures      []figureView  `json:"figures"` // in the order in which to show them
	Working      []richText    `json:"working"`
	Steps        bool          `json:"steps"`          // there is a search to step through
	Next         *nextView     `json:"next,omitempty"` // the lesson on the mistake behind the answer, if known
	Step         int           `json:"step"`           // the step, from 1, that the feedback is about, or 0
}

type figureView struct {
	Title   string      `json:"title"`
	Caption string      `json:"caption"`
	Picture pictureView `json:"picture"`
}

func scoreOf(score grader.Score, most question.Marks) string {
	if most == 0 {
		return "Not scored"
	}
	return fmt.Sprintf("%s of %s", score.Display(), most)
}

func (s Screen) result(w *practice.Work, r *grader.Result) (view *resultView, err error) {
	q, feedback := r.Part, r.Feedback()
	solution := r.Solution()
	view = &resultView{
		Status: r.Status, Score: scoreOf(r.Score, r.Max()), Yours: r.Shown(),
		Feedback: allGlossed(feedback.Lines...), Working: []richText{}, Steps: solution.Trace != nil,
	}
	if !q.ByHand() {
		view.Right, view.RightOptions = q.ShowKey(), optionsIn(q.Key[0])
	}
	for _, item := range q.Rubric {
		view.Feedback = append(view.Feedback, styled(item.Marks.Display()+": "+item.Text)...)
	}
	if next := nextAfter([]grader.Result{*r}); next.Lesson != "" {
		view.Next = next
	}
	if w.Stopped && r.Status == grader.Correct {
		view.Feedback = append(view.Feedback, glossed(practice.StoppedNote))
	}
	if w.Guided() && w.Marked() {
		view.Yours, view.Right = "", "" // the two figures show the answers better than text does
	}
	for _, line := range solution.Steps() {
		view.Working = append(view.Working, glossed(line.Text))
	}
	view.Working = append(view.Working, allGlossed(solution.Reasons...)...)
	if solution.Trace != nil {
		view.Step = practice.SolutionStep(solution.Trace, feedback)
	}
	view.Figures, err = s.resultFigures(w, r, solution)
	return view, err
}

// resultFigures draws a marked part's solution and, if the student marked the tree, the student's own work. The work
// comes first if it is a wrong node-by-node answer. The list is empty if there is no tree to draw.
func (s Screen) resultFigures(w *practice.Work, r *grader.Result, solution question.Solution) ([]figureView, error) {
	flags := r.Feedback().Flags
	var figure layout.Figure
	switch {
	case r.Part.Tree != nil:
		figure = layout.Solution(r.Part.Tree, solution.Trace)
	case solution.Trace != nil: // a theory question has no tree, but its solution may have an example
		figure = layout.Solved(solution.Trace)
	default:
		return []figureView{}, nil
	}
	picture, err := s.picture(figure, figure)
	if err != nil {
		return nil, err
	}
	picture.addFlags(flags)
	figures := []figureView{{"The solution", solution.Caption, picture}}
	if solution.Trace != nil {
		figures[0].Caption = strings.TrimSpace(solution.Caption + " " + solution.Trace.Legend())
	}
	if !w.Marked() {
		return figures, nil
	}
	own, err := s.workPicture(w, true)
	if w.Guided() && len(r.Slips) > 0 {
		own.addSlips(r.Slips)
		figures[0].Picture.Badges, figures[0].Picture.Key = nil, nil
	} else {
		own.addFlags(flags)
	}
	figures = append(figures, figureView{Title: "Your work", Picture: own})
	if r.Status.Missed() && w.Guided() {
		slices.Reverse(figures)
	}
	return figures, err
}
