package dashboard

import (
	"context"

	"webvet/audit/result"
	"webvet/certs"
)

// Controller does what the dashboard's buttons ask for. Its errors are shown to the user.
type Controller interface {
	Status() Status
	// Crawl starts a crawl, and returns the ID of its run once it has one.
	Crawl(CrawlRequest) (run int64, err error)
	// Stop ends a crawl that Status lists, and waits for its last writes.
	Stop(run int64)
	// CheckAgain requests a page by GET and checks it. It returns the run that holds the result:
	// the same one if the proxy is recording it, and else a new one.
	CheckAgain(ctx context.Context, run *result.Run, page *result.Page) (holder int64, err error)
	Authority() (*certs.Authority, error)
}

// CrawlRequest is what the user can choose of a crawl. The rest is as the command was started.
type CrawlRequest struct {
	Start string
	// MaxPages is zero for no limit.
	MaxPages int
	// WholeSite sets the boundary to the start's site.
	WholeSite, Offline, Render bool
	// WithLogin sends the credentials that the user's browser last sent to the start's origin.
	WithLogin bool
	// FromHere goes on from a browsed page, as far as the proxy's scope reaches on its origin.
	FromHere bool
}

// Status is what this process is doing.
type Status struct {
	// Starts are the starts that the command was given.
	Starts []string
	// Crawls holds the crawls under way, by run.
	Crawls map[int64]Progress
	// Failures say why recording has stopped, for each run of which it has.
	Failures []string
	// Proxy is the zero value unless this process serves one.
	Proxy Proxy
}

// Progress counts the URLs of a crawl.
type Progress struct{ Done, Known int }

// Proxy describes the proxy that the dashboard is served with.
type Proxy struct {
	// Run records what passes through it.
	Run int64
	// ReverseURL is where to browse the site, if the proxy stands in front of it.
	ReverseURL string
	// Hosts are those in scope, unless AllHosts may be.
	Hosts    []string
	AllHosts bool
	// Notices are the latest troubles with clients, such as one that distrusts the CA.
	Notices []string
}
