package main

import (
	"github.com/spf13/cobra"

	"gametree/internal/web"
)

func (a *app) serve() *cobra.Command {
	var address, historyPath string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Practise in the browser: click branches to prune, and watch the search",
		Long: `Start the practice page on this computer, and print its address. It has practice,
a search explorer, a mock test, your progress, and a form that makes worksheets.
It is for one person, so it listens on loopback only. Ctrl-C stops it.`,
		Example:           "  gametree serve\n  gametree serve --addr localhost:9000",
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := web.CheckAddress(address); err != nil {
				return err
			}
			ctx, stop := interruptible()
			defer stop()
			listener, err := web.Listen(ctx, address)
			if err != nil && !cmd.Flags().Changed("addr") {
				a.note(address + " is in use, so this run has another port")
				listener, err = web.Listen(ctx, "127.0.0.1:0")
			}
			if err != nil {
				return failure{err}
			}
			log := a.openLog(historyPath)
			defer log.Close()
			a.screen.Line("http://" + listener.Addr().String() + "/")
			if err := a.out.Flush(); err != nil {
				return err
			}
			a.note("open that address in a browser; Ctrl-C stops the server")
			if err := web.Serve(ctx, listener, web.NewHandler(log, a.now)); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8742", "listen on `HOST:PORT`, where the host is localhost or a loopback address")
	addHistoryFlag(cmd, &historyPath)
	return cmd
}
