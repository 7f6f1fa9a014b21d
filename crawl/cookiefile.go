package crawl

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
)

// AddCookieFile adds the cookies of a Netscape cookies.txt, or the cookies and local
// storage of a Playwright storage state. No error quotes the file, which holds secrets.
func (c *Credentials) AddCookieFile(name, text string) error {
	before := len(c.Cookies) + len(c.LocalStorage)
	var err error
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		err = c.addStorageState(name, text)
	} else {
		err = c.addCookiesTxt(name, text)
	}
	switch {
	case err != nil:
		return err
	case len(c.Cookies)+len(c.LocalStorage) == before:
		return fmt.Errorf("%s holds no cookies", name)
	case slices.ContainsFunc(c.Cookies, cannotBeSent):
		return fmt.Errorf("%s holds a cookie with a line break or another control character, which no request can carry", name)
	}
	return nil
}

func cannotBeSent(cookie *http.Cookie) bool {
	return !httpguts.ValidHeaderFieldValue(cookie.Name + cookie.Value)
}

func (c *Credentials) addCookiesTxt(name, text string) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, httpOnly := strings.CutPrefix(strings.TrimSpace(line), "#HttpOnly_")
		if line == "" || line[0] == '#' {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) == 1 {
			fields = strings.Fields(line) // an editor has turned the tabs into spaces
		}
		if len(fields) < 6 {
			return fmt.Errorf("%s:%d: a cookie has 7 fields between tabs (domain, subdomains, path, secure, expiry, name, value), not %d", name, number, len(fields))
		}
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		expires, err := strconv.ParseFloat(fields[4], 64)
		if err != nil || math.IsNaN(expires) {
			return fmt.Errorf("%s:%d: the expiry, in the fifth field, must be in seconds since 1970, or 0", name, number)
		}
		cookie := &http.Cookie{
			Domain: strings.TrimPrefix(fields[0], "."), Path: fields[2], Secure: strings.EqualFold(fields[3], "true"),
			Expires: expiry(expires), Name: fields[5], Value: strings.Join(fields[6:], " "), HttpOnly: httpOnly,
		}
		if strings.EqualFold(fields[1], "true") {
			cookie.Domain = "." + cookie.Domain
		}
		c.Cookies = append(c.Cookies, cookie)
	}
	return nil
}

func (c *Credentials) addStorageState(name, text string) error {
	var state struct {
		Cookies []struct {
			Name, Value, Domain, Path string
			Expires                   float64
			HTTPOnly, Secure          bool
		}
		Origins []struct {
			Origin       string
			LocalStorage []struct{ Name, Value string }
		}
	}
	if err := json.Unmarshal([]byte(text), &state); err != nil {
		return fmt.Errorf("%s is not a Playwright storage state: %w", name, err)
	}
	for _, cookie := range state.Cookies {
		c.Cookies = append(c.Cookies, &http.Cookie{
			Name: cookie.Name, Value: cookie.Value, Domain: cookie.Domain, Path: cookie.Path,
			Expires: expiry(cookie.Expires), HttpOnly: cookie.HTTPOnly, Secure: cookie.Secure,
		})
	}
	for _, origin := range state.Origins {
		items := map[string]string{}
		for _, item := range origin.LocalStorage {
			items[item.Name] = item.Value
		}
		if c.LocalStorage == nil {
			c.LocalStorage = map[string]map[string]string{}
		}
		c.LocalStorage[origin.Origin] = items
	}
	return nil
}

// expiry is zero for a cookie that lasts for the browser's session.
func expiry(seconds float64) time.Time {
	if seconds <= 0 {
		return time.Time{}
	}
	const year9999 = 253_370_764_800
	return time.Unix(int64(min(seconds, year9999)), 0)
}

// AddCookies adds the cookies of a Cookie header's value, for every start.
func (c *Credentials) AddCookies(line string) error {
	for pair := range strings.SplitSeq(line, ";") {
		name, value, ok := strings.Cut(strings.TrimSpace(pair), "=")
		if ok && name != "" && httpguts.ValidHeaderFieldValue(pair) {
			c.Cookies = append(c.Cookies, &http.Cookie{Name: name, Value: value, Path: "/"})
		} else if ok || name != "" {
			return errors.New(`a cookie is written "name=value", on one line`)
		}
	}
	return nil
}

// AddHeader adds a header, written "Name: value".
func (c *Credentials) AddHeader(line string) error {
	name, value, ok := strings.Cut(line, ":")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	switch {
	case !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
		return errors.New(`a header is written "Name: value", on one line`)
	case strings.EqualFold(name, "Cookie"):
		return c.AddCookies(value)
	case c.Header == nil:
		c.Header = http.Header{}
	}
	c.Header.Add(name, value)
	return nil
}

// BasicAuthorization returns the Authorization header for "user:password".
func BasicAuthorization(userAndPassword string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(userAndPassword))
}
