package microsyntax

import (
	"slices"
	"strings"

	"webvet/check"
	"webvet/page/css"
)

func components(value string) (css.Tokens, *Fault) {
	tokens, err := css.Components(value)
	if err != nil {
		return nil, cssFault(err)
	}
	return tokens, nil
}

func cssFault(err error) *Fault {
	if err == nil {
		return nil
	}
	return &Fault{Message: strings.TrimSuffix(err.Error(), ".") + "."}
}

var (
	mediaTypes           = []string{"all", "print", "screen"}
	deprecatedMediaTypes = []string{"aural", "braille", "embossed", "handheld", "projection", "speech", "tty", "tv"}
)

// MediaQueryList accepts the value of a media attribute.
func MediaQueryList(value string) *Fault {
	if slices.Contains(mediaTypes, value) {
		return nil
	}
	tokens, fault := components(value)
	if len(tokens) == 0 {
		return fault
	}
	for query := range tokens.List() {
		kind := query.At(0)
		if kind.Is("only") || kind.Is("not") {
			kind = query.At(1)
		}
		if kind.Kind != css.Ident {
			continue
		}
		if slices.Contains(deprecatedMediaTypes, kind.Name()) {
			return faultf(`The media type %s is deprecated and matches nothing. Remove it, or use "screen" or "print".`, check.Quote(kind.Value))
		}
		if fault := OneOf(kind.Value, mediaTypes); fault != nil {
			return fault
		}
	}
	return nil
}

// Sizes accepts the sizes attribute of img, source and link.
// Whether the element may start it with "auto" is for the caller to say.
func Sizes(value string) *Fault {
	tokens, fault := components(value)
	if fault != nil {
		return fault
	}
	entries := slices.Collect(tokens.List())
	if len(tokens) == 0 || slices.ContainsFunc(entries, func(entry css.Tokens) bool { return len(entry) == 0 }) {
		return faultf(`A size is missing from the list. Give one such as "100vw", or remove the spare comma.`)
	}
	for i, entry := range entries {
		if i == 0 && len(entry) == 1 && entry[0].Is("auto") {
			continue
		}
		last := 0
		for entry.After(last) < len(entry) {
			last = entry.After(last)
		}
		condition, size := entry[:last], entry[last:]
		if !IsLength(size) || size[0].Number < 0 {
			return faultf(`%s is no size. End each entry with a length of 0 or more, such as "50vw" or "400px", and no percentage.`, check.Quote(size.Text(value)))
		}
		if len(condition) == 0 && i < len(entries)-1 {
			return faultf(`%s has no media condition, so the entries after it never count. Put it last.`, check.Quote(size.Text(value)))
		}
	}
	return nil
}

// IsLength reports whether one component value is a CSS length.
func IsLength(value css.Tokens) bool {
	first := value[0]
	return first.Kind == css.Function || first.Kind == css.Dimension || first.Kind == css.Number && first.Number == 0
}

// Color accepts a CSS colour.
func Color(value string) *Fault {
	_, fault := components(value)
	return worse(NonEmpty(value), fault)
}
