package seo

import (
	"fmt"
	"slices"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
	"webvet/scope/robots"
)

func robotsFile(text string) check.Example {
	return check.Example{URL: "/robots.txt", Type: "text/plain", Whole: text + "\n"}
}

var robotsSyntax = &check.Rule{
	ID: "seo/robots-syntax", Severity: check.Warning,
	Title: "Line of robots.txt that crawlers ignore",
	Why:   "Crawlers skip what they cannot read without a word, so pages that were meant to be blocked are crawled.",
	Fix:   "Start each group with User-agent, spell the fields as the standard does, start paths with /, and give sitemaps as absolute URLs.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9309#section-2.2",
	Bad:   robotsFile("User-agent: *\nDisallow: admin/"),
	Good:  robotsFile("User-agent: *\nDisallow: /admin/"),
}

var robotsFields = []string{"User-agent", "Allow", "Disallow", "Sitemap", "Crawl-delay"}

func checkRobotsFile(pass *check.Pass) {
	if pass.Doc.Kind != page.Robots {
		return
	}
	source := pass.Doc.Source
	if strings.HasPrefix(strings.TrimSpace(source), "<") {
		pass.Report(check.Finding{Rule: robotsSyntax, Subject: "markup", Message: "robots.txt holds markup. Serve plain text, or answer 404."})
		return
	}
	if len(source) > robots.MaxSize {
		pass.Report(check.Finding{Rule: robotsSyntax, Subject: "size", Message: "Crawlers may ignore all after the first 500 KiB. Merge rules with wildcards."})
	}
	inGroup := false
	for line := range robots.Lines(source) {
		inGroup = inGroup || line.Field == robots.UserAgent
		if subject, message := lineFault(line, inGroup); message != "" {
			span := page.Span{Start: int32(line.Start), End: int32(line.End)}
			pass.Report(check.Finding{Rule: robotsSyntax, Span: span, Subject: subject, Message: message})
		}
	}
}

func lineFault(line robots.Line, inGroup bool) (subject, message string) {
	isRule := line.Field == robots.Allow || line.Field == robots.Disallow
	switch {
	case line.Field == robots.Junk:
		return "junk", `This line is not "Field: value". Start a comment with #.`
	case line.Field == robots.Unknown:
		return strings.ToLower(line.Name), unknownFieldFault(line.Name)
	case line.Sloppy:
		return "spelling", fmt.Sprintf(`Only some crawlers understand this line. Start it with "%s:".`, line.Field)
	case !inGroup && (isRule || line.Field == robots.CrawlDelay):
		return "group", `This line applies to no crawler. Put "User-agent: *" before it.`
	case line.Field == robots.UserAgent && line.Value == "":
		return "agent", "User-agent needs a crawler's name, or * for all."
	case isRule && line.Value != "" && !line.CanMatch():
		return "path", check.Quote(line.Value) + " matches no URL. Write a path that starts with /."
	case line.Field == robots.Sitemap:
		return "sitemap", locationFault(line.Value)
	case line.Field == robots.CrawlDelay:
		if _, ok := line.Delay(); !ok {
			return "delay", check.Quote(line.Value) + " is no delay. Write a number of seconds."
		}
	}
	return "", ""
}

// unknownFieldFault lets be the fields of other crawlers, which the standard allows.
func unknownFieldFault(name string) string {
	if strings.EqualFold(name, "noindex") || strings.EqualFold(name, "nofollow") {
		return "Google does not support " + strings.ToLower(name) + " in robots.txt. Use a robots meta element or the X-Robots-Tag header."
	}
	if hint := check.DidYouMean(name, slices.Values(robotsFields)); hint != "" {
		return check.Quote(name) + " is no field of robots.txt." + hint
	}
	return ""
}

var robotsDirective = &check.Rule{
	ID: "seo/robots-directive", Severity: check.Warning,
	Title: "Misspelt or contradictory robots directive",
	Why:   "A search engine ignores a directive that it does not know, and of two that conflict it obeys the stricter.",
	Fix:   "Correct the spelling, and keep only the directive that you mean.",
	Spec:  googleDocs + "crawling-indexing/robots-meta-tag#directives",
	Bad:   check.Example{Head: `<meta name="robots" content="no-index">`},
	Good:  check.Example{Head: `<meta name="robots" content="noindex, max-snippet:20">`},
}

var directives = strings.Fields("all none index noindex follow nofollow archive noarchive snippet nosnippet nocache " +
	"noimageindex notranslate indexifembedded max-snippet max-image-preview max-video-preview unavailable_after noodp noydir noai noimageai")

func checkRobotsMeta(pass *check.Pass) {
	var given []string
	for _, meta := range pass.Doc.ByTag(tag.Meta) {
		if !strings.EqualFold(meta.Value("name"), "robots") || meta.Flags&page.Inert != 0 {
			continue
		}
		for directive := range strings.SplitSeq(strings.ToLower(meta.Value("content")), ",") {
			name, _, _ := strings.Cut(directive, ":")
			name = strings.TrimSpace(name)
			message := ""
			switch {
			case slices.Contains(given, name):
			case slices.Contains(directives, name):
				given = append(given, name)
				if plain := strings.TrimPrefix(name, "no"); slices.Contains(given, plain) && slices.Contains(given, "no"+plain) {
					message = fmt.Sprintf("The page says both %s and no%[1]s, and no%[1]s wins. Keep the one that you mean.", plain)
				}
			default:
				if hint := check.DidYouMean(name, slices.Values(directives)); hint != "" {
					message = check.Quote(name) + " is no robots directive." + hint
				}
			}
			if message != "" {
				pass.Report(check.Finding{Rule: robotsDirective, Node: meta, Subject: name, Message: message})
			}
		}
	}
}
