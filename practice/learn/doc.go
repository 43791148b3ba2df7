// Package learn teaches minimax and alpha-beta to a student who has never met them. It holds the lessons, the
// glossary, the questions of past exams, and the advice that follows a score. It decides everything, and an interface
// only shows a [Step]. It builds for js/wasm.
//
// # Driving a lesson
//
// [Open] returns the [Course] of a practice.Session. The course keeps no state of its own: every call reads and saves
// the student's place through the session, so the place is shared between tabs and travels in progress files.
//
//   - [Course.FirstVisit] says whether to ask "learn or practise?". Call [Course.Welcome] once that is answered.
//   - [Course.Lessons] lists the lessons, and which are done.
//   - [Course.Place] and [Course.PastQuestions] each give an [Activity]. Its Do takes what the student did, starting
//     with [Begin], and returns the [Step] to show.
//
// Show a step's Figures, Text and Prompt, and its Reply and Hint if they are set. Take an answer while Open is set, and
// offer to go on when CanGoOn is. The last step of a lesson has Finished set, and names the Next lesson.
//
// # The rest
//
//   - [Glossary] and [LookUp] give the terms. [Mark] splits any text at the terms in it, so that a tap can explain one.
//   - [PastQuestion.Another] makes a practice question that is like a past one.
//   - [After] says what to do after a score.
//
// # The files
//
//   - course.go, place.go, step.go: the list of lessons, the student's place in one, and the screen that it gives
//   - blank.go: one thing to fill in, and how an answer to it is read and marked
//   - lesson.go, lessons_*.go: what a lesson is, and the lessons themselves, as data
//   - scene.go, task.go, task_*.go: a tree with its figures, and the things that are asked of it, keyed by the solver
//   - glossary.go, terms.txt: the glossary
//   - past.go, pastquestions.go: the questions of real exams
//   - next.go: what to do after a score
//
// A lesson may use a term of the glossary only from the screen that lists the term in its teaches. A test holds that.
// Another holds that each word of a question, a hint or feedback is in terms.txt or in testdata/everyday.txt.
package learn
