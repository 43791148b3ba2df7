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
	Rules    question.Settings // those of RuleSettings in which the part differs from its question
	Prompt   string
	Options  []string
	Key      string
	Solution string
	Lines    int
	Rubric   []question.RubricItem
	Place    Place
}

// needsTree reports whether the solver must have the question's tree for the part.
func (o *OwnPart) needsTree() bool {
	return o.Kind != nil && o.Tree == nil && o.Kind.Traits().Material != question.NoTree
}

// check refuses a part whose fields do not go together. fresh says that the question's tree is generated.
func (o *OwnPart) check(fresh bool) error {
	byHand, onFreshTree := o.Kind == nil && o.Key == "", fresh && o.needsTree()
	const varies = "the tree differs from paper to paper, so give a tree of your own or leave this out"
	switch {
	case o.Kind == nil && strings.TrimSpace(o.Prompt) == "":
		return o.Place.fault("", errors.New("it needs a kind, or a prompt of your own"))
	case byHand && o.Options != nil:
		return o.Place.fault("options", errors.New("give the key too, or a kind so that the solver finds it"))
	case !byHand && o.Rubric != nil:
		return o.Place.fault("rubric", errors.New("a part with a kind or a key is not marked by hand, so it has none"))
	case o.Target != "" && (o.Kind == nil || !hasTarget(o.Kind)):
		return o.Place.fault("target", errors.New("this part is not about one leaf, node or type of cutoff"))
	case onFreshTree && o.Options != nil:
		return o.Place.fault("options", errors.New(varies))
	case onFreshTree && o.Key != "":
		return o.Place.fault("key", errors.New(varies))
	case onFreshTree && o.lacksTarget():
		return o.Place.fault("prompt", errNeedsTarget)
	}
	return nil
}

var errNeedsTarget = errors.New("gametree cannot tell which leaf or node your words are about, so give the target")

func hasTarget(kind question.Kind) bool {
	target := kind.Traits().Target
	return target != question.NoTarget && target != question.SizeTarget
}

// lacksTarget reports whether the teacher's words are about a leaf or a node that the part does not name.
func (o *OwnPart) lacksTarget() bool {
	worded := o.Prompt+o.Key != "" || o.Options != nil
	return worded && o.Target == "" && hasTarget(o.Kind) && o.Kind.Traits().Target != question.CutsTarget
}

// spec returns the question's spec under the part's rules.
func (o *OwnPart) spec(of Spec) (Spec, error) {
	texts := question.Settings{string(SetRoot): of.Top.String()}
	for _, rule := range solver.AllRules() {
		texts[rule.Name] = rule.Get(of.Rules)
	}
	maps.Copy(texts, o.Rules)
	maps.DeleteFunc(texts, func(_, text string) bool { return text == "" }) // which puts a rule back to its default
	changed, err := ParseSpec(texts)
	if err != nil {
		return of, o.Place.fault("", err)
	}
	of.Top, of.Rules = changed.Top, changed.Rules
	return of, o.Place.fault("", of.checkRules())
}

// form returns the form of a part that has a kind and no options of the teacher's.
func (o *OwnPart) form(spec *Spec) (question.Form, error) {
	forms := o.Kind.Traits().Forms
	switch written := slices.IndexFunc(forms, func(form question.Form) bool { return !form.HasOptions() }); {
	case o.Form == nil && o.Key != "" && written >= 0: // the key is an answer to write
		return forms[written], nil
	case o.Form == nil:
		return slices.Concat(spec.forms(o.Kind), forms)[0], nil
	case !slices.Contains(forms, *o.Form):
		return 0, o.Place.fault("form", fmt.Errorf("without options of your own, %s has only the forms %s",
			o.Kind.Traits().Name, join(forms)))
	}
	return *o.Form, nil
}

// ask makes the part on a problem that has its tree and rules. The caller must then call finish.
func (o *OwnPart) ask(p question.Problem, spec *Spec, rng *rand.Rand) (part question.Part, err error) {
	if o.Kind == nil {
		return o.askUnsolved(p)
	}
	if o.Kind.Traits().Answer == question.ClaimType && o.Options != nil {
		return part, o.Place.fault("options", errors.New("the solver cannot judge sentences of your own: "+
			"leave out the kind, and give the key"))
	}
	form := question.Written // of the answer that the teacher's options or key spell
	if o.Options == nil {
		form, err = o.form(spec)
	}
	if err == nil {
		part, err = o.askSolver(p, form, rng)
	}
	if err == nil && o.Options != nil {
		err = o.offerOptions(&part)
	}
	if err == nil && o.Key != "" {
		err = o.Place.fault("key", o.checkKey(part))
	}
	return part, err
}

