package microsyntax

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"webvet/check"
)

type object = map[string]any

// maxJSON bounds what is decoded, which can take forty times the memory of its text.
const maxJSON = 4 << 20

func jsonObject(text, what string) (object, *Fault) {
	if len(text) > maxJSON {
		return nil, warningf("It is past the limit of %d MiB, so it was not checked.", maxJSON>>20)
	}
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return nil, faultf("%s must be valid JSON: %v.", what, err)
	}
	return asObject(value, what)
}

func asObject(value any, what string) (object, *Fault) {
	members, ok := value.(object)
	if !ok {
		return nil, faultf("%s must be a JSON object, in braces.", what)
	}
	return members, nil
}

// eachMember judges the members of an object in the order of their keys.
func eachMember(value any, what string, judge func(key string, value any) *Fault) *Fault {
	members, fault := asObject(value, what)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if fault = judge(key, members[key]); fault != nil {
			break
		}
	}
	return fault
}

func eachItem(value any, key string, judge func(any) *Fault) *Fault {
	items, ok := value.([]any)
	if !ok {
		return faultf("%s must be a JSON array, in brackets.", check.Quote(key))
	}
	for _, item := range items {
		if fault := judge(item); fault != nil {
			return fault
		}
	}
	return nil
}

func unknownKey(key, where string, known ...string) *Fault {
	return faultf("%s has no meaning in %s. Use %s.", check.Quote(key), where, Alternatives(slices.Values(known)))
}

// ImportMap accepts the text of <script type="importmap">.
func ImportMap(text string) *Fault {
	root, fault := jsonObject(text, "An import map")
	if fault != nil {
		return fault
	}
	return eachMember(root, "", func(key string, value any) *Fault {
		switch key {
		case "imports":
			return eachMember(value, `"imports"`, specifier)
		case "scopes":
			return eachMember(value, `"scopes"`, func(scope string, imports any) *Fault {
				return worse(moduleURL(scope), eachMember(imports, "The scope "+check.Quote(scope), specifier))
			})
		case "integrity":
			return eachMember(value, `"integrity"`, func(module string, hashes any) *Fault {
				if text, ok := hashes.(string); ok {
					return Integrity(text)
				}
				return faultf("The integrity of %s must be a string.", check.Quote(module))
			})
		}
		return unknownKey(key, "an import map", "imports", "scopes", "integrity")
	})
}

func specifier(name string, value any) *Fault {
	address, ok := value.(string)
	switch {
	case name == "":
		return faultf("A module specifier must not be empty.")
	case !ok:
		return faultf("The address of %s must be a string.", check.Quote(name))
	case strings.HasSuffix(name, "/") && !strings.HasSuffix(address, "/"):
		return faultf(`%s ends in "/", so its address must too.`, check.Quote(name))
	}
	return moduleURL(address)
}

func moduleURL(ref string) *Fault {
	scheme, _ := cutScheme(ref)
	if scheme == "" && !strings.HasPrefix(ref, "/") && !strings.HasPrefix(ref, "./") && !strings.HasPrefix(ref, "../") {
		return faultf(`Start the URL %s with "/", "./", "../" or a scheme.`, check.Quote(ref))
	}
	return URL(ref)
}

// SpeculationRules accepts the text of <script type="speculationrules">.
func SpeculationRules(text string) *Fault {
	root, fault := jsonObject(text, "A set of speculation rules")
	if fault != nil {
		return fault
	}
	actions := 0
	fault = eachMember(root, "", func(key string, value any) *Fault {
		switch key {
		case "prefetch", "prerender", "prerender_until_script":
			actions++
			return eachItem(value, key, speculationRule)
		case "tag":
			return nonEmptyString(value, key)
		}
		return unknownKey(key, "speculation rules", "prefetch", "prerender", "tag")
	})
	if fault == nil && actions == 0 {
		return faultf(`Speculation rules need a "prefetch" or "prerender" list.`)
	}
	return fault
}

func speculationRule(value any) *Fault {
	fault := eachMember(value, "A speculation rule", speculationMember)
	if fault != nil {
		return fault
	}
	rule := value.(object)
	_, hasURLs := rule["urls"]
	_, hasWhere := rule["where"]
	switch {
	case hasURLs == hasWhere:
		return faultf(`A speculation rule needs either "urls" or "where", and not both.`)
	case rule["source"] == "list" && hasWhere, rule["source"] == "document" && hasURLs:
		return faultf(`"urls" goes with the source "list", and "where" with "document". Remove "source".`)
	}
	return nil
}

func speculationMember(key string, value any) *Fault {
	switch key {
	case "source":
		return jsonKeyword(value, key, "list", "document")
	case "eagerness":
		return jsonKeyword(value, key, "immediate", "eager", "moderate", "conservative")
	case "relative_to":
		return jsonKeyword(value, key, "ruleset", "document")
	case "requires":
		return eachItem(value, key, func(item any) *Fault { return jsonKeyword(item, key, "anonymous-client-ip-when-cross-origin") })
	case "urls":
		return someItems(value, key, func(item any) *Fault { return nonEmptyString(item, key) })
	case "where":
		return predicate(value)
	case "tag", "referrer_policy", "expects_no_vary_search", "target_hint":
		return nonEmptyString(value, key)
	}
	return unknownKey(key, "a speculation rule", "source", "urls", "where", "eagerness", "relative_to", "requires",
		"referrer_policy", "expects_no_vary_search", "target_hint", "tag")
}

func predicate(value any) *Fault {
	tests := 0
	fault := eachMember(value, "A condition", func(key string, value any) *Fault {
		if key == "relative_to" {
			return speculationMember(key, value)
		}
		tests++
		switch key {
		case "and", "or":
			return someItems(value, key, predicate)
		case "not":
			return predicate(value)
		case "href_matches", "selector_matches":
			pattern := func(item any) *Fault {
				if _, parts := item.(object); parts && key == "href_matches" {
					return nil
				}
				return nonEmptyString(item, key)
			}
			if _, many := value.([]any); many {
				return someItems(value, key, pattern)
			}
			return pattern(value)
		}
		return unknownKey(key, "a condition", "and", "or", "not", "href_matches", "selector_matches")
	})
	if fault == nil && tests != 1 {
		return faultf(`A condition has exactly one of "and", "or", "not", "href_matches" and "selector_matches".`)
	}
	return fault
}

func someItems(value any, key string, judge func(any) *Fault) *Fault {
	if items, ok := value.([]any); ok && len(items) == 0 {
		return faultf("The list %s is empty. Fill it, or remove it.", check.Quote(key))
	}
	return eachItem(value, key, judge)
}

func nonEmptyString(value any, key string) *Fault {
	if text, _ := value.(string); text == "" {
		return faultf("%s takes only strings that are not empty.", check.Quote(key))
	}
	return nil
}

func jsonKeyword(value any, key string, keywords ...string) *Fault {
	if text, _ := value.(string); !slices.Contains(keywords, text) {
		return faultf("%s must be %s.", check.Quote(key), Alternatives(slices.Values(keywords)))
	}
	return nil
}
