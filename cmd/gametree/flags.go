package main

import (
	"encoding/json"
	"fmt"
	"slices"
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

// choiceFlag gives a command a flag that takes one of a few names.
func choiceFlag[T fmt.Stringer](cmd *cobra.Command, name string, value *T, choices []T, usage string) {
	cmd.Flags().Var(parsedFlag{strings.Join(names(choices), "|"), func(text string) (err error) {
		*value, err = question.ParseName("one of the choices", text, choices)
		return err
	}}, name, usage)
	complete(cmd, name, names(choices))
}

// addSchemeFlag gives a command --scheme. The scheme stays nil unless the flag is given.
func addSchemeFlag(cmd *cobra.Command, scheme **question.Scheme, usage string) {
	var schemes []*question.Scheme
	for _, choice := range question.Schemes() {
		schemes = append(schemes, &choice)
	}
	choiceFlag(cmd, "scheme", scheme, schemes, usage)
}

// parsedFlag is a flag whose text is given to a function.
type parsedFlag struct {
	value string // the value's placeholder in help, such as N or a4|letter
	parse func(string) error
}

func (f parsedFlag) String() string        { return "" }
func (f parsedFlag) Type() string          { return f.value }
func (f parsedFlag) Set(text string) error { return f.parse(text) }

// labelList returns a flag that takes the numbers of questions, such as 3,4b.
func labelList(labels *[]question.Label) parsedFlag {
	return parsedFlag{"N", func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			label, err := question.ParseLabel(item)
			if err != nil {
				return err
			}
			*labels = append(*labels, label)
		}
		return nil
	}}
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

// refuseWith returns a check that flag is not given together with any of the others.
func refuseWith(flag, why string, others ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, _ []string) error {
		if i := slices.IndexFunc(others, cmd.Flags().Changed); i >= 0 && cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s cannot go with --%s: %s", flag, others[i], why)
		}
		return nil
	}
}

// requireWith returns a check that none of flags is given without the flag named needed.
func requireWith(needed string, flags ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, _ []string) error {
		if i := slices.IndexFunc(flags, cmd.Flags().Changed); i >= 0 && !cmd.Flags().Changed(needed) {
			return fmt.Errorf("--%s needs --%s", flags[i], needed)
		}
		return nil
	}
}

// printJSON prints a result as one JSON value.
func printJSON[T any](a *app, result T) error {
	out := json.NewEncoder(a.out)
	out.SetEscapeHTML(false)
	return out.Encode(result)
}
