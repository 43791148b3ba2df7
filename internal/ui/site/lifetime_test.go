//go:build browser

package site_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gametree/generator"
	"gametree/internal/examtest"
	"gametree/internal/ui/page"
	"gametree/internal/ui/site"
	"gametree/internal/ui/web"
	"gametree/practice"
)

func TestBrowserSiteIsWithinItsBudget(t *testing.T) {
	var packed bytes.Buffer
	for _, data := range makeSite(t, site.NoHomework) {
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(data)
		must(t, packer.Close())
	}
	t.Logf("the site is %d bytes, compressed", packed.Len())
	if packed.Len() > 2_500_000 {
		t.Error("that is past 2.5 MB")
	}
}

func TestBrowserNewVersionKeepsTheWork(t *testing.T) {
	h := newHost(t, makeSite(t, site.NoHomework))
	s := arrive(t, startBrowser(t, phone), phone, h.URL+folder)
	s.until("navigator.serviceWorker.controller")
	if tab, ok := s.driver.(chromium); ok {
		if faults, err := tab.faultsForInstalling(); faults != "" || err != nil {
			t.Errorf("it cannot be installed: %s %v", faults, err)
		}
	}
	s.beginMock()
	s.write("#answer", "3")
	s.settle()

	homework, err := site.HomeworkOf(homeworkExam(t))
	must(t, err)
	h.files.Store(new(makeSite(t, homework)))
	s.reloadHere()
	s.sees("#notices", "new version")
	h.Close()
	s.hit("#notices button") // which reloads, so there is nothing to settle
	s.sees("nav", "Homework")
	s.holds("#answer", "3")
	s.until("(await caches.keys()).length === 1")
}

func TestBrowserOnAnAwkwardHost(t *testing.T) {
	var missing atomic.Value // the end of the names that the host does not have
	files := newHost(t, makeSite(t, site.NoHomework)).Config.Handler
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if suffix, _ := missing.Load().(string); strings.HasSuffix(r.URL.Path, suffix) {
			http.NotFound(w, r)
			return
		}
		if strings.HasSuffix(r.URL.Path, ".bin") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	s := &student{T: t, driver: startBrowser(t, phone)(t), screen: phone, address: server.URL + folder}
	must(t, s.resize(phone))

	missing.Store("dom.js")
	must(t, s.load(s.address))
	s.run("document.getAnimations().forEach((waiting) => waiting.finish())")
	s.sees("main", "scripts have not loaded")
	missing.Store(".bin")
	must(t, s.load(s.address))
	s.sees("main", "could not start (engine.bin: 404)")
	s.look("unloaded")

	missing.Store(".webmanifest")
	s.reload("")
	s.until("navigator.serviceWorker.controller")
	server.Close()
	s.reload("#progress")
	s.sees("main", "This page now works offline")
}

func TestBrowserServeSaysWhatIsNotSaved(t *testing.T) {
	var away atomic.Bool
	handler := web.NewHandler(page.New(practice.Open(practice.NoStore{}, time.Now), generator.NewSeed, nil))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if away.Load() {
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}))
	defer server.Close()
	s := arrive(t, startBrowser(t, desktop), desktop, server.URL+"/")
	s.beginMock()
	away.Store(true)
	s.write("#answer", "3")
	s.sees("#notices", "NOT saved")
	s.look("unsaved")
	away.Store(false)
	s.until("!document.querySelector('#notices').innerText")
	s.press("#submit")
	s.press("#end-test")
	s.sees("#score", "1 out of 1")
}

var measure = flag.Bool("measure", false, "time the page on a slowed CPU")

// TestBrowserSpeed reports how long the first lesson and questions take to show, from the start of
// loading and from each press, for a new student and for one with a long history.
func TestBrowserSpeed(t *testing.T) {
	if !*measure {
		t.Skip("add -measure")
	}
	s := arrive(t, startChromium(t), phone, newHost(t, makeSite(t, site.NoHomework)).URL+folder)
	s.address = newHost(t, makeSite(t, site.NoHomework)).URL + folder
	must(t, s.driver.(chromium).slow(4))
	must(t, s.load(s.address))
	s.run("await "+shown+", document.querySelector('#to-learn').click()", "#to-learn")
	t.Logf("first visit: the first lesson in %.0f ms", value[float64](s, shown, ".lesson .canvas svg"))
	s.address = newHost(t, makeSite(t, site.NoHomework)).URL + folder
	timeQuestions(s, "first visit")

	veteran := practice.Open(practice.NoStore{}, time.Now)
	questions := examtest.Exam(t, "", 1, 200).Papers[0].Questions
	for i := range 2000 {
		ex := veteran.Begin("", questions[i%len(questions)])
		must(t, ex.Edit(0, practice.Type(ex.Part(0).Key[0].String())))
		err := ex.HandIn()
		must(t, err)
	}
	must(t, s.driver.(chromium).slow(1))
	s.bringIn(veteran)
	must(t, s.driver.(chromium).slow(4))
	timeQuestions(s, "after 2,000 answers, at the hardest level")
}

// shown is an expression for the time at which an element has been drawn.
const shown = `new Promise(function look(done) {
	const drawn = () => setTimeout(() => done(performance.now()));
	requestAnimationFrame(() => (document.querySelector(%q) ? drawn() : look(done)));
})`

func timeQuestions(s *student, when string) {
	must(s.T, s.load(s.address+"#practice"))
	first := value[float64](s, shown, "#skip")
	var times []float64
	for range 40 {
		s.run("document.querySelector('#skip').click(), await "+shown, "#next")
		const press = "globalThis.start = performance.now(), document.querySelector('#next').click(), "
		times = append(times, value[float64](s, press+"await "+shown+" - start", "#skip"))
	}
	slices.Sort(times)
	s.Logf("%s: the first question in %.0f ms; the next 40 in %.0f ms at the median, and %.0f ms at most",
		when, first, times[len(times)/2], times[len(times)-1])
}
