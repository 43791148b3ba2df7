// Command release builds the archives and the Debian packages, and publishes
// nothing. Run it from the project's root:
//
//	go run ./internal/release -version 1.0.0
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"

var (
	systems       = []string{"linux", "darwin", "windows"}
	architectures = []string{"amd64", "arm64"}
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "0.0.0", "the version to stamp")
	out := flag.String("out", "dist", "the folder for the packages")
	flag.Parse()
	work, err := os.MkdirTemp("", "gametree-release")
	if err == nil {
		r := release{version: strings.TrimPrefix(*version, "v"), out: *out, work: work}
		err = cmp.Or(r.build(), os.RemoveAll(work))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// output runs a command with more in its environment, and returns what it prints.
func output(env []string, name string, args ...string) ([]byte, error) {
	command := exec.CommandContext(context.Background(), name, args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	printed, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w", command, err)
	}
	return printed, err
}

func target(system, architecture string) []string {
	return []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + architecture}
}

type release struct{ version, out, work string }

func (r release) compile(env []string, to string) error {
	_, err := output(env, "go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+r.version, "-o", to+string(filepath.Separator), "./cmd/gametree")
	return err
}

func (r release) build() error {
	// Everything but the binary is the same in every package.
	common := filepath.Join(r.work, "common")
	if err := cmp.Or(os.MkdirAll(r.out, 0o777), r.gather(common)); err != nil {
		return err
	}
	var names []string
	for _, system := range systems {
		for _, architecture := range architectures {
			made, err := r.pack(common, system, architecture)
			if err != nil {
				return err
			}
			names = append(names, made...)
		}
	}
	var sums []byte
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(r.out, name))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(r.out, name))
	}
	return os.WriteFile(filepath.Join(r.out, "checksums.txt"), sums, 0o666)
}

// pack builds one system's archive, and for Linux its .deb too, and returns their names.
func (r release) pack(common, system, architecture string) ([]string, error) {
	name := fmt.Sprintf("gametree_%s_%s_%s", r.version, system, architecture)
	root := filepath.Join(r.work, system+architecture)
	contents := filepath.Join(root, name)
	if err := cmp.Or(os.CopyFS(contents, os.DirFS(common)), r.compile(target(system, architecture), contents)); err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	var err error
	if system == "windows" {
		z := zip.NewWriter(&archive)
		name, err = name+".zip", cmp.Or(z.AddFS(os.DirFS(root)), z.Close())
	} else {
		z := gzip.NewWriter(&archive)
		t := tar.NewWriter(z)
		name, err = name+".tar.gz", cmp.Or(t.AddFS(os.DirFS(root)), t.Close(), z.Close())
	}
	if err := cmp.Or(err, os.WriteFile(filepath.Join(r.out, name), archive.Bytes(), 0o666)); err != nil || system != "linux" {
		return []string{name}, err
	}
	deb := fmt.Sprintf("gametree_%s_%s.deb", r.version, architecture)
	_, err = output([]string{"VERSION=" + r.version, "ARCH=" + architecture, "CONTENTS=" + contents},
		"go", "run", nfpm, "package", "--config", "internal/release/nfpm.yaml", "--target", filepath.Join(r.out, deb))
	return []string{name, deb}, err
}

// gather writes the docs, the licence notices, the man pages and the completions.
func (r release) gather(dir string) error {
	host := filepath.Join(r.work, "host")
	files := map[string][]byte{}
	err := cmp.Or(r.compile(nil, host), os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")))
	add := func(name string) func([]byte, error) {
		return func(data []byte, failure error) { files[name], err = data, cmp.Or(err, failure) }
	}
	binary := filepath.Join(host, "gametree")
	add("README.md")(os.ReadFile("README.md"))
	add("CHANGELOG.md")(os.ReadFile("CHANGELOG.md"))
	add("NOTICES.txt")(notices())
	for shell, name := range map[string]string{"bash": "gametree.bash", "zsh": "_gametree", "fish": "gametree.fish", "powershell": "gametree.ps1"} {
		add("completions/" + name)(output(nil, binary, "completion", shell))
	}
	help, helpErr := output(nil, binary, "--help")
	add("man/gametree.1.gz")(manPage("gametree", r.version, string(help)), helpErr)
	for command := range commandsIn(string(help)) {
		help, helpErr := output(nil, binary, command, "--help")
		add("man/gametree-"+command+".1.gz")(manPage("gametree-"+command, r.version, string(help)), helpErr)
	}
	for name, data := range files {
		path := filepath.Join(dir, name)
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666))
	}
	return err
}
