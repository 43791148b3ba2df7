package question

import (
	"slices"

	"gametree/tree"
)

// Feedback says how an answer differs from the right answer, in the question's own terms. It names no mistake.
type Feedback struct {
	Lines []string
	Flags []Flag
}

// Flag marks a node that feedback is about.
type Flag struct {
	Node tree.NodeID
	Sort FlagSort
}

// FlagSort says why feedback points at a node, such as that the student's answer lacks it.
type FlagSort uint8

// The sorts of flag.
const (
	Missed   FlagSort = iota // the answer lacks the node
	Extra                    // the answer has the node, and should not
	Faulty                   // what was written at the node is wrong or missing
	Decisive                 // the node decides the first difference from the key
)

// FlagSorts returns every sort of flag.
func FlagSorts() []FlagSort { return []FlagSort{Missed, Extra, Faulty, Decisive} }

func (s FlagSort) String() string { return [...]string{"missed", "extra", "wrong", "decisive"}[s] }

// Meaning says what the flag means, for a legend.
func (s FlagSort) Meaning() string {
	return [...]string{
		"missing from your answer", "in your answer, but should not be",
		"what you wrote here is wrong or missing", "this node decides the first difference",
	}[s]
}

// Focus returns the node to look at first: the Decisive node, or else the first flagged. It is false with no flags.
func (f Feedback) Focus() (tree.NodeID, bool) {
	if i := slices.IndexFunc(f.Flags, func(flag Flag) bool { return flag.Sort == Decisive }); i >= 0 {
		return f.Flags[i].Node, true
	} else if len(f.Flags) > 0 {
		return f.Flags[0].Node, true
	}
	return tree.NoNode, false
}

// And returns both pieces of feedback, one after the other.
func (f Feedback) And(more Feedback) Feedback {
	return Feedback{slices.Concat(f.Lines, more.Lines), slices.Concat(f.Flags, more.Flags)}
}

// At returns the feedback with a flag of the given sort added for each of the nodes.
func (f Feedback) At(sort FlagSort, nodes ...tree.NodeID) Feedback {
	for _, id := range nodes {
		f.Flags = append(slices.Clip(f.Flags), Flag{id, sort})
	}
	return f
}

// Contrast says how a wrong answer differs from the key. It is empty for an option that gives no answer to compare.
func (q *Part) Contrast(given Answer) Feedback {
	chosen, ok := given.(Choice)
	if !ok {
		return q.Kind.Contrast(q.Problem, given, q.Key[0])
	}
	right, _ := q.Key[0].(Choice)
	judge, judged := JudgeOf(q.Kind, q.Form)
	if !judged {
		wrong, key := q.firstMeaning(chosen&^right), q.firstMeaning(right)
		if wrong == nil || key == nil {
			return Feedback{}
		}
		return q.Kind.Contrast(q.Problem, wrong, key)
	}
	var f Feedback
	for _, i := range (chosen ^ right).Indexes() {
		verdict := q.verdict(judge, i)
		if len(verdict.Lines) > 0 {
			verdict.Lines[0] = "(" + Option(i).String() + ") " + verdict.Lines[0]
		}
		f = f.And(verdict)
	}
	return f
}

// verdict says whether the i-th option holds, and why. It says nothing of "none of these".
func (it *Item) verdict(judge Judge, i int) Feedback {
	if option, ok := it.Meaning(i); ok {
		return judge.Verdict(it.Problem, option)
	}
	return Feedback{}
}

// Titled names an inner node with its player: "C (MIN)".
func Titled(t *tree.Tree, id tree.NodeID) string {
	return t.Label(id) + " (" + PlayerAt(t, id) + ")"
}
