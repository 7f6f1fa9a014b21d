package main

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/certs"
	"webvet/crawl"
	"webvet/dashboard"
	"webvet/proxy"
	"webvet/scope/weburl"
	"webvet/store"
)

// liveProxy is a session whose traffic comes from the proxy's clients.
type liveProxy struct {
	*session
	db        *store.Store
	observer  *audit.Observer
	authority func() (*certs.Authority, error)
	// address is the proxy's, and dashboardURL the dashboard's, as this machine reaches them.
	address, dashboardURL string
	// dashboard is set before the first request is served.
	dashboard  *dashboard.Dashboard
	controller *controller
	notices    noticeBoard
	// beside serves the dashboard of a reverse proxy.
	beside     *http.Server
	stopProbes context.CancelFunc
	sawTraffic atomic.Bool
}

func loadAuthority() (*certs.Authority, error) {
	folder, err := certs.DefaultDir()
	if err != nil {
		return nil, err
	}
	return certs.Load(folder)
}

// startProxy serves until stop. With anyPort, it finds a free port if the default one is taken.
func startProxy(ctx context.Context, s *settings, args []string, anyPort bool) (_ *liveProxy, err error) {
	if s.reverse != "" {
		args = append([]string{s.reverse}, args...)
	}
	p, err := s.plan(crawl.Background, args)
	if err = errors.Join(err, s.output.prepare()); err != nil {
		return nil, err
	}
	listener, besideListener, err := s.proxyListeners(anyPort)
	if err != nil {
		return nil, err
	}
	l := &liveProxy{authority: sync.OnceValues(loadAuthority), address: localAddress(listener)}
	l.dashboardURL = "http://" + localAddress(cmp.Or(besideListener, listener)) + "/"
	if err := l.open(ctx, s, p); err != nil {
		if besideListener != nil {
			err = errors.Join(err, besideListener.Close())
		}
		return nil, errors.Join(err, listener.Close())
	}
	if besideListener != nil {
		l.beside = &http.Server{Handler: proxy.Guard(l.dashboard, s.password), ReadHeaderTimeout: time.Minute}
		go serve(l.beside.Serve, besideListener)
	}
	go serve(l.proxy.Serve, listener)
	return l, nil
}

func serve(server func(net.Listener) error, listener net.Listener) {
	if err := server(listener); err != nil && !errors.Is(err, http.ErrServerClosed) {
		notify("%s is no longer served: %v", listener.Addr(), err)
	}
}

// proxyListeners returns a second listener only for a reverse proxy, whose own address is the site's.
func (s *settings) proxyListeners(anyPort bool) (listener, beside net.Listener, err error) {
	if listener, err = s.listenOn(s.listen, anyPort); err != nil || s.reverse == "" {
		return listener, nil, err
	}
	if s.dashboardListen != "" {
		beside, err = s.listenOn(s.dashboardListen, false)
	} else {
		beside, err = listenBeside(listener)
	}
	if err != nil {
		return nil, nil, errors.Join(err, listener.Close())
	}
	return listener, beside, nil
}

func (l *liveProxy) open(ctx context.Context, s *settings, p *plan) (err error) {
	options := proxy.Options{
		Authority: l.authority, Password: s.password,
		Intercept: func(origin weburl.URL) bool { return l.scope.Intercepts(origin) },
		Map:       func(u weburl.URL) weburl.URL { return mapped(l.scope, u) },
		Keep:      func(exchange *proxy.Exchange) bool { return l.observer.Keep(exchange) },
		Unseen:    func(u weburl.URL) bool { return l.observer.Unseen(u) },
		Observe:   func(exchange *proxy.Exchange) { l.sawTraffic.Store(true); l.observer.Add(exchange) },
		Notice:    l.notices.post,
	}
	if s.reverse != "" {
		options.Reverse = p.starts[0]
	} else {
		options.Dashboard = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { l.dashboard.ServeHTTP(w, r) })
	}
	if l.session, err = prepare(s, p, options); err != nil {
		return err
	}
	for _, start := range p.starts {
		l.run.Scope.Starts = append(l.run.Scope.Starts, start.String())
	}
	for _, site := range p.sites {
		l.run.Scope.Sites = append(l.run.Scope.Sites, site.String())
	}
	l.run.Scope.AddTo(l.scope)
	if l.db, err = s.openDatabase(); err != nil {
		return err
	}
	ctx, l.stopProbes = context.WithCancel(ctx)
	err = l.begin(ctx, l.db, func(err error) {
		notify("RECORDING HAS STOPPED. Browsing goes on, but no more pages are stored: %v", err)
	})
	if err != nil {
		return errors.Join(err, l.db.Close())
	}
	l.observer = l.auditor.Observe(l.crawler.CheckLinks)
	l.controller = newController(s, p, l.db)
	l.controller.live = l
	l.dashboard = dashboard.New(l.db, l.controller)
	return nil
}

// stop ends the run and reports on it.
func (l *liveProxy) stop(ctx context.Context) error {
	defer l.db.Close()
	if err := l.drain(ctx); err != nil {
		return err
	}
	return l.settings.output.finish(context.WithoutCancel(ctx), l.db, l.run.ID)
}

// abandon ends the run at once, without a report.
func (l *liveProxy) abandon() error {
	l.stopProbes()
	return errors.Join(l.drain(context.Background()), l.db.Close())
}

// drain audits what has passed the proxy, and waits for its links to be checked unless ctx ends.
func (l *liveProxy) drain(ctx context.Context) error {
	l.controller.close()
	l.dashboard.Close()
	if l.beside != nil {
		_ = l.beside.Close() // only its listener can fail to close
	}
	_ = l.proxy.Shutdown(context.Background()) // fails only with its context
	l.observer.Close()
	l.crawler.BrowsingEnded()

	done, known := l.crawler.Progress()
	defer context.AfterFunc(ctx, l.stopProbes)()
	stopProgress := showProgress(l.crawler)
	l.crawler.Wait()
	stopProgress()
	if ctx.Err() != nil && done < known {
		l.auditor.Notice("The proxy stopped before every link was checked.")
	}
	l.stopProbes()
	return l.end(result.Finished)
}
