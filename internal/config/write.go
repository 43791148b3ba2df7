package config

import (
	"bytes"
	"encoding/json"

	"github.com/BurntSushi/toml"

	"gametree/question"
	"gametree/question/paper"
)

// writtenHeading is the top of a config file.
type writtenHeading struct {
	Title        string `toml:"title,omitempty"`
	Course       string `toml:"course,omitempty"`
	Date         string `toml:"date,omitempty"`
	Duration     string `toml:"duration,omitempty"`
	Instructions string `toml:"instructions,omitempty"`
	Scheme       string `toml:"scheme,omitempty"`
	Page         string `toml:"page"`
	Room         bool   `toml:"room,omitempty"`
}

// Write returns a config file for an exam's first paper. The file gives the same paper again or, if fresh is set,
// the same paper with other trees in place of the generated ones.
func Write(e *paper.Exam, fresh bool) []byte {
	questions := e.Papers[0].Questions
	heading := writtenHeading{e.Title, e.Course, e.Date, e.Duration, e.Instructions, "", e.Page.String(), e.Room}
	if e.Scheme != question.SchemeFor(questions) {
		heading.Scheme = e.Scheme.String()
	}
	var file bytes.Buffer
	writeKeys(&file, heading, nil)
	for _, q := range questions {
		written := WrittenOf(&q)
		if fresh && !q.Own {
			written = writtenOnFreshTree(&q)
		} else {
			keepOptions(&written, &q)
		}
		written.write(&file)
	}
	return file.Bytes()
}

// keepOptions changes w so that q's options survive being read back. If a part's options are statements, or are about
// an outline (a best-case tree, given only by its branching and depth), the solver could not read them and would choose
// others. Such a part gets its prompt and key in place of its kind.
func keepOptions(w *Written, q *question.Question) {
	for i := range q.Parts {
		part, written := &q.Parts[i], &w.Parts[i]
		claims := part.Kind.Traits().Answer == question.ClaimType
		onOutline := part.Target.Branching > 0 && len(part.Options) > 0
		if claims || onOutline {
			written.Kind, written.Prompt, written.Key = "", part.Wording.Text, part.Key[0].String()
		}
		if onOutline {
			w.Tree, w.Settings = q.Tree.String(), RulesOf(q.Problem)
		}
	}
}

// write adds the question to a file, as a section with its parts.
func (w *Written) write(file *bytes.Buffer) {
	file.WriteString("\n[[section]]\n")
	writeKeys(file, w, w.Settings)
	for _, part := range w.Parts {
		if part.Kind == "" && part.Form != question.MSQ.String() { // its other forms follow from its options and key
			part.Form = ""
		}
		file.WriteString("\n[[section.part]]\n")
		writeKeys(file, part, part.Rules)
	}
}

// writeKeys adds the fields of a struct to a file, and then some settings.
func writeKeys(file *bytes.Buffer, fields any, settings question.Settings) {
	_ = toml.NewEncoder(file).Encode(fields) // text and lists of it always encode
	_ = toml.NewEncoder(file).Encode(withoutBlanks(settings))
}

// MarshalTOML quotes whatever is not a plain number, so that the reader names the fault in it.
func (n Numeral) MarshalTOML() ([]byte, error) {
	if number, err := json.Marshal(json.Number(n)); err == nil {
		return number, nil
	}
	return json.Marshal(string(n))
}

// MarshalTOML spells the item as a pair. JSON's lists of text are TOML's too.
func (item WrittenRubricItem) MarshalTOML() ([]byte, error) {
	return json.Marshal([]string{item.Text, item.Marks})
}
