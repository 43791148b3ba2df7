package learn

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"gametree/grader"
	"gametree/practice"
)

func newSession() *practice.Session { return practice.Open(practice.NoStore{}, time.Now) }

func begin(t *testing.T, session *practice.Session, name LessonName) Place {
	t.Helper()
	p, err := Open(session).Place(name)
	if err != nil {
		t.Fatal(err)
	}
	p.Do(Begin, "")
	return p
}

// pass answers the step in hand by its key, and goes on.
func pass(t *testing.T, p Place) Step {
	t.Helper()
	b, _ := p.blankAt(p.load())
	if step := p.Do(Answer, b.key); !step.CanGoOn {
		t.Fatalf("%s, %s: the key %q gives %v %v", step.Lesson, step.Stage, b.key, step.Verdict, step.Reply)
	}
	return p.Do(GoOn, "")
}

func passUntil(t *testing.T, p Place, stage string) {
	t.Helper()
	for !strings.HasPrefix(p.Do(Show, "").Stage, stage) {
		pass(t, p)
	}
}

func TestEveryStepHasAHintRefusesABlankAndCanBePassed(t *testing.T) {
	session := newSession()
	for _, l := range lessons {
		p := begin(t, session, "")
		if p.lesson != l {
			t.Fatalf("the course carries on with %s, want %s", p.lesson.name, l.name)
		}
		for step := p.Do(Show, ""); !step.Finished; step = pass(t, p) {
			if b, _ := p.blankAt(p.load()); step.Prompt != "" && b.hint == "" {
				t.Errorf("%s, %s has no hint", l.name, step.Stage)
			}
			if step.Prompt != "" && (p.Do(Answer, " ").CanGoOn || p.Do(GoOn, "").Prompt != step.Prompt) {
				t.Errorf("%s, %s is passed by a blank", l.name, step.Stage)
			}
		}
	}
	if course := Open(session); course.Current() != "" || !course.Lessons()[len(lessons)-1].Done {
		t.Errorf("after every lesson: %v", course.Lessons())
	}
}

func TestNoFixedAnswerPassesADrill(t *testing.T) {
	const trees = 40
	for _, l := range lessons {
		for i, task := range l.drill.tasks {
			counts := map[string]int{}
			for n := range trees {
				b := l.scene(n, nil).ask(task)
				counts[b.key]++
				if b.step(tries{Typed: b.key}).Verdict != grader.Correct || strings.Contains(b.prompt+b.hint+b.why, "%!") {
					t.Errorf("%s, task %d, tree %d: %+v", l.name, i, n, b)
				}
			}
			for key, count := range counts {
				if count > trees*3/4 {
					t.Errorf("%s, task %d: %q is right on %d of %d trees", l.name, i, key, count, trees)
				}
			}
		}
	}
}

func TestTwoTreesInARowShareNoAnswer(t *testing.T) {
	for _, l := range lessons {
		p := begin(t, newSession(), l.name)
		passUntil(t, p, "Finish the tree")
		type asked struct{ tree, task int }
		keys := map[asked]string{}
		for at := p.load(); at.Trees < 12; at = p.load() {
			b, _ := p.blankAt(at)
			now := asked{at.Trees, len(l.drill.tasks) - len(p.tasksLeft(at.Screen)) + at.Blank}
			keys[now] = b.key
			if keys[asked{now.tree - 1, now.task}] == b.key && !slices.Contains(b.options, yes) {
				t.Errorf("%s, %+v: the answer is %s again", l.name, now, b.key)
			}
			p.Do(Hint, "") // so that the drill goes on
			pass(t, p)
		}
	}
}

func TestNoFixedAnswerPassesALessonsScreens(t *testing.T) {
	for _, l := range lessons {
		var asked []blank
		for _, s := range l.screens {
			if b := s.blank(l.boxes); b.prompt != "" {
				asked = append(asked, b)
			}
		}
		for _, fixed := range asked {
			if !slices.ContainsFunc(asked, func(b blank) bool { return !b.step(tries{Typed: fixed.key}).CanGoOn }) {
				t.Errorf("%q passes every screen of %s", fixed.key, l.name)
			}
		}
	}
}

func TestALessonIsDoneAfterTwoTreesInARowWithoutHelp(t *testing.T) {
	p := begin(t, newSession(), "max") // whose trees have two blanks
	passUntil(t, p, "On your own, 1 of 2")
	p.Do(Hint, "")
	pass(t, p)
	if step := pass(t, p); step.Stage != "On your own, 0 of 2 in a row" {
		t.Fatalf("after a hint: %s", step.Stage)
	}
	passUntil(t, p, "On your own, 1 of 2")
	if step := p.Do(Answer, "999"); step.Hint == "" || step.Reply != nil {
		t.Errorf("a first miss gives %+v, want only the hint", step)
	}
	if step := p.Do(Answer, "999"); step.CanGoOn || !strings.HasPrefix(step.Reply[0], "The answer is") {
		t.Errorf("a second miss gives %+v, want the key", step)
	}
	for range 5 {
		if pass(t, p).Finished {
			t.Fatal("done too soon after a miss")
		}
	}
	p.Do(Answer, "what?") // which costs nothing
	if step := pass(t, p); !step.Finished || step.Next != "min" {
		t.Errorf("got %+v, want the lesson's end", step)
	}
}

func TestTheRootNeverChangesWhateverTheUnreadLeafIs(t *testing.T) {
	p := begin(t, newSession(), "first-cut")
	passUntil(t, p, "Step 3")
	for _, try := range [][2]string{{"1000000", "2"}, {"-7", "−7"}, {"2", "2"}, {"0.5", "0.5"}, {"inf", "2"}} {
		step := p.Do(Answer, try[0])
		if !step.CanGoOn || !strings.HasSuffix(step.Reply[0], "C is worth "+try[1]+", and the root is worth 3.") {
			t.Errorf("%s gives %v", try[0], step.Reply)
		}
	}
}

func TestThePlaceTravelsInAProgressFileAndADoneLessonStaysDone(t *testing.T) {
	laptop, phone := newSession(), newSession()
	passUntil(t, begin(t, laptop, "max"), "Done")
	passUntil(t, begin(t, laptop, "min"), "Finish the tree, 2")
	if !Open(phone).FirstVisit() || Open(laptop).FirstVisit() {
		t.Error("only a student who has done nothing is on a first visit")
	}
	phone = practice.Open(practice.NoStore{}, func() time.Time { return time.Now().Add(time.Hour) })
	pass(t, begin(t, phone, "max"))
	file, _ := laptop.Export()
	count, err := phone.Import(file)
	if err != nil || count != (practice.Imported{Bookmarks: true}) {
		t.Fatal(count, err)
	}
	if diff := cmp.Diff(begin(t, laptop, "min").Do(Show, "").Text, begin(t, phone, "min").Do(Show, "").Text); diff != "" {
		t.Error(diff)
	}
	if !Open(phone).Lessons()[0].Done || phone.Progress().Skipped > 0 {
		t.Errorf("got %v and %+v", Open(phone).Lessons(), phone.Progress())
	}
}

func TestAStoredPlaceOutsideTheLessonGivesItsStart(t *testing.T) {
	for _, at := range []position{{Screen: -1}, {Screen: 5, Blank: 1}, {Screen: 99, Blank: 99}, {Screen: 9, Trees: -3}} {
		session := newSession()
		practice.SaveBookmark(session, placeMark+"max", at)
		if stage := begin(t, session, "max").Do(Show, "").Stage; stage != "Step 1 of 5" {
			t.Errorf("%+v gives %s", at, stage)
		}
	}
}
