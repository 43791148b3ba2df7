package page

import (
	"errors"
	"fmt"

	"gametree/grader"
	"gametree/practice"
	"gametree/question"
)

type homeworkView struct {
	Title        string        `json:"title"`
	Course       string        `json:"course"`
	Instructions string        `json:"instructions"`
	Standing     string        `json:"standing"`
	Questions    []homeworkRow `json:"questions"`
	Undone       int           `json:"undone,omitempty"` // the first unmarked question, from 1; 0 if none
	Next         *nextView     `json:"next,omitempty"`   // set once every question is marked
}

type homeworkRow struct {
	Title  string `json:"title"`
	Score  string `json:"score"`
	Status string `json:"status,omitempty"` // empty until the question is marked
}

var errNoHomework = errors.New("this page has no such homework")

func titleOf(q *question.Question) string {
	if q.Title != "" {
		return q.Title
	} else if len(q.Parts) > 1 {
		return question.Count(len(q.Parts), "part", "parts")
	}
	return q.Parts[0].Kind.Traits().Title
}

func (e *Engine) homeworkList(struct{}) (homeworkView, error) {
	if e.homework == nil {
		return homeworkView{}, errNoHomework
	}
	view := homeworkView{Title: e.homework.Title, Course: e.homework.Course, Instructions: e.homework.Instructions}
	paper, done := &e.homework.Papers[0], 0
	var total grader.Score
	var results []grader.Result
	for i := range paper.Questions {
		q := &paper.Questions[i]
		row := homeworkRow{Title: titleOf(q), Score: q.Marks().Display()}
		if report := e.session.FirstTry(q); report != nil {
			row.Score = scoreOf(report.Score, report.Max)
			row.Status = grader.Overall(report.Results).String()
			total, done = total.Plus(report.Score), done+1
			results = append(results, report.Results...)
		} else if view.Undone == 0 {
			view.Undone = i + 1
		}
		view.Questions = append(view.Questions, row)
	}
	view.Standing = fmt.Sprintf("%d of %d done.", done, len(paper.Questions))
	if done > 0 {
		most := grader.Marking{SelfGrading: true}.Max(paper)
		view.Standing += fmt.Sprintf(" Your first tries score %s out of %s.", total.Display(), most)
	}
	if view.Undone == 0 {
		view.Next = nextAfter(results)
	}
	return view, nil
}

func (e *Engine) homeworkQuestion(request slotRequest) (exerciseView, error) {
	if e.homework == nil || request.Number < 1 || request.Number > len(e.homework.Papers[0].Questions) {
		return exerciseView{}, errNoHomework
	}
	q := &e.homework.Papers[0].Questions[request.Number-1]
	ex := e.latest(request, practice.HomeworkSlot(q))
	if ex == nil {
		ex = e.session.BeginHomework(q, e.homework.Scheme)
	}
	return request.resume(ex)
}
