package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"webvet/check"
	"webvet/scope"
)

// Settings is a repeatable flag that remembers where each value was given.
type Settings struct {
	Flag string
	List *[]scope.Setting
}

func (s *Settings) add(text, source string) {
	*s.List = append(*s.List, scope.Setting{Text: text, Source: source})
}

// Set adds a value from the command line.
func (s *Settings) Set(text string) error {
	s.add(text, "--"+s.Flag)
	return nil
}

// Append is Set.
func (s *Settings) Append(text string) error { return s.Set(text) }

// Replace sets all the values, as if from the command line.
func (s *Settings) Replace(texts []string) error {
	*s.List = nil
	for _, text := range texts {
		s.add(text, "--"+s.Flag)
	}
	return nil
}

// GetSlice returns the values.
func (s *Settings) GetSlice() (texts []string) {
	for _, setting := range *s.List {
		texts = append(texts, setting.Text)
	}
	return texts
}

// Type names the value in help.
func (*Settings) Type() string   { return "strings" }
func (*Settings) String() string { return "" }

// Choice is a flag that takes one of some words, in any case.
type Choice struct {
	Value *string
	Words []string
}

// Set stores the word as Words spells it.
func (c Choice) Set(text string) error {
	for _, word := range c.Words {
		if strings.EqualFold(word, strings.TrimSpace(text)) {
			*c.Value = word
			return nil
		}
	}
	return fmt.Errorf("%q is not one of %s.%s", text, strings.Join(c.Words, ", "), check.DidYouMean(text, slices.Values(c.Words)))
}

// Type names the value in help.
func (c Choice) Type() string   { return "word" }
func (c Choice) String() string { return *c.Value }

// Count is a flag that takes a whole number from 0.
type Count int

// Set reads the number.
func (c *Count) Set(text string) error {
	n, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
	if err != nil || n < 0 {
		return errors.New("it must be a whole number, 0 or more")
	}
	*c = Count(n)
	return nil
}

// Type names the value in help.
func (*Count) Type() string     { return "int" }
func (c *Count) String() string { return strconv.Itoa(int(*c)) }

// Seconds is a flag that takes a number of seconds or a duration.
type Seconds time.Duration

// Set reads "1.5" or "1500ms".
func (s *Seconds) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return errors.New(`it must be a number of seconds such as 0.5, or a duration such as 250ms`)
	}
	*s = Seconds(duration)
	return nil
}

// Type names the value in help.
func (*Seconds) Type() string { return "duration" }
func (s *Seconds) String() string {
	if *s == 0 {
		return "0"
	}
	return time.Duration(*s).String()
}
