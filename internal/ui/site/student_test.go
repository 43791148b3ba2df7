//go:build browser

package site_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"gametree/internal/examtest"
	"gametree/internal/ui/site"
	"gametree/practice"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
)

// driver is a browser's tab. The journeys run in Chromium, or in the Firefox that $FIREFOX names.
type driver interface {
	load(url string) error
	evaluate(expression string) (json string, err error)
	resize(screen) error
	point(x, y float64, touch bool) error
	keys(text string) error
	front() error
	screenshot() ([]byte, error)
}

func stringified(expression string) string {
	return "(async () => JSON.stringify((await (" + expression + ")) ?? null))()"
}

// Keys, as WebDriver numbers them.
const tab, enter, escape, left, right, down = "\uE004", "\uE007", "\uE00C", "\uE012", "\uE014", "\uE015"

// backTab stands for Shift and Tab together.
const backTab = "\uE008"

type screen struct {
	name          string
	width, height int64
	touch         bool // a student there taps; at any other, they use the keyboard
}

var (
	phone   = screen{"phone", 360, 700, true}
	desktop = screen{"desktop", 1280, 720, false}
)

func startBrowser(t *testing.T, s screen) func(*testing.T) driver {
	t.Helper()
	if program := os.Getenv("FIREFOX"); program != "" {
		return startFirefox(t, program, s.touch)
	}
	return startChromium(t)
}

var engine = sync.OnceValues(func() (*site.Engine, error) {
	return site.FindEngine(context.Background(), ".", func() {})
})

func makeSite(t *testing.T, homework site.Homework) site.Files {
	t.Helper()
	compiled, err := engine()
	must(t, err)
	return site.Make(compiled, homework)
}

// host is a plain web host on loopback, with a site in a sub-folder. Each has its own origin, and so its own storage.
type host struct {
	*httptest.Server
	files atomic.Pointer[site.Files]
}

const folder = "/course/ai/"

func newHost(t *testing.T, files site.Files) *host {
	t.Helper()
	h := &host{}
	h.files.Store(&files)
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, folder) {
			t.Errorf("the page asked for %s, outside its folder", r.URL)
		}
		disk := fstest.MapFS{}
		for name, data := range *h.files.Load() {
			disk[path.Join(folder[1:], name)] = &fstest.MapFile{Data: data}
		}
		http.FileServerFS(disk).ServeHTTP(w, r)
	}))
	t.Cleanup(h.Close)
	return h
}

// student is someone at a tab.
type student struct {
	*testing.T
	driver
	screen
	address string
	newTab  func(*testing.T) driver
}

// arrive opens a tab on an address.
func arrive(t *testing.T, newTab func(*testing.T) driver, s screen, address string) *student {
	t.Helper()
	ex := &student{t, newTab(t), s, address, newTab}
	must(t, ex.resize(s))
	ex.reload("")
	return ex
}

// reload loads the page afresh.
func (s *student) reload(fragment string) {
	s.Helper()
	must(s.T, s.load(s.address+fragment))
	s.sees("[data-section]", " ")
}

// reloadHere loads the same screen again, once every edit is saved. Before then the browser would ask whether to leave.
func (s *student) reloadHere() {
	s.Helper()
	s.until("(await import(%s)).Sitting.prototype.settled", module("sitting.js"))
	s.reload(value[string](s, "location.hash"))
}

// visit goes to a section, and waits until it is drawn.
func (s *student) visit(fragment string) {
	s.Helper()
	s.run(`document.querySelector('[data-section]').remove(), location.hash = '#'`)
	s.run(`location.hash = %q`, fragment)
	s.sees("[data-section]", " ")
	s.settle()
}

// ask opens a question that was worked by hand.
func (s *student) ask(record examtest.Record) {
	s.Helper()
	q := question.Join(*record.Question(s.T))
	s.visit("#shared?q=" + string(practice.LinkTo(&q)))
}

// call is an expression that calls the engine, behind whatever the page has asked of it.
func call(name, request string) string {
	return fmt.Sprintf(`(await import(%s)).call(%q, %s)`, module("engine.js"), name, request)
}

// module is an expression for the address of one of the page's scripts.
func module(file string) string {
	return fmt.Sprintf(`new URL(%q, document.querySelector('script[type=module]').src)`, file)
}

// settle waits for the page to take in what was last done.
func (s *student) settle() {
	s.Helper()
	s.run("await %s, await %[1]s", call("menus", "{}"))
}

