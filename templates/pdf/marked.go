package pdf

import (
	"errors"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/tree"
)

// markCard fills in a card's parts with a student's marked answers, and adds to legends those that its figures need.
func (d *document) markCard(k *card, results []grader.Result, legends *legends) {
	var score grader.Score
	var most question.Marks
	parts := make([]cardPart, len(results))
	for i := range results {
		parts[i] = d.marked(&results[i], legends)
		score, most = score.Plus(results[i].Score), most+results[i].Max()
	}
	k.work(parts)
	k.tag = outOf(score, most)
	if grader.Overall(results) == grader.Unmarked {
		k.tag += " so far"
	}
}

func outOf(score grader.Score, most question.Marks) string {
	return score.Display() + " of " + most.String()
}

// verdict returns the text beside a marked answer: its status or the teacher's ruling, and any score.
func verdict(r *grader.Result) string {
	switch r.Ruling {
	case grader.Awarded:
		return "marks to all · " + r.Max().String()
	case grader.Dropped:
		return "dropped"
	case grader.ByHand:
		return "by hand · " + outOf(r.Score, r.Max())
	default:
		if r.Status == grader.Unmarked {
			return "not marked yet · " + r.Part.Marks.Display()
		}
		if errors.Is(r.Problem, grader.ErrOnSheet) {
			return "yet to be read"
		}
		return r.Status.String() + " · " + outOf(r.Score, r.Max())
	}
}

// marked returns the card's part for one marked answer. Its figure shows the right search, with the nodes that the
// feedback points to. If the student filled in the tree wrongly, it shows that working, and the right search follows.
func (d *document) marked(r *grader.Result, legends *legends) cardPart {
	part, feedback := r.Part, r.Feedback()
	var solution question.Solution
	if part.Tree != nil || r.Status != grader.Correct { // the feedback on a claim may speak of an example
		solution = r.Solution()
	}
	legends.add(solution.Trace)
	right := layout.Solution(part.Tree, solution.Trace)
	w := cardPart{prompt: part.Ask(), tag: verdict(r), figure: right}

	control := part.Control()
	own := r.Status.Missed() && (control == question.ValueBoxes || control == question.TraceBoxes)
	var caption string
	if own {
		w.figure = layout.Written(part.Tree, part.Markup(r.Answer))
		caption = "The tree shows your own working. " + markSlips(w.figure, r.Slips)
	} else {
		caption = sentences(solution.Caption, markFlags(right, part.Tree, feedback.Flags))
	}
	w.answer = func(column span) []block {
		in := textColumn(column)
		blocks := d.paragraph(in, caption, smallFont)
		answer := func(label, text string) {
			set := d.paragraph // what a student typed has no styles
			if part.Form.HasOptions() {
				set = d.prose
			}
			blocks = append(blocks, d.withLabel(in.x, label, bodyFont, set(in.from(68), text, bodyFont))...)
		}
		switch {
		case own: // the student's own figure already shows the answer
		case part.ByHand() && r.Typed == "": // the answer is on paper
		case part.ByHand(), r.Status == grader.Correct && len(part.Key) == 1:
			answer("Your answer", r.Shown())
		default:
			answer("Your answer", r.Shown())
			answer("Right answer", part.ShowKey())
		}
		for _, line := range feedback.Lines {
			blocks = append(blocks, d.paragraph(in, line, noteFont)...)
		}
		if own {
			heading := d.paragraph(in, "Right answer", bold(bodyFont))
			blocks = slices.Concat(blocks, one(gap(3)), together(heading, one(d.picture(right, column))))
		}
		return d.afterOptions(part, in, blocks)
	}
	return w
}

// markFlags highlights each flagged node on a figure, and returns a caption that says what the highlights mean.
func markFlags(f layout.Figure, t *tree.Tree, flags []question.Flag) string {
	var meanings []string
	for _, sort := range question.FlagSorts() {
		black := sort == question.Extra || sort == question.Faulty
		var names []string
		for _, flag := range flags {
			if flag.Sort != sort {
				continue
			}
			if style := f.StyleOf(flag.Node); black {
				style.Wrong |= layout.AtNode
			} else {
				style.Focus = true
			}
			names = append(names, t.Label(flag.Node))
		}
		if len(names) == 0 {
			continue
		}
		how := "Thick outline"
		if black {
			how = "White on black"
		}
		meanings = append(meanings, how+" ("+strings.Join(slices.Compact(names), ", ")+"): "+sort.Meaning()+".")
	}
	return strings.Join(meanings, " ")
}

// markSlips highlights the slips on the figure of a student's own working, and returns a caption, or "" for no slips.
func markSlips(f layout.Figure, slips []question.Slip) string {
	if len(slips) == 0 {
		return ""
	}
	f.MarkSlips(slips)
	if slices.ContainsFunc(slips, func(slip question.Slip) bool { return slip.What == question.CutSlip }) {
		return "Each slip is white on black: a window, a value, or a node that stops too early or too late."
	}
	return "Each slip is white on black."
}
