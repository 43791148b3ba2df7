package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gametree/internal/safefile"
	"gametree/templates/terminal"
)

// version is set by release builds.
var version string

func main() {
	// A closed pipe is then an error like any other, and not a silent death.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(newApp(os.Stdin, os.Stdout, os.Stderr).run(os.Args[1:]))
}

// app holds the streams and the clock.
type app struct {
	args          []string // the arguments of the running command
	in            io.Reader
	out           *bufio.Writer // results; a write error is kept, and reported when run flushes
	err           io.Writer     // progress and notes
	screen        terminal.Screen
	interactive   bool // standard input is a terminal
	errIsTerminal bool // standard error is a terminal
	now           func() time.Time
	barWidth      int // the characters in the progress bar that is on the screen, or 0 if there is none
}

func newApp(in, out, errOut *os.File) *app {
	isTerminal := func(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
	a := &app{in: in, out: bufio.NewWriter(out), err: errOut, now: time.Now}
	a.interactive, a.errIsTerminal = isTerminal(in), isTerminal(errOut)
	width, _, err := term.GetSize(int(out.Fd()))
	if err != nil || width == 0 {
		width, err = strconv.Atoi(os.Getenv("COLUMNS"))
	}
	if err != nil {
		width = 80
	}
	live := isTerminal(out) && os.Getenv("TERM") != "dumb"
	colour := live && os.Getenv("NO_COLOR") == ""
	a.screen = terminal.Screen{Out: a.out, Width: max(width, 30), Colour: colour, Live: live}
	return a
}

// failure marks an error that is not caused by bad input, and so gives exit code 1.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// run runs one command, and returns its exit code: 0 when the job is done, 2 for
// bad input or an impossible request, and 1 for any other failure.
func (a *app) run(args []string) int {
	root := a.root()
	a.args = args
	root.SetArgs(args)
	err := root.Execute()
	if flushErr := a.flush(); flushErr != nil {
		err = &safefile.WriteError{Path: "to standard output", Err: flushErr}
	}
	if errors.Is(err, context.Canceled) {
		err = failure{errors.New("interrupted; nothing was written")}
	}
	if err == nil {
		return 0
	}
	_, _ = fmt.Fprintln(a.err, "gametree:", terminal.Clean(errorText(err)))
	_, cannotWrite := errors.AsType[*safefile.WriteError](err)
	if _, failed := errors.AsType[failure](err); failed || cannotWrite {
		return 1
	}
	return 2
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "gametree",
		Short: "Exam questions on minimax and alpha-beta pruning: worksheets, keys and grading",
		Long: "gametree makes GATE-style questions on minimax and alpha-beta pruning, prints\n" +
			"worksheets and answer keys as PDFs, and grades answers, naming the mistake.",
		Example: `  gametree generate --out quiz            a worksheet and its key
  gametree grade quiz quiz/answers.txt    mark a student's answers
  gametree solve '[[3,5],[2,8,1]]'        draw and solve any tree
  gametree desk                           make and mark exams in the browser
  gametree learn                          learn alpha-beta from the start
  gametree practice                       practise in the terminal
  gametree serve                          practise in the browser`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.out)
	root.SetErr(a.err)
	root.SetUsageFunc(a.usage)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(a.generate(), a.edit(), a.solve(), a.grade(), a.scan(), a.marks())
	root.AddCommand(a.desk(), a.learn(), a.practice(), a.progress(), a.serve(), a.site())
	root.AddCommand(a.bank(), a.export(), a.audit())
	makeFlagsStrict(root)
	return root
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(version, info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}

// flush clears the progress bar and writes out the buffered results, so that notes come after them. A caller may ignore
// the error, since run reports it.
func (a *app) flush() error {
	a.clearBar()
	return a.out.Flush()
}

// note prints each note on standard error, after "note:".
func (a *app) note(notes ...string) {
	a.clearBar()
	for _, note := range notes {
		_, _ = fmt.Fprintln(a.err, "note:", terminal.Clean(note))
	}
}

// write writes content to a file. The path - means standard output.
func (a *app) write(file safefile.File, content safefile.Content) error {
	if file.Path == "-" {
		return content(a.out)
	}
	return file.Write(content)
}

// tuneGC sets the garbage collector's target percentage and soft memory limit, unless the user has set GOGC or
// GOMEMLIMIT.
func tuneGC(percent, bytes int) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(int64(bytes))
	}
}

// tuneGCForPDFs tunes the collector for making PDFs, which allocates many short-lived objects. The memory limit is
// about what the largest exam needs.
func tuneGCForPDFs() { tuneGC(200, 420<<20) }

// interruptible returns a context that Ctrl-C cancels, so that a command can clear up. A second Ctrl-C kills as usual.
func interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx
}
