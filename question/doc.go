// Package question says what a question is: a problem, a kind, a form, and a key that the solver gives.
// The kinds themselves are in package kinds, and papers, exams and banks in package paper.
//
// The way in is [ParseRecord], which reads and solves a stored [Question], or [Pose] and [Part.Set], which make a
// new one. A question has parts. A [Part] is an [Item], which is all that a student may see, and a key.
// [Item.Read] turns typed text into an [Answer], and [Accepted] says whether the key accepts that answer.
//
// The files:
//
//   - question.go, part.go, problem.go, target.go, wording.go and terms.go hold the data of a question, and identity.go
//     hashes it.
//   - own.go and text.go hold what a teacher writes: own questions and options, and the words around them.
//   - kind.go, traits.go and rules.go hold what a [Kind] must do, and which trees and searches suit it.
//   - answer.go and answer_*.go hold a type of answer each, with its grammar.
//   - read.go goes from typed text to an answer. token.go, reader.go and the other read*.go hold the shared grammar.
//   - markup.go puts an answer on the drawn tree and reads it back.
//   - keytext.go, feedback.go and slip.go hold what is said of a key and of a wrong answer, and notices.go what
//     every sheet says around a question.
//   - recordfields.go has a question's JSON, which record.go reads and recordwrite.go writes.
//   - fingerprints.go and treeset.go hold the sets that keep questions and trees from repeating.
//
// # Add a type of answer
//
// Write answer_NAME.go with a value and its type. answer_moveorder.go is a short one to start from.
//
// The value is an [Answer]. Its String must read back as an equal answer, since records store that
// text. SortKey and Distance must measure what a guesser can see without the tree: the generator balances options
// by them. Add [Divisible] if part of an answer can earn marks, [Varied] if the type can be an mcq's option,
// [Numeric] if it is one number, and [Located] if it names nodes.
//
// The type is an [AnswerType], which a kind names in [Traits]. Its read function takes tokens from a reader, which
// has already dropped words such as "Ans:" and the kind's own Words. Text that could mean two things must be an
// error that names the doubt, never a guess.
//
// With a [TextLine] or a [NumberBox], no other file changes. A new [Control] needs a case in markup.go, and must be
// drawn in the PDF, the page and the exports.
package question
