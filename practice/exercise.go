package practice

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/generator"
	"gametree/grader"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
	"gametree/solver"
)

// ExerciseID identifies an exercise, and is the same on every device.
type ExerciseID string

// Slot says what an exercise was begun for, such as "review" or one question of homework, so that the exercise can be
// found again and continued. An exercise with no slot is saved only once it is handed in.
type Slot string

// Exercise is a paper that a student works on and then hands in to be marked: one practice question with its parts,
// or a mock test. Its JSON is a stored format.
type Exercise struct {
	ID       ExerciseID `json:"-"`
	Slot     Slot       `json:"slot,omitempty"`
	Started  Moment     `json:"started"`
	Deadline Moment     `json:"deadline,omitempty"`
	Ended    Moment     `json:"ended,omitempty"`
	// Version counts the changes to the answers, so that a second tab can tell that it is behind.
	Version int         `json:"version,omitempty"`
	Scheme  string      `json:"scheme,omitempty"`
	Count   int         `json:"questions"`
	Works   []Work      `json:"parts"` // one for each of Paper.Parts, in the same order
	Current int         `json:"current,omitempty"`
	Arrived Moment      `json:"arrived,omitempty"` // when time was last added to the current part's Took
	Score   json.Number `json:"score,omitempty"`   // set when the exercise ends
	Max     json.Number `json:"max,omitempty"`
	OnPaper bool        `json:"on_paper,omitempty"` // it was worked on a worksheet, so the time that it took is not known

	Paper *paper.Paper `json:"-"` // nil until the exercise is loaded

	session *Session
	records json.RawMessage // the questions as stored, which Load parses
	report  *grader.Report
}

// ErrEnded is the error for a change to an exercise that was handed in, or whose time is up.
var ErrEnded = errors.New("it has already been marked")

// Begin starts an exercise on one question. The scheme is question.SchemeFor's, except that a question that starts by
// asking for every node's value is marked by question.Method, which carries errors forward.
func (s *Session) Begin(slot Slot, q question.Question) *Exercise {
	scheme := question.SchemeFor([]question.Question{q})
	if q.Parts[0].Control() == question.ValueBoxes {
		scheme = question.Method
	}
	return s.newExercise(slot, scheme, 0, q).save()
}

// newExercise returns an exercise that is not saved yet. allowance is its time limit, or 0 for none.
func (s *Session) newExercise(slot Slot, scheme question.Scheme, allowance Span, qs ...question.Question) *Exercise {
	now, paper := s.now(), &paper.Paper{Questions: qs}
	// The id starts with a count, so that exercises begun in one millisecond keep their order.
	id := ExerciseID(fmt.Sprintf("%06d-%.12s", len(s.snapshots), generator.NewSeed()))
	ex := &Exercise{
		ID: id, Slot: slot, Started: now, Arrived: now, Scheme: scheme.String(), Count: len(qs),
		Paper: paper, session: s, records: json.RawMessage("["),
	}
	if allowance > 0 {
		ex.Deadline = now + Moment(allowance)
	}
	for i := range qs {
		ex.records = append(qs[i].AppendJSON(ex.records), ',')
	}
	ex.records[len(ex.records)-1] = ']'
	for i, part := range paper.Parts() {
		ex.Works = append(ex.Works, Work{Board: BoardOf(&part.Item, ex.Timed()), Visited: i == 0})
	}
	return ex
}

// save stores the exercise, unless it is unfinished and has no slot. It returns the exercise.
func (ex *Exercise) save() *Exercise {
	if ex.Slot != "" || ex.Ended != 0 {
		ex.session.save(ex, ex.session.changeTime(ex.ID))
	}
	return ex
}

// Load parses the exercise's stored questions, which fails if only a later release can read them. Call Load before
// showing a stored exercise. A new exercise is loaded already.
func (ex *Exercise) Load() error {
	if ex.Paper != nil {
		return nil
	}
	var records []json.RawMessage
	if err := json.Unmarshal(ex.records, &records); err != nil {
		return fmt.Errorf("its questions are damaged: %w", err)
	}
	paper := &paper.Paper{}
	for _, record := range records {
		q, err := question.ParseRecord(record, kinds.Parse)
		if err != nil {
			return fmt.Errorf("this gametree cannot read its questions: %w", err)
		}
		paper.Questions = append(paper.Questions, q)
	}
	parts, fits := paper.Parts(), len(paper.Parts()) == len(ex.Works)
	for i := 0; fits && i < len(parts); i++ {
		ex.Works[i].Board = BoardOf(&parts[i].Item, ex.Timed())
		fits = ex.Works[i].fits()
	}
	if !fits {
		return errors.New("its answers do not match its questions")
	}
	ex.Paper = paper
	return nil
}

// Part returns the i-th part, from 0.
func (ex *Exercise) Part(i int) *question.Part { return ex.Paper.Parts()[i] }

// Timed reports whether the exercise has a deadline, as a mock test does.
func (ex *Exercise) Timed() bool { return ex.Deadline != 0 }

// TimedOut reports whether the exercise ended at its deadline, and was not handed in.
func (ex *Exercise) TimedOut() bool { return ex.Timed() && ex.Ended >= ex.Deadline }

// Left returns the time until the deadline, or 0 if that has passed or there is none.
func (ex *Exercise) Left() Span { return ex.session.now().Until(ex.Deadline) }

