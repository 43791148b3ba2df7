package generator

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// OwnPart is one part of a question as a teacher wrote it. Any field may be empty.
//
// With a Kind the solver gives the key, and checks Key if there is one. With only a Key the part is of the kind
// question.Own, and with neither it is marked by hand.
type OwnPart struct {
	Kind     question.Kind
	Form     *question.Form
	Marks    question.Marks
	Target   string
	Tree     *OwnTrees         // one tree, in place of the question's
	Rules    question.Settings // the RuleSettings in which the part differs from its question
	Prompt   string
	Options  []string
	Key      string
	Solution string
	Lines    int
	Rubric   []question.RubricItem
	Place
}

// isGenerated reports whether the solver answers the part, and it has no tree of its own.
func (o OwnPart) isGenerated() bool { return o.Kind != nil && o.Tree == nil }

// needsTree reports whether the solver must have the question's tree for the part.
func (o OwnPart) needsTree() bool {
	return o.isGenerated() && o.Kind.Traits().Material != question.NoTree
}

func hasTarget(kind question.Kind) bool {
	return kind != nil && kind.Traits().Target != question.NoTarget && kind.Traits().Target != question.SizeTarget
}

// namesTarget reports whether the part's kind asks about a leaf, node or type of cutoff, and the teacher has fixed
// which: by Target, or by a prompt, key or options that must be about one.
func (o OwnPart) namesTarget() bool {
	return hasTarget(o.Kind) && (o.Target+o.Prompt+o.Key != "" || o.Options != nil)
}

// check refuses a part whose fields do not go together. fresh says that the question's tree is generated.
func (o *preparedPart) check(fresh bool) error {
	const varies = "the tree differs from paper to paper, so give a tree of your own or leave this out"
	byHand, onFreshTree := o.Kind == nil && o.Key == "", fresh && o.needsTree()
	switch {
	case o.Kind == nil && strings.TrimSpace(o.Prompt) == "":
		return o.fault("", "it needs a kind, or a prompt of your own")
	case byHand && o.Options != nil:
		return o.fault("options", "give the key too, or a kind so that the solver finds it")
	case !byHand && o.Rubric != nil:
		return o.fault("rubric", "a part with a kind or a key is not marked by hand, so it has none")
	case o.Target != "" && !hasTarget(o.Kind):
		return o.fault("target", "this part is not about one leaf, node or type of cutoff")
	case onFreshTree && o.Options != nil:
		return o.fault("options", varies)
	case onFreshTree && o.Key != "":
		return o.fault("key", varies)
	case o.namesTarget() && o.Target == "" && o.Kind.Traits().Target != question.CutsTarget: // cutoffs need none
		return o.fault("", "gametree cannot tell which leaf or node your words are about, so give the target")
	case o.Options != nil && o.Form != nil && !o.Form.HasOptions():
		return o.fault("form", "a part with options is mcq or msq, not %s", o.Form)
	case o.Options != nil && o.Kind != nil && o.Kind.Traits().Answer == question.ClaimType:
		return o.fault("options", "the solver cannot judge sentences of your own: leave out the kind, and give the key")
	}
	return nil
}

// readRules overrides the root and the rules in o.spec, which start as the question's, with those that the part sets.
func (o *preparedPart) readRules() error {
	texts := question.Settings{string(SetRoot): o.spec.Top.String()}
	maps.Insert(texts, o.spec.Rules.Unusual())
	maps.Copy(texts, o.Rules)
	maps.DeleteFunc(texts, func(_, text string) bool { return text == "" }) // an empty text means the default
	changed, err := ParseSpec(texts)
	o.spec.Top, o.spec.Rules = changed.Top, changed.Rules
	if err = errors.Join(err, o.spec.checkRules()); err != nil {
		return o.fault("", "%w", err)
	}
	return nil
}

// solverForm returns the form in which to make the part, before any options of the teacher's are added.
func (o *preparedPart) solverForm() (question.Form, error) {
	if o.Kind == nil || o.Options != nil { // the teacher's options spell written answers
		return question.Written, nil
	}
	forms := o.Kind.Traits().Forms
	switch written := slices.IndexFunc(forms, func(form question.Form) bool { return !form.HasOptions() }); {
	case o.Form == nil && o.Key != "" && written >= 0: // the key is an answer to write
		return forms[written], nil
	case o.Form == nil:
		return slices.Concat(o.spec.forms(o.Kind), forms)[0], nil
	case !slices.Contains(forms, *o.Form):
		return 0, o.fault("form", "without options of your own, %s has only the forms %s", o.Kind.Traits().Name, join(forms))
	}
	return *o.Form, nil
}

