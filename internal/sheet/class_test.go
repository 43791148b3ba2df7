package sheet_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/internal/sheet"
	"gametree/question"
)

// exam has papers P1 to P3 for three students and a spare, P4. On paper n the
// answers are n and then B; the second question is an mcq.
func exam(t testing.TB, ids ...string) *question.Exam {
	t.Helper()
	if ids == nil {
		ids = []string{"007", "012", "A3"}
	}
	e := &question.Exam{Heading: question.Heading{Title: "Final Score (2)"}}
	for n := 1; n <= 4; n++ {
		paper := question.Paper{ID: question.PaperID(fmt.Sprint("P", n)), Questions: []question.Question{
			*examtest.Record{Kind: "root-value", Form: "nat", Tree: fmt.Sprintf("[[%d,9],[-5,7]]", n), Key: fmt.Sprint(n)}.Question(t),
			*examtest.Record{Kind: "pruned-leaves", Form: "mcq", Tree: "[[3,5],[2,8,1]]", Options: []string{"L5", "L4, L5", "L3, L4, L5", "none"}, Key: "B"}.Question(t),
		}}
		if n <= len(ids) {
			paper.Student = &question.Student{ID: ids[n-1], Name: []string{"Zoë Rao", "Ben Ng", "Cy Das"}[n-1], Email: fmt.Sprintf("s%d@example.com", n)}
		}
		e.Papers = append(e.Papers, paper)
	}
	return e
}

func grade(e *question.Exam, data string, options sheet.Options, policy grader.Resubmission) (*grader.Class, error) {
	rows, err := sheet.ParseResponses([]byte(data), e, options)
	if err != nil {
		return nil, err
	}
	return grader.Marking{}.GradeClass(e, rows, policy)
}

// outcome spells each student's result, and then each flag.
func outcome(class *grader.Class, err error) string {
	if err != nil {
		return "refused: " + err.Error()
	}
	var parts []string
	for _, row := range sheet.Grades(class)[1:] {
		parts = append(parts, strings.TrimSpace(row[0].Text+" "+row[2].Text+" "+row[3].Text))
	}
	text := strings.Join(parts, ", ")
	for _, row := range sheet.Review(class)[1:] {
		text += fmt.Sprintf("\n%s %s: %s", row[3].Text, row[0].Text, row[4].Text)
	}
	return text
}

// matches reports whether got has the lines of want, each of which may be cut short.
func matches(got, want string) bool {
	return cmp.Equal(strings.Split(got, "\n"), strings.Split(want, "\n"), cmp.Comparer(func(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }))
}

