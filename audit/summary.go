package audit

import (
	"encoding/binary"
	"net/http"
	"slices"
	"strings"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

// summarise keeps of a document what judgements across pages need. It shares no memory with the source.
func summarise(served, shown *page.Document, header http.Header, links result.Links, body result.BodyID) *check.Summary {
	s := &check.Summary{Kind: served.Kind, Partial: served.Partial, Body: binary.BigEndian.Uint64(body[:])}
	for _, directives := range header.Values("X-Robots-Tag") {
		readRobotsDirectives(s, directives)
	}
	if served.Root == nil {
		return s
	}
	for _, doc := range slices.Compact([]*page.Document{served, shown}) {
		for anchor := range doc.Anchors() {
			s.Anchors = append(s.Anchors, check.Hash(anchor))
		}
	}
	slices.Sort(s.Anchors)
	s.Anchors = slices.Clip(slices.Compact(s.Anchors))

	if shown != served {
		// The routes of a single-page app share their bytes.
		s.Body ^= check.Hash(shown.Root.Text())
	}
	title := titleOf(shown)
	s.Title = hashOfText(title)
	s.LooksMissing = looksMissing(shown, title)
	for _, meta := range shown.ByTag(tag.Meta) {
		switch name := meta.Value("name"); {
		case meta.Flags&page.Inert != 0:
		case strings.EqualFold(name, "robots"), strings.EqualFold(name, "webvet"):
			readRobotsDirectives(s, meta.Value("content"))
		case strings.EqualFold(name, "description") && s.Description == 0:
			s.Description = hashOfText(oneLine(meta.Value("content")))
		}
	}
	for _, link := range links.Links {
		if link.Use == page.Canonical && s.Canonical == "" {
			s.Canonical = strings.Clone(links.Targets[link.Target].URL)
		} else if link.Use == page.Alternate {
			s.Alternates = append(s.Alternates, strings.Clone(links.Targets[link.Target].URL))
		}
	}
	return s
}

func hashOfText(text string) uint64 {
	if text == "" {
		return 0
	}
	return check.Hash(text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func titleOf(doc *page.Document) string { return firstText(doc, tag.Title) }

func firstText(doc *page.Document, name tag.ID) string {
	for _, element := range doc.ByTag(name) {
		if element.Flags&page.Inert == 0 {
			return oneLine(element.Text())
		}
	}
	return ""
}

// readRobotsDirectives skips a list that is addressed to another robot, as in "googlebot: nofollow".
func readRobotsDirectives(s *check.Summary, list string) {
	list = strings.ToLower(list)
	if agent, rest, ok := strings.Cut(list, ":"); ok && !strings.ContainsAny(agent, ",_") && !strings.Contains(agent, "max-") {
		if strings.TrimSpace(agent) != "webvet" {
			return
		}
		list = rest
	}
	for directive := range strings.SplitSeq(list, ",") {
		if strings.Contains(directive, ":") {
			continue
		}
		for word := range strings.FieldsSeq(directive) {
			s.NoIndex = s.NoIndex || word == "noindex" || word == "none"
			s.NoFollow = s.NoFollow || word == "nofollow" || word == "none"
		}
	}
}

// notFoundPhrases must be all of a title's part, so that an article about 404 pages is not taken for one.
var notFoundPhrases = []string{
	"not found", "page not found", "file not found", "page cannot be found", "page could not be found", "this page could not be found",
	"page does not exist", "this page does not exist", "page doesn't exist", "this page doesn't exist", "that page can’t be found", "nothing found",
	"seite nicht gefunden", "page introuvable", "page non trouvée", "página no encontrada", "pagina non trovata", "pagina niet gevonden",
	"página não encontrada", "страница не найдена", "ページが見つかりません", "页面未找到",
}

// looksMissing passes over a long page, which documents the error rather than being it.
func looksMissing(doc *page.Document, title string) bool {
	const mostHeadings = 4
	return (saysNotFound(title) || saysNotFound(firstText(doc, tag.H1))) && len(doc.ByTag(tag.H2)) <= mostHeadings && len(doc.ByTag(tag.Pre)) == 0
}

func saysNotFound(heading string) bool {
	for part := range strings.FieldsFuncSeq(strings.ToLower(heading), func(r rune) bool { return strings.ContainsRune("|–—·:-!.()", r) }) {
		part = strings.TrimSpace(part)
		if part == "error 404" || part == "404 error" || heading == "404" {
			return true
		}
		if slices.Contains(notFoundPhrases, strings.TrimPrefix(strings.TrimPrefix(part, "error "), "404 ")) {
			return true
		}
	}
	return false
}
