package generator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
)

// partSpec is the kind and form of one part of a question.
type partSpec struct {
	kind question.Kind
	form question.Form
	// reversed says that the part searches in the opposite direction, because an earlier part has the same kind.
	reversed bool
}

// subject is what a question asks: one kind, or a kind for each part. Its Traits combine those of the kinds.
type subject struct {
	question.Traits
	Ties     question.TieRole
	MinMoves int
	kinds    []question.Kind
	// bounded says that the subject's trees have chance nodes, which can prune because the leaves have bounds.
	bounded bool
}

func subjectOf(list ...question.Kind) *subject {
	s := &subject{
		Traits:   *list[0].Traits(),
		Ties:     list[0].Traits().Ties(),
		MinMoves: list[0].Traits().MinMoves(),
		kinds:    list,
	}
	if len(list) == 1 {
		return s
	}
	s.Name, s.Material, s.Ties = strings.Join(kinds.Names(list), "+"), question.AllKnown, question.TiesNeverMatter
	for _, kind := range list {
		traits := kind.Traits()
		s.Pruning, s.MinMoves = s.Pruning || traits.Pruning, max(s.MinMoves, traits.MinMoves())
		if traits.Ties() == question.TiesCanMatter {
			s.Ties = question.TiesCanMatter
		}
		if traits.Material == question.WithChance || traits.Material == question.FromRules {
			s.Material = traits.Material
		}
	}
	return s
}

// subjectOf returns the subject of some kinds under the spec's rules. With bounds, its trees have chance nodes if all
// the kinds allow that.
func (s *Spec) subjectOf(kinds ...question.Kind) *subject {
	about := subjectOf(kinds...)
	without := slices.ContainsFunc(kinds, func(kind question.Kind) bool { return !kind.Traits().TakesChance(s.Rules) })
	if s.Rules.Bounds.Given() && s.Game == nil && !without {
		about.Material, about.bounded = question.WithChance, true
	}
	return about
}

// subjects returns what the spec asks about: its parts, its kinds, or else the default mix.
func (s *Spec) subjects() []*subject {
	if len(s.Parts) > 0 {
		return []*subject{s.subjectOf(s.Parts...)}
	}
	var all []*subject
	for _, kind := range s.kinds() {
		all = append(all, s.subjectOf(kind))
	}
	return all
}

// forms returns the forms in which the spec allows a kind to be asked.
func (s *Spec) forms(kind question.Kind) []question.Form {
	traits := kind.Traits()
	return slices.DeleteFunc(slices.Clone(traits.Forms), func(form question.Form) bool {
		requested := len(s.Forms) > 0 && (len(s.Parts) > 0 || s.names(kind))
		others := slices.ContainsFunc(traits.Forms, func(other question.Form) bool {
			return other != form && slices.Contains(s.Forms, other)
		})
		// A max-n value is a tuple, not a number, so an mcq replaces nat, unless mcqs are unwanted or there are parts.
		tuple := s.Rules.Tuples() && traits.Answer.Control == question.RootBox && form == question.NAT
		if tuple && allows(s.Forms, question.MCQ) && len(s.Parts) == 0 {
			return true
		}
		if form == question.MCQ && len(s.Forms)+len(s.Parts) == 0 && s.favoursGuesser(kind) {
			return true
		}
		unrequested := traits.OnRequest(form) && (!requested || others)
		return unrequested || !allows(s.Forms, form)
	})
}

// favoursGuesser reports whether a guesser gets over 30% of the kind's mcqs right under the spec. A game's leaves
// cannot be rearranged to suit the options, and under a search that picks its own order few answers are likely.
func (s *Spec) favoursGuesser(kind question.Kind) bool {
	if s.Game != nil {
		return kind.Traits().Pruning
	}
	picksOrder := s.Rules.BestFirst() || s.Rules.UsesEstimates()
	return picksOrder && (kind == kinds.PrunedLeaves || kind == kinds.Statements)
}

