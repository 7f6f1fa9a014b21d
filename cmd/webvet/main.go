// Webvet validates the pages of a web site while you browse or crawl it.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"webvet/report"
)

// exitStatus is an outcome that has been reported already.
type exitStatus int

const (
	foundErrors exitStatus = 1
	failed      exitStatus = 2
	incomplete  exitStatus = 3
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// version is set by the release build.
var version string

func main() { os.Exit(execute()) }

func execute() int {
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal finishes the writes; a second one kills.
	context.AfterFunc(ctx, stop)

	err := newRootCommand().ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		notify("%v", err)
		return int(failed)
	}
	return 0
}

// notify prints a line for a person on standard error.
func notify(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "webvet: "+report.Printable(fmt.Sprintf(format, args...)))
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return cmp.Or(version, "dev")
}

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "webvet",
		Short: "Check the HTML, CSS, accessibility, links, headers and SEO of a web site",
		Long: `webvet checks the HTML, CSS, accessibility, links, headers and SEO of a web site,
while you browse it or by crawling it.

Exit status: 0 no errors, 1 errors found, 2 bad usage or webvet failed, 3 incomplete.`,
		Example: `  webvet crawl https://example.com/
  webvet check ./public
  webvet browse http://localhost:3000/`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(
		newCrawlCommand(), newCheckCommand(), newProxyCommand(), newBrowseCommand(), newRunCommand(),
		newDashboardCommand(), newReportCommand(), newScopeCommand(), newRulesCommand(), newCACommand(),
	)
	return root
}
