//go:build browser

package site_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"gametree/internal/examtest"
	"gametree/internal/ui/site"
	"gametree/practice"
	"gametree/question"
	"gametree/question/paper"
)

// TestBrowserJourneys runs each journey on the static files, with their host switched off after one visit.
func TestBrowserJourneys(t *testing.T) {
	homework, err := site.HomeworkOf(homeworkExam(t))
	must(t, err)
	files := makeSite(t, homework)
	for _, on := range []screen{phone, desktop} {
		t.Run(on.name, func(t *testing.T) {
			t.Parallel()
			h := newHost(t, files)
			s := arrive(t, startBrowser(t, on), on, h.URL+folder)
			s.until("navigator.serviceWorker.controller")
			h.Close()
			s.reload("")
			for _, journey := range []struct {
				name string
				run  func(*student)
			}{
				{"welcome", beWelcomed}, {"homework", doHomework}, {"own", doOwnQuestions},
				{"lesson", takeALesson}, {"past", answerAPastQuestion},
				{"pruning", pruneAndType}, {"options", pruneToChoose}, {"branches", hitEveryBranch},
				{"values", fillInValues}, {"trace", trace}, {"undoing", cutAfterGoingOn},
				{"choosing", changeKind}, {"parts", answerParts},
				{"stepping", stepThrough}, {"exploring", explore}, {"building", build},
				{"mock", sitMock}, {"tabs", twoTabs}, {"time", runOutOfTime}, {"progress", seeProgress},
				{"working", workInAMock}, {"storage", loseStorage},
			} {
				t.Run(journey.name, func(t *testing.T) {
					each := *s
					each.T = t
					journey.run(&each)
				})
			}
			s.until("performance.getEntriesByType('resource').every(({ name }) => name.startsWith(%q))", s.address)
		})
	}
}

func pruned(form, text, key string, options ...string) examtest.Record {
	return examtest.Record{Kind: "pruned-leaves", Form: form, Tree: text, Key: key, Options: options}
}

func doHomework(s *student) {
	s.reload("")
	s.sees("#standing", "0 of 2 done")
	s.look("homework")
	s.press("a.row")
	s.write("#answer", "3")
	s.press("#check")
	s.sees("#verdict", "Correct")
	s.press("#next")
	s.sees("h2", "Question 2 of 2")
	s.write("#answer", "9")
	s.press("#skip")
	s.look("skipping")
	s.press("#later")
	s.sees("#standing", "1 of 2 done")
	s.press("a.row:last-child")
	s.holds("#answer", "9")
	s.press("#skip")
	s.press("#give-up")
	s.press("#next")
	s.sees("#standing", "2 of 2 done. Your first tries score 1 out of 2")
	s.look("total")
	s.press("#next-step a")
	s.sees("#choose", "Value of the root")
}

func pruneAndType(s *student) {
	s.ask(pruned("written", "[[3,5],[2,8,1],[0,7]]", "L4, L5, L7"))
	s.write("#answer", "L4-L6")
	s.crossed("L4 L5 L6")
	s.press("#clear")
	s.crossed("")
	s.holds("#answer", "")
	s.press("#none")
	s.prune("L4") // taps still count after "none"
	s.prune("L5")
	s.holds("#answer", "L4, L5")
	for range 3 {
		s.press("#hint")
	}
	s.until("document.querySelector('#hint').disabled")
	s.reloadHere()
	s.crossed("L4 L5")
	s.sees(".hints", "Hint")
	s.look("pruning")
	s.press("#check")
	s.sees("#feedback", "L7")
	s.inView(".canvas")
	s.look("feedback")

	s.press("#share")
	link := value[string](s, "document.querySelector('#link').value")
	s.look("share")
	s.reload(strings.TrimPrefix(link, s.address))
	s.sees("h2", "Pruned leaves")
	s.press("#step-through")
	s.sees("#narration", "Enter D")
	s.press("#return")
	s.sees("#feedback", "L7")
}

