package generator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree/notation"
)

var (
	// searchSettings choose the search, and may contradict a kind, a tree or a syllabus.
	searchSettings = []Setting{SetSearch, SetBounds, "window", "returns"}
	// treeSettings are the settings that a teacher's own tree makes needless.
	treeSettings = []Setting{
		SetKind, SetParts, SetForm, SetDifficulty, SetGame, SetDepth, SetBranching, SetRagged, SetValues, SetPruned, SetTies,
	}
)

// Replacing returns the section that makes a question to take an old one's place, with the given changes, and on the
// teacher's tree if own is set. The section inherits the old question's spec, rules and kind. An inherited setting is
// dropped only if it contradicts a change, and the notes name each one that is.
func Replacing(old *question.Question, changes Spec, own *OwnTrees) (section Section, notes []string, err error) {
	unchanged := own == nil && len(changes.given) == 0
	switch {
	case unchanged && keptAsItIs(old):
		return section, nil, refuse(ErrOwnQuestion, SetKind)
	case unchanged:
		return Section{Count: 1, Like: old, Setting: old.Setting}, nil, nil
	case Authored(old) && !changes.Given(SetKind, SetParts, SetSyllabus):
		return reasking(old, changes, own)
	}
	section = Section{Count: 1, Marks: old.Marks(), Trees: own, Near: old, Setting: old.Setting}
	if Authored(old) || keptAsItIs(old) {
		section.Setting.Text, section.Setting.Figures = "", nil
		notes = append(notes, "your words for the old question are dropped")
	}
	inherited := inheritedFrom(old)
	var decided []Setting
	switch {
	case own != nil:
		decided = treeSettings
	case changes.Syllabus != nil:
		decided = append([]Setting{SetKind, SetParts, SetGame}, searchSettings...)
	case changes.Game != nil:
		decided = []Setting{SetDepth, SetPruned}
	}
	maps.DeleteFunc(inherited, func(name, _ string) bool {
		return changes.Given(Setting(name)) || slices.Contains(decided, Setting(name))
	})
	for {
		all := maps.Clone(inherited)
		maps.Copy(all, changes.given)
		section.Spec, err = ParseSpec(all)
		if err != nil {
			return section, nil, err
		}
		suspects := section.contradiction()
		i := slices.IndexFunc(suspects, func(setting Setting) bool { return inherited[string(setting)] != "" })
		if i < 0 {
			return section, notes, nil
		}
		name := string(suspects[i])
		notes = append(notes, fmt.Sprintf("its setting %s = %s does not go with the change, and is dropped",
			name, inherited[name]))
		delete(inherited, name)
	}
}

// reasking returns the section that asks a teacher's own question again, under other settings or of another tree.
func reasking(old *question.Question, changes Spec, own *OwnTrees) (Section, []string, error) {
	section, err := SectionOf(old)
	if own != nil {
		section.Trees = own
	}
	for i := range section.Parts {
		if part := &section.Parts[i]; part.Kind != nil { // the teacher's key was for the old tree and rules
			part.Key = ""
		}
	}
	for name, text := range changes.given {
		err = errors.Join(err, section.Spec.Set(Setting(name), text))
	}
	if changes.Given(SetForm) || section.Trees != nil && changes.Given(treeSettings...) {
		err = refuse(ErrOwnQuestion, SetKind)
	}
	return section, []string{"your words are kept, so check that they still fit"}, err
}

// SettingsLike returns the settings under which a section with a question's parts gets trees like the question's.
func SettingsLike(q *question.Question) question.Settings {
	if q.Tree == nil {
		return question.Settings{}
	}
	settings := inheritedFrom(q)
	for _, setting := range []Setting{SetKind, SetParts, SetForm} {
		delete(settings, string(setting))
	}
	if !q.Own && !Authored(q) {
		settings[string(SetDifficulty)] = q.Difficulty().String()
	}
	return settings
}

// inheritedFrom returns the settings that a question's replacement starts from: its stored spec, or its tree's depth
// and branching if it stores none, overridden by the question's actual rules, kind, root and game.
func inheritedFrom(q *question.Question) question.Settings {
	settings := question.Settings{}
	if Authored(q) && q.Tree == nil {
		return settings
	}
	maps.Copy(settings, q.Spec)
	drawn := q.Tree != nil && q.Target.Branching == 0
	if describable := drawn && !q.Tree.HasPositions() && q.Tree.Depth <= maxDepth; describable && q.Spec == nil {
		branching, ragged := branchingOf(q.Tree)
		settings[string(SetDepth)], settings[string(SetBranching)] = fmt.Sprint(q.Tree.Depth), branching.String()
		if ragged {
			settings[string(SetRagged)] = "true"
		}
	}
	for _, setting := range []Setting{SetSyllabus, SetKind, SetParts} {
		delete(settings, string(setting))
	}
	for _, rule := range solver.AllRules() {
		if text := rule.Get(q.Rules); text != "" {
			settings[rule.Name] = text
		}
	}
	first := &q.Parts[0]
	if Authored(q) {
		return settings
	}
	if len(q.Parts) > 1 {
		settings[string(SetParts)] = strings.Join(kinds.Names(kindsOf(q)), ",")
	} else {
		settings[string(SetKind)] = q.KindName()
	}
	if len(q.Parts) == 1 && first.Kind.Traits().OnRequest(first.Form) {
		settings[string(SetForm)] = first.Form.String()
	}
	if q.Tree == nil {
		return settings
	}
	settings[string(SetRoot)] = q.Tree.Top.String()
	if game := q.Tree.SameGame(); game != nil && settings[string(SetGame)] == "" {
		settings[string(SetGame)] = game.String()
	}
	return settings
}

// contradiction returns the settings that may keep the section from being made, the likeliest first, or nil if the
// settings agree. It checks shapes alone, and draws no question.
func (s *Section) contradiction() []Setting {
	if s.Trees != nil {
		reading, err := s.Trees.Sources[0].Read(notation.Options{Top: s.Spec.Top})
		if err == nil && s.Spec.Rules.Suits(reading.Tree) != nil {
			return searchSettings
		}
	}
	bySubject, err := s.Spec.recipes(drawable)
	if err == nil && s.Spec.Syllabus == nil {
		err = whyNone(slices.Concat(bySubject...))
	}
	if err == nil {
		return nil
	}
	refusal := specErrorIn(err)
	if slices.Contains(refusal.Settings, SetPruned) { // drop the pruned count first: the shape matters more
		return append([]Setting{SetPruned}, refusal.Settings...)
	}
	return slices.Concat(refusal.Settings, []Setting{SetKind, SetParts}, searchSettings)
}
