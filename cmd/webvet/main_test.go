package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	// The race detector would otherwise hold every command for a second as it exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"webvet": main, "get-as-go": getAsGo})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(env.WorkDir, "site"))))
			env.Defer(server.Close)
			env.Vars = append(env.Vars, "SITE="+server.URL, "GORACE=atexit_sleep_ms=0")
			env.Vars = append(env.Vars, homeIn(env.WorkDir)...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "exits N ARG..." runs webvet and wants that exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := fmt.Sprint(statusOf(ts.Exec("webvet", args[1:]...))); got != args[0] {
					ts.Fatalf("exit status %s, want %s", got, args[0])
				}
			},
		},
	})
}

// homeIn keeps a test away from the user's own CA and proxy.
func homeIn(folder string) []string {
	home := filepath.Join(folder, ".home")
	return []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home, "AppData=" + home, "HTTP_PROXY=", "HTTPS_PROXY=", "http_proxy=", "https_proxy="}
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// user runs webvet in a folder of its own.
type user struct {
	*testing.T
	folder string
}

func newUser(t *testing.T) user {
	t.Parallel()
	return user{t, t.TempDir()}
}

func (u user) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(u.Context(), "webvet", args...)
	command.Dir, command.Env = u.folder, append(append(os.Environ(), "GITHUB_ACTIONS="), homeIn(u.folder)...)
	return command
}

func (u user) write(name, text string) {
	u.Helper()
	if err := os.WriteFile(filepath.Join(u.folder, name), []byte(text), 0o600); err != nil {
		u.Fatal(err)
	}
}

// run runs a command that prints a report, and wants an exit status.
func (u user) run(status int, command string, args ...string) seen {
	u.Helper()
	var stderr bytes.Buffer
	process := u.command(append([]string{command, "--format", "json"}, args...)...)
	process.Stderr = &stderr
	out, err := process.Output()
	if statusOf(err) != status {
		u.Fatalf("exit status %d, want %d\n%s\n%.3000s", statusOf(err), status, &stderr, out)
	}
	return u.read(out)
}

func (u user) read(out []byte) seen {
	u.Helper()
	report := seen{text: string(out)}
	if err := json.Unmarshal(out, &report); err != nil {
		u.Fatalf("%v in %.1000s", err, out)
	}
	return report
}

func (u user) want(what string, got []string, want ...string) {
	u.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.SortSlices(strings.Compare)); diff != "" {
		u.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (u user) wantIn(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func (u user) eventually(what string, holds func() bool) {
	u.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatal("it never came about that " + what)
		}
	}
}

// seen is a JSON report, as a program that follows the docs reads it.
type seen struct {
	text  string
	Pages []struct {
		URL, Outcome string
		Status       int
		Issues       []struct {
			Rule, Severity, Message, Target string
			Line, Column                    int
		}
	}
}

// pathOf leaves out the origin, whose port differs from run to run.
func pathOf(url string) string {
	_, path, _ := strings.Cut(url[strings.Index(url, "//")+2:], "/")
	return "/" + path
}

func (s seen) with(outcome string) (paths []string) {
	for _, page := range s.Pages {
		if page.Outcome == outcome {
			paths = append(paths, pathOf(page.URL))
		}
	}
	return paths
}

// issues lists "PAGE RULE TARGET" for the rules that start with prefix.
func (s seen) issues(prefix string) (lines []string) {
	for _, page := range s.Pages {
		for _, issue := range page.Issues {
			line := pathOf(page.URL) + " " + issue.Rule
			if issue.Target != "" {
				line += " " + pathOf(issue.Target)
			}
			if strings.HasPrefix(issue.Rule, prefix) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// routes maps a path to the body of a page, or to a handler.
type routes map[string]any

// origin is a loopback site that remembers its requests.
type origin struct {
	*httptest.Server
	mu       sync.Mutex
	routes   routes
	requests []*http.Request
}

func document(title, body string) string {
	return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>` + title + "</title></head>\n<body>" + body + "</body></html>"
}

func links(targets ...string) (body string) {
	for _, target := range targets {
		body += `<a href="` + target + `">a page</a>` + "\n"
	}
	return body
}

func answer(status int, header ...string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
	}
}

func sendPage(w http.ResponseWriter, title, body string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, document(title, body))
}

func (u user) unstarted(routes routes) *origin {
	o := &origin{routes: maps.Clone(routes)}
	o.Server = httptest.NewUnstartedServer(o)
	u.Cleanup(o.Close)
	return o
}

func (u user) serve(routes routes) *origin {
	o := u.unstarted(routes)
	o.Start()
	return o
}

func (o *origin) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	o.requests = append(o.requests, r.Clone(r.Context()))
	route, ok := o.routes[r.URL.Path]
	if !ok {
		route = o.routes["*"]
	}
	o.mu.Unlock()
	switch route := route.(type) {
	case string:
		sendPage(w, "Page "+r.URL.Path, route)
	case func(http.ResponseWriter, *http.Request):
		route(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (o *origin) set(path string, route any) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.routes[path] = route
}

// taken returns the requests since it was last called, but for robots.txt.
func (o *origin) taken() []*http.Request {
	o.mu.Lock()
	defer o.mu.Unlock()
	requests := slices.DeleteFunc(o.requests, func(r *http.Request) bool { return r.URL.Path == "/robots.txt" })
	o.requests = nil
	return requests
}

// log is taken as "METHOD PATH".
func (o *origin) log() (lines []string) {
	for _, request := range o.taken() {
		lines = append(lines, request.Method+" "+request.URL.RequestURI())
	}
	return lines
}
