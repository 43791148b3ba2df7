package desk

import (
	"fmt"
	"slices"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/question"
	"gametree/question/paper"
)

// studentView is one student's paper, as it was marked.
type studentView struct {
	gradebook.Summary
	Before     string             `json:"before,omitempty"` // the ids of the previous and next students in the list
	After      string             `json:"after,omitempty"`
	Adjustment string             `json:"adjustment,omitempty"`
	Feedback   string             `json:"feedback,omitempty"`
	Pictures   []string           `json:"pictures,omitempty"`
	Doubts     []string           `json:"doubts,omitempty"`
	Cautions   []string           `json:"cautions,omitempty"`
	Roster     []paper.Student    `json:"roster,omitempty"` // the students whom an entry can be reassigned to
	Entries    []studentEntryView `json:"entries,omitempty"`
	Results    []resultView       `json:"results,omitempty"`
	Possible   []possibleView     `json:"possible,omitempty"`   // the papers that an absent student could have sat
	BlankSheet int                `json:"blankSheet,omitempty"` // the entry of a blank sheet that could count
	Rulings    []rulingView       `json:"rulings,omitempty"`
}

// possibleView is a paper that a student could have sat.
type possibleView struct {
	ID     paper.ID         `json:"id"`
	Words  string           `json:"words"`
	Labels []question.Label `json:"labels"`
}

func viewPossible(c *gradebook.Class, paper exam.Copy) possibleView {
	words := fmt.Sprint("Their own, ", paper.ID)
	if paper.Student == nil {
		words = fmt.Sprint("Paper ", paper.ID)
	}
	if len(c.Exam.Editions) > 1 {
		words += fmt.Sprintf(" (edition %d)", paper.Edition.Number)
	}
	return possibleView{paper.ID, words, paper.Labels()}
}

// studentEntryView is one of a student's rows or scanned pages, and whether it counts.
type studentEntryView struct {
	Number int    `json:"number"`
	Origin string `json:"origin"`
	Counts bool   `json:"counts,omitempty"`
}

func viewStudent(c *gradebook.Class, id string) (*studentView, error) {
	s, err := c.Result(id)
	if err != nil {
		return nil, err
	}
	view := &studentView{
		Summary: s.Summary(), Feedback: s.Feedback, Pictures: s.Pictures, Rulings: viewRulings(c, s.Rulings),
		Roster: c.Roster(),
	}
	i := slices.Index(c.Results, s)
	if i > 0 {
		view.Before = c.Results[i-1].Student.ID
	}
	if i+1 < len(c.Results) {
		view.After = c.Results[i+1].Student.ID
	}
	if s.Adjustment != 0 {
		view.Adjustment = s.Adjustment.String()
	}
	for _, d := range s.Doubts {
		switch {
		case !d.IsNote():
			view.Doubts = append(view.Doubts, d.Text)
		case d.Caution:
			view.Cautions = append(view.Cautions, d.Text)
		case d.Choices != nil:
			view.BlankSheet = d.EntryNumber()
		}
	}
	for _, e := range s.Entries() {
		view.Entries = append(view.Entries, studentEntryView{e.Number, e.String(), s.Counts(e)})
	}
	if s.Status == gradebook.Absent {
		for _, paper := range c.Possible(s) {
			view.Possible = append(view.Possible, viewPossible(c, paper))
		}
	}
	for i := 0; s.Report != nil && i < len(s.Report.Results); i++ {
		result := viewResult(&s.Report.Results[i], s.Paper)
		result.Picture = unreadPicture(s, result.Label)
		result.Rubric = viewRubric(c.Rubric(s, result.Label))
		view.Results = append(view.Results, result)
	}
	return view, nil
}

// unreadPicture returns the picture of an answer that the scanner could not read on a student's sheet, or "".
func unreadPicture(s *gradebook.Result, label question.Label) string {
	for _, e := range s.Entries() {
		isShown := e.Scan != nil && slices.Contains(s.Pictures, e.Scan.Picture)
		if isShown && e.Scan.Unread[label].Picture != "" {
			return e.Scan.Unread[label].Picture
		}
	}
	return ""
}
