package generator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
	"gametree/tree"
)

// Section asks for a number of questions of one spec.
type Section struct {
	Spec  Spec
	Count int
	Marks question.Marks // of each question; 0 for marks by difficulty
	// Trees, if set, are the teacher's own, and every paper gets the same questions on them.
	// A section that shares an earlier section's trees starts at the next unused one.
	Trees *OwnTrees
	// Like, if set, is a question whose structure and stored spec the section repeats once, in place of Spec.
	Like *question.Question
	// Near, if set, is a question whose kind, difficulty and form the section takes where Spec leaves a choice.
	Near *question.Question
	// Setting is put around each question, and its title before the first.
	Setting question.Setting
	// Parts, if set, are the parts of each question as the teacher wrote them. Spec then chooses only the rules, and
	// any trees that are generated.
	Parts []OwnPart
	Place Place
}

// settings returns what the section's questions store as their spec.
func (s *Section) settings() question.Settings {
	switch {
	case s.Like != nil:
		return s.Like.Spec
	case s.Spec.given == nil:
		return question.Settings{}
	}
	return s.Spec.given
}

// Request is a request for papers.
type Request struct {
	Sections []Section
	Papers   int
	Seed     Seed
	Exclude  question.TreeSet // the trees to avoid
	Reserve  Reserve
	Secrets  Secrets // for a self-check sheet: the questions to leave out
	// Beside holds, if it is set, the existing papers to which the new questions will be added. Paper i repeats no
	// question of Beside[i].
	Beside []paper.Paper
	// Matching says that the new papers join the exam that the Like questions are from. Generated trees then take the
	// same effort as their models, and a teacher's own trees are kept.
	Matching bool
	// CheckTree, if set, says why a tree from a bank, or a teacher's own, cannot be used.
	CheckTree func(*tree.Tree) error
	// FitsAnswerSheet says, if it is set, which items can be answered on the answer sheet, such as one of bubbles. A
	// section that names no form uses only those, unless a kind that it names would be left with no form.
	FitsAnswerSheet func(*question.Item) bool
	// Progress, if set, is called once for each paper, as the work goes on.
	Progress func()
	// Note, if set, is told what the user may not expect of a specification.
	Note func(...string)
}

// Count returns the questions in each paper.
func (r *Request) Count() int {
	count := 0
	for _, section := range r.Sections {
		count += section.Count
	}
	return count
}

// InSection adds a section's number to its error, if there are several, and its place in a file.
func (r *Request) InSection(i int, err error) error {
	section := &r.Sections[i]
	if len(r.Sections) > 1 && section.Like != nil {
		err = fmt.Errorf("question %d: %w", i+1, err)
	} else if len(r.Sections) > 1 {
		err = fmt.Errorf("section %d: %w", i+1, err)
	}
	if section.Trees != nil && section.Parts == nil { // the error names the tree's line
		return err
	}
	return section.Place.locate(err)
}

func (r *Request) note(notes ...string) {
	if r.Note != nil && len(notes) > 0 {
		r.Note(notes...)
	}
}

// fitsAnswerSheet reports whether every part of a question fits the answer sheet, or the spec names its forms and so
// overrules that.
func (r *Request) fitsAnswerSheet(spec *Spec, q *question.Question) bool {
	return r.FitsAnswerSheet == nil || len(spec.Forms) > 0 || spec.own != nil ||
		!slices.ContainsFunc(q.Parts, func(part question.Part) bool { return !r.FitsAnswerSheet(&part.Item) })
}

