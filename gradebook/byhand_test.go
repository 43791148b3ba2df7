package gradebook_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/gradebook"
	"gametree/internal/classtest"
)

// essayBook has the students 007 and 012, whose first two answers are 1, B and 2, B, for a mark each.
func essayBook(t *testing.T) *testBook {
	return newBook(t, classtest.Stored(t, classtest.WithEssay(t, "007", "012")))
}

const essayAnswers = "Roll No,Q1,Q2\n007,1,B\n012,2,B\n"

func ticks(student string, items ...int) gradebook.Ruling {
	return gradebook.Ruling{Act: gradebook.Set, Student: student, Question: label("3"), Rubric: append([]int{}, items...)}
}

func TestAStudentIsUnderReviewUntilTheEssayHasMarks(t *testing.T) {
	b := essayBook(t)
	b.expect("007 review 2, 012 review 2", "unmarked 2", "unmarked 3")(b.grade("a.csv", essayAnswers))
	b.expect("007 graded 4, 012 review 2", "unmarked 3")(b.rule(ticks("007", 2)))
	b.expect("007 graded 4, 012 graded 2")(b.rule(ticks("012")))
	b.expect("007 review 2, 012 graded 2", "unmarked 2")(b.undo(1))
	b.expect("007 graded 2, 012 graded 2")(b.rule(gradebook.Ruling{Act: gradebook.Drop, Question: label("3")}))
}

func TestAnItemsNewMarksReachEveryPaperThatEarnedIt(t *testing.T) {
	b := essayBook(t)
	must(b.grade("a.csv", essayAnswers))
	b.expect("007 graded 5, 012 graded 3")(b.rule(ticks("007", 1, 2), ticks("012", 1)))
	reweigh := func(item int, marks string) gradebook.Ruling {
		return gradebook.Ruling{Act: gradebook.Reweigh, Question: label("3"), Item: item, Marks: points(marks)}
	}
	b.expect("007 graded 4.5, 012 graded 2.5")(b.rule(reweigh(1, "0.5")))
	b.expect("refused: the items would come to 4 marks")(b.rule(reweigh(1, "2")))
	b.expect("007 graded 5, 012 graded 4")(b.rule(reweigh(2, "1"), reweigh(1, "2")))
	outcome := b.expect("007 graded 5, 012 graded 4")(b.undo(4)) // 2 + 2 is held to the 3 that it carries
	want := []string{
		"Earned (2 marks): names the bound", "Not earned (2 marks): says why it holds",
		"Solution: MAX has a better move already.",
	}
	got := outcome.Results[1].Report.Results[2].Feedback().Lines
	if diff := cmp.Diff(want, got[len(got)-3:]); diff != "" {
		t.Error(diff)
	}
	const capped = "These come to 4 marks, and the question carries 3."
	if got := outcome.Results[0].Report.Results[2].Feedback().Lines; !slices.Contains(got, capped) {
		t.Error(got)
	}
	b.expect("refused: there is no item 3")(b.rule(reweigh(3, "1")))
	b.expect("refused: there is no item 0")(b.rule(ticks("007", 0)))
}

func TestAColumnOfMarks(t *testing.T) {
	for _, header := range []string{"Q3 marks", "q3 Marks (out of 3)", "Question 3 score", "3 marks", "Q3_marks"} {
		b := essayBook(t)
		b.expect("007 graded 3.5, 012 graded 2")(
			b.grade("a.csv", "Roll No;Q1;Q2;Q3;"+header+"\n007;1;B;it is worse;1,5\n012;2;B;;0\n"))
	}
	for cell, why := range map[string]string{
		"4": "the question carries 3", "-1": "the question carries 3", "1/2": "that is not", "good": "that is not",
	} {
		b := essayBook(t)
		b.expect("007 review 2, 012 absent",
			`unmarked 2: question 3 has no marks yet: its column of marks has "`+cell+`", but `+why,
		)(b.grade("a.csv", "Roll No,Q1,Q2,Q3 marks\n007,1,B,"+cell+"\n"))
	}
}

func TestAFileOfMarksAloneLeavesTheAnswers(t *testing.T) {
	b := essayBook(t)
	const header = "Timestamp,Roll No,Q3 marks\n"
	marks := func(first, second string) string {
		return header + "2027-03-12 10:00,007," + first + "\n2027-03-12 10:01,012," + second + "\n"
	}
	b.expect("007 review, 012 absent", "only-marks 2")(b.grade("marks.csv", marks("3", "")))
	b.expect("007 graded 5, 012 review 2", "unmarked 3")(b.grade("a.csv", essayAnswers))
	// The marks were in the wrong row.
	b.expect("007 review 2, 012 graded 5", "unmarked 2")(b.grade("marks.csv", marks("", "3")))
	b.expect("007 graded 3, 012 graded 4")(b.grade("second marker.csv", marks("1", "2")))
	// The first file, with another change, does not bring its old marks back.
	b.expect("007 graded 2, 012 graded 4")(b.grade("marks.csv", marks("0", "3")))
	b.expect("007 graded 3, 012 graded 4")(b.grade("marks.csv", marks("", "3"))) // the second marker's 1 is left
	b.expect("007 graded 3, 012 graded 3", "assumed 3: it gives 2 for question 3, but ruling 1")(b.rule(ticks("012", 1)))
	b.expect("007 review 2, 012 graded 3",
		`unmarked 2: question 3 has no marks yet: its column of marks has "1", but another of the student's rows has "2"`,
		"assumed 3",
	)(b.grade("twice.csv", "Roll No,Q3 marks\n007,1\n007,2\n"))
}

func TestMarksUnderAMistypedIDAreAskedAbout(t *testing.T) {
	b := essayBook(t)
	must(b.grade("a.csv", essayAnswers))
	outcome := must(b.grade("marks.csv", "Roll No,Q3 marks\n007,3\n021,1\n"))
	if d := outcome.Doubts[len(outcome.Doubts)-1]; d.Reason != gradebook.NoStudent {
		t.Fatal(spell(outcome, nil))
	}
	b.expect("007 graded 5, 012 graded 3")(b.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 4, Student: "012"}))
}
