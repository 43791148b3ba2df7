package page

import (
	"slices"
	"strings"

	"gametree/grader"
	"gametree/practice"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/tree"
)

// exerciseView is an exercise, seen from one of its parts. Until the exercise has ended the view is made from items
// only, so it holds no key.
type exerciseView struct {
	ID       practice.ExerciseID `json:"id"`
	Version  int                 `json:"version"`
	At       int                 `json:"at"`
	Left     practice.Span       `json:"left"`
	Parts    []partStatus        `json:"places"`
	Blanks   string              `json:"blanks,omitempty"`
	Part     partView            `json:"part"`
	Result   *resultView         `json:"result,omitempty"`
	Sheet    *scoreSheetView     `json:"sheet,omitempty"`
	Timed    bool                `json:"timed,omitempty"`
	Slip     *practice.Slip      `json:"slip,omitempty"`
	Conflict conflict            `json:"surprise,omitempty"`
}

// partStatus is a part's button in the list of an exercise's parts.
type partStatus struct {
	Label      question.Label `json:"label"`
	Letter     string         `json:"letter,omitempty"`
	Typed      string         `json:"typed,omitempty"`
	Answered   bool           `json:"answered,omitempty"`
	Unreadable bool           `json:"unreadable,omitempty"`
	Visited    bool           `json:"visited,omitempty"`
	Flagged    bool           `json:"flagged,omitempty"`
	Status     string         `json:"status,omitempty"`
}

func (s Screen) exercise(ex *practice.Exercise, at int) (view exerciseView, err error) {
	view = exerciseView{ID: ex.ID, Version: ex.Version, At: at, Left: ex.Left(), Timed: ex.Timed()}
	for i, label := range ex.Paper.Labels() {
		w := &ex.Works[i]
		place := partStatus{
			Label: label, Letter: label.Letter(), Typed: w.Typed, Answered: ex.Works[i].Answered(),
			Visited: w.Visited, Flagged: w.Flagged, Status: w.Verdict.Status,
		}
		place.Unreadable = !place.Answered && !question.IsBlank(w.Typed)
		view.Parts = append(view.Parts, place)
	}
	it, w := &ex.Part(at).Item, &ex.Works[at]
	view.Part = questionText(it)
	view.Part.setAnswer(it, w)
	if view.Part.Setting, err = s.setting(questionAt(ex, at)); err != nil {
		return view, err
	}
	if ex.Ended != 0 {
		view.Sheet = scoreSheet(ex)
		view.Result, err = s.result(ex, at)
		return view, err
	}
	view.Blanks = ex.Blanks()
	view.Part.setControls(it, w, ex.Works[at].Board)
	hints, more := ex.Hints(at)
	view.Part.Hints, view.Part.MoreHints = allGlossed(hints...), more
	if it.Tree != nil {
		view.Part.Picture, err = s.workPicture(ex, at)
	}
	return view, err
}

// questionAt returns the question that a part of an exercise belongs to.
func questionAt(ex *practice.Exercise, at int) *question.Question {
	return &ex.Paper.Questions[ex.Paper.Labels()[at].Number-1]
}

// partView is a part as the page shows it.
type partView struct {
	Title   string       `json:"title"`
	About   richText     `json:"about"`
	Prompt  []richText   `json:"prompt"`
	Brief   []richText   `json:"brief"` // the rules, in a line
	Rules   []richText   `json:"rules"`
	Options []richText   `json:"options"`
	Picture pictureView  `json:"picture,omitzero"` // empty if the part has no tree
	Setting *settingView `json:"setting,omitempty"`
	ByHand  bool         `json:"byHand,omitempty"` // the student compares the answer with the teacher's solution

	Typed   string `json:"typed"`
	Chosen  []int  `json:"chosen,omitempty"`
	Trouble string `json:"trouble,omitempty"`

	Several       bool                          `json:"several,omitempty"` // several options may be chosen
	Number        bool                          `json:"number,omitempty"`
	None          bool                          `json:"none,omitempty"` // "none" is a possible answer
	Guided        bool                          `json:"guided,omitempty"`
	Example       string                        `json:"example,omitempty"`
	Wanted        string                        `json:"wanted,omitempty"`        // what to say to an empty answer
	Taps          string                        `json:"taps,omitempty"`          // what a tap on the tree does
	Begun         bool                          `json:"begun,omitempty"`         // something is typed or marked
	BranchesFirst bool                          `json:"branchesFirst,omitempty"` // a tap near a branch means it
	Fields        []practice.Field              `json:"fields"`
	Notes         map[tree.NodeID]practice.Note `json:"notes,omitempty"`
	Steps         []practice.Step               `json:"stops,omitempty"`
	Hints         []richText                    `json:"hints"`
	MoreHints     bool                          `json:"moreHints,omitempty"`
}

