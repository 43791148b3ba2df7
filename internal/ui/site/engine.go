package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:generate go run ../../release engine

// Engine is the command in ./engine, compiled to WebAssembly.
type Engine struct {
	Wasm   []byte // gzipped
	Loader []byte // the wasm_exec.js of the Go release that compiled Wasm
}

// The engine's files, in a site and in a build that embeds the engine.
const (
	wasmName   = "engine.bin"
	loaderName = "wasm_exec.js"
)

// embedded is the engine that is embedded in this binary, or nil. See embedded.go.
var embedded *Engine

// ErrNoEngine is the error when the binary has no embedded engine, and is not run in a clone of gametree's source from
// which to compile one.
var ErrNoEngine = errors.New("this build of gametree does not carry the page's engine")

// FindEngine returns the engine that is embedded in this binary. If there is none, it compiles the engine from the
// clone of gametree that contains dir, and first calls compiling so that the caller can warn of the wait.
func FindEngine(ctx context.Context, dir string, compiling func()) (*Engine, error) {
	if embedded != nil {
		return embedded, nil
	}
	root, err := cloneAbove(dir)
	if err != nil {
		return nil, err
	}
	compiling()
	return compile(ctx, root)
}

func cloneAbove(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	for ; err == nil; dir = filepath.Dir(dir) {
		module, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		first, _, _ := strings.Cut(string(module), "\n")
		if strings.TrimSpace(first) == "module gametree" {
			return dir, nil
		} else if dir == filepath.Dir(dir) {
			return "", ErrNoEngine
		}
	}
	return "", err
}

func goCommand(ctx context.Context, root string, args ...string) ([]byte, error) {
	var said bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Stderr = root, &said
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	out, err := command.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fmt.Errorf("the page's engine could not be compiled: %w\n%s", err, bytes.TrimSpace(said.Bytes()))
	}
	return out, nil
}

func compile(ctx context.Context, root string) (*Engine, error) {
	work, err := os.MkdirTemp("", "gametree-engine")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }()
	built := filepath.Join(work, "engine.wasm")
	// Without inlining, the download is an eighth smaller.
	_, err = goCommand(ctx, root, "build", "-trimpath", "-buildvcs=false", "-gcflags=all=-l", "-ldflags=-s -w",
		"-o", built, "./internal/ui/site/engine")
	if err != nil {
		return nil, err
	}
	goroot, err := goCommand(ctx, root, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	glue, err := os.ReadFile(filepath.Join(string(bytes.TrimSpace(goroot)), "lib", "wasm", loaderName))
	if err != nil {
		return nil, err
	}
	module, err := os.ReadFile(built)
	if err != nil {
		return nil, err
	}
	module, err = joinData(module)
	return &Engine{compress(module), glue}, err
}

func compress(module []byte) []byte {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, _ = packer.Write(module)                                     // a write to a bytes.Buffer cannot fail
	_ = packer.Close()
	return packed.Bytes()
}

// Generate compiles the engine into this package's folder, in the clone that contains dir. A build with the tag
// engine then embeds it.
func Generate(ctx context.Context, dir string) error {
	root, err := cloneAbove(dir)
	if err != nil {
		return err
	}
	engine, err := compile(ctx, root)
	if err != nil {
		return err
	}
	folder := filepath.Join(root, "internal", "ui", "site")
	return errors.Join(
		os.WriteFile(filepath.Join(folder, wasmName), engine.Wasm, 0o600),
		os.WriteFile(filepath.Join(folder, loaderName), engine.Loader, 0o600),
	)
}
