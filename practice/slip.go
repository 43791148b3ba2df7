package practice

import (
	"slices"

	"gametree/question"
	"gametree/tree"
)

// Slip is a stop that was filled in wrongly, or so that it cannot be read.
type Slip struct {
	Stop  int    `json:"stop"`
	Words string `json:"words"`
}

// FirstSlip looks over a part's stops up to one, for a student who has asked to be stopped at a slip.
// It returns nil if all is well so far. Being stopped counts as help.
func (st *Sitting) FirstSlip(i, upTo int) (slip *Slip, err error) {
	err = st.change(i, func(w *Work) error {
		part := st.Part(i)
		if st.Timed() || !BoardOf(&part.Item).Guided() {
			return nil
		}
		stops := w.Stops(&part.Item)
		stops = stops[:max(0, min(upTo+1, len(stops)))]
		if st.Trouble(i) != "" && len(stops) > 0 {
			slip = &Slip{len(stops) - 1, "Something here cannot be read. Write numbers as in 3, -2.5 or inf."}
			return nil
		}
		slip = w.firstSlip(part, stops)
		if slip != nil {
			w.Helped, w.Stopped = true, true
		}
		return nil
	})
	return slip, err
}

func (w *Work) firstSlip(part *question.Part, stops []Stop) *Slip {
	answer, err := part.Read(w.Typed)
	if err != nil {
		return nil // nothing is written yet
	}
	slips := part.Working(answer).Slips
	// Up to the first slip, the student's search is the true one.
	truth := Work{Crossed: slices.Collect(part.Markup(part.Key[0]).Crossed.All())}
	for i, stop := range stops {
		what, given := w.judged(stop, &truth, part.Tree)
		at := slices.IndexFunc(slips, func(s question.Slip) bool { return s.Node == stop.Node && s.What == what })
		if given && at >= 0 && what == question.WindowSlip {
			return &Slip{i - 1, slips[at].Text} // back to its α
		} else if given && at >= 0 {
			return &Slip{i, slips[at].Text}
		}
	}
	return nil
}

// judged returns the item that a stop completes, and whether a slip in that item would be at this stop.
func (w *Work) judged(stop Stop, truth *Work, t *tree.Tree) (question.SlipSort, bool) {
	switch note := w.Notes[stop.Node]; stop.Asks {
	case Beta:
		return question.WindowSlip, note[Alpha] != "" && note[Beta] != ""
	case Onward:
		return question.CutSlip, w.IsCrossed(t, stop.Child) != truth.IsCrossed(t, stop.Child)
	case Value:
		return question.ValueSlip, note[Value] != ""
	default:
		return question.WindowSlip, false
	}
}

// StoppedNote goes with the feedback of a student who was stopped at a slip.
const StoppedNote = "You were stopped at a slip on the way, so your progress counts this as partly right."
