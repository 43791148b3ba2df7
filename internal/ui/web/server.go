// Package web holds the page's files, and serves them on this computer with
// the engine behind them. Package site writes the same files for any web host.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"gametree/internal/ui/page"
	"gametree/internal/ui/rpc"
)

// The limits on a request's body, in bytes. maxImport is for the call "import", which carries a file of progress.
const (
	maxBody   = 256 << 10
	maxImport = 128 << 20
)

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// CheckAddress returns an error for an address that another computer could reach. It does no DNS lookup.
func CheckAddress(address string) error {
	host, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return fmt.Errorf("%q is not HOST:PORT, as in 127.0.0.1:8742", address)
	}
	if !isLoopback(host) {
		return fmt.Errorf("%s is not a loopback address. The page has no accounts, "+
			"so it serves this computer only: use 127.0.0.1:%s", address, port)
	}
	return nil
}

// Listen opens an address that CheckAddress has passed.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	// A hosts file could point localhost anywhere.
	address = strings.Replace(strings.ToLower(address), "localhost", "127.0.0.1", 1)
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

// Serve serves until the context is cancelled.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, MaxHeaderBytes: maxBody,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	err := server.Serve(listener)
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// server answers one student's calls. It answers one call at a time, which also limits the work that requests can
// cause.
type server struct {
	mu     sync.Mutex
	engine *page.Engine
}

// NewHandler returns a handler, behind Guard, that serves the page's files and passes POST /api/NAME to the engine.
func NewHandler(engine *page.Engine) http.Handler {
	const folder = "app"
	s, mux, index := &server{engine: engine}, http.NewServeMux(), Index(folder, false)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(index) })
	mux.Handle("GET /"+folder+"/", http.StripPrefix("/"+folder, http.FileServerFS(App())))
	mux.HandleFunc("POST /api/{name...}", s.call)
	return Guard(mux)
}

// Guard keeps other web sites from reaching a handler through the user's browser, and sets the security headers.
func Guard(handler http.Handler) http.Handler {
	handler = http.NewCrossOriginProtection().Handler(handler)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": contentSecurityPolicy(false) + "; frame-ancestors 'none'",
			"X-Content-Type-Options":  "nosniff", "Referrer-Policy": "no-referrer",
			"Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		// A foreign name that resolves to this computer would let its site make calls (DNS rebinding).
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		if !isLoopback(host) {
			http.Error(w, "this server answers to localhost only", http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	})
}

func (s *server) call(w http.ResponseWriter, r *http.Request) {
	name, limit := r.PathValue("name"), int64(maxBody)
	if name == "import" {
		limit = maxImport
	}
	body, ok := ReadRequest(w, r, limit)
	if !ok {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	Reply(w, http.StatusOK, s.engine.Call(name, body))
}

// ReadRequest returns a call's body. If that is over limit bytes or cannot be read, it sends an error and ok is false.
func ReadRequest(w http.ResponseWriter, r *http.Request, limit int64) (body []byte, ok bool) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if err != nil {
		size := fmt.Sprint(limit>>10, " KB")
		if limit >= 1<<20 {
			size = fmt.Sprint(limit>>20, " MB")
		}
		Reply(w, http.StatusRequestEntityTooLarge, rpc.Envelope{Error: "that is more than the limit of " + size})
	}
	return body, err == nil
}

// Reply sends the answer to a call.
func Reply(w http.ResponseWriter, status int, envelope rpc.Envelope) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(envelope.JSON()) // if the browser has gone, nobody is left to tell
}