func workbook(t testing.TB, sheets ...[][]any) string {
	t.Helper()
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(name)
		for j := 0; j < len(rows) && err == nil; j++ {
			err = book.SetSheetRow(name, fmt.Sprint("A", j+1), &rows[j])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func utf16(text string) string {
	data := []byte{0xFF, 0xFE}
	for _, r := range text {
		data = append(data, byte(r), byte(r>>8))
	}
	return string(data)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = "007 graded 2, 012 graded -0.33, A3 absent"
	for why, data := range map[string]string{
		"clean":                         "Roll No,Q1,Q2\n007,1,B\n012,-3,C\n",
		"semicolons, a title, gaps":     "Quiz 1, section B;;\r\n;;\r\nROLL NUMBER;1;2\r\n007;1;L4, L5\r\n\r\n012;-3;c\r\n;;\r\n",
		"tabs in UTF-16":                utf16("Student ID\tName\tQ1. Which…\tQ2. 2 of them\n007\tZoë\t1\tB\n012\tBen\t−3\tC\n"),
		"other columns, in any order":   "S.No,q2,Section,Q1 marks,Question 1,id,2027\n1,B,x,9,1,007,\n2,C,x,9,-3,012,\n",
		"a separator after each row":    "Roll No,Q1,Q2\n007,1,B,\n012,-3,C,\n",
		"old Mac line ends":             "Roll No,Q1,Q2\r007,1,B\r012,-3,C\r",
		"paper ids alone":               "Paper ID,Q1,Q2\np1,1,B\nP2,-3,C\nP4,,\n",
		"the ready-made form":           "Roll No,Name,Paper,Q1,Q2\n007,Zoë Rao,P1,1,B\n012,Ben Ng,P2,-3,C\nA3,Cy Das,P3,,\n,,P4,,\n",
		"a stray quote within a name":   "Roll,Name,Q1,Q2\n007,Zoë \"Z\" Rao,1,B\n012,Ben,-3,C",
		"a workbook after a cover page": workbook(t, [][]any{{"Notes"}, {"none"}}, [][]any{{"Quiz"}, {}, {"Roll No", 1, 2}, {"007", 1, "B"}, {"012", -3.0, "C"}}),
		"Moodle": "\ufeff\"Last name\",\"First name\",\"Email address\",State,\"Started on\",Grade/10.00,\"Question 1\",\"Response 1\",\"Right answer 1\",\"Question 2\",\"Response 2\",\"Right answer 2\"\n" +
			"Rao,Zoë,S1@example.com,Finished,\"4 January 2027\",2,Q,1,1,Q,\"L4, L5\",\"L4, L5\"\nNg,Ben,s2@example.com,Finished,now,0,Q,'-3,2,Q,\"L3, L4, L5\",x\n",
		"Canvas": "name,id,sis_id,section,section_id,submitted,attempt,\"8812: What is\nthe value?\",1.0,8813: Which option,1.0,n correct,n incorrect,score\n" +
			"Ben Ng,4412,012,A,9,2027-01-04,1,-3,0,\"L3\\, L4\\, L5\",0,0,2,0\nZoë Rao,4411,007,A,9,2027-01-04,1,1,1,\"L4\\, L5\",1,2,0,2\n",
		"Google Forms": "Timestamp,Username,Total score,Q1. Value?,Q1. Value? [Score],Q1. Value? [Feedback],Q2. Which?,Q2. Which? [Score]\n" +
			"1/4/27,s1@example.com,0,1,0,,B,0\n1/4/27,s2@example.com,0,-3,0,,C,0\n",
		"Microsoft Forms, whose ID is a serial number": "ID,Start time,Completion time,Email,Name,Points - Q1,Q1,Feedback - Q1,Roll No,Q2\n" +
			"12,t,t,anonymous,,0,1,,007,B;\n7,t,t,anonymous,,0,-3,,012,C;\n",
	} {
		if got := outcome(grade(exam(t), data, sheet.Options{}, grader.ReviewBoth)); got != want {
			t.Errorf("%s: %s", why, got)
		}
	}
}

func TestNoRowIsDroppedOrChosenSilently(t *testing.T) {
	const head, rest = "Roll No,Paper,Q1,Q2\n", ", 012 absent, A3 absent"
	for _, c := range []struct {
		data   string
		policy grader.Resubmission
		want   string
	}{
		{head + "007,P4,4,B", 0, "007 graded 2" + rest},
		{head + "007,,1", 0, "007 graded 1" + rest + "\nnote 2: it has fewer cells"},
		{head + "007,,-,-", 0, "007 graded 0" + rest},
		{head + "7,,1,B", 0, "007 graded 2" + rest + "\nnote 2: Roll No \"7\" was taken for \"007\""},
		{head + "007,,1,B\n999,,1,B", 0, "007 graded 2" + rest + ", 999 review\nreview 3: Roll No \"999\" is not on the roster"},
		{head + "008,P1,1,B", 0, "007 review 2" + rest + "\nreview 2: Roll No \"008\" is not the student whose paper"},
		{head + ",,1,B", 0, "007 absent" + rest + ", row 2 review\nreview 2: it has no student id"},
		{head + "007,,1,2", 0, "007 review 1" + rest + "\nreview 2: question 2, \"2\", is unreadable"},
		{head + "007,P2,2,B", 0, "007 review, 012 review, A3 absent\nreview 2: paper P2 belongs to student 012\nreview 2: this row has the paper id"},
		{head + "007,P9,1,B", 0, "007 review" + rest + "\nreview 2: the paper id \"P9\" is mistyped"},
		{head + "007,,1,L4, L5\n012,,2,B", 0, "007 review, 012 graded 2, A3 absent\nreview 2: it has more cells"},
		{head + "007,,\"1,B\n012,,2,B", 0, "007 review, 012 graded 2, A3 absent\nreview 2: a quotation mark"},
		{head + "007,,1,B\n007,P1,1.0,b", 0, "007 graded 2" + rest + "\nnote 3: it repeats row 2"},
		{head + "007,,1,B\n007,,5,B", 0, "007 review" + rest + "\nreview 2: this student also has row 3\nreview 3: this student also has row 2"},
		{head + "007,,1,B\n007,,5,B", grader.KeepFirst, "007 graded 2" + rest + "\nnote 3: it was set aside for row 2"},
		{head + "007,,1,B\n007,,5,B", grader.KeepLast, "007 graded 1" + rest + "\nnote 2: it was set aside for row 3"},
		{"sis_id,submitted,1: a,1.0,2: b,1.0,n correct\n007,t,5,0,B,0,0\n007,t,1,0,B,0,0", grader.KeepLast, "007 graded 1" + rest + "\nnote 3"},
		{"First name,Surname,Q1,Q2\nzoë,RAO,1,B", 0, "007 graded 2" + rest + "\nnote 2: it was matched by name"},
		{"Roll No,Name,Q1,Q2\n012,Zoë Rao,1,B", 0, "007 review, 012 review, A3 absent\nreview 2: this row may be\nreview 2: the name \"Zoë Rao\" is student 007, not 012"},
		{"Email,Roll No,Q1,Q2\ns1@example.com,012,1,B\ns3@example.com,A3,3,B", 0, "007 review, 012 review, A3 graded 2\nreview 2: Roll No \"012\" is student 012, not 007\nreview 2"},
		{"name,id,submitted,1: a,1.0,2: b,1.0,n correct\nZoë Rao,12,t,1,0,B,0,0", 0, "007 graded 2" + rest + "\nnote 2: it was matched by name"},
		{"Id,Email,Name,Q1,Q2\n7,anonymous,,1,B", 0, "007 absent" + rest + ", row 2 review\nreview 2: it has no student id"},
		{"Roll No,Which did you get?,Q1,Q2\n007,p4,4,B", 0, "007 graded 2" + rest},
		{head + "007,P4,4,B\n012,P4,4,B", 0, "007 review 2, 012 review 2, A3 absent\nreview 2: student 012 also has the spare\nreview 3: student 007 also"},
		{"Roll No,Q1,Q2,Remarks\n007,1,L5,L4", 0, "007 review" + rest + "\nreview 2: a list of leaves seems to run on"},
		{"Roll No,State,Q1,Q2\n007,Finished,1,B\n007,In progress,-,-\n012,Never submitted,-,-", grader.KeepLast,
			"007 graded 2, 012 review 0, A3 absent\nnote 3: this attempt was not handed in\nreview 4: this attempt"},
		{"Timestamp,Roll No,Q1,Q2\n2027/01/04 1:30:00 pm GMT+5:30,007,1,B\n2027/01/04 10:00:00 am GMT+5:30,007,5,B", grader.KeepLast, "007 graded 2" + rest + "\nnote 3"},
		{"Timestamp,Roll No,Q1,Q2\n2/1/2027 10:00,007,5,B\n1/2/2027 10:00,007,1,B", grader.KeepLast, "007 graded 2" + rest + "\nnote 2"},
		{"ID,Roll No,Q1,Q2\n007,012,1,B", 0, `refused: the columns "ID" and "Roll No" could both be`},
		{"Roll No,Q1\n007,1", 0, "refused: no column holds the answers to question 2"},
		{"Email,Q. 1 /1.00,Q. 2 /1.00\ns1@example.com,1.00,1.00", 0, "refused: no column holds the answers to question 1"},
		{head + "007,,1,0,\n012,,2,B", 0, "007 review, 012 graded 2, A3 absent\nreview 2: it has more cells"},
		{"Roll No,Q1,Q2,Q3\n007,1,B,C", 0, `refused: the column "Q3" is for question 3`},
		{"Roll No,Q1,Q1,Q2\n007,1,1,B", 0, `refused: the columns "Q1" and "Q1" could both be question 1`},
		{"ID,Start time,Q1,Q2\n7,t,1,B", 0, "refused: no column says whose"},
		{"Roll No,Name,Q1,Q2\n007,Zo\xeb,1,B", 0, "refused: line 2 is not UTF-8 text: save the file as UTF-8, or name its encoding, as in --encoding"},
		{"\xd0\xcf\x11\xe0", 0, "refused: it is an old .xls"},
		{"PK\x03\x04junk", 0, "refused: it is not a workbook"},
	} {
		if got := outcome(grade(exam(t), c.data, sheet.Options{}, c.policy)); !matches(got, c.want) {
			t.Errorf("%q:\n got %s\nwant %s", c.data, got, c.want)
		}
	}
}

func TestLostZerosAreRestoredOnlyWhenOneStudentFits(t *testing.T) {
	for _, c := range [][3]string{
		{"007 7 A3", "007,1,B\n7,2,B", "007 graded 2, 7 graded 2, A3 absent"},
		{"007 07 A3", "7,1,B", "007 review, 07 review, A3 absent, 7 review\nreview 2\nreview 2\nreview 2: Roll No \"7\" fits 2 students"},
		// 12 shows that this column has lost its zeros, so 7 may be 007.
		{"007 7 012", "7,1,B\n12,3,B", "007 review, 7 review, 012 graded 2, 7 review\nreview 2\nreview 2\nreview 2\nnote 3"},
	} {
		if got := outcome(grade(exam(t, strings.Fields(c[0])...), "Roll No,Q1,Q2\n"+c[1], sheet.Options{}, 0)); !matches(got, c[2]) {
			t.Errorf("%q:\n got %s\nwant %s", c[1], got, c[2])
		}
	}
}

func TestFlagsNameTheColumns(t *testing.T) {
	options := sheet.Options{IDColumn: "Matrikel", AnswerColumns: "Wert,D"}
	if err := options.Encoding.Set("latin1"); err != nil {
		t.Fatal(err)
	}
	if got := outcome(grade(exam(t), "ID;Matrikel;Wert;Bl\xe4tter\n012;007;1;B", options, 0)); got != "007 graded 2, 012 absent, A3 absent" {
		t.Error(got)
	}
}

func TestAChosenColumnIsStillCrossChecked(t *testing.T) {
	const head = "Email,Roll No,Q1,Q2\n"
	for data, want := range map[string]string{
		head + "s1@example.com,012,2,B\ns2@example.com,007,1,B": "007 graded 2, 012 graded 2, A3 absent",
		head + "s1@example.com,012,1,B\ns3@example.com,A3,3,B":  "007 review, 012 review, A3 graded 2\nreview 2\nreview 2",
	} {
		if got := outcome(grade(exam(t), data, sheet.Options{IDColumn: "Roll No"}, 0)); !matches(got, want) {
			t.Errorf("%q: %s", data, got)
		}
	}
}

func TestWorkbookNumbersAreReadAsStored(t *testing.T) {
	book, err := excelize.OpenReader(strings.NewReader(workbook(t, [][]any{{"Roll No", "Q1", "Q2"}, {7, -1, "B"}, {12, 2.4, "B"}, {"A3", 46390, "B"}})))
	if err != nil {
		t.Fatal(err)
	}
	// These show 007, (1), 2 and a date.
	for cell, format := range map[string]string{"A2": "000", "B2": "0;(0)", "B3": "0", "B4": "d-mmm"} {
		if style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format}); err != nil || book.SetCellStyle("Sheet1", cell, cell, style) != nil {
			t.Fatal(err)
		}
	}
	data, _ := book.WriteToBuffer()
	want := "007 graded 1, 012 graded 1, A3 review 1\nnote 3\nreview 4: question 1, \"3-Jan\", is unreadable: it looks like a date"
	if got := outcome(grade(exam(t), data.String(), sheet.Options{}, 0)); !matches(got, want) {
		t.Error(got)
	}
}

