package certs

import "strings"

// Step is one instruction for a person. Command is empty if there is nothing to type.
type Step struct {
	Title, Text, Command string
}

// TrustSteps says how to trust the CA at certPath and how to remove it, per browser and system.
func TrustSteps(certPath string) []Step {
	path := "'" + strings.ReplaceAll(certPath, "'", `'\''`) + "'"
	powerShellPath := "'" + strings.ReplaceAll(certPath, "'", "''") + "'"
	const (
		name   = "'" + Name + "'"
		debian = "/usr/local/share/ca-certificates/" + certFile
	)
	return []Step{
		{"Firefox: trust", "Open Settings, Privacy & Security, View Certificates, Authorities. Import " + certPath +
			" and let it identify websites. To check a site on localhost, also set network.proxy.allow_hijacking_localhost to true in about:config.", ""},
		{"Firefox: remove", "In the same list, select " + name + " and choose Delete or Distrust.", ""},
		{"Chrome, Edge and Chromium on Linux: trust", "Open chrome://certificate-manager, and import " + certPath +
			" as a trusted local certificate. To check a site on localhost, start the browser with --proxy-bypass-list='<-loopback>'.", ""},
		{"Chrome, Edge and Chromium on Linux: remove", "On the same page, delete " + name + ".", ""},
		{"macOS (Safari, Chrome, Edge): trust", "Add the certificate to your login keychain.",
			"security add-trusted-cert -r trustRoot -p ssl -k ~/Library/Keychains/login.keychain-db " + path},
		{"macOS: remove", "Delete the certificate and its trust settings.", "security delete-certificate -t -c " + name},
		{"Windows (Edge, Chrome): trust", "In PowerShell, add the certificate to your own store.", "certutil -user -addstore Root " + powerShellPath},
		{"Windows: remove", "Delete it from that store.", "certutil -user -delstore Root " + name},
		{"Debian and Ubuntu programs: trust", "Add the certificate to the system's store, which browsers there do not read.",
			"sudo cp " + path + " " + debian + " && sudo update-ca-certificates"},
		{"Debian and Ubuntu programs: remove", "Delete the copy and rebuild the store.", "sudo rm " + debian + " && sudo update-ca-certificates --fresh"},
		{"Fedora and Arch: trust", "Add the certificate to the system's store.", "sudo trust anchor --store " + path},
		{"Fedora and Arch: remove", "Do this before you renew or delete the CA.", "sudo trust anchor --remove " + path},
		{"One shell only", `This changes no store. "webvet run" does it for you, and "webvet browse" needs none of these steps.`,
			"export SSL_CERT_FILE=" + path + ` && export CURL_CA_BUNDLE="$SSL_CERT_FILE" REQUESTS_CA_BUNDLE="$SSL_CERT_FILE" NODE_EXTRA_CA_CERTS="$SSL_CERT_FILE"`},
	}
}
