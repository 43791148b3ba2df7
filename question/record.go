package question

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// Format is the version of the records that this program writes, and the newest that it reads.
const Format = 2

// record is the JSON of a question. The parts of a question stay in this form until each is read.
type record struct{ json.RawMessage }

// fields are the JSON fields of a question, or of one of its parts. Unknown fields are ignored, so users can add some.
type fields struct {
	Format     int            `json:"format"`
	ID         ID             `json:"id"`
	Own        bool           `json:"own"`
	Kind       string         `json:"kind"`
	Form       string         `json:"form"`
	Difficulty string         `json:"difficulty"`
	Marks      json.Number    `json:"marks"`
	Tree       string         `json:"tree"`
	Root       string         `json:"root"`
	Order      string         `json:"order"`
	Cutoff     string         `json:"cutoff"`
	Rules      []string       `json:"rules"`
	Target     string         `json:"target"`
	Branching  int            `json:"branching"`
	Depth      int            `json:"depth"`
	Prompt     string         `json:"prompt"`
	Options    []string       `json:"options"`
	Claims     []*ClaimRecord `json:"claims"`
	Parts      []record       `json:"parts"`
	OwnPrompt  bool           `json:"own_prompt"`
	OwnOptions bool           `json:"own_options"`
	Lines      int            `json:"answer_lines"`
	Sealed     []byte         `json:"sealed"` // the secretFields of a record without keys
	secretFields
	settingFields

	json     []byte // the whole record, for the rules that have no field here
	findKind KindFinder
}

// NewerFormatError refuses a file that a later release wrote.
type NewerFormatError struct{ Format int }

func (e *NewerFormatError) Error() string {
	return fmt.Sprintf("it is of format %d, and this gametree reads up to format %d: install a newer gametree",
		e.Format, Format)
}

// CheckFormat refuses a file whose format this program does not read.
func CheckFormat(format int) error {
	if format > Format {
		return &NewerFormatError{format}
	}
	if format < 1 {
		return errors.New(`it has no "format", so gametree did not write it`)
	}
	return nil
}

// ExplainJSONError rewords an error of encoding/json for someone who has the file open.
func ExplainJSONError(data []byte, err error) error {
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		place := ""
		if line := 1 + strings.Count(strings.TrimSpace(string(data[:syntax.Offset])), "\n"); line > 1 {
			place = fmt.Sprintf(" at line %d", line)
		}
		return fmt.Errorf("it is not valid JSON%s: %w", place, err)
	case errors.As(err, &mismatch):
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "the record"), mismatch.Value)
	}
	return err
}

// KindFinder returns the kind that has a name. Callers pass kinds.Parse.
type KindFinder func(name string) (Kind, error)

// ParseRecord reads one question and solves it. See Part.Misprint for a stored key that is wrong.
func ParseRecord(line []byte, find KindFinder) (Question, error) {
	return record{line}.question(find, true)
}

// ParsePosed is ParseRecord for a record that may have no key, as on a self-check worksheet.
func ParsePosed(line []byte, find KindFinder) (Question, error) {
	return record{line}.question(find, false)
}

func (r record) fields(find KindFinder) (*fields, error) {
	f := &fields{json: r.RawMessage, findKind: find}
	if err := json.Unmarshal(f.json, f); err != nil && f.Format <= Format {
		return nil, ExplainJSONError(f.json, err)
	}
	return f, nil
}

func (r record) question(find KindFinder, needsKeys bool) (Question, error) {
	f, err := r.fields(find)
	if err != nil {
		return Question{}, err
	}
	if err := CheckFormat(f.Format); err != nil {
		return Question{}, err
	}
	var q Question
	if f.Parts != nil {
		q, err = f.inParts(needsKeys)
	} else {
		var part Part
		part, err = f.part(nil, needsKeys)
		q = Join(part)
	}
	if err != nil {
		return q, err
	}
	setting, err := f.setting()
	q = q.In(setting)
	if f.Parts == nil {
		q.Parts[0].ID = cmp.Or(f.ID, q.ID)
	}
	q.ID, q.Own = cmp.Or(f.ID, q.ID), f.Own
	return q, err
}

