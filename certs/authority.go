// Package certs keeps the user's certificate authority and issues the
// certificates with which the proxy stands in for a site.
package certs

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	// Name is what trust stores call the CA.
	Name = "webvet local CA"

	// The key file holds the certificate too, so that the pair changes in one
	// step. The certificate file is a copy to hand out.
	keyFile  = "ca-key.pem"
	certFile = "webvet-ca.crt"

	authorityLife = 5 * 365 * 24 * time.Hour
	clockSkew     = 24 * time.Hour
	renewAdvice   = `run "webvet ca renew", then trust the new certificate`
)

// Authority is the user's CA. It is safe for concurrent use.
type Authority struct {
	dir    string
	pair   tls.Certificate
	leaves *lru.Cache[string, *tls.Certificate]
}

// DefaultDir returns the CA's folder within the user's config folder.
func DefaultDir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("no folder to keep the CA in: %w", err)
	}
	return filepath.Join(config, "webvet"), nil
}

// Load reads the CA in dir, and makes it if there is none.
func Load(dir string) (*Authority, error) {
	path := filepath.Join(dir, keyFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		// A link never replaces a file, so processes that start at once agree on one CA.
		if err := create(path, time.Now(), os.Link); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("cannot make the CA: %w", err)
		}
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the CA: %w", err)
	}
	pair, err := tls.X509KeyPair(text, text)
	if err != nil {
		return nil, fmt.Errorf("the CA in %s is damaged (%w): %s", path, err, renewAdvice)
	}
	leaves, err := lru.New[string, *tls.Certificate](maxLeaves)
	if err != nil {
		return nil, err
	}
	authority := &Authority{dir: dir, pair: pair, leaves: leaves}
	if err := authority.checkExpiry(); err != nil {
		return nil, err
	}
	if published, _ := os.ReadFile(authority.CertPath()); !bytes.Equal(published, authority.PEM()) {
		if err := install(authority.CertPath(), authority.PEM(), 0o644, os.Rename); err != nil {
			return nil, fmt.Errorf("cannot write the CA's certificate: %w", err)
		}
	}
	return authority, nil
}

// Renew replaces the CA in dir, whatever its state, by a new one.
func Renew(dir string) (*Authority, error) {
	if err := create(filepath.Join(dir, keyFile), time.Now(), os.Rename); err != nil {
		return nil, fmt.Errorf("cannot renew the CA: %w", err)
	}
	return Load(dir)
}

// CertPath returns the file that holds the CA's certificate, without its key.
func (a *Authority) CertPath() string { return filepath.Join(a.dir, certFile) }

// PEM returns the CA's certificate, without its key.
func (a *Authority) PEM() []byte { return certificatePEM(a.pair.Leaf.Raw) }

// Expiry returns the end of the CA's validity.
func (a *Authority) Expiry() time.Time { return a.pair.Leaf.NotAfter }

// SPKIHash names the CA's key as Chromium's --ignore-certificate-errors-spki-list wants it.
func (a *Authority) SPKIHash() string {
	sum := sha256.Sum256(a.pair.Leaf.RawSubjectPublicKeyInfo)
	return base64.StdEncoding.EncodeToString(sum[:])
}

func (a *Authority) checkExpiry() error {
	if time.Now().After(a.Expiry()) {
		return fmt.Errorf("the CA in %s expired on %s: %s", a.dir, a.Expiry().Format(time.DateOnly), renewAdvice)
	}
	return nil
}

func create(path string, now time.Time, move func(from, to string) error) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		// The unit tells a renewed CA from an old one that is still in a trust store.
		Subject:               pkix.Name{CommonName: Name, OrganizationalUnit: []string{rand.Text()[:8]}},
		NotBefore:             now.Add(-clockSkew),
		NotAfter:              now.Add(authorityLife),
		KeyUsage:              x509.KeyUsageCertSign,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
		IsCA:                  true,
		MaxPathLenZero:        true,
	}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	text := append(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}), certificatePEM(cert)...)
	return install(path, text, 0o600, move)
}

func certificatePEM(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}

// install writes a file beside path and moves it there, so that nobody reads half of it.
func install(path string, text []byte, mode fs.FileMode, move func(from, to string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(text)
	if err := errors.Join(err, file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		return err
	}
	return move(file.Name(), path)
}
