package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"webvet/check"
	"webvet/cmd/webvet/config"
)

// withFlags gives a command its flags, grouped in its help, and has webvet.toml read before it runs.
func withFlags(command *cobra.Command, s *settings, groups ...flagGroup) *cobra.Command {
	general := pflag.NewFlagSet("General", pflag.ContinueOnError)
	general.StringVar(&s.configName, "config", "", "read settings from `FILE` (default "+config.DefaultName+", if there is one)")
	var sets []*pflag.FlagSet
	for _, group := range groups {
		if len(sets) == 0 || sets[len(sets)-1].Name() != group.title {
			sets = append(sets, pflag.NewFlagSet(group.title, pflag.ContinueOnError))
		}
		sets[len(sets)-1].SortFlags = false
		group.add(sets[len(sets)-1], s)
	}
	sets = append(sets, general)
	for _, set := range sets {
		command.Flags().AddFlagSet(set)
		if slices.Contains([]string{checkFlags.title, scopeFlags.title, spiderFlags.title, networkFlags.title, renderFlags.title}, set.Name()) {
			set.VisitAll(func(flag *pflag.Flag) { s.kept = append(s.kept, flag) })
		}
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if choice, ok := flag.Value.(config.Choice); ok {
			_ = command.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(choice.Words, cobra.ShellCompDirectiveNoFileComp))
		}
	})
	command.SetUsageFunc(func(command *cobra.Command) error {
		out := command.OutOrStderr()
		fmt.Fprintf(out, "Usage:\n  %s\n\nExamples:\n%s\n", command.UseLine(), command.Example)
		for _, set := range sets {
			fmt.Fprintf(out, "\n%s:\n%s", set.Name(), set.FlagUsages())
		}
		return nil
	})
	command.PreRunE = func(command *cobra.Command, _ []string) (err error) {
		known := pflag.NewFlagSet("", pflag.ContinueOnError)
		for _, group := range allFlags {
			group.add(known, &settings{})
		}
		s.file, err = config.Load(s.configName, command.Flags(), known)
		return err
	}
	return command
}

// explainFlagError suggests the flag that was meant.
func explainFlagError(command *cobra.Command, err error) error {
	hint := ""
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		hint = "." + check.DidYouMean("--"+unknown.GetSpecifiedName(), slices.Values(names))
	}
	return fmt.Errorf("%w%s\nSee \"%s --help\".", err, hint, command.CommandPath()) //nolint:staticcheck // shown as it is
}

// given returns the flags on the command line that shape a crawl, and hold no secret.
func (s *settings) given() map[string][]string {
	given := map[string][]string{}
	for _, flag := range s.kept {
		if !flag.Changed || flag.Annotations[config.Secret] != nil || flag.Name == "resume" || flag.Name == "browser-url" {
			continue
		}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			given[flag.Name] = list.GetSlice()
		} else {
			given[flag.Name] = []string{flag.Value.String()}
		}
	}
	return given
}

// recall sets the flags that given returned, unless the user gave them again.
func (s *settings) recall(given map[string][]string) (err error) {
	for _, flag := range s.kept {
		values := given[flag.Name]
		if flag.Changed || len(values) == 0 {
			continue
		}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			err = errors.Join(err, list.Replace(values))
		} else {
			err = errors.Join(err, flag.Value.Set(values[0]))
		}
	}
	return err
}
