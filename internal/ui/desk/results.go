package desk

import (
	"fmt"
	"math"
	"strings"

	"gametree/gradebook"
	"gametree/grader"
	"gametree/question"
)

// resultsView has the figures of the class report.
type resultsView struct {
	Marked    int           `json:"marked"` // the papers that the figures cover
	Max       string        `json:"max"`
	Mean      float64       `json:"mean"`
	Median    float64       `json:"median"`
	Lowest    float64       `json:"lowest"`
	Highest   float64       `json:"highest"`
	Bins      []binView     `json:"bins"`
	Editions  string        `json:"editions,omitempty"` // who sat which edition, if the editions' full marks differ
	Shuffled  bool          `json:"shuffled,omitempty"`
	Questions []figuresView `json:"questions"`
	Groups    []groupView   `json:"groups,omitempty"`
	Causes    []causeView   `json:"causes,omitempty"`
	Edition   int           `json:"edition"` // the edition that Questions describes
	// Platforms has notes on both the Moodle and the Canvas gradebook files. Moodle has notes on the Moodle file only.
	Platforms []string `json:"platforms,omitempty"`
	Moodle    []string `json:"moodle,omitempty"`
}

type binView struct {
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Count int     `json:"count"`
}

// figuresView sums up the answers to one question. A statistic that cannot be computed is null.
type figuresView struct {
	Label          question.Label `json:"label"`
	Title          string         `json:"title"`
	About          string         `json:"about"`
	Right          int            `json:"right"`
	Partly         int            `json:"partly"`
	Wrong          int            `json:"wrong"`
	Blank          int            `json:"blank"`
	Facility       *float64       `json:"facility" jsonschema:"nullable"`
	Discrimination *float64       `json:"discrimination" jsonschema:"nullable"`
	Ruled          string         `json:"ruled,omitempty"`
	Rulings        []int          `json:"rulings,omitempty"`  // the numbers of the rulings that Ruled describes
	Accepted       bool           `json:"accepted,omitempty"` // a further answer is right too
}

type groupView struct {
	Name     string  `json:"name"`
	Students int     `json:"students"`
	Mean     float64 `json:"mean"`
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
	f := c.Statistics()
	view := &resultsView{Marked: len(f.Scores), Max: f.Max.String(), Shuffled: f.Shuffled, Editions: editionsSat(c)}
	view.Edition = c.Edition.Number
	view.Platforms, view.Moodle = c.PlatformNotes()
	if len(f.Scores) == 0 {
		return view
	}
	view.Mean, view.Median, view.Lowest, view.Highest = f.Mean, f.Median, f.Scores[0], f.Scores[len(f.Scores)-1]
	for _, bin := range f.Bins() {
		view.Bins = append(view.Bins, binView{bin.Low, bin.High, bin.Count})
	}
	for _, q := range f.Questions {
		view.Questions = append(view.Questions, viewFigures(q, c.RulingsOn(q.Label)))
	}
	for _, g := range f.Groups {
		view.Groups = append(view.Groups, groupView{g.Name, g.Students, g.Mean})
	}
	for _, cause := range f.Causes {
		s, err := c.Result(cause.Student.ID)
		if err != nil {
			continue
		}
		view.Causes = append(view.Causes, causeView{
			Title: cause.Mistake.Title(), Advice: cause.Mistake.Advice(), Students: cause.Students, Answers: cause.Answers,
			Student: s.Student.ID, Name: nameOf(s.Student), Example: viewResult(resultFor(s.Report, cause.Label), s.Paper),
		})
	}
	return view
}

func editionsSat(c *gradebook.Class) string {
	var lines []string
	differ := false
	for _, edition := range c.Exam.Editions {
		total, sat := edition.Papers[0].Total(), 0
		for _, result := range c.Results {
			if result.Edition == edition {
				sat++
			}
		}
		if sat > 0 {
			students := question.Count(sat, "student", "students")
			lines = append(lines, fmt.Sprintf("%s sat edition %d, of %s", students, edition.Number, total.Display()))
			differ = differ || total != c.Exam.Latest().Papers[0].Total()
		}
	}
	if !differ {
		return ""
	}
	return fmt.Sprintf("%s. The figures here go by edition %d.", strings.Join(lines, "; "), c.Edition.Number)
}

func viewFigures(q gradebook.QuestionFigures, rulings []gradebook.Ruling) figuresView {
	view := figuresView{
		Label: q.Label, Title: titleOf(q.Item), Ruled: rulingWords[q.Ruling],
		About: aboutItem(q.Item) + " · " + q.Item.Marks.Display(),
		Right: q.Counts[grader.Correct], Partly: q.Counts[grader.PartlyRight], Wrong: q.Counts[grader.Wrong],
		Blank:    q.Counts[grader.Blank] + q.Counts[grader.Unreadable],
		Facility: nilIfNaN(q.Facility), Discrimination: nilIfNaN(q.Discrimination),
	}
	for _, r := range rulings {
		if r.Act == gradebook.Accept {
			view.Accepted = true
		} else if r.Act != gradebook.Reweigh {
			view.Rulings = append(view.Rulings, r.Number)
		}
	}
	return view
}

func nilIfNaN(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}
