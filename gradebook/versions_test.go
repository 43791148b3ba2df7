package gradebook_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/question/paper"
)

func TestANewVersionOfAFile(t *testing.T) {
	// The keys are 1 for student 007, 2 for 012 and 3 for A3, and then B.
	for why, c := range map[string]struct {
		before, name, after string
		want                []string
	}{
		"a row is missing": {"007,1,B\n012,2,B", "a.csv", "007,1,B", []string{"007 graded 2, 012 graded 2, A3 absent"}},
		"a row is emptied": {"007,1,B\n012,2,B", "a.csv", "007,1,B\n012,,", []string{
			"007 graded 2, 012 review 2, A3 absent", "withdrawn 3: the student's row is empty",
		}},
		"answers move out of an absentee's row": {"007,1,B\n012,3,C\nA3,,", "a.csv", "007,1,B\n012,,\nA3,3,C", []string{
			"007 graded 2, 012 review -0.33, A3 graded 0.67", "withdrawn 3: the new version of the file has these answers",
		}},
		"the only answers move": {"012,3,C\nA3,,", "a.csv", "012,,\nA3,3,C", []string{
			"007 absent, 012 review -0.33, A3 graded 0.67", "withdrawn 2",
		}},
		"an id is changed": {"007,1,B\n012,3,B", "dir/a.csv", "007,1,B\nA3,3,B", []string{
			"007 graded 2, 012 review 1, A3 graded 2", "withdrawn 3",
		}},
		"an unknown id is corrected": {"999,3,B", "a.csv", "A3,3,B", []string{"007 absent, 012 absent, A3 graded 2"}},
		"two ids are swapped": {"007,2,B\n012,1,B", "a.csv", "012,2,B\n007,1,B", []string{
			"007 graded 2, 012 graded 2, A3 absent",
		}},
		"a colleague's file has the same name": {"007,1,B\n012,,", "a.csv", "007,,\n012,2,B", []string{
			"007 graded 2, 012 graded 2, A3 absent",
		}},
		"a file has another name": {"007,1,B\n012,3,B", "b.csv", "007,1,B\n012,,\nA3,3,B", []string{
			"007 graded 2, 012 graded 1, A3 graded 2",
		}},
	} {
		t.Run(why, func(t *testing.T) {
			d := newBook(t, rostered(t))
			must(d.grade("a.csv", plain+c.before))
			settleAll(d, d.expect(c.want...)(d.grade(c.name, plain+c.after)))
			if again := must(d.grade(c.name, plain+c.after)); len(again.Changes) > 0 {
				t.Errorf("the same file again changes %v", again.Changes)
			}
		})
	}
}

func TestAWithdrawalIsAskedAboutOnce(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,1,B\n012,2,B"))
	must(d.grade("a.csv", plain+"007,1,B\n012,,"))
	d.expect("007 graded 2, 012 graded 2, A3 absent")(d.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 2}))
	d.expect("007 graded 1, 012 graded 2, A3 absent")(d.grade("a.csv", plain+"007,1,-\n012,,"))
}

func TestACellCanBeChangedBack(t *testing.T) {
	d := newBook(t, rostered(t))
	for _, step := range [][3]string{
		{"a.csv", "1", "2"}, {"a.csv", "99", "1"}, {"a.csv", "1", "2"}, {"a.csv", "99", "1"}, {"old.csv", "1", "1"},
	} {
		d.expect("007 graded " + step[2] + rest)(d.grade(step[0], plain+"007,"+step[1]+",B"))
	}
}

func TestARowThatEmptiesCellsCountsAndSaysSo(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,1,B"))
	changes := d.expect("007 graded 1" + rest)(d.grade("b.csv", plain+"007,,B")).Changes
	if !strings.HasSuffix(changes[0].String(), "and is empty for 1 question that it answered") {
		t.Error(changes)
	}
}

func TestTwoRowsWithOneNameAreOneStudentsRivals(t *testing.T) {
	const form = "Timestamp,Name,Q1,Q2\n2027-01-05 10:00,Asha Rao,5,B\n2027-01-05 10:20,Asha Rao,1,B"
	d := newBook(t, onePaper(t))
	d.expect("Asha Rao review", "rival", "rival")(d.grade("a.csv", form))
	d.expect("Asha Rao graded 2", "assumed 2: it was set aside")(d.take(gradebook.Intake{Resubmit: gradebook.KeepLast}))
}

func TestAnAssignmentNeverReplacesAnswersUnseen(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,1,B\n999,5,B"))
	give := gradebook.Ruling{Act: gradebook.Assign, Entry: 2, Student: "007"}
	d.expect("007 review"+rest, "rival 2", "rival 3")(d.rule(give))
	d.expect("007 graded 1" + rest)(d.rule(give))
	d.expect("007 review"+rest, "rival 2", "rival 3")(d.undo(2))
	d.expect("007 graded 2" + rest)(d.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 1}))
}

func TestMovingARowOfTheFormAsksForItsPaper(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", head+"012,P2,3,B"))
	give := gradebook.Ruling{Act: gradebook.Assign, Entry: 1, Student: "A3"}
	d.expect(
		"refused: entry 1 (a.csv, row 2) names paper P2, which is student 012's, and student A3's is P3",
	)(
		d.rule(give),
	)
	give.Paper = "P3"
	d.expect("007 absent, 012 absent, A3 graded 2")(d.rule(give))
}

func TestRulingsOnAnswersGoWithTheirEntry(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,?!x,A"))
	must(d.rule(
		gradebook.Ruling{Act: gradebook.Answer, Student: "007", Question: label("1"), Text: "2"},
		gradebook.Ruling{Act: gradebook.Adjust, Student: "007", Marks: points("-1")},
	))
	d.expect(
		"007 absent, 012 graded 0.67, A3 absent", "assumed 0: ruling 2 adjusts their total",
	)(
		d.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 1, Student: "012"}),
	)
}

