package microsyntax

import (
	"slices"
	"strings"

	"webvet/check"
	"webvet/page/css"
)

var (
	autofillFields = strings.Fields(`name honorific-prefix given-name additional-name family-name honorific-suffix nickname
		username new-password current-password one-time-code organization-title organization street-address
		address-line1 address-line2 address-line3 address-level4 address-level3 address-level2 address-level1
		country country-name postal-code cc-name cc-given-name cc-additional-name cc-family-name cc-number cc-exp
		cc-exp-month cc-exp-year cc-csc cc-type transaction-currency transaction-amount language bday bday-day
		bday-month bday-year sex url photo`)
	contactFields = strings.Fields(`tel tel-country-code tel-national tel-area-code tel-local tel-local-prefix
		tel-local-suffix tel-extension email impp`)
	contactKinds = []string{"home", "work", "mobile", "fax", "pager"}
)

// Autocomplete accepts the autocomplete attribute of a control: "on", "off" or autofill detail tokens.
func Autocomplete(value string) *Fault {
	if keyword := css.Lower(value); keyword == "on" || keyword == "off" {
		return nil
	}
	return AutofillDetails(value)
}

// AutofillDetails accepts autofill detail tokens, as a hidden input needs.
func AutofillDetails(value string) *Fault {
	tokens := slices.Collect(Fields(css.Lower(value)))
	skip := func(matches func(string) bool) bool {
		found := len(tokens) > 0 && matches(tokens[0])
		if found {
			tokens = tokens[1:]
		}
		return found
	}
	skip(isSection)
	skip(isAddressKind)
	contact := skip(func(token string) bool { return slices.Contains(contactKinds, token) })
	if len(tokens) == 0 || tokens[0] == "webauthn" {
		return faultf(`Name the field to fill in, such as "email" or "postal-code".`)
	}
	switch field := tokens[0]; {
	case slices.Contains(contactFields, field):
	case isSection(field) || isAddressKind(field) || slices.Contains(contactKinds, field):
		return misplacedAutofillToken(field)
	case field == "on" || field == "off":
		return faultf("%s must stand alone, and not on a hidden input.", check.Quote(field))
	case !slices.Contains(autofillFields, field):
		known := slices.Concat(autofillFields, contactFields, []string{"on", "off"})
		if near := check.DidYouMean(field, slices.Values(known)); near != "" {
			return faultf("%s is not an autofill field.%s", check.Quote(field), near)
		}
		return faultf(`%s is not an autofill field. Use a name such as "email", or "off" to turn autofill off.`, check.Quote(field))
	case contact:
		return faultf(`Only telephone, email and messaging fields take a word such as "home" or "work". Remove it before %s.`, check.Quote(field))
	}
	tokens = tokens[1:]
	if skip(func(token string) bool { return token == "webauthn" }); len(tokens) > 0 {
		return misplacedAutofillToken(tokens[0])
	}
	return nil
}

func isSection(token string) bool     { return strings.HasPrefix(token, "section-") }
func isAddressKind(token string) bool { return token == "shipping" || token == "billing" }

func misplacedAutofillToken(token string) *Fault {
	return faultf(`%s is out of place. The order is a section, "shipping" or "billing", a kind of contact, one field name, and "webauthn".`, check.Quote(token))
}
