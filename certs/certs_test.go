package certs

import (
	"bytes"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSimultaneousFirstUsesAgree(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	hashes := make([]string, 8)
	var group sync.WaitGroup
	for i := range hashes {
		group.Go(func() { hashes[i] = must(Load(dir)).SPKIHash() })
	}
	group.Wait()
	authority := must(Load(dir))
	if distinct := slices.Compact(append(hashes, authority.SPKIHash())); len(distinct) != 1 {
		t.Errorf("got several CAs: %v", distinct)
	}
	if published := must(os.ReadFile(authority.CertPath())); !bytes.Equal(published, authority.PEM()) || bytes.Contains(published, []byte("PRIVATE")) {
		t.Errorf("the certificate file holds %s", published)
	}
	if mode := must(os.Stat(filepath.Join(dir, keyFile))).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the key has mode %v", mode)
	}
	if files := must(os.ReadDir(dir)); len(files) != 2 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestLeaves(t *testing.T) {
	authority := must(Load(t.TempDir()))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(authority.PEM())
	for _, host := range []string{"Example.com.", "localhost", "127.0.0.1", "[::1]", strings.Repeat("long.", 20) + "test"} {
		leaf := must(authority.Leaf(host))
		if _, err := leaf.Leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: roots}); err != nil {
			t.Error(err)
		}
		served := sha256.Sum256(must(x509.ParseCertificate(leaf.Certificate[1])).RawSubjectPublicKeyInfo)
		if base64.StdEncoding.EncodeToString(served[:]) != authority.SPKIHash() {
			t.Errorf("the chain for %s lacks the CA's key", host)
		}
		if must(authority.Leaf(host)) != leaf {
			t.Errorf("the leaf for %s was made twice", host)
		}
		if leaf.Leaf.NotAfter = time.Now(); must(authority.Leaf(host)) == leaf {
			t.Errorf("the leaf for %s is served past its end", host)
		}
	}
	for i := range maxLeaves {
		must(authority.Leaf(fmt.Sprint("host", i)))
	}
	if cached := authority.leaves.Len(); cached != maxLeaves {
		t.Errorf("%d leaves are cached", cached)
	}
}

func TestUnusableCAIsNamedAndRenewed(t *testing.T) {
	for words, spoil := range map[string]func(path string) error{
		"is damaged": func(path string) error { return os.Truncate(path, 100) },
		"expired on": func(path string) error { return create(path, time.Now().Add(-2*authorityLife), os.Rename) },
	} {
		dir := t.TempDir()
		old := must(Load(dir))
		if err := spoil(filepath.Join(dir, keyFile)); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), words) || !strings.Contains(err.Error(), "ca renew") {
			t.Errorf("got %v, want an error with %q", err, words)
		}
		renewed := must(Renew(dir))
		if renewed.SPKIHash() == old.SPKIHash() || !bytes.Equal(must(os.ReadFile(renewed.CertPath())), renewed.PEM()) {
			t.Error("the old CA is still in use")
		}
	}
}

func TestTrustStepsQuoteThePath(t *testing.T) {
	for _, step := range TrustSteps(`/home/o'neil $x/ca.crt`) {
		quoted := strings.Contains(step.Command, `'/home/o'\''neil $x/ca.crt'`) || strings.Contains(step.Command, `'/home/o''neil $x/ca.crt'`)
		if strings.Contains(step.Command, "neil") && !quoted {
			t.Errorf("%s: %s", step.Title, step.Command)
		}
	}
}
