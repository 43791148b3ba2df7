package paper

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"gametree/question"
)

// WriteJSON writes the exam as exam.json, with a line for each question.
func (e *Exam) WriteJSON(w io.Writer) error {
	head := examRecord{ID: e.ID, Seed: e.Seed, Heading: e.Heading, Printing: e.Printing, Excluded: e.Excluded}
	first := e.Papers[0].Questions
	if slices.ContainsFunc(first, func(q question.Question) bool { return q.Spec != nil }) {
		for i := range first {
			head.Specs = append(head.Specs, first[i].Spec)
		}
	}
	out := bufio.NewWriter(w) // its Flush reports the first error of any write
	_, _ = out.Write(head.open())
	writeList(out, "papers", e.Papers, func(p Paper) []byte {
		return paperJSON(p, p.Questions, (*question.Question).AppendJSON)
	})
	// Answer sheets are written byte for byte as they were stored, since an edition's digest covers those bytes.
	writeList(out, "answer_sheets", e.AnswerSheets, func(sheet json.RawMessage) []byte { return sheet })
	_, _ = out.WriteString("\n}\n")
	return out.Flush()
}

// SelfCheckJSON returns the record that a self-check worksheet carries: an exam of one paper, without the seed or
// any key that the solver can work out.
func SelfCheckJSON(heading Heading, sheet Sheet) []byte {
	out := bytes.NewBuffer(examRecord{Heading: heading}.open())
	writeList(out, "papers", []Sheet{sheet}, func(s Sheet) []byte {
		return paperJSON(Paper{ID: s.ID}, s.Questions, (*question.Posed).AppendJSON)
	})
	return append(out.Bytes(), "\n}\n"...)
}

// open returns the start of exam.json: the fields before the papers, indented, and with no closing brace.
func (r examRecord) open() []byte {
	r.Format, r.SchemeName, r.PageName = question.Format, r.Scheme.String(), r.Page.String()
	return openObject(r, "  ")
}

// writeList writes a comma and the JSON field name, whose value is a list with each item on a new line. It writes
// nothing for no items. spell is called for one item at a time, to bound memory.
func writeList[Item any](out io.Writer, name string, items []Item, spell func(Item) []byte) {
	before := fmt.Sprintf(",\n  %q: [", name)
	for _, item := range items {
		_, _ = fmt.Fprintf(out, "%s\n    %s", before, spell(item))
		before = ","
	}
	if len(items) > 0 {
		_, _ = io.WriteString(out, "\n  ]")
	}
}

// paperJSON returns a paper's own fields on one line, and then a line for each question.
func paperJSON[Question any](p Paper, questions []Question, appendJSON func(*Question, []byte) []byte) []byte {
	text, before := openObject(p, ""), `,"questions":[`
	for i := range questions {
		text, before = appendJSON(&questions[i], append(text, before+"\n      "...)), ","
	}
	return append(text, "\n    ]}"...)
}

// openObject returns a record's JSON without the closing brace, so that more fields can follow.
func openObject[Record examRecord | Paper](record Record, indent string) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(record) // both types always marshal
	return bytes.TrimSpace(bytes.TrimSuffix(text.Bytes(), []byte("}\n")))
}
