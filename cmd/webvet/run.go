package main

import (
	"context"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"webvet/certs"
)

func newRunCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "run START... [flags] -- COMMAND",
		Short: "Validate the pages that a command fetches, such as a test suite",
		Long: `Serve the proxy for the life of COMMAND, with the proxy and CA variables that curl, Node,
Python and Go read, and then report on all that it fetched.
The exit status is the command's if it failed, and else webvet's own.`,
		Example: `  webvet run localhost:3000 -- npx playwright test
  webvet run https://example.com/ -- curl -s https://example.com/`,
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			dash := command.ArgsLenAtDash()
			if dash < 0 || dash == len(args) {
				return errors.New("name the command after --, as in: webvet run localhost:3000 -- npm test")
			}
			if _, err := exec.LookPath(args[dash]); err != nil {
				return err
			}
			ctx := command.Context()
			l, err := startProxy(ctx, s, args[:dash], true)
			if err != nil {
				return err
			}
			err = l.runChild(ctx, args[dash:])
			exit, ran := errors.AsType[*exec.ExitError](err)
			if ctx.Err() != nil {
				l.auditor.MarkIncomplete("the run was interrupted")
			} else if err != nil && !ran {
				return errors.Join(err, l.abandon())
			}
			err = l.stop(ctx)
			if !l.sawTraffic.Load() && s.reverse == "" {
				notify("no request in scope came through the proxy. Go skips it for localhost, and Node 20 for every host: use --reverse URL, and have the command request $WEBVET_URL")
			}
			if _, reported := errors.AsType[exitStatus](err); ran && ctx.Err() == nil && (err == nil || reported) {
				notify("%s failed: %v", args[dash], exit)
				return exitStatus(max(exit.ExitCode(), 1))
			}
			return err
		},
	}, s, liveFlags...)
}

func (l *liveProxy) runChild(ctx context.Context, words []string) error {
	folder, err := os.MkdirTemp("", "webvet-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	variables, err := l.clientVariables(filepath.Join(folder, "ca-bundle.pem"))
	if err != nil {
		return err
	}
	child := exec.CommandContext(ctx, words[0], words[1:]...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	if l.settings.output.format != "text" {
		child.Stdout = os.Stderr // a program reads the report
	}
	child.Env = append(os.Environ(), variables...)
	child.Cancel = func() error { return child.Process.Signal(os.Interrupt) }
	child.WaitDelay = 5 * time.Second
	return child.Run()
}

// clientVariables also writes a bundle of certificates, since most clients trust one file and no other.
func (l *liveProxy) clientVariables(bundle string) ([]string, error) {
	authority, err := l.authority()
	if err != nil {
		return nil, err
	}
	if err := certs.WriteBundle(bundle, authority, l.settings.caFiles); err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "http", Host: l.address}
	if l.settings.password != "" {
		address.User = url.UserPassword("webvet", l.settings.password)
	}
	variables := []string{"WEBVET_PROXY=" + address.String(), "WEBVET_CA_SPKI=" + authority.SPKIHash()}
	if l.settings.reverse != "" {
		return append(variables, "WEBVET_URL="+address.String()+"/"), nil
	}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		variables = append(variables, name+"="+address.String())
	}
	for _, name := range []string{"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"} {
		variables = append(variables, name+"="+bundle)
	}
	// A list of exceptions would let a site on this machine go by unseen.
	return append(variables, "NO_PROXY=", "no_proxy=", "NODE_USE_ENV_PROXY=1"), nil
}
