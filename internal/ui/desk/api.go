package desk

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"gametree/internal/ui/advice"
	"gametree/internal/ui/page"
	"gametree/internal/ui/rpc"
	"gametree/internal/ui/web"
	"gametree/question"
)

// maxRequest is the limit on a call's body, in bytes: the largest tree that may be typed, and a little more.
const maxRequest = 9 << 20

// api returns an HTTP handler that runs a call as a job. The page chooses the job's id, so that the page can poll the
// job's progress and stop the job.
func (d *Desk) api(handler rpc.Handler[call]) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, ok := web.ReadRequest(w, r, maxRequest)
		if !ok {
			return
		}
		c, end := d.jobs.begin(r.URL.Query().Get("job"))
		defer end()
		reply, err := handler.Serve(c, body)
		result := rpc.Envelope{Reply: reply, Notes: d.folder.relativePaths(c.takeNotes()...)}
		if err != nil {
			result = rpc.Envelope{Error: d.errorText(err), Stale: advice.IsStale(err)}
		}
		web.Reply(w, http.StatusOK, result)
	}
}

// serveTool answers the calls that the desk shares with the students' page: its menus, and building a tree.
func serveTool(w http.ResponseWriter, r *http.Request) {
	if body, ok := web.ReadRequest(w, r, maxRequest); ok {
		web.Reply(w, http.StatusOK, page.Tool(r.PathValue("name"), body))
	}
}

// handlers returns the calls that the page can make, by name.
func (d *Desk) handlers() map[string]rpc.Handler[call] {
	handlers := map[string]rpc.Handler[call]{
		"home":       rpc.Handle(d.home),
		"progress":   rpc.Handle(d.jobs.progress),
		"stop":       rpc.Handle(d.jobs.stop),
		"roster":     rpc.Handle(d.roster),
		"starters":   rpc.Handle(starters),
		"classes":    rpc.Handle(d.classes),
		"exam/paper": rpc.Handle(d.showPaper),
		"exam":       rpc.Handle(d.showExam),
		"take":       rpc.Handle(d.addFiles),
		"rule":       rpc.Handle(d.rule),
		"undo":       rpc.Handle(d.undo),
		"classlist":  rpc.Handle(d.addClassList),
	}
	oneAtATime := map[string]rpc.Handler[call]{
		"draft":         rpc.Handle(d.showDraft),
		"draft/new":     rpc.Handle(d.newDraft),
		"draft/of":      rpc.Handle(d.draftOf),
		"draft/save":    rpc.Handle(d.saveDraft),
		"draft/discard": rpc.Handle(d.discardDraft),
		"draft/undo":    editing(d, undoEdit),
		"draft/present": editing(d, setAppearance),
		"draft/seat":    editing(d, d.setPapers),
		"draft/replace": editingQuestion(d, replace),
		"draft/add":     editingQuestion(d, add),
		"draft/move":    editingQuestion(d, move),
		"draft/remove":  editingQuestion(d, remove),
		"draft/weigh":   editingQuestion(d, setMarks),
		"draft/write":   editingQuestion(d, write),
		"exam/rename":   rpc.Handle(d.rename),
		"exam/bin":      rpc.Handle(d.moveToBin),
		"exam/restore":  rpc.Handle(d.restore),
	}
	for name, handler := range oneAtATime {
		serve := handler.Serve
		handler.Serve = func(c call, request []byte) (json.RawMessage, error) {
			d.drafting.Lock()
			defer d.drafting.Unlock()
			return serve(c, request)
		}
		handlers[name] = handler
	}
	return handlers
}

// errorText returns an error's message, with what to do about it at the desk.
func (d *Desk) errorText(err error) string {
	if errors.Is(err, context.Canceled) {
		return "It was stopped, and changed nothing."
	}
	text, remedy := d.folder.relativePaths(err.Error())[0], advice.On(err).Desk
	if remedy == "" {
		return text
	}
	return strings.TrimSuffix(text, ".") + ". " + question.Capitalised(remedy) + "."
}
