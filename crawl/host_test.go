package crawl

import (
	"net/http"
	"testing"
	"time"

	"webvet/proxy"
)

func TestAnotherSiteMayCostAMinute(t *testing.T) {
	for name, cost := range map[string]func(*Crawler, *host){
		"slow answers": func(c *Crawler, h *host) {
			c.noteAnswer(h, &proxy.Exchange{Status: http.StatusOK, Duration: 25 * time.Second})
		},
		"Retry-After": func(c *Crawler, h *host) {
			h.next = time.Time{}
			c.backOff(h, 25*time.Second)
		},
	} {
		c, h := &Crawler{}, &host{limit: 1, ceiling: 1}
		for round := 1; round <= 3; round++ {
			if cost(c, h); (h.gaveUp != "") != (round == 3) {
				t.Errorf("%s: after %d times 25 s, gaveUp is %q", name, round, h.gaveUp)
			}
		}
	}
}
