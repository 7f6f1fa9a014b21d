package htmlcheck

import (
	"strings"

	"webvet/check/microsyntax"
)

func invalid(message string) *microsyntax.Fault { return &microsyntax.Fault{Message: message} }

// keywords is the syntax of an enumerated attribute.
func keywords(list string) microsyntax.Func { return microsyntax.Keyword(strings.Fields(list)...) }

func keywordsOrEmpty(list string) microsyntax.Func { return microsyntax.OrEmpty(keywords(list)) }

// isXMLName reports whether text is an XML name without a prefix.
func isXMLName(text string) bool {
	return microsyntax.XMLName(text) == nil && !strings.Contains(text, ":")
}

func boolean(name string) microsyntax.Func {
	return func(value string) *microsyntax.Fault {
		if value == "" || strings.EqualFold(value, name) {
			return nil
		}
		return invalid("This attribute is on whenever it is there, whatever its value. Write only " + name + ", or leave it out.")
	}
}

func crossOrigin() microsyntax.Func   { return keywordsOrEmpty("anonymous use-credentials") }
func fetchPriority() microsyntax.Func { return keywords("high low auto") }
func blocking() microsyntax.Func      { return microsyntax.Keywords("render") }

func referrerPolicy() microsyntax.Func {
	return keywordsOrEmpty(`no-referrer no-referrer-when-downgrade same-origin origin strict-origin
		origin-when-cross-origin strict-origin-when-cross-origin unsafe-url`)
}
