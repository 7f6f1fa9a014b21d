package certs

import (
	"os"
	"slices"
)

// systemBundles are where Linux, the BSDs and macOS keep their trusted certificates.
var systemBundles = []string{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}

// WriteBundle writes the CA's certificate, those in more files and the system's into one PEM file,
// so that a client that trusts it can still reach the hosts that are not intercepted.
func WriteBundle(path string, authority *Authority, more []string) error {
	var system []byte
	for _, name := range append([]string{os.Getenv("SSL_CERT_FILE")}, systemBundles...) {
		if system, _ = os.ReadFile(name); len(system) > 0 {
			break
		}
	}
	bundle := slices.Concat(authority.PEM(), system)
	if extra := os.Getenv("NODE_EXTRA_CA_CERTS"); extra != "" {
		pem, _ := os.ReadFile(extra) // Node passes over a missing file too
		bundle = slices.Concat(bundle, []byte("\n"), pem)
	}
	for _, name := range more {
		pem, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		bundle = slices.Concat(bundle, []byte("\n"), pem)
	}
	return os.WriteFile(path, bundle, 0o600)
}
