package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"webvet/audit/result"
	"webvet/check"
)

var (
	githubLevels = [...]string{check.Info: "notice", check.Warning: "warning", check.Error: "error"}
	// The runner also obeys "##[" anywhere in a line.
	githubText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "## [")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C", "##[", "## [")
)

// github writes workflow commands, which GitHub Actions shows as annotations.
func (r *report) github() error {
	nameOf, fileOf := perPage(pageName), perPage(func(page *result.Page) string {
		path, _ := localPath(page.URL)
		return githubProperty.Replace(oneLine(filepath.ToSlash(path)))
	})
	err := r.eachFinding(r.fresh, func(f finding) error {
		properties, message := "title="+githubProperty.Replace(f.Rule), oneLine(f.message())
		if file := fileOf(f.page); file != "" {
			properties = fmt.Sprintf("file=%s,line=%d,col=%d,%s", file, max(f.Line, 1), max(f.Column, 1), properties)
		} else {
			message += "\n" + placeName(nameOf(f.page), f.Occurrence)
		}
		r.print("::", githubLevels[f.Severity], " ", properties, "::", githubText.Replace(message), "\n")
		return nil
	})
	if err != nil {
		return err
	}
	summary, err := r.summary()
	level := check.Info
	if summary.Incomplete != "" {
		level = check.Error
	}
	r.print("::", githubLevels[level], " title=webvet::", githubText.Replace(strings.Join(summary.lines(), "\n")), "\n")
	return err
}
