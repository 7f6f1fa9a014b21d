package aria

import (
	"slices"
	"testing"

	"webvet/page"
)

// target parses markup and returns its element whose ID is "x".
func target(t *testing.T, markup string) *page.Node {
	t.Helper()
	doc, err := page.Parse(page.Input{Kind: page.HTML, Body: []byte("<!DOCTYPE html>" + markup)})
	if err != nil {
		t.Fatal(err)
	}
	return doc.ByID("x")
}

func TestRoleOf(t *testing.T) {
	for markup, want := range map[string]Role{
		`<div id=x role="widget nonsense BUTTON link">`: "button",
		`<nav id=x role="nonsense">`:                    "navigation",
		`<a id=x>`:                                      "generic",
		`<a id=x href="">`:                              "link",
		`<abbr id=x>`:                                   "",
		`<my-tabs id=x>`:                                "generic",
		`<img id=x alt="">`:                             "none",
		`<img id=x alt="" aria-label=a>`:                "img",
		`<header id=x>`:                                 "banner",
		`<div role=main><footer id=x>`:                  "generic",
		`<main><aside id=x>`:                            "complementary",
		`<article><aside id=x>`:                         "generic",
		`<section id=x title=a>`:                        "region",
		`<li id=x>`:                                     "generic",
		`<input id=x type=nonsense>`:                    "textbox",
		`<input id=x type=SEARCH list=a>`:               "combobox",
		`<input id=x type=password>`:                    "",
		`<select id=x size=1>`:                          "combobox",
		`<select id=x size=2>`:                          "listbox",
		`<table role=grid><td id=x>`:                    "gridcell",
		`<table role=none><td id=x>`:                    "",
		`<table><tr><th id=x><th>`:                      "columnheader",
		`<table><tr><th id=x><td>`:                      "rowheader",
		`<svg><a id=x xlink:href=a>`:                    "link",
		`<math id=x>`:                                   "math",
	} {
		if got := RoleOf(target(t, markup)); got != want {
			t.Errorf("%s has the role %q, want %q", markup, got, want)
		}
	}
}

func TestAllowedRoles(t *testing.T) {
	for _, c := range []struct {
		markup  string
		role    Role
		allowed bool
	}{
		{`<a id=x>`, "heading", true},
		{`<a id=x href=a>`, "heading", false},
		{`<hr id=x>`, "presentation", true},
		{`<iframe id=x>`, "image", true},
		{`<input id=x type=date>`, "textbox", false},
		{`<select id=x multiple>`, "menu", false},
		{`<svg><path id=x>`, "img", true},
		{`<svg><defs id=x>`, "img", false},
	} {
		if got := AllowedRoles(target(t, c.markup)).Has(c.role); got != c.allowed {
			t.Errorf("%s allows %s: %v", c.markup, c.role, got)
		}
	}
}

func TestTablesAreConsistent(t *testing.T) {
	for i, attribute := range attributes {
		if attribute.Bit != 1<<i || LookupAttribute(attribute.Name) != &attributes[i] {
			t.Errorf("%s is out of order", attribute.Name)
		}
	}
	mentioned := slices.Clone(implicitRoles[:])
	for _, allowed := range allowedRoles {
		for name := range allowed.Names() {
			mentioned = append(mentioned, Role(name))
		}
	}
	for _, group := range roles {
		if group.Required&^group.Supported != 0 || group.Withdrawn&group.Supported != 0 {
			t.Errorf("the attributes of %s contradict each other", group.names)
		}
		mentioned = slices.Concat(mentioned, group.Context, group.Children)
	}
	for _, role := range mentioned {
		if role != "" && !role.Usable() {
			t.Errorf("%s is mentioned, but not defined", role)
		}
	}
}
