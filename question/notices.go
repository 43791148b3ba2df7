package question

import (
	"fmt"
	"slices"
)

// This file has what every sheet and export says around a question's own words.

// FigureCaption returns the caption of a Setting's Figures[i]: "Tree 1" for 0.
func FigureCaption(i int) string { return fmt.Sprint("Tree ", i+1) }

// OnOtherTree reports whether the item's tree differs from that of base, its question, and so must be drawn too.
func (it *Item) OnOtherTree(base Problem) bool {
	base.Rules = it.Rules
	return it.Changes(base)
}

// PartsNotice says which tree the parts of a question are about. It is empty if the question has no parts or no tree.
func (p *Posed) PartsNotice() string {
	last := Label{Part: len(p.Items)}.Letter()
	switch {
	case len(p.Items) == 1 || p.Tree == nil:
		return ""
	case slices.ContainsFunc(p.Items, func(it Item) bool { return it.OnOtherTree(p.Problem) }):
		return "Each part is about this tree, unless it shows a tree of its own."
	case len(p.Items) == 2:
		return "Parts (a) and (b) are about this tree."
	}
	return "Parts (a) to (" + last + ") are about this tree."
}

// PartRules returns a sentence on the rules of p.Items[i], or "" if the question's rules and the item's prompt suffice.
func (p *Posed) PartRules(i int) string {
	it, stated := &p.Items[i], p.Problem
	if it.Wording.Reversed {
		stated.Rules.Order = it.Rules.Order
	}
	afterReversal := slices.ContainsFunc(p.Items[:i], func(earlier Item) bool { return earlier.Wording.Reversed })
	switch rules := it.DescribeRules(); {
	case rules == "":
	case rules != stated.DescribeRules():
		return "Rules for this part: " + rules
	case afterReversal && !it.Wording.Reversed:
		return "In this part, children are searched " + it.Rules.Order.Display() + " again."
	}
	return ""
}

// OwnMarking states the marking of the run of questions that starts at questions[i] and shares a scheme other than
// exams, the exam's scheme. It is empty if no such run starts there. A section's title starts a new run.
func OwnMarking(questions []Posed, i int, exams Scheme) string {
	scheme := questions[i].SchemeOr(exams)
	continues := func(n int) bool {
		return questions[n].Title == "" && questions[n].SchemeOr(exams) == questions[n-1].SchemeOr(exams)
	}
	if scheme == exams || i > 0 && continues(i) {
		return ""
	}
	last := i
	for last+1 < len(questions) && continues(last+1) {
		last++
	}
	marking := describeScheme(scheme, questions[i:last+1], exams)
	if last == i {
		return fmt.Sprintf("Marking for Q%d: %s", i+1, marking)
	}
	return fmt.Sprintf("Marking for Q%d to Q%d: %s", i+1, last+1, marking)
}

// describeScheme states a scheme for students. For GATE it adds that a part marked by hand may earn partial marks, if
// one of the questions under that scheme has such a part.
func describeScheme(scheme Scheme, questions []Posed, exams Scheme) string {
	hasPartByHand := func(q Posed) bool {
		return q.SchemeOr(exams) == scheme && slices.ContainsFunc(q.Items, func(it Item) bool { return it.ByHand() })
	}
	if scheme == GATE && slices.ContainsFunc(questions, hasPartByHand) {
		return scheme.Describe() + " An answer in your own words is the exception: it may earn part of its marks."
	}
	return scheme.Describe()
}

// LinesToWrite returns how many ruled lines an item gets on a worksheet.
func (it *Item) LinesToWrite() int {
	const usual = 4 // for a part that is marked by hand
	if it.Lines == 0 && it.ByHand() {
		return usual
	}
	return it.Lines
}

// DescribeMarking states exams, the exam's scheme, for students. It is empty if every question has another scheme.
func DescribeMarking(questions []Posed, exams Scheme) string {
	others := 0
	for i := range questions {
		if questions[i].SchemeOr(exams) != exams {
			others++
		}
	}
	switch others {
	case 0:
		return describeScheme(exams, questions, exams)
	case len(questions):
		return ""
	}
	return "Where no other marking is stated: " + describeScheme(exams, questions, exams)
}
