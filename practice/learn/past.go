package learn

import (
	"fmt"
	"math/rand/v2"

	"gametree/generator"
	"gametree/grader"
	"gametree/practice"
	"gametree/question"
)

// PastQuestion is a question that a real exam asked, in gametree's own words. It is an Activity.
type PastQuestion struct {
	Title string // the exam, its year and the question's number

	official bool       // the key is the examiners' own
	lesson   LessonName // the lesson that prepares for the question
	screen   screen
	like     question.Settings // the settings of a practice question that is like this one
	session  *practice.Session
}

// PastQuestions returns the past questions: those of the exam GATE, and then those of UGC NET.
func (c Course) PastQuestions() (list []*PastQuestion) {
	for _, q := range pastQuestions {
		q.session = c.session
		list = append(list, &q)
	}
	return list
}

// Source returns a sentence on whether the key is the examiners' or gametree's own.
func (q *PastQuestion) Source() string {
	if q.official {
		return "The key is official."
	}
	return "The key is not official: it is gametree's own."
}

// Result returns the verdict on the student's latest answer, or Blank if there has been none.
func (q *PastQuestion) Result() grader.Status {
	return q.step(tries{Typed: practice.Bookmark[string](q.session, answerMark+q.Title)}).Verdict
}

// Do implements Activity. As in the exam there is one try: a wrong answer brings the key. Begin asks afresh.
func (q *PastQuestion) Do(action Action, typed string) Step {
	stored := practice.Bookmark[tries](q.session, placeMark+q.Title)
	t, b := stored, q.screen.blank(false)
	if step := q.step(t); step.takes(action) {
		t = b.try(t, action, typed)
	} else if action == Begin || action == Restart {
		t = tries{}
	}
	step := q.step(t)
	if t != stored {
		practice.SaveBookmark(q.session, placeMark+q.Title, t)
		if step.CanGoOn {
			practice.SaveBookmark(q.session, answerMark+q.Title, t.Typed)
		}
	}
	return step
}

func (q *PastQuestion) step(t tries) Step {
	b, form := q.screen.blank(false), question.NAT
	if b.options != nil {
		form = question.MCQ
	}
	s := b.step(t)
	s.Title, s.Stage, s.Text = q.Title, form.Display()+". "+q.Source(), paragraphs(q.screen.say)
	if s.Verdict == grader.Wrong {
		s.Reply, s.Hint, s.Figures = []string{b.reveal()}, "", b.figures(b.filled)
		s.Open, s.CanGoOn, s.Next = false, true, q.lesson
	}
	return s
}

// Another makes a fresh practice question that is like this one.
func (q *PastQuestion) Another(rng *rand.Rand) (question.Question, error) {
	var spec generator.Spec
	for name, text := range q.like {
		if err := spec.Set(generator.Setting(name), text); err != nil {
			return question.Question{}, fmt.Errorf("%s: %w", q.Title, err)
		}
	}
	return practice.Draw(spec, rng)
}
