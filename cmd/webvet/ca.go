package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"webvet/certs"
)

func newCACommand() *cobra.Command {
	printing := func(load func() (*certs.Authority, error), show func(*certs.Authority)) func(*cobra.Command, []string) error {
		return func(*cobra.Command, []string) error {
			authority, err := load()
			if err == nil {
				show(authority)
			}
			return err
		}
	}
	command := &cobra.Command{
		Use:   "ca",
		Short: "Print the path of your CA certificate, which is made on first use",
		Example: `  curl --cacert "$(webvet ca)" --proxy 127.0.0.1:8765 https://example.com/
  webvet ca trust`,
		Args: cobra.NoArgs,
		RunE: printing(loadAuthority, func(authority *certs.Authority) { fmt.Println(authority.CertPath()) }),
	}
	command.AddCommand(&cobra.Command{
		Use:   "trust",
		Short: "Show how to make a browser or system trust the CA, and how to undo that",
		Args:  cobra.NoArgs,
		RunE:  printing(loadAuthority, printTrustSteps),
	}, &cobra.Command{
		Use:   "renew",
		Short: "Replace the CA with a new one",
		Args:  cobra.NoArgs,
		RunE: printing(renewAuthority, func(authority *certs.Authority) {
			fmt.Println(authority.CertPath())
			notify(`the old CA is gone. Remove it where you trusted it, and trust this one: "webvet ca trust" shows how`)
		}),
	})
	return command
}

func renewAuthority() (*certs.Authority, error) {
	folder, err := certs.DefaultDir()
	if err != nil {
		return nil, err
	}
	return certs.Renew(folder)
}

func printTrustSteps(authority *certs.Authority) {
	for _, step := range certs.TrustSteps(authority.CertPath()) {
		fmt.Printf("%s\n  %s\n", step.Title, step.Text)
		for line := range strings.Lines(step.Command) {
			fmt.Printf("    %s\n", strings.TrimSpace(line))
		}
		fmt.Println()
	}
}
