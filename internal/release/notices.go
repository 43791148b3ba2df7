package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// notices collects the licences of Go, of every module that is linked in on any system, and of the fonts.
func notices() ([]byte, error) {
	goroot, err := output(nil, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	dirs := map[string]string{} // by module and version
	for _, system := range systems {
		list, err := output(target(system, "amd64"), "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "./cmd/gametree")
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(list)) {
			if module, dir, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
				dirs[module] = dir
			}
		}
	}
	text := []byte("gametree includes the following work, under these licences.\n")
	add := func(title, path string) error {
		licence, err := os.ReadFile(path)
		text = fmt.Appendf(text, "\n==== %s ====\n\n%s", title, licence)
		return err
	}
	if err := add("The Go runtime and standard library", filepath.Join(strings.TrimSpace(string(goroot)), "LICENSE")); err != nil {
		return nil, err
	}
	// The Go fonts' licence is in their README.
	wanted := regexp.MustCompile(`(?i)(^|/)([\w-]*licen[cs]e[\w-]*|copying|notice|patents)(\.md|\.txt)?$|^font/gofont/ttfs/README$`)
	for _, module := range slices.Sorted(maps.Keys(dirs)) {
		before := len(text)
		err := fs.WalkDir(os.DirFS(dirs[module]), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(name, "testdata") || !wanted.MatchString(name) {
				return err
			}
			return add(module+": "+name, filepath.Join(dirs[module], name))
		})
		if err != nil {
			return nil, err
		} else if len(text) == before {
			return nil, fmt.Errorf("%s has no licence file", module)
		}
	}
	return text, nil
}
