package microsyntax

import (
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"webvet/check"
	"webvet/page/css"
)

func isTokenByte(c byte) bool { return isAlnum(c) || strings.IndexByte("!#$%&'*+-.^_`|~", c) >= 0 }

// cutEssence returns what follows a leading type/subtype.
func cutEssence(value string) (rest string, found bool) {
	kind, rest := run(value, isTokenByte)
	rest, slash := strings.CutPrefix(rest, "/")
	subtype, rest := run(rest, isTokenByte)
	return rest, kind != "" && slash && subtype != ""
}

// MIMEType accepts a media type, with any parameters.
func MIMEType(value string) *Fault {
	rest, found := cutEssence(value)
	if !found {
		return faultf(`Write a media type as type/subtype, such as "text/plain".`)
	}
	for rest != "" {
		_, rest = run(rest, isSpace)
		if rest == "" {
			return faultf("Remove the space at the end of the media type.")
		}
		if rest, found = strings.CutPrefix(rest, ";"); !found {
			return faultf(`%s cannot follow here in a media type. Put ";" before each parameter, and quote a value that holds spaces or commas.`, check.Quote(rest))
		}
		_, rest = run(rest, isSpace)
		if rest == "" {
			return faultf(`Remove the ";" at the end of the media type.`)
		}
		after, found := cutParameter(rest)
		if !found {
			return faultf(`%s is no parameter of a media type. Write name=value or name="value".`, check.Quote(rest))
		}
		rest = after
	}
	return nil
}

func cutParameter(text string) (rest string, found bool) {
	name, rest := run(text, isTokenByte)
	if rest, found = strings.CutPrefix(rest, "="); !found || name == "" {
		return "", false
	}
	if !strings.HasPrefix(rest, `"`) {
		value, rest := run(rest, isTokenByte)
		return rest, value != ""
	}
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '"':
			return rest[i+1:], true
		}
	}
	return "", false
}

// Accept accepts the file types of an input: media types and extensions between commas.
func Accept(value string) *Fault {
	for item := range strings.SplitSeq(value, ",") {
		item = Trim(item)
		rest, isType := cutEssence(item)
		isExtension := len(item) > 1 && item[0] == '.' && !strings.ContainsAny(item, whitespace)
		if !isExtension && (!isType || rest != "" || item[0] == '*') {
			return faultf(`%s is no file type. List types such as "image/png", "image/*" or ".png" between commas.`, check.Quote(item))
		}
	}
	return nil
}

// EncodingName accepts the preferred name of an encoding in the Encoding Standard.
func EncodingName(value string) *Fault {
	encoding, err := htmlindex.Get(value)
	if err != nil {
		return faultf(`%s is not the name of an encoding. Use "utf-8".`, check.Quote(value))
	}
	if name, _ := htmlindex.Name(encoding); name != css.Lower(value) {
		return faultf(`%s is another name for "%s". Use that, or better "utf-8".`, check.Quote(value), name)
	}
	return nil
}

// MetaCharset accepts the content of <meta http-equiv="content-type">.
func MetaCharset(value string) *Fault {
	rest, isHTML := cutPrefixFold(value, "text/html;")
	label, hasCharset := cutPrefixFold(Trim(rest), "charset=")
	switch {
	case !isHTML || !hasCharset:
		return faultf(`Write "text/html; charset=utf-8", or use <meta charset="utf-8">.`)
	case css.Lower(strings.Trim(label, `"';`)) != "utf-8":
		return faultf(`The only encoding that a page may declare is "utf-8". Save the page as UTF-8, and declare that.`)
	}
	return nil
}

// Refresh accepts the content of <meta http-equiv="refresh">.
func Refresh(value string) *Fault {
	seconds, rest := run(value, isDigit)
	if seconds != "" && rest == "" {
		return nil
	}
	rest, semicolon := strings.CutPrefix(rest, ";")
	space, rest := run(rest, isSpace)
	ref, named := cutPrefixFold(rest, "url=")
	switch {
	case seconds == "" || !semicolon || !named || ref == "":
		return faultf(`Write whole seconds, alone or with a URL, as in "5; url=/next".`)
	case space == "":
		return faultf(`Put a space after the ";".`)
	case ref[0] == '"' || ref[0] == '\'' || isSpace(ref[0]):
		return faultf(`Put the URL right after "url=", with no quotes or spaces.`)
	}
	return URL(ref)
}
