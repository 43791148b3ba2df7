package page

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gametree/generator"
	"gametree/internal/ui/rpc"
	"gametree/practice"
	"gametree/practice/learn"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
	"gametree/solver"
	"gametree/tree/notation"
)

// Engine answers one student's calls, one at a time.
type Engine struct {
	session  *practice.Session
	course   learn.Course
	seed     func() generator.Seed
	homework *paper.Exam // nil if there is none

	// picker draws the practice questions for the latest Choice of the menus.
	picker     practice.Picker
	pickerSlot practice.Slot      // the slot of the choice that picker was made for
	prepared   *question.Question // picker's next question, if it has been chosen already
}

// New returns an engine on a session. seed is called for each fresh random seed, and homework may be nil.
func New(session *practice.Session, seed func() generator.Seed, homework *paper.Exam) *Engine {
	return &Engine{session: session, course: learn.Open(session), seed: seed, homework: homework}
}

// handlers are the calls that the page can make, by name.
var handlers = map[string]rpc.Handler[*Engine]{
	"menus":            rpc.Handle((*Engine).menus),
	"welcome":          rpc.Handle((*Engine).welcome),
	"course":           rpc.Handle((*Engine).listCourse),
	"lesson":           rpc.Handle((*Engine).lesson),
	"past":             rpc.Handle((*Engine).past),
	"past/like":        rpc.Handle((*Engine).likePast),
	"glossary":         rpc.Handle((*Engine).glossary),
	"practice":         rpc.Handle((*Engine).practice),
	"practice/prepare": rpc.Handle((*Engine).prepare),
	"review":           rpc.Handle((*Engine).review),
	"shared":           rpc.Handle((*Engine).shared),
	"homework":         rpc.Handle((*Engine).homeworkList),
	"homework/open":    rpc.Handle((*Engine).homeworkQuestion),
	"mock":             rpc.Handle((*Engine).mocks),
	"mock/begin":       rpc.Handle((*Engine).beginMock),
	"sitting/look":     onExercise(tabExercise.look),
	"sitting/go":       onExercise(tabExercise.move),
	"sitting/edit":     onExercise(tabExercise.edit),
	"sitting/hint":     onExercise(tabExercise.hint),
	"sitting/check":    onExercise(tabExercise.check),
	"sitting/hand-in":  onExercise(tabExercise.handIn),
	"sitting/link":     onExercise(tabExercise.link),
	"sitting/step":     onExercise(tabExercise.solutionStep),
	"explore":          rpc.Handle((*Engine).explore),
	"explore/plain":    rpc.Handle((*Engine).plain),
	"explore/edit":     rpc.Handle((*Engine).editTree),
	"progress":         rpc.Handle((*Engine).progress),
	"export":           rpc.Handle((*Engine).exportProgress),
	"import":           rpc.Handle((*Engine).importProgress),
}

// changesAnswers lists the calls after which other tabs should reload their view.
var changesAnswers = []string{"mock/begin", "sitting/edit", "sitting/hint", "sitting/hand-in", "import"}

// Call runs the handler with that name on body, a request in JSON. Any error or panic is returned in the envelope.
func (e *Engine) Call(name string, body []byte) (envelope rpc.Envelope) {
	// In a browser, a panic would end the engine, and with it any work that is only in memory.
	defer func() {
		if fault := recover(); fault != nil {
			envelope = rpc.Envelope{Error: fmt.Sprint("gametree has a fault, and could not do that: ", fault)}
		}
	}()
	handler, known := handlers[name]
	if !known {
		return rpc.Envelope{Error: "this page is from another version of gametree: reload it"}
	}
	reply, err := handler.Serve(e, body)
	envelope = rpc.Envelope{Reply: reply, Changed: slices.Contains(changesAnswers, name)}
	if err != nil {
		envelope.Error = errorText(err)
	}
	if trouble := e.session.StoreError(); trouble != nil {
		envelope.Trouble = trouble.Error()
	}
	return envelope
}

// Tool answers a call that needs no student's session: the menus, and drawing and building a tree. The desk uses it.
func Tool(name string, body []byte) rpc.Envelope {
	if name != "menus" && !strings.HasPrefix(name, "explore") {
		return rpc.Envelope{Error: "there is no such call"}
	}
	return New(practice.Open(practice.NoStore{}, time.Now), generator.NewSeed, nil).Call(name, body)
}

// errorText returns an error's message in the page's terms: a kind goes by its title in the menus, and a list of leaves
// that needs a branching gets advice on where to set one.
func errorText(err error) string {
	if unshaped, ok := errors.AsType[*notation.BranchingError](err); ok && len(unshaped.Fits) > 0 {
		return fmt.Sprintf("%v. Write it in brackets, or set Branching under Rules, as in %s", err,
			solver.ListMoves(unshaped.Fits[0]))
	}
	var titles []string
	for _, kind := range kinds.All() {
		// A name with no hyphen, such as trace, is also a plain word.
		if traits := kind.Traits(); strings.Contains(traits.Name, "-") {
			titles = append(titles, traits.Name, `"`+traits.Title+`"`)
		}
	}
	return strings.NewReplacer(titles...).Replace(err.Error())
}
