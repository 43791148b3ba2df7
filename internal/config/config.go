// Package config reads and writes exam.toml, with its heading, rules and sections, and reads a teacher's own trees.
//
// [Read] and [Parse] read a file: config.go and section.go name each key where they use it, by way of table.go.
// [Written] is one question as the text of its keys, for the desk's form and for [Write].
package config

import (
	"errors"
	"fmt"

	"github.com/BurntSushi/toml"

	"gametree/generator"
	"gametree/internal/textfile"
	"gametree/question"
	"gametree/question/paper"
)

// Exam is what a config file says. The zero value is the default exam.
type Exam struct {
	Heading      paper.Heading
	SchemeChosen bool
	PageChosen   bool
	Seed         generator.Seed
	Count        int                 // for an exam without sections; 0 if not given
	Trees        *generator.OwnTrees // for the sections that have none of their own
	Spec         generator.Spec
	Sections     []generator.Section
}

// reader reads one config file.
type reader struct {
	path     string             // of the file; relative paths in it start at its folder
	encoding *textfile.Encoding // of the files of trees that the config names; nil forbids naming a file
	form     bool               // the text was made from a form, so its lines and sections mean nothing to the teacher
	source   string             // the file's text
	places   places
	err      error // the first fault that was found
}

// readText reads a file as UTF-8, as TOML requires. It uses the given encoding only if the file is not valid UTF-8.
func readText(path string, encoding *textfile.Encoding) (string, error) {
	data, err := textfile.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, err := new(textfile.Encoding).Decode(data)
	if err != nil {
		return encoding.Decode(data)
	}
	return text, nil
}

// Read reads a config file.
func Read(path string, encoding *textfile.Encoding) (exam Exam, err error) {
	text, err := readText(path, encoding)
	if err == nil {
		exam, err = reader{path: path, encoding: encoding}.parse(text)
	}
	return exam, textfile.Named(path, err)
}

// Parse reads a config file's content. name is used in messages. No other file is read, so trees must be written out.
func Parse(name string, data []byte) (exam Exam, err error) {
	text, err := new(textfile.Encoding).Decode(data)
	if err == nil {
		exam, err = reader{path: name}.parse(text)
	}
	return exam, textfile.Named(name, err)
}

// parse reads the text of a config file. An unknown key is an error.
func (r reader) parse(text string) (Exam, error) {
	if err := checkLimits(text); err != nil {
		return Exam{}, err
	}
	var values map[string]any
	_, err := toml.Decode(text, &values)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return Exam{}, fmt.Errorf("line %d: %s", syntax.Position.Line, syntax.Message)
	} else if err != nil {
		return Exam{}, err
	}
	if !r.form {
		r.source, r.places = text, findPlaces(r.path, text)
	}
	exam := r.newTable(r.places[""], "", values).exam()
	return exam, r.err
}

// exam reads the top of a file, and the tables below it.
func (t *table) exam() Exam {
	exam := Exam{
		Heading: paper.Heading{
			Title:        t.text("title", ","),
			Course:       t.text("course", ","),
			Date:         t.text("date", ","),
			Duration:     t.text("duration", ","),
			Instructions: t.text("instructions", "\n"),
			Scheme:       parsed(t, "scheme", question.ParseScheme),
			Page:         parsed(t, "page", paper.ParsePageSize),
			Room:         parsed(t, "room", generator.ParseSwitch),
		},
		SchemeChosen: t.has("scheme"),
		PageChosen:   t.has("page"),
		Seed:         generator.Seed(t.text("seed", ",")),
		Count:        parsed(t, "count", parseCount),
		Trees:        t.ownTrees(),
	}
	t.settings(&exam.Spec, generator.Settings())
	rules, isTable := t.value("rules").(map[string]any)
	if t.has("rules") && !isTable {
		t.fail("rules", "rules must be a table, headed [rules]")
	}
	if t.has("part") {
		t.fail("part", "a part must be headed [[section.part]], after its [[section]]")
	}
	key := "section"
	if !t.has(key) && t.has("sections") {
		key = "sections"
	}
	sections := t.tables(key, "each section must be headed [[section]], with two pairs of brackets, "+
		"and come before its parts")
	t.refuseUnknownKeys()

	rulesTable := t.newTable(t.places.of("rules", t.Place, "rules"), "[rules]: ", rules)
	rulesTable.settings(&exam.Spec, generator.RuleSettings())
	rulesTable.refuseUnknownKeys()

	if len(sections) > 0 && exam.Count > 0 {
		t.fail("count", "count belongs in each section, since the file has sections")
	}
	for i, values := range sections {
		section := t.newTable(t.places.of(sectionPath(i), t.Place, key), fmt.Sprintf("section %d: ", i+1), values)
		if t.form {
			section.name = ""
		}
		exam.Sections = append(exam.Sections, section.section(i, exam.Spec))
	}
	return exam
}
