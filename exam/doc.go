// Package exam is a teacher's exam on disk: making it, printing it and changing it.
//
// [Create] makes the exam of a [Plan] and writes its folder; [Make] does the first half, and [Save] the second. [Load]
// reads a folder back as an [Exam], which has an [Edition] for each time that it was printed. Every change goes through
// a [Draft], and saving a draft adds an edition, so that papers which were handed out can always be graded.
//
// The package takes every decision about an exam, and the command line and the desk only show the result. Its errors
// name no flag, and a [Refusal] has a remedy, which each user interface words in its own terms.
//
// The files:
//
//   - Making: plan.go, seating.go (papers to students), exclude.go and roster.go.
//   - Banks and exports: bank.go, bankmerge.go, export.go, exporttable.go and format.go.
//   - Writing: folder.go, print.go, cautions.go, batch.go, bubbles.go (answer sheets) and mailmerge.go.
//   - Reading: source.go, selfcheck.go, exam.go, edition.go and lineage.go (which editions are one exam).
//   - Changing: draft.go, draftedit.go, draftwrite.go, draftgenerate.go, draftfile.go (storing and undoing),
//     edit.go, enrol.go, classlist.go and reprint.go (what a change leaves to be printed).
//   - Marking one student: submission.go and terms.go. A class's marks are in package gradebook.
//   - Telling the caller: refusal.go and observer.go.
package exam
