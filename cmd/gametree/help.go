package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A command's help comes in two lengths. "COMMAND --help" explains the flags that are in no group, which most people
// need, and only names the others. "help COMMAND" explains every flag, and ends with the text given to addList.
const (
	groupKey = "group" // a flag's annotation: the heading that it stands under
	listsKey = "lists" // a command's annotation: the kinds, formats and so on that its flags take
)

// groupFlags puts each flag that a command has so far, and that no earlier call has grouped, under a heading of its
// help. The heading "" is for the flags that the short help explains.
func groupFlags(cmd *cobra.Command, heading string) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[groupKey] == nil {
			putInGroup(cmd, heading, flag.Name)
		}
	})
}

func putInGroup(cmd *cobra.Command, heading string, flags ...string) {
	for _, name := range flags {
		_ = cmd.Flags().SetAnnotation(name, groupKey, []string{heading}) // it fails only for a flag that does not exist
	}
}

// leadWith takes flags out of their groups, so that the short help explains them.
func leadWith(cmd *cobra.Command, flags ...string) { putInGroup(cmd, "", flags...) }

func addList(cmd *cobra.Command, list string) {
	cmd.Annotations = map[string]string{listsKey: cmd.Annotations[listsKey] + "\n" + list + "\n"}
}

// usage prints how to use a command.
func (a *app) usage(cmd *cobra.Command) error {
	a.screen.Line("Usage:")
	if cmd.Runnable() {
		a.screen.Line("  " + cmd.UseLine())
	}
	if cmd.HasAvailableSubCommands() {
		a.screen.Line("  " + cmd.CommandPath() + " COMMAND [--help]")
	}
	if cmd.HasExample() {
		a.screen.Line("\nExamples:\n" + cmd.Example)
	}
	if cmd.HasAvailableSubCommands() {
		a.screen.Line("\nCommands:")
	}
	for _, below := range cmd.Commands() {
		if below.IsAvailableCommand() {
			a.screen.Hang(fmt.Sprintf("  %-12s", below.Name()), below.Short)
		}
	}
	a.listFlags(cmd)
	return nil
}

func (a *app) listFlags(cmd *cobra.Command) {
	var headings []string
	groups := map[string][]*pflag.Flag{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		heading := strings.Join(flag.Annotations[groupKey], "")
		if heading != "" && groups[heading] == nil {
			headings = append(headings, heading)
		}
		if flag.Name != "help" {
			groups[heading] = append(groups[heading], flag)
		}
	})
	a.explainFlags("Flags", groups[""])
	if !cmd.Flags().Changed("help") {
		for _, heading := range headings {
			a.explainFlags(heading, groups[heading])
		}
		_, _ = a.out.WriteString(cmd.Annotations[listsKey]) // run reports any error in writing
		return
	}
	if len(headings) > 0 {
		a.screen.Line("\nMore flags, explained by " + strings.Replace(cmd.CommandPath(), " ", " help ", 1) + ":")
	}
	for _, heading := range headings {
		var names []string
		for _, flag := range groups[heading] {
			names = append(names, "--"+flag.Name)
		}
		a.screen.Hang(fmt.Sprintf("  %-*s", flagColumn-2, heading), strings.Join(names, " "))
	}
}

// flagColumn is how many characters of a line of help come before a flag's description.
const flagColumn = 26

func (a *app) explainFlags(heading string, flags []*pflag.Flag) {
	if len(flags) > 0 {
		a.screen.Line("\n" + heading + ":")
	}
	for _, flag := range flags {
		value, usage := pflag.UnquoteUsage(flag)
		name := strings.TrimRight("  --"+flag.Name+" "+value, " ")
		if flag.Value.Type() == "string" && flag.DefValue != "" {
			usage += " (default " + flag.DefValue + ")"
		}
		if len([]rune(name)) > flagColumn-2 {
			a.screen.Line(name)
			name = ""
		}
		a.screen.Hang(fmt.Sprintf("%-*s", flagColumn, name), usage)
	}
}
