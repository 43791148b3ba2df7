// Command gametree makes exam questions on minimax and alpha-beta pruning, prints them with their keys, and grades
// answers. This package has only flags, streams and exit codes: each command reads its flags, calls a library
// package, and prints the result.
//
// Start with app.run in main.go. To add a command, write a method of app that returns a cobra.Command, in a file
// named after the command, and list the method in app.root. The scripts in testdata run whole commands.
//
// The files, by job:
//
//   - generate.go, edit.go, bank.go, export.go, audit.go: making exams and banks
//   - grade.go, gradehistory.go, gradeclass.go, scan.go, marks.go, markslist.go: marking
//   - solve.go, solvetree.go: solving one tree
//   - learn.go, practice.go, progress.go, session.go: a student's practice
//   - desk.go, serve.go, site.go: the web pages
//   - flags.go, specflags.go, strictflags.go, help.go: flags that commands share, and help
//   - input.go, errors.go, progressbar.go: what is read, and what goes to standard error
package main
