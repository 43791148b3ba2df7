package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"gametree/internal/history"
)

func (a *app) progress() *cobra.Command {
	var path string
	var json bool
	cmd := &cobra.Command{
		Use:               "progress",
		Short:             "Show what you get right, what you get wrong, and the trend",
		Long:              "Chart your practice: accuracy and time by kind, your commonest mistakes, and the trend.",
		Example:           "  gametree progress\n  gametree progress --json",
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if path == "" {
				if path, err = history.DefaultPath(); err != nil {
					return failure{err}
				}
			}
			records, err := history.Read(cmd.Context(), path)
			if err != nil {
				return failure{fmt.Errorf("the history %s is left as it is: %w. To start afresh, move it away", path, err)}
			}
			progress := history.Summarise(records, a.now().Location())
			if json {
				return printJSON(a, progress)
			}
			if a.screen.Say(progress.Headline()); progress.Answered == 0 {
				a.screen.Say("Start with: gametree practice")
			}
			for _, chart := range progress.Charts() {
				a.screen.Chart(chart.Title, chart.Bars)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&json, "json", false, "print the figures as JSON")
	addHistoryFlag(cmd, &path)
	return cmd
}
