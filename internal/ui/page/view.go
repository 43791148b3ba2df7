package page

import (
	"slices"
	"strings"

	"gametree/practice"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/tree"
)

// exerciseView is an exercise, with its part number At (from 0) in view. Until the exercise has ended the view is made
// from items only, so it holds no key.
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
		view.Parts = append(view.Parts, partStatus{
			Label: label, Letter: label.Letter(), Typed: w.Typed, Answered: w.Answered(), Unreadable: w.Trouble() != "",
			Visited: w.Visited, Flagged: w.Flagged, Status: w.Verdict.Status,
		})
	}
	w := &ex.Works[at]
	view.Part = partOf(w)
	if view.Part.Setting, err = s.setting(questionAt(ex, at)); err != nil {
		return view, err
	}
	if ex.Ended != 0 {
		view.Sheet = scoreSheet(ex)
		view.Result, err = s.result(w, &ex.Report().Results[at])
		return view, err
	}
	hints, more := ex.Hints(at)
	view.Blanks, view.Part.Hints, view.Part.MoreHints = ex.Blanks(), allGlossed(hints...), more
	if w.Item.Tree != nil {
		view.Part.Picture, err = s.workPicture(w, false)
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
	BranchesFirst bool                          `json:"branchesFirst,omitempty"` // see taps
	Fields        []practice.Field              `json:"fields"`
	Notes         map[tree.NodeID]practice.Note `json:"notes,omitempty"`
	Steps         []practice.Step               `json:"stops,omitempty"`
	Hints         []richText                    `json:"hints"`
	MoreHints     bool                          `json:"moreHints,omitempty"`
}

// settingView is the title, text and further trees that a teacher put before a question.
type settingView struct {
	Title    string        `json:"title"`
	Text     []richText    `json:"text"`
	Pictures []pictureView `json:"pictures"`
}

// setting returns the view of a question's setting, or nil if it has none.
func (s Screen) setting(q *question.Question) (*settingView, error) {
	if q.Title+q.Text == "" && len(q.Figures) == 0 {
		return nil, nil
	}
	var figures []layout.Figure
	for _, t := range q.Figures {
		figures = append(figures, layout.Plain(t))
	}
	pictures, err := s.pictures(figures...)
	return &settingView{q.Title, styled(q.Text), pictures}, err
}

// partOf returns the view of a part's wording, controls and answer.
func partOf(w *practice.Work) partView {
	it, control := w.Item, w.Item.Control()
	answer, _ := it.Read(w.Typed)
	about := it.Form.Display() + " · " + it.Marks.Display()
	if it.Solved() {
		about += " · " + it.Difficulty.String()
	}
	view := partView{
		Title: it.Kind.Traits().Title, About: glossed(about), ByHand: it.ByHand(),
		Brief: allGlossed(), Rules: allGlossed(), Options: allGlossed(), Hints: allGlossed(),
		Typed: w.Typed, Chosen: optionsIn(answer), Trouble: w.Trouble(), Example: it.Example(), Wanted: wanted(w),
		Several: it.Form == question.MSQ, Number: control == question.NumberBox || control == question.RootBox,
		None: control == question.LeafMarks, Guided: w.Guided(), Begun: w.Typed != "" || w.Marked(),
		Fields: w.Fields, Notes: w.Notes, Steps: w.Steps(),
	}
	view.Taps, view.BranchesFirst = taps(w.Board)
	if it.Solved() && it.Tree != nil {
		view.Brief, view.Rules = allGlossed(it.BriefRules()), allGlossed(it.DescribeRules())
	}
	prompt := it.Ask()
	// A box for a number shows no example, so only the instruction says which number to give, and how to round it.
	if view.Number || control == question.ValueBoxes && it.Tree.HasChance {
		prompt = it.Prompt()
	}
	view.Prompt = allGlossed(prompt)
	if it.Wording.Own {
		view.Prompt = styled(prompt)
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

func optionsIn(answer question.Answer) []int {
	choice, _ := answer.(question.Choice)
	return choice.Indexes()
}

// wanted returns what to say to a student who hands in work that gives no answer.
func wanted(w *practice.Work) string {
	switch {
	case w.Guided() && len(w.HalfWindows()) > 0:
		return "A window needs both α and β. One is missing at " + question.Labels(w.Item.Tree.Shape, w.HalfWindows()) + "."
	case w.Guided():
		return "Fill in the nodes, or skip."
	case w.Marked() && w.Item.Form.HasOptions() && w.MarksAreAnswer:
		return "Choose an option, or skip. What is on the tree selects none of them."
	case w.Marked():
		return "What is on the tree is only your working here. Give an answer, or skip."
	}
	return "Give an answer, or skip."
}

// taps returns a sentence on what a tap on the tree does, or "" if the tree takes no taps. branchesFirst says that a
// tap near both a branch and a node goes to the branch.
func taps(board practice.Board) (text string, branchesFirst bool) {
	text, branchesFirst = "Tap a branch to prune it, or a node to write at it.", true
	switch {
	case !board.Editable:
		return "", false
	case board.Control == question.NodeSteps:
		text = "Tap the leaves in order."
	case board.Control == question.PathPicks:
		text = "Tap the leaf where the path ends."
	case board.Picks():
		text = "Tap a leaf to pick it."
	case !board.Crosses():
		text, branchesFirst = "Tap a node to write its value.", false
	}
	if !board.MarksAreAnswer {
		text += " That is only working: it chooses no option."
	}
	return text, branchesFirst
}