func value[T any](s *student, format string, args ...any) (result T) {
	s.Helper()
	expression := fmt.Sprintf(format, args...)
	text, err := s.evaluate(expression)
	if err == nil {
		err = json.Unmarshal([]byte(text), &result)
	}
	if err != nil {
		s.Fatalf("%.300s: %v", expression, err)
	}
	return result
}

func (s *student) run(format string, args ...any) {
	s.Helper()
	value[bool](s, "("+format+"), true", args...)
}

// until waits for an expression to be true.
func (s *student) until(format string, args ...any) {
	s.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(15 * time.Millisecond) {
		if met, _ := s.evaluate("Boolean(" + expression + ")"); met == "true" {
			return
		}
		if time.Now().After(deadline) {
			s.shoot("failure")
			s.Fatalf("never true: %s\nThe page says:\n%s", expression, value[string](s, "document.body.innerText"))
		}
	}
}

// sees waits for text to be shown in an element.
func (s *student) sees(selector, text string) {
	s.Helper()
	s.until(`[...document.querySelectorAll(%q)].some((e) => e.innerText.includes(%q))`, selector, text)
}

func (s *student) holds(selector, text string) {
	s.Helper()
	s.until(`document.querySelector(%q)?.value === %q`, selector, text)
}

// crossed waits for exactly these leaves to be marked on the tree.
func (s *student) crossed(leaves string) {
	s.Helper()
	const marked = `[...document.querySelectorAll('[data-node^=L][aria-pressed=true]')]`
	s.until(marked+`.map((e) => e.dataset.node).filter((label) => label !== 'L').join(' ') === %q`, leaves)
}

// hit points at the middle of an element, as a finger or a mouse does.
func (s *student) hit(selector string) {
	s.Helper()
	at := s.aim(selector)
	must(s.T, s.point(at[0], at[1], s.touch))
}

// aim brings an element into view, and returns its middle.
func (s *student) aim(selector string) [2]float64 {
	s.Helper()
	s.until("document.querySelector(%q)", selector)
	// A branch goes by its points, since Firefox neither measures an upright line nor scrolls to one.
	return value[[2]float64](s, `(async (e) => {
		const middle = () => {
			const box = e.getBoundingClientRect();
			if (!e.points) return [box.x + box.width / 2, box.y + box.height / 2];
			const half = e.getPointAtLength(e.getTotalLength() / 2);
			const { x, y } = new DOMPoint(half.x, half.y).matrixTransform(e.getScreenCTM());
			return [x, y];
		};
		const [, before] = middle();
		if (!e.points) e.scrollIntoView({ block: 'nearest' });
		else if (before < 80 || before > innerHeight - 160) scrollBy(0, before - innerHeight / 2);
		if (middle()[1] !== before) await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
		// A student's next tap on a dock's button comes later than the second of a double tap.
		const [x, y] = middle();
		const last = globalThis.lastHit;
		if (last && Math.hypot(x - last.x, y - last.y) < 50) await last.pause;
		const pause = new Promise((over) =>
			addEventListener('click', () => setTimeout(over, 410), { once: true, capture: true }));
		globalThis.lastHit = e.closest(':is(.dock, .sheet) > .actions') && { x, y, pause };
		return middle();
	})(document.querySelector(%q))`, selector)
}

// doubleTap taps a control, and then at once whatever has taken its place, as the second tap of a double tap does.
// Both events are made beforehand, so that their times are close however slow the machine is.
func (s *student) doubleTap(selector string) {
	s.Helper()
	at := s.aim(selector)
	s.run(`globalThis.taps = [1, 2].map((detail) =>
		new MouseEvent('click', { bubbles: true, cancelable: true, detail, clientX: %f, clientY: %f }))`, at[0], at[1])
	for i := range 2 {
		s.run("document.elementFromPoint(%f, %f).dispatchEvent(taps[%d])", at[0], at[1], i)
		s.settle()
		s.settle()
	}
}

func (s *student) types(text string) {
	s.Helper()
	must(s.T, s.keys(text))
}

// keyTo presses one of two keys until the focus is on an element, which lies before or after it.
func (s *student) keyTo(back, key, selector string) {
	s.Helper()
	s.until("document.querySelector(%q)", selector)
	s.run("document.activeElement === document.body && document.querySelector('dialog button, nav a').focus()")
	if value[int](s, "document.activeElement.compareDocumentPosition(document.querySelector(%q)) & 2", selector) != 0 {
		key = back
	}
	for range 120 {
		if value[bool](s, "document.activeElement.matches(%q)", selector) {
			return
		}
		s.types(key)
	}
	s.Fatalf("the keyboard never reaches %s", selector)
}

