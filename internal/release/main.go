// Command release makes the generated files that a full build needs. "engine" compiles the practice page's WebAssembly
// for a build to embed, and "notices" prints NOTICES.txt.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"strings"

	"gametree/internal/ui/site"
)

func main() {
	log.SetFlags(0)
	err := errors.New("usage: go run ./internal/release engine|notices")
	switch strings.Join(os.Args[1:], " ") {
	case "engine":
		err = site.Generate(context.Background(), ".")
	case "notices":
		err = writeNotices(os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}
