package proxy

import (
	"fmt"
	"time"
)

// report queues the exchange for Observe, which runs elsewhere so that the response can end first.
func (r *relay) report() {
	if !r.observed {
		return
	}
	r.exchange.Duration = time.Since(r.exchange.Time)
	select {
	case r.proxy.ended <- r:
	default:
		r.flush()
		r.proxy.ended <- r
	}
}

func (p *Proxy) observe() {
	for relay := range p.ended {
		p.observeOne(relay)
	}
}

func (p *Proxy) observeOne(r *relay) {
	defer r.capture.release()
	defer func() {
		if cause := recover(); cause != nil {
			p.notices.add(fmt.Sprintf("%s was not recorded: %v", r.exchange.URL.WithoutQuery(), cause))
		}
	}()
	if p.options.Observe != nil {
		p.options.Observe(r.exchange)
	}
}
