package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"webvet/crawl"
	"webvet/page"
	"webvet/proxy"
	"webvet/report"
	"webvet/scope"
	"webvet/scope/weburl"
)

func newScopeCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "scope URL",
		Short: "Explain whether a URL would be requested, validated and followed",
		Long: `Explain, step by step and rule by rule, whether a crawl from --start would request a URL,
validate it and follow its links. Nothing but robots.txt is requested, so a start's redirects
are not followed: give --start the address at which they end.`,
		Example: `  webvet scope https://example.com/blog/x --start https://example.com/docs/
  webvet scope https://example.com/a.pdf --start https://example.com/ --rules rules.txt --expect exclude`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			explanation, err := explainScope(command.Context(), s, args[0])
			if err != nil {
				return err
			}
			if s.output.format == "json" {
				err = printJSON(explanation)
			} else {
				_, err = fmt.Print(report.Printable(explanation.String()))
			}
			if err == nil && s.expect != "" && explanation.Validate != (s.expect == "include") {
				notify("expected %s, but it is not so", s.expect)
				return foundErrors
			}
			return err
		},
	}, s, startFlags, typeFlags, scopeFlags, networkFlags, loginFlags, plainFormatFlags, explainFlags)
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func explainScope(ctx context.Context, s *settings, address string) (none scope.Explanation, err error) {
	if len(s.starts) == 0 {
		u, err := parseAddress(address)
		if err != nil {
			return none, err
		}
		if !u.IsWeb() {
			return none, errors.New("name the start with --start")
		}
		s.starts = []string{u.Origin() + "/"}
		notify("no --start was given, so the crawl is taken to start at %s", s.starts[0])
	}
	p, err := s.plan(crawl.Spider, nil)
	if err != nil {
		return none, err
	}
	run, err := prepare(s, p, proxy.Options{})
	if err != nil {
		return none, err
	}
	for _, start := range p.starts {
		run.scope.AddStart(start)
		if last := start.Path()[len(start.Folder().Path()):]; start.IsWeb() && last != "" && !strings.Contains(last, ".") {
			notify("redirects are not followed here: if %s redirects, as to %[1]s/, start there", start.WithoutQuery())
		}
	}
	return run.explain(ctx, address, s.mediaType)
}

// explain takes a relative address from the first start. The session need not have begun.
func (r *session) explain(ctx context.Context, address, mediaType string) (scope.Explanation, error) {
	u, err := parseAddress(address)
	// "/media/" is a path on the site, though the disk has one too.
	onDisk := len(r.plan.roots) > 0 && (!strings.HasPrefix(address, "/") || r.plan.inRoot(address))
	if info, statErr := os.Stat(address); statErr == nil && onDisk {
		path, _ := filepath.Abs(address)
		if info.IsDir() {
			path += string(filepath.Separator)
		}
		u, err = weburl.FromPath(path), nil
	} else if strings.HasPrefix(address, "/") && len(r.plan.starts) > 0 {
		u, err = r.scope.Resolve(r.plan.starts[0], address, "")
	}
	if err != nil {
		return scope.Explanation{}, err
	}
	query := scope.Query{URL: u, Spider: true, MediaType: mediaType, Hops: 1}
	if len(r.plan.starts) > 0 {
		query.From, query.Stylesheet = r.plan.starts[0], page.KindOf(mediaType) == page.CSS
	}
	r.spider.Proxy = r.proxy
	r.crawler = crawl.New(ctx, r.spider)
	if located, _ := r.scope.Locate(u); r.scope.Covers(located) {
		query.Robots = r.crawler.RobotsFor(located)
	}
	return r.scope.Explain(query), nil
}