func pruneToChoose(s *student) {
	s.ask(pruned("mcq", "[[3,5],[2,8,1]]", "B", "L5", "L4, L5", "L3, L4, L5", "none"))
	s.press("[name=option][value=A]")
	s.crossed("L5")
	s.prune("L4")
	s.holds("[name=option]:checked", "B")
	s.press("#check")
	s.sees("#verdict", "Correct")

	s.ask(pruned("msq", "[[3,5],[2,8,1]]", "C;D", "L2", "L3", "L4", "L5"))
	s.press("[name=option][value=B]")
	s.press("[name=option][value=C]")
	s.press("#skip")
	s.sees("dialog", "lose your answer?")
	s.press("dialog .primary")
	s.press("#check")
	s.sees(".option.wrong", "L3")
	s.sees(".option.correct", "L4")
	s.sees(".option.missed", "L5\nRight, but you did not choose it")
	s.run("document.querySelector('.option.missed').scrollIntoView({ block: 'center' })")
	s.look("options")
}

func hitEveryBranch(s *student) {
	const wide = "[[[13,-5,-16],[-12,18,1],[-3,-4,-20]],[[-11,-10,2],[7,8,9],[10,-19,-18]]," +
		"[[-1,-2,-13],[14,15,16],[-17,17,19]]]"
	for _, record := range []examtest.Record{
		{Kind: "pruned-count", Form: "nat", Tree: wide, Key: "11"},
		{Kind: "pruned-count", Form: "nat", Tree: "[[-13,-15,-16,-14],[-12,-18,-11,-10],[-19,-17,-20,-9]]", Key: "5"},
	} {
		s.ask(record)
		s.inView(".tools p") // which says what a tap does
		t := record.Question(s.T).Tree
		for id, n := range t.Nodes[1:] {
			var leaves []string
			for leaf := n.FirstLeaf; leaf <= n.LastLeaf(); leaf++ {
				leaves = append(leaves, t.LeafLabel(leaf))
			}
			branch := fmt.Sprintf(".target:nth-of-type(%d) .branch", id+3)
			s.hit(branch)
			s.crossed(strings.Join(leaves, " "))
			s.run("document.querySelector('#clear').click()")
			s.crossed("")
		}
		s.look(fmt.Sprint("leaves-", len(t.Leaves)))
		s.press("#skip")
		s.until("((frame) => frame.scrollWidth <= frame.offsetWidth)(document.querySelector('.result .frame'))")
		s.inView(".frame")
		s.look(fmt.Sprint("solution-", len(t.Leaves)))
	}

	// In a sideways tree a leaf's label is to its right, so its badge's sign is to its left.
	s.ask(pruned("written", wide, "L6, L14, L15, L17, L18, L22, L23, L24, L25, L26, L27"))
	s.prune("L1")
	s.press("#check")
	s.sees(".result", "Extra: L1")
	s.until("((sign) => (sign.getAttribute('cx') - sign.previousSibling.getAttribute('x') < 0) === " +
		"Boolean(document.querySelector('.result .turned').textContent))(document.querySelector('.badge.wrong circle'))")

	s.ask(pruned("written", "[[[[[3,5]]]],[[[[2]]],[[[8]]]]]", "L4"))
	s.press("#skip")
	s.until("((frame) => frame.scrollHeight <= frame.offsetHeight)(document.querySelector('.result .frame'))")

	// A finger that is a little off a short branch still means the branch.
	s.ask(pruned("written", "[[[3,5],[6,9]],[[1,2],[0,-1]]]", "L4, L7, L8"))
	for _, off := range []float64{-8, 8} {
		at := s.aim("[data-node=G] .branch")
		must(s.T, s.point(at[0]+off, at[1]-off/2, s.touch))
		s.crossed(map[float64]string{-8: "L7 L8", 8: ""}[off])
	}
}

func fillInValues(s *student) {
	s.ask(examtest.Record{Kind: "node-values", Form: "written", Tree: "[[-13.25,5],[2,8]]", Key: "A=2, B=-13.25, C=2"})
	s.press("#walk")
	s.enters("-13.25")
	s.press("[aria-label=Back]")
	s.holds(":focus", "-13.25")
	s.until(`((e) => e.offsetHeight >= 44 && e.scrollWidth <= e.clientWidth)(document.activeElement)`)
	s.inView("[data-node=B] rect")
	s.look("values")
	s.types(enter + enter + enter) // none of which hands it in
	s.settle()
	s.until("document.querySelector('.editor') && !document.querySelector('#verdict')")
	s.types(escape)
	s.press("#check")
	s.sees("dialog", "2 boxes on the tree are empty")
	s.types(escape)
	s.press("#walk")
	s.enters("2")
	s.enters("2")
	s.press("#check")
	s.sees("#verdict", "Correct")
}

