package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// Source is what to export.
type Source struct {
	paper.Heading
	Questions paper.Stream
	Exam      *paper.Exam // nil for a bank
	// Override applies the heading's Scheme also to the questions that have a scheme of their own.
	Override bool
	// Choices returns one right answer to a written part among some wrong answers, for a platform that could not mark
	// the answer if it were typed. The choices must not give the other parts away.
	Choices func(part *question.Part, others ...question.Part) []question.Answer
	// Note, if set, is called for each thing that the file marks otherwise than gametree does, or that the file gives
	// away. The calls come after the whole file is written.
	Note func(string)
}

// Format is one output format.
type Format struct {
	Name string
	Help string // what the file is, and where it goes
	// Extensions are those that a file of the format may have. The first is the usual one.
	Extensions []string
	// Document is whether people read the file, so that a bank is best given in a book's order.
	Document bool
	write    func(*job)
}

func (f *Format) String() string { return f.Name }

var formats []*Format

func register(f Format) { formats = append(formats, &f) }

// Formats returns every format, in the order of their files' names.
func Formats() []*Format { return slices.Clone(formats) }

// Write exports the source.
func (f *Format) Write(w io.Writer, s Source) error { return run(w, s, f.write) }

// run does a job, and then passes on its notes.
func run(w io.Writer, s Source, write func(*job)) error {
	j := &job{Source: s, out: writer{bufio.NewWriter(w)}}
	if write(j); j.err != nil {
		return j.err
	}
	if err := j.out.Flush(); err != nil || s.Note == nil {
		return err
	}
	for _, n := range j.notes {
		s.Note(n.String())
	}
	return nil
}

// writer remembers its first error, which Flush reports.
type writer struct{ *bufio.Writer }

func (w writer) put(parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part)
	}
}

func (w writer) printf(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// job is one export under way.
type job struct {
	Source
	out   writer
	notes []*note
	err   error // the first, after which no more questions are written
}

func (j *job) fail(err error) { j.err = cmp.Or(j.err, err) }

// note is a message for the user, with the labels of the questions that it applies to.
type note struct {
	text   string
	labels []string
	more   string // " and others", if labels were left out
}

func (n *note) String() string { return joinStated(": ", strings.Join(n.labels, ", ")+n.more, n.text) }

// note records something about the file, or about the questions or parts with the labels.
func (j *job) note(text string, labels ...string) {
	const most = 12 // for a bank; a teacher may have to act on each question of an exam
	i := slices.IndexFunc(j.notes, func(n *note) bool { return n.text == text })
	if i < 0 {
		i, j.notes = len(j.notes), append(j.notes, &note{text: text})
	}
	for _, label := range labels {
		switch n := j.notes[i]; {
		case slices.Contains(n.labels, label):
		case len(n.labels) == most && j.Exam == nil:
			n.more = " and others"
		default:
			n.labels = append(n.labels, label)
		}
	}
}

// exported is a question that is being exported, with its number and paper.
type exported struct {
	*paper.Numbered
	number int          // the number shown: the place on the paper, or the count within a bank
	paper  *paper.Paper // nil in a bank
	posed  question.Posed
}

func (e *exported) name() string { return cmp.Or(e.InBook, fmt.Sprint("Q", e.number)) }

// label returns Q3 for a question's only part, and Q3b for one of several.
func (e *exported) label(part int) string {
	return "Q" + question.LabelOf(e.number, part, len(e.Parts)).String()
}

// onPaper returns a label to start a question's text with, or nothing in a bank, whose questions have no order.
func (e *exported) onPaper(label string) string {
	if e.paper == nil {
		return ""
	}
	return label + ". "
}

// letter returns "(b) " for one of several parts, and nothing for an only one.
func (e *exported) letter(part int) string {
	if len(e.Parts) == 1 {
		return ""
	}
	return "(" + question.LabelOf(e.number, part, len(e.Parts)).Letter() + ") "
}

// each calls write for every question, until the source, the job or the output fails.
func (j *job) each(write func(*exported)) {
	papers := map[paper.ID]*paper.Paper{}
	for i := 0; j.Exam != nil && i < len(j.Exam.Papers); i++ {
		papers[j.Exam.Papers[i].ID] = &j.Exam.Papers[i]
	}
	count := 0
	for source, err := range j.Questions {
		if j.fail(err); j.err != nil {
			return
		}
		count++
		e := &exported{source, count, papers[source.Paper], source.Posed()}
		if e.paper != nil {
			e.number = source.Number
		}
		if write(e); j.err != nil {
			j.err = fmt.Errorf("%s: %w", e.Place(), j.err)
		}
		_, err = j.out.Write(nil)
		j.fail(err)
	}
}

// eachPlace calls write for each question number of an exam, from before any shuffling, with the distinct questions
// that the papers have at that number. Each question of a bank is a place by itself.
func (j *job) eachPlace(write func(variants []*exported)) {
	if j.Exam == nil {
		j.each(func(e *exported) { write([]*exported{e}) })
		return
	}
	type variant struct {
		number int
		asks   question.Fingerprint
	}
	places, taken := map[int][]*exported{}, map[variant]bool{}
	j.each(func(e *exported) {
		e.number = e.paper.Unshuffled(question.Label{Number: e.number}).Number
		if asks := (variant{e.number, e.Fingerprint}); !taken[asks] {
			places[e.number], taken[asks] = append(places[e.number], e), true
		}
	})
	for number := 1; places[number] != nil && j.err == nil; number++ {
		write(places[number])
	}
}

// eachPart calls write for every part as it is asked alone. A question that several papers share is given once.
func (j *job) eachPart(write func(e *exported, i int, part *question.Part)) {
	j.eachPlace(func(variants []*exported) {
		for _, e := range variants {
			for i := range e.Parts {
				write(e, i, e.Parts[i].Alone())
			}
		}
	})
}

// schemeOf returns the scheme by which a question is marked.
func (j *job) schemeOf(e *exported) question.Scheme {
	if j.Override {
		return j.Scheme
	}
	return e.SchemeOr(j.Scheme)
}

// platformTitle returns the title with an exam's code, since Moodle's categories and Canvas's gradebook go by name.
func (j *job) platformTitle() string {
	title := fmt.Sprintf("%.200s", oneLine(j.Title))
	if j.Exam == nil {
		return title
	}
	return title + " [" + j.Exam.Code() + "]"
}
