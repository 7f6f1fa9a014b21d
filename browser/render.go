package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"webvet/page"
)

// render loads and captures one page. It also reports whether the page got as far as being in the tab.
func (t *tab) render(caller context.Context, visit Visit) (doc *page.Document, committed bool, err error) {
	ctx, cancel := context.WithTimeout(t.ctx, t.options.Timeout)
	defer cancel()
	defer context.AfterFunc(caller, cancel)()

	load := newLoad(visit, t.frame)
	if err = t.navigate(ctx, load); err == nil {
		doc, err = t.capture(ctx, load, t.settle(ctx, load))
	}
	switch {
	case err == nil:
	case caller.Err() != nil:
		err = context.Cause(caller)
	case errors.Is(context.Cause(t.ctx), ErrCrashed):
		err = ErrCrashed
	case t.session.dead():
		err = errBrowserDied
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = fmt.Errorf("%w: its tab did not answer within %v", ErrHung, t.options.Timeout)
	}
	return doc, load.progress().committed, err
}

func (t *tab) navigate(ctx context.Context, load *load) error {
	if len(load.visit.Cookies) > 0 {
		if _, err := cdp.Call(ctx, t.target, network.SetCookies, network.SetCookiesParams{Cookies: cookieParams(load.visit)}); err != nil {
			return fmt.Errorf("giving the browser its cookies: %w", err)
		}
	}
	// A fragment alone would only scroll the page that is there.
	if strings.Contains(load.visit.URL, "#") {
		if _, err := cdp.Call(ctx, t.target, cdppage.Navigate, cdppage.NavigateParams{URL: "about:blank"}); err != nil {
			return err
		}
	}
	t.load.Store(load)
	// The page before has this long to make way.
	ctx, cancel := context.WithTimeout(ctx, t.options.Timeout/2)
	defer cancel()
	result, err := cdp.Call(ctx, t.target, cdppage.Navigate, cdppage.NavigateParams{URL: load.visit.URL})
	if err == nil && result.ErrorText != "" {
		err = errors.New(result.ErrorText)
	}
	if err == nil {
		_, err = load.await(ctx, func(p progress) bool { return p.committed })
	}
	if err != nil {
		return fmt.Errorf("the browser did not show the page: %w", err)
	}
	return nil
}

func cookieParams(visit Visit) []*network.CookieParam {
	params := make([]*network.CookieParam, len(visit.Cookies))
	for i, cookie := range visit.Cookies {
		params[i] = &network.CookieParam{
			Name: cookie.Name, Value: cookie.Value, URL: visit.URL, Domain: cookie.Domain, Path: cmp.Or(cookie.Path, "/"),
			// A cookie jar forgets the attribute, and a name such as __Host-id needs it.
			Secure:   cookie.Secure || strings.HasPrefix(visit.URL, "https:"),
			HTTPOnly: cookie.HttpOnly,
		}
	}
	return params
}

// settle waits until the page has loaded and both its requests and its scripts are at rest.
// It reports whether that came to pass, in the share of the time-out that each stage has.
func (t *tab) settle(ctx context.Context, load *load) bool {
	loading, cancel := context.WithTimeout(ctx, t.options.Timeout/3)
	defer cancel()
	if _, err := load.await(loading, func(p progress) bool { return p.loaded }); err != nil {
		return false
	}
	resting, cancel := context.WithTimeout(ctx, t.options.Timeout/6)
	defer cancel()
	// Scripts that keep busy without the network are animating, so they get less time.
	patience := min(2*time.Second, t.options.Timeout/12)
	for {
		before, err := load.await(resting, func(p progress) bool { return p.inFlight == 0 })
		if err != nil {
			return false
		}
		var quiet bool
		if err := t.callWatcher(resting, &quiet, "settle", patience.Milliseconds()); err != nil {
			return false
		}
		if load.progress().started == before.started {
			return quiet
		}
	}
}

// callWatcher calls a function of watch.js in the top frame.
func (t *tab) callWatcher(ctx context.Context, result any, function string, argument any) error {
	encoded, err := json.Marshal(argument)
	if err != nil {
		return err
	}
	answer, err := t.evaluate(ctx, runtime.EvaluateParams{Expression: fmt.Sprintf("__webvet.%s(%s)", function, encoded), ReturnByValue: new(true)})
	if err != nil {
		return err
	}
	return json.Unmarshal(answer.Value, result)
}

// evaluate runs a script in the top frame, and waits for its promise.
func (t *tab) evaluate(ctx context.Context, script runtime.EvaluateParams) (*runtime.RemoteObject, error) {
	script.AwaitPromise, script.Silent = new(true), new(true)
	answer, err := cdp.Call(ctx, t.target, runtime.Evaluate, script)
	if err != nil {
		return nil, err
	}
	if answer.ExceptionDetails != nil {
		return nil, errors.New(exceptionMessage(answer.ExceptionDetails))
	}
	return answer.Result, nil
}