func (f *fields) inParts(needsKeys bool) (Question, error) {
	if f.Kind != "" || len(f.Parts) == 0 || len(f.Parts) > MaxParts {
		return Question{}, fmt.Errorf("it must have either a kind, or 1 to %d parts", MaxParts)
	}
	base, err := f.problem(nil)
	if err != nil {
		return Question{}, err
	}
	parts := make([]Part, len(f.Parts))
	for i, stored := range f.Parts {
		own, err := stored.fields(f.findKind)
		if err == nil {
			own.Format = f.Format
			parts[i], err = own.part(&base, needsKeys)
		}
		if err != nil {
			return Question{}, fmt.Errorf("part (%c): %w", 'a'+i, err)
		}
	}
	q := JoinOn(base, parts)
	if total := q.Marks().String(); f.Marks != "" && !sameMarks(f.Marks, q.Marks()) {
		return q, fmt.Errorf("it carries %s marks, but its parts carry %s", f.Marks, total)
	}
	return q, nil
}

func sameMarks(stored json.Number, marks Marks) bool {
	exact, err := tree.ParseFraction(stored.String())
	return err == nil && exact.Cmp(marks.Rat()) == 0
}

// part reads a question of one part or, given the question's problem, one of several.
func (f *fields) part(base *Problem, needsKey bool) (Part, error) {
	it, err := f.item(base)
	if err != nil {
		return Part{}, err
	}
	q := Part{Item: it, Key: it.Solve(solver.NoMistake)}
	if err := f.readNotes(&q); err != nil || it.ByHand() {
		return q, err
	}
	if f.Key == nil {
		if needsKey || !q.Checkable() || !q.Answerable() {
			return Part{}, errors.New("it has no key")
		}
		return q, nil
	}
	judged := it.Solved() && it.Checkable() && q.Answerable()
	if judged && *f.Key == q.Key[0].String() { // as gametree writes it
		return q, nil
	}
	stored, err := it.ReadKey(*f.Key)
	if it.Kind == Own && err != nil {
		return Part{}, fmt.Errorf("its key, %.40q: %w", *f.Key, err)
	} else if it.Kind == Own {
		q.Key = []Answer{stored}
	}
	agrees := err == nil && Accepted(q.Key, stored)
	if err == nil && it.foreignOptions() != 0 {
		// The stored key stands for the sentences that cannot be judged, and must agree on the rest.
		choice, _ := stored.(Choice)
		merged := choice&it.foreignOptions() | it.optionsTakenForRight(solver.NoMistake)
		q.Key, agrees = it.choices(merged), merged == choice
	}
	if !agrees || !q.Answerable() {
		q.Misprint = f.Key
	}
	return q, nil
}

func (f *fields) item(base *Problem) (it Item, err error) {
	it.Kind, err = f.kind()
	if err != nil {
		return it, fmt.Errorf("kind: %w", err)
	}
	it.Form, err = ParseForm(f.Form)
	if err != nil {
		return it, fmt.Errorf("form: %w", err)
	}
	ownChoice := f.OwnOptions && it.Form.HasOptions() && !it.ByHand() // the teacher may give any kind options
	if !ownChoice && !slices.Contains(it.Kind.Traits().Forms, it.Form) {
		return it, fmt.Errorf("%s has no %s form", f.Kind, it.Form)
	}
	it.Marks, err = ParseMarks(f.Marks.String())
	if err != nil {
		return it, fmt.Errorf("marks: %w", err)
	}
	it.Problem, err = f.posed(it.Kind.Traits(), base)
	if err != nil {
		return it, err
	}
	it.Difficulty, err = ParseDifficulty(f.Difficulty)
	if base != nil && f.Difficulty == "" {
		it.Difficulty = Rate(it.Kind, it.Problem)
	} else if err != nil {
		return it, fmt.Errorf("difficulty: %w", err)
	}
	it.Options, err = f.options(&it)
	if err != nil {
		return it, err
	}
	it.Wording, it.Lines = it.readWording(f.Prompt), min(max(f.Lines, 0), MaxLines)
	it.Wording.Own = f.OwnPrompt
	it.identify()
	it.ID = cmp.Or(f.ID, it.ID)
	return it, nil
}