// walks fills in the stops of a trace, one after another.
func (s *student) walks(texts ...string) {
	for _, text := range texts {
		if text == "go-on" || text == "cut" {
			s.press("#" + text)
		} else {
			s.enters(text)
		}
	}
}

// cutAfterGoingOn writes G's window, goes back and cuts before G. On the way a digit follows an infinity.
func cutAfterGoingOn(s *student) {
	s.ask(examtest.Record{Kind: "trace", Form: "written", Tree: "[[[3,5],[6,9]],[[1,2],[0,-1]]]",
		Key: "A: -inf, inf -> 5; B: -inf, inf -> 5; D: -inf, inf -> 5; E: -inf, 5 -> 6; C: 5, inf -> 2; F: 5, inf -> 2; " +
			"pruned L4, L7, L8"})
	s.press("#walk")
	s.walks("-inf", "inf", "-inf", "inf", "-inf", "inf", "go-on", "5", "go-on", "-inf", "5", "cut", "6", "5", "go-on")
	if s.touch {
		s.hit(`[data-key="−∞"]`)
	}
	s.walks("5", "inf", "5", "inf", "go-on", "2", "go-on", "5", "2")
	for range 3 {
		s.press("[aria-label=Back]")
	}
	s.walks("cut")
	s.press("[aria-label=Back]")
	s.walks("go-on") // which takes the cut back, and finds the notes still there
	s.holds(":focus", "5")
	s.press("[aria-label=Back]")
	s.walks("cut", "2", "5")
	s.look("undone")
	s.press("#check")
	s.sees("#verdict", "Correct")
}

func workInAMock(s *student) {
	elsewhere := practice.Open(practice.NoStore{}, time.Now)
	mcq := pruned("mcq", "[[3,5],[2,8,1]]", "B", "L5", "L4, L5", "L3, L4, L5", "none").Question(s.T)
	elsewhere.BeginMock(&paper.Paper{Questions: examtest.Singly(*mcq)}, time.Hour)
	s.bringIn(elsewhere)
	s.visit("#mock")
	s.prune("L5")
	s.crossed("L5")
	s.until("!document.querySelector('[name=option]:checked')")
	s.look("working")
	s.press("[name=option][value=A]")
	s.prune("L4")
	s.crossed("L4 L5")
	s.holds("[name=option]:checked", "A")
	s.press("#submit")
	s.press("#end-test")
	s.sees("#score", "−0.33 out of 1")
}

func trace(s *student) {
	const key = "A: -inf, inf -> %d; B: -inf, inf -> %[1]d; C: %[1]d, inf -> 2; pruned L4, L5"
	fill := s.walks
	// One slip, at B, is carried on.
	s.ask(examtest.Record{Kind: "trace", Form: "written", Tree: "[[3,5],[2,8,1]]", Key: fmt.Sprintf(key, 3)})
	s.press("#walk")
	fill("-inf", "")
	s.sees("#slip", "Write β first")
	fill("inf", "-inf", "inf", "go-on", "5", "go-on", "5", "inf")
	s.reloadHere()
	s.press("#walk")
	s.look("trace")
	fill("cut", "2", "5")
	s.press("#clear")
	s.sees("dialog", "Clear all your working?")
	s.look("clear")
	s.press("dialog .actions button")
	s.press("#check")
	s.sees("#verdict", "Partly right")
	s.until("document.querySelectorAll('.badge.wrong').length === 1")
	s.look("slips")

	s.ask(examtest.Record{Kind: "trace", Form: "written", Tree: "[[4,5],[2,8,1]]", Key: fmt.Sprintf(key, 4)})
	s.press("#strict")
	s.press("#walk")
	fill("-inf", "inf", "-inf", "inf", "go-on", "5")
	s.sees("#slip", "B should return")
	s.look("stopped")
	fill("4", "go-on", "4", "inf", "go-on")
	s.sees("#slip", "must stop before L4")
	fill("cut", "2", "4")
	s.press("#strict")
	s.press("#check")
	s.sees("#verdict", "Correct")
}

func changeKind(s *student) {
	choose := func(kinds ...string) {
		s.press("#choose")
		for _, kind := range kinds {
			s.press(fmt.Sprintf("[name=kind][value=%s]", kind))
		}
		s.look("choosing")
		s.press("#apply")
	}
	s.visit("#practice?kind=best-move")
	s.write("#answer", "12")
	choose("best-move", "node-values")
	s.sees("h2", "Every node's value")
	choose("best-move", "node-values")
	s.holds("#answer", "12")
	s.doubleTap("#check")
	s.sees("#verdict", "Wrong")
	s.press("#next")
	s.holds("#answer", "")
	s.press("#last")
	s.sees("#verdict", "12")
	s.press("#next")
	s.press("#due")
	s.sees(".bar", "Review")
}

