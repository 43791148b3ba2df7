package question

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"gametree/solver"
)

// ID names a question by its content.
type ID string

// Fingerprint is equal for questions that repeat each other: the same kind,
// tree, rules and target, whatever the form and options.
type Fingerprint uint64

// Item is a question as a student may see it. It holds no key.
type Item struct {
	Problem
	ID          ID
	Fingerprint Fingerprint
	Kind        Kind
	Form        Form
	Difficulty  Difficulty
	Marks       Marks
	Prompt      string
	Options     []Answer // four for an mcq or msq

	notation string // the tree as records spell it
}

// Question is an item with its key.
type Question struct {
	Item
	// Key holds every right answer; records store the first. It comes from the
	// solver, also when the question was read from a file.
	Key []Answer
	// Misprint is a stored key that the solver contradicts. It is nil for a sound question.
	Misprint Answer
}

// New words, names and solves a posed problem.
func New(kind Kind, form Form, difficulty Difficulty, p Problem, options []Answer) Question {
	it := Item{Problem: p, Kind: kind, Form: form, Difficulty: difficulty, Marks: difficulty.Marks(), Options: options}
	it.Prompt = kind.Prompt(p, form)
	if how := it.howToWrite(); how != "" {
		it.Prompt += " " + how
	}
	it.identify()
	return Question{Item: it, Key: it.Solve(solver.NoMistake)}
}

// identify derives the item's id and fingerprint from its content.
func (it *Item) identify() {
	var space [512]byte
	it.notation = string(it.Tree.Append(space[:0]))
	content := append(space[:0], it.Kind.Traits().Name...)
	for _, part := range [...]string{it.Tree.Top.String(), it.Rules.Order.String(), it.Rules.Cutoff.String(), it.Kind.Traits().Target.spell(it.Problem)} {
		content = append(append(content, '\n'), part...)
	}
	problem := sha256.Sum256(append(append(content, '\n'), it.notation...))
	content = append(append(space[:0], problem[:]...), it.Form.String()...)
	for _, option := range it.Options {
		content = appendAnswer(append(content, '\n'), option)
	}
	all := sha256.Sum256(content)
	it.ID, it.Fingerprint = ID(hex.EncodeToString(all[:8])), Fingerprint(binary.BigEndian.Uint64(problem[:]))
}

func appendAnswer(dst []byte, answer Answer) []byte {
	if leaves, ok := answer.(Leaves); ok {
		return leaves.Append(dst)
	}
	return append(dst, answer.String()...)
}

// Expects returns the sort of answer that the item takes.
func (it *Item) Expects() AnswerType {
	if it.Form.HasOptions() {
		return ChoiceType
	}
	return it.Kind.Traits().Answer
}

// DescribeRules states the rules that bear on the problem.
func (p Problem) DescribeRules() string {
	if p.Tree.HasChance {
		return p.Tree.Top.Display() + " moves first. Nothing is pruned."
	}
	return p.Rules.Describe(p.Tree.Top)
}

// Letter returns the letter of the tree's unknown, or x if it has none.
func (p Problem) Letter() rune {
	if letters := p.Tree.Letters(); len(letters) > 0 {
		return p.Tree.Symbols[letters[0]]
	}
	return 'x'
}

func (it *Item) howToWrite() string {
	switch it.Expects() {
	case MoveType:
		return "Give the move's number."
	case EstimateType:
		return "Give it to two decimals."
	case LeavesType:
		return "Give their labels, as in L1, L2, or write none."
	case RangeType:
		return "Give an interval or an inequality."
	case WindowType:
		return "Give α first, then β."
	case NodeValuesType:
		return "Write them as A=…, B=… and so on."
	case OrderType:
		return "List all the move numbers, first to last."
	default:
		return ""
	}
}

