package exam_test

import (
	"testing"

	"gametree/exam"
)

// These are second steps that could undo a first.

const plain = "Roll No,Q1,Q2\n"

func TestEqualRowsStayTheirOwnWhenAColumnIsAdded(t *testing.T) {
	d := newDesk(t, onePaper(t))
	must(d.grade("a.csv", plain+"1,5,B\n2,5,B"))
	must(d.rule(exam.Ruling{Act: exam.Set, Student: "1", Question: label("1"), Marks: points("1")}))
	d.expect("1 graded 2, 2 graded 1", "assumed 2: ruling 1 was made before")(
		d.grade("a.csv", named+"1,Zoë Rao,5,B\n2,Ben Ng,5,B"))
}

func TestNamingAFilesEditionUndoesNoLaterStep(t *testing.T) {
	dir := t.TempDir()
	must(exam.Save(t.Context(), exam.Destination{Dir: dir}, onePaper(t).Latest().Exam, exam.Observer{}))
	must(exam.Amend(t.Context(), dir, exam.Edit{Replace: []int{1}}, exam.Observer{}))
	d, rows := newDesk(t, must(exam.Load(dir))), file("a.csv", plain+"1,99,B\n2,1,B\n3,1,B")
	must(d.take(exam.Intake{Files: rows}))
	must(d.rule(exam.Ruling{Act: exam.Ignore, Entry: 3}))
	must(d.take(exam.Intake{Files: file("fix.csv", plain+"1,1,B"), Edition: 1}))
	d.expect("1 graded 2, 2 graded 2")(d.take(exam.Intake{Files: rows, Edition: 1}))
}
