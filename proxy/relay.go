package proxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"strconv"
	"strings"
	"sync"

	"github.com/elazarl/goproxy"
)

// relay carries one client's request upstream and the response back.
type relay struct {
	proxy    *Proxy
	client   http.ResponseWriter
	to       destination
	observed bool
	// front is the origin at which a reverse proxy's client knows the site, or "".
	front string

	exchange *Exchange
	capture  capture
	// cutShort says that the client must not take what it got for the whole body.
	cutShort bool

	// interim guards the client's writer against a late 1xx response.
	interim  sync.Mutex
	answered bool
}

func (r *relay) run(request *http.Request) {
	if r.observed {
		r.prepare(request)
	}
	if strings.EqualFold(request.Header.Get("Upgrade"), "h2c") {
		// After this upgrade the pages would pass unseen.
		request.Header.Del("Upgrade")
	}
	goproxy.RemoveProxyHeaders(&goproxy.ProxyCtx{Proxy: r.proxy.core}, request)
	request.Header.Del("Keep-Alive")
	r.exchange = new(newExchange(r.to.url, request.Method, request.Header))

	ctx := context.WithValue(request.Context(), carrierKey{}, r)
	request = request.WithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{Got1xxResponse: r.passInterim}))
	request.URL = placeholder
	if upload := request.Body; request.ContentLength != 0 && request.ProtoMajor == 1 {
		// An origin may answer while it still reads the upload. Closing an upload waits
		// for its rest, so that comes after the answer, and before the server reads on.
		_ = http.NewResponseController(r.client).EnableFullDuplex() // HTTP/1 supports it.
		request.Body = io.NopCloser(upload)
		defer upload.Close()
	}
	defer r.report()
	r.proxy.core.ServeHTTP(r.client, request)
	if r.cutShort || request.ContentLength != 0 {
		r.flush()
	}
	if r.cutShort {
		panic(http.ErrAbortHandler)
	}
}

// prepare applies the options that concern intercepted origins.
func (r *relay) prepare(request *http.Request) {
	options, asked := &r.proxy.options, r.to.url
	r.proxy.logins.remember(r.to.url, request.Header)
	if options.Map != nil {
		if mapped := options.Map(r.to.url); mapped != r.to.url {
			r.to = destination{url: mapped, target: mapped.PathAndQuery()}
			r.proxy.logins.remember(mapped, request.Header)
		}
	}
	if options.Screen != nil && r.to.url == asked {
		r.to.publicOnly = options.Screen(asked, request.Header)
	}
	conditional := request.Header["If-None-Match"] != nil || request.Header["If-Modified-Since"] != nil
	if conditional && options.Unseen != nil && wantsDocument(request) && options.Unseen(r.to.url) {
		request.Header.Del("If-None-Match")
		request.Header.Del("If-Modified-Since")
	}
}

func wantsDocument(request *http.Request) bool {
	if request.Method != http.MethodGet {
		return false
	}
	switch request.Header.Get("Sec-Fetch-Dest") {
	case "document", "iframe", "frame", "style":
		return true
	}
	accept := request.Header.Get("Accept")
	return strings.Contains(accept, "text/html") || strings.Contains(accept, "text/css")
}

// passInterim forwards a response such as 103 Early Hints. The server sends 100 Continue by itself.
func (r *relay) passInterim(status int, header textproto.MIMEHeader) error {
	r.interim.Lock()
	defer r.interim.Unlock()
	if !r.answered && status != http.StatusContinue {
		maps.Copy(r.client.Header(), header)
		r.client.WriteHeader(status)
		clear(r.client.Header())
	}
	return nil
}

