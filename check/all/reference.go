package all

import (
	"fmt"
	"strings"

	"webvet/check"
)

//go:generate go run ./rulesdoc ../../docs/rules.md

// Reference returns the documentation of every rule, as Markdown.
func Reference() string {
	var out strings.Builder
	out.WriteString("<!-- Made by \"go generate ./check/all\". Edit the rules, not this file. -->\n\n# Rules\n\n" +
		"`webvet rules` lists them, and `webvet rules ID` explains one. A test runs every example.\n" +
		"[Configuration](configuration.md) shows how to select and ignore rules, and to change their severity.\n\n" +
		"| Rule | Severity | Finds |\n|---|---|---|\n")
	for _, rule := range Rules() {
		fmt.Fprintf(&out, "| [`%s`](#%s) | %s | %s |\n", rule.ID, strings.ReplaceAll(rule.ID, "/", ""), rule.Standing(), markdown.Replace(rule.Title))
	}
	for _, rule := range Rules() {
		fmt.Fprintf(&out, "\n## %s\n\n%s %s ([Source](%s))\n", rule.ID, markdown.Replace(rule.Why), markdown.Replace(rule.Fix), rule.Spec)
		if len(rule.WCAG) > 0 {
			fmt.Fprintf(&out, "\nWCAG 2.2: %s, level %s.\n", strings.Join(rule.WCAG, ", "), rule.Level)
		}
		writeExample(&out, "Bad", rule.Bad)
		writeExample(&out, "Good", rule.Good)
	}
	return out.String()
}

var markdown = strings.NewReplacer("<", `\<`, "&", `\&`, "*", `\*`, "_", `\_`, "|", `\|`, "`", "\\`", `\`, `\\`)

func writeExample(out *strings.Builder, label string, example check.Example) {
	// An example of bad bytes must not make the file a binary one.
	text := strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return '␀' + r
		}
		return r
	}, example.String())
	if text != "" {
		fmt.Fprintf(out, "\n%s:\n\n```\n%s\n```\n", label, text)
	}
}
