package generator

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
	"gametree/tree/notation"
)

// ownQuestion is a question that a teacher wrote part by part. It can be asked of the teacher's tree, of no tree, or
// of generated ones.
type ownQuestion struct {
	parts []OwnPart
	specs []Spec       // by part, with its rules
	trees []*tree.Tree // by part; nil for the question's tree
	// A tree is generated for the leading parts, and the other parts are then asked of it.
	leading []partSpec
	leaders []int       // the index in parts of each leading part
	asIs    map[int]int // for each part that is kept as it was generated, its index in leading
}

// askOwnQuestion fills a section that has parts of the teacher's.
func (b *builder) askOwnQuestion(ctx context.Context, section Section) error {
	fresh := section.Trees == nil && slices.ContainsFunc(section.Parts, func(o OwnPart) bool {
		return o.Kind != nil && o.Tree == nil
	})
	own, err := b.prepare(&section, fresh)
	if err != nil {
		return err
	} else if fresh {
		return withoutKindFlags(b.generate(ctx, own.generating(section)))
	}
	for _, setting := range treeSettings {
		if line := section.Place.Keys[string(setting)]; line > 0 && setting != SetKind && setting != SetForm {
			b.note(fmt.Sprintf("%s: line %d: %s has no effect, since no tree is generated for this section",
				section.Place.File, line, setting))
		}
	}
	sources := []notation.Source{{}} // with no tree
	if section.Trees != nil {
		sources = section.Trees.Sources
	}
	if section.Count > len(sources) {
		return section.Place.fault("count", fmt.Errorf("it is %d, and the section makes only %s: one for each tree of "+
			"your own, unless a part has a kind and the section no tree", section.Count,
			question.Count(len(sources), "question", "questions")))
	}
	for _, source := range sources[:section.Count] {
		base := question.Problem{Rules: section.Spec.Rules}
		if section.Trees != nil {
			if base.Tree, err = b.readOwn(section.Trees, source, &section.Spec); err != nil {
				return err
			}
		}
		q, err := own.askOf(base, nil, b.rng)
		if err != nil {
			return err
		}
		q.Own = true
		for paper := range b.papers {
			b.deal(paper, q, &section)
		}
		b.noteUnfair(&q)
	}
	return nil
}

// withoutKindFlags drops the advice to change the settings "kind" and "parts", which a teacher's parts ignore.
func withoutKindFlags(err error) error {
	if refusal, ok := errors.AsType[*SpecError](err); ok {
		refusal.Settings = slices.DeleteFunc(slices.Clone(refusal.Settings), func(setting Setting) bool {
			return setting == SetKind || setting == SetParts
		})
	}
	return err
}

// prepare checks a section's parts, and reads their rules and trees.
func (b *builder) prepare(section *Section, fresh bool) (*ownQuestion, error) {
	own := &ownQuestion{parts: section.Parts}
	if len(own.parts) > question.MaxParts {
		return nil, fmt.Errorf("%d parts is past the limit of %d", len(own.parts), question.MaxParts)
	}
	for i := range own.parts {
		part := &own.parts[i]
		if err := part.check(fresh); err != nil {
			return nil, own.inPart(i, err)
		}
		spec, err := part.spec(section.Spec)
		var t *tree.Tree
		if err == nil && part.Tree != nil {
			t, err = b.readOwn(part.Tree, part.Tree.Sources[0], &spec)
		} else if err == nil && fresh && part.Kind != nil {
			_, err = part.form(&spec)
		}
		if err != nil {
			return nil, own.inPart(i, err)
		}
		own.specs, own.trees = append(own.specs, spec), append(own.trees, t)
	}
	return own, nil
}

// readOwn parses one of a teacher's trees. Its error names the tree's line.
func (b *builder) readOwn(trees *OwnTrees, source notation.Source, spec *Spec) (*tree.Tree, error) {
	cursor := b.cursor(trees)
	t, err := cursor.read(source, spec, true)
	if err != nil {
		return nil, &KeyError{Cause: fmt.Errorf("%s%w", cursor.prefix(), err)}
	}
	return t, nil
}

// inPart adds a part's letter to its error, if there are several parts.
func (own *ownQuestion) inPart(i int, err error) error {
	if len(own.parts) == 1 {
		return err
	}
	return fmt.Errorf("part (%c): %w", 'a'+i, err)
}

// askOf asks the parts of a problem. leading holds the parts that were generated with the problem's tree, if it was.
func (own *ownQuestion) askOf(
	base question.Problem,
	leading []question.Part,
	rng *rand.Rand,
) (question.Question, error) {
	buildsGame := func(o OwnPart) bool { return o.needsTree() && o.Kind.Traits().Material == question.FromRules }
	if slices.ContainsFunc(own.parts, buildsGame) && base.Tree.HasPositions() {
		base.Tree = base.Tree.Opening() // so that no part shows the tree that the student is to build
	}
	parts := make([]question.Part, len(own.parts))
	for i := range own.parts {
		if at, done := own.asIs[i]; done {
			parts[i] = leading[at]
		} else if part, err := own.askPart(i, base, rng); err != nil {
			return question.Question{}, own.inPart(i, err)
		} else {
			parts[i] = part
		}
		own.parts[i].finish(&parts[i])
	}
	if len(parts) == 1 {
		return question.Join(parts...), nil
	}
	return question.JoinOn(base, parts), nil
}

