package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"webvet/store"
)

const loginForm = `<form method="post" action="/login"><label>Password <input type="password" name="password"></label><button>Go</button></form>`

// memberSite lets in the cookie "session=s3cr3t" for as many pages as visits has left.
func memberSite(u user, visits *atomic.Int32, turnAway func(http.ResponseWriter, *http.Request)) *origin {
	return u.serve(routes{
		"/robots.txt": answer(404),
		"/login":      func(w http.ResponseWriter, _ *http.Request) { sendPage(w, "Log in", loginForm) },
		"/admin":      answer(302, "Location", "/login"),
		"*": func(w http.ResponseWriter, r *http.Request) {
			if cookie, err := r.Cookie("session"); err != nil || cookie.Value != "s3cr3t" || visits.Add(-1) < 0 {
				turnAway(w, r)
				return
			}
			sendPage(w, "Member "+r.URL.Path, links("/admin", "/a", "/b", "/c", "/logout", "/posts/7/delete")+`<a href="/bye">Sign out</a>`)
		},
	})
}

func TestEveryKindOfCookieFileLogsIn(t *testing.T) {
	u := newUser(t)
	visits := &atomic.Int32{}
	visits.Store(1000)
	site := memberSite(u, visits, answer(302, "Location", "/login"))
	u.write("cookies.txt", "\ufeff# Netscape HTTP Cookie File\r\n\r\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\ts3cr3t\r\nother.example\tTRUE\t/\tFALSE\t0\tsession\twrong\r\n")
	u.write("state.json", `{"cookies": [{"name": "session", "value": "s3cr3t", "domain": "127.0.0.1", "path": "/", "expires": -1}], "origins": []}`)
	for _, login := range [][]string{{"--cookies", "cookies.txt"}, {"--cookies", "state.json"}, {"--cookie", "session=s3cr3t"}, {"--header", "Cookie: a=b; session=s3cr3t"}} {
		report := u.run(0, "crawl", append(login, "--only", "html", site.URL)...)
		u.want(login[1], report.with("checked"), "/", "/a", "/b", "/c", "/login")
	}
	for _, request := range site.log() {
		if strings.Contains(request, "logout") || strings.Contains(request, "delete") || strings.Contains(request, "bye") {
			t.Errorf("the spider sent %s", request)
		}
	}
	u.wantIn(u.run(3, "crawl", "--cookie", "session=stale", site.URL).text, "redirects to a login page")
}

func TestALostLoginStopsTheCrawl(t *testing.T) {
	for name, turnAway := range map[string]func(http.ResponseWriter, *http.Request){
		"redirect": answer(302, "Location", "/login?next=x"),
		"status":   answer(401),
		"in place": func(w http.ResponseWriter, _ *http.Request) { sendPage(w, "Sign in", loginForm) },
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			visits := &atomic.Int32{}
			visits.Store(3)
			site := memberSite(u, visits, turnAway)
			flags := []string{"--only", "html", "--concurrency", "1", "--exclude", "/admin", "--cookie", "session=s3cr3t"}
			report := u.run(3, "crawl", append(flags, site.URL)...)
			u.wantIn(report.text, "the login was lost")
			u.want("checked", report.with("checked"), "/", "/a", "/b")

			visits.Store(1000)
			u.want("resumed", u.run(0, "crawl", "--resume", "--cookie", "session=s3cr3t").with("checked"), "/", "/a", "/b", "/c")
		})
	}
}

func TestCredentialsStayWithTheirOriginAndOutOfTheRecord(t *testing.T) {
	u := newUser(t)
	otherPort := u.serve(routes{"*": ""})
	withPassword := strings.Replace(otherPort.URL, "//", "//bob:link-s3cr3t@", 1)
	site := u.serve(routes{"/away": answer(302, "Location", withPassword+"/redirected"), "/": func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "basic-s3cr3t" || r.Header.Get("X-Key") != "header-s3cr3t" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		w.Header().Set("Set-Cookie", "rotated=cookie-s3cr3t; SameSite=None")
		w.Header().Set("X-Auth-Token", "token-s3cr3t")
		sendPage(w, "Home", links("/away", withPassword+"/linked", withPassword+"/bad path"))
	}})
	start := strings.Replace(site.URL, "//", "//ann:basic-s3cr3t@", 1)
	report := u.run(1, "crawl", "--header", "X-Key: header-s3cr3t", "--cookie", "session=s3cr3t", start)
	u.want("checked", report.with("checked"), "/")

	requests := otherPort.taken()
	if len(requests) != 3 {
		t.Errorf("the other origin got %d requests, want 3", len(requests))
	}
	for _, request := range requests {
		if sent := fmt.Sprint(request.Header); strings.Contains(sent, "s3cr3t") || strings.Contains(sent, "Authorization") {
			t.Errorf("another origin was sent %s", sent)
		}
	}
	if strings.Contains(report.text+u.stored(), "s3cr3t") {
		t.Error("a secret was stored or reported")
	}
}

// stored returns all that the database holds, unpacked, and checks that only its owner can read it.
func (u user) stored() string {
	u.Helper()
	path := filepath.Join(u.folder, defaultDatabase)
	raw, _ := os.ReadFile(path)
	if info, err := os.Stat(path); err != nil || os.PathSeparator == '/' && info.Mode().Perm() != 0o600 {
		u.Fatalf("the database is not private: %v, %v", info, err)
	}
	db, err := store.OpenExisting(path)
	if err != nil {
		u.Fatal(err)
	}
	defer db.Close()
	all := bytes.NewBuffer(raw)
	for record, err := range db.RecordsByURL(1) {
		if err != nil {
			u.Fatal(err)
		}
		source, _ := db.Source(record.Body)
		fmt.Fprint(all, record.Header.Unpack(), record.Faults(), record.Links.Unpack(), source)
	}
	return all.String()
}

func TestACookieFileThatCannotLogInIsPointedOut(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": ""})
	for line, useless := range map[string]bool{
		"127.0.0.1\tFALSE\t/\tFALSE\t0\tid\t1":    false,
		"127.0.0.1\tFALSE\t/\tFALSE\t1000\tid\t1": true,
		"example.com\tFALSE\t/\tFALSE\t0\tid\t1":  true,
	} {
		u.write("cookies.txt", line)
		if report := u.run(0, "check", "--only", "html", "--cookies", "cookies.txt", site.URL); strings.Contains(report.text, "No cookie") != useless {
			t.Errorf("%q: %s", line, report.text)
		}
	}
}
