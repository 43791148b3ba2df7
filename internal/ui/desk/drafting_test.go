//go:build browser

package desk_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gametree/exam"
)

var seeds = flag.Int("seeds", 1, "how many random sequences of edits to try; later ones are longer")

// settle waits until the desk has confirmed or refused all that was typed.
func (t *tab) settle() {
	t.Helper()
	t.until(`$('.retry') || !Object.keys(sessionStorage).some((key) => key.includes(' typed '))`)
}

func (t *tab) doubleClick(selector string) {
	t.Helper()
	x, y := t.middle(selector, "")
	t.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// reload waits for the new page, so that the old one is not mistaken for it.
func (t *tab) reload() {
	t.Helper()
	t.do(chromedp.Reload())
	t.until(`$('h1')`)
}

func (t *tab) has(selector, value string) {
	t.Helper()
	t.until(`$(%q)?.value === %q`, selector, value)
}

func writingAPaper(t *tab) {
	t.click("#new")
	t.enter("[name=title]", "Own paper")
	t.screen("60-new")
	t.click("[name=start][value=own]")
	t.click("summary", "Section title")
	t.enter("[name=section]", "Part A")
	t.enter("[name=prompt]", "At best, alpha-beta takes")
	t.enter("[name=option-A]", "b^d")
	t.enter("[name=option-B]", "b^(d/2)")
	t.reload()
	t.click("#make")
	t.sees("main", "Tick the right option")
	t.click(".option-row + .option-row .right-option")
	t.screen("61-first-question")
	t.doubleClick("#make")
	t.sees("#question-1 .right", "B")

	t.click("#write")
	t.click("#build")
	t.choose("[name=sort]", "root-value")
	t.enter("[name=key]", "5")
	t.click("#add-part")
	t.choose("[data-part='2'] [name=sort]", "written")
	t.enter("[data-part='2'] [name=prompt]", "Explain why.")
	t.click("[name=add-rubric]")
	t.enter("[name=rubric-text]", "names the bound")
	t.click("#confirm")
	t.sees("#panel", "the right answer is 3") // of [[3,5],[2,8]]
	t.click("[data-node=L1]")
	t.enter("#leaf", "7")
	t.reload()
	t.has("#leaf", "7")
	t.screen("62-editor")
	t.click("#confirm")
	t.sees("#question-2", "Key 5", "Explain why.", "names the bound (1)")
	t.screen("63-questions")

	t.click(".tabs a", "Class")
	for _, student := range []string{"1" + kb.Tab + "Asha", "2" + kb.Tab + "Ben"} {
		t.enter("#student-id", student+kb.Enter)
		t.has("#student-id", "")
	}
	t.sees("main", "2 students", "the papers would all be the same")
	t.screen("64-class")
	t.click("#next")
	t.doubleClick("#save")
	t.sees("main", "Question papers")
	t.value(`history.back()`)
	t.sees("main", "This draft has been saved")
	t.click("#saved")
	reprintAndBin(t)
}

func reprintAndBin(t *tab) {
	t.click("#change")
	t.click(".tabs a", "Pages")
	t.enter("#instructions", "No calculators.")
	t.sees("main", "Print every question paper and the key again: the instructions changed")
	t.screen("65-pages")
	t.click("#save")
	t.sees("#reprint", "Print every question paper")
	t.screen("66-print")
	t.click(".tabs a", "Questions")
	t.choose("#edition", "1")
	t.sees("main", "editions/1/worksheet.pdf", "Explain why.")
	t.screen("67-edition")
	t.click(".tabs a", "Print")
	t.click("#rename")
	t.enter("dialog [name=folder]", "renamed"+kb.Enter)
	t.sees(".exams", "in renamed/")
	t.click(".next a", "Print")
	t.doubleClick("#like")
	t.sees("h1", "(another)")
	t.click(".tabs a", "Class")
	t.choose("[name=from]", "renamed")
	t.sees("main", "Asha", "Ben")
	t.click(".up")
	t.until(`document.querySelectorAll('.exams li').length === 2`)
	t.click(".next a", "Print")
	t.click("#bin")
	t.click("#confirm")
	t.click("summary", "Bin (1)")
	t.screen("68-bin")
	t.click(".restore")
	t.sees(".exams", "in renamed/")
}

func openingAFile(t *tab) {
	t.click("#new")
	t.give(t.written("exam.toml", "[[section]]\ntree = '[[3,5],[2,8]]'\nkind = 'root-value'\nkey = 4\n"))
	t.sees("#notices", "line 4", "the right answer is 3")
	t.give(t.written("exam.toml", "[[section]]\ntree = '[[3,5],[2,8]]'\nkind = 'root-value'\norder = 'rtl'\nmarks = 6\n"+
		"text = 'It takes *about* b^d.'\n"))
	t.until(`$('#question-1 em')?.textContent === 'about' && $('#question-1 sup')?.textContent === 'd'`)
	t.click("#other-1")
	t.click("[data-kind=pruned-count]") // from the right, nothing is pruned
	t.click("#confirm")
	t.sees("#question-1", "Your tree", "right to left", "never evaluate")
	t.until(`/Key\s+0|\s0\s+✓/.test($('#question-1').innerText)`) // its form is drawn at random
	t.has("#marks-1", "6")
	t.click("#add")
	t.click("[data-kind=root-value]")
	t.choose("[name=difficulty]", "hard")
	t.click("#confirm")
	t.sees("#question-2", "right to left")
	t.enter("#marks-2", "7")
	t.reload()
	t.sees("h1 + p", "13 marks")
	t.click("#edit-2")
	t.until(`$('#panel [data-node]')`)
	t.screen("70-generated")
	t.click(".tabs a", "Pages")
	want(t, "exam.toml", t.download("this very paper"), `order = "rtl"`, "marks = 6", "marks = 7", "*about*")
}

func typingWhileTheDeskIsDown(t *tab) {
	t.openDraft(t.call("draft/new", `{"count":2}`).Reply.ID, "pages")
	t.value(`void ([window.working, window.fetch] = [fetch, () => Promise.reject()])`)
	t.enter("#title", "Typed in the dark"+kb.Tab)
	t.sees(".unstored", "does not answer")
	t.click("#save")
	t.sees(".sidebar", "It is not saved")
	t.has("#title", "Typed in the dark")
	t.screen("69-down")
	t.reload()
	t.sees("h1", "Typed in the dark")
}

func (t *tab) openDraft(id, step string) {
	t.value(`location.hash = '#draft?id=%s&step=%s'`, id, step)
	t.onStep(step)
}

func (t *tab) onStep(step string) {
	t.Helper()
	t.until(`$('.tabs [aria-current]')?.href.includes('step=%s')`, step)
}

// drafter makes random edits to one draft in two tabs, and knows what the draft must then be.
type drafter struct {
	*tab
	other   *tab
	rng     *rand.Rand
	id      string
	heading map[string]string // by the id of its box
	prompts []string          // of the questions, in order
	behind  map[*tab]bool     // the tab has not shown the other's last edit
	words   int
}

func TestBrowserRandomEditsLoseNothing(t *testing.T) {
	browser := startChromium(t)
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			o := newOffice(t)
			d := &drafter{
				tab: openTab(browser, o), other: openTab(browser, o), rng: rand.New(rand.NewPCG(uint64(seed), 1)),
				heading: map[string]string{}, prompts: []string{"first"}, behind: map[*tab]bool{},
			}
			d.id = o.call("draft/new", `{"written":{"parts":[{"prompt":"first"}]}}`).Reply.ID
			for range 2 {
				d.swap()
				d.openDraft(d.id, "questions")
			}
			moves := []func(){d.typeHeading, d.typeHeading, d.addQuestion, d.reword, d.remove, d.swap, d.swap}
			for range 1 + seed/3 {
				for _, i := range d.rng.Perm(len(moves)) {
					moves[i]()
					d.check()
				}
			}
			d.save()
		})
	}
}

