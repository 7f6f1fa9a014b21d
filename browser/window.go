package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// Open shows a window with a tab for each URL, on a throw-away profile that uses and trusts the
// proxy. It closes when ctx ends. The caller must call wait, which returns once the browser
// has gone and its profile is removed.
func Open(ctx context.Context, options Options, urls ...string) (wait func() error, err error) {
	for _, url := range urls {
		if scheme, _, _ := strings.Cut(strings.ToLower(url), "://"); scheme != "http" && scheme != "https" {
			return nil, fmt.Errorf("cannot open %q: it is not an http or https URL", url)
		}
	}
	path, err := Find(options.Path)
	if err != nil {
		return nil, err
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil, errors.New(`there is no display to open a window on: use "webvet crawl --render", or "webvet proxy" with a browser elsewhere`)
	}
	profile, err := os.MkdirTemp("", "webvet-profile-")
	if err != nil {
		return nil, fmt.Errorf("making a profile for the browser: %w", err)
	}

	// test-type hides the bar that warns of the certificate flag.
	flags := append(options.flags(), "user-data-dir="+profile, "proxy-server="+options.ProxyAddress, "test-type")
	if options.UserAgent != "" {
		flags = append(flags, "user-agent="+options.UserAgent)
	}
	for i := range flags {
		flags[i] = "--" + flags[i]
	}
	var output tail
	command := exec.CommandContext(ctx, path, append(flags, urls...)...)
	command.Stderr = &output
	command.WaitDelay = 5 * time.Second
	if runtime.GOOS != "windows" {
		// A browser that is killed leaves children that still write to the profile.
		command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	}
	if err := command.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the browser: %w", err), os.RemoveAll(profile))
	}
	return func() error {
		var failure error
		if err := command.Wait(); err != nil && ctx.Err() == nil && !errors.Is(err, exec.ErrWaitDelay) {
			failure = fmt.Errorf("the browser failed: %w\n%s", err, strings.TrimSpace(string(output)))
		}
		return errors.Join(failure, os.RemoveAll(profile))
	}, nil
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const keep = 1000
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-keep):]
	return len(data), nil
}
