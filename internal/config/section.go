package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/generator"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
)

// ownKeys are the keys that make a section one question of the teacher's.
var ownKeys = []string{"prompt", "options", "key", "solution", "lines", "rubric", "target"}

// section reads the table as the [[section]] at index i. Its settings override inherited, the spec of the whole file.
func (t *table) section(i int, inherited generator.Spec) generator.Section {
	section := generator.Section{
		Spec:  inherited,
		Place: t.Place,
		Count: parsed(t, "count", parseCount),
		Marks: parsed(t, "marks", question.ParseMarks),
		Trees: t.ownTrees(),
		Setting: question.Setting{
			Title: t.words("title"), Text: t.words("text"), Scheme: optional(t, "scheme", question.ParseScheme),
		},
	}
	parts := t.tables("part", "part: each part must be headed [[section.part]], with two pairs of brackets")
	settings := generator.Settings()
	for _, key := range ownKeys {
		t.known[key] = true
	}
	own := slices.IndexFunc(ownKeys, t.has)
	if own >= 0 && parts == nil {
		section.Parts, section.Marks = []generator.OwnPart{t.part()}, 0
		settings = slices.DeleteFunc(settings, func(setting generator.Setting) bool { return t.known[string(setting)] })
	}
	t.settings(&section.Spec, settings)
	section.Setting.Figures = t.figures(section.Spec.Top)
	t.refuseUnknownKeys()
	if parts != nil {
		section.Parts = t.parts(sectionPath(i), parts, section.Marks)
	} else if own >= 0 && t.has("parts") {
		t.fail(ownKeys[own], "%s cannot go with parts: give each part a [[section.part]]", ownKeys[own])
	}
	switch {
	case section.Trees != nil:
		section.Count = cmp.Or(section.Count, len(section.Trees.Sources))
	case section.Parts != nil:
		section.Count = cmp.Or(section.Count, 1)
	case section.Count == 0:
		t.name = ""
		t.fail("", "section %d has no count, and no tree, prompt or part", i+1)
	}
	return section
}

// parts reads a section's [[section.part]] tables. path is the section's key in places, such as "section.0", and marks
// is the section's total, or 0 if it gives none.
func (t *table) parts(path string, tables []map[string]any, marks question.Marks) (parts []generator.OwnPart) {
	if t.has("prompt") {
		t.fail("prompt", "prompt belongs in a [[section.part]]; words before all the parts are text")
	}
	for _, key := range append([]string{"kind", "parts"}, ownKeys...) {
		if t.has(key) {
			t.fail(key, "%s belongs in a [[section.part]], since the section has those", key)
		}
	}
	total, allGiven := question.Marks(0), true
	for i, values := range tables {
		name := fmt.Sprintf("%spart (%c): ", t.name, 'a'+i)
		own := t.newTable(t.places.of(partPath(path, i), t.Place, "part"), name, values)
		if i == question.MaxParts {
			own.fail("", "a question can have %d parts", question.MaxParts)
		}
		var rules generator.Spec
		own.settings(&rules, generator.RuleSettings())
		part := own.part()
		part.Rules, part.Tree = rules.Settings(), own.trees("tree")
		if part.Tree != nil && len(part.Tree.Sources) > 1 {
			own.fail("tree", "tree: it has %d trees, and a part can have one", len(part.Tree.Sources))
		}
		own.refuseUnknownKeys()
		parts, total, allGiven = append(parts, part), total+part.Marks, allGiven && part.Marks > 0
	}
	if shared := marks > 0 && total > 0; shared && !allGiven {
		t.fail("marks", "give marks to every part, or only to the section, which shares them out")
	} else if shared && total != marks {
		t.fail("marks", "it carries %s, but its parts carry %s", marks.Display(), total)
	}
	return parts
}

// part reads one part's keys, from a [[section.part]] or from a [[section]] that is itself a one-part question.
func (t *table) part() generator.OwnPart {
	return generator.OwnPart{
		Place:    t.Place,
		Kind:     parsed(t, "kind", parseOneKind),
		Form:     optional(t, "form", question.ParseForm),
		Marks:    parsed(t, "marks", question.ParseMarks),
		Target:   parsed(t, "target", notEmpty),
		Key:      parsed(t, "key", notEmpty),
		Lines:    parsed(t, "lines", parseLines),
		Prompt:   t.words("prompt"),
		Solution: t.words("solution"),
		Options:  t.options(),
		Rubric:   t.rubric(),
	}
}

func parseOneKind(text string) (question.Kind, error) {
	if strings.Contains(text, ",") {
		return nil, errors.New("a question of your own has one kind for each part: give each a [[section.part]]")
	}
	return kinds.Parse(strings.TrimSpace(text))
}

func notEmpty(text string) (string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", errors.New("it is empty")
	}
	return text, nil
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 {
		return 0, fmt.Errorf("%q is not a whole number above 0", text)
	}
	return count, paper.CheckSize(1, count)
}

func parseLines(text string) (int, error) {
	lines, err := strconv.Atoi(text)
	if err != nil || lines < 1 || lines > question.MaxLines {
		return 0, fmt.Errorf("%q is not a whole number from 1 to %d", text, question.MaxLines)
	}
	return lines, nil
}

func (t *table) options() []string {
	items, _ := t.value("options").([]any)
	options, _ := textsOf(items)
	if t.has("options") && options == nil {
		t.fail("options", `options: they must be a list, with each in quotation marks, as in ["3", "4", "none of these"]`)
	}
	for i, option := range options {
		options[i] = strings.Join(strings.Fields(option), " ")
	}
	return options
}

func (t *table) rubric() (rubric []question.RubricItem) {
	for i, item := range listOf(t.value("rubric")) {
		pair, _ := textsOf(item)
		if len(pair) != 2 {
			t.fail("rubric", `rubric: it must be a list of pairs, as in [["names the bound", 1], ["says why", 2]]`)
			return nil
		}
		words := strings.TrimSpace(pair[0])
		marks, err := question.ParseMarks(pair[1])
		if words == "" {
			t.fail("rubric", "rubric: item %d has no words", i+1)
		} else if err != nil {
			t.fail("rubric", "rubric: item %d must have its words and then its marks: %w", i+1, err)
		}
		rubric = append(rubric, question.RubricItem{Text: words, Marks: marks})
	}
	return rubric
}