func answerParts(s *student) {
	s.visit("#practice?" + url.Values{"parts": {"node-values,pruned-leaves"}, "trees": {"A[b[3,5],c[2,x=8]]"}}.Encode())
	s.press("#walk")
	for _, text := range []string{"3", "2", "3"} {
		s.enters(text)
	}
	s.press("#check")
	s.sees("h2", "Pruned leaves")
	s.prune("x")
	s.look("parts")
	s.press("#check")
	s.sees("#verdict", "Correct")
	s.press("#next")
	s.sees("h2", "Pruned leaves")
	s.sees("#verdict", "Correct")
}

func stepThrough(s *student) {
	leaves := make([]string, 81)
	for i := range leaves {
		leaves[i] = fmt.Sprint(i*37%81 - 40)
	}
	s.visit("#explore?" + url.Values{"tree": {strings.Join(leaves, " ")}, "branching": {"3"}, "step": {"40"}}.Encode())
	watch := func(step int) {
		s.sees("#narration", fmt.Sprintf("Step %d of", step))
		s.inView(".tint.focus")
		s.inView("#forward")
	}
	for step := 41; step <= 46; step++ {
		s.press("#forward")
		watch(step)
	}
	s.sees(".steps [aria-current]", "46")
	s.look("stepping")
	s.press(".zoom-in")
	watch(46)
	s.run("document.querySelector('#slider').focus()")
	s.types(strings.Repeat(right, 25) + left)
	watch(70)
	s.holds("#slider", "70")
	if s.touch {
		must(s.T, s.resize(screen{width: s.height, height: s.width, touch: true}))
		s.settle()
		watch(70)
		s.look("turned")
		must(s.T, s.resize(s.screen))
	}
}

func explore(s *student) {
	s.visit("#explore?tree=[[3,5],[2,8,1]]")
	s.sees("#results", "L4, L5")
	s.write("[name=tree]", "[[3,5],[2")
	s.until("!document.body.innerText.includes('L4, L5')")
	s.sees("#fault", "[")
	s.look("unread")
	s.write("[name=tree]", "[chance[8,4],5]")
	s.sees("#results", "Expectimax")
	s.visit("#progress")
	s.visit("#explore")
	s.holds("[name=tree]", "[chance[8,4],5]")
	s.sees(".legend", "chance")
	s.write("[name=tree]", "3 5 6 9")
	s.sees("#shapes", "2, then 2 branches")
	s.until("!document.querySelector('#fault').textContent")
	s.look("shapes")
	s.press("#shapes button")
	s.holds("[name=tree]", "[[3,5],[6,9]]")
	s.until("document.querySelector('#results').offsetTop < document.querySelector('.steps').offsetTop")

	const hasLeaf = "[...document.querySelectorAll('svg text')].some((leaf) => leaf.textContent == '777')"
	s.visit("#explore?tree=3+5+2+8+1+777&branching=3,2")
	s.sees("#results", "Alpha-beta")
	s.press("#quiz")
	s.until("document.querySelector('#check') && " + hasLeaf)
	s.visit("#practice")
	s.until("!" + hasLeaf)

	if !s.touch { // on a projector, a large tree has the whole window
		s.visit("#explore?step=30&tree=[[[[3,5],[2,7]],[[10,4],[6,1]]],[[[2,8],[1,9]],[[0,5],[7,3]]]]")
		s.until(`[...document.querySelectorAll('.canvas text')].every((text) =>
			text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize) >= 14)`)
		s.look("projector")
		s.press("#enlarge")
		s.inView("[name=tree]")
	}
}

func build(s *student) {
	s.visit("#explore?tree=[3,5]")
	s.press("#build")
	s.prune("L2")
	s.press("#grow")
	s.until("document.querySelector('#undo:enabled')") // the tree has been drawn again
	s.prune("L2")
	s.write("#leaf", "7"+enter)
	s.sees(".fields", "L3") // it has gone on to the next leaf
	s.write("#leaf", "9")
	s.prune("L1") // which sets it too
	s.holds("[name=tree]", "[3,[7,9]]")
	s.look("building")
	s.press("#undo")
	s.press("#search")
	s.sees("#results", "Alpha-beta")
	s.press("#build")
	s.prune("L1")
	s.write("#leaf", "4")
	s.press("#search") // which keeps the value, though Set was not pressed
	s.holds("[name=tree]", "[4,[7,0]]")
}

