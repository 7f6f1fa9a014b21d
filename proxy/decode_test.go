package proxy

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"
)

var knownCodings = []string{"gzip", "deflate", "br", "zstd"}

func encode(coding string, plain []byte) []byte {
	var out bytes.Buffer
	var writer io.WriteCloser
	switch coding {
	case "gzip":
		writer = gzip.NewWriter(&out)
	case "deflate":
		writer = zlib.NewWriter(&out)
	case "raw deflate":
		writer = must(flate.NewWriter(&out, 1))
	case "br":
		writer = brotli.NewWriterLevel(&out, 1)
	case "zstd":
		writer = must(zstd.NewWriter(&out, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)))
	}
	write(writer, plain)
	writer.Close()
	return out.Bytes()
}

func decoded(contentEncoding string, body []byte) *Exchange {
	e := &Exchange{Body: body}
	e.recordHead(&http.Response{Header: http.Header{"Content-Encoding": {contentEncoding}}, ContentLength: int64(len(body))})
	decodeAlone(e)
	return e
}

func TestDecodeUndoesAnyCodings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain := bytes.Repeat(rapid.SliceOfN(rapid.Byte(), 1, 100).Draw(t, "part"), rapid.IntRange(1, 500).Draw(t, "times"))
		names := rapid.SliceOfN(rapid.SampledFrom(knownCodings), 0, 2).Draw(t, "codings")
		body := plain
		for _, name := range names {
			body = encode(name, body)
		}
		if e := decoded(strings.ToUpper(strings.Join(names, " , ")), body); !bytes.Equal(e.Body, plain) {
			t.Fatalf("got %d bytes of %d, and fault %v", len(e.Body), len(plain), e.Fault)
		}
	})
}

func TestDecodeBearsWithWhatBrowsersDo(t *testing.T) {
	zipped := string(encode("gzip", []byte("page")))
	wantBody(t, decoded("deflate", encode("raw deflate", []byte("page"))), "page")
	wantBody(t, decoded("x-gzip", []byte(zipped+"\r\n")), "page")
	wantBody(t, decoded("gzip", []byte(zipped+zipped)), "pagepage")
	wantBody(t, decoded("gzip", []byte{}), "")
}

func TestDecodeRefusesHalvesAndBombs(t *testing.T) {
	for _, coding := range knownCodings {
		whole := encode(coding, []byte(samplePage))
		wantFault(t, decoded(coding, whole[:len(whole)/2]), BadEncoding, coding)
	}
	wantFault(t, decoded("gzip", bytes.Repeat(encode("gzip", make([]byte, 1<<20)), 65)), TooLarge, "64 MiB")
	wantFault(t, decoded("dcb", []byte("x")), BadEncoding, `"dcb"`)
	wantFault(t, decoded(strings.Repeat("br,", 9), []byte("x")), BadEncoding, "more than 4")
}