func (r *relay) RoundTrip(request *http.Request, _ *goproxy.ProxyCtx) (*http.Response, error) {
	ctx := request.Context()
	response, err := r.proxy.roundTrip(request, r.to)
	r.interim.Lock()
	r.answered = true
	r.interim.Unlock()
	if err != nil {
		r.exchange.Fault = diagnose(ctx, err)
		return errorResponse(r.to.url.Host(), r.exchange.Fault), nil
	}
	r.exchange.recordHead(response)
	forClient := *response
	forClient.Header = r.headerForClient(response)
	if response.StatusCode == http.StatusSwitchingProtocols {
		context.AfterFunc(ctx, func() { response.Body.Close() })
		return &forClient, nil
	}
	if keep := r.proxy.options.Keep; r.observed && keep != nil && keep(r.exchange) && r.exchange.hasBody() {
		r.capture.begin(ctx, r.proxy, response.ContentLength)
	}
	if r.exchange.hasBody() {
		forClient.Body = &relayedBody{response.Body, ctx, r, response, &forClient}
	}
	// Without these, net/http would invent the headers if the origin sent none.
	r.client.Header()["Content-Type"], r.client.Header()["Date"] = nil, nil
	return &forClient, nil
}

func (r *relay) headerForClient(response *http.Response) http.Header {
	header := maps.Clone(response.Header)
	if response.StatusCode != http.StatusSwitchingProtocols {
		for _, value := range header["Connection"] {
			for name := range strings.SplitSeq(value, ",") {
				header.Del(strings.TrimSpace(name))
			}
		}
		for _, name := range []string{"Connection", "Keep-Alive", "Proxy-Connection", "Proxy-Authenticate", "Transfer-Encoding", "Upgrade"} {
			delete(header, name)
		}
	}
	if response.ContentLength < 0 {
		delete(header, "Content-Length")
	} else if header["Content-Length"] != nil {
		header["Content-Length"] = []string{strconv.FormatInt(response.ContentLength, 10)}
	}
	if r.front != "" {
		rewriteForFront(header, r.proxy.options.Reverse, r.front)
	}
	return header
}

func errorResponse(host string, fault *Fault) *http.Response {
	status := http.StatusBadGateway
	if fault.Kind == Forbidden {
		status = http.StatusForbidden
	}
	text := fmt.Sprintf("webvet could not get this from %s: %s.\n", host, fault.Message)
	return &http.Response{
		StatusCode: status, ProtoMajor: 1, ProtoMinor: 1,
		Header: http.Header{
			"Content-Type": {"text/plain; charset=utf-8"}, "X-Content-Type-Options": {"nosniff"}, "Cache-Control": {"no-store"},
			"Content-Length": {strconv.Itoa(len(text))}, "Proxy-Status": {`webvet; details="` + fault.Kind.String() + `"`},
		},
		Body: io.NopCloser(strings.NewReader(text)), ContentLength: int64(len(text)),
	}
}

func (r *relay) flush() {
	// After a switch of protocols the connection is no longer the server's.
	if r.exchange.Status != http.StatusSwitchingProtocols {
		_ = http.NewResponseController(r.client).Flush() // The next write meets the same error.
	}
}

// relayedBody streams a body to the client. goproxy copies it with io.Copy, and so by WriteTo.
type relayedBody struct {
	io.ReadCloser
	ctx                   context.Context
	relay                 *relay
	fromOrigin, forClient *http.Response
}

func (b *relayedBody) WriteTo(io.Writer) (int64, error) {
	r, length := b.relay, b.fromOrigin.ContentLength
	buffer := copyBuffers.Get().(*[32 << 10]byte)
	defer copyBuffers.Put(buffer)
	var received int64
	var err error
	for err == nil {
		var n int
		n, err = b.Read(buffer[:])
		received += int64(n)
		if _, gone := r.client.Write(buffer[:n]); gone != nil && err == nil {
			err = context.Canceled
		}
		if err == nil {
			r.flush()
		}
		r.capture.add(buffer[:n])
	}
	b.forClient.Trailer = b.fromOrigin.Trailer
	if !errors.Is(err, io.EOF) {
		// A client may hang up as soon as it has the last byte.
		if fault := diagnoseBody(b.ctx, err, received, length); received != length || fault.Kind == WrongLength {
			r.exchange.Fault, r.cutShort = fault, received != length
			return received, err
		}
	}
	r.exchange.recordSize(received)
	r.exchange.Body, r.exchange.Fault = r.capture.body, r.capture.fault
	return received, nil
}
