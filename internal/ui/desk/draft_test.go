package desk_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"gametree/exam"
	"gametree/question/paper"
)

// saved saves a draft at a version, and returns the exam.
func (o *office) saved(id string, version int, folder string) *exam.Edition {
	o.Helper()
	at := o.call("draft/save", `{"id":%q, "version":%d, "folder":%q}`, id, version, folder).Reply.Exam
	return must(exam.Load(filepath.Join(o.dir, at))).Latest()
}

func TestAnEditIsMadeOnceAndOnlyByATabThatIsNotBehind(t *testing.T) {
	o := newOffice(t)
	for range 2 {
		o.call("draft/new", `{"edit":"DRAFT", "count":4}`)
	}
	const remove = `{"id":"DRAFT", "version":1, "number":1, "tab":%q, "edit":%q}`
	o.call("draft/remove", remove, "one", "a")
	o = o.reopened()
	o.call("draft/remove", remove, "one", "a")
	if r := o.try("draft/remove", remove, "two", "b"); !r.Stale {
		t.Errorf("a tab that is behind got %+v", r)
	}
	o.call("draft/remove", remove, "one", "c") // a tab is not behind its own edits
	for range 2 {
		o.call("draft/save", `{"id":"DRAFT", "version":1, "tab":"one", "edit":"d", "folder":"quiz"}`)
	}
	rows := o.call("home", "{}").Reply.Rows
	if count := len(
		must(exam.Load(filepath.Join(o.dir, "quiz"))).Latest().Papers[0].Questions,
	); count != 2 ||
		len(rows) != 1 {
		t.Errorf("the exam has %d questions, and the list is %+v", count, rows)
	}
}

func TestEachKindThatIsTickedIsAskedOfAnOwnTree(t *testing.T) {
	o := newOffice(t)
	const form = `{"trees":"[[3,5],[6,8]]", "settings":{"kind":"root-value,best-move,pruned-count"}}`
	if questions := o.saved(o.call("draft/new", form).Reply.ID, 1, "quiz").Papers[0].Questions; len(questions) != 3 {
		t.Errorf("there are %d questions", len(questions))
	}
}

func TestNewWordsAndRulesLeaveEachPaperItsTree(t *testing.T) {
	o := newOffice(t)
	id := o.call("draft/new", `{"count":1, "settings":{"kind":"pruned-leaves", "form":"mcq"}}`).Reply.ID
	o.call("draft/seat", `{"id":%q, "version":1, "sets":3}`, id)
	before := o.saved(id, 2, "quiz")
	id = o.call("draft/of", `{"exam":"quiz"}`).Reply.ID
	for version, change := range [][2]string{
		{`"parts":[{`, `"text":"Two firms.", "parts":[{"prompt":"Which are skipped?",`},
		{`"parts":[`, `"settings":{"cutoff":"gt"}, "parts":[{"prompt":"Why?", "marks":"6"},`},
	} {
		was := string(o.call("draft", `{"id":%q}`, id).Reply.Questions[0].Written)
		o.call("draft/write", `{"id":%q, "version":%d, "number":1, "was":%s, "written":%s}`,
			id, version+1, was, strings.Replace(was, change[0], change[1], 1))
	}
	for i, p := range o.saved(id, 3, "").Papers {
		q := &p.Questions[0]
		if q.Own || q.Tree.String() != before.Papers[i].Questions[0].Tree.String() {
			t.Errorf("set %s has the tree %s", p.Set, q.Tree)
		}
		got := fmt.Sprintln(q.Text, q.Rules.Cutoff, q.Parts[0].Ask(), q.Parts[0].Marks, q.Parts[1].Ask())
		want(t, "the question", got, "Two firms. gt Why? 6 Which are skipped?")
	}
}

func TestSetsOfOwnQuestionsGetTheirOwnGeneratedOnes(t *testing.T) {
	o := newOffice(t)
	id := o.call("draft/new", `{"written":{"parts":[{"prompt":"Why?"}]}}`).Reply.ID
	o.call("draft/seat", `{"id":%q, "version":1, "sets":2}`, id)
	o.call("draft/add", `{"id":%q, "version":2, "wanted":{}}`, id)
	if sets := o.saved(id, 3, "quiz").Papers; sets[0].SameQuestions(&sets[1]) {
		t.Error("the sets are the same")
	}
}

func TestOnePaperForEveryoneHasNoSet(t *testing.T) {
	o := newOffice(t)
	id := o.call("draft/new", `{"count":2}`).Reply.ID
	o.call("draft/seat", `{"id":%q, "version":1, "student":{"id":"1", "name":"Asha"}}`, id)
	o.call("draft/seat", `{"id":%q, "version":2, "student":{"id":"2", "name":"Ben"}, "sets":1}`, id)
	o.saved(id, 3, "quiz")
	id = o.call("draft/of", `{"exam":"quiz"}`).Reply.ID
	want(t, "a second student 2", o.try("draft/seat", `{"id":%q, "version":1, "student":{"id":"2"}}`, id).Error, "Ben")
	o.call("draft/seat", `{"id":%q, "version":1, "student":{"id":"3", "name":"Cy"}}`, id)
	if e := o.saved(id, 2, ""); len(e.Papers) != 3 || !exam.OnePaper(e.Exam) {
		t.Errorf("the papers are %+v", e.Papers)
	}
}

