package foreign

import (
	"fmt"
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
)

// numbers reads the lists of numbers that SVG uses for geometry.
type numbers struct {
	text string
	at   int
}

// peek returns the next byte, or 0 at the end.
func (s *numbers) peek() byte {
	if s.done() {
		return 0
	}
	return s.text[s.at]
}

func (s *numbers) done() bool { return s.at == len(s.text) }

func (s *numbers) skip(a, b byte) bool {
	c := s.peek()
	if c == a || c == b {
		s.at++
	}
	return c == a || c == b
}

func (s *numbers) spaces() {
	for c := s.peek(); c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f'); c = s.peek() {
		s.at++
	}
}

// separator skips what may stand between two numbers, and reports whether that holds a comma.
func (s *numbers) separator() (comma bool) {
	s.spaces()
	if comma = s.skip(',', ','); comma {
		s.spaces()
	}
	return comma
}

func (s *numbers) digits() bool {
	start, at := s.at, s.at
	for at < len(s.text) && s.text[at]-'0' < 10 {
		at++
	}
	s.at = at
	return at > start
}

// number stays in place if there is none.
func (s *numbers) number() bool {
	start := s.at
	s.skip('+', '-')
	found := s.digits()
	if s.skip('.', '.') {
		found = s.digits() || found
	}
	if found && s.skip('e', 'E') {
		s.skip('+', '-')
		found = s.digits()
	}
	if !found {
		s.at = start
	}
	return found
}

func (s *numbers) atNumber() bool {
	c := s.peek()
	return c-'0' < 10 || c == '-' || c == '.' || c == '+'
}

// count returns how many numbers the text holds, or -1 if it holds anything else.
func count(text string) int {
	s, n := numbers{text: text}, 0
	for comma := false; comma || !s.done(); n++ {
		if !s.number() {
			return -1
		}
		comma = s.separator()
	}
	return n
}

// A browser draws what it can read of a list, so these two only warn.

func viewBox(value string) *microsyntax.Fault {
	if count(value) == 4 {
		return nil
	}
	return &microsyntax.Fault{Message: "Browsers ignore it. Write four numbers without units: x, y, width and height.", Warning: true}
}

func points(value string) *microsyntax.Fault {
	if count(value)%2 == 0 {
		return nil
	}
	return &microsyntax.Fault{Message: "Browsers drop the last of it. Write pairs of numbers without units.", Warning: true}
}

// pathArguments is the number of arguments of each path command, by its lower-case letter.
var pathArguments = [256]int8{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7}

// pathData judges a path by https://www.w3.org/TR/SVG2/paths.html#PathDataBNF.
func pathData(value string) *microsyntax.Fault {
	if value == "" || value == "none" {
		return nil
	}
	s := numbers{text: value}
	if s.peek()|0x20 != 'm' {
		return s.expected(`the command "M"`)
	}
	for !s.done() {
		command := s.peek() | 0x20
		arguments := pathArguments[command]
		if arguments == 0 && command != 'z' {
			return s.expected("a command")
		}
		s.at++
		s.spaces()
		for more := arguments > 0; more; {
			for i := range arguments {
				if isFlag := command == 'a' && (i == 3 || i == 4); isFlag && !s.skip('0', '1') {
					return s.expected("the flag of an arc, 0 or 1,")
				} else if !isFlag && !s.number() {
					return s.expected("a number")
				}
				more = s.separator() || s.atNumber()
			}
		}
	}
	return nil
}

func (s *numbers) expected(what string) *microsyntax.Fault {
	place := "at its end"
	if !s.done() {
		place = "before " + check.Quote(check.Clip(strings.ToValidUTF8(s.text[s.at:], ""), 20))
	}
	return &microsyntax.Fault{Message: fmt.Sprintf("The path needs %s %s. Browsers stop drawing there.", what, place)}
}
