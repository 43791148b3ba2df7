package desk

import (
	"cmp"
	"crypto/rand"
	"errors"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/config"
)

// newDraftRequest begins a draft from the first of Like, File and Written that is set, or else from the form.
type newDraftRequest struct {
	questionForm
	Edit    string          `json:"edit"` // becomes the draft's id, so that a repeat makes no second draft
	Title   string          `json:"title"`
	Course  string          `json:"course"`
	Bubbles bool            `json:"bubbles"`
	Like    string          `json:"like,omitempty"`    // an exam whose structure to repeat
	File    []byte          `json:"file,omitempty"`    // an exam.toml
	Written *config.Written `json:"written,omitempty"` // the first question, in the teacher's words
}

func (d *Desk) newDraft(c call, r newDraftRequest) (draftRef, error) {
	ref := draftRef{ID: cmp.Or(r.Edit, rand.Text())}
	if _, saved := d.saved[ref.ID]; saved {
		return ref, nil
	} else if _, err := d.loadDraft(ref.ID); !errors.Is(err, errNoDraft) {
		return ref, err
	}
	plan, err := d.planOf(c, &r)
	if err != nil {
		return ref, err
	}
	draft, err := exam.NewDraft(c, plan, c.observer())
	if err == nil {
		_, err = d.storeDraft(c, ref, draft)
	}
	return ref, err
}

func (d *Desk) planOf(c call, r *newDraftRequest) (plan exam.Plan, err error) {
	var section generator.Section
	switch {
	case r.Like != "":
		return d.planLike(r.Like)
	case r.File != nil:
		var file config.Exam
		file, err = config.Parse("exam.toml", r.File)
		plan.Fill(file)
	case r.Written != nil:
		section, err = r.Written.Section()
		plan.Sections = []generator.Section{section}
	default:
		section, err = r.section(c, exam.DefaultCount)
		plan = exam.Plan{Spec: section.Spec, Count: section.Count, Trees: section.Trees}
	}
	plan.Heading.Title, plan.Heading.Course = cmp.Or(r.Title, plan.Heading.Title), cmp.Or(r.Course, plan.Heading.Course)
	plan.Printing.Bubbles = r.Bubbles
	return plan, err
}

func (d *Desk) planLike(name string) (plan exam.Plan, err error) {
	model, err := d.loadExam(name)
	if err != nil {
		return plan, err
	}
	plan.Heading.Title, plan.Printing.Bubbles = model.Latest().Title+" (another)", model.Latest().Printing.Bubbles
	plan.Like, err = d.folder.locate(name)
	return plan, err
}

// starter is one of the ready-made choices at the top of the New exam page.
type starter struct {
	Name    string       `json:"name"`
	Title   string       `json:"title"`
	About   string       `json:"about"`
	Form    questionForm `json:"form"`
	Example questionView `json:"example"`
}

// starters returns the choices of generated questions, each with a real question as its example.
func starters(c call, _ struct{}) ([]starter, error) {
	type settings = map[generator.Setting]string
	list := []starter{
		{Name: "mixed", Title: "A mixed test", About: "Values, moves and pruning, from easy to hard."},
		{Name: "objective", Title: "An objective quiz", About: "Options and numbers only, as in GATE."},
		{Name: "worked", Title: "Problems in parts", About: "Several things about each tree."},
	}
	forms := []settings{{}, {generator.SetForm: "mcq,msq,nat"}, {generator.SetParts: "node-values,pruned-leaves"}}
	examples := []settings{
		{generator.SetKind: "root-value", generator.SetForm: "nat"},
		{generator.SetKind: "pruned-leaves", generator.SetForm: "mcq"},
		{generator.SetParts: "node-values,pruned-leaves", generator.SetForm: "written"},
	}
	for i := range list {
		section, err := questionForm{Settings: examples[i], Trees: "[[3,5],[2,8,1]]"}.section(c, 1)
		if err != nil {
			return nil, err
		}
		e, err := exam.Make(c, exam.Plan{Seed: "example", Sections: []generator.Section{section}}, exam.Observer{})
		if err != nil {
			return nil, err
		}
		list[i].Form, list[i].Example = questionForm{Settings: forms[i]}, viewPapers(e, 0).Questions[0]
	}
	return list, nil
}
