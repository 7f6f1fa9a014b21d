package main

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// bulkySite has no end, and pages that do not compress.
func bulkySite(u user, each func(page int)) *origin {
	return u.serve(routes{"/robots.txt": answer(404), "*": func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.URL.Path[1:])
		each(n)
		var text strings.Builder
		for range 2000 {
			text.WriteString(rand.Text() + " ")
		}
		sendPage(w, "Page", text.String()+links(fmt.Sprint("/", min(n+1, 59))))
	}})
}

// fillDisk makes a process's writes fail as on a full disk, once a file has 256 KiB.
func (u user) fillDisk(process *os.Process) {
	if err := unix.Prlimit(process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 256 << 10, Max: 256 << 10}, nil); err != nil {
		u.Error(err)
	}
}

func TestAFullDiskStopsACrawlThatCanBeResumed(t *testing.T) {
	u := newUser(t)
	crawl := u.command("crawl", "--only", "html", "--traps", "off")
	started := make(chan struct{})
	fill := sync.OnceFunc(func() { <-started; u.fillDisk(crawl.Process) })
	site := bulkySite(u, func(int) { fill() })
	var said strings.Builder
	crawl.Args, crawl.Stderr = append(crawl.Args, site.URL+"/0"), &said
	if err := crawl.Start(); err != nil {
		t.Fatal(err)
	}
	close(started)
	if status := statusOf(crawl.Wait()); status != int(failed) {
		t.Errorf("exit status %d, want 2", status)
	}
	u.wantIn(said.String(), "webvet.db", "disk")
	u.want("integrity", []string{u.query("PRAGMA integrity_check")}, "ok")
	if checked := u.run(0, "crawl", "--resume").with("checked"); len(checked) != 60 {
		t.Errorf("%d pages were checked, want 60", len(checked))
	}
}

func TestBrowsingGoesOnWhenTheDiskIsFull(t *testing.T) {
	u := newUser(t)
	site := bulkySite(u, func(int) {})
	p := u.startProxy("--only", "html", site.URL)
	u.fillDisk(p.process.Process)
	for n, warned := 0, 0; warned < 20; n++ {
		if status, body := p.send("GET", fmt.Sprint(site.URL, "/", n)); status != http.StatusOK || !strings.HasSuffix(body, "</html>") || n > 5000 {
			t.Fatalf("page %d has the status %d, and the terminal says %q", n, status, p.later())
		}
		if strings.Contains(p.later(), "RECORDING HAS STOPPED") {
			warned++
		}
	}
	_ = p.process.Process.Signal(os.Interrupt)
	if status := statusOf(p.process.Wait()); status != int(failed) {
		t.Errorf("exit status %d, want 2", status)
	}
	u.want("integrity", []string{u.query("PRAGMA integrity_check")}, "ok")
}

func TestAReadOnlyFolderIsNamed(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": ""})
	refused := func(words ...string) {
		for _, args := range [][]string{{"crawl", site.URL}, {"proxy", "--listen", "127.0.0.1:0", site.URL}} {
			command := u.command(args...)
			if os.Geteuid() == 0 {
				// Root may write anywhere. Another user cannot find the program by its name, but can run this one.
				const nobody = 65534
				command.Path, command.SysProcAttr = "/proc/self/exe", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
			}
			u.fails(command, words...)
		}
	}
	chmod := func(mode os.FileMode, names ...string) {
		for _, name := range names {
			if err := os.Chmod(filepath.Join(u.folder, name), mode); err != nil {
				t.Fatal(err)
			}
		}
	}
	chmod(0o755, "..")
	chmod(0o555, ".")
	refused("database", "permission denied")

	chmod(0o755, ".")
	u.run(0, "crawl", "--only", "html", site.URL)
	chmod(0o555, ".webvet", defaultDatabase)
	refused("webvet.db", "must be able to write")
	chmod(0o700, ".webvet", defaultDatabase)
	u.want("checked", u.run(0, "report").with("checked"), "/")
}
