//go:build unix

package main

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

func (b bench) startUp() {
	run("go", "build", "-o", b.path("empty"), b.file("empty.go", "package main\n\nfunc main() {}\n"))
	r := timeInTurns(101,
		b.gametree("solve", "[[3,5],[2,8,1]]"), command(b.path("empty")), command(python(), "-c", "import json, random"))
	heading("Start-up")
	line("solve: %.1f ms, %.0f MB", 1000*r[0].seconds, r[0].megabytes)
	line("an empty Go program: %.1f ms; Python with json and random: %.1f ms", 1000*r[1].seconds, 1000*r[2].seconds)
}

// python returns the interpreter itself, without any wrapper that the PATH has for it.
func python() string { return run("python3", "-c", "import sys; print(sys.executable)").printed }

// withBaselineTrees adds the flags that ask for the trees that the baselines use: 27 leaves, in 3 plies of 3.
func withBaselineTrees(args ...string) []string {
	return slices.Concat(args, strings.Fields("--kind pruned-leaves --depth 3 --branching 3 --seed 1"))
}

func (b bench) printing() {
	latex := command("pdflatex", "-interaction=batchmode", "-output-directory", b.dir, b.file("sheet.tex", tikzSheet(100)))
	r := timeInTurns(5, b.writing("sheet", withBaselineTrees("generate", "--count", "100")...), latex)
	heading("Printing 100 questions of 27 leaves")
	line("worksheet and worked key: %s; pdflatex, with no key: %s", r[0], r[1])
	line("%.0f times as fast (at least 100)", r[1].times(r[0]))
}

// tikzSheet returns a LaTeX worksheet of 27-leaf trees. It favours LaTeX: every node's place is worked out for it.
func tikzSheet(count int) string {
	var tex strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&tex, format+"\n", args...) }
	say(`\documentclass[a4paper]{article}\usepackage[margin=15mm]{geometry}`)
	say(`\usepackage{tikz}\usetikzlibrary{shapes.geometric}\tikzset{leaf/.style={draw,inner sep=1pt},`)
	say(`max/.style={draw,regular polygon,regular polygon sides=3},min/.style={max,shape border rotate=180}}`)
	say(`\begin{document}`)
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range count {
		say(`\noindent Q%d. Which leaves does alpha-beta never evaluate?\par\noindent\begin{tikzpicture}`, n+1)
		id, onLevel := 0, 1 // nodes are numbered level by level
		for depth, style := range []string{"max", "min", "max", "leaf"} {
			for i := range onLevel {
				text := ""
				if style == "leaf" {
					text = fmt.Sprintf(`\scriptsize$%d$`, rng.IntN(41)-20)
				}
				say(`\node[%s] (%d) at (%.2f,%d) {%s};`, style, id, 17*(float64(i)+0.5)/float64(onLevel), -depth, text)
				if id > 0 {
					say(`\draw (%d) -- (%d);`, (id-1)/3, id)
				}
				id++
			}
			onLevel *= 3
		}
		say(`\end{tikzpicture}\par\bigskip`)
	}
	say(`\end{document}`)
	return tex.String()
}

//go:embed plain_bank.py
var plainBank string

// script returns a job in which plain_bank.py, the Python baseline, writes count questions.
func (b bench) script(count int) job {
	return command("sh", "-c", `exec "$0" "$1" "$2" >"$3"`,
		python(), b.file("plain.py", plainBank), fmt.Sprint(count), b.path("plain"))
}

func (b bench) banks() {
	bank := func(count string) job { return b.writing("bank.jsonl", withBaselineTrees("bank", "--count", count)...) }
	script := b.script(100_000)
	written := b.writing("bank.jsonl", withBaselineTrees("bank", "--count", "1000000", "--form", "written")...)
	r := timeInTurns(3, bank("1000000"), bank("100000"), script, written)
	heading("Banks of 27-leaf pruned-leaves questions, in all three forms")
	line("1,000,000: %s (at most 150 MB); 100,000: %s; the plain script's 100,000: %s", r[0], r[1], r[2])
	line("%.1f times the script's rate", 10*r[2].times(r[0]))
	line("written questions alone: %.1f times the script's rate (at least 40)", 10*r[2].times(r[3]))
	line("ten times the count takes %.1f times as long (at most 13)", r[0].times(r[1]))
}