// askSolver poses the part's kind, fair or not, and makes any options that the form needs.
func (o *OwnPart) askSolver(base question.Problem, form question.Form, rng *rand.Rand) (part question.Part, err error) {
	const tries = 50 // targets and options are drawn at random
	r := &recipe{
		subject: subjectOf(
			o.Kind,
		),
		spec:          &Spec{Rules: base.Rules, Ties: AllowTies},
		parts:         []partSpec{{kind: o.Kind, form: form}},
		source:        givenTree{},
		anyDifficulty: true,
	}
	f := r.newFinder(&workspace{}, rng)
	for range tries {
		switch p, err := o.pose(f, base); {
		case err != nil:
			return part, err
		case o.Options != nil:
			part.Set(o.Kind, form, question.Rate(o.Kind, p), &p, nil)
			return part, nil
		case f.finish(p, &part):
			return part, nil
		}
	}
	return part, o.Place.fault("form", f.noFormFound().cause)
}

// pose returns the problem with the teacher's target, or else with one that the kind picks.
func (o *OwnPart) pose(f *finder, p question.Problem) (question.Problem, error) {
	traits := o.Kind.Traits()
	unsuited := func(cause error) error {
		return o.Place.fault("kind", fmt.Errorf("the tree does not suit %s: %w", traits.Name, cause))
	}
	if traits.Material == question.NoTree {
		p.Tree = nil
	} else if traits.Material == question.FromRules && p.Tree.HasPositions() {
		p.Tree = p.Tree.Opening()
	}
	worded := o.Prompt+o.Key != "" || o.Options != nil
	if hasTarget(o.Kind) && o.Target == "" && !worded {
		for range 50 { // an unknown may have to be put in a leaf
			if posed, ok := f.posePart(p); ok {
				return posed, nil
			}
		}
		return p, unsuited(f.nearest.cause)
	}
	err := traits.Check(p)
	switch {
	case err != nil:
	case o.Target != "":
		if p.Target, err = traits.Target.Parse(p.Tree.Shape, o.Target); err != nil {
			return p, o.Place.fault("target", err)
		} else if len(o.Kind.Solve(p, solver.NoMistake)) == 0 {
			return p, o.Place.fault("target", fmt.Errorf("on this tree, %s has no answer for %s", traits.Name, o.Target))
		}
	case o.lacksTarget():
		return p, o.Place.fault("", errNeedsTarget)
	case traits.Target != question.CutsTarget: // whose zero value is all cutoffs
		p, err = question.Pose(o.Kind, p, f.rng)
	}
	if err == nil && traits.Material == question.Outline {
		p, err = question.OutlineOf(p.Tree.Top, p.Rules, p.Target.Branching, p.Target.Depth)
	}
	if err != nil {
		return p, unsuited(err)
	}
	return p, nil
}

// choiceForm returns the form that the teacher's options make. Without a form they make an mcq, unless the key
// has several letters.
func (o *OwnPart) choiceForm(it question.Item) (question.Form, error) {
	if o.Form != nil && !o.Form.HasOptions() {
		return 0, o.Place.fault("form", fmt.Errorf("a part with options is mcq or msq, not %s", o.Form))
	} else if o.Form != nil {
		return *o.Form, nil
	}
	it.Form = question.MCQ
	_, asOne := it.ReadKey(o.Key)
	it.Form = question.MSQ
	if _, asSeveral := it.ReadKey(o.Key); asOne != nil && asSeveral == nil {
		return question.MSQ, nil
	}
	return question.MCQ, nil
}

// setOptions gives a part the teacher's options, and the form that goes with them.
func (o *OwnPart) setOptions(part *question.Part) (err error) {
	it := part.Item
	for range 2 { // the form is told from the options, and bears on what they mean
		if it.Options, err = it.ReadOptions(o.Options); err != nil {
			return o.Place.fault("options", err)
		} else if it.Form, err = o.choiceForm(it); err != nil {
			return err
		}
	}
	part.Set(it.Kind, it.Form, it.Difficulty, &it.Problem, it.Options)
	return nil
}

// offerOptions turns a solved part into a choice among the teacher's options, of which the solver finds the right ones.
func (o *OwnPart) offerOptions(part *question.Part) error {
	written, name := *part, o.Kind.Traits().Name
	if err := o.setOptions(part); err != nil {
		return err
	}
	if err := o.checkUnread(part); err != nil {
		return o.Place.fault("options", err)
	}
	anyOfMany := slices.ContainsFunc(written.Key, func(key question.Answer) bool {
		_, open := key.(question.AnyOf)
		return open
	})
	mayHaveSeveral := anyOfMany || len(written.Key) > 1 || slices.Contains(o.Kind.Traits().Forms, question.MSQ)
	switch {
	case len(part.Key) == 0 && len(written.Key) == 0:
		return o.Place.fault("options", errors.New("none is right"))
	case part.Form == question.MSQ && !mayHaveSeveral:
		return o.Place.fault("form", fmt.Errorf("%s has one right answer here, so its options make an mcq; "+
			"for an msq, leave out the kind and give the key", name))
	case len(part.Key) == 0:
		return o.Place.fault("options", fmt.Errorf("none is right: the answer is %s. %s", written.ShowKey(),
			strings.Join(o.Kind.Explain(part.Problem).Reasons, " ")))
	case !part.Answerable():
		return o.Place.fault("options", fmt.Errorf(`%s are all right, and an mcq has one right option: `+
			`change them, or set form = "msq"`, join(part.Key)))
	}
	return nil
}

