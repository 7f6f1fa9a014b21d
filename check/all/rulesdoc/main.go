// Rulesdoc writes the rule reference to the file that its argument names.
package main

import (
	"log"
	"os"

	"webvet/check/all"
)

func main() {
	if err := os.WriteFile(os.Args[1], []byte(all.Reference()), 0o644); err != nil {
		log.Fatal(err)
	}
}
