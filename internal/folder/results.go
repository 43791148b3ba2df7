package folder

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"gametree/grader"
	"gametree/internal/output"
	"gametree/internal/sheet"
	"gametree/question"
	"gametree/templates/pdf"
)

// Files among a class's results.
const (
	GradesFile = "grades.csv"
	ReviewFile = "review.csv"
)

// ResultsPolicy returns the rule for replacing a class's results: grading the
// same exam again replaces whatever nobody has changed.
func ResultsPolicy(exam *question.Exam) output.Policy {
	return output.Policy{Ledger: ".gametree-results", Subject: "the marking of the exam with paper " + string(exam.Papers[0].ID)}
}

// Results renders a marked class. progress is told of each student who is done.
func Results(ctx context.Context, sink Sink, class *grader.Class, progress func()) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	add := func(name string, content output.Content) {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return sink.Write(name, content)
		})
	}
	grades, review := sheet.Grades(class), sheet.Review(class)
	add(GradesFile, grades.WriteCSV)
	add(ReviewFile, review.WriteCSV)
	add("grades.xlsx", func(w io.Writer) error {
		return sheet.WriteWorkbook(w, sheet.Page{Name: "Grades", Grid: grades}, sheet.Page{Name: "Review", Grid: review})
	})
	add("gradebook-moodle.csv", sheet.MoodleGradebook(class).WriteCSV)
	add("gradebook-canvas.csv", sheet.CanvasGradebook(class).WriteCSV)
	add("class-report.pdf", func(w io.Writer) error { return pdf.ClassReport(w, class) })
	// A name that is safe on every system, and that Windows does not keep for a device.
	safe, device := regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_@.-]{0,79}$`), regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
	unsafe, taken := regexp.MustCompile(`[^A-Za-z0-9]+`), map[string]bool{}
	for i := range class.Standings {
		standing := &class.Standings[i]
		if standing.Report == nil {
			progress()
			continue
		}
		// An id never steers a path: any other is reduced, with a hash to keep it distinct.
		name := standing.Student.ID
		if !safe.MatchString(name) || device.MatchString(name) || strings.Contains(name, "..") || taken[strings.ToLower(name)] {
			hash := sha256.Sum256(fmt.Append(nil, name, standing.Listed))
			name = strings.TrimLeft(fmt.Sprintf("%.40s_%x", unsafe.ReplaceAllString(name, "_"), hash[:5]), "_")
		}
		taken[strings.ToLower(name)] = true
		add("feedback/"+name+".pdf", func(w io.Writer) error {
			defer progress()
			return pdf.Feedback(w, class.Exam.Heading, standing)
		})
	}
	return group.Wait()
}
