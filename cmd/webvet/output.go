package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"webvet/report"
	"webvet/store"
)

// outputSettings say what becomes of a run that has ended.
type outputSettings struct {
	format      string
	maxMessages int
}

func addOutputFlags(f *pflag.FlagSet, s *settings) {
	choice(f, &s.output.format, "format", "how to print the report", "text", "json")
	count(f, &s.output.maxMessages, "max-messages", 500, "list `N` issues of a page, errors first; 0 lists all")
}

// prepare finds what is wrong with the settings before the run starts.
func (o *outputSettings) prepare() error { return nil }

// finish writes the reports of a run, and returns its exit status.
func (o *outputSettings) finish(_ context.Context, db *store.Store, id int64) error {
	run, err := db.Run(id)
	if err != nil {
		return err
	}
	if o.format == "json" {
		err = report.JSON(os.Stdout, db, run, o.maxMessages)
	} else {
		err = report.Text(os.Stdout, db, run)
	}
	switch {
	case err != nil:
		return err
	case run.Incomplete != "" || run.Stats.Checked == 0:
		return incomplete
	case run.Stats.Issues.Errors > 0:
		return foundErrors
	}
	return nil
}

func newReportCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "report",
		Short: "Print a stored run",
		Example: `  webvet report
  webvet report --run 3 --format json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := s.output.prepare(); err != nil {
				return err
			}
			db, err := store.OpenExisting(s.databaseName())
			if err != nil {
				return err
			}
			defer db.Close()
			return s.output.finish(command.Context(), db, int64(s.runID))
		},
	}, s, outputFlags, storedFlags, databaseFlags)
}
