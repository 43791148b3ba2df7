package desk

import (
	"context"
	"crypto/rand"
	"sync"

	"gametree/exam"
)

// call is a request that is being answered. Its context is cancelled by a "stop" call or by Close, and not when the
// browser leaves the page.
type call struct {
	context.Context
	*job
}

// job holds the progress and the notes of one running call.
type job struct {
	id       string
	cancel   context.CancelFunc
	mu       sync.Mutex
	progress progressView
	notes    []string
}

// progressView is how far a job has got.
type progressView struct {
	Running bool   `json:"running"`
	Stage   string `json:"stage,omitempty"`
	Done    int    `json:"done"`
	Total   int    `json:"total"`
}

func (j *job) observer() exam.Observer {
	return exam.Observer{Note: j.note, Progress: func(stage string, done, total int) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.progress = progressView{true, stage, done, total}
	}}
}

func (j *job) note(notes ...string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.notes = append(j.notes, notes...)
}

// takeNotes returns the job's notes, and clears them.
func (j *job) takeNotes() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	notes := j.notes
	j.notes = nil
	return notes
}

// jobs are the calls that are running, by id.
type jobs struct {
	mu      sync.Mutex
	running map[string]*job
	closed  bool
	ending  sync.WaitGroup
}

func newJobs() *jobs { return &jobs{running: map[string]*job{}} }

// begin starts a job under the id that the page chose, or under a random id if that one is empty or in use.
func (js *jobs) begin(id string) (c call, end func()) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if id == "" || js.running[id] != nil {
		id = rand.Text()
	}
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{id: id, cancel: cancel, progress: progressView{Running: true}}
	if js.closed {
		cancel()
		return call{ctx, j}, func() {}
	}
	js.running[id] = j
	js.ending.Add(1)
	return call{ctx, j}, func() {
		defer js.ending.Done()
		cancel()
		js.mu.Lock()
		defer js.mu.Unlock()
		delete(js.running, id)
	}
}

type jobRequest struct {
	Job string `json:"job"`
}

func (js *jobs) find(id string) *job {
	js.mu.Lock()
	defer js.mu.Unlock()
	return js.running[id]
}

func (js *jobs) progress(_ call, r jobRequest) (progressView, error) {
	j := js.find(r.Job)
	if j == nil {
		return progressView{}, nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.progress, nil
}

// stop cancels a job. The job's own reply says whether the job was stopped or had finished.
func (js *jobs) stop(_ call, r jobRequest) (struct{}, error) {
	if j := js.find(r.Job); j != nil {
		j.cancel()
	}
	return struct{}{}, nil
}

func (js *jobs) close() {
	js.mu.Lock()
	js.closed = true
	for _, j := range js.running {
		j.cancel()
	}
	js.mu.Unlock()
	js.ending.Wait()
}
