package generator

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/tree"
	"gametree/tree/notation"
)

// OwnTrees are the trees that a teacher wrote, not yet parsed. A paper asks about them in order, each with the least
// used kind that suits it. After the last tree it starts again at the first, with other kinds.
type OwnTrees struct {
	Name    string // the file that the trees are from, for messages; it may be empty
	Sources []notation.Source
}

// fault returns an error or a note about the trees, prefixed with their file's name. The caller words any line number.
func (o *OwnTrees) fault(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if o.Name != "" {
		err = fmt.Errorf("%s: %w", o.Name, err)
	}
	return lineError{error: err}
}

// readOwn parses the i-th of a teacher's trees. If the tree is a flat list of leaves, the spec's branching groups them.
// With any other tree a branching is an error, unless some section of the request may generate trees.
func (b *builder) readOwn(trees *OwnTrees, i int, spec *Spec) (*tree.Tree, error) {
	source, options := trees.Sources[i], notation.Options{Top: spec.Top}
	if spec.Branching != nil && spec.Branching.Low == spec.Branching.High {
		options.Branching = []int{spec.Branching.Low}
	}
	reading, err := source.Read(options)
	if err != nil {
		return nil, trees.fault("%w", err)
	}
	for _, note := range reading.Notes {
		b.note(trees.fault("line %d: %v", source.Line, note).Error())
	}
	err = b.checkTree(reading.Tree)
	if spec.Branching != nil && !reading.Grouped && b.onlyOwnTrees() {
		err = refuse(errors.New("this tree has its own branching, so that cannot be set too"), SetBranching)
	}
	if err != nil {
		return nil, trees.fault("line %d: %w", source.Line, err)
	}
	return reading.Tree, nil
}

// onlyOwnTrees reports whether every section has trees of the teacher's, and none has parts that the teacher wrote.
func (r *Request) onlyOwnTrees() bool {
	return !slices.ContainsFunc(r.Sections, func(s Section) bool { return s.Trees == nil || s.Parts != nil })
}

// ownTreesCursor is how far a paper has got through a teacher's trees.
type ownTreesCursor struct {
	rotation rotation
	next     int // how many trees have had their turn
}

// askOwnTrees fills the i-th section from the teacher's trees.
func (b *builder) askOwnTrees(i int) error {
	section := b.Sections[i]
	spec, trees, cursor := &section.Spec, section.Trees, b.cursors[section.Trees]
	if _, given := spec.describe(SetDepth, SetRagged, SetValues, SetPruned); len(given) > 0 && b.onlyOwnTrees() {
		return refuse(errors.New("your trees fix the depth, values and pruning, so those cannot be set too"), given...)
	} else if spec.Game != nil && b.onlyOwnTrees() {
		return refuse(errors.New("a game gives the trees, so you cannot give your own too"), SetGame)
	} else if err := spec.checkRules(); err != nil {
		return err
	}
	// A tree that gives no question is an error on the first pass over the trees. On later passes it is skipped.
	for made, idle := 0, 0; made < section.Count; cursor.next++ {
		q, err := b.questionOn(cursor.next%len(trees.Sources), &section, cursor.rotation)
		switch {
		case err == nil:
			b.dealOwn(q, &section)
			if section.insists() {
				b.noteUnfair(&q)
			}
			made, idle, cursor.rotation = made+1, 0, append(cursor.rotation, categoryOf(&q))
		case cursor.next < len(trees.Sources):
			return err
		case idle == len(trees.Sources):
			return trees.fault("the trees give only %s of those kinds, and %d were asked for",
				question.Count(made, "distinct question", "distinct questions"), section.Count)
		default:
			idle++
		}
	}
	b.cursors[trees] = cursor
	last := !slices.ContainsFunc(b.Sections[i+1:], func(later Section) bool { return later.Trees == trees })
	if last && cursor.next < len(trees.Sources) {
		b.note(trees.fault("the tree at line %d and those after it were not needed", trees.Sources[cursor.next].Line).Error())
	}
	return nil
}

