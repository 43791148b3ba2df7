// Package gradebook keeps a class's mark book: the files that were taken in, the teacher's rulings, and the
// results that follow from them.
//
// The way in is [Open]. [Book.Grade] and [Book.Scan] take in an [Upload], whose rows or scanned pages become entries.
// Package match decides each [Entry]'s student and paper when it is taken in, and the decision is stored. [Book.Rule]
// adds a [Ruling], once admit.go has checked it. A ruling "stands" until it is undone, and an upload until a ruling
// removes it. Nothing is ever deleted from the record, which is book.json.
//
// Reading the book decides nothing new. It goes through three steps, each in its own file:
//
//   - history.go replays the uploads and rulings in order, and lists each student's entries as they arrived.
//   - counting.go picks the answers that count for a student from that list.
//   - marking.go marks them, under the rulings that stand.
//
// The outcome is a [Class], with a [Result] for each student and a [Doubt] for all that the teacher has to settle.
// A doubt is worded where it is found: entrydoubts.go and answerdoubts.go have most, and queue.go groups them.
// describe.go words rulings. docs/marks.md states the rules.
package gradebook
