package learn

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"gametree/generator"
	"gametree/grader"
	"gametree/practice"
	"gametree/question"
)

// PastQuestion is a question that a real exam asked, in gametree's own words.
type PastQuestion struct {
	Exam     string // such as "GATE DA"
	Year     string // with the month, if the exam is held twice a year
	Number   string // such as "Q30"
	Form     question.Form
	Official bool       // the key is the examiners' own
	Lesson   LessonName // the lesson that prepares for the question

	screen screen
	like   question.Settings // the settings of a practice question that is like this one
}

// PastQuestions returns the past questions, GATE's first. The caller must not change it.
func PastQuestions() []PastQuestion { return pastQuestions }

// Title names the question's exam, year and number.
func (q *PastQuestion) Title() string { return q.Exam + " " + q.Year + ", " + q.Number }

// Source says whose the key is.
func (q *PastQuestion) Source() string {
	if q.Official {
		return "The key is official."
	}
	return "The key is not official: it is gametree's own."
}

// Hint returns a hint on the question.
func (q *PastQuestion) Hint() string { return q.screen.blank(false).hint }

// Step returns the question with the verdict on an answer, which is empty before there is one. As in the exam there is
// one try: a wrong answer brings the key.
func (q *PastQuestion) Step(typed string) Step {
	b := q.screen.blank(false)
	s := b.step(strings.TrimSpace(typed))
	s.Title, s.Stage, s.Text = q.Title(), q.Form.Display()+". "+q.Source(), paragraphs(q.screen.say)
	if s.Verdict == grader.Wrong {
		s.Reply, s.CanGoOn = []string{b.reveal()}, true
		if b.filled != nil {
			s.Figures = b.filled
		}
	}
	return s
}

// Another makes a fresh practice question that is like this one.
func (q *PastQuestion) Another(rng *rand.Rand) (question.Question, error) {
	var spec generator.Spec
	for name, text := range q.like {
		if err := spec.Set(generator.Setting(name), text); err != nil {
			return question.Question{}, fmt.Errorf("%s: %w", q.Title(), err)
		}
	}
	return practice.Draw(spec, rng)
}
