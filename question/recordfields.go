package question

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Format is the version of the records that this program writes, and the newest that it reads.
const Format = 2

// record is the JSON of a question, or of one of its parts. Unknown fields are ignored, so users can add some.
type record struct {
	Format     int               `json:"format"`
	ID         ID                `json:"id"`
	Kind       string            `json:"kind"`
	Form       string            `json:"form"`
	Difficulty string            `json:"difficulty"`
	Marks      json.Number       `json:"marks"`
	Tree       string            `json:"tree"`
	Root       string            `json:"root"`
	Order      string            `json:"order"`
	Cutoff     string            `json:"cutoff"`
	Rules      []string          `json:"rules"` // the fields that a program must know to read the record rightly
	Target     string            `json:"target"`
	Branching  int               `json:"branching"`
	Depth      int               `json:"depth"`
	Prompt     string            `json:"prompt"`
	Options    []string          `json:"options"`
	Claims     []*ClaimRecord    `json:"claims"`
	Parts      []json.RawMessage `json:"parts"`
	settingFields
	ownFields
	secretFields

	json []byte // the whole record, for the rules that have no field here
}

// settingFields are what a teacher puts around a question.
type settingFields struct {
	Title   string         `json:"section_title,omitempty"`
	Text    string         `json:"setting,omitempty"`
	Figures []figureFields `json:"figures,omitempty"`
	Scheme  string         `json:"scheme,omitempty"`
	Own     bool           `json:"own,omitempty"`
}

// schemeRule is listed in the "rules" of a question that has its own scheme, so that older releases refuse the record.
const schemeRule = "scheme"

type figureFields struct {
	Tree string `json:"tree"`
	Root string `json:"root"`
}

// ownFields say which of an item's prompt, options, lines and key come from the teacher.
type ownFields struct {
	OwnPrompt  bool   `json:"own_prompt,omitempty"`
	OwnOptions bool   `json:"own_options,omitempty"`
	Lines      int    `json:"answer_lines,omitempty"`
	Sealed     string `json:"sealed,omitempty"` // secretFields in base64, which hides them from a glance and no more
}

// secretFields are what no worksheet shows of a part.
type secretFields struct {
	Key      *string        `json:"key,omitempty"`
	Solution string         `json:"model_answer,omitempty"`
	Rubric   []rubricFields `json:"marking_rubric,omitempty"`
}

type rubricFields struct {
	Text  string      `json:"text"`
	Marks json.Number `json:"marks"`
}

// NewerFormatError refuses a file that a later release wrote.
type NewerFormatError struct{ Format int }

func (e *NewerFormatError) Error() string {
	return fmt.Sprintf("it is of format %d, and this gametree reads up to format %d: install a newer gametree",
		e.Format, Format)
}

// DecodeJSON reads the JSON of a question or an exam into record. format must point to record's field for "format". A
// format that is too new gives a NewerFormatError, even if other fields have the wrong type.
func DecodeJSON(data []byte, record any, format *int) error {
	err := json.Unmarshal(data, record)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if line := 1 + strings.Count(strings.TrimSpace(string(data[:syntax.Offset])), "\n"); line > 1 {
			return fmt.Errorf("it is not valid JSON at line %d: %w", line, err)
		}
		return fmt.Errorf("it is not valid JSON: %w", err)
	}
	switch mismatch, mistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case *format > Format:
		return &NewerFormatError{*format}
	case mistyped:
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "the record"), mismatch.Value)
	case err == nil && *format < 1:
		return errors.New(`it has no "format", so gametree did not write it`)
	}
	return err
}
