package export

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"gametree/question"
	"gametree/tree"
)

// A learning platform can read a number, compare typed text letter by letter, and add up the shares of ticked boxes.
// It cannot mark a set of ticks as all or nothing. So each part is exported with the inputs whose marking comes
// closest to gametree's.

// inputType is the type of input with which a part is answered on a learning platform.
type inputType uint8

const (
	byNumber    inputType = iota // one number
	byOption                     // one of an mcq's options
	byOptionSet                  // one choice, such as "A, C", among all sets of an msq's options; all or nothing
	byWhole                      // one choice among complete answers from Source.Choices; all or nothing
	byOptions                    // ticks on an msq's options
	byLeaves                     // ticks on leaves
	byNodes                      // a blank for each node's value
	byTrace                      // blanks for each node's window and value, and ticks on leaves
	byEssay                      // free text, which the teacher marks
)

// nodeValues is an answer that gives each inner node a value.
type nodeValues interface {
	Of(tree.NodeID) question.Answer
}

// IsEssay reports whether a part is exported as free text, which no platform marks. That holds for a part marked by
// hand, and for one where the student chooses values: endless answers are right, and a list would give one away.
func IsEssay(part *question.Part) bool {
	choosesValues := part.Expects() == question.AssignmentType
	return part.ByHand() || choosesValues
}

// standsAlone ends the warning about a part that a platform picks at random, apart from its question's other parts.
const standsAlone = "Each shows its own setting, tree and rules, but your own words should not refer to another part"

// sectionTitle returns the title of the section that the question starts, if any. It is nil unless the part i is 0.
func (e *exported) sectionTitle(i int) []element {
	if i > 0 {
		return nil
	}
	return prose(sectionStyle, e.Title)
}

// inputTypeOf returns the type of input for a part. shares says whether a partly right answer earns part of the marks.
func inputTypeOf(part *question.Part, shares bool) inputType {
	if IsEssay(part) {
		return byEssay
	}
	_, divisible := part.Key[0].(question.Divisible)
	_, valued := part.Key[0].(nodeValues)
	_, numeric := part.Key[0].(question.Numeric)
	shares = shares && divisible && len(part.Key) == 1
	switch control := part.Control(); {
	case part.Form == question.MCQ:
		return byOption
	case part.Form == question.MSQ && shares:
		return byOptions
	case part.Form == question.MSQ:
		return byOptionSet
	case numeric && (control != question.RootBox || !part.Tree.Infinite()):
		return byNumber
	case control == question.TraceBoxes: // a choice among whole traces would give most of one away
		return byTrace
	case shares && valued && part.Tree.Payoffs == nil:
		return byNodes
	case shares && (control == question.LeafMarks || control == question.LeafPicks):
		return byLeaves
	}
	return byWhole
}

// input is one box to type in, which accepts numbers or spellings, or one list of choices.
type input struct {
	node      tree.NodeID // the node that a box is for, if the part has a box for each node
	caption   string      // the text before the input, if the part has several
	numbers   []question.Numeric
	spellings []string
	choices   []choice
	extra     int64 // the input counts 1+extra times as much as the part's lightest input
	several   bool  // any number of the choices may be ticked
}

type choice struct {
	text  string
	share *big.Rat // the fraction of the input's marks that it earns; negative for a penalty
}

func (c choice) right() bool { return c.share.Sign() > 0 }

// quizPart is a part in a form that a platform can mark.
type quizPart struct {
	*question.Part
	inputType inputType
	index     int // among its question's parts
	label     string
	prompt    string    // with the instruction on how to answer
	listed    []element // the options, if they are printed in the question's text
	answer    string    // the key, as the platform shows it
	inputs    []input
}

const (
	// Moodle reads 2/7 as 2, and on an English site neither platform reads a decimal comma.
	numberHint = "Write a number in digits, such as -3 or 2.5, and not as a fraction."
	notEntered = "x"
)