// ask makes the part, without the teacher's prompt and marks. t is the question's tree, or nil if it has none.
func (o *preparedPart) ask(t *tree.Tree, rng *rand.Rand) (part question.Part, err error) {
	if otherRoot := o.ownRoot && t != nil && t.Top != o.spec.Top; otherRoot && o.tree == nil {
		if t.HasPositions() {
			return part, o.fault("root", "a game's leaves depend on who moves first, so give this part a tree of its own")
		} else if t, err = tree.Parse(t.String(), o.spec.Top); err != nil {
			return part, o.fault("root", "%w", err)
		}
	}
	p := question.Problem{Tree: cmp.Or(o.tree, t), Rules: o.spec.Rules}
	if o.Kind == nil {
		return o.askUnsolved(p)
	}
	part, err = o.askSolver(p, rng)
	if err == nil && o.Options != nil {
		err = o.offerOptions(&part)
	}
	if err == nil && o.Key != "" {
		err = o.checkKey(part)
	}
	return part, err
}

// askSolver poses the part's kind, fair or not, and makes any options that the form needs.
func (o *preparedPart) askSolver(base question.Problem, rng *rand.Rand) (part question.Part, err error) {
	traits := o.Kind.Traits()
	if traits.Material == question.NoTree {
		base.Tree = nil
	} else if traits.Material == question.FromRules && base.Tree.HasPositions() {
		base.Tree = base.Tree.Opening()
	}
	f := lenientFinder(subjectOf(o.Kind), []partSpec{{kind: o.Kind, form: o.form}}, rng)
	pose := f.posePart
	if o.namesTarget() {
		if base.Target, err = o.readTarget(base); err != nil {
			return part, err
		}
		pose = func(p question.Problem) (question.Problem, bool) { return p, true }
	}
	for range ownTries {
		if p, ok := pose(base); ok && o.Options != nil {
			part.Set(o.Kind, o.form, question.Rate(o.Kind, p), &p, nil)
			return part, nil
		} else if ok && f.finish(p, &part) {
			return part, nil
		}
	}
	if f.nearest.stage == atPose {
		return part, o.unsuited(f.nearest.Cause)
	}
	return part, o.fault("form", "%w", f.noFormFound())
}

func (o *preparedPart) unsuited(cause error) error {
	return o.fault("kind", "the tree does not suit %s: %w", o.Kind.Traits().Name, cause)
}

// readTarget returns the teacher's target in a problem.
func (o *preparedPart) readTarget(p question.Problem) (target question.Target, err error) {
	traits := o.Kind.Traits()
	if err := traits.Check(p); err != nil {
		return target, o.unsuited(err)
	} else if p.Target, err = traits.Target.Parse(p.Tree.Shape, cmp.Or(o.Target, question.AllCuts.String())); err != nil {
		return target, o.fault("target", "%w", err)
	} else if len(o.Kind.Solve(p, solver.NoMistake)) == 0 {
		return target, o.fault("target", "on this tree, %s has no answer for %s", traits.Name, o.Target)
	}
	return p.Target, nil
}

// setOptions gives a part the teacher's options. Without a form they make an mcq, unless the key has several letters.
func (o *preparedPart) setOptions(part *question.Part) error {
	forms := []question.Form{question.MCQ, question.MSQ, question.MCQ} // the first that can read the key, or else mcq
	if o.Form != nil {
		forms = []question.Form{*o.Form}
	}
	for _, form := range forms {
		part.Form = form // ReadOptions depends on the form
		options, err := part.ReadOptions(o.Options)
		if err != nil {
			return o.fault("options", "%w", err)
		}
		part.Set(part.Kind, form, part.Difficulty, &part.Problem, options)
		if _, err := part.ReadKey(o.Key); err == nil {
			break
		}
	}
	return nil
}

