package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"gametree/internal/safefile"
	"gametree/internal/textfile"
	"gametree/internal/ui/desk"
)

func (a *app) desk() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "desk [DIR]",
		Short: "Make, print and mark exams in the browser",
		Long: `Open the teacher's desk on a folder, by default this one, and print its address.
The desk makes exams, takes in spreadsheets and scans, asks about what is unclear,
and gives the results. It works on the same folders as the other commands.

It shows keys and marks, so it listens on loopback only, at an address that nobody
can guess and that is new each time. Ctrl-C stops it.`,
		Example:           "  gametree desk\n  gametree desk exams",
		Args:              argCount(0, 1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, args []string) error { return a.runDesk(append(args, ".")[0], address) },
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:0",
		"listen on `HOST:PORT`, where the host is localhost or a loopback address; port 0 is any that is free")
	return cmd
}

func (a *app) runDesk(dir, address string) error {
	listener, err := listen(address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if err := a.ensureFolder(dir); err != nil {
		return err
	}
	d, err := desk.Open(dir)
	if err != nil {
		return textfile.Named(dir, err)
	}
	defer d.Close()
	tuneGCForPDFs()
	const hint = "open that address in a browser, and keep it to yourself; Ctrl-C closes the desk"
	return a.serveAt(listener, d.Path(), d, hint)
}

// ensureFolder creates a folder if it is missing, and tells the user so, since the name may have been mistyped.
func (a *app) ensureFolder(dir string) error {
	info, err := os.Stat(dir)
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file: give the folder that holds your exams", dir)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return textfile.Named(dir, err)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return &safefile.WriteError{Path: dir, Err: err}
	}
	a.note("there was no folder " + dir + ", so it has been made")
	return nil
}
