package dashboard

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"webvet/audit/result"
	"webvet/certs"
	"webvet/dashboard/catalog"
)

type setupView struct {
	frame
	// Address is the proxy's, as the browser reached it.
	Address string
	// Systems hold the steps to trust the CA and to remove it.
	Systems []system
	// Start is a page to try. Seen is the latest that passed the proxy, and Decrypted the latest over HTTPS.
	Start           string
	Seen, Decrypted *pageRow
}

type system struct {
	Name  string
	Steps []certs.Step
}

func (d *Dashboard) showSetup(w http.ResponseWriter, r *request) error {
	view := setupView{frame: r.titled("Set-up", "Set up your browser"), Address: r.Host}
	proxy := r.Status.Proxy
	if proxy.Run == 0 {
		return render(w, "setup", view)
	}
	if view.Start = proxy.ReverseURL; view.Start == "" {
		authority, err := d.controller.Authority()
		if err != nil {
			return err
		}
		view.Systems = bySystem(certs.TrustSteps(authority.CertPath()))
		if len(r.Status.Starts) > 0 {
			view.Start = r.Status.Starts[0]
		}
	}
	run, err := d.db.Run(proxy.Run)
	if err != nil {
		return err
	}
	pages, err := d.shelf.Get(run.ID)
	if err != nil {
		return err
	}
	latest := func(prefix string) *pageRow {
		// Only a client's request is validated in this run: webvet's own are probes.
		passed := pages.Select(prefix, func(p *catalog.Page) bool { return p.Traits.Has(result.InScope) && p.Outcome != result.NotRequested })
		if len(passed) == 0 {
			return nil
		}
		return new(newPageRow(run, &catalog.Top(passed, 1, recency)[0].Page))
	}
	view.Seen, view.Decrypted = latest(""), latest("https:")
	return render(w, "setup", view)
}

// bySystem groups steps whose titles read "system: what to do".
func bySystem(steps []certs.Step) (systems []system) {
	for _, step := range steps {
		name, action, _ := strings.Cut(step.Title, ": ")
		if len(systems) == 0 || !strings.HasPrefix(systems[len(systems)-1].Name, name) {
			systems = append(systems, system{Name: name})
		}
		step.Title = action
		last := &systems[len(systems)-1]
		last.Steps = append(last.Steps, step)
	}
	return systems
}

func needsProxy(r *request) error {
	if proxy := r.Status.Proxy; proxy.Run == 0 || proxy.ReverseURL != "" {
		return refuse(http.StatusNotFound, "This webvet serves no forward proxy. Start one with: webvet proxy URL")
	}
	return nil
}

func (d *Dashboard) sendAuthority(w http.ResponseWriter, r *request) error {
	if err := needsProxy(r); err != nil {
		return err
	}
	authority, err := d.controller.Authority()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/x-x509-ca-cert")
	w.Header().Set("Content-Disposition", `attachment; filename="webvet-ca.crt"`)
	_, _ = w.Write(authority.PEM()) // fails only if the client has gone
	return nil
}

// pacFile falls back on a direct connection, so that browsing goes on when webvet has stopped.
const pacFile = `// Sends the hosts in webvet's scope through its proxy.
function FindProxyForURL(url, host) {
  var scope = %s;
  return scope.all || scope.hosts.indexOf(host.toLowerCase()) >= 0 ? scope.route : "DIRECT";
}
`

func (d *Dashboard) sendPAC(w http.ResponseWriter, r *request) error {
	if err := needsProxy(r); err != nil {
		return err
	}
	hosts := []string{}
	for _, host := range r.Status.Proxy.Hosts {
		hosts = append(hosts, (&url.URL{Host: host}).Hostname())
	}
	scope, err := json.Marshal(map[string]any{"all": r.Status.Proxy.AllHosts, "hosts": hosts, "route": "PROXY " + r.Host + "; DIRECT"})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/x-ns-proxy-autoconfig")
	_, _ = fmt.Fprintf(w, pacFile, scope) // fails only if the client has gone
	return nil
}
