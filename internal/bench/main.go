//go:build unix

// Command bench times gametree beside what a teacher would use instead, in one
// run, and prints the ratios and peak memory. Run it from the project's root:
//
//	go run ./internal/bench [PART…]
//
// It needs python3, pdflatex with TikZ, and pdftoppm. docs/performance.md has the method.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// part is a group of measurements that can be asked for by name.
type part struct {
	name    string
	measure func(bench)
}

var parts = []part{
	{"start", bench.startUp},
	{"printing", bench.printing},
	{"banks", bench.banks},
	{"classes", bench.classes},
	{"scanning", bench.scanning},
	{"desk", bench.desk},
	{"kinds", bench.kinds},
	{"exports", bench.exports},
	{"reading", bench.reading},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) == 3 && os.Args[1] == decodeCommand {
		decodeAll(os.Args[2])
		return
	}
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	asked := os.Args[1:]
	if slices.ContainsFunc(asked, func(name string) bool { return !slices.Contains(names, name) }) {
		log.Fatal("usage: go run ./internal/bench [", strings.Join(names, "|"), "]…")
	}
	b := bench{dir: must(os.MkdirTemp("", "gametree-bench"))}
	defer func() { _ = os.RemoveAll(b.dir) }()
	run("go", "build", "-tags", "nodynamic", "-o", b.path("gametree"), "./cmd/gametree")
	fmt.Printf("%s/%s, %d cores, %s. Times are medians.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, p := range parts {
		if len(asked) == 0 || slices.Contains(asked, p.name) {
			p.measure(b)
		}
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// check panics on an error. Unlike log.Fatal, a panic lets main remove the working folder.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

// bench is a working folder with gametree built in it.
type bench struct{ dir string }

func (b bench) path(name string) string { return filepath.Join(b.dir, name) }

// file writes a file in the folder, and returns its path.
func (b bench) file(name, content string) string {
	check(os.WriteFile(b.path(name), []byte(content), 0o600))
	return b.path(name)
}

// gametree returns a job that runs the built program with args.
func (b bench) gametree(args ...string) job { return command(b.path("gametree"), args...) }

// writing returns a job that runs gametree with --out, after removing the last run's output.
func (b bench) writing(out string, args ...string) job {
	write := b.gametree(slices.Concat(args, []string{"--out", b.path(out)})...)
	return func() sample {
		check(os.RemoveAll(b.path(out)))
		return write()
	}
}

func heading(text string) { fmt.Printf("\n%s\n", text) }

func line(format string, args ...any) { fmt.Printf("  "+format+"\n", args...) }
