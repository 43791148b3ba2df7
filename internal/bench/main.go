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
	{"exports", bench.exports},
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
	run("go", "build", "-tags", "nodynamic", "-o", b.at("gametree"), "./cmd/gametree")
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

// check panics, so that the working folder is still removed.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

// bench is a working folder with gametree built in it.
type bench struct{ dir string }

func (b bench) at(name string) string { return filepath.Join(b.dir, name) }

// file writes a file in the folder, and returns its path.
func (b bench) file(name, content string) string {
	check(os.WriteFile(b.at(name), []byte(content), 0o600))
	return b.at(name)
}

// gametree returns a run of the program.
func (b bench) gametree(args ...string) job { return command(b.at("gametree"), args...) }

// making returns a run of the program whose output goes to a fresh place.
func (b bench) making(out string, args ...string) job {
	write := b.gametree(slices.Concat(args, []string{"--out", b.at(out)})...)
	return func() sample {
		check(os.RemoveAll(b.at(out)))
		return write()
	}
}

func heading(text string) { fmt.Printf("\n%s\n", text) }

func line(format string, args ...any) { fmt.Printf("  "+format+"\n", args...) }
