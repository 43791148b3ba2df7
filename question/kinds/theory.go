package kinds

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Theory asks which claims about minimax and alpha-beta hold. It has no tree.
var Theory = register(25, theory{})

// theory is also its own question.View, since no mistake in searching changes what a student knows of theory.
type theory struct{}

var theoryTraits = question.Traits{
	Name:     "theory",
	Title:    "Theory",
	Forms:    []question.Form{question.MCQ, question.MSQ},
	Answer:   question.ClaimType,
	Material: question.NoTree,
	Needs:    question.NeedsClassic,
}

func (theory) Traits() *question.Traits { return &theoryTraits }

func (theory) Prompt(_ question.Problem, form question.Form) string {
	const setting = "Unless a statement says otherwise, a game tree is finite and has no chance nodes, " +
		"and alpha-beta starts with no bound on the root's value. "
	if form == question.MSQ {
		return setting + "Which of these statements are true?"
	}
	return setting + "Which one of these statements is true?"
}

// Solve, Explain and Contrast have nothing to return: the answer and its reasons lie in the options.
func (theory) Solve(question.Problem, solver.Mistake) []question.Answer { return nil }
func (theory) Explain(question.Problem) question.Solution               { return question.Solution{} }
func (theory) Contrast(question.Problem, question.Answer, question.Answer) question.Feedback {
	return question.Feedback{}
}

func (theory) Hints(question.Problem) []string {
	return []string{
		"Judge each statement by itself. Try it on a small tree, such as one of two plies with four leaves.",
		`One example proves a statement with "can", and one counterexample refutes one with "always" or "never".`,
	}
}

func (theory) Judges(question.Form) bool { return true }

func (k theory) View(question.Problem, solver.Mistake) question.View { return k }

func (theory) Verdict(_ question.Problem, option question.Answer) question.Feedback {
	c, known := option.(theoryClaim)
	if !known {
		return question.Feedback{}
	}
	if example := c.Illustration(); example != nil {
		return say("%s %s The example is %s.", trueOrFalse(c.holds), c.reason, example.Tree)
	}
	return say("%s %s", trueOrFalse(c.holds), c.reason)
}

func (theory) Holds(option question.Answer) bool {
	c, _ := option.(theoryClaim)
	return c.holds
}

func (theory) Offers(question.Answer) bool { return true }

// Families has a family for each fact.
func (theory) Families() []question.Topic { return make([]question.Topic, len(facts)) }

func (theory) Propose(family int, truth bool, _ question.View, _ *rand.Rand) (question.Answer, bool) {
	return theoryClaim{&facts[family], truth}, true
}

// ReadClaim implements question.ClaimReader.
func (theory) ReadClaim(_ *tree.Tree, _ int, sentence string, stored *question.ClaimRecord) (question.Claim, error) {
	if stored == nil {
		return claim{text: sentence}, nil
	}
	i := slices.IndexFunc(facts, func(f fact) bool { return f.name == stored.Form })
	if i < 0 {
		return nil, fmt.Errorf("%.40q is not a claim that this gametree knows", stored.Form)
	}
	for _, holds := range [...]bool{true, false} {
		if c := (theoryClaim{&facts[i], holds}); slices.Equal(c.Record().Picks, stored.Picks) {
			return c, nil
		}
	}
	return nil, fmt.Errorf("the claim %s has the picks [0] or [1], not %v", stored.Form, stored.Picks)
}

// theoryClaim is a fact in its true wording or in its false one.
type theoryClaim struct {
	*fact
	holds bool
}

// pick returns which of the pattern's words the claim has.
func (c theoryClaim) pick() int {
	if c.holds {
		return 0
	}
	return 1
}

func (c theoryClaim) String() string {
	var text strings.Builder
	for _, piece := range splitPattern(c.pattern) {
		text.WriteString(piece.words[min(c.pick(), len(piece.words)-1)])
	}
	return text.String()
}

func (c theoryClaim) Display() string { return c.String() }

func (c theoryClaim) Accepts(given question.Answer) bool {
	other, ok := given.(theoryClaim)
	return ok && other == c
}

func (c theoryClaim) SortKey() float64 { return float64(len(c.String())) }

func (c theoryClaim) Distance(other question.Answer) float64 {
	if c.Accepts(other) {
		return 0
	}
	return 1
}

// Record implements question.Claim.
func (c theoryClaim) Record() *question.ClaimRecord {
	return &question.ClaimRecord{Form: c.name, Picks: []int{c.pick()}}
}

// Illustration implements question.Illustrated.
func (c theoryClaim) Illustration() *solver.Trace {
	if c.example == nil {
		return nil
	}
	return c.example()
}

// exampleSearch returns a function that searches a tree of this package's own, once. bounds may be empty.
func exampleSearch(notation, bounds string) func() *solver.Trace {
	return sync.OnceValue(func() *solver.Trace {
		var rules solver.Rules
		if bounds != "" {
			rules.Bounds, _ = solver.ParseBounds(bounds) // a test reads every example
		}
		t, _ := tree.Parse(notation, tree.Max)
		tr, _ := solver.Solve(t, rules)
		return tr
	})
}
