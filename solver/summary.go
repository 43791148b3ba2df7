package solver

import (
	"encoding/json"
	"strings"

	"gametree/tree"
)

// Summary is the result of a search, as JSON gives it.
type Summary struct {
	Value         json.RawMessage `json:"value"` // a number, "inf", "-inf", or a list of payoffs
	Exact         string          `json:"exact"`
	Bound         string          `json:"bound,omitempty"` // "upper" or "lower" if Value is only such a bound
	BestMoves     []int           `json:"best_moves"`
	Evaluated     []string        `json:"evaluated"`
	Pruned        []string        `json:"pruned"`
	AlphaCutoffs  int             `json:"alpha_cutoffs"`
	BetaCutoffs   int             `json:"beta_cutoffs"`
	ChanceCutoffs int             `json:"chance_cutoffs,omitempty"`
	Leaves        int             `json:"leaves"`
	Trace         string          `json:"trace,omitempty"`
	Steps         []string        `json:"steps,omitempty"`
}

// Summary returns the result of the search, with its steps in words if they are wanted.
func (tr *Trace) Summary(steps bool) Summary {
	s := Summary{
		BestMoves: append([]int{}, tr.BestMoves...), Evaluated: tr.labels(tr.Evaluated), Pruned: tr.labels(tr.Pruned),
		AlphaCutoffs: tr.Cutoffs.Alpha, BetaCutoffs: tr.Cutoffs.Beta, ChanceCutoffs: tr.Cutoffs.Chance,
		Bound:  [...]string{AtMost: "upper", AtLeast: "lower"}[tr.Visits[tree.Root].Bound],
		Leaves: len(tr.Tree.Leaves), Trace: tr.spelling(),
	}
	s.Value, s.Exact = spellNumber(tr.returned(tree.Root))
	if tr.Payoffs != nil {
		s.Value, s.Exact = spellPayoffs(tr.Payoffs[tree.Root])
	}
	if steps {
		for _, step := range tr.steps {
			s.Steps = append(s.Steps, tr.Narrate(step))
		}
	}
	return s
}

// spellNumber returns a value as JSON, rounded to 15 places or more if no decimal is exact, and as an exact fraction.
func spellNumber(value rational) (json.RawMessage, string) {
	switch value.infinity() {
	case 1:
		return json.RawMessage(`"inf"`), "inf"
	case -1:
		return json.RawMessage(`"-inf"`), "-inf"
	}
	r := value.rat()
	digits, exact := r.FloatPrec()
	if !exact {
		digits = max(digits, 15)
	}
	return json.RawMessage(r.FloatString(digits)), r.RatString()
}

func spellPayoffs(payoffs []tree.Value) (json.RawMessage, string) {
	numbers, exact := make([]string, len(payoffs)), make([]string, len(payoffs))
	for i, payoff := range payoffs {
		number, fraction := spellNumber(rationalValue(payoff))
		numbers[i], exact[i] = string(number), fraction
	}
	return json.RawMessage("[" + strings.Join(numbers, ",") + "]"), "(" + strings.Join(exact, ", ") + ")"
}

func (tr *Trace) labels(leaves []tree.LeafID) []string {
	labels := make([]string, len(leaves))
	for i, leaf := range leaves {
		labels[i] = tr.Tree.LeafLabel(leaf)
	}
	return labels
}

// spelling returns the whole search as a student writes it: each inner node, in
// the order entered, with its window and what it returns, then what is pruned.
//
//	A: -inf, inf -> 3; B: -inf, inf -> 3; C: 3, inf -> 2; pruned L4, L5
//
// It is "" for a search that is not Windowed.
func (tr *Trace) spelling() string {
	if !tr.Windowed() {
		return ""
	}
	var text []byte
	for _, step := range tr.steps {
		if step.Action == Enter {
			text = append(text, tr.Tree.Label(step.Node)+": "...)
			text = append(step.Window.Alpha.Append(text), ", "...)
			text = append(step.Window.Beta.Append(text), " -> "...)
			text = append(tr.Visits[step.Node].Returned.Append(text), "; "...)
		}
	}
	if len(tr.Pruned) == 0 {
		return string(text) + "pruned none"
	}
	return string(text) + "pruned " + strings.Join(tr.labels(tr.Pruned), ", ")
}
