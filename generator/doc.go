// Package generator makes questions, papers and banks to a spec. All its randomness comes from a [Seed].
//
// Start with a [Spec]. [Papers] makes matched papers of it, and [PapersFrom] draws them from a bank. [NewMix] checks
// a spec and returns a [Mix], from which [Mix.Draw] takes one question and [Bank.Write] streams many.
//
// A question is made in three steps:
//
//  1. The spec is split into recipes, one for each kind, form and difficulty. Each recipe has a source of trees, and
//     must make one question to be kept. A spec that cannot be met is a [SpecError] that names the settings to change.
//  2. The source offers trees to a finder, which rejects those that would make an unfair question, as by a tie for the
//     best move. Work is capped in leaves visited, never in time, so a seed gives the same result on every machine.
//  3. The finder gives a fair tree its options, which must not tell a guesser which one is the key.
//
// The files:
//
//   - What is wanted: spec.go, syllabus.go, subject.go (kinds and forms), profile.go (what each search needs of a tree)
//     and errors.go.
//   - Recipes: mix.go and recipe.go.
//   - Sources of trees: source_shapes.go has random trees, made by shapes.go, prunable.go and values.go.
//     source_list.go has fixed lists, such as the positions of a game from positions.go.
//   - One question: finder.go, fair.go and parts.go.
//   - Options: options.go, optionranks.go and options_*.go.
//   - Papers: request.go, paper.go, choose.go, rotation.go, slot.go and answercounts.go; reserve.go and secrets.go for
//     a self-check sheet; frombank.go and sample.go for stored questions; like.go and replace.go for questions modelled
//     on others; shuffle.go for other orders.
//   - A teacher's own: owntrees.go, ownquestion.go, ownpart.go, ownsection.go (back from a question) and place.go.
//   - Banks: bank.go and supply.go.
package generator
