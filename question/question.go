package question

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"gametree/tree"
)

// MaxParts is the most parts that a question may have.
const MaxParts = 12

// Question is one numbered question: a tree, and one or more things that are asked of it.
type Question struct {
	// Problem holds the tree that is drawn, or nil, and the rules. A part may differ in either; see Item.Changes.
	Problem
	Setting
	ID          ID
	Fingerprint Fingerprint
	Parts       []Part
	// Own says that the tree is the teacher's own, or that there is none and the teacher wrote the question. Such a
	// question is the same on every paper.
	Own bool
	// Spec holds the settings that the question was asked for with. An exam stores the specs of its first paper.
	// Spec is nil if the settings are not known, and empty for the defaults.
	Spec Settings
}

// Setting is what a teacher puts around a question. The zero value adds nothing. ParseText reads the styles in Text.
type Setting struct {
	// Title is a heading before the question. It stands over the questions that follow too, up to the next title.
	Title   string
	Text    string       // what the question opens with
	Figures []*tree.Tree // further trees, captioned Tree 1, Tree 2 and so on
	Scheme  *Scheme      // the question's own marking; nil for the exam's
}

// MaxFigures is the most further trees that a question may have.
const MaxFigures = 6

// SchemeOr returns the question's own scheme, or the exam's if it has none.
func (s *Setting) SchemeOr(exams Scheme) Scheme {
	if s.Scheme != nil {
		return *s.Scheme
	}
	return exams
}

// asks reports whether the setting has text or figures, which are part of what is asked.
func (s *Setting) asks() bool { return s.Text != "" || len(s.Figures) > 0 }

// Settings holds the values of some question flags as text, by flag name: "depth" gives "3".
type Settings map[string]string

// Join makes a question of parts, on the tree and under the rules of the first.
func Join(parts ...Part) Question { return JoinOn(parts[0].Problem, parts) }

// JoinOn makes a question of parts, with base as the tree that is drawn and the rules that are stated.
func JoinOn(base Problem, parts []Part) Question {
	id, fingerprint := identityOf(parts)
	return Question{Problem: base, ID: id, Fingerprint: fingerprint, Parts: parts}
}

// Part returns the part that a label of this question names, or nil.
func (q *Question) Part(label Label) *Part {
	for i := range q.Parts {
		if LabelOf(label.Number, i, len(q.Parts)) == label {
			return &q.Parts[i]
		}
	}
	return nil
}

// Marks returns the sum of the parts' marks.
func (q *Question) Marks() Marks {
	var total Marks
	for i := range q.Parts {
		total += q.Parts[i].Marks
	}
	return total
}

// Difficulty returns the difficulty of the hardest part.
func (q *Question) Difficulty() Difficulty {
	hardest := Easy
	for i := range q.Parts {
		hardest = max(hardest, q.Parts[i].Difficulty)
	}
	return hardest
}

// KindName returns the name of the question's kind, or those of its parts joined by "+".
func (q *Question) KindName() string {
	names := make([]string, len(q.Parts))
	for i := range q.Parts {
		names[i] = q.Parts[i].Kind.Traits().Name
	}
	return strings.Join(names, "+")
}

// Checkable reports whether the solver can judge every part.
func (q *Question) Checkable() bool {
	for i := range q.Parts {
		if !q.Parts[i].Checkable() {
			return false
		}
	}
	return true
}

// Fault returns an error if a stored key is wrong.
func (q *Question) Fault() error {
	for i := range q.Parts {
		err := q.Parts[i].Fault()
		if err != nil && len(q.Parts) > 1 {
			return fmt.Errorf("part (%c): %w", 'a'+i, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Posed is a question as a student may see it. It holds no key.
type Posed struct {
	Problem
	Setting
	ID    ID
	Items []Item
}

// Posed returns the question without its keys.
func (q *Question) Posed() Posed {
	items := make([]Item, len(q.Parts))
	for i := range items {
		items[i] = q.Parts[i].Item
		items[i].sealed = q.Parts[i].seal()
	}
	return Posed{q.Problem, q.Setting, q.ID, items}
}

// Marks returns the sum of the items' marks.
func (p *Posed) Marks() Marks {
	var total Marks
	for i := range p.Items {
		total += p.Items[i].Marks
	}
	return total
}

// Label names a place for an answer: question 1, or part 2a.
type Label struct {
	Number int // from 1
	Part   int // from 1; 0 for a question without parts, or for the whole of one
}

// LabelOf returns the label of the i-th part, from 0, of a question with the given number of parts.
func LabelOf(number, i, parts int) Label {
	if parts == 1 {
		return Label{Number: number}
	}
	return Label{number, i + 1}
}

// Letter returns the part's letter, or "" if Part is 0.
func (l Label) Letter() string {
	if l.Part == 0 {
		return ""
	}
	return string(rune('a' + l.Part - 1))
}

func (l Label) String() string { return strconv.Itoa(l.Number) + l.Letter() }

// Compare orders labels as they stand on a paper.
func (l Label) Compare(other Label) int {
	return cmp.Or(cmp.Compare(l.Number, other.Number), cmp.Compare(l.Part, other.Part))
}

// Covers reports whether other equals l, or is a part of the whole question that l names: 2 covers 2b.
func (l Label) Covers(other Label) bool {
	return l.Number == other.Number && (l.Part == 0 || l.Part == other.Part)
}

// ParseLabel reads "3", "3b", "Q3(b)" and the like.
func ParseLabel(text string) (Label, error) {
	bare := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "q")
	letter := strings.TrimLeft(bare, "0123456789")
	number, err := strconv.Atoi(strings.TrimSuffix(bare, letter))
	letter = strings.Trim(letter, " .()")
	switch {
	case err != nil, number < 1:
	case letter == "":
		return Label{Number: number}, nil
	case len(letter) == 1 && letter[0] >= 'a' && letter[0] <= 'z':
		return Label{number, int(letter[0]-'a') + 1}, nil
	}
	return Label{}, fmt.Errorf("%.20q is not a question's number, such as 3 or 3b", text)
}

// MarshalText returns what String does.
func (l Label) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what ParseLabel does.
func (l *Label) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLabel(string(text))
	return err
}
