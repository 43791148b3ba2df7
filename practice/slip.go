package practice

import (
	"slices"

	"gametree/question"
)

// Slip is a Step that was filled in wrongly, or unreadably.
type Slip struct {
	Step  int    `json:"stop"` // an index into Work.Steps
	Words string `json:"words"`
}

// StoppedNote goes with the feedback on a right answer, if the student was stopped at a slip.
const StoppedNote = "You were stopped at a slip on the way, so your progress counts this as partly right."

// FirstSlip returns the first slip in Work.Steps 0 to upTo of part i, for a student who has asked to be stopped at one.
// It returns nil if there is none, in a timed test, and for a part that is not Guided. Being stopped counts as help,
// unless the slip is only text that cannot be read.
func (ex *Exercise) FirstSlip(i, upTo int) (slip *Slip, err error) {
	err = ex.change(i, func(w *Work) error {
		steps := w.Steps()
		steps = steps[:max(0, min(upTo+1, len(steps)))]
		switch {
		case ex.Timed() || !w.Guided() || len(steps) == 0:
		case w.Trouble() != "":
			slip = &Slip{len(steps) - 1, "Something here cannot be read. Write numbers as in 3, -2.5 or inf."}
		default:
			if slip = w.firstSlip(ex.Part(i), steps); slip != nil {
				w.Helped, w.Stopped = true, true
			}
		}
		return nil
	})
	return slip, err
}

func (w *Work) firstSlip(part *question.Part, steps []Step) *Slip {
	answer, err := part.Read(w.Typed)
	if err != nil {
		return nil // nothing is written yet
	}
	slips := part.Working(answer).Slips
	// Up to the first slip, the student's search is the same as the key's.
	key := Work{Board: w.Board, Crossed: slices.Collect(part.Markup(part.Key[0]).Crossed.All())}
	for i, step := range steps {
		// A step is judged only once the student has given enough there.
		note := w.Notes[step.Node]
		what, given, back := question.ValueSlip, note[Value] != "", 0
		switch step.Asks {
		case Alpha: // a window is judged at its β
			continue
		case Beta: // a slip in a window leads back to the window's α step
			what, given, back = question.WindowSlip, note[Alpha] != "" && note[Beta] != "", 1
		case Onward:
			what, given = question.CutSlip, w.IsCrossed(step.Child) != key.IsCrossed(step.Child)
		default:
		}
		at := slices.IndexFunc(slips, func(s question.Slip) bool { return s.Node == step.Node && s.What == what })
		if given && at >= 0 {
			return &Slip{i - back, slips[at].Text}
		}
	}
	return nil
}
