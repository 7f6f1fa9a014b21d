package audit

import (
	"strings"
	"unicode"

	"webvet/page"
	"webvet/page/tag"
)

// IsLoginAddress reports whether a URL's host or path names a place to log in.
func IsLoginAddress(url string) bool {
	address, _, _ := strings.Cut(strings.ToLower(url), "?")
	for segment := range strings.SplitSeq(address, "/") {
		switch name, _, _ := strings.Cut(strings.SplitN(segment, ";", 2)[0], "."); name {
		case "login", "log-in", "log_in", "logon", "signin", "sign-in", "sign_in", "wp-login", "sso", "authorize", "openid-connect":
			return true
		}
	}
	return false
}

// isLoginPage is not fooled by a login box in every page's header.
func isLoginPage(doc *page.Document, url, title string) bool {
	return hasLoginForm(doc) && (IsLoginAddress(url) || saysLogIn(title) || saysLogIn(firstText(doc, tag.H1)))
}

func saysLogIn(heading string) bool {
	words := " " + strings.Join(strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) }), " ") + " "
	for _, phrase := range [...]string{"login", "log in", "log on", "sign in", "signin", "anmelden", "anmeldung", "connexion", "iniciar sesión", "accedi", "inloggen"} {
		if strings.Contains(words, " "+phrase+" ") {
			return true
		}
	}
	return false
}

// hasLoginForm tells a login form from one that sets a password, which has a new one or two fields.
func hasLoginForm(doc *page.Document) bool {
	passwords := 0
	for _, input := range doc.ByTag(tag.Input) {
		if strings.EqualFold(input.Value("type"), "password") && input.Flags&page.Inert == 0 {
			if strings.Contains(input.Value("autocomplete"), "new-password") {
				return false
			}
			passwords++
		}
	}
	return passwords == 1
}
