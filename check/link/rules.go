package link

import "webvet/check"

func linkTo(href string, others ...check.Example) check.Example {
	return check.Example{Body: `<a href="` + href + `">Prices</a>`, Others: others}
}

func redirect(from string, status int, to string) check.Example {
	return check.Example{URL: from, Status: status, Header: "Location: " + to}
}

var (
	prices      = check.Example{URL: "/prices", Body: `<h1 id="plans">Plans</h1>`}
	workingLink = linkTo("/prices", prices)
)

var broken = &check.Rule{
	ID: "link/broken", Severity: check.Error,
	Title: "Broken link",
	Why:   "The target answers with an error, its host does not exist, or its redirects never end. Visitors reach a dead end, or the page lacks an image, style sheet or script.",
	Fix:   "Correct the address, restore the target or remove the link.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-client-error-4xx",
	Bad:   linkTo("/pricez", check.Example{URL: "/pricez", Status: 404}),
	Good:  workingLink,
}

var missingAnchor = &check.Rule{
	ID: "link/missing-anchor", Severity: check.Error,
	Title: "Fragment without a target",
	Why:   "No element of the target page has the fragment as its id, so the browser stays at the top. On another site it is a warning, since a script may make the element, and so is a fragment like page=2.",
	Fix:   "Correct the fragment, or give the element that id. Letter case matters.",
	Spec:  "https://html.spec.whatwg.org/multipage/browsing-the-web.html#the-indicated-part-of-the-document",
	Bad:   linkTo("/prices#Plans", prices),
	Good:  linkTo("/prices#plans", prices),
}

var permanentRedirect = &check.Rule{
	ID: "link/permanent-redirect", Severity: check.Info,
	Title: "Link to a moved page",
	Why:   "The target has moved for good. Each visit pays for the detour, and the link breaks when the redirect is removed.",
	Fix:   "Link to the new address.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-301-moved-permanently",
	Bad:   linkTo("/old", redirect("/old", 301, "/prices"), prices),
	Good:  workingLink,
}

var redirectChain = &check.Rule{
	ID: "link/redirect-chain", Severity: check.Warning,
	Title: "Chain of redirects",
	Why:   "The link passes three or more redirects, and each costs a round trip.",
	Fix:   "Link to the final address, or redirect to it in one step.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-redirection-3xx",
	Bad:   linkTo("/a", redirect("/a", 302, "/b"), redirect("/b", 302, "/c"), redirect("/c", 302, "/prices"), prices),
	Good:  workingLink,
}

var soft404 = &check.Rule{
	ID: "link/soft-404", Severity: check.Warning,
	Title: "Error page with a success status",
	Why:   "The target answers with success, but its title or heading says that the page was not found.",
	Fix:   "Correct the link, and have the server answer 404 for missing pages.",
	Spec:  "https://developers.google.com/search/docs/crawling-indexing/http-network-errors#soft-404-errors",
	Bad:   linkTo("/pricez", check.Example{URL: "/pricez", Head: "<title>Page not found</title>"}),
	Good:  workingLink,
}

var unverified = &check.Rule{
	ID: "link/unverified", Severity: check.Warning,
	Title: "Link that could not be verified",
	Why:   "The target wants a login, refuses robots, is overloaded or took too long. It may work for a visitor.",
	Fix:   "Open the link in a browser. If it works, ignore this rule for it, or exclude the URL.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-403-forbidden",
	Bad:   linkTo("/members", check.Example{URL: "/members", Status: 403}),
	Good:  workingLink,
}