func (d *drafter) swap() {
	d.tab, d.other = d.other, d.tab
	d.front()
}

func (d *drafter) word() string {
	d.words++
	return fmt.Sprintf("w%d <é>", d.words)
}

// step goes to a step, which shows the draft as it is now. A tab that is there already stays as it is.
func (d *drafter) step(step string) {
	if !strings.Contains(d.value(`location.hash`), "step="+step) {
		d.openDraft(d.id, step)
		d.behind[d.tab] = false
	}
}

// interrupt may reload the page, or leave it and come Back. It reports whether it did either.
func (d *drafter) interrupt(step string) bool {
	switch d.rng.IntN(3) {
	case 0:
		d.reload()
	case 1:
		d.click(".up")
		d.sees("h1", "Exams")
		d.value(`history.back()`)
	default:
		return false
	}
	d.onStep(step)
	return true
}

func (d *drafter) edited() { d.behind[d.tab], d.behind[d.other] = false, true }

func (d *drafter) typeHeading() {
	d.step("pages")
	box, text := []string{"title", "course", "instructions"}[d.rng.IntN(3)], d.word()
	d.enter("#"+box, text)
	d.interrupt("pages")
	d.settle()
	d.has("#"+box, text)
	if d.behind[d.tab] {
		d.sees(".unstored", "another tab")
		d.click("#save")
		d.sees(".sidebar", "It is not saved")
		d.doubleClick(".retry")
		d.until(`!$('.retry')`)
	}
	d.heading[box] = text
	d.edited()
}

