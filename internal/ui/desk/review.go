package desk

import (
	"cmp"
	"fmt"
	"slices"

	"gametree/gradebook"
	"gametree/question"
	"gametree/question/paper"
)

// reviewView is the queue of review cases, with one case in full. A case is a group of doubts that one ruling
// settles.
type reviewView struct {
	Groups []caseGroup `json:"piles"`
	Keys   []string    `json:"keys"` // of every case, in order
	At     int         `json:"at"`   // the index of Case in Keys
	Case   *caseView   `json:"case,omitempty"`
	Notes  []string    `json:"notes,omitempty"` // what was assumed, once the queue is empty
}

// caseGroup is a run of cases in the queue that have the same title.
type caseGroup struct {
	Title string `json:"title"`
	Start int    `json:"start"`
	Count int    `json:"count"`
}

type caseView struct {
	Reason  gradebook.Reason `json:"reason"`
	Title   string           `json:"title"`
	Says    []string         `json:"says"`
	Choices []choiceView     `json:"choices"`

	// A case about answers has these.
	Members []memberView `json:"members,omitempty"`
	Typed   string       `json:"typed,omitempty"`
	Picture string       `json:"picture,omitempty"`
	Sheet   string       `json:"sheet,omitempty"` // a picture of the whole page
	Part    *partView    `json:"part,omitempty"`  // unless the members' questions differ
	Solved  *solvedView  `json:"solved,omitempty"`
	Typable bool         `json:"typable,omitempty"`
	Example string       `json:"example,omitempty"`
	Edition int          `json:"edition,omitempty"` // of Part

	// A case about whole entries has these.
	Entries  []entryView     `json:"entries,omitempty"`
	Students []paper.Student `json:"students,omitempty"` // the students whom the entries could belong to
	Papers   bool            `json:"papers,omitempty"`   // the exam has more than one paper
}

// memberView identifies one of the answers that a case settles: its student, its question, and where it came from.
type memberView struct {
	Student  string         `json:"student"`
	Question question.Label `json:"question"`
	Name     string         `json:"name"`
	Origin   string         `json:"origin"`
}

type choiceView struct {
	Words  string `json:"words"`
	Done   string `json:"done,omitempty"` // the message once the ruling is made, if it differs from Words
	Detail string `json:"detail,omitempty"`
	Ruling ruling `json:"ruling"`
	Open   bool   `json:"open,omitempty"` // the teacher must also choose a student or a paper
}

// entryView is a row or a page, as it was read.
type entryView struct {
	Number  int         `json:"number"`
	Origin  string      `json:"origin"`
	Cells   [][2]string `json:"cells"`   // the column and text of each cell that names the student or paper
	Answers [][2]string `json:"answers"` // pairs of a question's label and its answer
	Picture string      `json:"picture,omitempty"`
	Sheet   string      `json:"sheet,omitempty"`
}

// caseTitles has the question that a case puts to the teacher, and for a case about answers the title of its group.
var caseTitles = map[gradebook.Reason]struct{ question, group string }{
	gradebook.NoStudent:      {question: "Whose answers are these?"},
	gradebook.WhichStudent:   {question: "Whose answers are these?"},
	gradebook.MayBeTheirs:    {question: "Whose answers are these?"},
	gradebook.WhichPaper:     {question: "Which paper do these answer?"},
	gradebook.FitsOther:      {question: "Which paper do these answer?"},
	gradebook.WhichEdition:   {question: "Which edition do these answer?"},
	gradebook.FitsOtherOrder: {question: "Are these answers in the right order?"},
	gradebook.SpareTwice:     {question: "Who sat this spare paper?"},
	gradebook.Rival:          {question: "Which of these counts?"},
	gradebook.Withdrawn:      {question: "Do these answers still count?"},
	gradebook.Unfinished:     {question: "Does this attempt count?"},
	gradebook.Slipped:        {question: "Are these answers under the right questions?"},
	gradebook.UnsureBlanks:   {question: "Are these questions blank on the paper too?"},
	gradebook.MissingPage:    {"A page has not been scanned", "Missing pages"},
	gradebook.UnsureMark:     {"Which bubbles are marked?", "Unclear bubbles"},
	gradebook.Retyped:        {"Did the spreadsheet change this?", "Unclear answers"},
	gradebook.Unreadable:     {"What was meant?", "Unclear answers"},
	gradebook.Handwritten:    {"What does it earn?", "Handwriting"},
	gradebook.Unmarked:       {"What does it earn?", "Mark by hand"},
}

