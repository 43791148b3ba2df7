package generator

import (
	"errors"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
	"gametree/tree/notation"
)

// ErrOwnQuestion refuses to make another question like one that only its teacher can write.
var ErrOwnQuestion = errors.New("it is the teacher's own question, so gametree cannot make another like it")

// Authored reports whether a question's parts hold something of the teacher's that no Spec can ask for: a prompt,
// options, a solution, lines to write on, or trees and rules that differ from part to part.
func Authored(q *question.Question) bool {
	for i := range q.Parts {
		part := &q.Parts[i]
		repeated := slices.Contains(kindsOf(q)[:i], part.Kind)
		worded := part.Wording.Own || part.HasWordedOptions()
		annotated := part.Solution != "" || part.Lines > 0
		apart := len(q.Parts) > 1 && hasOwnProblem(q, part, repeated)
		if worded || annotated || apart {
			return true
		}
	}
	return false
}

// hasOwnProblem reports whether a part's tree or rules differ from what the setting "parts" would give it. repeated
// says that an earlier part has the same kind, in which case that setting reverses the direction.
func hasOwnProblem(q *question.Question, part *question.Part, repeated bool) bool {
	usual := q.Rules
	if repeated {
		usual.Order = usual.Order.Reversed()
	}
	otherTree := part.Tree == nil || hasOwnTree(q, part) || part.Tree.Top != q.Tree.Top
	return otherTree || part.Rules != usual
}

// hasOwnTree reports whether a part is about another tree than its question. A part that only puts unknowns in the
// question's tree, or lets the other player move first, is not.
func hasOwnTree(q *question.Question, part *question.Part) bool {
	switch {
	case part.Tree == nil, part.Tree == q.Tree:
		return false
	case q.Tree == nil, len(part.Tree.Leaves) != len(q.Tree.Leaves):
		return true
	}
	filled := part.Tree
	for _, leaf := range filled.Letters() {
		if q.Tree.Known(leaf) && !q.Own {
			filled = filled.With(leaf, q.Tree.Values[leaf])
		}
	}
	return filled.String() != q.Tree.String()
}

// keptAsItIs reports whether a question is the teacher's own, with words or figures that may fit no other tree.
func keptAsItIs(q *question.Question) bool {
	hasSetting := q.Text != "" || len(q.Figures) > 0
	return q.Own && (hasSetting || Authored(q))
}

// SectionOf returns the section that asks a question again, part for part. It has the question's tree only if that is
// the teacher's own.
func SectionOf(q *question.Question) (Section, error) {
	spec, err := specOf(q)
	section := Section{Spec: spec, Count: 1, Setting: q.Setting}
	if q.Own && q.Tree != nil {
		section.Trees = spelled(q.Tree)
	}
	for i := range q.Parts {
		section.Parts = append(section.Parts, ownPartOf(q, &q.Parts[i]))
	}
	return section, err
}

func spelled(t *tree.Tree) *OwnTrees {
	if t.IsOpening() {
		t = t.Whole()
	}
	return &OwnTrees{Sources: []notation.Source{{Line: 1, Text: t.String()}}}
}

func ownPartOf(q *question.Question, part *question.Part) OwnPart {
	o := OwnPart{
		Form: new(part.Form), Marks: part.Marks, Solution: part.Solution, Lines: part.Lines, Rubric: part.Rubric,
		Rules: question.Settings{},
	}
	if part.Solved() {
		o.Kind = part.Kind
	}
	if part.Kind == question.Own || len(part.Key) > 0 && slices.ContainsFunc(part.Options, isUnread) {
		o.Key = part.Key[0].String()
	}
	if part.Wording.Own || !part.Solved() {
		o.Prompt = part.Wording.Text
	}
	for i := 0; part.HasWordedOptions() && i < len(part.Options); i++ {
		o.Options = append(o.Options, part.Options[i].String())
	}
	if hasOwnTree(q, part) {
		o.Tree = spelled(part.Tree)
	}
	if part.Tree != nil && (q.Tree == nil || part.Tree.Top != q.Tree.Top) {
		o.Rules[string(SetRoot)] = part.Tree.Top.String()
	}
	for _, rule := range solver.AllRules() {
		if text := rule.Get(part.Rules); text != rule.Get(q.Rules) {
			o.Rules[rule.Name] = text
		}
	}
	onOwnTree := q.Own || o.Tree != nil
	chosen := onOwnTree || part.Wording.Own || part.Target.Leaf == solver.NothingPruned
	if hasTarget(part.Kind) && chosen {
		o.Target = part.Kind.Traits().Target.Spell(part.Problem)
	}
	return o
}
