// Package page is the engine behind the students' web page. It answers the page's named calls, which take and give
// JSON, with the text and pictures to show. Package practice makes the decisions. The same engine answers over HTTP
// for gametree serve (package web), and runs in the browser as WebAssembly for gametree site (package site).
//
// Start with [New] and [Engine.Call]. To add a call, write a method that takes a request struct and returns a view
// struct, list the method in handlers, and run .ci/scripts/check, which writes the structs' types to calls.d.ts for
// the scripts in internal/ui/web/static/app.
//
// The files, by job:
//
//   - page.go: the table of calls
//   - practice.go, mock.go, homework.go, explore.go, progress.go: the calls of each section of the page
//   - learn.go: the calls of the Learn section, and a step of a lesson as the page shows it
//   - exercise.go: the calls that work on a question or a test, in any section
//   - menus.go, choice.go: the menus, and reading what was chosen in them
//   - view.go, result.go, text.go, picture.go: a question's text, verdict and tree, as the page shows them
package page
