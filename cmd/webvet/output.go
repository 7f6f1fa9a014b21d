package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"webvet/audit/result"
	"webvet/cmd/webvet/config"
	"webvet/report"
	"webvet/store"
)

// outputSettings say what becomes of a run that has ended.
type outputSettings struct {
	format, show           string
	files                  []string
	maxMessages, partSize  int
	baseline, saveBaseline string
	failOn                 string
	maxWarnings            int
	notify                 []string
	smtp, smtpFrom         string

	// These are set by prepare.
	known    report.Baseline
	notifier *report.Notifier
}

func addOutputFlags(f *pflag.FlagSet, s *settings) {
	o := &s.output
	choice(f, &o.format, "format", "how to print the report", report.Formats...)
	f.StringArrayVarP(&o.files, "output", "o", nil, "also write a report to `FILE`: .txt, .json, .sarif, .xml (JUnit), .csv or .html")
	choice(f, &o.show, "show", "how much to list", string(report.Top), string(report.Causes), string(report.Issues), string(report.Summary))
	count(f, &o.maxMessages, "max-messages", 500, "list `N` issues of a page, errors first; 0 lists all")
	count(f, &o.partSize, "report-size", 350, "split an HTML report into files of at most `KIB`; 0 does not")
}

func addGateFlags(f *pflag.FlagSet, s *settings) {
	o := &s.output
	f.StringVar(&o.baseline, "baseline", "", "fail only on causes that are not in `FILE`")
	f.StringVar(&o.saveBaseline, "save-baseline", "", "write the run's causes to `FILE`")
	choice(f, &o.failOn, "fail-on", "the least severity that gives exit status 1", "error", "warning", "never")
	count(f, &o.maxWarnings, "max-warnings", -1, "give exit status 1 for more than `N` warnings")
	f.Lookup("max-warnings").DefValue = "0" // no default to show
}

func addNotifyFlags(f *pflag.FlagSet, s *settings) {
	o := &s.output
	f.StringArrayVar(&o.notify, "notify", nil, "send the summary to `URL`: mailto:ADDRESS or a webhook")
	f.StringVar(&o.smtp, "smtp", "", "the mail `SERVER`: host:port, or smtp[s]://user:password@host:port")
	f.StringVar(&o.smtpFrom, "smtp-from", "", "the sender's `ADDRESS` (default: the first recipient's)")
	secret(f, "notify", "smtp")
}

// formatOf lets --format decide for a file whose extension does not.
func (o *outputSettings) formatOf(name string) (string, error) {
	if format, ok := report.FormatOf(name); ok {
		return format, nil
	}
	if o.format == "text" {
		return "", fmt.Errorf("--output %s: end the name in .txt, .json, .sarif, .xml, .csv or .html, or give --format", name)
	}
	return o.format, nil
}

// prepare finds what is wrong with the settings before the run starts.
func (o *outputSettings) prepare() (err error) {
	for _, name := range o.files {
		if _, err := o.formatOf(name); err != nil {
			return err
		}
	}
	if o.partSize > 0 && o.partSize<<10 < report.SmallestPart {
		return fmt.Errorf("--report-size must be at least %d, or 0", report.SmallestPart>>10)
	}
	if o.baseline != "" {
		text, err := config.ReadText(o.baseline)
		if errors.Is(err, os.ErrNotExist) && o.baseline == o.saveBaseline {
			o.known = report.Baseline{}
		} else if err != nil {
			return fmt.Errorf("--baseline: %w", err)
		} else if o.known, err = report.ReadBaseline(o.baseline, text); err != nil {
			return err
		}
	}
	o.notifier, err = report.NewNotifier(o.notify, o.smtp, o.smtpFrom)
	return err
}

// finish writes the reports of a run, each whatever becomes of the others, and returns its exit status.
func (o *outputSettings) finish(ctx context.Context, db *store.Store, id int64) error {
	run, err := db.Run(id)
	if err != nil {
		return err
	}
	options := report.Options{Show: report.Show(o.show), MaxMessages: o.maxMessages, Baseline: o.known, PartSize: o.partSize << 10}
	options.FailOnWarning = o.failOn == "warning"
	var failures []error
	for _, name := range o.files {
		format, _ := o.formatOf(name)
		failures = append(failures, report.WriteFile(name, format, db, run, options))
	}
	failures = append(failures,
		report.Write(os.Stdout, o.format, db, run, forTerminal(options)),
		o.writeBaseline(db, run),
		o.notifier.Send(context.WithoutCancel(ctx), db, run, options))
	return cmp.Or(errors.Join(failures...), o.status(db, run))
}

func forTerminal(options report.Options) report.Options {
	options.Watched = os.Getenv("GITHUB_ACTIONS") == "true"
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil {
		options.Width, options.Color = max(width, 60), os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return options
}

func (o *outputSettings) writeBaseline(db *store.Store, run *result.Run) error {
	if o.saveBaseline == "" {
		return nil
	}
	if report.Incomplete(run) != "" {
		notify("%s was not written: an incomplete run would lose known causes", o.saveBaseline)
		return nil
	}
	causes, err := db.Causes(run.ID)
	if err != nil {
		return err
	}
	return report.Replace(o.saveBaseline, func(w io.Writer) error { return report.WriteBaseline(w, causes) })
}

func (o *outputSettings) status(db *store.Store, run *result.Run) error {
	if reason := report.Incomplete(run); reason != "" {
		if o.format != "text" {
			notify("incomplete: %s", reason)
		}
		return incomplete
	}
	counts := run.Stats.Issues
	if o.known != nil {
		causes, err := db.Causes(run.ID)
		if err != nil {
			return err
		}
		counts = report.CountsOf(slices.DeleteFunc(causes, func(cause result.Cause) bool { return o.known[cause.Cause] }))
	}
	switch {
	case o.maxWarnings >= 0 && counts.Warnings > o.maxWarnings:
		notify("%s is more than --max-warnings %d", report.Count(counts.Warnings, "warning"), o.maxWarnings)
		return foundErrors
	case o.failOn != "never" && counts.Errors > 0, o.failOn == "warning" && counts.Warnings > 0:
		return foundErrors
	}
	return nil
}
