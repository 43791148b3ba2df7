package grader

import (
	"cmp"
	"errors"
	"fmt"

	"gametree/question"
	"gametree/solver"
)

// Shown returns the answer as it was read, or as it was typed if it could not be.
func (r *Result) Shown() string {
	if errors.Is(r.Problem, ErrOnSheet) {
		return "(see your answer sheet)"
	}
	switch {
	case r.Part.ByHand():
		return cmp.Or(r.Typed, "(nothing typed)")
	case r.Status == Blank:
		return "(blank)"
	case r.Status == Unreadable:
		return fmt.Sprintf("%.60q", r.Typed)
	default:
		return r.Part.Show(r.Answer)
	}
}

// Trouble says why typed cannot be read as an answer to the item, and gives an example that can. It returns "" for a
// readable or blank answer, and needs no key.
func Trouble(it *question.Item, typed string) string {
	if _, err := it.Read(typed); err != nil && !it.IsBlank(typed) {
		return fmt.Sprintf("That could not be read: %v. An answer looks like this: %s", err, it.Example())
	}
	return ""
}

// Feedback explains the result in a few sentences: how the answer differs from the
// right one, the mistake behind it if that is known, and why the right one is right.
func (r *Result) Feedback() question.Feedback {
	f := question.Feedback{Lines: r.remarks()}
	if r.Part.ByHand() {
		f.Lines = append(f.Lines, r.byHandRemarks()...)
		return f
	}
	switch r.Status {
	case Correct:
		if r.Carried {
			f.Lines = append(f.Lines, "This follows from your own earlier answer, so it is marked right. "+
				"The true answer is "+r.Part.ShowKey()+".")
		}
		return f
	case Unreadable:
		f.Lines = append(f.Lines, Trouble(&r.Part.Item, r.Typed))
	case Wrong, PartlyRight:
		f = f.And(r.Part.Contrast(r.Answer))
		f.Lines = append(f.Lines, r.describeCause()...)
		if r.rote {
			f.Lines = append(f.Lines, "Too little of this working is right to tell it from a pattern, "+
				"so no slip is carried forward and it earns a quarter of the marks at most.")
		}
	case Blank, Unmarked:
	}
	// Give the key's reasons, unless the lines above have explained a flagged node or the wrongly judged options.
	if _, judged := question.JudgeOf(r.Part.Kind, r.Part.Form); judged && !r.Status.Missed() {
		f.Lines = append(f.Lines, r.Part.Explain().Reasons...)
	} else if !judged && len(f.Flags) == 0 {
		f.Lines = append(f.Lines, r.Part.Kind.Explain(r.Part.Problem).Reasons...)
	}
	f.Lines = append(f.Lines, question.PlainLines(r.Part.Solution)...)
	return f
}

// byHandRemarks returns the feedback on a part that is marked by hand: why it has no score yet, which items of its
// rubric were earned, and the teacher's solution.
func (r *Result) byHandRemarks() (lines []string) {
	if r.LeftOut {
		lines = append(lines, "A teacher marks this by hand, so it is left out of your score.")
	} else if r.Status == Unmarked {
		lines = append(lines, "This is marked by hand, and has no marks yet.")
	}
	var earned question.Marks
	for _, tick := range r.Rubric {
		verdict := "Not earned"
		if tick.Earned {
			verdict, earned = "Earned", earned+tick.Marks
		}
		text := question.PlainLine(tick.Text)
		lines = append(lines, fmt.Sprintf("%s (%s): %s", verdict, tick.Marks.Display(), text))
	}
	if earned > r.Part.Marks {
		lines = append(lines, fmt.Sprintf("These come to %s, and the question carries %s.", earned.Display(), r.Part.Marks))
	}
	if solution := question.PlainLines(r.Part.Solution); len(solution) > 0 {
		solution[0] = "Solution: " + solution[0]
		lines = append(lines, solution...)
	}
	return lines
}

// describeCause returns a line of feedback on r.Cause, or nil if the cause is NoMistake.
func (r *Result) describeCause() []string {
	switch m := r.Cause; m {
	case solver.NoMistake:
		return nil
	case solver.SingleSlip:
		slip := r.Slips[0]
		return []string{fmt.Sprintf("You made one slip only: the %s at %s.", slip.What, r.Part.Tree.Label(slip.Node))}
	default:
		return []string{fmt.Sprintf("Your answers show that %s. %s", m.Doing(), m.Advice())}
	}
}