func TestPrintSaysWhatToPrintAgain(t *testing.T) {
	const looks, ida = `"title":"Quiz", "page":"a4"`, `"student":{"id":"9", "name":"Ida"}`
	for want, edits := range map[string][][2]string{
		"Print the 1 added paper":   {{"seat", ida}},
		"again: the heading":        {{"present", looks + `, "course":"AI"`}},
		"Every paper has a new id":  {{"present", looks + `, "scheme":"method"`}},
		"again: the instructions":   {{"seat", ida}, {"present", looks + `, "instructions":"Be brief."`}},
		"again: the questions":      {{"weigh", `"number":1, "marks":"4"`}},
		"Print every answer sheet.": {{"present", looks + `, "bubbles":true`}},
	} {
		o := newOffice(t)
		quiz(t, filepath.Join(o.dir, "quiz"), paper.Student{ID: "1", Name: "Asha"})
		id := o.call("draft/of", `{"exam":"quiz"}`).Reply.ID
		for i, edit := range edits {
			o.call("draft/"+edit[0], `{"id":%q, "version":%d, %s}`, id, i+1, edit[1])
		}
		o.saved(id, len(edits)+1, "")
		got := fmt.Sprint(o.call("exam", `{"exam":"quiz", "section":"print"}`).Reply.Print)
		if !strings.Contains(got, want) || strings.Contains(got, exam.AddedFile) != strings.Contains(want, "added") {
			t.Errorf("Print has %s, and should say %q", got, want)
		}
	}
}

func TestAnExamKeepsItsMarksThroughARenameAndTheBin(t *testing.T) {
	o := newOffice(t)
	quiz(t, filepath.Join(o.dir, "quiz"))
	o.take("quiz", "a.csv", answers)
	want(
		t,
		"a name that leads out",
		o.try("exam/rename", `{"exam":"quiz", "title":"Quiz", "folder":"../x"}`).Error,
		"will not do",
	)
	o.call("exam/rename", `{"exam":"quiz", "title":"Test", "folder":"test"}`)
	binned := o.call("exam/bin", `{"exam":"test"}`).Reply.ID
	if rows := o.call("home", "{}").Reply.Rows; len(rows) > 0 {
		t.Errorf("the list has %+v", rows)
	}
	quiz(t, filepath.Join(o.dir, "test"))
	back := o.call("exam/restore", `{"id":%q}`, binned).Reply.Exam
	o.take(back, "late.csv", "Roll No,Name,Q1,Q2,Q3\n4,Di,3,4,B\n")
	want(t, "grades.csv", o.read("test-2/results/grades.csv"), "1,Asha,graded,3,", "4,Di,graded,3,")
}

func TestAnOwnQuestionIsTitledByItsFirstWords(t *testing.T) {
	o := newOffice(t)
	const parts = `{"prompt":"How many leaves does a *full* binary tree of depth 3 have?", "key":"8"}, {"prompt":"Why?"}`
	o.saved(o.call("draft/new", `{"written":{"parts":[%s]}}`, parts).Reply.ID, 1, "quiz")
	o.take("quiz", "a.csv", "Roll No,Q1a,Q1b\n1,8,\n")
	results := o.send(http.MethodPost, o.address+"api/exam", strings.NewReader(`{"exam":"quiz", "section":"results"}`))
	want(t, "the results", results.body, `"title":"How many leaves does a full binary tree…"`, `"title":"Why?"`)
	review := o.send(http.MethodPost, o.address+"api/exam", strings.NewReader(`{"exam":"quiz", "section":"review"}`))
	want(t, "the review, which shows the prompt", review.body, `"title":"Marked by hand"`, `"prompt":"Why?"`)
}

func TestUndoGoesBackStepByStepInEachDraft(t *testing.T) {
	o := newOffice(t)
	id, other := o.call("draft/new", `{"count":4}`).Reply.ID, o.call("draft/new", `{"count":2}`).Reply.ID
	for version, step := range []struct {
		edit string
		left int
	}{{"remove", 3}, {"remove", 2}, {"undo", 3}, {"remove", 2}, {"undo", 3}, {"undo", 4}} {
		reply := o.call("draft/"+step.edit, `{"id":%q, "version":%d, "number":1}`, id, version+1).Reply
		if len(reply.Questions) != step.left {
			t.Fatalf("step %d leaves %d questions", version+1, len(reply.Questions))
		}
		o.call("draft/move", `{"id":%q, "version":%d, "number":1, "to":2}`, other, version+1)
	}
	want(t, "a further undo", o.try("draft/undo", `{"id":%q, "version":7}`, id).Error, "no change left")
}
