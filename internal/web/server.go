// Package web serves the practice page. The page only shows things and sends
// answers: generating, layout and grading are all done here.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"gametree/generator"
	"gametree/internal/history"
)

//go:embed static
var static embed.FS

const (
	maxBody = 64 << 10
	policy  = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// CheckAddress refuses an address that another computer could reach. It looks no name up.
func CheckAddress(address string) error {
	host, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return fmt.Errorf("--addr %q is not HOST:PORT, as in 127.0.0.1:8742", address)
	}
	if !isLoopback(host) {
		return fmt.Errorf("--addr %s is not a loopback address. The page has no accounts, so it serves this computer only: use 127.0.0.1:%s", address, port)
	}
	return nil
}

// Listen opens an address that CheckAddress has passed.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	// A hosts file could point localhost anywhere.
	return new(net.ListenConfig).Listen(ctx, "tcp", strings.Replace(strings.ToLower(address), "localhost", "127.0.0.1", 1))
}

// Serve serves until the context is cancelled.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, MaxHeaderBytes: maxBody}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// server is one person's state. Requests take turns, which also bounds the work in hand.
type server struct {
	mu       sync.Mutex
	log      *history.Log
	now      func() time.Time
	seed     func() generator.Seed
	practice practiceState
	mock     mockState
}

// NewHandler returns the page and its API.
func NewHandler(log *history.Log, now func() time.Time) http.Handler {
	return (&server{log: log, now: now, seed: generator.NewSeed}).handler()
}

func (s *server) handler() http.Handler {
	files, _ := fs.Sub(static, "static") // it is embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	route(s, mux, "choices", s.choices)
	route(s, mux, "practice/question", s.practiceQuestion)
	route(s, mux, "practice/hint", s.practiceHint)
	route(s, mux, "practice/answer", s.practiceAnswer)
	route(s, mux, "explore", s.explore)
	route(s, mux, "mock", s.mockAction)
	route(s, mux, "progress", s.progress)
	route(s, mux, "worksheet/preview", s.worksheetPreview)
	route(s, mux, "worksheet/zip", s.worksheetZip)
	guarded := http.NewCrossOriginProtection().Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer",
			"Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		// A foreign name that resolves to this computer would give its site the run of the API.
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		if !isLoopback(host) {
			http.Error(w, "this server answers to localhost only", http.StatusForbidden)
			return
		}
		guarded.ServeHTTP(w, r)
	})
}

// download is a reply that is a zip file and not JSON.
type download []byte

// route serves one call of the API: a POST of JSON, answered by JSON or by {"error": …}.
func route[Request, Reply any](s *server, mux *http.ServeMux, name string, call func(context.Context, Request) (Reply, error)) {
	mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		fail := func(status int, err error) {
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(map[string]string{"error": err.Error()}) // if the browser has gone, nobody is left to tell
		}
		w.Header().Set("Content-Type", "application/json")
		var request Request
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&request)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			fail(http.StatusRequestEntityTooLarge, errors.New("that is more than the limit of 64 KB"))
			return
		} else if err != nil {
			fail(http.StatusBadRequest, errors.New("the request is malformed"))
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		reply, err := call(r.Context(), request)
		if err != nil {
			fail(http.StatusBadRequest, err)
		} else if file, ok := any(reply).(download); ok {
			w.Header().Set("Content-Type", "application/zip")
			w.Header().Set("Content-Disposition", `attachment; filename="exam.zip"`)
			_, _ = w.Write(file)
		} else {
			_ = json.NewEncoder(w).Encode(reply)
		}
	})
}

// settings are a spec's settings by name. An empty one is not set.
type settings map[generator.Setting]string

// spec reads the settings that a page may give: those that cannot make a search slow.
func (given settings) spec() (generator.Spec, error) {
	var spec generator.Spec
	for _, setting := range []generator.Setting{
		generator.SetRoot, generator.SetOrder, generator.SetCutoff, generator.SetKind, generator.SetForm, generator.SetDifficulty, generator.SetRagged,
	} {
		if text := given[setting]; text != "" {
			if err := spec.Set(setting, text); err != nil {
				return spec, err
			}
		}
	}
	return spec, nil
}

type progressView struct {
	Headline string          `json:"headline"`
	Charts   []history.Chart `json:"charts"`
}

func (s *server) progress(ctx context.Context, _ struct{}) (progressView, error) {
	// A mock test's answers are saved as they are given, and the charts would show how they went.
	if s.mock.running(s.now()) {
		return progressView{Headline: "Your progress is hidden until the mock test ends.", Charts: []history.Chart{}}, nil
	}
	records, err := s.log.Current(ctx)
	progress := history.Summarise(records, s.now().Location())
	return progressView{progress.Headline(), progress.Charts()}, err
}
