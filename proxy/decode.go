package proxy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// AcceptEncoding lists the content codings that Decode removes.
const AcceptEncoding = "gzip, deflate, br, zstd"

const (
	maxCodings = 4
	// maxZstdWindow is what RFC 9659 allows in HTTP.
	maxZstdWindow = 8 << 20
	// maxDeflateRatio is the most that DEFLATE can compress.
	maxDeflateRatio = 1032
)

var (
	gzipReaders   = sync.Pool{New: func() any { return new(gzip.Reader) }}
	brotliReaders = sync.Pool{New: func() any { return brotli.NewReader(nil) }}
	zstdReaders   = sync.Pool{New: func() any {
		reader, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		return reader
	}}
)

// Decode removes the content coding from Body and sets Size. If it cannot, it
// sets Fault and drops Body. A second call does nothing.
func (e *Exchange) Decode(turn *Turn) {
	if !e.encoded || e.Body == nil {
		return
	}
	e.encoded = false
	if e.Body, e.Fault = decodeAll(e.Body, codings(e.Header), turn); e.Fault == nil {
		e.Size = int64(len(e.Body))
	}
}

// codings lists the content codings in the order they were applied. Browsers
// ignore a name that is no coding, such as "utf-8" or "none", and so do we.
func codings(header http.Header) (names []string) {
	for _, value := range header["Content-Encoding"] {
		for name := range strings.SplitSeq(value, ",") {
			switch name = strings.ToLower(strings.TrimSpace(name)); name {
			case "gzip", "x-gzip", "deflate", "br", "zstd", "compress", "dcb", "dcz":
				names = append(names, name)
			}
		}
	}
	return names
}

func decodeAll(body []byte, names []string, turn *Turn) ([]byte, *Fault) {
	if len(names) > maxCodings {
		return nil, faultf(BadEncoding, "the body has more than %d content codings", maxCodings)
	}
	for _, name := range slices.Backward(names) {
		if len(body) == 0 {
			break
		}
		var err error
		if body, err = decode(body, name, turn); err != nil {
			if fault, ok := errors.AsType[*Fault](err); ok {
				return nil, fault
			}
			return nil, faultf(BadEncoding, "the body is not the %s data that Content-Encoding says: %v", name, err)
		}
	}
	return body, nil
}

func decode(body []byte, coding string, turn *Turn) ([]byte, error) {
	source := bytes.NewReader(body)
	defer source.Reset(nil) // Pooled readers must not hold on to the body.
	expected := min(5*int64(len(body)), largeBody-spare)
	var decoder io.Reader
	var err error
	switch coding {
	case "gzip", "x-gzip":
		reader := gzipReaders.Get().(*gzip.Reader)
		defer gzipReaders.Put(reader)
		if err = reader.Reset(source); err != nil {
			return nil, err
		}
		reader.Multistream(false)
		decoder = gzipMembers{reader, source}
		if stated := int64(binary.LittleEndian.Uint32(body[len(body)-4:])); stated <= maxDeflateRatio*int64(len(body)) {
			expected = stated
		}
	case "deflate":
		// Some servers leave out the zlib wrapper, and browsers accept that.
		if decoder, err = zlib.NewReader(source); err != nil {
			source.Reset(body)
			decoder, err = flate.NewReader(source), nil
		}
	case "br":
		reader := brotliReaders.Get().(*brotli.Reader)
		defer brotliReaders.Put(reader)
		decoder, err = reader, reader.Reset(source)
	case "zstd":
		reader := zstdReaders.Get().(*zstd.Decoder)
		defer zstdReaders.Put(reader)
		decoder, err = reader, reader.Reset(source)
	default:
		err = faultf(BadEncoding, "webvet cannot read the content coding %q", coding)
	}
	if err != nil {
		return nil, err
	}
	return turn.readAll(decoder, expected, func(bool) {})
}

// gzipMembers reads one gzip member after another, and ignores other bytes after them as browsers do.
type gzipMembers struct {
	member *gzip.Reader
	source *bytes.Reader
}

func (g gzipMembers) Read(p []byte) (int, error) {
	n, err := g.member.Read(p)
	if errors.Is(err, io.EOF) && g.source.Len() > 0 && g.member.Reset(g.source) == nil {
		g.member.Multistream(false)
		return n, nil
	}
	return n, err
}
