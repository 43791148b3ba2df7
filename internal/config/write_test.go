package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/exam"
	"gametree/internal/config"
	"gametree/question/paper"
)

func made(t *testing.T, text string) *paper.Exam {
	t.Helper()
	file, err := config.Parse("exam.toml", []byte(text))
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, text)
	}
	e, err := exam.Make(t.Context(), exam.Plan{
		Heading: file.Heading, SchemeChosen: file.SchemeChosen, Seed: file.Seed,
		Spec: file.Spec, Sections: file.Sections, Count: file.Count,
	}, exam.Observer{})
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, text)
	}
	return e
}

// printed returns all that an exam's first paper and its key say.
func printed(e *paper.Exam) []string {
	lines := []string{fmt.Sprint(e.Heading)}
	for _, q := range e.Papers[0].Questions {
		lines = append(lines, fmt.Sprint(q.Title, q.Text, q.Figures, q.SchemeOr(e.Scheme), q.Tree, q.BriefRules()))
		for _, part := range q.Parts {
			lines = append(lines, fmt.Sprint(part.Tree, part.BriefRules(), part.Ask(), part.Form, part.Marks),
				fmt.Sprint(part.KeyCell(), part.Lines, part.Solution, part.Rubric))
			for _, option := range part.Options {
				lines = append(lines, option.Display())
			}
		}
	}
	return lines
}

const ownPaper = `
title = 'A "quoted" title'
date = "1 May"
instructions = ["One line", "and another"]
seed = "own"

[[section]]
title = "Part A"
scheme = "partial"
figures = ["[1,[x,2]]"]
prompt = "Which hold of b^d?"
options = ["one", "two", "three"]
key = "A;C"

[[section]]
prompt = "What share?"
key = "0.62 to 0.63"
marks = 1.5

[[section]]
text = "Two firms."
tree = "[[3,5],[2,8,1]]"
order = "rtl"
  [[section.part]]
  kind = "pruned-leaves"
  order = "ltr"
  options = ["L5", "L4, L5", "none"]
  [[section.part]]
  prompt = "Explain *why*."
  lines = 4
  solution = "C is at most 2."
  rubric = [["names the bound", 0.5], ["says why", 2]]

[[section]]
tree = "[[3,5],[2,8,1]]"
kind = "root-value"
options = ["3", "cannot be determined"]
key = "A"

[[section]]
depth = 3
  [[section.part]]
  kind = "root-value"
  prompt = "What is the game worth?"
`

func TestAWrittenFileGivesTheSamePaperAgain(t *testing.T) {
	files := map[string]string{"own": ownPaper}
	for _, settings := range []string{
		`count = 10`, "count = 30\nkind = 'all'", "count = 12\nsyllabus = 'games'", "count = 4\ngame = 'nim'",
		"count = 3\nparts = 'root-value,pruned-leaves,pruned-leaves'\nroot = 'min'\ncutoff = 'gt'",
	} {
		files[settings] = "seed = 'again'\n" + settings
	}
	for name, text := range files {
		t.Run(name, func(t *testing.T) {
			e := made(t, text)
			if diff := cmp.Diff(printed(e), printed(made(t, string(config.Write(e, false))))); diff != "" {
				t.Error(diff)
			}
			was, fresh := e.Papers[0], made(t, "seed = 'fresh'\n"+string(config.Write(e, true))).Papers[0]
			for i := range was.Questions {
				a, b := &was.Questions[i], &fresh.Questions[i]
				if a.KindName() != b.KindName() || a.Marks() != b.Marks() || a.Rules != b.Rules {
					t.Errorf("with fresh trees, question %d is %s for %s", i+1, b.KindName(), b.Marks())
				}
			}
			if was.SameQuestions(&fresh) {
				t.Error("no tree is fresh")
			}
		})
	}
}

func TestAFormsFaultNamesNoLineAndReadsNoFile(t *testing.T) {
	for want, form := range map[string]config.Written{
		"part (a): marks: ":                    {Parts: []config.WrittenPart{{Prompt: "Why?", Marks: "lots"}}},
		"tree: the desk cannot reach the file": {Tree: "write.go", Parts: []config.WrittenPart{{Kind: "root-value"}}},
	} {
		if _, err := form.Section(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the error is %v, and should start with %q", err, want)
		}
	}
}
