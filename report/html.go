package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"webvet/audit/result"
	"webvet/check"
	"webvet/check/all"
)

//go:embed report.tmpl
var htmlSource string

var htmlTemplates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"text": clipped, "counts": Counts, "number": Number}).Parse(htmlSource))
})

// clipped keeps any block of the report below SmallestPart, however much escaping lengthens it.
func clipped(text string) string { return oneLine(check.Clip(text, 400)) }

// SmallestPart is the least size that an HTML report can be split at.
const SmallestPart = 64 << 10

const pagesOfACause = 10

type htmlFrame struct {
	Site, Started         string
	Number                int
	First, Previous, Next string
}

type htmlCause struct {
	*result.Cause
	Rule                   *check.Rule
	Message, Extent, Place string
	Excerpt                Excerpt
	Known                  bool
	Names                  []string
	More                   int
}

// parts gathers blocks, and saves them as a file whenever the next one would not fit.
type parts struct {
	name  string
	limit int
	save  func(name string, text []byte) error
	frame htmlFrame
	// section is the heading that a new part repeats; overhead is what a part takes beyond its blocks.
	section     string
	overhead    int
	body, block bytes.Buffer
}

func partName(first string, number int) string {
	if number == 1 {
		return first
	}
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(first, path.Ext(first)), number, path.Ext(first))
}

func (p *parts) link(number int) string { return "./" + url.PathEscape(partName(p.name, number)) }

func (p *parts) add(section, block string, data any) error {
	p.block.Reset()
	if err := htmlTemplates().ExecuteTemplate(&p.block, block, data); err != nil {
		return err
	}
	if p.limit > 0 && p.body.Len() > 0 && p.overhead+p.body.Len()+p.block.Len() > p.limit {
		if err := p.flush(true); err != nil {
			return err
		}
	}
	if section != p.section {
		p.section = section
		p.body.WriteString("<h2>" + section + "</h2>\n")
	}
	p.body.Write(p.block.Bytes())
	return nil
}

func (p *parts) framed(more bool) ([]byte, error) {
	frame := p.frame
	if frame.Number > 1 {
		frame.First, frame.Previous = p.link(1), p.link(frame.Number-1)
	}
	if more {
		frame.Next = p.link(frame.Number + 1)
	}
	var text bytes.Buffer
	text.Grow(p.overhead + p.body.Len())
	err := htmlTemplates().ExecuteTemplate(&text, "top", frame)
	text.Write(p.body.Bytes())
	err = cmp.Or(err, htmlTemplates().ExecuteTemplate(&text, "bottom", frame))
	return text.Bytes(), err
}

func (p *parts) flush(more bool) error {
	text, err := p.framed(more)
	if err == nil {
		err = p.save(partName(p.name, p.frame.Number), text)
	}
	p.body.Reset()
	p.frame.Number, p.section = p.frame.Number+1, ""
	return err
}

// html writes the summary, the causes and then the pages, so that a page can link to its causes.
func (r *report) html(name string, save func(name string, text []byte) error) error {
	p := &parts{name: name, limit: r.PartSize, save: save, frame: htmlFrame{
		Site: cmp.Or(strings.Join(r.run.Starts[:min(len(r.run.Starts), 1)], ""), "every host"), Started: r.run.Started.Format("2 January 2006, 15:04 MST"),
		Number: 1_000_000, // the longest frame
	}}
	empty, err := p.framed(true)
	if err != nil {
		return err
	}
	p.overhead, p.frame.Number = len(empty)+len("<h2>Summary</h2>\n"), 1
	summary, err := r.summary()
	if err = cmp.Or(err, p.add("Summary", "summary", summary)); err != nil {
		return err
	}
	pages := &pageWriter{report: r, parts: p, partOf: map[result.CauseID]string{}, rendered: map[htmlFault]string{}}
	r.Show = Causes
	err = r.eachFinding(r.causes, func(f finding) error {
		cause, err := r.causeAsHTML(f)
		if err = cmp.Or(err, p.add("Causes", "cause", cause)); name != "" {
			pages.partOf[f.Cause] = p.link(p.frame.Number)
		}
		return err
	})
	if err != nil {
		return err
	}
	for record, err := range r.listed() {
		if err == nil {
			err = pages.add(record)
		}
		if err != nil {
			return err
		}
	}
	return p.flush(false)
}

func (r *report) causeAsHTML(f finding) (htmlCause, error) {
	source, err := r.db.SourceOfPage(r.run.ID, f.page.ID)
	ids := f.cause.PageIDs.Unpack()
	cause := htmlCause{
		Cause: f.cause, Message: messageOf(f.Fault), Extent: Extent(f.cause), Known: r.Baseline[f.Cause],
		Place: placeName(r.shortName(f.page), f.Occurrence), Excerpt: ExcerptOf(source, f.Span, 140), More: max(len(ids)-pagesOfACause, 0),
	}
	var known bool
	if cause.Rule, known = all.Rule(f.Rule); !known {
		cause.Rule = &check.Rule{ID: f.Rule, Title: f.Rule}
	}
	for _, id := range ids[:len(ids)-cause.More] {
		page, pageErr := r.db.Page(r.run.ID, id)
		cause.Names, err = append(cause.Names, r.shortName(&page)), cmp.Or(err, pageErr)
	}
	slices.Sort(cause.Names)
	return cause, err
}

func (r *report) shortName(page *result.Page) string {
	return strings.TrimSpace(page.Method + " " + ShortURL(r.run, page.URL))
}
