// Package desk is the teacher's web page, for making, printing and marking exams. Like the command line, it is an
// interface to packages exam and gradebook, and it works on the same folders. It shows what those packages hold and
// passes on what the teacher decides, but makes no decision about an exam itself.
//
// Start with [Open], which returns an http.Handler for a folder of exams. The scripts in static/ make named calls,
// which take and give JSON. To add a call, write a method that takes a request struct and returns a view struct, list
// the method in handlers, and run .ci/scripts/check, which writes the structs' types to calls.d.ts for the scripts.
//
// The files, by job:
//
//   - desk.go, api.go, jobs.go: the routes, the table of calls, and a running call's progress
//   - guard.go, folder.go: keeping other sites out, and keeping paths inside the desk's folder
//   - home.go, cache.go: the list of exams
//   - newdraft.go, draft.go, draftview.go: beginning, storing and showing a draft
//   - draftedit.go, draftwrite.go, draftclass.go, questionform.go: the edits to a draft. editing makes them all, and
//     static/edits.js sends them all
//   - exam.go, editions.go, files.go, bin.go: a saved exam, what to print of it, downloads, renaming, and the bin
//   - uploads.go, columns.go, addfiles.go: adding spreadsheets and scans to a mark book
//   - review.go, rulings.go: settling doubts, and making and undoing rulings
//   - results.go, students.go, question.go, part.go: the marks, for the class, a student and a question
package desk
