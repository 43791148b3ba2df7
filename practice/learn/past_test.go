package learn

import (
	"strings"
	"testing"

	"gametree/generator"
	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/solver"
)

func TestPastQuestionsHaveThePublishedKeys(t *testing.T) {
	published := map[string]string{
		"GATE DA 2026, Q30": "2", "GATE DA 2025, Q43": "x ∈ (−∞, 2] and y ∈ [2, +∞)", "GATE DA 2024, Q25": "C",
		"UGC NET March 2023, Q89": "along the path of the search", "UGC NET November 2020, Q113": "2 and 3",
		"UGC NET December 2019, Q109": "17", "UGC NET June 2019, Q141": "7", "UGC NET December 2018, Q147": "5",
		"UGC NET July 2016, Paper III Q73": "H, I", "UGC NET December 2013, Paper III Q27": "β, α",
	}
	course := Open(newSession())
	if len(course.PastQuestions()) != len(published) {
		t.Errorf("there are %d questions", len(course.PastQuestions()))
	}
	for _, q := range course.PastQuestions() {
		if q.Do(Answer, "").CanGoOn || q.official != strings.HasPrefix(q.Title, "GATE") {
			t.Errorf("%s is passed by a blank, or is wrong about whose its key is", q.Title)
		}
		hint := q.Do(Hint, "").Hint
		if step := q.Do(Answer, published[q.Title]); step.Verdict != grader.Correct || hint == "" {
			t.Errorf("%s: %+v", q.Title, step)
		}
		if _, err := findLesson(q.lesson); err != nil {
			t.Error(err)
		}
		another, err := q.Another(generator.Seed("test").Rand(q.Title))
		if err != nil || another.KindName() != q.like["kind"] {
			t.Errorf("another like %s: %v", q.Title, err)
		}
	}
}

func TestAPastQuestionHasOneTryAndItsResultIsKept(t *testing.T) {
	course := Open(newSession())
	q := course.PastQuestions()[0] // whose key is 2
	q.Do(Begin, "")
	if !course.FirstVisit() || course.Charts() != nil {
		t.Error("opening a question counted as work")
	}
	q.Do(Answer, "1")
	if step := q.Do(Answer, "2"); step.Verdict != grader.Wrong || step.Next != "min" {
		t.Errorf("a second try gives %+v", step)
	}
	if step := q.Do(Begin, ""); !step.Open || q.Result() != grader.Wrong {
		t.Errorf("opened again, it is %+v, and its result is %s", step, q.Result())
	}
	q.Do(Answer, "2")
	passUntil(t, begin(t, course.session, "max"), "Done")
	var got []string
	for _, bar := range course.Charts()[0].Bars {
		got = append(got, bar.Text)
	}
	if q.Result() != grader.Correct || strings.Join(got, ", ") != "1 of 12, 1 of 10, 1 of 10" {
		t.Errorf("its result is %s, and the chart has %q", q.Result(), got)
	}
}

func TestTheNextStepIsTheLessonForACauseOrElseTheKindsMissed(t *testing.T) {
	part := examtest.Record{Kind: "root-value", Form: "nat", Tree: "[[3,5],[2,8,1]]", Key: "3"}.Question(t)
	right, wrong := grader.Mark(part, "3", question.GATE), grader.Mark(part, "5", question.GATE)
	if next := After([]grader.Result{right}); next.Lesson != "" || next.Kinds != nil {
		t.Errorf("with nothing missed: %+v", next)
	}
	if next := After([]grader.Result{wrong, right, wrong}); next.Lesson != "" || len(next.Kinds) != 1 {
		t.Errorf("with a mistake that fits but is not supported: %+v", next)
	}
	wrong.Cause = solver.PlayersSwapped
	if next := After([]grader.Result{wrong}); next.Lesson != "min" {
		t.Errorf("with a cause: %+v", next)
	}
	for m, name := range lessonFor {
		if _, err := findLesson(name); err != nil {
			t.Errorf("%s: %v", m, err)
		}
	}
}
