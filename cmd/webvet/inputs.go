package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"webvet/cmd/webvet/config"
	"webvet/crawl"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

// plan is what one run is about.
type plan struct {
	mode   crawl.Mode
	starts []weburl.URL
	// passedOver are the excluded files of a folder whose other files are starts.
	passedOver []weburl.URL
	// sites are in scope as a whole. roots are the folders that files may be read from.
	sites []weburl.URL
	roots []string
	// guessed holds the roots that the user did not name.
	guessed []string
	// named are the inputs as the user gave them, made absolute.
	named       []string
	supplied    *proxy.Exchange
	credentials crawl.Credentials
	notices     []string
}

// inputs returns the arguments or, without any, the starts of the settings, and then the lines of --urls.
func (s *settings) inputs(args []string) ([]string, error) {
	if len(args) == 0 && len(s.urlLists) == 0 {
		return s.starts, nil
	}
	for _, name := range s.urlLists {
		text, err := config.ReadText(name)
		if err != nil {
			return nil, fmt.Errorf("--urls: %w", err)
		}
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				args = append(args, line)
			}
		}
	}
	return args, nil
}

func (s *settings) plan(mode crawl.Mode, args []string) (*plan, error) {
	inputs, err := s.inputs(args)
	if err != nil {
		return nil, err
	}
	if len(inputs) == 0 && (mode != crawl.Background || !s.scope.All) {
		return nil, errors.New("name a URL, file or folder, such as https://example.com/ or ./public")
	}
	p := &plan{mode: mode}
	if s.root != "" {
		if info, err := os.Stat(s.root); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--root: %s is not a folder", s.root)
		}
		root, _ := filepath.Abs(s.root)
		p.roots = append(p.roots, root)
	}
	for _, input := range inputs {
		if err := p.add(s, input); err != nil {
			return nil, err
		}
	}
	err = s.addCredentials(&p.credentials)
	if p.credentials.CookiesAreOfNoUse(p.starts) {
		p.notices = append(p.notices, "No cookie of --cookies was sent to a start: each has expired or is for another host.")
	}
	return p, err
}

func (p *plan) add(s *settings, input string) error {
	if input == "-" && p.mode == crawl.Listed {
		if slices.Contains(s.urlLists, "-") {
			return errors.New("standard input cannot be both a page and the list of --urls")
		}
		return p.addStandardInput(s.mediaType)
	}
	if !strings.Contains(input, "://") {
		if _, err := os.Stat(input); err == nil && p.mode != crawl.Background {
			return p.addPath(s, input)
		}
		if p.mode == crawl.Listed || !looksLikeHost(input, p.mode) {
			return fmt.Errorf("%s is not a file or folder, nor a URL, which starts with https:// or http://", withoutPassword(input))
		}
	}
	u, err := parseAddress(input)
	switch {
	case err != nil:
		return err
	case u.IsFile() && p.mode != crawl.Background:
		return p.addPath(s, u.FilePath())
	case !u.IsWeb():
		return fmt.Errorf("%s: only http and https URLs can be checked here", withoutPassword(input))
	}
	if user, password, ok := u.Credentials(); ok {
		if p.credentials.Basic == nil {
			p.credentials.Basic = map[string]string{}
		}
		p.credentials.Basic[u.Origin()] = crawl.BasicAuthorization(user + ":" + password)
	}
	u = u.WithoutCredentials().WithoutFragment()
	if p.mode == crawl.Background && !strings.Contains(input, "/") {
		p.sites = append(p.sites, u)
	}
	p.starts, p.named = append(p.starts, u), append(p.named, u.String())
	return nil
}

// looksLikeHost keeps a mistyped file name from being looked up on the network.
func looksLikeHost(input string, mode crawl.Mode) bool {
	host, _, _ := strings.Cut(input, "/")
	if mode == crawl.Background {
		return host != "" && host[0] != '.'
	}
	name, _, hasPort := strings.Cut(host, ":")
	_, listed := publicsuffix.PublicSuffix(strings.ToLower(name))
	return name == "localhost" || hasPort && len(name) > 1 || net.ParseIP(name) != nil ||
		listed && strings.Index(name, ".") > 0 && page.KindOf(proxy.MediaType(name)) == page.NotADocument
}

