package scope

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"webvet/scope/weburl"
)

// The verbs of dangerous links, in lower case and without separators. Those that end
// something are hardly ever the name of a page; those that delete often are.
var (
	endingVerbs = []string{
		"logout", "logoff", "signout", "signoff", "unsubscribe", "abmelden", "ausloggen", "deconnexion", "uitloggen", "cerrarsesion",
	}
	deletingVerbs = []string{"delete", "remove", "destroy"}
)

var (
	scriptExtensions = strings.Fields(".php .asp .aspx .ashx .jsp .jsf .do .action .cgi .pl .cfm .py")
	pageExtensions   = strings.Fields(".html .htm .xhtml .shtml")
	// Pages in these folders describe actions.
	manualFolders = strings.Fields("doc docs documentation manual reference guide guides tutorial tutorials man commands tag tags")
	// Pages in these may too, but the folder may also hold an application's own /logout.
	articleFolders = strings.Fields("blog wiki help news articles posts faq")
	// The values of these parameters are the visitor's words.
	searchParameters = strings.Fields("q s query search term keyword keywords highlight tag topic name slug")
)

// dangerOf returns which part of a link says that a request would change something, or "".
func dangerOf(u, from weburl.URL, text string) string {
	const longestLabel = 60
	inURL := mayHoldVerb(weburl.Unescape(u.PathAndQuery()))
	// A link to its own page, such as href="#", is run by a script.
	inText := len(text) <= longestLabel && mayHoldVerb(text) && u != from.WithoutFragment()
	if !inURL && !inText {
		return ""
	}
	target := newTarget(u)
	switch {
	case inURL && hasDangerousQuery(u.Query()):
		return "query"
	case target.isAsset:
		return ""
	case inURL && target.hasDangerousPath():
		return "path"
	case inText && target.hasDangerousText(text):
		return "link text"
	}
	return ""
}

const verbPrefixLength = 5

// verbPrefixes holds the first letters of each verb, and verbSlots is a filter over them.
var verbPrefixes, verbSlots = func() (prefixes []uint32, slots [1 << 12]bool) {
	for _, verb := range slices.Concat(endingVerbs, deletingVerbs) {
		var window uint32
		for _, c := range []byte(verb[:verbPrefixLength]) {
			window = slide(window, c)
		}
		prefixes, slots[slot(window)] = append(prefixes, window), true
	}
	return prefixes, slots
}()

// slide adds a letter to a window of five bits for each, which makes case no matter.
func slide(window uint32, letter byte) uint32 {
	return (window<<5 | uint32(letter&31)) & (1<<(5*verbPrefixLength) - 1)
}

func slot(window uint32) uint32 { return window * 2654435761 >> 20 }

// mayHoldVerb cheaply rules out nearly every link.
func mayHoldVerb(text string) bool {
	var window uint32
	for i := range len(text) {
		if c := text[i]; (c|0x20)-'a' < 26 {
			if window = slide(window, c); verbSlots[slot(window)] && slices.Contains(verbPrefixes, window) {
				return true
			}
		}
	}
	return false
}

// phrase is the words of a path segment, parameter or label, with "log out" and the like made one.
type phrase []string

func newPhrase(text string) (words phrase) {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	for word := range strings.FieldsFuncSeq(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if last := len(words) - 1; last >= 0 && isEnding(words[last]+word) {
			words[last] += word
		} else {
			words = append(words, word)
		}
	}
	return words
}

func isEnding(word string) bool { return slices.Contains(endingVerbs, word) }

func isDeleting(word string) bool { return slices.Contains(deletingVerbs, word) }

// commands reports whether the phrase has a verb, and is too short to be a title.
func (p phrase) commands(mostWords int, isVerb func(string) bool) bool {
	return len(p) <= mostWords && slices.ContainsFunc(p, isVerb)
}

func hasDangerousQuery(query string) bool {
	for parameter := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == ';' }) {
		name, value, _ := strings.Cut(weburl.Unescape(parameter), "=")
		if slices.Contains(searchParameters, strings.ToLower(name)) && !strings.Contains(value, "/") {
			continue
		}
		for _, words := range []phrase{newPhrase(name), newPhrase(value)} {
			if words.commands(3, isEnding) || words.commands(3, isDeleting) {
				return true
			}
		}
	}
	return false
}

// target is what a URL shows of the thing behind it.
type target struct {
	// segments are decoded, and the last has no extension.
	segments                    []string
	isScript, isStatic, isAsset bool
	// hasSubject marks a URL that names something to act on, by a query or a number.
	hasSubject           bool
	inManual, inArticles bool
}

func newTarget(u weburl.URL) target {
	t := target{hasSubject: u.Query() != ""}
	for segment := range strings.SplitSeq(strings.Trim(u.Path(), "/"), "/") {
		name, _, _ := strings.Cut(segment, ";")
		t.segments = append(t.segments, weburl.Unescape(name))
	}
	last := len(t.segments) - 1
	extension := strings.ToLower(path.Ext(t.segments[last]))
	t.isScript, t.isStatic = slices.Contains(scriptExtensions, extension), slices.Contains(pageExtensions, extension)
	t.isAsset = slices.Contains(assetExtensions, extension)
	if t.isScript || t.isStatic {
		t.segments[last] = t.segments[last][:len(t.segments[last])-len(extension)]
	}
	t.hasSubject = t.hasSubject || !t.isStatic && slices.ContainsFunc(t.segments[max(last-1, 0):], isNumber)
	t.inManual = strings.HasPrefix(u.Host(), "docs.")
	for _, folder := range t.segments[:last] {
		folder = strings.ToLower(folder)
		t.inManual = t.inManual || slices.Contains(manualFolders, folder) || t.isStatic && folder == "api"
		t.inArticles = t.inArticles || slices.Contains(articleFolders, folder)
	}
	t.inManual = t.inManual && !t.hasSubject
	return t
}

var assetExtensions = strings.Fields(".css .js .mjs .map .png .gif .jpg .jpeg .svg .webp .avif .ico .woff .woff2 .mp4 .webm .pdf .txt .md")

func (t target) hasDangerousPath() bool {
	if t.inManual {
		return false
	}
	mostWords := 2
	if t.hasSubject || t.isScript {
		mostWords = 3
	} else if t.inArticles || t.isStatic {
		mostWords = 1
	}
	return slices.ContainsFunc(t.segments, func(segment string) bool {
		words := newPhrase(segment)
		switch {
		case words.commands(mostWords, isEnding):
			return true
		case t.hasSubject || t.isScript:
			return words.commands(mostWords, isDeleting)
		}
		// "/delete-account" is a command, and "/sql-delete" a topic.
		return !t.isStatic && words.commands(mostWords, isDeleting) && isDeleting(words[0])
	})
}

// hasDangerousText knows a button's label from the name of a method, a keyword or a title.
func (t target) hasDangerousText(text string) bool {
	label, _, _ := strings.Cut(strings.TrimSpace(text), "(")
	words := newPhrase(label)
	if t.inManual || len(words) == 0 || strings.Contains(text, "()") {
		return false
	}
	if isDeleting(words[0]) {
		return len(words) <= 3 && t.hasSubject && !t.isStatic
	}
	isMethod := t.isStatic && !t.hasSubject && label == words[0]
	return isEnding(words[0]) && !isMethod &&
		(len(words) == 1 || !t.isStatic && !t.inArticles && len(words) <= 4)
}
