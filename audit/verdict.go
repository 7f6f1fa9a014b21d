package audit

import (
	"net/http"
	"strings"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
)

// describe fills in what status and headers tell. The outcome is that of a response whose body is not read.
func (a *Auditor) describe(exchange *proxy.Exchange) result.Page {
	internal := a.config.Scope.Internal(exchange.URL)
	p := result.Page{
		URL: exchange.URL.WithoutCredentials().String(), Status: exchange.Status, MediaType: page.MediaType(exchange.Header.Get("Content-Type")),
		Size: exchange.Size, Duration: exchange.Duration, Seen: exchange.Time,
		Outcome: result.LinkOnly, Verdict: check.OK,
		Traits: result.Internal.If(internal) | result.Read.If(exchange.Method == http.MethodGet) |
			result.NoSniff.If(strings.EqualFold(exchange.Header.Get("X-Content-Type-Options"), "nosniff")),
	}
	switch {
	case exchange.Status >= http.StatusBadRequest:
		p.Outcome = result.ErrorStatus
		p.Verdict, p.Reason = judgeErrorStatus(exchange, internal)
	case IsRedirect(exchange.Status):
		a.describeRedirect(&p, exchange)
	case exchange.Fault != nil:
		describeFault(&p, exchange.Fault)
	}
	return p
}

// IsRedirect reports whether a browser follows the Location of a response with this status.
func IsRedirect(status int) bool {
	switch status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}

func (a *Auditor) describeRedirect(p *result.Page, exchange *proxy.Exchange) {
	p.Outcome = result.Redirected
	location := exchange.Header.Get("Location")
	next, err := a.config.Scope.ResolveLocation(exchange.URL, location)
	switch {
	case location == "":
		p.Verdict, p.Reason = check.Broken, "it is a redirect without a Location"
	case err != nil:
		p.Verdict, p.Reason = check.Broken, "it redirects to "+check.Quote(maskText(location))+", where no browser would go"
	case next.IsWeb() || next.IsFile():
		p.Verdict, p.Location = check.Redirect, next.WithoutCredentials().String()
	}
}

func describeFault(p *result.Page, fault *proxy.Fault) {
	p.Outcome, p.Reason, p.Verdict = result.FetchFailed, fault.Message, check.Unverified
	switch fault.Kind {
	case proxy.NoSuchHost:
		p.Verdict = check.Broken
	case proxy.Refused:
		// The site's own server has answered before, so this says more about the moment than the link.
		if !p.Traits.Has(result.Internal) {
			p.Verdict = check.Broken
		}
	case proxy.TooLarge:
		p.Outcome, p.Verdict = result.OverLimit, check.OK
	case proxy.Forbidden:
		p.Outcome, p.Verdict, p.LeftOut = result.NotRequested, check.Excluded, fault.Message
	case proxy.Canceled:
		p.Verdict = check.Pending
	}
}

// judgeErrorStatus calls a target broken only if a visitor would find it so.
func judgeErrorStatus(exchange *proxy.Exchange, internal bool) (verdict check.Verdict, reason string) {
	status, header := exchange.Status, exchange.Header
	if header.Get("Cf-Mitigated") != "" || header.Get("X-Amzn-Waf-Action") != "" || header.Get("X-Vercel-Mitigated") != "" {
		return check.Unverified, "it keeps robots out"
	}
	switch status {
	case http.StatusNotFound, http.StatusGone:
		return check.Broken, ""
	case http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden, http.StatusMethodNotAllowed, http.StatusNotAcceptable,
		http.StatusProxyAuthRequired, http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusUnavailableForLegalReasons,
		http.StatusGatewayTimeout:
		return check.Unverified, ""
	case http.StatusServiceUnavailable:
		if !internal || header.Get("Retry-After") != "" {
			return check.Unverified, ""
		}
	}
	// Other sites turn robots away with any 4xx, and with statuses of their own making.
	if status > 599 || status < http.StatusInternalServerError && !internal {
		return check.Unverified, ""
	}
	return check.Broken, ""
}
