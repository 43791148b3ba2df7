package config

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"gametree/generator"
)

// The TOML library keeps one position for all the tables of an array, so this file finds the lines itself.

// places holds where each table of a file stands, by a path such as "", "rules", "section.0" or "section.0.part.1".
type places map[string]generator.Place

var (
	tableLine = regexp.MustCompile(`^\s*(\[\[?)\s*([\w-]+)\s*(?:\.\s*([\w-]+))?`)
	keyLine   = regexp.MustCompile(`^\s*([\w-]+)\s*[=.]`)
)

// findPlaces returns the line of each table and key in text, which must be valid TOML. file is the name for messages.
// Quoted keys and the keys of inline tables are skipped, so a fault in one is reported at an enclosing line.
func findPlaces(file, text string) places {
	found, path := places{"": {File: file, Keys: map[string]int{}}}, ""
	number, depth, sections, parts := 0, 0, 0, 0
	for line := range strings.Lines(withoutInert(text)) {
		number++
		if m := tableLine.FindStringSubmatch(strings.ToLower(line)); m != nil && depth == 0 {
			parent, key := "", m[2]
			switch path = key; {
			case strings.HasPrefix(key, "section") && m[3] != "":
				parent, key = sectionPath(sections-1), m[3]
				path, parts = partPath(parent, parts), parts+1
			case strings.HasPrefix(key, "section"):
				path, sections, parts = sectionPath(sections), sections+1, 0
			}
			found[path] = generator.Place{File: file, Line: number, Keys: map[string]int{}}
			found.note(parent, key, number)
		} else if m := keyLine.FindStringSubmatch(line); m != nil && depth == 0 {
			found.note(path, strings.ToLower(m[1]), number)
		}
		depth += strings.Count(line, "[") + strings.Count(line, "{") - strings.Count(line, "]") - strings.Count(line, "}")
	}
	return found
}

// note records that the table at path has a key on a line, unless the key was seen earlier or the table is unknown.
func (p places) note(path, key string, line int) {
	if keys := p[path].Keys; keys != nil && keys[key] == 0 {
		keys[key] = line
	}
}

// of returns the place of the table at path. For an inline table, that is the line of key in the parent table.
func (p places) of(path string, parent generator.Place, key string) generator.Place {
	if place, found := p[path]; found {
		return place
	}
	return generator.Place{File: parent.File, Line: cmp.Or(parent.Keys[key], parent.Line)}
}

func sectionPath(i int) string              { return fmt.Sprint("section.", i) }
func partPath(section string, i int) string { return fmt.Sprint(section, ".part.", i) }

// position finds a value's first line in text, searching from line number from up to the next key. It returns the
// line's number and how many characters precede the value there. If the text spells the value otherwise, as with
// escapes, it returns from (at least 1) and 0.
func position(text, value string, from int) (line, indent int) {
	first, _, _ := strings.Cut(value, "\n")
	number := 0
	for content := range strings.Lines(text) {
		number++
		if number > from && keyLine.MatchString(content) {
			break
		}
		if before, _, found := strings.Cut(content, strings.TrimSpace(first)); found && number >= from {
			return number, utf8.RuneCountInString(before)
		}
	}
	return max(from, 1), 0
}
