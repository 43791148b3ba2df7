//go:build unix

package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// roster writes a class list with the given number of students, and returns its path.
func (b bench) roster(students int) string {
	var rows strings.Builder
	rows.WriteString("Roll No,Name\n")
	for i := range students {
		fmt.Fprintf(&rows, "%05d,Student %[1]d\n", i+1)
	}
	return b.file(fmt.Sprint("roster", students, ".csv"), rows.String())
}

// class returns jobs that generate a paper for each student, and that grade their answers. It runs the first job once.
func (b bench) class(name string, students int) (generate, grade job) {
	generate = b.writing(name, "generate", "--roster", b.roster(students), "--seed", "1")
	generate()
	answers := b.file(name+".csv", responses(b.path(name+"/exam.json")))
	return generate, b.writing(name+"-results", "grade", b.path(name), "--class", answers)
}

func (b bench) classes() {
	generate, grade := b.class("class", 300)
	marks := 0
	rule := func() sample {
		marks++
		return b.gametree("marks", "adjust", b.path("class-results"), "--student", "00007", "--by", fmt.Sprint(marks))()
	}
	generateMore, gradeMore := b.class("larger", 3000)
	r := timeInTurns(3, generate, grade, rule, generateMore, gradeMore)
	heading("Classes, with 10 questions each")
	line("300 generated: %s", r[0])
	line("300 graded, with all PDFs: %s, %.1f times as long as generating (at most 1.2)", r[1], r[1].times(r[0]))
	line("a ruling on one of them: %s, %.2f times as long as grading", r[2], r[2].times(r[1]))
	line("3,000 generated: %s, %.1f times as long as 300 (at most 12, in 500 MB)", r[3], r[3].times(r[0]))
	line("3,000 graded: %s, %.1f times as long as 300 (at most 12, in 500 MB)", r[4], r[4].times(r[1]))
}

// addSpare times the adding of one spare paper to an exam for the given number of students.
func (b bench) addSpare(students int) sample {
	b.writing("edited", "generate", "--roster", b.roster(students), "--seed", "1")()
	return b.gametree("edit", b.path("edited"), "--spares", "1")()
}

// desk runs the desk's own Go benchmark, which keeps one server running, and prints the result.
func (bench) desk() {
	printed := run("go", "test", "-run", "^$", "-bench", "Ruling", "-benchtime", "30x", "./internal/ui/desk").printed
	heading("A ruling at the desk, in a class of 300, until the next case is shown (at most 200 ms)")
	for text := range strings.Lines(printed) {
		if strings.HasPrefix(text, "BenchmarkRuling") {
			line("%s", strings.Join(strings.Fields(text)[4:], " ")) // after the name, the count and the mean
		}
	}
}

// responses returns a class's answers as CSV. Each answer is the key or, two times in five, the previous student's
// key.
func responses(examFile string) string {
	var exam struct {
		Papers []struct {
			Student   struct{ ID string }
			Questions []struct{ Key string }
		}
	}
	check(json.Unmarshal(must(os.ReadFile(examFile)), &exam))
	rows := [][]string{strings.Split("Roll No,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8,Q9,Q10", ",")}
	rng := rand.New(rand.NewPCG(1, 1))
	for i, paper := range exam.Papers {
		row := []string{paper.Student.ID}
		for n, q := range paper.Questions {
			if i > 0 && rng.IntN(5) < 2 {
				q = exam.Papers[i-1].Questions[n]
			}
			row = append(row, q.Key)
		}
		rows = append(rows, row)
	}
	var out strings.Builder
	check(csv.NewWriter(&out).WriteAll(rows))
	return out.String()
}
