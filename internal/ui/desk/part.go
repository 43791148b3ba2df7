package desk

import (
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
	"gametree/templates/svg"
)

// partView is one thing that is asked, with its key.
type partView struct {
	Label   question.Label `json:"label"`
	First   question.Label `json:"first"` // the part's label on the first paper, since papers may be shuffled
	Title   string         `json:"title"`
	About   string         `json:"about"`
	Marks   string         `json:"marks"`
	Prompt  string         `json:"prompt"`
	Options []optionView   `json:"options,omitempty"`
	Key     string         `json:"key"`
	Example string         `json:"example"` // an example of how to type an answer
	ByHand  bool           `json:"byHand,omitempty"`
	// Solution is the model answer that the teacher wrote, if any.
	Solution []string         `json:"solution,omitempty"`
	Rubric   []rubricItemView `json:"rubric,omitempty"`
	// Text and Figures are the opening words and extra trees of the part's question. Only viewPartAlone sets them.
	Text    []string `json:"text,omitempty"`
	Figures []string `json:"figures,omitempty"`
}

type rubricItemView struct {
	Text  string `json:"text"`
	Marks string `json:"marks"`
}

func viewRubric(items []question.RubricItem) (views []rubricItemView) {
	for _, item := range items {
		views = append(views, rubricItemView{question.PlainLine(item.Text), item.Marks.String()})
	}
	return views
}

// titleOf names an item where its prompt is not shown: by its kind or, if the teacher wrote it, by its first words.
func titleOf(it *question.Item) string {
	const mostWords = 8
	words := strings.Fields(question.PlainLine(it.Wording.Text))
	switch {
	case it.Solved() || len(words) == 0:
		return it.Kind.Traits().Title
	case len(words) > mostWords:
		return strings.Join(words[:mostWords], " ") + "…"
	}
	return strings.Join(words, " ")
}

// aboutItem gives an item's form and, if the solver has rated it, its difficulty.
func aboutItem(it *question.Item) string {
	if !it.Solved() {
		return it.Form.Display()
	}
	return it.Form.Display() + " · " + it.Difficulty.String()
}

type optionView struct {
	Letter string `json:"letter"`
	Text   string `json:"text"`
	Right  bool   `json:"right,omitempty"`
}

func viewPart(part *question.Part, label, first question.Label) partView {
	view := partView{
		Label: label, First: first, Title: part.Kind.Traits().Title, Marks: part.Marks.String(),
		About: aboutItem(&part.Item), ByHand: part.ByHand(),
		Solution: question.PlainLines(part.Solution), Rubric: viewRubric(part.Rubric),
		Prompt: part.Ask(), Key: part.ShowKey(), Example: part.Example(),
	}
	for i, option := range part.Options {
		right, _ := part.Key[0].(question.Choice)
		view.Options = append(view.Options, optionView{question.Option(i).String(), option.Display(), right.Has(i)})
	}
	return view
}

// viewPartAlone returns a part's view for showing apart from its question, so with the question's opening words and
// extra trees. The teacher's words lose their styles.
func viewPartAlone(p *paper.Paper, label question.Label) partView {
	q := &p.Questions[label.Number-1]
	view := viewPart(p.Part(label), label, p.Unshuffled(label))
	view.Text, view.Prompt = question.PlainLines(q.Text), question.PlainLine(view.Prompt)
	for _, figure := range q.Figures {
		view.Figures = append(view.Figures, figureSVG(layout.Plain(figure)))
	}
	return view
}

// figureSVG returns a figure as SVG, in half the page's width if it fits. It returns "" for a figure that is too
// large for a screen.
func figureSVG(f layout.Figure) string {
	const halfPage = 410 // points
	for _, width := range []float64{halfPage, 2 * halfPage} {
		view := layout.Viewport{Width: width, Height: halfPage, Zoom: 1.15, Compact: true, UprightOnly: true}
		plan, err := layout.Fit(f, view)
		if whole := err == nil && plan.Windows && plan.Values; whole && !plan.Sideways {
			return string(svg.Draw(f, plan))
		}
	}
	picture, _ := svg.Render(f)
	return string(picture)
}

// solvedView is a part's tree, solved.
type solvedView struct {
	Figure  string `json:"figure"`
	Caption string `json:"caption"`
	Rules   string `json:"rules"`
}

// viewSolved returns nil for a part that has no tree.
func viewSolved(part *question.Part) *solvedView {
	if part.Tree == nil {
		return nil
	}
	solution := part.Explain()
	view := &solvedView{figureSVG(layout.Solution(part.Tree, solution.Trace)), solution.Caption, part.BriefRules()}
	if solution.Trace != nil {
		view.Caption = strings.TrimSpace(view.Caption + " " + solution.Trace.Legend())
	}
	return view
}

// resultView is a marked answer.
type resultView struct {
	partView
	Typed    string        `json:"typed"`
	Shown    string        `json:"shown"`
	Status   grader.Status `json:"status"`
	Score    string        `json:"score"`
	Ruled    string        `json:"ruled,omitempty"`
	Earned   []int         `json:"earned,omitempty"` // the numbers, from 1, of the rubric's items that were earned
	Feedback []string      `json:"feedback,omitempty"`
	Picture  string        `json:"picture,omitempty"` // the scanned answer, if the scanner could not read it
	Solved   *solvedView   `json:"solved,omitempty"`
}

var rulingWords = map[grader.Ruling]string{
	grader.Awarded: "marks to all", grader.Dropped: "dropped", grader.ByHand: "set by hand",
}

func viewResult(r *grader.Result, paper *paper.Paper) resultView {
	view := resultView{
		partView: viewPartAlone(paper, r.Label),
		Typed:    r.Typed, Shown: r.Shown(), Status: r.Verdict(), Score: r.Score.String(), Ruled: rulingWords[r.Ruling],
		Solved: viewSolved(r.Part),
	}
	if r.Status.Missed() || r.Rubric != nil {
		view.Feedback = r.Feedback().Lines
	}
	if r.Part.ByHand() && r.Ruling == grader.ByHand {
		view.Ruled = "" // this part is always marked by hand, so that is not worth saying
	}
	for i, tick := range r.Rubric {
		if tick.Earned {
			view.Earned = append(view.Earned, i+1)
		}
	}
	return view
}
