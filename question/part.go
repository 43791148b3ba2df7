package question

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gametree/solver"
)

// Item is a part as a student may see it. It holds no key.
type Item struct {
	Problem
	ID          ID
	Fingerprint Fingerprint
	Kind        Kind
	Form        Form
	Difficulty  Difficulty
	Marks       Marks
	Wording     Wording
	Options     []Answer // of an mcq or msq: four, or 2 to 6 that are Worded
	Lines       int      // ruled lines that the teacher asked for; 0 for the default

	notation string             // the tree as records spell it
	spelled  [MaxOptions]string // the options as records spell them
	sealed   string             // only in a Posed question, for its record; see Part.seal
}

// Part is one thing that a question asks, with its key.
type Part struct {
	Item
	// Key holds every right answer; records store the first. It comes from the
	// solver, also when the question was read from a file. An Own part has the teacher's key, and an Open part none.
	Key []Answer
	// Misprint is the text of a stored key that the solver contradicts. It is nil if the stored key is right.
	Misprint *string
	Solution string       // the teacher's own; it may be empty
	Rubric   []RubricItem // for a part that is marked by hand
}

// Set fills in the whole part from a problem that Pose returned: its prompt, ID, default marks and key.
func (q *Part) Set(kind Kind, form Form, difficulty Difficulty, p *Problem, options []Answer) {
	q.Problem, q.Kind, q.Form, q.Options = *p, kind, form, options
	q.Difficulty, q.Marks = difficulty, difficulty.Marks()
	q.Wording = Wording{Text: kind.Prompt(*p, form), Instruction: q.instruction()}
	q.identify()
	q.Key, q.Misprint = q.Solve(solver.NoMistake), nil
}

// Changes reports whether the item has another tree, or other rules, than base, its question's problem. An item with
// no tree changes nothing.
func (it *Item) Changes(base Problem) bool {
	if it.Tree == nil || base.Tree == nil {
		return it.Tree != nil
	}
	otherTree := it.Tree != base.Tree && (it.Tree.Top != base.Tree.Top || it.notation != base.Tree.String())
	return otherTree || it.Rules != base.Rules
}

// Expects returns the sort of answer that the item takes.
func (it *Item) Expects() *AnswerType {
	switch it.Form {
	case MCQ:
		return mcqType
	case MSQ:
		return msqType
	default:
		return it.written()
	}
}

// instruction says how to write the item's answer, if the prompt leaves any doubt.
func (it *Item) instruction() string {
	if say := it.Expects().instruction; say != nil {
		return say(it.Problem)
	}
	return ""
}

// written returns the sort of answer that the item would take if it had no options.
func (it *Item) written() *AnswerType {
	answer := it.Kind.Traits().Answer
	if answer.Control == RootBox && it.Tree.Payoffs != nil {
		return payoffsType
	}
	return answer
}

// Example returns a well-formed answer that says nothing about the right one.
func (it *Item) Example() string { return it.AsLetters(it.Expects().example(it.Problem)) }

// optionsTakenForRight returns the options that a student with the mistake would take for right. If there are none, it
// returns the teacher's "none of these", if the item has that option.
func (it *Item) optionsTakenForRight(m solver.Mistake) (holding Choice) {
	if judge, ok := JudgeOf(it.Kind, it.Form); ok {
		view := judge.View(it.Problem, m)
		holding = it.optionsWhere(view.Holds)
		Release(view)
	} else {
		right := it.Kind.Solve(it.Problem, m)
		holding = it.optionsWhere(func(option Answer) bool { return Accepted(right, option) })
	}
	var noneOfThese Choice
	for i, option := range it.Options {
		if worded, ok := option.(Worded); ok && worded.Meaning == nil && worded.Unread == nil {
			noneOfThese |= Option(i)
		}
	}
	return cmp.Or(holding, noneOfThese)
}

// Solve returns the answers that a student with the mistake could give. For an
// mcq there is one for each option that they would take for right.
func (it *Item) Solve(m solver.Mistake) []Answer {
	if !it.Form.HasOptions() || !it.Solved() {
		return it.Kind.Solve(it.Problem, m)
	}
	return it.choices(it.optionsTakenForRight(m))
}