// checkUnread refuses an option that the solver cannot read, and so cannot judge, unless the teacher's key says that
// it is wrong.
func (o *OwnPart) checkUnread(part *question.Part) error {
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
		return fmt.Errorf("option %s, %.80q, cannot be read as an answer to %s: %w. Write it as an answer; or %s",
			question.Option(i), worded.Text, part.Kind.Traits().Name, worded.Unread, remedy)
	}
	return nil
}

// isUnread reports whether an option is in words that are no answer to its part's kind.
func isUnread(option question.Answer) bool {
	worded, _ := option.(question.Worded)
	return worded.Unread != nil
}

// keyIsAnAnswer reports whether a part has a right option, and that is not "none of these".
func keyIsAnAnswer(part *question.Part) bool {
	if len(part.Key) == 0 {
		return false
	}
	key, _ := part.Key[0].(question.Choice)
	_, isAnswer := part.Meaning(key.Indexes()[0])
	return isAnswer
}

// checkKey refuses the teacher's key if the solver contradicts it.
func (o *OwnPart) checkKey(part question.Part) error {
	if o.Options == nil && part.Form.HasOptions() { // the teacher has not seen these options
		part.Set(part.Kind, question.Written, part.Difficulty, &part.Problem, nil)
		if len(part.Key) == 0 {
			return errors.New("gametree makes the options, so leave this out")
		}
	}
	given, err := part.ReadKey(o.Key)
	if err != nil && part.WithinBand(o.Key) || err == nil && question.Accepted(part.Key, given) {
		return nil
	} else if _, numeric := part.Key[0].(question.Numeric); err != nil && numeric {
		return fmt.Errorf("it is %.60q, but the right answer is %s. %s", o.Key, part.ShowKey(),
			strings.Join(part.Kind.Explain(part.Problem).Reasons, " "))
	} else if err != nil {
		return fmt.Errorf("%.60q cannot be read: %w. A key looks like this: %s", o.Key, err, part.Example())
	}
	why := part.Contrast(given)
	if len(why.Flags) == 0 {
		why.Lines = append(why.Lines, part.Kind.Explain(part.Problem).Reasons...)
	}
	return fmt.Errorf("it is %s, but the right answer is %s.\n%s\nThe rules in force: %s",
		part.Show(given), part.ShowKey(), strings.Join(why.Lines, " "), part.BriefRules())
}

// askUnsolved makes a part that has the teacher's key, or that is marked by hand.
func (o *OwnPart) askUnsolved(p question.Problem) (part question.Part, err error) {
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
		err = o.Place.fault("form", fmt.Errorf("%s needs %s", o.Form, cmp.Or(needs[*o.Form], "options")))
	}
	if err != nil || part.ByHand() {
		return part, err
	}
	key, err := part.ReadKey(o.Key)
	if err != nil && o.Options != nil {
		err = fmt.Errorf("%w; the options are A to %s", err, question.Option(len(o.Options)-1))
	}
	if err != nil {
		return part, o.Place.fault("key", fmt.Errorf("%.60q cannot be read: %w", o.Key, err))
	}
	part.Key = []question.Answer{key}
	return part, nil
}

// finish gives a part the teacher's words and marks.
func (o *OwnPart) finish(part *question.Part) {
	part.Solution, part.Rubric, part.Lines = o.Solution, o.Rubric, o.Lines
	part.Marks = cmp.Or(o.Marks, part.RubricMarks(), part.Marks)
	if o.Prompt != "" {
		part.Reword(o.Prompt)
	}
}

// unfairness says what a generated question would be rejected for, or returns nothing.
func unfairness(part *question.Part) string {
	traits := part.Kind.Traits()
	if !part.Solved() || part.Tree == nil {
		return ""
	}
	right := part.Kind.Solve(part.Problem, solver.NoMistake)
	differsOnTies := func() bool {
		return question.Compare(right, part.Kind.Solve(part.Problem, solver.EqualityRule)) != question.Same
	}
	switch {
	case traits.Pruning && prunesNothing(new(question.Join(*part))):
		return "nothing is pruned"
	case traits.Topic == question.AboutValues && len(right) > 1:
		return "a tie gives several right answers"
	case traits.Ties() == question.TiesCanMatter && part.Rules.Windows() && differsOnTies():
		return "a tie makes the answer depend on whether the search stops at α ≥ β or only at α > β"
	}
	return ""
}

// withTop returns a tree in which another player moves first.
func withTop(t *tree.Tree, top tree.Type) (*tree.Tree, error) {
	if t == nil || t.Top == top {
		return t, nil
	} else if t.HasPositions() {
		return nil, errors.New("a game's leaves depend on who moves first, so give this part a tree of its own")
	}
	return tree.Parse(t.String(), top)
}
