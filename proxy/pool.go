package proxy

import (
	"slices"
	"sync"
	"time"
)

const (
	maxIdlePerRoute = 256
	maxIdle         = 512
	// sweepInterval is short, since nothing watches an idle connection for its end.
	sweepInterval = 10 * time.Second
)

// pool holds idle HTTP/1 connections, the most recently used last.
type pool struct {
	mu      sync.Mutex
	conns   map[route][]*originConn
	count   int
	sweeper *time.Timer
	closed  bool
}

func (p *pool) take(to route) *originConn {
	p.mu.Lock()
	defer p.mu.Unlock()
	conns := p.conns[to]
	if len(conns) == 0 {
		return nil
	}
	last := len(conns) - 1
	conn := conns[last]
	p.conns[to] = slices.Delete(conns, last, last+1)
	p.count--
	return conn
}

func (p *pool) put(conn *originConn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.count == maxIdle {
		// Hosts that were asked once must not crowd out the site being crawled.
		p.dropUnused()
	}
	if p.closed || p.count == maxIdle || len(p.conns[conn.route]) == maxIdlePerRoute {
		conn.close()
		return
	}
	if p.conns == nil {
		p.conns = map[route][]*originConn{}
	}
	if p.sweeper == nil {
		p.sweeper = time.AfterFunc(sweepInterval, p.sweep)
	}
	conn.unused = false
	p.conns[conn.route] = append(p.conns[conn.route], conn)
	p.count++
}

func (p *pool) sweep() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropUnused()
	if p.count == 0 {
		p.sweeper = nil
	} else {
		p.sweeper.Reset(sweepInterval)
	}
}

// dropUnused closes the connections that have been idle since its last call.
func (p *pool) dropUnused() {
	for route, conns := range p.conns {
		conns = slices.DeleteFunc(conns, func(conn *originConn) bool {
			drop := conn.unused || p.closed
			if conn.unused = true; drop {
				conn.close()
				p.count--
			}
			return drop
		})
		if p.conns[route] = conns; len(conns) == 0 {
			delete(p.conns, route)
		}
	}
}

func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.dropUnused()
}
