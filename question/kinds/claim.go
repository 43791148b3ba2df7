package kinds

import (
	"math"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// claim is a statement about a search, or of theory. It is kept as data, its truth is computed, and it is worded when
// shown.
type claim struct {
	form  *claimForm // nil for a sentence that another program wrote
	picks [3]uint8   // for each {a|b} in the form's pattern, the index of the chosen alternative
	node  tree.NodeID
	value tree.Value
	shape *tree.Shape // for the node's label
	text  string      // the whole sentence, if form is nil
}

// claimForm is a family of claims that share a pattern, such as "Leaf {leaf} is {pruned|evaluated}." A pattern has up
// to three choices of words, at most one {leaf}, {node} or {move}, and at most one {value} or {count}.
type claimForm struct {
	// name is what records call the form. Records also store picks, so neither it nor the order of choices may change.
	name    string
	topic   question.Topic
	pattern string
	// judge gives a claim's truth. A form with a number has measure instead,
	// which gives the number that makes the claim true, if there is one.
	judge   func(claim, *searchView) bool
	measure func(claim, *searchView) (tree.Value, bool)
	// why gives the facts that decide the claim.
	why func(claim, *searchView) string

	// example returns the search of a sample tree that why refers to. The field is nil if there is none.
	example func() *solver.Trace

	// These come from the pattern: see parsed.
	slots   []slot
	choices []int  // how many words each choice has
	subject string // "leaf", "node" or "move", if the form names one
}

// slot is a piece of a pattern: fixed text (one entry in words), a choice (several), or a blank such as "leaf".
type slot struct {
	words []string
	blank string
}

func splitPattern(pattern string) []slot {
	var slots []slot
	for i, part := range strings.Split(strings.ReplaceAll(pattern, "}", "{"), "{") {
		if words := strings.Split(part, "|"); i%2 == 0 || len(words) > 1 {
			slots = append(slots, slot{words: words})
		} else {
			slots = append(slots, slot{blank: part})
		}
	}
	return slots
}

// parsed fills in the fields of each form that come from its pattern.
func parsed(forms []*claimForm) []*claimForm {
	for _, f := range forms {
		f.slots = splitPattern(f.pattern)
		for _, s := range f.slots {
			if len(s.words) > 1 {
				f.choices = append(f.choices, len(s.words))
			} else if s.blank == "leaf" || s.blank == "node" || s.blank == "move" {
				f.subject = s.blank
			}
		}
	}
	return forms
}

// sentence returns the claim's text: the slots of a pattern, filled in with the claim's picks, node and value.
func (c claim) sentence(slots []slot) string {
	dst := make([]byte, 0, 128)
	picks := c.picks[:]
	for _, s := range slots {
		switch {
		case len(s.words) == 1:
			dst = append(dst, s.words[0]...)
		case len(s.words) > 1:
			dst, picks = append(dst, s.words[picks[0]]...), picks[1:]
		case s.blank == "move":
			dst = strconv.AppendInt(dst, int64(c.node), 10)
		case s.blank == "leaf", s.blank == "node":
			dst = append(dst, c.shape.Label(c.node)...)
		default:
			dst = append(dst, c.value.Display()...)
		}
	}
	return string(dst)
}

func (c claim) String() string {
	if c.form == nil {
		return c.text
	}
	return c.sentence(c.form.slots)
}

// Illustration implements question.Illustrated.
func (c claim) Illustration() *solver.Trace {
	if c.form == nil || c.form.example == nil {
		return nil
	}
	return c.form.example()
}

// Display implements Answer.
func (c claim) Display() string { return c.String() }

// Accepts implements Answer.
func (c claim) Accepts(given question.Answer) bool {
	other, ok := given.(claim)
	other.shape = c.shape
	return ok && other == c
}

// SortKey implements Answer. It is the sentence's length.
func (c claim) SortKey() float64 { return float64(len(c.String())) }

// Distance implements Answer.
func (c claim) Distance(other question.Answer) float64 {
	return math.Abs(c.SortKey() - other.SortKey())
}

func (c claim) holds(s *searchView) bool {
	if c.form == nil {
		return false
	}
	if c.form.judge != nil {
		return c.form.judge(c, s)
	}
	value, ok := c.form.measure(c, s)
	return ok && value == c.value
}

// verdict says whether the claim holds, and why. It says nothing of a sentence that another program wrote.
func (c claim) verdict(p question.Problem) question.Feedback {
	if c.form == nil {
		return question.Feedback{}
	}
	right, truth := &searchView{Problem: p}, "False."
	if c.holds(right) {
		truth = "True."
	}
	f := say("%s %s", truth, c.form.why(c, right))
	if example := c.Illustration(); example != nil {
		f.Lines[0] += " The example is " + example.Tree.String() + "."
	}
	if c.form.subject != "" {
		return f.At(question.Decisive, c.node)
	}
	return f
}
