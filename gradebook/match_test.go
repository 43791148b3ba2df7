package gradebook_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/gradebook"
	"gametree/internal/classtest"
	"gametree/internal/spreadsheet"
)

const (
	head  = "Roll No,Paper,Q1,Q2\n"
	named = "Roll No,Name,Q1,Q2\n"
	rest  = ", 012 absent, A3 absent"
)

// doubtful are files for the rostered exam, with what comes of each.
var doubtful = map[string][]string{
	head + "007,P4,4,B":         {"007 graded 2" + rest},
	head + "007,,1":             {"007 graded 1" + rest, "assumed 2: it has fewer cells"},
	head + "007,,-,-":           {"007 graded 0" + rest},
	head + "7,,1,B":             {"007 graded 2" + rest, `assumed 2: Roll No "7" was taken for "007"`},
	head + "007,,1,B\n999,,1,B": {"007 graded 2" + rest + ", 999 review", `no-student 3: Roll No "999" is not on`},
	head + "007,,1,B\n999,,,":   {"007 graded 2" + rest + ", 999 absent", "assumed 3: it has no answers"},
	head + "008,P1,1,B":         {"007 review 2" + rest, `which-student 2: Roll No "008" is not the student whose`},
	head + ",,1,B":              {"007 absent" + rest + ", entry 1 review", "no-student 2: it has no student id"},
	head + ",P4,4,B":            {"007 absent" + rest + ", P4 review 2", "no-student 2: it has no student id"},
	head + "007,,1,2":           {"007 review 1" + rest, `unreadable 2: question 2, "2", is unreadable`},
	head + "007,P9,1,B":         {"007 review" + rest, `which-paper 2: the paper id "P9" is mistyped`},
	head + "007,P2,2,B": {
		"007 review, 012 review, A3 absent", "which-student 2: paper P2 belongs to student 012", "may-be-theirs 2",
	},
	head + "007,,1,L4, L5\n012,,2,B": {"007 review, 012 graded 2, A3 absent", "slipped 2: it has more cells"},
	head + "007,,1,B\n007,P1,1.0,b":  {"007 graded 2" + rest, "assumed 3: it repeats entry 1 (a.csv, row 2)"},
	head + "007,,1,B\n007,,5,B": {
		"007 review" + rest, "rival 2: this student also has entry 2 (a.csv, row 3)", "rival 3: this student also has",
	},
	head + "007,P4,4,B\n012,P4,4,B": {
		"007 review 2, 012 review 2, A3 absent", "spare-twice 2: student 012 also has", "spare-twice 3: student 007",
	},
	"First name,Surname,Q1,Q2\nzoe,RAO,1,B": {"007 graded 2" + rest, "assumed 2: it was matched by name"},
	named + "007,Z. Rao,1,B\n012,BenNg,2,B": {"007 graded 2, 012 graded 2, A3 absent"},
	named + "012,Zoë,1,B": {
		"007 review, 012 review, A3 absent", "may-be-theirs 2", `which-student 2: the name "Zoë" fits student 007`,
	},
	named + "012,Zoë Rao Ng,1,B":  {"007 review, 012 review, A3 absent", "may-be-theirs 2", "which-student 2: the name"},
	named + "007,Maria Lopez,1,B": {"007 review 2" + rest, `which-student 2: the name "Maria Lopez" shares no word`},
	named + "999,Cy Das,3,B\n007,Zoë Rao,1,B": {
		"007 graded 2, 012 absent, A3 review, 999 review", "may-be-theirs 2", "no-student 2",
	},
	"Email,Roll No,Q1,Q2\ns1@example.com,012,1,B": {
		"007 review, 012 review, A3 absent", `which-student 2: Roll No "012" is student 012, not 007`, "may-be-theirs 2",
	},
	"Roll No,State,Q1,Q2\n007,Finished,1,B\n007,In progress,-,-\n012,Never submitted,-,-\nA3,-,-,-": {
		"007 graded 2, 012 review 0, A3 absent", "assumed 3: this attempt was not handed in", "unfinished 4",
	},
	head + "007,,1000,B":            {"007 review 1" + rest, `retyped 2: question 1 has "1000"`},
	"ID,Roll No,Q1,Q2\n007,012,1,B": {`refused: the columns "ID" and "Roll No" could both be`},
}

func TestNoRowIsDroppedOrChosenSilently(t *testing.T) {
	e := rostered(t)
	for data, want := range doubtful {
		t.Run(data, func(t *testing.T) {
			d := newBook(t, e)
			outcome := d.expect(want...)(d.grade("a.csv", data))
			if outcome != nil {
				settleAll(d, outcome)
			}
		})
	}
}

// settleAll follows each flag's first choice, and checks that this empties the review list.
func settleAll(d *testBook, outcome *gradebook.Outcome) {
	d.Helper()
	for range 4 {
		var r *gradebook.Ruling
		for _, f := range outcome.Doubts {
			if !f.IsNote() {
				r = &f.Choices[0]
			}
		}
		if r == nil {
			return
		}
		if r.Act == gradebook.Assign && r.Student == "" {
			r.Student = "A3"
		}
		if r.NeedsPaper {
			r.Paper = "P1"
		}
		var err error
		outcome, err = d.rule(*r)
		if err != nil {
			d.Fatalf("%+v: %v", r, err)
		}
	}
	d.Errorf("still under review: %q", spell(outcome, nil))
}

