package htmlcheck

import "webvet/check/microsyntax"

// itsAttributes are those that the Internationalization Tag Set 2.0 adds to every element, for translation tools.
func itsAttributes() values {
	url, number := microsyntax.URL, microsyntax.NonNegativeFloat
	yesOrNo := keywords("yes no")
	return anyText(`its-allowed-characters its-annotators-ref its-loc-note its-loc-quality-issue-comment its-loc-quality-issue-type
		its-locale-filter-list its-org its-person its-prov-ref its-rev-org its-rev-person its-rev-tool its-storage-encoding
		its-ta-ident its-ta-source its-tool`).with(values{
		"its-line-break-type":                    keywords("cr lf crlf"),
		"its-loc-note-ref":                       url,
		"its-loc-note-type":                      keywords("description alert"),
		"its-loc-quality-issue-enabled":          yesOrNo,
		"its-loc-quality-issue-profile-ref":      url,
		"its-loc-quality-issue-severity":         number,
		"its-loc-quality-issues-ref":             url,
		"its-loc-quality-rating-profile-ref":     url,
		"its-loc-quality-rating-score":           number,
		"its-loc-quality-rating-score-threshold": number,
		"its-loc-quality-rating-vote":            microsyntax.Integer,
		"its-loc-quality-rating-vote-threshold":  microsyntax.Integer,
		"its-locale-filter-type":                 keywords("include exclude"),
		"its-mt-confidence":                      number,
		"its-org-ref":                            url,
		"its-person-ref":                         url,
		"its-provenance-records-ref":             url,
		"its-rev-org-ref":                        url,
		"its-rev-person-ref":                     url,
		"its-rev-tool-ref":                       url,
		"its-storage-size":                       microsyntax.NonNegativeInteger,
		"its-ta-class-ref":                       url,
		"its-ta-confidence":                      number,
		"its-ta-ident-ref":                       url,
		"its-term":                               yesOrNo,
		"its-term-confidence":                    number,
		"its-term-info-ref":                      url,
		"its-tool-ref":                           url,
		"its-within-text":                        keywords("yes no nested"),
	})
}