// settingView is what a teacher put before a question.
type settingView struct {
	Title    string        `json:"title"`
	Text     []richText    `json:"text"`
	Pictures []pictureView `json:"pictures"`
}

// setting returns the view of a question's setting, or nil if it has none.
func (s Screen) setting(q *question.Question) (*settingView, error) {
	view := &settingView{Title: q.Title, Text: styled(q.Text), Pictures: []pictureView{}}
	for _, t := range q.Figures {
		picture, err := s.picture(layout.Plain(t), layout.Plain(t))
		if err != nil {
			return nil, err
		}
		view.Pictures = append(view.Pictures, picture)
	}
	if q.Title+q.Text == "" && len(q.Figures) == 0 {
		view = nil
	}
	return view, nil
}

// questionText returns a part's view with only its wording filled in.
func questionText(it *question.Item) partView {
	view := partView{
		Title: it.Kind.Traits().Title, Prompt: allGlossed(it.Ask()), Brief: []richText{}, Rules: []richText{},
		Options: []richText{}, Fields: []practice.Field{}, Hints: []richText{}, ByHand: it.ByHand(),
	}
	about := it.Form.Display() + " · " + it.Marks.Display()
	if it.Solved() {
		about += " · " + it.Difficulty.String()
	}
	view.About = glossed(about)
	if it.Solved() && it.Tree != nil {
		view.Brief, view.Rules = allGlossed(it.BriefRules()), allGlossed(it.DescribeRules())
	}
	if it.Wording.Own {
		view.Prompt = styled(it.Ask())
	}
	for _, option := range it.Options {
		text := glossed(option.Display())
		if it.HasWordedOptions() {
			text = slices.Concat(styled(strings.ReplaceAll(option.Display(), "\n", " "))...)
		}
		view.Options = append(view.Options, text)
	}
	return view
}

func (p *partView) setAnswer(it *question.Item, w *practice.Work) {
	p.Typed, p.Trouble = w.Typed, grader.Trouble(it, w.Typed)
	answer, _ := it.Read(w.Typed)
	p.Chosen = optionsIn(answer)
}

func optionsIn(answer question.Answer) []int {
	choice, _ := answer.(question.Choice)
	return choice.Indexes()
}

func (p *partView) setControls(it *question.Item, w *practice.Work, board practice.Board) {
	control := it.Control()
	p.Several, p.Example = it.Form == question.MSQ, it.Example()
	p.Number = control == question.NumberBox || control == question.RootBox
	p.None, p.Guided = control == question.LeafMarks, board.Guided() && control != question.OptionList
	p.Fields, p.Notes, p.Steps = append(p.Fields, board.Fields...), w.Notes, w.Steps()
	p.Begun, p.BranchesFirst = w.Typed != "" || w.Marked(), true
	p.Wanted = "Give an answer, or skip."
	switch {
	case p.Guided:
		p.Wanted = "Fill in the nodes, or skip."
		if half := w.HalfWindows(); len(half) > 0 {
			p.Wanted = "A window needs both α and β. One is missing at " + question.Labels(it.Tree.Shape, half) + "."
		}
	case w.Marked() && control == question.OptionList && board.MarksAreAnswer:
		p.Wanted = "Choose an option, or skip. What is on the tree selects none of them."
	case w.Marked():
		p.Wanted = "What is on the tree is only your working here. Give an answer, or skip."
	}
	switch {
	case !board.Editable:
	case board.Control == question.NodeSteps:
		p.Taps = "Tap the leaves in order."
	case board.Control == question.PathPicks:
		p.Taps = "Tap the leaf where the path ends."
	case board.Picks():
		p.Taps = "Tap a leaf to pick it."
	case len(board.Fields) == 1 && board.Control != question.LeafMarks:
		p.Taps, p.BranchesFirst = "Tap a node to write its value.", false
	default:
		p.Taps = "Tap a branch to prune it, or a node to write at it."
	}
	if board.Editable && !board.MarksAreAnswer {
		p.Taps += " That is only working: it chooses no option."
	}
}
