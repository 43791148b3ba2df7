//go:build linux

package main

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// workshop is a folder in which to run gametree.
type workshop struct {
	*testing.T
	dir string
}

func (w workshop) command(line string) *exec.Cmd {
	command := exec.CommandContext(w.Context(), "sh", "-c", line)
	command.Dir, command.Env = w.dir, append(os.Environ(), "GAMETREE_HISTORY=history.db")
	return command
}

func (w workshop) run(line string) string {
	w.Helper()
	out, err := w.command(line).CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

// files returns the folder's files, and whether anything half-written lies beside them.
func (w workshop) files() (files map[string]string, partial bool) {
	files = map[string]string{}
	_ = filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if strings.Contains(path, ".gametree-partial") {
			partial = true
		} else if err == nil && !entry.IsDir() {
			files[path] = string(readFile(w.T, path))
		}
		return nil
	})
	return files, partial
}

func TestEarlierFilesSurviveAnyEnd(t *testing.T) {
	const class = "(echo Roll No; seq 2000) > roster.csv; gametree generate --roster roster.csv --count 1 --out exam; " +
		"(echo Roll No,Q1; echo 1,A) > one.csv; (echo Roll No,Q1; seq -f %g,A 2000) > all.csv; " +
		"gametree grade exam --class one.csv --out results"
	for name, c := range map[string]struct{ before, job string }{
		"generate": {"gametree generate --out exam", "generate --variants 2000 --count 3 --out exam --force"},
		"new exam": {"true", "generate --variants 2000 --count 3 --out exam"},
		"bank":     {"gametree bank --count 5 --out bank.jsonl", "bank --count 5000000 --out bank.jsonl --force"},
		"class":    {class, "grade exam --class all.csv --out results"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := workshop{t, t.TempDir()}
			w.run(c.before)
			before, _ := w.files()
			// A limit on the size of a file fails a write just as a full disk does.
			for _, end := range []struct {
				limit  string
				signal syscall.Signal
				says   string
			}{{"40", 0, "cannot write"}, {"unlimited", syscall.SIGINT, "interrupted"}, {"unlimited", syscall.SIGKILL, ""}} {
				var said bytes.Buffer
				job := w.command("ulimit -f " + end.limit + "; exec gametree " + c.job)
				job.Stderr = &said
				if err := job.Start(); err != nil {
					t.Fatal(err)
				}
				for partial := end.signal == 0; !partial; time.Sleep(time.Millisecond) {
					_, partial = w.files()
				}
				_, _ = job.Process.Signal(end.signal), job.Wait()
				after, partial := w.files()
				cleared := !partial && job.ProcessState.ExitCode() == 1 && strings.Contains(said.String(), end.says)
				if !maps.Equal(before, after) || end.signal != syscall.SIGKILL && !cleared {
					t.Errorf("%v: %s, left over: %v, and it said %q", end.signal, job.ProcessState, partial, &said)
				}
			}
		})
	}
}

func TestAClosedPipeIsAPlainFailure(t *testing.T) {
	w := workshop{t, t.TempDir()}
	for _, job := range []string{"gametree bank --count 5000000 --out -", "yes skip | gametree practice"} {
		said := w.run("{ " + job + "; echo exit $? >&2; } | head -c 1 >/dev/null")
		if !strings.Contains(said, "cannot write to standard output: broken pipe\nexit 1") {
			t.Errorf("%s: %q", job, said)
		}
	}
}

// await reads until the text appears, and returns all that it read.
func await(t *testing.T, r *bufio.Reader, text string) string {
	t.Helper()
	var seen []byte
	for !bytes.HasSuffix(seen, []byte(text)) {
		b, err := r.ReadByte()
		if err != nil {
			t.Fatalf("%v before %q in:\n%s", err, text, seen)
		}
		seen = append(seen, b)
	}
	return string(seen)
}

func TestPracticeOnATerminalLosesNothingToAKill(t *testing.T) {
	for _, colour := range []bool{true, false} {
		w := workshop{t, t.TempDir()}
		job := w.command("exec gametree practice --kind pruned-leaves --form written")
		job.Env = append(job.Env, "TERM=xterm", "NO_COLOR="+map[bool]string{false: "1"}[colour])
		terminal, err := pty.StartWithSize(job, &pty.Winsize{Cols: 80, Rows: 24})
		if err != nil {
			t.Fatal(err)
		}
		screen, shown := bufio.NewReader(terminal), ""
		for _, turn := range [][2]string{
			{"Answer:", "none"}, {"Step through the solution?", "y"}, {"Step 1 of", ""},
			{"Step 2 of", "done"}, {"Question 2", "hint"}, {"Hint:", ""},
		} {
			shown += await(t, screen, turn[0])
			_, _ = io.WriteString(terminal, turn[1]+"\n")
		}
		_, _, _ = job.Process.Kill(), job.Wait(), terminal.Close()
		if !strings.Contains(shown, "✗ wrong") || strings.Contains(shown, "\x1b[") != colour {
			t.Errorf("with colour %v it showed:\n%s", colour, shown)
		}
		if progress := w.run("gametree progress --json"); !strings.HasPrefix(progress, `{"answered":1,"correct":0`) {
			t.Error(progress)
		}
	}
}

func TestAMockTestEndsWhenItsTimeIsUp(t *testing.T) {
	job := workshop{t, t.TempDir()}.command("exec gametree practice --mock --count 2 --time 1ms")
	if _, err := job.StdinPipe(); err != nil { // and it stays open
		t.Fatal(err)
	}
	out, err := job.Output()
	if err != nil || !bytes.Contains(out, []byte("Time is up")) || !bytes.Contains(out, []byte("(2 blank)")) {
		t.Errorf("%v: %s", err, out)
	}
}

func TestServePrintsItsAddressAndStopsOnCtrlC(t *testing.T) {
	job := workshop{t, t.TempDir()}.command("exec gametree serve --addr localhost:0")
	out, err := job.StdoutPipe()
	if err != nil || job.Start() != nil {
		t.Fatal(err)
	}
	address := await(t, bufio.NewReader(out), "/\n")
	_ = job.Process.Signal(os.Interrupt) // Wait shows whether it worked
	err = job.Wait()
	if err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Errorf("%v at %s", err, address)
	}
}
