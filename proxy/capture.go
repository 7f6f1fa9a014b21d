package proxy

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

// roomPatience is how long a client's download may be held up for want of room for its copy.
const roomPatience = 5 * time.Second

// capture is the copy of a client's body, within the budget that all of them share.
// The zero capture keeps nothing.
type capture struct {
	ctx   context.Context
	proxy *Proxy
	// body is nil once the copy is given up, and then fault says why.
	body  []byte
	fault *Fault
	held  int64
}

func (c *capture) begin(ctx context.Context, p *Proxy, length int64) {
	c.ctx, c.proxy, c.body = ctx, p, []byte{}
	if length > MaxBody {
		c.giveUp(bodyTooLarge())
	} else if length > 0 {
		c.reserve(int(length))
	}
}

func (c *capture) add(data []byte) {
	switch needed := len(c.body) + len(data); {
	case c.body == nil:
	case needed > MaxBody:
		c.giveUp(bodyTooLarge())
	case needed <= cap(c.body) || c.reserve(max(needed, grown(cap(c.body)))):
		c.body = append(c.body, data...)
	}
}

func (c *capture) reserve(size int) bool {
	budget, more := c.budgetFor(int64(size)), int64(size)
	grows := budget == c.budgetFor(c.held)
	if grows {
		more -= c.held
	}
	if !budget.TryAcquire(more) {
		ctx, cancel := context.WithTimeout(c.ctx, min(roomPatience, c.proxy.options.Timeout))
		defer cancel()
		if budget.Acquire(ctx, more) != nil {
			c.giveUp(faultf(Overloaded, "too many large responses passed at once, so this one was not kept"))
			return false
		}
	}
	if !grows {
		c.budgetFor(c.held).Release(c.held)
	}
	c.body, c.held = append(make([]byte, 0, size), c.body...), int64(size)
	return true
}

func (c *capture) budgetFor(size int64) *semaphore.Weighted {
	if size > largeBody {
		return c.proxy.largeCaptures
	}
	return c.proxy.captures
}

func (c *capture) giveUp(fault *Fault) {
	c.release()
	c.fault = fault
}

func (c *capture) release() {
	if c.held > 0 {
		c.budgetFor(c.held).Release(c.held)
	}
	c.body, c.held = nil, 0
}
