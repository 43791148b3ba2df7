package exam_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/examtest"
	"gametree/question"
)

func exportedBank(t *testing.T, path, name string) []byte {
	t.Helper()
	source := must(exam.Open(path))
	defer source.Close()
	var file bytes.Buffer
	how := exam.Export{Format: must(exam.FormatFor(name, nil, exam.Formats()))}
	if err := must(source.Export(t.Context(), how))[0].Content(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestEveryFormatIsChosenByItsExtension(t *testing.T) {
	for _, format := range exam.Formats() {
		if got := must(exam.FormatFor("x"+format.Extensions[0], nil, exam.Formats())); got != format {
			t.Errorf("%s chooses %s, and not %s", format.Extensions[0], got, format)
		}
	}
}

func TestDataHasOneTypeToAColumnAndRightAnswers(t *testing.T) {
	const topic = "=1+1"
	path := savedBank(t, exam.Plan{Seed: "data", Sections: []generator.Section{
		{Spec: examtest.Spec(t, "kind=all"), Count: 60, Setting: question.Setting{Title: topic}},
		{Spec: examtest.Spec(t, "parts=root-value,unknown-range"), Count: 2, Marks: question.OneMark},
	}})
	var parts []question.Part
	source := must(exam.Open(path))
	defer source.Close()
	for q, err := range source.Questions(t.Context()) {
		parts = append(parts, must(q, err).Parts...)
	}
	lines := slices.Collect(bytes.Lines(exportedBank(t, path, "x.json")))
	table := must(csv.NewReader(bytes.NewReader(exportedBank(t, path, "x.csv"))).ReadAll())
	sheet := must(must(excelize.OpenReader(bytes.NewReader(exportedBank(t, path, "x.xlsx")))).GetRows("Questions"))
	if len(lines) != 64 || len(table) != 65 || len(sheet) != 65 {
		t.Fatalf("%d lines, %d and %d rows", len(lines), len(table), len(sheet))
	}
	types, ids := map[string]reflect.Type{}, map[any]bool{}
	answerAt := slices.Index(table[0], "answer")
	for i, line := range lines {
		var row map[string]any
		if err := json.Unmarshal(line, &row); err != nil || len(row) != 12 || ids[row["id"]] {
			t.Fatalf("%v: %s", err, line)
		}
		ids[row["id"]] = true
		for name, value := range row {
			if value == nil || i > 0 && types[name] != reflect.TypeOf(value) {
				t.Errorf("line %d: %s is %#v", i+1, name, value)
			}
			types[name] = reflect.TypeOf(value)
		}
		for _, answer := range []string{row["answer"].(string), table[i+1][answerAt], sheet[i+1][answerAt]} {
			if read, err := parts[i].Read(answer); err != nil || !question.Accepted(parts[i].Key, read) {
				t.Errorf("line %d: the answer %q is not right: %v", i+1, answer, err)
			}
		}
		if row["topic"] != topic || table[i+1][1] != "'"+topic || sheet[i+1][1] != topic {
			t.Errorf("line %d: the topics are %q, %q and %q", i+1, row["topic"], table[i+1][1], sheet[i+1][1])
		}
		if asked := row["question"].(string); !strings.Contains(asked, row["tree"].(string)) {
			t.Errorf("line %d does not stand alone: %s", i+1, asked)
		}
	}
}
