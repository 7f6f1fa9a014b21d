package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"net"
	"strings"
	"time"
)

const (
	maxLeaves = 1024
	leafLife  = 30 * 24 * time.Hour
)

// Leaf returns a certificate for a host name or IP address. Its chain includes
// the CA, since Chromium matches a list of trusted keys against what is served.
func (a *Authority) Leaf(host string) (*tls.Certificate, error) {
	if err := a.checkExpiry(); err != nil {
		return nil, err
	}
	host = strings.ToLower(strings.Trim(host, "[]."))
	if leaf, ok := a.leaves.Get(host); ok && time.Until(leaf.Leaf.NotAfter) > clockSkew {
		return leaf, nil
	}
	leaf, err := a.issue(host)
	if err != nil {
		return nil, fmt.Errorf("cannot make a certificate for %q: %w", host, err)
	}
	a.leaves.Add(host, leaf)
	return leaf, nil
}

func (a *Authority) issue(host string) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	template := &x509.Certificate{
		Subject:     pkix.Name{Organization: []string{"webvet"}},
		NotBefore:   now.Add(-clockSkew),
		NotAfter:    now.Add(leafLife),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	if ip := net.ParseIP(host); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = []string{host}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, a.pair.Leaf, key.Public(), a.pair.PrivateKey)
	if err != nil {
		return nil, err
	}
	parsed, err := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der, a.pair.Leaf.Raw}, PrivateKey: key, Leaf: parsed}, err
}
