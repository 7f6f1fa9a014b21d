package a11y

import (
	"net/http"
	"slices"
	"testing"

	"webvet/browser"
	"webvet/browser/browsertest"
	"webvet/check"
	"webvet/check/ariacheck"
	"webvet/check/checktest"
	"webvet/check/htmlcheck"
)

var withHTML = slices.Concat(Checkers, htmlcheck.Checkers, ariacheck.Checkers)

func TestTwinsReportOnce(t *testing.T) {
	for _, c := range []struct {
		rule    *check.Rule
		twin    string
		example check.Example
	}{
		{imageName, twinImageAlt, imageName.Bad},
		{imageButtonName, twinRequiredAttribute, imageButtonName.Bad},
		{linkName, twinRequiredAttribute, body(`<img src=a.png alt=Map usemap=#m><map name=m><area href=/ shape=default></map>`)},
		{linkName, twinInteractive, body(`<a href=/a><a href=/a>Fares</a>`)},
		{autocompleteValue, twinAttributeValue, autocompleteValue.Bad},
		{pageLanguageValid, twinAttributeValue, pageLanguageValid.Bad},
		{elementLanguage, twinAttributeValue, elementLanguage.Bad},
		{listStructure, twinContentModel, listStructure.Bad},
		{nestedFocusable, twinInteractive, body(`<button>Book <a href=/>Help</a></button>`)},
		{pageTitle, twinTitle, check.Example{Whole: `<!DOCTYPE html><html lang=en><p>Fares`}},
		{pageTitle, twinEmptyTitle, pageTitle.Bad},
		{headersAttribute, twinHeaders, headersAttribute.Bad},
		{movingText, twinObsolete, movingText.Bad},
		{ariaDefined, twinUnknownARIA, ariaDefined.Bad},
		{ariaValue, twinARIAValue, ariaValue.Bad},
		{ariaPermitted, twinARIAAllowed, ariaPermitted.Bad},
		{ariaPermitted, twinARIAWithdrawn, body(`<div role=group aria-expanded=true></div>`)},
		{ariaPermitted, twinARIAName, body(`<span aria-label=Star></span>`)},
		{ariaRequired, twinARIARequired, ariaRequired.Bad},
		{ariaControls, twinARIAReference, ariaControls.Bad},
		{roleValue, twinRoleValue, roleValue.Bad},
		{roleContext, twinRoleContext, roleContext.Bad},
		{decorativeExposed, twinARIAName, body(`<nav role=presentation aria-label=Ports></nav>`)},
	} {
		reports := func(options check.Options, id string) bool {
			findings, _ := checktest.Findings(t, withHTML, options, c.example)
			return slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Rule.ID == id })
		}
		if all := (check.Options{}); reports(all, c.rule.ID) || !reports(all, c.twin) {
			t.Errorf("%s alone should report %s", c.twin, c.example)
		}
		if !reports(check.Options{Skip: []string{c.twin}}, c.rule.ID) {
			t.Errorf("without %s, %s should report %s", c.twin, c.rule.ID, c.example)
		}
	}
}

func TestWhatScriptsMakeHasNoTwin(t *testing.T) {
	pool := browsertest.Start(t, browser.Options{Tabs: 1}, http.NotFoundHandler())
	doc := browsertest.Render(t, pool, body(`<img src=a.png><button id=b>Bold</button>
		<script>document.body.append(new Image(9, 9)); b.ariaPressed = "on"</script>`).Source())
	selection, err := check.Select(withHTML, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	findings, err := selection.Run(nil, check.Rendered, doc, &check.Response{URL: browsertest.Site})
	if got := verdicts(findings); err != nil || got != "aria-value error, image-name error" {
		t.Errorf("got %q, %v", got, err)
	}
}
