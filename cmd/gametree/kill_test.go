//go:build linux

package main

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

var kills = flag.Int("kills", 12, "how many commands TestAKillLeavesTheBookWhole kills")

// markedClass is a book of eight students who each scored 0.
func markedClass(t *testing.T) workshop {
	w := workshop{t, t.TempDir()}
	w.run("gametree generate --count 2 --kind root-value --form nat --difficulty easy --seed 1 --out exam; " +
		"(echo Roll No,Q1,Q2; seq -f %g,-,- 8) > a.csv; gametree grade exam --class a.csv --out results")
	return w
}

type listed struct {
	Rulings  []struct{ Number int }
	Students []struct {
		ID    string
		Score json.Number
	}
}

func decoded[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %.200q", err, data)
	}
	return value
}

// inOrder runs the next command, and checks that every file is then the one that the book comes to.
func (w workshop) inOrder() listed {
	w.Helper()
	book := decoded[listed](w.T, []byte(w.run("gametree marks list results --json")))
	files, partial := w.files()
	at := func(name string) string { return files[filepath.Join(w.dir, "results", name)] }
	ledger := decoded[struct{ Files map[string]string }](w.T, []byte(at(".gametree-results")))
	for name, hash := range ledger.Files {
		if fmt.Sprintf("%x", sha256.Sum256([]byte(at(name)))) != hash {
			w.Fatalf("%s is missing or stale", name)
		}
	}
	for _, s := range book.Students {
		line := fmt.Sprintf("\n%s,,graded,%s,", s.ID, s.Score)
		if partial || !strings.Contains(at("grades.csv"), line) || at("feedback/"+s.ID+".pdf") == "" {
			w.Fatalf("left over: %v; no %q in\n%s", partial, line, at("grades.csv"))
		}
	}
	return book
}

func TestAKillLeavesTheBookWhole(t *testing.T) {
	t.Parallel()
	w, rng := markedClass(t), rand.New(rand.NewPCG(1, 2))
	results := filepath.Join(w.dir, "results")
	size := func() int { // it grows with each of the commands below
		book := decoded[struct{ Entries, Rulings []struct{} }](t, readFile(t, filepath.Join(results, "book.json")))
		return len(book.Entries) + len(book.Rulings)
	}
	counts := map[string]int{}
	for turn := 0; counts["killed"] < *kills; turn++ {
		line := fmt.Sprintf("marks adjust results --student %d --by 1", 1+turn%8)
		if turn%2 == 1 { // the other scheme redraws everything
			w.run(fmt.Sprintf("printf 'Roll No,Q1,Q2\\n%d,%d,-' > b.csv", 1+turn%8, 100+turn%800))
			line = "grade exam --class b.csv --out results --scheme " + [...]string{"gate", "partial"}[turn/2%2]
		}
		before, job := size(), w.command("exec gametree "+line)
		if err := job.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- job.Wait() }()
		// A third of the kills fall anywhere, a third while files are staged, and a third while they are moved.
		stage := turn % 3
		for i, name := range []string{".gametree-partial", ".gametree-partial/old"}[:stage] {
			awaited := filepath.Join(results, name)
			for _, err := os.Stat(awaited); err != nil && len(ended) == 0; _, err = os.Stat(awaited) {
				time.Sleep([...]time.Duration{2 * time.Millisecond, 200 * time.Microsecond}[i])
			}
		}
		within := [...]time.Duration{80 * time.Millisecond, 20 * time.Millisecond, 300 * time.Microsecond}[stage]
		time.Sleep(time.Duration(rng.Int64N(int64(within))))
		_ = job.Process.Kill()
		if <-ended == nil {
			continue
		}
		if job.ProcessState.Exited() {
			t.Fatalf("%s failed by itself", line)
		}
		after := size()
		if _, err := os.Stat(filepath.Join(results, ".gametree-partial/old")); err == nil {
			counts["while moving files"]++
		}
		w.inOrder()
		if size() != after || after != before && after != before+1 {
			t.Fatalf("%s: the book had %d items, then %d, then %d", line, before, after, size())
		}
		counts["killed"]++
		counts[[...]string{"old", "new"}[after-before]]++
	}
	t.Log(counts)
}

func TestCommandsOnOneBookLoseNothing(t *testing.T) {
	t.Parallel()
	w := markedClass(t)
	var jobs sync.WaitGroup
	for n := 9; n <= 12; n++ {
		for _, line := range []string{
			"gametree marks adjust results --student 1 --by 1",
			fmt.Sprintf("printf 'Roll No,Q1,Q2\\n%d,-,-' > %[1]d.csv; gametree grade exam --class %[1]d.csv --out results", n),
		} {
			jobs.Go(func() {
				if out, err := w.command(line).CombinedOutput(); err != nil {
					t.Errorf("%s: %v\n%s", line, err, out)
				}
			})
		}
	}
	jobs.Wait()
	if book := w.inOrder(); len(book.Rulings) != 4 || len(book.Students) != 12 || book.Students[0].Score != "4" {
		t.Errorf("%+v", book)
	}
}
