package main

import (
	"fmt"
	"sync"
	"time"

	"gametree/templates/terminal"
)

// meter is a progress bar on standard error. It shows only on a terminal, and only once a job has taken a while.
type meter struct {
	*app
	label       string
	mu          sync.Mutex
	done, total int
	due         time.Time
	shown       bool
}

func (a *app) meter(label string, total int) *meter {
	return &meter{app: a, label: label, total: total, due: a.now().Add(200 * time.Millisecond)}
}

func (m *meter) step() { m.add(1) }

func (m *meter) add(n int) {
	if !m.watched {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.done += n; m.now().After(m.due) {
		m.due, m.shown = m.now().Add(100*time.Millisecond), true
		share := float64(m.done) / float64(m.total)
		_, _ = fmt.Fprintf(m.err, "\r%s %s %3.0f%%", m.label, terminal.Gauge(share, 30), 100*share)
	}
}

// clear takes the bar away.
func (m *meter) clear() {
	if m.shown {
		_, _ = fmt.Fprintf(m.err, "\r%*s\r", len(m.label)+40, "")
	}
}
