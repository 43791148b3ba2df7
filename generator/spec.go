// Package generator searches for trees that suit a specification, and makes
// papers and banks of them. All its randomness comes from a seed.
package generator

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Range is the whole numbers from Low to High.
type Range struct{ Low, High int }

// Has reports whether n is in the range.
func (r Range) Has(n int) bool { return r.Low <= n && n <= r.High }

func (r Range) String() string {
	if r.Low == r.High {
		return strconv.Itoa(r.Low)
	}
	return fmt.Sprintf("%d..%d", r.Low, r.High)
}

// parseRange reads N or LO..HI, within limits.
func parseRange(text string, limits Range) (*Range, error) {
	low, high, two := strings.Cut(text, "..")
	if !two {
		high = low
	}
	var ends [2]int
	for i, end := range [...]string{low, high} {
		value, err := tree.ParseValue(strings.TrimSpace(end))
		var whole bool
		if ends[i], whole = value.Int(); err != nil || !whole {
			return nil, fmt.Errorf("%q is neither a whole number nor a range such as 2..4", text)
		}
		if !limits.Has(ends[i]) {
			return nil, fmt.Errorf("%d is past the limits, %s", ends[i], limits)
		}
	}
	if ends[0] > ends[1] {
		return nil, fmt.Errorf("%q runs backwards: write %d..%d", text, ends[1], ends[0])
	}
	return &Range{ends[0], ends[1]}, nil
}

// Ties says what equal leaves may do.
type Ties uint8

// The policies.
const (
	AvoidTies   Ties = iota // the question is fair, and the same under either cutoff test
	AllowTies               // equal leaves fall as they may
	RequireTies             // the answer depends on the cutoff test
)

func (t Ties) String() string { return [...]string{"avoid", "allow", "require"}[t] }

// Spec says which questions are wanted. The zero value is the default mix.
type Spec struct {
	Top          tree.Type
	Rules        solver.Rules
	Kinds        []question.Kind
	Forms        []question.Form
	Difficulties []question.Difficulty
	// A nil range leaves the choice to the generator.
	Depth, Branching, Values, Pruned *Range
	Ragged                           bool
	Ties                             Ties

	given []Setting
}

// Setting names one part of a Spec. The flags, the keys of a config file and the
// fields of the web form all go by these names.
type Setting string

// The settings.
const (
	SetRoot       Setting = "root"
	SetOrder      Setting = "order"
	SetCutoff     Setting = "cutoff"
	SetKind       Setting = "kind"
	SetForm       Setting = "form"
	SetDifficulty Setting = "difficulty"
	SetDepth      Setting = "depth"
	SetBranching  Setting = "branching"
	SetRagged     Setting = "ragged"
	SetValues     Setting = "values"
	SetPruned     Setting = "pruned"
	SetTies       Setting = "ties"
)

// RuleSettings returns the settings of the search itself.
func RuleSettings() []Setting { return []Setting{SetRoot, SetOrder, SetCutoff} }

// QuestionSettings returns the settings that choose among questions.
func QuestionSettings() []Setting {
	return []Setting{SetKind, SetForm, SetDifficulty, SetDepth, SetBranching, SetRagged, SetValues, SetPruned, SetTies}
}

// Settings returns every setting.
func Settings() []Setting { return append(RuleSettings(), QuestionSettings()...) }

// The limits on a specification.
const (
	maxDepth = 12
	maxValue = 1_000_000_000
)

// Set reads one setting from its text.
func (s *Spec) Set(setting Setting, text string) (err error) {
	text = strings.TrimSpace(text)
	switch setting {
	case SetRoot:
		s.Top, err = tree.ParsePlayer(text)
	case SetOrder:
		s.Rules.Order, err = solver.ParseOrder(text)
	case SetCutoff:
		s.Rules.Cutoff, err = solver.ParseCutoff(text)
	case SetKind:
		if s.Kinds = question.Kinds(); !strings.EqualFold(text, "all") {
			s.Kinds, err = parseList(text, question.ParseKind)
		}
	case SetForm:
		s.Forms, err = parseList(text, question.ParseForm)
	case SetDifficulty:
		s.Difficulties, err = parseList(text, question.ParseDifficulty)
	case SetDepth:
		s.Depth, err = parseRange(text, Range{1, maxDepth})
	case SetBranching:
		s.Branching, err = parseRange(text, Range{1, tree.SetLeaves})
	case SetRagged:
		if s.Ragged, err = strconv.ParseBool(text); err != nil {
			err = fmt.Errorf("%q is neither true nor false", text)
		}
	case SetValues:
		s.Values, err = parseRange(text, Range{-maxValue, maxValue})
	case SetPruned:
		s.Pruned, err = parseRange(text, Range{0, tree.SetLeaves})
	case SetTies:
		s.Ties, err = question.ParseName("a policy on ties", text, []Ties{AvoidTies, AllowTies, RequireTies})
	default:
		err = errors.New("there is no such setting")
	}
	s.given = append(slices.Clip(s.given), setting)
	return err
}

// Given reports whether any of the settings was set.
func (s *Spec) Given(settings ...Setting) bool {
	return slices.ContainsFunc(s.given, func(setting Setting) bool { return slices.Contains(settings, setting) })
}

func parseList[T comparable](text string, parse func(string) (T, error)) ([]T, error) {
	var list []T
	for _, name := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		item, err := parse(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	if len(list) == 0 {
		_, err := parse("")
		return nil, err
	}
	return list, nil
}

// allows reports whether a list that may be empty, for "any", has the item.
func allows[T comparable](list []T, item T) bool {
	return len(list) == 0 || slices.Contains(list, item)
}

// kinds returns the kinds that were asked for, or else the default mix.
func (s *Spec) kinds() []question.Kind {
	if len(s.Kinds) > 0 {
		return s.Kinds
	}
	return question.DefaultKinds()
}

// forms returns the kind's forms that are wanted.
func (s *Spec) forms(kind question.Kind) []question.Form {
	return slices.DeleteFunc(slices.Clone(kind.Traits().Forms), func(form question.Form) bool { return !allows(s.Forms, form) })
}

// shapeFlags spells the settings that bear on a tree's shape, for messages.
func (s *Spec) shapeFlags() string {
	var flags []string
	if s.Depth != nil {
		flags = append(flags, "--depth "+s.Depth.String())
	}
	if s.Branching != nil {
		flags = append(flags, "--branching "+s.Branching.String())
	}
	if s.Ragged {
		flags = append(flags, "--ragged")
	}
	if len(flags) == 0 {
		return "the default shapes"
	}
	return strings.Join(flags, " ")
}

// valuesFor returns the range to draw a tree's leaves from.
func (s *Spec) valuesFor(leaves int) Range {
	if s.Values != nil {
		return *s.Values
	}
	reach := 20
	if leaves > 2*reach {
		reach = (leaves*3/4 + 9) / 10 * 10
	}
	return Range{-reach, reach}
}