func groupTitle(k *gradebook.Case) string {
	title := cmp.Or(caseTitles[k.Reason].group, "Students and papers")
	if k.Reason == gradebook.Handwritten || k.Reason == gradebook.Unmarked {
		return fmt.Sprint(title, ", question ", k.First)
	}
	return title
}

// viewReview shows the first of the wanted cases that is still in the queue, or else the queue's first case.
func viewReview(c *gradebook.Class, queue []*gradebook.Case, wanted []string) *reviewView {
	view := &reviewView{Groups: []caseGroup{}, Keys: []string{}}
	for i, k := range queue {
		if title := groupTitle(k); i == 0 || view.Groups[len(view.Groups)-1].Title != title {
			view.Groups = append(view.Groups, caseGroup{Title: title, Start: i})
		}
		view.Groups[len(view.Groups)-1].Count++
		view.Keys = append(view.Keys, k.Key)
	}
	for _, key := range wanted {
		if i := slices.IndexFunc(queue, func(k *gradebook.Case) bool { return k.Continues(key) }); i >= 0 {
			view.At = i
			break
		}
	}
	if len(queue) == 0 {
		view.Notes = assumptions(c.Doubts)
		return view
	}
	k := queue[view.At]
	title := cmp.Or(caseTitles[k.Reason].question, "Do these answers count?")
	view.Case = &caseView{Reason: k.Reason, Title: title, Says: []string{}}
	if k.Part == nil {
		view.Case.ofEntries(c, k)
	} else {
		view.Case.ofAnswers(c, k)
	}
	return view
}

// assumptions returns a line for each doubt that is only a note of what the mark book assumed without asking.
func assumptions(doubts gradebook.Doubts) (notes []string) {
	for _, d := range doubts.Notes() {
		about := nameOf(d.Student)
		if d.Entry != nil {
			about += ", " + d.Entry.String()
		}
		notes = append(notes, about+": "+d.Text)
	}
	return notes
}

func (v *caseView) ofAnswers(c *gradebook.Class, k *gradebook.Case) {
	v.Typed, v.Picture, v.Typable, v.Example = k.Typed, k.Picture, k.Typable(), k.Part.Example()
	if k.Entry != nil && k.Entry.Scan != nil {
		v.Sheet = k.Entry.Scan.Picture
	}
	for _, d := range k.Doubts {
		origin := "typed in"
		if d.Entry != nil {
			origin = d.Entry.String()
		}
		v.Members = append(v.Members, memberView{d.Student.ID, d.Question, nameOf(d.Student), origin})
		if k.Reason == gradebook.MissingPage || d == k.Doubt && !d.Routine {
			v.Says = append(v.Says, d.Text)
		}
	}
	if r, err := c.Result(k.Student.ID); err == nil && !k.Mixed {
		v.Part, v.Solved = new(viewPartAlone(r.Paper, k.Question)), viewSolved(k.Part)
		v.Part.Rubric, v.Edition = viewRubric(c.Rubric(r, k.Question)), r.Edition.Number
	}
	for _, r := range k.Choices {
		v.Choices = append(v.Choices, answerChoice(k, r))
	}
}

func answerChoice(k *gradebook.Case, r gradebook.Ruling) choiceView {
	choice := choiceView{Words: r.Text, Ruling: rulingOf(r)}
	switch {
	case r.Act == gradebook.Set && k.Reason == gradebook.UnsureMark:
		choice.Words, choice.Done = "More than one is marked: wrong", "counted as wrong"
	case r.Act == gradebook.Set && *r.Marks == 0:
		choice.Words = "No marks"
	case r.Act == gradebook.Set:
		choice.Words = question.Marks(*r.Marks).Display()
	case question.IsBlank(r.Text):
		choice.Words = "No answer"
	default:
		answer, _ := k.Part.Read(r.Text) // the queue offers only what can be read
		choice.Words = k.Part.Show(answer)
		choice.Done = "read as " + choice.Words
	}
	return choice
}

