package gradebook_test

import (
	"testing"

	"gametree/gradebook"
)

// accounted checks that every student is listed once, and has a score if graded.
func accounted(t *testing.T, class *gradebook.Class) {
	t.Helper()
	listed := map[string]bool{}
	for _, s := range class.Results {
		if listed[s.Student.ID] || s.Status == gradebook.Graded && s.Report == nil {
			t.Errorf("%+v", s)
		}
		listed[s.Student.ID] = true
	}
	if !listed["007"] || class.Statistics().Marked < class.Count(gradebook.Graded) {
		t.Errorf("%v", listed)
	}
}

// FuzzBook takes each text both as a file of answers and as a book's record.
func FuzzBook(f *testing.F) {
	d := newBook(f, rostered(f))
	for data := range doubtful {
		f.Add([]byte(data))
	}
	must(d.grade("a.csv", head+"007,,1,B\n012,P4,4,B\n012,,2,C\n9,,3,B"))
	must(d.grade("a.csv", head+"007,,1,B\n012,P4,4,B\n012,,2,C\nA3,,3,B"))
	must(d.rule(
		gradebook.Ruling{Act: gradebook.Assign, Entry: 2}, gradebook.Ruling{Act: gradebook.Drop, Question: label("2")},
		gradebook.Ruling{Act: gradebook.Set, Student: "A3", Question: label("1"), Marks: points("0.5")},
	))
	f.Add([]byte(d.read(gradebook.BookFile)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if class, err := gradebook.Reread(d.exam, data); err == nil {
			accounted(t, class)
		}
		if class, err := gradebook.Marked(d.exam, gradebook.File{Name: "a.csv", Data: data}); err == nil {
			accounted(t, class)
		}
	})
}
