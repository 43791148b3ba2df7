package exam

import "sync"

// Observer is told how a job goes. Either function may be nil.
type Observer struct {
	// Progress is told how far a stage of the work has got. Its calls never overlap.
	Progress func(stage string, done, total int)
	// Note is told what the user may not expect.
	Note func(...string)
}

func (o Observer) note(notes ...string) {
	if o.Note != nil && len(notes) > 0 {
		o.Note(notes...)
	}
}

// stage starts a stage of so many steps. Any goroutine may count them.
func (o Observer) stage(name string, total int) *stage {
	return &stage{tell: o.Progress, name: name, total: total}
}

type stage struct {
	tell        func(string, int, int)
	name        string
	mu          sync.Mutex
	done, total int
}

func (s *stage) step() { s.add(1) }

func (s *stage) add(steps int) {
	if s.tell == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done += steps
	s.tell(s.name, s.done, s.total)
}
