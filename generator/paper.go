package generator

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// Papers makes the papers. No question repeats within one. They match question for question in kind, form, marks, shape
// and effort (leaves evaluated), and share a question only if the spec has too few, or its tree is the teacher's own.
func Papers(ctx context.Context, request Request) ([]paper.Paper, error) {
	return request.build(ctx, func(b *builder, i int) error { return b.generate(ctx, request.Sections[i]) })
}

// builder is the state of making papers. It fills one place (question number) on all papers before the next.
type builder struct {
	*Request
	rng     *rand.Rand
	papers  [][]question.Question
	used    question.Fingerprints
	shown   map[paperPosition]bool
	cursors map[*OwnTrees]ownTreesCursor
	told    map[string]bool // the notes that have been given
	work    int             // questions added so far, on all papers
	// skippedScarce says that the current section was denied a tree because its source is scarce; see
	// Reserve.NoScarce.
	skippedScarce bool
}

func newBuilder(r *Request, rng *rand.Rand) *builder {
	return &builder{
		Request: r, rng: rng, papers: make([][]question.Question, r.Papers),
		shown: map[paperPosition]bool{}, cursors: map[*OwnTrees]ownTreesCursor{}, told: map[string]bool{},
	}
}

// note passes on the notes that have not been given before.
func (b *builder) note(notes ...string) {
	for _, note := range notes {
		if b.Note != nil && !b.told[note] {
			b.Note(note)
		}
		b.told[note] = true
	}
}

// paperPosition is a paper's index, with one of the texts that positionsOf returns for a question on that paper.
type paperPosition struct {
	paper    int
	position string
}

// positionsOf returns what a question shows that could answer another question on its paper: its game position or, if
// it has no tree, the names of the statements that are its options. It returns nil for a tree that is from no game.
func positionsOf(q *question.Question) []string {
	if q.Tree == nil {
		return q.Parts[0].ClaimNames()
	} else if key := q.Tree.StartKey(); key != "" {
		return []string{key}
	}
	return nil
}

// notePositions records that a paper shows a question's positions.
func (b *builder) notePositions(paper int, q *question.Question) {
	for _, key := range positionsOf(q) {
		b.shown[paperPosition{paper, key}] = true
	}
}

// build makes the papers, and calls fill for each section that has no trees or parts of the teacher's. If there are too
// few questions but enough without the Reserve, it returns ErrReserved, or ignores a Reserve that is Optional.
func (r *Request) build(ctx context.Context, fill func(b *builder, section int) error) ([]paper.Paper, error) {
	if err := paper.CheckSize(r.Papers, r.Count()); err != nil {
		return nil, err
	}
	papers, err := r.fillSections(ctx, fill)
	if !IsShortage(err) || r.Reserve == (Reserve{}) {
		return papers, err
	}
	whole := *r
	whole.Reserve, whole.Note, whole.Progress = Reserve{}, nil, nil
	papers, err = whole.fillSections(ctx, fill)
	if err == nil && !r.Reserve.Optional {
		return nil, ErrReserved
	}
	return papers, err
}

func (r *Request) fillSections(ctx context.Context, fill func(b *builder, section int) error) ([]paper.Paper, error) {
	b := newBuilder(r, r.Seed.Rand("paper"))
	for i := range b.papers {
		b.papers[i] = make([]question.Question, 0, r.Count())
	}
	for i, paper := range r.Beside {
		for n := range paper.Questions {
			b.notePositions(i, &paper.Questions[n])
		}
	}
	for i, section := range r.Sections {
		var err error
		switch {
		case section.Count == 0:
			continue
		case section.Parts != nil:
			err = b.askOwnQuestion(ctx, section)
		case section.Trees != nil:
			err = b.askOwnTrees(i)
		default:
			err = fill(b, i)
		}
		if err == nil {
			err = b.finishSection(&section)
		}
		if err != nil {
			return nil, r.InSection(i, err)
		}
	}
	err := b.leaveOutSecrets()
	return assignIDs(b.papers), err
}

// finishSection gives the section's questions, just dealt, its title, text and figures, and checks figures and rubrics.
func (b *builder) finishSection(section *Section) error {
	for i, figure := range section.Setting.Figures {
		if err := b.checkTree(figure); err != nil {
			return section.Place.fault("figures", "figure %d: %w", i+1, err)
		}
	}
	first := len(b.papers[0]) - section.Count
	for _, questions := range b.papers {
		for n := first; n < len(questions); n++ {
			q, setting := &questions[n], section.Setting
			if n > first {
				setting.Title = ""
			}
			if section.Like == nil { // a question from a bank may have words of its own
				setting.Text = strings.TrimSpace(setting.Text + "\n" + q.Text)
				setting.Figures = slices.Concat(q.Figures, setting.Figures)
			}
			*q = q.In(setting)
		}
	}
	for i, written := range section.Parts {
		part := &b.papers[0][first].Parts[i]
		mismatch := fmt.Sprintf("its items carry %s, and the part carries %s", part.RubricMarks().Display(), part.Marks)
		if part.RubricMarks() > part.Marks {
			return written.fault("rubric", "%s", mismatch)
		} else if part.Rubric != nil && part.RubricMarks() < part.Marks {
			b.note(fmt.Sprintf("the rubric of question %s: %s", question.LabelOf(first+1, i, len(section.Parts)), mismatch))
		}
	}
	return nil
}

// deal appends a question to a paper, with the section's spec and marks, and records the question as used.
func (b *builder) deal(paper int, q question.Question, section *Section) {
	q.Spec = section.settings()
	b.papers[paper] = append(b.papers[paper], withMarks(q, section.Marks))
	b.used.Add(q.Fingerprint)
	b.notePositions(paper, &q)
	b.work++
	if b.Progress != nil && b.work%b.Count() == 0 {
		b.Progress()
	}
}

// withMarks returns the question with the marks shared among its parts, in whole marks if possible, or else halves,
// quarters or hundredths. Zero marks leave the question as it is.
func withMarks(q question.Question, marks question.Marks) question.Question {
	if marks == 0 || marks == q.Marks() {
		return q
	}
	q.Parts = slices.Clone(q.Parts)
	count, unit := question.Marks(len(q.Parts)), question.OneMark
	for unit > 1 && (marks%unit != 0 || marks < count*unit) {
		unit = map[question.Marks]question.Marks{100: 50, 50: 25, 25: 1}[unit]
	}
	for i := range count {
		q.Parts[i].Marks = max(1, (marks/unit+count-1-i)/count*unit)
	}
	return q
}

// assignIDs makes a paper of each list of questions, with an id that no other has.
func assignIDs(lists [][]question.Question) []paper.Paper {
	papers := make([]paper.Paper, len(lists))
	taken := map[paper.ID]bool{}
	for i, questions := range lists {
		id := paper.NewID(questions, i)
		for salt := i; taken[id]; salt += len(lists) {
			id = paper.NewID(questions, salt)
		}
		taken[id], papers[i] = true, paper.Paper{ID: id, Questions: questions}
	}
	return papers
}
