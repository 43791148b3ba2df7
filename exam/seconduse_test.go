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