// Example returns a well-formed answer that says nothing about the right one.
func (it *Item) Example() string {
	switch it.Expects() {
	case ChoiceType:
		if it.Form == MSQ {
			return "A;C"
		}
		return "B"
	case ValueType:
		return "-3"
	case EstimateType:
		return "4.33"
	case LeavesType:
		return "L1, L" + strconv.Itoa(len(it.Tree.Leaves))
	case RangeType:
		return string(it.Letter()) + " <= 2"
	case WindowType:
		return "3, inf"
	case NodeValuesType:
		return strings.Join([]string{"A=3", "B=-1", "C=0"}[:min(3, len(it.Tree.Inner))], ", ")
	case OrderType:
		return presentOrder(it.Problem).String()
	default:
		return "1"
	}
}

// Solve returns the answers that a student with the mistake could give. For an
// mcq there is one for each option that they would take for right.
func (it *Item) Solve(m solver.Mistake) []Answer {
	if !it.Form.HasOptions() {
		return it.Kind.Solve(it.Problem, m)
	}
	return it.choices(Holding(it.Kind, it.Form, it.Problem, it.Options, m))
}

// choices returns the answers that are right if these options hold.
func (it *Item) choices(holding Choice) []Answer {
	if it.Form == MSQ && holding != 0 {
		return []Answer{holding}
	}
	var answers []Answer
	for i := range it.Options {
		if holding.Has(i) {
			answers = append(answers, Option(i))
		}
	}
	return answers
}

// Holding returns the options that a student with the mistake would take for right.
func Holding(kind Kind, form Form, p Problem, options []Answer, m solver.Mistake) Choice {
	var holding Choice
	var claims *scene
	right := kind.Solve(p, m)
	for i, option := range options {
		holds := Accepted(right, option)
		switch option := option.(type) {
		case Claim:
			if claims == nil {
				claims = newScene(p, m)
			}
			holds = option.holds(claims)
		case Leaves:
			if form == MSQ && len(right) > 0 {
				pruned, _ := right[0].(Leaves)
				holds = option.Without(pruned.LeafSet).Len() == 0
			}
		}
		if holds {
			holding |= Option(i)
		}
	}
	return holding
}

// Causes returns the mistakes that lead to a wrong answer, likeliest first.
func (q *Question) Causes(wrong Answer) []solver.Mistake {
	var causes []solver.Mistake
	for _, m := range q.Kind.Traits().Mistakes {
		if Accepted(q.Solve(m), wrong) {
			causes = append(causes, m)
		}
	}
	return causes
}

// Exposes reports whether a student with the mistake gets the question wrong.
func (q *Question) Exposes(m solver.Mistake) bool {
	if !slices.Contains(q.Kind.Traits().Mistakes, m) {
		return false
	}
	theirs := q.Solve(m)
	return len(theirs) > 0 && Compare(q.Key, theirs) == Disjoint
}

// Agreement says how two lists of right answers relate.
type Agreement uint8

// The relations.
const (
	Same Agreement = iota
	Overlapping
	Disjoint
)

// Compare relates two lists of right answers.
func Compare(a, b []Answer) Agreement {
	shared := 0
	if len(b) > OptionCount {
		// Orders come in thousands.
		spelled := make(map[string]bool, len(b))
		for _, answer := range b {
			spelled[answer.String()] = true
		}
		shared = len(slices.DeleteFunc(slices.Clone(a), func(answer Answer) bool { return !spelled[answer.String()] }))
	} else {
		for _, answer := range a {
			if Accepted(b, answer) {
				shared++
			}
		}
	}
	switch {
	case shared == len(a) && shared == len(b):
		return Same
	case shared > 0:
		return Overlapping
	}
	return Disjoint
}

// Rate returns a problem's difficulty. Easy is two plies. Hard is four or more
// and, for a question about pruning, an answer that depends on a deep cutoff.
func Rate(kind Kind, p Problem) Difficulty {
	switch {
	case p.Tree.Depth <= 2:
		return Easy
	case p.Tree.Depth == 3:
		return Medium
	case kind.Traits().Pruning && Compare(kind.Solve(p, solver.NoMistake), kind.Solve(p, solver.NoDeepCutoffs)) == Same:
		return Medium
	}
	return Hard
}
