package microsyntax

import (
	"errors"
	"strings"

	"webvet/check/csscheck/grammar"
	"webvet/page/css"
)

// MediaQueryList accepts the value of a media attribute.
func MediaQueryList(value string) *Fault { return mediaFault(value, grammar.MediaQueryList(value)) }

// Sizes accepts the sizes attribute of img, source and link.
// Whether the element may start it with "auto" is for the caller to say.
func Sizes(value string) *Fault { return mediaFault(value, grammar.SourceSizeList(value)) }

// Color accepts a CSS colour.
func Color(value string) *Fault { return cssFault(grammar.Color(value)) }

// cssFault takes what is obsolete for an error, since HTML asks for values that conform.
func cssFault(err error) *Fault {
	fault, found := errors.AsType[*grammar.Fault](err)
	if !found {
		return nil
	}
	return &Fault{Message: fault.Message, Warning: fault.Class == grammar.Doubtful || fault.Class == grammar.Unjudged}
}

// mediaFault adjusts the verdict of CSS on a value that holds media conditions. Media Queries
// leaves room for features that it does not know, and forbids authors the deprecated ones.
func mediaFault(value string, err error) *Fault {
	fault := cssFault(err)
	if at, found := errors.AsType[*grammar.Fault](err); found && strings.HasSuffix(Trim(value[:at.Start]), "(") {
		name := css.Lower(value[at.Start:at.End])
		fault.Warning = fault.Warning || all(name, isHostByte) && isLetter(name[0]) && grammar.Lookup("@media "+name) == nil
	}
	if !strings.Contains(value, "device-") {
		return fault
	}
	for _, feature := range []string{"width", "height", "aspect-ratio"} {
		if strings.Contains(value, "device-"+feature) {
			return worse(fault, faultf(`The media feature "device-%s" is deprecated. Test "%s", which is that of the viewport.`, feature, feature))
		}
	}
	return fault
}
