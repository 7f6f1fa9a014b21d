package main

import "github.com/spf13/cobra"

// liveFlags are those of every command that serves the proxy.
var liveFlags = []flagGroup{startFlags, listenFlags, proxyFlags, checkFlags, scopeFlags, networkFlags, renderFlags, browserFlags, outputFlags, gateFlags, databaseFlags}

func newProxyCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "proxy START...",
		Short: "Validate the pages that you browse through it, and serve the dashboard",
		Long: `Serve the proxy and the dashboard on one address until interrupted, then print a report.
The URLs set the scope; a bare host means that whole site. Other hosts are passed on without being decrypted.`,
		Example: `  webvet proxy example.com
  webvet proxy https://example.com/shop/ --listen 127.0.0.1:9000
  webvet proxy --reverse http://localhost:3000`,
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			l, err := startProxy(ctx, s, args, false)
			if err != nil {
				return err
			}
			if s.reverse != "" {
				notify("browse the site at http://%s/", l.address)
			} else {
				notify("set your browser's proxy to %s; %ssetup shows how", l.address, l.dashboardURL)
			}
			notify("the dashboard is at %s. Ctrl-C stops", l.dashboardURL)
			<-ctx.Done()
			return l.stop(ctx)
		},
	}, s, liveFlags...)
}
