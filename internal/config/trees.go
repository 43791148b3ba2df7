package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"gametree/generator"
	"gametree/internal/textfile"
	"gametree/question"
	"gametree/tree"
	"gametree/tree/notation"
)

// ReadTrees reads a file of trees.
func ReadTrees(path string, encoding *textfile.Encoding) (*generator.OwnTrees, error) {
	text, err := readText(path, encoding)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	sources, err := notation.Split(text)
	return &generator.OwnTrees{Name: path, Sources: sources}, textfile.Named(path, err)
}

// Trees returns the trees that a text spells out or, if the text is a file's path, the trees in that file. A relative
// path starts at dir. If encoding is nil, no file is read, and text that looks like a path is refused.
func Trees(text, dir string, encoding *textfile.Encoding) (*generator.OwnTrees, error) {
	path := text
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, text)
	}
	looksLikePath := regexp.MustCompile(`^[^\[{(=\n]+\.[A-Za-z]+$`).MatchString(text)
	if encoding != nil {
		if info, err := os.Stat(path); err == nil && !info.IsDir() || looksLikePath {
			return ReadTrees(path, encoding)
		}
	} else if looksLikePath {
		return nil, fmt.Errorf("the desk cannot reach the file %.80q: put its trees in place of its name", text)
	}
	sources, err := notation.Split(text)
	return &generator.OwnTrees{Sources: sources}, err
}

// ownTrees reads the key "tree" or "trees".
func (t *table) ownTrees() *generator.OwnTrees {
	if t.has("tree") && t.has("trees") {
		t.fail("trees", "give tree or trees, not both")
	}
	return cmp.Or(t.trees("tree"), t.trees("trees"))
}

// trees reads a key whose value is trees written out, or the name of a file of trees. Any key but "tree" may have a
// list of such values. Each tree records its line, for messages. A missing key gives nil.
func (t *table) trees(key string) *generator.OwnTrees {
	items := listOf(t.value(key))
	if !t.has(key) {
		return nil
	} else if key == "tree" {
		items = []any{t.value(key)}
	}
	all := &generator.OwnTrees{Name: t.path}
	for _, item := range items {
		text, quoted := item.(string)
		if !quoted { // bare brackets are a TOML list, which JSON spells the same way
			spelled, err := json.Marshal(item)
			if err != nil {
				t.fail(key, "%s: put it in quotation marks", key)
			}
			text = string(spelled)
		}
		some, err := Trees(text, filepath.Dir(t.path), t.encoding)
		t.check(key, err)
		if err != nil || len(items) == 1 && some.Name != "" {
			return some
		}
		line, indent := position(t.source, text, t.line(key))
		for _, source := range some.Sources {
			if some.Name != "" { // one file among several trees
				source.Line = 1
			} else if source.Line == 1 {
				source.Indent += indent
			}
			source.Line += line - 1
			all.Sources = append(all.Sources, source)
		}
	}
	if len(all.Sources) == 0 {
		t.check(key, tree.ErrEmpty)
	}
	return all
}

// figures reads the key "figures": the extra trees that a question shows. top is the default type of their roots.
func (t *table) figures(top tree.Type) (figures []*tree.Tree) {
	written := t.trees("figures")
	if written == nil {
		return nil
	} else if len(written.Sources) > question.MaxFigures {
		t.fail("figures", "figures: a question can have %d", question.MaxFigures)
	}
	for i, source := range written.Sources {
		reading, err := source.Read(notation.Options{Top: top})
		switch {
		case err == nil:
			figures = append(figures, reading.Tree)
		case written.Name != t.File:
			t.fail("figures", "figure %d: %s: %w", i+1, written.Name, err)
		default:
			t.err = cmp.Or(t.err, fmt.Errorf("%sfigure %d: %w", t.name, i+1, err)) // err names the line
		}
	}
	return figures
}
