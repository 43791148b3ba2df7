//go:build browser

package web

import (
	"archive/zip"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gametree/question"
	"gametree/solver"
)

// tab is a browser on a fresh site. Any error in the page's console fails the test.
type tab struct {
	*site
	ctx context.Context //nolint:containedctx // this is how chromedp names a tab
}

func openTab(t *testing.T, width int64, fragment string) *tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal("these tests need chromium on the PATH")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute),
	})
	b := &tab{site: newSite(t)}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	b.ctx, cancel = chromedp.NewContext(ctx)
	console, heard := chromedp.Console(b.ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range console {
			// A refusal from the API is logged too, and is no fault.
			if err == nil && message.Source != "network" {
				t.Errorf("the console has: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-heard
	})
	b.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate(b.URL+"/#"+fragment))
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	get(b, chromedp.Steps(actions...))
}

func get[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func script(statements string) chromedp.Action[chromedp.Void] {
	return chromedp.Evaluate[chromedp.Void](statements)
}

// until waits for a JavaScript expression to be true.
func (b *tab) until(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if met, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); met {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nThe page says:\n%s", expression, get(b, chromedp.Evaluate[string]("document.body.innerText")))
		}
	}
}

func (b *tab) sees(selector, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => (e.value ?? e.textContent).includes(%q))", selector, text))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)", selector))
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) write(selector, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)", selector))
	b.do(script(fmt.Sprintf("{ const e = document.querySelector(%q); e.focus(); e.select(); }", selector)), chromedp.KeyEvent(text))
}

// tabTo presses Tab until the focus is on the element.
func (b *tab) tabTo(selector string) {
	b.t.Helper()
	for range 30 {
		if b.do(chromedp.KeyEvent(kb.Tab)); get(b, chromedp.Evaluate[bool](fmt.Sprintf("document.activeElement.matches(%q)", selector))) {
			return
		}
	}
	b.t.Fatalf("Tab never reaches %s", selector)
}

