package proxy

import (
	"net/http"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"webvet/scope/weburl"
)

const maxLogins = 256

// Login returns the Cookie and Authorization headers that clients last sent
// to an intercepted origin, or nil. They are held in memory only.
func (p *Proxy) Login(origin weburl.URL) http.Header {
	p.logins.mu.Lock()
	defer p.logins.mu.Unlock()
	login, _ := p.logins.byOrigin.Get(origin.Origin())
	return login.Clone()
}

type logins struct {
	mu       sync.Mutex
	byOrigin *simplelru.LRU[string, http.Header]
}

// remember keeps a request's credentials. One without them, as for a font, does not mean that the login is over.
func (l *logins) remember(u weburl.URL, header http.Header) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, name := range []string{"Cookie", "Authorization"} {
		if header[name] == nil {
			continue
		}
		login, known := l.byOrigin.Get(u.Origin())
		if !known {
			login = http.Header{}
			l.byOrigin.Add(u.Origin(), login)
		}
		login[name] = header[name]
	}
}
