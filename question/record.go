package question

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// KindFinder returns the kind with the given name. Callers pass kinds.Parse, which this package cannot import.
type KindFinder func(name string) (Kind, error)

// ParseRecord reads one question and solves it. See Part.Misprint for a stored key that is wrong.
func ParseRecord(line []byte, find KindFinder) (Question, error) {
	return parser{find, true}.question(line)
}

// ParsePosed is ParseRecord for a record that may have no key, as on a self-check worksheet.
func ParsePosed(line []byte, find KindFinder) (Question, error) {
	return parser{find, false}.question(line)
}

// parser turns records into questions.
type parser struct {
	findKind  KindFinder
	needsKeys bool
}

func (p parser) question(line []byte) (Question, error) {
	f := &record{json: line}
	if err := DecodeJSON(line, f, &f.Format); err != nil {
		return Question{}, err
	}
	q, err := p.parts(f)
	if err != nil {
		return q, err
	}
	setting, err := f.setting()
	q = q.In(setting)
	q.ID, q.Own = cmp.Or(f.ID, q.ID), f.Own
	if f.Parts == nil {
		q.Parts[0].ID = q.ID
	}
	return q, err
}

// parts reads a question without its setting.
func (p parser) parts(f *record) (Question, error) {
	if f.Parts == nil {
		part, err := p.part(f, nil)
		return Join(part), err
	}
	if f.Kind != "" || len(f.Parts) == 0 || len(f.Parts) > MaxParts {
		return Question{}, fmt.Errorf("it must have either a kind, or 1 to %d parts", MaxParts)
	}
	base, err := f.problem(nil)
	if err != nil {
		return Question{}, err
	}
	parts := make([]Part, len(f.Parts))
	for i, data := range f.Parts {
		own := &record{Format: f.Format, json: data}
		if err = DecodeJSON(data, own, &f.Format); err == nil {
			parts[i], err = p.part(own, &base)
		}
		if err != nil {
			return Question{}, fmt.Errorf("part (%c): %w", 'a'+i, err)
		}
	}
	q := JoinOn(base, parts)
	stated, err := tree.ParseFraction(cmp.Or(f.Marks.String(), q.Marks().String()))
	if err != nil || stated.Cmp(q.Marks().Rat()) != 0 {
		return q, fmt.Errorf("it carries %s marks, but its parts carry %s", f.Marks, q.Marks())
	}
	return q, nil
}

// part reads and solves a part. base is the question's problem, or nil if the record is a question of only this part.
func (p parser) part(f *record, base *Problem) (q Part, err error) {
	switch f.Kind {
	case Own.Traits().Name:
		q.Kind = Own
	case Open.Traits().Name:
		q.Kind = Open
	default:
		if q.Kind, err = p.findKind(f.Kind); err != nil {
			return q, fmt.Errorf("kind: %w", err)
		}
	}
	if err := f.readItem(&q.Item, base); err != nil {
		return q, err
	}
	if err := f.readNotes(&q); err != nil || q.ByHand() {
		return q, err
	}
	q.Key = q.Solve(solver.NoMistake)
	solved := q.Checkable() && q.Answerable()
	switch {
	case f.Key == nil && (p.needsKeys || !solved):
		return q, errors.New("it has no key")
	case f.Key == nil, solved && *f.Key == q.Key[0].String():
		return q, nil
	}
	err = q.checkStoredKey(*f.Key)
	return q, err
}

// checkStoredKey sets Misprint if the solver contradicts the stored key in text. Where the solver cannot judge (an Own
// part, or options that another program wrote), it trusts the stored key and copies it into Key.
func (q *Part) checkStoredKey(text string) error {
	stored, err := q.ReadKey(text)
	if q.Kind == Own && err != nil {
		return fmt.Errorf("its key, %.40q: %w", text, err)
	} else if q.Kind == Own {
		q.Key = []Answer{stored}
	}
	agrees := err == nil && Accepted(q.Key, stored)
	if choice, _ := stored.(Choice); err == nil && q.foreignOptions() != 0 {
		merged := choice&q.foreignOptions() | q.optionsTakenForRight(solver.NoMistake)
		q.Key, agrees = q.choices(merged), merged == choice
	}
	if !agrees || !q.Answerable() {
		q.Misprint = &text
	}
	return nil
}