// shot checks that the page does not scroll sideways, and saves a picture of it if $SCREENSHOTS names a folder.
func (b *tab) shot(name string) {
	b.t.Helper()
	b.until("document.documentElement.scrollWidth <= innerWidth")
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		png, width := get(b, chromedp.FullScreenshot(100)), get(b, chromedp.Evaluate[int]("innerWidth"))
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d.png", name, width)), png, 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}

// ask reloads the page on a question of the test's choosing.
func (b *tab) ask(kind question.Kind, text string) {
	b.t.Helper()
	b.sees("h2", "Question")
	b.pose(kind, text)
	b.do(chromedp.Reload())
	b.until("document.querySelector('#check')")
}

// answer gives the right answer, without sending it.
func (b *tab) answer(q *question.Question) {
	b.t.Helper()
	choice, chosen := q.Key[0].(question.Choice)
	for _, i := range choice.Indexes() {
		b.click("[name=option][value=" + question.Option(i).String() + "]")
	}
	if !chosen {
		b.write("#answer", q.Key[0].String())
	}
}

func atBothWidths(t *testing.T, fragment string, journey func(*tab)) {
	t.Helper()
	for _, width := range []int64{1100, 360} {
		t.Run(fmt.Sprint(width), func(t *testing.T) { journey(openTab(t, width, fragment)) })
	}
}

func TestBrowserPruningByClick(t *testing.T) {
	atBothWidths(t, "practice", func(b *tab) {
		// The search prunes L4, L7 and L8. This student cuts at MIN nodes only.
		b.ask(question.PrunedLeaves, "[[[3,5],[6,9]],[[1,2],[0,-1]]]")
		b.click("#check")
		b.sees(".message", "Prune some branches")
		b.click("[data-node=G] rect")
		b.sees("#answer", "L7, L8")
		b.click("#hint")
		b.sees(".hints", "MAX raises α")
		b.do(chromedp.Reload())
		b.until("document.querySelector('[data-node=L8][aria-checked=true]')")
		b.sees(".hints", "MAX raises α")
		b.shot("practice")
		b.click("#check")
		b.sees(".verdict", "This is what you get if you cut at MIN nodes only")
		b.sees(".legend", "L4: pruned, and you missed it")
		b.shot("feedback")
		b.click(".result a")
		b.sees("#narration", "so E stops: L4 is pruned")
		b.click("nav a[href='#progress']")
		b.sees(".chart", "only-min-cuts")
		b.shot("progress")
	})
}

func TestBrowserPruningEverythingIsWrong(t *testing.T) {
	b := openTab(t, 1100, "practice")
	b.ask(question.PrunedLeaves, "[[3,5],[2,8,1]]")
	b.click("[data-node=B] rect")
	b.click("[data-node=C] rect")
	b.click("#check")
	b.sees(".verdict", "Wrong")
	b.sees(".legend", "L1, L2, L3: evaluated, but you pruned it")
}

func TestBrowserTreeAndTypedAnswerKeepInStep(t *testing.T) {
	b := openTab(t, 1100, "practice")
	b.ask(question.PrunedLeaves, "[[3,5],[2,8,1]]")
	b.write("#answer", "l4")
	b.until("document.querySelector('[data-node=L4][aria-checked=true]')")
	b.click("[data-node=L5] rect")
	b.sees("#answer", "L4, L5")
	b.write("#answer", "L4-L5")
	b.click("[data-node=L1] rect")
	b.click("#check")
	b.sees(".verdict", "Correct")
}

func TestBrowserHardTreeFitsAPhone(t *testing.T) {
	b := openTab(t, 360, "practice")
	b.ask(question.PrunedLeaves, "[[[[-5,2],[-15,7]],[[16,-20],[-12,-9]]],[[[-7,-10],[6,20]],[[9,5],[-11,-1]]]]")
	const fits = "[...document.querySelectorAll('.scroll')].every(e => e.scrollWidth <= e.clientWidth + 1)"
	b.until(fits)
	b.shot("hard")
	b.click("[data-node=L16] rect")
	b.click("#check")
	b.until("document.querySelector('.verdict') && " + fits)
	b.shot("hard-feedback")
	b.click("#next")
	b.until("document.querySelector('#check') && scrollY === 0")
}

func TestBrowserByKeyboardAlone(t *testing.T) {
	b := openTab(t, 1100, "practice")
	b.ask(question.PrunedLeaves, "[[3,5],[2,8,1]]")
	b.tabTo(".branch")
	b.do(chromedp.KeyEvent(kb.ArrowLeft + " " + kb.ArrowLeft + " "))
	b.tabTo("#check")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.sees(".verdict", "Correct")
	b.tabTo("#next")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.until("document.querySelector('#check')")
}

func TestBrowserTypingValuesIntoNodes(t *testing.T) {
	atBothWidths(t, "practice", func(b *tab) {
		b.ask(question.AllNodeValues, "[[3,5],[2,8,1]]")
		b.write("[data-value=A]", "3")
		b.write("[data-value=B]", "3")
		b.write("[data-value=C]", "two"+kb.Enter)
		b.sees(".message", "could not be read")
		b.write("[data-value=C]", "2"+kb.Enter)
		b.sees(".verdict", "bound-as-value")
		b.sees(".legend", "C: your value is wrong")
	})
}

func TestBrowserEveryKind(t *testing.T) {
	b := openTab(t, 360, "practice")
	for _, kind := range question.Kinds() {
		b.until("document.querySelector('#check, #next')")
		b.do(script(fmt.Sprintf(`{ document.querySelector('#check, #next').remove();
			const menu = document.querySelector('[name=kind]'); menu.value = %q; menu.dispatchEvent(new Event('change', {bubbles: true})); }`, kind.Traits().Name)))
		b.until("document.querySelector('#check') && document.querySelector('.tree > svg[role=img][aria-label^=Game]')")
		b.shot(kind.Traits().Name)
		q := b.current()
		b.answer(q)
		b.click("#check")
		if b.sees(".verdict", "Correct"); q.Kind != kind {
			t.Errorf("asked for %s and got %s", kind.Traits().Name, q.Kind.Traits().Name)
		}
	}
}

func TestBrowserExplore(t *testing.T) {
	atBothWidths(t, "explore?"+url.Values{"tree": {"[[3,5],[3,9]]"}, "step": {"7"}}.Encode(), func(b *tab) {
		b.sees("#narration", "C reads L3 = 3")
		b.click("#forward")
		b.sees("#narration", "L4 is pruned")
		b.shot("explore")
		b.click("#back")
		b.sees("#narration", "Step 7 of 10")
		b.do(chromedp.Focus(chromedp.CSS("[name=cutoff]")), chromedp.KeyEvent(kb.ArrowDown))
		b.until("location.hash.includes('cutoff=" + solver.Strictly.String() + "')")
		b.click("#end")
		b.sees("#count", "4 by alpha-beta so far, against 4")
		b.do(chromedp.Reload())
		b.sees("#narration", "The best moves are 1, 2")
		b.write("textarea", "[2,[x,1]]")
		b.click("#draw")
		b.sees("#narration", "needs the value of x. Put a number")
		b.write("textarea", "[<img/src=x>]")
		b.click("#draw")
		b.sees("pre", `"<img/src=x>" is not a leaf`)
		b.until("!document.querySelector('main img')")
	})
}

func TestBrowserMockSurvivesReload(t *testing.T) {
	atBothWidths(t, "mock", func(b *tab) {
		b.write("[type=number]", "3"+kb.Enter)
		b.sees("h2", "Question 1 of 3")
		b.answer(b.mockQuestion(0))
		b.click("#onward")
		b.sees("h2", "Question 2 of 3")
		b.click("#review")
		b.until("document.querySelector('.palette .marked')")
		b.advance(time.Minute)
		b.do(script("sessionStorage.clear()"), chromedp.Reload())
		b.until(`document.querySelector('[aria-label="Question 1, answered"]') && document.querySelector('#review').checked`)
		b.sees("#clock", "Time left 7:5") // five marks have nine minutes
		b.until("!document.querySelector('.verdict')")
		b.shot("mock")
		b.click("#submit")
		b.click("#end-test")
		b.sees("#score", "1 out of 5 (1 correct, 2 blank)")
	})
}

func TestBrowserWorksheet(t *testing.T) {
	atBothWidths(t, "worksheet", func(b *tab) {
		dir := b.t.TempDir()
		allow := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir}
		if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, allow); err != nil {
			b.t.Fatal(err)
		}
		b.write("[name=count]", "2")
		b.write("[name=title]", "<b>Quiz</b> & more"+kb.Tab)
		b.sees("#preview .title", "<b>Quiz</b> & more")
		b.shot("worksheet")
		previewed := get(b, chromedp.Evaluate[string]("document.querySelector('#preview .words p').textContent"))
		b.click("#download")
		var archive *zip.ReadCloser
		for deadline := time.Now().Add(20 * time.Second); archive == nil; time.Sleep(20 * time.Millisecond) {
			if archive, _ = zip.OpenReader(filepath.Join(dir, "exam.zip")); time.Now().After(deadline) {
				b.t.Fatal("nothing was downloaded")
			}
		}
		defer func() { _ = archive.Close() }()
		exam := examIn(b.t, &archive.Reader)
		if first := exam.Papers[0].Questions[0].Tree; exam.Title != "<b>Quiz</b> & more" || !strings.Contains(previewed, "L1 = "+first.LeafText(0)+", L2 = "+first.LeafText(1)) {
			b.t.Errorf("the download, %q on %s, is not what was previewed: %s", exam.Title, first, previewed)
		}
	})
}

func (s *site) mockQuestion(i int) *question.Question {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	return &s.server.mock.test.Paper.Questions[i]
}

func (s *site) current() *question.Question {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	return s.server.practice.question
}
