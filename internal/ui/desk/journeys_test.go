//go:build browser

package desk_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gametree/exam"
	"gametree/question"
)

func TestBrowser(t *testing.T) {
	browser := startChromium(t)
	for name, journey := range map[string]func(*tab){
		"scans": fromNothingToAGradebookWithScans, "spreadsheet": fromNothingToAGradebookWithASpreadsheet,
		"again": carryingOnFromTheCommandLine, "disputes": settlingDisputes,
		"syllabus": choosingASyllabus, "rubric": markingByARubric, "own": writingAPaper, "down": typingWhileTheDeskIsDown,
		"file": openingAFile, "key": keyingAnOptionThatIsNoAnswer,
		"tabs": func(first *tab) { twoTabs(first, openTab(browser, first.office)) },
	} {
		t.Run(name, func(t *testing.T) { journey(openTab(browser, newOffice(t))) })
	}
}

const classList = "AI, section 2\nRoll No,Name,Email\n101,Asha Rao,a@example.com\n102,Ben Ng,b@example.com\n" +
	"103,Cy Das,c@example.com\n104,Zoë Müller,z@example.com\n"

func fromNothingToAGradebookWithScans(t *tab) {
	t.sees("main", "no exams in this folder")
	t.screen("01-empty")
	t.click("#new")
	t.enter("[name=title]", "Midterm")
	t.enter("[name=count]", "2")
	t.choose("[name=form]", "mcq")
	t.choose("[name=difficulty]", "easy")
	t.click("summary", "What to ask")
	t.click("[data-kind=pruned-leaves]")
	t.click("[name=bubbles][value=yes]")
	t.screen("02-new")
	t.click("#make")
	t.sees("main", "2 questions · 2 marks")
	changeTheQuestions(t)

	t.click("#next")
	t.screen("05-class")
	t.give(t.written("class.csv", classList))
	t.sees("dialog", "4 students found", "Roll No", "Zoë Müller")
	t.screen("06-approve")
	t.click("#confirm")
	t.until(`$('#mode-own') && $('#mode-same').checked`)
	t.click("#mode-own")
	t.settle()
	t.enter("#spares", "1"+kb.Tab)
	t.screen("07-dealt")
	t.click("#next")
	t.choose("#paper", "1")
	t.until(`$('iframe').src.includes('paper=1')`)
	t.screen("08-pages")
	t.click("#save")
	t.sees("main", "Question papers", "Answer sheets", "Key")
	t.screen("09-print")

	t.click("#next")
	t.screen("10-mark")
	t.drop(sitTheMidterm(t))
	t.sees("main", "4 new sheets", "1 page could not be read", "torn.png")
	t.screen("11-taken")
	t.click("#next")
	reviewTheMidterm(t)

	t.click("#next")
	t.sees("main", "Scores of 4 papers, out of 6")
	t.screen("15-results")
	// The questions carry 1, 3 and 2 marks. Ben's second was wrong, which under GATE costs a third of 3.
	want(t, "the gradebook", t.download("Gradebook for Moodle"), "a@example.com", "Asha Rao,6")
	want(t, "the marks", t.download("CSV"),
		"101,Asha Rao,graded,6,", "102,Ben Ng,graded,1,", "103,Cy Das,graded,4,", "104,Zoë Müller,graded,5.5,")
	want(t, "the feedback", t.download("Feedback for the students"), "feedback/104.pdf", "mail-merge.csv")
	t.click(".tabs a", "Students")
	t.click("#students a", "Zoë")
	t.click("summary", "The answer sheet")
	t.until(`$('#result-3 .cutout') && $('#result-3 .sign.partial')`)
	t.screen("16-paper")
	t.click(".up")
	t.sees("main", "Midterm", "4 marked")
}

