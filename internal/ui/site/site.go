// Package site writes the page as static files, which any web host can serve from
// any folder. Its engine runs on the student's device, and it works offline.
package site

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gametree/exam"
	"gametree/internal/safefile"
	"gametree/internal/ui/web"
	"gametree/question/paper"
)

// The files that make a site work offline, and let a phone put it on the home screen.
var (
	//go:embed sw.js
	worker []byte
	//go:embed manifest.webmanifest icon-192.png icon-512.png
	homeScreen embed.FS
)

// ErrForClass is the error for homework made from an exam that has a roster or sets.
var ErrForClass = errors.New("it has a roster or sets, and the site would let each student work out every key")

// Homework is the JSON of an exam as a site holds it: one paper, with no seed and no keys.
type Homework []byte

// NoHomework is the Homework of a site that has none.
var NoHomework = Homework("null\n")

// HomeworkOf returns an exam as homework.
func HomeworkOf(e *paper.Exam) (Homework, error) {
	if e.ForClass() {
		return nil, ErrForClass
	}
	data := paper.SelfCheckJSON(e.Heading, e.Papers[0].Sheet())
	if _, err := paper.ParseSelfCheck(data); err != nil {
		return nil, fmt.Errorf("the page could not mark it without its keys: %w", err)
	}
	return data, nil
}

// Files are a site's files, by name.
type Files map[string][]byte

func (f Files) names() []string { return slices.Sorted(maps.Keys(f)) }

// Make returns a site's files. The scripts, styles and engine go in a folder that is named after a hash of their
// content, so that no cache can mix two versions.
func Make(engine *Engine, homework Homework) Files {
	app := readAll(web.App())
	app[wasmName], app[loaderName], app["homework.json"] = engine.Wasm, engine.Loader, homework
	files := readAll(homeScreen)
	files["index.html"] = web.Index("", true)
	version := "app-" + digest(app, files)
	files["index.html"] = web.Index(version, true)
	for name, data := range app {
		files[version+"/"+name] = data
	}
	list, _ := json.Marshal(files.names()) // strings always marshal
	files["sw.js"] = fmt.Appendf(nil, "const VERSION = %q;\nconst FILES = %s;\n\n%s", version, list, worker)
	return files
}

// readAll returns the files at the top of an embedded file system, whose reads cannot fail.
func readAll(embedded fs.FS) Files {
	files := Files{}
	entries, _ := fs.ReadDir(embedded, ".")
	for _, entry := range entries {
		files[entry.Name()], _ = fs.ReadFile(embedded, entry.Name())
	}
	return files
}

func digest(sets ...Files) string {
	hash := sha256.New()
	for _, files := range sets {
		for _, name := range files.names() {
			_, _ = fmt.Fprintf(hash, "%s %d\n%s", name, len(files[name]), files[name])
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
}

// ErrHoldsExam is the error for writing a site into an exam's folder, which would publish the keys.
var ErrHoldsExam = errors.New("it holds an exam, whose keys would be published with the site")

// Write writes the files into a folder, replacing any earlier site there. It never replaces a file that gametree did
// not write.
func (f Files) Write(ctx context.Context, dir string) (safefile.Outcome, error) {
	policy := safefile.Policy{Ledger: ".gametree-site", Record: ".gametree-version"}
	folder, err := safefile.Begin(ctx, dir, policy)
	if err != nil {
		return safefile.Outcome{}, err
	}
	defer folder.Close()
	if folder.Has(exam.RecordFile) {
		return safefile.Outcome{}, fmt.Errorf("%s: %w", dir, ErrHoldsExam)
	}
	for _, name := range f.names() {
		if err := folder.Write(name, safefile.Bytes(f[name])); err != nil {
			return safefile.Outcome{}, err
		}
	}
	if err := folder.Write(policy.Record, safefile.Bytes([]byte(digest(f)+"\n"))); err != nil {
		return safefile.Outcome{}, err
	}
	outcome, err := folder.Commit()
	versions, _ := fs.Glob(os.DirFS(dir), "app-*")
	for _, version := range versions {
		if info, err := os.Lstat(filepath.Join(dir, version)); err == nil && info.IsDir() {
			_ = os.Remove(filepath.Join(dir, version)) // only an empty folder is removed
		}
	}
	return outcome, err
}
