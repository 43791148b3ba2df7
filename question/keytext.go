package question

import (
	"strings"

	"gametree/tree"
)

// Show spells an answer to the item for reading, with the text of chosen options.
func (it *Item) Show(answer Answer) string {
	choice, chosen := answer.(Choice)
	if values, ok := answer.(Range); ok {
		return values.show(it.Letter())
	} else if !chosen || it.written() == ClaimType { // statements are too long to repeat
		return answer.Display()
	}
	var texts []string
	for _, i := range choice.Indexes() {
		texts = append(texts, it.Options[i].Display())
	}
	if it.Form == MCQ {
		return "(" + choice.String() + ") " + texts[0]
	}
	return choice.String() + " (" + strings.Join(texts, "; ") + ")"
}

// ShowKey spells the right answers for reading.
func (q *Part) ShowKey() string { return q.alternatives(" or ", q.Show) }

// KeyCell spells the right answers as GATE's key table does: "C", "A;C", "2 to 2".
func (q *Part) KeyCell() string {
	return q.alternatives(" OR ", func(answer Answer) string {
		number, ok := answer.(Numeric)
		if !ok {
			return answer.Display()
		}
		if band, _ := answer.(Estimate); band.Within != nil && band.Within.Sign() > 0 {
			return band.Display()
		}
		if _, within := number.Accepted(); within == nil || within.Sign() == 0 {
			return answer.Display() + " to " + answer.Display()
		}
		low, high := Limits(number, 3)
		return tree.Minus(low + " to " + high)
	})
}

func (q *Part) alternatives(or string, spell func(Answer) string) string {
	const most = 6
	if q.ByHand() {
		return "marked by hand"
	}
	var parts []string
	for _, answer := range q.Key[:min(len(q.Key), most)] {
		parts = append(parts, spell(answer))
	}
	if _, open := q.Key[0].(AnyOf); open {
		return parts[0] + " (or any as good)"
	}
	if len(q.Key) > most {
		parts = append(parts, Count(len(q.Key)-most, "other", "others")+" as good")
	}
	return strings.Join(parts, or)
}

// Explain returns the worked solution for the key. Its Reasons end with notes on the options, where there is something
// to say: whether a claim is true, or which mistake gives a wrong option.
func (q *Part) Explain() Solution {
	solution := q.Kind.Explain(q.Problem)
	if examples := Illustrations(q.Options); len(examples) > 0 {
		solution.Trace = examples[0]
		solution.Caption = "The example: " + Problem{Tree: examples[0].Tree, Rules: examples[0].Rules}.BriefRules()
	}
	for i := range q.Options {
		var notes []string
		if judge, ok := JudgeOf(q.Kind, q.Form); ok {
			notes = q.verdict(judge, i).Lines
		}
		if q.Form == MCQ && !Accepted(q.Key, Option(i)) {
			if mistakes := q.Mistakes(Option(i)); len(mistakes) > 0 {
				notes = append(notes, "This option is what you get if "+mistakes[0].Doing()+".")
			}
		}
		if len(notes) > 0 {
			solution.Reasons = append(solution.Reasons, "("+Option(i).String()+") "+strings.Join(notes, " "))
		}
	}
	return solution
}
