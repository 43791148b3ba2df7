package generator

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// ownQuestion is a question that a teacher wrote part by part. It can be asked of the teacher's tree, of no tree, or of
// generated trees. A tree is generated to suit the leading parts (see generating); the others are then asked of it.
type ownQuestion []preparedPart

// preparedPart is a teacher's part with its rules and any tree of its own read.
type preparedPart struct {
	OwnPart
	spec    Spec
	tree    *tree.Tree
	form    question.Form // the form in which the part is made, before any options of the teacher's are added
	ownRoot bool          // spec.Top, and not the question's tree, says who moves first in this part
	leads   bool          // the part is one of those for which a tree is generated
}

// askOwnQuestion fills a section that has parts of the teacher's.
func (b *builder) askOwnQuestion(ctx context.Context, section Section) error {
	fresh := section.Trees == nil && slices.ContainsFunc(section.Parts, OwnPart.isGenerated)
	own, err := b.prepare(&section, fresh)
	if err != nil {
		return err
	} else if fresh {
		section.Spec = own.generating()
		err := b.generate(ctx, section)
		refusal := specErrorIn(err) // its advice must not name kind or parts, which the teacher's parts override
		refusal.Settings = only(refusal.Settings, func(s Setting) bool { return s != SetKind && s != SetParts })
		return err
	}
	for _, setting := range treeSettings {
		if line := section.Place.Keys[string(setting)]; line > 0 && setting != SetKind && setting != SetForm {
			b.note(fmt.Sprintf("%s: line %d: %s has no effect, since no tree is generated for this section",
				section.Place.File, line, setting))
		}
	}
	most := 1
	if section.Trees != nil {
		most = len(section.Trees.Sources)
	}
	if section.Count > most {
		return section.Place.fault("count", "it is %d, and the section makes only %s: one for each tree of your own, "+
			"unless a part has a kind and the section no tree", section.Count, question.Count(most, "question", "questions"))
	}
	for i := range section.Count {
		base := question.Problem{Rules: section.Spec.Rules}
		if section.Trees != nil {
			if base.Tree, err = b.readOwn(section.Trees, i, &section.Spec); err != nil {
				return err
			}
		}
		q, err := own.askOf(base, nil, b.rng)
		if err != nil {
			return err
		}
		b.dealOwn(q, &section)
		b.noteUnfair(&q)
	}
	return nil
}

// prepare checks a section's parts, and reads their rules and trees. fresh says that the section's tree is generated.
func (b *builder) prepare(section *Section, fresh bool) (ownQuestion, error) {
	own := make(ownQuestion, len(section.Parts))
	for i, written := range section.Parts {
		part := &own[i]
		*part = preparedPart{OwnPart: written, spec: section.Spec, ownRoot: written.Rules[string(SetRoot)] != ""}
		err := part.check(fresh)
		if err == nil {
			err = part.readRules()
		}
		if err == nil && part.Tree != nil {
			part.tree, err = b.readOwn(part.Tree, 0, &part.spec)
		}
		if err == nil {
			part.form, err = part.solverForm()
		}
		if err != nil {
			return nil, own.inPart(i, err)
		}
	}
	return own, nil
}

// inPart adds a part's letter to its error, if there are several parts.
func (own ownQuestion) inPart(i int, err error) error {
	if len(own) == 1 {
		return err
	}
	return fmt.Errorf("part (%c): %w", 'a'+i, err)
}

// generating marks the leading parts, and returns the spec that generates trees for them. The first part that needs a
// generated tree leads. So does each part with the same rules and root, a new kind, and no target of the teacher's.
func (own ownQuestion) generating() Spec {
	first := slices.IndexFunc(own, preparedPart.needsTree)
	if first < 0 {
		first = slices.IndexFunc(own, preparedPart.isGenerated)
	}
	spec := own[first].spec
	spec.Kinds, spec.Parts, spec.Forms, spec.Syllabus, spec.own = nil, nil, nil, nil, own
	for i := range own {
		part := &own[i]
		part.ownRoot = part.spec.Top != spec.Top
		fits := part.needsTree() && part.spec.Rules == spec.Rules && !part.ownRoot
		joins := fits && !part.namesTarget() && !slices.Contains(spec.Parts, part.Kind)
		part.leads = i == first || joins
		if part.leads {
			spec.Parts = append(spec.Parts, part.Kind)
		}
	}
	return spec
}

