package export

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/templates/layout"
	"gametree/templates/raster"
	"gametree/tree"
)

// Neither Moodle nor Canvas has all-or-nothing multiple select, and both compare
// typed text literally. So every question that is not a number becomes a single
// choice, which both mark as grade does.

// quizItem is a question in a form that a learning platform can mark.
type quizItem struct {
	*question.Entry
	choices []choice // none for a number
	// text and feedback are HTML, which refers to the pictures.
	text, feedback string
	plain, solved  []byte // PNG; solved is nil if there is no such picture
}

type choice struct {
	text  string
	right bool
}

const recastCaveat = "MSQ and written questions became single choices among whole answers, without negative marks, " +
	"because the platform would mark them differently from gametree"

// recast prepares a question. The addresses are those of its pictures; without the second there is no solved one.
func recast(n int, e *question.Entry, plainAddress, solvedAddress string) (quizItem, error) {
	item, solution := quizItem{Entry: e, choices: choicesFor(&e.Question)}, work(e)
	picture := func(figure layout.Figure, address string, png *[]byte) (string, error) {
		drawn, err := raster.Render(figure)
		*png = drawn.PNG
		return fmt.Sprintf(`<img src="%s" alt="%s" width="%d" style="max-width:100%%;height:auto">`, address, escape(figure.Describe()), drawn.Width), err
	}
	plain, err := picture(layout.Plain(e.Tree), plainAddress, &item.plain)
	solved := ""
	if err == nil && solution.Trace != nil && solvedAddress != "" {
		solved, err = picture(solution.figure, solvedAddress, &item.solved)
	}
	prompt, listed := e.Prompt, ""
	switch e.Form {
	case question.MSQ:
		listed = optionsHTML(e) + paragraph("Choose the answer that names all of them and no others.")
	case question.Written:
		prompt = e.Kind.Prompt(e.Problem, question.MCQ)
		solution.answer = item.choices[slices.IndexFunc(item.choices, func(c choice) bool { return c.right })].text
	case question.MCQ, question.NAT:
	}
	if e.Paper != "" {
		prompt = fmt.Sprintf("Q%d. %s", number(n, e), prompt)
	}
	item.text = paragraph(prompt) + "<p>" + plain + "</p>" + listed + "<p><small>" + escape(e.DescribeRules()+" [tree "+string(e.ID)+"]") + "</small></p>"
	item.feedback = solution.html(solved)
	return item, err
}

// span is the numbers that a numerical question accepts.
type span struct{ centre, tolerance, low, high string }

func spans(q *question.Question) []span {
	const decimals = 10
	var all []span
	for _, answer := range q.Key {
		exact := answer.String()
		s := span{exact, "0", exact, exact}
		if estimate, ok := answer.(question.Estimate); ok {
			s.centre, s.tolerance = strings.TrimSuffix(strings.TrimRight(estimate.Exact.FloatString(decimals), "0"), "."), question.Tolerance().FloatString(3)
			s.low, s.high = estimate.Limits(decimals)
		}
		all = append(all, s)
	}
	return all
}

func choicesFor(q *question.Question) []choice {
	var choices []choice
	switch q.Form {
	case question.MCQ:
		for i, option := range q.Options {
			choices = append(choices, choice{option.Display(), question.Accepted(q.Key, question.Option(i))})
		}
	case question.MSQ:
		// Every set is on offer, so nothing is easier than it was.
		for set := question.Choice(1); set < 1<<question.OptionCount; set++ {
			choices = append(choices, choice{strings.ReplaceAll(set.String(), ";", ", "), question.Accepted(q.Key, set)})
		}
		slices.SortFunc(choices, func(a, b choice) int {
			return strings.Compare(fmt.Sprintf("%10s", a.text), fmt.Sprintf("%10s", b.text))
		})
	case question.Written:
		rng := rand.New(rand.NewPCG(uint64(q.Fingerprint), 0))
		for _, answer := range alternatives(q, rng) {
			if !slices.ContainsFunc(choices, func(c choice) bool { return c.text == answer.Display() }) {
				choices = append(choices, choice{answer.Display(), question.Accepted(q.Key, answer)})
			}
		}
		rng.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	case question.NAT:
	}
	return choices
}

// crossed applies every combination of some changes to the right answer. Each
// change is then in half of the results, so the right one does not stand out.
func crossed[T question.Answer](right T, changes ...func(T) T) []question.Answer {
	all := []T{right}
	for _, change := range changes {
		for _, answer := range all {
			all = append(all, change(answer))
		}
	}
	answers := make([]question.Answer, len(all))
	for i, answer := range all {
		answers[i] = answer
	}
	return answers
}

