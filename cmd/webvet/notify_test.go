package main

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/mail"
	"net/textproto"
	"strings"
	"testing"
)

// mailServer takes one session, and then sends all that the client said and the message. With a certificate it offers STARTTLS.
func (u user) mailServer(secure *tls.Config) (address string, session <-chan [2]string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { listener.Close() })
	ended := make(chan [2]string, 1)
	go func() {
		var commands, message string
		defer func() { ended <- [2]string{commands, message} }()
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		for text, reply := textproto.NewConn(conn), "220 ready"; text.PrintfLine("%s", reply) == nil; {
			line, err := text.ReadLine()
			if err != nil {
				return
			}
			commands += line + "\n"
			switch verb, _, _ := strings.Cut(line, " "); {
			case verb == "EHLO" && secure != nil:
				reply = "250-hello\r\n250 STARTTLS"
			case verb == "STARTTLS":
				_ = text.PrintfLine("220 go on")
				text, secure = textproto.NewConn(tls.Server(conn, secure)), nil
				_, _ = text.ReadLine() // EHLO again
				reply = "250 hello"
			case verb == "AUTH":
				reply = "235 welcome"
			case verb == "DATA":
				_ = text.PrintfLine("354 go on")
				data, _ := text.ReadDotBytes()
				message, reply = string(data), "250 taken"
			case verb == "QUIT":
				reply = "221 bye"
			case strings.Contains(line, "nobody@"):
				reply = "550 no such user"
			default:
				reply = "250 fine"
			}
		}
	}()
	return listener.Addr().String(), ended
}

func TestTheSummaryIsMailedAndPosted(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": twice + `<p dir="` + "\r\n.\r\nBcc: é@example.com" + `">`})
	posted := make(chan map[string]any, 1)
	hook := u.serve(routes{"/hook": func(_ http.ResponseWriter, r *http.Request) {
		var body map[string]any
		_ = json.NewDecoder(r.Body).Decode(&body)
		posted <- body
	}})
	server, session := u.mailServer(nil)
	out, _ := u.printed(1, "crawl", "--only", "html", site.URL, "--notify", "mailto:a@example.com,b@example.com", "--notify", hook.URL+"/hook",
		"--smtp", "smtp://me:p%40ss@"+server, "--smtp-from", "CI <ci@example.com>")

	said := <-session
	u.wantIn(said[0], "AUTH PLAIN "+base64.StdEncoding.EncodeToString([]byte("\x00me\x00p@ss")),
		"MAIL FROM:<ci@example.com>", "RCPT TO:<a@example.com>", "RCPT TO:<b@example.com>")
	message, err := mail.ReadMessage(strings.NewReader(said[1]))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(quotedprintable.NewReader(message.Body))
	u.want("the mail", []string{string(text)}, out)
	body := <-posted
	u.wantIn(message.Header.Get("Subject"), site.URL, "2 errors")
	u.want("the webhook", []string{body["text"].(string), body["report"].(string)}, message.Header.Get("Subject"), out)
}

func TestAFailedNotificationIsNamedAndCostsNoOther(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": "", "/s3cr3t": answer(302, "Location", "/"), "/hook": ""})
	server, _ := u.mailServer(nil)
	out, said := u.printed(2, "crawl", "--only", "html", site.URL, "--smtp", server,
		"--notify", site.URL+"/s3cr3t", "--notify", "mailto:nobody@example.com", "--notify", site.URL+"/hook")
	u.wantIn(out+said+strings.Join(site.log(), "\n"), "No issues", "it answered 302", "no such user", "POST /hook")
	if strings.Contains(said, "s3cr3t") {
		t.Errorf("the webhook's path is in %q", said)
	}

	for _, target := range []string{"a@example.com", "mailto:a@example.com", "mailto:a@example.com%0D%0ABcc:b@example.com"} {
		_, said = u.printed(2, "crawl", site.URL, "--notify", target)
		u.wantIn(said, "--notify")
	}
	u.want("requests after a mistake", site.log())
}

func TestALocalMailServerMaySignItsOwnCertificateButGetsNoPassword(t *testing.T) {
	u := newUser(t)
	site, selfSigned := u.serve(routes{"/": ""}), u.unstarted(routes{})
	selfSigned.StartTLS()
	server, session := u.mailServer(selfSigned.TLS)
	u.printed(0, "crawl", "--only", "html", site.URL, "--notify", "mailto:a@example.com", "--smtp", server)
	said := <-session
	u.wantIn(said[0]+said[1], "STARTTLS\nMAIL FROM", "No issues")

	server, session = u.mailServer(selfSigned.TLS)
	_, refusal := u.printed(2, "crawl", "--only", "html", site.URL, "--notify", "mailto:a@example.com", "--smtp", "smtp://me:pw@"+server)
	if u.wantIn(refusal, "certificate"); strings.Contains((<-session)[0], "AUTH") {
		t.Error("the password was sent")
	}
}
