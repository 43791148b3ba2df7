// Package export writes questions in the formats of other tools. For the learning platforms, Moodle and Canvas, it
// also knows how their downloads spell a student's answers, and writes their gradebook files.
//
// Choose one of [Formats], and give its Write method a [Source]. Every format streams, so a bank of any size takes
// little memory. To add a format, register it in a new file, as anki.go does.
//
//   - Moodle: moodle.go, moodlecloze.go and moodleemoticons.go write questions, and moodleresults.go reads responses
//     and writes grades.
//   - Canvas: canvas.go and canvasitem.go write a quiz, and canvasresults.go reads responses and writes grades.
//   - Both platforms: quizinput.go chooses a part's inputs, quizgaps.go turns filled inputs back into an answer,
//     quiztag.go writes and reads a question's id, and gradebook.go holds the scores.
//   - Documents: html.go, anki.go, docx*.go with emf.go, and latex.go with tikz.go.
//   - Data: dataset.go has the rows that package exam writes as JSON, CSV or a workbook.
//   - Shared by the formats: element.go says what is shown of a question and its solution, markup.go spells that
//     as HTML, export.go goes through the questions, and archive.go writes a zip file.
//
// Package internal/spreadsheet finds the rows and columns of a download, and calls this package for their cells.
package export
