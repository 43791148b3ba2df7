package gradebook

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"gametree/exam"
	"gametree/grader"
	"gametree/question/paper"
	"gametree/templates/pdf"
)

// volumeSize is how many students' feedback goes in one file to print. A PDF is kept whole in memory.
const volumeSize = 500

// drawing returns a student's feedback as pages. It draws them once, however many files they go in.
type drawing func() (*pdf.Pages, error)

func (r *Result) drawing(picture func(name string) ([]byte, error)) drawing {
	return sync.OnceValues(func() (*pdf.Pages, error) {
		feedback := r.feedback()
		for _, name := range r.Pictures {
			if png, err := picture(name); err == nil { // the marks do not depend on it
				feedback.Scans = append(feedback.Scans, png)
			}
		}
		return feedback.Draw()
	})
}

// addFeedback adds to a batch each marked student's feedback PDF and, unless PrintOnRequest, that of all graded
// students together, to print. A file that would come out the same is left as it is.
func (t *transaction) addFeedback(ctx context.Context, files *exam.Batch) {
	c := t.class()
	marked, stamps, due := c.marked(), map[*Result]string{}, map[*Result]bool{}
	var students []paper.Student
	for _, r := range marked {
		stamps[r] = r.stamp()
		if !t.folder.Keep(r.Feedback, stamps[r]) {
			due[r], students = true, append(students, r.Student)
		}
	}
	progress := t.observer.Stage("Writing feedback", len(due))
	for i, volume := range slices.Collect(slices.Chunk(marked, volumeSize)) {
		var toPrint []drawing
		hash := sha256.New()
		for _, r := range volume {
			draw := r.drawing(t.folder.Stored)
			if due[r] {
				files.Add(r.Feedback, func(w io.Writer) error {
					defer progress.Step()
					return writePages(ctx, w, draw)
				})
			}
			if r.Status == Graded {
				toPrint = append(toPrint, draw)
				_, _ = io.WriteString(hash, stamps[r])
			}
		}
		name := AllFeedbackFile
		if len(marked) > volumeSize {
			name = fmt.Sprintf("all-feedback-%02d.pdf", i+1)
		}
		if len(toPrint) > 0 && !t.folder.Keep(name, hex.EncodeToString(hash.Sum(nil)[:12])) && !t.PrintOnRequest {
			files.Add(name, func(w io.Writer) error { return writePages(ctx, w, toPrint...) })
		}
	}
	if len(students) > 0 {
		t.notes = append(t.notes, exam.Unprintable(c.Edition.Heading, students)...)
	}
}

// WriteAllFeedback writes the feedback of all of a class who are graded as one PDF, to print on both sides.
func (b *Book) WriteAllFeedback(ctx context.Context, w io.Writer, c *Class) error {
	var drawings []drawing
	for _, r := range c.graded() {
		drawings = append(drawings, r.drawing(func(name string) ([]byte, error) {
			return os.ReadFile(filepath.Join(b.Dir, name))
		}))
	}
	if len(drawings) == 0 {
		return errors.New("no student's marks are final yet")
	}
	return writePages(ctx, w, drawings...)
}

func writePages(ctx context.Context, w io.Writer, drawings ...drawing) error {
	pages := make([]*pdf.Pages, len(drawings))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, draw := range drawings {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				pages[i], err = draw()
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return pdf.WritePages(w, pages...)
}

func (r *Result) feedback() pdf.Feedback {
	f := pdf.Feedback{Heading: r.Edition.Heading, Student: r.Student, Report: r.Report}
	f.Provisional = r.Status == UnderReview
	for _, d := range r.Doubts {
		if d.onSheet {
			const text = "Question %s has yet to be read from your sheet, and counts as blank until then."
			f.Remarks = append(f.Remarks, fmt.Sprintf(text, d.Question))
		}
	}
	for i, ruling := range r.Rulings {
		if r.shows(ruling, r.Rulings[i+1:]) {
			f.Remarks = append(f.Remarks, ruling.remark())
		}
	}
	for _, ruling := range r.accepted {
		f.Remarks = append(f.Remarks, ruling.remark())
	}
	return f
}

// shows reports whether a student's feedback should mention a ruling on them, given the rulings made after it.
func (r *Result) shows(ruling Ruling, later []Ruling) bool {
	overrules := func(other Ruling) bool { return other.Act == ruling.Act && other.Question == ruling.Question }
	switch ruling.Act {
	case Assign:
		return r.Entry != nil && ruling.Entry == r.Entry.Number
	case Answer:
		return !slices.ContainsFunc(later, overrules)
	case Set:
		if part := r.Part(ruling.Question); part != nil && part.ByHand() && ruling.Why == "" {
			return false // every student has such marks
		}
		return !slices.ContainsFunc(later, overrules) && slices.ContainsFunc(r.Report.Results, func(m grader.Result) bool {
			return m.Label == ruling.Question && m.Ruling == grader.ByHand
		})
	default:
		return true
	}
}

// stamp returns a hash of all that a student's feedback shows, so that an unchanged PDF need not be drawn again.
func (r *Result) stamp() string {
	f, hash := r.feedback(), sha256.New()
	_, _ = fmt.Fprintf(hash, "%d %+v %+v %v %q\n", bookFormat, f.Heading, f.Student, f.Provisional, f.Remarks)
	_, _ = fmt.Fprintln(hash, r.ID, r.Report.Scheme, r.Report.Score, r.Pictures)
	for i := range r.Report.Results {
		m := &r.Report.Results[i]
		_, _ = fmt.Fprintf(hash, "\n%s %s %q %s %s %d %d %v",
			m.Part.ID, m.Max(), m.Typed, m.Verdict(), m.Score, m.Ruling, m.Cause, m.Rubric)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