// quizPart prepares part, the i-th of its question, for a learning platform. It adds a note to the job wherever the
// platform will mark the part differently from gametree.
func (j *job) quizPart(e *exported, i int, part *question.Part) quizPart {
	scheme := j.schemeOf(e)
	q := quizPart{Part: part, index: i, label: e.label(i), prompt: part.Ask(), answer: part.ShowKey()}
	q.inputType = inputTypeOf(part, scheme != question.GATE)
	switch q.inputType {
	case byNumber:
		q.prompt = part.Prompt() + " " + numberHint
		q.inputs = []input{{numbers: numbers(part.Key...)}}
	case byOption:
		q.inputs = []input{options(part, scheme)}
	case byOptionSet:
		const hint = "Choose the answer that names all of them and no others."
		q.listed = prose(normalStyle, append(lettered(part), hint)...)
		q.inputs = []input{optionSets(part)}
	case byWhole:
		q.inputs = []input{wholeAnswers(part, j.Choices(part, slices.Concat(e.Parts[:i], e.Parts[i+1:])...))}
		q.answer = q.inputs[0].choices[slices.IndexFunc(q.inputs[0].choices, choice.right)].text
		j.note("the platform cannot read such an answer, so students choose among whole answers, "+
			"for all the marks or none, and can guess", q.label)
	case byEssay:
		if !part.ByHand() {
			j.note("the platform cannot check chosen values, so they are typed as an essay; "+
				"grade --class marks them from the download", q.label)
		}
	case byOptions:
		key, _ := part.Key[0].(question.Choice)
		q.inputs = []input{ticks(lettered(part), key.Has)}
	case byLeaves:
		q.inputs = []input{leafTicks(part)}
	case byNodes:
		q.prompt += " " + nodeHint(part.Tree)
		q.inputs = nodeBlanks(part)
	case byTrace:
		q.prompt += " Write inf or -inf for an infinity, and " + notEntered + " in each box of a node that is never entered."
		q.inputs = traceBlanks(part)
		j.note("a trace earns a share for each box that agrees with the true search, whatever the scheme, "+
			"which is not how gametree counts its items", q.label)
	}
	if q.hasLetteredChoices() && part.HasWordedOptions() {
		q.listOptions()
	}
	hasSteps := len(e.Parts) > 1 || q.inputType == byNodes || q.inputType == byTrace
	if scheme == question.Method && hasSteps {
		j.note("the platform carries no error forward: a value that follows from an earlier slip is marked wrong", e.name())
	}
	return q
}

// hasLetteredChoices reports whether the choices are the part's options, which have letters.
func (q *quizPart) hasLetteredChoices() bool {
	return q.inputType == byOption || q.inputType == byOptions
}

// listOptions puts the options in the question's text, and leaves only their letters as choices. A platform's download
// gives a chosen option without superscripts, so a teacher's b^d could not be told from bd.
func (q *quizPart) listOptions() {
	q.listed = prose(normalStyle, lettered(q.Part)...)
	for i := range q.Options {
		q.inputs[0].choices[i].text = "(" + question.Option(i).String() + ")"
	}
}

// textsNeedLetters reports whether an option's text alone, as a download gives it, could be read as another option.
// For example, the text "D" for the leaf D would be read as option D.
func (q *quizPart) textsNeedLetters() bool {
	for i, option := range q.Options {
		if read, err := q.Read(option.Display()); err != nil || !question.Option(i).Accepts(read) {
			return true
		}
	}
	return false
}

func numbers(answers ...question.Answer) []question.Numeric {
	var all []question.Numeric
	for _, answer := range answers {
		if number, numeric := answer.(question.Numeric); numeric {
			all = append(all, number)
		}
	}
	return all
}

// shareOf returns the fraction of the part's marks that an answer earns: 1 if it is right, and else wrong.
func shareOf(part *question.Part, answer question.Answer, wrong *big.Rat) *big.Rat {
	if question.Accepted(part.Key, answer) {
		return big.NewRat(1, 1)
	}
	return wrong
}

func options(part *question.Part, scheme question.Scheme) input {
	wrong := new(big.Rat)
	if scheme == question.GATE {
		wrong = big.NewRat(-1, 3)
	}
	var in input
	for i, text := range lettered(part) {
		in.choices = append(in.choices, choice{text, shareOf(part, question.Option(i), wrong)})
	}
	return in
}

// optionSets offers every set of the options as one choice, so that guessing is no easier than on paper.
func optionSets(part *question.Part) input {
	var in input
	for set := question.Choice(1); set < 1<<len(part.Options); set++ {
		in.choices = append(in.choices, choice{strings.ReplaceAll(set.String(), ";", ", "), shareOf(part, set, new(big.Rat))})
	}
	slices.SortFunc(in.choices, func(a, b choice) int {
		return cmp.Or(len(a.text)-len(b.text), strings.Compare(a.text, b.text))
	})
	return in
}

func wholeAnswers(part *question.Part, answers []question.Answer) input {
	var in input
	for _, answer := range answers {
		in.choices = append(in.choices, choice{answer.Display(), shareOf(part, answer, new(big.Rat))})
	}
	if len(answers) == 1 { // the tree allows no other, but Moodle refuses a list of one
		in.choices = append(in.choices, choice{"another answer", new(big.Rat)})
	}
	return in
}

