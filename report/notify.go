package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/mail"
	"net/url"
	"strings"
	"time"

	"webvet/audit/result"
	"webvet/store"
)

const notifyTimeout = 30 * time.Second

// Notifier sends the summary of a run. Its errors leave out the URLs, whose paths and passwords are secrets.
type Notifier struct {
	webhooks   []*url.URL
	recipients []*mail.Address
	mailer     *mailer
}

// NewNotifier checks its addresses: each of targets is a mailto: URL or a webhook's.
func NewNotifier(targets []string, smtp, from string) (*Notifier, error) {
	n := &Notifier{}
	for _, target := range targets {
		u, err := url.Parse(target)
		switch {
		case err == nil && u.Scheme == "mailto":
			list, _ := url.PathUnescape(u.Opaque)
			recipients, err := mail.ParseAddressList(list)
			if err != nil {
				return nil, fmt.Errorf("--notify %s: %w", target, err)
			}
			n.recipients = append(n.recipients, recipients...)
		case err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "":
			n.webhooks = append(n.webhooks, u)
		default:
			return nil, errors.New("--notify takes mailto:ADDRESS, or the http or https URL of a webhook")
		}
	}
	var err error
	if len(n.recipients) > 0 {
		n.mailer, err = newMailer(smtp, from, n.recipients[0])
	}
	return n, err
}

// Send tries every target, whatever becomes of the others.
func (n *Notifier) Send(ctx context.Context, db *store.Store, run *result.Run, options Options) error {
	if len(n.webhooks)+len(n.recipients) == 0 {
		return nil
	}
	options.Show, options.Color = Top, false
	var text strings.Builder
	if err := Write(&text, "text", db, run, options); err != nil {
		return err
	}
	subject := oneLine("webvet " + strings.Join(run.Starts[:min(len(run.Starts), 1)], "") + ": " + headline(run))
	if Incomplete(run) != "" {
		subject += " The run is incomplete."
	}
	var failures []error
	for _, hook := range n.webhooks {
		// Chat services read "text" as markup, so it holds nothing that the site wrote.
		body := encode(object{"text": subject, "run": runAsJSON(run, run.Notices), "report": text.String()})
		if err := post(ctx, hook, body); err != nil {
			failures = append(failures, fmt.Errorf("the webhook at %s was not notified: %w", hook.Host, err))
		}
	}
	if n.mailer != nil {
		if err := n.mailer.send(ctx, n.recipients, subject, text.String()); err != nil {
			failures = append(failures, fmt.Errorf("no email was sent through %s: %w", n.mailer.address, err))
		}
	}
	return errors.Join(failures...)
}

func post(ctx context.Context, hook *url.URL, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	// A redirect would turn the POST into a GET, and pass for success.
	client := http.Client{Timeout: notifyTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered %d", response.StatusCode)
	}
	return nil
}
