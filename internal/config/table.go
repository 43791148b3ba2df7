package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"gametree/generator"
)

// table is one table of a file. Reading a key that is missing or at fault gives a zero value, and the reader keeps
// the first fault.
type table struct {
	*reader
	generator.Place
	name   string          // for messages, such as "section 2: "; empty for the top
	values map[string]any  // as the TOML library gives them, by their keys in lower case
	known  map[string]bool // the keys that were asked for
}

func (r *reader) newTable(place generator.Place, name string, values map[string]any) *table {
	t := &table{r, place, name, map[string]any{}, map[string]bool{}}
	for _, written := range slices.Sorted(maps.Keys(values)) {
		key := strings.ToLower(written)
		if t.has(key) {
			t.fail(key, "the key %q is given twice", key)
		}
		if text, isText := values[written].(string); r.form && isText && strings.TrimSpace(text) == "" {
			continue // a box that was left blank
		}
		t.values[key] = values[written]
	}
	return t
}

func (t *table) has(key string) bool { return t.values[key] != nil }

// line returns the line of a key, or else of the table. It is 0 for a key at the top that was not found.
func (t *table) line(key string) int { return cmp.Or(t.Keys[key], t.Line) }

// fail records a fault at a key's line.
func (t *table) fail(key, format string, args ...any) {
	err := fmt.Errorf("%s%w", t.name, fmt.Errorf(format, args...))
	if line := t.line(key); line > 0 {
		err = fmt.Errorf("line %d: %w", line, err)
	}
	t.err = cmp.Or(t.err, err)
}

// check records the fault in a key's value, if there is one.
func (t *table) check(key string, err error) {
	if err != nil {
		t.fail(key, "%s: %w", key, err)
	}
}

// refuseUnknownKeys records a fault if the table has a key that has not been asked for.
func (t *table) refuseUnknownKeys() {
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		if !t.known[key] && t.err == nil {
			t.fail(key, "unknown key %.60q: the keys here are %s", key, strings.Join(slices.Sorted(maps.Keys(t.known)), ", "))
		}
	}
}

// value returns a key's value, or nil.
func (t *table) value(key string) any {
	t.known[key] = true
	return t.values[key]
}

// listOf returns the items of a list, or else the value as the only item.
func listOf(value any) []any {
	if items, isList := value.([]any); isList || value == nil {
		return items
	}
	return []any{value}
}

// textsOf returns a value, or each item of a list, as text. plain is false if an item is itself a list or a table.
func textsOf(value any) (texts []string, plain bool) {
	for _, item := range listOf(value) {
		switch item := item.(type) {
		case string, int64, bool:
			texts = append(texts, fmt.Sprint(item))
		case float64:
			texts = append(texts, strconv.FormatFloat(item, 'f', -1, 64))
		case time.Time:
			spelled := strings.TrimSuffix(item.Format("2006-01-02 15:04"), " 00:00")
			texts = append(texts, strings.TrimPrefix(spelled, "0000-01-01 "))
		default:
			return nil, false
		}
	}
	return texts, true
}

// text returns a key's value, with the separator between the items of a list.
func (t *table) text(key, separator string) string {
	texts, plain := textsOf(t.value(key))
	if !plain && key == "parts" {
		t.fail(key, "parts is a list of kinds, and cannot hold a table: "+
			"to give a part its own marks or words, head it [[section.part]]")
	} else if !plain {
		t.fail(key, "%s must be text, a number or a list of those", key)
	}
	return strings.Join(texts, separator)
}

// words returns a key's value as trimmed prose of limited length. The items of a list become its lines.
func (t *table) words(key string) string {
	const mostCharacters = 10_000
	text := t.text(key, "\n")
	if utf8.RuneCountInString(text) > mostCharacters {
		t.fail(key, "%s: it is past the limit of %d characters", key, mostCharacters)
	}
	return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
}

// parsed returns what parse makes of a key's text, with a list joined by commas. A missing key gives the zero value.
func parsed[T any](t *table, key string, parse func(string) (T, error)) (value T) {
	if text := t.text(key, ","); t.has(key) {
		var err error
		value, err = parse(text)
		t.check(key, err)
	}
	return value
}

// optional is parsed for a value that is nil unless the key is given.
func optional[T any](t *table, key string, parse func(string) (T, error)) *T {
	if value := parsed(t, key, parse); t.has(key) {
		return &value
	}
	return nil
}

// settings sets in spec each of the given settings for which the table has a key.
func (t *table) settings(spec *generator.Spec, settings []generator.Setting) {
	for _, setting := range settings {
		key := string(setting)
		text := t.text(key, ",")
		// Two numbers are a range, as in values = [-9, 9], unless the setting takes them as a list.
		if items := listOf(t.value(key)); len(items) == 2 && new(generator.Spec).Set(setting, text) != nil {
			if _, isNumber := items[0].(int64); isNumber {
				text = t.text(key, "..")
			}
		}
		if t.has(key) {
			t.check(key, spec.Set(setting, text))
		}
	}
}

// tables returns the values of each table that a key lists. For any other value it records the given fault.
func (t *table) tables(key, fault string) []map[string]any {
	tables, headed := t.value(key).([]map[string]any)
	items, inline := t.value(key).([]any)
	for _, item := range items {
		values, isTable := item.(map[string]any)
		tables, inline = append(tables, values), inline && isTable
	}
	if t.has(key) && !headed && !inline {
		t.fail(key, "%s", fault)
	}
	return tables
}
