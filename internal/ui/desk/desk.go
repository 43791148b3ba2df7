package desk

import (
	"crypto/rand"
	"embed"
	"io/fs"
	"net/http"
	"sync"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/ui/web"
)

//go:embed static
var static embed.FS

// Desk serves the exams in one folder.
type Desk struct {
	http.Handler
	token   string
	folder  *folder
	jobs    *jobs
	uploads *uploads

	exams     *cache[*exam.Exam]
	drafts    *cache[*exam.Draft] // a cached draft also holds the states that Undo goes back to
	summaries *cache[summary]
	books     books
	reports   reports

	drafting sync.Mutex            // held while a draft is made, changed or saved, and while an exam is moved
	saved    map[string]savedDraft // the drafts that this desk has saved, by id
}

// How many entries a cache holds: maxOpen for whole exams, drafts or mark books, and maxSummaries for small values.
const (
	maxOpen      = 4
	maxSummaries = 2000
)

// Open returns the desk of a folder. Defer Close.
func Open(dir string) (*Desk, error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	d := &Desk{
		token: rand.Text(), folder: f, jobs: newJobs(), uploads: newUploads(f),
		exams: newCache[*exam.Exam](maxOpen), drafts: newCache[*exam.Draft](maxOpen),
		summaries: newCache[summary](maxSummaries), saved: map[string]savedDraft{},
	}
	d.Handler = guard(d.token, d.routes())
	return d, nil
}

// Path returns the URL path of the desk's page. The path is a random token, and nothing is served outside it.
func (d *Desk) Path() string { return "/" + d.token + "/" }

// Close cancels the running jobs, waits for them to end, and removes uploaded files that were not used.
func (d *Desk) Close() {
	d.jobs.close()
	d.uploads.close()
	d.folder.close()
}

func (d *Desk) routes() http.Handler {
	mux := http.NewServeMux()
	own, _ := fs.Sub(static, "static") // an embedded folder always exists
	mux.Handle("GET /", http.FileServerFS(own))
	mux.Handle("GET /app/", http.StripPrefix("/app", http.FileServerFS(web.App())))
	mux.HandleFunc("POST /upload", d.receive)
	mux.HandleFunc("POST /tool/{name...}", serveTool)
	mux.Handle("GET /proof/{name}", d.sending(d.proof))
	mux.Handle("GET /file/{name...}", d.sending(d.storedFile))
	mux.Handle("GET /exam.toml", d.sending(d.configFile))
	for _, name := range []string{exam.ResponsesFile, "papers.zip", "feedback.zip", gradebook.AllFeedbackFile} {
		mux.Handle("GET /"+name, d.sending(d.examFile))
	}
	for name, handler := range d.handlers() {
		mux.Handle("POST /api/"+name, d.api(handler))
	}
	return mux
}
