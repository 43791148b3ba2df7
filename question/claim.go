package question

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"

	"gametree/solver"
	"gametree/tree"
)

// Claim is a sentence about a search, whose truth is computed.
type Claim struct {
	text  string
	form  *claimForm // nil for a stored sentence that fits no pattern
	picks [3]int     // which word each {a|b} has
	node  tree.NodeID
	value tree.Value
}

func (c Claim) String() string { return c.text }

// Display implements Answer.
func (c Claim) Display() string { return c.text }

// Accepts implements Answer.
func (c Claim) Accepts(given Answer) bool { return given == Answer(c) }

// claimForm is a family of claims. A pattern's slots are choices of words, at
// most one {leaf}, {node} or {move}, and at most one {value} or {count}.
type claimForm struct {
	pattern string
	// judge gives a claim's truth. A form with a number has measure instead,
	// which gives the number that makes the claim true, if there is one.
	judge   func(Claim, *scene) bool
	measure func(Claim, *scene) (tree.Value, bool)

	once  sync.Once
	parts [][]string // literal text at even places; a slot's name or words at odd ones
}

func (f *claimForm) split() [][]string {
	f.once.Do(func() {
		for part := range strings.SplitSeq(strings.ReplaceAll(f.pattern, "}", "{"), "{") {
			f.parts = append(f.parts, strings.Split(part, "|"))
		}
	})
	return f.parts
}

func (c Claim) holds(s *scene) bool {
	if c.form == nil {
		return false
	}
	if c.form.judge != nil {
		return c.form.judge(c, s)
	}
	value, ok := c.form.measure(c, s)
	return ok && value == c.value
}

// worded returns the claim with its text.
func (c Claim) worded(s *tree.Shape) Claim {
	var text strings.Builder
	picks := c.picks[:]
	for i, part := range c.form.split() {
		switch word := part[0]; {
		case i%2 == 0:
			text.WriteString(word)
		case len(part) > 1:
			text.WriteString(part[picks[0]])
			picks = picks[1:]
		case word == "move":
			text.WriteString(strconv.Itoa(int(c.node)))
		case word == "leaf", word == "node":
			text.WriteString(s.Label(c.node))
		default:
			text.WriteString(c.value.Display())
		}
	}
	c.text = text.String()
	return c
}

// Verdict says whether the claim holds and, if not, what does.
func (c Claim) Verdict(p Problem) string {
	right := newScene(p, solver.NoMistake)
	if c.holds(right) {
		return "True."
	}
	if c.form.measure != nil {
		c.value, _ = c.form.measure(c, right)
	}
	var sizes []int
	for _, part := range c.form.split() {
		if len(part) > 1 {
			sizes = append(sizes, len(part))
		}
	}
	// Count through the wordings, changing the last pick first.
	for n := range 8 {
		mended := c
		for i := len(sizes) - 1; i >= 0; i-- {
			mended.picks[i] = (c.picks[i] + n) % sizes[i]
			n /= sizes[i]
		}
		if mended.holds(right) {
			return "False. " + mended.worded(p.Tree.Shape).text
		}
	}
	return "False."
}

// draw returns a claim of the form with the wanted truth. It prefers a false
// claim that the mistaken student believes.
func (f *claimForm) draw(right, mistaken *scene, truth bool, rng *rand.Rand) (Claim, bool) {
	const tries = 24
	for try := range 2 * tries {
		c, ok := f.fill(right, rng)
		if ok && f.measure != nil {
			c.value, ok = f.number(c, right, mistaken, truth, try < tries, rng)
		}
		if ok && c.holds(right) == truth && (truth || try >= tries || c.holds(mistaken)) {
			return c.worded(right.Tree.Shape), true
		}
	}
	return Claim{}, false
}

// fill draws a claim's words and its node, which the right search must enter.
func (f *claimForm) fill(right *scene, rng *rand.Rand) (Claim, bool) {
	c, t := Claim{form: f}, right.Tree
	picks := c.picks[:]
	for i, part := range f.split() {
		switch {
		case i%2 == 0:
		case len(part) > 1:
			picks[0], picks = rng.IntN(len(part)), picks[1:]
		case part[0] == "leaf":
			c.node = t.Leaves[rng.IntN(len(t.Leaves))]
		case part[0] == "move":
			c.node = t.Nodes[tree.Root].Child(rng.IntN(t.Moves()))
		case part[0] == "node":
			if c.node = t.Inner[rng.IntN(len(t.Inner))]; c.node == tree.Root || !right.visits[c.node].Entered {
				return c, false
			}
		}
	}
	return c, true
}

// number draws the number in a claim: the true one, the mistaken student's, or a plausible other.
func (f *claimForm) number(c Claim, right, mistaken *scene, truth, believed bool, rng *rand.Rand) (tree.Value, bool) {
	value, ok := f.measure(c, right)
	switch n := &right.Tree.Nodes[c.node]; {
	case truth:
		return value, ok
	case believed:
		return f.measure(c, mistaken)
	case c.node == tree.Root: // a count
		value = value.Plus(rng.IntN(5) - 2)
		return value, !value.Less(tree.Int(0))
	default:
		return right.Tree.Values[n.FirstLeaf+tree.LeafID(rng.Int32N(n.Leaves))], true
	}
}

// parseClaim reads a stored sentence back by the pattern that it fits.
func parseClaim(s *tree.Shape, text string) Claim {
	for _, forms := range [][]claimForm{definitions, observations} {
		for i := range forms {
			if c, ok := forms[i].match(s, text); ok {
				return c
			}
		}
	}
	return Claim{text: text}
}

func (f *claimForm) match(s *tree.Shape, text string) (Claim, bool) {
	c, rest := Claim{form: f}, strings.TrimSuffix(text, ".")+" "
	picks := c.picks[:]
	for i, part := range f.split() {
		token, _, _ := strings.Cut(rest, " ")
		switch {
		case i%2 == 0:
			if token = strings.TrimSuffix(part[0], "."); !strings.HasPrefix(rest, token) {
				return c, false
			}
		case len(part) > 1:
			token = ""
			for pick, word := range part {
				if strings.HasPrefix(rest, word) && len(word) > len(token) {
					picks[0], token = pick, word
				}
			}
			picks = picks[1:]
		case !c.read(s, part[0], token):
			return c, false
		}
		rest = rest[len(token):]
	}
	c = c.worded(s)
	return c, c.text == text
}

// read fills a slot from its text.
func (c *Claim) read(s *tree.Shape, slot, token string) (ok bool) {
	switch slot {
	case "leaf":
		leaf, err := s.FindLeaf(token)
		c.node, ok = s.Leaves[leaf], err == nil
	case "node":
		c.node, ok = s.FindInner(token)
	case "move":
		move, err := strconv.Atoi(token)
		c.node, ok = tree.NodeID(move), err == nil && move >= 1 && move <= s.Moves()
	default:
		c.value, ok = tree.ParseBound(token)
	}
	return ok
}
