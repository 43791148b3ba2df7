package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"gametree/internal/history"
	"gametree/internal/safefile"
	"gametree/internal/textfile"
	"gametree/internal/ui/console"
	"gametree/practice"
)

type progressOptions struct {
	history, from string
	to            safefile.File
	json          bool
	mock          int
}

func (a *app) progress() *cobra.Command {
	var o progressOptions
	cmd := &cobra.Command{
		Use:   "progress",
		Short: "Show what you get right, what you get wrong, and the trend",
		Long: `Chart your practice: accuracy and time by kind, your commonest mistakes and the trend,
and list your mock tests. --export and --import carry all of it to and from the web page.`,
		Example: `  gametree progress
  gametree progress --mock 1
  gametree progress --import gametree-progress.json`,
		Args:              cobra.MatchAll(argCount(0, 0), requireWith("export", "force")),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(*cobra.Command, []string) error { return a.runProgress(&o) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.json, "json", false, "print the figures as JSON")
	flags.IntVar(&o.mock, "mock", 0, "show the score sheet and solutions of mock test `N` in the list")
	flags.StringVar(&o.to.Path, "export", "", "save your work to a `FILE` that the page or --import reads")
	flags.BoolVar(&o.to.Force, "force", false, "let --export replace a file")
	flags.StringVar(&o.from, "import", "", "add the work in a `FILE` that the page or --export saved")
	addHistoryFlag(cmd, &o.history)
	cmd.MarkFlagsMutuallyExclusive("json", "mock", "export", "import")
	return cmd
}

// readOnlyStore is a store that discards what is saved to it.
type readOnlyStore struct{ practice.Store }

func (readOnlyStore) Save([]practice.Snapshot) error { return nil }

func (a *app) runProgress(o *progressOptions) error {
	file, err := history.Open(o.history)
	if err != nil {
		return failure{fmt.Errorf("%w. To start afresh, move it away", err)}
	}
	defer file.Close()
	var store practice.Store = readOnlyStore{file}
	if o.from != "" {
		store = file
	}
	session := practice.Open(store, a.now)
	if err := session.StoreError(); err != nil {
		return failure{fmt.Errorf("%w. To start afresh, move it away", err)}
	}
	switch {
	case o.from != "":
		return a.importProgress(session, o.from)
	case o.to.Path != "":
		o.to.Inputs = []string{file.Path()}
		return a.exportProgress(session, o.to)
	case o.mock > 0:
		return a.showMock(session.PastMocks(), o.mock)
	}
	if o.json {
		return printJSON(a, session.Progress())
	}
	console.ShowProgress(a.screen, session)
	return nil
}

func (a *app) showMock(mocks []*practice.Exercise, number int) error {
	if number > len(mocks) {
		return fmt.Errorf("there is no mock test %d: you have finished %d", number, len(mocks))
	}
	if err := mocks[number-1].Load(); err != nil {
		return failure{fmt.Errorf("mock test %d: %w", number, err)}
	}
	talk := a.console(interruptible())
	talk.ScoreSheet(mocks[number-1])
	return talk.Err()
}

func (a *app) exportProgress(session *practice.Session, to safefile.File) error {
	data, err := session.Export()
	if err != nil {
		return failure{fmt.Errorf("the history is damaged: %w", err)}
	}
	return a.write(to, safefile.Bytes(data))
}

func (a *app) importProgress(session *practice.Session, path string) error {
	text, err := new(textfile.Encoding).ReadText(path)
	if err != nil {
		return err
	}
	count, err := session.Import([]byte(text))
	if err != nil {
		return textfile.Named(path, err)
	}
	if err := session.StoreError(); err != nil {
		return failure{err}
	}
	a.screen.Say(count.String())
	return nil
}