// ticks returns a checkbox for each text. Each of r right boxes earns 1/r of the marks, and each of w wrong loses 1/w.
func ticks(texts []string, right func(i int) bool) input {
	rights := 0
	for i := range texts {
		if right(i) {
			rights++
		}
	}
	in := input{several: true}
	for i, text := range texts {
		sharing := rights
		if !right(i) {
			sharing = rights - len(texts) // negative, for a penalty
		}
		in.choices = append(in.choices, choice{text, big.NewRat(1, int64(sharing))})
	}
	return in
}

// leafTicks returns a checkbox for each leaf. Where the answer could be "none" there is a box for that too, since
// ticking nothing leaves the question blank.
func leafTicks(part *question.Part) input {
	t, key := part.Tree, part.Markup(part.Key[0])
	texts := make([]string, len(t.Leaves))
	for leaf, id := range t.Leaves {
		texts[leaf] = t.Label(id)
	}
	in := ticks(texts, func(leaf int) bool {
		return key.Crossed.Has(tree.LeafID(leaf)) || slices.Contains(key.Picked, t.Leaves[leaf])
	})
	switch {
	case part.Control() == question.LeafPicks:
	case key.Crossed.Len() > 0:
		in.choices = append(in.choices, choice{"none", big.NewRat(-1, 1)})
	default:
		for i := range in.choices {
			in.choices[i].share = big.NewRat(-1, 1)
		}
		in.choices = append(in.choices, choice{"none", big.NewRat(1, 1)})
	}
	return in
}

func nodeHint(t *tree.Tree) string {
	switch {
	case t.HasChance:
		return "Write each in digits to two decimals, such as -3.00 or 2.33, and not as a fraction."
	case t.Infinite():
		return "Write each in digits, or as inf or -inf."
	}
	return "Write each in digits, such as -3 or 2.5, and not as a fraction."
}

func nodeBlanks(part *question.Part) []input {
	key, _ := part.Key[0].(nodeValues)
	var blanks []input
	for _, id := range part.Tree.Inner {
		blank := input{node: id, caption: part.Tree.Label(id) + " =", numbers: numbers(key.Of(id))}
		if part.Tree.Infinite() {
			blank.numbers, blank.spellings = nil, spellings(key.Of(id).String())
		}
		blanks = append(blanks, blank)
	}
	return blanks
}

// traceBlanks returns blanks for every inner node, so as not to show which nodes are pruned. On a platform that can
// weigh inputs, the windows, the values and the pruned leaves each count a third.
func traceBlanks(part *question.Part) []input {
	notes := part.Markup(part.Key[0]).Notes
	var blanks []input
	for _, id := range part.Tree.Inner {
		n, label := notes[id], part.Tree.Label(id)
		opening := label + " is " + part.Rules.WindowsAt.Verb() + " with α ="
		blanks = append(blanks,
			input{node: id, caption: opening, spellings: spellings(n.Alpha)},
			input{node: id, caption: "and β =", spellings: spellings(n.Beta)},
			input{node: id, caption: "and returns", spellings: spellings(n.Value), extra: 1})
	}
	pruned := leafTicks(part)
	pruned.node, pruned.caption, pruned.extra = tree.NoNode, "Pruned leaves:", int64(2*len(part.Tree.Inner)-1)
	return append(blanks, pruned)
}

// spellings returns the usual ways to type a value: for "3", such as "3", "+3" and "3.0". value is a decimal, "inf" or
// "-inf", or "" for a node that is never entered.
func spellings(value string) []string {
	size, negative := strings.CutPrefix(value, "-")
	sizes := []string{size}
	switch {
	case value == "":
		return []string{notEntered, "pruned", "-"}
	case size == "inf":
		sizes = append(sizes, "infinity", "∞")
	case !strings.Contains(size, "."):
		sizes = append(sizes, size+".0", size+".00")
	case size[len(size)-2] == '.':
		sizes = append(sizes, size+"0")
	}
	signs := []string{"", "+"}
	if negative {
		signs = []string{"-", "−"}
	}
	var all []string
	for _, size := range sizes {
		all = append(all, signs[0]+size, signs[1]+size)
	}
	return all
}

// decimal returns r rounded to the given decimal places, without trailing zeros.
func decimal(r *big.Rat, places int) string {
	text := strings.TrimSuffix(strings.TrimRight(r.FloatString(places), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}

// The most decimal places that are written of an exact number, such as a leaf's, and of a number with a tolerance.
const (
	leafPlaces     = 18
	estimatePlaces = 10
)

// centreOf returns, as decimals, the right number and how far from it an answer may lie: "0" if it must be exact.
func centreOf(n question.Numeric) (centre, tolerance string) {
	exact, within := n.Accepted()
	if within.Sign() == 0 {
		return decimal(exact, leafPlaces), "0"
	}
	return decimal(exact, estimatePlaces), decimal(within, leafPlaces)
}
