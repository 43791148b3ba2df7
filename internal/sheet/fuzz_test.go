package sheet_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"gametree/grader"
	"gametree/internal/fuzztest"
	"gametree/internal/sheet"
	"gametree/question"
)

// FuzzTable holds that a table is refused, or else that a roster has distinct
// ids, every answered row is marked or flagged, and no formula reaches the grades.
func FuzzTable(f *testing.F) {
	fuzztest.Seed(f,
		"Roll No,Name,Paper,Q1,Q2\n007,Zoë,P1,1,B\n12,\"Ng, Ben\",P4,-3,\"L4, L5\"\n=1,,,x,\n",
		"Title;;\r\n\r\nID;Email;1;2\r\nA3;s3@example.com;3;c\r\nA3;s3@example.com;3;b",
		"name\tsis_id\tsubmitted\tattempt\t1: a\t1.0\t2: b\t1.0\tn correct\nBen Ng\t012\tt\t2\t2\t1\tB\t1\t2")
	exams := []*question.Exam{exam(f), exam(f, []string{}...)}
	f.Fuzz(func(t *testing.T, data string) {
		students, _ := sheet.ParseRoster([]byte(data), sheet.Options{})
		for i, student := range students {
			if student.ID == "" || slices.ContainsFunc(students[:i], func(other question.Student) bool { return other.ID == student.ID }) {
				t.Fatalf("the roster is %v", students)
			}
		}
		for _, e := range exams {
			rows, err := sheet.ParseResponses([]byte(data), e, sheet.Options{})
			if err != nil {
				continue
			}
			if class, err := (grader.Marking{}).GradeClass(e, rows, grader.ReviewBoth); err == nil {
				checkClass(t, class, rows)
			}
		}
	})
}

func checkClass(t *testing.T, class *grader.Class, rows []grader.Submission) {
	t.Helper()
	unflagged := slices.DeleteFunc(rows, func(row grader.Submission) bool {
		return strings.Join(row.Answers, "") == "" || slices.ContainsFunc(class.Flags, func(flag grader.Flag) bool { return flag.Row == row.Row })
	})
	marked := slices.DeleteFunc(slices.Clone(class.Standings), func(s grader.Standing) bool { return s.Report == nil })
	if len(unflagged) > len(marked) {
		t.Fatalf("%d rows have no flag, and only %d were marked", len(unflagged), len(marked))
	}
	var out bytes.Buffer
	if err := sheet.Grades(class).WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(&out).ReadAll()
	if err != nil || slices.ContainsFunc(records, func(record []string) bool {
		return strings.IndexAny(record[0], "=+-@") == 0 || strings.IndexAny(record[1], "=+-@") == 0
	}) {
		t.Fatalf("%v in %q", err, records)
	}
}