func TestAnUploadCanBeTakenOutAtAnyTime(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,1,B"))
	must(d.grade("wrong.csv", plain+"007,5,C\n012,5,C\n999,5,C"))
	must(d.grade("late.csv", plain+"A3,3,B"))
	must(d.rule(gradebook.Ruling{Act: gradebook.Set, Student: "012", Question: label("1"), Marks: points("1")}))
	out := gradebook.Ruling{Act: gradebook.Remove, Upload: 2}
	d.expect("007 graded 2, 012 absent, A3 graded 2")(d.rule(out))
	if repeated := must(d.rule(out)); len(repeated.Made) > 0 {
		t.Error("a standing removal was made again")
	}
	d.expect("007 graded -0.33, 012 graded 0.67, A3 graded 2, 999 review", "no-student")(d.undo(2))
}

func TestAClassListCanComeWhileMarking(t *testing.T) {
	d := newBook(t, onePaper(t))
	must(d.grade("a.csv", plain+"7,1,B\n55,1,C"))
	must(d.rule(gradebook.Ruling{Act: gradebook.Adjust, Student: "7", Marks: points("-0.5")}))
	list := []paper.Student{{ID: "007", Name: "Zoë Rao"}, {ID: "012", Name: "Ben Ng"}}
	outcome := d.expect("007 graded 1.5, 012 absent, 55 review 0.67", "assumed 2", "no-student 3")(
		gradebook.Open(d.dir).AddClassList(t.Context(), d.exam, "class.csv", list, exam.Observer{}))
	if len(outcome.Exam.Editions) != 1 || outcome.Results[0].Student.Name != "Zoë Rao" {
		t.Errorf("%d editions, and %+v", len(outcome.Exam.Editions), outcome.Results[0].Student)
	}
}

func TestTheBooksOwnFilesAreNoAnswers(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,1,B\n999,1,B"))
	for _, name := range []string{
		gradebook.GradesFile, gradebook.WorkbookFile, gradebook.ReviewFile, gradebook.MoodleFile, gradebook.CanvasFile,
		exam.MailMergeFile,
	} {
		d.expect("refused: copy: it is a file of results")(d.grade("copy", d.read(name)))
	}
}

func TestAFolderCopiedWithoutItsLedgerCarriesOn(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,1,B"))
	grades := d.read(gradebook.GradesFile)
	if err := os.Remove(filepath.Join(d.dir, ".gametree-results")); err != nil {
		t.Fatal(err)
	}
	d.expect("007 graded 1" + rest)(d.grade("b.csv", plain+"007,5,B"))
	if d.read("earlier-1/"+gradebook.GradesFile) != grades {
		t.Error("the table that may have been edited was not kept")
	}
}

func TestRulingsSurviveTheCorrectionOfAnID(t *testing.T) {
	d := newBook(t, onePaper(t))
	must(d.grade("a.csv", plain+"1,1,B\n20,5,B"))
	must(d.rule(
		gradebook.Ruling{Act: gradebook.Set, Student: "20", Question: label("1"), Marks: points("1")},
		gradebook.Ruling{Act: gradebook.Adjust, Student: "20", Marks: points("-0.5")},
	))
	outcome := d.expect("1 graded 2, 20 review 1.5, 2 graded 1", "withdrawn 3: the new version of the file has these "+
		"answers under student 2")(d.grade("a.csv", plain+"1,1,B\n2,5,B"))
	d.expect("1 graded 2, 2 graded 1.5")(d.rule(outcome.Doubts[0].Choices[0]))
}

func TestAFileThatComesBackHasItsRulings(t *testing.T) {
	d := newBook(t, rostered(t))
	const rows = plain + "007,5,B\nA3,3,B"
	must(d.grade("a.csv", rows))
	must(d.rule(
		gradebook.Ruling{Act: gradebook.Assign, Entry: 1, Student: "012"},
		gradebook.Ruling{Act: gradebook.Set, Student: "012", Question: label("1"), Marks: points("1")},
		gradebook.Ruling{Act: gradebook.Ignore, Entry: 2},
		gradebook.Ruling{Act: gradebook.Remove, Upload: 1},
	))
	d.expect("007 absent, 012 graded 2, A3 absent")(d.grade("a.csv", rows))
}

func TestAClassListThatIsTakenOutLeavesNoIDBehind(t *testing.T) {
	d := newBook(t, onePaper(t))
	must(d.grade("a.csv", "Name,Q1,Q2\nZoë Rao,1,B"))
	list := []paper.Student{{ID: "501", Name: "Zoë Rao"}, {ID: "502", Name: "Ben Ng"}}
	added := must(gradebook.Open(d.dir).AddClassList(t.Context(), nil, "wrong.csv", list, exam.Observer{}))
	if len(added.Changes) > 0 || added.Results[0].Status != gradebook.Graded {
		t.Errorf("%q, and the changes %v", spell(added, nil), added.Changes)
	}
	d.expect("Zoë Rao graded 2")(d.rule(gradebook.Ruling{Act: gradebook.Remove, Upload: 2}))
}

func TestWhatASecondFileReplacesInANewBookIsListed(t *testing.T) {
	files := append(file("a.csv", plain+"007,1,B"), file("b.csv", plain+"007,5,B")...)
	outcome := must(newBook(t, rostered(t)).take(gradebook.Intake{Files: files}))
	if outcome.Started || len(outcome.Changes) != 1 || !strings.Contains(outcome.Changes[0].Text, "of entry 1 (a.csv") {
		t.Error(outcome.Changes)
	}
}
