package generator

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// OwnTree is a line of a teacher's file of trees.
type OwnTree struct {
	Line int
	Text string
}

// SplitTrees returns the lines that hold trees. Blank lines, and anything after #, are skipped.
func SplitTrees(text string) ([]OwnTree, error) {
	var trees []OwnTree
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if strings.TrimSpace(line) != "" {
			trees = append(trees, OwnTree{i + 1, line})
		}
	}
	if len(trees) == 0 {
		return nil, errors.New("it has no trees: write one a line, such as [[3,5],[2,8,1]]")
	}
	return trees, nil
}

// PaperOn makes one paper from a teacher's trees, in their order. Each gets the
// kind that suits it and has been used least. Past the last tree it starts again
// with other kinds. The notes say which line does not suit which kind, and why.
func PaperOn(trees []OwnTree, order Order) (papers []question.Paper, notes []string, err error) {
	if err := question.CheckSize(1, order.Count()); err != nil {
		return nil, nil, err
	}
	o := ownPaper{rng: order.Seed.Rand("own trees"), turns: newTurns(), used: map[question.Fingerprint]bool{}}
	var questions []question.Question
	for i, section := range order.Sections {
		if section.Spec.Given(SetDepth, SetBranching, SetRagged, SetValues, SetPruned) {
			return nil, nil, order.inSection(i, errors.New("your trees fix the depth, branching, values and pruning, so those cannot be set too"))
		}
		// A line that gives nothing is an error the first time round. After that it is merely used up.
		for wanted, idle := len(questions)+section.Count, 0; len(questions) < wanted; o.next++ {
			q, err := o.ask(trees[o.next%len(trees)], &section.Spec)
			switch {
			case err == nil:
				q.Marks = cmp.Or(section.Marks, q.Marks)
				questions, idle = append(questions, q), 0
			case o.next < len(trees):
				return nil, nil, err
			case idle == len(trees):
				return nil, nil, fmt.Errorf("its trees give only %d distinct questions of those kinds, and %d were asked for", len(questions), order.Count())
			default:
				idle++
			}
		}
	}
	if o.next < len(trees) {
		o.notes = append(o.notes, fmt.Sprintf("line %d and those after it were not needed for %d questions", trees[o.next].Line, len(questions)))
	}
	return bind([][]question.Question{questions}), o.notes, nil
}

var errAsked = errors.New("that question is already in the paper")

type ownPaper struct {
	rng   *rand.Rand
	turns turns
	used  map[question.Fingerprint]bool
	next  int // how many lines have had their turn
	notes []string
}

// ask makes one question on a line's tree.
func (o *ownPaper) ask(line OwnTree, spec *Spec) (question.Question, error) {
	t, err := tree.Parse(line.Text, spec.Top)
	if syntax, ok := errors.AsType[*tree.SyntaxError](err); ok {
		return question.Question{}, fmt.Errorf("line %d, %w", line.Line, syntax)
	} else if err != nil {
		return question.Question{}, fmt.Errorf("line %d: %w", line.Line, err)
	}
	kinds := spec.kinds()
	// Where no kind was named, the sort of tree picks among the default kinds, or else among all.
	for _, among := range [][]question.Kind{question.Kinds(), spec.kinds()} {
		among = slices.DeleteFunc(slices.Clone(among), func(kind question.Kind) bool {
			return kind.Traits().Material == question.Outline || kind.Traits().Material.Check(question.Problem{Tree: t, Rules: spec.Rules}) != nil
		})
		if len(spec.Kinds) == 0 && len(among) > 0 {
			kinds = among
		}
	}
	offers := map[*recipe]question.Question{}
	var recipes []*recipe
	var unsuited []error
	for _, kind := range kinds {
		err, before := spec.suits(kind), len(recipes)
		for _, form := range spec.forms(kind) {
			r := &recipe{spec: spec, kind: kind, form: form}
			var q question.Question
			if q, err = r.on(t, o.rng); err == nil && o.used[q.Fingerprint] {
				err = errAsked
			}
			if err == nil {
				offers[r], recipes = q, append(recipes, r)
			}
		}
		if len(recipes) == before {
			unsuited = append(unsuited, fmt.Errorf("line %d does not suit %s: %w", line.Line, kind.Traits().Name, err))
		}
	}
	if len(recipes) == 0 {
		return question.Question{}, errors.Join(unsuited...)
	}
	for _, note := range unsuited {
		if !slices.Contains(o.notes, note.Error()) && !errors.Is(note, errAsked) {
			o.notes = append(o.notes, note.Error())
		}
	}
	o.rng.Shuffle(len(recipes), func(i, j int) { recipes[i], recipes[j] = recipes[j], recipes[i] })
	r := slices.MinFunc(recipes, o.turns.compare)
	// A tree with a letter is there for its range.
	if i := slices.IndexFunc(recipes, func(r *recipe) bool { return r.kind.Traits().Material == question.OneUnknown }); i >= 0 {
		r = recipes[i]
	}
	o.turns.take(r)
	o.used[offers[r].Fingerprint] = true
	return offers[r], nil
}

// on makes the recipe's question on a given tree, or says why it cannot. Ties
// are the teacher's own business unless --ties was set.
func (r *recipe) on(t *tree.Tree, rng *rand.Rand) (question.Question, error) {
	spec, traits := r.spec, r.kind.Traits()
	p, err := question.Pose(r.kind, question.Problem{Tree: t, Rules: spec.Rules}, rng)
	if err == nil && traits.Material == question.Outline {
		p, err = question.OutlineOf(t.Top, p.Rules, p.Target.Branching, p.Target.Depth)
	}
	if err = cmp.Or(spec.suits(r.kind), err); err != nil {
		return question.Question{}, err
	}
	if traits.Pruning && countable(r.kind) && spec.Ties == AvoidTies && traits.Answer != question.OrderType &&
		solver.Work(t, p.Rules, solver.NoMistake).Pruned.Len() == 0 {
		return question.Question{}, errors.New("nothing in it is pruned (--ties allow would ask anyway)")
	}
	if r.difficulty = question.Rate(r.kind, p); !allows(spec.Difficulties, r.difficulty) {
		return question.Question{}, fmt.Errorf("the question would be %s", r.difficulty)
	}
	lenient := *r
	lenient.spec = &Spec{Rules: spec.Rules, Ties: AllowTies}
	const tries = 50 // claims and msq options are drawn at random
	for range tries {
		s := search{recipe: &lenient, rng: rng}
		q, ok := s.finish(p)
		if err = fmt.Errorf("no %s was found that %w", r.form, s.nearest.cause); !ok {
			continue
		}
		if spec.matchesTies(&q) {
			return q, nil
		}
		err = fmt.Errorf("it does not meet --ties %s", spec.Ties)
	}
	return question.Question{}, err
}