// parseAddress takes a bare host as https, but on this machine or with a port as http.
func parseAddress(input string) (weburl.URL, error) {
	address := input
	if !strings.Contains(input, "://") {
		address = "https://" + input
		if u, err := weburl.Parse(address); err == nil && (u.IsLoopback() || u.Port() != "") {
			address = "http://" + input
		}
	}
	u, err := weburl.Parse(address)
	if err != nil {
		return u, fmt.Errorf("%s is not a valid URL", withoutPassword(input))
	}
	return u, nil
}

func withoutPassword(input string) string {
	if at := strings.LastIndex(input, "@"); at >= 0 && strings.Contains(strings.Replace(input[:at], "://", "", 1), ":") {
		return "…" + input[at:]
	}
	return input
}

func (p *plan) addPath(s *settings, name string) error {
	path, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		p.guessRoot(path, crawl.RootOfFile)
		p.starts, p.named = append(p.starts, weburl.FromPath(path)), append(p.named, weburl.FromPath(path).String())
		return nil
	}
	if !p.inRoot(path) {
		p.roots = append(p.roots, path)
	}
	folder := weburl.FromPath(strings.TrimSuffix(path, string(filepath.Separator)) + string(filepath.Separator))
	p.named = append(p.named, folder.String())
	if p.mode == crawl.Spider && crawl.HasIndex(path) {
		p.starts = append(p.starts, folder)
		return nil
	}
	selection, err := s.selection()
	if err != nil {
		return err
	}
	files, err := crawl.DocumentsIn(path, selection.Selects("css") || selection.Selects("link"))
	if err == nil && len(files) == 0 {
		p.notices = append(p.notices, name+" holds no HTML or CSS file.")
	}
	p.starts = append(p.starts, files...)
	return err
}

func (p *plan) inRoot(path string) bool {
	return slices.ContainsFunc(p.roots, func(root string) bool { return crawl.Inside(root, path) })
}

// guessRoot adds a root for a path, unless it lies in one.
func (p *plan) guessRoot(path string, rootOf func(string) string) {
	if !p.inRoot(path) {
		root := rootOf(path)
		p.roots, p.guessed = append(p.roots, root), append(p.guessed, root)
	}
}

// addStandardInput treats the text as a file in the current folder, against which its links resolve.
func (p *plan) addStandardInput(mediaType string) error {
	if mediaType != "" && page.KindOf(mediaType) == page.NotADocument {
		return fmt.Errorf("--type %s is not the media type of a page or a style sheet, such as text/html or text/css", mediaType)
	}
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	body, err := io.ReadAll(io.LimitReader(os.Stdin, proxy.MaxBody+1))
	if err != nil {
		return fmt.Errorf("cannot read standard input: %w", err)
	}
	p.supplied = &proxy.Exchange{
		URL: weburl.FromPath(filepath.Join(folder, "stdin")), Method: http.MethodGet, Status: http.StatusOK, Time: time.Now(),
		Header: http.Header{"Content-Type": {cmp.Or(mediaType, "text/html")}}, Body: body, Size: int64(len(body)),
	}
	if len(body) > proxy.MaxBody {
		p.supplied.Fault = &proxy.Fault{Kind: proxy.TooLarge, Message: fmt.Sprintf("it is larger than %d MiB", proxy.MaxBody>>20)}
	}
	p.guessRoot(folder, filepath.Clean)
	p.starts, p.named = append(p.starts, p.supplied.URL), append(p.named, "-")
	return nil
}

// site is the origin or folder that messages leave out.
func (p *plan) site(within *scope.Scope) string {
	roots := slices.Concat(p.roots, within.Roots())
	if len(p.starts) > 0 && p.starts[0].IsWeb() {
		start, _ := within.Locate(p.starts[0])
		if start.IsWeb() {
			return start.Origin()
		}
		roots = slices.DeleteFunc(roots, func(root string) bool { return !crawl.Inside(root, start.FilePath()) })
	}
	if len(roots) == 0 {
		return ""
	}
	return strings.TrimSuffix(weburl.FromPath(roots[0]).String(), "/")
}

// passOverExcluded takes out of the starts the files that only their folder named, and that the scope forbids.
func (p *plan) passOverExcluded(within *scope.Scope) {
	named := map[string]bool{}
	for _, input := range p.named {
		named[input] = true
	}
	p.starts = slices.DeleteFunc(p.starts, func(start weburl.URL) bool {
		if !start.IsFile() || named[start.String()] || p.supplied != nil && start == p.supplied.URL || within.Decide(scope.Query{URL: start}).Request {
			return false
		}
		p.passedOver = append(p.passedOver, start)
		return true
	})
}
