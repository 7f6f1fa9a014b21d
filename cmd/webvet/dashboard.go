package main

import (
	"context"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"webvet/crawl"
	"webvet/dashboard"
	"webvet/proxy"
)

func newDashboardCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "dashboard [START...]",
		Short: "Serve the dashboard on what is stored",
		Long: `Serve the dashboard on the stored runs until interrupted.
Crawls that are started from it use these flags. They can read only the files and folders that are named here.`,
		Example: `  webvet dashboard
  webvet dashboard ./public --listen 9000`,
		RunE: func(command *cobra.Command, args []string) error { return serveDashboard(command.Context(), s, args) },
	}, s, listenFlags, databaseFlags, startFlags, checkFlags, scopeFlags, networkFlags, loginFlags, renderFlags, browserFlags)
}

func serveDashboard(ctx context.Context, s *settings, args []string) error {
	named, err := s.planOfDashboard(args)
	if err != nil {
		return err
	}
	listener, err := s.listenOn(s.listen, true)
	if err != nil {
		return err
	}
	defer listener.Close()
	db, err := s.openDatabase()
	if err != nil {
		return err
	}
	defer db.Close()

	control := newController(s, named, db)
	board := dashboard.New(db, control)
	defer board.Close()
	defer control.close()
	server := &http.Server{Handler: proxy.Guard(board, s.password), ReadHeaderTimeout: time.Minute}
	defer server.Close()
	go serve(server.Serve, listener)
	notify("the dashboard is at http://%s/. Ctrl-C stops", localAddress(listener))
	<-ctx.Done()
	return nil
}

// planOfDashboard takes the starts, of which there may be none, and finds wrong settings before a crawl would.
func (s *settings) planOfDashboard(args []string) (p *plan, err error) {
	p = &plan{mode: crawl.Spider}
	if len(args)+len(s.starts) > 0 {
		if p, err = s.plan(crawl.Spider, args); err != nil {
			return nil, err
		}
	}
	_, err = prepare(s, p, proxy.Options{})
	return p, err
}
