//go:build unix

// Command bench times gametree beside what a teacher would use instead, in one
// run, and prints the ratios and peak memory. Run it from the project's root:
//
//	go run ./internal/bench BASELINE
//
// BASELINE is a folder with tikz_sheet.py and plain_bank.py; docs/performance.md says what they do.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./internal/bench BASELINE")
	}
	b := bench{baseline: must(filepath.Abs(os.Args[1])), dir: must(os.MkdirTemp("", "gametree-bench"))}
	defer func() { _ = os.RemoveAll(b.dir) }()
	b.binary = filepath.Join(b.dir, "gametree")
	run("go", "build", "-o", b.binary, "./cmd/gametree")
	fmt.Printf("%s/%s, %d cores, %s. Times are medians.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	b.startUp()
	latex := b.printing()
	b.banks()
	b.classes(latex)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// sample is one run of a command.
type sample struct {
	seconds   float64
	megabytes float64
	printed   string
}

func (s sample) String() string { return fmt.Sprintf("%.3g s, %.0f MB", s.seconds, s.megabytes) }

func run(name string, args ...string) sample {
	command := exec.CommandContext(context.Background(), name, args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	start := time.Now()
	out, err := command.CombinedOutput()
	if err != nil {
		log.Fatalf("%s: %v\n%s", command, err, out)
	}
	s := sample{seconds: time.Since(start).Seconds(), printed: strings.TrimSpace(string(out))}
	if usage, ok := command.ProcessState.SysUsage().(*syscall.Rusage); ok {
		if s.megabytes = float64(usage.Maxrss) / 1024; runtime.GOOS == "darwin" { // which counts bytes
			s.megabytes /= 1024
		}
	}
	return s
}

// race runs the jobs in turn, several times over, so that they share any slow spell of the machine.
// For each it returns the median time and the highest peak of memory.
func race(rounds int, jobs ...func() sample) []sample {
	times, results := make([][]float64, len(jobs)), make([]sample, len(jobs))
	for range rounds {
		for i, job := range jobs {
			s := job()
			times[i], results[i].megabytes = append(times[i], s.seconds), max(results[i].megabytes, s.megabytes)
		}
	}
	for i := range results {
		results[i].seconds = slices.Sorted(slices.Values(times[i]))[rounds/2]
	}
	return results
}

type bench struct{ baseline, dir, binary string }

func (b bench) at(name string) string { return filepath.Join(b.dir, name) }

// job returns a run of gametree whose output, if it has any, goes to a fresh place.
func (b bench) job(out string, args ...string) func() sample {
	return func() sample {
		if out == "" {
			return run(b.binary, args...)
		}
		check(os.RemoveAll(b.at(out)))
		return run(b.binary, append(args, "--out", b.at(out))...)
	}
}

func (b bench) startUp() {
	check(os.WriteFile(b.at("empty.go"), []byte("package main\n\nfunc main() {}\n"), 0o600))
	run("go", "build", "-o", b.at("empty"), b.at("empty.go"))
	python := run("python3", "-c", "import sys; print(sys.executable)").printed
	r := race(101, b.job("", "solve", "[[3,5],[2,8,1]]"), func() sample { return run(b.at("empty")) }, func() sample { return run(python, "-c", "import json, random") })
	fmt.Printf("\nStart-up\n  solve: %.1f ms, %.0f MB; an empty Go program: %.1f ms; Python with the baseline's imports: %.1f ms, or %.1f times as long\n",
		1000*r[0].seconds, r[0].megabytes, 1000*r[1].seconds, 1000*r[2].seconds, r[2].seconds/r[0].seconds)
}

var sameTrees = []string{"--kind", "pruned-leaves", "--depth", "3", "--branching", "3", "--seed", "1"}

// printing returns LaTeX's time for one question.
func (b bench) printing() float64 {
	r := race(3, b.job("sheet", append([]string{"generate", "--count", "100"}, sameTrees...)...), func() sample {
		s := run("python3", filepath.Join(b.baseline, "tikz_sheet.py"), "100")
		s.seconds = must(strconv.ParseFloat(s.printed, 64)) // pdflatex's own time
		return s
	})
	fmt.Printf("\nPrinting 100 questions of 27 leaves\n  worksheet and worked key: %s; pdflatex, with no key: %s\n  %.0f times as fast (floor 50, aim 100)\n",
		r[0], r[1], r[1].seconds/r[0].seconds)
	return r[1].seconds / 100
}

func (b bench) banks() {
	bank := func(count string) func() sample {
		return b.job("bank.jsonl", append([]string{"bank", "--count", count}, sameTrees...)...)
	}
	r := race(3, bank("1000000"), bank("100000"), func() sample {
		return run("sh", "-c", `exec python3 "$0" 100000 > "$1"`, filepath.Join(b.baseline, "plain_bank.py"), b.at("plain.jsonl"))
	})
	fmt.Printf("\nBanks of 27-leaf pruned-leaves questions, in all three forms\n  1,000,000: %s (limit 150 MB); 100,000: %s; the plain script's 100,000: %s\n"+
		"  %.1f times the script's rate (floor 10, aim 20); ten times the count takes %.1f times as long (limit 13)\n",
		r[0], r[1], r[2], 10*r[2].seconds/r[0].seconds, r[0].seconds/r[1].seconds)
}

func (b bench) classes(latex float64) {
	var jobs []func() sample
	for _, students := range []int{300, 3000} {
		name, roster := fmt.Sprint("class", students), "Roll No,Name\n"
		for i := range students {
			roster += fmt.Sprintf("%05d,Student %[1]d\n", i+1)
		}
		check(os.WriteFile(b.at(name+".csv"), []byte(roster), 0o600))
		generate := b.job(name, "generate", "--roster", b.at(name+".csv"), "--seed", "1")
		generate()
		answer(b.at(name+"/exam.json"), b.at(name+"-answers.csv"))
		jobs = append(jobs, generate, b.job(name+"-results", "grade", b.at(name), "--class", b.at(name+"-answers.csv")))
	}
	r := race(3, jobs...)
	fmt.Printf("\nClasses, with 10 questions each\n  300 generated: %s, %.0f times as fast as pdflatex for each question (floor 50)\n"+
		"  300 graded, with all PDFs: %s, %.1f times as long as generating (limit 5)\n"+
		"  3,000 generated: %s, %.1f times as long as 300; graded: %s, %.1f times (limits 12 times and 500 MB)\n",
		r[0], latex*3000/r[0].seconds, r[1], r[1].seconds/r[0].seconds, r[2], r[2].seconds/r[0].seconds, r[3], r[3].seconds/r[1].seconds)
}

// answer writes a class's responses. Each answer is the key or, two times in five, the key of the student before.
func answer(exam, responses string) {
	in, out := must(os.Open(exam)), []byte("Roll No,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8,Q9,Q10")
	student, key := regexp.MustCompile(`"student": \{"id":"(\d+)"`), regexp.MustCompile(`"key":("[^"]*")`)
	rng := rand.New(rand.NewPCG(1, 1))
	var keys []string
	for lines := bufio.NewScanner(in); lines.Scan(); {
		if m := student.FindStringSubmatch(lines.Text()); m != nil {
			out = append(out, "\n"+m[1]...)
		} else if m := key.FindStringSubmatch(lines.Text()); m != nil {
			if keys = append(keys, m[1]); len(keys) > 10 && rng.IntN(5) < 2 {
				m[1] = keys[len(keys)-11]
			}
			out = append(out, ","+m[1]...)
		}
	}
	check(in.Close())
	check(os.WriteFile(responses, out, 0o600))
}
