package question

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"gametree/tree"
)

// ParseName returns the choice whose String is text, in any letter case. what is the noun for the error: "a form".
func ParseName[T fmt.Stringer](what, text string, choices []T) (T, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		if names[i] = choice.String(); strings.EqualFold(text, names[i]) {
			return choice, nil
		}
	}
	var none T
	return none, fmt.Errorf("%q is not %s: use %s", text, what, strings.Join(names, ", "))
}

// Form is how a question is answered.
type Form uint8

// The forms.
const (
	NAT     Form = iota // a number
	MCQ                 // one of the options
	MSQ                 // one or more of the options
	Written             // a list, a range or the like
)

// Forms returns every form.
func Forms() []Form { return []Form{NAT, MCQ, MSQ, Written} }

// String returns the form as flags and records spell it.
func (f Form) String() string { return [...]string{"nat", "mcq", "msq", "written"}[f] }

// Display returns the form as sheets spell it.
func (f Form) Display() string { return [...]string{"NAT", "MCQ", "MSQ", "Written"}[f] }

// HasOptions reports whether the form is a choice among options.
func (f Form) HasOptions() bool { return f == MCQ || f == MSQ }

// ParseForm reads a form's name.
func ParseForm(text string) (Form, error) { return ParseName("a form", text, Forms()) }

// Difficulty is how hard a question is.
type Difficulty uint8

// The difficulties.
const (
	Easy Difficulty = iota
	Medium
	Hard
)

// Difficulties returns every difficulty, easiest first.
func Difficulties() []Difficulty { return []Difficulty{Easy, Medium, Hard} }

func (d Difficulty) String() string { return [...]string{"easy", "medium", "hard"}[d] }

// Marks returns the default marks for a question of this difficulty.
func (d Difficulty) Marks() Marks {
	if d == Easy {
		return OneMark
	}
	return 2 * OneMark
}

// ParseDifficulty reads a difficulty's name.
func ParseDifficulty(text string) (Difficulty, error) {
	return ParseName("a difficulty", text, Difficulties())
}

// Scheme says whether a wrong mcq loses marks, a partly right answer earns some, and an error is carried forward.
type Scheme uint8

// The schemes.
const (
	GATE    Scheme = iota // all or nothing, and a wrong mcq loses a third of its marks
	Partial               // credit for part of a set, and never a negative mark
	Method                // partial, with errors carried forward
)

// Schemes returns every scheme.
func Schemes() []Scheme { return []Scheme{GATE, Partial, Method} }

func (s Scheme) String() string { return [...]string{"gate", "partial", "method"}[s] }

// Describe states the scheme for students.
func (s Scheme) Describe() string {
	if s == Method {
		return "There are no negative marks, and a partly right answer earns part of the marks. A slip is carried " +
			"forward: work that follows from a slip of yours is marked right, so show it all."
	}
	if s == Partial {
		return "There are no negative marks. A set of leaves or options that is partly right earns part of the marks, " +
			"less for each wrong item; node values earn their share."
	}
	return "A wrong MCQ answer loses one third of the question's marks. " +
		"Other questions have no negative marks and no partial credit. A blank scores 0."
}

// SchemeFor returns the scheme for questions that were given none: Method if any has parts or a trace, else GATE.
// It ignores the questions that have a scheme of their own.
func SchemeFor(questions []Question) Scheme {
	for _, q := range questions {
		if q.Scheme == nil && (len(q.Parts) > 1 || q.Parts[0].Control() == TraceBoxes) {
			return Method
		}
	}
	return GATE
}

// ParseScheme reads a scheme's name.
func ParseScheme(text string) (Scheme, error) { return ParseName("a marking scheme", text, Schemes()) }

// Marks is a number of marks, in hundredths: 150 is 1.5 marks.
type Marks int

// OneMark is one whole mark.
const OneMark Marks = 100

// ParseMarks reads a number of marks such as 2 or 1.5.
func ParseMarks(text string) (Marks, error) {
	if value, err := tree.ParseValue(text); err == nil && tree.Int(0).Less(value) && !tree.Int(1000).Less(value) {
		if whole, exact := value.Int(); exact {
			return Marks(whole) * OneMark, nil
		}
		if hundredths := new(big.Rat).Mul(value.Rat(), big.NewRat(100, 1)); hundredths.IsInt() {
			return Marks(hundredths.Num().Int64()), nil
		}
	}
	return 0, errors.New("marks must be above 0 and at most 1000, with two decimals or fewer")
}

// Rat returns the marks exactly.
func (m Marks) Rat() *big.Rat { return big.NewRat(int64(m), int64(OneMark)) }

func (m Marks) String() string {
	if m%OneMark == 0 {
		return strconv.Itoa(int(m / OneMark))
	}
	return strings.TrimRight(m.Rat().FloatString(2), "0")
}

// Display returns "1 mark" or "2 marks".
func (m Marks) Display() string {
	if m == OneMark {
		return "1 mark"
	}
	return m.String() + " marks"
}

// Count spells a number with its noun: "1 leaf", "2 leaves".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// Capitalised returns text with a capital first letter. Only a to z change, so that α stays α.
func Capitalised(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