func TestVariantsWithoutARoster(t *testing.T) {
	got := outcome(grade(exam(t, []string{}...), "Email,Set,Q1,Q2\na@example.com,P2,2,B\nb@example.com,P2,1,\nc@example.com,,1,B", sheet.Options{}, 0))
	if want := "a@example.com graded 2, b@example.com graded 0, c@example.com review\nreview 4: it has no paper id"; got != want {
		t.Error(got)
	}
}

func TestRosters(t *testing.T) {
	const want = "[{007 Zoë Rao } {7 Ben }]"
	for data, want := range map[string]string{
		"Roll No,Name\n007,Zoë Rao\n7,Ben":                                        want,
		"Class list\n\nsl no;student name;roll number\n1;Zoë  Rao;007\n2;Ben;7\n": want,
		"ID\tFirst Name\tLast Name\n'007\tZoë\tRao\n7\tBen\t\n":                   want,
		"Name,Email\nBen,b@example.com":                                           "[{b@example.com Ben b@example.com}]",
		"Roll No,Email\n7,b@example.com":                                          "[{7  b@example.com}]",
		"Name\nBen":                                                               "[{Ben Ben }]",
		"ID,Roll No\n1,007":                                                       "say which to use with --id-column",
		"Roll No,Name\n007,A\n,B\n007,C":                                          "--id-column\nrow 4 has the id \"007\", as row 2 does",
		"Roll No,Name\n007,Rao, Zoë":                                              "row 2: it has more cells",
		"Roll No,Name\n007,Zoë\nTotal: 1":                                         "row 3: \"Total: 1\" does not look like a student",
		"Roll No,Name\n2.10E+11,Zoë":                                              "has rounded the id",
		"007,Zoë\n7,Ben":                                                          "no header was found",
		"Roll No,Name\n":                                                          "no students",
		"":                                                                        "empty",
		workbook(t, [][]any{{"Roll No"}, {1}}, [][]any{{"Roll No"}, {2}}): "--sheet",
	} {
		students, err := sheet.ParseRoster([]byte(data), sheet.Options{})
		if err == nil && fmt.Sprint(students) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, %v; want %s", data, students, err, want)
		}
	}
}