func (f *fields) kind() (Kind, error) {
	for _, kind := range [...]Kind{Own, Open} {
		if f.Kind == kind.Traits().Name {
			return kind, nil
		}
	}
	return f.findKind(f.Kind)
}

// posed reads the problem that a kind is asked of, with its target.
func (f *fields) posed(traits *Traits, base *Problem) (Problem, error) {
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
func (f *fields) problem(base *Problem) (Problem, error) {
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

// rules reads who moves first, and every rule. One that is not known is an error, in any format.
func (f *fields) rules(base *Problem) (top tree.Type, rules solver.Rules, err error) {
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
		if !slices.ContainsFunc(all, func(rule solver.Rule) bool { return rule.Name == name }) {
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

// rule returns the text of a rule's field, and whether there is one.
func (f *fields) rule(name string) (string, bool) {
	switch {
	case name == "order":
		return f.Order, f.Order != ""
	case name == "cutoff":
		return f.Cutoff, f.Cutoff != ""
	case !bytes.Contains(f.json, []byte(`"`+name+`"`)):
		return "", false
	}
	var all map[string]json.RawMessage
	_ = json.Unmarshal(f.json, &all) // fields has parsed this JSON already
	return strings.Trim(string(all[name]), `"`), all[name] != nil
}

func (f *fields) options(it *Item) ([]Answer, error) {
	if it.Form.HasOptions() && (f.OwnOptions || it.Kind == Own) {
		return it.ReadOptions(f.Options)
	}
	wanted := 0
	if it.Form.HasOptions() {
		wanted = OptionCount
	}
	if len(f.Options) != wanted {
		return nil, fmt.Errorf("it is %s and has %s", it.Form, Count(len(f.Options), "option", "options"))
	}
	var options []Answer
	spelled := make([]string, 0, OptionCount)
	for i, text := range f.Options {
		option, err := f.option(it, i)
		if err != nil {
			return nil, fmt.Errorf("the option %.80q is no answer to a %s question on this tree: %w", text, f.Kind, err)
		}
		if spelled = append(spelled, option.String()); slices.Contains(spelled[:i], spelled[i]) {
			return nil, fmt.Errorf("it has the option %.80q twice", text)
		}
		options = append(options, option)
	}
	return options, nil
}

// readSpelled reads a value, a count or a set of leaves that is spelled exactly as records spell it, many times as
// fast as a typed answer is read. It returns nil for any other text.
func (it *Item) readSpelled(text string) Answer {
	var answer Answer
	switch it.written() {
	case ValueType, CountType:
		if n, err := strconv.ParseUint(text, 10, 16); err == nil {
			answer = Whole(int(n))
		}
	case LeavesType, PrunedType:
		leaves := &Leaves{Shape: it.Tree.Shape}
		for label := range strings.SplitSeq(text, ", ") {
			n, err := strconv.Atoi(strings.TrimPrefix(label, "L"))
			if err != nil || n < 1 || n > len(it.Tree.Leaves) {
				return nil
			}
			leaves.Set.Add(tree.LeafID(n - 1))
		}
		answer = leaves
	}
	if answer == nil || answer.String() != text {
		return nil
	}
	return answer
}

func (f *fields) option(it *Item, i int) (Answer, error) {
	claims, hasClaims := it.Kind.(ClaimReader)
	if option := it.readSpelled(f.Options[i]); option != nil {
		return option, nil
	}
	switch text := f.Options[i]; {
	case it.IsBlank(text):
		return nil, errors.New("it is blank")
	case !hasClaims:
		typed := reader{Item: it, tokens: tokenize(text), labelsOnly: true}
		return typed.whole(it.written())
	case i < len(f.Claims):
		return claims.ReadClaim(it.Tree, f.Format, text, f.Claims[i])
	default:
		return claims.ReadClaim(it.Tree, f.Format, text, nil)
	}
}
