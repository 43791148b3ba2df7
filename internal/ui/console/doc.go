// Package console asks a student questions on a terminal, or through pipes. Package practice chooses and marks the
// questions, and package templates/terminal draws them.
//
// Start with [New]. [Console.Learn] runs the lessons, [Console.Practise] runs practice, [Console.Mock] runs a mock
// test, and [Console.AskPaper] asks a teacher's paper for gametree grade.
//
// The files, by job:
//
//   - console.go, input.go: reading a line, with a line editor and a deadline
//   - practice.go, guided.go: practice, stepping through a solution, and answering node by node
//   - learn.go, lessonstep.go: the lessons, past exams' questions and the glossary, and printing one step
//   - mock.go, scoresheet.go: a mock test, its results, and the step after a score
//   - progress.go: the charts of gametree progress
package console
