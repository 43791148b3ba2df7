package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gametree/generator"
	"gametree/internal/history"
	"gametree/internal/treetest"
	"gametree/question"
)

// site is a server on loopback with its own history, seeds and clock.
type site struct {
	*httptest.Server
	t      *testing.T
	server *server
	clock  time.Time
}

func newSite(t *testing.T) *site {
	t.Helper()
	s := &site{t: t, clock: time.Date(2027, time.January, 4, 9, 0, 0, 0, time.UTC)}
	log := history.OpenLog(filepath.Join(t.TempDir(), "history.db"), func(problem string) { t.Error(problem) })
	seeds := 0
	s.server = &server{log: log, now: func() time.Time { return s.clock }, seed: func() generator.Seed {
		seeds++
		return generator.Seed(fmt.Sprint(seeds))
	}}
	s.Server = httptest.NewServer(s.server.handler())
	t.Cleanup(func() {
		s.Close()
		log.Close()
	})
	return s
}

func (s *site) advance(d time.Duration) {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	s.clock = s.clock.Add(d)
}

// pose makes the practice question a written one on a known tree.
func (s *site) pose(kind question.Kind, text string) question.ID {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	p := question.Problem{Tree: treetest.Parse(s.t, text)}
	q := question.New(kind, question.Written, question.Rate(kind, p), p, nil)
	s.server.practice = practiceState{question: &q, asked: s.clock}
	return q.ID
}

func (s *site) request(method, path, body string, headers ...string) (status int, header http.Header, reply string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := s.Client().Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, response.Header, string(data)
}

// call checks that the reply to a call has each wanted text, and none that is wanted with a ! before it.
func (s *site) call(name, body string, wanted ...string) string {
	s.t.Helper()
	_, _, reply := s.request(http.MethodPost, "/api/"+name, body)
	for _, text := range wanted {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(reply, text) == absent {
			s.t.Errorf("%s %.80s: %q (absent: %v) in %.300s", name, body, text, absent, reply)
		}
	}
	return reply
}

func examIn(t *testing.T, archive *zip.Reader) *question.Exam {
	t.Helper()
	for _, name := range []string{"worksheet.pdf", "key.pdf", "answers.txt"} {
		if _, err := fs.Stat(archive, "exam/"+name); err != nil {
			t.Error(err)
		}
	}
	data, err := fs.ReadFile(archive, "exam/exam.json")
	if err != nil {
		t.Fatal(err)
	}
	exam, err := question.ParseExam(data)
	if err != nil {
		t.Fatal(err)
	}
	return exam
}

func TestOnlyLoopbackAddresses(t *testing.T) {
	for address, allowed := range map[string]bool{
		"127.0.0.1:0": true, "localhost:9000": true, "[::1]:9000": true,
		":9000": false, "0.0.0.0:9000": false, "[::]:9000": false, "192.0.2.1:9000": false, "example.com:80": false,
		"localhost.example.com:80": false, "localhost": false, "127.0.0.1:99999": false,
	} {
		if err := CheckAddress(address); (err == nil) != allowed {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestGuards(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		why, method, path, body string
		headers                 []string
		status                  int
	}{
		{"the page", http.MethodGet, "/", "", nil, http.StatusOK},
		{"a foreign host", http.MethodGet, "/", "", []string{"Host", "example.com"}, http.StatusForbidden},
		{"a host that only starts well", http.MethodPost, "/api/progress", "{}", []string{"Host", "localhost.example.com:80"}, http.StatusForbidden},
		{"a cross-site post", http.MethodPost, "/api/progress", "{}", []string{"Sec-Fetch-Site", "cross-site"}, http.StatusForbidden},
		{"a foreign origin", http.MethodPost, "/api/progress", "{}", []string{"Origin", "https://example.com"}, http.StatusForbidden},
		{"the API by GET", http.MethodGet, "/api/practice/question", "", nil, http.StatusNotFound},
		{"a large body", http.MethodPost, "/api/explore", `{"tree":"` + strings.Repeat("1", maxBody) + `"}`, nil, http.StatusRequestEntityTooLarge},
		{"a tree too large to draw", http.MethodPost, "/api/explore", `{"tree":"[` + strings.Repeat("1,", 9000) + `]"}`, nil, http.StatusBadRequest},
		{"too many questions", http.MethodPost, "/api/worksheet/zip", `{"count":101,"papers":1,"page":"a4"}`, nil, http.StatusBadRequest},
		{"too long a mock test", http.MethodPost, "/api/mock", `{"start":66}`, nil, http.StatusBadRequest},
		{"malformed JSON", http.MethodPost, "/api/mock", `{`, nil, http.StatusBadRequest},
	} {
		status, header, _ := s.request(c.method, c.path, c.body, c.headers...)
		if status != c.status || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: status %d, want %d; headers %v", c.why, status, c.status, header)
		}
	}
}

func TestNoKeyBeforeTheAnswer(t *testing.T) {
	s := newSite(t)
	id := s.pose(question.PrunedLeaves, "[[3,5],[2,8,1]]")
	answer := func(text string) string { return fmt.Sprintf(`{"id":%q,"answer":%q}`, id, text) }
	secrets := []string{"!L4, L5", "!(pruned)", "!stroke-dasharray", `!"right"`, "!value 3"}
	s.call("practice/question", "{}", append(secrets, `"fills":"leaves"`)...)
	s.call("practice/answer", answer("3, 5"), append(secrets, "use labels")...)
	s.call("practice/answer", `{"id":"other","answer":"L4"}`, "no longer open")
	s.call("practice/answer", answer("L3-L5"), `"right":"L4, L5"`, "trigger-counted", `"flag":"extra"`)
	s.call("practice/answer", answer("L4 L5"), `"status":"wrong"`) // only the first answer counts
	s.call("progress", "{}", "0 of 1 right", "trigger-counted")
}

func TestMockKeepsItsSecretsAndItsClock(t *testing.T) {
	s := newSite(t)
	s.call("mock", `{"start":3}`, `"seconds":540`, `!"right"`)
	s.call("mock", `{"number":2,"answer":"<b>","marked":true}`, "could not be read", `"marked":true`, `!"status"`)
	s.call("progress", "{}", "hidden until")
	s.advance(9 * time.Minute)
	s.call("mock", `{"number":1,"answer":"A"}`, "0 out of 5 (2 blank, 1 unreadable)", `"right"`)
}

func TestWorksheetZipIsThePreviewedExam(t *testing.T) {
	s := newSite(t)
	form := `{"count":3,"papers":2,"page":"letter","title":"Quiz","seed":"7","settings":{"kind":"best-move"}}`
	preview := s.call("worksheet/preview", form, `"title":"Quiz"`, `!"right"`)
	data := s.call("worksheet/zip", form)
	archive, err := zip.NewReader(bytes.NewReader([]byte(data)), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	exam := examIn(t, archive)
	if q := exam.Papers[0].Questions[2]; len(exam.Papers) != 2 || q.Kind != question.BestMove || !strings.Contains(preview, string(q.ID)) {
		t.Errorf("the zip has %d papers, and question %s", len(exam.Papers), q.ID)
	}
}
