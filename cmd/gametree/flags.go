package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"gametree/internal/spreadsheet"
	"gametree/question"
)

// argCount returns a check that a command has from least to most arguments. Its errors show the usage line.
func argCount(least, most int) cobra.PositionalArgs {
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

// labelList is a flag that takes the numbers of questions, such as 3,4b.
type labelList struct{ labels *[]question.Label }

func (l labelList) String() string { return "" }
func (l labelList) Type() string   { return "N" }

func (l labelList) Set(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		label, err := question.ParseLabel(item)
		if err != nil {
			return err
		}
		*l.labels = append(*l.labels, label)
	}
	return nil
}

// addSheetFlags gives a command the flags for reading a roster.
func addSheetFlags(cmd *cobra.Command, options *spreadsheet.Options) {
	flags := cmd.Flags()
	flags.StringVar(&options.IDColumn, "id-column", "", "the `COLUMN` of student ids, by header or letter")
	flags.StringVar(&options.NameColumn, "name-column", "", "the `COLUMN` of names")
	flags.StringVar(&options.Sheet, "sheet", "", "the `NAME` of the workbook's sheet to read")
	flags.Var(&options.Encoding, "encoding", "the encoding of text files that are not UTF-8")
	groupFlags(cmd, "Reading files")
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