// changeTheQuestions leaves two mcqs of 1 and 3 marks, and then a written question of 2.
func changeTheQuestions(t *tab) {
	const trees = `[...document.querySelectorAll('.tree svg')].map((tree) => tree.ariaLabel)`
	first, second := t.value(trees+"[0]"), t.value(trees+"[1]")
	t.click("#another-1")
	t.until(trees+"[0] !== %q && "+trees+"[1] === %q", first, second)
	t.click("#undo")
	t.until(trees+"[0] === %q", first)
	t.click("#down-1")
	t.until(trees+"[1] === %q", first)
	t.enter("#marks-2", "3"+kb.Tab)
	t.sees("main", "4 marks")
	t.click("#add")
	t.choose("#panel [name=difficulty]", "medium")
	t.click("[data-kind=node-values]")
	t.screen("03-add")
	t.click("#confirm")
	t.sees("main", "3 questions · 6 marks")
	before := t.value(trees)
	t.do(chromedp.Reload())
	t.until(`String(`+trees+`) === %q && $('#marks-2').value === '3'`, before)
	t.screen("04-questions")
}

// sitTheMidterm returns a folder of pictures. Ben has a wrong answer, Cy two marks for one, and Zoë sat the spare.
func sitTheMidterm(t *tab) string {
	dir := filepath.Join(t.dir, "midterm")
	papers, sheets := must(exam.Load(dir)).Latest().Papers, printSheets(t, dir)
	option := func(paper, number, past int) string {
		right := papers[paper].Parts()[number-1].Key[0].(question.Choice).Indexes()[0]
		return fmt.Sprint(number, "=", question.Option((right+past)%4))
	}
	photos := filepath.Join(t.outside, "photos")
	do(t, os.Mkdir(photos, 0o777))
	sheets[0].fill(option(0, 1, 0), option(0, 2, 0)).scribble().save(t, photos, 1)
	sheets[1].fill(option(1, 1, 0), option(1, 2, 1)).scribble().save(t, photos, 2)
	sheets[2].fill(option(2, 1, 0), option(2, 1, 1), option(2, 2, 0)).scribble().save(t, photos, 3)
	sheets[4].fill(option(4, 1, 0), option(4, 2, 0)).scribble().save(t, photos, 4)
	t.written("photos/torn.png", "\x89PNG\r\n\x1a\nand no more")
	return photos
}

// reviewTheMidterm works through the queue by keyboard alone.
func reviewTheMidterm(t *tab) {
	t.sees("#case", "Whose answers are these?", "IMG_004.png", "Count it for Zoë Müller")
	t.screen("12-whose")
	t.key("2")
	t.until(`document.activeElement.name === 'student'`)
	t.press("Zoë Müller" + kb.Enter)

	t.sees("#case", "Which bubbles are marked?", "Cy Das")
	t.screen("13-bubbles")
	t.key("w")
	t.sees("#toast", "counted as wrong")
	want(t, "the marks", t.read("midterm/results/grades.csv"), "103,Cy Das,review,2.67,")
	t.sees("#case", "What does it earn?")
	t.key("u")
	t.sees("#case", "Which bubbles are marked?")
	t.press(must(exam.Load(filepath.Join(t.dir, "midterm"))).Latest().Papers[2].Parts()[0].Key[0].String())

	t.sees("#case", "What does it earn?", "1 of 4")
	t.until(`$('#case .cutout') && $('#case .tree svg')`)
	t.screen("14-handwriting")
	for left := 4; left > 0; left-- {
		t.sees("#place", fmt.Sprint("of ", left))
		switch t.value(`$('#case').innerText.match(/Asha|Ben|Cy|Zoë/)[0]`) {
		case "Asha":
			t.key("2")
		case "Ben":
			t.key("1")
		case "Cy":
			t.key("0")
		default:
			t.key("m")
			t.press("1.5" + kb.Enter)
		}
	}
	t.sees("main", "Nothing is left to review")
}

// markup would run, or at least become an element, if it were ever taken for HTML.
const markup = `<img src=x onerror=alert(1)>`

