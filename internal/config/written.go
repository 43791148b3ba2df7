package config

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gametree/generator"
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Written is one question as a teacher writes it: the text of each key of a [[section]]. Blank text is a key that is
// not given. The desk's form for a question has these fields.
type Written struct {
	Title    string            `json:"title,omitempty" toml:"title,omitempty"`
	Scheme   string            `json:"scheme,omitempty" toml:"scheme,omitempty"`
	Text     string            `json:"text,omitempty" toml:"text,omitempty"`
	Figures  []string          `json:"figures,omitempty" toml:"figures,omitempty"`
	Tree     string            `json:"tree,omitempty" toml:"tree,omitempty"`
	Settings question.Settings `json:"settings,omitempty" toml:"-"`
	Parts    []WrittenPart     `json:"parts" toml:"-"`
}

// WrittenPart is the text of each key of a [[section.part]].
type WrittenPart struct {
	Kind     string              `json:"kind,omitempty" toml:"kind,omitempty"` // blank unless the solver answers
	Form     string              `json:"form,omitempty" toml:"form,omitempty"`
	Target   string              `json:"target,omitempty" toml:"target,omitempty"`
	Tree     string              `json:"tree,omitempty" toml:"tree,omitempty"`
	Rules    question.Settings   `json:"rules,omitempty" toml:"-"` // where they differ from the question's
	Prompt   string              `json:"prompt,omitempty" toml:"prompt,omitempty"`
	Usual    string              `json:"usual,omitempty" toml:"-"` // the standard prompt, if Prompt is blank
	Options  []string            `json:"options,omitempty" toml:"options,omitempty"`
	Key      string              `json:"key,omitempty" toml:"key,omitempty"`
	Marks    Numeral             `json:"marks,omitempty" toml:"marks,omitempty"`
	Lines    Numeral             `json:"lines,omitempty" toml:"lines,omitempty"`
	Solution string              `json:"solution,omitempty" toml:"solution,omitempty"`
	Rubric   []WrittenRubricItem `json:"rubric,omitempty" toml:"rubric,omitempty"`
}

// Numeral is text that should be a number. It is written to TOML without quotes if it is a valid number.
type Numeral string

// WrittenRubricItem is one pair of a part's rubric.
type WrittenRubricItem struct {
	Text  string `json:"text"`
	Marks string `json:"marks"`
}

// RulesOf returns the settings of a problem's rules that are not at their defaults.
func RulesOf(p question.Problem) question.Settings {
	settings := question.Settings(maps.Collect(p.Rules.Unusual()))
	if p.Tree != nil && p.Tree.Top != tree.Max {
		settings[string(generator.SetRoot)] = p.Tree.Top.String()
	}
	return settings
}

// WrittenOf returns what a teacher would write to get a question again, with the same tree and options.
func WrittenOf(q *question.Question) Written {
	fixed := *q
	fixed.Own = true
	w := writtenOnFreshTree(&fixed)
	w.Settings = RulesOf(q.Problem)
	for i := range q.Parts {
		w.Parts[i].Options = nil
		for _, option := range q.Parts[i].Options {
			w.Parts[i].Options = append(w.Parts[i].Options, option.Display())
		}
	}
	if q.Target.Branching > 0 { // a best-case question's tree is too large to write out, so give its size
		w.Tree = ""
		w.Settings[string(generator.SetBranching)] = strconv.Itoa(q.Target.Branching)
		w.Settings[string(generator.SetDepth)] = strconv.Itoa(q.Target.Depth)
	}
	return w
}

// writtenOnFreshTree returns what a teacher would write to get a question like q. It has q's tree only if that is the
// teacher's own.
func writtenOnFreshTree(q *question.Question) Written {
	section, _ := generator.SectionOf(q) // only the spec can be at fault, and that is not used
	w := Written{Title: q.Title, Text: q.Text, Tree: firstTree(section.Trees), Settings: generator.SettingsLike(q)}
	if q.Scheme != nil {
		w.Scheme = q.Scheme.String()
	}
	for _, figure := range q.Figures {
		w.Figures = append(w.Figures, figure.String())
	}
	for i := range section.Parts {
		w.Parts = append(w.Parts, writtenPartOf(&section.Parts[i], &q.Parts[i]))
	}
	return w
}

func firstTree(trees *generator.OwnTrees) string {
	if trees == nil {
		return ""
	}
	return trees.Sources[0].Text
}

func writtenPartOf(own *generator.OwnPart, part *question.Part) WrittenPart {
	w := WrittenPart{
		Form: own.Form.String(), Target: own.Target, Tree: firstTree(own.Tree), Rules: own.Rules, Prompt: own.Prompt,
		Options: own.Options, Key: own.Key, Marks: Numeral(own.Marks.String()), Solution: own.Solution,
	}
	if own.Kind != nil {
		w.Kind = own.Kind.Traits().Name
	}
	if own.Prompt == "" {
		w.Usual = part.Wording.Text
	}
	if own.Lines > 0 {
		w.Lines = Numeral(strconv.Itoa(own.Lines))
	}
	for _, rule := range solver.AllRules() {
		if text, given := w.Rules[rule.Name]; given && text == "" && len(rule.Choices) > 0 {
			w.Rules[rule.Name] = rule.Choices[0]
		}
	}
	for _, item := range own.Rubric {
		w.Rubric = append(w.Rubric, WrittenRubricItem{item.Text, item.Marks.String()})
	}
	return w
}

// Section reads the question just as a config file's section is read.
func (w *Written) Section() (generator.Section, error) {
	var file bytes.Buffer
	w.write(&file)
	exam, err := reader{form: true}.parse(file.String())
	if err != nil {
		return generator.Section{}, err
	}
	section := exam.Sections[0]
	if section.Count > 1 {
		return section, fmt.Errorf("there are %d trees, and a question has one", section.Count)
	}
	return section, nil
}

// AsksTheSame reports whether two written questions differ only in their words and marks, and so have the same keys.
func (w *Written) AsksTheSame(other *Written) bool {
	samePart := func(a, b WrittenPart) bool {
		texts := func(p WrittenPart) [5]string { return [...]string{p.Kind, p.Form, p.Target, p.Tree, p.Key} }
		return texts(a) == texts(b) && slices.Equal(a.Options, b.Options) && sameSettings(a.Rules, b.Rules)
	}
	return w.Tree == other.Tree && sameSettings(w.Settings, other.Settings) &&
		slices.EqualFunc(w.Parts, other.Parts, samePart)
}

func sameSettings(a, b question.Settings) bool { return maps.Equal(withoutBlanks(a), withoutBlanks(b)) }

func withoutBlanks(settings question.Settings) question.Settings {
	settings = maps.Clone(settings)
	maps.DeleteFunc(settings, func(_, text string) bool { return strings.TrimSpace(text) == "" })
	return settings
}