func TestStudentsTextStaysText(t *testing.T) {
	class, err := grade(exam(t, "=1+1", "-2", "@a\x1b[2J"), "Roll No,Q1,Q2\n=1+1,9,A\n-2,2,=cmd()\n", sheet.Options{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	for _, grid := range []sheet.Grid{sheet.Grades(class), sheet.CanvasGradebook(class), sheet.MoodleGradebook(class)} {
		if err := grid.WriteCSV(&out); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(`id,name,status,score,max,paper,Q1,Q2
'=1+1,Zoë Rao,graded,-0.33,2,P1,0,-0.33
'-2,Ben Ng,review,1,2,P2,1,0
'@a [2J,Cy Das,absent,,2,,,
Student,ID,SIS User ID,SIS Login ID,Section,Final-Score [2]
Points Possible,,,,,2
Zoë Rao,,'=1+1,s1@example.com,,-0.33
Ben Ng,,'-2,s2@example.com,,
Cy Das,,'@a [2J,s3@example.com,,
ID number,Email address,Name,Final-Score [2]
'=1+1,s1@example.com,Zoë Rao,-0.33
'-2,s2@example.com,Ben Ng,
'@a [2J,s3@example.com,Cy Das,
`, out.String()); diff != "" {
		t.Error(diff)
	}

	out.Reset()
	if err := sheet.WriteWorkbook(&out, sheet.Page{Name: "Grades", Grid: sheet.Grades(class)}, sheet.BlankResponses(class.Exam)); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	formula, _ := book.GetCellFormula("Grades", "A2")
	id, _ := book.GetCellValue("Grades", "A2")
	scoreType, _ := book.GetCellType("Grades", "D2")
	styleID, _ := book.GetCellStyle("Responses", "E3")
	if style, _ := book.GetStyle(styleID); formula != "" || id != "=1+1" || scoreType != excelize.CellTypeUnset || style.NumFmt != 49 {
		t.Errorf("formula %q, id %q, the score's type %v, an answer cell's format %d", formula, id, scoreType, style.NumFmt)
	}
}

func TestClassFiguresWorkedByHand(t *testing.T) {
	class, err := grade(exam(t), "Roll No,Q1,Q2\n007,1,B\n012,2,C\nA3,7,C", sheet.Options{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	// Q1 right: 1, 1, 0. The rest of the score: 1, −1/3, −1/3. The correlation of (1,1,0) with (1,0,0) is 1/2.
	f := class.Figures()
	if q := f.Questions[0]; math.Abs(q.Facility-2.0/3) > 1e-9 || math.Abs(q.Discrimination-0.5) > 1e-9 || math.Abs(f.Median()-2.0/3) > 1e-9 {
		t.Errorf("%+v", f)
	}
	if got := fmt.Sprint(f.Mistakes); got != "[{trigger-counted 2 2} {players-swapped 1 1}]" {
		t.Error(got)
	}
}
