package config_test

import (
	"fmt"
	"strings"
	"testing"

	"gametree/internal/config"
	"gametree/question"
)

func TestSectionsInheritFromTheTop(t *testing.T) {
	exam, err := config.Parse(`
Title = "Quiz"
instructions = ["No phones.", "Use a pen."]
values = [-9, 9]
[rules]
cutoff = "GT"
[[section]]
kind = ["root-value", "best-move"]
count = 6
marks = 1.5
[[section]]
kind = "reorder"
depth = 3
values = "0..99"
count = 2
`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range exam.Plan(0) {
		got = append(got, fmt.Sprint(question.KindNames(s.Spec.Kinds), " ", s.Spec.Rules.Cutoff, s.Spec.Values, s.Count, s.Marks))
	}
	if want := "[root-value best-move] gt -9..9 6 1.5|[reorder] gt 0..99 2 0"; strings.Join(got, "|") != want || exam.Heading.Instructions != "No phones.\nUse a pen." {
		t.Error(got, exam.Heading)
	}
	if plan := exam.Plan(4); plan[0].Count != 3 || plan[1].Count != 1 {
		t.Errorf("--count 4 is shared as %d and %d", plan[0].Count, plan[1].Count)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`titel = "x"`:                       `unknown key "titel"`,
		"[[section]]\ncount = 1\nmark = 2":  `section 1: unknown key "mark"`,
		"[rules]\nkind = 'reorder'":         `[rules]: unknown key "kind"`,
		"[layout]\npage = 'a4'":             `unknown key "layout"`,
		"[section]\ncount = 1":              "two pairs of brackets",
		"[[section]]\nkind = 'reorder'":     "section 1 has no count",
		"[[section]]\ncount = 1\nmarks = 0": "marks must be above 0",
		"[[section]]\ncount = 1.5":          "not a whole number",
		"count = 3\n[[section]]\ncount = 1": "count belongs in each section",
		"title = 'a'\nTITLE = 'b'":          "given twice",
		"title = 'a'\ncourse = DA 204":      "line 2",
		"title = { en = 'a' }":              "title must be text",
		"difficulty = 'tough'":              `difficulty: "tough" is not a difficulty`,
	} {
		if _, err := config.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
