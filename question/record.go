package question

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gametree/solver"
	"gametree/tree"
)

// Format is the version of the records that this program writes, and the newest that it reads.
const Format = 1

// record is a question as it is stored.
type record struct {
	Format     int         `json:"format"`
	ID         ID          `json:"id"`
	Kind       string      `json:"kind"`
	Form       string      `json:"form"`
	Difficulty string      `json:"difficulty"`
	Marks      json.Number `json:"marks"`
	Tree       string      `json:"tree"`
	Root       string      `json:"root"`
	Order      string      `json:"order"`
	Cutoff     string      `json:"cutoff"`
	Target     string      `json:"target"`
	Branching  int         `json:"branching"`
	Depth      int         `json:"depth"`
	Prompt     string      `json:"prompt"`
	Options    []string    `json:"options"`
	Key        *string     `json:"key"`
}

// AppendJSON appends the question's record, on one line. It is written out
// field by field because reflection would take most of a bank's time.
func (q *Question) AppendJSON(dst []byte) []byte {
	dst = q.appendFields(dst)
	return append(appendAnswerJSON(append(dst, `,"key":`...), q.Key[0]), '}')
}

// AppendJSON appends the item's record, which has no key.
func (it *Item) AppendJSON(dst []byte) []byte { return append(it.appendFields(dst), '}') }

func (it *Item) appendFields(dst []byte) []byte {
	word := func(name, value string) { dst = append(append(append(dst, name...), value...), '"') }
	dst = strconv.AppendInt(append(dst, `{"format":`...), Format, 10)
	dst = appendString(append(dst, `,"id":`...), string(it.ID))
	word(`,"kind":"`, it.Kind.Traits().Name)
	word(`,"form":"`, it.Form.String())
	word(`,"difficulty":"`, it.Difficulty.String())
	dst = append(append(dst, `,"marks":`...), it.Marks.String()...)
	word(`,"tree":"`, it.notation)
	word(`,"root":"`, it.Tree.Top.String())
	word(`,"order":"`, it.Rules.Order.String())
	word(`,"cutoff":"`, it.Rules.Cutoff.String())
	if target := it.Kind.Traits().Target; target == SizeTarget {
		dst = fmt.Appendf(dst, `,"branching":%d,"depth":%d`, it.Target.Branching, it.Target.Depth)
	} else if target != NoTarget {
		word(`,"target":"`, target.spell(it.Problem))
	}
	dst = appendString(append(dst, `,"prompt":`...), it.Prompt)
	if len(it.Options) > 0 {
		dst = append(dst, `,"options":[`...)
		for _, option := range it.Options {
			dst = append(appendAnswerJSON(dst, option), ',')
		}
		dst[len(dst)-1] = ']'
	}
	return dst
}

func appendAnswerJSON(dst []byte, answer Answer) []byte {
	if claim, ok := answer.(Claim); ok {
		return appendString(dst, claim.text)
	}
	return append(appendAnswer(append(dst, '"'), answer), '"')
}

