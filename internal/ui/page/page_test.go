package page_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"gametree/generator"
	"gametree/internal/examtest"
	"gametree/internal/ui/page"
	"gametree/internal/ui/rpc"
	"gametree/practice"
	"gametree/practice/learn"
	"gametree/question"
	"gametree/question/paper"
)

// tab makes calls as the page does.
type tab struct {
	*testing.T
	engine  *page.Engine
	session *practice.Session
	now     time.Time
}

func newTab(t *testing.T) *tab {
	b, seeds := &tab{T: t, now: time.Date(2027, time.January, 4, 9, 0, 0, 0, time.UTC)}, 0
	b.session = practice.Open(practice.NoStore{}, func() time.Time { return b.now })
	b.engine = page.New(b.session, func() generator.Seed {
		seeds++
		return generator.Seed(fmt.Sprint(seeds))
	}, nil)
	return b
}

// call checks that the answer to a call has each wanted text, and none that is wanted with a ! before it.
func (b *tab) call(name, fields string, wanted ...string) rpc.Envelope {
	b.Helper()
	envelope := b.engine.Call(name, []byte(`{"width":340,`+fields+`}`))
	reply := string(envelope.JSON())
	for _, text := range append(wanted, "!has a fault") {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(reply, text) == absent {
			b.Errorf("%s %.200s: %q (absent: %v) in %.300s", name, fields, text, absent, reply)
		}
	}
	return envelope
}

func (b *tab) prunedLeaves() question.Question {
	record := examtest.Record{Kind: "pruned-leaves", Form: "written", Tree: "[[3,5],[2,8,1]]", Key: "L4, L5"}
	return question.Join(*record.Question(b.T))
}

func on(ex *practice.Exercise, fields string) string { return fmt.Sprintf(`"id":%q,%s`, ex.ID, fields) }

func TestNoKeyBeforeTheAnswer(t *testing.T) {
	b := newTab(t)
	ex := b.session.Begin("here", b.prunedLeaves())
	secrets := []string{"!L4, L5", "!(pruned)", `!"pruned":`, "!stroke-dasharray", `!"right"`, "!value 3"}
	b.call("sitting/look", on(ex, `"at":0`), secrets...)
	for range 5 {
		b.call("sitting/hint", on(ex, `"at":0`), secrets...)
	}
	b.call("sitting/step", on(ex, `"step":9`), "no search to show yet")
	b.call("sitting/edit", on(ex, `"type":"L3-L5"`), `"typed":"L3-L5"`, `!"right"`)
	b.call("sitting/hand-in", on(ex, `"at":0`), `"right":"L4, L5"`, "should not be")
	b.call("sitting/edit", on(ex, `"type":"L4 L5"`), `"status":"wrong"`, `"surprise":"ended"`)
}

func TestOnlyWhatATabHasSeenIsChangedOrMarked(t *testing.T) {
	b := newTab(t)
	paper := &paper.Paper{Questions: []question.Question{b.prunedLeaves()}}
	first := b.session.BeginMock(paper, time.Minute)
	b.call("sitting/edit", on(first, `"version":0,"type":"L4"`), `!"surprise"`)
	// A second tab still shows version 0.
	b.call("sitting/edit", on(first, `"version":0,"toggle":7`), `"surprise":"refused"`, `"typed":"L4"`)
	b.call("sitting/hand-in", on(first, `"version":0`), `"surprise":"refused"`, `!"sheet"`)
	b.call("sitting/link", on(first, `"at":0`), "once it has ended")
	b.call("mock/begin", `"count":3`, `"surprise":"running"`, string(first.ID))

	b.now = b.now.Add(time.Minute)
	b.call("sitting/look", on(first, `"version":1`), "Time ran out", `!"surprise"`)
	b.call("sitting/look", on(first, `"version":0`), "Time ran out", `"surprise":"changed"`)
	b.call("mock/begin", `"count":1`, `!"surprise"`)
	b.call("sitting/edit", on(first, `"version":1,"type":"A"`), `"surprise":"ended"`)
	if typed := b.session.RunningMock().Works[0].Typed; typed != "" {
		t.Errorf("the old tab wrote %q into the new test", typed)
	}
}

