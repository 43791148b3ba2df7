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
	// Choices returns the answers to choose from, one of them right, for a part whose typed answer Moodle or Canvas
	// could not mark. The choices must not give away the answers of others, which are the question's other parts.
	Choices func(part *question.Part, others ...question.Part) []question.Answer
	// Note, if set, is called with each message for the teacher, such as that the file holds the answers or is marked
	// differently from gametree. The calls come after the whole file is written.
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

// Formats returns every format, sorted by the name of the Go file that registers it.
func Formats() []*Format { return slices.Clone(formats) }

// Write exports the source.
func (f *Format) Write(w io.Writer, s Source) error { return run(w, s, f.write) }

// run calls write with a new job that writes to w. If nothing failed, it then passes the job's notes to s.Note.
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

// note records a message for Source.Note, once however often it is given. labels name the questions or parts that the
// message is about; with none, it is about the whole file.
func (j *job) note(text string, labels ...string) {
	const most = 12 // labels listed for a bank; an exam lists all, since a teacher may have to act on each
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

// onPaper returns label and ". ", to start a question's text with, or "" in a bank, whose questions have no order.
func (e *exported) onPaper(label string) string {
	if e.paper == nil {
		return ""
	}
	return label + ". "
}

// letter returns a part's letter, as in "(b) ", or "" if the question has only one part.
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

// eachPlace calls write for each place of an exam, which is a question number before any shuffling. The variants are
// the distinct questions that the papers have at that place. Each question of a bank is a place by itself.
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

// eachPart calls write for every part, worded to be asked without the others. i is its index in e.Parts. A question
// that several papers share is given once.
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
