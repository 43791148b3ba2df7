package main

import (
	"fmt"
	"strings"
	"time"

	"gametree/exam"
	"gametree/templates/terminal"
)

// observer returns an observer that shows a job's notes and, on a terminal, a progress bar once the job has taken a
// while. A note, or flushing the results, takes the bar away.
func (a *app) observer() exam.Observer {
	due := a.now().Add(200 * time.Millisecond)
	return exam.Observer{Note: a.note, Progress: func(stage string, done, total int) {
		if !a.errIsTerminal || a.now().Before(due) {
			return
		}
		due = a.now().Add(100 * time.Millisecond)
		share := min(1, float64(done)/float64(max(total, 1)))
		line := fmt.Sprintf("%s %s %3.0f%%", stage, terminal.Gauge(share, 30), 100*share)
		_, _ = fmt.Fprintf(a.err, "\r%-*s", a.barWidth, line)
		a.barWidth = max(a.barWidth, len([]rune(line)))
	}}
}

func (a *app) clearBar() {
	if a.barWidth > 0 {
		_, _ = fmt.Fprintf(a.err, "\r%s\r", strings.Repeat(" ", a.barWidth))
		a.barWidth = 0
	}
}