// Took returns the time that was spent on all its parts.
func (ex *Exercise) Took() Span {
	var total Span
	for i := range ex.Works {
		total += ex.Works[i].Took
	}
	return total
}

// change makes part i the current one, applies edit to the work on that part, and saves the exercise. It first reads
// any changes that other tabs or programs made to the exercise.
func (ex *Exercise) change(i int, edit func(*Work) error) error {
	ex.session.refresh()
	switch err := ex.Load(); {
	case err != nil:
		return err
	case ex.Ended != 0:
		return ErrEnded
	case i < 0 || i >= len(ex.Works):
		return errors.New("there is no such question")
	}
	ex.addTime(ex.session.now())
	ex.Current, ex.Works[i].Visited = i, true
	defer ex.save()
	return edit(&ex.Works[i])
}

// addTime adds the time since Arrived to the time spent on the current part.
func (ex *Exercise) addTime(now Moment) {
	ex.Works[ex.Current].Took += ex.Arrived.Until(now)
	ex.Arrived = now
}

// Resume notes that the student has come back. Time away is not counted as time spent, except in a mock test.
func (ex *Exercise) Resume() {
	if ex.Ended == 0 && !ex.Timed() {
		ex.Arrived = ex.session.now()
	}
}

// Go makes part i, from 0, the current part, to which time is then added. It returns ErrEnded after the exercise ends.
func (ex *Exercise) Go(i int) error { return ex.change(i, func(*Work) error { return nil }) }

// Edit goes to part i, applies the edit to the work there, and saves it. It returns ErrEnded after the exercise ends.
func (ex *Exercise) Edit(i int, edit Edit) error {
	return ex.change(i, func(w *Work) error {
		if err := w.Apply(edit); err != nil {
			return err
		}
		ex.Version++
		return nil
	})
}

// Blanks warns of the parts that would score nothing for being blank or unreadable, and of empty boxes on a tree. It
// returns "" if there are none.
func (ex *Exercise) Blanks() string {
	var blank, unreadable, warnings []string
	boxes := 0
	for i, label := range ex.Paper.Labels() {
		name := label.String()
		if !ex.Timed() {
			name = "part " + label.Letter()
		}
		switch w := &ex.Works[i]; {
		case w.Answered():
			boxes += w.Unfilled()
		case w.Trouble() != "":
			unreadable = append(unreadable, name)
		default:
			blank = append(blank, name)
		}
	}
	if len(blank) > 0 {
		warnings = append(warnings, "Not answered: "+strings.Join(blank, ", ")+".")
	}
	if len(unreadable) > 0 {
		warnings = append(warnings, "Cannot be read: "+strings.Join(unreadable, ", ")+".")
	}
	if boxes > 0 {
		warnings = append(warnings, question.Count(boxes, "box on the tree is", "boxes on the tree are")+" empty.")
	}
	return strings.Join(warnings, " ")
}

// Hint unlocks the next hint on part i, which Hints then lists, and counts as help. With no hint left it adds nothing.
func (ex *Exercise) Hint(i int) error {
	return ex.change(i, func(w *Work) error {
		if _, more := ex.Hints(i); more {
			w.Hints, w.Helped = w.Hints+1, true
		}
		return nil
	})
}

// Hints returns the hints that were given on a part, and whether there are more. A mock test has no hints.
func (ex *Exercise) Hints(i int) (given []string, more bool) {
	hints := ex.Part(i).Hints()
	count := min(len(hints), ex.Works[i].Hints)
	return hints[:count], count < len(hints) && !ex.Timed()
}

// HandIn ends the exercise and marks the answers, which Report then gives. A second call changes nothing.
func (ex *Exercise) HandIn() error {
	ex.session.refresh()
	if err := ex.Load(); err != nil || ex.Ended != 0 {
		return err
	}
	ex.end(ex.session.now())
	ex.save()
	return nil
}

// end ends a loaded exercise at now, and records its verdicts and score. No verdict is stored before that, so nothing
// can show how a running test is going.
func (ex *Exercise) end(now Moment) {
	ex.addTime(now)
	report := ex.Report()
	ex.session.diagnose(report)
	for i := range report.Results {
		ex.Works[i].Verdict = verdictOn(&report.Results[i])
	}
	ex.Ended, ex.Score, ex.Max = now, json.Number(report.Score.String()), json.Number(report.Max.String())
	ex.Version++
}

// Report returns the marked answers of an exercise that has ended and is loaded.
func (ex *Exercise) Report() *grader.Report {
	if ex.report == nil {
		typed := make([]string, len(ex.Works))
		for i := range typed {
			typed[i] = ex.Works[i].Typed
		}
		scheme, _ := question.ParseScheme(ex.Scheme) // an empty or unknown name gives GATE
		ex.report = grader.Marking{Scheme: scheme, SelfGrading: true}.Grade(ex.Paper, typed)
		// Keep the causes that the student was told, though later attempts might suggest others.
		for i := range ex.report.Results {
			r, cause := &ex.report.Results[i], ex.Works[i].Verdict.Cause.Mistake()
			r.Cause = solver.NoMistake
			if slices.Contains(r.Mistakes, cause) {
				r.Cause = cause
			}
		}
	}
	return ex.report
}