func (v *caseView) ofEntries(c *gradebook.Class, k *gradebook.Case) {
	for _, d := range k.Doubts {
		if said := wordInCase(d); !slices.Contains(v.Says, said) {
			v.Says = append(v.Says, said)
		}
		if !slices.ContainsFunc(v.Entries, func(e entryView) bool { return e.Number == d.Entry.Number }) {
			v.Entries = append(v.Entries, viewEntry(d.Entry, d.Picture))
		}
	}
	namesPapers := slices.ContainsFunc(k.Choices, func(r gradebook.Ruling) bool { return r.Paper != "" })
	for _, r := range k.Choices {
		which := "it"
		if len(v.Entries) > 1 && r.Entry != 0 {
			which = c.Entries[r.Entry-1].String()
		}
		choice := entryChoice(r, which, nameByID(c, r.Student))
		if len(v.Entries) == 1 && namesPapers && r.Act == gradebook.Assign {
			choice.Detail = previewScore(c, r)
		}
		v.Choices = append(v.Choices, choice)
	}
	latest := c.Exam.Latest()
	v.Students, v.Papers = c.Roster(), len(latest.Papers) > 1 || len(c.Exam.Editions) > 1
}

// wordInCase returns a doubt's text as a review case shows it, beside the row or page that is in doubt.
func wordInCase(d *gradebook.Doubt) string {
	switch d.Reason {
	case gradebook.MayBeTheirs:
		return nameOf(d.Student) + " has no other answers"
	case gradebook.Rival:
		return nameOf(d.Student) + " has more than one set of answers, and they differ"
	case gradebook.UnsureBlanks:
		return nameOf(d.Student) + ": " + d.Text
	default:
		return d.Text
	}
}

// previewScore says what an entry would score if the ruling r assigned it to a paper, or "" if it cannot be marked so.
func previewScore(c *gradebook.Class, r gradebook.Ruling) string {
	paper, report := c.Foresee(r)
	if report == nil {
		return ""
	}
	which := "Paper " + string(paper.ID)
	if paper.Set != "" {
		which = "Set " + paper.Set
	}
	if len(c.Exam.Editions) > 1 {
		which += fmt.Sprint(" of edition ", paper.Edition.Number)
	}
	return fmt.Sprintf("%s: it would score %s of %s", which, report.Score.Display(), report.Max)
}

func entryChoice(r gradebook.Ruling, which, who string) choiceView {
	choice := choiceView{Ruling: rulingOf(r), Open: r.Act == gradebook.Assign && (r.Student == "" || r.NeedsPaper)}
	choice.Done = "Counted for " + who
	switch {
	case r.Act == gradebook.Confirm:
		choice.Words, choice.Done = "I have looked at the papers: they are blank there too", "The blanks are confirmed"
	case r.Act == gradebook.Ignore:
		choice.Words, choice.Done = "Set "+which+" aside", "Set aside"
	case r.Student == "":
		choice.Words = "Say whose it is…"
	case r.NeedsPaper:
		choice.Words = fmt.Sprintf("Count %s for %s, on paper…", which, who)
	case r.Paper != "":
		choice.Words = fmt.Sprintf("Count %s for %s, on paper %s", which, who, r.Paper)
	default:
		choice.Words = fmt.Sprintf("Count %s for %s", which, who)
	}
	return choice
}

func viewEntry(e *gradebook.Entry, picture string) entryView {
	view := entryView{Number: e.Number, Origin: e.String(), Cells: [][2]string{}, Answers: [][2]string{}}
	for _, clue := range e.Clues {
		view.Cells = append(view.Cells, [2]string{question.Capitalised(clue.Column), clue.Text})
	}
	if e.Paper != "" {
		view.Cells = append(view.Cells, [2]string{"Paper", string(e.Paper)})
	}
	if e.Scan != nil {
		view.Picture, view.Sheet = picture, e.Scan.Picture
	}
	for _, label := range e.Labels() {
		text := e.Answers[label]
		if e.Scan != nil && e.Scan.Unread[label].Why != "" {
			text = "(not read)"
		}
		view.Answers = append(view.Answers, [2]string{label.String(), text})
	}
	return view
}
