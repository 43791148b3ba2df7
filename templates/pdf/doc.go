// Package pdf renders worksheets, answer sheets, keys, books, slides, feedback and class reports. It is the only
// package that imports gofpdf.
//
// Fill in a [Worksheet], [AnswerSheets], [Key], [Book] or [ClassReport] and call its Write method. [Feedback] is drawn
// once and then written with [WritePages]. [Figure], [Tree] and [Slides] render one tree.
//
// A document is built in three stages. Each question becomes a card: its words, its figure and its parts. The cards
// are set as blocks, which are strips that no page break splits. The blocks are divided into pages. A paper that runs
// over its pages is set again at a closer spacing, and a worksheet's figures grow into each page's spare room.
//
//   - The documents: worksheet.go, answersheet.go, key.go, feedback.go, classreport.go, figure.go and slides.go.
//   - A book: book.go, with bookfront.go and booklinks.go.
//   - A question: card.go, with answerspace.go for a worksheet and marked.go for feedback.
//   - Blocks: block.go combines them, text.go, wrap.go, table.go and picture.go make them, and page.go makes pages.
//   - Output: document.go writes PDF operators, fonts.go embeds fonts, and shaping.go draws other scripts.
package pdf