// readItem fills in an item whose Kind is already set. base is as for parser.part.
func (f *record) readItem(it *Item, base *Problem) (err error) {
	it.Form, err = ParseForm(f.Form)
	if err != nil {
		return fmt.Errorf("form: %w", err)
	}
	ownChoice := f.OwnOptions && it.Form.HasOptions() && !it.ByHand() // the teacher may give any kind options
	if !ownChoice && !slices.Contains(it.Kind.Traits().Forms, it.Form) {
		return fmt.Errorf("%s has no %s form", f.Kind, it.Form)
	}
	it.Marks, err = ParseMarks(f.Marks.String())
	if err != nil {
		return fmt.Errorf("marks: %w", err)
	}
	it.Problem, err = f.posed(it.Kind.Traits(), base)
	if err != nil {
		return err
	}
	it.Difficulty, err = ParseDifficulty(f.Difficulty)
	if base != nil && f.Difficulty == "" {
		it.Difficulty = Rate(it.Kind, it.Problem)
	} else if err != nil {
		return fmt.Errorf("difficulty: %w", err)
	}
	it.Options, err = f.options(it)
	if err != nil {
		return err
	}
	it.Wording, it.Lines = it.readWording(f.Prompt), min(max(f.Lines, 0), MaxLines)
	it.Wording.Own = f.OwnPrompt
	it.identify()
	it.ID = cmp.Or(f.ID, it.ID)
	return nil
}

// posed reads the problem that a kind is asked of, with its target.
func (f *record) posed(traits *Traits, base *Problem) (Problem, error) {
	if traits.Material == Outline {
		top, rules, err := f.rules(base)
		if err != nil {
			return Problem{}, err
		}
		return OutlineOf(top, rules, f.Branching, f.Depth)
	}
	p, err := f.problem(base)
	if err != nil {
		return p, err
	}
	if traits.Material == NoTree {
		p.Tree = nil
	}
	if err := traits.Check(p); err != nil {
		return p, fmt.Errorf("its tree does not suit %s: %w", traits.Name, err)
	}
	if traits.Target != NoTarget {
		p.Target, err = traits.Target.Parse(p.Tree.Shape, f.Target)
	}
	return p, err
}

// problem reads the tree and the rules. A part takes from base whatever it leaves out.
func (f *record) problem(base *Problem) (Problem, error) {
	top, rules, err := f.rules(base)
	if err != nil {
		return Problem{}, err
	}
	inherits := base != nil && base.Tree != nil
	if f.Tree == "" && !inherits {
		return Problem{Rules: rules}, nil
	}
	sameTree := inherits && (f.Tree == "" || f.Tree == base.Tree.String())
	if sameTree && top == base.Tree.Top {
		return Problem{Tree: base.Tree, Rules: rules}, nil
	}
	t, err := tree.Parse(f.Tree, top)
	if err != nil {
		return Problem{}, fmt.Errorf("its tree is malformed: %w", err)
	}
	return Problem{Tree: t, Rules: rules}, nil
}

// rules reads who moves first, and the rules. A part takes from base whatever it leaves out. A name in the record's
// "rules" that this release does not know is an error, whatever the record's format.
func (f *record) rules(base *Problem) (top tree.Type, rules solver.Rules, err error) {
	inherits := base != nil && base.Tree != nil
	if inherits {
		top = base.Tree.Top
	}
	if f.Root != "" || f.Tree != "" && !inherits {
		top, err = tree.ParsePlayer(f.Root)
		if err != nil {
			return top, rules, fmt.Errorf("root: %w", err)
		}
	}
	all := solver.AllRules()
	for _, name := range f.Rules {
		if name != schemeRule && !slices.ContainsFunc(all, func(rule solver.Rule) bool { return rule.Name == name }) {
			return top, rules, fmt.Errorf("it has the rule %.40q, which this gametree does not know", name)
		}
	}
	for _, rule := range all {
		text, given := f.rule(rule.Name)
		if !given && base != nil {
			text = rule.Get(base.Rules)
		}
		if text == "" && rule.Get(solver.Rules{}) == "" {
			continue
		}
		if err := rule.Set(&rules, text); err != nil {
			return top, rules, fmt.Errorf("%s: %w", rule.Name, err)
		}
	}
	return top, rules, nil
}

