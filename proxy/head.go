package proxy

import (
	"bufio"
	"errors"
	"net/http"
	"strconv"
	"strings"
)

// readHead reads an HTTP/1 status line and headers, as leniently as browsers do.
func readHead(reader *bufio.Reader, scratch *[]byte) (*http.Response, error) {
	// Some servers end the previous body with a line end too many.
	for range len("\r\n\r\n") {
		if next, err := reader.Peek(1); err != nil {
			return nil, err
		} else if next[0] != '\r' && next[0] != '\n' {
			break
		}
		_, _ = reader.Discard(1)
	}
	const protocol = "HTTP/1."
	if start, err := reader.Peek(len(protocol)); !strings.EqualFold(string(start), protocol[:len(start)]) {
		return nil, faultf(Malformed, "the server's answer is not HTTP")
	} else if err != nil {
		return nil, err
	}
	head, err := readLines(reader, scratch)
	if err != nil {
		return nil, err
	}
	line, fields, _ := strings.Cut(head[len(protocol):], "\n")
	minor, line, _ := strings.Cut(line, " ")
	code, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	status, err := strconv.Atoi(code)
	if err != nil || status < 100 || status > 999 {
		return nil, faultf(Malformed, "the server's answer has no valid status")
	}
	response := &http.Response{StatusCode: status, ProtoMajor: 1, Header: parseFields(fields)}
	if minor != "0" {
		response.ProtoMinor = 1
	}
	return response, nil
}

// readLines reads up to and including an empty line.
func readLines(reader *bufio.Reader, scratch *[]byte) (string, error) {
	lines, lineStart := (*scratch)[:0], 0
	for {
		part, err := reader.ReadSlice('\n')
		lines = append(lines, part...)
		switch line := lines[lineStart:]; {
		case len(lines) > MaxHeader:
			return "", headerTooLarge()
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil:
			return "", err
		case len(line) == 1 || len(line) == 2 && line[0] == '\r':
			*scratch = lines
			return string(lines), nil
		default:
			lineStart = len(lines)
		}
	}
}

// parseFields splits header lines. Names and values are slices of the text; a line without a colon is dropped.
func parseFields(lines string) http.Header {
	count := strings.Count(lines, "\n")
	header, values := make(http.Header, min(count, 64)), make([]string, 0, count)
	for lines != "" {
		end := 0
		for folded := true; folded; folded = end < len(lines) && (lines[end] == ' ' || lines[end] == '\t') {
			line, _, _ := strings.Cut(lines[end:], "\n")
			end = min(end+len(line)+1, len(lines))
		}
		name, value, ok := strings.Cut(lines[:end], ":")
		if lines = lines[end:]; !ok || strings.Contains(name, "\n") {
			continue
		}
		if value = strings.Trim(value, " \t\r\n"); strings.Contains(value, "\n") {
			value = strings.Join(strings.Fields(value), " ")
		}
		name = http.CanonicalHeaderKey(strings.TrimRight(name, " \t"))
		if earlier, repeated := header[name]; repeated {
			header[name] = append(earlier, value)
		} else {
			values = append(values, value)
			header[name] = values[len(values)-1 : len(values) : len(values)]
		}
	}
	return header
}

// contentLength returns -1 for a length that is absent or no number, after which browsers read to the end.
func contentLength(values []string) (int64, error) {
	first := ""
	for _, value := range values {
		for one := range strings.SplitSeq(value, ",") {
			if one = strings.TrimSpace(one); first != "" && one != first {
				return -1, faultf(Malformed, "the answer has Content-Length headers that disagree")
			}
			first = one
		}
	}
	if first == "" {
		return -1, nil
	}
	if length, err := strconv.ParseUint(first, 10, 63); err == nil {
		return int64(length), nil
	}
	return -1, nil
}
