package spreadsheet_test

import (
	"os"
	"testing"

	"gametree/internal/fuzztest"
	"gametree/internal/spreadsheet"
)

// FuzzTable holds that a file is refused, or else that its students have
// distinct ids, and that each of its rows has a place of its own and every answer.
func FuzzTable(f *testing.F) {
	fuzztest.Seed(f,
		"Roll No,Name,Paper,Q1,Q2a,Q2b\n007,Zoë,P1,1,B,\n12,\"Ng, Ben\",P4,-3,\"L4, L5\",4333\n=1,,,x,\n",
		"Title;;\r\n\r\nTimestamp;Email;1;2\r\n1/2/27 9:00 EST;s@example.com;3;part 1: c; part 2: d\r\nTotal",
		"Quiz 1\t\t\t", "AAAAA 0\t\t\t",
		"007\tZoë Rao\t1\tB\tC\n012\tBen Ng\t2\tA\t-",
		"ID,State,Question 1,Response 1,Question 2,Response 2\n007,-,[tree p1q2],-,[tree p1q1],3",
		"name\tid\tsubmitted\tattempt\t1: [tree p1q1]\t1.0\t2: [tree p1q2 a]\t1.0\tn correct\nBen\t71\tt\t2\t2\t1\tB\t1\t2")
	f.Fuzz(checkFile)
}

// FuzzWorkbook holds the same of workbooks with a byte changed, and cut short.
func FuzzWorkbook(f *testing.F) {
	var books [][]byte
	for _, name := range []string{"answers.xls", "answers.ods", "answers.xlsx"} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			f.Fatal(err)
		}
		books = append(books, data)
	}
	for i := range uint(60) {
		f.Add(i, i*977, byte(i*53), i%5*1000)
	}
	f.Fuzz(func(t *testing.T, which, at uint, value byte, cut uint) {
		data := []byte(string(books[which%3]))
		data[at%uint(len(data))] = value
		checkFile(t, string(data[:len(data)-int(cut%uint(len(data)))]))
	})
}

func checkFile(t *testing.T, data string) {
	roster, err := spreadsheet.ReadRoster([]byte(data), spreadsheet.Options{})
	ids := map[string]bool{"": true}
	for i := 0; err == nil && i < len(roster.Students); i++ {
		if ids[roster.Students[i].ID] {
			t.Fatalf("the roster is %v", roster.Students)
		}
		ids[roster.Students[i].ID] = true
	}
	read, err := spreadsheet.ReadAnswers([]byte(data), form(1, 2), spreadsheet.Options{})
	places := map[int]map[string]bool{}
	for i := 0; err == nil && i < len(read.Rows); i++ {
		r := read.Rows[i]
		if places[r.Row] == nil {
			places[r.Row] = map[string]bool{}
		}
		if len(r.Answers) != 3 || r.Row < 1 || places[r.Row][r.Sheet] {
			t.Fatalf("row %d is %+v", i, r)
		}
		places[r.Row][r.Sheet] = true
	}
}
