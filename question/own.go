package question

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gametree/solver"
)

// Own is the kind of a part that has the teacher's key, and Open the kind of a part that is marked by hand. The solver
// knows nothing of either, so they are never generated, and package kinds does not list them.
var (
	Own Kind = &unsolved{Traits{
		Name: "own", Title: "Teacher's own question", Forms: []Form{NAT, MCQ, MSQ}, Answer: ownNumberType, Material: AnyTree,
	}}
	Open Kind = &unsolved{Traits{
		Name: "open", Title: "Marked by hand", Forms: []Form{Written}, Answer: essayType, Material: AnyTree,
	}}
)

// essayType is the type of an answer that is marked by hand. Any words will do, so they are a Worded with no meaning.
var essayType = &AnswerType{Control: TextLine, example: always(""), read: func(r *reader) (Answer, error) {
	words := Worded{Text: r.rest()}
	r.tokens = nil
	return words, nil
}}

type unsolved struct{ traits Traits }

func (k *unsolved) Traits() *Traits                         { return &k.traits }
func (*unsolved) Prompt(Problem, Form) string               { return "" }
func (*unsolved) Solve(Problem, solver.Mistake) []Answer    { return nil }
func (*unsolved) Explain(Problem) Solution                  { return Solution{} }
func (*unsolved) Contrast(Problem, Answer, Answer) Feedback { return Feedback{} }
func (*unsolved) Hints(Problem) []string                    { return nil }

// ByHand reports whether the teacher marks the item. Its part has no Key.
func (it *Item) ByHand() bool { return it.Kind == Open }

// Solved reports whether the item's key comes from the solver, and not from the teacher.
func (it *Item) Solved() bool { return it.Kind != Own && it.Kind != Open }

// MaxLines is the most ruled lines that a part may have for its answer.
const MaxLines = 40

// RubricItem is one thing that earns marks in a part that is marked by hand.
type RubricItem struct {
	Text  string
	Marks Marks
}

// RubricMarks returns the sum of the marks in the part's rubric.
func (q *Part) RubricMarks() (total Marks) {
	for _, item := range q.Rubric {
		total += item.Marks
	}
	return total
}

// Reword gives the part the teacher's prompt, and so a new ID. The instruction on how to write the answer stays, so a
// prompt that ends in a letter, as "The best move is" does, gets " …" to separate it from the instruction.
func (q *Part) Reword(prompt string) {
	if last, _ := utf8.DecodeLastRuneInString(prompt); unicode.IsLetter(last) && q.Wording.Instruction != "" {
		prompt += " …"
	}
	q.Wording.Text, q.Wording.Own = prompt, true
	q.identify()
}

// ReadKey reads a key that a teacher wrote: options' letters, an Own item's number or range, or any other answer.
func (it *Item) ReadKey(text string) (Answer, error) {
	if it.Kind == Own && !it.Form.HasOptions() {
		return parseBand(text)
	}
	return it.Read(it.AsLetters(text))
}

// WithinBand reports whether the part's key is a number in the range that text gives, such as the "2 to 2" of GATE.
func (q *Part) WithinBand(text string) bool {
	band, err := parseBand(text)
	number, numeric := q.Key[0].(Numeric)
	if err != nil || !numeric {
		return false
	}
	centre, _ := number.Accepted()
	return centre != nil && band.Accepts(Estimate{Exact: centre})
}

// Worded is an option in the teacher's words.
type Worded struct {
	Text string
	// Meaning is the answer that the words give. It is nil in an own question, for "none of these", and if Unread is set.
	Meaning Answer
	// Unread says why Text cannot be read as an answer of the item's kind, or is nil. Such an option is never right.
	Unread error
}

func (w Worded) String() string { return w.Text }

// Display implements Answer.
func (w Worded) Display() string { return w.Text }

// Accepts implements Answer.
func (w Worded) Accepts(given Answer) bool {
	other, ok := given.(Worded)
	return ok && other.Text == w.Text
}

// SortKey implements Answer.
func (w Worded) SortKey() float64 { return float64(len(w.Text)) }

// Distance implements Answer.
func (w Worded) Distance(other Answer) float64 { return unlike(w.Text, other.String()) }

// Meaning returns the answer that the i-th option gives, or false for a Worded option that has no Meaning.
func (it *Item) Meaning(i int) (Answer, bool) {
	if worded, ok := it.Options[i].(Worded); ok {
		return worded.Meaning, worded.Meaning != nil
	}
	return it.Options[i], true
}

// firstMeaning returns the Meaning of the first chosen option, or nil if none is chosen or it has no meaning.
func (it *Item) firstMeaning(choice Choice) (answer Answer) {
	if choice != 0 {
		answer, _ = it.Meaning(choice.Indexes()[0])
	}
	return answer
}

// optionsWhere returns the options that give an answer which passes a test.
func (it *Item) optionsWhere(passes func(Answer) bool) (choice Choice) {
	for i := range it.Options {
		if option, ok := it.Meaning(i); ok && passes(option) {
			choice |= Option(i)
		}
	}
	return choice
}

// HasWordedOptions reports whether the teacher wrote the item's options.
func (it *Item) HasWordedOptions() bool {
	return slices.ContainsFunc(it.Options, func(option Answer) bool {
		_, worded := option.(Worded)
		return worded
	})
}

// ReadOptions returns a teacher's options as Worded answers. An option that is no answer to the item is not an error,
// and gets Unread set.
func (it *Item) ReadOptions(texts []string) ([]Answer, error) {
	if len(texts) < 2 || len(texts) > MaxOptions {
		return nil, fmt.Errorf("there must be 2 to %d options, not %d", MaxOptions, len(texts))
	}
	options := make([]Answer, len(texts))
	for i, text := range texts {
		if strings.TrimSpace(text) == "" {
			return nil, fmt.Errorf("option %s is empty", Option(i))
		} else if first := slices.Index(texts, text); first < i {
			return nil, fmt.Errorf("options %s and %s are both %.80q", Option(first), Option(i), text)
		}
		meaning, err := it.meaningOf(text)
		options[i] = Worded{Text: text, Meaning: meaning}
		if err != nil {
			options[i] = Worded{Text: text, Unread: err}
		}
	}
	return options, nil
}

// noneOfThese lists the wordings of an option that is right if no other is.
const noneOfThese = "none of these|none of the above|none of them|none of the others|none of the options|" +
	"none of these options|none of the other options|neither|neither of these"

func (it *Item) meaningOf(text string) (meaning Answer, err error) {
	typed := it.reader(strings.TrimSuffix(text, "."))
	if !it.Solved() || typed.all(noneOfThese) {
		return meaning, nil
	}
	meaning, err = it.reader(text).whole(it.written())
	if leaves, ok := meaning.(*Leaves); ok && it.Form == MSQ && leaves.Set.Len() == 0 {
		meaning = nil // among single leaves, "none" is "none of these"
	}
	return meaning, err
}
