package generator

import (
	"cmp"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Sample is a seeded random choice of distinct questions from a stream, in bounded memory.
// It ranks questions by a salted hash of their fingerprints, and keeps the lowest.
type Sample struct {
	strands []*Spec
	size    int
	salt    uint64
	kept    []*question.Question
	// usable, if set, is a further test that a question must pass, besides matching the spec.
	usable func(*question.Question) bool
	bar    uint64 // the highest rank that can still enter the sample
}

// NewSample returns an empty sample of up to size questions that match the spec.
func NewSample(spec Spec, size int, seed Seed) *Sample {
	strands, _ := spec.Strands() // a syllabus without strands matches nothing
	return &Sample{strands: strands, size: size, salt: seed.Rand("sample").Uint64(), bar: 1<<64 - 1}
}

func (s *Sample) rank(q *question.Question) uint64 { return scramble(uint64(q.Fingerprint) ^ s.salt) }

// Offer considers a question for the sample.
func (s *Sample) Offer(q *question.Question) {
	wanted := s.rank(q) <= s.bar && matchesAny(s.strands, q)
	if wanted && (s.usable == nil || s.usable(q)) {
		s.kept = append(s.kept, q)
		if len(s.kept) > s.size+s.size/2+64 {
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

// Matches reports whether a question meets every setting that was given.
func (s *Spec) Matches(q *question.Question) bool {
	if s.Syllabus != nil {
		strands, _ := s.Strands() // a syllabus without strands matches nothing
		return matchesAny(strands, q)
	}
	if q.Tree == nil {
		plainSearch := s.Game == nil && s.Pruned == nil && s.Rules.Classic()
		wanted := allows(s.Difficulties, q.Difficulty()) && s.matchesParts(q)
		return plainSearch && wanted && s.matchesTies(q)
	}
	if s.Given(SetGame) && !s.Game.Gives(q.Tree.Shape) {
		return false
	}
	for _, rule := range solver.AllRules() {
		if s.Given(Setting(rule.Name)) && rule.Get(q.Rules) != rule.Get(s.Rules) {
			return false
		}
	}
	if s.Pruned != nil {
		if pruned, fixed := prunedIn(q.Problem); !fixed || !s.Pruned.Has(pruned) {
			return false
		}
	}
	if s.Given(SetRoot) && q.Tree.Top != s.Top || !allows(s.Difficulties, q.Difficulty()) {
		return false
	}
	return s.matchesParts(q) && s.matchesTree(q) && s.matchesTies(q)
}

func matchesAny(strands []*Spec, q *question.Question) bool {
	return slices.ContainsFunc(strands, func(strand *Spec) bool { return strand.Matches(q) })
}

func (s *Spec) matchesParts(q *question.Question) bool {
	if len(s.Parts) > 0 {
		return slices.EqualFunc(s.Parts, q.Parts, func(kind question.Kind, part question.Part) bool {
			return kind == part.Kind
		})
	}
	return !slices.ContainsFunc(q.Parts, func(part question.Part) bool {
		return !allows(s.Kinds, part.Kind) || !allows(s.usual, part.Kind) || !allows(s.Forms, part.Form)
	})
}

func (s *Spec) matchesTree(q *question.Question) bool {
	t := q.Tree.Whole() // a game's opening hides the tree that is asked about
	branching, ragged := branchingOf(t)
	if q.Target.Branching > 0 { // an outline hides subtrees of a uniform tree
		branching, ragged = Range{q.Target.Branching, q.Target.Branching}, false
	}
	outside := func(v tree.Value) bool { return v.Less(tree.Int(s.Values.Low)) || tree.Int(s.Values.High).Less(v) }
	for leaf, value := range t.Values {
		if s.Values != nil && t.Known(tree.LeafID(leaf)) && outside(value) {
			return false
		}
	}
	rightBranching := s.Branching == nil || s.Branching.Has(branching.Low) && s.Branching.Has(branching.High)
	rightDepth, rightRagged := s.Depth == nil || s.Depth.Has(t.Depth), !s.Given(SetRagged) || ragged == s.Ragged
	return rightBranching && rightDepth && rightRagged
}

// branchingOf returns the fewest and most children of a tree's inner nodes, and whether any leaf is above the bottom.
func branchingOf(t *tree.Tree) (branching Range, ragged bool) {
	branching = Range{tree.SetLeaves, 1}
	for _, n := range t.Nodes {
		if n.Type != tree.Leaf {
			branching = Range{min(branching.Low, int(n.Children)), max(branching.High, int(n.Children))}
		}
		ragged = ragged || n.Type == tree.Leaf && int(n.Depth) < t.Depth
	}
	return branching, ragged
}

func (s *Spec) matchesTies(q *question.Question) bool {
	if !s.Given(SetTies) || s.Ties == AllowTies || q.Parts[0].Kind.Traits().Ties() == question.TiesAlwaysMatter {
		return true
	}
	return dependsOnTies(q) == (s.Ties == RequireTies)
}

// dependsOnTies reports whether the answer to some part would differ under the other cutoff test.
func dependsOnTies(q *question.Question) bool {
	return slices.ContainsFunc(q.Parts, func(part question.Part) bool {
		return part.Kind.Traits().Ties() == question.TiesCanMatter &&
			question.Compare(part.Key, part.Solve(solver.EqualityRule)) != question.Same
	})
}
