package page

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/generator"
	"gametree/practice"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
	"gametree/tree/notation"
)

// Choice is the state of the page's menus: the text of each setting of a spec, by the setting's name. Empty text
// means that the setting is not set.
type Choice map[generator.Setting]string

// The keys that a Choice may have besides a spec's settings.
const (
	ownTrees generator.Setting = "trees" // the student's own trees, to be asked about
	oneTree  generator.Setting = "tree"  // the tree in the Explore section
)

// withoutEmpty returns the choice without its empty settings.
func (c Choice) withoutEmpty() Choice {
	given := Choice{}
	for setting, text := range c {
		if strings.TrimSpace(text) != "" {
			given[setting] = text
		}
	}
	return given
}

// spec parses the choice's rules, such as the direction of search, and the settings in further. It ignores any others.
func (c Choice) spec(further ...generator.Setting) (spec generator.Spec, err error) {
	c = c.withoutEmpty()
	for _, setting := range append(generator.RuleSettings(), further...) {
		if c[setting] == "" {
			continue
		}
		if err := spec.Set(setting, c[setting]); err != nil {
			return spec, err
		}
	}
	return spec, spec.Rules.Check()
}

func (c Choice) picker(seed generator.Seed) (practice.Picker, error) {
	// These are the settings that the page has menus for. Others could keep a phone searching for seconds.
	settings := []generator.Setting{
		generator.SetSyllabus, generator.SetGame, generator.SetKind, generator.SetParts,
		generator.SetDifficulty, generator.SetForm,
	}
	if c[ownTrees] != "" { // with the student's own trees, branching only groups a list of leaves
		settings = append(settings, generator.SetBranching)
	}
	spec, err := c.spec(settings...)
	if err != nil {
		return nil, err
	}
	if c[ownTrees] == "" {
		return practice.NewPicker(spec, seed.Rand("practice"))
	}
	paper, err := practice.OnTrees(c[ownTrees], spec, 0, seed, nil)
	if err != nil {
		return nil, err
	}
	return practice.Deck(paper.Questions), nil
}

// readTree parses the tree that the Explore section is to show. top is the root's player, unless the text names one.
func (c Choice) readTree(top tree.Type) (notation.Reading, error) {
	const longest = 64 << 10 // far more than a tree that can be drawn
	if len(c[oneTree]) > longest {
		return notation.Reading{}, errors.New("that is past the limit of 64 KB for a tree on this page")
	}
	options := notation.Options{Top: top}
	for word := range strings.FieldsSeq(strings.ReplaceAll(c[generator.SetBranching], ",", " ")) {
		children, err := strconv.Atoi(word)
		if err != nil || children < 1 {
			return notation.Reading{}, fmt.Errorf("%q is not a branching: give a whole number, or one for each level", word)
		}
		options.Branching = append(options.Branching, children)
	}
	return notation.Read(c[oneTree], options)
}

// choiceOf returns the Choice that opens the Explore section on tree t under the rules.
func choiceOf(t *tree.Tree, rules solver.Rules) Choice {
	c := rulesChoice(rules)
	c[oneTree] = t.String()
	if t.Top == tree.Min {
		c[generator.SetRoot] = t.Top.String()
	}
	return c
}

// rulesChoice returns a Choice that holds only the rules that differ from the defaults.
func rulesChoice(rules solver.Rules) Choice {
	c := Choice{}
	for name, spelled := range rules.Unusual() {
		c[generator.Setting(name)] = spelled
	}
	return c
}

// summary describes the choice in a few words, such as "Best move · Easy". An empty choice is "Adapts to you".
func (c Choice) summary() string {
	var words []string
	if c[ownTrees] != "" {
		words = append(words, "Your trees")
	}
	list := strings.Split(c[generator.SetKind], ",")
	if kind, err := kinds.Parse(list[0]); err == nil && len(list) == 1 {
		words = append(words, kind.Traits().Title)
	} else if err == nil {
		words = append(words, question.Count(len(list), "kind", "kinds"))
	}
	if c[generator.SetParts] != "" {
		words = append(words, "In parts")
	}
	for _, menu := range slices.Concat(questionMenus(), ruleMenus()) {
		if menu.Choices == nil && c[menu.Name] != "" {
			words = append(words, menu.Title+" "+c[menu.Name])
		}
		for _, choice := range menu.Choices {
			if choice.Value != "" && choice.Value == c[menu.Name] {
				words = append(words, choice.Title)
			}
		}
	}
	if len(words) == 0 {
		return "Adapts to you"
	}
	return strings.Join(words, " · ")
}