// dealOwn gives every paper a question of the teacher's.
func (b *builder) dealOwn(q question.Question, section *Section) {
	q.Own = true
	for paper := range b.papers {
		b.deal(paper, q, section)
	}
}

// insists reports whether a section leaves no choice of the kinds to ask of its trees, and sets no policy on ties. Its
// questions are then made even on a tree in which nothing is pruned.
func (s *Section) insists() bool {
	named := len(s.Spec.Kinds)
	everyKind := named > 0 && s.Count >= named*len(s.Trees.Sources)
	noChoice := len(s.Spec.Parts) > 0 || named == 1 || everyKind
	return noChoice && !s.Spec.Given(SetTies)
}

var errAlreadyAsked = errors.New("is already asked of this tree, in one form or another")

// questionOn makes one question on the i-th of a section's trees.
func (b *builder) questionOn(i int, section *Section, taken rotation) (q question.Question, err error) {
	trees, line := section.Trees, section.Trees.Sources[i].Line
	t, err := b.readOwn(trees, i, &section.Spec)
	if err != nil {
		return q, err
	}
	spec, err := section.Spec.strandFor(t, taken)
	if err != nil {
		return q, trees.fault("line %d: %w", line, err)
	}
	var offers []question.Question
	var asked, unsuited []error
	for _, about := range b.subjectsFor(t, spec, section) {
		made, err := b.offers(t, about, spec, section)
		if errors.Is(err, errAlreadyAsked) {
			asked = append(asked, fmt.Errorf("%s %w", about.Name, err))
		} else if err != nil {
			unsuited = append(unsuited, fmt.Errorf("line %d does not suit %s: %w", line, about.Name, err))
		}
		offers = append(offers, made...)
	}
	if len(offers) == 0 {
		return q, trees.fault("%w", errors.Join(append(asked, unsuited...)...))
	}
	for _, err := range unsuited {
		b.note(trees.fault("%w", err).Error())
	}
	prefer(&offers, func(q question.Question) bool { return b.fitsAnswerSheet(spec, &q) || spec.names(q.Parts[0].Kind) })
	b.rng.Shuffle(len(offers), func(i, j int) { offers[i], offers[j] = offers[j], offers[i] })
	prefer(&offers, func(q question.Question) bool { return isSpecial(q.Parts[0].Kind) })
	return cheapest(offers, func(q question.Question) []int {
		return append(section.distance(categoryOf(&q)), taken.uses(categoryOf(&q))...)
	}), nil
}

// isSpecial reports whether a kind needs an unknown leaf or chance nodes. A tree with those was written for that kind.
func isSpecial(kind question.Kind) bool {
	return kind.Traits().Material == question.OneUnknown || kind.Traits().Material == question.WithChance
}

// strandFor returns the least used of the spec's strands that suit a tree.
func (s *Spec) strandFor(t *tree.Tree, taken rotation) (*Spec, error) {
	strands, err := s.Strands()
	if err != nil {
		return nil, err
	}
	suits := func(strand *Spec) bool {
		lacksChance := len(strands) > 1 && strand.Rules.Bounds.Given() && !t.HasChance
		return !lacksChance && strand.Rules.Suits(t) == nil
	}
	if !prefer(&strands, suits) {
		return nil, cmp.Or(strands[0].Rules.Suits(t), errors.New("it has no chance node"))
	}
	return cheapest(strands, func(strand *Spec) []int {
		return []int{len(only(taken, func(c category) bool { return c.rules == strand.Rules }))}
	}), nil
}

