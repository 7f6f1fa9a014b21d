package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
)

// autofillOf returns the syntax of autocomplete on a select, a textarea or an input of some type.
func autofillOf(control string) microsyntax.Func {
	return func(value string) *microsyntax.Fault {
		syntax := microsyntax.Autocomplete
		if control == "hidden" {
			syntax = microsyntax.AutofillDetails
		}
		if fault := syntax(value); fault != nil {
			return fault
		}
		var field string
		for token := range microsyntax.Fields(strings.ToLower(value)) {
			if token != "webauthn" {
				field = token
			} else if control == "select" {
				return invalid(`A <select> cannot offer passkeys. Remove "webauthn".`)
			}
		}
		if !canFill(control, field) {
			return invalid("Browsers do not fill in " + check.Quote(field) + " in an input of type " + control + ". Change the field or the type.")
		}
		return nil
	}
}

// canFill follows the control groups of the standard's table of autofill fields.
func canFill(control, field string) bool {
	if field == "on" || field == "off" {
		return true
	}
	var fields string
	switch control {
	case "hidden", "select", "textarea":
		return true
	case "text", "search":
		return field != "street-address"
	case "password":
		fields = "new-password current-password one-time-code"
	case "url":
		fields = "url photo impp"
	case "email":
		fields = "email username"
	case "tel":
		fields = "tel"
	case "number":
		fields = "cc-exp-month cc-exp-year transaction-amount bday-day bday-month bday-year"
	case "month":
		fields = "cc-exp"
	case "date":
		fields = "bday"
	}
	return hasToken(fields, field)
}
