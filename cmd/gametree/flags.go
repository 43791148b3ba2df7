package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gametree/generator"
	"gametree/internal/sheet"
	"gametree/question"
)

// takes checks a command's arguments against its usage line.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > most {
			return fmt.Errorf("unexpected argument %q\nUsage: %s", args[most], cmd.UseLine())
		} else if len(args) < least {
			return fmt.Errorf("an argument is missing\nUsage: %s\nSee %s --help", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}

func names[T fmt.Stringer](choices []T) []string {
	all := make([]string, len(choices))
	for i, choice := range choices {
		all[i] = choice.String()
	}
	return all
}

func complete(cmd *cobra.Command, flag string, choices []string) {
	// This fails only for a flag that does not exist, which the completion test would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// choice is a flag that takes one of a few names.
type choice[T fmt.Stringer] struct {
	value   *T
	choices []T
}

func (c choice[T]) String() string { return "" }
func (c choice[T]) Type() string   { return strings.Join(names(c.choices), "|") }

func (c choice[T]) Set(text string) (err error) {
	*c.value, err = question.ParseName("one of the choices", text, c.choices)
	return err
}

func choiceFlag[T fmt.Stringer](cmd *cobra.Command, name string, value *T, choices []T, usage string) {
	cmd.Flags().Var(choice[T]{value, choices}, name, usage)
	complete(cmd, name, names(choices))
}

// specFlags keeps the text of the SPEC flags, so that it can be laid over a config file's settings.
type specFlags map[generator.Setting]string

type specFlag struct {
	flags   specFlags
	setting generator.Setting
	value   string // what help calls the value
}

func (f specFlag) String() string { return "" }
func (f specFlag) Type() string   { return f.value }

func (f specFlag) Set(text string) error {
	if earlier, repeated := f.flags[f.setting]; repeated && strings.HasSuffix(f.value, ",…") {
		text = earlier + "," + text
	}
	f.flags[f.setting] = text
	return new(generator.Spec).Set(f.setting, text)
}

// addSpecFlags gives a command a flag for each of the settings.
func addSpecFlags(cmd *cobra.Command, settings []generator.Setting) specFlags {
	type help struct {
		value, usage string
		choices      []string
	}
	kinds := append(question.KindNames(question.Kinds()), "all")
	helps := map[generator.Setting]help{
		generator.SetRoot:       {"max|min", "who moves first (default max)", []string{"max", "min"}},
		generator.SetOrder:      {"ltr|rtl", "the direction of search (default ltr)", []string{"ltr", "rtl"}},
		generator.SetCutoff:     {"ge|gt", "stop when α ≥ β, or only when α > β (default ge)", []string{"ge", "gt"}},
		generator.SetKind:       {"KIND,…", "kinds of question, listed above, or all", kinds},
		generator.SetForm:       {"FORM,…", "nat, mcq, msq or written", names(question.Forms())},
		generator.SetDifficulty: {"LEVEL,…", "easy, medium or hard", names(question.Difficulties())},
		generator.SetDepth:      {"N|LO..HI", "plies in each tree", nil},
		generator.SetBranching:  {"N|LO..HI", "children of each node", nil},
		generator.SetRagged:     {"bool", "put leaves at different depths", nil},
		generator.SetValues:     {"LO..HI", "the leaves' values (default -20..20, or wider)", nil},
		generator.SetPruned:     {"N|LO..HI", "how many leaves are pruned", nil},
		generator.SetTies:       {"POLICY", "equal leaves: avoid, allow or require (default avoid)", []string{"avoid", "allow", "require"}},
	}
	flags := specFlags{}
	for _, setting := range settings {
		h := helps[setting]
		flag := cmd.Flags().VarPF(specFlag{flags, setting, h.value}, string(setting), "", h.usage)
		if complete(cmd, flag.Name, h.choices); setting == generator.SetRagged {
			flag.NoOptDefVal = "true"
		}
	}
	if slices.Contains(settings, generator.SetKind) {
		cmd.Long += "\n\nKinds (the first six are the default mix):\n  " + strings.Join(kinds[:4], ", ") + ",\n  " +
			strings.Join(kinds[4:8], ", ") + ",\n  " + strings.Join(kinds[8:len(kinds)-1], ", ")
	}
	cmd.Flags().SortFlags = false
	return flags
}

// over returns the spec with the flags laid over it.
func (f specFlags) over(spec generator.Spec) generator.Spec {
	for _, setting := range generator.Settings() {
		if text, given := f[setting]; given {
			_ = spec.Set(setting, text) // it was checked when the flag was read
		}
	}
	return spec
}

// addSheetFlags gives a command the flags for reading a roster.
func addSheetFlags(cmd *cobra.Command, options *sheet.Options) {
	flags := cmd.Flags()
	flags.StringVar(&options.IDColumn, "id-column", "", "the `COLUMN` of student ids, by header or letter")
	flags.StringVar(&options.NameColumn, "name-column", "", "the `COLUMN` of names")
	flags.StringVar(&options.Sheet, "sheet", "", "the `NAME` of the workbook's sheet to read")
	flags.Var(&options.Encoding, "encoding", "the encoding of text files that are not UTF-8")
}

// refuseWith returns an error if flag was given together with any of the others.
func refuseWith(cmd *cobra.Command, flag, why string, others ...string) error {
	for _, other := range others {
		if cmd.Flags().Changed(flag) && cmd.Flags().Changed(other) {
			return fmt.Errorf("--%s cannot go with --%s: %s", flag, other, why)
		}
	}
	return nil
}

// requireWith returns an error if any of the flags was given without the one that they depend on.
func requireWith(cmd *cobra.Command, needed string, flags ...string) error {
	for _, flag := range flags {
		if cmd.Flags().Changed(flag) && !cmd.Flags().Changed(needed) {
			return fmt.Errorf("--%s needs --%s", flag, needed)
		}
	}
	return nil
}

// atLeast returns an error if a number flag was given and is below a bound.
func atLeast(cmd *cobra.Command, flag string, value, least int) error {
	if cmd.Flags().Changed(flag) && value < least {
		return fmt.Errorf("--%s must be at least %d, not %d", flag, least, value)
	}
	return nil
}

// printJSON prints a result as one JSON value.
func printJSON[T any](a *app, result T) error {
	out := json.NewEncoder(a.out)
	out.SetEscapeHTML(false)
	return out.Encode(result)
}