// partSpecs returns each list of parts in which a subject is to be asked. A single kind gives one list for each wanted
// form. Several kinds give one list, in which each takes its first wanted form, or else its usual form.
func (s *Spec) partSpecs(about *subject) [][]partSpec {
	var all [][]partSpec
	if s.own != nil {
		return append(all, s.own.leading())
	} else if len(about.kinds) == 1 {
		for _, form := range s.forms(about.kinds[0]) {
			all = append(all, []partSpec{{kind: about.kinds[0], form: form}})
		}
		return all
	}
	parts := make([]partSpec, len(about.kinds))
	for i, kind := range about.kinds {
		form := slices.Concat(s.forms(kind), kind.Traits().Forms)[0]
		parts[i] = partSpec{kind, form, slices.Contains(about.kinds[:i], kind)}
	}
	return [][]partSpec{parts}
}

// suits returns why a subject cannot be asked under the spec on any tree, or nil if it can.
func (s *Spec) suits(about *subject) error {
	prunesNothing := s.Pruned != nil && s.Pruned.High == 0
	named := len(s.Parts) > 0 || s.names(about.kinds[0])
	switch {
	case len(s.Parts) > 0 && len(s.Kinds) > 0:
		return refuse(errors.New("parts name their own kinds, so kinds cannot be given as well"), SetParts, SetKind)
	case len(s.partSpecs(about)) == 0:
		return refuse(fmt.Errorf("%s has only the forms %s", about.Name, join(about.Forms)), SetForm)
	case s.Ties == RequireTies && about.Ties == question.TiesNeverMatter:
		return refuse(fmt.Errorf("the answer to %s never depends on the cutoff test", about.Name), SetTies)
	case s.Pruned != nil && !about.countable():
		return refuse(fmt.Errorf("a %s question has no fixed number of pruned leaves", about.Name), SetPruned)
	case prunesNothing && about.Pruning && s.Ties == AvoidTies:
		return refuse(fmt.Errorf("a fair %s question prunes something, unless ties are allowed", about.Name), SetPruned,
			SetTies)
	case s.Ragged && about.Material == question.Outline:
		return refuse(fmt.Errorf("%s is about uniform trees", about.Name), SetRagged)
	case about.Material == question.FromRules && s.Game == nil && !named:
		return refuse(fmt.Errorf("%s needs a game", about.Name), SetGame)
	case s.Game != nil && !about.countable() && about.Material != question.FromRules:
		return refuse(fmt.Errorf("%s needs a tree that no game gives", about.Name), SetKind, SetGame)
	}
	for _, kind := range about.kinds {
		if err := kind.Traits().Admits(s.Rules); err != nil {
			return refuse(err, SetKind)
		}
	}
	if err := about.coherent(s.Rules); err != nil {
		return refuse(err, SetParts)
	}
	return nil
}

// coherent says why the subject's parts cannot be asked of one tree, or returns nil.
func (about *subject) coherent(rules solver.Rules) error {
	for i := 0; i < len(about.kinds) && len(about.kinds) > 1; i++ {
		traits := about.kinds[i].Traits()
		earlier := len(only(about.kinds[:i], func(k question.Kind) bool { return k == about.kinds[i] }))
		switch {
		case traits.Material == question.Outline, traits.Material == question.NoTree:
			return fmt.Errorf("%s has no tree of its own, so it cannot be a part", traits.Name)
		case about.Material == question.WithChance && !traits.TakesChance(rules):
			return fmt.Errorf("%s cannot be asked of a tree with chance nodes, which another part needs", traits.Name)
		case about.Material == question.FromRules && traits.Material != question.FromRules:
			return fmt.Errorf("%s shows the tree that another part asks the student to build", traits.Name)
		case earlier == 1 && !slices.Contains(traits.Mistakes, solver.WrongDirection):
			return fmt.Errorf("%s cannot be asked twice: its answer is the same from either side", traits.Name)
		case earlier > 1:
			return fmt.Errorf("%s can be asked twice, once from each side, and no more", traits.Name)
		}
	}
	return nil
}

// countable reports whether each of the subject's trees has a fixed number of pruned leaves.
func (about *subject) countable() bool {
	return about.Material == question.Searched || about.Material == question.AllKnown || about.bounded
}

// hasValues reports whether the subject's trees have values at their leaves.
func (about *subject) hasValues() bool {
	return about.Material != question.NoTree && about.Material != question.Outline
}