// fitting returns those of one subject's recipes whose questions fit the answer sheet. If none does and the subject
// was asked for by name, it returns them all.
func (b *builder) fitting(recipes []*recipe) []*recipe {
	spec := recipes[0].spec
	if len(spec.Parts) > 0 {
		for _, r := range recipes {
			b.giveOptions(r)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(recipes), func(r *recipe) bool { return !b.fitsAnswerSheet(spec, &r.sample) })
	if len(kept) == 0 && (len(spec.Parts) > 0 || spec.names(recipes[0].kinds[0])) {
		return recipes
	}
	return kept
}

// giveOptions changes each part of a recipe that does not fit the answer sheet to a form with options, where that is
// possible.
func (b *builder) giveOptions(r *recipe) {
	for i := 0; i < len(r.parts) && !b.fitsAnswerSheet(r.spec, &r.sample); i++ {
		for _, form := range r.spec.forms(r.parts[i].kind) {
			if !form.HasOptions() || b.FitsAnswerSheet(&r.sample.Parts[i].Item) {
				continue
			}
			changed := *r
			changed.parts = slices.Clone(r.parts)
			changed.parts[i].form = form
			if sample, blocked := changed.draw(b.rng, recipeBudget); blocked == nil {
				r.parts, r.sample = changed.parts, sample
			}
		}
	}
}

// avoids reports whether a paper must not have a question: the paper has it already, or its tree is excluded or
// reserved.
func (b *builder) avoids(r *recipe, paper int, q *question.Question) bool {
	if b.Beside != nil && hasQuestion(b.Beside[paper].Questions, q) {
		return true
	} else if r.spec.ownPosition() {
		return false
	}
	scarce := r.source.scarce(r.spec, q)
	b.skippedScarce = b.skippedScarce || scarce && b.Reserve.NoScarce
	return b.Exclude.Has(q) || !b.Reserve.allows(q, scarce)
}

func hasQuestion(questions []question.Question, q *question.Question) bool {
	return slices.ContainsFunc(questions, func(other question.Question) bool {
		return other.In(q.Setting).Fingerprint == q.Fingerprint
	})
}

// Papers makes the papers. No question repeats within one. They match question
// for question in kind, form, marks, shape and effort, and share a question only
// if the specification has too few, or its tree is the teacher's own.
func Papers(ctx context.Context, request Request) ([]paper.Paper, error) {
	return request.build(ctx, func(b *builder, i int) error { return b.generate(ctx, request.Sections[i]) })
}

// builder is the state of making papers. It fills one place (question number) on all papers before the next.
type builder struct {
	*Request
	rng            *rand.Rand
	papers         [][]question.Question
	used           question.Fingerprints
	own            map[*OwnTrees]*ownTreesCursor
	shownPositions map[paperPosition]bool
	work           int // questions added so far, on all papers
	// skippedScarce says that the current section was denied a tree because its source is scarce; see
	// Reserve.NoScarce.
	skippedScarce bool
}

func newBuilder(r *Request, rng *rand.Rand) *builder {
	return &builder{Request: r, rng: rng, own: map[*OwnTrees]*ownTreesCursor{}, shownPositions: map[paperPosition]bool{}}
}

// paperPosition is a game's position on a paper, or a claim.
type paperPosition struct {
	paper    int
	position string
}

// positionsOf returns what a question shows that could answer another question on its paper: its game position or,
// if it has no tree, its claims.
func positionsOf(q *question.Question) []string {
	if q.Tree == nil {
		return q.Parts[0].ClaimNames()
	} else if key := q.Tree.StartKey(); key != "" {
		return []string{key}
	}
	return nil
}

// notePosition records that a paper shows a question's positions.
func (b *builder) notePosition(paper int, q *question.Question) {
	for _, key := range positionsOf(q) {
		b.shownPositions[paperPosition{paper, key}] = true
	}
}

// build makes the papers. fill fills a section that has no trees of the teacher's. If there are too few questions,
// build tries again without the Reserve, to find out whether that is the cause.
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
	for range r.Papers {
		b.papers = append(b.papers, make([]question.Question, 0, r.Count()))
	}
	for i, paper := range r.Beside {
		for n := range paper.Questions {
			b.notePosition(i, &paper.Questions[n])
		}
	}
	for i, section := range r.Sections {
		first, err := len(b.papers[0]), b.checkFigures(&section)
		switch {
		case section.Count == 0, err != nil:
		case section.Parts != nil:
			err = b.askOwnQuestion(ctx, section)
		case section.Trees != nil:
			err = b.askOwn(i)
		default:
			err = fill(b, i)
		}
		if err == nil && section.Count > 0 {
			err = b.finishSection(&section, first)
		}
		if err != nil {
			return nil, r.InSection(i, err)
		}
	}
	err := b.leaveOutSecrets()
	return assignIDs(b.papers), err
}

func (b *builder) checkFigures(section *Section) error {
	for i, figure := range section.Setting.Figures {
		if b.CheckTree == nil {
			break
		} else if err := b.CheckTree(figure); err != nil {
			return section.Place.fault("figures", fmt.Errorf("figure %d: %w", i+1, err))
		}
	}
	return nil
}

// finishSection puts a section's questions, from the index first on, in its setting, and checks their rubrics.
func (b *builder) finishSection(section *Section, first int) error {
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
			return written.Place.fault("rubric", errors.New(mismatch))
		} else if part.Rubric != nil && part.RubricMarks() < part.Marks {
			b.note(fmt.Sprintf("the rubric of question %s: %s", question.LabelOf(first+1, i, len(section.Parts)), mismatch))
		}
	}
	return nil
}

