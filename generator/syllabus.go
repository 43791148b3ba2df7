package generator

import (
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/kinds"
)

// Syllabus is a named mix of the kinds and searches that one sort of course asks, such as GATE's.
type Syllabus struct {
	Name  string
	Short string // for a narrow menu
	Title string
	// strands are the specs that the syllabus mixes, each written as settings such as "search=sss kind=pruned-leaves".
	strands []string
}

const (
	gateStrand = "form=mcq,msq,nat " +
		"kind=root-value,best-move,pruned-leaves,pruned-count,unknown-range,statements,theory"
	courseStrand    = "kind=node-values,best-move,line-of-play,pruned-leaves,evaluated-leaves,trace,node-window,reorder"
	basicsStrand    = "kind=node-values,best-move,pruned-leaves,evaluated-leaves"
	strategyStrand  = "kind=strategies,best-strategy,pruned-leaves,evaluated-leaves"
	expectingStrand = "kind=expectimax"
	orderingStrand  = "kind=evaluated-leaves,best-order,best-case,line-of-play"
	star1Strand     = "bounds=-10..10"
	failHardStrand  = "returns=bound kind=trace,node-window"
)

var syllabuses = []*Syllabus{
	{"gate", "GATE", "GATE's own pattern: options and numbers only, with theory", []string{gateStrand}},
	{"alphabeta", "Alpha-beta in full", "Traces, windows, lines of play and move ordering", []string{courseStrand}},
	{"iitm", "IIT Madras", "Strategies and SSS*, as at IIT Madras", []string{strategyStrand, "search=sss"}},
	{
		"berkeley", "Berkeley", "Chance nodes with and without bounds, and max-n, as at Berkeley",
		[]string{basicsStrand + ",unknown-range", expectingStrand, star1Strand, "search=maxn"},
	},
	{"mit", "MIT", "Best order and progressive deepening, as at MIT", []string{orderingStrand, "search=deepening"}},
	{"textbook", "Textbook", "Fail-soft, fail-hard and negamax", []string{basicsStrand, failHardStrand, "search=negamax"}},
	{"games", "Games", "Nim, Grundy's game and tic-tac-toe", []string{"game=nim", "game=grundy", "game=tictactoe"}},
	{"all", "Everything", "Every search, and games", []string{
		courseStrand, strategyStrand, expectingStrand, star1Strand, failHardStrand, "search=negamax", "search=sss",
		"search=deepening", "search=maxn", "game=nim", "game=tictactoe",
	}},
}

// Syllabuses returns every syllabus.
func Syllabuses() []*Syllabus { return slices.Clone(syllabuses) }

func (s *Syllabus) String() string { return s.Name }

// Strands returns a spec for each strand of the syllabus, or the spec itself if it has no syllabus. The user's
// settings override a strand's, and drop the strands that have another search, game or kinds.
func (s *Spec) Strands() ([]*Spec, error) {
	if s.Syllabus == nil {
		return []*Spec{s}, nil
	}
	var all []*Spec
	for _, settings := range s.Syllabus.strands {
		if strand, ok := s.strand(settings); ok {
			all = append(all, strand)
		}
	}
	if len(all) == 0 {
		cause := fmt.Errorf("the syllabus %s has no such questions (%s)", s.Syllabus, s.Syllabus.Title)
		return nil, refuse(cause, SetSyllabus)
	}
	return all, nil
}

func (s *Spec) strand(settings string) (*Spec, bool) {
	var own Spec
	strand := *s
	strand.Syllabus = nil
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		_ = own.Set(Setting(name), value) // a test reads every syllabus
		if !s.Given(Setting(name)) && Setting(name) != SetKind {
			_ = strand.Set(Setting(name), value)
		}
	}
	otherGame := s.Game != nil && (own.Game == nil || own.Game.Name != s.Game.Name)
	if s.Given(SetSearch) && own.Rules.Search != s.Rules.Search || otherGame {
		return nil, false
	}
	if len(s.Parts) == 0 {
		strand.usual = only(own.kinds(), func(k question.Kind) bool { return allows(s.Kinds, k) })
		strand.Kinds = nil
	}
	for _, setting := range []Setting{SetSearch, SetBounds, SetGame} { // a bank's questions must match these too
		strand.give(setting, strand.given[string(setting)])
	}
	return &strand, len(s.Parts)+len(strand.usual) > 0
}

// UsualKinds returns the kinds to ask if the spec names none. They depend on its strand, rules and game.
func (s *Spec) UsualKinds() []question.Kind {
	mix := profileOf(s.Rules).kinds
	switch {
	case s.usual != nil:
		mix = s.usual
	case s.ownPosition():
		mix = positionKinds
	case s.Game != nil && (s.Rules.Textbook() || mix == nil):
		mix = gameKinds
	case mix == nil:
		mix = kinds.Default()
	}
	return only(mix, func(kind question.Kind) bool { return kind.Traits().Admits(s.Rules) == nil })
}