func TestAPolicySettlesRivalRowsAndStays(t *testing.T) {
	d := newBook(t, rostered(t))
	rivals := file("a.csv", head+"007,,1,B\n007,,5,B")
	d.expect("007 graded 2"+rest, "assumed 3: it was set aside")(
		d.take(gradebook.Intake{Files: rivals, Resubmit: gradebook.KeepFirst}))
	d.expect("007 graded 1"+rest, "assumed 2: it was set aside")(
		d.take(gradebook.Intake{Files: rivals, Resubmit: gradebook.KeepLast}))
	d.expect("007 graded 1"+rest, "assumed 2")(d.take(gradebook.Intake{Files: rivals}))
}

func TestLostZerosAreRestoredOnlyWhenOneStudentFits(t *testing.T) {
	for _, c := range [][]string{
		{"007 7 A3", "007,1,B\n7,2,B", "007 graded 2, 7 graded 2, A3 absent"},
		{"007 07 A3", "7,1,B", "007 review, 07 review, A3 absent, 7 review", "may-be", "may-be", "which-student 2"},
		// 12 shows that this column has lost its zeros, so 7 may be 007.
		{
			"007 7 012", "7,1,B\n12,3,B", "007 review, 7 review, 012 graded 2, 7 (entry 1) review",
			"may-be", "may-be", "which-student 2", "assumed 3",
		},
	} {
		d := newBook(t, classtest.HandMade(t, strings.Fields(c[0])...))
		d.expect(c[2:]...)(d.grade("a.csv", "Roll No,Q1,Q2\n"+c[1]))
	}
}

func TestAChosenColumnIsStillCrossChecked(t *testing.T) {
	const head = "Email,Roll No,Q1,Q2\n"
	for data, want := range map[string][]string{
		head + "s1@example.com,012,2,B\ns2@example.com,007,1,B": {"007 graded 2, 012 graded 2, A3 absent"},
		head + "s1@example.com,012,1,B\ns3@example.com,A3,3,B":  {"007 review, 012 review, A3 graded 2", "may-be", "which"},
	} {
		d := newBook(t, rostered(t))
		d.expect(
			want...)(
			d.take(gradebook.Intake{Files: file("a.csv", data), Options: spreadsheet.Options{IDColumn: "Roll No"}}),
		)
	}
}

func TestWithoutARoster(t *testing.T) {
	d := newBook(t, classtest.HandMade(t))
	d.expect("refused: the exam has several papers and none was printed")(d.grade("a.csv", "Roll No,Q1,Q2\n1,1,B"))
	d.expect("a@x.org graded 2, b@x.org graded 0, c@x.org review, d@x.org absent", "which-paper 4")(
		d.grade("a.csv", "Email,Set,Q1,Q2\na@x.org,P2,2,B\nb@x.org,P2,1,\nc@x.org,,1,B\nd@x.org,,,"))

	// Only the names can show that a later file's id is another student's, or one that has lost its zeros.
	d = newBook(t, onePaper(t))
	d.expect("007 graded 2, 8 graded 2")(d.grade("a.csv", named+"007,Zoë Rao,1,B\n8,Ben Ng,1,B"))
	d.expect("007 graded 1, 8 review 1", "assumed 2", "which-student 3")(
		d.grade("b.csv", named+"7,Zoë Rao,2,B\n8,Cy Das,2,B"))
}

func TestStudentsTextStaysText(t *testing.T) {
	d := newBook(t, classtest.HandMade(t, "=1+1", "-2", "@a\x1b[2J"))
	must(d.grade("a.csv", "Roll No,Q1,Q2\n=1+1,9,A\n-2,2,=cmd()\n"))
	want := `id,name,status,score,max,paper,Q1,Q2
'=1+1,Zoë Rao,graded,-0.33,2,P1,0,-0.33
'-2,Ben Ng,review,1,2,P2,1,0
'@a [2J,Cy Das,absent,,2,,,
Student,ID,SIS User ID,SIS Login ID,Section,Final-Score [2] [` + d.exam.Latest().Code() + `]
Points Possible,,,,,2
Zoë Rao,,'=1+1,s1@example.com,,-0.33
`
	if diff := cmp.Diff(want, d.read("grades.csv")+d.read("gradebook-canvas.csv")); diff != "" {
		t.Error(diff)
	}
}

func TestClassFiguresWorkedByHand(t *testing.T) {
	f := must(newBook(t, rostered(t)).grade("a.csv", "Roll No,Q1,Q2\n007,1,B\n012,2,C\nA3,7,C")).Statistics()
	// Q1 right: 1, 1, 0. The rest of the score: 1, −1/3, −1/3. The correlation of (1,1,0) with (1,0,0) is 1/2.
	near := func(a, b gradebook.Figure) bool { return math.Abs(float64(a-b)) < 1e-9 }
	if q := f.Questions[0]; !near(q.Facility, 2.0/3) || !near(q.Discrimination, 0.5) || !near(f.Median, 2.0/3) {
		t.Errorf("%+v", f)
	}
}