// deal appends a question to a paper.
func (b *builder) deal(paper int, q question.Question, section *Section) {
	q.Spec = section.settings()
	b.papers[paper] = append(b.papers[paper], withMarks(q, section.Marks))
	b.used.Add(q.Fingerprint)
	b.notePosition(paper, &q)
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

// generate fills a section with fresh questions.
func (b *builder) generate(ctx context.Context, section Section) error {
	choose := b.choose
	if section.Like != nil {
		choose = b.openLike
	}
	slots, err := choose(ctx, section)
	if err != nil {
		return err
	}
	for _, s := range slots {
		for paper := range b.papers {
			q, err := s.next(b, paper)
			if err != nil {
				return err
			} else if ctx.Err() != nil {
				return ctx.Err()
			}
			b.deal(paper, q, &section)
		}
		if s.copyable() {
			b.noteSameAnswer(s.Name, "deeper or wider trees, a wider range of pruned leaves or another kind would vary it")
		}
	}
	return nil
}

// repeatTries is how many repeated questions in a row are taken to show that a recipe has no new one.
const repeatTries = 2000

// choose opens a slot for each of a section's questions. Kinds, difficulties and forms take turns, and the easiest
// slots come first.
func (b *builder) choose(ctx context.Context, section Section) ([]*slot, error) {
	mix, err := NewMix(section.Spec, ForPaper)
	if err != nil {
		return nil, err
	}
	b.note(mix.Notes...)
	var recipes []*recipe
	for _, ofSubject := range mix.bySubject {
		recipes = append(recipes, b.fitting(ofSubject)...)
	}
	if len(recipes) == 0 {
		recipes = slices.Concat(mix.bySubject...)
	}
	var slots []*slot
	var rotation rotation
	b.skippedScarce = false
	for len(slots) < section.Count {
		if len(recipes) == 0 {
			return nil, section.Spec.tooFew(&ShortageError{len(slots), section.Count})
		}
		b.rng.Shuffle(len(recipes), func(i, j int) { recipes[i], recipes[j] = recipes[j], recipes[i] })
		r := slices.MinFunc(recipes, func(a, b *recipe) int {
			return cmp.Or(
				section.distance(a.category())-section.distance(b.category()),
				rotation.compare(a.category(), b.category()),
			)
		})
		// The fewer questions a kind has given, the fewer repeats it takes to show that there are no more.
		s, err := b.open(r, min(repeatTries, 300+20*rotation.kinds[r.Name]))
		if err != nil {
			return nil, err
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// A kind that would have one answer on every paper is dropped, unless it was asked for or is the last.
		named := len(r.kinds) > 1 || section.Spec.names(r.kinds[0])
		copyable := s != nil && s.variety == 1 && b.Papers >= manyPapers
		droppable := !named && len(recipes) > 1
		if s == nil || copyable && droppable {
			recipes = slices.DeleteFunc(recipes, func(other *recipe) bool { return other == r })
			continue
		}
		rotation.take(r.category())
		slots = append(slots, s)
	}
	if b.skippedScarce && slices.ContainsFunc(section.Spec.Kinds, section.Spec.names) {
		return nil, ErrReserved
	} else if b.skippedScarce {
		b.note("the self-check sheet leaves out games and other trees of which there are few, " +
			"since an exam of the same seed could have them")
	}
	slices.SortStableFunc(slots, func(a, b *slot) int { return cmp.Compare(a.difficulty, b.difficulty) })
	return slots, nil
}

// fresh draws a question that is new to the exam and not excluded. In its first tries it also skips a game position
// that the paper already shows, since one question's figure could answer another.
func (b *builder) fresh(r *recipe, paper, tries int) (q question.Question, found bool, err error) {
	const choosyTries = 20
	// A few draws for each position show that a game has nothing new.
	if positions := r.source.policy().positions; positions > 0 {
		tries = min(tries, 2*choosyTries+4*positions)
	}
	shown := func(key string) bool { return b.shownPositions[paperPosition{paper, key}] }
	for try := range tries {
		q, err = r.make(b.rng)
		if err == nil && try < choosyTries && slices.ContainsFunc(positionsOf(&q), shown) {
			continue
		}
		if err != nil || !b.used.Has(q.Fingerprint) && !b.avoids(r, paper, &q) {
			return q, err == nil, err
		}
	}
	return q, false, nil
}
