package generator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
)

// SpecError says why a request cannot be met. It names settings and no flags, so that any user interface can show it.
type SpecError struct {
	Cause error
	// Settings are the settings to change, where that is known.
	Settings []Setting

	tooFew bool // such questions exist, but not enough of them
	stage  stage
	reach  int // at the stage atCount, the most leaves that can be pruned
}

func (r *SpecError) Error() string { return r.Cause.Error() }
func (r *SpecError) Unwrap() error { return r.Cause }

// stage is a step on the way from a spec to a question. Of several errors, the one at the latest stage came nearest
// to what the user wanted, and is the one to report.
type stage uint8

const (
	atKind stage = iota
	atDepth
	atGame
	atShape
	atCount
	atPruning
	atBestMove
	atRules
	atPose
	atDifficulty
	atTies
	atOptions
)

func refuse(cause error, settings ...Setting) error { return refuseAt(atKind, cause, settings...) }

func refuseAt(at stage, cause error, settings ...Setting) error {
	return &SpecError{Cause: cause, Settings: settings, stage: at}
}

// specErrorIn returns the SpecError that an error wraps, or else an empty one.
func specErrorIn(err error) *SpecError {
	refusal, _ := errors.AsType[*SpecError](err)
	return cmp.Or(refusal, &SpecError{})
}

// shortage returns the SpecError for a request for more distinct questions than exist.
func shortage(cause error, settings ...Setting) error {
	return &SpecError{Cause: cause, Settings: settings, tooFew: true}
}

// IsShortage reports whether a request was refused for want of enough distinct questions.
func IsShortage(err error) bool { return specErrorIn(err).tooFew }

// ShortageError says that a specification has too few distinct questions.
type ShortageError struct{ Found, Wanted int }

func (e *ShortageError) Error() string {
	return fmt.Sprintf("only %s could be found, and %d were asked for",
		question.Count(e.Found, "distinct question", "distinct questions"), e.Wanted)
}

// tooFew returns a shortage error that names the settings to change so that the spec has more questions.
func (s *Spec) tooFew(cause error) error {
	every := func(m question.Material) bool {
		return !slices.ContainsFunc(s.subjects(), func(about *subject) bool { return about.Material != m })
	}
	switch {
	case s.Game != nil, every(question.FromRules):
		return shortage(cause, SetGame, SetKind)
	case every(question.Outline):
		return shortage(cause, SetDepth, SetBranching)
	}
	return shortage(cause, SetValues, SetDepth, SetBranching)
}

// describe returns a phrase for those of the settings that the spec sets, as in "depth 3 and branching 4", and a list
// of the settings in the phrase. If the spec sets none, the phrase is "the default shapes".
func (s *Spec) describe(settings ...Setting) (string, []Setting) {
	ranges := map[Setting]*Range{SetDepth: s.Depth, SetBranching: s.Branching, SetValues: s.Values, SetPruned: s.Pruned}
	var words []string
	var given []Setting
	for _, setting := range settings {
		switch within := ranges[setting]; {
		case setting == SetRagged && s.Ragged:
			words = append(words, "ragged trees")
		case setting == SetPruned && within != nil:
			words = append(words, within.String()+" leaves pruned")
		case within != nil:
			words = append(words, string(setting)+" "+within.String())
		default:
			continue
		}
		given = append(given, setting)
	}
	return cmp.Or(strings.Join(words, " and "), "the default shapes"), given
}

var shapeSettings = []Setting{SetDepth, SetBranching, SetRagged}

// refuseShape returns a SpecError that blames whichever of depth, branching and ragged the spec sets.
func (s *Spec) refuseShape(cause error) error {
	words, given := s.describe(shapeSettings...)
	return refuseAt(atShape, fmt.Errorf("with %s, %w", words, cause), given...)
}
