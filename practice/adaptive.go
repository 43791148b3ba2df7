package practice

import (
	"math/rand/v2"
	"slices"

	"gametree/generator"
	"gametree/grader"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
)

// adaptivePicker chooses questions from the student's past attempts. It has no other memory, so it continues from one
// day to the next.
type adaptivePicker struct {
	spec     generator.Spec
	rng      *rand.Rand
	skills   []*skill
	exposing map[solver.Mistake][]*skill    // the skills whose answers each mistake can change
	mixes    map[drawRequest]*generator.Mix // a cache; nil for a request that the spec rules out
}

// skill is one kind of question within one strand: a spec for one of the sets of rules that the syllabus covers.
type skill struct {
	strand *generator.Spec
	kind   question.Kind
	share  float64 // its weight before any misses; 0 if the skill is only there to expose a mistake
}

// drawRequest describes one question for the adaptive picker to draw.
type drawRequest struct {
	*skill
	difficulty question.Difficulty
	ties       generator.Ties
}

func newAdaptivePicker(spec generator.Spec, rng *rand.Rand) (Picker, error) {
	strands, err := spec.Strands()
	p := adaptivePicker{spec, rng, nil, map[solver.Mistake][]*skill{}, map[drawRequest]*generator.Mix{}}
	for _, strand := range strands {
		list := strand.UsualKinds()
		for _, kind := range list {
			p.add(&skill{strand, kind, 1 / float64(len(list))})
		}
		// Asking for every node's value is the best test of whether a student mistakes a bound for a value.
		if spec.Syllabus == nil && !slices.Contains(list, kinds.AllNodeValues) {
			p.add(&skill{strand, kinds.AllNodeValues, 0})
		}
	}
	return p.next, err
}

func (p *adaptivePicker) add(s *skill) {
	p.skills = append(p.skills, s)
	sample := &tree.Tree{Shape: &tree.Shape{HasChance: s.strand.Rules.Bounds.Given()}} // only chance trees have bounds
	for _, m := range s.kind.Traits().MistakesIn(question.Problem{Tree: sample, Rules: s.strand.Rules}) {
		if s.share > 0 || m == solver.BoundAsValue {
			p.exposing[m] = append(p.exposing[m], s)
		}
	}
}

// next usually asks a question that exposes a recent habit (a mistake that the student keeps making), if there is one.
// Otherwise it asks at the student's Level, favouring weak skills. Now and then it tests for a random mistake, since
// ordinary questions seldom expose some mistakes.
func (p *adaptivePicker) next(past []Attempt) (question.Question, error) {
	const focus, probing = 0.75, 0.25
	level := Level(past)
	mistakes, chance, hardest := recentHabits(past), focus, question.Hard
	if len(mistakes) == 0 && len(past) > 0 {
		mistakes = slices.DeleteFunc(solver.AllMistakes(), func(m solver.Mistake) bool { return p.exposing[m] == nil })
		chance, hardest = probing, level
	}
	if len(mistakes) > 0 {
		if m := mistakes[p.rng.IntN(len(mistakes))]; p.rng.Float64() < chance {
			if q, ok := p.drawExposing(m, level, hardest); ok {
				return q, nil
			}
		}
	}
	weights := make([]float64, len(p.skills))
	for i, s := range p.skills {
		weights[i] = s.weight(past)
	}
	for i := p.weightedIndex(weights); i >= 0; i = p.weightedIndex(weights) {
		for _, difficulty := range nearestDifficulties[level] {
			if q, ok := p.draw(drawRequest{skill: p.skills[i], difficulty: difficulty}); ok {
				return q, nil
			}
		}
		weights[i] = 0
	}
	return Draw(p.spec, p.rng) // no skill gave a question, so let the generator say why
}

// nearestDifficulties is, for each level, the order in which to try difficulties, since a spec may not offer all three.
var nearestDifficulties = [...][]question.Difficulty{
	question.Easy:   {question.Easy, question.Medium, question.Hard},
	question.Medium: {question.Medium, question.Easy, question.Hard},
	question.Hard:   {question.Hard, question.Medium, question.Easy},
}

func (p *adaptivePicker) draw(r drawRequest) (question.Question, bool) {
	if _, tried := p.mixes[r]; !tried {
		spec := *r.strand
		spec.Kinds, spec.Difficulties, spec.Ties = []question.Kind{r.kind}, []question.Difficulty{r.difficulty}, r.ties
		p.mixes[r], _ = generator.NewMix(spec, generator.ForScreen)
	}
	if p.mixes[r] == nil {
		return question.Question{}, false
	}
	q, err := p.mixes[r].Draw(p.rng)
	return q, err == nil
}

// drawExposing looks for a question that a student who makes mistake m gets wrong, or reports false. It tries each
// difficulty from level up to hardest, since the mistake may need a deeper tree.
func (p *adaptivePicker) drawExposing(m solver.Mistake, level, hardest question.Difficulty) (question.Question, bool) {
	const tries = 40
	skills, r := p.exposing[m], drawRequest{}
	if m == solver.EqualityRule {
		r.ties = generator.RequireTies
	}
	for r.difficulty = level; r.difficulty <= hardest && len(skills) > 0; r.difficulty++ {
		for range tries {
			r.skill = skills[p.rng.IntN(len(skills))]
			if q, ok := p.draw(r); ok && q.Parts[0].Exposes(m) {
				return q, true
			}
		}
	}
	return question.Question{}, false
}

// weightedIndex returns an index with a chance in proportion to its weight, or -1 if all are 0.
func (p *adaptivePicker) weightedIndex(weights []float64) int {
	chosen, total := -1, 0.0
	for i, weight := range weights {
		total += weight
		if p.rng.Float64()*total < weight {
			chosen = i
		}
	}
	return chosen
}

// weight returns the skill's relative chance of being asked next, which rises with misses in its last six attempts.
func (s *skill) weight(past []Attempt) float64 {
	const memory = 6
	name, rules := nameOf(s.kind), unusualRules(s.strand.Rules, s.strand.Game)
	seen, missed := 0.0, 0.0
	for i := len(past) - 1; i >= 0 && seen < memory; i-- {
		if past[i].Kind == name && past[i].Rules == rules {
			seen++
			if past[i].Status != grader.Correct {
				missed++
			}
		}
	}
	if s.share == 0 { // such a skill is asked only while the student keeps missing it
		return 2 * missed / (seen + 1)
	}
	return s.share * (1 + 10*(missed+0.5)/(seen+1))
}

// recentHabits returns the habits that caused any of the last ten attempts, once for each attempt.
func recentHabits(past []Attempt) (habits []solver.Mistake) {
	const memory = 10
	for _, a := range latest(past, memory) {
		if a.isHabit() {
			habits = append(habits, a.Cause.Mistake())
		}
	}
	return habits
}

// Level returns the difficulty that a student has reached, starting from Easy. Three unaided right answers in a row, at
// that level or above, raise it by one. Three misses in a row, at that level or below, lower it by one.
func Level(past []Attempt) question.Difficulty {
	const run = 3
	level, streak := question.Easy, 0
	for _, a := range past {
		difficulty, _ := question.ParseDifficulty(a.Difficulty) // one that only a later release knows is read as easy
		if a.unaided() && difficulty >= level {
			streak = max(streak, 0) + 1
		} else if a.Status.Missed() && difficulty <= level {
			streak = min(streak, 0) - 1
		}
		if streak >= run && level < question.Hard {
			level, streak = level+1, 0
		} else if streak <= -run && level > question.Easy {
			level, streak = level-1, 0
		}
	}
	return level
}
