package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// onTerminal returns what a command prints to a pseudo-terminal.
func (u user) onTerminal(env string, args ...string) string {
	u.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		u.Fatal(err)
	}
	defer screen.Close()
	_ = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0) // opening it tells
	number, _ := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		u.Fatal(err)
	}
	process := u.command(args...)
	process.Stdout, process.Env = terminal, append(process.Env, "TERM=xterm", "NO_COLOR=", env)
	_ = process.Run()
	terminal.Close()
	out, _ := io.ReadAll(screen) // it ends in EIO
	return string(out)
}

func TestColourIsForTerminalsOnly(t *testing.T) {
	u := newUser(t)
	u.write("a.html", document("A", twice))
	u.wantIn(u.onTerminal("NO_COLOR=", "check", "a.html", "-o", "r.txt"), "\x1b[1;31merror\x1b[0m")
	piped, _ := u.printed(1, "check", "a.html")
	for _, out := range []string{piped, u.textOf("r.txt"), u.onTerminal("NO_COLOR=1", "check", "a.html"), u.onTerminal("TERM=dumb", "check", "a.html")} {
		if strings.Contains(out, "\x1b") || !strings.Contains(out, "html/duplicate-id") {
			t.Errorf("got %q", out)
		}
	}
}

func TestGitHubObeysNoExcerpt(t *testing.T) {
	u := newUser(t)
	u.write("a.html", document("A", "##[error]"+twice))
	lines := strings.Fields(u.onTerminal("GITHUB_ACTIONS=true", "check", "a.html"))
	if token, ok := strings.CutPrefix(lines[0], "::stop-commands::"); !ok || lines[len(lines)-1] != "::"+token+"::" {
		t.Errorf("got %q", lines)
	}
}
