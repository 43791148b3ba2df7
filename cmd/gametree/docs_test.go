package main

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gametree/question/kinds"
)

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// scriptOf turns a page's examples into a test script. In an sh block, each line
// that starts with gametree must succeed. In a console block, each command must
// also print the lines under it. A block marked "file=NAME" is saved under that name.
func scriptOf(page string) string {
	var script, files strings.Builder
	fenced := regexp.MustCompile("(?ms)^```(\\w+)(?: file=(\\S+))?\n(.*?)^```")
	for i, block := range fenced.FindAllStringSubmatch(page, -1) {
		if block[2] != "" {
			fmt.Fprintf(&script, "cp block%d %s\n", i, block[2])
			fmt.Fprintf(&files, "-- block%d --\n%s", i, block[3])
		}
		for line := range strings.Lines(strings.ReplaceAll(block[3], "\\\n", "")) {
			line = strings.TrimRight(line, "\n")
			switch command := strings.TrimPrefix(line, "$ "); {
			case block[1] != "sh" && block[1] != "console", line == "", line == "…":
			case strings.HasPrefix(command, "gametree serve"), strings.HasPrefix(command, "gametree desk"): // they never end
			case strings.HasPrefix(command, "gametree "):
				fmt.Fprintf(&script, "exec %s\n", command)
			case block[1] == "console":
				fmt.Fprintf(&script, "stdout '^%s$'\n", strings.ReplaceAll(regexp.QuoteMeta(line), "'", "''"))
			}
		}
	}
	return script.String() + files.String()
}

func TestTheExamplesInTheDocsWork(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	dir, commands := t.TempDir(), 0
	for _, page := range append(pages, "../../README.md") {
		text := string(readFile(t, page))
		script := scriptOf(text)
		commands += strings.Count(script, "exec gametree")
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(page)+".txtar"), []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if commands < 30 {
		t.Errorf("only %d commands were found", commands)
	}
	runScripts(t, dir)
}

// anchorsOf returns the anchors of a page's headings, as GitHub makes them.
func anchorsOf(page []byte) (anchors []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(string(heading[1])), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):]+)\)`).FindAllSubmatch(readFile(t, page), -1) {
			target, anchor, _ := strings.Cut(string(link[1]), "#")
			path := page
			if target != "" {
				path = filepath.Join(filepath.Dir(page), target)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchorsOf(readFile(t, path)), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, path, anchor)
			}
		}
	}
}

// drawing returns the words of a PDF's pages. The bytes of the file itself depend on the Go release's compressor.
func drawing(data []byte) []string {
	var words []string
	for _, stream := range bytes.Split(data, []byte(">>\nstream\n"))[1:] {
		page, _, _ := bytes.Cut(stream, []byte("endstream"))
		if r, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			page, _ = io.ReadAll(r)
		}
		if bytes.Contains(page, []byte(")Tj")) {
			words = append(words, strings.Fields(string(page))...)
		}
	}
	return words
}

// nearly compares two words of a drawing. Processors round differently, so a place may be off by its last digit.
func nearly(a, b string) bool {
	x, err := strconv.ParseFloat(a, 64)
	y, _ := strconv.ParseFloat(b, 64)
	return a == b || err == nil && math.Abs(x-y) < 0.11
}

func TestTheSampleIsCurrent(t *testing.T) {
	const command = "generate --seed sample --count 4 --course Sample --force --out "
	dir := t.TempDir()
	job := exec.CommandContext(t.Context(), "gametree", append(strings.Fields(command), dir)...)
	if out, err := job.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, name := range []string{"exam.json", "answers.txt", "worksheet.pdf", "key.pdf"} {
		kept, fresh := readFile(t, "../../out/sample/"+name), readFile(t, filepath.Join(dir, name))
		drawnAlike := len(drawing(kept)) > 0 && slices.EqualFunc(drawing(kept), drawing(fresh), nearly)
		if !bytes.Equal(kept, fresh) && !drawnAlike {
			t.Errorf("%s is out of date. Run this, and look at the result:\n  go run ./cmd/gametree %sout/sample", name, command)
		}
	}
}

func TestTheManualListsEveryKind(t *testing.T) {
	page := string(readFile(t, "../../docs/questions.md"))
	for _, name := range kinds.Names(kinds.All()) {
		if !strings.Contains(page, "`"+name+"`") {
			t.Errorf("docs/questions.md does not list the kind %s", name)
		}
	}
}
