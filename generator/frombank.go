package generator

import (
	"cmp"
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Matches reports whether a question meets every setting that was given.
func (s *Spec) Matches(q *question.Question) bool {
	t := q.Tree
	switch {
	case !allows(s.Kinds, q.Kind), !allows(s.Forms, q.Form), !allows(s.Difficulties, q.Difficulty),
		s.Given(SetRoot) && t.Top != s.Top,
		s.Given(SetOrder) && q.Rules.Order != s.Rules.Order,
		s.Given(SetCutoff) && q.Rules.Cutoff != s.Rules.Cutoff,
		s.Depth != nil && !s.Depth.Has(t.Depth),
		s.Pruned != nil && (!countable(q.Kind) || !s.Pruned.Has(solver.Work(t, q.Rules, solver.NoMistake).Pruned.Len())):
		return false
	}
	ragged := false
	for _, n := range t.Nodes {
		if n.Type != tree.Leaf && s.Branching != nil && !s.Branching.Has(int(n.Children)) {
			return false
		}
		if n.Type == tree.Leaf && s.Values != nil && t.Known(n.FirstLeaf) {
			if value := t.Values[n.FirstLeaf]; value.Less(tree.Int(s.Values.Low)) || tree.Int(s.Values.High).Less(value) {
				return false
			}
		}
		ragged = ragged || n.Type == tree.Leaf && int(n.Depth) < t.Depth && q.Kind.Traits().Material != question.Outline
	}
	return (!s.Given(SetRagged) || ragged == s.Ragged) && s.matchesTies(q)
}

func (s *Spec) matchesTies(q *question.Question) bool {
	if !s.Given(SetTies) || s.Ties == AllowTies || q.Kind.Traits().Ties == question.TiesAlwaysMatter {
		return true
	}
	matter := q.Kind.Traits().Ties == question.TiesCanMatter && question.Compare(q.Key, q.Solve(solver.EqualityRule)) != question.Same
	return matter == (s.Ties == RequireTies)
}

// Sample is a seeded random choice of distinct questions from a stream, in bounded memory.
// It keeps the questions whose fingerprints scramble lowest.
type Sample struct {
	spec *Spec
	size int
	salt uint64
	kept []*question.Question
	bar  uint64 // once the sample is full, what a question must scramble below
}

// NewSample returns an empty sample of up to size questions that match the spec.
func NewSample(spec Spec, size int, seed Seed) *Sample {
	return &Sample{spec: &spec, size: size, salt: seed.Rand("sample").Uint64(), bar: 1<<64 - 1}
}

func (s *Sample) rank(q *question.Question) uint64 { return scramble(uint64(q.Fingerprint) ^ s.salt) }

// Offer shows the sample a question.
func (s *Sample) Offer(q *question.Question) {
	if s.rank(q) <= s.bar && s.spec.Matches(q) {
		if s.kept = append(s.kept, q); len(s.kept) > s.size+s.size/2+64 {
			s.Questions()
		}
	}
}

// Questions returns the sample so far, in random order.
func (s *Sample) Questions() []*question.Question {
	slices.SortStableFunc(s.kept, func(a, b *question.Question) int { return cmp.Compare(s.rank(a), s.rank(b)) })
	s.kept = slices.CompactFunc(s.kept, func(a, b *question.Question) bool { return a.Fingerprint == b.Fingerprint })
	if len(s.kept) > s.size {
		s.kept = slices.Delete(s.kept, s.size, len(s.kept))
		s.bar = s.rank(s.kept[s.size-1])
	}
	return s.kept
}

// likeness is equal for questions that can stand in the same place of matched papers.
type likeness struct {
	kind       question.Kind
	form       question.Form
	difficulty question.Difficulty
	marks      question.Marks
	rules      solver.Rules
	shape      string
	effort     Range
}

func likenessOf(q *question.Question) likeness {
	return likeness{q.Kind, q.Form, q.Difficulty, q.Marks, q.Rules, skeleton(q.Tree.Shape), effortBand(q)}
}

// PapersFrom makes the papers from stored questions, none of which is used twice.
func PapersFrom(entries question.Entries, order Order) ([]question.Paper, error) {
	if err := question.CheckSize(order.Papers, order.Count()); err != nil {
		return nil, err
	}
	// The sample is larger than the papers, to leave a choice of kinds and of questions that are alike.
	size := min(question.MaxQuestions, (400+4*order.Count())*order.Papers)
	samples := make([]*Sample, len(order.Sections))
	for i, section := range order.Sections {
		samples[i] = NewSample(section.Spec, size, order.Seed)
	}
	for entry, err := range entries {
		if err != nil {
			return nil, err
		}
		for _, sample := range samples {
			sample.Offer(&entry.Question)
		}
	}
	papers, used := make([][]question.Question, order.Papers), map[question.Fingerprint]bool{}
	for i, section := range order.Sections {
		pool := slices.DeleteFunc(samples[i].Questions(), func(q *question.Question) bool { return used[q.Fingerprint] })
		rows := deal(pool, order.Papers, section.Count)
		if len(rows) < section.Count && order.Papers == 1 {
			return nil, order.inSection(i, fmt.Errorf("%s the specification, and %d were asked for",
				question.Count(len(rows), "distinct question matches", "distinct questions match"), section.Count))
		} else if len(rows) < section.Count {
			return nil, order.inSection(i, fmt.Errorf("%d matched papers need %d questions alike in kind, form, shape and effort for each place, "+
				"and there are enough for %d of the %d places", order.Papers, order.Papers, len(rows), section.Count))
		}
		for _, row := range rows {
			for paper, q := range row {
				used[q.Fingerprint] = true
				papers[paper] = append(papers[paper], *q)
				papers[paper][len(papers[paper])-1].Marks = cmp.Or(section.Marks, q.Marks)
			}
		}
	}
	return bind(papers), nil
}

// deal returns up to count rows of questions that are alike, one for each paper,
// easiest first. Kinds and difficulties take turns, and a row in which every
// paper has the same answer comes last.
func deal(pool []*question.Question, papers, count int) [][]*question.Question {
	type group struct {
		questions []*question.Question
		dealt     int
		same      int // 1 if all have one answer
	}
	var groups []*group
	byLikeness := map[likeness]*group{}
	for _, q := range pool {
		key := likenessOf(q)
		if byLikeness[key] == nil {
			byLikeness[key] = &group{}
			groups = append(groups, byLikeness[key])
		}
		byLikeness[key].questions = append(byLikeness[key].questions, q)
	}
	for _, g := range groups {
		if first := answerOf(g.questions[0]); papers > 1 && !slices.ContainsFunc(g.questions, func(q *question.Question) bool { return answerOf(q) != first }) {
			g.same = 1
		}
	}
	var rows [][]*question.Question
	for turns := newTurns(); len(rows) < count; {
		if groups = slices.DeleteFunc(groups, func(g *group) bool { return len(g.questions) < papers }); len(groups) == 0 {
			break
		}
		g := slices.MinFunc(groups, func(a, b *group) int {
			first, second := a.questions[0], b.questions[0]
			return cmp.Or(a.same-b.same, turns.kinds[first.Kind]-turns.kinds[second.Kind],
				turns.difficulties[first.Difficulty]-turns.difficulties[second.Difficulty], a.dealt-b.dealt)
		})
		turns.kinds[g.questions[0].Kind]++
		turns.difficulties[g.questions[0].Difficulty]++
		rows, g.questions, g.dealt = append(rows, g.questions[:papers]), g.questions[papers:], g.dealt+1
	}
	slices.SortStableFunc(rows, func(a, b []*question.Question) int { return cmp.Compare(a[0].Difficulty, b[0].Difficulty) })
	return rows
}
