package page

import "webvet/page/tag"

// trait is a category of elements in HTML's tree construction.
type trait uint16

const (
	special trait = 1 << iota
	// scopeBoundary hides the elements outside it from end tags inside it.
	scopeBoundary
	// impliedEnd is closed by "generate implied end tags".
	impliedEnd
	// optionalEnd may be left open at the end of the body.
	optionalEnd
	heading
	void
	// headContent follows the rules of the head wherever it stands.
	headContent
	tablePart
	// fosters moves what it cannot hold to before its table.
	fosters
	// breakout ends foreign content.
	breakout
)

var traits = [tag.Count]trait{
	tag.Address:    special,
	tag.Applet:     special | scopeBoundary,
	tag.Area:       special | void,
	tag.Article:    special,
	tag.Aside:      special,
	tag.B:          breakout,
	tag.Base:       special | void | headContent,
	tag.Basefont:   special | void | headContent,
	tag.Bgsound:    special | void | headContent,
	tag.Big:        breakout,
	tag.Blockquote: special | breakout,
	tag.Body:       special | optionalEnd | breakout,
	tag.Br:         special | void | breakout,
	tag.Button:     special,
	tag.Caption:    special | scopeBoundary | optionalEnd | tablePart,
	tag.Center:     special | breakout,
	tag.Code:       breakout,
	tag.Col:        special | void | tablePart,
	tag.Colgroup:   special | optionalEnd | tablePart,
	tag.Dd:         special | impliedEnd | optionalEnd | breakout,
	tag.Details:    special,
	tag.Dir:        special,
	tag.Div:        special | breakout,
	tag.Dl:         special | breakout,
	tag.Dt:         special | impliedEnd | optionalEnd | breakout,
	tag.Em:         breakout,
	tag.Embed:      special | void | breakout,
	tag.Fieldset:   special,
	tag.Figcaption: special,
	tag.Figure:     special,
	tag.Footer:     special,
	tag.Form:       special,
	tag.Frame:      special | void,
	tag.Frameset:   special,
	tag.H1:         special | heading | breakout,
	tag.H2:         special | heading | breakout,
	tag.H3:         special | heading | breakout,
	tag.H4:         special | heading | breakout,
	tag.H5:         special | heading | breakout,
	tag.H6:         special | heading | breakout,
	tag.Head:       special | optionalEnd | breakout,
	tag.Header:     special,
	tag.Hgroup:     special,
	tag.Hr:         special | void | breakout,
	tag.HTML:       special | scopeBoundary | optionalEnd,
	tag.I:          breakout,
	tag.Iframe:     special,
	tag.Img:        special | void | breakout,
	tag.Input:      special | void,
	tag.Keygen:     special | void,
	tag.Li:         special | impliedEnd | optionalEnd | breakout,
	tag.Link:       special | void | headContent,
	tag.Listing:    special | breakout,
	tag.Main:       special,
	tag.Marquee:    special | scopeBoundary,
	tag.Menu:       special | breakout,
	tag.Meta:       special | void | headContent | breakout,
	tag.Nav:        special,
	tag.Nobr:       breakout,
	tag.Noembed:    special,
	tag.Noframes:   special | headContent,
	tag.Noscript:   special,
	tag.Object:     special | scopeBoundary,
	tag.Ol:         special | breakout,
	tag.Optgroup:   impliedEnd | optionalEnd,
	tag.Option:     impliedEnd | optionalEnd,
	tag.P:          special | impliedEnd | optionalEnd | breakout,
	tag.Param:      special | void,
	tag.Plaintext:  special,
	tag.Pre:        special | breakout,
	tag.Rb:         impliedEnd | optionalEnd,
	tag.Rp:         impliedEnd | optionalEnd,
	tag.Rt:         impliedEnd | optionalEnd,
	tag.Rtc:        impliedEnd | optionalEnd,
	tag.Ruby:       breakout,
	tag.S:          breakout,
	tag.Script:     special | headContent,
	tag.Search:     special,
	tag.Section:    special,
	tag.Select:     special | scopeBoundary,
	tag.Small:      breakout,
	tag.Source:     special | void,
	tag.Span:       breakout,
	tag.Strike:     breakout,
	tag.Strong:     breakout,
	tag.Style:      special | headContent,
	tag.Sub:        breakout,
	tag.Summary:    special,
	tag.Sup:        breakout,
	tag.Table:      special | scopeBoundary | fosters | breakout,
	tag.Tbody:      special | optionalEnd | tablePart | fosters,
	tag.Td:         special | scopeBoundary | optionalEnd | tablePart,
	tag.Template:   special | scopeBoundary | headContent,
	tag.Textarea:   special,
	tag.Tfoot:      special | optionalEnd | tablePart | fosters,
	tag.Th:         special | scopeBoundary | optionalEnd | tablePart,
	tag.Thead:      special | optionalEnd | tablePart | fosters,
	tag.Title:      special | headContent,
	tag.Tr:         special | optionalEnd | tablePart | fosters,
	tag.Track:      special | void,
	tag.Tt:         breakout,
	tag.U:          breakout,
	tag.Ul:         special | breakout,
	tag.Var:        breakout,
	tag.Wbr:        special | void,
	tag.Xmp:        special,
}
