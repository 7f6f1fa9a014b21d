package report

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"net/smtp"
	"net/url"
	"strings"
	"time"
)

type mailer struct {
	host, address string
	implicitTLS   bool
	login         *url.Userinfo
	from          *mail.Address
}

// newMailer takes "host:port", or an smtp or smtps URL with a login. By default the mail is from its first recipient.
func newMailer(server, from string, first *mail.Address) (*mailer, error) {
	if !strings.Contains(server, "://") {
		server = "smtp://" + server
	}
	u, err := url.Parse(server)
	if err != nil || u.Hostname() == "" || u.Scheme != "smtp" && u.Scheme != "smtps" {
		return nil, errors.New("--notify mailto: needs --smtp, such as localhost:25 or smtp://user:password@mail.example.com:587")
	}
	m := &mailer{host: u.Hostname(), implicitTLS: u.Scheme == "smtps", login: u.User, from: first}
	m.address = net.JoinHostPort(m.host, cmp.Or(u.Port(), map[string]string{"smtp": "25", "smtps": "465"}[u.Scheme]))
	if from != "" {
		if m.from, err = mail.ParseAddress(from); err != nil {
			return nil, fmt.Errorf("--smtp-from: %w", err)
		}
	}
	return m, nil
}

// send is smtp.SendMail with a time limit and implicit TLS.
func (m *mailer) send(ctx context.Context, to []*mail.Address, subject, text string) error {
	ctx, cancel := context.WithTimeout(ctx, notifyTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", m.address)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	client, err := m.greet(conn)
	if err == nil {
		err = client.Mail(m.from.Address)
	}
	var names []string
	for _, recipient := range to {
		if names = append(names, recipient.String()); err == nil {
			err = client.Rcpt(recipient.Address)
		}
	}
	if err != nil {
		return err
	}
	message, err := client.Data()
	if err != nil {
		return err
	}
	fmt.Fprintf(message, "From: %s\r\nTo: %s\r\nSubject: %s\r\nDate: %s\r\nMessage-ID: <%s@webvet.invalid>\r\nAuto-Submitted: auto-generated\r\n"+
		"MIME-Version: 1.0\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n",
		m.from, strings.Join(names, ", "), mime.QEncoding.Encode("utf-8", subject), time.Now().Format(time.RFC1123Z), rand.Text())
	body := quotedprintable.NewWriter(message)
	_, err = io.WriteString(body, text)
	return cmp.Or(err, body.Close(), message.Close(), client.Quit())
}

// greet encrypts where the server can. PlainAuth sends no password unencrypted, but to this machine.
func (m *mailer) greet(conn net.Conn) (*smtp.Client, error) {
	secure := &tls.Config{ServerName: m.host}
	// A mail server on this machine signs its own certificate, and without a login there is nothing to steal.
	if peer, ok := conn.RemoteAddr().(*net.TCPAddr); ok && peer.IP.IsLoopback() && m.login == nil {
		secure.InsecureSkipVerify = true
	}
	if m.implicitTLS {
		conn = tls.Client(conn, secure)
	}
	client, err := smtp.NewClient(conn, m.host)
	if err != nil {
		return nil, err
	}
	if offered, _ := client.Extension("STARTTLS"); offered {
		err = client.StartTLS(secure)
	}
	if password, given := m.login.Password(); given && err == nil {
		err = client.Auth(smtp.PlainAuth("", m.login.Username(), password, m.host))
	}
	return client, err
}