func TestAQuestionThatNeedsNoPruningIsExplainedWithout(t *testing.T) {
	b := newTab(t)
	for _, part := range examtest.Questions(t, "kind=root-value,best-move,node-values,line-of-play form=nat,written", 12) {
		ex := b.session.Begin("here", question.Join(part))
		b.call("sitting/hand-in", on(ex, `"skip":true`), "!α=", `!"pruned":`)
		b.call("sitting/step", on(ex, `"step":999,"whole":true`), "!α =", "!α=", "!lpha-beta", `!"pruned":`)
	}
}

// Whatever the menus offer gives a question that can be drawn, marked and stepped through, or a refusal without flags.
func TestEveryChoiceInTheMenus(t *testing.T) {
	type option struct{ Value string }
	var menus struct {
		Kinds            []option
		Questions, Rules []struct {
			Name    string
			Choices []option
		}
		Examples []struct{ Choice json.RawMessage }
	}
	if err := json.Unmarshal(page.Tool("menus", []byte("{}")).Reply, &menus); err != nil {
		t.Fatal(err)
	}
	choices := []string{`{"kind":"trace","form":"nat"}`, `{"trees":"3 5 6 9"}`, `{"bounds":"0..9"}`, `{"window":"2,6"}`}
	refusable := len(choices)
	for _, kind := range menus.Kinds {
		choices = append(choices, fmt.Sprintf(`{"kind":%q}`, kind.Value))
	}
	for _, menu := range append(menus.Questions, menus.Rules...) {
		for _, choice := range menu.Choices {
			choices = append(choices, fmt.Sprintf(`{%q:%q}`, menu.Name, choice.Value))
		}
	}
	b := newTab(t)
	for i, choice := range choices {
		var asked struct {
			Sitting struct{ ID practice.ExerciseID }
		}
		envelope := b.call("practice", `"next":true,"choice":`+choice, "! --")
		if json.Unmarshal(envelope.Reply, &asked) != nil {
			if i >= refusable {
				t.Errorf("%s: %s", choice, envelope.Error)
			}
			continue
		}
		ex := b.session.Find(asked.Sitting.ID)
		b.call("sitting/edit", on(ex, fmt.Sprintf(`"type":%q`, ex.Part(0).Key[0].String())), `"answered":true`)
		b.call("sitting/hand-in", on(ex, `"at":0`), `"status":"correct"`)
		b.call("sitting/step", on(ex, `"step":3,"whole":true`))
	}
	for _, example := range menus.Examples {
		b.call("explore", `"step":999,"whole":true,"choice":`+string(example.Choice), `"results"`, `!"error"`)
	}
}

func TestAQuestionThatIsPreparedIsTheNextOne(t *testing.T) {
	const choice = `"next":true,"choice":{"kind":"root-value","trees":"[[1,2],[3,4]]\n[[5,6],[7,8]]\n[[9,0],[2,4]]"}`
	b := newTab(t)
	for _, leaf := range []string{"L1 = 1", "L1 = 5", "L1 = 9", "L1 = 1"} {
		var asked struct {
			Sitting struct{ ID practice.ExerciseID }
		}
		_ = json.Unmarshal(b.call("practice", choice, leaf).Reply, &asked)
		b.call("sitting/hand-in", fmt.Sprintf(`"id":%q`, asked.Sitting.ID), `"status":"blank"`)
		b.call("practice/prepare", choice)
		b.call("practice/prepare", choice)
	}
}

func TestAStudentWhoWasStoppedIsToldOfPartlyRightOnlyForARightAnswer(t *testing.T) {
	const key = "A=3, B=3, C=1"
	record := examtest.Record{Kind: "node-values", Form: "written", Tree: "[[3,5],[2,8,1]]", Key: key}
	for typed, wanted := range map[string]string{key: "You were stopped", "": "!You were stopped"} {
		b := newTab(t)
		ex := b.session.Begin("here", question.Join(*record.Question(t)))
		b.call("sitting/edit", on(ex, `"type":"B=5"`))
		b.call("sitting/check", on(ex, `"stop":0`), `"slip"`)
		b.call("sitting/edit", on(ex, fmt.Sprintf(`"type":%q`, typed)))
		b.call("sitting/hand-in", on(ex, `"at":0`), wanted)
	}
}

