// Package rpc is how a page calls Go: a named call, with a JSON request, is answered by an Envelope.
// The students' page and the desk both use it. It does not import net/http, since the
// students' engine also runs inside the browser.
package rpc

import (
	"encoding/json"
	"errors"
	"reflect"
)

// ErrMalformed is the error for a request that is not the JSON that its call takes.
var ErrMalformed = errors.New("the request is malformed: reload the page")

// Envelope is the answer to any call: a reply or an error, and what the page should do besides.
type Envelope struct {
	Reply   json.RawMessage `json:"reply,omitempty"`
	Error   string          `json:"error,omitempty"`
	Notes   []string        `json:"notes,omitempty"`   // to show beside the reply
	Trouble string          `json:"trouble,omitempty"` // why the student's work is not being stored
	Changed bool            `json:"changed,omitempty"` // the call changes answers, so other tabs should reload
	Stale   bool            `json:"stale,omitempty"`   // the page's view is out of date, and should be reloaded
}

// JSON returns the envelope as the page reads it.
func (e Envelope) JSON() []byte {
	data, _ := json.Marshal(e) // a Handler marshalled the reply, and the rest is text
	return data
}

// Handler answers one call. Context is whatever the server passes to all of its handlers.
type Handler[Context any] struct {
	Serve func(c Context, request []byte) (json.RawMessage, error)
	// Request and Reply are the call's types, from which package rpctest makes the scripts' types.
	Request, Reply reflect.Type
}

// Handle returns a handler that decodes the request, calls answer, and encodes the reply.
func Handle[Context, Request, Reply any](answer func(Context, Request) (Reply, error)) Handler[Context] {
	serve := func(c Context, body []byte) (json.RawMessage, error) {
		var request Request
		if json.Unmarshal(body, &request) != nil {
			return nil, ErrMalformed
		}
		reply, err := answer(c, request)
		if err != nil {
			return nil, err
		}
		return json.Marshal(reply)
	}
	return Handler[Context]{serve, reflect.TypeFor[Request](), reflect.TypeFor[Reply]()}
}
