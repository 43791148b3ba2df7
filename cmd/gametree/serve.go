package main

import (
	"context"
	"fmt"
	"net"
	"net/http"

	"github.com/spf13/cobra"

	"gametree/generator"
	"gametree/internal/ui/page"
	"gametree/internal/ui/web"
)

func (a *app) serve() *cobra.Command {
	var address, historyPath string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Practise in the browser: click branches to prune, and watch the search",
		Long: `Start the practice page on this computer, and print its address. It has practice,
a search explorer, mock tests and your progress, on the same history as the terminal.
It is for one person, so it listens on loopback only. Ctrl-C stops it.
For phones, see gametree site; to make worksheets in a browser, gametree desk.`,
		Example:           "  gametree serve\n  gametree serve --addr localhost:9000",
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			listener, err := listen(address)
			if err != nil && !cmd.Flags().Changed("addr") {
				a.note(address + " is in use, so this run has another port")
				listener, err = listen("127.0.0.1:0")
			}
			if err != nil {
				return err
			}
			student := a.openSession(historyPath)
			defer student.close()
			handler := web.NewHandler(page.New(student.Session, generator.NewSeed, nil))
			return a.serveAt(listener, "/", handler, "open that address in a browser; Ctrl-C stops the server")
		},
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8742",
		"listen on `HOST:PORT`, where the host is localhost or a loopback address")
	addHistoryFlag(cmd, &historyPath)
	return cmd
}

// listen opens the address that --addr gives.
func listen(address string) (net.Listener, error) {
	if err := web.CheckAddress(address); err != nil {
		return nil, fmt.Errorf("--addr %w", err)
	}
	listener, err := web.Listen(context.Background(), address)
	if err != nil {
		return nil, failure{err}
	}
	return listener, nil
}

// serveAt prints the URL of path on the listener, and then the note, and serves page until Ctrl-C.
func (a *app) serveAt(listener net.Listener, path string, page http.Handler, note string) error {
	ctx := interruptible()
	a.screen.Line("http://" + listener.Addr().String() + path)
	if err := a.out.Flush(); err != nil {
		return err
	}
	a.note(note)
	if err := web.Serve(ctx, listener, page); err != nil {
		return failure{err}
	}
	return nil
}