func TestAQuestionSaysWhichNumberToGive(t *testing.T) {
	b := newTab(t)
	b.call("practice", `"choice":{"kind":"best-move"}`, "'s number.")
	b.call("practice", `"choice":{"kind":"expectimax","form":"nat"}`, "to two decimals.")
	averaged := examtest.Questions(t, "kind=node-values bounds=0..20", 1)[0]
	b.call("sitting/look", on(b.session.Begin("here", question.Join(averaged)), `"at":0`), "to two decimals.")
}

func TestTheLegendNamesOnlyTheSortsOfSlipThatWereMade(t *testing.T) {
	record := examtest.Record{Kind: "node-values", Form: "written", Tree: "[[3,5],[2,8,1]]", Key: "A=3, B=3, C=1"}
	b := newTab(t)
	ex := b.session.Begin("here", question.Join(*record.Question(t)))
	b.call("sitting/edit", on(ex, `"type":"A=5, B=5, C=2"`))
	b.call("sitting/hand-in", on(ex, `"at":0`), `"a slip in the value"`)
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	b := newTab(t)
	ex := b.session.Begin("here", b.prunedLeaves())
	for _, c := range [][3]string{
		{"mock/begin", `"count":66`, "1 to 65"},
		{"mock/begin", `"count":`, "malformed"},
		{"sitting/look", `"id":"none"`, "not in your history"},
		{"sitting/edit", on(ex, `"toggle":99`), "no such place"},
		{"sitting/go", on(ex, `"at":-1`), "no such question"},
		{"shared", `"link":"abc"`, "cut short"},
		{"homework/open", `"number":1`, "no such homework"},
		{"explore", `"choice":{"tree":"3 5 6 9"}`, `{"title":"2, then 2 branches","tree":"[[3,5],[6,9]]"}`},
		{"explore", `"choice":{"tree":"[` + strings.Repeat("1,", 9000) + `1]"}`, "does not fit"},
		{"explore", `"choice":{"tree":"[[3,x],2]"}`, "cannot be searched"},
		{"import", `"text":"[]"`, "nothing was brought in"},
	} {
		b.call(c[0], c[1], c[2], "! --")
	}
}

func TestALessonIsBegunAndItsPlaceKept(t *testing.T) {
	const lesson = `"lesson":"first-cut",`
	b := newTab(t)
	b.call("menus", `"":0`, `"firstVisit":true`)
	b.call("lesson", lesson+`"action":"begin"`, `{"text":"leaves","word":"leaf"}`, `!"canGoOn"`)
	b.call("menus", `"":0`, `"firstVisit":false`)
	b.call("lesson", lesson+`"action":"go-on"`, "Step 1 of")
	b.call("lesson", lesson+`"action":"answer"`, "Give an answer first")
	b.call("lesson", lesson+`"action":"answer","draft":"3"`, `"verdict":"correct"`, `!"open"`)
	b.call("lesson", lesson+`"action":"go-on","draft":"3"`, "Step 2 of", `"typed":""`)
	b.call("course", `"":0`, `"current":"first-cut"`, `"begun":true`)
	b.call("lesson", `"lesson":"none"`, "no such lesson")
}

func TestEveryPastQuestionIsDrawnAndHasAnotherLikeIt(t *testing.T) {
	b := newTab(t)
	for i := range learn.Open(b.session).PastQuestions() {
		number := fmt.Sprintf(`"number":%d`, i+1)
		b.call("past", number, `"open":true`, `"reply":[]`, `!"error"`)
		b.call("past/like", number, `"part":`, `!"error"`)
	}
	b.call("past", `"number":1`, `{"text":"NAT","word":"NAT"}`)
	b.call("course", `"":0`, `!"result":"wrong"`)
	b.call("past", `"number":1,"action":"answer","draft":"1"`, `"verdict":"wrong"`, `"next":"min"`)
	b.call("course", `"":0`, `"result":"wrong"`)
	b.call("progress", `"":0`, "Lessons done", `"text":"1 of 10"`)
	b.call("past", `"number":0`, "no such past question")
}
