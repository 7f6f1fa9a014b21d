package main

import (
	"github.com/spf13/cobra"

	"webvet/store"
)

func newReportCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "report",
		Short: "Print a stored run",
		Example: `  webvet report --show causes
  webvet report --run 3 --output report.html --output report.sarif
  webvet report --save-baseline webvet.baseline`,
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
	}, s, outputFlags, gateFlags, storedFlags, databaseFlags)
}
