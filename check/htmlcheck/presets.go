package htmlcheck

import (
	"strings"

	"webvet/check"
)

// Preset holds the names that a framework adds to HTML, as patterns in which * stands for any text.
type Preset struct {
	Attributes, Elements []string
}

// Presets holds the known frameworks by name.
var Presets = map[string]Preset{
	"htmx":     {Attributes: []string{"hx-*", "sse-*", "ws-*"}},
	"alpine":   {Attributes: []string{"x-*", "@*", ":*"}},
	"livewire": {Attributes: []string{"wire:*", "x-*", "@*", ":*"}},
	"vue": {
		Attributes: []string{"v-*", "@*", ":*", "#*", "ref"},
		Elements:   []string{"component", "transition", "transition-group", "keep-alive", "teleport", "suspense"},
	},
	"angular": {
		Attributes: []string{"ng*", "_ng*", `\**`, "[*]", "(*)", "formcontrolname", "formgroupname", "formarrayname", "routerlink*", "i18n*", "jsaction"},
		Elements:   []string{"ng-*", "router-outlet"},
	},
}

// PresetFor returns the name of the preset that allows an attribute or element, or "".
func PresetFor(name string) string {
	// Alpine's shorthands are also Vue's and Livewire's; it is the one most often found in served pages.
	for _, preset := range [...]string{"htmx", "alpine", "vue", "angular", "livewire"} {
		if check.MatchesAny(Presets[preset].Attributes, name) || check.MatchesAny(Presets[preset].Elements, name) {
			return preset
		}
	}
	return ""
}

// binds reports whether a framework's attribute, such as ":src" or "[attr.src]", sets the attribute target.
func binds(attribute, target string) bool {
	prefix, ok := strings.CutSuffix(strings.TrimSuffix(attribute, "]"), target)
	if !ok {
		return false
	}
	switch prefix {
	case ":", "v-bind:", "x-bind:", "[", "[attr.", "[ng", "ng-", "ng-attr-":
		return true
	}
	return false
}