// alternatives returns the right answer to a written question, and up to eight wrong ones.
func alternatives(q *question.Question, rng *rand.Rand) []question.Answer {
	t := q.Tree
	// otherValue returns a leaf's value below a node that is not the given one.
	otherValue := func(below tree.NodeID, not tree.Value) tree.Value {
		n := &t.Nodes[below]
		for _, i := range rng.Perm(int(n.Leaves)) {
			if leaf := n.FirstLeaf + tree.LeafID(i); t.Known(leaf) && t.Values[leaf] != not {
				return t.Values[leaf]
			}
		}
		return not.Max(tree.Int(0)).Min(tree.Int(1e15)).Plus(1)
	}
	switch right := q.Key[0].(type) {
	case question.Leaves:
		return crossed(right, splices(q, right, rng)...)
	case question.Range:
		end, half := right.End()
		other := otherValue(tree.Root, end)
		if !half {
			return []question.Answer{question.Range{}, question.Range{Interval: solver.Everything},
				question.Range{Interval: solver.Below(other, true)}, question.Range{Interval: solver.Above(other, true)}}
		}
		return crossed(right,
			func(r question.Range) question.Range { return question.Range{Interval: r.EndingAt(other)} },
			func(r question.Range) question.Range { return question.Range{Interval: r.Flipped()} },
			func(r question.Range) question.Range { return question.Range{Interval: r.OtherEnd()} })
	case question.Window:
		// Each bound is offered as infinite and as two numbers, whichever is right.
		three := func(right, infinite tree.Value) []tree.Value {
			if right == infinite {
				right = otherValue(tree.Root, right)
			}
			return []tree.Value{infinite, right, otherValue(tree.Root, right)}
		}
		var answers []question.Answer
		betas := three(right.Beta, tree.PosInf)
		for _, alpha := range three(right.Alpha, tree.NegInf) {
			for _, beta := range betas {
				answers = append(answers, question.Window{Window: solver.Window{Alpha: alpha, Beta: beta}})
			}
		}
		return answers
	case question.NodeValues:
		var changes []func(question.NodeValues) question.NodeValues
		for _, i := range rng.Perm(len(right))[:min(3, len(right))] {
			other := otherValue(t.Inner[i], right[i].Value)
			changes = append(changes, func(v question.NodeValues) question.NodeValues {
				return slices.Replace(slices.Clone(v), i, i+1, question.NodeValue{Label: v[i].Label, Value: other})
			})
		}
		return crossed(right, changes...)
	}
	return orders(q, rng)
}

// splices returns changes that each give a part of the tree the pruning that it has under shuffled values.
func splices(q *question.Question, right question.Leaves, rng *rand.Rand) []func(question.Leaves) question.Leaves {
	const parts, tries = 3, 40
	var open, all []tree.LeafID
	for leaf := range tree.LeafID(len(q.Tree.Leaves)) {
		if all = append(all, leaf); solver.Prunable(q.Tree.Shape, q.Rules.Order, leaf) {
			open = append(open, leaf)
		}
	}
	if len(open) < parts {
		open = all
	}
	shuffled := &tree.Tree{Shape: q.Tree.Shape, Values: slices.Clone(q.Tree.Values)}
	var changes []func(question.Leaves) question.Leaves
	for part := range slices.Chunk(open, (len(open)+parts-1)/parts) {
		toggled := tree.SetOf(part[rng.IntN(len(part))])
		for range tries {
			rng.Shuffle(len(all), func(i, j int) { shuffled.Values[i], shuffled.Values[j] = shuffled.Values[j], shuffled.Values[i] })
			differing := solver.Work(shuffled, q.Rules, solver.NoMistake).Pruned.Differences(right.LeafSet)
			if within := differing.Without(differing.Without(tree.SetOf(part...))); within.Len() > 0 {
				toggled = within
				break
			}
		}
		changes = append(changes, func(l question.Leaves) question.Leaves { return question.Leaves{LeafSet: l.Differences(toggled)} })
	}
	return changes
}

// orders returns one best order, since Canvas allows a single right choice, and
// wrong ones that each start with another move, so that no first move stands out.
func orders(q *question.Question, rng *rand.Rand) []question.Answer {
	const tries = 300
	right, _ := q.Key[rng.IntN(len(q.Key))].(question.Order)
	answers, firsts := []question.Answer{right}, []int{right[0]}
	for try := range 2 * tries {
		order := slices.Clone(right)
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		if (!slices.Contains(firsts, order[0]) || try >= tries && len(answers) == 1) && !question.Accepted(q.Key, order) {
			answers, firsts = append(answers, order), append(firsts, order[0])
		}
	}
	return answers
}
