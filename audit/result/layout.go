package result

import (
	"maps"
	"net/http"
	"slices"

	"webvet/check"
	"webvet/page"
)

// The layouts in this file are part of the database's format: a change needs a migration.

func (c *codec) value(pointer any) {
	switch v := pointer.(type) {
	case *[]Fault:
		list(c, v, (*codec).fault)
	case *Links:
		c.value(&v.Targets)
		list(c, &v.Links, (*codec).link)
		list(c, &v.Failures, (*codec).failure)
	case *[]Reference:
		list(c, v, (*codec).reference)
	case **check.Summary:
		c.summary(v)
	case *http.Header:
		c.header(v)
	case *[]int32:
		c.ascending(v)
	case *[]Referrers:
		list(c, v, func(c *codec, r *Referrers) {
			number(c, &r.Count)
			c.ascending(&r.Pages)
		})
	default:
		panic("result: a type without a layout")
	}
}

func (c *codec) fault(f *Fault) {
	c.text(&f.Rule)
	c.text(&f.Message)
	c.text(&f.Subject)
	c.text(&f.Context)
	c.text(&f.Target)
	hash(c, &f.Cause)
	number(c, &f.Severity)
	c.flag(&f.Scripted)
	list(c, &f.Occurrences, (*codec).occurrence)
}

func (c *codec) occurrence(o *Occurrence) {
	c.place(&o.Place)
	list(c, &o.Related, func(c *codec, r *Related) {
		c.place(&r.Place)
		c.text(&r.Message)
	})
}

func (c *codec) place(p *check.Place) {
	length := p.Span.End - p.Span.Start
	number(c, &p.Span.Start)
	number(c, &length)
	number(c, &p.Line)
	number(c, &p.Column)
	if c.reading {
		p.Span.End = p.Span.Start + length
	}
}

func (c *codec) reference(r *Reference) {
	c.text(&r.URL)
	c.text(&r.Text)
	number(c, &r.Uses)
	c.flag(&r.Fragments)
}

func (c *codec) link(l *Link) {
	number(c, &l.Target)
	number(c, &l.Use)
	c.text(&l.Fragment)
	c.text(&l.Lang)
	c.text(&l.Silenced)
	c.place(&l.Place)
	c.flag(&l.Scripted)
}

func (c *codec) failure(f *page.FailedRequest) {
	c.text(&f.URL)
	c.text(&f.Method)
	c.text(&f.Reason)
	number(c, &f.Status)
}

func (c *codec) summary(pointer **check.Summary) {
	present := *pointer != nil
	if c.flag(&present); !present {
		return
	}
	if c.reading {
		*pointer = &check.Summary{}
	}
	s := *pointer
	list(c, &s.Anchors, hash[uint64])
	hash(c, &s.Title)
	hash(c, &s.Description)
	hash(c, &s.Body)
	c.text(&s.Canonical)
	list(c, &s.Alternates, (*codec).text)
	number(c, &s.Kind)
	c.flag(&s.NoIndex)
	c.flag(&s.NoFollow)
	c.flag(&s.LooksMissing)
	c.flag(&s.Partial)
	c.flag(&s.AsksToLogIn)
}

func (c *codec) header(h *http.Header) {
	names := slices.AppendSeq(make([]string, 0, len(*h)), maps.Keys(*h))
	slices.Sort(names)
	list(c, &names, (*codec).text)
	if c.reading {
		*h = make(http.Header, len(names))
	}
	for _, name := range names {
		values := (*h)[name]
		if list(c, &values, (*codec).text); c.reading {
			(*h)[name] = values
		}
	}
}

func (c *codec) ascending(ids *[]int32) {
	var last int32
	list(c, ids, func(c *codec, id *int32) {
		step := *id - last
		number(c, &step)
		if last += step; c.reading {
			*id = last
		}
	})
}
