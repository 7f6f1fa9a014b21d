// Package tag numbers the element names that the HTML parser knows, so that
// knowledge about elements can be arrays.
package tag

// ID identifies an element name.
type ID uint8

// The element names. Other stands for every name that is not listed.
const (
	Other ID = iota
	A
	Abbr
	Acronym
	Address
	Applet
	Area
	Article
	Aside
	Audio
	B
	Base
	Basefont
	Bdi
	Bdo
	Bgsound
	Big
	Blink
	Blockquote
	Body
	Br
	Button
	Canvas
	Caption
	Center
	Cite
	Code
	Col
	Colgroup
	Data
	Datalist
	Dd
	Del
	Details
	Dfn
	Dialog
	Dir
	Div
	Dl
	Dt
	Em
	Embed
	Fieldset
	Figcaption
	Figure
	Font
	Footer
	Form
	Frame
	Frameset
	H1
	H2
	H3
	H4
	H5
	H6
	Head
	Header
	Hgroup
	Hr
	HTML
	I
	Iframe
	Image
	Img
	Input
	Ins
	Isindex
	Kbd
	Keygen
	Label
	Legend
	Li
	Link
	Listing
	Main
	Map
	Mark
	Marquee
	Math
	Menu
	Menuitem
	Meta
	Meter
	Multicol
	Nav
	Nextid
	Nobr
	Noembed
	Noframes
	Noscript
	Object
	Ol
	Optgroup
	Option
	Output
	P
	Param
	Picture
	Plaintext
	Pre
	Progress
	Q
	Rb
	Rp
	Rt
	Rtc
	Ruby
	S
	Samp
	Script
	Search
	Section
	Select
	Selectedcontent
	Slot
	Small
	Source
	Spacer
	Span
	Strike
	Strong
	Style
	Sub
	Summary
	Sup
	SVG
	Table
	Tbody
	Td
	Template
	Textarea
	Tfoot
	Th
	Thead
	Time
	Title
	Tr
	Track
	Tt
	U
	Ul
	Var
	Video
	Wbr
	Xmp

	// Count is the length of an array indexed by ID.
	Count
)

var names = [Count]string{
	A: "a", Abbr: "abbr", Acronym: "acronym", Address: "address", Applet: "applet", Area: "area",
	Article: "article", Aside: "aside", Audio: "audio", B: "b", Base: "base", Basefont: "basefont",
	Bdi: "bdi", Bdo: "bdo", Bgsound: "bgsound", Big: "big", Blink: "blink", Blockquote: "blockquote",
	Body: "body", Br: "br", Button: "button", Canvas: "canvas", Caption: "caption", Center: "center",
	Cite: "cite", Code: "code", Col: "col", Colgroup: "colgroup", Data: "data", Datalist: "datalist",
	Dd: "dd", Del: "del", Details: "details", Dfn: "dfn", Dialog: "dialog", Dir: "dir",
	Div: "div", Dl: "dl", Dt: "dt", Em: "em", Embed: "embed", Fieldset: "fieldset",
	Figcaption: "figcaption", Figure: "figure", Font: "font", Footer: "footer", Form: "form", Frame: "frame",
	Frameset: "frameset", H1: "h1", H2: "h2", H3: "h3", H4: "h4", H5: "h5",
	H6: "h6", Head: "head", Header: "header", Hgroup: "hgroup", Hr: "hr", HTML: "html",
	I: "i", Iframe: "iframe", Image: "image", Img: "img", Input: "input", Ins: "ins",
	Isindex: "isindex", Kbd: "kbd", Keygen: "keygen", Label: "label", Legend: "legend", Li: "li",
	Link: "link", Listing: "listing", Main: "main", Map: "map", Mark: "mark", Marquee: "marquee",
	Math: "math", Menu: "menu", Menuitem: "menuitem", Meta: "meta", Meter: "meter", Multicol: "multicol",
	Nav: "nav", Nextid: "nextid", Nobr: "nobr", Noembed: "noembed", Noframes: "noframes", Noscript: "noscript",
	Object: "object", Ol: "ol", Optgroup: "optgroup", Option: "option", Output: "output", P: "p",
	Param: "param", Picture: "picture", Plaintext: "plaintext", Pre: "pre", Progress: "progress", Q: "q",
	Rb: "rb", Rp: "rp", Rt: "rt", Rtc: "rtc", Ruby: "ruby", S: "s",
	Samp: "samp", Script: "script", Search: "search", Section: "section", Select: "select", Selectedcontent: "selectedcontent",
	Slot: "slot", Small: "small", Source: "source", Spacer: "spacer", Span: "span", Strike: "strike",
	Strong: "strong", Style: "style", Sub: "sub", Summary: "summary", Sup: "sup", SVG: "svg",
	Table: "table", Tbody: "tbody", Td: "td", Template: "template", Textarea: "textarea", Tfoot: "tfoot",
	Th: "th", Thead: "thead", Time: "time", Title: "title", Tr: "tr", Track: "track",
	Tt: "tt", U: "u", Ul: "ul", Var: "var", Video: "video", Wbr: "wbr",
	Xmp: "xmp",
}

// slots is an open-addressed hash table of the names, sparse enough that most take one probe.
var slots = func() (slots [1024]ID) {
	for id := Other + 1; id < Count; id++ {
		slot := hash(names[id])
		for slots[slot] != Other {
			slot = (slot + 1) % uint(len(slots))
		}
		slots[slot] = id
	}
	return slots
}()

func hash(name string) uint {
	return (uint(name[0])*131 + uint(name[len(name)/2])*29 + uint(name[len(name)-1])*7 + uint(len(name))*211) % 1024
}

// Lookup returns the ID of a lower-case name, or Other.
func Lookup(name string) ID {
	if name == "" {
		return Other
	}
	for slot := hash(name); ; slot = (slot + 1) % uint(len(slots)) {
		if id := slots[slot]; id == Other || names[id] == name {
			return id
		}
	}
}

func (id ID) String() string { return names[id] }
