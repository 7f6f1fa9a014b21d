package main

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"webvet/certs"
)

const nginxConfig = `daemon off; pid nginx.pid; error_log stderr crit; worker_processes auto; worker_rlimit_nofile 8192; %s
events { worker_connections 4096; }
http {
  types {
    text/html html htm; text/css css; text/javascript js; text/plain txt; application/json json; application/xml xml;
    image/svg+xml svg; image/png png; image/gif gif; image/jpeg jpg jpeg; image/x-icon ico; application/pdf pdf;
  }
  default_type application/octet-stream;
  sendfile on; tcp_nopush on; keepalive_requests 1000000;
  log_format served '$request_method $status $uri'; access_log access.log served;
  client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
  server { listen %s; root %q; }
}`

// nginx serves one site. Its log shows what a tool really fetched.
type nginx struct {
	*process
	origin string
	// authority is the file of the certificate to trust, for HTTPS.
	authority string
}

func (b *bench) startNginx(s site, scheme string) (*nginx, error) {
	folder, folderErr := os.MkdirTemp(b.scratch, "nginx")
	address, err := freeAddress()
	if err = errors.Join(err, folderErr); err != nil {
		return nil, err
	}
	n := &nginx{origin: scheme + "://" + address}
	user, listen := "", address
	if os.Geteuid() == 0 {
		user = "user root;" // workers would otherwise be unable to read root's files
	}
	if scheme == "https" {
		listen += " ssl; ssl_protocols TLSv1.2 TLSv1.3; ssl_certificate leaf.pem; ssl_certificate_key leaf.pem"
		if n.authority, err = writeLeaf(folder); err != nil {
			return nil, err
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "nginx.conf"), fmt.Appendf(nil, nginxConfig, user, listen, s.folder), 0o600); err != nil {
		return nil, err
	}
	n.process, err = b.startServer(address, folder, "nginx", "-p", folder, "-c", "nginx.conf")
	return n, err
}

// writeLeaf writes leaf.pem, a certificate and key for loopback, and returns the file of its authority.
func writeLeaf(folder string) (string, error) {
	authority, err := certs.Load(folder)
	if err != nil {
		return "", err
	}
	leaf, err := authority.Leaf("127.0.0.1")
	if err != nil {
		return "", err
	}
	key, err := x509.MarshalPKCS8PrivateKey(leaf.PrivateKey)
	if err != nil {
		return "", err
	}
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: leaf.Certificate[0]}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	return authority.CertPath(), os.WriteFile(filepath.Join(folder, "leaf.pem"), text, 0o600)
}

// takePages returns the URLs of the pages that were served since the last call.
func (n *nginx) takePages() ([]string, error) {
	file := filepath.Join(n.Dir, "access.log")
	log, err := os.ReadFile(file)
	pages := map[string]bool{}
	for line := range strings.SplitSeq(string(log), "\n") {
		if page, ok := strings.CutPrefix(line, "GET 200 /"); ok && strings.HasSuffix(page, ".html") {
			pages[pageURL(n.origin, page)] = true
		}
	}
	return slices.Sorted(maps.Keys(pages)), errors.Join(err, os.Truncate(file, 0))
}
