package proxy

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"webvet/scope/weburl"
)

var errOutsideRoots = &Fault{Forbidden, "the file is outside the folders that webvet was given"}

// serveFile answers for a file as a static server would.
func serveFile(request *http.Request, u weburl.URL, roots []string) (*http.Response, error) {
	if request.Method != http.MethodGet && request.Method != http.MethodHead {
		return emptyResponse(http.StatusMethodNotAllowed, http.Header{"Allow": {"GET, HEAD"}}), nil
	}
	if u.Host() != "" && filepath.Separator == '/' {
		return nil, errOutsideRoots
	}
	name := u.FilePath()
	if strings.HasSuffix(u.Path(), "/") {
		name += "index.html"
	}
	file, err := openWithin(roots, name)
	switch {
	case isMissing(err):
		return emptyResponse(http.StatusNotFound, http.Header{}), nil
	case errors.Is(err, fs.ErrPermission):
		return emptyResponse(http.StatusForbidden, http.Header{}), nil
	case errors.Is(err, syscall.EMFILE):
		return nil, faultf(Overloaded, "webvet has too many open files")
	case err != nil:
		return nil, errOutsideRoots
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, faultf(Unreachable, "the file cannot be read: %v", err)
	}
	response := describeFile(request, u, info)
	if response.StatusCode == http.StatusOK && request.Method == http.MethodGet {
		response.Body = &fileBody{io.LimitedReader{R: file, N: info.Size()}, file}
	} else {
		file.Close()
	}
	return response, nil
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG) || errors.Is(err, syscall.ELOOP)
}

// openWithin opens a file by way of a root, so that no symbolic link leads out of the roots.
func openWithin(roots []string, name string) (file *os.File, err error) {
	err = errOutsideRoots
	for _, folder := range roots {
		inside, unrelated := filepath.Rel(folder, name)
		if unrelated != nil || !filepath.IsLocal(inside) {
			continue
		}
		var root *os.Root
		if root, err = os.OpenRoot(folder); err != nil {
			continue
		}
		// Opening a named pipe would wait for a writer.
		file, err = root.OpenFile(inside, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		root.Close()
		if err == nil || isMissing(err) {
			break
		}
	}
	return file, err
}

func describeFile(request *http.Request, u weburl.URL, info fs.FileInfo) *http.Response {
	switch {
	case info.IsDir() && !strings.HasSuffix(u.Path(), "/"):
		// A relative address is right for the client of a mapping too.
		location := "./" + path.Base(u.Path()) + "/" + u.PathAndQuery()[len(u.Path()):]
		return emptyResponse(http.StatusMovedPermanently, http.Header{"Location": {location}})
	case !info.Mode().IsRegular():
		return emptyResponse(http.StatusNotFound, http.Header{})
	}
	size := strconv.FormatInt(info.Size(), 10)
	etag := `"` + strconv.FormatInt(info.ModTime().UnixNano(), 36) + "-" + size + `"`
	header := http.Header{
		"Etag":          {etag},
		"Last-Modified": {info.ModTime().UTC().Format(http.TimeFormat)},
		// A browser must ask again, or it would not show an edit.
		"Cache-Control": {"no-cache"},
	}
	if isUnchanged(request.Header, etag, info.ModTime()) {
		return &http.Response{StatusCode: http.StatusNotModified, Header: header, Body: http.NoBody, ContentLength: -1}
	}
	header["Content-Type"], header["Content-Length"] = []string{MediaType(info.Name())}, []string{size}
	return &http.Response{StatusCode: http.StatusOK, Header: header, Body: http.NoBody, ContentLength: info.Size()}
}

func isUnchanged(request http.Header, etag string, modified time.Time) bool {
	if known := request.Get("If-None-Match"); known != "" {
		return strings.Contains(known, etag)
	}
	if request["If-Modified-Since"] == nil {
		return false
	}
	since, err := http.ParseTime(request.Get("If-Modified-Since"))
	return err == nil && modified.Unix() == since.Unix()
}

func emptyResponse(status int, header http.Header) *http.Response {
	return &http.Response{StatusCode: status, Header: header, Body: http.NoBody}
}

// fileBody reads as much as a file held when it was opened.
type fileBody struct {
	rest io.LimitedReader
	io.Closer
}

func (b *fileBody) Read(p []byte) (int, error) {
	n, err := b.rest.Read(p)
	if errors.Is(err, io.EOF) && b.rest.N > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
