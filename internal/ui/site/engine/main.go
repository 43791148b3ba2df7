//go:build js && wasm

// Command engine is the page's engine, for a browser. It sets globalThis.gametree to a
// function that takes the homework's JSON and returns the engine, which device.js calls.
package main

import (
	"bytes"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"gametree/generator"
	"gametree/internal/ui/page"
	"gametree/practice"
	"gametree/question/paper"
)

// relay is a practice.Store that only passes snapshots on: JavaScript sends the changed ones with each call, and takes
// the saved ones from the reply. IndexedDB answers only after a call has returned, so Go cannot use it directly.
type relay struct{ changes, saved []practice.Snapshot }

func (r *relay) Changes() (changes []practice.Snapshot, _ error) {
	changes, r.changes = r.changes, nil
	return changes, nil
}

func (r *relay) Save(snapshots []practice.Snapshot) error {
	r.saved = append(r.saved, snapshots...)
	return nil
}

// Snapshots pass between Go and JavaScript as one string, since each call between the two is slow.
// No field can hold the separator, because JSON escapes it.
const separator, fieldsEach = "\x1e", 4

func (r *relay) receive(text string) {
	for fields := bytes.Split([]byte(text), []byte(separator)); len(fields) >= fieldsEach; fields = fields[fieldsEach:] {
		changed, _ := strconv.ParseInt(string(fields[1]), 10, 64) // the text is a number that send wrote
		r.changes = append(r.changes, practice.Snapshot{
			ID: practice.ExerciseID(fields[0]), Changed: practice.Moment(changed), State: fields[2], Questions: fields[3],
		})
	}
}

func (r *relay) send() string {
	var fields []string
	for _, snapshot := range r.saved {
		changed := strconv.FormatInt(int64(snapshot.Changed), 10)
		fields = append(fields, string(snapshot.ID), changed, string(snapshot.State), string(snapshot.Questions))
	}
	r.saved = nil
	return strings.Join(fields, separator)
}

func open(_ js.Value, args []js.Value) any {
	homework, _ := paper.ParseSelfCheck([]byte(args[0].String())) // nil for "null", which means no homework
	store := &relay{}
	engine := page.New(practice.Open(store, time.Now), generator.NewSeed, homework)
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		store.receive(args[2].String())
		reply := engine.Call(args[0].String(), []byte(args[1].String()))
		return map[string]any{"reply": string(reply.JSON()), "saved": store.send()}
	})
}

func main() {
	debug.SetGCPercent(400) // the heap is small, and collecting is slow here
	js.Global().Set("gametree", js.FuncOf(open))
	select {}
}
