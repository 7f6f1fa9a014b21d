package proxy

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"syscall"
)

// FaultKind is the cause of a fault.
type FaultKind uint8

// The kinds of fault.
const (
	NoSuchHost     FaultKind = iota + 1 // DNS says that the name does not exist
	DNSFailure                          // DNS gave no answer, which may pass
	Refused                             // nothing listens on the port
	Unreachable                         // there is no route, or the upstream proxy failed
	Reset                               // the connection broke before a response
	Timeout                             // a stall or a slow drip
	BadCertificate                      // the origin's certificate is not valid
	BadHandshake                        // TLS failed for another reason
	Truncated                           // the body ended early
	WrongLength                         // the body is longer than it was said to be
	BadEncoding                         // the content coding cannot be removed
	TooLarge                            // past MaxBody or MaxHeader
	Malformed                           // the answer is not HTTP
	Forbidden                           // webvet may not go there: offline, a private address, outside the roots
	Canceled                            // the client or the caller gave up
	Overloaded                          // webvet ran out of room or descriptors
)

var faultNames = [...]string{
	NoSuchHost: "no-such-host", DNSFailure: "dns-failure", Refused: "refused", Unreachable: "unreachable",
	Reset: "reset", Timeout: "timeout", BadCertificate: "bad-certificate", BadHandshake: "bad-handshake",
	Truncated: "truncated", WrongLength: "wrong-length", BadEncoding: "bad-encoding", TooLarge: "too-large",
	Malformed: "malformed", Forbidden: "forbidden", Canceled: "canceled", Overloaded: "overloaded",
}

func (k FaultKind) String() string { return faultNames[k] }

// Fault is why an exchange failed.
type Fault struct {
	Kind FaultKind
	// Message names the cause for a person, as a clause without a capital or a full stop.
	Message string
}

func (f *Fault) Error() string { return f.Message }

// Temporary reports whether a second try may succeed.
func (f *Fault) Temporary() bool {
	switch f.Kind {
	case DNSFailure, Reset, Timeout, Truncated, Overloaded:
		return true
	}
	return false
}

func faultf(kind FaultKind, format string, args ...any) *Fault {
	return &Fault{kind, fmt.Sprintf(format, args...)}
}

func bodyTooLarge() *Fault {
	return faultf(TooLarge, "the body is larger than the limit of %d MiB", MaxBody>>20)
}

func headerTooLarge() *Fault {
	return faultf(TooLarge, "the headers are larger than the limit of %d KiB", MaxHeader>>10)
}

// winsockRefused is what Windows has in place of ECONNREFUSED.
const winsockRefused = syscall.Errno(10061)

// diagnose names the cause of an error on the way to a response.
func diagnose(ctx context.Context, err error) *Fault {
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		if dns.IsNotFound {
			return faultf(NoSuchHost, "the host %s does not exist", dns.Name)
		}
		return faultf(DNSFailure, "the DNS server gave no answer for %s", dns.Name)
	}
	if invalid, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return faultf(BadCertificate, "the server's certificate is not valid: %s", strings.TrimPrefix(invalid.Err.Error(), "x509: "))
	}
	if late, ok := errors.AsType[net.Error](err); ok && late.Timeout() {
		return faultf(Timeout, "the server did not answer in time")
	}
	call, _ := errors.AsType[*os.SyscallError](err)
	operation, _ := errors.AsType[*net.OpError](err)
	switch text := err.Error(); {
	case errors.Is(err, context.Canceled):
		return faultf(Canceled, "the request was canceled")
	case errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, winsockRefused):
		return faultf(Refused, "the server refused the connection")
	case call != nil && call.Syscall == "socket" && errors.Is(err, syscall.EMFILE):
		return faultf(Overloaded, "webvet has too many open files")
	case operation != nil && operation.Op == "dial":
		return faultf(Unreachable, "the server cannot be reached: %v", operation.Err)
	case strings.Contains(text, "tls: "):
		return faultf(BadHandshake, "no secure connection could be made: %v", err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return faultf(Reset, "the server closed the connection without an answer")
	case strings.Contains(text, "headers exceeded"), strings.Contains(text, "header list larger"):
		return headerTooLarge()
	case strings.Contains(text, "transport connection broken") && operation == nil:
		// net/http's text quotes the offending header, which may be a cookie.
		return faultf(Malformed, "the server's answer is not valid HTTP")
	}
	return faultf(Reset, "the connection was reset")
}

// diagnoseBody names the cause of an error after some bytes of a body, whose length may be -1.
func diagnoseBody(ctx context.Context, err error, received, length int64) *Fault {
	switch fault := diagnose(ctx, err); {
	case fault.Kind != Reset:
		return fault
	case strings.Contains(err.Error(), "more than declared Content-Length"):
		return bodyTooLong(length)
	case strings.Contains(err.Error(), "chunk"):
		return faultf(Malformed, "the body's chunked framing is broken after %d bytes", received)
	case length >= 0:
		return faultf(Truncated, "the body ended after %d of %d bytes", received, length)
	}
	return faultf(Truncated, "the body broke off after %d bytes", received)
}

func bodyTooLong(length int64) *Fault {
	return faultf(WrongLength, "the body is longer than its Content-Length of %d, so browsers cut it short", length)
}