// leading returns the kinds and forms of the leading parts.
func (own ownQuestion) leading() (parts []partSpec) {
	for _, part := range own {
		if part.leads {
			parts = append(parts, partSpec{kind: part.Kind, form: part.form})
		}
	}
	return parts
}

// askOf makes the question on the problem base. leading holds the parts that were generated with base's tree, if any.
func (own ownQuestion) askOf(
	base question.Problem, leading []question.Part, rng *rand.Rand,
) (q question.Question, err error) {
	buildsGame := func(o preparedPart) bool { return o.needsTree() && o.Kind.Traits().Material == question.FromRules }
	if slices.ContainsFunc(own, buildsGame) && base.Tree.HasPositions() {
		base.Tree = base.Tree.Opening() // so that no part shows the tree that the student is to build
	}
	parts := make([]question.Part, len(own))
	for i, written := range own {
		part := &parts[i]
		if written.leads {
			*part, leading = leading[0], leading[1:]
		}
		if !written.leads || written.namesTarget() {
			if *part, err = written.ask(base.Tree, rng); err != nil {
				return q, own.inPart(i, err)
			} else if len(own) > 1 {
				part.After(base)
			}
		}
		part.Solution, part.Rubric, part.Lines = written.Solution, written.Rubric, written.Lines
		part.Marks = cmp.Or(written.Marks, part.RubricMarks(), part.Marks)
		if written.Prompt != "" {
			part.Reword(written.Prompt)
		}
	}
	if len(parts) == 1 {
		return question.Join(parts...), nil
	}
	return question.JoinOn(base, parts), nil
}

// complete adds the teacher's words and other parts to the question in the workspace, and reports whether the result is
// fair. If the spec has no question of the teacher's, it does nothing and reports true.
func (f *finder) complete() bool {
	own, found := f.spec.own, &f.workspace.found
	if own == nil {
		return true
	}
	q, err := own.askOf(question.Problem{Tree: found.Tree, Rules: found.Rules}, found.Parts, f.rng)
	if err != nil {
		return f.fail(atOptions, fmt.Errorf("suits every part; in the last, %w", err))
	}
	if *found = q; !f.invents() {
		return true
	}
	for i, part := range own {
		unchecked := part.needsTree() && (!part.leads || part.namesTarget())
		if unchecked && f.spec.Ties == AvoidTies && !fairAmong(&q.Parts[i], q.Parts[:i]) {
			return f.fail(atOptions, fmt.Errorf("makes part (%c) fair", 'a'+i))
		}
	}
	return !givesAway(q.Parts) || f.fail(atOptions, errGivesAway)
}

// fairAmong reports whether a part is fair and, if it is on pruning, has another answer than each earlier part like it.
// A part whose answer is a range of values needs only that the range has one finite end.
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

// unfairness returns why the part is unfair, such as "nothing is pruned", or "" if it is fair.
func unfairness(part *question.Part) string {
	traits, right := part.Kind.Traits(), part.Kind.Solve(part.Problem, solver.NoMistake)
	tiesCanMatter := traits.Ties() == question.TiesCanMatter && part.Rules.Windows()
	switch {
	case part.Tree == nil:
	case traits.Pruning && prunesNothing(part.Problem):
		return "nothing is pruned"
	case traits.Topic == question.AboutValues && len(right) > 1:
		return "a tie gives several right answers"
	case tiesCanMatter && question.Compare(right, part.Kind.Solve(part.Problem, solver.EqualityRule)) != question.Same:
		return "a tie makes the answer depend on whether the search stops at α ≥ β or only at α > β"
	}
	return ""
}

// noteUnfair gives the teacher notes on q, the question just dealt: on each unfair part, each option that the solver
// cannot read, and each key that is right only because no other option is.
func (b *builder) noteUnfair(q *question.Question) {
	for i := range q.Parts {
		part, label := &q.Parts[i], question.LabelOf(len(b.papers[0]), i, len(q.Parts))
		if why := unfairness(part); why != "" {
			b.note(fmt.Sprintf("question %s is asked as you set it, although %s", label, why))
		}
		if !part.Solved() || !part.HasWordedOptions() {
			continue
		}
		if slices.ContainsFunc(part.Options, isUnread) {
			b.note(fmt.Sprintf("question %s has an option that the solver cannot read, so only your key says that it is wrong",
				label))
		}
		key, _ := part.Key[0].(question.Choice)
		if _, isAnswer := part.Meaning(key.Indexes()[0]); !isAnswer {
			b.note(fmt.Sprintf("the key to question %s is %s, since no other option is right", label, part.ShowKey()))
		}
	}
}
