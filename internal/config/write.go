package config

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"gametree/question"
	"gametree/question/paper"
)

// Write returns a config file for an exam's first paper. The file gives the same paper again or, if fresh is set,
// the same paper with other trees in place of the generated ones.
func Write(e *paper.Exam, fresh bool) []byte {
	p := &e.Papers[0]
	var file tomlWriter
	file.text("title", e.Title)
	file.text("course", e.Course)
	file.text("date", e.Date)
	file.text("duration", e.Duration)
	file.text("instructions", e.Instructions)
	if e.Scheme != question.SchemeFor(p.Questions) {
		file.text("scheme", e.Scheme.String())
	}
	file.text("page", e.Page.String())
	if e.Room {
		file.value("room", true)
	}
	for i := range p.Questions {
		q := &p.Questions[i]
		written := WrittenOf(q)
		if fresh && !q.Own {
			written = writtenOnFreshTree(q)
		} else {
			keepOptions(&written, q)
		}
		file.section(&written)
	}
	return file.Bytes()
}

// keepOptions writes a part with its key in place of its kind, if the solver could not read the part's options back
// and would choose others. That holds for claims, and for the options on an outline.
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

// tomlWriter writes the keys of a config file in the order in which they are given.
type tomlWriter struct{ bytes.Buffer }

func (w *tomlWriter) value(key string, value any) {
	_ = toml.NewEncoder(w).Encode(map[string]any{key: value}) // text, numbers and lists always encode
}

// text writes a key, unless its text is blank.
func (w *tomlWriter) text(key, text string) {
	if strings.TrimSpace(text) != "" {
		w.value(key, text)
	}
}

func (w *tomlWriter) list(key string, texts []string) {
	if len(texts) > 0 {
		w.value(key, texts)
	}
}

// number writes a key whose text should be a number, unless the text is blank.
func (w *tomlWriter) number(key, text string) {
	if strings.TrimSpace(text) != "" {
		w.value(key, numberOrText(text))
	}
}

// numberOrText returns a whole number as one, and any other text as it is, for the reader to judge.
func numberOrText(text string) any {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return text
}

func (w *tomlWriter) settings(settings question.Settings) {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		w.text(name, settings[name])
	}
}

func (w *tomlWriter) section(s *Written) {
	w.WriteString("\n[[section]]\n")
	w.text("title", s.Title)
	w.text("scheme", s.Scheme)
	w.text("text", s.Text)
	w.list("figures", s.Figures)
	w.text("tree", s.Tree)
	w.settings(s.Settings)
	for i := range s.Parts {
		w.WriteString("\n[[section.part]]\n")
		w.part(&s.Parts[i])
	}
}

func (w *tomlWriter) part(p *WrittenPart) {
	w.text("kind", p.Kind)
	if p.Kind != "" || p.Form == question.MSQ.String() { // an own part's other forms follow from its options and key
		w.text("form", p.Form)
	}
	w.text("target", p.Target)
	w.text("tree", p.Tree)
	w.settings(p.Rules)
	w.text("prompt", p.Prompt)
	w.list("options", p.Options)
	w.text("key", p.Key)
	w.number("marks", p.Marks)
	w.number("lines", p.Lines)
	w.text("solution", p.Solution)
	var rubric [][]any
	for _, item := range p.Rubric {
		rubric = append(rubric, []any{item.Text, numberOrText(item.Marks)})
	}
	if len(rubric) > 0 {
		w.value("rubric", rubric)
	}
}
