package proxy

import (
	"maps"
	"net/http"
	"time"

	"webvet/scope/weburl"
)

// Exchange is one request and what came of it.
type Exchange struct {
	// URL is where the response came from, without credentials and fragment.
	URL    weburl.URL
	Method string
	// RequestHeader never has Cookie, Authorization or Proxy-Authorization. Do not change it.
	RequestHeader http.Header
	// Status is 0, and Header nil, if no response came.
	Status int
	Header http.Header
	// Body is nil unless Keep said so and it arrived whole. Fetch and Decode remove its content coding.
	Body []byte
	// Size is the body's length without content coding, and WireSize with it. Either is -1 if it is not known.
	Size, WireSize int64
	// Time is when the request was made, and Duration how long all of it took.
	Time     time.Time
	Duration time.Duration
	// CertificateExpiry is zero without TLS.
	CertificateExpiry time.Time
	// Fault is nil if all went well. An error status is no fault.
	Fault *Fault

	encoded bool
}

func newExchange(u weburl.URL, method string, header http.Header) Exchange {
	return Exchange{
		URL: u.WithoutCredentials().WithoutFragment(), Method: method, RequestHeader: withoutCredentials(header),
		Size: -1, WireSize: -1, Time: time.Now(),
	}
}

func withoutCredentials(header http.Header) http.Header {
	if header["Cookie"] == nil && header["Authorization"] == nil && header["Proxy-Authorization"] == nil {
		return header
	}
	header = maps.Clone(header)
	delete(header, "Cookie")
	delete(header, "Authorization")
	delete(header, "Proxy-Authorization")
	return header
}

func (e *Exchange) recordHead(response *http.Response) {
	e.Status, e.Header = response.StatusCode, response.Header
	e.encoded = len(codings(e.Header)) > 0
	e.recordSize(response.ContentLength)
	if response.TLS != nil && len(response.TLS.PeerCertificates) > 0 {
		e.CertificateExpiry = response.TLS.PeerCertificates[0].NotAfter
	}
}

func (e *Exchange) recordSize(onWire int64) {
	e.WireSize = onWire
	if !e.encoded {
		e.Size = onWire
	}
}

func (e *Exchange) hasBody() bool { return hasBody(e.Method, e.Status) }

func hasBody(method string, status int) bool {
	return method != http.MethodHead && status >= http.StatusOK && status != http.StatusNoContent && status != http.StatusNotModified
}
