//go:build browser

package site_test

import (
	"fmt"
	"time"

	"gametree/practice"
	"gametree/question"
	"gametree/question/kinds"
)

func beWelcomed(s *student) {
	s.sees("#welcome", "Learn it from the start")
	s.look("welcome")
	s.press("#to-learn")
	s.sees("h2", "Lesson 1 of")
	s.look("first-lesson")
	s.reload("")
	s.until("!document.querySelector('#welcome')")
}

// takeALesson goes through the screens of the lesson on the first cut. Its tree is [[3,5],[2,?]].
func takeALesson(s *student) {
	answer := func(text, reply string) {
		s.Helper()
		s.write("#answer", text)
		s.press("#check")
		s.sees("#verdict", reply)
	}
	s.visit("#learn")
	s.look("lessons")
	s.press("a.row[href$=first-cut]")
	s.hit(".term[data-word=leaf]")
	s.sees("dialog", "where the game ends")
	s.look("word")
	s.types(escape)
	s.press("#check")
	s.inView("#outcome .slip")
	answer("5", "Not yet")
	s.inView(".hint")
	s.look("lesson-missed")
	answer("3", "Right")
	s.doubleTap("#go-on")
	s.reload("#learn")
	s.press("#carry-on")
	s.sees("#stage", "Step 2 of")
	answer("2", "at most 2")
	s.press("#go-on")
	answer("100", "With L4 = 100, C is worth 2, and the root is worth 3")
	answer("-7", "With L4 = −7, C is worth −7, and the root is worth 3")
	s.inView(".canvas")
	s.inView("#verdict")
	s.look("experiment")
	s.press("#go-on")
	answer("0", "the root is worth 3")
	s.press("#go-on")
	answer("3", "Right")
	s.press("#go-on")
	s.press("#hint")
	s.sees(".hint", "3 in hand")
	s.choose("B")
	s.press("#check")
	s.sees("#verdict", "read on")
	s.look("lesson-choice")
	s.press("#go-on")
	s.prune("L5")
	s.prune("L6")
	s.prune("L5")
	s.crossed("L6")
	s.holds("#answer", "L6")
	s.look("lesson-pruning")
	s.press("#check")
	s.sees("#verdict", "Right")
	s.press("#go-on")
	s.sees("#stage", "Finish the tree")
	s.look("drill")

	// The rest of the drill is done on another device.
	elsewhere := practice.Open(practice.NoStore{}, time.Now)
	practice.SaveBookmark(elsewhere, "place/first-cut", map[string]int{"screen": 11, "streak": 2})
	practice.SaveBookmark(elsewhere, "done/first-cut", true)
	file, err := elsewhere.Export()
	must(s.T, err)
	s.run("%s", call("import", fmt.Sprintf("{ text: %q }", file)))
	s.run("dispatchEvent(new Event('focus'))")
	s.sees("#finished", "You have finished this lesson")
	s.look("finished")
}

func answerAPastQuestion(s *student) {
	s.visit("#past")
	s.look("past-list")
	s.run(`[...document.querySelectorAll('a.row')].find((row) => row.innerText.includes('2026, Q30')).click()`)
	s.sees("#stage", "The key is official")
	s.write("#answer", "1")
	s.press("#check")
	s.sees("#verdict", "The answer is 2")
	s.look("past")
	s.press("#another")
	s.press("#words")
	s.sees("dialog", "MAX")
	s.types(escape)
	s.press("#skip")
	s.sees("#next", "Another like it")

	s.visit("#past?q=2")
	s.sees(".board", "Tree 2")
	s.run("scrollBy(0, document.querySelector('.board').getBoundingClientRect().top)")
	s.inView(".stage:first-child .canvas")
	s.inView(".option:last-child")
	s.look("two-trees")
	s.hit("#stage .term[data-word=MCQ]")
	s.sees("dialog", "option")
	s.types(escape)
	s.press("#leave")
	s.sees("a.row .sign.wrong", "✗")
	s.look("past-results")
}

// ownQuestions are a teacher's: one with six options and two further trees, and one that is marked by hand.
var ownQuestions = []string{
	`"kind":"own","form":"mcq","section_title":"Part A","setting":"Look at *both* trees.",
	"figures":[{"tree":"[4,[x,1]]","root":"max"},{"tree":"[[7,y],[3,?]]","root":"max"}],
	"prompt":"With the best order, <b>alpha-beta</b> takes","options":["b^d","bd","d^b","b","d","b^(d/2)"],
	"own_options":true,"key":"F"`,
	`"kind":"open","form":"written","prompt":"Why is a cutoff safe?","model_answer":"MIN never goes there.",
	"marking_rubric":[{"text":"names the bound","marks":1}]`,
}

func doOwnQuestions(s *student) {
	ask := func(fields string) {
		const start = `{"format":1,"own":true,"own_prompt":true,"difficulty":"easy","marks":1,
			"root":"max","order":"ltr","cutoff":"ge",`
		q, err := question.ParseRecord([]byte(start+fields+"}"), kinds.Parse)
		must(s.T, err)
		s.visit("#shared?q=" + string(practice.LinkTo(&q)))
	}
	ask(ownQuestions[0])
	s.sees(".setting em", "both")
	s.sees(".setting", "Tree 2")
	s.sees(".prompt", "<b>alpha-beta</b>")
	s.sees(".option sup", "d/2")
	s.look("own")
	s.choose("F")
	s.look("own-options")
	s.press("#check")
	s.sees("#verdict", "Correct")
	s.look("own-marked")

	ask(ownQuestions[1])
	s.write("#answer", "It cannot matter")
	s.look("by-hand")
	s.press("#check")
	s.sees("#verdict", "Not scored")
	s.sees("#feedback", "MIN never goes there.")
	s.sees("#feedback", "names the bound")
	s.look("by-hand-marked")

	s.visit("#practice?kind=theory&form=mcq")
	s.until("!document.querySelector('.board')")
	s.choose("A")
	s.look("theory")
	s.press("#check")
	s.sees(".option.correct, .option.missed", "ight")
	s.look("theory-marked")
}
