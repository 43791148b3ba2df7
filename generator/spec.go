package generator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/question/kinds"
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
		ends[i], whole = value.Int()
		if err != nil || !whole {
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

// ParseSwitch reads true or false.
func ParseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("%q is neither true nor false", text)
	}
	return on, nil
}

// Ties says whether questions avoid, allow or require equal values that affect the answer.
type Ties uint8

// The policies on ties.
const (
	AvoidTies   Ties = iota // the best move is unique, and the cutoff tests α ≥ β and α > β give one answer
	AllowTies               // leaves may be equal, whatever that does to the answer
	RequireTies             // the answer depends on the cutoff test
)

func (t Ties) String() string { return [...]string{"avoid", "allow", "require"}[t] }

// Spec says which questions are wanted. The zero value is the default mix.
type Spec struct {
	Top   tree.Type
	Rules solver.Rules
	Kinds []question.Kind
	// Parts, if set, makes every question one tree with a part of each of these kinds.
	Parts        []question.Kind
	Forms        []question.Form
	Difficulties []question.Difficulty
	// Depth is in plies, Values is of each leaf, and Pruned counts leaves. A nil range leaves the generator to choose.
	Depth, Branching, Values, Pruned *Range
	Ragged                           bool // leaves lie at different depths
	Ties                             Ties
	// Game, if set, gives the trees. If it names no starting position, the generator chooses positions.
	Game *tree.Game
	// Syllabus, if set, mixes several searches, and the other settings narrow it.
	Syllabus *Syllabus

	own   ownQuestion       // if set, the teacher's question; Parts then holds the kinds of its leading parts
	usual []question.Kind   // the kinds of a syllabus's strand, which replace the default kinds
	given question.Settings // the text of each setting that was set; it is never changed in place
}

// Setting names one field of a Spec, or one of its rules. The flags, the keys of a config file and the fields of the
// web form all go by these names.
type Setting string

// The settings. Each of solver.AllRules is one too.
const (
	SetRoot       Setting = "root"
	SetBounds     Setting = "bounds"
	SetSearch     Setting = "search"
	SetSyllabus   Setting = "syllabus"
	SetGame       Setting = "game"
	SetKind       Setting = "kind"
	SetParts      Setting = "parts"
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
func RuleSettings() []Setting {
	settings := []Setting{SetRoot}
	for _, rule := range solver.AllRules() {
		settings = append(settings, Setting(rule.Name))
	}
	return settings
}

// QuestionSettings returns the settings that choose among questions.
func QuestionSettings() []Setting {
	return []Setting{
		SetSyllabus, SetKind, SetParts, SetForm, SetDifficulty,
		SetGame, SetDepth, SetBranching, SetRagged, SetValues, SetPruned, SetTies,
	}
}

// Settings returns every setting.
func Settings() []Setting { return append(RuleSettings(), QuestionSettings()...) }

// The most plies, and the largest absolute value of a leaf, that a spec may ask for.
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
	case SetKind:
		s.Kinds = kinds.All()
		if !strings.EqualFold(text, "all") {
			s.Kinds, err = parseSet(text, kinds.Parse)
		}
	case SetSyllabus:
		s.Syllabus, err = question.ParseName("a syllabus", text, syllabuses)
	case SetGame:
		var game tree.Game
		game, err = tree.ParseGame(text)
		s.Game = &game
	case SetParts:
		s.Parts, err = parseList(text, kinds.Parse)
		if len(s.Parts) > question.MaxParts {
			err = fmt.Errorf("%d parts is past the limit of %d", len(s.Parts), question.MaxParts)
		}
	case SetForm:
		s.Forms, err = parseSet(text, question.ParseForm)
	case SetDifficulty:
		s.Difficulties, err = parseSet(text, question.ParseDifficulty)
	case SetDepth:
		s.Depth, err = parseRange(text, Range{1, maxDepth})
	case SetBranching:
		s.Branching, err = parseRange(text, Range{1, tree.SetLeaves})
	case SetRagged:
		s.Ragged, err = ParseSwitch(text)
	case SetValues:
		s.Values, err = parseRange(text, Range{-maxValue, maxValue})
	case SetPruned:
		s.Pruned, err = parseRange(text, Range{0, tree.SetLeaves})
	case SetTies:
		s.Ties, err = question.ParseName("a policy on ties", text, []Ties{AvoidTies, AllowTies, RequireTies})
	default:
		err = errors.New("there is no such setting")
		for _, rule := range solver.AllRules() {
			if Setting(rule.Name) == setting {
				err = rule.Set(&s.Rules, text)
			}
		}
	}
	s.give(setting, text)
	return err
}

// give records that a setting was set, and to what text.
func (s *Spec) give(setting Setting, text string) {
	given := question.Settings{}
	maps.Copy(given, s.given)
	given[string(setting)], s.given = text, given
}

// ParseSpec reads the settings that an exam stores for a question.
func ParseSpec(settings question.Settings) (spec Spec, err error) {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if err := spec.Set(Setting(name), settings[name]); err != nil {
			return spec, fmt.Errorf("its stored setting %.40q: %w", name, err)
		}
	}
	return spec, nil
}

// Settings returns the text of each setting that was set. The caller must not change it.
func (s *Spec) Settings() question.Settings { return s.given }

// Given reports whether any of the settings was set.
func (s *Spec) Given(settings ...Setting) bool {
	return slices.ContainsFunc(settings, func(setting Setting) bool {
		_, given := s.given[string(setting)]
		return given
	})
}

func parseList[T comparable](text string, parse func(string) (T, error)) ([]T, error) {
	var list []T
	for _, name := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		item, err := parse(name)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	if len(list) == 0 {
		_, err := parse("")
		return nil, err
	}
	return list, nil
}

// parseSet is parseList without repeats.
func parseSet[T comparable](text string, parse func(string) (T, error)) ([]T, error) {
	list, err := parseList(text, parse)
	var set []T
	for _, item := range list {
		if !slices.Contains(set, item) {
			set = append(set, item)
		}
	}
	return set, err
}

// names reports whether the user asked for the kind by name. Asking for all kinds does not count as naming any.
func (s *Spec) names(kind question.Kind) bool {
	return slices.Contains(s.Kinds, kind) && len(s.Kinds) < len(kinds.All())
}

// kinds returns the kinds that were asked for, or else the default mix.
func (s *Spec) kinds() []question.Kind {
	if len(s.Kinds) > 0 {
		return s.Kinds
	}
	return s.UsualKinds()
}