// appendString appends text as a JSON string.
func appendString(dst []byte, text string) []byte {
	plain := utf8.ValidString(text)
	for i := 0; i < len(text) && plain; i++ {
		plain = text[i] >= ' ' && text[i] != '"' && text[i] != '\\'
	}
	if plain {
		return append(append(append(dst, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // a string always marshals
	return append(dst, quoted...)
}

// NewerFormatError refuses a file that a later release wrote.
type NewerFormatError struct{ Format int }

func (e *NewerFormatError) Error() string {
	return fmt.Sprintf("it is of format %d, and this gametree reads up to format %d: install a newer gametree", e.Format, Format)
}

func checkFormat(format int) error {
	if format > Format {
		return &NewerFormatError{format}
	}
	if format < 1 {
		return errors.New(`it has no "format", so gametree did not write it`)
	}
	return nil
}

// ParseRecord reads one question and solves it. See Question.Misprint for a stored key that is wrong.
func ParseRecord(line []byte) (Question, error) {
	var r record
	if err := json.Unmarshal(line, &r); err != nil && r.Format <= Format {
		return Question{}, jsonFault(line, err)
	}
	return r.question(true)
}

// jsonFault rewords an error of encoding/json for someone who has the file open.
func jsonFault(data []byte, err error) error {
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

func (r *record) question(needsKey bool) (Question, error) {
	if err := checkFormat(r.Format); err != nil {
		return Question{}, err
	}
	it, err := r.item()
	if err != nil {
		return Question{}, err
	}
	q := Question{Item: it, Key: it.Solve(solver.NoMistake)}
	if r.Key == nil {
		if needsKey || !q.Checkable() || !q.Answerable() {
			return Question{}, errors.New("it has no key")
		}
		return q, nil
	}
	stored, ok := it.Expects().parse(it.Tree.Shape, *r.Key)
	switch {
	case !ok:
		q.Misprint = Claim{text: *r.Key}
	case !q.Checkable():
		// The stored key stands for the sentences that cannot be judged, and must agree on the rest.
		choice, _ := stored.(Choice)
		merged := choice&it.foreign() | Holding(it.Kind, it.Form, it.Problem, it.Options, solver.NoMistake)
		if q.Key = it.choices(merged); merged != choice || !q.Answerable() {
			q.Misprint = stored
		}
	case !q.Answerable() || !Accepted(q.Key, stored):
		q.Misprint = stored
	}
	return q, nil
}

// Checkable reports whether the solver can judge the item. It cannot where an
// option is a sentence from elsewhere; the stored key then stands.
func (it *Item) Checkable() bool { return it.foreign() == 0 }

func (it *Item) foreign() (options Choice) {
	for i, option := range it.Options {
		if claim, ok := option.(Claim); ok && claim.form == nil {
			options |= Option(i)
		}
	}
	return options
}

// Answerable reports whether the question has a right answer, and an mcq only one.
func (q *Question) Answerable() bool { return len(q.Key) == 1 || len(q.Key) > 1 && q.Form != MCQ }

// Fault returns an error if the stored key is wrong.
func (q *Question) Fault() error {
	switch {
	case q.Misprint == nil:
		return nil
	case len(q.Key) == 0:
		return fmt.Errorf("the key is %q, but no answer on offer is right", q.Misprint)
	case !q.Answerable():
		return fmt.Errorf("the key is %q, but this mcq has %d right options", q.Misprint, len(q.Key))
	}
	return fmt.Errorf("the key is %q, but the right answer is %q", q.Misprint, q.Key[0])
}

func (r *record) item() (Item, error) {
	it := Item{Prompt: r.Prompt}
	var top tree.Type
	var errs [7]error
	it.Kind, errs[0] = ParseKind(r.Kind)
	it.Form, errs[1] = ParseForm(r.Form)
	it.Difficulty, errs[2] = ParseDifficulty(r.Difficulty)
	it.Marks, errs[3] = ParseMarks(r.Marks.String())
	top, errs[4] = tree.ParsePlayer(r.Root)
	it.Rules.Order, errs[5] = solver.ParseOrder(r.Order)
	it.Rules.Cutoff, errs[6] = solver.ParseCutoff(r.Cutoff)
	for i, field := range [len(errs)]string{"kind", "form", "difficulty", "marks", "root", "order", "cutoff"} {
		if errs[i] != nil {
			return it, fmt.Errorf("%s: %w", field, errs[i])
		}
	}
	traits := it.Kind.Traits()
	if !slices.Contains(traits.Forms, it.Form) {
		return it, fmt.Errorf("%s has no %s form", traits.Name, it.Form)
	}
	var err error
	if it.Problem, err = r.problem(traits, top, it.Rules); err != nil {
		return it, err
	}
	if it.Form.HasOptions() && len(r.Options) != OptionCount || !it.Form.HasOptions() && len(r.Options) > 0 {
		return it, fmt.Errorf("it is %s and has %s", it.Form, Count(len(r.Options), "option", "options"))
	}
	for _, text := range r.Options {
		option, ok := traits.Answer.parse(it.Tree.Shape, text)
		if leaves, isSet := option.(Leaves); !ok || isSet && it.Form == MSQ && leaves.Len() != 1 {
			return it, fmt.Errorf("the option %q is no answer to a %s question on this tree", text, traits.Name)
		}
		if slices.ContainsFunc(it.Options, func(other Answer) bool { return other.String() == option.String() }) {
			return it, fmt.Errorf("it has the option %q twice", text)
		}
		it.Options = append(it.Options, option)
	}
	it.identify()
	it.ID = cmp.Or(r.ID, it.ID)
	return it, nil
}

func (r *record) problem(traits *Traits, top tree.Type, rules solver.Rules) (Problem, error) {
	if traits.Material == Outline {
		return OutlineOf(top, rules, r.Branching, r.Depth)
	}
	t, err := tree.Parse(r.Tree, top)
	if err != nil {
		return Problem{}, fmt.Errorf("its tree is malformed: %w", err)
	}
	p := Problem{Tree: t, Rules: rules}
	if err := traits.Material.Check(p); err != nil {
		return p, fmt.Errorf("its tree does not suit %s: %w", traits.Name, err)
	}
	p.Target, err = traits.Target.parse(t.Shape, r.Target)
	return p, err
}
