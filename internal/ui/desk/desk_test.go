package desk_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/safefile"
	"gametree/internal/ui/desk"
	"gametree/question/paper"
)

const answers = "Roll No,Name,Q1,Q2,Q3\n1,Asha,3,4,B\n2,Ben,3,9,B\n3,Cy,0,0,B\n"

func TestADraftOutlastsTheDeskAndIsSavedAsItWasShown(t *testing.T) {
	o := newOffice(t)
	id := o.call("draft/new", `{"title":"Quiz 3", "count":3, "settings":{"difficulty":"easy"}}`).Reply.ID
	o.call("draft/replace", `{"id":%q, "version":1, "number":2}`, id)
	o.call("draft/move", `{"id":%q, "version":2, "number":2, "to":1}`, id)
	shown := o.get("proof/worksheet.pdf?version=3&id=" + id).body
	want(t, "the proof", shown, "%PDF")

	o = o.reopened()
	for call, request := range map[string]string{"remove": `"number":1`, "save": `"folder":"quiz"`} {
		if r := o.try("draft/"+call, `{"id":%q, "version":2, %s}`, id, request); !r.Stale {
			t.Errorf("%s, from a tab that is behind, gave %+v", call, r)
		}
	}
	o.call("draft/save", `{"id":%q, "version":3, "folder":"quiz"}`, id)
	if o.read("quiz/worksheet.pdf") != shown {
		t.Error("the worksheet is not the one that was shown")
	}
	if rows := o.call("home", "{}").Reply.Rows; len(rows) != 1 || rows[0].Title != "Quiz 3" || rows[0].Draft != "" {
		t.Errorf("the list has %+v", rows)
	}
}

func TestTheListPairsEachExamWithItsMarksWhereverTheyAre(t *testing.T) {
	o := newOffice(t)
	ctx, quiet := t.Context(), exam.Observer{}
	grade := func(folder, book string) {
		in := gradebook.Intake{Exam: must(exam.Load(folder)), Files: []gradebook.File{{Name: "a.csv", Data: []byte(answers)}}}
		must(gradebook.Open(filepath.Join(o.dir, book)).Grade(ctx, in, quiet))
	}
	quiz(t, filepath.Join(o.dir, "term/quiz"))
	grade(filepath.Join(o.dir, "term/quiz"), "marks")
	for _, dir := range []string{filepath.Join(o.dir, "fresh"), o.outside} {
		must(exam.Create(ctx, exam.Destination{Dir: dir}, exam.Plan{Count: 3}, quiet))
	}
	grade(o.outside, "fresh/results")
	do(t, os.Mkdir(filepath.Join(o.dir, "broken"), 0o777))
	do(t, os.WriteFile(filepath.Join(o.dir, "broken", exam.RecordFile), []byte("{"), 0o666))

	got := map[string]string{}
	for _, row := range o.call("home", "{}").Reply.Rows {
		got[row.Exam] = fmt.Sprint(row.Book, " marked:", row.Tally != nil, " damaged:", row.Trouble != "")
	}
	expected := map[string]string{
		"term/quiz": "marks marked:true damaged:false",
		"fresh":     "fresh/results-2 marked:false damaged:false",
		"":          "fresh/results marked:true damaged:false",
		"broken":    "broken/results marked:false damaged:true",
	}
	if diff := cmp.Diff(expected, got); diff != "" {
		t.Error(diff)
	}
	want(t, "an exam with another's marks", o.try("exam", `{"exam":"fresh"}`).Error, "another exam")
	for _, section := range []string{"print", "mark", "review", "results", "students", "rulings"} {
		o.call("exam", `{"book":"fresh/results", "section":%q}`, section)
	}
}

const setMarks = `{"exam":"quiz", "version":%s, "rulings":[{"act":"set", "student":%q, "question":%q, "marks":%q}]}`

