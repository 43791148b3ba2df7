package question

import (
	"strings"

	"gametree/tree"
)

// Show spells an answer to the item for reading, with the text of chosen options.
func (it *Item) Show(answer Answer) string {
	switch answer := answer.(type) {
	case Choice:
		if it.Kind.Traits().Answer == ClaimType {
			break
		}
		var texts []string
		for _, i := range answer.Indexes() {
			texts = append(texts, it.Options[i].Display())
		}
		if it.Form == MCQ {
			return "(" + answer.String() + ") " + texts[0]
		}
		return answer.String() + " (" + strings.Join(texts, ", ") + ")"
	case Range:
		if _, half := answer.End(); half {
			return answer.Display() + ", that is " + answer.Inequality(it.Letter())
		}
	}
	return answer.Display()
}

// ShowKey spells the right answers for reading.
func (q *Question) ShowKey() string { return q.alternatives(" or ", q.Show) }

// KeyCell spells the right answers as GATE's key table does: "C", "A;C", "2 to 2".
func (q *Question) KeyCell() string {
	return q.alternatives(" OR ", func(answer Answer) string {
		switch answer := answer.(type) {
		case Number:
			return answer.Display() + " to " + answer.Display()
		case Estimate:
			low, high := answer.Limits(3)
			return tree.Minus(low + " to " + high)
		}
		return answer.Display()
	})
}

func (q *Question) alternatives(or string, spell func(Answer) string) string {
	const most = 6
	var parts []string
	for _, answer := range q.Key[:min(len(q.Key), most)] {
		parts = append(parts, spell(answer))
	}
	if len(q.Key) > most {
		parts = append(parts, Count(len(q.Key)-most, "other", "others")+" as good")
	}
	return strings.Join(parts, or)
}

// Explain works the question for the key. Its reasons end with a word on each
// option that has one: whether a claim holds, or the mistake behind a distractor.
func (q *Question) Explain() Solution {
	solution := q.Kind.Explain(q.Problem)
	for i, option := range q.Options {
		var notes []string
		if claim, ok := option.(Claim); ok && claim.form != nil {
			notes = append(notes, claim.Verdict(q.Problem))
		}
		if q.Form == MCQ && !Accepted(q.Key, Option(i)) {
			if causes := q.Causes(Option(i)); len(causes) > 0 {
				notes = append(notes, "This is what you get if "+causes[0].Doing()+" ("+causes[0].String()+").")
			}
		}
		if len(notes) > 0 {
			solution.Reasons = append(solution.Reasons, "("+Option(i).String()+") "+strings.Join(notes, " "))
		}
	}
	return solution
}
