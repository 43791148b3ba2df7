// Package examtest makes questions and exams for tests.
package examtest

import (
	"encoding/json"
	"strings"
	"testing"

	"gametree/generator"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
)

// Spec reads settings written as "kind=reorder depth=3".
func Spec(t testing.TB, settings string) generator.Spec {
	t.Helper()
	var spec generator.Spec
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		if err := spec.Set(generator.Setting(name), value); err != nil {
			t.Fatal(err)
		}
	}
	return spec
}

// Request returns a request for papers of count questions each, from a fixed seed. settings is read by Spec.
func Request(t testing.TB, settings string, papers, count int) generator.Request {
	t.Helper()
	sections := []generator.Section{{Spec: Spec(t, settings), Count: count}}
	return generator.Request{Sections: sections, Papers: papers, Seed: "test"}
}

// Exam generates an exam from a fixed seed.
func Exam(t testing.TB, settings string, papers, count int) *paper.Exam {
	t.Helper()
	made, err := generator.Papers(t.Context(), Request(t, settings, papers, count))
	if err != nil {
		t.Fatalf("%s: %v", settings, err)
	}
	return &paper.Exam{Heading: paper.Heading{Title: paper.DefaultTitle}, Seed: "test", Papers: made}
}

// Questions generates one paper's questions from a fixed seed, and returns their parts.
func Questions(t testing.TB, settings string, count int) []question.Part {
	t.Helper()
	var parts []question.Part
	for _, q := range Exam(t, settings, 1, count).Papers[0].Questions {
		parts = append(parts, q.Parts...)
	}
	return parts
}

// Record is a question written out by hand, with its key worked by hand.
type Record struct {
	Kind      string   `json:"kind"`
	Form      string   `json:"form"`
	Tree      string   `json:"tree"`
	Target    string   `json:"target"`
	Branching int      `json:"branching"`
	Depth     int      `json:"depth"`
	Options   []string `json:"options"`
	Key       string   `json:"key"`
}

// JSON returns the record as it would be stored in format 1: an easy question of one mark, under the default rules.
func (r Record) JSON() []byte {
	fields, _ := json.Marshal(r) // strings and numbers always marshal
	const start = `{"format":1,"difficulty":"easy","marks":1,"root":"max","order":"ltr","cutoff":"ge","prompt":"?",`
	return append([]byte(start), fields[1:]...)
}

// Question returns the record's only part, and fails the test if the solver disagrees with its key.
func (r Record) Question(t testing.TB) *question.Part {
	t.Helper()
	q, err := question.ParseRecord(r.JSON(), kinds.Parse)
	if err == nil {
		err = q.Fault()
	}
	if err != nil {
		t.Fatalf("%s on %s: %v", r.Kind, r.Tree, err)
	}
	return &q.Parts[0]
}

// Singly makes a question of each part.
func Singly(parts ...question.Part) []question.Question {
	questions := make([]question.Question, len(parts))
	for i := range parts {
		questions[i] = question.Join(parts[i])
	}
	return questions
}
