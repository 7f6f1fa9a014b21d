package proxy

import (
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/elazarl/goproxy"

	"webvet/scope/weburl"
)

const (
	// minProgress is how many bytes must arrive in each Timeout for a download to go on.
	minProgress = 128 << 10
	// maxDrain is the length up to which an unwanted body costs less than a new connection.
	maxDrain = 64 << 10
	// drainPatience is how long an unwanted body may take.
	drainPatience = 50 * time.Millisecond
)

// Request is what the spider asks for.
type Request struct {
	// URL's user name and password, if any, are sent as Basic authentication.
	URL weburl.URL
	// Method is GET by default.
	Method string
	// Header is only read, so requests may share it. Unless it has Accept-Encoding, a copy gets AcceptEncoding.
	Header http.Header
	// Keep says, once the headers are in, whether to read the body. Nil means no.
	Keep func(*Exchange) bool
	// PublicOnly refuses private, loopback, link-local and other special addresses.
	PublicOnly bool
	// Turn, if it is given, outlasts Fetch, so that large bodies cannot pile up behind it.
	Turn *Turn
}

// Fetch makes one request through the proxy's handler, in process. It follows no
// redirect, calls neither Map nor Observe, decodes the body and never returns nil.
func (p *Proxy) Fetch(ctx context.Context, request Request) *Exchange {
	header := request.header()
	exchange := newExchange(request.URL, cmp.Or(request.Method, http.MethodGet), header)
	f := &fetch{proxy: p, request: request, exchange: &exchange}
	if request.Turn == nil {
		f.request.Turn = &f.ownTurn
		defer f.ownTurn.End()
	}
	f.Context, f.cancel = context.WithCancelCause(ctx)
	defer f.cancel(context.Canceled)
	if request.URL.IsWeb() {
		f.watchdog.Store(time.AfterFunc(p.options.Timeout, f.checkProgress))
		defer func() { f.watchdog.Swap(nil).Stop() }()
	}
	outgoing := http.Request{Method: exchange.Method, URL: placeholder, Header: header}
	p.core.ServeHTTP(f, outgoing.WithContext(f))
	exchange.Duration = time.Since(exchange.Time)
	exchange.Decode(f.request.Turn)
	if exchange.Body == nil {
		f.request.Turn.End()
	}
	return &exchange
}

func (r Request) header() http.Header {
	user, password, hasLogin := r.URL.Credentials()
	if !hasLogin && r.Header["Accept-Encoding"] != nil {
		return r.Header
	}
	header := http.Header{"Accept-Encoding": {AcceptEncoding}}
	if hasLogin {
		header.Set("Authorization", basic(user, password))
	}
	maps.Copy(header, r.Header)
	return header
}

// fetch is the state of one call of Fetch. To save allocations it is also the
// request's context and goproxy's response writer.
type fetch struct {
	context.Context
	cancel   context.CancelCauseFunc
	proxy    *Proxy
	request  Request
	exchange *Exchange
	body     io.Reader
	ownTurn  Turn
	// answer is what goproxy gets: the exchange has already taken all that matters.
	answer http.Response

	watchdog atomic.Pointer[time.Timer]
	progress atomic.Int64
	paused   atomic.Bool
}

func (f *fetch) Value(key any) any {
	if key == (carrierKey{}) {
		return f
	}
	return f.Context.Value(key)
}

func (*fetch) Header() http.Header         { return nil }
func (*fetch) WriteHeader(int)             {}
func (*fetch) Write(p []byte) (int, error) { return len(p), nil }

func (f *fetch) RoundTrip(request *http.Request, _ *goproxy.ProxyCtx) (*http.Response, error) {
	f.answer = http.Response{StatusCode: http.StatusNoContent, Body: http.NoBody}
	e := f.exchange
	response, err := f.proxy.roundTrip(request, destination{e.URL, e.URL.PathAndQuery(), f.request.PublicOnly})
	if err != nil {
		e.Fault = diagnose(f, err)
		return &f.answer, nil
	}
	defer response.Body.Close()
	e.recordHead(response)
	switch keep := f.request.Keep != nil && f.request.Keep(e); {
	case !e.hasBody():
	case !keep:
		f.drain(response)
	case response.ContentLength > MaxBody:
		e.Fault = bodyTooLarge()
	default:
		f.body = response.Body
		body, err := f.request.Turn.readAll(f, response.ContentLength, f.pause)
		if err != nil {
			e.Fault = diagnoseBody(f, err, int64(len(body)), response.ContentLength)
			break
		}
		e.Body = body
		e.recordSize(int64(len(body)))
	}
	return &f.answer, nil
}

// drain reads a short body to its end, so that an HTTP/1 connection can be used again.
func (f *fetch) drain(response *http.Response) {
	if response.ProtoMajor != 1 || response.Close || response.ContentLength > maxDrain {
		return
	}
	f.watchdog.Load().Reset(drainPatience)
	_, _ = io.CopyN(io.Discard, response.Body, maxDrain+1) // A failure only costs the connection.
}

// Read reads the body, and counts it as progress.
func (f *fetch) Read(p []byte) (int, error) {
	n, err := f.body.Read(p)
	f.progress.Add(int64(n))
	return n, err
}

// pause keeps the wait for a turn from being blamed on the server, which gets a whole period after it.
func (f *fetch) pause(on bool) {
	f.progress.Add(minProgress)
	f.paused.Store(on)
}

func (f *fetch) checkProgress() {
	timeout := f.proxy.options.Timeout
	switch progress := f.progress.Swap(0); {
	case progress >= minProgress, f.paused.Load():
		if watchdog := f.watchdog.Load(); watchdog != nil {
			watchdog.Reset(timeout)
		}
	case progress == 0:
		f.cancel(faultf(Timeout, "the server sent nothing for %v", timeout))
	default:
		f.cancel(faultf(Timeout, "the server sent only %d bytes in %v", progress, timeout))
	}
}