func TestTwoTabsAndACommandKeepEachOthersRulings(t *testing.T) {
	o := newOffice(t)
	quiz(t, filepath.Join(o.dir, "quiz"))
	seen := o.take("quiz", "a.csv", answers).Reply.Version
	penalty := gradebook.Ruling{Act: gradebook.Adjust, Student: "1", Marks: new(gradebook.Points(-100))}
	must(gradebook.Open(filepath.Join(o.dir, "quiz/results")).Rule(t.Context(), exam.Observer{}, penalty))

	// Of tabs on two desks that all start from one version, one wins each mark.
	var tabs sync.WaitGroup
	desks, replies := []*office{o, o.reopened()}, make([]reply, 4)
	for i := range replies {
		tabs.Go(func() { replies[i] = desks[i%2].try("rule", setMarks, seen, "3", fmt.Sprint(1+i/2), "0.5") })
	}
	tabs.Wait()
	for i := 0; i < len(replies); i += 2 {
		if one, other := replies[i], replies[i+1]; one.Stale == other.Stale {
			t.Errorf("two tabs ruled on one answer, and got %q and %q", one.Error, other.Error)
		}
	}
	want(t, "grades.csv", o.read("quiz/results/grades.csv"), "1,Asha,graded,2,", "3,Cy,graded,2,")
	again := `{"exam":"quiz", "version":%s, "rulings":[{"act":"adjust", "student":"1", "marks":"-1"}]}`
	want(t, "the penalty that the command gave", o.try("rule", again, seen).Error, "ruling 1 was made elsewhere")
}

func TestAJobThatWaitsCanBeWatchedAndStopped(t *testing.T) {
	o := newOffice(t)
	quiz(t, filepath.Join(o.dir, "quiz"))
	o.take("quiz", "a.csv", answers)
	before := o.read("quiz/results/book.json")
	policy := safefile.Policy{Ledger: ".gametree-results", Record: gradebook.BookFile}
	command := must(safefile.Begin(t.Context(), filepath.Join(o.dir, "quiz/results"), policy))
	defer command.Close()

	batch := o.upload("late.csv", strings.NewReader("Roll No,Name,Q1,Q2,Q3\n4,Di,3,4,B\n")).Reply.Batch
	ended := make(chan reply)
	go func() { ended <- o.try("take?job=late", `{"exam":"quiz", "file":{"batch":%q}}`, batch) }()
	for o.call("exam", `{"exam":"quiz", "section":"mark"}`).Reply.Mark.Running != "late" {
		time.Sleep(5 * time.Millisecond)
	}
	if !o.call("progress", `{"job":"late"}`).Reply.Running {
		t.Error("the job is not said to be running")
	}
	o.call("stop", `{"job":"late"}`)
	want(t, "the report", (<-ended).Reply.Mark.Reports[0].Trouble, "stopped")
	if o.read("quiz/results/book.json") != before {
		t.Error("the book was changed")
	}
}

func TestAFileThatIsRefusedSaysWhatToDo(t *testing.T) {
	o := newOffice(t)
	quiz(t, filepath.Join(o.dir, "quiz"))
	for name, c := range map[string]struct{ content, advice string }{
		"asha.txt":  {o.read("quiz/answers.txt"), "one student's answers"},
		"paper.pdf": {o.read("quiz/worksheet.pdf"), "Only answer sheets with bubbles can be scanned"},
		"latin.csv": {"Roll No,Name,Q1,Q2,Q3\n1,Zo\xeb,3,4,B\n", "choose its encoding"},
	} {
		want(t, name, o.take("quiz", name, c.content).Reply.Mark.Reports[0].Trouble, c.advice)
	}
	batch := o.upload("latin.csv", strings.NewReader("Roll No,Name,Q1,Q2,Q3\n1,Zo\xeb,3,4,B\n")).Reply.Batch
	o.call("take", `{"exam":"quiz", "file":{"batch":%q, "name":"latin.csv", "encoding":"windows-1252"}}`, batch)
	want(t, "grades.csv", o.read("quiz/results/grades.csv"), "1,Zoë,graded,3,")
}

