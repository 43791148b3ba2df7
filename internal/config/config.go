// Package config reads exam.toml: an exam's heading, rules and sections.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"gametree/generator"
	"gametree/question"
)

// DefaultCount is the number of questions in a paper that was given none.
const DefaultCount = 10

// Exam is what a config file says. The zero value is the default exam.
type Exam struct {
	Heading  question.Heading
	Seed     generator.Seed
	Count    int // for an exam without sections; 0 if not given
	Spec     generator.Spec
	Sections []generator.Section
}

// value is any TOML value, spelled as the flag of the same name would be.
type value string

// UnmarshalTOML implements toml.Unmarshaler.
func (v *value) UnmarshalTOML(data any) error {
	switch data := data.(type) {
	case string, int64, float64, bool:
		*v = value(fmt.Sprint(data))
	case []any:
		parts, separator := make([]string, len(data)), ","
		for i, item := range data {
			if _, number := item.(int64); number {
				separator = ".." // values = [-9, 9]
			}
			parts[i] = fmt.Sprint(item)
		}
		*v = value(strings.Join(parts, separator))
	default:
		return errors.New("it must be text, a number or a list")
	}
	return nil
}

type table map[string]toml.Primitive

// reader applies a file's tables.
type reader struct{ meta toml.MetaData }

// Parse reads a config file. An unknown key is an error.
func Parse(text string) (Exam, error) {
	var top table
	meta, err := toml.Decode(text, &top)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return Exam{}, fmt.Errorf("line %d: %s", syntax.Position.Line, syntax.Message)
	} else if err != nil {
		return Exam{}, err
	}
	r, exam := reader{meta}, Exam{}
	var rules table
	var sections []table
	for _, key := range slices.Sorted(maps.Keys(top)) {
		switch strings.ToLower(key) {
		case "rules":
			if err := meta.PrimitiveDecode(top[key], &rules); err != nil || rules == nil {
				return exam, errors.New("rules must be a table, headed [rules]")
			}
		case "section", "sections":
			if sections != nil || meta.PrimitiveDecode(top[key], &sections) != nil {
				return exam, errors.New("each section must be headed [[section]], with two pairs of brackets")
			}
		default:
			continue
		}
		delete(top, key)
	}
	if err := r.apply(top, exam.keys()); err != nil {
		return exam, err
	}
	if err := r.apply(rules, specKeys(&exam.Spec, generator.RuleSettings())); err != nil {
		return exam, fmt.Errorf("[rules]: %w", err)
	}
	if len(sections) > 0 && exam.Count > 0 {
		return exam, errors.New("count belongs in each section, since the file has sections")
	}
	for i, fields := range sections {
		section := generator.Section{Spec: exam.Spec}
		keys := specKeys(&section.Spec, generator.Settings())
		keys["count"] = countKey(&section.Count)
		keys["marks"] = func(text string) (err error) { section.Marks, err = question.ParseMarks(text); return err }
		if err := r.apply(fields, keys); err != nil {
			return exam, fmt.Errorf("section %d: %w", i+1, err)
		} else if section.Count == 0 {
			return exam, fmt.Errorf("section %d has no count", i+1)
		}
		exam.Sections = append(exam.Sections, section)
	}
	return exam, nil
}

// keys says what each key of a table does with its value.
type keys map[string]func(string) error

func specKeys(spec *generator.Spec, settings []generator.Setting) keys {
	k := keys{}
	for _, setting := range settings {
		k[string(setting)] = func(text string) error { return spec.Set(setting, text) }
	}
	return k
}

func countKey(count *int) func(string) error {
	return func(text string) (err error) {
		if *count, err = strconv.Atoi(text); err != nil || *count < 1 {
			return fmt.Errorf("%q is not a whole number above 0", text)
		}
		return question.CheckSize(1, *count)
	}
}

func (e *Exam) keys() keys {
	k := specKeys(&e.Spec, generator.Settings())
	k["title"] = func(text string) error { e.Heading.Title = text; return nil }
	k["course"] = func(text string) error { e.Heading.Course = text; return nil }
	k["instructions"] = func(text string) error { e.Heading.Instructions = text; return nil }
	k["seed"] = func(text string) error { e.Seed = generator.Seed(text); return nil }
	k["scheme"] = func(text string) (err error) { e.Heading.Scheme, err = question.ParseScheme(text); return err }
	k["page"] = func(text string) (err error) { e.Heading.Page, err = question.ParsePageSize(text); return err }
	k["count"] = countKey(&e.Count)
	return k
}

func (r reader) apply(fields table, known keys) error {
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		name := strings.ToLower(key)
		set, ok := known[name]
		if !ok {
			return fmt.Errorf("unknown key %q: the keys here are %s", key, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		} else if seen[name] {
			return fmt.Errorf("the key %q is given twice", name)
		}
		seen[name] = true
		var text value
		if name == "instructions" {
			var lines []string
			if r.meta.PrimitiveDecode(fields[key], &lines) == nil {
				_ = set(strings.Join(lines, "\n")) // any text will do
				continue
			}
		}
		if err := r.meta.PrimitiveDecode(fields[key], &text); err != nil {
			return fmt.Errorf("%s must be text, a number or a list", key)
		} else if err := set(string(text)); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

// Plan returns the sections to generate. A count above 0 overrides the file's,
// and is shared among its sections in proportion.
func (e *Exam) Plan(count int) []generator.Section {
	if len(e.Sections) == 0 {
		return []generator.Section{{Spec: e.Spec, Count: cmp.Or(count, e.Count, DefaultCount)}}
	}
	sections := slices.Clone(e.Sections)
	total := (&generator.Order{Sections: sections}).Count()
	before, dealt := 0, 0
	for i := 0; i < len(sections) && count > 0; i++ {
		before += sections[i].Count
		sections[i].Count = (2*before*count+total)/(2*total) - dealt
		dealt += sections[i].Count
	}
	return sections
}