func fromNothingToAGradebookWithASpreadsheet(t *tab) {
	t.click("#new")
	t.enter("[name=title]", "Quiz "+markup)
	t.click("[name=start][value=tree]")
	t.click("[name=layout][value=parts]")
	t.choose("[name=form]", "nat")
	t.click("[data-kind=root-value]")
	t.click("[data-kind=pruned-count]")
	t.click("#build")
	t.click("[data-node=C]")
	t.click("#grow")
	t.click("[data-node=L5]")
	t.enter("#leaf", "1")
	t.screen("20-build")
	t.click("#built")
	t.until(`$('[name=trees]').value === '[[3,5],[2,8,1]]'`)
	t.click("#make")
	t.sees("main", "Your tree", "Key 3", "Key 2") // L4 and L5 are pruned
	t.screen("21-parts")
	t.click(".tabs a", "Pages")
	t.enter("[name=folder]", "quiz")
	t.click("#save")
	t.click("#next")

	t.give(t.written("typed.csv", "Roll No,Name,Value,Seat,Pruned\n1,Asha,3,7,2\n2,"+markup+",3 perhaps 5,8,2\n"+
		"3,Cy,3 Perhaps 5,9,0\n4,Di,3,2,1\n4,Di,3,2,2\n5,Ed,5,3,"+markup+"\n"))
	t.sees("main", "was not taken in")
	t.enter("[name=answers]", "C,E")
	t.screen("22-columns")
	t.click("#again")
	t.sees("main", "6 new rows")
	t.click("#next")

	t.sees("#case", "Which of these counts?")
	t.screen("23-rivals")
	t.key("2")
	t.sees("#case", "3 perhaps 5", "2 students wrote this")
	t.screen("24-unreadable")
	t.key("o")
	t.sees("#case", markup+" (2)", "1 of 3")
	t.do(chromedp.Reload())
	t.sees("#case", "2 students wrote this")
	t.key("3")
	t.sees("#case .cell", markup)
	t.key("t")
	t.press("two or so?!x" + kb.Enter)
	t.until(`$('dialog .slip').innerText`)
	t.enter("dialog [name=text]", "2"+kb.Enter)
	t.click("#next")
	changeTheResults(t)
	t.until(`!$('img[src=x]')`)
}

// changeTheResults starts from parts of 1 mark each. Asha, student 2 and Di have both right, Cy (a) and Ed (b).
func changeTheResults(t *tab) {
	want(t, "the marks", t.download("CSV"), "1,Asha,graded,2,", "3,Cy,graded,1,", "4,Di,graded,2,", "5,Ed,graded,1,")
	t.click("#drop-1b")
	t.click("#confirm")
	t.sees("main", "out of 1")
	t.click("#restore-1b")
	t.sees("main", "out of 2")
	t.click(".tabs a", "Students")
	t.sees("#students", markup)
	t.screen("25-students")
	t.click("#students a", "Cy")
	t.click("#set-1b")
	t.press("0.5" + kb.Tab + "right method" + kb.Enter)
	t.sees("#total", "1.5 / 2")
	t.click("#adjust")
	t.press("-0.25" + kb.Enter)
	t.sees("#total", "1.25 / 2")
	t.screen("26-student")
	t.click(".tabs a", "Rulings")
	t.sees("main", `question 1a: the answer is "3"; and so for 1 more`, "(right method)")
	t.screen("27-rulings")
	t.click("[data-ruling]")
	t.sees("#toast", "Undone")
	t.click(".tabs a", "Results")
	want(t, "the gradebook", t.download("Gradebook for Canvas"), "Cy,,3,,,1.5")
	t.click(".up")
	t.sees("main", "Quiz "+markup, "5 marked")
	t.screen("28-home")
}

func twoTabs(first, second *tab) {
	quiz(first, filepath.Join(first.dir, "quiz"))
	first.take("quiz", "a.csv", "Roll No,Name,Q1,Q2,Q3\n1,Asha,3 perhaps 5,4,B\n")
	for _, t := range []*tab{first, second} {
		t.front()
		t.do(chromedp.Reload())
		t.click(".next a", "Review 1")
		t.sees("#case", "3 perhaps 5")
	}
	// A window beside the other is never hidden, so nothing tells it to look again.
	second.value(`addEventListener('visibilitychange', (event) => event.stopPropagation(), true)`)
	first.front()
	first.key("3")
	first.sees("main", "Nothing is left to review")
	second.front()
	second.key("5")
	second.sees("body", "was made elsewhere", "Nothing is left to review")
	second.screen("30-overtaken")
	want(first, "grades.csv", first.read("quiz/results/grades.csv"), "1,Asha,graded,3,")
}
