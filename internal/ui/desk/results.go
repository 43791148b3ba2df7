package desk

import (
	"fmt"
	"slices"
	"strings"

	"gametree/gradebook"
	"gametree/question"
)

// resultsView has the figures of the class report.
type resultsView struct {
	gradebook.Statistics
	Questions []figuresView `json:"questions"`
	Causes    []causeView   `json:"causes,omitempty"`
	Edition   int           `json:"edition"`            // the edition that Questions describes
	Editions  string        `json:"editions,omitempty"` // who sat which edition, if the editions' full marks differ
	// Platforms has notes on both the Moodle and the Canvas gradebook files. Moodle has notes on the Moodle file only.
	Platforms []string `json:"platforms,omitempty"`
	Moodle    []string `json:"moodle,omitempty"`
}

// figuresView sums up the answers to one question.
type figuresView struct {
	gradebook.QuestionFigures
	Title    string `json:"title"`
	About    string `json:"about"`
	Ruled    string `json:"ruled,omitempty"`
	Rulings  []int  `json:"rulings,omitempty"`  // the numbers of the rulings that Ruled describes
	Accepted bool   `json:"accepted,omitempty"` // a further answer is right too
}

// causeView is a mistake that students' papers show, with an example.
type causeView struct {
	Title    string     `json:"title"`
	Advice   string     `json:"advice"`
	Students int        `json:"students"`
	Answers  int        `json:"answers"`
	Student  string     `json:"student"`
	Name     string     `json:"name"`
	Example  resultView `json:"example"`
}

func viewResults(c *gradebook.Class) *resultsView {
	view := &resultsView{Statistics: *c.Statistics(), Edition: c.Edition.Number, Editions: editionsSat(c)}
	view.Platforms, view.Moodle = c.PlatformNotes()
	for _, q := range view.Statistics.Questions {
		view.Questions = append(view.Questions, viewFigures(q, c.RulingsOn(q.Label)))
	}
	for _, cause := range view.Statistics.Causes {
		s := cause.Student
		view.Causes = append(view.Causes, causeView{
			Title: cause.Mistake.Title(), Advice: cause.Mistake.Advice(), Students: cause.Students, Answers: cause.Answers,
			Student: s.Student.ID, Name: nameOf(s.Student), Example: viewResult(cause.Example, s.Paper),
		})
	}
	return view
}

func editionsSat(c *gradebook.Class) string {
	var lines []string
	differ := false
	for _, edition := range c.Exam.Editions {
		sat := slices.DeleteFunc(slices.Clone(c.Results), func(r *gradebook.Result) bool { return r.Edition != edition })
		if total := edition.First().Total(); len(sat) > 0 {
			students := question.Count(len(sat), "student", "students")
			lines = append(lines, fmt.Sprintf("%s sat edition %d, of %s", students, edition.Number, total.Display()))
			differ = differ || total != c.Exam.Latest().First().Total()
		}
	}
	if !differ {
		return ""
	}
	return fmt.Sprintf("%s. The figures here go by edition %d.", strings.Join(lines, "; "), c.Edition.Number)
}

func viewFigures(q gradebook.QuestionFigures, rulings []gradebook.Ruling) figuresView {
	view := figuresView{QuestionFigures: q, Title: titleOf(q.Item), Ruled: rulingWords[q.Ruling]}
	view.About = aboutItem(q.Item) + " · " + q.Item.Marks.Display()
	for _, r := range rulings {
		if r.Act == gradebook.Accept {
			view.Accepted = true
		} else if r.Act != gradebook.Reweigh {
			view.Rulings = append(view.Rulings, r.Number)
		}
	}
	return view
}