func (own *ownQuestion) askPart(i int, base question.Problem, rng *rand.Rand) (part question.Part, err error) {
	written, spec := &own.parts[i], &own.specs[i]
	p := question.Problem{Tree: base.Tree, Rules: spec.Rules}
	// A typed tree, or a game's position, may itself say who moves first.
	_, rootGiven := written.Rules[string(SetRoot)]
	if own.leaders != nil {
		rootGiven = spec.Top != own.specs[own.leaders[0]].Top
	}
	if own.trees[i] != nil {
		p.Tree = own.trees[i]
	} else if rootGiven {
		p.Tree, err = withTop(p.Tree, spec.Top)
	}
	if err != nil {
		return part, written.Place.fault(string(SetRoot), err)
	} else if p.Tree == nil && written.needsTree() {
		return part, written.Place.fault("kind", errors.New("it needs a tree"))
	}
	part, err = written.ask(p, spec, rng)
	if err == nil && len(own.parts) > 1 {
		part.After(base)
	}
	return part, err
}

// noteUnfair tells the teacher what a generated question would have been rejected for in the latest question, and
// where its key rests on more than reading the options.
func (b *builder) noteUnfair(q *question.Question) {
	for i := range q.Parts {
		part, label := &q.Parts[i], question.LabelOf(len(b.papers[0]), i, len(q.Parts))
		if why := unfairness(part); why != "" {
			b.note(fmt.Sprintf("question %s is asked as you set it, although %s", label, why))
		}
		if slices.ContainsFunc(part.Options, isUnread) {
			b.note(fmt.Sprintf("question %s has an option that the solver cannot read, so only your key says that it is wrong",
				label))
		}
		if part.Solved() && part.HasWordedOptions() && !keyIsAnAnswer(part) {
			b.note(fmt.Sprintf("the key to question %s is %s, since no other option is right", label, part.ShowKey()))
		}
	}
}

// generating returns the section that generates trees for the question. The leading parts are those that can be
// generated together: they share the rules of the first part with a kind, and each has another kind.
func (own *ownQuestion) generating(section Section) Section {
	first := slices.IndexFunc(own.parts, func(o OwnPart) bool { return o.needsTree() })
	if first < 0 {
		first = slices.IndexFunc(own.parts, func(o OwnPart) bool { return o.Kind != nil && o.Tree == nil })
	}
	spec := own.specs[first]
	spec.Kinds, spec.Parts, spec.Forms, spec.Syllabus, spec.own = nil, nil, nil, nil, own
	own.asIs = map[int]int{}
	for i, part := range own.parts {
		sameRules := own.specs[i].Rules == spec.Rules && own.specs[i].Top == spec.Top
		joins := part.needsTree() && sameRules && !slices.Contains(spec.Parts, part.Kind)
		if i != first && !joins {
			continue
		}
		if anyTarget := part.Target+part.Prompt == ""; anyTarget || !hasTarget(part.Kind) {
			own.asIs[i] = len(own.leading)
		} else if i != first {
			continue
		}
		form, _ := part.form(&own.specs[i]) // which prepare has checked
		own.leaders = append(own.leaders, i)
		spec.Parts, own.leading = append(spec.Parts, part.Kind), append(own.leading, partSpec{kind: part.Kind, form: form})
	}
	section.Spec = spec
	return section
}

// complete turns the question that the finder has found into the teacher's, if the spec has one. It reports whether
// the result is fair.
func (f *finder) complete() bool {
	own, found := f.spec.own, &f.workspace.found
	if own == nil {
		return true
	}
	q, err := own.askOf(question.Problem{Tree: found.Tree, Rules: found.Rules}, found.Parts, f.rng)
	if err != nil {
		return f.fail(atOptions, fmt.Errorf("suits every part; in the last, %w", err))
	}
	for i := range q.Parts {
		_, done := own.asIs[i]
		if done || !own.parts[i].needsTree() || !f.trees.invented {
			continue
		}
		if f.spec.Ties == AvoidTies && !fairAmong(&q.Parts[i], q.Parts[:i]) {
			return f.fail(atOptions, fmt.Errorf("makes part (%c) fair", 'a'+i))
		}
	}
	if f.trees.invented && givesAway(q.Parts) {
		return f.fail(atOptions, errGivesAway)
	}
	*found = q
	return true
}

// fairAmong reports whether a part is fair, and does not repeat the answer of an earlier part about pruning.
func fairAmong(part *question.Part, earlier []question.Part) bool {
	right := part.Kind.Solve(part.Problem, solver.NoMistake)
	repeats := func(other question.Part) bool {
		alike := other.Kind == part.Kind && other.Target == part.Target && other.Rules.Cutoff == part.Rules.Cutoff
		return alike && question.Compare(right, other.Kind.Solve(other.Problem, solver.NoMistake)) == question.Same
	}
	if len(right) > 0 {
		if values, isRange := right[0].(question.Range); isRange {
			_, hasOneEnd := values.End()
			return hasOneEnd
		}
	}
	if part.Kind.Traits().Pruning && slices.ContainsFunc(earlier, repeats) {
		return false
	}
	return unfairness(part) == "" && !guessable(part.Kind, part.Problem)
}