// choices returns the right answers if exactly the options in holding are true: the set for an msq, each for an mcq.
func (it *Item) choices(holding Choice) []Answer {
	if it.Form == MSQ && holding != 0 || holding.Len() == 1 {
		return []Answer{holding}
	}
	var answers []Answer
	for _, i := range holding.Indexes() {
		answers = append(answers, Option(i))
	}
	return answers
}

// Mistakes returns the mistakes that lead to the wrong answer, likeliest first.
func (q *Part) Mistakes(wrong Answer) []solver.Mistake {
	var mistakes []solver.Mistake
	for _, m := range q.PossibleMistakes() {
		if Accepted(q.Solve(m), wrong) {
			mistakes = append(mistakes, m)
		}
	}
	return mistakes
}

// SlipProbability estimates the probability that a student who errs by carelessness gives this very wrong answer. The
// estimate errs on the high side, so that a mistake is not blamed too soon.
func (q *Part) SlipProbability(wrong Answer) float64 {
	if span := q.Expects().Span; span != nil {
		if least, most := span(q.Problem); most < math.MaxInt {
			return 1 / float64(max(1, most-least))
		}
	}
	switch distance := max(1, q.Key[0].Distance(wrong)); {
	case q.Form == MCQ:
		return 1 / float64(len(q.Options)-1)
	case q.Control() == RootBox:
		return 0.25
	case len(q.Working(wrong).Slips) == 1:
		return 0.2
	default:
		return 0.3 / math.Pow(distance, 1.5)
	}
}

// Share returns the fraction of the marks that a wrong answer earns for what is right in it. It may be below 0, and is
// 0 if the key is not Divisible.
func (q *Part) Share(wrong Answer) *big.Rat {
	if right, ok := q.Key[0].(Choice); ok {
		return right.shareAmong(len(q.Options), wrong)
	}
	if right, ok := plain(q.Key[0]).(Divisible); ok {
		return right.Share(wrong)
	}
	return new(big.Rat)
}

// Exposes reports whether the mistake applies to the part, and leads to answers that are all wrong.
func (q *Part) Exposes(m solver.Mistake) bool {
	if !slices.Contains(q.PossibleMistakes(), m) {
		return false
	}
	theirs := q.Solve(m)
	return len(theirs) > 0 && Compare(q.Key, theirs) == Disjoint
}

// Answerable reports whether the part has at least one right answer, or exactly one if it is an mcq.
func (q *Part) Answerable() bool { return len(q.Key) == 1 || len(q.Key) > 1 && q.Form != MCQ }

// Fault returns an error if the stored key is wrong.
func (q *Part) Fault() error {
	switch {
	case q.Misprint == nil:
		return nil
	case len(q.Key) == 0:
		return fmt.Errorf("the key is %q, but no answer on offer is right", *q.Misprint)
	case !q.Answerable():
		return fmt.Errorf("the key is %q, but this mcq has %d right options", *q.Misprint, len(q.Key))
	}
	return fmt.Errorf("the key is %q, but the right answer is %q", *q.Misprint, q.Key[0])
}

// Rearrange reorders the options so that the new i-th is the old from[i], and updates the key and the ID. An
// empty from changes nothing.
func (q *Part) Rearrange(from []int) {
	if len(from) == 0 {
		return
	}
	before, _ := q.Key[0].(Choice)
	options, key := make([]Answer, len(from)), Choice(0)
	for i, old := range from {
		options[i] = q.Options[old]
		if before.Has(old) {
			key |= Option(i)
		}
	}
	q.Options, q.Key = options, []Answer{key}
	q.identify()
}

// Hints returns the hints on an item, the most general first.
func (it *Item) Hints() []string { return it.Kind.Hints(it.Problem) }

// Choose returns the Choices that a student could give to an mcq or msq, if they took the written answers for right.
func (it *Item) Choose(written ...Answer) []Answer { return it.choices(it.selected(written...)) }
