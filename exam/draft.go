package exam

import (
	"context"
	"errors"
	"slices"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
)

// Draft is an exam that is being changed, at the desk or by an Edit. It holds every paper in full, and saving generates
// nothing, so what was previewed is what is printed. An exported method that changes the exam returns a new Draft, and
// leaves its receiver as it is.
type Draft struct {
	*paper.Exam
	draftFacts

	base   *Exam          // the saved exam, or an Exam without editions if the draft is new
	stored []draftState   // for Undo: each state that this process has read or stored, the latest last
	seed   generator.Seed // for the current change only, in place of the exam's seed
}

// draftFacts are what a draft's file holds besides the exam's record.
type draftFacts struct {
	// Version counts the times that Keep has stored the draft.
	Version int `json:"version"`
	// SchemeChosen says that the teacher chose the marking scheme. Otherwise it is picked to suit the questions.
	SchemeChosen bool `json:"scheme_chosen,omitempty"`
	// Of is the caller's name for the saved exam whose next edition this draft will be. It is empty for a new exam.
	Of    string   `json:"of,omitempty"`
	After string   `json:"after,omitempty"` // the digest of the edition from which the draft was begun
	Log   []EditID `json:"log,omitempty"`   // the edits that made the latest versions, oldest first
}

// ErrEditedSince refuses a draft of an exam that has had another edition since the draft began.
var ErrEditedSince = errors.New("the exam has been changed elsewhere since this draft of it was begun")

// NewDraft makes the exam of a plan as a draft.
func NewDraft(ctx context.Context, plan Plan, o Observer) (*Draft, error) {
	e, err := Make(ctx, plan, o)
	if err != nil {
		return nil, err
	}
	facts := draftFacts{SchemeChosen: plan.SchemeChosen || plan.Like != ""}
	return &Draft{Exam: e, draftFacts: facts, base: &Exam{}}, nil
}

// Draft begins the next edition of the exam that is saved in dir. name becomes the draft's Of.
func (e *Exam) Draft(name, dir string) *Draft {
	record := *e.Latest().Exam
	record.Printing = PrintingOf(&record, dir)
	return &Draft{Exam: &record, draftFacts: draftFacts{SchemeChosen: true, Of: name, After: e.Latest().digest}, base: e}
}

// clone returns a copy of the draft whose record and list of papers can be changed.
func (d *Draft) clone() *Draft {
	next, record := *d, *d.Exam
	next.Exam, record.Papers, next.seed = &record, slices.Clone(d.Papers), ""
	return &next
}

// finished brings a changed draft's marking scheme and answer sheets into line with its questions, and returns the
// draft.
func (d *Draft) finished() (*Draft, error) {
	if !d.SchemeChosen {
		d.Scheme = question.SchemeFor(d.Papers[0].Questions)
	}
	if !d.Printing.Bubbles {
		d.AnswerSheets = nil
		for i := range d.Papers {
			d.Papers[i].AnswerSheet = 0
		}
	}
	return d, prepareToPrint(d.Exam)
}

// assignIDsFrom gives each paper from index first on an id that no other paper has, in the draft or in a saved
// edition.
func (d *Draft) assignIDsFrom(first int) {
	taken := paperIDs{}
	for _, edition := range d.base.Editions {
		for _, paper := range edition.Papers {
			taken[paper.ID] = true
		}
	}
	for i := range d.Papers {
		if i >= first {
			taken.give(&d.Papers[i], i)
		}
		taken[d.Papers[i].ID] = true
	}
}

// Save prints the draft into dir: a new folder for a new exam, or else the folder of the exam that the draft continues.
// It returns ErrEditedSince if that exam has had another edition since the draft began.
func (d *Draft) Save(ctx context.Context, dir string, o Observer) (*Saved, error) {
	if d.Of == "" {
		return Save(ctx, Destination{Dir: dir}, d.Exam, o)
	}
	return amend(ctx, dir, o, func(e *Exam) (*Draft, error) {
		if !d.Follows(e) {
			return nil, ErrEditedSince
		}
		return d, nil
	})
}

// Follows reports whether the draft was begun from an exam's latest edition.
func (d *Draft) Follows(e *Exam) bool { return d.After == e.Latest().digest }
