// Command html compares the CPU time that webvet, Tidy and the Nu Html Checker take on folders of pages.
//
//	VNU_JAR=vnu.jar go run ./bench/html ./webvet FOLDER...
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

func main() {
	log.SetFlags(0)
	jar := os.Getenv("VNU_JAR")
	if len(os.Args) < 3 || jar == "" {
		log.Fatal("usage: VNU_JAR=vnu.jar go run ./bench/html WEBVET FOLDER...")
	}
	fmt.Println("| Site | Pages | webvet | Tidy | Nu | Share of Tidy | Share of Nu |\n|---|---|---|---|---|---|---|")
	for _, folder := range os.Args[2:] {
		if err := compare(os.Args[1], jar, folder); err != nil {
			log.Fatal(err)
		}
	}
}

func compare(webvet, jar, folder string) error {
	pages, err := pagesIn(folder)
	if err != nil {
		return err
	}
	// The highest status of each is the one that it gives for faults in a page.
	ours, webvetErr := medianCPU(5, 1, webvet, "check", "--only", "html", folder)
	tidy, tidyErr := medianCPU(5, 2, "tidy", append([]string{"-quiet", "-errors"}, pages...)...)
	nu, nuErr := medianCPU(1, 0, "java", "-Xss16m", "-jar", jar, "--errors-only", "--skip-non-html", "--no-langdetect", "--exit-zero-always", folder)
	if err := errors.Join(webvetErr, tidyErr, nuErr); err != nil {
		return err
	}
	fmt.Printf("| %s | %d | %.2f s | %.2f s | %.1f s | 1/%.1f | 1/%.0f |\n",
		filepath.Base(folder), len(pages), ours, tidy, nu, tidy/ours, nu/ours)
	return nil
}

func pagesIn(folder string) (pages []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".html" {
			pages = append(pages, filepath.Join(folder, name))
		}
		return err
	})
	return pages, err
}

// medianCPU runs a command several times, and returns the median of its user and system time in seconds.
func medianCPU(runs, highestStatus int, name string, args ...string) (float64, error) {
	var times []time.Duration
	for range runs {
		command := exec.Command(name, args...)
		err := command.Run()
		state := command.ProcessState
		if state == nil || !state.Exited() || state.ExitCode() > highestStatus {
			return 0, fmt.Errorf("%s: %w", name, err)
		}
		times = append(times, state.UserTime()+state.SystemTime())
	}
	slices.Sort(times)
	return times[runs/2].Seconds(), nil
}
