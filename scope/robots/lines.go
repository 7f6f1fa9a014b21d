package robots

import (
	"iter"
	"math"
	"strconv"
	"strings"
	"time"
)

// MaxSize is how much of a file counts. RFC 9309 lets a crawler stop there, and Google does.
const MaxSize = 500 << 10

// Field is the kind of a line.
type Field uint8

// The fields. Unknown is any other name before a colon; Junk is a line that is no record at all.
const (
	Junk Field = iota
	Unknown
	UserAgent
	Allow
	Disallow
	CrawlDelay
	Sitemap
)

var fieldNames = [...]string{
	UserAgent: "User-agent", Allow: "Allow", Disallow: "Disallow", CrawlDelay: "Crawl-delay", Sitemap: "Sitemap",
}

// String is the field's right spelling.
func (f Field) String() string { return fieldNames[f] }

// Line is a line that is not blank, without its comment.
type Line struct {
	// Number counts from 1. Start and End are byte offsets.
	Number, Start, End int
	Field              Field
	// Name and Value are as written.
	Name, Value string
	// Sloppy marks a misspelt name or a missing colon that lenient crawlers forgive.
	Sloppy bool
}

func (l Line) String() string { return l.Name + ": " + l.Value }

// Delay reads the value of a Crawl-delay line.
func (l Line) Delay() (delay time.Duration, ok bool) {
	seconds, err := strconv.ParseFloat(l.Value, 64)
	if err != nil || seconds < 0 || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return 0, false
	}
	return time.Duration(min(seconds, math.MaxInt32) * float64(time.Second)), true
}

// Lines yields the lines of a file that end within MaxSize.
func Lines(text string) iter.Seq[Line] {
	if len(text) > MaxSize {
		text = text[:strings.LastIndexAny(text[:MaxSize+1], "\r\n")+1]
	}
	return func(yield func(Line) bool) {
		rest := strings.TrimPrefix(text, "\uFEFF")
		for number := 1; rest != ""; number++ {
			rest = strings.TrimLeft(rest, blanks)
			end := strings.IndexAny(rest, "\r\n")
			if end < 0 {
				end = len(rest)
			}
			record, _, _ := strings.Cut(rest[:end], "#")
			if record = strings.TrimRight(record, blanks); record != "" {
				line := readRecord(record)
				line.Number, line.Start = number, len(text)-len(rest)
				line.End = line.Start + len(record)
				if !yield(line) {
					return
				}
			}
			rest = strings.TrimPrefix(strings.TrimPrefix(rest[end:], "\r"), "\n")
		}
	}
}

const blanks = " \t"

func readRecord(record string) Line {
	name, value, hasColon := strings.Cut(record, ":")
	if !hasColon {
		words := strings.Fields(record)
		if len(words) != 2 || fieldOf(words[0]) == Unknown {
			return Line{Value: record}
		}
		name, value = words[0], words[1]
	}
	line := Line{Name: strings.TrimRight(name, blanks), Value: strings.TrimLeft(value, blanks)}
	line.Field = fieldOf(line.Name)
	line.Sloppy = line.Field != Unknown && (!hasColon || !strings.EqualFold(line.Name, line.Field.String()))
	return line
}

// fieldOf forgives the misspellings that Google does: their authors meant to keep crawlers out.
func fieldOf(name string) Field {
	switch strings.ToLower(name) {
	case "user-agent", "useragent", "user agent":
		return UserAgent
	case "allow":
		return Allow
	case "disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw":
		return Disallow
	case "crawl-delay", "crawldelay":
		return CrawlDelay
	case "sitemap", "site-map":
		return Sitemap
	}
	return Unknown
}
