package kinds

import (
	"math/rand/v2"
	"sync"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Theory asks which claims about minimax and alpha-beta hold. It has no tree.
var Theory = register(25, theory{judged{&traits{
	Name:     "theory",
	Title:    "Theory",
	Forms:    []question.Form{question.MCQ, question.MSQ},
	Answer:   question.ClaimType,
	Material: question.NoTree,
	Needs:    question.NeedsClassic,
}}})

// theory is also its own question.View, since no mistake in searching changes what a student knows of theory.
type theory struct{ judged }

func (theory) Prompt(_ question.Problem, form question.Form) string {
	const setting = "Unless a statement says otherwise, a game tree is finite and has no chance nodes, " +
		"and alpha-beta starts with no bound on the root's value. "
	if form == question.MSQ {
		return setting + "Which of these statements are true?"
	}
	return setting + "Which one of these statements is true?"
}

// Explain has nothing to return: the reasons lie in the options.
func (theory) Explain(question.Problem) question.Solution { return question.Solution{} }

func (theory) Hints(question.Problem) []string {
	return []string{
		"Judge each statement by itself. Try it on a small tree, such as one of two plies with four leaves.",
		`One example proves a statement with "can", and one counterexample refutes one with "always" or "never".`,
	}
}

func (k theory) View(question.Problem, solver.Mistake) question.View { return k }

func (theory) Verdict(p question.Problem, option question.Answer) question.Feedback {
	return statements{}.Verdict(p, option)
}

func (theory) Holds(option question.Answer) bool {
	c, _ := option.(claim)
	return c.holds(nil)
}

func (theory) Offers(question.Answer) bool { return true }

// Families has a family for each fact.
func (theory) Families() []question.Topic { return make([]question.Topic, len(facts)) }

func (theory) Propose(family int, truth bool, _ question.View, _ *rand.Rand) (question.Answer, bool) {
	c := claim{form: factForms()[family]}
	if !truth {
		c.picks[0] = 1
	}
	return c, true
}

// ReadClaim implements question.ClaimReader.
func (theory) ReadClaim(_ *tree.Tree, _ int, sentence string, r *question.ClaimRecord) (question.Claim, error) {
	return storedClaim(factForms(), nil, sentence, r)
}

// factForms returns a claimForm for each of facts. A claim in such a form holds if it picks the first wording.
var factForms = sync.OnceValue(func() (forms []*claimForm) {
	isFirst := func(c claim, _ *searchView) bool { return c.picks[0] == 0 }
	for _, f := range facts {
		form := claimForm{name: f.name, pattern: f.pattern, judge: isFirst, why: always(f.reason), example: f.example}
		forms = append(forms, &form)
	}
	return parsed(forms)
})

// exampleSearch returns a function that gives the trace of a tree in bracket notation, solved on first use. bounds is
// the range of the leaves, such as "0..10", or is empty.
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
