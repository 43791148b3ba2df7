package desk

import (
	"maps"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/config"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
)

// draftView is a draft, seen from one of its papers.
type draftView struct {
	draftRef
	papersView
	Saved      *examRef          `json:"saved,omitempty"` // where the draft was saved; the other fields are then empty
	Appearance appearance        `json:"looks"`
	Size       string            `json:"size"`
	Of         string            `json:"of,omitempty"`
	Folder     string            `json:"folder"` // an unused folder name, to suggest for a new exam
	Reprint    []string          `json:"reprint,omitempty"`
	CanUndo    bool              `json:"canUndo,omitempty"`
	ForClass   bool              `json:"forClass,omitempty"`
	Seating    seatingView       `json:"seating"`
	Rules      question.Settings `json:"rules"` // the rules that added questions start with
	Warnings   []string          `json:"warnings,omitempty"`
}

// papersView lists an exam's papers, and has the questions of the paper that is shown.
type papersView struct {
	Papers    []paperView    `json:"papers"`
	Questions []questionView `json:"questions"`
}

type seatingView struct {
	Students int  `json:"students"`
	Spares   int  `json:"spares"`
	Sets     int  `json:"sets"`
	Shuffle  bool `json:"shuffle"`
}

type paperView struct {
	ID      paper.ID       `json:"id"`
	Set     string         `json:"set,omitempty"`
	Student *paper.Student `json:"student,omitempty"`
}

// questionView is a question with its key.
type questionView struct {
	Number  int            `json:"number"`
	First   int            `json:"first"`           // the question's number on the first paper
	ID      question.ID    `json:"id"`              // the question's id on the first paper
	Fixed   bool           `json:"fixed,omitempty"` // the question has no generated tree, so is the same on every paper
	Rules   string         `json:"rules"`
	Figure  string         `json:"figure"`
	Figures []string       `json:"figures,omitempty"`
	Parts   []partView     `json:"parts"`
	Written config.Written `json:"written"` // the question as the teacher edits it
	// Styled has each of Written's texts as it is printed, with its emphasis and powers.
	Styled map[string][]question.Paragraph `json:"styled"`
}

func (d *Desk) viewDraft(ref draftRef, draft *exam.Draft) *draftView {
	seating, shown := draft.Seating(), min(max(ref.Paper, 0), len(draft.Papers)-1)
	return &draftView{
		draftRef: draftRef{ID: ref.ID, Version: draft.Version, Paper: shown}, papersView: viewPapers(draft.Exam, shown),
		Appearance: appearanceOf(draft), Size: sizeOf(draft.Exam), Of: draft.Of,
		Folder:  unusedName(exam.FolderFor(draft.Title), d.folder.has),
		CanUndo: draft.CanUndo(), ForClass: draft.ForClass(),
		Seating: seatingView{len(seating.Students), seating.Spares, seating.Sets, seating.Shuffle},
		Rules:   lastRules(&draft.Papers[0]), Warnings: exam.Cautions(draft.Exam), Reprint: describeReprint(draft.Reprint()),
	}
}

// lastRules returns the rules of a paper's last question that has a tree, as settings. If that question came from a
// syllabus, it returns the syllabus's name and only the rules that the teacher chose.
func lastRules(p *paper.Paper) question.Settings {
	for _, q := range slices.Backward(p.Questions) {
		if q.Spec[string(generator.SetSyllabus)] != "" {
			chosen := maps.Clone(q.Spec)
			maps.DeleteFunc(chosen, func(name, _ string) bool {
				setting := generator.Setting(name)
				return setting != generator.SetSyllabus && !slices.Contains(generator.RuleSettings(), setting)
			})
			return chosen
		} else if q.Tree != nil {
			return config.RulesOf(q.Problem)
		}
	}
	return question.Settings{}
}

func viewPapers(e *paper.Exam, shown int) papersView {
	var view papersView
	for _, paper := range e.Papers {
		view.Papers = append(view.Papers, paperView{paper.ID, paper.Set, paper.Student})
	}
	paper := &e.Papers[shown]
	for i := range paper.Questions {
		q, first := &paper.Questions[i], paper.Unshuffled(question.Label{Number: i + 1}).Number
		one := questionView{
			Number: i + 1, First: first, ID: e.Papers[0].Questions[first-1].ID, Fixed: q.Own || q.Tree == nil,
			Written: config.WrittenOf(q),
		}
		one.Styled = styledTexts(&one.Written)
		if q.Tree != nil {
			one.Rules, one.Figure = q.BriefRules(), figureSVG(layout.Plain(q.Tree))
		}
		for _, figure := range q.Figures {
			one.Figures = append(one.Figures, figureSVG(layout.Plain(figure)))
		}
		for j := range q.Parts {
			label := question.LabelOf(i+1, j, len(q.Parts))
			one.Parts = append(one.Parts, viewPart(&q.Parts[j], label, paper.Unshuffled(label)))
		}
		view.Questions = append(view.Questions, one)
	}
	return view
}

func styledTexts(w *config.Written) map[string][]question.Paragraph {
	texts := []string{w.Title, w.Text}
	for _, part := range w.Parts {
		texts = append(append(texts, part.Prompt, part.Solution), part.Options...)
	}
	styled := map[string][]question.Paragraph{}
	for _, text := range texts {
		styled[text] = question.ParseText(text)
	}
	return styled
}

// sizeOf describes an exam's size, as in "10 questions · 15 marks · 30 students".
func sizeOf(e *paper.Exam) string {
	first := &e.Papers[0]
	facts := []string{question.Count(len(first.Questions), "question", "questions"), first.Total().Display()}
	if e.Rostered() {
		facts = append(facts, question.Count(len(e.Students()), "student", "students"))
	} else if len(e.Papers) > 1 {
		facts = append(facts, question.Count(len(e.Papers), "set", "sets"))
	}
	return strings.Join(facts, " · ")
}
