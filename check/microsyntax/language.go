package microsyntax

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"webvet/check"
	"webvet/page/css"
)

// grandfathered are the tags of BCP 47 that do not follow its grammar.
const grandfathered = " art-lojban cel-gaulish en-gb-oed i-ami i-bnn i-default i-enochian i-hak i-klingon i-lux i-mingo " +
	"i-navajo i-pwn i-tao i-tay i-tsu no-bok no-nyn sgn-be-fr sgn-be-nl sgn-ch-de zh-guoyu zh-hakka zh-min zh-min-nan zh-xiang "

// extendedLanguages lists, by primary language, the subtags that may follow it. The many
// sign languages, after "sgn", are only checked to be languages.
var extendedLanguages = map[string]string{
	"ar":  "aao abh abv acm acq acw acx acy adf aeb aec afb ajp apc apd arb arq ars ary arz auz avl ayh ayl ayn ayp bbz pga shu ssh",
	"kok": "gom knn",
	"lv":  "ltg lvs",
	"ms": "bjn btj bve bvu coa dup hji jak jax kvb kvr kxd lce lcf liw max meo mfa mfb min mqg msi mui orn ors pel pse " +
		"tmw urk vkk vkt xmm zlm zmi zsm",
	"sw": "swc swh",
	"uz": "uzn uzs",
	"zh": "cdo cjy cmn cnp cpx csp czh czo gan hak hnm hsn luh lzh mnp nan sjc wuu yue",
}

// The subtags that IANA registered after the tables of x/text were made.
const (
	recentLanguages = " cls hnm isv luh rrm sjc vsn ynb "
	recentScripts   = " berf chis gara gukh hntl jurc krai onao seal sidt sunu tayo todr tols tutg "
	recentVariants  = " anpezo blasl fascia fodom gherd hanoi huett kleinsch leidentr mdcegyp mdctrans pehoeji saigon tailo valbadia "
)

// countryForLanguage holds country codes that are often written for their language.
var countryForLanguage = map[string]string{"cn": "zh", "cz": "cs", "dk": "da", "gr": "el", "jp": "ja", "ua": "uk", "us": "en-US", "gb": "en-GB"}

// Language accepts a BCP 47 language tag whose subtags are registered.
func Language(value string) *Fault {
	tag := css.Lower(value)
	if tag == "en" || tag == "en-us" {
		return nil
	}
	subtags := strings.Split(tag, "-")
	if slices.ContainsFunc(subtags, func(s string) bool { return !all(s, isAlnum) || len(s) > 8 }) {
		if strings.Contains(value, "_") {
			return faultf(`Join the parts of a language tag with "-", not "_".`)
		}
		return faultf(`%s is no language tag. Write one such as "en" or "pt-BR".`, check.Quote(value))
	}
	if listed(grandfathered, tag) {
		return warningf("The language tag %s is deprecated. Look up its replacement in the IANA registry.", check.Quote(value))
	}
	if subtags[0] == "x" {
		return extensions(subtags)
	}
	return worse(primaryLanguage(subtags[0]), afterPrimary(subtags[0], subtags[1:]))
}

// IsLanguage reports whether the first subtag of a tag is a registered language.
func IsLanguage(tag string) bool {
	primary, _, _ := strings.Cut(css.Lower(tag), "-")
	fault := primaryLanguage(primary)
	return fault == nil || fault.Warning
}

func primaryLanguage(subtag string) *Fault {
	if subtag == "und" || listed(recentLanguages, subtag) {
		return nil
	}
	base, err := language.ParseBase(subtag)
	if err != nil || !all(subtag, isLetter) {
		if meant := countryForLanguage[subtag]; meant != "" {
			return faultf(`%s is a country, not a language. Did you mean "%s"?`, check.Quote(subtag), meant)
		}
		return faultf(`%s is not a registered language. Use a code such as "en" or "de".`, check.Quote(subtag))
	}
	// The registry leaves out the three-letter codes of languages that have a two-letter one.
	if short, _ := language.Legacy.Make(base.String()).Base(); len(subtag) == 3 && len(short.String()) == 2 {
		return faultf(`Write the language %s as "%s".`, check.Quote(subtag), short)
	}
	if current, _ := language.DeprecatedBase.Make(subtag).Base(); current != base {
		return warningf(`The language code %s is deprecated. Use "%s".`, check.Quote(subtag), current)
	}
	return nil
}

func afterPrimary(primary string, subtags []string) *Fault {
	next := func(length int, class func(byte) bool) (subtag string) {
		if len(subtags) > 0 && len(subtags[0]) == length && all(subtags[0], class) {
			subtag, subtags = subtags[0], subtags[1:]
		}
		return subtag
	}
	if extended := next(3, isLetter); extended != "" {
		if !strings.Contains(extendedLanguages[primary], extended) && (primary != "sgn" || !IsLanguage(extended)) {
			return faultf("%s cannot follow %s in a language tag. A region has two letters, and a script four.", check.Quote(extended), check.Quote(primary))
		}
	}
	if script := next(4, isLetter); script != "" {
		if _, err := language.ParseScript(script); err != nil && !listed(recentScripts, script) {
			return faultf(`%s is not a registered script, as "Latn" and "Hant" are.`, check.Quote(script))
		}
	}
	subtag := next(2, isLetter)
	if subtag == "" {
		subtag = next(3, isDigit)
	}
	if subtag != "" {
		if fault := region(strings.ToUpper(subtag)); fault != nil {
			return fault
		}
	}
	for ; len(subtags) > 0 && len(subtags[0]) > 1; subtags = subtags[1:] {
		if _, err := language.ParseVariant(subtags[0]); err != nil && !listed(recentVariants, subtags[0]) {
			return faultf("%s is not a registered variant, or is out of place. The order is language, script, region, variant.", check.Quote(subtags[0]))
		}
	}
	return extensions(subtags)
}

// withdrawnRegions are known to CLDR, but were never in the language subtag registry.
const withdrawnRegions = "CT DY FQ HV JT MI NH NQ PC PU PZ RH VD WK"

func region(subtag string) *Fault {
	if subtag == "UK" {
		return faultf(`The region code of the United Kingdom is "GB", not "UK".`)
	}
	if known, err := language.ParseRegion(subtag); err != nil || known.String() != subtag || strings.Contains(withdrawnRegions, subtag) {
		return faultf(`%s is not a registered region, as "US" and "419" are.`, check.Quote(subtag))
	}
	return nil
}

// extensions judges subtags that start with a singleton.
func extensions(subtags []string) *Fault {
	for i, subtag := range subtags {
		switch {
		case len(subtag) > 1:
		case subtag != "t" && subtag != "u" && subtag != "x":
			return faultf(`%s is not a registered extension of language tags. Put private subtags after "x".`, check.Quote(subtag))
		case i+1 == len(subtags) || subtag != "x" && len(subtags[i+1]) == 1:
			return faultf("A subtag must follow %s in a language tag.", check.Quote(subtag))
		case subtag == "x":
			return nil
		}
	}
	return nil
}
