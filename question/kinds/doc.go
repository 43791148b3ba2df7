// Package kinds holds the kinds of question: the things that can be asked about a tree.
//
// The way in is [All], [Default] or [Parse], or a kind's own variable, such as [PrunedLeaves]. [Beliefs] carries a
// student's error from one part of a question to the next.
//
// Each kind has a file of its name. The other files serve several kinds:
//
//   - registry.go lists the kinds, and traits.go has the methods that each has unless it declares its own.
//   - common.go, values.go, reasons.go, contrast.go and hints.go help to solve, explain, give feedback and hint.
//   - claim*.go hold the sentences that the kinds statements and theory offer as options.
//   - theoryfacts.go lists the facts that the kind theory asks about. A new fact needs evidence in
//     theoryevidence_test.go.
//   - tracecheck.go, tracefinal.go, tracemarks.go and slips.go follow a student's working, and mark its slips.
//   - beliefs.go holds what earlier answers imply for later parts.
//
// # Add a kind
//
// Copy evaluatedcount.go or, if the answer is a leaf, trial_test.go. A kind is registered with its [question.Traits]
// and an unused rank from 50 to 99, which is its place in menus. It has three methods:
//
//	Prompt    the wording, without how to type the answer
//	Solve     every right answer, or the answers that a student with a mistake would give
//	Explain   the search to draw in the key, and the reasons for the answer
//
// If the pruned leaves decide the answer, write the method fromPruned, and have Solve call solveByPruning.
// Add Contrast to say where a wrong answer differs, and Hints, which may look at the tree's shape and never at its
// values. Every command then has the kind, and this package's tests run it through them all. Last, teach it to the
// second solver in generator/oracle_test.go, and list it in docs/questions.md.
//
// # Make it fair
//
// A question is fair if a student who cannot do the method does no better than chance, and a student who can is not
// caught out by a convention. TestFair tries audit's guessing strategies, such as always taking the rightmost leaf, on
// every kind. It uses the default shapes: one small shape may have too few possible answers to be fair.
//
//  1. Pass Solve's mistake on to solver.Work or solver.Follow, and list in Traits.Mistakes each one that can change
//     the answer. If the answer depends on which leaves are read, list searchMistakes and set Traits.Pruning.
//  2. Set Traits.Topic to all that the answer tells, so that one part does not give another away. Set Needs and
//     Material to the searches and trees on which the question has one clear meaning. Run go test.
//  3. If some shapes leave only one possible answer, add a method FixedByShape that names them. The generator then
//     avoids those shapes, unless the user's flags allow ties or leave no other.
//  4. If one answer or option still wins too often, add a method Guessable that returns recurs(k, p). A kind whose
//     answer is a leaf has that already. If a position earns too much, have Guessable hold for some of the trees whose
//     answer stands there. Give one leaf as a sequence, as trial_test.go does, since a set earns part marks.
//  5. One mistake's answer is among an mcq's options. If a mistake's answer always lies to one side of the key, and
//     so gives the key away, take that mistake off the list. Failing all these, drop the form mcq.
//
// Other methods are optional. [question.Poser] picks a target, with [question.TargetKeeper] if it picks at random and
// the kind has an mcq. [question.Judge] has options that are each true or false, [question.Stepwise] marks working, and
// [question.Laborious] is slow to solve. The methods recordBelief and fromBelief (or fromPruned) carry a student's
// errors between parts.
package kinds
