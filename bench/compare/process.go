package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// process is a program that was started. It prints to a file, so that no reader competes with it.
type process struct {
	*exec.Cmd
	started, ended time.Time
	log            string
	exited         chan struct{}
}

// errMissing marks a tool that is not installed, which is no failure.
var errMissing = errors.New("missing")

// start runs a program in a folder.
func (b *bench) start(folder, program string, args ...string) (*process, error) {
	log, err := os.CreateTemp(b.scratch, "output")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{Cmd: exec.CommandContext(b.ctx, program, args...), log: log.Name(), exited: make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = folder, log, log
	p.Cancel, p.WaitDelay = p.interrupt, 5*time.Second
	// A proxy would take the traffic off loopback.
	p.Env = slices.DeleteFunc(p.Environ(), func(setting string) bool { return strings.Contains(strings.ToLower(setting), "_proxy=") })
	if program == b.binary {
		// The user's own CA is left alone.
		p.Env = append(p.Env, "XDG_CONFIG_HOME="+b.scratch, "HOME="+b.scratch, "AppData="+b.scratch)
	}
	forgetOwnPeak()
	p.started = time.Now()
	if err := p.Start(); errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%w: %s is not on PATH", errMissing, program)
	} else if err != nil {
		return nil, err
	}
	go func() {
		_ = p.Wait() // wait reads the outcome from ProcessState
		p.ended = time.Now()
		close(p.exited)
	}()
	return p, nil
}

func (p *process) interrupt() error {
	if p.Process.Signal(os.Interrupt) != nil {
		return p.Process.Kill()
	}
	return nil
}

// wait fails if the exit status is above worst.
func (p *process) wait(worst int) (sample, error) {
	<-p.exited
	defer os.Remove(p.log)
	output, err := os.ReadFile(p.log)
	state := p.ProcessState
	if code := state.ExitCode(); code < 0 || code > worst {
		err = fmt.Errorf("%s: %s: %s", filepath.Base(p.Path), state, tail(string(output)))
	}
	return sample{wall: p.ended.Sub(p.started), cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state), output: string(output)}, err
}

func (p *process) stop(worst int) (sample, error) {
	_ = p.interrupt() // fails only if it has exited, which wait reports
	return p.wait(worst)
}

func tail(output string) string { return output[max(len(output)-300, 0):] }

func (b *bench) run(folder string, worst int, program string, args ...string) (sample, error) {
	p, err := b.start(folder, program, args...)
	if err != nil {
		return sample{}, err
	}
	return p.wait(worst)
}

// startServer returns once the program listens on the address.
func (b *bench) startServer(address, folder, program string, args ...string) (*process, error) {
	p, err := b.start(folder, program, args...)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		select {
		case <-p.exited:
			deadline = time.Now()
		case <-time.After(50 * time.Millisecond):
			if connection, err := net.Dial("tcp", address); err == nil {
				return p, connection.Close()
			}
		}
	}
	s, _ := p.stop(0)
	return nil, fmt.Errorf("%s does not listen on %s: %s", program, address, tail(s.output))
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// inFreshFolder gives a run a folder with no database and no settings.
func (b *bench) inFreshFolder(use func(folder string) (sample, error)) (sample, error) {
	folder, err := os.MkdirTemp(b.scratch, "run")
	if err != nil {
		return sample{}, err
	}
	defer os.RemoveAll(folder)
	return use(folder)
}

// webvet runs in a fresh folder, and must check at least so many documents.
func (b *bench) webvet(documents int, args ...string) (sample, error) {
	return b.inFreshFolder(func(folder string) (sample, error) { return b.webvetIn(folder, documents, args...) })
}

func (b *bench) webvetIn(folder string, documents int, args ...string) (sample, error) {
	s, err := b.run(folder, 1, b.binary, args...)
	return s.did(documentsIn(s.output), documents, err)
}

var documentCount = regexp.MustCompile(`(?m)^\S.* in ([\d,]+) documents?\b`)

// documentsIn reads the summary of a text report.
func documentsIn(report string) int {
	matches := documentCount.FindAllStringSubmatch(report, -1)
	if matches == nil {
		return 0
	}
	n, _ := strconv.Atoi(strings.ReplaceAll(matches[len(matches)-1][1], ",", ""))
	return n
}

// did records how much work was done, and fails if that is too little.
func (s sample) did(work, least int, err error) (sample, error) {
	if s.work = work; work < least {
		err = cmp.Or(err, fmt.Errorf("did %d of %d: %s", work, least, tail(s.output)))
	}
	return s, err
}
