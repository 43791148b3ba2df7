package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"

	"gametree/exam"
	"gametree/templates/terminal"
)

// TestMain puts this test binary on the PATH as gametree.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gametree": main}) }

// scriptCommands are what scripts can say besides testscript's own commands.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	// exits CODE ARGS… runs gametree, which must exit with the code and must not panic.
	"exits": func(ts *testscript.TestScript, _ bool, args []string) {
		code := 0
		if failed, ok := errors.AsType[*exec.ExitError](ts.Exec("gametree", args[1:]...)); ok {
			code = failed.ExitCode()
		}
		if strconv.Itoa(code) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
			ts.Fatalf("the exit code is %d", code)
		}
	},
	// fits checks that no line of the last output is wider than 80 columns or has a control code.
	"fits": func(ts *testscript.TestScript, _ bool, _ []string) {
		for line := range strings.Lines(ts.ReadFile("stdout")) {
			if utf8.RuneCountInString(line) > 81 || strings.Contains(line, "\x1b") {
				ts.Fatalf("this does not fit a plain terminal: %q", line)
			}
		}
	},
	// keys EXAM FILE writes a row for each paper, with its id and its keys.
	"keys": func(ts *testscript.TestScript, _ bool, args []string) {
		loaded, err := exam.Load(ts.MkAbs(args[0]))
		ts.Check(err)
		exam := loaded.Latest()
		table := "Paper"
		for n := range exam.Papers[0].Questions {
			table += "\tQ" + strconv.Itoa(n+1)
		}
		for _, paper := range exam.Papers {
			table += "\n" + string(paper.ID)
			for _, q := range paper.Parts() {
				table += "\t" + q.Key[0].String()
			}
		}
		ts.Setenv("PAPER", string(exam.Papers[0].ID))
		ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(table), 0o600))
	},
	// private FILE… checks that only their owner can read the files.
	"private": func(ts *testscript.TestScript, _ bool, args []string) {
		for _, name := range args {
			info, err := os.Stat(ts.MkAbs(name))
			ts.Check(err)
			if info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
				ts.Fatalf("%s has the mode %v", name, info.Mode())
			}
		}
	},
	// copytree FROM TO copies a folder.
	"copytree": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
	},
	// replace FILE OLD NEW edits a file, as a user might.
	"replace": func(ts *testscript.TestScript, _ bool, args []string) {
		text := ts.ReadFile(args[0])
		if !strings.Contains(text, args[1]) {
			ts.Fatalf("%s has no %q", args[0], args[1])
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o600))
	},
}

func runScripts(t *testing.T, dir string) {
	t.Helper()
	fixtures, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Dir: dir, Cmds: scriptCommands, Setup: func(env *testscript.Env) error {
		env.Setenv("GAMETREE_HISTORY", filepath.Join(env.WorkDir, "data", "history.db"))
		env.Setenv("FORMAT1", filepath.Join(fixtures, "format1"))
		env.Setenv("FORMAT2", filepath.Join(fixtures, "format2"))
		env.Setenv("FORMAT3", filepath.Join(fixtures, "format3"))
		return nil
	}})
}

func TestEveryFlagHasHelp(t *testing.T) {
	for _, cmd := range newApp(os.Stdin, os.Stdout, os.Stderr).root().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Usage == "" {
				t.Errorf("%s --%s has none", cmd.Name(), flag.Name)
			}
		})
	}
}

func TestShortHelpFitsAScreenAndNamesEveryFlag(t *testing.T) {
	for _, cmd := range newApp(os.Stdin, os.Stdout, os.Stderr).root().Commands() {
		var help strings.Builder
		a := &app{out: bufio.NewWriter(&help), err: io.Discard}
		a.screen = terminal.Screen{Out: a.out, Width: 80}
		a.run([]string{cmd.Name(), "--help"})
		if lines := strings.Count(help.String(), "\n"); lines > 45 {
			t.Errorf("%s --help has %d lines", cmd.Name(), lines)
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !slices.Contains(strings.Fields(help.String()), "--"+flag.Name) {
				t.Errorf("%s --help does not name --%s", cmd.Name(), flag.Name)
			}
		})
	}
}

func TestAWordStaysOneWordInASuggestedCommand(t *testing.T) {
	const word = `it's "$(x)"`
	unix, windows := quoted(word, "linux"), quoted(word, "windows")
	if unix != `'it'\''s "$(x)"'` || windows != `"it's ??(x)?"` {
		t.Error(unix, windows)
	}
}

func TestJourneys(t *testing.T) { runScripts(t, "testdata/script") }