// submit types a prompt into the open form, and sends the form until it is taken.
func (d *drafter) submit() string {
	text := d.word()
	d.enter("[name=prompt]", text)
	if d.interrupt("questions") {
		d.behind[d.tab] = false
	}
	d.has("[name=prompt]", text)
	d.doubleClick("#confirm")
	if d.behind[d.tab] {
		d.sees("[data-subject=problem]", "another tab")
		d.has("[name=prompt]", text)
		d.click("#confirm")
	}
	d.until(`!$('#panel')`)
	d.edited()
	return text
}

func (d *drafter) addQuestion() {
	d.step("questions")
	d.click("#write")
	d.choose("[name=sort]", "written")
	d.prompts = append(d.prompts, d.submit())
}

// shownQuestion returns the index of a question that the tab shows as the draft has it, or -1.
func (d *drafter) shownQuestion() int {
	d.step("questions")
	i := d.rng.IntN(len(d.prompts))
	if !strings.Contains(d.value(`$('#question-%d')?.textContent`, i+1), d.prompts[i]) {
		return -1
	}
	return i
}

func (d *drafter) reword() {
	if i := d.shownQuestion(); i >= 0 {
		d.click(fmt.Sprintf("#question-%d .part > p", i+1))
		d.prompts[i] = d.submit()
	}
}

func (d *drafter) remove() {
	i := d.shownQuestion()
	if i < 0 || len(d.prompts) == 1 || d.value(`$('#remove-1').disabled`) == "true" {
		return
	}
	d.doubleClick(fmt.Sprint("#remove-", i+1))
	if d.behind[d.tab] {
		d.sees("[data-subject=problem]", "another tab")
		d.behind[d.tab] = false
		return
	}
	d.prompts = slices.Delete(d.prompts, i, i+1)
	d.until(`document.querySelectorAll('.question').length === %d`, len(d.prompts))
	d.edited()
}

// check compares the stored draft with what was typed.
func (d *drafter) check() {
	d.Helper()
	d.compare(d.send(http.MethodGet, d.address+"exam.toml?id="+d.id, nil).body)
}

func (d *drafter) compare(file string) {
	d.Helper()
	var prompts []string
	for line := range strings.Lines(file) {
		if text, found := strings.CutPrefix(line, "prompt = "); found {
			prompts = append(prompts, strings.Trim(text, "\"\n"))
		}
	}
	if !slices.Equal(prompts, d.prompts) {
		d.Fatalf("the questions are %q, and should be %q", prompts, d.prompts)
	}
	for key, text := range d.heading {
		want(d, "the heading", file, fmt.Sprintf("%s = %q", key, text))
	}
}

func (d *drafter) save() {
	d.step("pages")
	d.enter("#folder", "saved")
	d.doubleClick("#save")
	if d.behind[d.tab] {
		d.sees("[data-subject=problem]", "another tab")
		d.click("#save")
	}
	d.sees("main", "Question papers")
	if editions := must(exam.Load(filepath.Join(d.dir, "saved"))).Editions; len(editions) != 1 {
		d.Errorf("there are %d editions", len(editions))
	}
	d.compare(d.get("exam.toml?exam=saved").body)
}

func keyingAnOptionThatIsNoAnswer(t *tab) {
	t.click("#new")
	t.click("[name=start][value=own]")
	t.click("#build")
	t.enter("[name=option-A]", "cannot be determined")
	t.enter("[name=option-B]", "3")
	t.choose("[name=sort]", "root-value")
	t.click("#make")
	t.sees("main", "or give the key")
	t.click(".option-row + .option-row .right-option")
	t.screen("64-ticked-key")
	t.click("#make")
	t.sees("#question-1 .right", "B") // of [[3,5],[2,8]]
}
