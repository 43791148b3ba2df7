package generator

import (
	"math/bits"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// judgedDraw is the state of drawing options that are each true or false by themselves, such as statements.
type judgedDraw struct {
	*finder
	judge    question.Judge
	p        question.Problem
	right    question.View
	options  []question.Answer
	sibling  question.Problem // the same values, rearranged
	shuffled question.View    // what is true of sibling; nil until the first shuffle
	// hasMistakeOption says that some mistake leads to one of the false options.
	hasMistakeOption bool
}

// judgedOptions draws four options, each of another family (type of claim) if there are enough, or returns nil. Which
// options are true is drawn independently of their families, so the wording gives nothing away.
func (f *finder) judgedOptions(judge question.Judge, p question.Problem) []question.Answer {
	const rounds = 8
	j := judgedDraw{finder: f, judge: judge, p: p, right: judge.View(p, solver.NoMistake)}
	defer j.release()
	if p.Tree == nil {
		return f.claimOptions(j.right)
	}
	j.options = make([]question.Answer, 0, question.OptionCount)
	trues := 1
	if f.form == question.MSQ { // each of the 15 non-empty sets of options is as likely
		trues = bits.OnesCount(1 + f.rng.UintN(1<<question.OptionCount-1))
	}
	topics := j.right.Families()
	families := []int{0}
	if len(topics) > 1 {
		told := func(family int) bool { return topics[family]&f.otherPartsTopics() != 0 }
		families = slices.DeleteFunc(f.rng.Perm(len(topics)), told)
	}
	// The last family is claims about every tree. An mcq seldom has one, since it can be answered without the tree.
	if last := len(topics) - 1; f.form == question.MCQ && len(families) > question.OptionCount+1 && f.rng.IntN(5) > 0 {
		families = slices.DeleteFunc(families, func(family int) bool { return family == last })
	}
	places := shuffleList([]int{0, 1, 2, 3}, f.rng)
	for turn := 0; turn < rounds*len(families) && len(j.options) < question.OptionCount; turn++ {
		family, truth := families[turn%len(families)], places[len(j.options)] < trues
		// A tree may have too few true options, or too few false ones.
		if !j.add(family, truth) && f.form == question.MSQ && len(families) == 1 {
			j.add(family, !truth)
		}
	}
	if len(j.options) < question.OptionCount || f.form == question.MCQ && !j.hasMistakeOption {
		return nil
	}
	shuffleList(j.options, f.rng)
	j.sortFromTheLeft()
	return j.options
}

func (j *judgedDraw) release() {
	question.Release(j.right)
	question.Release(j.shuffled)
}

// sortFromTheLeft sorts options that each name one node by that node's first leaf. Other options keep their order.
func (j *judgedDraw) sortFromTheLeft() {
	var places [question.OptionCount]tree.LeafID
	for i, option := range j.options {
		places[i] = question.Place(j.p.Tree.Shape, option)
		for ; i > 0 && places[i] < places[i-1]; i-- {
			places[i], places[i-1] = places[i-1], places[i]
			j.options[i], j.options[i-1] = j.options[i-1], j.options[i]
		}
	}
}

// add adds an option of a family that is true or false as truth says, and reports whether it found one. For a false
// option it prefers what a mistaken student believes, and then what is true of the shuffled tree.
func (j *judgedDraw) add(family int, truth bool) bool {
	const tries, shuffles = 12, 4
	if truth {
		return j.takeUnlikeSibling(family, shuffles) || j.take(j.right, family, true, true, tries)
	}
	mistakes := j.kind.Traits().MistakesIn(j.p)
	// An mcq must have a false option that a mistake leads to. An msq tries one mistake, for its first false option.
	required := j.form == question.MCQ
	wanted := !j.hasMistakeOption && (required || j.shuffled == nil)
	if wanted && len(mistakes) > 0 {
		first := j.rng.IntN(len(mistakes))
		for turn := 0; turn == 0 || turn < len(mistakes) && required; turn++ {
			m := mistakes[(first+turn)%len(mistakes)]
			j.hasMistakeOption = !j.redundantMistake(m, j.p) && j.takeMistaken(m, family, tries/2)
			if j.hasMistakeOption {
				return true
			}
		}
	}
	for try := range shuffles {
		if try > 0 || j.shuffled == nil {
			j.shuffle()
		}
		if j.take(j.shuffled, family, true, false, tries/shuffles) {
			return true
		}
	}
	return j.take(j.right, family, false, false, tries)
}

// takeUnlikeSibling adds an option that is true, but false of a shuffled tree, and reports whether it did. It does
// nothing except for an mcq with a starting window, which by itself makes many statements true.
func (j *judgedDraw) takeUnlikeSibling(family, shuffles int) bool {
	const tries = 6
	if j.form != question.MCQ || !j.p.Rules.Window.Given() {
		return false
	}
	for range shuffles {
		j.shuffle()
		for range tries {
			option, ok := j.right.Propose(family, true, nil, j.rng)
			if ok && !j.shuffled.Holds(option) && j.accept(option, true) {
				return true
			}
		}
	}
	return false
}

// takeMistaken adds a false option that a student with the mistake takes for true, and reports whether it found one.
func (j *judgedDraw) takeMistaken(m solver.Mistake, family, tries int) bool {
	view := j.judge.View(j.p, m)
	defer question.Release(view)
	return j.take(view, family, true, false, tries)
}

func (j *judgedDraw) shuffle() {
	question.Release(j.shuffled)
	if j.shuffled == nil {
		j.sibling = j.p
		j.sibling.Tree = j.p.Tree.CopyTo(&j.workspace.siblings[0])
	}
	shuffle(j.sibling.Tree, j.rng)
	j.shuffled = j.judge.View(j.sibling, solver.NoMistake)
}

// take asks view, up to tries times, for an option that view believes to be true (if seems is set) or false. It adds
// the first that is new and really true or false as truth says, and reports whether there was such an option.
func (j *judgedDraw) take(view question.View, family int, seems, truth bool, tries int) bool {
	var unlike question.View
	if !truth {
		unlike = j.right
	}
	for range tries {
		if option, ok := view.Propose(family, seems, unlike, j.rng); ok && j.accept(option, truth) {
			return true
		}
	}
	return false
}

// accept adds an option if it is new, makes sense, and is true or false as truth says. It reports whether it did.
func (j *judgedDraw) accept(option question.Answer, truth bool) bool {
	usable := j.right.Holds(option) == truth && j.right.Offers(option)
	if !usable || slices.ContainsFunc(j.options, option.Accepts) {
		return false
	}
	j.options = append(j.options, option)
	return true
}

// claimOptions returns four claims for a question with no tree. Their families and their truth are drawn independently,
// so that the wording tells nothing. It draws again if the key would have to show two example trees.
func (f *finder) claimOptions(view question.View) []question.Answer {
	options := make([]question.Answer, question.OptionCount)
	truths := question.Option(f.rng.IntN(len(options)))
	if f.form == question.MSQ {
		truths = question.Choice(1 + f.rng.IntN(1<<len(options)-1))
	}
	for options[0] == nil || len(question.Illustrations(options)) > 1 {
		for i, family := range f.rng.Perm(len(view.Families()))[:len(options)] {
			options[i], _ = view.Propose(family, truths.Has(i), nil, f.rng)
		}
	}
	return options
}