// press works a control: by a tap, or by Tab and a key.
func (s *student) press(selector string) {
	s.Helper()
	if s.touch {
		s.hit(selector)
	} else {
		s.keyTo(backTab, tab, selector)
		s.types(map[bool]string{true: " ", false: enter}[value[bool](s, "document.activeElement.matches('input')")])
	}
	s.settle()
}

// write replaces the text of a field.
func (s *student) write(selector, text string) {
	s.Helper()
	if s.touch {
		s.hit(selector)
	} else {
		s.keyTo(backTab, tab, selector)
	}
	s.until("document.activeElement.matches(%q)", selector)
	// In the next frame, the page scrolls the field clear of its keys. A tap that was aimed before then would miss.
	s.run("document.hidden || await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
	s.run("document.activeElement.select()")
	s.types(text)
}

// prune marks the branch into a node.
func (s *student) prune(label string) {
	s.Helper()
	node := fmt.Sprintf("[data-node=%s]", label)
	if s.touch {
		s.hit(node + " .branch")
	} else {
		s.keyTo(backTab, tab, "[data-node][tabindex='0']")
		s.keyTo(left, right, node)
		s.types(" ")
	}
	s.settle()
}

// enters fills in the editor's field and goes on, on the keypad or the keyboard.
func (s *student) enters(text string) {
	s.Helper()
	switch {
	case !s.touch:
		s.types(text + enter)
	case strings.HasSuffix(text, "inf"):
		s.hit(fmt.Sprintf("[data-key=%q]", map[string]string{"-inf": "−∞", "inf": "+∞"}[text]))
		s.hit("#onward")
	default:
		for _, key := range text {
			s.hit(fmt.Sprintf(`[data-key="%c"]`, key))
		}
		s.hit("#onward")
	}
	s.settle()
}

// inView checks that all of an element is on the screen, with nothing over its middle.
func (s *student) inView(selector string) {
	s.Helper()
	s.until(`((e) => {
		const box = e.getBoundingClientRect();
		const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
		const within = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
		return within && (e.closest('.canvas') ?? e).contains(top);
	})(document.querySelector(%q))`, selector)
}

// look checks that the page does not scroll sideways or show an error or a slug, and takes a picture of it.
func (s *student) look(name string) {
	s.Helper()
	s.until("document.documentElement.scrollWidth <= innerWidth && !document.querySelector('[data-subject=problem]')")
	shown := value[string](s, "document.querySelector('main').textContent")
	for _, slug := range slugs() {
		if strings.Contains(shown, slug) {
			s.Errorf("%s shows %s", name, slug)
		}
	}
	s.shoot(name)
}

// slugs returns the names of kinds and mistakes that are not plain words.
func slugs() (names []string) {
	for _, kind := range kinds.All() {
		names = append(names, kind.Traits().Name)
	}
	for _, mistake := range solver.AllMistakes() {
		names = append(names, mistake.String())
	}
	return slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name, "-") })
}

// shoot saves a picture, if $SCREENSHOTS names a folder.
func (s *student) shoot(name string) {
	s.Helper()
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		png, err := s.screenshot()
		must(s.T, err)
		must(s.T, os.WriteFile(filepath.Join(dir, s.name+"-"+name+".png"), png, 0o600))
	}
}

// session returns the student's work as the command line would have it, by way of a file.
func (s *student) session() *practice.Session {
	s.Helper()
	session := practice.Open(practice.NoStore{}, time.Now)
	_, err := session.Import([]byte(value[string](s, "%s", call("export", "{}"))))
	must(s.T, err)
	return session
}

// bringIn chooses a session's file on the Progress page.
func (s *student) bringIn(session *practice.Session) {
	s.Helper()
	data, err := session.Export()
	must(s.T, err)
	quoted, _ := json.Marshal(string(data))
	s.visit("#progress")
	s.run(`((chosen, picker) => {
		chosen.items.add(new File([%s], 'progress.json'));
		picker.files = chosen.files;
		picker.dispatchEvent(new Event('change'));
	})(new DataTransfer(), document.querySelector('#file'))`, quoted)
	s.sees("#brought", "brought in")
}