// subjectsFor returns what to ask of a tree: the kinds that the spec names; or else the kinds of the section's Near
// question, if they suit the tree; or else the default kinds and isSpecial kinds that suit the tree.
func (b *builder) subjectsFor(t *tree.Tree, spec *Spec, section *Section) (suited []*subject) {
	if len(spec.Kinds)+len(spec.Parts) > 0 {
		return spec.subjects()
	}
	if section.Near != nil {
		about := spec.subjectOf(kindsOf(section.Near)...)
		if _, err := b.offers(t, about, spec, section); err == nil {
			return []*subject{about}
		}
	}
	for _, kind := range kinds.All() {
		usual := slices.Contains(kinds.Default(), kind) || isSpecial(kind)
		if usual && kind.Traits().Check(question.Problem{Tree: t, Rules: spec.Rules}) == nil {
			suited = append(suited, subjectOf(kind))
		}
	}
	if suited == nil {
		return spec.subjects()
	}
	return suited
}

// offers returns a question on the tree in each form of a subject, or else says why there is none. If some of the forms
// fit the answer sheet, it returns only questions in those forms.
func (b *builder) offers(
	t *tree.Tree, about *subject, spec *Spec, section *Section,
) (offers []question.Question, err error) {
	asked := Spec{Rules: spec.Rules, Kinds: spec.Kinds, Parts: spec.Parts, Forms: spec.Forms, Game: t.Game}
	if err := asked.suits(about); err != nil {
		return nil, err
	} else if about.Material == question.NoTree {
		return nil, errors.New("that kind is not asked of a tree")
	}
	for _, parts := range spec.partSpecs(about) {
		var q question.Question
		q, err = lenientFinder(about, parts, b.rng).askOwnTree(t, spec, section.insists())
		if err == nil && b.used.Has(q.Fingerprint) {
			err = errAlreadyAsked
		} else if err == nil {
			offers = append(offers, q)
		}
	}
	if offers == nil {
		return nil, err
	}
	prefer(&offers, func(q question.Question) bool { return b.fitsAnswerSheet(spec, &q) })
	return offers, nil
}

// ownTries is how often a part is tried on a teacher's tree, where only the target and the options are random.
const ownTries = 50

// lenientFinder returns a finder for a teacher's tree, which takes the tree whether or not it is fair.
func lenientFinder(about *subject, parts []partSpec, rng *rand.Rand) *finder {
	r := &recipe{subject: about, spec: &Spec{Ties: AllowTies}, parts: parts}
	return r.newFinder(&workspace{}, rng)
}

// askOwnTree makes a question on a teacher's tree, with the difficulty and ties that the spec wants. While ties are
// avoided, it refuses to ask what is pruned of a tree in which nothing is, unless evenUnpruned is set.
func (f *finder) askOwnTree(t *tree.Tree, wanted *Spec, evenUnpruned bool) (q question.Question, err error) {
	countsPruning := slices.ContainsFunc(f.kinds, func(kind question.Kind) bool { return kind.Traits().SizeIsPruning })
	mustPrune := countsPruning && wanted.Ties == AvoidTies && !evenUnpruned
	for range ownTries {
		ok := f.ask(question.Problem{Tree: t, Rules: wanted.Rules})
		switch q = f.workspace.found; {
		case !ok && f.nearest.stage == atPose:
			return q, f.nearest.Cause
		case !ok:
			err = f.noFormFound()
		case mustPrune && prunesNothing(q.Problem):
			return q, refuse(errors.New("nothing in it is pruned"), SetTies)
		case !allows(wanted.Difficulties, q.Difficulty()):
			return q, refuse(fmt.Errorf("the question would be %s", q.Difficulty()), SetDifficulty)
		case !wanted.matchesTies(&q):
			err = refuse(fmt.Errorf("it does not %s ties", wanted.Ties), SetTies)
		default:
			return q, nil
		}
	}
	return q, err
}

// noFormFound says what kept a teacher's tree from being asked about in the current part's form.
func (f *finder) noFormFound() error {
	return fmt.Errorf("no %s was found that %w", f.form, f.nearest.Cause)
}