// choose presses an option.
func (s *student) choose(letter string) {
	option := fmt.Sprintf("[name=option][value=%s]", letter)
	if !s.touch && value[bool](s, "!!document.querySelector('[type=radio]')") { // arrows move among radio buttons
		s.keyTo(backTab, tab, "[name=option]")
		s.keyTo(down, down, option)
	}
	s.press(option)
}

// answerRightly gives the key of the part that is on the screen.
func (s *student) answerRightly(part *question.Part) {
	choice, chosen := part.Key[0].(question.Choice)
	for _, i := range choice.Indexes() {
		s.choose(question.Option(i).String())
	}
	if !chosen {
		s.write("#answer", part.Key[0].String())
	}
}

func sitMock(s *student) {
	s.visit("#mock")
	s.write("#count", "65")
	s.look("lobby")
	s.press("#begin")
	test := s.session().RunningMock()
	for i := range 2 {
		s.sees("h2", fmt.Sprint("Question ", i+1))
		s.inView("[data-node=A] rect") // the palette is not in the way
		s.answerRightly(test.Part(i))
		s.doubleTap("#next")
	}
	s.press("#flag")
	s.reloadHere()
	s.sees("h2", "Question 3")
	s.sees("#palette", "2 of 65")
	s.look("mock")
	s.press("#palette")
	s.look("palette")
	s.press("dialog .palette button")
	s.sees("h2", "Question 1")
	s.press("#submit")
	s.sees("#blanks", "Not answered: 3")
	s.press("#end-test")
	s.sees("#score", "2 out of")
	s.sees("#next-step", "Practise")
	s.look("sheet")
	s.press("a.row")
	s.sees("#verdict", "Correct")
	s.look("solution")
}

// beginMock brings in a running test of an hour and one question, whose key is 3.
func (s *student) beginMock() {
	elsewhere := practice.Open(practice.NoStore{}, time.Now)
	elsewhere.BeginMock(&paper.Paper{Questions: homeworkExam(s.T).Papers[0].Questions[:1]}, time.Hour)
	s.bringIn(elsewhere)
	s.visit("#mock")
}

func twoTabs(s *student) {
	s.beginMock()
	s.write("#answer", "3")
	s.settle()
	other := arrive(s.T, s.newTab, s.screen, s.address)
	must(s.T, other.front())
	other.visit("#mock")
	other.holds("#answer", "3")
	other.write("#answer", "8")
	other.settle()
	must(s.T, s.front())
	s.holds("#answer", "8")
	s.sees("#notices", "another tab")
	s.run("scrollTo(0, 9999)")
	s.inView("#clock")

	must(s.T, other.front())
	other.press("#submit")
	other.press("#end-test")
	other.beginMock()
	must(s.T, s.front())
	s.sees("#score", "0 out of 1") // and not the test that has begun since
	s.visit("#mock")
	s.holds("#answer", "")
	s.press("#submit")
	s.press("#end-test")
}

func runOutOfTime(s *student) {
	s.beginMock()
	s.write("#answer", "3")
	s.press("#submit")
	s.sees("dialog", "End the test now?")
	s.run("((now) => { Date.now = () => now() + 36e5; Date.prototype.getTime = Date.now; })(Date.now)")
	s.sees("#timing", "Time ran out after 1:00:00")
	s.sees("#score", "1 out of 1")
	s.until("!document.querySelector('dialog')")
	s.reloadHere()
}

func seeProgress(s *student) {
	s.visit("#progress")
	carried := s.session().Progress()
	s.sees("#headline", carried.Headline())
	s.sees(".chart", "Lessons done\n1 of 12")
	s.sees("#past", "time ran out")
	s.sees("main", "This page now works offline")
	s.look("progress")
}

func loseStorage(s *student) {
	s.run("IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }")
	s.ask(pruned("written", "[[4,5],[2,8]]", "L4"))
	s.sees("#notices", "no room to store")
	s.prune("L4")
	s.press("#check")
	s.sees("#verdict", "Correct")
	s.look("unstored")
}
