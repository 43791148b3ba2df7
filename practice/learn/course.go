package learn

import (
	"cmp"
	"fmt"
	"slices"

	"gametree/grader"
	"gametree/practice"
)

// Course is one student's way through the lessons and the past questions.
type Course struct{ session *practice.Session }

// Open returns the course of the student whose session it is.
func Open(session *practice.Session) Course { return Course{session} }

// The names of the course's bookmarks: see practice.Bookmark. A lesson's name or a past question's title follows each
// "/". Results (done, answer) are kept apart from places, so that neither a repeat nor an import undoes a result.
const (
	welcomedMark = "welcomed"
	latestMark   = "lesson"
	placeMark    = "place/"
	doneMark     = "done/"
	answerMark   = "answer/"
)

// FirstVisit reports whether the student has done nothing yet, and has not been asked whether to learn or practise.
func (c Course) FirstVisit() bool { return c.session.IsNew() }

// Welcome records that the student has chosen between learning and practising.
func (c Course) Welcome() { practice.SaveBookmark(c.session, welcomedMark, true) }

// Lesson is a line of the list of lessons. Its JSON is what learn --list --json prints.
type Lesson struct {
	Name  LessonName `json:"name"`
	Title string     `json:"title"`
	Done  bool       `json:"done"`
}

// Lessons returns every lesson, in order.
func (c Course) Lessons() (list []Lesson) {
	for _, l := range lessons {
		list = append(list, Lesson{l.name, l.title, practice.Bookmark[bool](c.session, doneMark+string(l.name))})
	}
	return list
}

// Current returns the lesson to carry on with: the one last opened if it is unfinished, or else the next that is not
// done. It returns "" if every lesson is done.
func (c Course) Current() LessonName {
	list := c.Lessons()
	if latest, err := findLesson(practice.Bookmark[LessonName](c.session, latestMark)); err == nil {
		if !(Place{c, latest}).load().finished() {
			return latest.name
		}
		list = slices.Concat(list[latest.number():], list)
	}
	if i := slices.IndexFunc(list, func(l Lesson) bool { return !l.Done }); i >= 0 {
		return list[i].Name
	}
	return ""
}

// Place returns the student's place in a lesson. An empty name means the Current lesson, or the first if all are done.
func (c Course) Place(name LessonName) (Place, error) {
	l, err := findLesson(cmp.Or(name, c.Current(), lessons[0].name))
	return Place{c, l}, err
}

// Charts returns one chart of the lessons done and the past questions answered, or nil if the student has neither.
func (c Course) Charts() []practice.Chart {
	done := len(slices.DeleteFunc(c.Lessons(), func(l Lesson) bool { return !l.Done }))
	results := map[grader.Status]int{}
	for _, q := range c.PastQuestions() {
		results[q.Result()]++
	}
	right, wrong := results[grader.Correct], results[grader.Wrong]
	if done+right+wrong == 0 {
		return nil
	}
	bar := func(label string, count, of int) practice.Bar {
		return practice.Bar{Label: label, Share: float64(count) / float64(of), Text: fmt.Sprint(count, " of ", of)}
	}
	return []practice.Chart{{Title: "Lessons and past questions", Bars: []practice.Bar{
		bar("Lessons done", done, len(lessons)),
		bar("Past questions answered", right+wrong, len(pastQuestions)),
		bar("Past questions right", right, len(pastQuestions)),
	}}}
}
