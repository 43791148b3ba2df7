package exam

import (
	"errors"
	"fmt"
	"slices"

	"gametree/grader"
	"gametree/question"
)

// Terms are a teacher's changes to the marking that was printed: another scheme, and questions awarded to all or
// dropped. Questions are numbered as on the exam's first paper.
type Terms struct {
	Scheme      *question.Scheme
	Award, Drop []question.Label
}

// ErrNothingLeft refuses terms that drop every question.
var ErrNothingLeft = errors.New("dropping that leaves no question to mark")

// NoQuestion returns the error for a label that is not among a paper's labels. It does not test that itself.
func NoQuestion(label question.Label, labels []question.Label) error {
	return fmt.Errorf("there is no question %s: they run from %s to %s", label, labels[0], labels[len(labels)-1])
}

// Marking returns the marking of an edition on these terms. It refuses terms that name a question the edition lacks,
// contradict themselves, or drop every question.
func (t Terms) Marking(e *Edition) (grader.Marking, error) {
	m, labels := t.For(e), e.Papers[0].Labels()
	for _, label := range slices.Concat(t.Award, t.Drop) {
		if !slices.ContainsFunc(labels, label.Covers) {
			return m, NoQuestion(label, labels)
		}
	}
	if err := t.Check(); err != nil {
		return m, err
	}
	if m.Max(&e.Papers[0]) == 0 {
		return m, ErrNothingLeft
	}
	return m, nil
}

// Check refuses terms that contradict themselves.
func (t Terms) Check() error {
	for _, awarded := range t.Award {
		for _, dropped := range t.Drop {
			if awarded.Covers(dropped) || dropped.Covers(awarded) {
				return fmt.Errorf("question %s cannot be both awarded and dropped", dropped)
			}
		}
	}
	return nil
}

// For is Marking without its checks. It ignores the questions that the edition lacks.
func (t Terms) For(e *Edition) grader.Marking {
	m := grader.Marking{Scheme: e.Scheme, Ruled: map[question.Label]grader.Ruling{}}
	if t.Scheme != nil {
		m.Scheme, m.Override = *t.Scheme, true
	}
	for _, label := range e.Papers[0].Labels() {
		covers := func(ruled question.Label) bool { return ruled.Covers(label) }
		if slices.ContainsFunc(t.Drop, covers) {
			m.Ruled[label] = grader.Dropped
		} else if slices.ContainsFunc(t.Award, covers) {
			m.Ruled[label] = grader.Awarded
		}
	}
	return m
}