// offerOptions turns a solved part into a choice among the teacher's options, of which the solver finds the right ones.
func (o *preparedPart) offerOptions(part *question.Part) error {
	written := *part
	if err := o.setOptions(part); err != nil {
		return err
	} else if err := o.checkUnread(part); err != nil {
		return err
	}
	anyOfMany := slices.ContainsFunc(written.Key, func(key question.Answer) bool {
		_, open := key.(question.AnyOf)
		return open
	})
	mayHaveSeveral := anyOfMany || len(written.Key) > 1 || slices.Contains(o.Kind.Traits().Forms, question.MSQ)
	switch {
	case len(part.Key) == 0 && len(written.Key) == 0:
		return o.fault("options", "none is right")
	case part.Form == question.MSQ && !mayHaveSeveral:
		return o.fault("form", "%s has one right answer here, so its options make an mcq; "+
			"for an msq, leave out the kind and give the key", o.Kind.Traits().Name)
	case len(part.Key) == 0:
		return o.fault("options", "none is right: the answer is %s. %s", written.ShowKey(), reasonsFor(part))
	case !part.Answerable():
		return o.fault("options", `%s are all right, and an mcq has one right option: change them, or set form = "msq"`,
			join(part.Key))
	}
	return nil
}

func reasonsFor(part *question.Part) string {
	return strings.Join(part.Kind.Explain(part.Problem).Reasons, " ")
}

// checkUnread refuses an option that the solver cannot read, and so cannot judge, unless the teacher's key says that
// it is wrong.
func (o *preparedPart) checkUnread(part *question.Part) error {
	given, _ := part.ReadKey(o.Key) // checkKey refuses a key that cannot be read
	key, _ := given.(question.Choice)
	for i, option := range part.Options {
		if !isUnread(option) || o.Key != "" && !key.Has(i) {
			continue
		}
		remedy := "give the key, to say that it is wrong"
		if key.Has(i) {
			remedy = "leave out the kind, so that your key stands unchecked"
		}
		worded, _ := option.(question.Worded)
		return o.fault("options", "option %s, %.80q, cannot be read as an answer to %s: %w. Write it as an answer; or %s",
			question.Option(i), worded.Text, part.Kind.Traits().Name, worded.Unread, remedy)
	}
	return nil
}

// isUnread reports whether an option is in words that are no answer to its part's kind.
func isUnread(option question.Answer) bool {
	worded, _ := option.(question.Worded)
	return worded.Unread != nil
}

// checkKey refuses the teacher's key if the solver contradicts it.
func (o *preparedPart) checkKey(part question.Part) error {
	if o.Options == nil && part.Form.HasOptions() { // the teacher has not seen these options
		part.Set(part.Kind, question.Written, part.Difficulty, &part.Problem, nil)
		if len(part.Key) == 0 {
			return o.fault("key", "gametree makes the options, so leave this out")
		}
	}
	given, err := part.ReadKey(o.Key)
	_, numeric := part.Key[0].(question.Numeric)
	switch {
	case err == nil && question.Accepted(part.Key, given), err != nil && part.WithinBand(o.Key):
		return nil
	case err != nil && numeric:
		return o.fault("key", "it is %.60q, but the right answer is %s. %s", o.Key, part.ShowKey(), reasonsFor(&part))
	case err != nil:
		return o.fault("key", "%.60q cannot be read: %w. A key looks like this: %s", o.Key, err, part.Example())
	}
	why := part.Contrast(given)
	if len(why.Flags) == 0 {
		why.Lines = append(why.Lines, reasonsFor(&part))
	}
	return o.fault("key", "it is %s, but the right answer is %s.\n%s\nThe rules in force: %s",
		part.Show(given), part.ShowKey(), strings.Join(why.Lines, " "), part.BriefRules())
}

// askUnsolved makes a part that has the teacher's key, or that is marked by hand.
func (o *preparedPart) askUnsolved(p question.Problem) (part question.Part, err error) {
	kind, form, difficulty := question.Own, question.NAT, question.Easy
	if o.Key == "" {
		kind, form = question.Open, question.Written
	}
	if o.Marks > question.OneMark {
		difficulty = question.Medium
	}
	part.Set(kind, form, difficulty, &p, nil)
	if o.Options != nil {
		err = o.setOptions(&part)
	} else if o.Form != nil && *o.Form != form {
		needs := map[question.Form]string{question.NAT: "a key", question.Written: "no key, since it is marked by hand"}
		err = o.fault("form", "%s needs %s", o.Form, cmp.Or(needs[*o.Form], "options"))
	}
	if err != nil || part.ByHand() {
		return part, err
	}
	key, err := part.ReadKey(o.Key)
	if err != nil && o.Options != nil {
		err = fmt.Errorf("%w; the options are A to %s", err, question.Option(len(o.Options)-1))
	}
	if err != nil {
		return part, o.fault("key", "%.60q cannot be read: %w", o.Key, err)
	}
	part.Key = []question.Answer{key}
	return part, nil
}
