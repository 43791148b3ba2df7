package desk

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/grader"
	"gametree/question"
	"gametree/templates/pdf"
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
	Editions  string        `json:"editions,omitempty"` // says who sat which, if their full marks are not all the latest's
	Shuffled  bool          `json:"shuffled,omitempty"`
	Questions []figuresView `json:"questions"`
	Groups    []groupView   `json:"groups,omitempty"`
	Causes    []causeView   `json:"causes,omitempty"`
}

type binView struct {
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Count int     `json:"count"`
}

// figuresView sums up the answers to one question. A figure that has no meaning is left out.
type figuresView struct {
	Label          question.Label `json:"label"`
	Title          string         `json:"title"`
	About          string         `json:"about"`
	Right          int            `json:"right"`
	Partly         int            `json:"partly"`
	Wrong          int            `json:"wrong"`
	Blank          int            `json:"blank"`
	Facility       *float64       `json:"facility"`
	Discrimination *float64       `json:"discrimination"`
	Ruled          string         `json:"ruled,omitempty"`
	Rulings        []int          `json:"rulings,omitempty"` // those that say so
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

func viewResults(c *exam.Class) *resultsView {
	f := c.Figures()
	view := &resultsView{Marked: len(f.Scores), Max: f.Max.String(), Shuffled: f.Shuffled, Editions: editionsSat(c)}
	if len(f.Scores) == 0 {
		return view
	}
	view.Mean, view.Median, view.Lowest, view.Highest = f.Mean, f.Median, f.Scores[0], f.Scores[len(f.Scores)-1]
	for _, bin := range f.Bins() {
		view.Bins = append(view.Bins, binView{bin.Low, bin.High, bin.Count})
	}
	for _, q := range f.Questions {
		view.Questions = append(view.Questions, viewFigures(q, c.Rulings))
	}
	for _, g := range f.Groups {
		view.Groups = append(view.Groups, groupView{g.Name, g.Students, g.Mean})
	}
	for _, cause := range f.Causes {
		s, err := c.Standing(cause.Student.ID)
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

func editionsSat(c *exam.Class) string {
	var lines []string
	differ := false
	for _, edition := range c.Exam.Editions {
		total, sat := edition.Papers[0].Total(), 0
		for i := range c.Standings {
			if c.Standings[i].Edition == edition {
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

func viewFigures(q pdf.QuestionFigures, rulings []exam.Ruling) figuresView {
	view := figuresView{
		Label: q.Label, Title: q.Item.Kind.Traits().Title, Ruled: rulingWords[q.Ruling],
		About: q.Item.Form.Display() + " · " + q.Item.Difficulty.String() + " · " + q.Item.Marks.Display(),
		Right: q.Counts[grader.Correct], Partly: q.Counts[grader.PartlyRight], Wrong: q.Counts[grader.Wrong],
		Blank:    q.Counts[grader.Blank] + q.Counts[grader.Unreadable],
		Facility: meaningful(q.Facility), Discrimination: meaningful(q.Discrimination),
	}
	for _, r := range rulings {
		if (r.Act == exam.Award || r.Act == exam.Drop) && r.Question.Covers(q.Label) {
			view.Rulings = append(view.Rulings, r.Number)
		}
	}
	return view
}

func meaningful(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}

// studentRow is a line of the class list.
type studentRow struct {
	ID    string           `json:"id"`
	Name  string           `json:"name"`
	State string           `json:"state"`
	Score *grader.Score    `json:"score,omitempty"`
	Max   string           `json:"max,omitempty"`
	Paper question.PaperID `json:"paper,omitempty"`
	Set   string           `json:"set,omitempty"`
}

func rowOf(s *exam.Standing) studentRow {
	row := studentRow{ID: s.Student.ID, Name: s.Student.Name, State: s.State.String()}
	if s.Report != nil {
		row.Score, row.Max, row.Paper, row.Set = &s.Report.Score, s.Report.Max.String(), s.ID, s.Set
	}
	return row
}

func viewStudents(c *exam.Class) []studentRow {
	rows := make([]studentRow, len(c.Standings))
	for i := range rows {
		rows[i] = rowOf(&c.Standings[i])
	}
	return rows
}

// studentView is one student's paper, as it was marked.
type studentView struct {
	studentRow
	Before     string         `json:"before,omitempty"` // the ids of their neighbours in the list
	After      string         `json:"after,omitempty"`
	Adjustment string         `json:"adjustment,omitempty"`
	Feedback   string         `json:"feedback,omitempty"`
	Pictures   []string       `json:"pictures,omitempty"`
	Doubts     []string       `json:"doubts,omitempty"`
	Entries    []countingView `json:"entries,omitempty"`
	Results    []resultView   `json:"results,omitempty"`
	Possible   []possibleView `json:"possible,omitempty"` // to type answers to, for one who is absent
	Rulings    []rulingView   `json:"rulings,omitempty"`
}

// possibleView is a paper that a student could have sat.
type possibleView struct {
	ID     question.PaperID `json:"id"`
	Words  string           `json:"words"`
	Labels []question.Label `json:"labels"`
}

func viewPossible(c *exam.Class, paper exam.Copy) possibleView {
	words := fmt.Sprint("Their own, ", paper.ID)
	if paper.Student == nil {
		words = fmt.Sprint("Paper ", paper.ID)
	}
	if len(c.Exam.Editions) > 1 {
		words += fmt.Sprintf(" (edition %d)", paper.Edition.Number)
	}
	return possibleView{paper.ID, words, paper.Labels()}
}

// countingView is a row or a page that a student has.
type countingView struct {
	Number int    `json:"number"`
	Origin string `json:"origin"`
	Counts bool   `json:"counts,omitempty"`
}

func viewStudent(c *exam.Class, id string) (*studentView, error) {
	s, err := c.Standing(id)
	if err != nil {
		return nil, err
	}
	view := &studentView{
		studentRow: rowOf(s), Feedback: s.Feedback, Pictures: s.Pictures, Rulings: viewRulings(c, s.Rulings),
	}
	i := slices.IndexFunc(c.Standings, func(other exam.Standing) bool { return other.Student.ID == s.Student.ID })
	if i > 0 {
		view.Before = c.Standings[i-1].Student.ID
	}
	if i+1 < len(c.Standings) {
		view.After = c.Standings[i+1].Student.ID
	}
	if s.Adjustment != 0 {
		view.Adjustment = s.Adjustment.String()
	}
	for _, f := range c.Flags {
		if f.Student.ID == s.Student.ID && !f.IsNote() {
			view.Doubts = append(view.Doubts, f.Text)
		}
	}
	for _, e := range s.Entries() {
		view.Entries = append(view.Entries, countingView{e.Number, e.String(), e == s.Entry || isShown(s, e)})
	}
	if s.State == exam.Absent {
		for _, paper := range c.Possible(s) {
			view.Possible = append(view.Possible, viewPossible(c, paper))
		}
	}
	for i := 0; s.Report != nil && i < len(s.Report.Results); i++ {
		result := viewResult(&s.Report.Results[i], s.Paper)
		result.Picture = cutout(s, result.Label)
		view.Results = append(view.Results, result)
	}
	return view, nil
}

// cutout returns the picture of an answer that was not read from a student's sheet, if there is one.
func cutout(s *exam.Standing, label question.Label) string {
	for _, e := range s.Entries() {
		if isShown(s, e) && e.Scan.Doubts[label].Picture != "" {
			return e.Scan.Doubts[label].Picture
		}
	}
	return ""
}

// isShown reports whether an entry is a page of the sheet that a student was marked by.
func isShown(s *exam.Standing, e *exam.Entry) bool {
	return e.Scan != nil && slices.Contains(s.Pictures, e.Scan.Picture)
}