// rule returns the text of the record's field for the named rule, and whether the record has that field.
func (f *record) rule(name string) (string, bool) {
	switch {
	case name == "order":
		return f.Order, f.Order != ""
	case name == "cutoff":
		return f.Cutoff, f.Cutoff != ""
	case !bytes.Contains(f.json, []byte(`"`+name+`"`)):
		return "", false
	}
	var all map[string]json.RawMessage
	_ = json.Unmarshal(f.json, &all) // it was parsed once already
	return strings.Trim(string(all[name]), `"`), all[name] != nil
}

func (f *record) options(it *Item) (options []Answer, err error) {
	switch {
	case !it.Form.HasOptions() && len(f.Options) == 0:
		return nil, nil
	case it.Form.HasOptions() && (f.OwnOptions || it.Kind == Own):
		return it.ReadOptions(f.Options)
	case !it.Form.HasOptions(), len(f.Options) != OptionCount:
		return nil, fmt.Errorf("it is %s and has %s", it.Form, Count(len(f.Options), "option", "options"))
	}
	var spelled [OptionCount]string
	for i, text := range f.Options {
		option, err := f.option(it, i)
		if err != nil {
			return nil, fmt.Errorf("the option %.80q is no answer to a %s question on this tree: %w", text, f.Kind, err)
		}
		if spelled[i] = option.String(); slices.Contains(spelled[:i], spelled[i]) {
			return nil, fmt.Errorf("it has the option %.80q twice", text)
		}
		options = append(options, option)
	}
	return options, nil
}

func (f *record) option(it *Item, i int) (Answer, error) {
	claims, hasClaims := it.Kind.(ClaimReader)
	switch text := f.Options[i]; {
	case it.IsBlank(text):
		return nil, errors.New("it is blank")
	case !hasClaims:
		typed := it.reader(text)
		typed.labelsOnly = true
		return typed.whole(it.written())
	case i < len(f.Claims):
		return claims.ReadClaim(it.Tree, f.Format, text, f.Claims[i])
	default:
		return claims.ReadClaim(it.Tree, f.Format, text, nil)
	}
}

func (f *settingFields) setting() (Setting, error) {
	s := Setting{Title: f.Title, Text: f.Text}
	if len(f.Figures) > MaxFigures {
		return s, fmt.Errorf("it has more than %d figures", MaxFigures)
	}
	for i, stored := range f.Figures {
		top, rootErr := tree.ParsePlayer(stored.Root)
		figure, err := tree.Parse(stored.Tree, top)
		if err := errors.Join(rootErr, err); err != nil {
			return s, fmt.Errorf("its figure %d is malformed: %w", i+1, err)
		}
		s.Figures = append(s.Figures, figure)
	}
	if f.Scheme == "" {
		return s, nil
	}
	scheme, err := ParseScheme(f.Scheme)
	s.Scheme = &scheme
	return s, err
}

// readNotes gives a part its stored solution and rubric. It first decodes any "sealed" field into f.secretFields.
func (f *record) readNotes(q *Part) error {
	secrets, err := base64.StdEncoding.DecodeString(f.Sealed)
	if err != nil || f.Sealed != "" && json.Unmarshal(secrets, &f.secretFields) != nil {
		return errors.New("its sealed key cannot be read")
	}
	q.Solution = f.Solution
	for _, item := range f.Rubric {
		marks, err := ParseMarks(item.Marks.String())
		if err != nil {
			return fmt.Errorf("its rubric: %w", err)
		}
		q.Rubric = append(q.Rubric, RubricItem{item.Text, marks})
	}
	return nil
}
