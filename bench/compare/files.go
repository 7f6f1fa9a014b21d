package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// htmlPeers check a site's files, each in a single process, and must give a sign of every file.
func (b *bench) htmlPeers(s site) (nu, tidy *row) {
	nu = &row{tool: "Nu", once: true, run: func() (sample, error) {
		jar, err := filepath.Abs(os.Getenv("VNU_JAR"))
		if os.Getenv("VNU_JAR") == "" || err != nil {
			return sample{}, fmt.Errorf("%w: VNU_JAR is not set", errMissing)
		}
		cost, err := b.run(s.folder, 0, "java", append([]string{"-jar", jar, "--verbose", "--exit-zero-always"}, s.pages...)...)
		return cost.did(strings.Count(cost.output, ".html\n"), len(s.pages), err)
	}}
	tidy = &row{tool: "Tidy", run: func() (sample, error) {
		cost, err := b.run(s.folder, 2, "tidy", append([]string{"-language", "en", "-errors"}, s.pages...)...)
		return cost.did(strings.Count(cost.output, "Tidy found ")+strings.Count(cost.output, "No warnings or errors"), len(s.pages), err)
	}}
	return nu, tidy
}

func (b *bench) html() error {
	if len(b.sites) == 0 {
		return errNoSites
	}
	for _, s := range b.sites {
		webvet := &row{tool: "webvet", run: func() (sample, error) { return b.webvet(len(s.pages), "check", "--only", "html", s.folder) }}
		nu, tidy := b.htmlPeers(s)
		race(b.rounds, webvet, nu, tidy)
		nu.cpuAgainst(webvet, 40)
		tidy.cpuAgainst(webvet, 2)
		b.print(s.name, webvet, nu, tidy)
	}
	return nil
}

func (b *bench) startup() error {
	s := site{"one small file", b.scratch, []string{"small.html"}}
	file := filepath.Join(s.folder, s.pages[0])
	if err := os.WriteFile(file, generatedPage(0, 1, ""), 0o600); err != nil {
		return err
	}
	webvet := &row{tool: "webvet", run: func() (sample, error) { return b.webvet(1, "check", "--only", "html", file) }}
	allChecks := &row{tool: "webvet, all checks", run: func() (sample, error) { return b.webvet(1, "check", "--offline", file) }}
	nu, tidy := b.htmlPeers(s)
	race(10*b.rounds, webvet, allChecks, nu, tidy)
	webvet.atMost("%s ms", webvet.wall.Seconds()*1e3, 20)
	nu.wallAgainst(webvet, 0)
	tidy.wallAgainst(webvet, 0)
	b.print(s.name, webvet, allChecks, nu, tidy)
	return nil
}

// plantedProperty ends every style sheet: a tool that reports it has read to the end.
const plantedProperty = "planted-fault"

func (b *bench) css() error {
	roots := strings.FieldsFunc(b.sheets, func(r rune) bool { return r == ',' })
	if b.sheets == "" {
		for _, s := range b.sites {
			roots = append(roots, s.folder)
		}
	}
	folder := filepath.Join(b.scratch, "css")
	sheets, size, err := gatherSheets(roots, folder)
	if err != nil {
		return err
	}
	webvet := &row{tool: "webvet", run: func() (sample, error) {
		cost, err := b.webvet(sheets, "check", "--only", "css", "--show", "causes", folder)
		if !strings.Contains(cost.output, plantedProperty) {
			err = cmp.Or(err, errors.New("the planted fault was not reported"))
		}
		return cost, err
	}}
	csstree := &row{tool: "csstree-validator", run: func() (sample, error) {
		cost, err := b.run(b.scratch, 1, "csstree-validator", folder)
		return cost.did(strings.Count(cost.output, plantedProperty), sheets, err)
	}}
	race(b.rounds, webvet, csstree)
	webvet.atLeast("%s MB/s a core", ratio(int64(size), webvet.cpu.Microseconds()), 30)
	csstree.atLeast("%s MB/s a core", ratio(int64(size), csstree.cpu.Microseconds()), 0)
	csstree.cpuAgainst(webvet, 0)
	b.print(fmt.Sprintf("%.2f MB", ratio(size, 1e6)), webvet, csstree)
	return nil
}

// gatherSheets copies each distinct style sheet of 10 kB or more into a new folder.
func gatherSheets(roots []string, folder string) (sheets, size int, err error) {
	if err := os.Mkdir(folder, 0o700); err != nil {
		return 0, 0, err
	}
	seen := map[string]bool{}
	for _, root := range roots {
		files, err := filesIn(root, ".css")
		if err != nil {
			return 0, 0, err
		}
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join(root, file))
			if err == nil && len(text) >= 10_000 && !seen[string(text)] {
				seen[string(text)] = true
				size += len(text)
				err = os.WriteFile(filepath.Join(folder, strconv.Itoa(len(seen))+".css"), append(text, "\na{"+plantedProperty+":0}"...), 0o600)
			}
			if err != nil {
				return 0, 0, err
			}
		}
	}
	if size == 0 {
		return 0, 0, errors.New("no style sheet of 10 kB or more: name some with -css")
	}
	return len(seen), size, nil
}
