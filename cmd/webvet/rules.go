package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"webvet/check"
	"webvet/check/all"
)

type ruleJSON struct {
	ID       string         `json:"id"`
	Severity check.Severity `json:"severity"`
	Title    string         `json:"title"`
	Why      string         `json:"why"`
	Fix      string         `json:"fix"`
	Spec     string         `json:"spec"`
	Bad      string         `json:"bad"`
	Good     string         `json:"good"`
	Default  bool           `json:"default"`
	ACT      []string       `json:"act"`
	WCAG     []string       `json:"wcag,omitempty"`
	Level    string         `json:"level,omitempty"`
}

func newRulesCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "rules [ID]",
		Short: "List the validation rules, or explain one",
		Example: `  webvet rules
  webvet rules a11y
  webvet rules html/duplicate-id`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
			for _, rule := range all.Rules() {
				ids = append(ids, cobra.CompletionWithDesc(rule.ID, rule.Title))
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			rules := all.Rules()
			if len(args) == 1 {
				if err := check.Known(rules, args[0]); err != nil {
					return err
				}
				rules = slices.DeleteFunc(slices.Clone(rules), func(rule *check.Rule) bool { return !rule.Named(args[0]) })
			}
			switch {
			case s.output.format == "json":
				return printRulesJSON(rules)
			case len(rules) == 1:
				explainRule(rules[0])
				return nil
			}
			return listRules(rules)
		},
	}, s, plainFormatFlags)
}

func printRulesJSON(rules []*check.Rule) error {
	var list []ruleJSON
	for _, r := range rules {
		list = append(list, ruleJSON{
			r.ID, r.Severity, r.Title, r.Why, r.Fix, r.Spec, r.Bad.String(), r.Good.String(),
			!r.Off && r.Level <= check.LevelAA, append([]string{}, r.ACT...), r.WCAG, r.Level.String(),
		})
	}
	return printJSON(list)
}

func listRules(rules []*check.Rule) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, rule := range rules {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.ID, rule.Standing(), rule.Title)
	}
	return table.Flush()
}

func explainRule(rule *check.Rule) {
	indented := func(example check.Example) string {
		return "    " + strings.ReplaceAll(example.String(), "\n", "\n    ")
	}
	fmt.Printf("%s (%s): %s\n\n%s\n\n%s\n\nBad:\n%s\n\nGood:\n%s\n\n", rule.ID, rule.Standing(), rule.Title, rule.Why, rule.Fix, indented(rule.Bad), indented(rule.Good))
	if len(rule.WCAG) > 0 {
		fmt.Printf("WCAG 2.2: %s (level %s)\n", strings.Join(rule.WCAG, ", "), rule.Level)
	}
	fmt.Println(rule.Spec)
}
