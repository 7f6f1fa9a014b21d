package main

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"webvet/browser"
	"webvet/proxy"
)

func newBrowseCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "browse START",
		Short: "Open a browser window that is set up to use the proxy",
		Long: `Serve the proxy, and open a browser window on a throw-away profile that uses and trusts it,
with the dashboard in a second tab. Closing the window prints the report.`,
		Example: `  webvet browse https://example.com/
  webvet browse localhost:3000`,
		RunE: func(command *cobra.Command, args []string) error {
			if _, err := browser.Find(s.browserPath); err != nil {
				return err
			}
			l, err := startProxy(command.Context(), s, args, true)
			if err != nil {
				return err
			}
			if err := l.showWindow(command.Context()); err != nil {
				return errors.Join(err, l.abandon())
			}
			return l.stop(command.Context())
		},
	}, s, liveFlags...)
}

// showWindow returns when the window has been closed.
func (l *liveProxy) showWindow(ctx context.Context) error {
	authority, err := l.authority()
	if err != nil {
		return err
	}
	address, dashboard := l.address, l.dashboardURL
	// A browser cannot be told a password in advance, so the window gets a way in of its own.
	if l.settings.password != "" {
		if address, err = serveOnLoopback(l.proxy.ServeOpenly); err != nil {
			return err
		}
		if l.beside != nil {
			open := &http.Server{Handler: proxy.Guard(l.dashboard, ""), ReadHeaderTimeout: time.Minute}
			defer open.Close()
			if dashboard, err = serveOnLoopback(open.Serve); err != nil {
				return err
			}
			dashboard = "http://" + dashboard + "/"
		}
	}
	tabs := []string{dashboard}
	if l.settings.reverse != "" {
		tabs = []string{"http://" + l.address + "/", dashboard}
	} else if len(l.plan.starts) > 0 {
		tabs = []string{l.plan.starts[0].String(), dashboard}
	}
	wait, err := browser.Open(ctx, browser.Options{Path: l.settings.browserPath, ProxyAddress: address, SPKIHash: authority.SPKIHash()}, tabs...)
	if err != nil {
		return err
	}
	notify("the dashboard is at %s. Close the window to stop", l.dashboardURL)
	return wait()
}
