package kinds

import (
	"fmt"
	"slices"
	"strconv"

	"gametree/question"
	"gametree/tree"
)

// searchForms are the forms of the kind statements.
var searchForms = slices.Concat(definitions, observations)

func formNamed(forms []*claimForm, name string) *claimForm {
	if i := slices.IndexFunc(forms, func(f *claimForm) bool { return f.name == name }); i >= 0 {
		return forms[i]
	}
	return nil
}

// storedClaim rebuilds a claim from its record r, which must name one of the forms and fit shape s. If r is nil,
// another program wrote the claim, which then has only its sentence.
func storedClaim(forms []*claimForm, s *tree.Shape, sentence string, r *question.ClaimRecord) (claim, error) {
	if r == nil {
		return claim{text: sentence}, nil
	}
	c := claim{form: formNamed(forms, r.Form), shape: s}
	if c.form == nil {
		return c, fmt.Errorf("%.40q is not a statement that this gametree knows", r.Form)
	}
	choices := c.form.choices
	sound := len(r.Picks) == len(choices)
	for i := 0; sound && i < len(choices); i++ {
		c.picks[i], sound = uint8(r.Picks[i]), r.Picks[i] >= 0 && r.Picks[i] < choices[i]
	}
	if !sound {
		return c, fmt.Errorf("its %s statement cannot have the picks %v", r.Form, r.Picks)
	}
	if subject, text := c.form.subject, r.Node; subject != "" {
		if id, found := s.Find(text); subject == "move" && found {
			text = strconv.Itoa(int(id))
		}
		sound = c.fill(subject, text)
	}
	if !sound || c.form.measure != nil && !c.fill("value", r.Value) {
		return c, fmt.Errorf("its %s statement does not fit the tree", r.Form)
	}
	return c, nil
}

// fill sets c.node or c.value from the text in a blank, such as "L3" for "leaf", and reports whether the text is valid.
func (c *claim) fill(blank, text string) (ok bool) {
	switch blank {
	case "leaf", "node":
		c.node, ok = c.shape.Find(text)
		return ok && (c.shape.Nodes[c.node].Type == tree.Leaf) == (blank == "leaf")
	case "move":
		move, err := strconv.Atoi(text)
		c.node = tree.NodeID(move)
		return err == nil && move >= 1 && move <= c.shape.Moves()
	}
	c.value, ok = tree.ParseBound(text)
	return ok
}

// Record implements question.Claim.
func (c claim) Record() *question.ClaimRecord {
	if c.form == nil {
		return nil
	}
	r := &question.ClaimRecord{Form: c.form.name, Picks: make([]int, 0, len(c.picks))}
	for i := range c.form.choices {
		r.Picks = append(r.Picks, int(c.picks[i]))
	}
	if c.form.subject != "" {
		r.Node = c.shape.Label(c.node)
	}
	if c.form.measure != nil {
		r.Value = c.value.String()
	}
	return r
}