func TestAStudentWhoIsAddedAfterMarkingReachesTheBook(t *testing.T) {
	o := newOffice(t)
	quiz(t, filepath.Join(o.dir, "quiz"), paper.Student{ID: "1", Name: "Asha"}, paper.Student{ID: "2", Name: "Ben"})
	o.take("quiz", "a.csv", "Roll No,Q1,Q2,Q3\n1,3,4,B\n")
	id := o.call("draft/of", `{"exam":"quiz"}`).Reply.ID
	if again := o.call("draft/of", `{"exam":"quiz"}`).Reply.ID; again != id {
		t.Error("a second draft of the exam was begun")
	}
	batch := o.upload("class.csv", strings.NewReader("Roll No,Name\n9,Ida\n1,Asha\n2,Ben\n")).Reply.Batch
	o.call("draft/seat", `{"id":%q, "version":1, "roster":{"batch":%q, "name":"class.csv"}}`, id, batch)
	o.call("draft/save", `{"id":%q, "version":2}`, id)
	want(t, "grades.csv", o.read("quiz/results/grades.csv"), "1,Asha,graded,3,", "9,Ida,absent")
	want(t, "the added paper", o.get("file/added.pdf?in=quiz").body, "%PDF")
}

func TestAChoiceOfEditionSaysWhatEachWouldScore(t *testing.T) {
	o := newOffice(t)
	quiz(t, filepath.Join(o.dir, "quiz"))
	o.take("quiz", "a.csv", answers)
	id := o.call("draft/of", `{"exam":"quiz"}`).Reply.ID
	const other = `{"count":1, "trees":"[[7,8],[1,9]]", "settings":{"kind":"root-value", "form":"nat"}}`
	o.call("draft/replace", `{"id":%q, "version":1, "number":1, "wanted":%s}`, id, other)
	o.call("draft/weigh", `{"id":%q, "version":2, "number":1, "marks":"2"}`, id)
	o.call("draft/save", `{"id":%q, "version":3}`, id)
	asked := o.take("quiz", "late.csv", "Roll No,Name,Q1,Q2,Q3\n4,Di,3,4,B\n").Reply.Mark.Reports[0]
	want(t, "the choices", fmt.Sprint(asked.Editions), `edition 1, "Quiz": 3 of 3`, `edition 2, "Quiz": 2 of 3`)
	o.call("take", `{"exam":"quiz", "file":{"batch":%q, "name":"late.csv"}, "edition":2}`, asked.Batch)
	want(t, "the results", o.call("exam", `{"exam":"quiz", "section":"results"}`).Reply.Results.Editions,
		"3 students sat edition 1, of 3 marks; 1 student sat edition 2, of 4 marks")
}

func TestADeskThatIsClosedLeavesNothingOfItsOwn(t *testing.T) {
	dir := t.TempDir()
	t.Run("open", func(t *testing.T) {
		o := (&office{TB: t, dir: dir}).reopened()
		o.upload("class.csv", strings.NewReader(answers))
		o.call("draft/discard", `{"id":%q}`, o.call("draft/new", `{"count":1}`).Reply.ID)
	})
	if entries := must(os.ReadDir(dir)); len(entries) > 0 {
		t.Errorf("%s is left", entries[0].Name())
	}
	if _, err := desk.Open(filepath.Join(dir, "missing")); err == nil {
		t.Error("a desk was opened on no folder")
	}
}

func TestAddAnswersNamesWhoIsMissingAfterARestart(t *testing.T) {
	o := newOffice(t)
	quiz(t, filepath.Join(o.dir, "quiz"), paper.Student{ID: "1", Name: "Asha"}, paper.Student{ID: "2", Name: "Ben"})
	o.take("quiz", "a.csv", "Roll No,Q1,Q2,Q3\n1,3,4,B\n")
	o = o.reopened()
	page := o.send(http.MethodPost, o.address+"api/exam", strings.NewReader(`{"exam":"quiz", "section":"mark"}`))
	want(t, "the page", page.body, `"missing":[{"id":"2","name":"Ben"}]`)
}
