package generator

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
)

// Mix is a specification that has been shown to be possible: it has made one
// question of each sort that it draws from. It is safe for concurrent use.
type Mix struct {
	// Notes name the kinds that were asked for and left out, or that the shape gives away.
	Notes  []string
	byKind [][]*recipe
}

// The work that a search may do, in leaves visited. Work and not time is capped,
// so that the outcome is the same on every machine.
const (
	probeBudget    = 150_000_000 // for all the sorts of question in a mix
	recipeBudget   = 40_000_000  // for any one of them
	questionBudget = 300_000_000 // for a question whose sort is known to be possible
)

// Use says what the questions are for.
type Use uint8

// The uses.
const (
	ForPaper  Use = iota // trees are sure to fit on a page
	ForScreen            // they are larger only if the spec allows no others
	ForBank
)

// NewMix works out which sorts of question the spec allows. Sorts that the spec
// merely narrows away are dropped. A kind, form or difficulty that was asked for
// by name and cannot be had is an error, which names the constraint.
func NewMix(spec Spec, use Use) (*Mix, error) {
	c := &catalogue{spec: &spec, shapes: map[shelf][]*blueprint{}}
	var mix *Mix
	blocked := &obstacle{stage: atShape}
	if use != ForBank {
		mix, blocked = c.mix(drawable)
	}
	if use != ForPaper && blocked != nil && (blocked.stage == atShape || blocked.stage == atCount) {
		mix, blocked = c.mix(largest)
	}
	if blocked != nil {
		return nil, blocked.cause
	}
	return mix, nil
}

// attempt is the outcome of trying one sort of question.
type attempt struct {
	kind       question.Kind
	form       question.Form
	difficulty question.Difficulty
	recipe     *recipe
	blocked    *obstacle
}

func (c *catalogue) mix(most size) (*Mix, *obstacle) {
	s := c.spec
	attempts := c.attempts(most)
	probe(attempts)

	// need returns the nearest miss among some attempts, or nil if one of them worked.
	need := func(wanted func(attempt) bool) *obstacle {
		var blocked *obstacle
		for _, a := range attempts {
			if wanted(a) && a.blocked == nil {
				return nil
			} else if wanted(a) {
				blocked = later(blocked, a.blocked)
			}
		}
		if blocked == nil {
			return &obstacle{atKind, fmt.Errorf("--form %s: none of the kinds %s has each of those forms",
				join(s.Forms), strings.Join(question.KindNames(s.kinds()), ", "))}
		}
		return blocked
	}
	wants := []func(attempt) bool{func(attempt) bool { return true }}
	for _, kind := range s.Kinds {
		// --form and --ties require keep the kinds that they suit, and "all" means all that will do.
		filtered := len(s.forms(kind)) == 0 || s.Ties == RequireTies && kind.Traits().Ties == question.TiesNeverMatter
		if !filtered && len(s.Kinds) < len(question.Kinds()) {
			wants = append(wants, func(a attempt) bool { return a.kind == kind })
		}
	}
	for _, form := range s.Forms {
		if slices.ContainsFunc(attempts, func(a attempt) bool { return a.form == form && s.suits(a.kind) == nil }) {
			wants = append(wants, func(a attempt) bool { return a.form == form })
		}
	}
	for _, difficulty := range s.Difficulties {
		wants = append(wants, func(a attempt) bool { return a.difficulty == difficulty })
	}
	for _, wanted := range wants {
		if blocked := need(wanted); blocked != nil {
			return nil, blocked
		}
	}

	mix := &Mix{}
	for _, kind := range s.kinds() {
		var recipes []*recipe
		for _, a := range attempts {
			if a.kind == kind && a.blocked == nil {
				recipes = append(recipes, a.recipe)
			}
		}
		if len(recipes) > 0 {
			mix.byKind = append(mix.byKind, recipes)
		}
		if err := s.suits(kind); err != nil && len(s.Kinds) > 0 && len(s.Kinds) < len(question.Kinds()) {
			mix.Notes = append(mix.Notes, fmt.Sprintf("%s is left out: %v", kind.Traits().Name, err))
		} else if slices.ContainsFunc(recipes, (*recipe).givesAway) {
			mix.Notes = append(mix.Notes, fmt.Sprintf("with %s, the shape alone gives away the answer to %s", s.shapeFlags(), kind.Traits().Name))
		}
	}
	return mix, nil
}

// attempts lists every sort of question that the spec asks for, with its shapes or what rules it out.
func (c *catalogue) attempts(most size) []attempt {
	s := c.spec
	var attempts []attempt
	for _, kind := range s.kinds() {
		unsuited, start, open := s.suits(kind), len(attempts), false
		forms := s.forms(kind)
		if len(forms) == 0 {
			forms = kind.Traits().Forms[:1]
		}
		for _, difficulty := range question.Difficulties() {
			if !allows(s.Difficulties, difficulty) {
				continue
			}
			var r *recipe
			blocked := &obstacle{atKind, unsuited}
			if unsuited == nil {
				r, blocked = c.recipe(kind, difficulty, most)
			}
			for _, form := range forms {
				a := attempt{kind: kind, form: form, difficulty: difficulty, blocked: blocked}
				if blocked == nil {
					a.recipe = new(*r)
					a.recipe.form = form
					open = open || !a.recipe.givesAway()
				}
				attempts = append(attempts, a)
			}
		}
		// A shape that gives the answer away is used only where the user left no other.
		for i := start; i < len(attempts) && open; i++ {
			if a := &attempts[i]; a.blocked == nil && a.recipe.givesAway() && len(s.Difficulties) == 0 {
				a.blocked = &obstacle{atShape, errors.New("the shape gives the answer away")}
			}
		}
	}
	return attempts
}

func (r *recipe) givesAway() bool { return len(r.shapes) > 0 && r.foregone(r.shapes[0]) }

// probe tries to make one question of each sort that is still open.
func probe(attempts []attempt) {
	open := 0
	for _, a := range attempts {
		if a.blocked == nil {
			open++
		}
	}
	for i := range attempts {
		a := &attempts[i]
		if a.blocked != nil {
			continue
		}
		// What fails before the options are made fails in every form.
		if i > 0 && attempts[i-1].kind == a.kind && attempts[i-1].difficulty == a.difficulty {
			if before := attempts[i-1].blocked; before != nil && before.stage < atTies {
				a.blocked = before
				continue
			}
		}
		_, a.blocked = a.recipe.draw(rand.New(rand.NewPCG(1, uint64(i))), min(recipeBudget, probeBudget/open))
	}
}

// Draw returns a question of a random kind, form and difficulty.
func (m *Mix) Draw(rng *rand.Rand) (question.Question, error) {
	recipes := m.byKind[rng.IntN(len(m.byKind))]
	return recipes[rng.IntN(len(recipes))].make(rng)
}

func join[T fmt.Stringer](items []T) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return strings.Join(names, ", ")
}
