// Package spreadsheet reads and writes a class's spreadsheets.
//
// [ReadRoster] reads a class list, and [ReadAnswers] reads a class's answers. Both open a file as sheets of rows, split
// each sheet into tables, and give each column a role: by the [Options], else by its header, else by its cells. Which
// student a row belongs to, and what the row earns, are for the caller to decide. A [Grid] is written as CSV or XLSX.
//
//   - File formats: sheet.go chooses among delimited.go, xlsx.go, xls.go and ods.go.
//   - Tables and columns: table.go, header.go, column.go, roles.go and guess.go.
//   - Students: roster.go and student.go.
//   - Answers: answers.go, answercolumns.go, tagged.go, answercell.go, examindex.go and attemptorder.go.
//   - Writing: write.go and answerform.go.
//
// How Moodle and Canvas spell answers and grades is in package templates/export, beside the code that writes their
// questions.
package spreadsheet
