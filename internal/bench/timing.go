//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// sample is one run of a command.
type sample struct {
	seconds   float64
	processor float64 // seconds of user and system time, on all cores together
	megabytes float64 // peak resident memory
	printed   string
}

func (s sample) String() string { return fmt.Sprintf("%.3g s, %.0f MB", s.seconds, s.megabytes) }

// times returns how many times as long the sample took as another.
func (s sample) times(other sample) float64 { return s.seconds / other.seconds }

// job is something to be timed.
type job func() sample

func command(name string, args ...string) job {
	return func() sample { return run(name, args...) }
}

func run(name string, args ...string) sample { return must(tryRun(name, args...)) }

// tryRun is run for a command that may fail. The error holds what the command printed.
func tryRun(name string, args ...string) (sample, error) {
	cmd := exec.CommandContext(context.Background(), name, args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	var out, notes strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &notes
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return sample{}, fmt.Errorf("%s: %w\n%s%s", cmd, err, &out, &notes)
	}
	s := sample{seconds: time.Since(start).Seconds(), printed: strings.TrimSpace(out.String())}
	s.processor = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		s.megabytes = float64(usage.Maxrss) / 1024
	}
	if runtime.GOOS == "darwin" { // where Maxrss is in bytes, and not in kilobytes
		s.megabytes /= 1024
	}
	return s, nil
}

// timeInTurns runs the jobs in turn, several times over, so that a slow spell of the machine affects all jobs alike.
// For each job it returns the median time and the highest peak of memory.
func timeInTurns(rounds int, jobs ...job) []sample {
	times, results := make([][]float64, len(jobs)), make([]sample, len(jobs))
	for range rounds {
		for i, job := range jobs {
			s := job()
			times[i] = append(times[i], s.seconds)
			results[i].megabytes = max(results[i].megabytes, s.megabytes)
		}
	}
	for i := range results {
		results[i].seconds = slices.Sorted(slices.Values(times[i]))[rounds/2]
	}
	return results
}
