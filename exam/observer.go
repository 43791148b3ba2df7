package exam

import "sync"

// Observer is told how a job goes. Either function may be nil.
type Observer struct {
	// Progress is told how far a stage of the work has got. Its calls never overlap.
	Progress func(stage string, done, total int)
	// Note is told what the user may not expect.
	Note func(...string)
}

// Tell passes notes on, if there are any.
func (o Observer) Tell(notes ...string) {
	if o.Note != nil && len(notes) > 0 {
		o.Note(notes...)
	}
}

// Stage returns a counter for a named stage of total steps, which reports to Progress. Any goroutine may use it.
func (o Observer) Stage(name string, total int) *Stage {
	return &Stage{tell: o.Progress, name: name, total: total}
}

// Stage counts the steps of a part of a job.
type Stage struct {
	tell        func(string, int, int)
	name        string
	mu          sync.Mutex
	done, total int
}

// Step counts one step as done, and reports the progress.
func (s *Stage) Step() { s.Add(1) }

// Add counts more steps as done, and reports the progress.
func (s *Stage) Add(steps int) {
	if s.tell == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done += steps
	s.tell(s.name, s.done, s.total)
}
