package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gametree/generator"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/templates/terminal"
	"gametree/tree"
)

// specFlags keeps the text of each flag that sets a spec, so that the flags can override a config file's settings.
type specFlags map[generator.Setting]string

// settingHelp is what help and completion say of a setting.
type settingHelp struct {
	group, value, usage string
	choices             []string
}

func settingHelps(cmd *cobra.Command) map[generator.Setting]settingHelp {
	const rules, questions, trees = "The search's rules", "Which questions", "The trees"
	allKinds, listed := kinds.Names(kinds.All()), "; see gametree help "+cmd.Name()
	helps := map[generator.Setting]settingHelp{
		generator.SetRoot:       {rules, "max|min", "who moves first (default max)", []string{"max", "min"}},
		generator.SetKind:       {questions, "KIND,…", "which kinds, or all" + listed, append(allKinds, "all")},
		generator.SetParts:      {questions, "KIND,…", "ask these kinds about one tree, as parts (a), (b)…", allKinds},
		generator.SetSyllabus:   {questions, "NAME", "a course's mix" + listed, names(generator.Syllabuses())},
		generator.SetGame:       {trees, "GAME", "nim, grundy, tictactoe, or a position such as nim:2,2", tree.GameNames()},
		generator.SetForm:       {questions, "FORM,…", "nat, mcq, msq or written", names(question.Forms())},
		generator.SetDifficulty: {questions, "LEVEL,…", "easy, medium or hard", names(question.Difficulties())},
		generator.SetDepth:      {trees, "N|LO..HI", "plies in each tree", nil},
		generator.SetBranching:  {trees, "N|LO..HI", "children of each node", nil},
		generator.SetRagged:     {trees, "bool", "put leaves at different depths", nil},
		generator.SetValues:     {trees, "LO..HI", "the leaves' values (default -20..20, or wider)", nil},
		generator.SetPruned:     {trees, "N|LO..HI", "how many leaves are pruned", nil},
		generator.SetTies: {
			trees, "POLICY", "equal leaves: avoid, allow or require (default avoid)", []string{"avoid", "allow", "require"},
		},
	}
	for _, rule := range solver.AllRules() {
		usage := rule.Usage
		if len(rule.Choices) > 0 {
			usage += " (default " + rule.Choices[0] + ")"
		}
		group := rules
		if slices.Contains([]string{"returns", "window", "bounds", "search"}, rule.Name) {
			group = "Searches beyond GATE"
		}
		helps[generator.Setting(rule.Name)] = settingHelp{group, rule.Value, usage, rule.Choices}
	}
	return helps
}

// addQuestionFlags gives a command a flag for every setting, and the lists of kinds and syllabuses for its help.
func addQuestionFlags(cmd *cobra.Command) specFlags {
	addList(cmd, listChoices())
	return addSpecFlags(cmd, append(generator.QuestionSettings(), generator.RuleSettings()...))
}

// addSpecFlags gives a command a flag for each of the settings. The map that it returns fills as the flags are parsed.
func addSpecFlags(cmd *cobra.Command, settings []generator.Setting) specFlags {
	given, helps := specFlags{}, settingHelps(cmd)
	for _, setting := range settings {
		help := helps[setting]
		flag := cmd.Flags().VarPF(parsedFlag{help.value, func(text string) error {
			if earlier, repeated := given[setting]; repeated && strings.HasSuffix(help.value, ",…") {
				text = earlier + "," + text
			}
			given[setting] = text
			return new(generator.Spec).Set(setting, text)
		}}, string(setting), "", help.usage)
		putInGroup(cmd, help.group, flag.Name)
		complete(cmd, flag.Name, help.choices)
		if help.value == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
	return given
}

func listChoices() string {
	usual := kinds.Default()
	others := slices.DeleteFunc(slices.Clone(kinds.All()), func(kind question.Kind) bool {
		return slices.Contains(usual, kind)
	})
	var text strings.Builder
	screen := terminal.Screen{Out: &text, Width: 78}
	screen.Hang("Kinds by default: ", strings.Join(kinds.Names(usual), ", "))
	screen.Hang("Kinds on request: ", strings.Join(kinds.Names(others), ", "))
	screen.Line("\nSyllabuses:")
	for _, syllabus := range generator.Syllabuses() {
		screen.Hang(fmt.Sprintf("  %-11s", syllabus.Name), syllabus.Title)
	}
	return strings.TrimSpace(text.String())
}

// applyTo returns the spec with the settings of the given flags replaced.
func (f specFlags) applyTo(spec generator.Spec) generator.Spec {
	for _, setting := range generator.Settings() {
		if text, given := f[setting]; given {
			_ = spec.Set(setting, text) // the text was checked when the flag was read
		}
	}
	return spec
}

// specFlagNames returns the names of all the flags that set a spec.
func specFlagNames() (names []string) {
	for _, setting := range generator.Settings() {
		names = append(names, string(setting))
	}
	return names
}
